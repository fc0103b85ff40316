"""Objections, votes and overruling. Each goes back to just before a ruling and makes it the other way."""

from dataclasses import replace

from voicehost.games.gomental.rules.answers import rule
from voicehost.games.gomental.rules.moves import Object, Vote
from voicehost.games.gomental.rules.state import OddRuling, OddState, Stage
from voicehost.games.table import Event, NotAllowed


def open_to_objection(state: OddState) -> list[OddRuling]:
    """The answers given on this card, or on the last if this one is untouched. The latest comes last."""
    return [ruling for ruling in state.rulings if ruling.answered and _is_recent(state, ruling)]


def lapsing_vote(before: OddState, after: OddState) -> str | None:
    """Whose answer was to be voted on, if they have given up their seat in between."""
    return next((each.player for each in before.rulings if each.awaits_vote and each.player not in after.names), None)


def object_to_ruling(state: OddState, move: Object, events: list[Event]) -> OddState:
    meant = [
        ruling
        for ruling in open_to_objection(state)
        if ruling.right == move.accepted and move.player in (None, ruling.player)
    ]
    undisputed = [ruling for ruling in meant if ruling.dispute is None]
    if not undisputed:
        if any(ruling.awaits_vote for ruling in meant):
            raise NotAllowed("vote_is_coming")
        raise NotAllowed("already_voted" if meant else "nothing_to_object_to")
    ruling = undisputed[-1]
    state = _swap(state, ruling, replace(ruling, dispute="objected"))
    if not state.vote:
        events.append(Event("objection_noted", ruling.player))
    return state


def vote(state: OddState, move: Vote, events: list[Event]) -> OddState:
    ruling = state.vote
    if ruling is None:
        raise NotAllowed("not_now")
    counts = (ruling.right or ruling.dispute == "held") if move.accept is None else move.accept
    if counts == ruling.right:
        events.append(Event("ruling_stands", ruling.player))
        return _swap(state, ruling, replace(ruling, dispute="settled"))
    events.append(Event("upheld" if counts else "struck_out", ruling.player))
    before = _rewind(state, ruling)
    if not counts:
        return _strike_out(before, ruling)
    if before.play.stage is Stage.PICK:
        before = replace(before, play=replace(before.play, upheld_pick=True))
    replayed: list[Event] = []
    state = rule(before, True, replayed, ruling.said)
    # The answer was read before the vote.
    events.extend(event for event in replayed if event.kind != "connection_read")
    return state


def _strike_out(before: OddState, ruling: OddRuling) -> OddState:
    """The answer becomes a miss. The card's own has been read by now, so nobody else may try."""
    play = replace(before.play, stage=Stage.CLOSED, penalty_due=before.play.duel is not None)
    struck = OddRuling(replace(before, rulings=()), False, ruling.said, dispute="settled")
    return replace(before, play=play, rulings=(*before.rulings, struck))


def overrule(state: OddState, events: list[Event]) -> OddState:
    if not state.rulings:
        raise NotAllowed("nothing_to_overrule")
    ruling = state.rulings[-1]
    events.append(Event("overruled", ruling.player))
    return rule(_rewind(state, ruling), not ruling.right, events, ruling.said)


def _is_recent(state: OddState, ruling: OddRuling) -> bool:
    cards_since = state.dealt - ruling.before.dealt
    return cards_since == 0 or (cards_since == 1 and state.play.untouched)


def _rewind(state: OddState, ruling: OddRuling) -> OddState:
    return replace(ruling.before, rulings=state.rulings[: state.rulings.index(ruling)])


def _swap(state: OddState, old: OddRuling, new: OddRuling) -> OddState:
    return replace(state, rulings=tuple(new if ruling is old else ruling for ruling in state.rulings))
