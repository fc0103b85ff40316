"""What a word means: as the card in play has it, or else as another card does, if that gives nothing away."""

from collections.abc import Iterable, Mapping
from functools import cache

from voicehost.decks.card import Card
from voicehost.decks.library import built_in_decks
from voicehost.dialogue.script import Script, stock_lines
from voicehost.english.phrases import phrases
from voicehost.english.prose import sentence
from voicehost.english.stems import stem
from voicehost.english.text import spoken_words
from voicehost.understanding.intents import AboutWords

_OF_THE_GAME = {"connect": "connection", "connection": "connection", "link": "connection", "bonus": "bonus"}
"""The host's own words, each with the rule that explains it."""


def explain(question: AboutWords, card: Card, back: Iterable[str], script: Script) -> None:
    """`back` is what the table must not learn yet."""
    for word in question.words:
        script.say("word_means", word=word, text=sentence(dict(card.meanings)[word]))
    if question.words:
        return
    front = _stems(card.front)
    secret = _stems(back) - front
    for asked in question.asked:
        key = frozenset(_stems([asked]))
        rules = [f"rule_{rule}" for word, rule in _OF_THE_GAME.items() if key == {stem(word)} and not key <= front]
        if rules and rules[0] in stock_lines(script.folder):
            script.say(rules[0])
            return
        if lent := [each for each in _built_in().get(key, ()) if secret.isdisjoint(_stems(each[1:]))]:
            # It may be another sense of the word, so the table is told where it comes from.
            script.say("word_can_mean", word=lent[0][0], text=sentence(lent[0][1]))
            return
    is_known = any(frozenset(_stems([asked])) in _built_in() for asked in question.asked)
    script.say("meaning_would_tell" if is_known else "no_meaning_given")


def _stems(texts: Iterable[str]) -> set[str]:
    little = phrases("common", "little")
    return {stem(word) for text in texts for word in spoken_words(text) if (word,) not in little}


@cache
def _built_in() -> Mapping[frozenset[str], list[tuple[str, str]]]:
    meanings: dict[frozenset[str], list[tuple[str, str]]] = {}
    for word, meaning in (each for deck in built_in_decks(None) for card in deck.cards for each in card.meanings):
        if key := frozenset(_stems([word])):
            meanings.setdefault(key, []).append((word, meaning))
    return meanings
