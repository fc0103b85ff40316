"""What every game shares: seats, the common moves, events and refusals. Saves hold moves by class and field name."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from voicehost.decks.card import Card
from voicehost.games.pile import Pile


class GameState(Protocol):
    """What the dialogue needs to know of any game's state."""

    @property
    def scores(self) -> Mapping[str, int]:
        """In seat order."""

    @property
    def card(self) -> Card:
        """It is blank, with no id, when the table reads its own printed cards."""

    @property
    def pile(self) -> Pile[Any]: ...

    @property
    def dealt(self) -> int:
        """How many cards came before this one."""

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[str, ...]: ...


class Note:
    """Saved among the moves, but it changes no state and no undo takes it back."""

    def as_of(self, card: Card) -> "Note":
        """What it tells, given the card that was in play."""
        return self


class Amendment:
    """A move of the host's own, which becomes part of the step before it, and is undone with that."""


@dataclass(frozen=True)
class Exchange(Amendment):
    """Another card in place of one whose back is known."""

    index: int
    """Its place in the pile."""
    seen_by: str = ""
    """Whom to name as the reason, if the table has been given the first card already."""


@dataclass(frozen=True)
class PutBack(Amendment):
    """Another card in place of one that its author would have to play. That one is dealt later."""

    index: int


@dataclass(frozen=True)
class Authored(Amendment):
    """The card in play is by this person, whose seat can't play it."""

    name: str
    seat: str
    """For an author who is not playing, their name again."""
    EVENTS: ClassVar = ("card_by", "author_sits_out", "author_moderates")


@dataclass(frozen=True)
class AddPlayer:
    name: str
    sounds_like: str = ""
    afresh: bool = False
    """A player who comes back has all their cards again. Only games saved before format 3 have that."""


@dataclass(frozen=True)
class AddPlayerAfter(AddPlayer):
    """To the left of another, and not at the end. It is a step in forming a team, and is never saved."""

    neighbour: str = ""


@dataclass(frozen=True)
class RemovePlayer:
    name: str


@dataclass(frozen=True)
class AddPoints:
    """Points given by hand, or taken away. They stay given if an earlier ruling is reversed."""

    name: str
    points: int


@dataclass(frozen=True)
class SetScore:
    """Only games saved in format 1 hold it. A ruling that is reversed afterwards is scored on top of it."""

    name: str
    points: int


@dataclass(frozen=True)
class LastRound:
    this_card: bool = False
    """The game ends with the card in play."""


@dataclass(frozen=True)
class Finish:
    """The table ends the game now, and the leader wins."""


@dataclass(frozen=True)
class Overrule:
    """Reverse the last ruling."""


@dataclass(frozen=True)
class Rule:
    """A ruling on whatever is being asked for."""

    right: bool
    said: str = ""


@dataclass(frozen=True)
class Pass:
    out_of_time: bool = False


@dataclass(frozen=True)
class Skip:
    """Another card in place of this one."""

    by_operator: bool = False


@dataclass(frozen=True)
class Practice:
    """A card that scores nothing: this one if the game has not begun, or else the next."""


TableMove = AddPlayer | RemovePlayer | AddPoints | SetScore


@dataclass(frozen=True)
class Event:
    """Something that a move brought about. The host has lines for each kind."""

    kind: str
    player: str = ""
    number: int = 0
    text: str = ""


class NotAllowed(Exception):
    """The move is against the rules just now. Nothing has changed."""

    def __init__(self, reason: str, player: str = "", number: int = 0, text: str = "") -> None:
        super().__init__(reason)
        self.event = Event(reason, player, number, text)


def seats_with(names: Sequence[str], move: AddPlayer) -> tuple[str, ...]:
    neighbour = move.neighbour if isinstance(move, AddPlayerAfter) else None
    at = names.index(neighbour) + 1 if neighbour in names else len(names)
    return *names[:at], move.name, *names[at:]


def seats_after(names: Sequence[str], name: str) -> list[str]:
    """Everyone else, clockwise from `name`."""
    seat = names.index(name)
    return [*names[seat + 1 :], *names[:seat]]


def next_seat(names: Sequence[str], name: str) -> str:
    return names[(names.index(name) + 1) % len(names)]


def roll_for_first(names: Sequence[str], dice: random.Random) -> str:
    """The highest roll starts, and ties roll again."""
    rolling = list(names)
    while len(rolling) > 1:
        rolls = [dice.randint(1, 6) for _ in rolling]
        rolling = [name for name, roll in zip(rolling, rolls, strict=True) if roll == max(rolls)]
    return rolling[0]


def check_table_move(names: Sequence[str], move: TableMove, fewest: int, most: int) -> None:
    if isinstance(move, AddPlayer):
        if move.name in names:
            raise NotAllowed("already_playing", move.name)
        if len(names) >= most:
            raise NotAllowed("table_full", number=most)
        return
    check_playing(names, move.name)
    if isinstance(move, RemovePlayer) and len(names) <= fewest:
        raise NotAllowed("too_few_players", number=fewest)


def check_playing(names: Sequence[str], name: str) -> None:
    if name not in names:
        raise NotAllowed("not_playing", name)


def score_after(move: TableMove, scores: Mapping[str, int]) -> int:
    if isinstance(move, AddPoints):
        return scores[move.name] + move.points
    return move.points if isinstance(move, SetScore) else 0


def leaders(scores: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(name for name, score in scores.items() if score == max(scores.values()))


def practice_news(practice_at: int | None, dealt: int) -> list[Event]:
    """On dealing a card that has `dealt` before it."""
    kinds = {dealt: "practice_begins", dealt - 1: "practice_is_over"}
    return [Event(kinds[practice_at])] if practice_at in kinds else []


def table_event(move: TableMove, scores: Mapping[str, int]) -> Event:
    if isinstance(move, AddPoints | SetScore):
        return Event("score_set", move.name, score_after(move, scores))
    return Event("joined" if isinstance(move, AddPlayer) else "left", move.name)
