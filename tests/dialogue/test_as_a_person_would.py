"""What a human host would simply do, and how one would put it."""

from dataclasses import replace

import pytest

from tests.support.hosting import CARDS, WIN, game, lobby, resumed
from tests.support.table import Table
from voicehost.dialogue import listener
from voicehost.games.mindmaze import moderating
from voicehost.games.mindmaze.response import Gap, Response
from voicehost.saving import saves
from voicehost.understanding.combining import Reading
from voicehost.understanding.intents import Command, GivePoints, Join, OwnWords, RuleWish, Verdict

OVER = "/score Ann 30"
ITEMS = CARDS[0].items
WRONG = next(item for item in ITEMS if item != CARDS[0].odd)


@pytest.fixture
def meaning(monkeypatch):
    """Gives words that are read as these intents, since how sure the tagger is depends on its training."""

    def words_for(*intents, chance=1.0):
        real, readings = listener.understand, [Reading(intents, chance)]
        monkeypatch.setattr(listener, "understand", lambda h, *rest: readings if h.text == "…" else real(h, *rest))
        return "…"

    return words_for


def test_rules_that_only_the_other_game_has_ask_for_it(meaning):
    table = game()
    assert "no such rule" not in table.say(OVER, meaning(RuleWish("card_count", 3), RuleWish("host_moderates")))
    table.say("yes")
    assert (table.view.asking, table.view.details["rules"]["end"]) == ("question", "cards:3")


@pytest.mark.parametrize("said", ["aye, MindMaze", "MindMaze"])
def test_a_game_named_in_reply_to_an_offer_is_the_one_played(said):
    table = game()
    assert "another game?" in table.say(OVER, "easy ones")
    assert "easy riddles" in table.say(said)
    assert table.view.game == "mindmaze"


def test_the_same_people_are_not_checked_after_a_game():
    table = game()
    table.say(OVER, "let's try the riddle game now, same people, and you be the moderator")
    assert (table.view.asking, [*table.view.scores]) == ("question", ["Ann", "Bob", "Cy"])


@pytest.mark.parametrize("said", ["yep, and just three riddles", "aye, same folk"])
def test_a_yes_with_more_still_begins_the_game(said):
    table = game()
    table.say(OVER, "let's play MindMaze", said)
    assert table.view.asking == "question"


def test_a_new_name_is_said_and_understood():
    table = Table.of("gomental", "Ann,Grandad Hughie,Cy")
    assert "say Hughie for Grandad Hughie" in table.say("just call me Hughie")
    assert "Ann 0, Hughie 0" in table.say("yes", "scores")
    reply = table.say("change Cy's name to Morag", "yes", "challenge Morag")
    assert "Morag" in reply and "Cy" not in reply and table.view.player == "Cy"


def test_who_starts_can_change_until_somebody_plays():
    table = game()
    table.say("hang on, Cy's to go first", "yes")
    assert table.view.player == "Cy"
    assert "We've begun" in table.say("/right", "Bob goes first")
    table = resumed(table)
    table.say(OVER)
    table.evening.close()
    assert saves.resume() is None


def test_a_starter_with_no_name_is_asked_for():
    table = lobby()
    assert "Who's to go first?" in table.say("/game gomental", "/add Ann", "/add Bob", "let the wean go first")
    assert "Bob will start" in table.say("Bob")


def test_how_many_more_counts_the_games_own_riddles(meaning):
    assert "2 more riddles" in game("mindmaze", end="cards:3").say(meaning(Command("cards_left")))


def test_one_item_is_repeated_by_its_place():
    reply = game().say("sorry, what was the third one?")
    assert [item in reply for item in ITEMS] == [False, False, True, False]


@pytest.mark.parametrize("said", ["och let her have another go, she's only nine", f"no wait, I meant the {ITEMS[1]}!"])
def test_another_go_is_put_to_the_table(said):
    table = game()
    assert "shall Ann have that go again" in table.say(WRONG, said)
    table.say("yes")
    assert table.standing == ("Ann", "odd", (0, 0, 0))


def test_nobody_passes_for_another_player(meaning):
    table = game()
    assert "isn't Cy's go" in table.say(meaning(Command("pass", "Cy")))
    assert table.view.player == "Ann"


def test_a_vote_holds_up_neither_the_story_nor_the_next_question():
    table = game("mindmaze")
    reply = table.say("skip", "read it one more time please")
    assert table.evening.conversation.state.card.story in reply and table.view.asking == "vote"
    assert "Nobody said yes" in table.say("was anybody hurt?")
    assert table.view.asking == "question"


def test_a_proposal_does_not_vanish_without_a_word():
    assert "Nobody said yes" in game().say("easy ones", WRONG)
    table = game(live=True)
    table.say("easy ones")
    assert "Nobody said yes" in table.wait(11)


@pytest.mark.parametrize(("rules", "reply"), [({}, "Not yet!"), ({"variant": "basic"}, "Do you want a hint?")])
def test_only_what_can_be_done_is_checked(meaning, rules, reply):
    assert game("mindmaze", **rules).say(meaning(Command("hint"), chance=0.6)).startswith(reply)


@pytest.mark.parametrize(
    "said", ["it'll be the first bus", f"whit in the name of God is a {WRONG}", "that'll be the second post"]
)
def test_a_remark_or_a_question_is_no_pick(said):
    table = game()
    table.say(said)
    assert table.standing == ("Ann", "odd", (0, 0, 0))


def test_the_grounds_of_an_objection_are_no_pick():
    assert "ruled out" not in game().say(WRONG, f"I object! {WRONG} is the only one that's made of ice")


@pytest.mark.parametrize("word", ["wee", "peerie"])
def test_a_word_before_a_name_takes_no_seat(word):
    table = lobby()
    table.say("Go Mental", f"Morag, Callum and {word} Isla", "yes")
    assert len(table.view.scores) == 3


def test_saying_who_is_asking_is_not_joining(meaning):
    reply = game().say(meaning(Command("duel_cards"), Join("Cy")))
    assert reply.startswith("Cy has") and "already" not in reply


def test_a_point_that_is_claimed_changes_hands():
    table = game()
    table.say("/right", "that was my point", "Bob", "yes")
    assert table.standing[2] == (0, 1, 0)


def test_a_pick_with_its_reason_needs_one_vote():
    table = game()
    table.say(f"{WRONG}, because the others are all people", "I object")
    assert "are all people" in table.say(*WIN)
    assert table.say("yes").count("It counts!") == 1
    assert table.standing[1:] == resumed(table).standing[1:] == ("odd", (4, 0, 0))


def test_a_child_is_told_once_that_a_bonus_is_hard():
    table = Table.of("gomental", cards=tuple(replace(card, children=False) for card in CARDS))
    replies = [table.say(line) for line in ("/child Bob", "/wrong", "/undo", "/wrong")]
    assert sum("hard" in reply for reply in replies) == 1


def test_a_finished_game_is_not_saved_for_next_time():
    assert "I'll remember who won" in game(new=True).say(OVER, "save for later")


def test_a_table_that_was_close_is_on_the_right_track(meaning):
    close = OwnWords("was it so", Response("unsure", partial=True), "question")
    assert "right track" in game("mindmaze").say(meaning(close), "are we close")


def test_half_a_sentence_of_the_story_is_read_as_a_whole_one():
    script = game("mindmaze").evening.conversation.script
    moderating.say_what_is_missing(Gap(0, 1, begun=False, about="the animals were gone"), False, script)
    assert script.take()[-1].text.endswith("story. The animals were gone.")


def test_a_beginners_question_about_one_rule_leaves_the_card_in_play():
    table = game()
    assert "shout steal" in table.say("hang on, Cy's not played before, how does stealing work?")
    table.say(*WIN)
    assert table.standing[2] == (4, 0, 0)


@pytest.mark.parametrize("then", [["he's back, carry on"], ["pause", "carry on"]])
def test_carrying_on_calls_off_a_stop(then):
    table = game()
    table.say("stop", *then)
    assert table.view.asking == "odd"


def test_a_request_that_is_only_a_guess_is_talk(monkeypatch):
    guesses = [Reading((Command(act),), 0.3) for act in ("undo", "skip", "scores")]
    monkeypatch.setattr(listener, "understand", lambda *_: guesses)
    assert game().say("…") == ""


def test_a_complaint_about_an_answer_is_not_taken_for_a_mishearing():
    table = game("mindmaze")
    table.say("hang on, you told Bob you could eat it, you can't eat a rose")
    assert table.view.asking == "question"


def test_places_are_given_in_order():
    assert "Ann 30, Cy 5 and Bob 0" in game().say("/score Cy 5", OVER, "who came second?")


def test_a_winner_is_not_merely_in_the_lead(meaning):
    assert "lead" not in game().say(OVER, meaning(Command("who_leads")))


def test_with_no_turns_anybody_may_be_let_ask_first():
    table = game("mindmaze", variant="basic")
    assert table.say("/wrong", "let Cy ask first this time") == "Go ahead, Cy."


def test_an_exact_length_stands_for_a_vague_one():
    assert "way: first to 20?" in game().say("can we make it a shortish one, say first to twenty?")


def test_a_turn_after_a_bonus_is_explained_as_that():
    assert "only a bonus go" in game().say("/wrong", *WIN, "how come Dad gets another go?")


@pytest.mark.parametrize("said", ["say that hint again?", "no, just repeat the last hint"])
def test_a_hint_is_repeated_for_nothing(said):
    table = game("mindmaze")
    assert "haven't read out a hint" in table.say(said)
    reply, state = table.say("/hint", said), table.evening.conversation.state
    assert state.card.hints[0] in reply and state.play.hints == 1


def test_a_name_that_has_no_seat_is_asked_about(meaning):
    table = game()
    assert "Which player" in table.say(meaning(GivePoints("Dad", 2)))
    table.say("Bob", "yes")
    assert table.standing[2] == (0, 2, 0)


def test_a_seated_player_may_have_another_name():
    assert "say Jean for Cy" in game().say("just call me Jean", "Cy")


def test_an_objection_in_doubt_does_not_lapse_without_a_word(meaning):
    assert "Nobody said yes" in game().say(WRONG, meaning(Command("plea"), chance=0.6), CARDS[0].odd)


def test_a_moderators_half_agreement_is_not_counted(meaning):
    table = game("mindmaze", moderator="players")
    table.say("/ready", "was he alone?", meaning(Verdict("yes"), chance=0.6))
    assert table.evening.conversation.state.play.asked == 0
