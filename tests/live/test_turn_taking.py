"""Who has the floor: echo, shouts, quick replies and patience."""

import os
import threading
from dataclasses import replace

import numpy as np
import pytest

from tests.support.players import speech
from tests.support.simulated_game import SimulatedGame, match_of
from tests.support.table import plan_for
from voicehost.audio.echo import EchoGuard
from voicehost.audio.samples import RATE, Sound
from voicehost.audio.simulated_room import Echo, SimulatedRoom
from voicehost.dialogue import listener
from voicehost.dialogue.plan import Plan
from voicehost.games.gomental.cards import OddCard
from voicehost.games.mindmaze.cards import Riddle
from voicehost.saving.match import Match
from voicehost.views.view import Request

START = ("Ann", "odd", (0, 0, 0))
TEMPTING = OddCard(id="t", items=("Steel", "Stop", "Challenger", "Pause"), odd="Steel", connection="They halt")
RINGING = (np.random.default_rng(0).standard_normal(4000) * np.exp(-np.arange(4000) / 600)).astype(np.float32)
RINGING[0] = 12


def reading_again(game):
    game.listen().desk.submit(Request("how to play"))
    return game.wait(2)


@pytest.mark.parametrize(("delay", "drift", "clip"), [(0.05, 0, 1), (0.25, 100, 1), (0.6, -100, 1), (0.2, 100, 0.1)])
def test_the_host_never_answers_itself_but_hears_the_same_word_from_a_player(delay, drift, clip):
    game = SimulatedGame(SimulatedRoom(Echo(0.6, delay, RINGING, drift, clip)), match_of((TEMPTING,)))
    reading_again(game).listen().wait(2).desk.submit(Request("/repeat"))
    game.wait(1).listen()
    assert (game.texts("heard"), game.standing) == (["how to play"], START)
    assert game.say("Challenger").standing == ("Bob", "odd", (0, 0, 0))


@pytest.mark.parametrize("drift", [0, 100, -100])
@pytest.mark.parametrize(
    ("shout", "asking", "player"),
    [("Steal!", "who", None), ("Challenge Priya!", "odd", "Priya"), ("Pause!", "paused", "Ann")],
)
def test_a_shout_stops_the_host(shout, asking, player, drift):
    game = reading_again(SimulatedGame(SimulatedRoom(Echo(0.5, 0.05, RINGING, drift))))
    game.speak(shout, level=0.25)
    ended = game.room.now
    game.run_until(lambda: not game.room.playing)
    assert game.room.now - ended < 0.4
    if game.wait(1).listen().view.asking == "confirm":
        assert shout.lower().rstrip("!") in game.texts("say")[-1].lower()
        game.say("Yes")
    assert game.standing == (player, asking, (0, 0, 0))


@pytest.mark.parametrize("talk", ["Don't steal.", "Is it still raining?", "Elbow.", "Stainless steel."])
def test_other_talk_over_the_host_changes_nothing(talk):
    game = reading_again(SimulatedGame()).speak(talk).wait(1)
    assert game.floor.talking
    assert game.listen().standing == START


def test_shouts_are_still_heard_after_many_in_a_room_with_no_echo():
    game = SimulatedGame(SimulatedRoom(), match_of(timer=0))
    for _ in range(6):
        assert reading_again(game).say("Stop!").view.asking == "confirm"
        game.desk.submit(Request("/no"))
        game.wait(0.5)


def test_a_breath_inside_steel_drums_makes_no_steal():
    assert SimulatedGame().listen().say("Steel", 0.2, "drums").standing == START


def test_with_too_much_echo_the_host_says_so_and_takes_turns():
    game = reading_again(SimulatedGame(SimulatedRoom(Echo(6.0, 0.1, RINGING, clip=0.01)))).listen()
    assert any("over my own voice" in line for line in game.texts("say"))
    assert game.wait(0.3).say("Elbow").standing == ("Ann", "connection", (1, 0, 0))


@pytest.mark.parametrize("delay", [0.05, 0.6])
def test_ringing_that_cannot_be_cancelled_is_not_taken_for_the_table(delay):
    room, guard = SimulatedRoom(Echo(6.0, delay, RINGING, clip=0.01)), EchoGuard()
    ringing = []
    for line in ("Which is the odd one out?", "Steal! Stop! Challenge Priya!") * 3:
        room.play(sound := speech(line, level=0.9))
        end = room.now + sound.seconds + 1.5
        while room.now < end:
            frame = room.read(1)
            from_the_table = guard.clean(frame).from_the_table
            if guard.echo_found and not guard.host_audible and np.abs(frame.heard).max() > 0.001:
                ringing.append(from_the_table)
    assert not guard.hears_over_host
    assert set(ringing) == {False}


def test_long_talk_over_the_host_is_not_blamed_on_the_echo(caplog):
    game = reading_again(SimulatedGame())
    game.speak(*["We went down to the harbour on Sunday and watched all the boats come in"] * 3)
    game.listen()
    assert caplog.messages == []


def test_an_answer_on_the_heels_of_the_reading_is_heard_whole():
    game = SimulatedGame()
    game.run_until(lambda: game.texts("say") and "?" in game.texts("say")[-1] and game.room.playing)
    game.run_until(lambda: not game.room.playing)
    assert game.say("Elbow").standing == ("Ann", "connection", (1, 0, 0))


def test_a_whole_pick_is_answered_without_waiting_for_a_long_silence():
    game = SimulatedGame().listen().speak("Elbow")
    ended = game.room.now
    assert game.run_until(lambda: game.room.playing).room.now - ended < 0.35


def test_a_finished_sentence_is_answered_without_waiting_for_a_long_silence():
    game = SimulatedGame().listen().say("Elbow").speak("You can put the word ball after each of them.")
    ended = game.room.now
    assert game.run_until(lambda: game.room.playing).room.now - ended < 0.5
    assert game.listen().standing == ("Ann", "odd", (4, 0, 0))


@pytest.mark.parametrize(("pause", "players"), [(0.4, "Ann,Bob,Priya"), (0.55, "Ann,Bob")])
def test_a_ruling_is_taken_back_when_the_sentence_goes_on(monkeypatch, pause, players):
    retracted, retract = [], Match.retract
    monkeypatch.setattr(Match, "retract", lambda match: (retracted.append(match.last_moves), retract(match)))
    birds = OddCard(id="b", items=("Robin", "Emu", "Penguin", "Ostrich"), odd="Robin", connection="They cannot fly")
    birds = replace(birds, reject=("They are all birds",), accept=("Birds that cannot fly",))
    game = SimulatedGame(start=match_of((birds, TEMPTING), players)).listen().say("Robin")
    game.say("They are all birds.", pause, "That cannot fly.")
    assert (len(retracted), game.view.player, game.view.scores["Ann"]) == (1, "Ann", 4)


def test_a_question_that_goes_on_is_counted_once_and_answered_whole():
    facts = {"yes": ("The man was alone.",), "no": ("The man was alone in the garden.",)}
    riddle = Riddle(id="r", story="A man smiles.", solution="He has won.", **facts)
    game = SimulatedGame(start=match_of((riddle,), game="mindmaze")).listen()
    game.say("Was the man alone?", 0.45, "In the garden?")
    assert [answer.got for answer in game.evening.conversation.state.play.answers] == ["no"]
    assert game.view.details["asked"] == 1


def test_a_connection_that_trails_off_is_waited_for_and_joined():
    game = SimulatedGame().listen().say("Elbow")
    game.say("I think they are all", 4.0, "words that come before ball")
    assert game.standing == ("Ann", "odd", (4, 0, 0))


@pytest.mark.parametrize(
    ("parts", "standing"),
    [
        (("Basket", 0.45, "no wait, elbow"), ("Ann", "connection", (1, 0, 0))),
        (("Elbow", 0.45, "no, basket"), ("Bob", "odd", (0, 0, 0))),
        (("Basket", 0.45, "no wait", 2.0, "elbow"), ("Ann", "connection", (1, 0, 0))),
        (("Basket", 0.45, "who left the door open"), ("Bob", "odd", (0, 0, 0))),
    ],
)
def test_what_follows_a_pick_after_a_breath_belongs_to_it(parts, standing):
    game = SimulatedGame().listen().say(*parts)
    # The host's own first word covers the start of a correction, so it may have to check which item was named.
    if game.view.asking == "confirm":
        game.say("Yes.")
    assert game.standing == standing


def test_muttering_the_items_is_no_pick():
    game = SimulatedGame().listen().say("Snow", 0.4, "basket", 0.4, "elbow", 0.4, "foot")
    assert (game.view.player, game.view.ruled_out, game.view.scores["Ann"]) == ("Ann", (), 0)


def test_talk_after_an_answer_does_not_cost_the_reply():
    game = SimulatedGame().listen().say("Foot").say("Snow").say("Basket", 0.45, "who left the door open")
    assert any("Elbow" in line and "ball" in line for line in game.texts("say"))


def test_silence_hiss_and_a_clap_spend_no_attempt():
    noise = np.random.default_rng(0).standard_normal(3 * RATE, np.float32)
    game = SimulatedGame(SimulatedRoom(Echo(0.4), noise=0.01 * noise), match_of(timer=0)).listen()
    game.room.speak(Sound(0.5 * noise[:1500] * np.exp(-np.arange(1500, dtype=np.float32) / 250), RATE), 5)
    assert game.wait(30).standing == START


def test_table_talk_does_not_wake_the_service():
    game = SimulatedGame(start=Plan(plan_for("gomental").decks), endless=True).listen()
    said = game.texts("say")
    for talk in ("Let's pay the bill.", "The children are out to play.", "Yes.", "Help me with this.", "Stop it."):
        game.say(talk).wait(1)
    assert game.texts("say") == said
    assert "MindMaze" in game.say("Let's play").texts("say")[-1]


def test_a_game_is_set_up_by_ear():
    game = SimulatedGame(start=Plan(plan_for("gomental").decks)).listen()
    for words in ("Go mental", "Susan", "Yes", "Robert", "Yes", "That's everyone"):
        game.say(words)
    assert (game.view.asking, game.view.scores) == ("odd", {"Susan": 0, "Robert": 0})


def test_a_remark_about_another_item_leaves_the_point():
    game = SimulatedGame().listen().say("Elbow", 0.45, "Basket is a funny one")
    assert game.standing == ("Ann", "connection", (1, 0, 0))
    assert "One point" in " ".join(game.texts("say"))


def test_a_pick_that_is_withdrawn_with_nothing_in_its_place_is_asked_for_again():
    game = SimulatedGame().listen().say("Elbow", 0.45, "no wait").wait(6)
    assert game.standing == START
    assert any("doesn't count yet" in line for line in game.texts("say"))


def test_a_pick_whose_reason_follows_a_breath_later_is_announced_once():
    game = SimulatedGame().listen().say("Elbow", 0.45, "because the others come before ball")
    assert game.standing == ("Ann", "odd", (4, 0, 0))
    assert sum("One point" in line for line in game.texts("say")) == 1


def test_judging_and_saving_leave_the_thread_that_feeds_the_audio(monkeypatch):
    game, threads = SimulatedGame().listen(), {}
    for owner, name in ((listener, "understand"), (os, "fsync")):
        real = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda *given, n=name, r=real: (threads.update({n: threading.current_thread()}), r(*given))[1]
        )
    game.say("Elbow")
    assert set(threads) == {"understand", "fsync"}
    assert threading.current_thread() not in threads.values()


def test_a_sentence_keeps_its_last_consonant_wherever_the_frames_fall():
    game = SimulatedGame(SimulatedRoom(Echo(0.0)), match_of(game="mindmaze")).listen()
    for step in range(10):
        game.speak(0.3 + step * 0.0053, "Was it a joke?", 1.2, voice="rms" if step < 6 else "awb").listen()
    assert [text.rstrip("?") for text in game.texts("heard")] == ["Was it a joke"] * 10
