"""Cards to and from plain fields, as decks, exports and saved games hold them."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import ftfy

from voicehost.decks.card import Card, Glossary
from voicehost.decks.formats import format_of
from voicehost.decks.text import clean, quoted
from voicehost.errors import UserError

MAX_TEXT_CHARACTERS = 5_000
MAX_LIST_ENTRIES = 1_000

_GLOSSARIES = {"pronounce": "its sound, as in Gnocchi=nyokee", "meanings": "its meaning, as in Foal=a young horse"}
_REMARKS = ("explain", "clue", "written_by")
"""Written only if they are given. A list of sentences will do for one."""
_SENTENCE_ENDS = (".", "?", "!")
_BULLET = re.compile(r"^(?:[-*•–]|\d\d?[.)]) +")
_TRUTH = dict.fromkeys(("true", "yes", "y", "1", "x", "✓", "✔"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


class CardError(UserError):
    """Everything that is wrong with one card."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(" ".join(faults))
        self.faults = faults


def card_to_dict(card: Card) -> dict[str, object]:
    fields = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(card).items()}
    glossaries = {name: dict(pairs) for name in _GLOSSARIES if (pairs := fields.pop(name))}
    children = fields.pop("children")
    fields = {name: value for name, value in fields.items() if value or name not in _REMARKS}
    return {**fields, "children": children, **glossaries}


def card_from_dict(game: str, fields: Mapping[str, object]) -> Card:
    """Raises CardError, with every fault. Fields that the game doesn't have are passed over."""
    form = format_of(game)
    values: dict[str, Any] = {}
    faults = []
    for name, kind in form.fields.items():
        try:
            given = fields.get(name, "")
            value = _prose(name, given) if name in form.prose else _value(name, kind, name in form.lists, given)
        except CardError as error:
            faults += error.faults
            continue
        if value not in ("", ()):
            values[name] = value
        elif name in form.required:
            faults.append(f'"{name}" is missing or empty. Fill it in.')
    faults += form.settle(values)
    if faults:
        raise CardError(faults)
    card: Card = form.card(**{"id": "", **values})
    return card if card.id else replace(card, id=_stable_id(form.id_from(card)))


def _value(name: str, kind: object, is_list: bool, given: object) -> object:
    if name in _GLOSSARIES:
        return glossary(name, given)
    if is_list:
        return entries(name, given)
    if name in _REMARKS and isinstance(given, list):
        given = " ".join(entries(name, given))
    text = as_text(name, str(given) if kind is bool else given)
    if text and kind is bool:
        if text.casefold() not in _TRUTH:
            raise CardError([f'"{name}" is {quoted(text)}. Write true or false.'])
        return _TRUTH[text.casefold()]
    if text and kind is int:
        if not re.fullmatch(r"-?\d{1,18}", text):
            raise CardError([f'"{name}" is {quoted(text)}. Write a whole number.'])
        return int(text)
    return text


def _prose(name: str, given: object) -> str:
    """An empty line parts paragraphs. A single line break is only where the line ran out."""
    whole = as_text(name, given)
    if not isinstance(given, str) or "\n" not in given:
        return whole
    return "\n\n".join(filter(None, (as_text(name, part) for part in re.split(r"\n\s*\n", given.strip()))))


def entries(name: str, given: object) -> tuple[str, ...]:
    if isinstance(given, str):
        given = _split(given)
    listed = given if isinstance(given, list | tuple) else [given]
    if len(listed) > MAX_LIST_ENTRIES:
        raise CardError([f'"{name}" has {len(listed):,} entries. Keep to the limit of {MAX_LIST_ENTRIES:,}.'])
    return tuple(text for entry in listed if (text := as_text(name, entry)))


def _split(text: str) -> list[str]:
    """At each bar and each line break, but not where a sentence only runs on to the next line."""
    if "\n" not in text:
        return text.split("|")
    may_run_on = "|" in text or text.rstrip().endswith(_SENTENCE_ENDS)
    found: list[str] = []
    for part in text.split("|", MAX_LIST_ENTRIES):
        last = ""
        for line in filter(None, map(str.strip, part.split("\n", MAX_LIST_ENTRIES * 2))):
            if may_run_on and last[:1].isupper() and line[0].islower() and not last.endswith(_SENTENCE_ENDS):
                found.pop()
                last = f"{last} {line}"
            else:
                last = _BULLET.sub("", line)
            found.append(last)
    return found


def glossary(name: str, given: object) -> Glossary:
    pairs = given.items() if isinstance(given, Mapping) else (each.partition("=")[::2] for each in entries(name, given))
    known = {as_text(name, word): as_text(name, about) for word, about in pairs}
    if alone := [word or about for word, about in known.items() if not (word and about)]:
        raise CardError([f'"{name}" has {quoted(each)} alone. Give a word and {_GLOSSARIES[name]}.' for each in alone])
    return tuple(known.items())


def as_text(name: str, given: object) -> str:
    if isinstance(given, bool) or not isinstance(given, str | int | float):
        raise CardError([f'"{name}" must be text, not {quoted(given)}. Write it as text in quotation marks.'])
    text = f"{given:.15g}" if isinstance(given, float) else str(given).strip()
    if len(text) > MAX_TEXT_CHARACTERS:
        limit = f"Keep to the limit of {MAX_TEXT_CHARACTERS:,}."
        raise CardError([f'"{name}" has {len(text):,} characters in {quoted(text)}. {limit}'])
    # A trip through a spreadsheet program may have turned Café into CafÃ©.
    return clean(text if text.isascii() else ftfy.fix_encoding(text, fix_c1_controls=False))


def _stable_id(front: Iterable[str]) -> str:
    """From the front of the card, so that it outlasts a change of file, format or order."""
    return "c" + hashlib.sha256("\n".join(map(clean, front)).casefold().encode()).hexdigest()[:10]
