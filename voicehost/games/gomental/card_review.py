"""What makes a sound card play badly: items that can't be told apart by ear, and wordings that pull apart."""

from collections.abc import Iterator
from itertools import combinations

from voicehost.decks.review.rivals import clashes
from voicehost.decks.review.two_sounds import two_sounds
from voicehost.decks.text import quoted
from voicehost.english.numbers import is_number, roman_value
from voicehost.english.sounds import could_sound_alike, sound_alike
from voicehost.english.text import Words, words
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connections import ConnectionJudge
from voicehost.judge.meaning import Meaning

_ALIKE_FROM = 0.8


class OddCardReview:
    def __init__(self, meaning: Meaning) -> None:
        self._judge = ConnectionJudge(meaning)

    def warnings(self, card: OddCard) -> Iterator[str]:
        yield from alike_items(card)
        yield from two_sounds(card, card.items, [card.connection])
        wordings = {"right": (card.connection, *card.accept), "wrong": card.reject}
        yield from clashes(wordings, lambda wording: self._ruling(card, wording))

    def _ruling(self, card: OddCard, wording: str) -> str:
        ruling = self._judge.rule(card, f"I think {wording}")
        return ruling.got if ruling else ""


def alike_items(card: OddCard) -> Iterator[str]:
    sounds = {word.casefold(): sound for word, sound in card.pronounce}
    heard = {item: words(sounds.get(item.casefold(), item)) for item in card.items}
    for first, second in combinations(card.items, 2):
        if _sound_alike(heard[first], heard[second]):
            yield f"The items {quoted(first)} and {quoted(second)} sound alike, so a pick may be misheard. Change one."


def _sound_alike(first: Words, second: Words) -> bool:
    # Numbers are compared by value in play, so Apollo 11 and Apollo 12 are safe.
    if _numbers(first) and _numbers(second) and _numbers(first) != _numbers(second):
        return False
    # What tells "Great white shark" from "Great white whale" is the last word alone.
    one, other = (" ".join(word for word in a if word not in b) for a, b in ((first, second), (second, first)))
    return first == second or (could_sound_alike(one, other) and sound_alike(one, other) >= _ALIKE_FROM)


def _numbers(item: Words) -> list[str]:
    return [word for word in item if is_number(word) or roman_value(word) or any(map(str.isdigit, word))]


REVIEW = OddCardReview
