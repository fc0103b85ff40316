"""The form of what a player said. It words the reply and finds the exact matches, but settles nothing else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from voicehost.english.stems import stem
from voicehost.english.text import Words, spoken_words, without_fillers
from voicehost.games.mindmaze.answering.grammar import Pairs, as_statement
from voicehost.games.mindmaze.answering.lexicon import (
    ASKING,
    AUXILIARIES,
    DETERMINERS,
    FRAMES,
    FUNCTION_WORDS,
    LEAD_INS,
    OPEN_STARTS,
    SUBJECTS,
    TAGS,
    looks_past,
)

_PRONOUNS = frozenset({"he", "she", "it", "they", "there"})
_HEDGE = re.compile(r"\bor (?:something|anything|whatever)\b(?! else| like)", re.IGNORECASE)
_SOMEONE = {"somebody": "someone", "anybody": "someone", "anyone": "someone", "anything": "something"}
_SKIPPED = AUXILIARIES - {"could", "can", "would", "should"} | {"the", "a", "an", "some"}


@dataclass(frozen=True)
class Saying:
    whole: Words
    clause: Words
    """The question as it was put, once the stock lead-ins and tags are gone."""
    statement: Words
    """What it claims, in the order of a statement."""
    open: bool = False
    """It asks why, who or what."""

    @cached_property
    def skeletons(self) -> frozenset[Words]:
        return frozenset(map(skeleton, (self.statement, self.clause, self.whole)))


def read_saying(said: str, card_pairs: Pairs) -> Saying:
    whole = spoken_words(said)
    clause = _without_tags(_without_lead_ins(without_fillers(spoken_words(_HEDGE.sub("", said)))))
    if frame := _opening(clause, FRAMES):
        return Saying(whole, clause, clause[len(frame) :])
    if clause and clause[0] in AUXILIARIES:
        return Saying(whole, clause, as_statement(clause, card_pairs))
    return Saying(whole, clause, clause, _is_open(clause))


def skeleton(said: Words) -> Words:
    """The same for a fact and for the question that it answers."""
    return tuple(stem(_SOMEONE.get(word, word)) for word in said if word not in _SKIPPED)


def is_a_sentence(said: Words, card_pairs: Pairs) -> bool:
    """Two or three keywords could be joined in any way, so they show no understanding."""
    is_joined = any(word in FUNCTION_WORDS or looks_past(word) for word in said)
    return is_joined or len(said) not in (2, 3) or said in card_pairs


def claims_nothing(said: Words) -> bool:
    return len(said) < 3 and FUNCTION_WORDS.issuperset(said)


def _opening(said: Words, phrases: Iterable[Words]) -> Words:
    return next((phrase for phrase in phrases if said[: len(phrase)] == phrase), ())


def _without_lead_ins(said: Words) -> Words:
    while lead_in := _opening(said, LEAD_INS):
        said = said[len(lead_in) :]
    return said


def _without_tags(said: Words) -> Words:
    while (length := _tag_length(said)) and len(said) - length >= 2:
        said = said[:-length]
    return said


def _tag_length(said: Words) -> int:
    if tag := next((tag for tag in TAGS if said[-len(tag) :] == tag), None):
        return len(tag)
    if len(said) < 4 or said[0] in AUXILIARIES or said[0] in ASKING:
        return 0
    if said[-1] == "right" and said[-2] not in AUXILIARIES | {"all", "the", "it", "not"}:
        return 1
    if said[-1] in _PRONOUNS and said[-2] == "not" and said[-3] in AUXILIARIES:
        return 3
    return 2 if said[-1] in {"he", "she", "they"} and said[-2] in AUXILIARIES else 0


def _is_open(clause: Words) -> bool:
    if _opening(clause, OPEN_STARTS):
        return True
    if not clause or clause[0] not in ASKING:
        return False
    # "When he sneezed, was he playing" and "what she wanted was the cake" only begin like open questions.
    subordinate = len(clause) > 5 and (clause[1] in SUBJECTS or clause[1] in DETERMINERS or clause[1] in _PRONOUNS)
    return not subordinate
