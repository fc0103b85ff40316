"""Whoever speaks to the host gets a reply, in whatever words, and table talk gets none."""

from dataclasses import replace

import pytest

from tests.support.table import DECK_FILES, Table
from voicehost.decks.library import read_deck
from voicehost.dialogue import listener
from voicehost.speech.hearing import Heard
from voicehost.understanding.combining import Reading
from voicehost.understanding.intents import (
    Command,
)

CARDS = read_deck(DECK_FILES["gomental"]).cards
ODD, LINK = CARDS[0].odd, CARDS[0].connection
WRONG = next(item for item in CARDS[0].items if item != ODD)


@pytest.fixture
def table():
    return Table.of("gomental")


@pytest.fixture
def moderated():
    table = Table.of("mindmaze", moderator="players")
    table.say("ready")
    return table


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("sorry, what were those four again?", ODD),
        ("you're rattling through them far too quickly", "I'll slow down."),
        ("you're shouting, turn it down a touch", "I'll keep it down."),
        ("put the volume on six", "Say louder, quieter"),
        ("who's ahead at this point", "Bob is in the lead, on 7."),
        ("how many more does Bob need", "Ann 30, Bob 23 and Cy 30"),
        ("how many cards have you still got", f"{len(CARDS) - 1} cards left"),
        ("have I got any steals left", "Everyone has 10 steals and 4 challenges left."),
        ("what was the last answer", "I haven't read out an answer yet."),
        ("what other games do you know", "Go Mental and MindMaze"),
        ("which topics have you got", "Food and Drink"),
        ("could I get a little clue", "Clues are only for children"),
        ("are you still listening to us", "I'm listening."),
        ("tell us a joke", "I can't do that"),
        ("hey host, feed the goldfish", "I can't do that"),
    ],
)
def test_a_request_gets_its_reply_and_costs_nothing(table, said, reply):
    assert reply in table.say("/score Bob 7", said)
    assert table.standing == ("Ann", "odd", (0, 7, 0))


@pytest.mark.parametrize("game", ["gomental", "mindmaze"])
@pytest.mark.parametrize(
    "said", ["we had to stop for petrol on the way", "Bob, turn that telly down", "she never listens to a word I say"]
)
def test_talk_in_the_words_of_a_request_gets_no_reply(game, said):
    assert Table.of(game).say(said) == ""


def test_the_last_answer_is_never_that_of_the_card_in_play(table):
    assert f"the odd one out was {ODD}" in table.say(f"{ODD} because {LINK}", "what was the last answer")
    assert "haven't read out" in table.say("/undo", "what was the last answer")
    assert "haven't read out" in table.say("/skip", "what was the last answer")


def test_a_hard_word_is_explained_only_if_a_card_explains_it():
    table = Table.of("gomental", cards=(replace(CARDS[0], meanings=((WRONG, "a sort of thing"),)),))
    assert f"{WRONG}: a sort of thing." in table.say(f"wait, what's a {WRONG}?")
    assert f"{ODD} can mean: " in table.say(f"what does {ODD} mean")
    assert "can't explain" in table.say("what does keratin mean")
    assert table.standing == ("Ann", "odd", (0, 0, 0))


def test_a_guess_that_would_cost_a_turn_is_confirmed_first(table, monkeypatch):
    said, real = "I honestly couldn't tell you", listener.understand
    guess = [Reading((Command("pass"),), 0.6)]  # How sure the tagger is depends on its training.
    monkeypatch.setattr(
        listener, "understand", lambda heard, *rest: guess if heard.text == said else real(heard, *rest)
    )
    assert table.say(said) == "Do you want to pass?"
    table.say("no")
    assert table.standing[:2] == ("Ann", "odd")
    table.say(said, "you bet")
    assert table.standing[:2] == ("Bob", "odd")


def test_thinking_time_is_given_once():
    table = Table.of("gomental", timer=20)
    table.say("give me a minute")
    assert "Time's up" not in table.wait(35)
    assert "had your extra time" in table.say("hang on, I need a bit longer")
    assert "Time's up" in table.wait(6)


def test_the_door_pauses_the_game(table):
    table.say("hang on, someone's at the door")
    assert table.view.asking == "paused"
    table.say("right, we're all back now")
    assert table.view.asking == "odd"


def test_a_protest_is_an_objection(table):
    assert "Objection noted" in table.say(ODD, "/wrong", "oh come on, that's right")


def test_a_mishearing_can_be_taken_back(table):
    table.say(WRONG, "what? I didn't say anything", "that's true")
    assert table.standing == ("Ann", "odd", (0, 0, 0))


@pytest.mark.parametrize(
    ("said", "skipped"),
    [("I reckon that's fair", True), ("sure thing", True), ("we'd rather not", False), ("not on your nelly", False)],
)
def test_a_vote_in_the_tables_own_words(table, said, skipped):
    table.say("skip", said)
    assert (table.view.asking, table.view.card != CARDS[0].id) == ("odd", skipped)


@pytest.mark.parametrize("said", ["I don't know", "im not sure", "could be either"])
def test_maybe_settles_no_vote(table, said):
    assert "yes or" in table.say("skip", said)
    assert table.view.asking == "vote"


@pytest.mark.parametrize(
    "lines",
    [
        [f"Steal, it's {ODD} because {LINK}", "Bob"],
        [f"Steal, it's {ODD}", "Bob", LINK],
        [f"Bob steals, it's the {ODD}, {LINK}"],
        ["steal", f"Bob, it's {ODD} because {LINK}"],
    ],
)
def test_an_answer_that_comes_with_a_steal_is_kept(table, lines):
    table.say(*lines)
    assert table.standing[1:] == ("odd", (0, 4, 0))


def test_a_doubtful_answer_that_comes_with_a_steal_is_asked_for_again(table):
    table.loop.guarded(lambda: table.loop.hear(Heard(f"Bob steals, it's the {WRONG}", doubtful=True)))
    table.say("yes")
    assert (table.standing[:2], table.view.card) == (("Bob", "odd"), CARDS[0].id)


@pytest.mark.parametrize(
    ("lines", "counted"),
    [
        (["mm-hmm, right"], 0),
        (["yeah, one second"], 0),
        (["Have you put the bins out?", "yeah"], 0),
        (["Do you want some more juice?", "no"], 0),
        (["yes"], 1),
        (["yeah"], 1),
        (["Was he on his own?", "mm-hmm"], 1),
        (["Was he on his own?", "you're barking up the wrong tree"], 1),
        (["Was he on his own?", "that has no bearing on anything"], 1),
        (["Was he on his own?", "I don't know"], 0),
    ],
)
def test_only_the_moderators_answer_counts_a_question(moderated, lines, counted):
    moderated.say(*lines)
    assert (moderated.view.details["asked"], moderated.view.player) == (counted, ("Bob", "Cy")[counted])
