"""The pause between an answer and the next card, and the sounds, in a room that echoes."""

from dataclasses import replace

import pytest

from tests.support.simulated_game import SimulatedGame, match_of
from tests.support.table import DECK_FILES
from voicehost.decks.library import read_deck
from voicehost.speech.turns import Line
from voicehost.views.view import Request

CARDS = tuple(replace(card, explain="A joint is no game.") for card in read_deck(DECK_FILES["gomental"]).cards)
NEXT_CARD = ", ".join(CARDS[1].items)


def in_the_breath():
    game = SimulatedGame(start=match_of(CARDS, timer=0)).listen()
    game.desk.submit(Request("/right"))
    game.wait(0.1).listen().desk.submit(Request("/right"))
    return game.run_until(lambda: game.floor._mouth.breathing).wait(0.3)


@pytest.mark.parametrize(("said", "reply"), [("Why is that?", "A joint is no game."), ("I object.", "does that count")])
def test_a_why_or_an_objection_comes_before_the_next_card(said, reply):
    before, found, after = " ".join(in_the_breath().say(said).wait(1).listen().texts("say")).partition(reply)
    assert (bool(found), NEXT_CARD in before, NEXT_CARD in after) == (True, False, "Why" in said)


@pytest.mark.parametrize("said", ["I had no idea.", "The first one."])
def test_talk_in_the_breath_answers_nothing(said):
    game = in_the_breath().say(said).wait(1).listen()
    assert (game.standing, " ".join(game.texts("say")).count(NEXT_CARD)) == (("Ann", "odd", (4, 0, 0)), 1)


def test_the_host_does_not_hear_its_own_sounds_and_still_hears_a_shout():
    game = SimulatedGame(start=match_of(timer=0)).listen()
    game.floor.say([Line("Well then.", chime=chime) for chime in ("right", "wrong", "steal", "win")])
    assert game.listen().wait(1).texts("heard") == []
    game.floor.say([Line("That is the last space, and we have a winner at this table tonight.", chime="win")])
    assert game.wait(1.5).say("Steal!").wait(1).listen().view.asking in ("who", "confirm")
