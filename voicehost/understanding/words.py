"""A saying word by word, with the players and the items in it marked once and for all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicehost.english.phrases import phrases
from voicehost.english.text import Words, folded, is_filler, plain_words, spoken_words
from voicehost.table.roster import Roster
from voicehost.understanding.mentions import Mention, Offer, find_mentions
from voicehost.understanding.names import person_meant

LONGEST_SAYING = 1000
"""In characters. Anything longer is taken for talk."""
_LONGEST_NAME = 5
"""In words. A team may go by its members' names."""
_WRITTEN = re.compile(r"((?:[^\s,;:!?…—–]|(?<=\d),(?=\d{3}))*[^\s.,;:!?…—–])?([\s.,;:!?…—–]*)")


@dataclass(frozen=True)
class Word:
    written: str
    spoken: Words
    """Two for "I'll"."""
    stop: str = ""
    """The punctuation after it."""
    person: str | None = None
    mention: Mention | None = None


def split(text: str) -> list[Word]:
    words: list[Word] = []
    for written, gap in _WRITTEN.findall(re.sub(r"\.\.+", "…", text)):
        stop = next((mark for mark in "?!." if mark in gap), "," * bool(gap.strip()))
        if spoken := spoken_words(written):
            words.append(Word(written.strip('"“”()'), spoken, stop))
        elif words and written:
            words[-1] = replace(words[-1], stop=words[-1].stop or stop or ",")
    return words


def marked(text: str, roster: Roster, offer: Offer) -> tuple[Word, ...]:
    words = split(text)
    owners = [at for at, word in enumerate(words) for _ in word.spoken]
    for mention in find_mentions(tuple(each for word in words for each in word.spoken), offer):
        for at in owners[mention.start : mention.end]:
            words[at] = replace(words[at], mention=mention)
    at = 0
    while at < len(words) and roster:
        spans = (words[at:end] for end in range(min(at + _LONGEST_NAME, len(words)), at, -1))
        named = ((len(span), person_meant(_as_named(span), roster)) for span in spans)
        size, person = next((pair for pair in named if pair[1]), (1, None))
        words[at : at + size] = (replace(word, person=person) for word in words[at : at + size])
        at += size
    return tuple(words)


def _as_named(words: Sequence[Word]) -> Words:
    """Without the "will" of "Bob'll"."""
    return tuple(each for word in words for each in word.spoken[: 1 if "'" in folded(word.written) else None])


def plain(words: Sequence[Word]) -> Words:
    """As they are spoken, without "um" and "please"."""
    return tuple(each for word in words for each in word.spoken if not is_filler(each))


def asks(text: str) -> bool:
    return text.rstrip().endswith("?") or bool(phrases("common", "asks").leading(plain_words(text)))


def as_text(words: Sequence[Word]) -> str:
    return " ".join(word.written + word.stop for word in words).rstrip(",")


def as_name(words: Sequence[Word]) -> str:
    """With its accents and capitals, and a capital at the least."""
    parts = (re.sub(r"['’](s|ll|d|re)$", "", word.written) for word in words)
    return " ".join(part.title() if part.islower() or (part.isupper() and len(part) > 2) else part for part in parts)
