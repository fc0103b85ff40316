"""A card's own wordings, which need no model. A wording may be put as a question."""

from functools import lru_cache

from voicehost.english.text import Words, spoken_words
from voicehost.games.mindmaze.answering.facts import Fact, facts_of
from voicehost.games.mindmaze.answering.grammar import without_negation
from voicehost.games.mindmaze.answering.saying import Saying, skeleton
from voicehost.games.mindmaze.cards import Riddle

_words = lru_cache(512)(spoken_words)
"""Each question is set against every fact of the card."""


def says(saying: Saying, text: str) -> bool:
    return bool(written := skeleton(_words(text))) and written in saying.skeletons


def recites_solution(riddle: Riddle, saying: Saying) -> bool:
    return says(saying, riddle.solution) or says(saying, " ".join(riddle.key))


def agrees_with(statement: Words, text: str) -> bool | None:
    """Whether it says the text or denies it. None if it does neither."""
    (said, is_denial), (written, is_denied) = map(without_negation, (statement, _words(text)))
    return is_denial == is_denied if skeleton(said) and skeleton(said) == skeleton(written) else None


def listed_fact(riddle: Riddle, saying: Saying) -> tuple[Fact, bool] | None:
    """The fact that it says or denies, and whether it denies it."""
    facts = [*(Fact(idea, "yes") for idea in riddle.key), *facts_of(riddle)]
    if said := [fact for fact in facts if says(saying, fact.text) or _words(fact.text) == saying.whole]:
        return max(said, key=lambda fact: _words(fact.text) == saying.whole), False
    return next(((fact, True) for fact in facts if agrees_with(saying.statement, fact.text) is False), None)
