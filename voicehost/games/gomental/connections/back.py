"""A Go Mental card, and a saying about it, as the cross-encoder reads them."""

import re

import numpy as np

from voicehost.english.text import words
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connections.blanks import without_blank
from voicehost.games.gomental.connections.mishearings import with_sound_alikes
from voicehost.judge.meaning import Embedder
from voicehost.judge.meaning.packing import Query

_WORDINGS_SHOWN = 8


def right_wordings(card: OddCard) -> list[str]:
    return [_written(without_blank(text)) for text in (card.connection, *card.accept)]


def back_of(card: OddCard) -> str:
    link, *accepted = right_wordings(card)
    three = ", ".join(_written(item) for item in card.items if item != card.odd)
    lists = {"also right": accepted, "wrong": [_written(without_blank(text)) for text in card.reject]}
    listed = "".join(f" {name}: {'; '.join(texts[:_WORDINGS_SHOWN])}." for name, texts in lists.items() if texts)
    return f"{_written(card.odd)} is the odd one out. the others are {three}. the link: {link}.{listed}"


def query_about(card: OddCard, said: str, embedder: Embedder) -> Query:
    """Its one idea is the card's right wording that is nearest to it."""
    wordings, heard = right_wordings(card), words(said)
    cosines = embedder.embed(wordings) @ embedder.embed([" ".join(heard)])[0] if card.accept else [1.0]
    others = words(", ".join((*card.items, *card.reject)))
    marked = with_sound_alikes(heard, [words(wording) for wording in wordings], others)
    return Query(marked, ideas=(wordings[int(np.argmax(cosines))],))


def _written(text: str) -> str:
    """In the words that a saying has, with its clauses kept apart."""
    return ", ".join(
        filter(None, (" ".join(words(clause)) for clause in re.split(r"[,;:]\s|\.\s(?=[A-Z]\w)|[()]", text)))
    )
