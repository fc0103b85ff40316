"""`decide`: whether to do it, check it, ask again or keep quiet. Whichever is expected to cost least wins."""

from dataclasses import dataclass
from math import inf

from voicehost.understanding.acts import ANSWERS, CHECKED, ENQUIRIES, kin_of
from voicehost.understanding.combining import Rivals
from voicehost.understanding.intents import (
    Choice,
    Command,
    Intent,
    Intents,
    OwnWords,
    ReadersWord,
    Reply,
    Unclear,
    Verdict,
)


@dataclass(frozen=True)
class Do:
    intents: Intents


@dataclass(frozen=True)
class Check:
    """Ask whether it was meant, or which of two was."""

    options: tuple[Intents, ...]
    misheard: bool = False
    """The doubt is about the words, and not about their meaning."""


@dataclass(frozen=True)
class AskAgain:
    pass


@dataclass(frozen=True)
class Ignore:
    pass


Decision = Do | Check | AskAgain | Ignore


@dataclass(frozen=True, order=True)
class Costs:
    """In needless questions."""

    wrong: float
    """Of doing what was not meant."""
    silence: float
    """Of ignoring what was."""
    least_heard: float = 1.0
    """How sure the hearing must be."""


COSTS = {
    # The host asks for the table's yes anyway.
    "checked": Costs(1.8, 2.2, least_heard=0),
    "enquiry": Costs(2, 2),
    "unclear": Costs(5, 1.25, least_heard=0),
    "question": Costs(2, 2, least_heard=0.35),
    "verdict": Costs(2, 2),
    "reply": Costs(4, 3),
    # Mishearing seldom makes a wrong connection right, though it often makes a right one wrong.
    "right connection": Costs(2.5, 8, least_heard=0.1),
    "plainly right connection": Costs(2.5, 8, least_heard=0.03),
    "wrong connection": Costs(4, 2.2, least_heard=0.4),
    "objection": Costs(3, 3),
    # The name is said back, and can be corrected.
    "named": Costs(2.5, 3),
    "move": Costs(6, 3),
    "pick or steal": Costs(7, 7),
    # The solution is read out, and that can't be taken back.
    "solved": Costs(12, 3),
}
_ASKING = 1.0
_CLOSE_SECOND = 0.5
_PLAINLY_RIGHT = 0.95
_LEAST_REQUEST = 0.45
"""Weak readings as several different requests are the mark of talk, so they do not add up."""
_LEAST_VERDICT = 0.75
"""Talk is full of half-agreement, and a Moderator who hears no tick says it again."""


def decide(readings: Rivals, is_typed: bool = False) -> Decision:
    """Words that are typed on a phone are exact, and never table talk."""
    if not readings:
        return AskAgain() if is_typed else Ignore()
    best = readings[0]
    first, costs = best.intents[0], max(COSTS[_kind_of(intent)] for intent in best.intents)
    for_the_host = sum(reading.chance for reading in readings)
    chance = best.chance / for_the_host if is_typed and isinstance(first, Choice | OwnWords) else best.chance
    doing = (1 - chance) * costs.wrong if best.heard >= costs.least_heard else inf
    ignoring = inf if is_typed else for_the_host * costs.silence
    least = _LEAST_VERDICT if _kind_of(first) == "verdict" else 0 if _is_an_answer(first) else _LEAST_REQUEST
    is_a_guess = not is_typed and best.heard == 1 and chance < least
    if is_a_guess or ignoring < min(doing, _ASKING):
        return Ignore()
    if isinstance(first, Unclear):
        return AskAgain()
    close = [each.intents for each in readings[1:2] if each.chance >= _CLOSE_SECOND * best.chance]
    if best.heard == 1 and first.act == "pause" and (Command("stop"),) in close:
        return Do(close[0])  # The host's question about stopping offers both.
    if doing <= _ASKING or (
        best.heard >= costs.least_heard and costs <= COSTS["enquiry"] and not isinstance(first, Verdict)
    ):
        return Do(best.intents)
    # "Did you say no?" could be answered either way.
    if (
        isinstance(first, Reply | ReadersWord)
        or _kind_of(first) == "verdict"
        or (best.heard < 1 and isinstance(first, OwnWords))
    ):
        return AskAgain()
    rivals = [each for each in close if not isinstance(each[0], Reply | ReadersWord | Verdict | OwnWords | Unclear)]
    rivals *= best.heard < 1 or _is_an_answer(first)  # Nobody can choose between two names for what they asked.
    return Check((best.intents, *rivals), misheard=best.heard < 1 or isinstance(first, Choice))


def _is_an_answer(intent: Intent) -> bool:
    return intent.act in ANSWERS or intent.act in ("steal", "challenge", "join")


def _kind_of(intent: Intent) -> str:
    match intent:
        case OwnWords(act="claim", judged=judged) if judged.got == "right":
            return "plainly right connection" if judged.sureness >= _PLAINLY_RIGHT else "right connection"
        case OwnWords(act="claim"):
            return "wrong connection"
        case OwnWords():
            return "question"
        case Verdict():
            return "solved" if intent.got == "solved" else "verdict"
        case Reply() | ReadersWord():
            return "reply"
        case Unclear():
            return "unclear"
    if intent.act in (*kin_of("object"), "misheard"):
        return "objection"
    if intent.act == "named":
        return "named"
    if intent.act in ("pick", "steal", "challenge"):
        return "pick or steal"
    is_checked = intent.act in CHECKED or intent.act == "other_game"
    return "checked" if is_checked else "enquiry" if intent.act in ENQUIRIES else "move"
