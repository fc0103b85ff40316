"""Requests, replies and table talk as text, through the asks that a game uses. `--tuning` shows that half's misses."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle

from scripts.benchmarks.case_files import HELD_OUT as HELD_OUT_FILES
from scripts.benchmarks.case_files import language_models, table_of
from scripts.benchmarks.real_sayings import MEANT, real_replies, real_requests, real_talk
from scripts.benchmarks.tables import print_table, share
from voicehost.decks.library import built_in_decks
from voicehost.dialogue.ask import Ask
from voicehost.dialogue.judging import Judge
from voicehost.dialogue.listener import decision_on
from voicehost.dialogue.side_asks import Confirmation
from voicehost.speech.hearing import Heard
from voicehost.understanding.decision import AskAgain, Check, Decision, Do
from voicehost.understanding.intents import OwnWords, Reply, Unavailable

HELD_OUT = "--tuning" not in sys.argv
MEANING = language_models()
CARDS = {game: [deck.cards[0] for deck in built_in_decks(game)[::3]] for game in ("gomental", "mindmaze")}
_GAME_ASKS = ("odd", "connection", "question")
_ALIKE = {
    **{"plea": "object", "explain": "last_answer", "new_to_it": "how_to_play", "history": "other_request"},
    **{"age": "child", "team": "teams", "own_cards": "printed_cards", "again": "maybe"},
}
"""Acts that the blind rows' labels don't tell apart."""


def asks(asking: str) -> list[Ask]:
    if asking not in ("confirm", "vote"):
        game = "mindmaze" if asking in ("question", "verdict") else "gomental"
        return [Judge(MEANING).ask_about(card, asking) for card in CARDS[game]]
    side = Confirmation("confirm_stop", lambda: None, is_vote=asking == "vote")
    pairs = ((ask.context, side.in_front_of(ask, ask.context.roster, live=False)) for ask in asks("odd"))
    return [replace(ask, context=replace(ask.context, roster=own.roster, requests=own.requests)) for own, ask in pairs]


def name_of(decision: Decision) -> str:
    """A request that the host would check first counts as that request."""
    if not isinstance(decision, Do | Check):
        return "again" if decision == AskAgain() else "silence"
    match first := (decision.intents if isinstance(decision, Do) else decision.options[0])[0]:
        case Reply(yes):
            return "yes" if yes else "no"
        case OwnWords(judged=judged):
            return f"{first.act} {judged.got}" if isinstance(decision, Do) else "is that your answer"
        case Unavailable(wanted):
            return wanted
    if first.act == "give_points" and first.points < 0:
        return "take_points"
    return "solved?" if first.act == "solved" and isinstance(decision, Check) else first.act


def readings(sayings: Sequence[tuple[str, str]], asking: str, is_fine: Callable[[str, str], bool]) -> Counter[object]:
    """How often each label was read as each thing, and under True and False, how often that was fine."""
    counts: Counter[object] = Counter()
    for (label, said), ask in zip(sayings, cycle(asks(asking))):
        got = name_of(decision_on(Heard(said), ask, MEANING))
        counts.update([(label, got), got, is_fine(label, got)])
        if not HELD_OUT and not is_fine(label, got):
            print(f"{asking}: {said!r} ({label}) was read as {got}")
    return counts


def replies() -> None:
    real, rows = real_requests(HELD_OUT), []
    plain, maybes = ([row for row in real if row[0] in labels] for labels in (("yes", "no"), ("maybe",)))
    for asking in ("verdict", "vote", "confirm"):
        got = readings(plain, asking, str.__eq__)
        hedged = readings(maybes, asking, lambda _, got: got not in ("yes", "no", "solved", "pass"))
        reversed_ = got["yes", "no"] + got["no", "yes"]
        rows.append(
            (asking, share(got[True], len(plain)), share(reversed_, len(plain)), share(hedged[False], len(maybes)))
        )
    print_table(("Asking", f"Yes or no understood, of {len(plain)}", "Reversed", '"Maybe" acted on'), rows)


def replies_with_a_remark() -> None:
    sayings = real_replies(HELD_OUT)
    got = readings(sayings, "verdict", str.__eq__)
    mistaken = got[False] - got["silence"] - got["again"]
    row = (len(sayings), share(got[True], len(sayings)), share(mistaken, len(sayings)))
    print_table(("Real answers in twenty questions", "Understood", "Taken for something else"), [row])


def requests() -> None:
    rows = []
    for label in ("repeat", "change_speed", "change_volume"):
        sayings = [row for row in real_requests(HELD_OUT) if row[0] == label]
        counts = (readings(sayings, asking, lambda label, got: got in MEANT[label]) for asking in _GAME_ASKS)
        rows.append((f"{label}, {len(sayings)}", *(share(got[True], len(sayings)) for got in counts)))
    print_table(("Real requests", *_GAME_ASKS), rows)


def written_blind() -> None:
    cases = [case for name in ("requests", "replies") for case in table_of(HELD_OUT_FILES / f"{name}_blind.tsv")]
    rows = []
    for asking in (*_GAME_ASKS, "verdict", "vote", "confirm"):
        sayings = [(case["expect"], case["said"]) for case in cases[HELD_OUT::2] if case["asking"] == asking]
        got = readings(sayings, asking, lambda label, got: bool({got, _ALIKE.get(got)} & set(label.split("|"))))
        counts = (got[True], got[False] - got["silence"], got["silence"])
        rows.append((f"{asking}, {len(sayings)}", *(share(count, len(sayings)) for count in counts)))
    print_table(("Written blind", "As meant", "Another reply", "Silence"), rows)


def about_the_evening() -> None:
    """Explanations, rules, clues, past games, the Moderator, and talk that sounds like them."""
    cases, counts = table_of(HELD_OUT_FILES / "hosting.tsv"), Counter[object]()
    for asking in _GAME_ASKS:
        sayings = [(case["expect"], case["said"]) for case in cases if case["asking"] == asking]
        counts += readings(sayings, asking, str.__eq__)
    print_table(("About the evening", "As meant"), [(len(cases), share(counts[True], len(cases)))])


def statements() -> None:
    sayings = [row for row in real_talk(HELD_OUT) if row[0] in ("sd", "sv")]
    rows = []
    for asking in (*_GAME_ASKS, "verdict", "confirm"):
        # A question to a human Moderator is only noted.
        quiet = ("silence", "question unsure", "question open") if asking == "verdict" else ("silence",)
        got = readings(sayings, asking, lambda _, got, quiet=quiet: got in quiet)
        wins = got["claim right"] + got["question solved"] + got["solved"]
        rows.append((asking, share(got[False], len(sayings)), share(wins, len(sayings))))
    print_table((f"Real statements, {len(sayings)}", "Replied to", "Won"), rows)


def main() -> None:
    replies()
    replies_with_a_remark()
    requests()
    written_blind()
    about_the_evening()
    statements()


if __name__ == "__main__":
    main()
