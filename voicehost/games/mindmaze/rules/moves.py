"""Everything that can be done in MindMaze. Saved games hold these by class and field name."""

from dataclasses import dataclass
from typing import Literal

from voicehost.decks.card import Card
from voicehost.games.mindmaze.cards import Difficulty
from voicehost.games.secrets import seen_by
from voicehost.games.table import (
    Amendment,
    Authored,
    Exchange,
    Finish,
    LastRound,
    Note,
    Overrule,
    Pass,
    Practice,
    PutBack,
    Skip,
    TableMove,
)


@dataclass(frozen=True)
class Ready:
    """The Moderator has read the back of the card."""

    difficulty: Difficulty = "medium"
    """That of a printed card."""


@dataclass(frozen=True)
class Answer:
    """A question was answered, and counts."""

    got: Literal["yes", "no", "unimportant"]
    known: str = ""
    """What it established, for the recap."""
    fact: str = ""
    hints_out: tuple[int, ...] = ()
    question: str = ""
    """Its words, if they were heard, for screens to list."""
    claim: str = ""
    """The statement that the host took it for."""
    ideas: tuple[int, ...] = ()
    """The entries of the key that it found."""


@dataclass(frozen=True)
class Solve:
    player: str | None = None
    """By default, whoever's turn it is to ask."""
    moot: bool = False
    """The solution was already out, so it wins nothing."""


@dataclass(frozen=True)
class Credit:
    """It was someone else who solved the last riddle."""

    player: str


@dataclass(frozen=True)
class TakeBack:
    """The last question didn't count."""


@dataclass(frozen=True)
class Hint:
    pass


@dataclass(frozen=True)
class HintIsOut:
    """The hint just read, or else the next one, has already come out in a question."""


@dataclass(frozen=True)
class MadeUpHint:
    """What the host chose to tell, when the card's hints had run out. With nothing left to tell, it costs no point."""

    fact: str | None


@dataclass(frozen=True)
class GiveUp:
    pass


@dataclass(frozen=True)
class HostModerates:
    pass


@dataclass(frozen=True)
class ChooseModerator:
    """For this riddle if it has not begun, or else for the next."""

    player: str


@dataclass(frozen=True)
class KeepRiddle:
    """The riddle in play outlasts a change of who moderates or of whose cards are used. Before format 4 it did not."""


@dataclass(frozen=True)
class OutOfRiddles(Amendment):
    """Every riddle has been seen by somebody who would have to play it, so the game ends."""


@dataclass(frozen=True)
class SawBack(Note):
    """Only games saved before format 3 hold it."""

    player: str
    dealt: int

    def as_of(self, card: Card) -> Note:
        return seen_by(card, self.player)


@dataclass(frozen=True)
class Redeal:
    """Another card, as this player has seen the back of the one in play. Only games saved before format 3 hold it."""

    player: str


@dataclass(frozen=True)
class LastCard:
    """The agreed time is up: the card in play is finished, and then the game."""


CardMove = Ready | Answer | Solve | Hint | HintIsOut | MadeUpHint | Pass | Skip | GiveUp
Move = (
    CardMove
    | Credit
    | TakeBack
    | HostModerates
    | ChooseModerator
    | KeepRiddle
    | Practice
    | SawBack
    | Redeal
    | Exchange
    | PutBack
    | Authored
    | OutOfRiddles
    | LastCard
    | LastRound
    | Finish
    | Overrule
    | TableMove
)
