"""What three whole evenings found: questions about the past, changes of game, corrections and bedtime."""

from dataclasses import replace

import pytest

from tests.support.hosting import CARDS, WIN, game, lobby
from tests.support.table import Table


def finish(name, winner, points):
    table = game(name, new=True)
    reply = table.say(f"/score {winner} {points}", *["/finish"] * (points < 30))
    table.evening.close()
    return reply


def holding(*items, **more):
    card = replace(CARDS[0], items=items, odd=items[-1], **more)
    return Table.of("gomental", cards=(card, *CARDS[1:]))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who's won the most at Go Mental?", "Counting only Go Mental. Ann has won the most, with 2 wins."),
        ("how many Go Mental games has Bob won?", "Bob has won 0 out of 2 games."),
        ("who won the riddles last time?", "Counting only MindMaze. Bob won last time, with 9 points."),
        ("how many games have we played altogether?", "I have 3 games on record."),
        ("what's the all-time leaderboard?", "Ann has won the most, with 2 wins. Then it's Bob 1."),
        ("so where does that leave us overall?", "Ann has won the most"),
        ("have I ever beaten Ann? it's Bob asking", "Ann has won the most"),
        ("if Bob wins this does he draw level with Ann overall?", "Ann has won the most"),
        ("who's best at MindMaze?", "Counting only MindMaze. Bob has won the most"),
        ("has Bob ever lost a challenge before tonight?", "I can't tell you that"),
        ("who won the first game again", "Bob won the first game"),
    ],
)
def test_a_question_about_the_past_gets_its_own_answer(question, answer):
    finish("mindmaze", "Bob", 9), finish("gomental", "Ann", 30), finish("gomental", "Ann", 30)
    assert answer in game(new=True).say(question)


def test_a_game_that_was_never_finished_borrows_no_other_games_record():
    finish("gomental", "Ann", 30)
    assert "no finished game for MindMaze" in game(new=True).say("who won MindMaze last time?")


def test_drawing_level_at_the_top_is_called():
    replies = [finish("gomental", name, 30) for name in ("Ann", "Ann", "Bob", "Bob")]
    assert ["level at the top with Ann" in reply for reply in replies] == [False, False, False, True]


@pytest.mark.parametrize(("said", "item"), [("the spy one", "Spyglass"), ("the hour one", "Hourglass")])
def test_part_of_a_long_word_picks_its_item(said, item):
    reply = holding("Sundial", "Marked candle", "Hourglass", "Spyglass").say(said)
    assert item in reply and "?" not in reply.split(item)[1][:1]


@pytest.mark.parametrize(
    "said", ["let's play riddles instead", "it's getting late, let's stop this one and do the riddles"]
)
def test_a_change_of_game_names_the_winner_and_goes_on(said):
    table = game()
    assert "change games?" in table.say(*WIN, said)
    reply = table.say("yes")
    assert "Ann wins" in reply and "play again" not in reply
    table.say("yes")
    assert table.view.game == "mindmaze" and table.view.asking == "question"


@pytest.mark.parametrize("said", ["It's bedtime, so who won?", "no Cy, it's bedtime"])
def test_bedtime_brings_an_offer_to_finish(said):
    table = game()
    assert "end the game here" in table.say(*WIN, said)
    assert "Ann wins" in table.say("yes")


def test_asking_who_is_winning_brings_none():
    assert "end the game" not in game().say(*WIN, "who's winning?")


@pytest.mark.parametrize("said", ["that's us done, good night", "no Cy, it's bedtime"])
def test_a_good_night_after_the_game_is_returned(said):
    assert "Goodbye!" in game().say("/score Ann 30", said)


def test_a_stray_yes_after_the_goodbye_starts_nothing():
    table = game(child="Cy")
    assert "Goodbye!" in table.say("/score Ann 30", "one more card", "good night")
    assert table.say("yes") == "" and table.view.asking is None


def test_one_more_is_put_to_the_grown_ups_when_a_child_plays():
    table = game(child="Cy")
    assert "Grown-ups" in table.say("/score Ann 30", "one more card")
    table.say("yes")
    assert table.view.asking == "odd"


@pytest.mark.parametrize(("said", "asking"), [("Cy's back, carry on", "odd"), ("no, don't carry on", "paused")])
def test_carry_on_counts_after_a_remark(said, asking):
    table = game()
    table.say("pause", said)
    assert table.view.asking == asking


@pytest.mark.parametrize("said", ["move that point to Bob", "give that point to Bob, not Ann"])
def test_a_point_that_is_moved_comes_off_the_other_player(said):
    table = game()
    table.say("/right", said, "yes")
    assert table.standing[2] == (0, 1, 0)


def test_regulars_need_only_name_the_game():
    finish("gomental", "Ann", 30)
    table = lobby()
    table.say("same players", "yes", "Go Mental, and make it first to fifteen")
    assert (table.view.asking, table.view.track) == ("odd", 15)


def test_a_game_is_described_in_set_up():
    assert "odd one out" in lobby().say("what's go mental?")


def test_a_meaning_is_borrowed_unless_it_gives_the_link_away():
    items = ("Pillow", "Brick", "Anvil", "Kettle")
    assert "Pillow can mean: " in holding(*items).say("what's a pillow?")
    telling = holding(*items, connection="Soft, for your head, in bed", accept=("A cushion to sleep on",))
    assert "gives the game away" in telling.say("what's a pillow?")


def test_why_about_the_card_in_play_does_not_get_the_last_card():
    table = game()
    table.say(*WIN)
    assert "when it's over" in table.say(f"why isn't it the {table.view.options[0]}")


def test_the_order_of_turns_is_told():
    assert "Next comes Bob, then Cy." in game().say("when is it my turn")


def test_remarks_stop_on_request():
    table = game()
    assert "remarks to myself" in table.say("can you cut the commentary a bit")
    assert "moment" not in table.say(*WIN, "/score Ann 30")


def test_nobody_on_go_is_told_that_four_came_off():
    assert "That leaves Bob on 0." in game().say("/steal Bob", "/wrong")


def test_a_riddles_present_worth_is_told():
    table = game("mindmaze")
    worth = table.evening.conversation.state.worth
    assert f"worth {worth - 1} points now" in table.say("/hint", "how many points is it worth now")


def test_a_correction_gives_the_pick_back_to_whoever_made_it():
    table = holding("Sundial", "Marked candle", "Hourglass", "Spyglass")
    assert "did I mishear" in table.say("sundial", "no she said the spy one, she meant spyglass")
    table.say("yes", "spyglass")
    assert table.standing == ("Ann", "connection", (1, 0, 0))


def test_a_remark_on_a_player_removes_nobody():
    reply = game().say("hang on, can we make it first to twenty, Bob hasn't even had a go")
    assert "first to 20" in reply and "Bob" not in reply


def test_the_riddle_one_is_not_a_rematch():
    table = game()
    table.say("/score Ann 30", "well done our Ann. let's have a go at the riddle one now, same lot, you do the reading")
    assert table.view.game == "mindmaze"


@pytest.mark.parametrize("said", ["aye that's the lot of us", "first to fifteen, Bob's on earlies"])
def test_names_read_back_survive_a_reply_in_dialect(said):
    table = lobby()
    reply = table.say("Go Mental", "Ann, Bob and Cy", said)
    assert [*table.view.scores] == ["Ann", "Bob", "Cy"] and "Earlies" not in reply


def test_names_that_come_with_the_game_are_no_team():
    table = lobby()
    table.say("Go Mental with Jacob and Naomi", "yes", "yes")
    assert [*table.view.scores] == ["Jacob", "Naomi"]
