"""Points out where a recogniser may have written something that sounds like a word of the card."""

from collections.abc import Sequence

from voicehost.english.negation import NEGATIONS
from voicehost.english.numbers import is_number, spelt_out
from voicehost.english.phrases import phrases
from voicehost.english.sounds import could_sound_alike, sound_alike
from voicehost.english.stems import stem
from voicehost.english.text import Words

_ALIKE = 0.74
_LONGEST_SPAN = 3


def with_sound_alikes(said: Words, wordings: Sequence[Words], others: Words) -> str:
    """As in "chest (chess) pieces". The judge decides whether that is what was meant.

    `others` are the card's other words, which are taken as they were heard.
    """
    meant = dict.fromkeys(word for wording in wordings for word in wording if _tells(word))
    known, there = {*map(stem, (*meant, *others))}, set(map(stem, said))
    spans = [
        (end, said[end - length : end])
        for length in range(1, _LONGEST_SPAN + 1)
        for end in range(length, len(said) + 1)
        if any(_tells(word) and stem(word) not in known for word in said[end - length : end])
    ]
    marks: dict[int, str] = {}
    for word in (word for word in meant if stem(word) not in there):
        likeness, end = max(((_likeness(heard, word), end) for end, heard in spans), default=(0, 0))
        if likeness >= _ALIKE:
            marks.setdefault(end, word)
    return " ".join(f"{word} ({marks[end]})" if end in marks else word for end, word in enumerate(said, 1))


def _tells(word: str) -> bool:
    return (word,) not in phrases("common", "little") and word not in NEGATIONS


def _likeness(heard: Words, word: str) -> float:
    # A word that is only cut short, as Niger is from Nigeria, is another word.
    if any(map(is_number, heard)) or word[:-2].startswith("".join(heard)):
        return 0
    spoken, meant = " ".join(heard), (spelt_out(word) if is_number(word) else None) or word
    return sound_alike(spoken, meant) if could_sound_alike(spoken, meant) else 0
