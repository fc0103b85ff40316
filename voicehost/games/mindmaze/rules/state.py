"""The whole state of a game of MindMaze."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicehost.games.mindmaze.cards import Difficulty, Riddle
from voicehost.games.mindmaze.rules.moves import Answer, Solve
from voicehost.games.pile import Pile
from voicehost.games.table import leaders

MOST_PLAYERS = 10
SET_SIZE = 6
SETS = 4
POINTS = {"easy": 4, "medium": 5, "hard": 6}


@dataclass(frozen=True)
class Ending:
    kind: Literal["round", "cards", "points", "minutes", "never"] = "round"
    amount: float = 0


@dataclass(frozen=True)
class RiddleInPlay:
    """How far the riddle in play has got."""

    asker: str | None
    """None in basic play, where anyone asks."""
    ready: bool
    asked: int = 0
    hints: int = 0
    """How many have been given, each at the cost of a point."""
    hints_read: tuple[int, ...] = ()
    hints_out: tuple[int, ...] = ()
    hint_just_read: bool = False
    known: tuple[str, ...] = ()
    facts_out: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    difficulty: Difficulty = "medium"
    """That of a printed card."""
    ended: bool = False
    author: str | None = None
    kept: bool = False
    """A change of rules waits for its end."""

    @property
    def begun(self) -> bool:
        return bool(self.asked or self.hints)


@dataclass(frozen=True)
class RiddleRuling:
    """The last answer, with the state just before it, so that it can be taken back or changed."""

    before: "RiddleState"
    move: Answer | Solve


@dataclass(frozen=True)
class SolvedRiddle:
    solver: str
    points: int
    moderator: str | None


@dataclass(frozen=True)
class RiddleState:
    scores: Mapping[str, int]
    """In seat order."""
    pile: Pile[Riddle]
    leader: str
    """The Moderator or, when the host moderates, the first to ask on this card."""
    play: RiddleInPlay
    competitive: bool = True
    host_moderates: bool = True
    ending: Ending = Ending()
    printed: bool = False
    level: str = "any"
    for_children: bool = False
    dealt: int = 0
    led: tuple[str, ...] = ()
    """The leader of each finished card."""
    next_leader: str | None = None
    """The table's choice, in place of the next seat."""
    waiting_rules: Mapping[str, bool] = field(default_factory=dict)
    """Fields that change with the next riddle."""
    practice_at: int | None = None
    """The value of `dealt` at the riddle that scores nothing."""
    last_card: bool = False
    ends_after: int | None = None
    """The table has called the last riddle, which brings the finished cards to this number."""
    called_off: bool = False
    adjusted: bool = False
    """A score or the ending was changed by hand, so the end may come in the middle of a card."""
    over: bool = False
    ruling: RiddleRuling | None = None
    solved: SolvedRiddle | None = None
    """The last riddle to end, if it won points. They can be moved to another player until the next one ends."""
    never_began: bool = False
    """There was no riddle to play, so nobody has won."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.scores)

    @property
    def card(self) -> Riddle:
        return Riddle(id="", story="", solution="", difficulty=self.play.difficulty) if self.printed else self.pile.card

    @property
    def moderator(self) -> str | None:
        return None if self.host_moderates else self.leader

    @property
    def host_will_moderate(self) -> bool:
        return self.waiting_rules.get("host_moderates", self.host_moderates)

    @property
    def is_practice(self) -> bool:
        return self.practice_at == self.dealt

    @property
    def is_for_points(self) -> bool:
        return self.competitive and not self.is_practice

    @property
    def worth(self) -> int:
        return max(0, POINTS[self.card.difficulty] - self.play.hints) if self.is_for_points else 0

    @property
    def left_in_set(self) -> int:
        return SET_SIZE - self.play.asked % SET_SIZE

    @property
    def next_hint(self) -> int | None:
        """The first of the card's hints that is neither read nor out."""
        gone = (*self.play.hints_read, *self.play.hints_out)
        return next((index for index in range(len(self.card.hints)) if index not in gone), None)

    @property
    def winners(self) -> tuple[str, ...]:
        return leaders(self.scores) if self.over and self.competitive and not self.never_began else ()


def fewest_players(host_moderates: bool) -> int:
    return 1 if host_moderates else 2
