"""Who may have a card's clue, and at what price."""

from dataclasses import replace

from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.games.table import Event, NotAllowed

CLUE_PRICE = 1


def price_of_clue(state: OddState) -> int:
    """What it takes off the connection of whoever is answering."""
    return 0 if state.play.answering in state.children and not state.play.bonus else CLUE_PRICE


def why_no_clue(state: OddState) -> str | None:
    play = state.play
    reasons = {
        "clues_are_off": state.clues == "none",
        "not_now": play.stage not in (Stage.PICK, Stage.CONNECTION),
        "no_clue_in_a_duel": play.duel is not None,
        "clues_are_for_children": state.clues == "children" and price_of_clue(state) > 0,
        "card_has_no_clue": not state.card.clue,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def has_a_free_clue(state: OddState) -> bool:
    return state.play.clue_for is None and not state.vote and not why_no_clue(state) and not price_of_clue(state)


def give_clue(state: OddState, events: list[Event]) -> OddState:
    if reason := why_no_clue(state) or (state.play.clue_for and "not_now"):
        raise NotAllowed(reason)
    events.append(Event("clue", state.play.answering, price_of_clue(state), state.card.clue))
    return replace(state, play=replace(state.play, clue_for=state.play.answering))
