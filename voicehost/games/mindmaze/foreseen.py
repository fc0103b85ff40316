"""What a player may say that the card foresees: each fact, as a statement and as a question.

The recogniser weighs these against the sound, so a form that nobody would say does no harm.
"""

import re
from collections.abc import Iterator
from itertools import islice

from voicehost.english.stems import PAST_TENSES, stem
from voicehost.games.mindmaze.answering.lexicon import AUXILIARIES, DETERMINERS, FUNCTION_WORDS
from voicehost.games.mindmaze.cards import Riddle

_MOST_FACTS = 200
_GUESSES_AT_THE_VERB = 2
_HAVE = ("has", "have", "had")


def foreseen_questions(riddle: Riddle) -> tuple[tuple[str, ...], ...]:
    """The fact as the card has it speaks for its group."""
    facts = islice(dict.fromkeys((*riddle.key, *riddle.yes, *riddle.no, *riddle.unimportant)), _MOST_FACTS)
    return tuple(tuple(dict.fromkeys((fact, *as_questions(fact)))) for fact in facts)


def as_questions(statement: str) -> Iterator[str]:
    words = statement.rstrip(".?! ").split()
    if words and words[0].lower() in FUNCTION_WORDS:
        words[0] = words[0].lower()
    for question in map(" ".join, islice(_inverted(words), _GUESSES_AT_THE_VERB)):
        yield f"{question.capitalize()[0]}{question[1:]}?"
        yield re.sub(r"\bsome(?=one|body|thing)", "any", f"{question.capitalize()[0]}{question[1:]}?")
    if words[-1:] in (["matters"], ["matter"]):
        yield f"{'Is' if words[-1] == 'matters' else 'Are'} {' '.join(words[:-1])} important?"


def _inverted(words: list[str]) -> Iterator[list[str]]:
    """A question for each word that may be the verb."""
    for at in range(1, len(words)):
        word, subject, rest = words[at].lower(), words[:at], words[at + 1 :]
        if word in AUXILIARIES:
            yield [word, *subject, *rest]
            if word in _HAVE:
                yield ["did" if word == "had" else "does" if word == "has" else "do", *subject, "have", *rest]
            return
        if word in FUNCTION_WORDS or subject[-1] in DETERMINERS or subject[-1].endswith("'s"):
            continue
        if word in PAST_TENSES or word.endswith("ed"):
            yield ["did", *subject, PAST_TENSES.get(word) or _without_ed(word), *rest]
        elif re.search(r"[^su']s$", word):
            yield ["does", *subject, re.sub(r"(?<=ch|sh|ss|go)es$|s$", "", re.sub(r"(?<=..)ies$", "ys", word)), *rest]
    yield ["do", *words]


def _without_ed(word: str) -> str:
    root = word.removesuffix("ed")
    if root.endswith("i"):
        return f"{root[:-1]}y" if len(root) > 2 else f"{root}e"
    if re.search(r"(?:[cuvz]|[^s]s|[^gn]g|[^aeioulr]l|[^aeiou](?:at|id|ir|ur|ut|ar))$", root):
        return f"{root}e"
    # The stemmer knows "hoped" from "hopped".
    return stem(word) if stem(word) in (f"{root}e", root[:-1]) else root
