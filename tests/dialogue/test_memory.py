"""What the host remembers of the family."""

import json
from dataclasses import replace

import pytest

from tests.support.command import play_arguments, run_here, states
from tests.support.hosting import WIN, game, lobby, remembering
from tests.support.table import Table, plan_for
from voicehost.dialogue.plan import set_up
from voicehost.dialogue.players import read_roster
from voicehost.saving import saves
from voicehost.settings import Settings

NO_SUCH_PERSON = json.dumps(
    {"version": 1, "people": [], "results": [{"save": "", "game": "", "scores": {"Ann": 1}, "winners": [], "runs": {}}]}
)


def history():
    done = run_here("history", "--json")
    assert done.returncode == 0, done.stderr
    return {each["name"]: (each["games"], each["wins"]) for each in map(json.loads, done.stdout.splitlines())}


def won_by(name, remembered=True, **options):
    table = game(new=remembered, **options)
    reply = table.say(f"/score {name} 30")
    table.evening.close()
    return reply


def test_every_finished_game_counts_once_and_an_undone_win_does_not():
    arguments = (*play_arguments(track=4), "--text", "--json")
    run_here(*arguments, lines=[*WIN, "/undo"])
    assert history() == {}
    run_here(*arguments, lines=[*WIN, "/undo", "/right", "play again", *WIN, "/score Cy 1", "play again", "/finish"])
    assert history() == {"Ann": (3, 1), "Bob": (3, 1), "Cy": (3, 0)}
    assert "Ann         3     1         1" in run_here("history").stdout


def test_games_that_were_finished_before_there_was_a_memory_count(home):
    won_by("Bob", remembered=False)
    assert not (home / "players.json").exists()
    assert "Bob won last time" in game(new=True).opening
    assert history() == history() == {"Bob": (1, 1), "Ann": (1, 0), "Cy": (1, 0)}


def test_each_member_has_the_teams_win():
    plan = replace(plan_for("gomental"), players=read_roster("Cy", ["Owls=Ann,bob"]))
    won_by("Bob")
    Table(saves.start(set_up(plan, Settings())), **remembering()).say("/score Owls 30")
    assert history() == {"Bob": (2, 2), "Ann": (2, 1), "Cy": (2, 0)}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who won last time?", "Cy won last time, with 30 points."),
        ("who has won the most?", "Bob has won the most, with 2 wins. Then it's Cy 1."),
        ("how many times has Cy won", "Cy has won 1 out of 3 games."),
    ],
)
def test_past_games_are_asked_about_in_set_up_and_in_play(question, answer):
    assert "no finished game" in lobby().say(question)
    assert ["first win" in won_by(name) for name in ("Bob", "Bob", "Cy")] == [False, False, True]
    assert answer in lobby().say(question)
    assert answer in game(new=True).say(question)


def test_a_known_child_is_a_child_again_until_the_table_says_otherwise():
    won_by("Ann", players="Ann,Siobhan=shivawn", child="Siobhan")
    won_by("Ann", players="Ann,Siobhan")
    table = lobby()
    assert "Children's cards for Siobhan" in table.say("Go Mental", "Ann and Siobhan")
    table.say("yes")
    assert (table.view.details["children"], table.evening.conversation.players["Siobhan"]) == (["Siobhan"], "shivawn")
    assert "elcome back" in table.say("/adult Siobhan", "that's everyone")
    assert "Children's" not in lobby().say("Go Mental", "Ann and Siobhan")


def test_a_forgotten_player_does_not_come_back_from_the_saved_games(home):
    won_by("Bob")
    assert run_here("forget", "bob").returncode == 0
    assert history() == {"Ann": (1, 0), "Cy": (1, 0)}
    assert "Bob" not in (home / "players.json").read_text() + lobby().say("who won last time")
    done = run_here("forget", "Bob")
    assert (done.returncode, '"Bob"' in done.stderr) == (1, True)


def test_the_setting_turns_it_off(home):
    home.mkdir()
    (home / "settings.toml").write_text("remember_players = false\n")
    done = run_here(*play_arguments(track=4), "--text", "--json", lines=[*WIN, "who won last time"])
    assert ("turned off" in done.stdout, history(), (home / "players.json").exists()) == (True, {}, False)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "[" * 100_000,
        '{"version": 2}',
        '{"version": 1}',
        '{"version": 1, "people": [3], "results": []}',
        NO_SUCH_PERSON,
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_named_and_kept_and_play_goes_on(home, text):
    home.mkdir()
    (home / "players.json").write_text(text)
    done = run_here(*play_arguments(track=4), "--text", "--json", lines=WIN)
    assert (states(done.stdout)[-1]["winners"], done.stderr.count("players.json")) == (["Ann"], 1)
    done = run_here("history")
    assert (done.returncode, "players.json" in done.stderr, (home / "players.json").read_text()) == (1, True, text)
