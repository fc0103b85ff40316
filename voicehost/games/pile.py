"""The cards of a game, drawn in their order, but passing over those that don't suit the player."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from voicehost.decks.card import Card

C = TypeVar("C", bound=Card)


@dataclass(frozen=True)
class Pile(Generic[C]):
    cards: tuple[C, ...] = field(repr=False)
    index: int = 0
    """That of the last card drawn."""
    previous: int | None = None
    drawn: int = 0
    """A bit for each card, since every state of a game is kept for undo."""
    restarted: bool = False
    """Every suitable card had been drawn, so the last draw began on them again."""
    ahead: tuple[int, ...] = field(default=(), repr=False)
    """The cards that the table has asked for, which are drawn before the others."""

    @property
    def card(self) -> C:
        return self.cards[self.index]

    @property
    def left(self) -> int:
        return len(self.cards) - self.drawn.bit_count()

    def draw(self, wishes: Sequence[Callable[[C], bool]] = ()) -> "Pile[C]":
        """The next card that meets the wishes, of which the first matters most."""
        suitable, previous = self._suitable(wishes), self.index if self.drawn else None
        index = next((index for index in suitable if not self.drawn >> index & 1), None)
        if index is not None:
            return replace(self, index=index, previous=previous, drawn=self.drawn | 1 << index, restarted=False)
        drawn = self.drawn & ~sum(1 << index for index in suitable[1:])
        return replace(self, index=suitable[0], previous=previous, drawn=drawn, restarted=True)

    def with_ahead(self, wanted: Sequence[C]) -> "Pile[C]":
        """Every card keeps its index, since saved moves name it. One with the same front is brought up to date."""
        cards, ahead = list(self.cards), []
        places = {frozenset(card.front): index for index, card in enumerate(cards)}
        for card in wanted:
            index = places.setdefault(frozenset(card.front), len(cards))
            if not self.drawn >> index & 1:
                cards[index : index + 1] = [card]
                ahead.append(index)
        return replace(self, cards=tuple(cards), ahead=(*ahead, *self.ahead))

    def played_before(self, unseen: int) -> int:
        """A bit for each card after the first so many, but for those that were asked for."""
        return ((1 << len(self.cards)) - 1) >> unseen << unseen & ~sum(1 << index for index in {*self.ahead})

    def exchanged_for(self, index: int) -> "Pile[C]":
        return replace(self, index=index, drawn=self.drawn | 1 << index)

    def put_back_for(self, index: int) -> "Pile[C]":
        return replace(self, drawn=self.drawn & ~(1 << self.index)).exchanged_for(index)

    def undrawn_that_is(self, wanted: Callable[[C], bool], wishes: Sequence[Callable[[C], bool]]) -> int | None:
        """The next such card among those that meet the wishes."""
        undrawn = (index for index in self._suitable(wishes) if not self.drawn >> index & 1)
        return next((index for index in undrawn if wanted(self.cards[index])), None)

    def next_that_is(self, needed: Callable[[C], bool], wishes: Sequence[Callable[[C], bool]]) -> int | None:
        """The wishes give way to the need, and a card that has been drawn will do."""
        found = [index for index in self._suitable([needed, *wishes]) if needed(self.cards[index])]
        return min(found, key=lambda index: (self.drawn >> index & 1, index == self.previous), default=None)

    def meets(self, wishes: Sequence[Callable[[C], bool]]) -> bool:
        """Whether the last card drawn is as suitable as any."""
        return self.index in self._suitable(wishes)

    def undrawn_first(self) -> tuple[C, ...]:
        order = sorted(self._suitable(()), key=lambda index: self.drawn >> index & 1)
        return tuple(self.cards[index] for index in order)

    def _suitable(self, wishes: Sequence[Callable[[C], bool]]) -> Sequence[int]:
        """A wish that no card meets is dropped."""
        suitable = list(dict.fromkeys((*self.ahead, *range(len(self.cards)))))
        for wish in wishes:
            suitable = [index for index in suitable if wish(self.cards[index])] or suitable
        return suitable


def for_children(card: Card) -> bool:
    return card.children


def for_adults(card: Card) -> bool:
    return not card.children
