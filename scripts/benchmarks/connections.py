"""Connections, as text: on cards with and without lists, and beside plain rapidfuzz."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scripts.benchmarks.case_files import Row, language_models, rows_of
from scripts.benchmarks.judging_cases import (
    UNSEEN,
    answers,
    as_cases,
    plain,
    print_by_kind,
    product,
    real_statements,
    sample_cases,
    shares,
    unseen_cases,
)
from scripts.benchmarks.question_cases import parents_cases
from scripts.benchmarks.tables import print_table, share
from voicehost.decks.library import built_in_decks
from voicehost.dialogue.cases import Case
from voicehost.games.gomental.cards import OddCard

_WORD_LAST = ("they're all followed by {}", "put {} after them", "they go before {}", "{} on the end", "{} comes next")
_WORD_FIRST = ("they all follow {}", "{} in front", "they come after {}", "start them with {}", "{} goes first")


def without_lists(cases: list[Case]) -> list[Case]:
    return [
        replace(case, card=replace(case.card, accept=(), reject=())) for case in cases if isinstance(case.card, OddCard)
    ]


def blanks() -> Iterator[Row]:
    """Each built-in card with a blank, with its word on the right side and on the wrong one."""
    for card in (card for deck in built_in_decks("gomental") for card in deck.cards if "___" in card.connection):
        word, is_last = card.connection.strip("_ ").lower(), card.connection.startswith("_")
        for wordings, fits in ((_WORD_LAST, is_last), (_WORD_FIRST, not is_last)):
            yield from (Row(card, said.format(word), "right" if fits else "wrong", "blank") for said in wordings)


def main() -> None:
    readers = {"voicehost": product(language_models()), "rapidfuzz alone": plain()}
    unseen = answers(unseen_cases(), "connection")
    bare = as_cases(rows_of("unseen_bare.tsv", "unseen_bare.toml", folder=UNSEEN), "connection")
    parents = as_cases(parents_cases("connection", tuning=False), "connection")
    sets = {
        "Unseen": unseen,
        "Unseen, no `accept` list": without_lists(unseen),
        "Unseen, hard kinds": bare,
        "Parents' cards, written to deceive": parents,
        "Samples": sample_cases("connections"),
        "Built-in cards with a blank": as_cases(blanks(), "connection"),
    }
    print_table(
        ["Correct / unsure / wrong", "Rows", *readers],
        ([name, len(rows), *(shares(rows, read) for read in readers.values())] for name, rows in sets.items() if rows),
    )
    print_by_kind("Unseen connections", unseen, readers)
    print_by_kind("Hard kinds", bare, readers)
    sides = (
        [readers["voicehost"](case) for case in parents if (case.expect == "right") == side] for side in (True, False)
    )
    accepted = [f"{share(each.count('right'), len(each))} of {len(each)}" for each in sides]
    print_table(["Accepted", "Right answers", "Wrong answers"], [["Parents' cards", *accepted]])
    if statements := real_statements("connection"):
        got = Counter(map(readers["voicehost"], statements))
        counts = (got["right"], got["right"] + got["wrong"] + got["negative"], got["unsure"])
        rows = [["voicehost", *(share(count, got.total()) for count in counts)]]
        print_table([f"Real statements, {len(statements)}", "Win", "Ruled on, wins included", "Asked about"], rows)


if __name__ == "__main__":
    main()
