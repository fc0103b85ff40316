"""The questions that a human Moderator has still to answer. They are answered in the order that they were asked."""

from dataclasses import dataclass, replace

from voicehost.speech.hearing import Heard


@dataclass(frozen=True)
class WaitingQuestions:
    revision: int
    """The match's. After any other move than an answer, the questions have lapsed."""
    questions: tuple[Heard, ...] = ()
    left_over: bool = False
    """They were asked before the last answer."""
    muddled: bool = False
    """The table went on past a question that was left over, so the next answer may be to either."""
    taken_back: bool = False
    """Their answer was undone. They wait for another, unless the table asks something else."""

    @property
    def next_up(self) -> Heard | None:
        """The one that the next answer is to, if that can be told."""
        return self.questions[0] if self.questions and not self.muddled else None

    @property
    def want_an_answer(self) -> bool:
        return bool(self.questions) and not self.taken_back

    def with_question(self, heard: Heard) -> "WaitingQuestions":
        if self.taken_back:
            return WaitingQuestions(self.revision, (heard,))
        if any(heard.words == each.words for each in self.questions):
            return self
        if self.left_over or self.muddled:
            return WaitingQuestions(self.revision, (heard,), muddled=True)
        return replace(self, questions=(*self.questions, heard))

    def after_answer(self, revision: int) -> "WaitingQuestions":
        return WaitingQuestions(revision, self.questions[1:], left_over=len(self.questions) > 1)
