"""The host as Moderator: answers questions about a riddle from its card, and from what the table has established."""

from dataclasses import replace
from functools import lru_cache

from voicehost.games.mindmaze.answering import progress
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.facts import CardWording
from voicehost.games.mindmaze.answering.replies import OPPOSITE, response
from voicehost.games.mindmaze.answering.ruling import weighed
from voicehost.games.mindmaze.answering.saying import Saying, read_saying
from voicehost.games.mindmaze.answering.verbatim import listed_fact, recites_solution, says
from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.response import Established, Gap, Response
from voicehost.judge.meaning import Meaning, despite_damage

MOST_CHARACTERS = 1000
"""Longer than anything said in one breath."""
_CARDS_KEPT = 8
_NOTHING_YET = Established()
_SOLVED = Response("solved", why="It is the solution in the card's words.")


class QuestionJudge:
    """The same card, words and established facts always get the same answer."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._backs, self._wordings = lru_cache(_CARDS_KEPT)(Back), lru_cache(_CARDS_KEPT)(CardWording)

    def prepare(self, riddle: Riddle) -> None:
        """Does the work on the card, and loads the models, ahead of the first question."""

        def work() -> None:
            if (back := self._back(riddle)) and (judge := self._meaning.judge):
                judge.prepare(back.text)

        despite_damage(work)

    def answer(self, riddle: Riddle, said: str, established: Established = _NOTHING_YET) -> Response | None:
        """None when there are no words to answer."""
        if len(said) > MOST_CHARACTERS:
            return Response("unsure", why=f"It is over {MOST_CHARACTERS} characters long.")
        saying = read_saying(said, self._wordings(riddle).pairs)
        if not saying.statement:
            return None
        if recites_solution(riddle, saying):
            return _SOLVED
        listed = self._listed_answer(riddle, saying)

        def work() -> Response:
            if (back := self._back(riddle)) and (judge := self._meaning.judge):
                return weighed(judge, back, said, saying, listed, established)
            return _without_models(riddle, saying, listed, established)

        return despite_damage(work)

    def overhear(self, riddle: Riddle, said: str) -> Response | None:
        """A question to a human Moderator is "open", or else "unsure". Only its chance of being talk is weighed."""
        saying = read_saying(said[:MOST_CHARACTERS], self._wordings(riddle).pairs)
        if not saying.statement:
            return None

        def talk() -> float:
            back, judge = self._back(riddle), self._meaning.judge
            is_on_card = recites_solution(riddle, saying) or listed_fact(riddle, saying)
            return judge.chances(back.text, back.query(said, ())).talk if back and judge and not is_on_card else 0.0

        return Response("open" if saying.open else "unsure", talk=despite_damage(talk))

    def gap(self, riddle: Riddle, established: Established) -> Gap:
        found = len(established.ideas)
        counted = Gap(found, len(riddle.key) or 1, begun=bool(found), about="")
        return despite_damage(lambda: progress.gap(back, established) if (back := self._back(riddle)) else counted)

    def spare_facts(self, riddle: Riddle) -> tuple[str, ...]:
        """True facts that can serve as further hints, most useful first."""
        return despite_damage(lambda: progress.spare_facts(back) if (back := self._back(riddle)) else ())

    def _back(self, riddle: Riddle) -> Back | None:
        embedder = self._meaning.embedder
        return self._backs(riddle, embedder) if embedder else None

    def _listed_answer(self, riddle: Riddle, saying: Saying) -> Response | None:
        if not (found := listed_fact(riddle, saying)):
            return None
        fact, is_denied = found
        got = OPPOSITE[fact.truth] if is_denied else fact.truth
        return response(self._wordings(riddle), saying, got, fact, "It is a listed fact.")


def _without_models(riddle: Riddle, saying: Saying, listed: Response | None, established: Established) -> Response:
    missing = tuple(at for at in range(len(riddle.key)) if at not in established.ideas)
    found = tuple(at for at in missing if says(saying, riddle.key[at]))
    if listed:
        return _SOLVED if found and found == missing else replace(listed, partial=bool(found), ideas=found)
    return Response("unsure", why="It is not in the card's words, and a language model is missing.")
