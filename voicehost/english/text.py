"""The one normaliser, for what is said and for what is on a card."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from voicehost.english.numbers import with_digits

Words = tuple[str, ...]

_DATA = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text(encoding="utf-8"))
_FILLERS = frozenset(_DATA["fillers"])
_OPENERS = frozenset(_DATA["openers"])
_BEFORE_IS = frozenset(_DATA["before_is"])
_SHORT: dict[str, str] = _DATA["short"]
_BRITISH: dict[str, str] = {
    american + ending: british + ending
    for british, american in _DATA["british"].items()
    for ending in ("", "s", "ed", "ing", "ful")
}
_CLITICS = {"re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am"}

_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "−": "-", "⁄": "/"}
    | dict.fromkeys("’‘ʼʻ`´", "'")
)
_SYMBOLS = [
    (re.compile(pattern), spoken)
    for pattern, spoken in (
        (r"(?<![\w.])(?:[a-z]\.){2,}|(?<![\w.])[a-z](?:\.[a-z])+\b", lambda dotted: dotted[0].replace(".", "") + " "),
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"(?<![\w-])[-–](?=\d)", " minus "),
        (r"(?<=[a-z])#|♯", " sharp "),
        (r"#(?=\d)", " number "),
        (r"£(\d+(?:\.\d+)?)", r"\1 pounds"),
        (r"\$(\d+(?:\.\d+)?)", r"\1 dollars"),
        (r"€(\d+(?:\.\d+)?)", r"\1 euros"),
        (r"♭", " flat "),
        (r"\+", " plus "),
        (r"&", " and "),
        (r"%|\bper cent\b", " percent "),
        (r"°", " degrees "),
        (r"\bill(?= (?:go|say|take|pick|pass|have|guess|choose|try|steal|challenge)\b)", "i'll"),
        (r"\bid(?= (?:say|like|have|go|guess|pick)\b)", "i'd"),
    )
]
_CLAUSE_BREAK = re.compile(r"[,;:!?]|\.(?!\d)")
_VOWEL_SIGNS = "".join(sign for sign in map(chr, range(0x900, 0x1800)) if unicodedata.category(sign)[0] == "M")
"""Those of South and South-East Asian scripts, which Python does not count as letters."""
RUN_OF_LETTERS = rf"[^\W_]+(?:[{_VOWEL_SIGNS}]+[^\W_]*)*"
_WORD = re.compile(rf"\d+\.\d+|{RUN_OF_LETTERS}(?:'[^\W_]+)*")
_LETTER_BY_DIGIT = re.compile(r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])(?!(?:st|nd|rd|th|s)$)")
"""K2 is said "K two"."""
_IZE = re.compile(r"(?<=\w{3}[^aes])iz(?=(?:e|es|ed|er|ers|ing|ation|ations)$)")


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    """Lower-case words with no accents or punctuation, short forms written out, and numbers as digits."""
    return tuple(word for clause in _clauses(text) for word in with_digits(clause))


def spoken_words(text: str) -> Words:
    """As `words`, but numbers stay as they were written, so that "second" is not "two"."""
    return tuple(word for clause in _clauses(text) for word in clause)


def plain_words(text: str) -> Words:
    """`spoken_words` without "um" and "please"."""
    return tuple(word for word in spoken_words(text) if not is_filler(word))


def is_filler(word: str) -> bool:
    return word in _FILLERS


def without_fillers(said: Sequence[str]) -> Words:
    """Drop "um" and "please" anywhere, and "well" or "so" from the start of something longer."""
    kept = [word for word in said if word not in _FILLERS]
    start = 0
    while start < len(kept) - 1 and kept[start] in _OPENERS:
        start += 1
    return tuple(kept[start:])


def folded(text: str) -> str:
    """Lower case, with no accents and one kind of apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter)).translate(_LETTERS)


def _clauses(text: str) -> list[list[str]]:
    text = folded(text)
    for pattern, spoken in _SYMBOLS:
        text = pattern.sub(spoken, text)
    return [
        [word for written in _WORD.findall(clause) for word in _written_out(written).split()]
        for clause in _CLAUSE_BREAK.split(text)
    ]


def _written_out(word: str) -> str:
    stem, apostrophe, ending = word.rpartition("'")
    if apostrophe and ending in _CLITICS:
        return f"{_written_out(stem)} {_CLITICS[ending]}"
    if ending == "s" and stem in _BEFORE_IS:
        return f"{stem} is"
    word = word.replace("'", "")
    return _SHORT.get(word) or _BRITISH.get(word) or _LETTER_BY_DIGIT.sub(" ", _IZE.sub("is", word))
