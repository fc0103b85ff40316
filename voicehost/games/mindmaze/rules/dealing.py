"""The start and the end of a riddle, and of the game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.rules.state import RiddleInPlay, RiddleState, SolvedRiddle
from voicehost.games.pile import Pile, for_children
from voicehost.games.table import Event, next_seat, practice_news, seats_after


def new_game(names: Sequence[str], deck: Sequence[Riddle], first: str, **rules: Any) -> RiddleState:
    """`rules` are fields of the state."""
    return _draw(
        RiddleState(dict.fromkeys(names, 0), Pile(tuple(deck)), first, RiddleInPlay(None, False), **rules), first
    )


def open_card(state: RiddleState, leader: str) -> RiddleState:
    first_to_ask = leader if state.host_moderates else next_seat(state.names, leader)
    return replace(
        state, leader=leader, play=RiddleInPlay(first_to_ask if state.competitive else None, state.host_moderates)
    )


def deal(state: RiddleState, leader: str, events: list[Event]) -> RiddleState:
    if state.last_card:
        return finish(replace(state, called_off=True), events)
    return replace_card(state, leader, events)


def replace_card(state: RiddleState, leader: str, events: list[Event]) -> RiddleState:
    """A practice riddle that is dropped has another in its place."""
    leader = state.next_leader if state.next_leader in state.names else leader
    if state.is_practice and not state.play.ended:
        state = replace(state, practice_at=state.dealt + 1)
    events += [*practice_news(state.practice_at, state.dealt + 1), Event("dealt", leader)]
    waiting: dict[str, Any] = {**state.waiting_rules}
    return _draw(replace(state, **waiting, waiting_rules={}, next_leader=None, dealt=state.dealt + 1), leader)


def _draw(state: RiddleState, leader: str) -> RiddleState:
    return open_card(state if state.printed else replace(state, pile=state.pile.draw(wishes(state))), leader)


def wishes(state: RiddleState) -> list[Callable[[Riddle], bool]]:
    return [
        *[for_children] * (state.for_children or state.level == "children"),
        lambda card: card.difficulty == state.level,
    ]


def end_card(state: RiddleState, events: list[Event], solved: SolvedRiddle | None = None) -> RiddleState:
    read = Event("solution_read", number=state.pile.index, text=state.card.solution)
    events.append(Event("solution_is_due", state.leader) if state.printed else read)
    state = replace(state, play=replace(state.play, ended=True), solved=solved)
    if state.is_practice:
        return deal(state, state.leader, events)
    state = replace(state, led=(*state.led, state.leader))
    return finish(state, events) if end_is_reached(state) else deal(state, next_seat(state.names, state.leader), events)


def finish(state: RiddleState, events: list[Event]) -> RiddleState:
    events.append(Event("finished"))
    return replace(state, over=True)


def reopened(state: RiddleState, events: list[Event]) -> RiddleState:
    """A game that was over goes on, if its end is no longer reached."""
    if not state.over or state.called_off or end_is_reached(state):
        return state
    state = replace(state, over=False)
    return deal(state, next_seat(state.names, state.leader), events) if state.play.ended else state


def end_is_reached(state: RiddleState) -> bool:
    if state.ends_after is not None and len(state.led) >= state.ends_after:
        return True
    match state.ending.kind:
        case "round":
            return set(state.names) <= set(state.led)
        case "cards":
            return len(state.led) >= state.ending.amount
        case "points":
            return max(state.scores.values()) >= state.ending.amount
        case _:
            return False


def next_asker(state: RiddleState) -> str | None:
    asker, out = state.play.asker, (state.moderator, state.play.author)
    return asker and next((name for name in seats_after(state.names, asker) if name not in out), asker)
