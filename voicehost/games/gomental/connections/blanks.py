"""Cards whose three items each join one word, as in 'Words that come before "ball"' or "___ ball".

Which side the word goes on is plain logic, so it is worked out, and not learnt.
"""

import re

from voicehost.english.sounds import sound_alike
from voicehost.english.stems import stem
from voicehost.english.text import Words, words
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connection import Connection

_LONGEST = 60
_MAY_BE_MISHEARD = 0.6
_BLANK = r"(?:_+|\.{3}|…|[-–—]|[(\[]blank[)\]])"
_WORDS = r"([^\W\d_]+(?:[' ][^\W_]+)*)"
_BLANK_FIRST = re.compile(rf"(?:.*_|{_BLANK})[\s+-]*{_WORDS}\W*", re.IGNORECASE)
_BLANK_LAST = re.compile(rf"(?:.*:)?\W*{_WORDS}[\s+-]*{_BLANK}\W*", re.IGNORECASE)

_HALF = "( half| part)?"
_THEM = "( them| each| each 1| them all)?( off)?"
_AHEAD, _BEHIND, _AT_THE_START, _AT_THE_END = (
    re.compile(rf"\b(?:{pattern})\b")
    for pattern in (
        f"before|in front|ahead of|followed by|precedes?|prefix(es)?|(goes|comes|is the) 1{_HALF}",
        f"after(wards)?|behind|preceded by|follows?|suffix(es)?|(goes|comes|is the) (last|2|next){_HALF}",
        f"(the|their) (start|beginning|front)|(start|begin|open)s?{_THEM} with",
        f"(the|their) (end|back)|(end|finish)(s|es)?{_THEM} (in|with)",
    )
)
_ABOUT_WORDS = re.compile(r"\b(?:words?|go(es)?|comes?|add|put|follow(ed)?|preceded?|make an? (phrase|saying))\b")
_FRAME = frozenset(
    words(
        "a an the they them their it its that these those i you is are be can could do all each every one of to in on "
        "at by for with and so because just think other others rest three things word words go goes come comes put add "
        "stick tack make makes take takes new phrase phrases saying term name names form say have got get"
    )
)


def without_blank(text: str) -> str:
    """ "___ brush" and "Fire ___", put into words."""
    if len(text) < _LONGEST:
        for blank, side in ((_BLANK_LAST, "after"), (_BLANK_FIRST, "before")):
            if found := blank.fullmatch(text.strip()):
                return f"words that go {side} {found[1]}"
    return text


def by_word_order(card: OddCard, said: Words) -> Connection | None:
    """ "They go before ball" and "ball goes after them" agree; "they go after ball" does not."""
    wordings = [words(without_blank(text)) for text in (card.connection, *card.accept)]
    word, *more = _unplaced(wordings[0]) or wordings[0][-1:] or ("",)
    sides = {_comes_last(wording, word) for wording in wordings} - {None}
    if more or not sides or not _ABOUT_WORDS.search(" ".join(wordings[0])):
        return None
    items = [words(item) for item in card.items if item != card.odd]
    rest = [each for each in _unplaced(said) if not any(each in item for item in items)]
    joined = {whole for item in map("".join, items) for whole in (item + word, word + item)}
    if len(joined.intersection(rest)) > 1 and all(each in joined or each == word for each in rest):
        return Connection("right", said_link=True, why="it makes the card's compound words")
    if len(rest) == 1 and _comes_last(said, rest[0]) is not None and sound_alike(rest[0], word) < _MAY_BE_MISHEARD:
        is_listed = any(rest[0] in wording for wording in wordings)
        return None if is_listed or word in said else Connection("wrong", why=f'it joins "{rest[0]}" to them')
    if word not in said or any(stem(each) != stem(word) for each in rest):
        return None
    if _comes_last(said, word) in {*sides, None}:
        return Connection("right", said_link=True, why=f'it joins "{word}" to them as the card does')
    return Connection("wrong", why=f'it puts "{word}" on the wrong side')


def _unplaced(wording: Words) -> Words:
    text = " ".join(wording)
    for place in (_AT_THE_START, _AT_THE_END, _AHEAD, _BEHIND):
        text = place.sub("", text)
    return tuple(dict.fromkeys(word for word in text.split() if word not in _FRAME))


def _comes_last(wording: Words, word: str) -> bool | None:
    """Whether the wording puts this word after the items, if it says."""
    text = " ".join(wording)
    if word not in wording:
        return None
    if place := _AT_THE_END.search(text) or _AT_THE_START.search(text):
        is_of_the_word = text[place.end() :].startswith((f" of {word}", f" of the word {word}"))
        return (place.re is _AT_THE_END) != is_of_the_word
    for pattern, items_first in ((_AHEAD, True), (_BEHIND, False)):
        if place := pattern.search(text):
            return items_first == (word in text[place.end() :].split())
    return None
