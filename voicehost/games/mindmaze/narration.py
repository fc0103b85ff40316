"""The words for what happens in MindMaze, and the rules that a new table needs at each moment."""

import math
from collections.abc import Iterator, Sequence

from voicehost.dialogue import commentary, enquiries
from voicehost.dialogue.script import Script
from voicehost.english.prose import counted, listed, sentence
from voicehost.games.mindmaze.rules.state import SET_SIZE, SETS, RiddleState
from voicehost.games.table import Event

FACTS_IN_A_RECAP = 10


def tell(events: Sequence[Event], state: RiddleState, script: Script) -> None:
    kinds = [event.kind for event in events]
    for event in events:
        if event.kind == "finished" and state.competitive and len(state.scores) > 1:
            say_scores(state, script)
        if event.kind != "taken_back" or "solution_read" not in kinds:
            _tell_one(event, state, script)
    if "credited" in kinds and "finished" not in kinds:
        say_scores(state, script)


def say_scores(state: RiddleState, script: Script) -> None:
    if state.competitive:
        commentary.say_scores(state.scores, script)
    else:
        script.say("no_scores", text=counted(len(state.led), "riddle"))


def scores_are_due(events: Sequence[Event], state: RiddleState) -> bool:
    has_ended = any(event.kind in ("solution_read", "solution_is_due") for event in events)
    return has_ended and state.competitive and bool(state.led)


def lessons(events: Sequence[Event], state: RiddleState) -> Iterator[str]:
    """With no events, for the opening."""
    kinds = {event.kind for event in events}
    if not events and not state.competitive:
        yield "free_hint"
    if not events and state.competitive and len(state.names) > 1 + bool(state.moderator):
        yield "turns"
    if state.moderator and state.play.ready and not state.play.begun:
        yield "moderator"
    if state.competitive and kinds & {"hint", "hint_is_due", "hints_ran_out"}:
        yield "priced_hint"


def say_if_it_decides(state: RiddleState, script: Script) -> None:
    second, first = (0, *sorted(state.scores.values()))[-2:]
    if state.led and len(state.names) > 1 and _riddles_left(state) == 1 and 0 < state.worth >= first - second:
        script.say_once("decider")


def count_questions(state: RiddleState, script: Script) -> None:
    script.say("questions_asked", text=counted(state.play.asked, "question"))
    left = SET_SIZE * SETS - state.play.asked
    if state.competitive and not state.over:
        script.say("questions_left", number=left)
        script.tell([Event("next_hint_after", number=state.left_in_set)] * (left > SET_SIZE))


def _tell_one(event: Event, state: RiddleState, script: Script) -> None:
    match event.kind:
        case "counted" if state.moderator:
            script.tick()
        case "hint" | "solution_read":
            script.say(event.kind, text=sentence(event.text))
        case "hints_ran_out" if event.player:
            script.say("make_up_a_hint", player=event.player)
        case "dealt" | "counted" | "hints_ran_out":
            pass
        case "solved" if event.player:
            script.say("solved_for_fun", player=event.player)
        case "finished":
            _tell_winners(state, script)
        case _:
            script.tell([event])


def read_story(state: RiddleState, script: Script) -> None:
    card = state.card
    if card.title:
        script.say("title", text=sentence(card.title))
    if state.is_for_points:
        script.say("worth", text=card.difficulty, points=counted(state.worth, "point"))
    script.say_text(sentence(card.story))
    if state.play.hints_read:
        script.say("hints_so_far", text=" ".join(sentence(card.hints[index]) for index in state.play.hints_read))


def recap(state: RiddleState, script: Script) -> None:
    known = state.play.known[-FACTS_IN_A_RECAP:]
    script.say("recap" if known else "nothing_known", text=" ".join(map(sentence, known)))


def say_how_far(state: RiddleState, seconds_played: float, script: Script) -> None:
    kind, amount = state.ending.kind, state.ending.amount
    riddles = _riddles_left(state)
    if state.last_card or (riddles is not None and riddles <= 1):
        script.say("last_riddle")
    elif riddles:
        script.say("riddles_to_go", text=counted(riddles - 1, "more riddle"))
    elif kind == "minutes":
        script.say("minutes_to_go", text=counted(max(1, math.ceil(amount - seconds_played / 60)), "minute"))
    else:
        enquiries.say_how_far(int(amount) if kind == "points" else None, state.scores, script)


def _riddles_left(state: RiddleState) -> int | None:
    """With the one in play."""
    left = {"round": len(set(state.names) - set(state.led)), "cards": int(state.ending.amount) - len(state.led)}
    return left[state.ending.kind] + state.is_practice if state.ending.kind in left else None


def _tell_winners(state: RiddleState, script: Script) -> None:
    winners = state.winners
    if not winners:
        script.say("finished")
    else:
        points = counted(state.scores[winners[0]], "point")
        script.say("won" if len(winners) == 1 else "tied", player=listed(winners), points=points)
