"""What a synthetic player says next. They can see the back of the card, and each card shows off another rule."""

import re
from collections.abc import Sequence

from voicehost.decks.card import Card
from voicehost.games.gomental.cards import OddCard
from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.table import next_seat
from voicehost.views.view import View

QUESTIONS_BEFORE_SOLVING = (3, 7, 2)
FAMILY_CARDS = ("missed connection", "bonus", "clue", "why", "steal")
"""Everyone has spoken on a turn before the steal, so the host may know the voice."""
REMATCH_CARDS = ("last time", "bedtime")
GO_MENTAL_CARDS = ("both parts", "bonus", "steal", "challenge", "one breath", "missed connection")
_ORDINALS = ("first", "second", "third", "fourth")
_NO_NAMES = ("a", "an", "the", "he", "she", "it", "they", "his", "her", "their", "there")
TABLE_TALK = "Could somebody put the kettle on, please?"


def ways_to_answer(
    view: View, card: Card | None, card_number: int, goes: int, showing: Sequence[str] = GO_MENTAL_CARDS
) -> list[tuple[str, str]]:
    """Who speaks and what they say, then what they try if that gets them nowhere.

    `goes` counts the things that the host has asked for on this card so far. `showing` is the rule that each card of
    Go Mental shows off.
    """
    speaker = view.player or next(iter(view.scores), "")
    if view.asking is None:
        return [(view.winners[0], "Play again!"), (speaker, "Let's have a rematch.")]
    if view.asking in ("confirm", "vote"):
        return [(speaker, "Yes."), (speaker, "Yes, that's right.")]
    if view.asking == "paused":
        return [(speaker, "Carry on."), (speaker, "Let's continue.")]
    if isinstance(card, OddCard):
        return _go_mental(view, card, showing[card_number % len(showing)], goes, speaker)
    if isinstance(card, Riddle):
        before_solving = QUESTIONS_BEFORE_SOLVING[card_number % len(QUESTIONS_BEFORE_SOLVING)]
        return [(speaker, words) for words in _mind_maze(card, goes, goes >= before_solving)]
    return []


def _go_mental(view: View, card: OddCard, showing: str, goes: int, speaker: str) -> list[tuple[str, str]]:
    rival = next_seat(list(view.scores), speaker)
    if view.asking == "who":
        name = view.may_steal[-1] if view.may_steal else rival
        return [(name, f"It was {name}."), (name, "Nobody.")]
    if view.asking == "connection":
        missing = showing == "missed connection" and goes == 1
        wordings = [*card.reject[:1] * missing, card.connection, *card.accept[:2], "I don't know."]
        return [(speaker, wording) for wording in wordings]
    item = next(item for item in card.items if (item == card.odd) != (showing in ("bonus", "why") and goes == 0))
    picks = [f"I think it's {item}.", f"The {_ORDINALS[card.items.index(item)]} one.", "I don't know."]
    opening = {
        "bonus": (rival, TABLE_TALK),
        "steal": (view.may_steal[-1] if view.may_steal else rival, "Steal!"),
        "bedtime": (speaker, "It's bedtime, so who won?"),
        "challenge": (speaker, f"I challenge {rival}."),
        "why": (rival, "Can you explain that one?"),
        "clue": (speaker, "Can I have a clue?"),
        "last time": (rival, "Who won last time?"),
    }
    if showing in ("one breath", "clue", "last time"):
        picks.insert(0, f"{item}, because the others are {card.connection}.")
    return [*([opening[showing]] if goes == 0 and showing in opening else []), *((speaker, pick) for pick in picks)]


def _mind_maze(riddle: Riddle, goes: int, solving: bool) -> list[str]:
    if solving:
        return [" ".join(riddle.key), riddle.solution.split(". ")[0], riddle.solution, "We give up."]
    facts = (riddle.no if goes % 2 == 0 else riddle.yes)[goes // 2 :: 4][:4]
    return [*(_as_question(fact, riddle) for fact in facts), "We give up."]


def _as_question(fact: str, riddle: Riddle) -> str:
    first, _, rest = fact.rstrip(".").partition(" ")
    is_a_name = re.search(rf"\b{re.escape(first)}\b", riddle.story) and first.lower() not in _NO_NAMES
    return f"Is it true that {first if is_a_name else first.lower()} {rest}?"
