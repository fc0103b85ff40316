"""The judges' labelled sayings, each with its card."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scripts.training.corpus import table_in
from voicehost.decks.card import Card
from voicehost.decks.library import built_in_decks, read_deck


@dataclass(frozen=True)
class Labelled:
    card: Card
    said: str
    expect: str
    kind: str
    ideas: frozenset[int] | None = None
    """The entries of the key that it holds, where that is known."""
    hints: frozenset[int] | None = None
    """The hints that it brings out, where that is known."""
    after: tuple[str, ...] = ()
    """What the table has already been told is true."""
    before: str = ""
    """The question that came just before it."""


def labelled_in(table: Path) -> list[Labelled]:
    """A row names a card of a deck beside it, or else a built-in one. Picks, verdicts and commands are left out."""
    cards = built_in_cards() | _cards_in(table.parent)
    return [
        Labelled(
            cards[row["card"]],
            row["said"],
            row["expect"],
            row["kind"],
            _indexes(row.get("ideas", row["kind"].removeprefix("idea ") if row["kind"].startswith("idea ") else None)),
            _indexes(row.get("hints")),
            tuple(filter(None, row.get("after", "").split("|"))),
            row.get("before", ""),
        )
        for row in table_in(table)
        if row["asking"] in ("question", "connection") and row["card"] in cards and not row["kind"].startswith("/")
    ]


@cache
def built_in_cards() -> dict[str, Card]:
    return {card.id: card for deck in built_in_decks() for card in deck.cards}


@cache
def _cards_in(folder: Path) -> dict[str, Card]:
    return {card.id: card for deck in sorted(folder.glob("*.toml")) for card in read_deck(deck).cards}


def _indexes(numbers: str | None) -> frozenset[int] | None:
    return None if numbers is None else frozenset(int(each) - 1 for each in numbers.split(",") if each) - {-1}
