import csv
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.table import meaning
from voicehost.decks.library import built_in_decks, read_deck
from voicehost.games.mindmaze.answering import MOST_CHARACTERS, QuestionJudge
from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.response import Established
from voicehost.judge.meaning import Meaning

CARD = Riddle(
    id="shoe",
    story="Every night in the hotel, Marek locks his left shoe in the safe. It is an old shoe and worth nothing.",
    solution="Marek once flew home without his passport because he had left it in a hotel safe. Now he puts a shoe in "
    "with it. He cannot leave without noticing that a shoe is missing, so he always remembers to empty the safe.",
    hints=(
        "He is not afraid of thieves.",
        "There is something else in the safe.",
        "He once had trouble at an airport.",
    ),
    key=("The shoe is a reminder, so he will not leave his passport behind in the safe.",),
    yes=(
        "There is something else in the safe.",
        "His passport is in the safe.",
        "The shoe reminds him to take his passport.",
        "He travels a lot.",
        "Marek is forgetful.",
        "It is an ordinary shoe.",
        "He does it on purpose.",
        "He is an adult.",
        "He takes the shoe out in the morning.",
    ),
    no=(
        "Something is hidden inside the shoe.",
        "He is afraid of thieves.",
        "The shoe smells bad.",
        "He is a spy.",
        "He is injured.",
        "A dog chews his shoes.",
        "His passport is forged.",
    ),
    unimportant=("The colour of the shoe matters.", "The country matters.", "Marek's age matters."),
)
HELD_OUT = Path(__file__).parents[2] / "scripts" / "corpus" / "held_out" / "riddles"
SECRETS = ("passport", "remind", "airport")


def models():
    if not meaning().is_sound:
        pytest.skip("run `voicehost models get`")
    return meaning()


@pytest.fixture(scope="module")
def judge():
    return QuestionJudge(models())


def got(judge, said, card=CARD):
    answer = judge.answer(card, said)
    return answer.got if answer and answer.talk <= 0.5 else "none"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("does he travel a lot", "yes"),
        ("Is he a spy?", "no"),
        ("does the country matter", "unimportant"),
        ("was it a brown shoe", "unimportant"),
        ("is he about forty", "unimportant"),
        ("this might be way off but is he a spy", "no"),
        ("the shoe is a reminder so he wont leave his passport behind in the safe", "solved"),
        ("okay hang on let me think is he like a spy", "no"),
        ("not that it helps but was his shoe brown", "unimportant"),
        ("does he travel or something a lot", "yes"),
        ("why does he do it", "open"),
        ("was it day or night", "open"),
        ("is the shoe a trainer or a boot", "open"),
        ("shoe reminder passport safe forget", "unsure"),
        ("can you pass me the crisps", "none"),
        ("", "none"),
    ],
)
def test_plain_sayings(judge, said, expected):
    assert got(judge, said) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("does he have a bad memory", "yes"),
        ("is he a secret agent", "no"),
        ("does he do it by accident", "no"),
        ("is he a child", "no"),
        ("um okay does the shoe like stink or something", "no"),
        ("he has hidden diamonds in the heel and is smuggling them", "no"),
        ("its so he doesnt forget his passport in the safe", "solved"),
        ("oh i do this too it reminds him to take his passport out of the safe", "solved"),
    ],
)
def test_sayings_in_the_players_own_words(judge, said, expected):
    assert got(judge, said) == expected


@pytest.mark.parametrize(
    ("said", "expected", "reply"),
    [
        ("so he isn't injured", "yes", "Right, he is not injured."),
        ("so he wasn't hurt", "yes", "Right, he is not injured."),
        ("is he not an adult", "no", "In fact, he is an adult."),
    ],
)
def test_a_negative_question_gets_a_full_answer(judge, said, expected, reply):
    answer = judge.answer(CARD, said)
    assert (answer.got, answer.reply) == (expected, reply)


def test_isnt_he_asks_whether_he_is(judge):
    assert [got(judge, said) for said in ("isn't he an adult", "isn't he a spy")] == ["yes", "no"]


def test_a_loose_match_says_which_fact_it_answers(judge):
    answer = judge.answer(CARD, "is he a secret agent")
    assert (answer.reply, answer.known) == ("No, he is not a spy.", "He is not a spy.")


def test_part_of_the_solution_is_a_yes_and_is_pointed_out(judge):
    answer = judge.answer(CARD, "is his passport in the safe")
    assert (answer.got, answer.partial) == ("yes", True)
    assert not judge.answer(CARD, "is he an adult").partial


@pytest.mark.parametrize(
    "said",
    [
        "passport reminder",
        "reminder passport safe",
        "is it shoe reminder passport safe leave behind",
        "shoe passport reminder forget",
        "the shoe the passport the safe and the reminder",
        "the shoe is not a reminder and it is nothing to do with his passport",
        "he locks his left shoe in the safe every night",
    ],
)
def test_keywords_denials_and_the_story_solve_nothing(judge, said):
    assert got(judge, said) != "solved"


@pytest.mark.parametrize(
    "said",
    [
        "the shoe stops him forgetting his passport",
        "needing shoes makes him remember his passport",
        "missing shoe means passport isn't forgotten",
    ],
)
def test_a_sentence_with_few_little_words_is_no_heap_of_keywords(judge, said):
    assert got(judge, said) == "solved"


def test_one_idea_of_the_key_does_not_bring_the_other_with_it(judge):
    card = next(card for deck in built_in_decks("mindmaze") for card in deck.cards if card.id == "pp02")
    answer = judge.answer(card, "was it an egg and spoon race", Established((("he cheated", "yes"),)))
    assert (answer.got, answer.ideas) == ("yes", (0,))


@pytest.mark.parametrize("said", ["does he have a beard", "was it a Tuesday", "was the safe grey"])
def test_what_changes_nothing_is_unimportant_though_the_card_lists_none(judge, said):
    assert got(judge, said, replace(CARD, unimportant=())) == "unimportant"


@pytest.mark.parametrize(
    ("said", "expected"), [("can we rule out thieves", "yes"), ("can we rule out his passport", "no")]
)
def test_ruling_out_turns_the_answer_round(judge, said, expected):
    assert got(judge, said) == expected


def test_the_last_question_helps_with_one_that_leans_on_it(judge):
    cards = {card.id: card for deck in built_in_decks("mindmaze") for card in deck.cards}
    table = (HELD_OUT.parent / "judge" / "follow-ups.tsv").read_text().splitlines()[:31]

    def is_answered(row, answers):
        return judge.answer(cards[row["card"]], row["said"], Established(answers)).got == row["expect"]

    rows = list(csv.DictReader(table, delimiter="\t"))
    assert sum(is_answered(row, ((row["before"], "yes"),)) for row in rows) > sum(is_answered(row, ()) for row in rows)


def test_the_last_piece_of_an_idea_solves_it_after_the_rest(judge):
    said, earlier = "is the shoe there so he remembers it", Established((("his passport is in the safe", "yes"),))
    assert judge.answer(CARD, said, earlier).got == "solved"
    assert judge.answer(CARD, "is he an adult", earlier).got == "yes"


def test_the_same_question_gets_the_same_answer_whatever_came_before(judge):
    asked = ["is he a child", "does he lose things", "is he on holiday", "is there money in the safe"]
    forwards = [judge.answer(CARD, said) for said in asked]
    another = QuestionJudge(models())
    assert [another.answer(CARD, said) for said in reversed(asked)] == forwards[::-1]


@pytest.mark.parametrize(
    "said",
    [
        "is there a document in the safe",
        "is something forged",
        "is his id in there",
        "does the shoe help him",
        "did he once have trouble",
        "has he lost something before",
        "does he take something out of the safe",
    ],
)
def test_no_reply_or_recap_names_a_secret_that_the_question_did_not(judge, said):
    answer = judge.answer(CARD, said)
    told = "" if answer is None else f"{answer.reply} {answer.known}".lower()
    assert [secret for secret in SECRETS if secret in told] == []


def test_a_general_question_does_not_draw_out_the_particular(judge):
    card = replace(CARD, key=("His dog would chew the shoe.",), yes=("He has a dog.", "He is tidy."), no=())
    answer = judge.answer(card, "does he have an animal")
    assert "dog" not in answer.reply + answer.known


def test_the_recap_of_a_secret_fact_adds_nothing_to_the_players_words(judge):
    card = replace(CARD, key=("His passport is in the safe.", "The shoe is a reminder."))
    assert judge.answer(card, "is his passport in the safe").known == "His passport is in the safe."


@pytest.mark.parametrize(
    ("said", "hints"),
    [
        ("is he afraid of thieves", (0,)),
        ("is he scared of burglars", (0,)),
        ("is there anything else in the safe", (1,)),
        ("did he once have trouble at an airport", (2,)),
        ("did he have trouble at an airport", (2,)),
        ("does he travel a lot", ()),
        ("is he a spy", ()),
    ],
)
def test_hints_that_a_question_brings_out_are_noticed(judge, said, hints):
    assert judge.answer(CARD, said).hints_out == hints


@pytest.mark.parametrize(
    ("hint", "said", "is_out"),
    [
        ("There is already something else in the safe.", "is there something else in the safe", True),
        ("He is not afraid of thieves or spies.", "is he afraid of thieves or spies", True),
        ("He is not afraid of thieves or spies.", "is he afraid of thieves", False),
        ("He never travels by train or by boat.", "does he travel a lot", False),
    ],
)
def test_a_hint_is_out_once_all_that_it_tells_has_been_said(judge, hint, said, is_out):
    assert bool(judge.answer(replace(CARD, hints=(hint,)), said).hints_out) == is_out


def test_a_fact_that_tells_the_key_in_other_words_is_not_restated(judge):
    card = replace(CARD, yes=(*CARD.yes, "The shoe in the safe jogs his memory."))
    answers = [judge.answer(card, said) for said in ("is the shoe in the safe", "does the shoe in the safe help him")]
    assert not any("memory" in answer.reply + answer.known for answer in answers)


def test_made_up_hints_are_true_new_and_short_of_the_solution(judge):
    spare = judge.spare_facts(CARD)
    assert "He travels a lot." in spare
    assert set(spare) <= set(CARD.yes) - set(CARD.hints)
    assert "passport" not in " ".join(spare)


def test_a_card_with_no_facts_can_be_solved_and_has_no_made_up_hints(judge):
    bare = Riddle(id="bare", story=CARD.story, solution=CARD.solution)
    assert got(judge, bare.solution, bare) == "solved"
    assert judge.spare_facts(bare) == ()


@pytest.mark.parametrize(
    "said", ["?!", "is", "or or or", "not not not", "日本語ですか", "\ud800 is he", "was he " * 140]
)
def test_nonsense_settles_nothing(judge, said):
    assert got(judge, said) in {"none", "unsure", "open"}


def test_an_overlong_saying_is_refused_with_the_limit(judge):
    answer = judge.answer(CARD, "is he a spy " * MOST_CHARACTERS)
    assert answer.got == "unsure"
    assert str(MOST_CHARACTERS) in answer.why


def fresh_cases(table, deck="questions-fresh.toml"):
    """The card, saying and right answer of each row for cards that nothing was trained on."""
    cards = {card.id: card for card in read_deck(HELD_OUT / deck).cards}
    rows = csv.DictReader((HELD_OUT / table).read_text().splitlines(), delimiter="\t")
    return [(cards[row["card"]], row["said"], row["expect"]) for row in rows if row["card"] in cards]


def shares(judge, cases, **card_changes):
    rulings = [(got(judge, said, replace(card, **card_changes)), expected) for card, said, expected in cases]
    correct = sum(ruling == expected for ruling, expected in rulings)
    wrong = sum(ruling not in (expected, "unsure") for ruling, expected in rulings)
    return correct / len(cases), wrong / len(cases)


def test_unseen_cards_are_judged_well_enough(judge):
    correct, wrong = shares(judge, fresh_cases("questions-fresh.tsv")[:87])
    assert correct >= 0.75
    assert wrong <= 0.08


def test_with_no_models_it_is_unsure_rather_than_wrong():
    assert shares(QuestionJudge(Meaning()), fresh_cases("questions-fresh.tsv"))[1] <= 0.08


def test_few_statements_about_a_bare_card_are_answered_wrongly(judge):
    assert shares(judge, fresh_cases("questions-bare.tsv", "questions-bare.toml")[::2])[1] <= 0.1


def test_little_table_talk_is_answered(judge):
    assert shares(judge, fresh_cases("questions-talk.tsv", "questions.toml"))[1] <= 0.03


def test_few_near_misses_win(judge):
    cases = [row for row in fresh_cases("../judge/classroom.tsv", "../judge/classroom.toml") if row[-1] == "no"][:40]
    assert sum(got(judge, said, card) == "solved" for card, said, _ in cases) <= 0.1 * len(cases)


def test_a_childs_words_solve_an_unseen_card_that_has_only_a_key(judge):
    right = [case for case in fresh_cases("questions-children.tsv") if case[-1] == "solved"]
    assert shares(judge, right[::2], yes=(), no=(), unimportant=(), hints=())[0] >= 0.7


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("does he travel a lot", "yes"),
        ("He is a spy.", "no"),
        ("does the country matter", "unimportant"),
        (CARD.key[0], "solved"),
        (CARD.solution, "solved"),
        ("he is not a spy", "yes"),
        ("is he a secret agent", "unsure"),
        ("why does he do it", "unsure"),
        ("", "none"),
    ],
)
def test_without_the_models_only_the_cards_wordings_are_answered(said, expected):
    assert got(QuestionJudge(Meaning()), said) == expected


def test_without_the_models_a_riddle_is_still_solved_idea_by_idea():
    judge, card = QuestionJudge(Meaning()), replace(CARD, key=("His passport is there.", "The shoe is a reminder."))
    judge.prepare(card)
    first = judge.answer(card, "is the shoe a reminder")
    assert (first.got, first.ideas) == ("yes", (1,))
    so_far = Established(ideas=frozenset(first.ideas))
    assert (judge.gap(card, so_far).found, judge.spare_facts(card)) == (1, ())
    assert judge.answer(card, "his passport is there", so_far).got == "solved"
    assert [judge.overhear(card, said).got for said in ("why is it there", "is he ill")] == ["open", "unsure"]


@pytest.mark.parametrize("said", ["is he a spy", "does he travel a lot", CARD.solution], ids=range(3))
def test_the_cards_own_words_are_never_talk(judge, said):
    assert judge.answer(CARD, said).talk == judge.overhear(CARD, said).talk == 0


@pytest.mark.parametrize(
    ("said", "expected", "is_talk"),
    [
        ("why does he do it", "open", False),
        ("is he a secret agent", "unsure", False),
        ("who wants more tea", "open", True),
        ("can you pass me the crisps", "unsure", True),
    ],
)
def test_a_question_to_a_human_moderator_is_told_from_talk(judge, said, expected, is_talk):
    overheard = judge.overhear(CARD, said)
    assert (overheard.got, overheard.talk > 0.5) == (expected, is_talk)


@pytest.mark.parametrize(
    "said",
    [
        "we took the caravan down to the coast last year",
        "my brother had one of those and it never worked",
        "she's coming round on Thursday I think",
        "they've put the prices up again",
        "is the oven still on",
    ],
)
def test_table_talk_is_left_alone(judge, said):
    assert got(judge, said) == "none"


@pytest.mark.parametrize(
    "said", ["The shoe is a reminder, so he cannot leave without it", "He keeps his passport in the safe with it"]
)
def test_one_of_two_keys_is_only_part_of_the_way(judge, said):
    keys = ("The shoe is a reminder, so he cannot leave without it.", "He keeps his passport in the safe with it.")
    card = replace(CARD, key=keys)
    answer = judge.answer(card, said)
    assert (answer.got, answer.partial) == ("yes", True)
    assert got(judge, "His passport is in the safe and the shoe reminds him not to leave without it", card) == "solved"
