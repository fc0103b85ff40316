"""What makes a sound riddle play badly: too little to answer from, and facts that pull apart."""

from collections.abc import Iterator

from voicehost.decks.review.rivals import clashes
from voicehost.decks.review.two_sounds import two_sounds
from voicehost.games.mindmaze.answering import QuestionJudge
from voicehost.games.mindmaze.cards import Riddle
from voicehost.judge.meaning import Meaning

FEWEST_FACTS = 12


class RiddleReview:
    def __init__(self, meaning: Meaning) -> None:
        self._judge = QuestionJudge(meaning)

    def warnings(self, riddle: Riddle) -> Iterator[str]:
        facts = {"yes": riddle.yes, "no": riddle.no, "unimportant": riddle.unimportant}
        if (count := sum(map(len, facts.values()))) < FEWEST_FACTS:
            yield (
                f"Too few facts ({count}) to be sure of most answers, so the host will often say that it can't tell. "
                f'List at least {FEWEST_FACTS} under "yes", "no" and "unimportant"; 60 is better.'
            )
        yield from two_sounds(riddle, prose=[riddle.story, riddle.solution, *riddle.hints])
        yield from clashes(facts, lambda fact: self._ruling(riddle, fact))

    def _ruling(self, riddle: Riddle, fact: str) -> str:
        ruling = self._judge.answer(riddle, f"Is it true that {fact.rstrip('.')}?")
        return ruling.got if ruling else ""


REVIEW = RiddleReview
