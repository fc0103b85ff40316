"""What screens keep in view of the steps already made. It comes from the match, so undo and resume keep it true."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from voicehost.games.table import Event
from voicehost.table.history import History, Played

STEPS_LOOKED_AT = 200

_TAKEN_BACK = "taken back"
_REASONS = {"score_set": "set by hand"}
_RULINGS = {"overruled": "after a ruling was reversed", "taken_back": _TAKEN_BACK}


def last_event(match: History, *kinds: str) -> tuple[Event, Any] | None:
    """The latest event of these kinds, with the state before its step."""
    for step, before in _steps(match):
        for event in reversed(step.events):
            if event.kind in kinds:
                return event, before.state
    return None


def score_news(match: History, reasons: Mapping[str, str], rulings: Mapping[str, str] | None = None) -> str:
    """`reasons` has words for the kinds of event that score for their player, or for a kind and a number: "won 4".

    `rulings` has them for those that may change anybody's score.
    """
    if match.score_change is None:
        return ""
    reasons, rulings, events = {**_REASONS, **reasons}, {**_RULINGS, **(rulings or {})}, match.score_change.step.events
    changes: dict[str, list[str]] = {}
    for name, gain in match.score_change.gains.items():
        own = [
            reasons.get(f"{each.kind} {each.number}", reasons.get(each.kind)) for each in events if each.player == name
        ]
        whys = dict.fromkeys(filter(None, (*own, *(rulings.get(each.kind) for each in events))))
        why = _TAKEN_BACK if match.score_change.is_undone else ", ".join(whys)
        changes.setdefault(why, []).append(f"{name} {'+' if gain > 0 else '−'}{abs(gain)}")
    return " · ".join(": ".join(filter(None, [", ".join(each), why])) for why, each in changes.items())


def _steps(match: History) -> Iterator[tuple[Played, Played]]:
    return itertools.islice(itertools.pairwise(reversed(match.history)), STEPS_LOOKED_AT)
