"""Which option a pick is of."""

from collections.abc import Sequence

from voicehost.english.numbers import is_number, with_digits
from voicehost.english.phrases import phrases
from voicehost.english.text import spoken_words
from voicehost.judge.meaning import Meaning
from voicehost.understanding.everyday_names import items_called
from voicehost.understanding.mentions import By, Mention, Offer, find_mentions, is_everyday, is_ordinal
from voicehost.understanding.tagger import Clause
from voicehost.understanding.words import Word, plain

_ONLY_LIKE_IT = 0.5
_SHORTEST_PART = 3
_LONGEST_EVERYDAY_NAME = 5


def options_meant(clause: Clause, offer: Offer, meaning: Meaning) -> dict[str, float]:
    """Each with its share of the chance. It is empty if the pick is of nothing on offer."""
    subject = clause.subjects[-1] if clause.subjects else ()
    if holders := _holding_the_word(clause.words, offer):
        return dict.fromkeys(holders, 1 / len(holders))
    mentions = _mentions(subject) or find_mentions(plain(subject), offer)
    if not mentions and (guessed := _by_everyday_name(subject, offer, meaning)):
        # A bare "yes" may mean Right, but is more often only a yes.
        is_a_reaction = plain(clause.words) in phrases("common", "little", "reactions")
        return {item: share * (_ONLY_LIKE_IT if is_a_reaction else 1) for item, share in guessed.items()}
    in_clause = [mention for mention in _mentions(clause.words) if not (mention.doubtful and subject)]
    if not (mentions := mentions or in_clause):
        return {}
    mention = max(reversed(mentions), key=lambda each: (len(each.items) == 1, not each.doubtful))
    before, after = _round(mention, clause.words)
    if len(mention.items) > 2 or _is_another_thing(before, after) or _counts_something_else(mention, clause, after):
        return {}
    if before[-2:] in (("one", "after"), ("one", "before")):
        at = offer.items.index(mention.items[0]) + (1 if before[-1] == "after" else -1)
        return {offer.items[at]: 1.0} if 0 <= at < len(offer.items) else {}
    is_shaky = mention.doubtful or before[-1:] == ("not",)  # "It's not raven, is it?"
    found = dict.fromkeys(mention.items, (_ONLY_LIKE_IT if is_shaky else 1) / len(mention.items))
    # An everyday name may cut an item short, but one that runs on from it is another thing, as Nigeria is from Niger.
    if mention.doubtful and not "".join(plain(subject)).startswith(mention.items[0].lower()):
        found |= {item: share for item, share in _by_everyday_name(subject, offer, meaning).items() if share > 0.5}
    return found


def _holding_the_word(words: Sequence[Word], offer: Offer) -> list[str]:
    """ "The spy one" is Spyglass, however like Sundial it sounds."""
    said = plain(words)
    if any(word.mention and word.mention.by is not By.SOUND for word in words):
        return []
    parts = [part for the, part, one in zip(said, said[1:], said[2:], strict=False) if (the, one) == ("the", "one")]
    if len(parts) != 1 or len(part := parts[0]) < _SHORTEST_PART or "not" in said:
        return []
    return [item for item in offer.items if any(w.startswith(part) or w.endswith(part) for w in spoken_words(item))]


def _mentions(words: Sequence[Word]) -> list[Mention]:
    return list(dict.fromkeys(word.mention for word in words if word.mention))


def _round(mention: Mention, words: Sequence[Word]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    places = [at for at, word in enumerate(words) if word.mention is mention]
    if not places:
        return (), ()
    after = () if words[places[-1]].stop else plain(words[places[-1] + 1 :])
    return phrases("picks", "titles").before(plain(words[: places[0]])), after


def _is_another_thing(before: Sequence[str], after: Sequence[str]) -> bool:
    """West Virginia or Apollo 14, where the card has only Virginia or Apollo 13."""
    rest = with_digits([word for word in after if word != "the"])
    is_numbered = len(rest) == 1 and is_number(rest[0]) and after[-1] != "one"
    return is_numbered or before[-1:] in phrases("picks", "qualifiers")


def _counts_something_else(mention: Mention, clause: Clause, after: Sequence[str]) -> bool:
    """ "The first bus" is not the first item."""
    if mention.by not in (By.POSITION, By.BARE_POSITION) or not after or is_everyday((after[0],)):
        return False
    own = plain([word for word in clause.words if word.mention is mention])
    return is_ordinal(own[-1]) and not after[0].endswith("ly")


def _by_everyday_name(subject: Sequence[Word], offer: Offer, meaning: Meaning) -> dict[str, float]:
    said = " ".join(phrases("picks", "titles").after(plain(subject)))
    if not (meaning.embedder and meaning.judge and offer.items and 0 < len(said.split()) <= _LONGEST_EVERYDAY_NAME):
        return {}
    return items_called(said, offer.items, meaning.embedder, meaning.judge)
