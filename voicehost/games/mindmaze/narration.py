"""The words for what happens in MindMaze, and the rules that a new table needs at each moment."""

import math
from collections.abc import Iterator, Sequence

from voicehost.dialogue import commentary, enquiries
from voicehost.dialogue.asides import Handlers
from voicehost.dialogue.narrator import Narrator
from voicehost.dialogue.script import Script
from voicehost.english.prose import counted, listed, sentence
from voicehost.games.mindmaze.rules.state import SET_SIZE, SETS, RiddleState
from voicehost.games.table import Event
from voicehost.saving.match import Match
from voicehost.understanding.intents import Command
from voicehost.views.hindsight import last_event

FACTS_IN_A_RECAP = 10


class MindMazeNarrator(Narrator[RiddleState]):
    def greet(self, is_first: bool) -> None:
        self.script.say("greeting" if is_first else "greeting_again")
        if self.teaches or (is_first and self.match.setup.game not in self.surroundings.sitting.games_known):
            by = "host" if self.state.host_moderates else "box" if self.state.printed else "players"
            self.script.say(f"rule_by_{by}")

    def tell(self, events: Sequence[Event], state: RiddleState, script: Script) -> None:
        kinds = [event.kind for event in events]
        for event in events:
            if event.kind == "finished" and state.competitive and len(state.scores) > 1:
                self.say_scores(state, script)
            if event.kind != "taken_back" or "solution_read" not in kinds:
                _tell_one(event, state, script)
        if "credited" in kinds and "finished" not in kinds:
            self.say_scores(state, script)

    def before_a_card(self, events: Sequence[Event], state: RiddleState, script: Script) -> None:
        if not state.competitive or not state.led:
            return
        if any(event.kind in ("solution_read", "solution_is_due") for event in events):
            self.say_scores(state, script)
        second, first = (0, *sorted(state.scores.values()))[-2:]
        if len(state.names) > 1 and _riddles_left(state) == 1 and first - second <= state.worth:
            script.say_once("decider")

    def lessons(self, events: Sequence[Event], state: RiddleState) -> Iterator[str]:
        kinds = {event.kind for event in events}
        if not events and not state.competitive:
            yield "free_hint"
        if not events and state.competitive and len(state.names) > 1 + bool(state.moderator):
            yield "turns"
        if state.moderator and state.play.ready and not state.play.begun:
            yield "moderator"
        if state.competitive and kinds & {"hint", "hint_is_due", "hints_ran_out"}:
            yield "priced_hint"

    def say_scores(self, state: RiddleState, script: Script) -> None:
        if state.competitive:
            commentary.say_scores(state.scores, script)
        else:
            script.say("no_scores", text=counted(len(state.led), "riddle"))

    def say_last_answer(self, question: Command) -> None:
        """Once the questions have begun, it is the answer to the last of those that is meant."""
        if not (answers := self.state.play.answers) or self.state.over:
            super().say_last_answer(question)
        elif question.act == "explain":
            self.script.say("cannot_say_why")
        else:
            self.script.say("last_answer_was", text=answers[-1].got.replace("unimportant", "not important"))

    def answers(self) -> Handlers:
        common = super().answers()

        def count_riddles(question: Command) -> None:
            if "deck" in question.topics or _riddles_left(self.state) is None:
                common["cards_left"](question)
            else:
                _say_how_far(self.state, self.match.seconds, self.script)

        return {
            **common,
            "cards_left": count_riddles,
            "how_far": lambda _: _say_how_far(self.state, self.match.seconds, self.script),
            "question_count": lambda _: _count_questions(self.state, self.script),
            "time_allowed": lambda _: self._say_time_allowed(),
        }

    def _say_time_allowed(self) -> None:
        self.script.say("no_answer_timer")
        if self.state.ending.kind == "minutes":
            _say_how_far(self.state, self.match.seconds, self.script)


def _count_questions(state: RiddleState, script: Script) -> None:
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
    if card.title and state.play.asked:
        script.say_text(sentence(card.title))
    elif card.title:
        script.say("title", text=sentence(card.title))
    if state.is_for_points:
        script.say("worth", text=card.difficulty, points=counted(state.worth, "point"))
    script.say_text(sentence(card.story))
    if state.play.hints_read:
        script.say("hints_so_far", text=" ".join(sentence(card.hints[index]) for index in state.play.hints_read))


def repeat_hint(match: Match, script: Script) -> None:
    last = last_event(match, "hint", "hint_is_due", "dealt")
    if last and last[0].kind == "hint":
        script.say("hint_again", text=sentence(last[0].text))
    else:
        script.say("no_hint_yet")


def recap(state: RiddleState, script: Script) -> None:
    known = state.play.known[-FACTS_IN_A_RECAP:]
    script.say("recap" if known else "nothing_known", text=" ".join(map(sentence, known)))


def _say_how_far(state: RiddleState, seconds_played: float, script: Script) -> None:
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
