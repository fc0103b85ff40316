"""The whole state of a game of Go Mental."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from voicehost.games.gomental.cards import OddCard
from voicehost.games.pile import Pile
from voicehost.games.table import leaders

FEWEST_PLAYERS = 2
MOST_PLAYERS = 6
FEWEST_WITH_A_READER = 3
STEAL_CARDS = 10
CHALLENGE_CARDS = 4

PRINTED_CARD = OddCard(id="", items=(), odd="", connection="")

Duel = Literal["steal", "challenge"]


class Stage(Enum):
    PICK = auto()
    CONNECTION = auto()
    WHO_STOLE = auto()
    WHO_IS_CHALLENGED = auto()
    CLOSED = auto()
    """The answer has been read, and the card waits only for the table's votes."""
    OVER = auto()


@dataclass(frozen=True)
class Player:
    name: str
    score: int = 0
    steals: int = STEAL_CARDS
    challenges: int = CHALLENGE_CARDS


@dataclass(frozen=True)
class CardInPlay:
    """How far the card in play has got."""

    answering: str
    reader: str | None = None
    printed: bool = False
    author: str | None = None
    stage: Stage = Stage.PICK
    duel: Duel | None = None
    had_a_go: tuple[str, ...] = ()
    ruled_out: tuple[str, ...] = ()
    retries_used: tuple[str, ...] = ()
    upheld_pick: bool = False
    """The table accepted an odd one that is not the card's, after the card's answer was read."""
    clue_for: str | None = None
    """Who asked for the clue, once it is out."""
    goes_again: bool = False
    penalty_due: bool = False
    adjusted: bool = False
    """A score or the finish was changed by hand, which may have ended the game in the middle of the card."""

    @property
    def bonus(self) -> bool:
        return bool(self.had_a_go)

    @property
    def untouched(self) -> bool:
        return self.stage is Stage.PICK and not self.bonus and self.duel is None


@dataclass(frozen=True)
class OddRuling:
    """A ruling, with the state just before it, so that it can be made again the other way."""

    before: "OddState"
    right: bool
    said: str = ""
    answered: bool = True
    dispute: Literal["held", "objected", "settled"] | None = None

    @property
    def player(self) -> str:
        return self.before.play.answering

    @property
    def awaits_vote(self) -> bool:
        return self.dispute in ("held", "objected")


@dataclass(frozen=True)
class OddState:
    players: tuple[Player, ...]
    pile: Pile[OddCard]
    turn: str
    play: CardInPlay
    track: int = 30
    reader_sits_out: bool = False
    printed: bool = False
    level: str = "any"
    clues: str = "children"
    children: tuple[str, ...] = ()
    last_turns: tuple[str, ...] | None = None
    """In the last round, those who are still to have a card after this one."""
    called_off: bool = False
    dealt: int = 0
    """Cards that came before this one."""
    practice_at: int | None = None
    """The value of `dealt` at the card that scores nothing."""
    rulings: tuple[OddRuling, ...] = ()
    """Those of the latest card that had any."""
    away: tuple[Player, ...] = ()
    """Those who have left, with the cards that they will have if they come back."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def scores(self) -> dict[str, int]:
        return {player.name: player.score for player in self.players}

    @property
    def card(self) -> OddCard:
        return PRINTED_CARD if self.play.printed else self.pile.card

    @property
    def is_practice(self) -> bool:
        return self.practice_at == self.dealt

    @property
    def vote(self) -> OddRuling | None:
        """The ruling that the table must vote on now. A vote waits until its card's answer has been read."""
        disputed = next((ruling for ruling in self.rulings if ruling.awaits_vote), None)
        card_ended = self.play.stage in (Stage.CLOSED, Stage.OVER)
        return disputed if disputed and (card_ended or disputed.before.dealt != self.dealt) else None

    @property
    def at_the_end(self) -> bool:
        return self.called_off or max(self.scores.values()) >= self.track

    @property
    def over(self) -> bool:
        return self.play.stage is Stage.OVER and self.vote is None

    @property
    def winners(self) -> tuple[str, ...]:
        return leaders(self.scores) if self.over else ()

    def player(self, name: str) -> Player:
        return self.players[self.names.index(name)]

    def with_player(self, changed: Player) -> "OddState":
        return replace(self, players=tuple(changed if p.name == changed.name else p for p in self.players))

    def throughout(self, change: Callable[["OddState"], "OddState"]) -> "OddState":
        """Change this state and those that its rulings keep, so that reversing one doesn't take the change back."""
        rulings = tuple(replace(ruling, before=change(ruling.before)) for ruling in self.rulings)
        return replace(change(self), rulings=rulings)

    def at_stage(self, stage: Stage) -> "OddState":
        return replace(self, play=replace(self.play, stage=stage))
