"""The Moderator's grammar."""

import pytest

from voicehost.games.mindmaze.answering.facts import CardWording, Fact
from voicehost.games.mindmaze.answering.grammar import completed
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


@pytest.mark.parametrize(
    ("before", "fragment", "claim"),
    [
        ("he hid it under the bed", "in the shed", "he hid it in the shed"),
        ("he did bury the ring", "in the lawn", "he did bury the ring in the lawn"),
        ("it was in a box of matches", "on his arm", "it was on his arm"),
        ("he was not hurt", "in the leg", ""),
        ("he hid it", "in fact he was ill", ""),
        ("he hid it", "the shed", ""),
        ("", "in the shed", ""),
    ],
)
def test_a_fragment_goes_on_from_the_last_claim(before, fragment, claim):
    assert completed(tuple(fragment.split()), tuple(before.split())) == tuple(claim.split())
