"""The protocol of a recogniser: what is listened for, and what was heard."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from voicehost.audio.samples import Samples
from voicehost.english.text import Words, is_filler, spoken_words

_SOUND_TAG = re.compile(r"\([^()]*\)|\[[^][]*\]|\*[^*]*\*|[♪♫]")


@dataclass(frozen=True)
class Expected:
    phrases: tuple[tuple[str, ...], ...] = ()
    """Short, whole sayings that are likely now, in groups that mean the same. The first of a group speaks for it."""
    vocabulary: tuple[tuple[str, ...], ...] = ()
    """The items and names in play, each as it is written and then as it may be said."""
    open_ended: bool = False
    """The answer is in the speaker's own words, as a connection or a question is."""
    answers: int = 0
    """How many groups, from the first, answer what was asked. They are likelier than the rest."""
    wary: bool = False
    """Most of what is said now is not meant for the host, so a phrase must be plainer to count."""
    sentences: tuple[tuple[str, ...], ...] = ()
    """Longer sayings that the card foresees, right or wrong, grouped as the phrases are. There may be hundreds."""
    requests: tuple[tuple[str, ...], ...] = ()
    """Longer wordings of what else may be asked for now. They are weighed only if the transcript is like one."""
    topic: str = ""
    """A few sentences with words that the speaker is likely to use."""
    phrases_only: bool = False
    """Nothing but the phrases matters, as between games: listen cheaply, and keep no transcript."""

    @property
    def longer(self) -> tuple[tuple[str, ...], ...]:
        return self.sentences + self.requests

    def is_a_request(self, group: int) -> bool:
        """Of a group of `longer`."""
        return group >= len(self.sentences)


@dataclass(frozen=True)
class Alternative:
    text: str
    chance: float = 0.0
    """Zero when the recogniser can't tell."""


@dataclass(frozen=True)
class Heard:
    """One saying, whole, from the recogniser to the ruling."""

    text: str
    """An expected phrase if one fits, or else a free transcript. Empty when there were no words."""
    doubtful: bool = False
    """`text` is only the best guess: ask before acting on it."""
    alternatives: tuple[Alternative, ...] = ()
    """What else it may have been, the likeliest first."""
    sound: Samples | None = field(default=None, compare=False, repr=False)
    """For knowing the speaker's voice. None when the words were typed."""
    chance: float = 0.0
    """That a doubtful transcript has all the words that matter. Zero when the recogniser can't tell."""
    foreseen: bool = False
    """`text` is one of the expected sentences, as the card has it."""
    finished: bool = field(default=False, compare=False)
    """It sounds like the end of a sentence."""
    transcript: str = field(default="", compare=False)
    """The recogniser's best guess at the very words, where `text` may be one that stands for them."""

    @cached_property
    def spoken(self) -> Words:
        return spoken_words(self.text)

    @cached_property
    def words(self) -> Words:
        """`spoken`, without "um" and "please"."""
        return tuple(word for word in self.spoken if not is_filler(word))

    def followed_by(self, more: "Heard", joint: str = " ") -> "Heard":
        """The two pieces of one saying. A doubt about either is a doubt about the whole."""
        start = self.text.rstrip(".!?… ") + joint
        alternatives = (
            *(replace(other, text=start + other.text) for other in more.alternatives),
            *(replace(other, text=other.text + joint + more.text) for other in self.alternatives),
        )
        doubts = [piece.chance for piece in (self, more) if piece.doubtful]
        return replace(
            more,
            text=start + more.text,
            doubtful=bool(doubts),
            alternatives=alternatives,
            chance=min(doubts, default=0.0),
            foreseen=False,
            transcript=f"{self.transcript} {more.transcript}".strip(),
        )


def without_sound_tags(transcript: str) -> str:
    """ "(music)" and "[laughter]" are how models write what is no speech."""
    return _SOUND_TAG.sub("", transcript).strip()


def always() -> bool:
    return True


class Recogniser(Protocol):
    name: str

    def prepare(self, expected: Expected) -> None:
        """Do ahead of time whatever work on `expected` would delay `hear`."""

    def follow(self, samples: Samples, expected: Expected) -> None:
        """An utterance so far, while it goes on. A recogniser that can work on it now has less to do in `hear`."""

    def hear(self, samples: Samples, expected: Expected, wanted: Callable[[], bool] = always) -> Heard:
        """Recognise one utterance. Calls may overlap, as one that overruns its deadline is left to finish.

        Once the result is no longer `wanted`, because the speaker has gone on, slow work may be left undone.
        """
