"""Puts the clauses of one saying together. This is the one place that says which of them wins."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from voicehost.understanding.acts import ENQUIRIES, Act, kin_of
from voicehost.understanding.intents import (
    AboutAPerson,
    Childhood,
    Choice,
    Command,
    Intent,
    Intents,
    Join,
    NameChange,
    OwnWords,
    ReadersWord,
    Reply,
    RuleWish,
    Verdict,
)


@dataclass(frozen=True)
class Reading:
    intents: Intents
    chance: float
    """That this is what the words mean."""
    heard: float = 1.0
    """That they were heard well enough for it."""


Rivals = list[Reading]
"""The readings of one clause, the likeliest first."""

_ONLY_A_LEAD_IN: set[Act] = {
    *("pass", "maybe", "more_time", "are_you_there", "help", "farewell", "carry_on", "lets_play", "other_request"),
}
"""Beside anything else, these are only the way into it: "no idea, challenge Bob"."""
_EXACT_LENGTHS: set[Act] = {"first_to", "card_count", "time_limit"}
_GIVES_WAY_TO: dict[Act, set[Act]] = {
    "stop": {"finish", "save_for_later", "switch_off", "pause", "last_card", "last_round", "who_leads", "other_game"},
    "finish": {"other_game"},
    "last_card": {"other_game"},
    "who_leads": {"finish"},
    "pause": {"save_for_later", "finish", "leave", "object", "plea", "misheard", "undo", "pick", "claim", "question"},
    "give_up": {"hint", "skip", "challenge"},
    "skip": {"know_this_one"},
    "object": {"plea", "object_to_accepted", "misheard"},
    "pick": {"object", "plea"},
    "not_me": {"named", "correction"},
    "own_cards": {"printed_cards", "host_cards"},
    **dict.fromkeys(("short_game", "long_game"), _EXACT_LENGTHS),
    "teams": {"team"},
    "players_moderate": {"moderates"},
    "last_answer": {"explain"},
    "rematch": {"one_more_card", "pick", "other_game"},
    "named": {"steal", "challenge", "correction", "solved"},
}
_BESIDE_A_REPLY = 0.8
"""Less than this is taken for a remark on it."""
_STRENGTH = {"solved": 2, "unimportant": 1}


def combined(clauses: Sequence[Rivals], picks_one: bool) -> Rivals:
    """The whole saying's readings, which differ in the clause that is least sure.

    With `picks_one`, two picks are rivals. In set-up, they are a game and a deck.
    """
    parts = _without_the_weaker(_as_a_correction(_with_names_shared(list(clauses))))
    parts = _folded(_one_pick(parts) if picks_one else parts)
    if not parts:
        return []
    weakest = min(parts, key=lambda part: part[0].chance)
    return [
        Reading(tuple(each for part in parts for each in (rival if part is weakest else part[0]).intents), rival.chance)
        for rival in weakest
    ]


def _first(part: Rivals) -> Intent:
    return part[0].intents[0]


def _with_names_shared(parts: list[Rivals]) -> list[Rivals]:
    """ "It's Cy here, and I steal." "I'm seven, and my name is Tom." "Not Rob, Bob.\""""
    intents = [each for part in parts for each in part[0].intents]
    player = next((each.player for each in intents if isinstance(each, Command) and each.player), None)
    newcomer = next((each.name for each in intents if isinstance(each, Join)), None)
    renamings = [each for each in intents if isinstance(each, NameChange)]

    def with_name(intent: Intent) -> Intent:
        match intent:
            case Command("steal" | "challenge" | "correction" | "object" | "plea", None):
                return replace(intent, player=player)
            case Childhood(None):
                return replace(intent, name=newcomer)
            case NameChange(old, new):
                old = old or next((each.old for each in renamings if each.old), None)
                return NameChange(old, new or next((each.new for each in renamings if each.new), None))
        return intent

    return [[replace(each, intents=tuple(map(with_name, each.intents))) for each in part] for part in parts]


def _as_a_correction(parts: list[Rivals]) -> list[Rivals]:
    """ "No, Cy solved it" neither answers a question nor solves the riddle in play."""
    credits = [part for part in parts if _first(part).act in ("named", "correction", "solved")]
    if not credits or Verdict("no") not in map(_first, parts):
        return parts
    credit = _first(credits[0])
    player = credit.solver if isinstance(credit, Verdict) else credit.player if isinstance(credit, Command) else None
    if credit.act == "solved" and player is None:
        return [[Reading((credit,), credits[0][0].chance / 2)]]
    return [[Reading((Command("correction", player),), credits[0][0].chance)]]


def _gist(part: Rivals) -> Hashable:
    """The same for two clauses that say one thing twice."""
    first = _first(part)
    if not isinstance(first, Command):
        return part[0].intents
    return kin_of(first.act), first.player, first.topics if first.act in ENQUIRIES else ()


def _lacks_its_slot(intent: Intent) -> bool:
    return not intent.name if isinstance(intent, AboutAPerson) else isinstance(intent, RuleWish) and not intent.amount


def _is_a_failed_claim(intent: Intent) -> bool:
    return isinstance(intent, OwnWords) and intent.act == "claim" and intent.judged.got != "right"


def _without_the_weaker(parts: list[Rivals]) -> list[Rivals]:
    surest = {_gist(part): part for part in sorted(parts, key=lambda part: part[0].chance)}
    parts = [part for part in parts if surest[_gist(part)] is part]
    filled = {intent.act for part in parts for intent in part[0].intents if not _lacks_its_slot(intent)}
    parts = [part for part in parts if not (_lacks_its_slot(_first(part)) and _first(part).act in filled)]
    if answers := [part for part in parts if isinstance(_first(part), Reply | Verdict | ReadersWord)]:
        # "Yes, that's it" solves. Otherwise the first stands, and the rest is a remark on it.
        strongest = max(answers, key=lambda part: _STRENGTH.get(_first(part).act, 0))
        others = (part for part in parts if not any(part is each for each in answers))
        parts = [
            strongest,
            *(part for part in others if part[0].chance >= _BESIDE_A_REPLY or _first(part).act == "question"),
        ]
    acts = {_first(part).act for part in parts}
    parts = [part for part in parts if acts.isdisjoint(_GIVES_WAY_TO.get(_first(part).act, ()))] or parts
    if acts & {"object", "plea"}:  # Its grounds are no try at the connection.
        parts = [part for part in parts if not _is_a_failed_claim(_first(part))]
    if "new_to_it" in acts:  # They are about to be taught, so only a question about one rule needs an answer.
        parts = [part for part in parts if _gist(part) != (kin_of("how_to_play"), None, ())]
    is_only_a_reply = acts <= _ONLY_A_LEAD_IN | {"yes"} and "pass" in acts
    return parts if is_only_a_reply else [p for p in parts if _first(p).act not in _ONLY_A_LEAD_IN] or parts[-1:]


def _one_pick(parts: list[Rivals]) -> list[Rivals]:
    picks = [part for part in parts if isinstance(_first(part), Choice)]
    if len(picks) < 2:
        return parts
    either = [replace(part[0], chance=part[0].chance / 2) for part in picks[-2:]]
    return [either if part is picks[-1] else part for part in parts if part is picks[-1] or part not in picks]


def _folded(parts: list[Rivals]) -> list[Rivals]:
    """A connection goes with its pick, a pick with its steal, and a question with the Moderator's answer to it."""
    for kind in (OwnWords, Choice):
        inner = next((part for part in parts if isinstance(_first(part), kind) and part[0].chance > 0.5), None)
        rest = [part for part in parts if part is not inner]
        if inner and any(_holding(_first(part), _first(inner)) != _first(part) for part in rest):
            held = _first(inner)
            parts = [[replace(r, intents=tuple(_holding(i, held) for i in r.intents)) for r in part] for part in rest]
    return parts


def _holding(outer: Intent, inner: Intent) -> Intent:
    match outer, inner:
        case Choice() as pick, OwnWords() as reason:
            return replace(pick, reason=reason)
        case Verdict() as verdict, OwnWords() as question:
            return replace(verdict, question=question.said)
        case Command("steal" | "named") as steal, Choice() as answer:
            return replace(steal, answer=answer)
    return outer
