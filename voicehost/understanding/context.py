"""All that a saying is read against."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicehost.table.roster import Roster
from voicehost.understanding.acts import ANSWERS, Act
from voicehost.understanding.intents import Intent, Judged
from voicehost.understanding.mentions import Offer

# fmt: off
Situation = Literal[
    "wake", "game", "names", "odd", "connection", "who", "reader", "ready", "difficulty", "question", "moderated",
    "verdict", "confirm", "vote", "paused", "over",
]
"""What the host is waiting for. scripts/corpus/README.md describes each."""
# fmt: on

_MODERATORS: set[Act] = {"question", "open_question", "yes", "no", "unimportant", "solved"}
_AWAITED: dict[Situation, set[Act]] = {
    "wake": {"pick"},
    "game": {"pick"},
    "names": {"pick"},
    "odd": {"pick", "claim"},
    "connection": {"claim"},
    "who": {"named", "pick", "claim"},
    "reader": {"yes", "no", "both_right", "half_right"},
    "question": {"question", "open_question"},
    "moderated": _MODERATORS,
    "verdict": _MODERATORS | {"maybe"},
    "confirm": {"yes", "no", "maybe"},
    "vote": {"yes", "no", "maybe"},
    "over": {"pick"},
}


@dataclass(frozen=True, eq=False)
class Context:
    situation: Situation
    behind: Situation | None = None
    """The question that a confirmation stands in front of. The table may ignore the host, and answer that."""
    roster: Roster = field(default_factory=Roster)
    requests: frozenset[Act] = frozenset()
    options: Mapping[str, Intent] = field(default_factory=dict)
    """The set answers, by label."""
    offer: Offer = field(default_factory=Offer)
    games: Offer = field(default_factory=Offer)
    """Any request may name one."""
    glossary: tuple[str, ...] = ()
    """The words of the card that the host can explain."""
    judge: Callable[[str], Judged | None] | None = None
    """Rules on an answer in the player's own words. It gives None if they claim nothing."""
    wordings: tuple[str, ...] = ()
    """The card's own, which are an answer even if they could be a request."""
    overheard: str = ""
    """The saying before this one, if it was table talk."""

    def awaits(self, situation: Situation) -> bool:
        return situation in (self.situation, self.behind)

    def allows(self, act: Act) -> bool:
        is_awaited = any(act in _AWAITED.get(each, ()) for each in (self.situation, self.behind) if each)
        return is_awaited or (act in self.requests and (act == "named" or act not in ANSWERS))
