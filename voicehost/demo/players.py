"""Synthetic players, who wait until the host has finished and then speak into the room."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from voicehost.audio.simulated_room import SimulatedRoom
from voicehost.demo.cast import Cast
from voicehost.demo.sayings import GO_MENTAL_CARDS, TABLE_TALK, ways_to_answer
from voicehost.dialogue.game_host import GameHost
from voicehost.english.spoken.spoken import spoken_form
from voicehost.games.table import next_seat
from voicehost.saving.match import Match
from voicehost.speech.turns import Floor

THINKING_SECONDS = 0.5
SECONDS_BEFORE_TRYING_AGAIN = 2.0
_TIMES_ASKED_AGAIN = 2
_OFFERS_TO_LEAVE = (
    "confirm_stop",
    "confirm_save",
    "confirm_switch_off",
    "confirm_other_game",
    "confirm_change_of_game",
)
"""They come only of a mishearing, and a yes would end the game with no winner."""


class Players:
    def __init__(
        self,
        room: SimulatedRoom,
        floor: Floor,
        cast: Cast,
        on_speech: Callable[[str, str], None],
        games: Sequence[Sequence[str]] = (GO_MENTAL_CARDS,),
    ) -> None:
        """`on_speech` is given the speaker and their words. `games` has what the cards show, rematch and all."""
        self._games = games
        self._match: Match | None = None
        self._game_number = -1
        self._room = room
        self._floor = floor
        self._cast = cast
        self._on_speech = on_speech
        self._speak_at = 0.0
        self._card: Hashable = None
        self._first_revision = 0
        self._tries: dict[Hashable, int] = {}
        self._unanswered: list[tuple[str, str]] = []

    def take_turn(self, host: GameHost[Any]) -> None:
        now, view = self._room.now, host.view
        if self._floor.talking:
            self._speak_at, self._unanswered = now + THINKING_SECONDS, []
        match = host.match
        if match is not self._match:
            self._match, self._game_number = match, (self._game_number + 1) % len(self._games)
        has_ended = view.asking is None and (host.ended or self._game_number == len(self._games) - 1)
        if now < self._speak_at or self._floor.someone_speaking or has_ended:
            return
        if self._unanswered:  # Anyone whose question meets with silence asks it again.
            self._say(*self._unanswered.pop(), match.state.card.pronounce)
            return
        if (match, match.state.dealt) != self._card:
            self._card, self._first_revision, self._tries = (match, match.state.dealt), match.revision, {}
        goes = match.revision - self._first_revision
        ways = ways_to_answer(view, match.state.card, match.state.dealt, goes, self._games[self._game_number])
        if host.pending and host.pending.line in _OFFERS_TO_LEAVE:
            ways = [(speaker, "No.") for speaker, _ in ways]
        if barred := host.barred_from_vote:
            ways = [(next_seat(list(view.scores), barred), words) for _, words in ways]
        asked = (match.revision, view.asking == "confirm")
        tries = self._tries[asked] = self._tries.get(asked, -1) + 1
        speaker, words = ways[tries % len(ways)]
        self._say(speaker, words, match.state.card.pronounce)
        self._unanswered = [(speaker, words)] * _TIMES_ASKED_AGAIN * (words.endswith("?") and words != TABLE_TALK)

    def _say(self, speaker: str, words: str, pronounce: tuple[tuple[str, str], ...]) -> None:
        sound = self._cast[speaker].render(spoken_form(words, pronounce))
        self._on_speech(speaker, words)
        self._room.speak(sound)
        self._speak_at = self._room.now + sound.seconds + SECONDS_BEFORE_TRYING_AGAIN
