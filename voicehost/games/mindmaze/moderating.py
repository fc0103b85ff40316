"""What the host knows and says as Moderator."""

from dataclasses import dataclass

from voicehost.dialogue.script import Script
from voicehost.english.prose import sentence
from voicehost.games.mindmaze.response import Established, Gap, Response
from voicehost.games.mindmaze.rules.state import RiddleState

STUCK_QUESTIONS = 6
UNSURE_BEFORE_A_HINT = 3


@dataclass
class Struggle:
    """How hard the table is finding the riddle."""

    unsure_in_a_row: int = 0
    without_a_yes: int = 0

    def is_stuck_after(self, got: str, is_first_question: bool) -> bool:
        self.unsure_in_a_row = 0
        self.without_a_yes = 0 if got == "yes" else 1 if is_first_question else self.without_a_yes + 1
        is_stuck = self.without_a_yes >= STUCK_QUESTIONS
        self.without_a_yes *= not is_stuck
        return is_stuck


def established(state: RiddleState) -> Established:
    answers = state.play.answers
    recapped = {answer.known for answer in answers}
    return Established(
        answers=tuple((answer.claim, answer.got) for answer in answers if answer.claim),
        hints=tuple(told for told in state.play.known if told not in recapped),
        ideas=frozenset(idea for answer in answers for idea in answer.ideas),
    )


def say_answer(answer: Response, script: Script) -> None:
    if answer.got == "unsure":
        script.say("answer_close" if answer.partial else "answer_unsure")
        return
    if answer.reply:
        script.read_back(answer.reply)
    else:
        script.say(f"answer_{answer.got}")
    if answer.partial:
        script.say("partly_there")


def say_what_is_missing(gap: Gap, claims_it: bool, script: Script) -> None:
    """It is free, and tells nothing but how much is left and which piece of the story that explains."""
    if claims_it:
        script.say("not_solved_yet")
    progress = "parts_found" if gap.found else "on_the_way" if gap.begun else "not_begun"
    script.say(progress, found=gap.found, parts=gap.parts)
    if gap.about:
        script.say("still_to_explain", text=sentence(gap.about[0].upper() + gap.about[1:]))
    if claims_it and gap.begun:
        script.say("may_object")
