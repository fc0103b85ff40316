"""Playing queued lines, a sentence at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from voicehost.audio.jingles import after_jingle, jingle
from voicehost.audio.room import Room
from voicehost.audio.samples import Sound
from voicehost.speech.floor.renderer import Renderer, sentences_of
from voicehost.speech.floor.worker import Job
from voicehost.speech.turns import Chime, FloorEvent, Line, LineStarted

_HEADROOM = 0.6
"""Voices come at full level. This leaves room to be louder, and keeps a small loudspeaker from distorting."""
_GAP_SECONDS = 0.12
"""Between sentences, on top of the sound card's own delay."""
_MOMENT_SECONDS = 1.5
_BREATH_SECONDS = 1.2
_LONGEST_BREATH = 5.0
"""A table that chats on is not waited for."""
_TIME_TO_BE_HUSHED = 0.4
"""After words in a breath, while the caller works out what they meant."""
_SENTENCES_AHEAD = 3


@dataclass
class _Sentence:
    text: str
    starts: Line | None
    ends: Line | None
    chime: Chime | None
    job: Job[Sound] | None = None


class Mouth:
    def __init__(self, room: Room, renderer: Renderer, report: Callable[[FloorEvent], None]) -> None:
        self.volume = 1.0
        self.leaves_moments = False
        self.held = False
        self._room = room
        self._renderer = renderer
        self._report = report
        self._queue: deque[_Sentence] = deque()
        self._playing: _Sentence | None = None
        self._quiet_until = 0.0
        self._in_a_moment = False
        self._breath_ends_by = 0.0

    @property
    def breathing(self) -> bool:
        return bool(self._queue) and self._room.now < self._breath_ends_by

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._playing)

    @property
    def sounding(self) -> bool:
        return self._playing is not None

    def say(self, lines: Sequence[Line]) -> None:
        if not self.busy:
            self._quiet_until, self._in_a_moment, self._breath_ends_by = 0.0, False, 0.0
        for line in lines:
            texts = sentences_of(line) or [""]
            for count, text in enumerate(texts, 1):
                starts, ends = (line if count == place else None for place in (1, len(texts)))
                self._queue.append(_Sentence(text, starts, ends, starts.chime if starts else None))

    def chime(self, chime: Chime) -> None:
        if not self.busy:
            self._play(jingle(chime))

    def hold(self) -> None:
        """Fall silent. On `release` the sentence starts again."""
        if self._playing:
            self._queue.appendleft(self._playing)
            self._playing = None
        self._room.stop()
        self.held = True

    def release(self) -> None:
        self.held = False

    def hush(self) -> None:
        self.hold()
        self._queue.clear()
        self.release()

    def step(self, someone_speaking: bool) -> None:
        if self._playing and not self._room.playing:
            self._pause_after(self._playing.ends or Line(""))
            self._playing = None
        if self.breathing and someone_speaking:
            self._quiet_until = max(self._quiet_until, self._room.now + _TIME_TO_BE_HUSHED)
        self._render_next()
        waiting = self.held or self._room.now < self._quiet_until or (self._in_a_moment and someone_speaking)
        if self._queue and not self._playing and not waiting:
            self._start_sentence()

    def _pause_after(self, line: Line) -> None:
        self._in_a_moment = line.leave_a_moment and self.leaves_moments
        gap = _MOMENT_SECONDS if self._in_a_moment else _BREATH_SECONDS if line.breath else _GAP_SECONDS
        self._quiet_until = self._room.now + gap
        self._breath_ends_by = self._room.now + _LONGEST_BREATH if line.breath else 0.0

    def _render_next(self) -> None:
        """The next sentence at once, and those after it one at a time, so that a hush leaves no work queued."""
        for place, sentence in zip(range(_SENTENCES_AHEAD), self._queue, strict=False):
            if sentence.job is None and (place == 0 or not self._renderer.busy) and sentence.text:
                sentence.job = self._renderer.render(sentence.text)
                return

    def _start_sentence(self) -> None:
        sentence = self._queue[0]
        if sentence.text and not (sentence.job and sentence.job.done):
            return
        self._queue.popleft()
        self._in_a_moment, self._breath_ends_by = False, 0.0
        if sentence.starts:
            self._report(LineStarted(sentence.starts))
            sentence.starts = None
        if sentence.job and (speech := sentence.job.result):
            self._play(after_jingle(sentence.chime, speech) if sentence.chime else speech)
            self._playing, sentence.chime = sentence, None

    def _play(self, sound: Sound) -> None:
        self._room.play(at_volume(sound, self.volume))


def at_volume(sound: Sound, volume: float) -> Sound:
    return Sound(np.clip(sound.samples * np.float32(_HEADROOM * volume), -1, 1), sound.rate)
