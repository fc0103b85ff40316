"""Where a saying names a card's items: in full, in part, by sound or by position."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from voicehost.english.negation import NEGATORS
from voicehost.english.numbers import is_number, number_spans, roman_value, with_digits
from voicehost.english.phrases import phrases
from voicehost.english.sounds import could_sound_alike, sound_alike, syllables
from voicehost.english.text import Words, is_filler, spoken_words

_ARTICLES = frozenset({"the", "a", "an"})
_PLURAL, _PART = 0.97, 0.95
_SURE, _POSSIBLE, _POSSIBLE_ALONE = 0.7, 0.6, 0.56
_SURE_ALONE = 0.63
_CLEAR_LEAD = 0.2
_SAME_SOUND = 0.9
_CLOSE_CALL = 0.06


Pronunciations = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Offer:
    """What there is to pick from: a card's items, or the games and decks."""

    items: tuple[str, ...] = ()
    pronounce: Pronunciations = ()
    """Other ways to say an item, or a word of one."""
    order: tuple[str, ...] = ()
    """What "the second one" counts along, if not the items."""


class By(Enum):
    NAME = auto()
    PART = auto()
    SOUND = auto()
    POSITION = auto()
    BARE_POSITION = auto()


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    items: tuple[str, ...]
    """The best first. There are several when the words fit them equally."""
    by: By
    score: float = 1.0
    doubtful: bool = False


@dataclass(frozen=True)
class _Form:
    """One way to say an item, or a part of it."""

    item: str
    text: str
    keys: frozenset[str]
    numbers: Words
    whole: bool


def is_item(said: Words, items: Sequence[str]) -> bool:
    return any(form.whole and form.keys & _keys(said) for form in _forms(tuple(items), ()))


def find_mentions(said: Words, offer: Offer) -> list[Mention]:
    """The mentions, left to right and not overlapping."""
    if not offer.items:
        return []
    forms, order = _forms(offer.items, offer.pronounce), offer.order or offer.items
    inside_numbers = {at for start, end, _ in number_spans(said) for at in range(start + 1, end)}
    longest = max((len(form.text.split()) for form in forms), default=0) + 4
    spans = [
        (start, end)
        for start in range(len(said))
        for end in range(start + 1, min(start + longest, len(said)) + 1)
        if start not in inside_numbers and end not in inside_numbers
    ]
    found = [mention for start, end in spans if (mention := _mention_at(said, start, end, forms, order))]
    chosen: list[Mention] = []
    for mention in sorted(found, key=lambda mention: -_evidence(said, mention)):
        if all(mention.end <= other.start or other.end <= mention.start for other in chosen):
            chosen.append(mention)
    return sorted(chosen, key=lambda mention: mention.start)


def _evidence(said: Words, mention: Mention) -> float:
    """Longer is better, so that West Virginia beats Virginia, but not at the cost of a worse match."""
    letters = sum(max(len(word), 3 * is_number(word)) for word in said[mention.start : mention.end])
    return letters * mention.score**6 / (2 if mention.by is By.BARE_POSITION else 1)


def _mention_at(said: Words, start: int, end: int, forms: Sequence[_Form], order: Sequence[str]) -> Mention | None:
    span = said[start:end]
    if span[-1] in _ARTICLES and len(span) > 1 and not any(form.text.endswith(f" {span[-1]}") for form in forms):
        return None
    keys = _keys(span)
    named = [form for form in forms if form.keys & keys]
    bare = () if _stands_for_a_thing(said, start, end) else _position(span, "bare_positions", order)
    whole = [form for form in named if form.whole and not (bare and is_ordinal(span[0]) != is_ordinal(form.text))]
    if whole:
        spelt_so = [form for form in whole if form.text == " ".join(span)]
        return Mention(start, end, _items(spelt_so or whole), By.NAME)
    if position := _position(span, "positions", order):
        return Mention(start, end, position, By.POSITION)
    if parts := _items([form for form in named if not form.whole]):
        return Mention(start, end, tuple(dict.fromkeys(parts + bare)), By.PART, _PART)
    if bare:
        among_numbers = span[0].isdigit() or (not is_ordinal(span[0]) and is_number(with_digits(span)[0]))
        doubtful = among_numbers and sum(form.whole and bool(form.numbers) for form in forms) >= len(order)
        return Mention(start, end, bare, By.BARE_POSITION, _PART, doubtful)
    if plural := [form for form in forms if form.whole and not form.numbers and _plural_of_either(keys, form.keys)]:
        return Mention(start, end, _items(plural), By.NAME, _PLURAL) if not is_everyday(span) else None
    return _by_sound(said, start, end, forms)


def _stands_for_a_thing(said: Words, start: int, end: int) -> bool:
    """The "one" of "the spy one" is not number one."""
    opening = max((at for at in range(start)[-3:] if said[at] in ("the", "that")), default=start)
    between = said[opening + 1 : start]
    return said[start:end] == ("one",) and bool(between) and not is_everyday(between[-1:])


def _by_sound(said: Words, start: int, end: int, forms: Sequence[_Form]) -> Mention | None:
    span = said[start:end]
    text = " ".join(with_digits(span))
    numbers = _numbers(span)
    is_alone = len(span) == len(said)
    scores: dict[str, tuple[float, str]] = {}
    for form in forms:
        # Numbers match by value or not at all, except that "ate" may be Eight.
        both = numbers and form.numbers
        heard, target = (text, " ".join(with_digits(form.text.split()))) if both else (" ".join(span), form.text)
        if (both and numbers != form.numbers) or not could_sound_alike(heard, target):
            continue
        score = sound_alike(heard, target)
        if numbers == form.numbers or score >= _SAME_SOUND or (is_alone and len(span) > 1 and not form.numbers):
            fit = score if form.whole else _as_a_part(score)
            scores[form.item] = max(scores.get(form.item, (0, "")), (fit, target))
    if not scores:
        return None
    ranked = sorted(scores, key=lambda item: scores[item], reverse=True)
    best, target = scores[ranked[0]]
    if best < _SAME_SOUND and span in phrases("common", "reactions"):
        return None
    if best < (_POSSIBLE_ALONE if is_alone else _POSSIBLE) or (
        is_everyday(span) and (best < _SAME_SOUND or not is_alone)
    ):
        return None
    has_stray_edge = span[0] in NEGATORS or is_filler(span[-1]) or (is_filler(span[0]) and not is_alone)
    if best < _SAME_SOUND and len(span) > 1 and has_stray_edge:
        return None
    heard = text if _numbers(spoken_words(target)) else " ".join(span)
    if is_alone and len(span) > len(target.split()):
        # One word broken into several is a recogniser's slip, not the name of something else.
        doubtful = best < _SURE_ALONE
    else:
        stands_out = is_alone and all(scores[item][0] < best - _CLEAR_LEAD for item in ranked[1:])
        doubtful = best < (_SURE_ALONE if stands_out else _SURE) or (
            best < _SAME_SOUND and not _has_its_syllables(heard, target)
        )
    # "Paper" is a word of its own, and only like half of Papier-mâché.
    doubtful |= best < _SAME_SOUND and len(span) == 1 and any(form.text == target and not form.whole for form in forms)
    close = tuple(item for item in ranked if scores[item][0] >= best - _CLOSE_CALL)
    return Mention(start, end, close, By.SOUND, min(best, _PLURAL), doubtful)


def _has_its_syllables(heard: str, target: str) -> bool:
    """Nigeria is not a mishearing of Niger: it has a syllable more. A last "e" may be one, as in Penne."""
    return syllables(heard) - syllables(target) in ((0, 1) if target.endswith("e") else (0,))


def _as_a_part(score: float) -> float:
    """Items have many parts, so one of them resembles a stray word more often."""
    return _PART - 1.3 * (1 - score)


def _position(span: Words, table: str, order: Sequence[str]) -> tuple[str, ...]:
    for place, item in [*enumerate(order, 1), *(("last", item) for item in order[-1:])]:
        if span in phrases("picks", f"{table}.{place}"):
            return (item,)
    return ()


def is_ordinal(word: str) -> bool:
    return word.endswith(("st", "nd", "rd", "th"))


def is_everyday(span: Words) -> bool:
    """Made only of the words that wrap a pick."""
    wrapping = phrases("picks", "wrapping")
    little = phrases("common", "little")
    return span in wrapping or all(is_filler(word) or (word,) in little or (word,) in wrapping for word in span)


def _plural_of_either(keys: frozenset[str], others: frozenset[str]) -> bool:
    pairs = (sorted((key, other), key=len) for key in keys for other in others)
    return any(len(short) > 2 and long in (f"{short}s", f"{short}es") for short, long in pairs)


def _items(forms: Sequence[_Form]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(form.item for form in forms))


def _numbers(said: Words) -> Words:
    return tuple(filter(is_number, with_digits(said)))


def _keys(said: Words) -> frozenset[str]:
    """Spellings that ignore gaps and "the", so that "sea horse" is Seahorse and "Henry the eighth" is Henry VIII."""
    said = (*said[:1], *(word for word in said[1:] if word != "the"))
    by_value = "".join(f"<{word}>" if is_number(word) else word for word in with_digits(said))
    return frozenset({by_value} if any(map(is_number, said)) else {by_value, "".join(said)})


@lru_cache(maxsize=16)
def _forms(items: tuple[str, ...], pronounce: Pronunciations) -> tuple[_Form, ...]:
    return tuple(
        _Form(item, " ".join(said), _keys(said), _numbers(said), whole)
        for item in items
        for said, whole in dict.fromkeys(_ways_to_say(item, pronounce))
        if said
    )


def _ways_to_say(item: str, pronounce: Pronunciations) -> Iterator[tuple[Words, bool]]:
    name = spoken_words(item)
    yield name, True
    yield spoken_words(re.sub(r"\(.*?\)", "", item)), True
    if len(name) > 1 and name[0] in _ARTICLES:
        yield name[1:], True
    if len(name) == 1 and item.isupper() and (value := roman_value(name[0])):
        yield (str(value),), True
    if re.search(r"\s[IVX]$", item):
        yield (*name[:-1], str(roman_value(name[-1]))), True
    for written, sound in pronounce:
        if written.casefold() in item.casefold():
            yield spoken_words(item.casefold().replace(written.casefold(), sound)), True
    telling = [word for word in name if (word,) not in phrases("common", "little")]
    if len(telling) > 2:
        yield ("".join(word[0] for word in telling),), False
    inside_numbers = {at for start, end, _ in number_spans(name) for at in range(start + 1, end)}
    for start in range(len(name)):
        for end in range(start + 1, len(name) + 1):
            part = name[start:end]
            splits_a_number = {start, end} & inside_numbers or name[start - 1 : start] == ("minus",)
            if (
                part != name
                and not splits_a_number
                and not is_everyday(part)
                and part not in phrases("picks", "titles")
            ):
                yield part, False
