"""Games in which the real speaker model listens to three of flite's voices."""

import functools
import json
from dataclasses import replace

import numpy as np
import pytest

from tests.support.command import play_arguments, run_here, states
from tests.support.players import speech
from tests.support.simulated_game import SimulatedGame
from tests.support.table import DECK_FILES, Table, plan_for
from voicehost.audio.files import write_recording
from voicehost.audio.samples import RATE, Sound
from voicehost.decks.library import read_deck
from voicehost.dialogue.plan import Plan, set_up
from voicehost.dialogue.speakers import Speakers
from voicehost.saving import saves
from voicehost.settings import Settings
from voicehost.speech.hearing import Heard
from voicehost.speech.speakers.encoder import SpeakerEncoder
from voicehost.speech.speakers.known_voices import KnownVoices

VOICES = {"Ann": "slt", "Bob": "rms", "Cy": "awb"}
SENTENCE = "I think it must be the second one, because of the others."
SOLUTION = "She put the keys in the fridge as a reminder, so she would not forget to take home the cake"


class RememberingEncoder(SpeakerEncoder):
    """The tests say the same things often."""

    def __init__(self, path):
        super().__init__(path, "")
        self._embeddings = {}

    def embed(self, banks):
        if banks.tobytes() not in self._embeddings:
            self._embeddings[banks.tobytes()] = super().embed(banks)
        return self._embeddings[banks.tobytes()]


encoder_of = functools.cache(RememberingEncoder)


def sound(name, words):
    return np.pad(speech(words, VOICES[name]).samples, RATE // 4)


class SpokenTable(Table):
    def speak(self, name, words):
        return self.saying(lambda: self.loop.guarded(lambda: self.loop.hear(Heard(words, sound=sound(name, words)))))


@pytest.fixture
def voices(speaker_model):
    return KnownVoices(encoder_of(speaker_model))


@pytest.fixture
def table_of(voices):
    def table_of(game, known=("Ann", "Bob", "Cy"), **rules):
        for name in known:
            voices.learn(name, sound(name, SENTENCE))
        return SpokenTable(saves.start(set_up(plan_for(game, **rules), Settings())), speakers=Speakers(voices))

    return table_of


def test_a_bare_steal_goes_straight_to_its_shouter(table_of):
    table = table_of("gomental")
    assert table.speak("Cy", "Steal!").startswith("Cy steals.")
    assert table.standing == ("Cy", "odd", (0, 0, 0))


@pytest.mark.parametrize(("known", "shouter"), [((), "Cy"), (("Bob",), "Cy"), (("Ann", "Bob", "Cy"), "Ann")])
def test_the_host_asks_when_the_voice_is_unknown_or_may_not_steal(table_of, known, shouter):
    table = table_of("gomental", known)
    table.speak(shouter, "Steal!")
    assert table.view.asking == "who"


def test_a_shout_that_had_to_be_named_is_known_the_next_time(table_of):
    table = table_of("gomental", known=())
    table.speak("Cy", "Steal!")
    table.say("Cy", "/undo", "/undo")
    assert table.speak("Cy", "I steal").startswith("Cy steals")


def test_a_known_voice_has_no_vote_on_its_own_answer(table_of):
    table = table_of("gomental")
    table.say("foot", "I object", "pass", "pass")
    assert "your own answer, Ann" in table.speak("Ann", "Yes, that should count")
    assert table.standing == (None, "vote", (0, 0, 0))
    table.speak("Bob", "Yes, that should count")
    assert table.standing == ("Ann", "connection", (1, 0, 0))


def test_me_answers_who_was_that(table_of):
    table = table_of("gomental")
    table.say("steal")
    assert table.speak("Bob", "It was me").startswith("Bob steals.")


@pytest.mark.parametrize(
    ("name", "words", "stealer"),
    [("Bob", "No, that was me", "Bob"), ("Ann", "No, it was Bob", "Bob"), ("Cy", "That was me", "Cy")],
)
def test_a_wrong_stealer_is_mended_at_no_cost(table_of, name, words, stealer):
    table = table_of("gomental")
    full = table.view.details["steals"]
    table.speak("Cy", "Steal!")
    table.speak(name, words)
    assert table.standing == (stealer, "odd", (0, 0, 0))
    assert table.view.details["steals"] == full | {stealer: full[stealer] - 1}


@pytest.mark.parametrize("words", ["no, that was me", "that wasn't me"])
def test_a_mend_with_no_voice_asks_who_and_keeps_an_answer_given_with_the_steal(table_of, words):
    table = table_of("gomental")
    table.speak("Cy", "Steal, it's the elbow")
    table.say(words)
    assert table.view.asking == "who"
    table.say("Bob")
    assert table.standing == ("Bob", "connection", (0, 0, 0))


def test_a_mend_that_the_rules_refuse_takes_nothing_back(table_of):
    table = table_of("gomental")
    table.speak("Cy", "Steal!")
    assert "can't steal your own" in table.say("no, that was Ann")
    assert table.standing == ("Cy", "odd", (0, 0, 0))


def test_a_members_voice_stands_for_the_team(voices):
    for name in VOICES:
        voices.learn(name, sound(name, SENTENCE))
    table = SpokenTable(saves.start(set_up(plan_for("gomental"), Settings())), speakers=Speakers(voices))
    table.say("/team Owls=Bob,Cy")
    assert table.speak("Cy", "Steal!").startswith("Owls steal")


def test_with_printed_cards_voices_are_learnt_from_the_answers_that_the_reader_rules_on(voices):
    plan = replace(plan_for("gomental", "Cy,Bob,Di,Ann"), rules={"cards": "printed"})
    table = SpokenTable(saves.start(set_up(plan, Settings())), speakers=Speakers(voices))
    assert "Bob steals" in table.say("steal Di", "no, that was Bob")
    table.say("/undo")
    table.speak("Cy", SENTENCE)
    table.speak("Ann", "That's right")
    assert voices.names == ("Ann", "Cy")


def test_an_answer_counts_in_anybodys_voice(table_of):
    table = table_of("gomental")
    table.speak("Bob", "Elbow")
    assert table.standing == ("Ann", "connection", (1, 0, 0))
    assert table.say("that was me") == ""


def test_voices_are_learnt_in_set_up_and_forgotten_when_the_host_dozes(voices):
    table = SpokenTable(Plan((read_deck(DECK_FILES["gomental"]),)), endless=True, speakers=Speakers(voices))
    table.say("let's play", "go mental")
    for name, words in (("Ann", "My name is Ann"), ("Ann", "Bob is playing"), ("Cy", "Cy")):
        table.speak(name, words)
        table.say("yes")
    assert voices.names == ("Ann", "Cy")
    table.wait(100)
    assert voices.names == ()


def test_a_riddle_goes_to_the_voice_that_solved_it_and_that_can_be_mended(table_of):
    table = table_of("mindmaze")
    table.speak("Cy", SOLUTION)
    assert table.standing[2] == (0, 0, 4)
    table.speak("Bob", "No, that was me")
    assert table.standing[2] == (0, 4, 0)


def test_an_unknown_voice_solves_it_for_whoever_is_up(table_of):
    table = table_of("mindmaze", known=("Bob",))
    table.speak("Cy", SOLUTION)
    assert table.standing[2] == (4, 0, 0)


def test_the_moderators_solved_credits_the_voice_that_guessed(table_of):
    table = table_of("mindmaze", moderator="players")
    table.say("ready")
    table.speak("Cy", SOLUTION)
    table.speak("Ann", "Solved")
    assert table.standing[2] == (0, 0, 4)


def test_a_bystanders_yes_is_queried_but_never_refused(table_of):
    table = table_of("mindmaze", moderator="players")
    table.say("ready", "was there food in the fridge?")
    assert "Ann, your answer?" in table.speak("Cy", "Yes")
    assert table.view.details["asked"] == 0
    table.speak("Ann", "No")
    assert table.view.details["asked"] == 1
    table.speak("Cy", "Yes")
    table.speak("Cy", "Yes")
    assert table.view.details["asked"] == 2


def test_live_a_shout_over_the_host_is_known_from_an_earlier_turn(voices):
    game = SimulatedGame(speakers=Speakers(voices)).listen()
    game.say("I think it's the elbow.").say("They all come before ball.")
    assert "Ann" in voices.names
    game.loop.guarded(lambda: game.evening.conversation.operate("/wrong"))
    while game.view.player == "Ann" or not game.view.may_steal:
        game.listen().loop.guarded(lambda: game.evening.conversation.operate("/wrong"))
    game.wait(1.5)
    assert game.floor.talking
    identify, still_talking = voices.identify, []
    voices.identify = lambda *given: still_talking.append(game.room.playing) or identify(*given)
    game.say("I steal!")
    assert game.standing[:2] == ("Ann", "odd")
    assert still_talking == [False]


def record(folder, name, words):
    write_recording(path := folder / f"{name} {words[:20]}.wav", Sound(sound(name, words), RATE))
    return f"@{path}"


@pytest.mark.parametrize(("setting", "due"), [("true", ("Ann", "odd")), ("false", (None, "who"))])
def test_the_command_learns_from_recordings_unless_it_is_turned_off(
    speaker_model, tmp_path, home, monkeypatch, setting, due
):
    monkeypatch.setenv("VOICEHOST_SPEAKER_MODEL", str(speaker_model))
    home.mkdir()
    (home / "settings.toml").write_text(f"know_voices = {setting}\n")
    answer, shout = (record(tmp_path, "Ann", words) for words in ("I think it's the elbow", "I steal!"))
    result = run_here(*play_arguments(), "--text", "--json", lines=[answer, *["/wrong"] * 3, shout])
    last = states(result.stdout)[-1]
    assert (last["player"], last["asking"]) == due
    assert sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) < 20_000


def test_judge_keeps_each_tables_voices_apart(speaker_model, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_SPEAKER_MODEL", str(speaker_model))
    shout = record(tmp_path, "Bob", "Steal!")
    rows = [f"kitchen\tvoice\t{record(tmp_path, name, SENTENCE)}\t{name}" for name in ("Ann", "Bob")]
    rows += [f"kitchen\tspeaker\t{said}\t" for said in (shout, "steal", "@missing.wav")] + [f"hall\tspeaker\t{shout}\t"]
    (cases := tmp_path / "cases.tsv").write_text("\n".join(["card\tasking\tsaid\texpect", *rows]))
    result = run_here("judge", "--deck", DECK_FILES["gomental"], "--json", cases)
    got = [json.loads(line)["got"] for line in result.stdout.splitlines()]
    assert got == ["learnt", "learnt", "Bob", "unsure", "unsure", "unsure"]
