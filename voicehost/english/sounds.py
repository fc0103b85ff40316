"""How alike two spellings sound, for recognisers that write "night" for Knight."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist

from voicehost.english.spoken.numerals import in_words
from voicehost.english.text import RUN_OF_LETTERS, folded

_LETTER_NAMES = dict(
    zip(
        "bcdfghjklmnpqrstuvwxyz",
        "bE sE dE ef jE AC jA kA el em en pE kU aR es tE yU vE dubelyU eks wI sed".split(),  # noqa: SIM905
        strict=True,
    )
) | {"e": "E", "i": "I", "o": "O"}
_IRREGULAR: dict[str, str] = tomllib.loads(
    (Path(__file__).parent / "wordings" / "irregular.toml").read_text(encoding="utf-8")
)

# Applied in order to each word. Capitals are long vowels, W as in cow, C(h), S(h), T(h),
# and an R that many accents drop.
_V = "aeiouAEIOUW"
_RULES = [
    (re.compile(pattern.replace("@", _V)), sound)
    for pattern, sound in (
        (r"^know(?!l)", "nO"),
        (r"^[kgp]n", "n"),
        (r"^wr", "r"),
        (r"^ps", "s"),
        (r"^pt", "t"),
        (r"^x", "z"),
        (r"^wh(?=o)", "h"),
        (r"^h(?=our|onest|onour|eir)", ""),
        (r"^a?isl", "Il"),
        (r"^eu", "yU"),
        (r"m[bn]$", "m"),
        (r"gn$", "n"),
        (r"(?<=s)t(?=le|en$)|(?<=a)l(?=[kfm]s?$)", ""),
        (r"eaux?", "O"),
        (r"[iru]cester", "ster"),
        (r"lle$", "ll"),
        (r"(?<=^c)ough|(?<=^tr)ough", "off"),
        (r"(?<=^[rt])ough|(?<=^en)ough", "uff"),
        (r"(?<=^l)augh", "arf"),
        (r"(?<=\w{3})ing$", "in"),
        (r"(?<![aeiou])all(?=s?$)", "awl"),
        (r"eigh|eig(?=n)", "A"),
        (r"igh", "I"),
        (r"(?<=[aeiu])gh(?!o)", ""),
        (r"ph", "f"),
        (r"sch", "sk"),
        (r"ch(?=[rl])|ck", "kk"),
        (r"que$", "k"),
        (r"t?ch", "C"),
        (r"sh|(?<=.)(?:ss|[tsc])i(?=[ao])", "S"),
        (r"th", "T"),
        (r"dg(?=[eiy])", "jj"),
        (r"(?<=[^g])g(?=[ey])|^g(?=e[mnor]|y|i[nra])", "j"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"^([^@]+)(?:y|ie|ye|uy)$", r"\1I"),
        (r"^([^@y]+)e$", r"\1E"),
        (
            r"(?<![@])([aeiou])([^@wy])e(?=s?$|land|ly$|ment|ful|less|m[ae]n$|[bfhkpw])",
            lambda found: found[1].upper() + found[2],
        ),
        (r"(?<![@])y([^@])e(?=s?$)", r"I\1"),
        (r"(?<=[^@])([lr])e(?=s?$)", r"e\1"),
        (r"(?<=[@][^@])e(?=s?$)|(?<=[^@]{2})e$", ""),
        (r"(?<=.)h(?![@])|(?<=[^@])h", ""),
        (r"ew|oo|ue$|ui", "U"),
        (r"a[iy]|ei(?=[nl])|^([^@]+)ey$", lambda found: f"{found[1] or ''}A"),
        (r"ee|ea|ie(?![rnt])|ei|e?y$|i$", "E"),
        (r"aw(?![@])|au", "oR"),
        (r"our", "or"),
        (r"ou(?!s$|l|gh)|(?:(?<=^[nhkvw])|(?<=^br)|(?<=^pl))ow(?=s?$)|(?<=[dtr])ow(?=n)|ow(?=er|el|d)", "W"),
        (r"oa|oe$|ow|ou(?!s$)|o$", "O"),
        (r"ous$", "us"),
        (r"(?<=[^@])y|y(?![@])", "i"),
        (r"[eiu]r+(?![@r])", "eR"),
        (r"Or(?![@r])", "oR"),
        (r"(?<=[@])r+(?![@r])", "R"),
    )
]
_DOUBLED = re.compile(r"(\D)\1+")
_VOWELS = frozenset(_V)
_NEAR_PAIRS = "bp dt gk fv mn sS CS Cj Ck Cs Sj gj Tt Tf Td Ts vw bv lr fs pt kt bd"
_SWAPS = (
    dict.fromkeys(product(_VOWELS, _VOWELS), 0.45)
    | dict.fromkeys(("aA", "eE", "iI", "oO", "uU", "iE"), 0.25)
    | {(pair[0], pair[1]): 0.55 for pair in _NEAR_PAIRS.split()}
    | {("r", "R"): 0.0, ("y", "i"): 0.2, ("y", "E"): 0.2, ("w", "U"): 0.3, ("O", "W"): 0.1}
)
_SWAPS |= {(pair[1], pair[0]): cost for pair, cost in _SWAPS.items() if cost != 0.45}
_GAPS = dict.fromkeys(_VOWELS | set("hwy"), 0.55) | {"R": 0.25, "t": 0.8, "d": 0.8, "s": 0.8, "l": 0.8}
_LONGEST = 60
_BROAD = str.maketrans("aeiouAEIOUWRbdgvjCSTm", "aiiaaiiiaaarptkfsssfn")
"""Sounds that are easily confused, made one."""
_BROADEST = str.maketrans("eiouAEIOUWyRbdgvjCSTm", "aaaaaaaaaaarptkfsssfn")
_WORTH_COMPARING = 0.5


def words_of(text: str) -> list[str]:
    """As they are written, but in lower case, without accents or punctuation."""
    return re.findall(RUN_OF_LETTERS, folded(text).replace("'", ""))


def letters_of(text: str) -> str:
    return "".join(words_of(text))


@lru_cache(maxsize=4096)
def sounds_of(text: str) -> tuple[str, ...]:
    """A rough spelling of each word's sound, which is the same for most homophones."""
    return tuple(map(_sound_of_word, words_of(in_words(text) if re.search(r"\d", text) else text)))


@lru_cache(maxsize=4096)
def sound_of(text: str) -> str:
    """With no gaps between words."""
    return _DOUBLED.sub(r"\1", "".join(sounds_of(text)))


@lru_cache(maxsize=4096)
def sound_alike(a: str, b: str) -> float:
    """1 for the same sound, about 0.85 for a likely mishearing, and under 0.7 for different words."""
    first, second = sound_of(a), sound_of(b)
    if not first or not second:
        return 0.0
    if max(len(first), len(second)) > _LONGEST:
        return Indel.normalized_similarity(first, second)
    return max(0.0, 1 - _distance(first, second) / max(_weight(first), _weight(second)))


def could_sound_alike(a: str, b: str) -> bool:
    """A quick test that spares most calls of `sound_alike`."""
    first, second = sound_of(a), sound_of(b)
    if abs(len(first) - len(second)) > 1 + max(len(first), len(second)) // 3:
        return False
    return Indel.normalized_similarity(first.translate(_BROADEST), second.translate(_BROADEST)) >= _WORTH_COMPARING


def distances(sounds: Sequence[str], others: Sequence[str]) -> NDArray[np.float64]:
    """Quick edit distances from each sound to each other one. A change that is easily made costs half."""
    broad = [[sound.translate(_BROAD) for sound in side] for side in (sounds, others)]
    both = cdist(sounds, others, scorer=Levenshtein.distance) + cdist(*broad, scorer=Levenshtein.distance)
    return np.asarray(both / 2, np.float64)


def likeness_where_they_differ(text: str, other: str) -> float:
    """From 0 to 1, leaving out the words that both start or end with: "don't steal" is nothing like "steal"."""
    first, second = sounds_of(text), sounds_of(other)
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while first and second and first[end] == second[end]:
            first, second = first[rest], second[rest]
    one, two = "".join(first), "".join(second)
    return 1 - float(distances([one], [two])[0, 0]) / max(len(one), len(two), 1)


def syllables(text: str) -> int:
    return len(re.findall(f"[{_V}]+", sound_of(text)))


@lru_cache(maxsize=4096)
def _sound_of_word(word: str) -> str:
    if word in _LETTER_NAMES:
        return _LETTER_NAMES[word]
    if word.endswith("s") and word[:-1] in _IRREGULAR:
        return _sound_of_word(word[:-1]) + "s"
    word = _IRREGULAR.get(word, word)
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return _DOUBLED.sub(r"\1", word)


def _weight(sounds: str) -> float:
    return sum(0.8 if sound in _VOWELS or sound == "R" else 1.0 for sound in sounds)


def _gaps(sounds: str) -> list[float]:
    """What it costs to lose each sound. A consonant that opens a word is seldom lost: Dan is not Ann."""
    return [1.0 if at == 0 and sound in "tdsl" else _GAPS.get(sound, 1.0) for at, sound in enumerate(sounds)]


def _distance(first: str, second: str) -> float:
    """Edit distance in which vowels and neighbouring consonants are cheap to confuse."""
    gaps = _gaps(second)
    row = [sum(gaps[:length]) for length in range(len(second) + 1)]
    for sound, gap in zip(first, _gaps(first), strict=True):
        above, row = row, [row[0] + gap]
        for at, other in enumerate(second):
            swap = 0.0 if sound == other else _SWAPS.get((sound, other), 1.2)
            row.append(min(above[at] + swap, above[at + 1] + gap, row[at] + gaps[at]))
    return row[-1]
