"""Who at the table wrote a card, and when the newest are dealt."""

from dataclasses import replace

from voicehost.decks.card import Card
from voicehost.decks.homemade import Homemade
from voicehost.dialogue.players import find_player
from voicehost.games.table import Authored
from voicehost.table.roster import Roster
from voicehost.table.setup import Setup


def author_of(card: Card, roster: Roster, homemade: Homemade) -> Authored | None:
    """By the name on the card, or else by the seat of the phone that it was written on."""
    for name in (card.written_by, homemade.seat_that_wrote(card)):
        if person := name and find_player(name, tuple(roster.everyone)):
            return Authored(card.written_by or person, roster.seat_of(person))
    return Authored(card.written_by, card.written_by) if card.written_by else None


def with_new_cards(setup: Setup, homemade: Homemade) -> Setup:
    """For a rematch, which starts with the cards that were written during the game before."""
    cards = homemade.in_cards(setup.game, setup.cards)
    if all(card.children for card in setup.cards):
        cards = tuple(card for card in cards if card.children)
    if cards in ((), setup.cards):
        return setup
    played = {card.id for card in setup.cards[setup.unseen :]}
    return replace(setup, cards=cards, unseen=sum(card.id not in played for card in cards))


def new_cards_first(setup: Setup, homemade: Homemade) -> Setup:
    """Whoever has just written a card should not wait hours for it."""
    unseen = sorted(setup.cards[: setup.unseen], key=lambda card: not homemade.is_new(setup.game, card))
    return replace(setup, cards=(*unseen, *setup.cards[setup.unseen :]))
