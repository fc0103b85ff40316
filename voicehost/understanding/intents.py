"""What a saying, a key or a tap can mean. A name that is None was not given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Protocol

from voicehost.understanding.acts import Act


class Judged(Protocol):
    """A judge's word on an answer that is in the player's own words."""

    @property
    def got(self) -> str: ...

    @property
    def talk(self) -> float:
        """The chance that, by what is on the card, the words were only table talk."""

    @property
    def sureness(self) -> float: ...

    @property
    def remarks(self) -> Mapping[str, Any]:
        """What `voicehost judge` reports beside `got`."""


@dataclass(frozen=True)
class Unjudged:
    """A question about a printed riddle, which the host can't see."""

    got: Literal["open", "unsure"]
    talk: float = 0.5
    sureness: float = 0.0
    remarks: Mapping[str, Any] = field(default_factory=dict, compare=False)


# Answers


@dataclass(frozen=True)
class OwnWords:
    """A connection, or a question about a riddle."""

    said: str
    judged: Judged
    act: Literal["claim", "question"]


@dataclass(frozen=True)
class Choice:
    option: str
    """An item, a game, a deck or a difficulty, as the `Offer` spells it."""
    reason: OwnWords | None = None
    act: ClassVar[Act] = "pick"


@dataclass(frozen=True)
class Reply:
    yes: bool
    act: ClassVar[Act] = "yes"


@dataclass(frozen=True)
class Verdict:
    """A human Moderator's answer."""

    got: Literal["yes", "no", "unimportant", "solved"]
    question: str = ""
    """The question, when it came in the same breath."""
    solver: str | None = None

    @property
    def act(self) -> Act:
        return self.got


@dataclass(frozen=True)
class ReadersWord:
    parts: tuple[bool, ...]
    """Whether the part of a printed card that is being asked for was right, and perhaps the next part too."""
    act: ClassVar[Act] = "yes"


@dataclass(frozen=True)
class Unclear:
    """Shaped like an answer, but none that the host can take: "maybe", or an item that is not on the card."""

    act: ClassVar[Act] = "maybe"


# Requests


@dataclass(frozen=True)
class Command:
    """One that needs nothing more, or only the one player whom it is about."""

    act: Act
    player: str | None = None
    answer: Choice | None = None
    """A stealer's, in the same breath."""
    tentative: bool = field(default=False, compare=False)
    """It was not put in the very words that the host teaches."""
    topics: tuple[str, ...] = field(default=(), compare=False)
    """What it is about, as topics.toml names them."""
    about: str | None = field(default=None, compare=False)
    """The game that it names, or the item that it wants explained or repeated."""


@dataclass(frozen=True)
class AboutWords:
    act: Literal["spell", "word_meaning"]
    words: tuple[str, ...]
    """As the card or the roster has them."""
    asked: tuple[str, ...] = field(default=(), compare=False)
    """The ways to name what was asked about, for a word that the card does not explain."""


@dataclass(frozen=True)
class Unavailable:
    """A request that belongs to another game, or to another part of the evening."""

    wanted: Act
    act: ClassVar[Act] = "other_request"


@dataclass(frozen=True)
class Join:
    name: str | None
    also: bool = field(default=False, compare=False)
    """It was added to the names already given: "and Cy"."""
    is_everyday_word: bool = False
    """It was all that was said, and may be no name at all."""
    act: ClassVar[Act] = "join"


@dataclass(frozen=True)
class Leave:
    name: str | None
    act: ClassVar[Act] = "leave"


@dataclass(frozen=True)
class Childhood:
    name: str | None
    is_child: bool = True
    act: ClassVar[Act] = "child"


@dataclass(frozen=True)
class Side:
    """A team, or one player who is set against a team."""

    title: str | None
    members: tuple[str, ...] = ()
    act: ClassVar[Act] = "team"


@dataclass(frozen=True)
class NameChange:
    old: str | None
    new: str | None
    act: ClassVar[Act] = "rename"


@dataclass(frozen=True)
class GivePoints:
    name: str | None
    points: int
    """Below zero, they are taken away."""
    are_moved: bool = field(default=False, compare=False)
    """They come off whoever was given them: "move that point to Ann"."""
    act: ClassVar[Act] = "give_points"


@dataclass(frozen=True)
class PutOnScore:
    name: str | None
    score: int | None
    act: ClassVar[Act] = "set_score"


@dataclass(frozen=True)
class RuleWish:
    """Each game's rulebook says which house rule it comes to."""

    act: Act
    amount: int | None = None
    """Points, cards, the timer's seconds or the game's minutes."""


AboutAPerson = Join | Leave | Childhood | GivePoints | PutOnScore
Change = AboutAPerson | Side | NameChange | RuleWish
Intent = OwnWords | Choice | Reply | Verdict | ReadersWord | Unclear | Command | AboutWords | Unavailable | Change
Intents = tuple[Intent, ...]
"""All that one saying asks for, in order."""
