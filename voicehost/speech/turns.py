"""Talking and listening by turns: what the host asks of the floor, and what the floor reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from voicehost.speech.hearing import Expected, Heard

Completeness = Literal["complete", "finished", "unknown", "trailing"]
Chime = Literal["tick", "thinking", "right", "wrong", "steal", "win"]


@dataclass(frozen=True)
class Line:
    text: str
    """As it is shown. The floor turns it into its spoken form."""
    pronounce: tuple[tuple[str, str], ...] = ()
    leave_a_moment: bool = False
    """If nobody can be heard over the host, keep quiet briefly after this line so that they can get a word in."""
    without_talk: str | None = None
    """If it reads back what somebody said, the same with that left out."""
    chime: Chime | None = None
    """A sound that comes just before its first word."""
    breath: bool = False
    """Keep quiet briefly after this line, and hear whatever is said then in full."""


@dataclass(frozen=True)
class Prompt:
    """What to listen for. An utterance is recognised, and reported, under the prompt in force when it began."""

    number: int
    expected: Expected = field(default_factory=Expected)
    interruptions: Expected = field(default_factory=Expected)
    """The few sayings that count while the host is talking."""


@dataclass(frozen=True)
class Advice:
    completeness: Completeness = "unknown"
    """A complete answer is replied to at once. A finished sentence is replied to after a breath, and is `Retracted` if
    the speaker goes on. One that trails off is waited for, and joined to the next piece."""
    barges_in: bool = False
    """It is one of the prompt's interruptions, in whatever words."""


@dataclass(eq=False)
class Lull:
    """The words so far. The floor knows no language, so it waits for the caller to fill in `advice`."""

    heard: Heard
    prompt: Prompt
    earlier: Heard | None
    """A piece that trailed off, which these words may go on from."""
    advice: Advice | None = None


@dataclass(frozen=True)
class LineStarted:
    line: Line


@dataclass(frozen=True)
class FinishedTalking:
    """The last queued line has left the loudspeaker, or was hushed."""


@dataclass(frozen=True)
class Said:
    heard: Heard
    prompt: int
    barged_in: bool = False
    """It was said over the host, who has stopped talking and dropped the queued lines."""
    goes_on: bool = False
    """It came a breath after a saying that was reported early. The reply to that one starts again unless hushed."""
    in_a_breath: bool = False
    """It began in a line's `breath`. The lines after that go on unless hushed."""


@dataclass(frozen=True)
class Retracted:
    """The last saying was not finished after all. It will be reported again, whole, under the same prompt."""

    prompt: int


@dataclass(frozen=True)
class Garbled:
    """Someone spoke, but the sound was damaged or the recogniser failed."""

    prompt: int


@dataclass(frozen=True)
class Trouble:
    kind: Literal["device_lost", "microphone_muted", "too_much_echo"]
    detail: str = ""


@dataclass(frozen=True)
class Recovered:
    """The lost device is back."""


@dataclass(frozen=True)
class Unmuted:
    """A microphone that gave only silence gives sound again, and whatever was said into it has been reported."""


FloorEvent = LineStarted | FinishedTalking | Lull | Said | Retracted | Garbled | Trouble | Recovered | Unmuted


class Floor(Protocol):
    """Used from one thread. No call blocks, except `poll` for its timeout."""

    speed: float
    volume: float
    muted: bool
    """Set by the operator: the microphone is ignored."""

    @property
    def now(self) -> float:
        """Seconds on the room's clock, which runs faster than real time in a simulated room."""

    @property
    def talking(self) -> bool:
        """A line is queued or playing."""

    @property
    def someone_speaking(self) -> bool:
        """An utterance has begun and is not yet reported."""

    @property
    def level(self) -> float:
        """The microphone's level, from 0 to 1."""

    def say(self, lines: Sequence[Line]) -> None: ...

    def chime(self, chime: Chime) -> None:
        """A soft sound that takes no turn: listening goes on through it."""

    def render_ahead(self, lines: Sequence[Line]) -> None:
        """Lines likely to be said soon, the likeliest first. Replaces the earlier list."""

    def hush(self) -> None: ...

    def give_way(self, seconds: float, keep_quiet: bool) -> None:
        """Someone is speaking into another microphone, so for this long the room's own hears nothing."""

    def listen_for(self, prompt: Prompt) -> None: ...

    def poll(self, timeout: float) -> list[FloorEvent]: ...

    def keep_up(self) -> None:
        """Take in the sound that has come while the caller works on a reply. Events wait for the next `poll`."""

    def close(self) -> None: ...
