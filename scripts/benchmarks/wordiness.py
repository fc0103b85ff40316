"""How much the host says for each card of Go Mental, and how often it repeats itself, over ten evenings in one home.

The players are scripted, by text. `--show N` prints that evening.
"""

import argparse
import os
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from scripts.benchmarks.case_files import language_models
from scripts.benchmarks.tables import print_table
from scripts.benchmarks.text_table import TextTable
from voicehost.decks.library import built_in_decks
from voicehost.dialogue.hosts import host_of
from voicehost.dialogue.plan import Plan, set_up, usual_decks
from voicehost.dialogue.script import stock_lines
from voicehost.saving import saves
from voicehost.saving.family_file import FamilyFile, Memory
from voicehost.settings import Settings
from voicehost.table.roster import Roster

EVENINGS, GAMES = 10, 2
FAMILY = Roster(dict.fromkeys(("Sarah", "Dave", "Poppy", "Grandad"), ""), children=("Poppy",))
RIGHT_PICKS, RIGHT_LINKS, PASSES, DUELS, ASIDES = 0.7, 0.6, 0.1, 0.15, 0.15
WINDOW = 8
REMARKS = (
    *("first_points", "steal_backfired", "challenge_met", "run_of_cards", "takes_the_lead", "comeback", "could_win"),
    "all_could_win",
)
_EXPLANATIONS = {getattr(card, "explain", "") for deck in built_in_decks("gomental") for card in deck.cards}
_SHAPES = sorted(
    (
        (re.compile(".+".join(map(re.escape, re.split(r"\{.*?\}", wording)))), key, wording)
        for key, wordings in stock_lines(host_of("gomental").folder()).items()
        for wording in wordings
    ),
    key=lambda shape: -len(re.sub(r"\{.*?\}", "", shape[2])),
)


def next_saying(state: dict[str, Any], card: Any, dice: random.Random) -> str:
    if state["asking"] in ("vote", "confirm"):
        return "no"
    if dice.random() < ASIDES:
        return dice.choice(("repeat", "what's the score", "why", "whose turn is it", "give me a clue"))
    if dice.random() < PASSES:
        return "I don't know"
    if state["asking"] == "connection":
        return dice.choice(card.accept if dice.random() < RIGHT_LINKS else card.reject)
    if state["may_steal"] and dice.random() < DUELS:
        return dice.choice(("steal {}", "steal {}", "challenge {}")).format(dice.choice(state["may_steal"]))
    wrong = [item for item in card.items if item not in (card.odd, *state["ruled_out"])]
    return card.odd if dice.random() < RIGHT_PICKS or not wrong else dice.choice(wrong)


def games_of(table: TextTable, dice: random.Random) -> Iterator[tuple[int, list[str]]]:
    """The cards and the host's lines of each."""
    start = 0
    for game in range(GAMES):
        cards = set()
        while table.state["asking"]:
            cards.add(table.card.id)
            table.say(next_saying(table.state, table.card, dice))
        yield len(cards), table.lines[start:]
        start = len(table.lines)
        table.say("play again" if game < GAMES - 1 else "good night")


def stock(lines: Sequence[str]) -> list[tuple[str, str]]:
    """The key and the wording of those that are stock lines."""
    found = (next(((key, wording) for shape, key, wording in _SHAPES if shape.fullmatch(line)), None) for line in lines)
    return [each for each, line in zip(found, lines, strict=True) if each and line not in _EXPLANATIONS]


def early_returns(lines: Sequence[str]) -> Counter[str]:
    """For each line that the evening used eight times or more, how often a wording came back within eight uses."""
    uses = defaultdict(list)
    for key, wording in stock(lines):
        uses[key].append(wording)
    common = {key: wordings for key, wordings in uses.items() if len(wordings) >= WINDOW}
    return Counter(
        key
        for key, said in common.items()
        for at, each in enumerate(said)
        if each in said[max(0, at - WINDOW + 1) : at]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", type=int)
    shown, meaning, decks = parser.parse_args().show, language_models(), usual_decks("gomental")
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    worn: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEHOST_HOME"] = home
        for evening in range(1, EVENINGS + 1):
            match = saves.start(set_up(Plan(decks, "gomental", FAMILY, seed=evening), Settings()))
            table = TextTable(match, meaning, memory=Memory(FamilyFile(Path(home))), first_wording=evening)
            for game, (cards, lines) in enumerate(games_of(table, random.Random(evening))):
                remarks = [wording for key, wording in stock(lines) if key in REMARKS]
                counts = Counter(games=1, cards=cards, words=len(" ".join(lines).split()), remarks=len(remarks))
                counts["again"] = len(remarks) - len(set(remarks))
                totals["Later" if evening > 1 or game else "The first, with its rules"].update(counts)
            worn += early_returns(table.lines)
            table.close()
            if evening == shown:
                print(*table.transcript, sep="\n")
    rows = (
        (name, n["games"], n["cards"], f"{n['words'] / n['cards']:.0f}", n["remarks"], n["again"])
        for name, n in totals.items()
    )
    print_table(("Game", "Games", "Cards", "Words a card", "Remarks", "Said twice in a game"), rows)
    print(f"Wordings of common lines that came back within {WINDOW} uses: {worn.total()}", dict(worn) or "")


if __name__ == "__main__":
    main()
