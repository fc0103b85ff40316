"""A card's own wordings, apart from padding such as "they're all"."""

from voicehost.english.negation import denies
from voicehost.english.stems import stem
from voicehost.english.text import Words, without_fillers, words
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connection import Connection
from voicehost.games.gomental.connections.blanks import without_blank

_PADDING = frozenset(
    words("a an the they it is are was were all each both and of kinds types sorts others rest i think")
)


def as_listed(card: OddCard, said: Words) -> Connection | None:
    three = {each for item in card.items if item != card.odd for each in telling(words(item))}
    three -= set(telling(words(" ".join((card.connection, *card.accept, *card.reject)))))

    def without_the_three(text: Words) -> Words:
        """ "Rook and bishop are chess pieces" says no more than "chess pieces"."""
        return tuple(dict.fromkeys(each for each in telling(text) if each not in three))

    for form in (tuple, without_fillers, telling, without_the_three):
        if not (plain := form(said)):
            continue
        right, rejected = (
            [text for text in texts if plain in (form(words(text)), form(words(without_blank(text))))]
            for texts in ((card.connection, *card.accept), card.reject)
        )
        if right:
            return Connection("right", said_link=right[0] == card.connection, why="the card's own words")
        if rejected:
            # Whatever says what the three lack gets another try, however wrong it is.
            return Connection("negative" if denies(said) else "wrong", why="the card rejects it")
    return None


def telling(said: Words) -> Words:
    """The stems of its words, without the padding. A last "a" or "i" is the letter, as in "they begin with A"."""
    said = without_fillers(said)
    letter = said[-1:] if said[-1:] in (("a",), ("i",)) else ()
    return (*(stem(word) for word in said if word not in _PADDING), *letter)
