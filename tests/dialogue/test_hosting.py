"""Explaining, teaching, clues, remarks and sounds."""

import random

import pytest

from tests.support.hosting import MISS, WIN, game, lobby, remembering, resumed
from voicehost.dialogue.hosts import host_of
from voicehost.dialogue.script import stock_lines
from voicehost.saving import saves

LINES = {game: stock_lines(host_of(game).folder()) for game in ("gomental", "mindmaze")}


def spoken(table):
    return [caption.text for caption in table.captions if caption.kind == "say"]


def rules_in(reply, name="gomental"):
    return [key[5:] for key, (rule, *_) in LINES[name].items() if key.startswith("rule_") and rule in reply]


# Explaining


@pytest.mark.parametrize(
    ("lines", "is_explained"),
    [(WIN, False), (MISS, True), (("/right", "/wrong", "/right"), True), (("/steal Bob", "/wrong"), True)],
)
def test_a_card_is_explained_when_the_table_missed_or_guessed(lines, is_explained):
    table = game()
    table.say(*lines[:-1])
    assert "Because of" not in " ".join(spoken(table))
    assert ("Because of o01." in table.say(lines[-1])) == is_explained


@pytest.mark.parametrize("question", ["why?", "explain that one", "why was it elbow? I don't get it"])
def test_why_is_about_the_last_card_and_never_the_one_in_play(question):
    table = game()
    assert "Because" not in table.say(question)
    table.say(*WIN, "/wrong")
    before = table.view
    reply = table.say(question)
    assert ("Because of o01." in reply, "o03" in reply, table.view) == (True, False, before)
    assert "Because" not in table.say("/undo", "/undo", "/undo", question)


# Teaching


def test_a_new_table_gets_each_rule_once_when_it_first_matters():
    table = game(new=True)
    steps = [table.opening, *map(table.say, (*WIN, "/wrong", *WIN, *WIN, *MISS))]
    taught = [rules_in(step) for step in steps]
    assert taught[:6] == [["odd"], ["connection"], ["steal"], ["bonus"], [], ["challenge"]]
    assert not any(taught[6:])
    table = resumed(table, **remembering())
    assert not rules_in(table.opening + "".join(map(table.say, (*WIN, *MISS))))


def test_a_table_that_has_finished_a_game_or_says_that_it_knows_hears_no_rules():
    table = game(new=True, track=8)
    assert not rules_in("".join(map(table.say, ("we know how to play", *WIN, *WIN))))
    table.evening.close()
    table = game(new=True)
    assert not rules_in(table.opening + "".join(map(table.say, (*WIN, *MISS))))
    assert rules_in(game("mindmaze", new=True).opening, "mindmaze") == ["by_host", "turns"]


def test_the_price_of_a_hint_is_given_with_the_first():
    table = game("mindmaze", new=True)
    assert [rules_in(table.say("/hint"), "mindmaze") for _ in range(2)] == [["priced_hint"], []]


@pytest.mark.parametrize("lines", [WIN, MISS, ("/steal Bob", *WIN), ("/challenge Bob", "/wrong")])
def test_a_practice_card_scores_and_spends_nothing(lines):
    table = game()
    before = table.view
    assert "practice" in table.say("we've never played")
    for line in lines:
        reply = table.say(line)
        assert (table.view.scores, table.view.details) == (before.scores, before.details)
    assert "Now it counts" in reply
    table = resumed(table)
    table.say(*WIN)
    assert table.standing == ("Ann", "odd", (4, 0, 0))


def test_practice_is_no_way_out_of_a_card_once_there_are_points():
    table = game()
    table.say(*WIN, "we've never played", *WIN)
    assert table.view.scores["Ann"] == 8
    table.say(*WIN)
    assert table.view.scores["Ann"] == 8


def test_a_practice_riddle_is_asked_for_in_set_up_and_is_not_one_of_the_games():
    table = lobby()
    table.say("/game mindmaze", "/add Ann", "/set end=cards:1", "we've never played this before")
    assert "practice" in table.say("that's everyone")
    table.say("/solved")
    assert table.standing == ("Ann", "question", (0,))
    table.say("/solved")
    assert table.view.winners == ("Ann",)


@pytest.mark.parametrize(
    ("question", "rules"),
    [
        ("what's this stealing business?", ["steal"]),
        ("how many points is a challenge", ["challenge"]),
        ("what's the difference between a steal and a challenge", ["steal", "challenge"]),
        ("how come he gets another go", ["connection"]),
        ("what's a bonus", ["bonus"]),
    ],
)
def test_a_question_about_a_rule_gets_that_rule_in_set_up_too(question, rules):
    assert rules_in(game().say(question)) == rules_in(lobby().say(question)) == rules


# Clues


@pytest.mark.parametrize(
    ("child", "clues", "before", "is_given", "scores"),
    [
        ("Ann", "children", (), True, (4, 0, 0)),
        ("Ann", "all", (), True, (4, 0, 0)),
        ("Ann", "none", (), False, (4, 0, 0)),
        (None, "children", (), False, (4, 0, 0)),
        (None, "all", (), True, (3, 0, 0)),
        ("Bob", "children", ("/wrong",), False, (0, 2, 0)),
        ("Bob", "all", ("/steal Bob",), False, (0, 4, 0)),
    ],
)
def test_who_gets_a_clue_and_at_what_price(child, clues, before, is_given, scores):
    table = game(child=child, clues=clues)
    table.say("/repeat", *before)
    assert ["Nudge" in table.say("can I have a clue") for _ in range(2)] == [is_given] * 2
    table = resumed(table)
    table.say(*WIN)
    assert table.standing[2] == scores


def test_only_whoever_asked_pays_for_a_clue():
    table = game(clues="all")
    table.say("/right", "/hint", "/wrong", "/right")
    assert table.standing[2] == (1, 1, 0)


def test_a_child_who_is_stuck_gets_the_clue_and_may_still_pass():
    table = game(child="Ann")
    assert ("Nudge" in table.say("I don't know"), table.view.player) == (True, "Ann")
    assert ("Nudge" in table.say("I don't know"), table.view.player) == (False, "Bob")
    assert "Nudge" not in game(child="Ann").say("pass")
    assert "Nudge" in game(child="Ann", live=True).wait(51)


def test_a_child_is_told_that_an_adults_bonus_is_hard():
    assert "hard" in game(child="Bob").say("/wrong")
    assert "hard" not in game(child="Cy").say("/wrong")


# A sense of occasion


def is_said(key, reply, **fields):
    return any(wording.format(**fields) in reply for wording in LINES["gomental"][key])


@pytest.mark.parametrize(
    ("lines", "remark", "fields"),
    [
        (WIN * 3, "run_of_cards", {"player": "Ann", "number": 3}),
        (("/steal Bob", "/wrong"), "steal_backfired", {"player": "Bob"}),
        (("/right", *MISS, *WIN), "takes_the_lead", {"player": "Bob"}),
        ((*WIN * 2, *MISS, *WIN * 3), "comeback", {"player": "Bob", "number": 8}),
        (("/score Ann 22", *WIN), "could_win", {"player": "Ann"}),
        (("/wrong", "/wrong", *WIN), "first_points", {"player": "Cy"}),
    ],
)
def test_the_host_remarks_on_the_game(lines, remark, fields):
    table = game(child="Cy" if remark == "first_points" else None)
    assert is_said(remark, table.say(*lines), **fields)
    assert not is_said(remark, table.say("/undo", lines[-1]), **fields)


def test_no_remark_comes_twice_even_across_a_resume():
    table = game()
    backfiring = [(f"/steal {name}", "/wrong") for name in ("Bob", "Cy", "Ann")]
    replies = [table.say(*lines) for lines in backfiring * 2]
    wordings = [wording.partition("{")[0] for wording in LINES["gomental"]["steal_backfired"]]
    assert [" ".join(replies).count(wording) for wording in wordings] == [1] * len(wordings)
    assert not any(wording in resumed(table).say(*backfiring[0]) for wording in wordings[:1])


def test_a_win_has_a_finale_and_the_evening_a_goodbye():
    table = game(track=8)
    finale = table.say("/steal Bob", *WIN, *WIN)
    assert ("Bob wins" in finale, is_said("best_was_a_steal", finale, player="Bob", text="Elbow")) == (True, True)
    table.say("play again", *WIN, *WIN)
    assert "Of our 2 games, Bob won 2." in table.say("thanks, that was fun. night night")


def test_wordings_go_on_turning_through_a_rematch():
    table = game("mindmaze", end="cards:1")
    for _ in range(4):
        table.say("/solved", "play again")
    assert spoken(table).count("Welcome to MindMaze!") == 1
    table = game(track=12)
    table.say(*WIN * 3, "play again", *WIN * 3, "play again", *WIN * 2)
    praises = [wording.partition("{")[0] for wording in LINES["gomental"]["connection_right"]]
    assert max(sum(line.startswith(praise) for line in spoken(table)) for praise in praises) == 1


@pytest.mark.parametrize("is_on", [True, False])
def test_sounds_mark_right_wrong_steal_and_win(is_on):
    host = game(track=4).evening.conversation
    host.surroundings.settings.sounds, chimes = is_on, []
    for line in (*MISS, "/steal Ann", *WIN):
        host.operate(line)
        chimes += [cue.chime for cue in host.take_cues() if cue.chime]
    assert chimes == [*["wrong"] * 3, "steal", "right", "right", "win"] * is_on


_ANYWHERE = (
    *("we've never played", "why", "/hint", "/undo", "/overrule", "/skip", "/yes", "/no", "I object", "I don't know"),
    *("/add Dee", "/remove Bob", "/remove Ann", "/child Cy", "/team Owls=Ann,Cy", "/finish", "/rematch", "/last"),
    *("/set cards=printed", "/set cards=host", "who won last time", "pause", "/resume"),
)
_ONLY_IN = {
    "gomental": (*WIN * 3, *MISS, "/steal Bob", "/challenge Cy", "/set clues=all"),
    "mindmaze": ("/no", "/solved", "/ready", "easy", "let Cy moderate", "/set moderator=players", "you moderate") * 2,
}


@pytest.mark.parametrize("name", _ONLY_IN)
@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_lines_breaks_the_host_or_its_saved_game(name, seed):
    table, dice = game(name, new=True), random.Random(seed)
    for _ in range(150):
        table.say(dice.choice((*_ANYWHERE, *_ONLY_IN[name])))
        assert table.view.asking or table.evening.conversation.state.over
    match = table.evening.conversation.match
    assert saves.last_played().state == match.state
