"""The stage that every recogniser ends with: a sure phrase, a doubtful one, other words, or none at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voicehost.english.numbers import is_number
from voicehost.english.sounds import likeness_where_they_differ, sound_alike, sound_of, sounds_of, words_of
from voicehost.english.text import words
from voicehost.speech.hearing import Alternative, Expected, Heard, without_sound_tags

LONGEST_PHRASE_SECONDS = 3.5
"""Longer speech is only transcribed."""

_SURE = 0.75
_SURE_OF_A_COMMAND = 0.65
"""When there is more to go on than its sound: a name, the transcript, or that it was shouted over the host."""
_SURE_OF_A_NUMBER, _SURE_OF_A_TRANSCRIBED_NUMBER = 0.45, 0.2
"""It is so short that it is seldom plain, and so unlike talk that it need not be."""
_SURE_OF_THE_UNASKED = 0.85
_WORTH_ASKING = 0.25
_RIVAL = 0.15
_ALIKE = 0.5

# What recognisers make of a cough, a chair or a quiet room.
_NO_WORDS = frozenset({"", "you", "the", "a", "huh", "thank you", "thanks for watching", "thank you for watching"})
# Twice may be meant ("four four"); three times is a decoder in a loop, or the same answer again.
_LOOP = re.compile(r"\b(\w.{0,60}?)(?:\W+\1\b){2,}", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    group: int
    """Its index in the expected phrases."""
    chance: float
    """That a phrase of this group, and no more than it, was said."""


def sift(transcript: str, candidates: Sequence[Candidate], expected: Expected, shaky: bool = False) -> Heard:
    """`shaky` says that the recogniser has little faith in its transcript."""
    transcript = _LOOP.sub(r"\1", without_sound_tags(transcript))
    heard = _sifted(transcript, candidates, expected, shaky)
    group = next((group for group in expected.phrases if group[0] == heard.text), None)
    if group and not heard.doubtful:
        return replace(heard, transcript=max(group, key=lambda form: sound_alike(form, transcript)))
    if expected.phrases_only and not any(_holds_a_phrase(transcript, group) for group in expected.phrases):
        return Heard("")
    return replace(heard, transcript=transcript if heard.text else "")


def _sifted(transcript: str, candidates: Sequence[Candidate], expected: Expected, shaky: bool) -> Heard:
    ranked = sorted(candidates, key=lambda candidate: -candidate.chance)
    if expected.open_ended:
        ranked = [candidate for candidate in ranked if _outweighs_own_words(candidate, transcript, expected)]
    for candidate in (*ranked[:1], *_bare_commands(ranked, expected)):
        if candidate.chance >= _enough_to_act(candidate, transcript, expected):
            return Heard(expected.phrases[candidate.group][0])
    if ranked and _holds_a_phrase(transcript, expected.phrases[ranked[0].group]):
        return Heard(transcript, doubtful=shaky)
    offered = [*ranked[:1], *(second for second in ranked[1:2] if second.chance >= _RIVAL)]
    if sum(candidate.chance for candidate in offered) >= _WORTH_ASKING:
        best, *rivals = (Alternative(expected.phrases[candidate.group][0], candidate.chance) for candidate in offered)
        return Heard(best.text, doubtful=True, alternatives=tuple(rivals))
    if has_no_words(transcript):
        return Heard("")
    # A phrase that was weighed and found wanting must not get in as a transcript, which is matched loosely.
    weighed = [expected.phrases[candidate.group] for candidate in ranked]
    is_like_one = any(_is_like(transcript, phrase) for group in weighed for phrase in group)
    says_more = any(_holds_a_phrase(transcript, group) for group in weighed)
    return Heard(transcript, doubtful=shaky or (is_like_one and not says_more))


def has_no_words(transcript: str) -> bool:
    return " ".join(words_of(transcript)) in _NO_WORDS


def _enough_to_act(candidate: Candidate, transcript: str, expected: Expected) -> float:
    """Talk often sounds like a command of one word, and seldom like "challenge Priya"."""
    phrase = expected.phrases[candidate.group][0]
    if not transcript or expected.phrases_only:
        return _SURE_OF_THE_UNASKED
    if candidate.group < expected.answers:
        return _SURE
    if any(map(is_number, words(phrase))):
        return _SURE_OF_A_TRANSCRIBED_NUMBER if _is_transcript(candidate, transcript, expected) else _SURE_OF_A_NUMBER
    has_a_name = any(phrase.endswith(f" {forms[0]}") for forms in expected.vocabulary)
    is_backed = has_a_name or expected.wary or _is_transcript(candidate, transcript, expected)
    return _SURE_OF_A_COMMAND if is_backed else _SURE_OF_THE_UNASKED


def _is_transcript(candidate: Candidate, transcript: str, expected: Expected) -> bool:
    return sound_of(transcript) in map(sound_of, expected.phrases[candidate.group])


def _outweighs_own_words(candidate: Candidate, transcript: str, expected: Expected) -> bool:
    """When any words may be the answer, "sports" must not be bent into "scores"."""
    is_transcript = _is_transcript(candidate, transcript, expected)
    return is_transcript or candidate.group < expected.answers or candidate.chance >= _SURE_OF_THE_UNASKED


def _holds_a_phrase(transcript: str, group: Sequence[str]) -> bool:
    """Among words that no phrase has, which are for the language layer to read."""
    said, phrase = (f" {' '.join(sounds_of(text))} " for text in (transcript, min(group, key=len)))
    return phrase in said and sound_of(transcript) not in map(sound_of, group)


def _is_like(transcript: str, phrase: str) -> bool:
    return likeness_where_they_differ(transcript, phrase) >= _ALIKE


def _bare_commands(candidates: Sequence[Candidate], expected: Expected) -> Iterator[Candidate]:
    """Whether it was "challenge Ann" or "challenge Dan", it was "challenge"."""
    commands = {group[0]: number for number, group in enumerate(expected.phrases) if number >= expected.answers}
    chances: dict[int, float] = {}
    for candidate in candidates:
        bare = commands.get(expected.phrases[candidate.group][0].partition(" ")[0])
        if bare is not None and candidate.group >= expected.answers:
            chances[bare] = chances.get(bare, 0) + candidate.chance
    return (Candidate(group, chance) for group, chance in chances.items())
