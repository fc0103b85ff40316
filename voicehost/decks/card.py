"""What the cards of every game have in common, and a deck of them."""

from dataclasses import dataclass, field

Glossary = tuple[tuple[str, str], ...]
"""Pairs of a word, as the card writes it, and something about it."""
Pronunciations = Glossary


@dataclass(frozen=True, kw_only=True)
class Card:
    id: str
    children: bool = False
    """It suits a child of about seven."""
    pronounce: Pronunciations = ()
    """A spelling of how each word sounds."""
    meanings: Glossary = ()
    """A short meaning for each hard word."""
    written_by: str = ""
    """A player of this name sits the card out."""

    @property
    def front(self) -> tuple[str, ...]:
        """What the players are given. A card is known by it, whatever its id or deck."""
        raise NotImplementedError


@dataclass(frozen=True)
class Deck:
    game: str
    title: str
    cards: tuple[Card, ...]
    built_in: bool = field(default=False, compare=False)

    @property
    def children(self) -> bool:
        return all(card.children for card in self.cards)
