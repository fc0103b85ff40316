"""The statement that a yes-or-no question asks about."""

import re

from voicehost.english.prose import sentence
from voicehost.english.spoken.heteronyms import load_tagger

_BE = ("is", "are", "was", "were")
_HELPERS = ("do", "does", "did", "has", "have", "had", "can", "could", "will", "would", "should", "must", "might")
_LEAD_IN = re.compile(r"^(?:(?:so|ok|okay|well|and|then|maybe|i think|is it true that)\b,? +)+", re.IGNORECASE)
_POSSESSIVE = re.compile("['’]s$")
_WHOLE_SUBJECTS = re.compile(r"i|you|he|she|it|we|they|there|(?:any|some|every|no)(?:one|body|thing)", re.IGNORECASE)


def statement_of(question: str) -> str:
    """ "Is the old man dead?" gives "The old man is dead." Anything else is taken to be a statement already."""
    verb, *rest = _LEAD_IN.sub("", question.strip(" ?.!")).split() or [""]
    if verb.lower() in (*_BE, *_HELPERS) and len(rest) > 1:
        end = _end_of_subject(rest, verb_follows=verb.lower() not in _BE)
        text = " ".join((*rest[:end], verb.lower(), *rest[end:]))
    else:
        text = " ".join((verb, *rest))
    return sentence(text[:1].upper() + text[1:])


def _end_of_subject(words: list[str], verb_follows: bool) -> int:
    if _WHOLE_SUBJECTS.fullmatch(words[0]):
        return 1 + (words[1] == "else" and len(words) > 2)
    tags = load_tagger().tag_sent([_POSSESSIVE.sub("", word) for word in words], taglevel=0)
    owns = [bool(_POSSESSIVE.search(word)) for word in words]
    is_noun = [tag.startswith("N") and not owner for tag, owner in zip(tags, owns, strict=True)]
    points = words[0].lower() in ("this", "that")
    if not any(is_noun[:-1]) or (points and not is_noun[1]):
        return 1 if points or len(words) == 2 else 2
    end = is_noun.index(True) + 1
    # A second noun is part of the subject, unless it may be the verb that is due: "did the man drink".
    while end < len(words) - 1 and is_noun[end] and (not verb_follows or tags[end + 1].startswith("V")):
        end += 1
    goes_on = (words[end] == "of" or owns[end]) and words[end + 2 :]
    return end + 1 + _end_of_subject(words[end + 1 :], verb_follows) if goes_on else end
