"""What a riddle lists as true, false and unimportant, and what its words show without a model."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from voicehost.english.sentences import sentences
from voicehost.english.text import folded, spoken_words
from voicehost.games.mindmaze.answering.lexicon import FUNCTION_WORDS, stems_in
from voicehost.games.mindmaze.cards import Riddle

Plain = Literal["yes", "no", "unimportant"]

_MOST_OF_A_KIND = 500


@dataclass(frozen=True)
class Fact:
    text: str
    """As the card spells it."""
    truth: Plain


def facts_of(riddle: Riddle) -> list[Fact]:
    """A hint is true too."""
    true = (*riddle.yes, *riddle.hints)
    lists: dict[Plain, tuple[str, ...]] = {"yes": true, "no": riddle.no, "unimportant": riddle.unimportant}
    return [Fact(text, truth) for truth, texts in lists.items() for text in dict.fromkeys(texts[:_MOST_OF_A_KIND])]


class CardWording:
    def __init__(self, riddle: Riddle) -> None:
        back = [*sentences(riddle.solution), *riddle.hints, *riddle.key]
        texts = [*sentences(riddle.story), *back, *(fact.text for fact in facts_of(riddle))]
        self.pairs = {pair for text in texts for pair in pairwise(spoken_words(text))}
        self.names = _names(texts, riddle.story)
        self.story = stems_in(riddle.story)
        self.secrets = stems_in(" ".join(back)) - self.story
        """The stems that the back of the card adds to the front."""


def _names(texts: list[str], story: str) -> frozenset[str]:
    """Words that always have a capital, and not merely because they start a sentence."""
    written = [(found[0], found.start()) for text in texts for found in re.finditer(r"[^\W\d_]{2,}", text)]
    lower = {folded(word) for word, _ in written if word.islower()}
    capitals = Counter(folded(word) for word, _ in written if word.istitle())
    inside = {folded(word) for word, start in written if word.istitle() and start}
    repeated = {word for word, count in capitals.items() if count > 1 and word in folded(story)}
    return frozenset((inside | repeated) - lower - FUNCTION_WORDS)
