import random
from dataclasses import replace

import pytest

from tests.support.table import DECK_FILES, Table, plan_for
from voicehost.decks.library import read_deck
from voicehost.dialogue.plan import set_up
from voicehost.saving import saves
from voicehost.settings import Settings

RIDDLES = read_deck(DECK_FILES["mindmaze"]).cards
NO = "were the keys broken"
SOLUTION = "the keys were a reminder so she would not forget to take home the cake in the fridge"


def counts(table):
    return table.view.details["asked"], table.view.details["hints"]


@pytest.fixture
def table():
    return Table.of("mindmaze")


@pytest.fixture
def moderated():
    table = Table.of("mindmaze", moderator="players")
    table.say("ready")
    return table


def test_the_host_answers_from_the_card_and_calls_on_the_next_player(table):
    assert table.say("was there a cake in the fridge").startswith("Yes")
    reply = table.say(NO)
    assert reply.startswith("No")
    assert "Cy" in reply
    assert table.say(NO)[:2] == reply[:2]
    assert counts(table) == (3, 0)


@pytest.mark.parametrize("question", ["why did she do it", "was it day or night"])
def test_an_open_question_is_handed_back_uncounted(table, question):
    assert "yes or no" in table.say(question)
    assert (table.view.player, counts(table)) == ("Ann", (0, 0))


def test_three_questions_that_the_card_cannot_settle_bring_the_offer_of_a_hint():
    table = Table.of("mindmaze", cards=(replace(RIDDLES[0], yes=(), no=(), unimportant=()),))
    replies = [table.say(f"is it {word} keys fridge office son evening") for word in ("trombone", "bees", "welsh")]
    assert ["hint" in reply for reply in replies] == [False, False, True]
    assert not any("important" in reply for reply in replies)
    assert RIDDLES[0].hints[0] in table.say("yes")
    assert counts(table) == (0, 1)


def test_a_solution_scores_and_the_next_card_follows(table):
    reply = table.say(NO, SOLUTION)
    assert "Bob" in reply
    assert RIDDLES[0].solution in reply
    assert (table.standing, table.view.card) == (("Bob", "question", (0, 4, 0)), "r03")


@pytest.mark.parametrize("moderator", ["host", "players"])
def test_no_solution_or_unread_hint_is_spoken_early(moderator):
    table = Table.of("mindmaze", moderator=moderator)
    riddle, spoken = RIDDLES[0], table.opening + table.say("/ready")
    asides = ["read it again", "what do we know", "help", "how do you play", "scores", "whose turn is it", "hint"]
    for asked in range(24):
        spoken += "".join(map(table.say, asides))
        assert [hint in spoken for hint in riddle.hints] == [asked >= due for due in (6, 12, 18)]
        assert not any(secret in spoken for secret in (*riddle.solution.split(". "), *riddle.key))
        spoken += table.say("/no")
    assert riddle.solution in spoken


def test_the_host_makes_a_hint_from_a_fact_when_the_list_runs_out(table):
    reply = table.say("/hint", "/hint", "/hint", "/hint")
    assert any(fact in reply for fact in RIDDLES[0].yes)
    assert table.say("/hint") != reply


def test_the_recap_tells_what_has_been_established(table):
    assert "cake in the fridge" in table.say("was there a cake in the fridge", "what do we know")


def test_a_known_riddle_is_swapped_and_one_given_up_is_told(table):
    assert RIDDLES[0].solution not in table.say("I know this one")
    assert (table.view.card, table.view.player) == ("r03", "Ann")
    assert RIDDLES[1].solution in table.say("we give up", "yes")
    assert table.standing == ("Bob", "question", (0, 0, 0))


def test_basic_play_gives_hints_on_request_and_reminds_a_stuck_table():
    table = Table.of("mindmaze", "Ann", variant="basic", live=True)
    assert table.view.player is None
    assert "hint" in table.say(*[NO] * 6)
    assert "hint" in table.wait(45)
    assert RIDDLES[0].hints[0] in table.say("can we have a hint")
    table.say(SOLUTION)
    assert (table.view.asking, table.view.winners) == (None, ())


def test_the_moderator_reads_the_back_first():
    table = Table.of("mindmaze", moderator="players")
    assert table.standing == ("Ann", "ready", (0, 0, 0))
    assert "no screen" in table.opening
    table.say("host moderates")
    assert (table.view.asking, table.view.details["moderator"]) == ("question", None)


def test_the_host_keeps_quiet_while_the_table_flows(moderated):
    assert moderated.say("was she hiding the keys") == ""
    assert moderated.standing == ("Bob", "verdict", (0, 0, 0))
    assert [moderated.say(line) for line in ("nope", "did she say yes", "yep", "was it raining doesn't matter")] == [
        ""
    ] * 4
    assert (moderated.view.player, counts(moderated)) == ("Cy", (3, 0))
    assert "Was she hiding the keys? No." in moderated.say("what do we know")


def test_the_table_corrects_the_count_the_hint_and_the_solver(moderated):
    moderated.say("no", "no", "that didn't count")
    assert counts(moderated) == (1, 0)
    assert RIDDLES[0].hints[1] in moderated.say(*["no"] * 5, "we've had that hint")
    assert "Bob" in moderated.say("you've got it")
    moderated.say("no it was Cy who solved it")
    assert moderated.standing == ("Bob", "ready", (0, 0, 3))


def test_the_time_runs_out_but_the_card_is_finished():
    table = Table.of("mindmaze", end="minutes:1")
    table.say("/solved")
    table.evening.add_playing_time(61)
    assert "last riddle" in table.say("/no")
    table.say("/solved")
    assert table.view.winners == ("Ann", "Cy")


def test_the_tables_word_ends_the_game():
    table = Table.of("mindmaze", end="never")
    table.say("/solved Cy", "end the game", "yes")
    assert (table.view.asking, table.view.winners) == (None, ("Cy",))


@pytest.mark.parametrize("moderator", ["host", "players"])
@pytest.mark.parametrize("variant", ["competitive", "basic"])
def test_no_run_of_lines_breaks_the_host(moderator, variant):
    table, dice = Table.of("mindmaze", moderator=moderator, variant=variant, end="cards:9"), random.Random(1)
    lines = [
        *(NO, "ready", "ready", "yes", "no", "solved", "pass", "hint", "we give up", "I know this one", "skip"),
        *("that didn't count", "help", "pause", "carry on", "we've had that hint", "Bob solved it"),
        *("that's not what I said", "what do we know", "whose turn is it", "/undo", "/yes", "/no"),
        *("/unimportant", "/solved", "/solved Cy", "/hint", "/overrule", "/skip", "/add Eve", "/remove Bob"),
        *("/remove Ann", "/score Cy 9", "/right"),
    ]
    for _ in range(300):
        table.say(dice.choice(lines))
        assert table.view.asking or table.evening.conversation.state.over


def test_reading_it_again_repeats_the_hints_given_and_no_others(table):
    reply = table.say("/hint", "read it again")
    assert ("did not need to be cold" in reply, "Something else of hers" in reply) == (True, False)


def resumed(table):
    saves.close(table.evening.conversation.match)
    return Table(saves.resume())


@pytest.mark.parametrize(
    ("lines", "card"),
    [
        (["you moderate"], 0),
        (["/back", "you moderate"], 1),
        (["/back", "/skip", "/undo", "you moderate"], 1),
        (["ready", "/undo", "you moderate"], 1),
        (["/back", "/skip", "/back", "/undo", "you moderate"], 2),
        (["/skip", "/back", "/undo", "ready", "solved"], 2),
    ],
)
@pytest.mark.parametrize("resume", [False, True])
def test_whoever_has_seen_the_back_never_plays_that_card(lines, card, resume):
    table = Table.of("mindmaze", moderator="players")
    table.say("/repeat", *lines[:-1])
    table = resumed(table) if resume else table
    table.say(lines[-1])
    assert table.view.card == RIDDLES[card].id


@pytest.mark.parametrize("screen", ["phone", "console"])
def test_a_moderator_with_the_back_on_a_screen_is_taken_to_have_seen_it(screen):
    table = Table(saves.start(set_up(plan_for("mindmaze", moderator="players"), Settings())), back_shown_on=screen)
    assert "Ann may have seen the back" in table.say("you moderate")
    assert table.view.card == RIDDLES[1].id


def test_an_upheld_objection_names_the_answer_and_does_not_disown_it(table):
    assert NO in table.say(NO, "I object")
    assert "doesn't count" not in table.say("yes")
    assert table.standing[2] == (4, 0, 0)


def test_an_objection_to_a_guess_that_was_not_judged_credits_whoever_made_it(table):
    table.say(NO, "keys cake fridge reminder home", "I object", "yes")
    assert table.standing[2] == (0, 4, 0)


@pytest.mark.parametrize(("vote", "scores"), [("yes", (4, 0, 0)), ("no", (0, 0, 0))])
def test_the_table_may_object_to_a_solution_that_was_accepted(table, vote, scores):
    table.say(SOLUTION, "I object", vote)
    assert table.standing[2] == scores


@pytest.mark.parametrize("variant", ["competitive", "basic"])
def test_a_card_with_no_hints_offers_none(variant):
    bare = replace(RIDDLES[0], yes=(), no=(), unimportant=(), hints=())
    table = Table.of("mindmaze", cards=(bare,), variant=variant, live=True)
    assert "Would you like" not in table.say(*["keys cake fridge reminder home"] * 3)
    assert "ask for a hint" not in table.wait(45).replace(" me", "")
    assert "no hint" in table.say("give us a hint")


ALARM = replace(
    RIDDLES[0],
    story="Lena's alarm clock never rings, yet she is up at six every day that her neighbour is at home.",
    solution="Her neighbour starts his noisy motorbike at six. Her own clock has a flat battery.",
    hints=("She hears a noise.", "Her neighbour works early."),
    key=("The neighbour's motorbike wakes her up.", "The battery in her alarm clock is flat."),
    yes=("She hears a noise.", "The neighbour has a motorbike.", "The motorbike is noisy."),
    no=("She is deaf.", "The clock is broken."),
)
FIRST_IDEA, SECOND_IDEA = "she is woken by the neighbour's motorbike", "her clock's battery has run out"


@pytest.fixture
def alarm():
    return Table.of("mindmaze", cards=(ALARM, RIDDLES[1]))


def test_whoever_supplies_the_last_idea_solves_it(alarm):
    alarm.say(FIRST_IDEA, FIRST_IDEA)
    assert alarm.standing == ("Cy", "question", (0, 0, 0))
    alarm.say(SECOND_IDEA)
    assert alarm.standing[2] == (0, 0, 4)


def test_an_idea_survives_a_resume_and_the_undoing_of_later_moves(alarm):
    alarm.say(FIRST_IDEA, "is she deaf", "/undo")
    table = resumed(alarm)
    table.say(SECOND_IDEA)
    assert table.standing[2] == (0, 4, 0)


@pytest.mark.parametrize("correction", ["/undo", "/overrule", "that didn't count"])
def test_an_idea_that_is_taken_back_must_be_found_again(alarm, correction):
    alarm.say(FIRST_IDEA, correction, SECOND_IDEA)
    assert alarm.standing[2] == (0, 0, 0)


@pytest.mark.parametrize(
    "asking", ["what are we missing", "did I get it?", "so what else do you want", "didn't Bob just solve it"]
)
def test_the_host_says_which_part_is_open_and_keeps_it_secret(alarm, asking):
    reply = alarm.say(FIRST_IDEA, asking)
    assert ("1 of the 2" in reply, "alarm clock never rings" in reply, "battery" in reply) == (True, True, False)
    assert (alarm.view.player, counts(alarm)) == ("Bob", (1, 0))


def test_it_means_what_the_last_question_was_about(alarm):
    assert "Yes, the motorbike is noisy" in alarm.say("does the neighbour have a motorbike", "is it noisy")


def test_a_hint_that_has_come_out_is_skipped_at_no_cost(alarm):
    assert ALARM.hints[1] in alarm.say("can she hear something noisy", "does she hear a noise", "/hint")
    assert counts(alarm) == (2, 1)
