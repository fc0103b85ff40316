"""One run of the host: the lobby, a game, and perhaps the lobby again."""

import contextlib

from voicehost import paths
from voicehost.dialogue import sequel
from voicehost.dialogue.authors import with_new_cards
from voicehost.dialogue.conversation import Conversation
from voicehost.dialogue.game_host import GameHost
from voicehost.dialogue.hosts import host_of
from voicehost.dialogue.lobby.lobby import Lobby
from voicehost.dialogue.plan import Plan, usual_decks
from voicehost.dialogue.script import Tick
from voicehost.dialogue.sitting import Sitting
from voicehost.dialogue.surroundings import Surroundings
from voicehost.errors import UserError
from voicehost.games.table import LastRound
from voicehost.saving import saves
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.table.setup import Setup
from voicehost.understanding.intents import Change, Command, Intents, RuleWish


class Evening:
    def __init__(self, surroundings: Surroundings, start: Match | Plan, *, endless: bool = False) -> None:
        """An `endless` host waits for "let's play" instead of leaving."""
        self.surroundings = surroundings
        self.endless = endless
        self._save_was_failing = False
        self._unsaved = False
        self.conversation: Conversation = (
            self._host(start)
            if isinstance(start, Match)
            else Lobby(surroundings, start, may_doze=endless, first_visit=True)
        )

    @property
    def over(self) -> bool:
        return self.conversation.ended

    @property
    def between_games(self) -> bool:
        """The room's talk is then none of the host's business. Lines that are piped to a finished game still are."""
        conversation = self.conversation
        if isinstance(conversation, Lobby):
            return conversation.idle
        is_over = isinstance(conversation, GameHost) and conversation.state.over
        return is_over and (self.endless or self.surroundings.live)

    def take_cues(self) -> list[Line | Tick]:
        """What the host has to say, moving on to the next conversation if this one has ended."""
        self._mention_failing_save()
        following = self._following() if self.conversation.ended else None
        cues = self.conversation.take_cues()
        if following:
            self.close()
            self.conversation = following[0]
            self._open(*following)
            cues += self.take_cues()  # Set-up may have nothing to ask.
        if isinstance(self.conversation, Lobby) and self.conversation.dozing:
            self.surroundings.speakers.forget()  # A service outlives the evening.
            self.surroundings.sitting = Sitting()
        return cues

    def add_playing_time(self, seconds: float) -> None:
        if isinstance(self.conversation, GameHost) and not self.conversation.paused:
            self.conversation.match.seconds += seconds

    def close(self) -> None:
        if isinstance(self.conversation, GameHost):
            self._unsaved = not saves.close(self.conversation.match)

    def check_saved(self) -> None:
        """After `close`. Raises UserError if moves of the last game are lost."""
        if self._unsaved:
            raise UserError(
                f'The game\'s last moves could not be saved in "{paths.home()}". '
                "Make room there, or choose another folder with VOICEHOST_HOME."
            )

    def _open(self, following: Conversation, asked: Intents) -> None:
        """`asked` is the request that ended the last game, which may say more about this one."""
        if isinstance(following, GameHost):
            following.open()
            last = LastRound(this_card=True)
            if Command("one_more_card") in asked and following.match.allows(last):
                following.match.make([last])
            asked = tuple(each for each in asked if isinstance(each, Change) and not isinstance(each, RuleWish))
        if asked:
            following.script.withdraw_prompt()
            following.cut_short = isinstance(following, GameHost)
            following.attempt(lambda: following.respond(asked, Heard("")))
        elif isinstance(following, Lobby):
            following.open()

    def _following(self) -> tuple[Conversation, Intents] | None:
        """The next conversation, and what is asked of it."""
        ended = self.conversation
        if isinstance(ended, Lobby) and ended.match:
            return self._host(ended.match), ()
        asked = sequel.of(ended.sequel, ended.match) if isinstance(ended, GameHost) else ()
        if isinstance(ended, GameHost) and asked and isinstance(first := asked[0], Command) and first.player:
            setup = sequel.with_another_first(ended.match, first.player)
            return self._host(_in_place_of(ended.match, setup)), asked[1:]
        if isinstance(ended, GameHost) and sequel.is_a_rematch(asked):
            setup = sequel.rematch(ended.match, asked, ended.script)
            setup = with_new_cards(setup, self.surroundings.homemade)
            return self._host(saves.start(setup) if ended.match.journal else Match(setup)), asked
        if not asked and not self.endless:
            return None
        lobby = Lobby(self.surroundings, Plan(usual_decks(None)), may_doze=self.endless, first_visit=False)
        lobby.dozing = not asked
        return lobby, asked

    def _host(self, match: Match) -> Conversation:
        return host_of(match.setup.game)(self.surroundings, match)

    def _mention_failing_save(self) -> None:
        journal = self.conversation.match.journal if isinstance(self.conversation, GameHost) else None
        failing = journal is not None and journal.failing
        if failing and not self._save_was_failing:
            self.conversation.script.say("save_trouble")
        self._save_was_failing = failing


def _in_place_of(unplayed: Match, setup: Setup) -> Match:
    """The old save goes, or it would be offered as an unfinished game."""
    match = saves.start(setup) if unplayed.journal else Match(setup)
    if unplayed.journal and unplayed.journal.path and match.journal and not match.journal.failing:
        with contextlib.suppress(OSError):
            unplayed.journal.path.unlink()
    return match
