"""Whoever wrote a card never plays it."""

from dataclasses import replace

import pytest

from tests.support.table import Table, plan_for
from voicehost.decks.fields import card_from_dict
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


WRITTEN = {
    "gomental": {"items": ["Sparrow", "Carrot", "Robin", "Wren"], "odd": "Carrot", "connection": "Birds"},
    "mindmaze": {"story": "Siobhan bangs an empty bowl in her garden.", "solution": "Her hens run out for food."},
}


def write_in(table, game):
    card = card_from_dict(game, {**WRITTEN[game], "written_by": "Cy"})
    return table.evening.surroundings.homemade.save("phone", game, replace(card, id=""))


@pytest.mark.parametrize("game", WRITTEN)
def test_a_card_written_in_a_game_is_dealt_next_when_the_table_asks(game):
    table, cards = table_of(game, "Ann,Bob,Cy")
    card = write_in(table, game)
    assert "shall I deal your own cards next" in table.say("our own cards")
    assert "come next" in table.say("yes") and table.view.card == cards[0].id
    table.evening.surroundings.homemade.delete("phone", game, card.id)
    table.evening.close()
    table = Table(saves.resume())
    said = table.say("/skip")
    assert table.view.card == card.id and "Cy sits it out" in said
    assert table.say("/skip") and table.view.card == cards[1].id
    assert table.say("/undo", "/undo", "/undo", "/skip") and table.view.card == cards[1].id


def test_own_cards_outlast_a_reversed_ruling_and_are_not_dealt_twice():
    table, cards = table_of("gomental", "Ann,Bob,Cy")
    card = write_in(table, "gomental")
    table.say("/right", "our own cards", "yes", "/overrule", "/wrong", "/wrong")
    assert table.view.card == card.id
    assert "had all your own cards" in table.say("our own cards")
    assert table.say("/right", "/right") and table.view.card == cards[1].id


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
