"""The cards that are written on phones. Each one's id begins with the mark of its phone, which alone may open it."""

import secrets
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from voicehost.decks import homemade_file, library
from voicehost.decks.card import Card, Deck
from voicehost.errors import UserError

TITLE = "Homemade cards"
MOST_BY_ONE_PHONE = 100
MOST_IN_ALL = 1_000


class Homemade:
    """Any thread may use it."""

    def __init__(self) -> None:
        self.seats: dict[str, str] = {}
        """The first seat that each phone took, by its mark."""
        self._lock = threading.Lock()
        self._news: dict[tuple[str, str], Card | None] = {}
        """What this run of the host has written or deleted, by game and id."""

    @property
    def path(self) -> Path:
        return library.dropped_folder() / f"{TITLE}.xlsx"

    def seat_that_wrote(self, card: Card) -> str:
        return self.seats.get(_mark_on(card.id), "")

    def cards_of(self, mark: str) -> list[tuple[str, Card]]:
        """Each with its game. Raises UserError."""
        return [(game, card) for game, card in homemade_file.read(self.path) if _mark_on(card.id) == mark]

    def save(self, mark: str, game: str, card: Card) -> Card:
        """A card with no id is added, and any other replaces the phone's own. Raises UserError."""
        with self._lock, homemade_file.locked(self.path):
            if card.id:
                self._check_own(mark, game, card.id)
            else:
                self._check_room(mark)
                card = replace(card, id=f"{mark}-{secrets.token_hex(4)}")
            homemade_file.put(self.path, game, card.id, card)
            self._news[game, card.id] = card
        return card

    def delete(self, mark: str, game: str, card_id: str) -> None:
        with self._lock, homemade_file.locked(self.path):
            self._check_own(mark, game, card_id)
            homemade_file.put(self.path, game, card_id, None)
            self._news[game, card_id] = None

    def in_decks(self, decks: Sequence[Deck]) -> tuple[Deck, ...]:
        """Decks that were read before the latest cards were written, brought up to date."""
        for game in dict.fromkeys(game for game, _ in self._news.copy()):
            old = [deck for deck in decks if (deck.game, deck.title) == (game, TITLE)]
            cards = self.in_cards(game, [card for deck in old for card in deck.cards])
            decks = [*(deck for deck in decks if deck not in old), *[Deck(game, TITLE, cards)] * bool(cards)]
        return tuple(decks)

    def in_cards(self, game: str, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The same for some cards. Those that are new to them come first."""
        news = {card_id: card for (of, card_id), card in self._news.copy().items() if of == game}
        known = [news.pop(card.id, card) for card in cards]
        return tuple(card for card in (*news.values(), *known) if card)

    def is_new(self, game: str, card: Card) -> bool:
        return (game, card.id) in self._news

    def _check_own(self, mark: str, game: str, card_id: str) -> None:
        if not any((of, card.id) == (game, card_id) for of, card in self.cards_of(mark)):
            raise UserError("This phone has written no such card.")

    def _check_room(self, mark: str) -> None:
        marks = [_mark_on(card.id) for _, card in homemade_file.read(self.path)]
        if marks.count(mark) >= MOST_BY_ONE_PHONE:
            raise UserError(f"A phone may keep {MOST_BY_ONE_PHONE} cards. Delete one first.")
        if len(marks) >= MOST_IN_ALL:
            raise UserError(f'"{self.path.name}" is full, with {MOST_IN_ALL:,} cards. Rename it to start another.')


def _mark_on(card_id: str) -> str:
    return card_id.rpartition("-")[0]
