"""Phones beside the live audio loop, in a simulated room whose microphone hears the host."""

import re

import pytest
from playwright.sync_api import expect

from tests.audio.listening import configure_alsa
from tests.screens.hosts import pages_of, taken_by, until
from tests.screens.pages import button, check, hold_and_say, send, tap
from tests.support.command import Running, play_arguments
from tests.support.simulated_game import SimulatedGame, match_of, real_recogniser
from voicehost.audio.simulated_room import Echo, SimulatedRoom

WAKE_LOCKS = """
window.wakeLocks = 0;
Object.defineProperty(navigator, "wakeLock", { value: { request: async () => (wakeLocks++, new EventTarget()) } });
"""


def test_a_player_is_added_a_vote_times_out_and_an_answer_is_spoken_into_a_phone(phone, microphone, home):
    game = SimulatedGame()
    game.evening.surroundings.recogniser = real_recogniser
    with pages_of(game, secure=True) as entrance:
        page = phone(entrance.link.replace("https", "http"), "Ann", script=WAKE_LOCKS)
        assert page.url.startswith("https:") and page.evaluate("wakeLocks") == 1
        taken_by(game).listen()
        tap(page, "More", "Add a player")
        taken_by(game).listen().wait(12)  # Typing takes longer than the host waits for a spoken name.
        expect(page.get_by_label("Your answer")).to_be_editable()
        send(page, "Mary Jane")
        taken_by(game).listen()
        tap(page, "Yes")
        assert taken_by(game).listen().standing == ("Ann", "odd", (0, 0, 0, 0)) and "Mary Jane" in game.view.scores

        tap(page, "More", "Skip this card")
        taken_by(game).listen()
        expect(button(page, "No")).to_be_visible()
        game.run_until(lambda: game.view.asking != "vote").listen()
        expect(button(page, "Elbow")).to_be_visible()
        expect(page.locator("#dictation")).to_be_hidden()
        check(page)

        def room_hears_it_too():
            taken_by(game).speak("Elbow.").wait(1)
            assert game.texts("heard") == ["Mary Jane"]

        hold_and_say(page, microphone, "Elbow.", meanwhile=room_hears_it_too)
        until(lambda: game.wait(0.1).view.asking == "connection")
        assert game.listen().wait(1).standing == ("Ann", "connection", (1, 0, 0, 0)) and len(game.texts("heard")) == 2
        assert game.say("They all come before ball.").standing == ("Ann", "odd", (4, 0, 0, 0))
    assert sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) < 16_000  # No sound is kept.


def test_the_host_does_not_hear_itself_read_out_a_tapped_yes(phone):
    match = match_of(game="mindmaze", moderator="players")
    game = SimulatedGame(SimulatedRoom(Echo(1.0, 0.15)), match, back_shown_on="phone")
    with pages_of(game) as entrance:
        page = phone(entrance.link, "Ann")
        taken_by(game).listen()
        for asked, name in enumerate(("Ready", "Yes", "No")):
            tap(page, name)
            taken_by(game).listen().wait(2)
            assert game.view.details["asked"] == asked
        assert {"Yes.", "No."} <= {*game.texts("say")} and not game.texts("heard")


@pytest.mark.realtime
def test_a_host_with_no_microphone_starts_and_is_played_by_a_phone(
    phone, microphone, sound_server, monkeypatch, tmp_path
):
    configure_alsa(monkeypatch, tmp_path, "pcm.pulse.type pulse\npcm.default.type null")
    for name in ("PULSE_SINK", "PULSE_SOURCE"):
        monkeypatch.delenv(name)
    sound_server.plug_in_loudspeaker("jack")
    sound_server.unplug(
        re.search(r"(\d+)\tmodule-null-sink\tsink_name=room", sound_server.pactl("list", "short", "modules"))[1]
    )
    pages = ("--web", "--https", "--bind", "127.0.0.1", "--port", 0)
    with Running(*play_arguments(), *pages, "--voice", "pyttsx3") as host:
        page = phone(host.next("phones")["url"], "Ann")
        hold_and_say(page, microphone, "Elbow.")
        expect(page.locator("#score-news")).to_have_text("Ann +1: the odd one out")
        assert page.url.startswith("https:")
    assert "No microphone was found" in (tmp_path / "home" / "faults.log").read_text()
