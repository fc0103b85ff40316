"""What is done about a reading, and that the tagger fits the code and the corpus."""

import re
from pathlib import Path

import numpy as np
import pytest

from voicehost.games.gomental.connection import Connection
from voicehost.understanding.acts import ACTS
from voicehost.understanding.combining import Reading
from voicehost.understanding.decision import AskAgain, Check, Do, Ignore, decide
from voicehost.understanding.intents import Choice, Command, GivePoints, OwnWords, Reply, Unclear, Verdict
from voicehost.understanding.tagger import ADAPTER, FEATURES, ROLES

SAYINGS = sorted((Path(__file__).parents[2] / "scripts/corpus/fit/sayings").glob("*.tsv"))
ROOK, RAVEN = (Choice("Rook"),), (Choice("Raven"),)
PASS, SCORES, STOP = (Command("pass"),), (Command("scores"),), (Command("stop"),)
YES, SOLVED, POINT = (Reply(True),), (Verdict("solved"),), (GivePoints("Bob", 1),)
RIGHT, WRONG = ((OwnWords("birds", Connection(got), "claim"),) for got in ("right", "wrong"))


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        ([], Ignore()),
        ([Reading(ROOK, 0.95)], Do(ROOK)),
        ([Reading(ROOK, 0.5)], Check((ROOK,), misheard=True)),
        ([Reading(ROOK, 0.05)], Ignore()),
        ([Reading(ROOK, 0.5), Reading(RAVEN, 0.4)], Check((ROOK, RAVEN), misheard=True)),
        ([Reading(ROOK, 0.7), Reading(RAVEN, 0.1)], Check((ROOK,), misheard=True)),
        ([Reading((Unclear(),), 0.95)], AskAgain()),
        ([Reading((Unclear(),), 0.5)], Ignore()),
        ([Reading(YES, 0.9)], Do(YES)),
        ([Reading(YES, 0.5)], AskAgain()),
    ],
)
def test_the_surer_a_reading_the_more_is_done(readings, expected):
    assert decide(readings) == expected


@pytest.mark.parametrize(
    ("intents", "chance", "is_done"),
    [
        *((SCORES, 0.6, True), (POINT, 0.6, True), (PASS, 0.6, False), (SCORES + PASS, 0.6, False)),
        *((PASS, 0.9, True), (SOLVED, 0.9, False), (RIGHT, 0.7, True), (WRONG, 0.7, False)),
    ],
)
def test_what_could_do_more_harm_needs_more_certainty(intents, chance, is_done):
    assert decide([Reading(intents, chance)]) == (Do(intents) if is_done else Check((intents,)))


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        (Reading(ROOK, 1, heard=0), Check((ROOK,), misheard=True)),
        (Reading(YES, 1, heard=0), AskAgain()),
        (Reading(STOP, 1, heard=0), Do(STOP)),
        (Reading(RIGHT, 1, heard=0.3), Do(RIGHT)),
        (Reading(WRONG, 1, heard=0.3), AskAgain()),
        (Reading(RIGHT, 1, heard=0.03), Do(RIGHT)),
        (Reading(RIGHT, 1, heard=0), AskAgain()),
        (Reading((OwnWords("birds", Connection("right", sureness=0.85), "claim"),), 1, heard=0.03), AskAgain()),
    ],
)
def test_words_that_were_poorly_heard_cost_nothing(reading, expected):
    assert decide([reading]) == expected


@pytest.mark.parametrize(
    ("readings", "expected"),
    [([], AskAgain()), ([Reading(ROOK, 0.05)], Do(ROOK)), ([Reading(PASS, 0.05)], Check((PASS,)))],
)
def test_typed_words_are_never_ignored(readings, expected):
    assert decide(readings, is_typed=True) == expected


def test_the_adapter_was_trained_for_these_labels():
    with np.load(ADAPTER) as adapter:
        sizes = len(adapter["head.weight"]), len(adapter["head.bias"]), len(adapter["features"])
    outputs = len(ACTS) + len(ROLES) + 1  # The last is whether a clause begins.
    assert sizes == (outputs, outputs, len(FEATURES)), "Run python -m scripts.training.tagger."


def test_the_corpus_has_every_act_and_no_other():
    used = {act for path in SAYINGS for act in re.findall(r"\[([^\s\]]*)", path.read_text(encoding="utf-8"))}
    assert used == set(ACTS) - {"chatter"}
