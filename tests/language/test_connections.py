import csv
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.table import Table, meaning
from voicehost.decks.library import read_deck
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connections import ConnectionJudge
from voicehost.judge.meaning import Meaning

UNSEEN = Path(__file__).parents[2] / "scripts" / "corpus" / "held_out" / "connections"
MAYBE_TALK_BETWEEN = {"right": (0.3, 0.9), "unsure": (0.25, 0.45), "wrong": (0.25, 0.33), "negative": (0.35, 0.5)}
"""Talk seldom means what the card says, so a right answer may sound more like talk than a wrong one may."""


def card(items, connection, *accept, reject=()):
    """The odd one comes first."""
    names = tuple(items.split(", "))
    return OddCard(id=connection, items=names, odd=names[0], connection=connection, accept=accept, reject=reject)


GODS = card("Zeus, Mars, Venus, Neptune", "Roman gods")
MONTHS = card("May, April, June, September", "Months with 30 days")
WIVES = card("Mary Tudor, Anne Boleyn, Jane Seymour, Catherine Parr", "Wives of Henry VIII")
BATTLES = card("Agincourt, Hastings, Fulford, Stamford Bridge", "Battles fought in 1066")
CITIES = card("Niamey, Lagos, Abuja, Kano", "Cities in Nigeria")
TOWNS = card("Charleston, Richmond, Norfolk, Arlington", "Cities in Virginia")
HILLS = card("Richmond, Charleston, Wheeling, Morgantown", "Cities in West Virginia")
BIRDS = card("Puffin, Penguin, Kiwi, Ostrich", "Birds that cannot fly")
COASTS = card("Peru, Chad, Nepal, Bolivia", "They have no coast")
GREY = card("Canary, Elephant, Slate, Ash", "They are grey in colour")
STATES = card("Ontario, Ohio, Texas, Utah", "States of the U.S.A.")
CAFE = card("Pub, Latte, Mocha, Espresso", "Served in a café")
BALL = card("Elbow, Foot, Snow, Basket", 'Words that come before "ball"')
LEGS = card("Ant, Spider, Tick, Scorpion", "They have eight legs")
STALK = card("Wand, Beanstalk, Golden egg, Giant", "They are in Jack and the Beanstalk")


@pytest.fixture(scope="module")
def judge():
    if not meaning().judge:
        pytest.skip("the language models are not installed")
    return ConnectionJudge(meaning())


def got(judge, on, said):
    if (ruling := judge.rule(on, said)) is None:
        return "none"
    answer_below, talk_above = MAYBE_TALK_BETWEEN[ruling.got]
    return "none" if ruling.talk > talk_above else "unsure" if ruling.talk > answer_below else ruling.got


@pytest.mark.parametrize(
    ("on", "said"),
    [
        (GODS, "They're all Roman gods, aren't they?"),
        (GODS, "greek gods, no wait, roman gods"),
        (GODS, "they're not greek, they're roman gods"),
        (MONTHS, "months with thirty days"),
        (WIVES, "wives of henry the eighth"),
        (WIVES, "Wives of Henry the 8th."),
        (BATTLES, "battles fought in ten sixty six"),
        (CITIES, "they're cities in nigeria"),
        (HILLS, "cities in west virginia"),
        (BIRDS, "they're birds that can't fly"),
        (COASTS, "none of them has a coast"),
        (COASTS, "they don't have a coast"),
        (GREY, "they're gray in color"),
        (STATES, "states of the united states"),
        (CAFE, "served in a cafe"),
        (BALL, "football, snowball, basketball"),
        (BALL, "ball goes after them"),
        (BALL, "Add ball."),
        (LEGS, "they have ate legs"),
    ],
)
def test_the_same_thing_in_other_words_is_right(judge, on, said):
    assert got(judge, on, said) == "right"


@pytest.mark.parametrize(
    ("on", "said"),
    [
        (GODS, "they're greek gods"),
        (GODS, "roman gods, no wait, greek gods"),
        (GODS, "roman gods or planets or chocolate bars"),
        (GODS, "planets gods chocolate roman statues rockets"),
        (MONTHS, "months with thirty one days"),
        (WIVES, "wives of henry the seventh"),
        (BATTLES, "battles fought in 1966"),
        (CITIES, "they're cities in niger"),
        (TOWNS, "cities in west virginia"),
        (BIRDS, "they're birds that can fly"),
        (COASTS, "they have a coast"),
        (BALL, "they come after ball"),
        (LEGS, "they have six legs"),
    ],
)
def test_a_near_miss_or_a_list_of_guesses_is_wrong(judge, on, said):
    assert got(judge, on, said) == "wrong"


@pytest.mark.parametrize(
    ("on", "said"),
    [
        (GODS, "they're not roman gods"),
        (card("Oak, Apple, Pear, Plum", "Fruit"), "they never eat their fruit"),
        (HILLS, "cities in virginia"),
        (STALK, "beanstalk golden egg giant"),
        (GODS, "Mars, Venus, Nep tune."),
        (GODS, "mars venus neptune, no idea"),
        (GODS, "they were all named after zeus"),
    ],
)
def test_borrowing_the_cards_words_earns_nothing(judge, on, said):
    assert got(judge, on, said) != "right"


def test_what_the_three_lack_is_negative(judge):
    assert got(judge, GODS, "the others aren't greek") == "negative"
    assert got(judge, GODS, "i don't even like history") != "negative"


def test_the_cards_lists_are_obeyed(judge):
    listed = replace(GODS, accept=("Planets",), reject=("Roman planets",))
    assert [got(judge, listed, said) for said in ("they're planets", "they're roman planets")] == ["right", "wrong"]


def test_a_vague_answer_is_marked(judge):
    ruling = judge.rule(BIRDS, "they're all animals")
    assert (ruling.got, ruling.vague) == ("wrong", True)


def test_a_paraphrase_is_right(judge):
    on = card("Flute, Violin, Cello, Harp", "Stringed instruments")
    assert got(judge, on, "you pluck or bow them to get a note") == "right"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Roman gods.", "right"),
        ("um they're all planets", "right"),
        ("they're roman planets", "wrong"),
        ("they're gods of ancient rome", "unsure"),
        ("they're greek gods", "unsure"),
        ("they're all things", "unsure"),
        ("", "none"),
    ],
)
def test_without_the_models_only_the_cards_wordings_are_ruled_on(said, expected):
    on, judge = replace(GODS, accept=("Planets",), reject=("Roman planets",)), ConnectionJudge(Meaning())
    judge.prepare(on)
    assert got(judge, on, said) == expected


@pytest.mark.parametrize("said", ["", "um", "roman " * 100, "mars, venus and neptune"], ids=range(4))
def test_words_that_claim_nothing_get_no_ruling(judge, said):
    assert judge.rule(GODS, said) is None


def test_a_saying_that_opens_like_a_command_is_judged():
    on = card("Canoe, Level, Kayak, Radar", "Palindromes", "They read the same backwards")
    table = Table.of("gomental", cards=(on, CARS))
    table.say("canoe", "spell them in reverse and nothing changes")
    assert table.view.asking != "connection"


@pytest.mark.parametrize("said", ["Pass the salt.", "Don't you dare steal.", "who wants more tea", "Bob is so slow"])
def test_table_talk_is_ignored(judge, said):
    assert got(judge, GODS, said) == "none"


def test_each_ruling_has_its_chance_of_being_talk(judge):
    assert judge.rule(GODS, "who wants more tea").talk > 0.97
    assert 0 < judge.rule(GODS, "they're gods of ancient rome").talk < 0.25
    assert judge.rule(GODS, "they're all roman gods").talk == 0


def test_unseen_connections_are_judged_well(judge):
    """Fails when the way that a card is shown has changed enough to need `python -m scripts.training.judge`."""
    correct, wrong = unseen_shares(judge)
    assert correct >= 0.85
    assert wrong <= 0.06


def test_with_no_models_it_is_unsure_rather_than_wrong():
    assert unseen_shares(ConnectionJudge(Meaning()))[1] <= 0.08


def unseen_shares(judge):
    cards = {each.id: each for each in read_deck(UNSEEN / "unseen.toml").cards}
    table = csv.DictReader((UNSEEN / "unseen.tsv").read_text().splitlines(), delimiter="\t")
    rows = [row for row in table if row["asking"] == "connection" and row["kind"][0] != "/"][:120]

    def outcome(row):
        ruling = got(judge, cards[row["card"]], row["said"])
        fair = {row["expect"], *(("wrong", "none") if row["kind"] == "passing" else ())}
        return "correct" if ruling in fair else "unsure" if ruling == "unsure" else "wrong"

    counts = Counter(map(outcome, rows))
    return counts["correct"] / len(rows), counts["wrong"] / len(rows)


def test_talk_shaped_like_an_answer_is_never_ruled_on(judge):
    for said in (
        "They're coming round on Sunday.",
        "They're all in the dishwasher.",
        "and they never even wrote to say thank you",
    ):
        assert got(judge, GODS, said) in ("none", "unsure")


@pytest.mark.parametrize(
    "said",
    ["They're all things", "I think they're all the same", "They go together", "The other three are related somehow"],
)
def test_an_answer_that_names_no_link_is_vague(judge, said):
    for on in (GODS, BALL, LEGS):
        ruling = judge.rule(on, said)
        assert (ruling.got, ruling.vague, ruling.talk < 0.25) == ("wrong", True, True)


def test_nouns_are_vague_unless_they_are_the_link(judge):
    assert judge.rule(card("Titan, Io, Europa, Callisto", "Moons of Jupiter", "Moons"), "They're all nouns").vague
    assert got(judge, card("Quickly, Table, Dog, Joy", "Nouns"), "They're all nouns") == "right"


BRUSH = card("Window, Tooth, Paint, Hair", "___ brush")
FIRE = card("Pillow, Place, Work, Fly", "Fire ___")
CARS = card("Boeing, Toyota, Fiat, Volvo", "Car makers")
EMUS = card("Swallow, Emu, Kiwi, Ostrich", "Flightless birds")
BOATS = card("Anchor, Cork, Raft, Buoy", "They float", reject=("They sink", "They aren't metal"))


@pytest.mark.parametrize("said", ["they're followed by {}", "put {} after them", "they all go before {}"])
def test_a_blank_has_its_word_on_one_side(judge, said):
    assert [got(judge, BRUSH, said.format("brush")), got(judge, FIRE, said.format("fire"))] == ["right", "wrong"]
    assert got(judge, BRUSH, said.format("paste")) == "wrong"
    assert [got(judge, BRUSH, "brush in front"), got(judge, FIRE, "fire in front")] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("on", "said", "expected"),
    [
        (card("Tiny, Vast, Immense, Colossal", "Huge"), "words for large", "right"),
        (card("Alert, Weary, Drained, Shattered", "Fatigued"), "they all mean hungry", "wrong"),
        (CARS, "car dealers", "wrong"),
        (CARS, "car accessories", "wrong"),
        (CARS, "car manufacturers", "right"),
        (EMUS, "they can't fly", "right"),
        (EMUS, "they don't have a forked tail", "negative"),
        (CARS, "they're wingless", "negative"),
        (BOATS, "they aren't metal", "negative"),
        (BOATS, "the other ones don't sink", "right"),
    ],
)
def test_a_card_with_no_accept_list(judge, on, said, expected):
    assert got(judge, on, said) == expected


PORTS = card("Hamburg, Calais, Nantes, Toulon", "They are in France")
WHALES = card("Cod, Orca, Dolphin, Seal", "A cod is a fish, and the other three are mammals")


@pytest.mark.parametrize(
    ("on", "said", "expected"),
    [
        (PORTS, "they're in Germany, Belgium or France", "wrong"),
        (PORTS, "they're in France or something", "right"),
        (PORTS, "they're all French, duh", "right"),
        (WHALES, "they're mammals", "right"),
        (WHALES, "they're all fish", "wrong"),
    ],
)
def test_a_hedge_and_a_back_that_also_explains_the_odd_one(judge, on, said, expected):
    assert got(judge, on, said) == expected


def test_a_stealer_has_another_try_after_a_negative():
    table = Table.of("gomental", cards=(BOATS, CARS))
    assert "one more try" in table.say("Bob steals", "anchor, because the others aren't metal")
    table.say("they float")
    assert table.view.scores["Bob"] == 4


@pytest.mark.parametrize(("said", "is_read"), [("they're all roman gods", False), ("planets", True)])
def test_the_link_is_read_out_unless_it_has_just_been_said(said, is_read):
    table = Table.of("gomental", cards=(replace(GODS, accept=("Planets",)), CARS))
    assert ("Roman gods" in table.say("zeus", said)) == is_read
