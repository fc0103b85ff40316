"""Everything that can be done in Go Mental. Saved games hold these by class and field name."""

from dataclasses import dataclass
from typing import Literal

from voicehost.games.table import (
    Authored,
    Exchange,
    Finish,
    LastRound,
    Overrule,
    Pass,
    Practice,
    PutBack,
    Rule,
    Skip,
    TableMove,
)


@dataclass(frozen=True)
class Pick:
    item: str
    was_named: bool = False
    """The host had named the odd one before an undo, so it earns no point."""


@dataclass(frozen=True)
class Connect:
    ruling: Literal["right", "wrong", "negative", "vague", "unsure"]
    said: str = ""
    """Read back to the table if it comes to a vote."""
    said_link: bool = False
    """It was the card's own link, which so need not be read out."""


@dataclass(frozen=True)
class MootAnswer:
    """It repeats an answer that was already out. The card ends, with nothing won, lost or spent."""

    said: str = ""


@dataclass(frozen=True)
class Steal:
    player: str | None = None


@dataclass(frozen=True)
class Challenge:
    player: str | None = None


@dataclass(frozen=True)
class Withdraw:
    """Nobody was named for the steal or challenge."""


@dataclass(frozen=True)
class Clue:
    """For whoever is answering."""


@dataclass(frozen=True)
class Object:
    player: str | None = None
    """Whose answer it was."""
    accepted: bool = False
    """The objection is to an answer that was ruled right."""


@dataclass(frozen=True)
class Vote:
    accept: bool | None
    """None is silence."""


CardMove = Pick | Connect | MootAnswer | Rule | Pass | Steal | Challenge | Withdraw | Clue | Skip
CardChange = Exchange | PutBack | Authored
Move = CardMove | CardChange | Object | Vote | Overrule | LastRound | Finish | Practice | TableMove
