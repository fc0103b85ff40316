"""Puts a card's fact into a true sentence that the host can say."""

import re
from collections.abc import Container

from voicehost.english.negation import denies
from voicehost.english.stems import PAST_TENSES
from voicehost.english.text import folded, spoken_words
from voicehost.games.mindmaze.answering.facts import Fact
from voicehost.games.mindmaze.answering.lexicon import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, IMPORTANCE, MODIFIERS

_PRONOUNS = frozenset({"he", "she", "it", "they", "there"})
_NOBODY = {"someone": "nobody", "somebody": "nobody", "something": "nothing"}
_ANY = {"some": "any", "someone": "anyone", "somebody": "anybody", "something": "anything", "somewhere": "anywhere"}
_NOT_SIMPLY_DENIED = re.compile(
    r"\b(?:no|never|nobody|nothing|not|cannot|every\w*|all|both|must|might|may|only)\b|n't|n’t"
)
_PARTICIPLE = re.compile(r"been|\w+ed|\w+[^e]en|seen|done|gone|left|lost|made|run|won|got|met|put|had|\w+ought|\w+wn")
_PAST_ENDINGS = (
    (r"(\w\w+[^aeiou])ied", r"\1y"),
    (r"(\w+([bgmnp]))\2ed", r"\1"),
    (r"(\w+(?:[cvz]|[^s]s|[ard]g|[^aeiou][aio]k|[^aeo]at|[^aeiou][aiu]r|[bcdgkpt]l|u))ed", r"\1e"),
    (r"(\w+(?:[cs]h|ss|ll|[wxy]|[cflnrs][dkpt]|[aeo][aeio][dklmnpt]|en|er))ed", r"\1"),
)
"""Only the endings whose plain form can be told from the spelling."""


def true_sentence(fact: Fact, names: Container[str]) -> str:
    """What the card says is so, worded to follow "Yes," or "No,". Empty if it can't be put simply."""
    text = fact.text.strip().rstrip(".!?")
    first = re.split(r"\W", text)[0]
    if folded(first) not in names and (first.istitle() and first != "I"):
        text = text[0].lower() + text[1:]
    if fact.truth == "unimportant":
        text = _dismissal(text, names)
    elif fact.truth == "no":
        text = _denial(text, names)
    return text and text + "."


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _dismissal(text: str, names: Container[str]) -> str:
    if IMPORTANCE.intersection(said := spoken_words(text)):
        return text if denies(said) else _denial(text, names)
    is_statement = any(word in AUXILIARIES or word in _PRONOUNS or _plain_past(word) for word in text.split())
    return f"it doesn't matter whether {text}" if is_statement else f"never mind about {text}"


def _denial(text: str, names: Container[str]) -> str:
    said = text.split()
    if said[:2] == ["it", "matters"]:
        return " ".join(["it doesn't matter", *said[2:]])
    if said[-1] in {"matters", "matter"}:
        return " ".join([*said[:-1], "doesn't matter" if said[-1] == "matters" else "don't matter"])
    if not _NOT_SIMPLY_DENIED.search(text):
        if said[0] in _NOBODY:
            return " ".join([_NOBODY[said[0]], *_any(said[1:])])
        at = _verb_place(said, names)
        if at and (verb := _denied_verb(said[at], said[at + 1 :], said[at - 1])):
            return " ".join([*said[:at], verb, *_any(said[at + 1 :])])
    return ""


def _any(said: list[str]) -> list[str]:
    return [_ANY.get(word, word) for word in said]


def _verb_place(said: list[str], names: Container[str]) -> int:
    """Where the main verb is, or 0 if that is not plain."""
    if said[0] in _PRONOUNS or (folded(said[0]) in names and not any(word.istitle() for word in said[1:2])):
        return int(len(said) > 1)
    for at, word in enumerate(said[1:6], 1):
        if said[at - 1] in DETERMINERS | MODIFIERS or word == "of" or said[at - 1] == "of":
            continue
        if word in AUXILIARIES or _plain_past(word):
            return at
        if word in FUNCTION_WORDS or word.endswith(("s", "ed")):
            break
    return 0


def _denied_verb(verb: str, rest: list[str], subject: str) -> str:
    helps = bool(rest) and bool(_PARTICIPLE.fullmatch(rest[0]))
    if verb in {"has", "have", "had"} and not helps:
        return {"has": "does", "have": "do", "had": "did"}[verb] + " not have"
    if verb in {"do", "does", "did"}:
        return f"{verb} not do"
    if verb in AUXILIARIES:
        return "cannot" if verb == "can" else f"{verb} not"
    if plain := _plain_past(verb):
        return f"did not {plain}"
    if (
        subject != "they"
        and re.fullmatch(r"\w+[^isuhxoy]s|\w+[^ihsxoz]es", verb)
        and verb not in {"sometimes", "perhaps"}
    ):
        return "" if re.search(r"[ihsxoz]es$", verb) else f"does not {verb[:-1]}"
    return ""


def _plain_past(verb: str) -> str:
    if verb in PAST_TENSES or verb.endswith("eed"):
        return PAST_TENSES.get(verb, "")
    found = ((re.fullmatch(pattern, verb), plain) for pattern, plain in _PAST_ENDINGS)
    return next((match.expand(plain) for match, plain in found if match), "")
