"""The riddle questions that the Moderator is measured with. No card of theirs was trained on."""

import zlib
from dataclasses import replace
from functools import cache

from scripts.benchmarks.case_files import FIT, HELD_OUT, SHARED, table_of
from scripts.training.judge_rows import Labelled, labelled_in
from voicehost.decks.library import read_deck
from voicehost.games.mindmaze.cards import Riddle

_PARENTS = {
    ("question", True): ("family", "lateral"),
    ("question", False): ("parents-fresh",),
    ("connection", True): ("odd-one-out",),
    ("connection", False): ("links-fresh",),
}


def fitting_cases() -> list[Labelled]:
    return [row for table in sorted(FIT.glob("riddles/*.tsv")) for row in _by_card(labelled_in(table))]


@cache
def half_of(*tables: str, tuning: bool) -> list[Labelled]:
    """Thresholds are set on one half of the cards, and the other is reported."""
    rows = (row for table in tables for path in HELD_OUT.glob(f"*/{table}.tsv") for row in labelled_in(path))
    return _by_card([row for row in rows if zlib.crc32(row.card.id.encode()) % 2 != tuning])


def parents_cases(asking: str, tuning: bool) -> list[Labelled]:
    """On cards with no lists, as a parent writes them."""
    tables = (HELD_OUT / "judge" / f"{table}.tsv" for table in _PARENTS[asking, tuning])
    return _by_card([row for table in tables for row in labelled_in(table)])


def fresh_cases(table: str = "-fresh") -> list[Labelled]:
    """For the published figures only: never tune on these."""
    return _on_cards_of("questions-fresh.toml", table)


def tuning_cases(*tables: str) -> list[Labelled]:
    return _by_card([row for table in tables for row in _on_cards_of("questions.toml", table)])


def bare_statements() -> list[Labelled]:
    return _on_cards_of("questions-bare.toml", "-bare")


def shared_cases(name: str) -> list[Labelled]:
    """Another author's cards. Empty when the folder is absent."""
    table = SHARED / "cases" / f"{name}.tsv"
    return _by_card([row for row in labelled_in(table) if isinstance(row.card, Riddle)]) if table.is_file() else []


def real_statements(during: list[Labelled], tuning: bool) -> list[Labelled]:
    """From real conversation, each heard on the card of one of those cases. Empty when the folder is absent."""
    table = SHARED / "sayings" / "talk.tsv"
    said = [row["said"] for row in table_of(table) if row["act"] in ("sd", "sv")] if table.is_file() else []
    pairs = zip(said[not tuning :: 4], during, strict=False)
    return [Labelled(case.card, statement, "none", "chatter") for statement, case in pairs]


def without_facts(cases: list[Labelled]) -> list[Labelled]:
    return [replace(case, card=replace(case.card, yes=(), no=(), unimportant=(), hints=())) for case in cases]


def _on_cards_of(deck: str, table: str) -> list[Labelled]:
    cards = read_deck(HELD_OUT / "riddles" / deck).cards
    return _by_card([row for row in labelled_in(HELD_OUT / "riddles" / f"questions{table}.tsv") if row.card in cards])


def _by_card(rows: list[Labelled]) -> list[Labelled]:
    return sorted(rows, key=lambda row: row.card.id)
