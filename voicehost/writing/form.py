"""How a game describes the form for a card: `FORM`, in the `form.py` of its folder. A game need not have one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, Literal, TypeVar

from voicehost import games
from voicehost.decks.card import Card
from voicehost.decks.fields import CardError, card_from_dict, card_to_dict
from voicehost.decks.formats import format_of
from voicehost.decks.text import clean

C = TypeVar("C", bound=Card)
Entries = dict[str, Any]
"""What is in each box, by its name: a text, or a list of them."""
Remarks = Iterable[tuple[str, str]]
"""Each with the name of its box."""

MOST_LINES = 60

_NOT_CHARACTERS = re.compile("[\ufffd\ufffe\uffff]")


@dataclass(frozen=True)
class Box:
    name: str
    label: str
    hint: str = ""
    kind: Literal["line", "text", "lines", "choice", "switch"] = "line"
    """A `text` may have paragraphs. `lines` is a list, with an entry a line."""
    longest: int = 200
    """In characters, for each entry."""
    needed: bool = False
    choices: tuple[str, ...] = ()


_ON_ANY_CARD = (
    Box("children", "It suits a child of seven", kind="switch"),
    Box("written_by", "Your name", "The host names you when it deals this, and you don't play it.", longest=40),
)


@dataclass(frozen=True)
class Trial:
    """How a card is tried on the judge."""

    asking: str
    """As for `voicehost judge`."""
    label: str
    rulings: Mapping[str, str]
    """Words for what the judge may say."""
    kept_in: Mapping[str, str]
    """The box that makes a saying get each ruling."""
    as_entry: Callable[[str], str] = str
    """What a saying becomes there."""
    usual: tuple[str, ...] = ()
    """What tables say to any card."""


@dataclass(frozen=True)
class CardForm(Generic[C]):
    own_boxes: tuple[Box, ...]
    aloud: Callable[[C], str]
    """The front, as the host reads it."""
    trial: Trial
    to_fields: Callable[[Entries], Entries] = dict
    to_entries: Callable[[Entries], Entries] = dict
    """These two are for boxes that are not fields of the card."""
    faults: Callable[[Entries], Remarks] = lambda entries: ()
    advice: Callable[[C], Remarks] = lambda card: ()

    @property
    def boxes(self) -> tuple[Box, ...]:
        return *self.own_boxes, *_ON_ANY_CARD


@dataclass(frozen=True)
class FilledForm:
    card: Card | None
    """None while there is a fault. Its id is made from its front."""
    faults: dict[str, str]
    advice: dict[str, str] = field(default_factory=dict)


def forms() -> dict[str, CardForm[Any]]:
    modules = {game: f"{folder}.form" for game, folder in games.GAMES.items()}
    return {game: import_module(module).FORM for game, module in modules.items() if find_spec(module)}


def filled(game: str, form: CardForm[Any], typed: Mapping[str, object]) -> FilledForm:
    entries = {box.name: _entry(box, typed.get(box.name)) for box in form.boxes}
    faults = dict(form.faults(entries))
    faults |= {box.name: fault for box in form.boxes for fault in _faults_in(box, entries[box.name])}
    if faults:
        return FilledForm(None, faults)
    try:
        card = card_from_dict(game, form.to_fields(entries))
        if misfit := format_of(game).misfit(card):
            raise CardError([misfit])
    except CardError as error:
        return FilledForm(None, {form.boxes[0].name: str(error)})
    return FilledForm(card, {}, dict(form.advice(card)))


def typed_for(card: Card, form: CardForm[Any]) -> dict[str, str]:
    """What the boxes hold when a card is opened again."""
    entries = form.to_entries(card_to_dict(card))
    return {box.name: _typed(entries.get(box.name)) for box in form.boxes}


def _typed(entry: object) -> str:
    return "\n".join(entry) if isinstance(entry, list) else "true" if entry is True else str(entry or "")


def _entry(box: Box, typed: object) -> str | list[str]:
    lines = [clean(line) for line in _NOT_CHARACTERS.sub("", typed).splitlines()] if isinstance(typed, str) else []
    if box.kind == "lines":
        return list(dict.fromkeys(filter(None, lines)))
    return "\n".join(lines).strip() if box.kind == "text" else clean(" ".join(lines))


def _faults_in(box: Box, entry: str | list[str]) -> Iterator[str]:
    texts = entry if isinstance(entry, list) else [entry]
    if box.needed and not any(letter.isalnum() for letter in "".join(texts)):
        yield "This needs a word or a number." if entry else "Fill this in."
    elif len(texts) > MOST_LINES:
        yield f"There are {len(texts)} lines, and the limit is {MOST_LINES}."
    elif (length := max(map(len, texts), default=0)) > box.longest:
        yield f"{'A line' if box.kind == 'lines' else 'This'} has {length:,} characters. Keep to {box.longest:,}."
    elif box.kind == "lines" and "|" in "".join(texts):
        yield 'In a deck, "|" parts one line from the next. Leave it out.'
