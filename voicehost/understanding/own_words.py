"""Finds the connection or the question in a saying, and has it judged."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from voicehost.english.phrases import phrases
from voicehost.understanding.acts import Act
from voicehost.understanding.combining import Reading
from voicehost.understanding.context import Context
from voicehost.understanding.intents import OwnWords, Unjudged
from voicehost.understanding.tagger import Clause
from voicehost.understanding.words import Word, as_text

OWN_WORDS: tuple[Act, ...] = ("claim", "question", "open_question")
_MAYBE_OWN, _SURELY_A_REASON = 0.2, 0.8
_LONGEST_PATCH = 2
_TAGGER, _JUDGE = 0.45, 0.75
"""The weight of each one's log-odds."""
_AGAINST_A_CLAIM, _AGAINST_A_QUESTION = 0.9, 0.2
"""The odds that they must overcome. A guess at a riddle may be about anything, so it sounds more like talk."""
_SUREST_TAGGER, _SUREST_JUDGE = 0.99, 0.999
_SUREST_OF_TALK = 0.998
"""Where a person moderates, the table talks more freely, so the tagger's word that it is talk goes further."""


def chance_of_own_words(clause: Clause) -> float:
    return sum(clause.chances.get(act, 0) for act in OWN_WORDS)


def answer_in(clauses: Sequence[Clause], context: Context) -> Reading | None:
    """The tagger knows how answers are put, and the judge knows the card, so both say whether it is one."""
    chance = max(map(chance_of_own_words, clauses))
    said = _said(clauses)
    is_open = any(clause.act == "open_question" for clause in clauses)
    judged = context.judge(said) if context.judge else Unjudged("open" if is_open else "unsure")
    if judged is None:
        return None
    if context.judge and context.allows("claim") and judged.got == "wrong" and (longer := _run_on(clauses)):
        whole = context.judge(longer)
        said, judged = (longer, whole) if whole and whole.got == "right" else (said, judged)
    surest = _SUREST_OF_TALK if context.situation == "moderated" and chance < _MAYBE_OWN else _SUREST_TAGGER
    by_tagger, by_judge = _log_odds(chance, surest), _log_odds(1 - judged.talk, _SUREST_JUDGE)
    odds = (
        _TAGGER * by_tagger + _JUDGE * by_judge - (_AGAINST_A_CLAIM if context.allows("claim") else _AGAINST_A_QUESTION)
    )
    answer = OwnWords(said, judged, "claim" if context.allows("claim") else "question")
    is_on_the_card = judged.talk == 0 and judged.got in ("right", "solved")
    return Reading((answer,), 1.0 if is_on_the_card else 1 / (1 + math.exp(-odds)))


def reason_in(clauses: Sequence[Clause], context: Context) -> Reading | None:
    """One that came with a pick. A remark on the pick itself ("it's a bird") must not cost the try at the link."""
    said, chance = _said(clauses), max(map(chance_of_own_words, clauses))
    judged = context.judge(said) if context.judge and chance >= _MAYBE_OWN else None
    if judged is None:
        return None
    is_meant = chance >= _SURELY_A_REASON or judged.got == "right"
    return Reading((OwnWords(said, judged, "claim"),), 1.0) if is_meant else None


def completed(clause: Clause, dropped: Clause) -> Clause:
    """A correction may lean on how the saying began: "they're in France, no, Belgium"."""

    def is_little(word: Word) -> bool:
        return all((each,) in phrases("common", "little") for each in word.spoken)

    if chance_of_own_words(clause) < _MAYBE_OWN or is_little(clause.words[0]) or clause.words[_LONGEST_PATCH:]:
        return clause
    return replace(clause, words=(*takewhile(is_little, dropped.words[:-1]), *clause.words))


def _said(clauses: Sequence[Clause]) -> str:
    """Without the chatter at either end, unless that is all that there is."""
    own = [at for at, clause in enumerate(clauses) if chance_of_own_words(clause) >= _MAYBE_OWN] or [
        0,
        len(clauses) - 1,
    ]
    return as_text([word for clause in clauses[own[0] : own[-1] + 1] for word in clause.words])


def _run_on(clauses: Sequence[Clause]) -> str | None:
    """With a tail that follows with no break. Garbled, the end of a claim reads as chatter."""
    is_cut = clauses[1:] and chance_of_own_words(clauses[-1]) < _MAYBE_OWN <= chance_of_own_words(clauses[-2])
    return f"{_said(clauses)} {as_text(clauses[-1].words)}" if is_cut and not clauses[-2].words[-1].stop else None


def _log_odds(chance: float, surest: float) -> float:
    chance = min(max(chance, 1 - surest), surest)
    return math.log(chance / (1 - chance))
