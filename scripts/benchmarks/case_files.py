"""Go Mental's written sayings, each with its card and its right ruling."""

import csv
from dataclasses import dataclass
from pathlib import Path

from voicehost.decks.library import read_deck
from voicehost.games.gomental.cards import OddCard
from voicehost.judge.meaning import Meaning, load_meaning

OWN = Path(__file__).parents[2] / "tests" / "data" / "cases"
CORPUS = Path(__file__).parents[1] / "corpus"
FIT, HELD_OUT = CORPUS / "fit", CORPUS / "held_out"
SHARED = Path(__file__).parents[3] / "shared"


@dataclass(frozen=True)
class Row:
    card: OddCard
    said: str
    expect: str
    kind: str


def table_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def rows_of(table: str, deck: str, asking: str = "connection", folder: Path = FIT / "connections") -> list[Row]:
    """Without the commands, whose kind starts with a slash."""
    cards = {card.id: card for card in read_deck(folder / deck).cards}
    return [
        Row(cards[row["card"]], row["said"], row["expect"], row["kind"])
        for row in table_of(folder / table)
        if row["asking"] == asking and row["card"] in cards and not row["kind"].startswith("/")
    ]


def framed(frame: str, kind: str, card: OddCard) -> Row:
    """A saying with the card's odd one in place of its "_". Its kind is "pick" or "talk"."""
    return Row(card, frame.replace("_", card.odd.lower()), card.odd if kind == "pick" else "none", kind)


def language_models() -> Meaning:
    meaning = load_meaning()
    if not meaning.is_sound:
        raise SystemExit("This needs the models minilm, nli and judge. Run `voicehost models get`.")
    return meaning
