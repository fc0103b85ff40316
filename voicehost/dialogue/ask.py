"""One question that the host has put. The recogniser, the console's keys and the phones' buttons are drawn from it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from voicehost.dialogue.script import Script
from voicehost.speech.hearing import Expected
from voicehost.understanding.acts import Act
from voicehost.understanding.context import Context
from voicehost.understanding.expected import AT_ANY_TIME, Group, expected_in, expected_over_host
from voicehost.understanding.intents import Intent, Reply

YES_OR_NO: Mapping[str, Intent] = {"Yes": Reply(True), "No": Reply(False)}
IN_ANY_TURN: tuple[Act, ...] = ("pass", "skip", "object", "plea", "misheard")
SHOUTS: tuple[Act, ...] = ("pause", "stop")


@dataclass(frozen=True)
class Deadline:
    key: Hashable
    """The clock starts again when this changes."""
    seconds: float
    for_answer: bool = False
    """It is the game's timer, with its warning. Any other deadline waits for silence."""


@dataclass(frozen=True, eq=False)
class Ask:
    kind: str | None
    """The `asking` of a JSON state."""
    context: Context
    """The conversation adds the roster and the requests."""
    wording: Callable[[Script, bool], None]
    """Says the question, in full or not."""
    heading: str = ""
    """What screens show meanwhile, with {} for the player."""
    player: str | None = None
    """Who must speak, or None for anyone."""
    help: str = "help_options"
    again: str = "not_understood"
    """These two are lines."""
    own_words: bool = False
    """The answer may be any words, and not just an option."""
    likely: tuple[Act, ...] = ()
    """The requests to listen for, beside those that are likely at any time."""
    barge_in: tuple[Act, ...] = SHOUTS
    """Those that count while the host is talking."""
    sentences: Callable[[], tuple[Group, ...]] = tuple
    """The longer answers that can be foreseen."""
    topic: str = ""
    """Words that an answer in the player's own words is likely to use."""
    prepare: Callable[[], None] = lambda: None
    """Does the work that would otherwise delay the first answer. Any thread may call it."""
    deadline: Deadline | None = None

    @property
    def options(self) -> Mapping[str, Intent]:
        return self.context.options

    def prompt(self, script: Script, in_full: bool) -> None:
        script.begin_prompt(in_full)
        self.wording(script, in_full)

    @cached_property
    def expected(self) -> Expected:
        phrases = expected_in(self.context, self.likely + AT_ANY_TIME * (self.context.situation != "wake"))
        return replace(phrases, open_ended=self.own_words, sentences=self.sentences(), topic=self.topic)

    @cached_property
    def expected_over_host(self) -> Expected:
        return expected_over_host(self.context, self.barge_in)


def saying(line: str, **fields: Any) -> Callable[[Script, bool], None]:
    """The wording of a question that is one line."""
    return lambda script, _: script.say(line, **fields)
