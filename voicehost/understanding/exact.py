"""Sayings that need no model: an option by itself, and the wordings in exact.toml."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from voicehost.english.phrases import Phrases, phrases, wordings
from voicehost.english.text import Words, plain_words
from voicehost.understanding.acts import Act
from voicehost.understanding.context import Context, Situation
from voicehost.understanding.mentions import By, is_item
from voicehost.understanding.tagger import Clause
from voicehost.understanding.words import Word, plain

EXACT = wordings(Path(__file__).with_suffix(".toml"))
SHAPES = wordings(Path(__file__).with_name("shapes.toml"))


def ways_to_say(act: Act, situation: Situation | None = None) -> tuple[str, ...]:
    return tuple(EXACT.get(situation or "", {}).get(act) or EXACT["anywhere"].get(act, ()))


def all_taught() -> list[str]:
    return [phrase for ways in EXACT["anywhere"].values() for phrase in ways]


def exact_clause(words: Sequence[Word], context: Context) -> Clause | None:
    """Only as the whole saying, so that "stop kicking the table" stops nothing."""
    whole, said = tuple(words), _once(plain(words))
    if not said or is_item(said, context.wordings):
        return None
    # An item called Pass is the item. But "no" answers a confirmation, unless that offered "No or Know?".
    options = [item for item in context.offer.items if context.situation != "confirm" or item in context.offer.order]
    if context.allows("pick") and context.situation not in ("names", "wake") and is_item(said, options):
        return Clause(whole, {"pick": 1.0}, (whole,))
    for act in filter(context.allows, _acts_of(said, words, context)):
        return Clause(whole, {act: 1.0})
    for act in ("steal", "challenge", "named"):
        subject = tuple(word for word in words if word.person)
        is_one_clause = not any(word.stop for word in words[:-1])
        if subject and is_one_clause and context.allows(act) and _fits(words, subject, EXACT["about_a_player"][act]):
            return Clause(whole, {act: 1.0}, (subject,))
    subject = tuple(word for word in words if word.mention and word.mention.by is not By.SOUND)
    alone = ["{}"] * (context.awaits("game") or context.awaits("over"))
    shapes = SHAPES["pick"] + SHAPES["also"] if context.awaits("odd") else alone + SHAPES["game"]
    is_one = len({word.mention for word in subject}) == 1 and context.allows("pick")
    return Clause(whole, {"pick": 1.0}, (subject,)) if is_one and _fits(words, subject, shapes) else None


def closing_clause(words: Sequence[Word], context: Context) -> Clause | None:
    """A wording that stands by itself after a remark."""
    last = tuple(words[max((at for at, word in enumerate(words[:-1], 1) if word.stop), default=0) :])
    for act, ways in EXACT["closing"].get(context.situation, {}).items():
        if context.allows(act) and last[-1].stop != "?" and plain(last) in Phrases(ways):
            return Clause(last, {act: 1.0})
    return None


def _acts_of(said: Words, words: Sequence[Word], context: Context) -> Iterator[Act]:
    # At a riddle, "yes please" answers an offer of tea.
    if context.situation in ("moderated", "verdict") and any(word.spoken == ("please",) for word in words):
        return
    for table in (context.situation, context.behind, "anywhere", "also"):
        for act in _table(table).get(said, ()):
            if table != "anywhere" or act not in EXACT.get(context.situation, ()):
                yield act


@cache
def _table(name: str | None) -> dict[Words, list[Act]]:
    table: dict[Words, list[Act]] = {}
    for act, ways in EXACT.get(name or "", {}).items():
        for way in ways:
            table.setdefault(plain_words(way), []).append(act)
    return table


def _fits(words: Sequence[Word], subject: Sequence[Word], shapes: Sequence[str]) -> bool:
    if len({word.person for word in subject}) > 1:
        return False
    name = " ".join(word.written for word in subject)
    return any(plain(words) == plain_words(shape.format(name)) for shape in shapes)


def _once(words: Words) -> Words:
    """One "steal" of "steal steal steal"."""
    sizes = range(1, len(words) // 2 + 1)
    return next((words[:size] for size in sizes if words[:size] * (len(words) // size) == words), words)


def calls_the_host(words: Sequence[Word]) -> bool:
    return bool(phrases("common", "calls").leading(plain(words)))
