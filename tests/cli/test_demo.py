import pytest
import soundfile

from tests.support.command import run, run_here, states


def test_the_demo_plays_to_a_winner_and_saves_only_its_sound(tmp_path, home):
    done = run("demo", "--json", "-o", tmp_path / "demo.wav")
    assert done.returncode == 0, done.stderr
    last = states(done.stdout)[-1]
    assert last["winners"], done.stdout[-3000:]
    assert last["scores"][last["winners"][0]] > 0
    assert soundfile.info(tmp_path / "demo.wav").duration > 30
    assert not (home / "games").exists() and not (home / "players.json").exists()
    for shown in ("bonus go", "last card", "clue", "won last time", "moment", "Goodbye"):
        assert shown in "".join(line for line in done.stdout.splitlines() if '"say"' in line)
    seen = states(done.stdout)
    won = next(number for number, state in enumerate(seen) if state["winners"])
    assert (seen[won]["children"], min(seen[won]["steals"].values()) < 10) == (["Maria"], True)
    assert any(state["asking"] == "odd" and not any(state["scores"].values()) for state in seen[won:])


@pytest.mark.parametrize("output", ["no/such/folder.wav", "demo.txt"])
def test_a_bad_output_is_refused_before_the_game(tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    done = run_here("demo", "-o", output)
    assert (done.returncode, done.stdout, output.rpartition("/")[2] in done.stderr) == (1, "", True)
