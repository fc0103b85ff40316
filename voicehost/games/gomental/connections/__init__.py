"""Rules on what a player says links the three items of a card.

The card's own wordings need no model. The cross-encoder rules on the rest, and what it doubts is `unsure`, for the
table to settle.
"""

from voicehost.english.negation import denies
from voicehost.english.sounds import sound_alike
from voicehost.english.text import Words, without_fillers, words
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connection import Connection
from voicehost.games.gomental.connections.back import back_of, query_about
from voicehost.games.gomental.connections.blanks import by_word_order
from voicehost.games.gomental.connections.verbatim import as_listed, telling
from voicehost.judge.meaning import Chances, Meaning, despite_damage

MOST_CHARACTERS, MOST_WORDS = 2000, 60
WRONG_BELOW, RIGHT_FROM = 0.4, 0.8
_RECITED = 0.85
"""A saying that sounds this much like the three items only reads them out."""


class ConnectionJudge:
    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning

    def prepare(self, card: OddCard) -> None:
        """Load the models and do the card's share of the work, so that `rule` is quick. Any thread may call it."""

        def work() -> None:
            if (embedder := self._meaning.embedder) and (judge := self._meaning.judge):
                query_about(card, "", embedder)
                judge.prepare(back_of(card))

        despite_damage(work)

    def rule(self, card: OddCard, said: str) -> Connection | None:
        """None when the words claim nothing: there are none, there are too many, or they only name items."""
        heard = words(said[:MOST_CHARACTERS])
        if ruling := as_listed(card, heard):
            return ruling
        heard = without_fillers(heard)
        if not 0 < len(heard) <= MOST_WORDS or _only_names_items(card, heard):
            return None

        def work() -> Connection:
            if not ((embedder := self._meaning.embedder) and (judge := self._meaning.judge)):
                return Connection("unsure", why="it is not in the card's words, and a language model is missing")
            return by_word_order(card, heard) or ruling_on(
                judge.chances(back_of(card), query_about(card, said, embedder))
            )

        return despite_damage(work)


def chance_of_right(chances: Chances) -> float:
    """It must be true of the card, and it must say what the link is."""
    return (chances.of["yes"] + chances.ideas[0]) / 2


def ruling_on(chances: Chances) -> Connection:
    right, of, talk = chance_of_right(chances), chances.of, chances.talk
    why = f"{right:.0%} likely to be the link"
    if right >= RIGHT_FROM:
        return Connection("right", talk=talk, why=why, sureness=right)
    # A doubtful negative gets its second try, which is quicker than the table's vote.
    if of["negative"] > max(of["no"], of["unimportant"]):
        return Connection("negative", talk=talk, why=f"it says what the three lack, and is {why}")
    if right > WRONG_BELOW:
        return Connection("unsure", talk=talk, why=why)
    return Connection("wrong", vague=of["unimportant"] > of["no"], talk=talk, why=why)


def _only_names_items(card: OddCard, said: Words) -> bool:
    three = [words(item) for item in card.items if item != card.odd]
    named, of_the_link = telling(said), telling(words(" ".join((card.connection, *card.accept))))
    if sound_alike(" ".join(named), " ".join(telling(sum(three, ())))) >= _RECITED:
        return True
    is_one_of_the_link = len(named) == 1 and named[0] in of_the_link
    return (
        bool(named)
        and set(named) <= set(telling(words(" ".join(card.items))))
        and not (is_one_of_the_link or denies(said))
    )
