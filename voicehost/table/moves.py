"""The moves that change the roster, the house rules and the pile in any game. Saves hold them by class and field."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SetRule:
    key: str
    value: str
    """As for `--set`."""


@dataclass(frozen=True)
class SetChild:
    name: str
    child: bool = True


@dataclass(frozen=True)
class JoinTeam:
    """The team is formed if need be, with the best score of those who give up a seat for it."""

    team: str
    members: tuple[str, ...]
    sounds_like: tuple[str, ...] = ()
    in_place_of: str = ""
    """The member whose place a new team takes, and whose turn."""
    afresh: bool = False
    """As for `AddPlayer`."""


@dataclass(frozen=True)
class LeaveTeam:
    name: str


@dataclass(frozen=True)
class DealNext:
    cards: tuple[dict[str, object], ...]
    """The fields of each, as a save outlives its decks' files."""


Rearrangement = SetRule | SetChild | JoinTeam | LeaveTeam | DealNext
