"""Go Mental's house rules, and how they reach its state."""

from collections.abc import Mapping
from typing import Any, cast

from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.rules import engine, moves
from voicehost.games.gomental.rules.dealing import new_game
from voicehost.games.gomental.rules.outcomes import last_outcome
from voicehost.games.gomental.rules.state import FEWEST_PLAYERS, FEWEST_WITH_A_READER, MOST_PLAYERS, OddState
from voicehost.table import house_rules
from voicehost.table.house_rules import LARGEST, HouseRule, HouseRules
from voicehost.table.roster import Roster
from voicehost.table.rulebook import Rulebook
from voicehost.table.setup import Setup

SHORT_TRACK = 15
_HOUSE_RULES = HouseRules(
    {
        "track": HouseRule(
            "30", f"a whole number of spaces from 1 to {LARGEST:,}", house_rules.whole_number, "first to {}".format
        ),
        "timer": HouseRule(
            "30",
            f"a number of seconds up to {LARGEST:,}, or 0 for no timer",
            house_rules.duration,
            lambda seconds: f"{seconds:g} seconds for each answer" if seconds else "no timer",
        ),
        "reader_sits_out": house_rules.switch(on="the reader sits out", off="nobody sits out"),
        "level": house_rules.one_of(any="all kinds of card", easy="easy cards", hard="no easy cards"),
        "clues": house_rules.one_of(children="clues for children", all="clues for everyone", none="no clues"),
        "cards": house_rules.CARDS,
    },
    implied={("cards", "printed"): {"reader_sits_out": "true"}},
)


def _fields(rules: Mapping[str, Any], children: tuple[str, ...]) -> dict[str, Any]:
    same = {key: rules[key] for key in ("track", "reader_sits_out", "level", "clues")}
    return {**same, "printed": rules["cards"] == "printed", "children": children}


def _new_game(setup: Setup, rules: Mapping[str, Any]) -> OddState:
    cards, roster = cast(tuple[OddCard, ...], setup.cards), Roster.of(setup.players)
    return new_game(tuple(roster), cards, setup.first, **_fields(rules, roster.child_seats))


def _seats(rules: Mapping[str, Any]) -> range:
    needs_a_third = rules["reader_sits_out"] and rules["cards"] != "printed"
    return range(FEWEST_WITH_A_READER if needs_a_third else FEWEST_PLAYERS, MOST_PLAYERS + 1)


def _wishes_in_play(wish: str, number: int, state: OddState) -> dict[str, str]:
    best = max(state.scores.values())
    if wish == "short_game":
        halfway = max(best + 1, (best + state.track) // 2)
        return {"track": str(SHORT_TRACK if best + 5 <= SHORT_TRACK < state.track else halfway)}
    return {"track": str(min(state.track + SHORT_TRACK, LARGEST))} if wish == "long_game" else {}


_WISHES = {
    "short_game": f"track={SHORT_TRACK}",
    "long_game": "track=45",
    "first_to": "track={}",
    "no_timer": "timer=0",
    "timer_on": "timer=30",
    "timer_length": "timer={}",
    "childrens_cards": "level=easy",
    "easy_cards": "level=easy",
    "hard_cards": "level=hard",
    "any_cards": "level=any",
    "printed_cards": "cards=printed",
    "host_cards": "cards=host",
}
RULEBOOK = Rulebook(
    "Go Mental",
    ("go mental", "odd one out"),
    _new_game,
    engine.step,
    moves.Move,
    _seats,
    _HOUSE_RULES,
    _WISHES,
    rearrange=lambda state, rules, children: engine.rearrange(state, _fields(rules, children)),
    wishes_in_play=_wishes_in_play,
    last_outcome=last_outcome,
)
