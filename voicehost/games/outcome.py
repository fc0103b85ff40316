"""How a card ended, in terms that any game shares. The host's remarks and the family's records are drawn from these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Way = Literal["turn", "bonus", "steal", "challenge", "riddle"]


@dataclass(frozen=True)
class Outcome:
    """Two are equal unless a ruling on the card has changed."""

    number: int
    """Its place in the game."""
    player: str | None
    """Who had the last go at it."""
    won: bool
    way: Way
    subject: str = field(default="", compare=False)
    """What the table would call the card, if the host can see it."""
    tries: int = field(default=0, compare=False)
    """The goes or the questions that it took."""
    scores: Mapping[str, int] = field(default_factory=dict, compare=False)
    could_win: tuple[str, ...] = field(default=(), compare=False)
    """With the next card."""

    @property
    def taken_by(self) -> str | None:
        return self.player if self.won else None


def story_of(states: Iterable[Any], last_outcome: Callable[[Any], Outcome | None]) -> list[Outcome]:
    """Each card's outcome, as the last ruling on it left it."""
    story: list[Outcome] = []
    for outcome in filter(None, map(last_outcome, states)):
        while story and story[-1].number >= outcome.number and story[-1] != outcome:
            story.pop()
        if story[-1:] != [outcome]:
            story.append(outcome)
    return story


def runs_in(story: Sequence[Outcome]) -> list[int]:
    """For each card, how many in a row its taker has had."""
    runs: list[int] = []
    for at, outcome in enumerate(story):
        goes_on = at > 0 and story[at - 1].taken_by == outcome.taken_by
        runs.append(0 if outcome.taken_by is None else runs[-1] + 1 if goes_on else 1)
    return runs
