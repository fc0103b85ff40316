"""Playing on a device that cancels its own echo, or that shuts while the host speaks."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.simulated_game import SimulatedGame, match_of
from voicehost.audio.simulated_room import Echo, SimulatedRoom, Speakerphone
from voicehost.games.gomental.cards import OddCard
from voicehost.speech.turns import Line
from voicehost.views.view import Request

START = ("Ann", "odd", (0, 0, 0))
PICKED = ("Ann", "connection", (1, 0, 0))
TEMPTING = OddCard(id="t", items=("Steel", "Stop", "Challenger", "Pause"), odd="Steel", connection="They halt")
CANCELLING = Speakerphone(residue=0.03)
GATING = Speakerphone(gate_tail=0.4)
GATING_NOISE_TOO = Speakerphone(gate_tail=0.4, noise_gate=0.005)


class PhoneRoom(SimulatedRoom):
    muted = False

    def __init__(self, phone, noise=None):
        super().__init__(Echo(1.0, 0.02), noise, speakerphone=phone)

    def read(self, timeout):
        frame = super().read(timeout)
        return replace(frame, heard=frame.heard * (not self.muted))


def reading_the_rules(game):
    game.listen().desk.submit(Request("how to play"))
    return game.wait(2)


def complaints(game):
    return [line for line in game.texts("say") if "can't hear" in line]


@pytest.mark.parametrize("phone", [CANCELLING, GATING, GATING_NOISE_TOO])
def test_a_turn_is_played_with_no_complaint(phone):
    game = SimulatedGame(PhoneRoom(phone), match_of(timer=0)).listen().wait(1)
    assert game.say("Elbow").standing == PICKED
    reading_the_rules(game).listen().wait(10)
    assert game.say("I pass").standing == ("Bob", "connection", (1, 0, 0))
    assert complaints(game) == []


@pytest.mark.parametrize("phone", [Speakerphone(0), CANCELLING, Speakerphone(0.1), Speakerphone(learns_for=3)])
def test_a_shout_stops_the_host_and_its_own_words_do_not(phone):
    game = SimulatedGame(PhoneRoom(phone), match_of((TEMPTING,), timer=0))
    reading_the_rules(game).listen().wait(1)
    assert (game.texts("heard"), game.standing, complaints(game)) == (["how to play"], START, [])
    reading_the_rules(game).speak("Steal!", level=0.25)
    ended = game.room.now
    game.run_until(lambda: not game.room.playing)
    assert game.room.now - ended < 0.4
    assert game.wait(1).listen().view.asking in ("who", "confirm")


@pytest.mark.parametrize("delay", [0.65, 1.3, 1.43])
def test_what_a_speakerphone_leaves_of_the_hosts_words_is_not_heard_as_part_of_a_shout(delay):
    game = SimulatedGame(PhoneRoom(Speakerphone(0.1)), match_of((TEMPTING,), timer=0))
    ended = reading_the_rules(game).wait(delay).speak("Steal!", level=0.25).room.now
    assert game.run_until(lambda: not game.room.playing).room.now - ended < 0.4


def test_a_residue_that_goes_altogether_is_no_fault():
    game = reading_the_rules(SimulatedGame(room := PhoneRoom(Speakerphone(0.1)), match_of(timer=0))).listen()
    room._processor._phone = Speakerphone(0)
    reading_the_rules(game).listen()
    assert game.say("Elbow").standing == PICKED


@pytest.mark.parametrize(("phone", "gap"), [(CANCELLING, False), (GATING, True)])
def test_the_host_leaves_a_gap_for_shouts_only_if_the_gate_would_stop_them(phone, gap):
    game = SimulatedGame(PhoneRoom(phone), match_of(timer=0)).listen().wait(1)
    game.floor.say([Line("Here is the card.", leave_a_moment=True), Line("Over to you.")])
    game.run_until(lambda: game.room.playing).run_until(lambda: not game.room.playing)
    assert game.wait(0.7).room.playing != gap


def test_the_noise_that_comes_back_when_the_gate_opens_is_not_speech():
    noise = np.convolve(np.random.default_rng(0).standard_normal(160_000), np.full(8, 0.004)).astype(np.float32)
    game = SimulatedGame(PhoneRoom(GATING, noise), match_of(timer=0)).listen().wait(3)
    reading_the_rules(game).run_until(lambda: not game.floor.talking)
    assert not any(game.wait(0.1).floor.someone_speaking for _ in range(30))
    assert game.say("Elbow").standing == PICKED


@pytest.mark.parametrize("phone", [CANCELLING, GATING])
def test_muting_is_announced_each_time(phone):
    game = SimulatedGame(room := PhoneRoom(phone), match_of(timer=0)).listen().wait(3)
    for times in (1, 2):
        room.muted = True
        game.desk.submit(Request("/repeat"))
        game.wait(1).listen().wait(5).listen()
        assert ["muted" in line for line in complaints(game)] == [True] * times
        room.muted = False
        game.wait(2).listen().wait(3)
    assert game.texts("heard") == []
    assert game.say("Elbow").standing == PICKED
