"""MindMaze's house rules, and how they reach its state."""

from collections.abc import Mapping
from typing import Any, Literal, cast

from voicehost.english.prose import counted
from voicehost.errors import UserError
from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.rules import engine, moves
from voicehost.games.mindmaze.rules.dealing import new_game
from voicehost.games.mindmaze.rules.outcomes import last_outcome
from voicehost.games.mindmaze.rules.state import MOST_PLAYERS, Ending, RiddleState, fewest_players
from voicehost.table import house_rules
from voicehost.table.house_rules import HouseRule, HouseRules
from voicehost.table.roster import Roster
from voicehost.table.rulebook import Rulebook
from voicehost.table.setup import Setup

_USUAL_AMOUNT = {"cards": "12", "points": "10", "minutes": "20"}


def _ending(value: str) -> Ending:
    if value in ("round", "never"):
        return Ending(cast(Literal["round", "never"], value))
    kind, colon, amount = value.partition(":")
    usual = _USUAL_AMOUNT[kind]
    read = house_rules.duration if kind == "minutes" else house_rules.whole_number
    return Ending(cast(Literal["cards", "points", "minutes"], kind), read(amount if colon else usual))


def _ending_in_words(ending: Ending) -> str:
    return {
        "round": "one riddle each",
        "never": "no set end",
        "cards": f"{counted(int(ending.amount), 'riddle')} in all",
        "points": f"first to {ending.amount:g}",
        "minutes": f"{ending.amount:g} minutes in all",
    }[ending.kind]


_HOUSE_RULES = HouseRules(
    {
        "variant": house_rules.one_of(competitive="turns and scores", basic="no turns and no scores"),
        "moderator": house_rules.one_of(host="I moderate", players="you take turns to moderate"),
        "end": HouseRule("round", "round, cards:12, points:10, minutes:20 or never", _ending, _ending_in_words),
        "level": house_rules.one_of(
            any="all kinds of riddle",
            easy="easy riddles",
            medium="medium riddles",
            hard="hard riddles",
            children="children's riddles",
        ),
        "cards": house_rules.CARDS,
    },
    implied={("cards", "printed"): {"moderator": "players"}},
)


def _fields(rules: Mapping[str, Any], children: tuple[str, ...]) -> dict[str, Any]:
    return {
        "competitive": rules["variant"] == "competitive",
        "host_moderates": rules["moderator"] == "host",
        "ending": rules["end"],
        "level": rules["level"],
        "printed": rules["cards"] == "printed",
        "for_children": bool(children),
    }


def _new_game(setup: Setup, rules: Mapping[str, Any]) -> RiddleState:
    cards, roster = cast(tuple[Riddle, ...], setup.cards), Roster.of(setup.players)
    return new_game(tuple(roster), cards, setup.first, **_fields(rules, roster.child_seats))


def _seats(rules: Mapping[str, Any]) -> range:
    if rules["variant"] == "basic" and rules["end"].kind == "points":
        raise UserError(
            f'Basic play has no score, so it can\'t end at "points:{rules["end"].amount}". Try end=cards:12.'
        )
    return range(fewest_players(rules["moderator"] == "host"), MOST_PLAYERS + 1)


def _wishes_in_play(wish: str, number: int, state: RiddleState) -> dict[str, str]:
    played, ending = len(state.led), state.ending
    planned = {"round": len(state.names), "cards": int(ending.amount)}.get(ending.kind, played + 4)
    totals = {
        "short_game": played + (2 if planned > played + 2 else 1),
        "long_game": max(planned, played) + 3,
        "more_cards": played + number,
    }
    return {"end": f"cards:{totals[wish]}"} if wish in totals else {}


_WISHES = {
    "short_game": "end=cards:2",
    "long_game": "end=cards:12",
    "first_to": "end=points:{}",
    "card_count": "end=cards:{}",
    "more_cards": "end=cards:{}",
    "time_limit": "end=minutes:{}",
    "one_round": "end=round",
    "endless": "end=never",
    "no_scoring": "variant=basic",
    "scoring": "variant=competitive",
    "players_moderate": "moderator=players",
    "host_moderates": "moderator=host",
    "childrens_cards": "level=children",
    "easy_cards": "level=easy",
    "medium_cards": "level=medium",
    "hard_cards": "level=hard",
    "any_cards": "level=any",
    "printed_cards": "cards=printed",
    "host_cards": "cards=host",
}
RULEBOOK = Rulebook(
    "MindMaze",
    ("mind maze", "riddles", "mysteries", "mystery", "lateral thinking"),
    _new_game,
    engine.step,
    moves.Move,
    _seats,
    _HOUSE_RULES,
    _WISHES,
    rearrange=lambda state, rules, children: engine.rearrange(state, _fields(rules, children)),
    rules_set_by=lambda state: {"moderator": "host"} if state.host_moderates and state.host_will_moderate else {},
    wishes_in_play=_wishes_in_play,
    last_outcome=last_outcome,
)
