"""What passes between the game and the host's judgement of a riddle."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Response:
    """The host's answer to a question about a riddle."""

    got: Literal["yes", "no", "unimportant", "solved", "open", "unsure"]
    reply: str = ""
    """A whole spoken reply ("Yes, he is indoors."). When empty, a stock line will do."""
    fact: str = ""
    """The card's statement that the question came to, as the card spells it."""
    known: str = ""
    """A true sentence for the recap that tells no more than the table has just been told."""
    partial: bool = False
    """The guess holds part of the solution."""
    hints_out: tuple[int, ...] = ()
    """Indexes of the hints that this question and its answer have brought out."""
    claim: str = ""
    """The statement that was answered, with any "it" filled in."""
    ideas: tuple[int, ...] = ()
    """Indexes of the entries of the key that the table has newly found."""
    talk: float = 0.0
    """The chance that it was table talk, shifted so that ignoring it is the better bet above 0.5."""
    why: str = ""
    sureness: float = 1.0
    """The chance of the likeliest answer."""

    @property
    def remarks(self) -> dict[str, object]:
        return {"restated": bool(self.reply and self.fact), "why": self.why, "sureness": self.sureness}


@dataclass(frozen=True)
class Established:
    """What the table has been told about the riddle in play."""

    answers: tuple[tuple[str, str], ...] = ()
    """Each claim with its answer, the latest last."""
    hints: tuple[str, ...] = ()
    ideas: frozenset[int] = frozenset()

    @property
    def truths(self) -> tuple[str, ...]:
        return (*self.hints, *(claim for claim, got in self.answers if got == "yes"))


@dataclass(frozen=True)
class Gap:
    """How far the table is from the solution."""

    found: int
    parts: int
    """How many entries of the key have been found, and how many there are."""
    begun: bool
    about: str
    """The piece of the story that the next of them explains, in the story's own words."""
