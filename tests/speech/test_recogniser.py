"""Moonshine and Parakeet, with their real weights, listening for what the host would be listening for."""

import csv
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from tests.support.meanings import intents_in, named, understood
from tests.support.players import speech
from tests.support.simulated_game import real_recogniser
from tests.support.speaking import not_speech, spoken
from tests.support.table import meaning
from voicehost.audio.files import read_recording
from voicehost.audio.vad import VoiceDetector
from voicehost.dialogue.judging import Judge
from voicehost.english.sounds import words_of
from voicehost.games.gomental.cards import OddCard
from voicehost.games.mindmaze.cards import Riddle
from voicehost.judge.meaning import Meaning
from voicehost.speech.hearing import Expected, Heard
from voicehost.speech.recognition.parakeet.model import Parakeet
from voicehost.speech.recognition.recognisers import load_recogniser
from voicehost.understanding.intents import (
    Choice,
    Command,
)


def asking_for(*items, asking="odd", players=("Ann", "Bob", "Cy"), sounds_like=None):
    card = OddCard(id="card", items=items, odd=items[0], connection="They are chess pieces")
    return Judge(meaning()).ask_about(card, asking, dict.fromkeys(players, "") | (sounds_like or {}))


CHESS = ("Raven", "Bishop", "Knight", "Apollo 13")
PICKING = asking_for(*CHESS)


@pytest.fixture(scope="module")
def recogniser():
    return real_recogniser()


@pytest.fixture(scope="module")
def meant(recogniser):
    return lambda samples, ask=PICKING: understood(recogniser.hear(samples, ask.expected), ask)


@pytest.mark.parametrize(
    ("said", "intent"),
    [
        ("it's bishop", Choice("Bishop")),
        ("Apollo thirteen", Choice("Apollo 13")),
        ("the first one", Choice("Raven")),
        ("steal", Command("steal")),
        ("repeat", Command("repeat")),
    ],
)
def test_answers_and_commands_are_heard(meant, said, intent):
    assert meant(spoken(said)) == intent


def test_a_homophone_of_an_item_is_that_item(meant):
    assert meant(spoken("flower"), asking_for("Flour", "Sugar", "Butter", "Eggs")) == Choice("Flour")


@pytest.mark.parametrize("silence", [0, 3])
@pytest.mark.parametrize("gain", [0.01, 4])
def test_a_word_is_heard_at_any_level_with_any_silence_around_it(meant, silence, gain):
    assert meant(np.clip(gain * spoken("bishop", silence=silence), -1, 1)) == Choice("Bishop")


def test_a_clear_pick_is_only_spotted(meant, monkeypatch):
    monkeypatch.delattr(Parakeet, "transcribe")
    assert meant(spoken("bishop")) == Choice("Bishop")


@pytest.mark.parametrize("sound", not_speech())
def test_sounds_that_are_not_speech_change_nothing(recogniser, meant, sound):
    assert meant(not_speech()[sound]) is None
    assert recogniser.hear(not_speech()[sound], asking_for(*CHESS, asking="connection").expected) == Heard("")


@pytest.mark.parametrize("said", ["not the bishop", "don't steal", "window", "is there any more tea"])
def test_talk_is_not_acted_on(meant, said):
    assert intents_in(meant(spoken(said))) == ()


def test_a_name_is_heard_by_its_sounds_like_spelling_or_its_seat(meant):
    who = asking_for(*CHESS, asking="who", players=("Ann", "Zzzq", "Cy"), sounds_like={"Zzzq": "Jessica"})
    assert meant(spoken("Jessica"), who) == meant(spoken("player two"), who) == named("Zzzq")


@pytest.mark.parametrize(
    ("said", "fires"),
    [("steal", True), ("stop", True), ("pause", True), ("don't steal", False), ("steel pans", False), ("pass", False)],
)
def test_only_a_bare_command_interrupts(recogniser, said, fires):
    expected = PICKING.expected_over_host
    heard = recogniser.hear(spoken(said), expected)
    assert (not heard.doubtful and any(heard.text in group for group in expected.phrases)) == fires


def test_long_speech_is_transcribed_to_its_end(recogniser):
    said = (
        "I have been thinking about this for a very long time, and I would like to know whether the man was alone in "
        "the house when the lights went out, or whether his brother was waiting in the garden"
    )
    heard = recogniser.hear(spoken(said), Expected(open_ended=True))
    assert {"thinking", "house", "garden"} <= set(words_of(heard.text))


def test_real_speakers_are_heard_and_their_other_words_are_not_taken(meant, recordings):
    situation = asking_for("Happy", "Left", "Sheila", "Cat")

    def picks(*words):
        paths = [path for word in words for path in sorted((recordings / "words" / word).glob("*.flac"))[:5]]
        return [(path.parent.name.title(), meant(read_recording(path), situation)) for path in paths]

    assert sum(got == Choice(word) for word, got in picks("happy", "left", "sheila", "cat")) >= 18
    assert sum(isinstance(got, Choice) for _, got in picks("marvin", "house", "down", "yes", "bed")) <= 1


def test_read_sentences_are_not_taken(meant, recordings):
    paths = sorted((recordings / "chatter").glob("*.flac"))[::10]
    assert [meant(read_recording(path)) for path in paths] == [None] * 5


@pytest.mark.parametrize("voice", ["rms", "awb", "slt"])
def test_both_parts_in_one_breath_are_weighed_against_the_sound(meant, voice):
    attempt = meant(np.pad(speech("Raven because the others are chess pieces.", voice).samples, 4000))
    assert (attempt.option, attempt.reason.judged.got) == ("Raven", "right")


@pytest.mark.parametrize(
    ("said", "is_right"),
    [("They're all Roman gods", True), ("They're all Greek gods", False), ("They are not Roman gods", False)],
)
def test_a_near_miss_is_not_bent_into_the_cards_wording(recogniser, said, is_right):
    card = OddCard(id="card", items=("Zeus", "Mars", "Venus", "Juno"), odd="Zeus", connection="Roman gods")
    ask = Judge(meaning()).ask_about(card, "connection")
    heard = recogniser.hear(np.pad(speech(said).samples, 4000), ask.expected)
    assert (heard.foreseen, Judge(meaning()).rule_on(heard, ask).got == "right") == (is_right, is_right)


def test_moonshine_bears_out_the_cards_wording_that_parakeet_garbles(recogniser):
    card = OddCard(id="card", items=CHESS, odd=CHESS[0], connection="They are all chess pieces")
    samples = np.pad(speech(card.connection, "awb").samples, 4000)
    samples += np.random.default_rng(0).normal(0, 0.04, len(samples))
    heard = recogniser.hear(samples, Judge(meaning()).ask_about(card, "connection").expected)
    assert (heard.text, heard.foreseen) == (card.connection, True)


@pytest.mark.parametrize("voice", ["slt", "awb"])
def test_a_near_miss_in_noise_does_not_win(recogniser, voice):
    card = OddCard(id="card", items=CHESS, odd=CHESS[0], connection="They have four sides")
    ask = Judge(meaning()).ask_about(card, "connection")
    samples = np.pad(speech("They have five sides", voice).samples, 4000)
    samples += np.random.default_rng(0).normal(0, 0.04, len(samples))
    assert Judge(meaning()).rule_on(recogniser.hear(samples, ask.expected), ask).got != "right"


@pytest.mark.parametrize("said", ["who won last time", "he won last time"])
def test_a_request_that_is_not_likely_now_is_still_told_from_talk(recogniser, said):
    heard = recogniser.hear(np.pad(speech(f"{said}?").samples, 4000), PICKING.expected)
    assert (words_of(heard.text), heard.foreseen) == (words_of(said), False)


def test_a_question_is_heard_as_its_fact_even_without_parakeet(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    facts = {"yes": ("The lighthouse keeper slept.", "He was indoors."), "no": ("He was outdoors.",)}
    riddle = Riddle(id="riddle", story="A man smiles.", solution="He has won.", **facts)
    expected, recogniser = Judge(Meaning()).ask_about(riddle, "question").expected, load_recogniser("moonshine")
    for said, fact in (("Did the lighthouse keeper sleep?", facts["yes"][0]), ("Was he outdoors?", facts["no"][0])):
        assert recogniser.hear(np.pad(speech(said).samples, 4000), expected) == Heard(fact, foreseen=True)


def test_childrens_sentences_are_found_among_many(recogniser, recordings):
    with (recordings / "sentences" / "index.tsv").open() as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if int(row["age"]) <= 12][::4]
    expected = Expected(open_ended=True, sentences=tuple((row["text"],) for row in rows))
    heard = [recogniser.hear(read_recording(recordings / "sentences" / row["file"]), expected) for row in rows[::8]]
    found = [each.text == row["text"] for each, row in zip(heard, rows[::8], strict=True) if each.foreseen]
    assert all(found)
    assert len(found) >= len(heard) - 2


def test_a_result_that_is_no_longer_wanted_is_dropped_between_layers(recogniser, monkeypatch):
    samples, expected, answers = spoken("they are all ch"), Expected(open_ended=True), iter([True] * 4 + [False])
    recogniser.prepare(expected)
    monkeypatch.delattr(Parakeet, "decode")
    assert recogniser.hear(samples, expected, wanted=answers.__next__) == Heard("")


def test_between_games_only_the_spotter_runs_and_no_talk_comes_back(recogniser, monkeypatch):
    expected = Expected((("let's play",),), answers=1, phrases_only=True)
    monkeypatch.delattr(Parakeet, "transcribe")
    talk, waking = (recogniser.hear(spoken(said), expected) for said in ("the key is under the mat", "let's play"))
    assert (talk, talk.transcript, waking) == (Heard(""), "", Heard("let's play"))


@pytest.mark.parametrize(
    ("said", "asking"),
    [
        ("My sister left her umbrella on the train yesterday.", "odd"),
        ("My sister left her umbrella on the train yesterday.", "connection"),
        ("The others are all chess pieces.", "connection"),
        ("It has to be bishop.", "odd"),
    ],
)
def test_the_very_words_are_kept_whatever_they_stand_for(recogniser, said, asking):
    heard = recogniser.hear(np.pad(speech(said).samples, 4000), asking_for(*CHESS, asking=asking).expected)
    assert words_of(heard.transcript) == words_of(said)


def test_real_speakers_are_transcribed_when_nothing_is_foreseen(recogniser, recordings):
    with (recordings / "native" / "index.tsv").open() as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["source"] == "vctk"][::7]
    heard = (recogniser.hear(read_recording(recordings / "native" / row["file"]), Expected()) for row in rows)
    pairs = [(words_of(each.transcript), words_of(row["words"])) for each, row in zip(heard, rows, strict=True)]
    assert sum(Levenshtein.distance(*pair) for pair in pairs) <= 0.08 * sum(len(said) for _, said in pairs)


@pytest.mark.parametrize("tag", ["(music)", "[laughter]", "*coughs*", "♪"])
def test_a_sound_tag_is_no_speech(tag):
    assert understood(tag, asking_for(*CHESS, asking="connection")) is None


def test_a_recognition_that_overruns_shares_no_state_with_the_next(recogniser, monkeypatch):
    sounds = spoken("it's bishop"), spoken("Apollo thirteen")
    alone = [recogniser.hear(samples, PICKING.expected) for samples in sounds]
    stuck, released, detectors, feed = threading.Event(), threading.Event(), [], VoiceDetector.feed

    def stall_the_first(detector, samples):
        detectors.append(detector)
        start = feed(detector, samples[:4096])
        if not stuck.is_set():
            stuck.set()
            released.wait(60)
        return start + feed(detector, samples[4096:])

    monkeypatch.setattr(VoiceDetector, "feed", stall_the_first)
    with ThreadPoolExecutor(1) as pool:
        overrun = pool.submit(recogniser.hear, sounds[0], PICKING.expected)
        stuck.wait(60)
        meanwhile = recogniser.hear(sounds[1], PICKING.expected)
        released.set()
    assert [overrun.result(), meanwhile] == alone
    assert detectors[0] is not detectors[1]
