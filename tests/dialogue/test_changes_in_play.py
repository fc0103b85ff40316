"""Requests that change who does what, and questions about how the game is set."""

import pytest

from tests.support.hosting import game, lobby, resumed


def moderator(table):
    return table.view.details["moderator"]


def test_the_table_chooses_the_next_moderator():
    table = game("mindmaze", moderator="players", end="never")
    table.say("can Cy be the moderator instead", "yes")
    assert (moderator(table), table.view.card) == ("Cy", "r01")
    table.say("/ready", "let Bob moderate the next one", "yes")
    assert moderator(table) == "Cy"
    table = resumed(table)
    table.say("/solved")
    assert moderator(table) == "Bob"


def test_choosing_a_moderator_takes_the_role_from_the_host():
    table = game("mindmaze")
    table.say("/no", "can we choose the next moderator", "Cy", "yes", "/solved")
    assert moderator(table) == "Cy"
    table = lobby()
    table.say("/add Ann", "/add Bob", "let Bob moderate", "that's everyone")
    assert moderator(table) == "Bob"


@pytest.mark.parametrize(("wish", "next_card"), [("we'll moderate", "r03"), ("printed cards", None)])
def test_a_riddle_in_play_outlasts_a_change_of_moderator_or_cards(wish, next_card):
    table = game("mindmaze")
    assert "when this riddle is over" in table.say("/no", wish, "yes")
    table = resumed(table)
    table.say("/no")
    assert (table.view.card, table.view.details["asked"], moderator(table)) == ("r01", 2, None)
    table.say("/solved")
    assert (table.view.card, moderator(table), table.view.details["rules"]["moderator"]) == (
        next_card,
        "Bob",
        "players",
    )


def test_a_riddle_that_has_only_been_read_goes_to_the_new_moderator():
    table = game("mindmaze")
    table.say("we'll moderate", "yes")
    assert (table.view.card, moderator(table)) == ("r01", "Ann")


def test_the_host_can_be_asked_to_keep_the_role_after_all():
    table = game("mindmaze")
    table.say("/no", "we'll moderate", "yes", "you moderate", "/solved")
    assert (moderator(table), table.view.details["rules"]["moderator"]) == (None, "host")


def test_what_cannot_be_done_in_play_is_said_plainly():
    assert "a team in the middle of a game" in game().say("split the team")


def test_teams_are_split_in_set_up():
    table = lobby()
    table.say("/game gomental", "/team Owls=Ann,Bob", "/add Cy", "/child Bob", "split the team")
    assert ([*table.view.scores], table.view.details["children"]) == (["Ann", "Bob", "Cy"], ["Bob"])


@pytest.mark.parametrize("change", ["/add Dee", "/remove Cy", "/team Owls=Ann,Cy", "/team Owls=Bob,Cy", "/child Cy"])
def test_a_promised_vote_outlasts_a_change_of_seats_on_the_last_card(change):
    table = game()
    table.say("last card", "yes", "foot", "I object", change)
    while table.view.asking in ("odd", "connection"):
        table.say("pass")
    assert table.view.asking == "vote"


def test_the_table_is_told_when_a_vote_leaves_with_its_player():
    assert "no vote" in game().say("foot", "I object", "/remove Ann")


def test_a_name_that_is_nobodys_is_dropped_alone():
    table = lobby()
    table.say("Go Mental", "Ann, Bob, Cy and Dee", "no, there's nobody called Dee")
    assert [*table.view.scores] == ["Ann", "Bob", "Cy"]


def test_finishing_and_playing_the_other_game_is_one_request():
    table = game()
    reply = table.say("/right", "finish and play riddles instead", "yes")
    assert ("Ann wins" in reply, "play again" in reply, table.view.game) == (True, False, "mindmaze")
    table.say("yes")
    assert (table.view.asking, [*table.view.scores]) == ("question", ["Ann", "Bob", "Cy"])


def test_same_again_and_a_yes_start_the_game():
    game().evening.close()
    table = lobby()
    table.say("same again", "yes")
    assert (table.view.asking, [*table.view.scores]) == ("odd", ["Ann", "Bob", "Cy"])


def test_one_players_steals_are_counted_alone():
    reply = game().say("/steal Cy", "how many steals has Cy got")
    assert ("Cy has 9 steals" in reply, "Bob" in reply) == (True, False)


@pytest.mark.parametrize("variant", ["competitive", "basic"])
def test_questions_are_counted_on_request(variant):
    assert "2 questions" in game("mindmaze", variant=variant).say("/no", "/no", "how many questions have we had")


@pytest.mark.parametrize(
    ("name", "rules", "answer"),
    [
        ("gomental", {"timer": 45}, "45 seconds"),
        ("gomental", {}, "no time"),
        ("mindmaze", {"end": "minutes:9"}, "9 min"),
    ],
)
def test_the_time_limit_is_told(name, rules, answer):
    assert answer in game(name, **rules).say("what's the time limit?")
