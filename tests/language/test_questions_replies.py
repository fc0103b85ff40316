"""What the Moderator says on the built-in cards agrees with itself, and gives nothing away."""

import pytest

from tests.support.table import meaning
from voicehost.decks.library import built_in_decks
from voicehost.games.mindmaze.answering import QuestionJudge
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.lexicon import stems_in as stems
from voicehost.games.mindmaze.answering.replies import fact_behind, response
from voicehost.games.mindmaze.answering.saying import read_saying
from voicehost.games.mindmaze.cards import Riddle

CARDS = {card.id: card for deck in built_in_decks() if deck.game == "mindmaze" for card in deck.cards}
PILOT = Riddle(
    id="pilot",
    story="A pilot jumped from a plane. He fell to the ground but he didn't die.",
    solution="The plane was parked on the runway.",
)


@pytest.fixture(scope="module")
def judge():
    return QuestionJudge(meaning())


def near_questions(card):
    """A fact as it stands, and with its last word left off, for the facts that tell most of the key."""
    secret = stems(" ".join(card.key)) - stems(card.story)
    for listed, truth in ((card.yes, "yes"), (card.no, "no")):
        fact = max(listed, key=lambda fact: len(stems(fact) & secret))
        yield fact, truth
        yield fact.rsplit(" ", 1)[0], None


def test_on_every_card_no_reply_contradicts_its_fact_or_gives_away_the_key():
    """Whichever answer the model were to choose."""
    restated = 0
    for card in CARDS.values():
        back, secret = Back(card, meaning().embedder), stems(" ".join(card.key)) - stems(card.story)
        for said, listed_as in near_questions(card):
            saying = read_saying(f"Is it true that {said}", back.wording.pairs)
            for got in ("yes", "no", "unimportant"):
                answer = response(back.wording, saying, got, fact_behind(back, saying, got), "")
                told = stems(f"{answer.reply} {answer.known}".removeprefix("Right").removeprefix("In fact")) & secret
                assert told <= stems(f"is it true that {said}"), (card.id, said, answer)
                if answer.fact == said and listed_as:
                    assert answer.got == listed_as, (card.id, said, answer)
                restated += bool(answer.fact)
    assert restated > len(CARDS)


@pytest.mark.parametrize(
    ("card", "said", "rulings", "never"),
    [
        ("e04", "is he a flower", {"yes", "solved"}, "sunflower"),
        ("e04", "is he in the garden", {"yes"}, "sunflower"),
        ("h16", "was she in it", {"no", "unsure"}, "business"),
        ("h14", "does the gate think it's a car", {"yes", "solved", "unsure"}, "there is a gate"),
        ("h18", "are they sunglasses", {"yes"}, "polaris"),
        ("e15", "Were the family his neighbours?", {"no"}, "people"),
        ("h03", "is it phones", {"yes"}, "gps"),
        ("h03", "Does the cart smell?", {"no"}, "true that"),
        ("oj07", "is it the house with no decorations up", {"no", "unsure"}, "right"),
        ("m01", "was the snowman eating the fish fingers", {"no", "unsure"}, "sven"),
    ],
)
def test_a_reply_answers_what_was_asked_and_no_more(judge, card, said, rulings, never):
    answer = judge.answer(CARDS[card], said)
    assert answer.got in rulings
    assert never not in f"{answer.reply} {answer.known}".lower()


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Did he jump with a parachute?", "no"),
        ("Was the plane flying?", "no"),
        ("did he land in water", "no"),
        ("the plane was parked", "solved"),
    ],
)
def test_a_riddle_with_no_facts_is_playable(judge, said, expected):
    assert judge.answer(PILOT, said).got == expected


@pytest.mark.parametrize("said", ["the ink was red and the light was blue", "the paper was red and so was the light"])
def test_the_keys_words_in_the_wrong_relation_win_nothing(judge, said):
    assert judge.answer(CARDS["h04"], said).got != "solved"
