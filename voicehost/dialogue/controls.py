"""The buttons and the text box that the current Ask gives to each seat, and what each of them means."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voicehost.dialogue.ask import Ask
from voicehost.dialogue.script import Script
from voicehost.speech.turns import Line
from voicehost.understanding.acts import Act
from voicehost.understanding.intents import (
    Childhood,
    Choice,
    Command,
    Intent,
    Join,
    Leave,
    OwnWords,
    ReadersWord,
    Reply,
    Verdict,
)
from voicehost.views.view import Button

MORE = "More"
Seats = tuple[str, ...] | None
"""None is anyone who has joined, with a seat or not."""

_IN_ANY_GAME: Mapping[str, Intent] = {
    "How to play": Command("how_to_play"),
    "Pause": Command("pause"),
    "Take back a move": Command("undo"),
    "Add a player": Join(None),
    "Last round": Command("last_round"),
    "End the game": Command("finish"),
    "Save for later": Command("save_for_later"),
}


@dataclass(frozen=True)
class Order:
    """An operator's command that a seat is trusted with."""

    line: str
    undo_first: int = 0
    """How many steps to take back before it, without a word."""


@dataclass(frozen=True)
class ForTheTable:
    """Words that the host only reads out, as a player will judge them."""

    is_a_question: bool = False


@dataclass(frozen=True)
class Control:
    button: Button
    intent: Intent | Order | ForTheTable | Callable[[], None] | None = None
    """For a text box, what the words count as when they are nothing else that the seat may say."""
    aloud: str = ""
    """What the host says first, so that the table knows what was pressed."""

    def styled(self, **changes: Any) -> "Control":
        return replace(self, button=replace(self.button, **changes))


def is_an_answer(intent: Intent) -> bool:
    return isinstance(intent, Choice | OwnWords | Reply | ReadersWord | Verdict) or intent.act == "named"


def whoever_is_up(ask: Ask, anyone: Seats) -> Seats:
    return (ask.player,) if ask.player else anyone


def for_options(ask: Ask, seats: Seats) -> Iterator[Control]:
    for number, (label, intent) in enumerate(ask.options.items(), 1):
        look: Any = ("yes" if intent.yes else "no") if isinstance(intent, Reply) else "main"
        if number > 1 and not is_an_answer(intent) and ask.kind != "confirm":
            look = "plain"
        yield Control(Button(f"option-{number}", label, seats, look), intent, label * is_an_answer(intent))


def text_box(seats: Seats, otherwise: ForTheTable | None = None) -> Control:
    return Control(Button("say", "Your answer", seats, "text"), otherwise)


def for_request(ask: Ask, request: Intent, label: str, seats: Seats, action: str = "", **style: Any) -> Control:
    return Control(Button(action or request.act, label, seats, cuts_in=request.act in ask.barge_in, **style), request)


def under_more(ask: Ask, labels: Mapping[Act, str]) -> Iterator[Control]:
    """Those of the commands that the question expects."""
    for act, label in labels.items():
        if act in ask.likely:
            yield for_request(ask, Command(act), label, tuple(ask.context.roster), menu=MORE)


def for_answering(ask: Ask, anyone: Seats) -> Iterator[Control]:
    seats = whoever_is_up(ask, anyone)
    yield from for_options(ask, seats)
    if ask.own_words:
        yield text_box(seats)
    if ask.player and "pass" in ask.likely:
        yield for_request(ask, Command("pass"), "Pass", seats)


def for_the_table(ask: Ask) -> Iterator[Control]:
    """What any player may do in the middle of any game."""
    roster = ask.context.roster
    yield from under_more(ask, {"skip": "Skip this card"})
    for label, request in _IN_ANY_GAME.items():
        yield for_request(ask, request, label, tuple(roster), f"table-{request.act}", menu=MORE)
    for seat in roster:
        action, label = ("adult", "Play as an adult") if seat in roster.child_seats else ("child", "Play as a child")
        yield for_request(ask, Childhood(seat, action == "child"), label, (seat,), action, menu=MORE)
        members = [*roster.teams.get(seat, ())]
        leavers = {f"{name} leaves": name for name in members} if members[1:] else {"Leave the game": seat}
        for number, (label, name) in enumerate(leavers.items(), 1):
            yield for_request(ask, Leave(name), label, (seat,), f"leave-{number}", menu=MORE)


def objection(seats: Seats, about: str | None = None) -> Control:
    return Control(Button("object", "I object", seats), Command("object", about), "I object")


def for_an_aside(ask: Ask, anyone: Seats, whose: str | None, objectors: Collection[str]) -> Iterator[Control]:
    """A pause or a vote is the table's. So is a confirmation, unless it is about one player's own pick."""
    is_about_a_pick = any(isinstance(intent, Choice) for intent in ask.options.values())
    seats = whoever_is_up(ask, anyone) if is_about_a_pick else anyone
    parties = {whose, *(objectors if ask.kind == "vote" else ())} - {None}
    others = tuple(seat for seat in ask.context.roster if seat not in parties)
    if whose and parties and not others:
        # With nobody else to decide, each side can only give way.
        yes, no = for_options(ask, tuple(seat for seat in ask.context.roster if seat != whose))
        yield from (yes, no.styled(seats=(whose,)))
    else:
        yield from for_options(ask, others if parties and others else seats)
    if ask.own_words:
        yield text_box(seats)


def in_words(ask: Ask, lines: Path) -> str:
    """Always in the first wording, so that it changes only when the question does."""
    script = Script(lines)
    ask.prompt(script, False)
    return " ".join(cue.text for cue in script.take() if isinstance(cue, Line))
