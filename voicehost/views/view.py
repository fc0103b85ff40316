"""What the host tells screens, and what screens may ask of it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol, cast

if TYPE_CHECKING:
    from voicehost.audio.samples import Samples

Sections = tuple[tuple[str, str], ...]
"""Headings and texts."""


@dataclass(frozen=True)
class Button:
    action: str
    """Its name, which no other button of the same seat has."""
    label: str
    seats: tuple[str, ...] | None = None
    """Who may press it. None is anyone who has joined, with a seat or not."""
    look: Literal["plain", "main", "yes", "no", "loud", "text"] = "plain"
    """With `text`, it is a box to type in."""
    menu: str = ""
    """The label of the menu that holds it, if one does."""
    note: str = ""
    chosen: bool | None = None
    """For a switch, whether it is on."""
    cuts_in: bool = False
    """It stops the host talking. Any other press waits its turn to be said."""

    def is_for(self, seat: str | None) -> bool:
        return self.seats is None or seat in self.seats


@dataclass(frozen=True)
class Reveal:
    """A card whose answer the host has read out."""

    title: str
    front: tuple[str, ...]
    answer: Sections
    marked: str | None = None


@dataclass(frozen=True)
class View:
    """The game as it stands. `back` is secret; the whole table may see the rest."""

    asking: str | None = None
    heading: str = ""
    options: tuple[str, ...] = ()
    question: str = ""
    """The host's own words, where the heading and the card don't tell what is being asked."""
    buttons: tuple[Button, ...] = ()
    """These five are drawn from the Ask."""
    orders: tuple[str, ...] = ()
    """The operator's commands that work here."""
    game: str | None = None
    game_title: str = "voicehost"
    started: bool = False
    """False during set-up."""
    left_for_later: bool = False
    card: str | None = None
    player: str | None = None
    scores: Mapping[str, int] = field(default_factory=dict)
    keeps_score: bool = True
    score_news: str = ""
    """The last change of score, with its reason."""
    colours: Mapping[str, int] = field(default_factory=dict)
    """A number for each player, which stays the same when others come and go."""
    roles: Mapping[str, str] = field(default_factory=dict)
    holdings: Mapping[str, tuple[tuple[str, int], ...]] = field(default_factory=dict)
    """What each player has left to spend, and how many."""
    winners: tuple[str, ...] = ()
    details: Mapping[str, object] = field(default_factory=dict)
    """The game's own fields of a JSON `state`."""
    counts: tuple[tuple[str, int], ...] = ()
    stakes: str = ""
    title: str = ""
    front: tuple[str, ...] = ()
    """The four items, or the story."""
    ruled_out: tuple[str, ...] = ()
    marked: str | None = None
    """The item that is known to be the answer."""
    known: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    answers: tuple[tuple[str, str, str], ...] = ()
    """Each question so far: its words if they were heard, its answer, and what that established."""
    reveal: Reveal | None = None
    """The card before this one, or this one once it has ended."""
    back: Sections = ()
    moderator: str | None = None
    """The player who is entitled to the back."""
    reader: str | None = None
    """The player who holds a printed card, and rules on it."""
    track: int | None = None
    """The score that wins, if there is one."""
    cards_left: int = 0
    may_steal: tuple[str, ...] = ()
    moment: int = 0
    """Changes with every move."""

    @property
    def teams(self) -> Mapping[str, Sequence[str]]:
        """The members of each seat that is a team."""
        return cast(Mapping[str, Sequence[str]], self.details.get("teams", {}))

    @property
    def occasion(self) -> Hashable:
        """Changes with every move and every new question, so that a press meant for an earlier one can be told."""
        return self.game, self.card, self.moment, self.options, self.question


@dataclass(frozen=True)
class Caption:
    kind: Literal["heard", "say", "note", "ruling", "back"]
    """A `note` is news for the operator. A `ruling` gives a reason and, like `back`, may hold the card's answer."""
    text: str
    without_talk: str | None = None
    """If the host reads back what somebody said, its line with that left out."""


@dataclass(frozen=True)
class Changed:
    view: View


@dataclass(frozen=True)
class Waiting:
    """The host has finished speaking, and waits."""

    view: View


@dataclass(frozen=True)
class Gauges:
    seconds_left: int | None = None
    level: float = 0.0
    muted: bool = False


Update = Caption | Changed | Waiting | Gauges


class Screen(Protocol):
    def show(self, update: Update) -> None:
        """It must not block. A note may come on any thread, and all else on one at a time."""


Receipt = Literal["taken", "late", "not_yours", "not_understood", "not_heard"]


@dataclass(frozen=True)
class Tap:
    """A player's use of a button or a text box, or what they have said in place of either."""

    button: Button
    seat: str | None
    occasion: Hashable
    text: str
    reply: Callable[[Receipt], None]
    """Called once, on any thread."""
    sound: "Samples | None" = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Hold:
    """Somebody is talking into a phone. It replaces any earlier one."""

    seconds: float
    """At the most."""
    answers: bool
    """It is to answer the host, which keeps quiet meanwhile."""


@dataclass(frozen=True)
class Request:
    line: str = ""
    """As in `--text`: an operator's command, or words that were heard."""
    announce: str = ""
    """Said aloud first."""
    tap: Tap | None = None
    hold: Hold | None = None
    only_redraws: bool = False
    """Nothing has happened in the game, but its buttons may have changed."""
