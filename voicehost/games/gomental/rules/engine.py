"""The one door for every move of Go Mental."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, assert_never

from voicehost.games.gomental.rules import answers, clues, disputes, duels, moves, seating
from voicehost.games.gomental.rules.dealing import (
    add_points,
    change_card,
    deal,
    deal_again_if_unsuitable,
    hand_card_to,
    settle,
)
from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.games.table import (
    Event,
    Finish,
    LastRound,
    NotAllowed,
    Overrule,
    Pass,
    Practice,
    Rule,
    Skip,
    TableMove,
    seats_after,
)


def step(state: OddState, move: moves.Move) -> tuple[OddState, list[Event]]:
    """Make a move, or raise NotAllowed."""
    events: list[Event] = []
    if isinstance(move, TableMove):
        state = seating.change_table(state, move, events)
    elif isinstance(move, Overrule):
        state = disputes.overrule(state, events)
    elif isinstance(move, moves.Object):
        state = disputes.object_to_ruling(state, move, events)
    elif isinstance(move, moves.Vote):
        state = disputes.vote(state, move, events)
    elif state.vote and not isinstance(move, LastRound | Finish):
        raise NotAllowed("vote_first")
    elif state.play.stage is Stage.OVER:
        raise NotAllowed("game_over")
    elif isinstance(move, LastRound):
        state = _begin_last_round(state, move, events)
    elif isinstance(move, Practice):
        state = _call_practice(state, events)
    elif isinstance(move, Finish):
        state = state.throughout(lambda each: seating.adjusted(replace(each, called_off=True)))
    elif isinstance(move, moves.CardChange):
        state = change_card(state, move, events)
    else:
        state = _play_card(state, move, events)
    return _move_on(state, events), events


def rearrange(state: OddState, fields: Mapping[str, Any]) -> tuple[OddState, list[Event]]:
    """Change the fields that hold the house rules and the children."""
    events: list[Event] = []
    state = state.throughout(lambda each: seating.adjusted(replace(each, **fields)))
    if state.play.untouched:
        state = hand_card_to(state, state.turn)
    return _move_on(seating.reopened(state), events), events


def _move_on(state: OddState, events: list[Event]) -> OddState:
    if state.play.adjusted:
        # Points that were taken away by hand can leave a reversed ruling's score below zero.
        for name in state.names:
            state = add_points(state, name, 0)
        if state.at_the_end and state.play.stage not in (Stage.CLOSED, Stage.OVER):
            state = answers.close(state, events)
    return deal_again_if_unsuitable(settle(state, events), events)


def _begin_last_round(state: OddState, move: LastRound, events: list[Event]) -> OddState:
    """This card, and then one for each of the others."""
    if state.last_turns is not None and not move.this_card:
        raise NotAllowed("already_last_round")
    waiting = () if move.this_card else tuple(seats_after(state.names, state.turn))
    events.append(Event("last_round" if waiting else "this_card_is_last"))
    return state.throughout(
        lambda each: replace(each, last_turns=waiting if each.dealt == state.dealt else (state.turn, *waiting))
    )


def _call_practice(state: OddState, events: list[Event]) -> OddState:
    """Once there are points, it is a card that nobody has heard, so that it is no way out of a hard one."""
    is_now = state.is_practice or (state.play.untouched and not any(state.scores.values()))
    events.append(Event("practice_begins" if is_now else "practice_is_next"))
    return state.throughout(lambda each: replace(each, practice_at=state.dealt + (not is_now)))


def _play_card(state: OddState, move: moves.CardMove, events: list[Event]) -> OddState:
    match move:
        case moves.Pick():
            return answers.pick(state, move, events)
        case moves.Connect():
            return answers.connect(state, move, events)
        case moves.MootAnswer():
            return duels.refund(answers.moot(state, move, events))
        case Pass():
            return answers.give_up(state, move, events)
        case Rule():
            answers.check_answer_is_due(state)
            return answers.rule(state, move.right, events)
        case moves.Steal():
            return duels.steal(state, move, events)
        case moves.Challenge():
            return duels.challenge(state, move, events)
        case moves.Withdraw():
            return duels.withdraw(state, events)
        case moves.Clue():
            return clues.give_clue(state, events)
        case Skip():
            return _skip(state, move, events)
        case _:
            assert_never(move)


def _skip(state: OddState, move: Skip, events: list[Event]) -> OddState:
    if not state.play.untouched and not move.by_operator:
        raise NotAllowed("too_late_to_skip")
    events.append(Event("skipped", state.turn))
    state = duels.refund(state)
    if any(ruling.awaits_vote for ruling in state.rulings):
        return answers.close(replace(state, play=replace(state.play, goes_again=True)), events)
    return deal(state, state.turn, events)
