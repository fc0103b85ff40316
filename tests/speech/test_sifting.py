import pytest

from voicehost.speech.hearing import Alternative, Expected, Heard
from voicehost.speech.recognition.sifting import Candidate, sift

ITEMS = (("Austria", "it's Austria"), ("Australia",))
COMMANDS = (("challenge",), ("challenge Ann",), ("challenge Dan",))
EXPECTED = Expected(ITEMS + COMMANDS, answers=2)


def sifted(transcript, *chances, expected=EXPECTED):
    return sift(transcript, [Candidate(*entry) for entry in enumerate(chances)], expected)


def test_a_likely_phrase_replaces_the_transcript():
    assert sifted("Ostrich.", 0.9, 0.05) == Heard("Austria")


def test_two_close_phrases_are_both_offered():
    assert sifted("Australia.", 0.48, 0.42) == Heard(
        "Austria", doubtful=True, alternatives=(Alternative("Australia", 0.42),)
    )


def test_an_unlikely_phrase_cannot_get_in_as_a_transcript():
    assert sifted("It's Austria.", 0.1).doubtful


def test_nor_can_a_word_that_sounds_like_it():
    assert sifted("Austrian.", 0.1).doubtful
    assert not sifted("I'd go for Austria.", 0.1).doubtful


def test_an_answer_in_the_speakers_own_words_is_not_bent_into_a_command():
    expected = Expected((("scores",),), open_ended=True)
    assert sifted("Sports.", 0.8, expected=expected) == Heard("Sports.")
    assert sifted("Scores.", 0.8, expected=expected) == Heard("scores")


def test_a_sure_command_with_an_unsure_name_is_the_bare_command():
    assert sifted("Challenge and.", 0, 0, 0.05, 0.47, 0.47) == Heard("challenge")


def test_a_number_or_a_command_with_a_name_needs_no_more_than_an_answer():
    expected = Expected((("two",), ("challenge Ann",), ("help",)), vocabulary=(("Ann",),))
    doubts = [sift("Hm.", [Candidate(group, 0.76)], expected).doubtful for group in range(3)]
    assert doubts == [False, False, True]


def test_a_shout_needs_no_transcript_but_is_asked_about_when_in_doubt():
    assert sifted("Chalet.", 0.7, expected=Expected(COMMANDS)).doubtful
    assert sifted("Chalet.", 0.7, expected=Expected(COMMANDS, wary=True)) == Heard("challenge")
    assert sifted("Challenge.", 0.6, expected=Expected(COMMANDS, wary=True)).doubtful


@pytest.mark.parametrize(
    "transcript", ["the", "Huh?", "You", "Thank you.", "you you you you", "(music)", "[Applause] ♪"]
)
def test_stock_inventions_are_no_words(transcript):
    assert sifted(transcript) == Heard("")


@pytest.mark.parametrize(
    ("transcript", "text"), [("Paris Paris Paris", "Paris"), ("four four", "four four"), ("the paris", "the paris")]
)
def test_a_loop_is_said_once(transcript, text):
    assert sifted(transcript) == Heard(text)


def test_a_number_that_is_also_the_transcript_needs_little_more():
    def heard(transcript):
        return sifted(transcript, 0.3, expected=Expected((("two",),)))

    assert heard("Too,") == Heard("two") and heard("Here,").doubtful
