"""Counting questions, giving hints and scoring a solution."""

from dataclasses import replace
from typing import TypeVar

from voicehost.games.mindmaze.rules.dealing import end_card, next_asker
from voicehost.games.mindmaze.rules.moves import Answer, Solve
from voicehost.games.mindmaze.rules.state import SET_SIZE, SETS, RiddleRuling, RiddleState, SolvedRiddle
from voicehost.games.table import Event, NotAllowed, check_playing

Entry = TypeVar("Entry")


def answer(state: RiddleState, move: Answer, events: list[Event]) -> RiddleState:
    play = state.play
    play = replace(
        play,
        asker=next_asker(state),
        asked=play.asked + 1,
        answers=(*play.answers, move),
        hint_just_read=False,
        hints_out=_with(play.hints_out, *move.hints_out),
        known=_with(play.known, move.known) if move.known else play.known,
        facts_out=_with(play.facts_out, move.fact) if move.fact else play.facts_out,
    )
    events.append(Event("counted", number=play.asked, text=move.got))
    state = replace(state, play=play, ruling=RiddleRuling(replace(state, ruling=None), move))
    if not state.competitive or play.asked % SET_SIZE:
        return state
    if play.asked == SET_SIZE * SETS:
        events.append(Event("out_of_questions"))
        return end_card(state, events)
    return give_hint(state, events)


def solve(state: RiddleState, move: Solve, events: list[Event]) -> RiddleState:
    solver = move.player or state.play.asker
    if solver:
        check_playing(state.names, solver)
        if solver == state.moderator:
            raise NotAllowed("moderator_cannot_solve", solver)
        if solver == state.play.author:
            raise NotAllowed("wrote_it", solver)
    state = replace(state, ruling=RiddleRuling(replace(state, ruling=None), move))
    if solver and state.is_for_points and not move.moot:
        events.append(Event("solved_by", solver, state.worth))
        state = replace(state, scores={**state.scores, solver: state.scores[solver] + state.worth})
        return end_card(state, events, SolvedRiddle(solver, state.worth, state.moderator))
    events.append(Event("answer_was_out" if move.moot else "solved", solver or ""))
    return end_card(state, events)


def give_hint(state: RiddleState, events: list[Event]) -> RiddleState:
    index = state.next_hint
    play = replace(state.play, hints=state.play.hints + 1, hint_just_read=index is not None)
    if state.printed:
        events.append(Event("hint_is_due", state.leader))
        return replace(state, play=play)
    if index is None:
        events.append(Event("hints_ran_out", state.moderator or ""))
        return replace(state, play=play)
    hint = state.card.hints[index]
    events.append(Event("hint", text=hint))
    return replace(state, play=replace(play, hints_read=(*play.hints_read, index), known=_with(play.known, hint)))


def skip_hint(state: RiddleState, events: list[Event]) -> RiddleState:
    play = state.play
    if state.printed:
        events.append(Event("printed_hint_skipped", state.leader))
        return state
    if play.hint_just_read:
        events.append(Event("hint_replaced"))
        return give_hint(replace(state, play=replace(play, hints=play.hints - 1)), events)
    if state.next_hint is None:
        raise NotAllowed("no_hints_left")
    events.append(Event("hint_skipped"))
    return replace(state, play=replace(play, hints_out=(*play.hints_out, state.next_hint)))


def note_made_up_hint(state: RiddleState, fact: str | None, events: list[Event]) -> RiddleState:
    play = state.play
    if fact is None:
        events.append(Event("no_hints_left"))
        return replace(state, play=replace(play, hints=play.hints - 1))
    events.append(Event("hint", text=fact))
    return replace(state, play=replace(play, known=_with(play.known, fact), facts_out=_with(play.facts_out, fact)))


def _with(had: tuple[Entry, ...], *more: Entry) -> tuple[Entry, ...]:
    return tuple(dict.fromkeys((*had, *more)))
