"""Puts together the parts that a run of the host asks for: ears, voice, screens and the loop."""

import functools
import logging
import random
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from voicehost import advice, paths
from voicehost.cli import engines
from voicehost.dialogue.evening import Evening
from voicehost.dialogue.game_host import GameHost
from voicehost.dialogue.loops.loop import Desk, Loop
from voicehost.dialogue.loops.text import TextLoop
from voicehost.dialogue.plan import Plan
from voicehost.dialogue.speakers import Speakers
from voicehost.dialogue.surroundings import Surroundings
from voicehost.errors import UserError
from voicehost.log import no_talk_logged_while, notes_to
from voicehost.saving.family_file import FamilyFile, Memory
from voicehost.saving.match import Match
from voicehost.screens.chosen import Screens, Wanted
from voicehost.screens.printed import print_note
from voicehost.settings import load_settings
from voicehost.speech.hearing import Recogniser
from voicehost.speech.turns import Floor
from voicehost.table.stored_rules import remarks_on

SECONDS_FOR_A_LAST_WORD = 10
SECONDS_BEFORE_THE_NEXT_GAME = 60
SECONDS_BETWEEN_TRIES = 2

_log = logging.getLogger(__name__)


class Hosting:
    def __init__(self, wanted: Wanted, recogniser: str | None, voice: str | None, seed: int | None = None) -> None:
        self.text = wanted.text
        self.service = wanted.service
        self.has_phones = wanted.web is not None
        # The service waits for a microphone that is slow to appear, unless phones can stand in for one.
        self.may_be_deaf = wanted.web is not None and (wanted.web.secure or not wanted.service)
        self.recogniser = recogniser
        self._load_recogniser = functools.cache(self._new_recogniser)
        self.voice = voice
        self.seed = seed
        self.settings = load_settings()
        self.desk = Desk()
        self._screens = Screens(wanted, self.desk)

    def run(self, begin: Callable[[], Match | Plan]) -> None:
        """`begin` is called last, so that a host that can't start leaves no saved game behind."""
        with ExitStack() as stack:
            stack.enter_context(notes_to(self.desk.note, without_talk=self.service))
            self._screens.prepare(stack)
            for remark in remarks_on(self.settings):
                _log.warning("%s", remark)
            surroundings = self._surroundings()
            if voices := engines.known_voices(self.settings, in_background=not self.text):
                surroundings.speakers = Speakers(stack.enter_context(closing(voices)))
            floor = None if self.text else stack.enter_context(closing(self._open_floor()))
            if self.text and self.recogniser == "vosk":
                self._load_recogniser()
            evening = stack.enter_context(closing(Evening(surroundings, begin(), endless=self.service)))
            stack.enter_context(no_talk_logged_while(lambda: evening.between_games))
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, lambda *_: self.desk.shut())
            self._screens.open(stack, surroundings)
            if surroundings.phone_invitation:
                evening.conversation.script.say_text(surroundings.phone_invitation())
            self._loop(evening, floor).run()
        if self._screens.has_console:
            _sum_up(evening)
        evening.check_saved()

    def _surroundings(self) -> Surroundings:
        return Surroundings(
            engines.meaning(),
            self.settings,
            self.desk.show,
            live=not self.text,
            seconds_after_game=self._seconds_after_game(),
            memory=Memory(FamilyFile(paths.home()) if self.settings.remember_players else None),
            first_wording=random.Random(self.seed).randrange(12),
            recogniser=self._load_recogniser,
        )

    def _seconds_after_game(self) -> float | None:
        if self.service:
            return SECONDS_BEFORE_THE_NEXT_GAME
        if self._screens.has_console or self.text:
            return None
        return SECONDS_BEFORE_THE_NEXT_GAME if self.has_phones else SECONDS_FOR_A_LAST_WORD

    def _new_recogniser(self) -> Recogniser:
        return engines.ears(self.recogniser, self.settings, in_background=not self.text)

    def _open_floor(self) -> Floor:
        from voicehost.audio.pairing import open_sound_card
        from voicehost.speech.floor import open_floor

        settings = self.settings
        recogniser = self._load_recogniser()
        voice = engines.mouth(self.voice, settings)
        told = False
        while True:
            try:
                room = open_sound_card(settings.microphone, settings.loudspeaker, settings.lead_in, self.may_be_deaf)
            except UserError as missing:
                if not self.service:
                    raise
                if not told:
                    _log.warning("Waiting for the sound devices. %s", missing)
                told = True
                time.sleep(SECONDS_BETWEEN_TRIES)
            else:
                return open_floor(room, recogniser, voice)

    def _loop(self, evening: Evening, floor: Floor | None) -> Loop:
        if floor is None:
            return TextLoop(evening, self.desk, self._load_recogniser)
        from voicehost.dialogue.loops.live import LiveLoop

        return LiveLoop(evening, self.desk, floor)


def _sum_up(evening: Evening) -> None:
    """The console leaves nothing on the terminal, so the scores are put there."""
    host = evening.conversation
    if not isinstance(host, GameHost):
        return
    lines = [f"Scores: {', '.join(f'{name} {score}' for name, score in host.view.scores.items())}."]
    if host.match.journal and host.match.journal.failing:
        lines.append("The game could not be saved.")
    elif not host.match.state.over:
        lines.append(f"The game is saved. {advice.command('resume')} goes on with it.")
    with suppress(OSError):  # The terminal may have hung up.
        print_note("\n".join(lines))
