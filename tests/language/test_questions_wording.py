"""The Moderator's grammar."""

import pytest

from voicehost.games.mindmaze.answering.facts import CardWording, Fact
from voicehost.games.mindmaze.answering.saying import read_saying
from voicehost.games.mindmaze.answering.sentences import true_sentence
from voicehost.games.mindmaze.cards import Riddle

CARD = Riddle(id="piano", story="Ben sneezed during his piano practice.", solution="It was a recording.")


@pytest.mark.parametrize(
    ("said", "statement"),
    [
        ("was the old man hurt", "the old man was hurt"),
        ("did he like the piano", "he did like the piano"),
        ("he was ill wasn't he", "he was ill"),
        ("wasn't he ill", "he was ill"),
        ("was he not ill", "he was not ill"),
        ("had this guy seen it", "this guy had seen it"),
        ("is it because he was ill", "he was ill"),
    ],
)
def test_the_claim_is_found_in_a_question(said, statement):
    saying = read_saying(said, CardWording(CARD).pairs)
    assert (" ".join(saying.statement), saying.open) == (statement, False)


@pytest.mark.parametrize("said", ["why did he sneeze", "so um what was he playing", "explain it"])
def test_open_questions(said):
    assert read_saying(said, CardWording(CARD).pairs).open


@pytest.mark.parametrize(
    ("false", "true"),
    [
        ("Ben was ill.", "Ben was not ill."),
        ("He damaged the piano.", "he did not damage the piano."),
        ("He has an allergy.", "he does not have an allergy."),
        ("Someone saw something.", "nobody saw anything."),
        ("Everyone was asleep.", ""),
    ],
)
def test_a_false_fact_is_restated_as_a_plain_true_sentence_or_not_at_all(false, true):
    assert true_sentence(Fact(false, "no"), {"ben"}) == true
