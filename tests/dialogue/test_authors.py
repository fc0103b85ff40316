"""Whoever wrote a card never plays it."""

from dataclasses import replace

from tests.support.table import Table, plan_for
from voicehost.saving import saves


def table_of(game, players, *authors, only_theirs=False, **rules):
    cards = plan_for(game).decks[0].cards
    theirs = tuple(replace(card, written_by=author) for card, author in zip(cards, authors, strict=False))
    return Table.of(game, players, cards=theirs if only_theirs else theirs + cards[len(authors) :], **rules), cards


def test_a_players_own_card_waits_for_the_next_player_and_they_sit_it_out():
    table, cards = table_of("gomental", "Ann,Bob,Cy", "ann")
    assert (table.view.card, table.view.player) == (cards[1].id, "Ann")
    assert "Ann sits it out" in table.say("/wrong", "/wrong", "/wrong")
    assert (table.view.card, table.view.player) == (cards[0].id, "Bob")
    for line in ("/steal Ann", "/challenge Ann"):
        assert "Ann wrote this one" in table.say(line)
    view = table.view
    table.evening.close()
    table = Table(saves.resume())
    assert table.view == view
    table.say("/wrong", "/wrong")
    assert table.view.card != cards[0].id


def test_an_author_who_is_away_is_named_and_sits_out_on_joining():
    table, _ = table_of("gomental", "Ann,Bob", "Gran")
    assert "Here's one by Gran." in table.opening and "sits" not in table.opening
    assert "Gran wrote this one" in table.say("/add Gran", "/steal Gran")


def test_a_team_sits_out_its_members_card():
    table, _ = table_of("gomental", "Ann,Bob,Cy", "Dee")
    assert "Owls sit it out" in table.say("/team Owls=Cy,Dee") and table.view.may_steal == ("Bob",)


def test_the_author_of_a_riddle_is_passed_over_when_the_host_moderates():
    table, _ = table_of("mindmaze", "Ann,Bob,Cy", "Ann")
    assert "Ann sits it out" in table.opening
    assert [table.say("/no") and table.view.player for _ in range(2)] == ["Cy", "Bob"]
    assert "Ann wrote this one" in table.say("/solved Ann")


def test_a_riddle_waits_for_its_author_to_moderate():
    table, cards = table_of("mindmaze", "Ann,Bob,Cy", "Bob", moderator="players")
    assert table.view.card == cards[1].id
    assert "by Bob, who moderates it" in table.say("/ready", "/solved") and table.view.card == cards[0].id
    table, _ = table_of("mindmaze", "Ann,Bob", "Bob", only_theirs=True, moderator="players")
    assert table.view.moderator == "Bob"


def test_nobody_plays_their_own_riddle_alone():
    table, cards = table_of("mindmaze", "Ann", "Ann")
    assert table.view.card == cards[1].id
    table, _ = table_of("mindmaze", "Ann,Bob", "Ann")
    assert table.say("/no", "/remove Bob") and table.view.card == cards[1].id
    assert table_of("mindmaze", "Ann", "Ann", only_theirs=True)[0].view.asking is None
