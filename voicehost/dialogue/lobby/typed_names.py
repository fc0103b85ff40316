"""Names that are typed on a phone. They are kept to the letter, where speech would be respelt or split."""

import re

from voicehost.english.phrases import phrases
from voicehost.english.text import spoken_words
from voicehost.understanding.intents import Intent, Intents, Join, Side

_MOST_WORDS = 5
_LEAD_IN = re.compile(r"(?:add|and|also|plus|i['’]?m|i am|it['’]s|call me|my name is|my name['’]s) +", re.IGNORECASE)
_BETWEEN_SIDES = re.compile(r" (?:against|versus|vs\.?) ", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"\s*(?:[,，、،]\s*(?:and )?| and | & )\s*", re.IGNORECASE)


def as_typed(text: str, understood: Intents) -> Intents:
    """Empty if the text is a sentence or a request, and so is better taken as it was `understood`."""
    lead_in = _LEAD_IN.match(text)
    sides = _BETWEEN_SIDES.split(text[lead_in.end() if lead_in else 0 :])
    lists = [tuple(filter(None, _BETWEEN_NAMES.split(side.strip()))) for side in sides]
    names = [name for each in lists for name in each]
    if not all(lists) or not all(map(_is_a_name, names)):
        return ()
    if text.isascii() and not all(_only_seats(intent, len(sides)) for intent in understood):
        return ()
    if sides[1:]:
        return tuple(Side(None, each) for each in lists) if len(names) > len(sides) else ()
    return tuple(map(Join, names))


def _is_a_name(text: str) -> bool:
    """A little word with a capital is a name, as "An" is in Vietnamese."""
    words = text.split()
    lower = (word for word in words if word.isascii() and word.islower())
    return len(words) <= _MOST_WORDS and not any(spoken_words(word) in phrases("common", "little") for word in lower)


def _only_seats(intent: Intent, sides: int) -> bool:
    return isinstance(intent, Join) or (sides > 1 and isinstance(intent, Side) and intent.title is None)
