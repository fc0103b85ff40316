"""The questions of MindMaze: is the Moderator ready, and what does the table ask of the host or of a player?"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import get_args

from voicehost.dialogue.ask import Ask, Deadline
from voicehost.dialogue.script import Script
from voicehost.games.mindmaze import narration
from voicehost.games.mindmaze.answering import QuestionJudge
from voicehost.games.mindmaze.cards import Difficulty
from voicehost.games.mindmaze.foreseen import foreseen_questions
from voicehost.games.mindmaze.moderating import established
from voicehost.games.mindmaze.response import Response
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.understanding.acts import Act
from voicehost.understanding.context import Context
from voicehost.understanding.intents import Choice, Command, Intent, Verdict

_LIKELY: tuple[Act, ...] = (
    *("hint", "recap", "what_is_missing", "did_i_get_it", "know_this_one", "give_up", "did_not_count", "skip", "pass"),
)
_VERDICTS: Mapping[str, Intent] = {
    "Yes": Verdict("yes"),
    "No": Verdict("no"),
    "Not important": Verdict("unimportant"),
    "Solved": Verdict("solved"),
}


def ready_ask(state: RiddleState, back_shown_on: str | None) -> Ask:
    def ask_if_ready(script: Script, in_full: bool) -> None:
        if in_full:
            narration.read_story(state, script)
        script.say(f"back_on_{back_shown_on or 'nothing'}", player=state.moderator)

    def ask_difficulty(script: Script, in_full: bool) -> None:
        script.say("take_a_card" if in_full else "ask_difficulty", player=state.moderator)

    if state.printed:
        context = Context(
            "difficulty", options={level.title(): Choice(level.title()) for level in get_args(Difficulty)}
        )
        ask = Ask("ready", context, ask_difficulty, "{} reads a card, and gives its difficulty", help="help_difficulty")
    else:
        context = Context("ready", options={"Ready": Command("ready")})
        ask = Ask("ready", context, ask_if_ready, "{} is reading the back of the card", help="help_ready")
    return replace(ask, player=state.moderator, likely=("know_this_one", "skip"))


def question_ask(state: RiddleState, judge: QuestionJudge, verdict_is_due: bool, nudge: Deadline | None) -> Ask:
    """If a player moderates, the host only listens for the questions and the verdicts."""
    card = state.card
    overhear = None if state.printed else partial(judge.overhear, card)
    ask = Ask(
        "question",
        Context("moderated", options=_VERDICTS, judge=overhear),
        partial(_invite_questions, state),
        "{} to ask",
        state.play.asker,
        help="help_moderator",
        own_words=True,
        likely=_LIKELY,
        deadline=nudge,
    )
    if state.host_moderates:
        return replace(
            ask,
            context=Context("question", judge=partial(_answer, state, judge)),
            help="help_question",
            sentences=partial(foreseen_questions, card),
            topic=card.story,
            prepare=partial(judge.prepare, card),
        )
    if not verdict_is_due:
        return ask
    context = replace(ask.context, situation="verdict")
    return replace(
        ask, kind="verdict", context=context, heading="The Moderator answers", own_words=False, again="moderator_unsure"
    )


def _answer(state: RiddleState, judge: QuestionJudge, said: str) -> Response | None:
    return judge.answer(state.card, said, established(state))


def _invite_questions(state: RiddleState, script: Script, in_full: bool) -> None:
    in_full &= not state.printed
    if in_full:
        narration.read_story(state, script)
    if state.play.asker:
        script.say("first_to_ask" if in_full else "next_to_ask", player=state.play.asker)
    else:
        script.say("anyone_asks")
