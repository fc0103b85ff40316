"""Word classes and stock phrases, from lexicon.toml."""

import tomllib
from pathlib import Path

from voicehost.english.negation import NEGATORS
from voicehost.english.stems import PAST_TENSES, stem
from voicehost.english.text import Words, words

_DATA = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))


def _class(name: str) -> frozenset[str]:
    return frozenset(_DATA["classes"][name].split())


def _phrases(name: str) -> tuple[Words, ...]:
    """Longest first."""
    return tuple(sorted((tuple(phrase.split()) for phrase in _DATA["phrases"][name]), key=len, reverse=True))


AUXILIARIES = _class("auxiliaries")
SUBJECTS = _class("subjects")
DETERMINERS = _class("determiners")
PERSONAL = _class("personal")
ASKING = _class("asking")
JOINERS = _class("joiners")
PREPOSITIONS = _class("prepositions")
IMPORTANCE = _class("importance")
MODIFIERS = _class("modifiers")
FUNCTION_WORDS = (
    AUXILIARIES | SUBJECTS | DETERMINERS | PERSONAL | ASKING | NEGATORS | JOINERS | PREPOSITIONS
) | _class("other_function")
_LIGHT = frozenset(map(stem, _class("light")))
LEAD_INS, FRAMES, TAGS, OPEN_STARTS = map(_phrases, ("lead_ins", "frames", "tags", "open"))


def looks_past(word: str) -> bool:
    return word in PAST_TENSES or (len(word) > 4 and word.endswith("ed"))


def stems_in(text: str) -> set[str]:
    """Of the words that carry the meaning."""
    return {stem(word) for word in words(text) if word not in FUNCTION_WORDS and word not in IMPORTANCE} - _LIGHT
