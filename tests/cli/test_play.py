import json
import os
import subprocess
import sys
from importlib import metadata

import pytest

from tests.support.command import VOICEHOST, Running, play_arguments, run, run_here, states
from tests.support.table import DECK_FILES
from voicehost.audio.files import write_recording
from voicehost.speech.voices.espeak_voices import EspeakCommand


def test_there_is_one_state_at_the_start_and_one_after_each_line():
    lines = ["elbow", "", "/nonsense", "@missing.wav", "x" * 100_000, "\x1b[2J", "they all go before ball"]
    done = run(*play_arguments(), "--text", "--json", lines=lines)
    assert (done.returncode, len(states(done.stdout))) == (0, len(lines) + 1)
    assert {json.loads(line)["type"] for line in done.stdout.splitlines()} == {"heard", "say", "state"}
    assert states(done.stdout)[-1] == {
        "type": "state",
        "card": "o03",
        "player": "Ann",
        "asking": "odd",
        "scores": {"Ann": 4, "Bob": 0, "Cy": 0},
        "winners": [],
        "steals": {"Ann": 10, "Bob": 10, "Cy": 10},
        "challenges": {"Ann": 4, "Bob": 4, "Cy": 4},
        "children": [],
        "teams": {},
        "rules": {
            "track": 30,
            "timer": 30,
            "reader_sits_out": False,
            "cards": "host",
            "level": "any",
            "clues": "children",
        },
    }
    assert "missing.wav" in done.stderr


def test_bytes_that_are_not_text_do_not_end_the_game_or_reach_the_terminal():
    command = [*VOICEHOST, *map(str, play_arguments()), "--text"]
    done = subprocess.run(command, input=b"\xff\xfe\x00\n\x1b]0;title\x07hello\r\nelbow", capture_output=True)
    assert (done.returncode, b"One point" in done.stdout, b"\x1b" in done.stdout) == (0, True, False)


def test_a_recording_takes_the_path_of_the_microphone(tmp_path):
    write_recording(tmp_path / "pick.wav", EspeakCommand("en-us").render("the second one"))
    done = run_here(*play_arguments(), "--text", "--json", lines=[f"@{tmp_path / 'pick.wav'}"])
    assert states(done.stdout)[-1]["scores"]["Ann"] == 1


def test_a_timer_that_is_set_runs_in_text_too():
    with Running(*play_arguments(players="Ann,Bob", timer=0.5), "--text") as host:
        host.next()
        assert "Ann" in host.next("say")["text"]


def test_the_same_seed_gives_the_same_game(tmp_path):
    def game(seed, home):
        arguments = ["play", "gomental", "--players", "Ann,Bob,Cy", "--seed", seed, "--text"]
        return run(*arguments, lines=["/skip"], env={**os.environ, "VOICEHOST_HOME": str(tmp_path / home)}).stdout

    assert game(1, "a") == game(1, "b") != game(2, "c")


def test_without_the_model_of_meanings_it_plays_and_says_so(tmp_path):
    environment = {**os.environ, "VOICEHOST_MODELS": str(tmp_path / "none")}
    done = run(*play_arguments(), "--text", "--json", lines=["elbow", "types of ball"], env=environment)
    assert states(done.stdout)[-1]["scores"]["Ann"] == 4
    assert "ask the table more often" in done.stdout
    assert "voicehost models get" in done.stderr


def test_without_the_models_other_wordings_change_nothing_or_go_to_the_table(tmp_path):
    environment = {**os.environ, "VOICEHOST_MODELS": str(tmp_path / "none")}
    lines = ["shall we have a breather", "it's the elbow", "each makes a round toy", "/yes", "pass", "pass"]
    seen = states(run(*play_arguments(), "--text", "--json", lines=lines, env=environment).stdout)
    assert (seen[1], seen[2]["asking"]) == (seen[0], "connection")
    assert (seen[-1]["asking"], seen[-1]["scores"]["Ann"]) == ("vote", 1)


@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        (["play", "chess"], "chess"),
        (play_arguments(players="Ann"), '"Ann"'),
        (play_arguments(players="Ann,Bob,ann"), '"ann"'),
        (play_arguments(players="Ann,Steal"), '"Steal"'),
        (play_arguments(players="Ann,Bob", reader_sits_out="true"), "reader_sits_out"),
        (play_arguments(track="far"), '"far"'),
        (play_arguments(timer=-1), '"-1"'),
        (play_arguments(colour="red"), '"colour"'),
        (play_arguments("mindmaze", end="cards:0"), '"cards:0"'),
        (play_arguments("mindmaze", variant="basic", end="points:5"), '"points:5"'),
        (play_arguments("mindmaze", "Ann", moderator="players"), "2 to 10"),
        ([*play_arguments(), "--set", "track"], '"track"'),
        ([*play_arguments(), "--first", "Zed"], '"Zed"'),
        ([*play_arguments(), "--theme", "zzz"], '"zzz"'),
        ([*play_arguments(), "--deck", "nowhere.toml"], "nowhere.toml"),
        ([*play_arguments(), "--deck", DECK_FILES["mindmaze"]], "riddles.toml"),
    ],
)
def test_a_mistake_is_named_with_no_traceback_and_no_saved_game(home, arguments, quoted):
    done = run_here(*arguments, "--text", "--json")
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert quoted in done.stderr
    assert "Traceback" not in done.stderr
    assert not (home / "games").exists()


def test_with_no_sound_device_it_points_to_text_and_the_demo(home):
    home.mkdir()
    (home / "settings.toml").write_text('microphone = "no such microphone"')
    done = run(*play_arguments(), "--voice", "pyttsx3")
    assert (done.returncode, "--text" in done.stderr, "demo" in done.stderr) == (1, True, True)
    assert not (home / "games").exists()


def test_help_works_when_the_sound_libraries_will_not_load():
    broken = "import sys; sys.modules.update(dict.fromkeys(['vosk', 'sounddevice', 'onnxruntime', 'pyttsx3']))"
    program = f"{broken}; from voicehost.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True, text=True)
    assert (done.returncode, "resume" in done.stdout) == (0, True)


def test_the_version_is_printed_and_no_game_starts(home):
    done = run("--version")
    assert (done.returncode, done.stdout, home.exists()) == (0, f"voicehost {metadata.version('voicehost')}\n", False)
