"""The one door for every move of MindMaze."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, assert_never

from voicehost.games.mindmaze.rules import corrections, fairness, moves, questions, seating
from voicehost.games.mindmaze.rules.dealing import deal, end_card, end_is_reached, finish, next_asker, open_card
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.games.table import (
    Authored,
    Event,
    Exchange,
    Finish,
    LastRound,
    NotAllowed,
    Overrule,
    Pass,
    Practice,
    PutBack,
    Skip,
    TableMove,
)

_AboutAKnownCard = Exchange | PutBack | Authored | moves.OutOfRiddles | moves.Redeal
_AboutHowToPlay = moves.HostModerates | moves.ChooseModerator | moves.KeepRiddle | Practice


def step(state: RiddleState, move: moves.Move) -> tuple[RiddleState, list[Event]]:
    """Make a move, or raise NotAllowed."""
    events: list[Event] = []
    if isinstance(move, moves.SawBack):
        return state, events
    if isinstance(move, TableMove):
        state = seating.change_table(state, move, events)
    elif isinstance(move, Overrule):
        state = corrections.overrule(state, events)
    elif isinstance(move, moves.Credit):
        state = corrections.credit(state, move.player, events)
    elif isinstance(move, moves.TakeBack):
        state = corrections.take_back(state, events)
    elif state.over:
        raise NotAllowed("game_over")
    elif isinstance(move, _AboutHowToPlay):
        state = _arrange(state, move, events)
    elif isinstance(move, _AboutAKnownCard):
        state = _deal_with_known_card(state, move, events)
    elif isinstance(move, moves.LastCard):
        events.append(Event("last_card"))
        state = replace(state, last_card=True)
    elif isinstance(move, LastRound):
        events.append(Event("this_card_is_last"))
        last = len(state.led) + 1
        state = seating.throughout(state, lambda each: replace(each, ends_after=last))
    elif isinstance(move, Finish):
        state = finish(replace(state, called_off=True), events)
    else:
        _check_readiness(state, move)
        state = _play_card(state, move, events)
    return _after_adjustment(state, events), events


def rearrange(state: RiddleState, fields: Mapping[str, Any]) -> tuple[RiddleState, list[Event]]:
    """Change the fields that hold the house rules and the children."""
    events: list[Event] = []
    return _after_adjustment(seating.change_rules(state, fields, events), events), events


def _arrange(state: RiddleState, move: _AboutHowToPlay, events: list[Event]) -> RiddleState:
    match move:
        case moves.HostModerates():
            return seating.hand_over_to_host(state, events)
        case moves.ChooseModerator(player):
            return seating.choose_moderator(state, player, events)
        case moves.KeepRiddle():
            return replace(state, play=replace(state.play, kept=True))
        case Practice():
            return _call_practice(state, events)


def _call_practice(state: RiddleState, events: list[Event]) -> RiddleState:
    is_now = state.is_practice or not any(state.scores.values())
    events.append(Event("practice_begins" if is_now else "practice_is_next"))
    return seating.throughout(state, lambda each: replace(each, practice_at=state.dealt + (not is_now)))


def _deal_with_known_card(state: RiddleState, move: _AboutAKnownCard, events: list[Event]) -> RiddleState:
    match move:
        case Exchange(index, seen_by):
            events += [*[Event("redealt", seen_by)] * bool(seen_by), Event("dealt", state.leader)]
            return open_card(replace(state, pile=state.pile.exchanged_for(index)), state.leader)
        case PutBack(index):
            events.append(Event("dealt", state.leader))
            return open_card(replace(state, pile=state.pile.put_back_for(index)), state.leader)
        case Authored():
            return fairness.set_author_aside(state, move, events)
        case moves.OutOfRiddles():
            events.append(Event("out_of_riddles"))
            return finish(replace(state, called_off=True, never_began=not state.led), events)
        case moves.Redeal(player):
            events.append(Event("redealt", player))
            return deal(state, state.leader, events)


def _after_adjustment(state: RiddleState, events: list[Event]) -> RiddleState:
    """A changed ruling can bring back a score that was changed by hand to the winning one, or to less than nothing."""
    if not state.adjusted:
        return state
    state = replace(state, scores={name: max(0, score) for name, score in state.scores.items()})
    return finish(state, events) if not state.over and end_is_reached(state) else state


def _check_readiness(state: RiddleState, move: moves.CardMove) -> None:
    if isinstance(move, moves.Ready):
        if state.play.ready:
            raise NotAllowed("not_now")
    elif not state.play.ready and not isinstance(move, Skip):
        raise NotAllowed("moderator_is_reading", state.leader)


def _play_card(state: RiddleState, move: moves.CardMove, events: list[Event]) -> RiddleState:
    match move:
        case moves.Ready():
            return replace(state, play=replace(state.play, ready=True, difficulty=move.difficulty))
        case moves.Answer():
            return questions.answer(state, move, events)
        case moves.Solve():
            return questions.solve(state, move, events)
        case moves.Hint():
            return questions.give_hint(state, events)
        case moves.HintIsOut():
            return questions.skip_hint(state, events)
        case moves.MadeUpHint():
            return questions.note_made_up_hint(state, move.fact, events)
        case Pass():
            events.append(Event("passed", state.play.asker or ""))
            return replace(state, play=replace(state.play, asker=next_asker(state)))
        case Skip():
            events.append(Event("skipped"))
            return deal(replace(state, ruling=None), state.leader, events)
        case moves.GiveUp():
            events.append(Event("gave_up"))
            return end_card(replace(state, ruling=None), events)
        case _:
            assert_never(move)
