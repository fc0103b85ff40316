import json
import re

import pytest

from tests.support.command import play_arguments, run_here, states
from tests.support.table import Table
from voicehost.errors import UserError
from voicehost.games import GAMES
from voicehost.settings import NAMES, Settings, load_settings, settings_file
from voicehost.table.stored_rules import remarks_on, stored_rules


def test_the_first_run_writes_a_commented_file_of_the_defaults():
    assert load_settings() == Settings(path=settings_file())
    assert load_settings() == Settings(path=settings_file(), house_rules={game: {} for game in GAMES})
    assert "# timer = 30" in settings_file().read_text()


def test_slower_and_louder_are_kept_with_the_users_comments():
    load_settings()
    settings_file().write_text("# Mine\nspeed = 1.2\n[gomental]\ntrack = 12\n")
    Table.of("gomental").say("slower", "louder")
    settings = load_settings()
    assert (settings.speed, settings.volume, settings.house_rules) == (1.1, 0.85, {"gomental": {"track": 12}})
    assert settings_file().read_text().startswith("# Mine")


def test_the_voice_has_limits():
    assert "as far as" in Table.of("gomental").say(*["louder"] * 4)


@pytest.mark.parametrize(("options", "winners"), [({}, ["Ann"]), ({"track": 5}, [])])
def test_house_rules_come_from_the_file_unless_an_option_sets_them(home, options, winners):
    home.mkdir()
    settings_file().write_bytes("[gomental]\r\ntrack = 1\r\n".encode("utf-8-sig"))
    assert (
        states(run_here(*play_arguments(**options), "--text", "--json", lines=["/right"]).stdout)[-1]["winners"]
        == winners
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("speed = 9", "speed = 9.*0.5 to 2"),
        ("voice = 'loud'", "'loud'.*piper"),
        ("microphone = 3", "quotation marks"),
        ("colour = 'red'", "colour.*The settings are"),
        ("version = 2", "Upgrade"),
        ("speed = ", "can't be read"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_left_alone(home, text, message):
    home.mkdir()
    settings_file().write_text(text)
    with pytest.raises(UserError, match=message):
        load_settings()
    assert settings_file().read_text() == text


def test_settings_are_read_as_they_are_typed(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_HOME", str(tmp_path))
    (tmp_path / "settings.toml").write_text('version = "1"\nvoice\xa0= "Piper"\nspeed = "1.2"\n', encoding="utf-8")
    settings = load_settings()
    assert (settings.voice, settings.speed) == ("piper", 1.2)


def with_last_lines(text):
    load_settings()
    settings_file().write_text(settings_file().read_text() + text)
    return load_settings()


CHANGED = {
    **{"voice": "pyttsx3", "piper_voice": "mine.onnx", "recognizer": "vosk", "vosk_model": "big", "know_voices": False},
    **{"speed": 1.5, "volume": 0.2, "lead_in": 1.0, "microphone": "USB", "loudspeaker": "HDMI"},
    **{"remember_players": False, "sounds": False},
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("before", ["[gomental]", "[mindmaze]", "the end"])
def test_a_setting_counts_wherever_it_stands(name, before, caplog):
    load_settings()
    text = settings_file().read_text() + "the end"
    line = f"{name} = {json.dumps(CHANGED[name])}\n"
    settings_file().write_text(text.replace(before, f"{before}\n{line}").replace("the end", ""))
    settings = load_settings()
    assert (getattr(settings, name), caplog.messages, [*remarks_on(settings)]) == (CHANGED[name], [], [])
    assert [stored_rules(game, settings) for game in GAMES] == [{}, {}]


def test_a_house_rule_under_another_games_heading_counts_for_its_own():
    settings = with_last_lines('track = 12\nlevel = "hard"\n')
    assert [stored_rules(game, settings) for game in GAMES] == [{"track": "12"}, {"level": "hard"}]
    assert not [*remarks_on(settings)]


def test_of_two_lines_that_disagree_the_later_counts_and_that_is_said(home, caplog):
    home.mkdir()
    settings_file().write_text("speed = 1.2\n[gomental]\ntrack = 9\n[mindmaze]\nspeed = 0.8\ntrack = 12\n")
    settings = load_settings()
    assert (settings.speed, stored_rules("gomental", settings)) == (0.8, {"track": "12"})
    assert "sets speed twice" in caplog.text
    assert ["sets track twice" in remark for remark in remarks_on(settings)] == [True]


def test_slower_is_kept_where_the_speed_stands(caplog):
    with_last_lines("speed = 1.5\n").nudge("speed", -1)
    assert (load_settings().speed, caplog.messages) == (1.4, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("know_voice = false", 'no setting "know_voice".*know_voices'),
        ("know_voices = 'never'", "'never'.*true or false"),
        ("speed = 9", "speed = 9.*0.5 to 2"),
        ("variant = 'bsic'", "bsic.*competitive or basic"),
        ("[mindmaze.more]\nend = 'never'", 'no setting "more"'),
    ],
)
def test_a_mistake_under_a_heading_is_named_and_stops_only_that_game(line, message):
    settings = with_last_lines(f"{line}\n")
    (remark,) = remarks_on(settings)
    assert re.search(message, remark)
    assert stored_rules("gomental", settings) == {}
    with pytest.raises(UserError, match=message):
        stored_rules("mindmaze", settings)


def test_a_mistake_is_named_whichever_game_is_played():
    with_last_lines("know_voice = false\n")
    result = run_here(*play_arguments(), "--text")
    assert (result.returncode, '"know_voice"' in result.stderr) == (0, True)


def test_an_option_before_the_command_is_not_dropped():
    result = run_here("--voice", "pyttsx3", *play_arguments(), "--text")
    assert (result.returncode, '"--voice" does nothing before "play"' in result.stderr) == (1, True)
