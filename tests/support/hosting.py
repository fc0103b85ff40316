"""Games by text on cards that have explanations and clues, with or without a memory of the family."""

from dataclasses import replace

from tests.support.table import DECK_FILES, Table, plan_for
from voicehost import paths
from voicehost.decks.library import read_deck
from voicehost.dialogue.plan import Plan, set_up
from voicehost.saving import saves
from voicehost.saving.family_file import FamilyFile, Memory
from voicehost.settings import Settings

CARDS = tuple(
    replace(card, explain=f"Because of {card.id}.", clue=f"Nudge {card.id}.", children=at % 2 == 1)
    for at, card in enumerate(read_deck(DECK_FILES["gomental"]).cards)
)
WIN, MISS = ("/right", "/right"), ("/wrong", "/wrong", "/wrong")


def remembering():
    return {"memory": Memory(FamilyFile(paths.home()))}


def game(name="gomental", child=None, new=False, live=False, **rules):
    setup = set_up(plan_for(name, **rules), Settings())
    setup = replace(setup, players=setup.players.with_child(child)) if child else setup
    match = saves.start(replace(setup, cards=CARDS) if name == "gomental" else setup)
    return Table(match, live=live, **(remembering() if new else {}))


def lobby():
    return Table(Plan((*plan_for("gomental").decks, *plan_for("mindmaze").decks)), **remembering())


def resumed(table, **surroundings):
    table.evening.close()
    return Table(saves.resume(), **surroundings)
