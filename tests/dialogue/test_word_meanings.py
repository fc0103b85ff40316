"""Which of a card's meanings a question gets."""

from dataclasses import replace

import pytest

from tests.support.table import DECK_FILES, Table
from voicehost.decks.library import read_deck

ITEMS = ("Pail of water", "An octagon's sides", "Ice skates", "Roller skates")
MEANINGS = tuple((item, "a sort of thing") for item in ITEMS)
CARD = replace(read_deck(DECK_FILES["gomental"]).cards[0], items=ITEMS, odd=ITEMS[0], meanings=MEANINGS)


@pytest.mark.parametrize(
    ("question", "explained"),
    [
        ("What's a pail?", ITEMS[:1]),
        ("what's a pale", ITEMS[:1]),
        ("what is an octagon", ITEMS[1:2]),
        ("what is the meaning of roller", ITEMS[3:]),
        ("what are ice skates", ITEMS[2:3]),
        ("what's a skate", ITEMS[2:]),
        ("what does the second one mean", ITEMS[1:2]),
        ("what does that one mean", ITEMS),
        ("what do those words mean", ITEMS),
    ],
)
def test_a_question_gets_only_the_meanings_that_it_names(question, explained):
    reply = Table.of("gomental", cards=(CARD,)).say(question)
    assert tuple(item for item in ITEMS if f"{item}: a sort of thing." in reply) == explained


def test_part_of_an_item_with_no_meaning_does_not_get_the_others():
    table = Table.of("gomental", cards=(replace(CARD, meanings=MEANINGS[1:]),))
    assert "a sort of thing" not in table.say("What's a pail?")
