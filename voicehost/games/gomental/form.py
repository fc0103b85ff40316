"""The form on which a phone writes a Go Mental card."""

import hashlib

from voicehost.english.prose import sentence
from voicehost.english.text import words
from voicehost.games.gomental.card_review import alike_items
from voicehost.games.gomental.cards import OddCard
from voicehost.writing.form import Box, CardForm, Entries, Remarks, Trial

_OTHERS = ("item1", "item2", "item3")
_LONGEST_ITEM = 60


def _to_fields(entries: Entries) -> Entries:
    """The odd one's place comes from the items, so that it is no giveaway and stays put."""
    items = [entries[name] for name in _OTHERS]
    items.insert(hashlib.sha256("".join([entries["odd"], *items]).encode()).digest()[0] % 4, entries["odd"])
    return {**entries, "items": items}


def _to_entries(fields: Entries) -> Entries:
    return {**fields, **dict(zip(_OTHERS, (item for item in fields["items"] if item != fields["odd"]), strict=True))}


def _faults(entries: Entries) -> Remarks:
    seen = set()
    for name in ("odd", *_OTHERS):
        if entries[name].casefold() in seen:
            yield name, "This is on the card already. Give four different things."
        seen.add(entries[name].casefold())
    if both := {*entries["accept"]} & {*entries["reject"]}:
        yield "reject", f'"{min(both)}" is also listed as right.'


def _advice(card: OddCard) -> Remarks:
    for warning in alike_items(card):
        yield "item3", warning
    if {"not", "no", "never", "none"} & {*words(card.connection)}:
        yield "connection", "Say what the three have or do. Players may not give what they lack."


FORM = CardForm(
    (
        Box(
            "odd",
            "Odd one",
            "The one that doesn't belong. The host shuffles it in.",
            longest=_LONGEST_ITEM,
            needed=True,
        ),
        *(Box(name, f"Item {name[-1]}", longest=_LONGEST_ITEM, needed=True) for name in _OTHERS),
        Box("connection", "Connection", "What the three items share, as in: They are chess pieces.", needed=True),
        Box("accept", "Also right", "Other ways to put it, one a line.", "lines"),
        Box("reject", "Tempting but wrong", "One a line.", "lines"),
        Box("explain", "Why it differs", "Read out with the answer."),
        Box("clue", "Clue", "A nudge, for a child who is stuck."),
    ),
    aloud=lambda card: f"{sentence(', '.join(card.items))} Which is the odd one out?",
    trial=Trial(
        "connection",
        "A link that a player might give",
        {"right": "Right", "wrong": "Wrong", "negative": "Says what they lack"},
        {"right": "accept", "wrong": "reject"},
    ),
    to_fields=_to_fields,
    to_entries=_to_entries,
    faults=_faults,
    advice=_advice,
)
