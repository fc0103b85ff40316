"""A riddle, and a saying about it, as the cross-encoder reads them."""

import re
from collections.abc import Sequence

import numpy as np

from voicehost.english.text import folded, spoken_words
from voicehost.games.mindmaze.answering.facts import CardWording, Fact, facts_of
from voicehost.games.mindmaze.answering.lexicon import AUXILIARIES
from voicehost.games.mindmaze.cards import Riddle
from voicehost.judge.meaning import Embedder
from voicehost.judge.meaning.packing import Query

_FACTS_SHOWN, _RELATED = 3, 0.3
_HEADINGS = {"yes": "true", "no": "false", "unimportant": "irrelevant"}
_POINTING = frozenset({"it", "its", "they", "them", "their", "one", "ones", "that", "there", "he", "him", "she", "her"})
_LONGEST_FOLLOW_UP, _LONGEST_FRAGMENT = 7, 5


class Back:
    def __init__(self, riddle: Riddle, embedder: Embedder) -> None:
        self.riddle, self.wording, self._embedder = riddle, CardWording(riddle), embedder
        in_short = ("In short:", *riddle.key) if riddle.key else ()
        self.text = folded(" ".join((riddle.story, "The truth:", riddle.solution, *in_short)))
        self.ideas = riddle.key or (riddle.solution,)
        """What a solution must contain."""
        self._facts = facts_of(riddle)
        self._vectors = embedder.embed([_bare(fact.text) for fact in self._facts])

    def closeness(self, first: str, second: str) -> float:
        one, other = self._embedder.embed([_bare(first), _bare(second)])
        return float(one @ other)

    def nearest(self, said: str) -> list[tuple[Fact, float]]:
        """The facts that bear on it, nearest first, each with its cosine."""
        if not self._facts:
            return []
        cosines = self._vectors @ self._embedder.embed([_bare(said)])[0]
        return [(self._facts[at], float(cosines[at])) for at in np.argsort(-cosines) if cosines[at] >= _RELATED]

    def query(self, said: str, ideas: Sequence[str], hints: Sequence[str] = (), before: str = "") -> Query:
        """`before` is the last claim that was answered, which is shown if the saying may lean on it.

        A hint is asked about as an idea is, but it is held if the saying and its true answer give it away.
        """
        leans = bool(before) and _may_follow_up(said)
        nearest = self.nearest(said)
        if leans:
            nearest[1:1] = self.nearest(f"{before} {said}")[:2]
        shown = [*dict.fromkeys(fact for fact, _ in nearest)][:_FACTS_SHOWN]
        notes = [f"{_HEADINGS[fact.truth]}: {_bare(fact.text)}." for fact in reversed(shown)]
        notes += [f"just asked: {_bare(before)}?"] * leans
        return Query(_bare(said), " ".join(notes), (*map(folded, ideas), *(f"hint: {folded(hint)}" for hint in hints)))


def _may_follow_up(said: str) -> bool:
    spoken = spoken_words(said)
    is_a_fragment = len(spoken) <= _LONGEST_FRAGMENT and AUXILIARIES.isdisjoint(spoken)
    return is_a_fragment or (len(spoken) <= _LONGEST_FOLLOW_UP and not _POINTING.isdisjoint(spoken))


def _bare(text: str) -> str:
    """A recogniser's capitals and stops can't be trusted."""
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", folded(text)))
