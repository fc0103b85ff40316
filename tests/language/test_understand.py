from dataclasses import replace

import pytest

from tests.language import situations
from tests.language.situations import (
    CONFIRM,
    CONNECTION,
    GAME,
    JUDGE,
    MODERATED,
    NAME,
    ODD,
    QUESTION,
    READY,
    VOTE,
    WAKE,
    WHO,
    holding,
    offering,
)
from tests.language.written import cases, shares
from tests.support.meanings import TALK, Doubt, intents_in, named, understood
from tests.support.table import meaning
from voicehost.games.gomental.connection import Connection
from voicehost.speech.hearing import Alternative, Heard
from voicehost.understanding.endpointing import completeness
from voicehost.understanding.intents import (
    Choice,
    Command,
    Reply,
    Verdict,
)
from voicehost.understanding.readings import understand


@pytest.mark.parametrize(
    ("name", "least_correct", "most_wrong"),
    [("picks", 0.96, 0.01), ("verdicts", 0.98, 0.01), ("commands", 1, 0), ("table_talk", 0.95, 0.01)],
)
def test_the_tuning_cases_hold(name, least_correct, most_wrong):
    rows = cases(name)[:: 3 if name == "picks" else 1]
    outcomes = shares(rows, JUDGE, commands_count=name in ("commands", "table_talk"))
    assert outcomes["correct"] >= least_correct
    assert outcomes["wrong"] <= most_wrong


def test_a_connection_goes_to_its_judge():
    ruling = understood("they're all chess pieces", CONNECTION).judged
    assert isinstance(ruling, Connection)
    assert ruling.got == "right"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Was it on purpose? Yes.", Verdict("yes", question="Was it on purpose?")),
        ("solved by Bob", Verdict("solved", solver="Bob")),
        ("yes, Priya's got it", Verdict("solved", solver="Priya")),
        ("yes, carry on", Verdict("yes")),
        ("yes in a minute darling", TALK),
    ],
)
def test_a_human_moderator(said, expected):
    assert understood(said, MODERATED) == expected


@pytest.mark.parametrize(
    ("said", "is_open"), [("did she do it on purpose", False), ("why did she put the keys there", True)]
)
def test_a_question_to_a_human_moderator(said, is_open):
    question = understood(said, MODERATED)
    assert (question.act, question.judged.got == "open") == ("question", is_open)


@pytest.mark.parametrize(
    ("said", "situation", "expected"),
    [
        ("yes please", CONFIRM, Reply(True)),
        ("uh huh", CONFIRM, Reply(True)),
        ("yes, I mean no", CONFIRM, Reply(False)),
        ("I was just thinking aloud", CONFIRM, Reply(False)),
        ("no you can't have another biscuit", CONFIRM, TALK),
        ("what's the score", CONFIRM, Command("scores")),
        ("we'll allow it", VOTE, Reply(True)),
        ("that should count", VOTE, Reply(True)),
        ("we're split", VOTE, Reply(False)),
        ("two say yes and two say no", VOTE, Reply(False)),
        ("knight", offering("Knight", "Rook"), Choice("Knight")),
        ("the second one", offering("Knight", "Rook"), Choice("Rook")),
        ("neither", offering("Knight", "Rook"), Reply(False)),
        ("the first one", offering("Knight"), Choice("Rook")),
        ("the first one", offering("Cy", "Bob"), named("Cy")),
        ("bob", offering("Cy", "Bob"), named("Bob")),
    ],
)
def test_replies(said, situation, expected):
    assert understood(said, situation) == expected


@pytest.mark.parametrize(("said", "yes"), [("yes, stop", True), ("no, carry on", False)])
def test_a_reply_comes_before_what_goes_with_it(said, yes):
    assert intents_in(understood(said, CONFIRM))[:1] == (Reply(yes),)


def test_another_pick_may_come_with_a_no():
    assert understood("no, raven", offering("Rook")) in (Choice("Raven"), (Reply(False), Choice("Raven")))


@pytest.mark.parametrize(
    ("said", "situation", "expected"),
    [
        *((said, ODD, "complete") for said in ("raven", "I think it's the raven", "the third one", "challenge Bob")),
        *((said, ODD, "trailing") for said in ("raven because", "rook no wait", "challenge", "I think it's", "um")),
        ("rook raven", ODD, "unknown"),
        ("virginia", holding("Virginia", "Virginia Beach", "Ohio", "Utah"), "unknown"),
        ("the others are um", CONNECTION, "trailing"),
        ("they're all", CONNECTION, "trailing"),
        ("they're chess pieces", CONNECTION, "unknown"),
        *((said, CONNECTION, "unknown") for said in ("it's where they come from", "things you see with")),
        ("they all come from", CONNECTION, "trailing"),
        ("did she", QUESTION, "trailing"),
        ("what was she afraid of?", QUESTION, "unknown"),
        ("not important", MODERATED, "complete"),
        ("yes it is", CONFIRM, "complete"),
        ("Bob", WHO, "complete"),
        ("Ann and", NAME, "trailing"),
    ],
)
def test_completeness(said, situation, expected):
    assert completeness(Heard(said), situation.context) == expected


@pytest.mark.parametrize("situation", [ODD, WHO, offering("Rook", "Raven"), VOTE, MODERATED, READY, WAKE, GAME, NAME])
@pytest.mark.parametrize(
    "said", ["", "?!", "\x00\x1b[2J", "'", "🙂", "{}", "and " * 200, "x" * 5000, "9" * 900 + " cards"]
)
def test_nonsense_changes_nothing(said, situation):
    assert understood(said, situation) in (TALK, Doubt())
    assert completeness(Heard(said), situation.context) != "complete"


def test_a_foreseen_pick_keeps_its_reason_however_terse():
    ask = situations.asked("odd", replace(situations.CHESS, connection="Cinderella"))
    (best, *_) = understand(Heard("Raven, because cinderella", foreseen=True), ask.context, meaning())
    assert (best.intents[0].option, best.intents[0].reason.judged.got) == ("Raven", "right")


@pytest.mark.parametrize("ask", [CONNECTION, QUESTION])
def test_talk_that_sounds_more_like_a_sentence_on_the_card_is_asked_for_again(ask):
    likelier = Alternative(ask.expected.sentences[0][0], 0.8)
    assert understood(Heard("Has anyone fed the cat?", True, (likelier,), chance=0.4), ask) == Doubt()


def test_a_garbled_connection_is_asked_for_again_though_it_reads_as_talk():
    garbled, fair = (Heard("Has anyone fed the cat?", doubtful=True, chance=chance) for chance in (0.05, 0.5))
    assert (understood(garbled, CONNECTION), understood(fair, CONNECTION)) == (Doubt(), TALK)
    assert understood(garbled, QUESTION) is TALK


def test_a_word_that_goes_first_is_no_request_about_the_order_of_play():
    ask = situations.asked("connection", replace(situations.CHESS, connection="Ear ___"))
    assert understood("ear goes first", ask).judged.got == "right"
    assert understood("Bob goes first", ask) == Command("goes_first", "Bob")


@pytest.mark.parametrize("said", ["Steal drums,", "steal wool"])
def test_a_steal_that_runs_into_something_off_the_card_is_checked(said):
    assert understood(said, ODD) == Doubt((Command("steal"),))
