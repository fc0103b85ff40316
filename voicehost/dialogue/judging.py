"""Run a case through the code that a game uses, with its card in play."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from voicehost.audio.samples import Samples
from voicehost.decks.card import Card
from voicehost.dialogue.ask import Ask
from voicehost.dialogue.cases import ABOUT_VOICES, Case, games_by_asking
from voicehost.dialogue.hosts import host_of
from voicehost.dialogue.listener import decision_on
from voicehost.dialogue.surroundings import Surroundings
from voicehost.errors import UserError
from voicehost.judge.meaning import Meaning
from voicehost.saving.match import Match
from voicehost.settings import Settings
from voicehost.speech.hearing import Heard, Recogniser
from voicehost.table.setup import Setup
from voicehost.understanding.decision import Check, Decision, Do, Ignore
from voicehost.understanding.intents import Choice, Command, OwnWords, Verdict

if TYPE_CHECKING:
    from voicehost.speech.speakers.encoder import SpeakerEncoder
    from voicehost.speech.speakers.known_voices import KnownVoices

Outcome = Literal["correct", "unsure", "wrong"]
_PLAYERS = dict.fromkeys(("Ann", "Bob", "Cy"), "")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ruling:
    """A decision in the words of `voicehost judge`."""

    got: str
    vague: bool = False
    restated: bool = False
    why: str = ""
    heard: str = ""
    sureness: float = 1.0


class Judge:
    def __init__(
        self,
        meaning: Meaning,
        recogniser: Callable[[], Recogniser] | None = None,
        encoder: "Callable[[], SpeakerEncoder | None]" = lambda: None,
    ) -> None:
        """`recogniser` is called only if a recording comes, and `encoder` only for a row about voices."""
        self._encoder = cache(encoder)
        self._tables: dict[str, KnownVoices] = {}
        self._surroundings = Surroundings(meaning, Settings(), report=lambda caption: None)
        self._recogniser = recogniser and cache(recogniser)

    def ask_about(self, card: Card, asking: str, players: Mapping[str, str] = _PLAYERS) -> Ask:
        """That kind of question, in a new game that has only this card."""
        game = games_by_asking()[asking]
        rules, moves = host_of(game).stages[asking]
        match = Match(Setup(game, players, next(iter(players)), rules, (card,), 1))
        if moves:
            match.make(moves)
        host = host_of(game)(self._surroundings, match)
        host.stage(asking)
        return host.ask

    def rule_on(self, heard: Heard, ask: Ask) -> Ruling:
        return ruling_for(decision_on(heard, ask, self._surroundings.meaning), ask.kind)

    def rule(self, case: Case) -> Ruling:
        if case.asking in ABOUT_VOICES:
            return self._rule_on_voice(case)
        ask = self.ask_about(case.card, case.asking)
        heard = self._hear(case, ask) if case.said.startswith("@") else Heard(case.said)
        return replace(self.rule_on(heard, ask), heard=heard.transcript or heard.text)

    def _hear(self, case: Case, ask: Ask) -> Heard:
        assert self._recogniser is not None
        samples = _sound_of(case)
        return Heard("") if samples is None else self._recogniser().hear(samples, ask.expected)

    def _rule_on_voice(self, case: Case) -> Ruling:
        from voicehost.speech.speakers.known_voices import KnownVoices

        if (encoder := self._encoder()) is None:
            return Ruling("unsure", why="there is no speaker model, or know_voices is off")
        table = self._tables.setdefault(case.card.id, KnownVoices(encoder))
        sound = _sound_of(case) if case.said.startswith("@") else None
        if sound is None or table.example_of(sound) is None:
            return Ruling("unsure", why="the speaker model can't be used" if encoder.failed else "there is no voice")
        if case.asking == "speaker":
            return Ruling(table.identify(sound, dict.fromkeys(table.names, ())) or "unsure")
        table.learn(case.expect, sound, certain=True)
        return Ruling("learnt")


def ruling_for(decision: Decision, asking: str | None) -> Ruling:
    if isinstance(decision, Check) and not decision.misheard and isinstance(decision.options[0][0], Command):
        return Ruling("none", why="perhaps a request")  # Whichever it is, it is no answer.
    if not isinstance(decision, Do):
        return Ruling("none" if decision == Ignore() else "unsure")
    for intent in decision.intents:
        match intent:
            case Choice(got) | Verdict(got) | Command("named", str(got)) if asking == "who" or intent.act != "named":
                return Ruling(got)
            case OwnWords(judged=judged) if asking != "verdict":
                return Ruling(judged.got, **judged.remarks)
            case Command("pass" | "give_up") if asking == "connection":
                return Ruling("wrong", why="a pass")
    return Ruling("none", why=f"the request {decision.intents[0].act.replace('_', ' ')}")


def _sound_of(case: Case) -> Samples | None:
    from voicehost.audio.files import read_recording

    try:
        return read_recording(_recording_of(case))
    except UserError as error:
        _log.warning("%s", error)
        return None


def _recording_of(case: Case) -> Path:
    """In the working folder, or else beside the cases."""
    path = Path(case.said[1:].strip())
    with suppress(OSError):
        if not path.exists() and (case.folder / path).exists():
            return case.folder / path
    return path


def outcome_of(case: Case, ruling: Ruling) -> Outcome | None:
    """None when nothing is put to the test. A pass need only be refused, so `wrong` and `none` both do."""
    if not case.expect or ruling.got == "learnt":
        return None
    if ruling.got.casefold() == case.expect.casefold() or (case.kind == "passing" and ruling.got in ("wrong", "none")):
        return "correct"
    return "unsure" if ruling.got == "unsure" else "wrong"
