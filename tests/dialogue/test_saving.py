import contextlib
import random
import resource
import shutil
import signal
import time

import pytest

from tests.support.command import Running, play_arguments, run, run_here, states
from tests.support.table import DATA, DECK_FILES, Table
from voicehost.decks.library import read_deck
from voicehost.dialogue.plan import Plan, set_up
from voicehost.errors import UserError
from voicehost.games import GAMES
from voicehost.saving import records, saves
from voicehost.settings import Settings

LINES = ["/right", "/wrong", "/right", "/steal Cy", "/right", "/right", "/undo", "/wrong", "/wrong", "/overrule"] * 20


def saved_game(home, *lines):
    table = Table.of("gomental")
    table.say(*lines)
    table.evening.close()
    return max((home / "games").glob("*.jsonl"))


def resumed():
    return Table(saves.resume())


def test_a_kill_at_any_moment_loses_nothing_that_was_announced():
    expected = states(run_here(*play_arguments(track=900), "--text", "--json", lines=LINES).stdout)
    dice = random.Random(1)
    for _ in range(4):
        with Running(*play_arguments(track=900), "--text") as host:
            host.next()
            lines = LINES[: dice.randrange(1, len(LINES))]
            for line in lines[:-3]:
                host.type(line)
                host.next()
            host.type("\n".join(lines[-3:]))
            time.sleep(dice.random() * 0.004)
        announced = sum(record["type"] == "state" for record in host.records) - 1
        assert states(run_here("resume", "--text", "--json").stdout)[0] in expected[announced : announced + 2]


@pytest.mark.parametrize("game", list(GAMES))
def test_a_game_outlives_its_deck(tmp_path, game):
    deck = shutil.copy(DECK_FILES[game], tmp_path)
    arguments = ["play", game, "--players", "Ann,Bob", "--deck", deck, "--in-order", "--text", "--json"]
    before = states(run_here(*arguments, lines=["/skip", "/score Bob 2"]).stdout)[-1]
    (tmp_path / DECK_FILES[game].name).unlink()
    after, next_card = states(run_here("resume", "--text", "--json", lines=["/skip"]).stdout)
    assert (after, next_card["card"][1:]) == (before, "05")


@pytest.mark.parametrize(
    ("name", "standing"),
    [("gomental", ("Cy", "connection", (4, 0, 1, 0))), ("mindmaze", ("Bob", "question", (0, 0, 3)))],
)
def test_a_game_saved_in_format_1_opens(home, name, standing, caplog):
    (home / "games").mkdir(parents=True)
    shutil.copy(DATA / "saved" / f"{name}-1.jsonl", home / "games" / "game-000001.jsonl")
    assert (resumed().standing, caplog.messages) == (standing, [])


def test_undo_reaches_back_before_a_resume(home):
    saved_game(home, "elbow")
    table = resumed()
    table.say("/undo")
    assert table.standing == ("Ann", "odd", (0, 0, 0))


def test_a_torn_last_record_is_dropped_with_a_note(home, caplog):
    path = saved_game(home, "/right", "/right")
    path.write_bytes(path.read_bytes()[:-9])
    table = resumed()
    assert (table.standing, len(caplog.messages)) == (("Ann", "connection", (1, 0, 0)), 1)
    table.say("/wrong")
    table.evening.close()
    assert (resumed().view.player, len(caplog.messages)) == ("Bob", 1)


def test_a_save_damaged_in_the_middle_is_kept_aside_and_goes_on_from_before_the_damage(home, caplog):
    path = saved_game(home, "/right", "/score Bob 17", "/right")
    damaged = path.read_bytes().replace(b'"points": 17', b'"points": 18')
    path.write_bytes(damaged)
    assert resumed().standing == ("Ann", "connection", (1, 0, 0))
    assert "damaged at line 3" in caplog.messages[0]
    assert [kept.read_bytes() for kept in (home / "games" / "damaged").iterdir()] == [damaged]


@pytest.mark.parametrize("content", [b"\x00\xff" * 50, b'{"version": 1}\n', b"[]\n", b'{"version": 1, "ga'])
def test_a_save_with_no_readable_start_is_kept_aside(home, content):
    saved_game(home, "/right").write_bytes(content)
    with pytest.raises(UserError, match="damaged"):
        saves.resume()
    assert [kept.read_bytes() for kept in (home / "games" / "damaged").iterdir()] == [content]


def test_a_save_from_a_newer_release_is_left_alone(home, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(records, "VERSION", records.VERSION + 1)
        path = saved_game(home, "/right")
    with pytest.raises(UserError, match="newer"):
        saves.resume()
    assert path.exists()


@contextlib.contextmanager
def full_disk(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_play_goes_on_with_a_full_disk_and_saving_catches_up(home):
    table = Table.of("gomental")
    (path,) = (home / "games").glob("*.jsonl")
    with full_disk(path.stat().st_size + 10):
        replies = [table.say("/right"), table.say("/right")]
    assert ["can't save" in reply for reply in replies] == [True, False]
    table.say("/right")
    table.evening.close()
    assert resumed().standing == ("Ann", "connection", (5, 0, 0))


def test_a_home_that_cannot_be_written_lets_play_go_on_but_fails_at_the_end(home):
    home.write_text("a file where the folder should be")
    done = run(*play_arguments(), "--text", "--json", lines=["/right"])
    assert (done.returncode, states(done.stdout)[-1]["scores"]["Ann"]) == (1, 1)
    assert "can't be saved" in done.stderr


def test_a_second_host_cannot_touch_the_first_hosts_game():
    first = Table.of("gomental")
    first.say("/right")
    assert "Another voicehost" in run("resume", "--text").stderr
    run(*play_arguments(players="Dee,Eve", track=1), "--text", lines=["/right"])
    first.say("/right")
    first.evening.close()
    assert resumed().view.scores == {"Ann": 4, "Bob": 0, "Cy": 0}


def test_a_finished_game_is_not_resumed_even_after_a_kill():
    with Running(*play_arguments(track=1), "--text") as host:
        host.next()
        host.type("/right")
        assert host.next()["winners"] == ["Ann"]
    done = run_here("resume", "--text")
    assert (done.returncode, "no unfinished game" in done.stderr) == (1, True)


def test_unseen_cards_come_first_and_then_the_oldest():
    deck = read_deck(DECK_FILES["gomental"])

    def evening(seed, cards):
        table = Table(
            saves.start(set_up(Plan((deck,), deck.game, players={"Ann": "", "Bob": ""}, seed=seed), Settings()))
        )
        seen = [(table.view.card, table.opening)]
        for _ in range(cards - 1):
            reply = table.say("/skip")
            seen.append((table.view.card, reply))
        return seen

    ids, replies = zip(*evening(1, 20), *evening(2, 13), strict=True)
    assert len(set(ids[:30])) == 30
    assert ids[30:] == ids[:3]
    assert [index for index, reply in enumerate(replies) if "all the cards" in reply] == [30]


def test_a_line_that_is_missing_from_the_middle_is_noticed(home, caplog):
    path = saved_game(home, "/score Ann 1", "/score Bob 2", "/score Cy 3")
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:2] + lines[3:]))
    assert resumed().standing == ("Ann", "odd", (1, 0, 0))
    assert "damaged at line 3" in caplog.messages[0]


def test_a_game_begun_on_a_full_disk_hides_no_older_one(home, caplog):
    saved_game(home, "/right")
    with full_disk(100):
        table = Table.of("gomental", "Dee,Eve")
        table.evening.close()
    with pytest.raises(UserError, match="could not be saved"):
        table.evening.check_saved()
    assert resumed().standing == ("Ann", "connection", (1, 0, 0))


def test_quitting_tries_to_save_before_it_says_whether_it_could(home):
    table = Table.of("gomental")
    with full_disk(10):
        table.say("/right")
    assert "is saved" in table.say("/quit")


def test_deep_nesting_is_only_damage(home, caplog):
    nested = b"[" * 100_000 + b"]" * 100_000 + b"\n"
    path = saved_game(home, "/right")
    path.write_bytes(path.read_bytes() + nested)
    (home / "played.jsonl").write_bytes(nested)
    assert resumed().standing == ("Ann", "connection", (1, 0, 0))
    assert set_up(Plan((read_deck(DECK_FILES["gomental"]),), "gomental", {"A": "", "B": ""}), Settings()).unseen == 29
    (home / "games" / "game-000009.jsonl").write_bytes(nested)
    assert saves.last_played().state.scores["Ann"] == 1


def test_a_game_saved_in_format_2_opens(home, caplog):
    (home / "games").mkdir(parents=True)
    shutil.copy(DATA / "saved" / "gomental-2.jsonl", home / "games" / "game-000001.jsonl")
    view = resumed().view
    assert (view.scores, view.details["children"], view.details["rules"]["track"], caplog.messages) == (
        {"Owls": 4, "Foxes": 2},
        ["Dee"],
        12,
        [],
    )


@pytest.mark.parametrize(
    ("name", "line", "standing"),
    [("gomental", "/right", ("Ann", "odd", (3, 0))), ("mindmaze", "/solved", ("Cy", "ready", (0, 4, 0)))],
)
def test_a_game_saved_in_format_4_keeps_its_clue_and_its_next_moderator(home, caplog, name, line, standing):
    (home / "games").mkdir(parents=True)
    shutil.copy(DATA / "saved" / f"{name}-4.jsonl", home / "games" / "game-000001.jsonl")
    (table := resumed()).say(line)
    assert (table.standing, caplog.messages) == (standing, [])
