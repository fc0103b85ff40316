"""Players who join or leave, and scores and rules that are changed by hand."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from voicehost.games.mindmaze.rules.dealing import (
    deal,
    end_is_reached,
    finish,
    next_asker,
    open_card,
    reopened,
    replace_card,
    wishes,
)
from voicehost.games.mindmaze.rules.state import MOST_PLAYERS, RiddleState, fewest_players
from voicehost.games.table import (
    AddPlayer,
    AddPoints,
    Event,
    NotAllowed,
    RemovePlayer,
    TableMove,
    check_playing,
    check_table_move,
    score_after,
    seats_after,
    seats_with,
    table_event,
)

_OF_A_WHOLE_RIDDLE = ("host_moderates", "printed")


def change_table(state: RiddleState, move: TableMove, events: list[Event]) -> RiddleState:
    check_table_move(state.names, move, fewest_players(state.host_moderates and state.host_will_moderate), MOST_PLAYERS)
    if score_after(move, state.scores) < 0:
        raise NotAllowed("below_zero")
    events.append(table_event(move, state.scores))
    if isinstance(move, RemovePlayer):
        state = _remove(state, move.name, events)
    else:
        state = throughout(state, lambda each: _seat(each, move))
        state = finish(state, events) if not state.over and end_is_reached(state) else state
    return reopened(state, events) if state.ending.kind == "points" else state


def throughout(state: RiddleState, change: Callable[[RiddleState], RiddleState]) -> RiddleState:
    """Change this state and the one that its ruling keeps, so that changing the ruling doesn't take the change back."""
    ruling = state.ruling
    return replace(change(state), ruling=ruling and replace(ruling, before=change(ruling.before)))


def change_rules(state: RiddleState, fields: Mapping[str, Any], events: list[Event]) -> RiddleState:
    if state.play.kept and state.play.begun and not state.over:
        state = _put_off(state, {name: fields[name] for name in _OF_A_WHOLE_RIDDLE}, events)
        fields = {name: value for name, value in fields.items() if name not in _OF_A_WHOLE_RIDDLE}
    elif state.waiting_rules:
        state = replace(state, waiting_rules={})
    changed = {name for name, value in fields.items() if getattr(state, name) != value}
    if changed & {"competitive", "host_moderates", "printed"}:
        state = replace(state, ruling=None)
    if "ending" in changed and not state.over:
        fields = {**fields, "last_card": False, "ends_after": None}
    state = throughout(state, lambda each: replace(each, **fields, adjusted=True))
    if state.over:
        return reopened(state, events) if "ending" in changed else state
    play = state.play
    unsuitable = not state.printed and not play.asked + play.hints and not state.pile.meets(wishes(state))
    if unsuitable or "printed" in changed or ("host_moderates" in changed and not play.kept):
        return replace_card(state, state.leader, events)
    if "host_moderates" in changed:
        events.append(Event("dealt", state.leader))
        return open_card(state, state.leader)
    if "competitive" in changed:
        return replace(state, play=replace(play, asker=open_card(state, state.leader).play.asker, asked=0))
    return state


def _put_off(state: RiddleState, fields: Mapping[str, bool], events: list[Event]) -> RiddleState:
    waiting = {name: value for name, value in fields.items() if getattr(state, name) != value}
    events += [Event("after_this_riddle")] * (bool(waiting) and waiting != state.waiting_rules)
    return throughout(state, lambda each: replace(each, waiting_rules=waiting))


def choose_moderator(state: RiddleState, name: str, events: list[Event]) -> RiddleState:
    check_playing(state.names, name)
    if state.host_moderates or state.play.ready:
        events.append(Event("moderates_next", name))
        return throughout(state, lambda each: replace(each, next_leader=name))
    events.append(Event("moderator_chosen", name))
    return open_card(replace(state, next_leader=None), name)


def hand_over_to_host(state: RiddleState, events: list[Event]) -> RiddleState:
    if state.host_moderates and state.host_will_moderate:
        raise NotAllowed("host_already_moderates")
    if state.printed or state.waiting_rules.get("printed"):
        raise NotAllowed("cannot_see_printed_cards")
    events.append(Event("host_takes_over"))
    state = throughout(state, lambda each: replace(each, waiting_rules={}, next_leader=None))
    if state.host_moderates:
        return state
    card_was_seen = state.play.ready
    state = replace(state, host_moderates=True, ruling=None)
    if card_was_seen:
        return deal(state, state.leader, events)
    return open_card(state, state.leader)


def _seat(state: RiddleState, move: TableMove) -> RiddleState:
    scores = {**state.scores, move.name: score_after(move, state.scores)}
    if isinstance(move, AddPlayer):
        scores = {name: scores[name] for name in seats_with(state.names, move)}
    return replace(state, scores=scores, adjusted=state.adjusted or isinstance(move, AddPoints))


def _remove(state: RiddleState, name: str, events: list[Event]) -> RiddleState:
    others = seats_after(state.names, name)
    state = replace(state, play=replace(state.play, author=None))  # They may be the last who could ask.
    moderator_left = state.moderator == name and not state.over
    state = replace(
        state,
        scores={player: score for player, score in state.scores.items() if player != name},
        play=replace(state.play, asker=next_asker(state)) if state.play.asker == name else state.play,
        # The seat before theirs stands in, so that the next card still goes to the seat after.
        leader=others[-1] if state.leader == name else state.leader,
        ruling=None,
    )
    if not moderator_left:
        return state
    # The next Moderator may take the same card: nobody still at the table has seen its back.
    if not state.play.ready:
        return open_card(state, others[0])
    return deal(state, others[0], events)
