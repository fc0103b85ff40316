"""Turns a question into a statement, and a simple negative statement into a positive one."""

from collections.abc import Container

from voicehost.english.negation import NEGATORS
from voicehost.english.text import Words
from voicehost.games.mindmaze.answering.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    JOINERS,
    MODIFIERS,
    SUBJECTS,
)

Pairs = Container[tuple[str, str]]

_AFFIRMED = {"nobody": "somebody", "nothing": "something"}
_LONGEST_SIMPLE = 12


def as_statement(question: Words, card_pairs: Pairs) -> Words:
    """ "was the old man hurt" gives "the old man was hurt". The card's word pairs show where a subject ends."""
    # "Wasn't he hurt?" asks whether he was, unlike "was he not hurt?".
    verb, rest = question[:1], question[2 if question[1:2] == ("not",) else 1 :]
    end = _subject_length(rest, card_pairs)
    return (*rest[:end], *verb, *rest[end:])


def without_negation(statement: Words) -> tuple[Words, bool]:
    """The positive form and True, where one negative turns the whole statement round; else it is left as it is."""
    places = [at for at, word in enumerate(statement) if word in NEGATORS]
    if len(places) != 1 or len(statement) > _LONGEST_SIMPLE or JOINERS.intersection(statement[1:]):
        return statement, False
    at = places[0]
    before, negator, after = statement[:at], statement[at], statement[at + 1 :]
    if not before and negator in _AFFIRMED:
        return (_AFFIRMED[negator], *after), True
    verbs = [word for word in before if word in AUXILIARIES]
    is_of_the_main_verb = (
        negator == "not" and verbs == list(before[-1:]) and not {"to", "that"}.intersection(before[1:])
    )
    return ((*before, *after), True) if verbs and is_of_the_main_verb and after[:1] != ("to",) else (statement, False)


def _subject_length(rest: Words, card_pairs: Pairs) -> int:
    if not rest:
        return 0
    names_a_thing = len(rest) > 2 and (("the", rest[1]) in card_pairs or rest[1] in {"guy", "man", "woman", "person"})
    pointing = rest[0] in {"this", "that"} and names_a_thing
    if rest[0] in SUBJECTS and not pointing:
        return 2 if rest[1:2] == ("else",) else 1
    end = 1
    while end < len(rest) - 1 and _subject_goes_on(rest[end - 1], rest[end], card_pairs):
        end += 1
    return end


def _subject_goes_on(last: str, following: str, card_pairs: Pairs) -> bool:
    if last in DETERMINERS or last in MODIFIERS or "of" in (last, following):
        return True
    return following not in FUNCTION_WORDS and (last, following) in card_pairs
