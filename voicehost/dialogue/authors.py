"""Who at the table wrote a card, and when the newest are dealt."""

import random
from dataclasses import replace

from voicehost.decks import library
from voicehost.decks.card import Card
from voicehost.decks.fields import card_to_dict
from voicehost.decks.homemade import Homemade
from voicehost.dialogue.players import find_player
from voicehost.games.secrets import answer_to, fingerprint
from voicehost.games.table import Authored, NotAllowed
from voicehost.saving import played
from voicehost.saving.match import Match
from voicehost.table.moves import DealNext
from voicehost.table.roster import Roster
from voicehost.table.setup import Setup


def author_of(card: Card, roster: Roster, homemade: Homemade) -> Authored | None:
    """By the name on the card, or else by the seat of the phone that it was written on."""
    for name in (card.written_by, homemade.seat_that_wrote(card)):
        if person := name and find_player(name, tuple(roster.everyone)):
            return Authored(card.written_by or person, roster.seat_of(person))
    return Authored(card.written_by, card.written_by) if card.written_by else None


def has_cards_waiting(match: Match, homemade: Homemade) -> bool:
    """Some have been written that the game in play has not got."""
    written = homemade.in_cards(match.setup.game, ()) if match.state.card.id else ()
    return bool(written and {card.id for card in written} - {card.id for card in match.state.pile.cards})


def own_cards_next(match: Match, homemade: Homemade) -> DealNext | None:
    """The newest come first. None if the family has no cards for this game. Raises NotAllowed."""
    game, pile = match.setup.game, match.state.pile
    own = [card for deck in library.dropped_decks(game)[0] for card in deck.cards]
    if not own:
        return None
    if match.rules.get("cards") == "printed":
        raise NotAllowed("own_cards_need_me")
    drawn = {fingerprint(card) for card in pile.undrawn_first()[pile.left :]}
    fresh = [card for card in own if fingerprint(card) not in drawn and answer_to(card) not in match.secrets]
    if not fresh:
        raise NotAllowed("own_cards_played")
    fresh, _ = played.unseen_first(fresh, random.Random(match.steps))
    return DealNext(tuple(map(card_to_dict, sorted(fresh, key=lambda card: not homemade.is_new(game, card)))))


def with_new_cards(setup: Setup, homemade: Homemade) -> Setup:
    """For a rematch, which starts with the cards that were written during the game before."""
    cards = homemade.in_cards(setup.game, setup.cards)
    if all(card.children for card in setup.cards):
        cards = tuple(card for card in cards if card.children)
    if cards in ((), setup.cards):
        return setup
    old = {card.id for card in setup.cards[setup.unseen :]}
    return replace(setup, cards=cards, unseen=sum(card.id not in old for card in cards))


def new_cards_first(setup: Setup, homemade: Homemade) -> Setup:
    """Whoever has just written a card should not wait hours for it."""
    unseen = sorted(setup.cards[: setup.unseen], key=lambda card: not homemade.is_new(setup.game, card))
    return replace(setup, cards=(*unseen, *setup.cards[setup.unseen :]))
