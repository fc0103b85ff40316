"""Which words of a card "what's a…?" asks about."""

from voicehost.english.phrases import phrases
from voicehost.english.sounds import sound_of
from voicehost.english.stems import stem
from voicehost.english.text import spoken_words
from voicehost.understanding.context import Context
from voicehost.understanding.mentions import By
from voicehost.understanding.tagger import Clause
from voicehost.understanding.words import as_text


def terms_asked_about(clause: Clause, context: Context) -> tuple[str, ...]:
    """Those that it names in full, or else in part. All of them if it names nothing."""
    mentions = [word.mention for word in clause.words if word.mention]
    by_position = [item for mention in mentions if mention.by is By.POSITION for item in mention.items]
    said = ", ".join(by_position) or as_text(clause.words)
    asked = set(map(stem, spoken_words(said)))
    if in_full := tuple(term for term in context.glossary if asked >= set(map(stem, spoken_words(term)))):
        return in_full
    if any(set(spoken_words(item)) <= set(spoken_words(said)) for item in context.offer.items):
        return ()
    sounds = _telling_sounds(said)
    shared = {name: len(sounds & _telling_sounds(name)) for name in (*context.offer.items, *context.glossary)}
    most = max(shared.values(), default=0)
    return tuple(term for term in context.glossary if shared[term] == most and (most or not clause.subjects))


def names_asked_about(clause: Clause) -> tuple[str, ...]:
    """The items that it plainly names, and then its own words for them."""
    mentions = (word.mention for word in clause.words if word.mention)
    items = (mention.items[0] for mention in mentions if not mention.doubtful and mention.by is not By.SOUND)
    said = (as_text(subject).rstrip(".?!") for subject in clause.subjects)
    return tuple(dict.fromkeys((*items, *said, as_text(clause.words[-1:]).rstrip(".?!"))))


def _telling_sounds(text: str) -> set[str]:
    """By sound, as "pail" is often heard as "pale"."""
    little = phrases("common", "little")
    stems = (stem(word) for word in spoken_words(text) if (word,) not in little)
    return {sound_of(word) for word in stems if word not in ("word", "mean")}
