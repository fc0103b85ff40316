"""The floor of a room. All of it runs inside the caller's own calls, apart from rendering and recognition."""

import math
import time
from collections.abc import Sequence

from voicehost.audio.echo import EchoGuard
from voicehost.audio.room import Frame, Room
from voicehost.audio.signals import power
from voicehost.memory import give_back_freed_memory
from voicehost.speech.floor.ears import Ears
from voicehost.speech.floor.mouth import Mouth
from voicehost.speech.floor.renderer import Renderer
from voicehost.speech.floor.watch import Watch
from voicehost.speech.hearing import Recogniser
from voicehost.speech.turns import Chime, FinishedTalking, FloorEvent, Line, Lull, Prompt, Said
from voicehost.speech.voices.voice import Voice

_BUSY_WAIT = 0.005
_DOZE_SECONDS = 0.08
_METER_DECIBELS = 60
_LONG_WAIT = 1.0
"""After this many seconds without a reply, a soft sound tells the table that it was heard."""


class LiveFloor:
    def __init__(self, room: Room, recogniser: Recogniser, voice: Voice) -> None:
        self.speed = 1.0
        self.volume = 1.0
        self.muted = False
        self.level = 0.0
        self._room = room
        self._events: list[FloorEvent] = []
        self._guard = EchoGuard()
        self._watch = Watch(self._guard, self._events.append)
        self._renderer = Renderer(voice, room.real_time)
        self._mouth = Mouth(room, self._renderer, self._events.append)
        self._ears = Ears(recogniser, self._guard, self._mouth, room.real_time, self._events.append)
        self._finish_due = self._has_worked = False
        self._wait_covered: float | None = None
        self._giving_way_until = self._quiet_until = 0.0

    @property
    def now(self) -> float:
        return self._room.now

    @property
    def talking(self) -> bool:
        return self._mouth.busy or self._finish_due

    @property
    def someone_speaking(self) -> bool:
        return self._ears.someone_speaking or self._is_giving_way

    @property
    def _is_giving_way(self) -> bool:
        return self.now < self._giving_way_until

    def say(self, lines: Sequence[Line]) -> None:
        self._mouth.say(lines)
        self._finish_due |= bool(lines)
        self._step_mouth()

    def chime(self, chime: Chime) -> None:
        self._mouth.volume = self.volume
        self._mouth.chime(chime)

    def render_ahead(self, lines: Sequence[Line]) -> None:
        self._renderer.expect(lines)

    def hush(self) -> None:
        self._mouth.hush()

    def give_way(self, seconds: float, keep_quiet: bool) -> None:
        self._giving_way_until = self.now + seconds
        self._ears.forget()
        if keep_quiet:
            self._mouth.hold()
        if keep_quiet or self._quiet_until:
            self._quiet_until = self._giving_way_until

    def listen_for(self, prompt: Prompt) -> None:
        self._ears.listen_for(prompt, self.now)

    def poll(self, timeout: float) -> list[FloorEvent]:
        deadline = self.now + timeout
        self._step()
        while not self._events:
            left = max(deadline - self.now, 0.0)
            if not left and not self._room.real_time:
                break
            if frame := self._next_frame(left):
                self._take(frame)
            self._step()
            if not left and (frame is None or frame.time >= deadline):
                break
        events = self._events.copy()
        self._events.clear()
        return events

    def keep_up(self) -> None:
        if not self._room.real_time:
            return
        self._ears.reply_due = True
        while frame := self._room.read(0):
            self._take(frame)
        self._ears.step()
        self._step_mouth()
        self._ears.reply_due = False

    def close(self) -> None:
        self._room.close()
        self._ears.close()
        self._renderer.close()

    def _next_frame(self, timeout: float) -> Frame | None:
        if self._ears.busy or (self._mouth.busy and not self._mouth.sounding):
            self._has_worked = True
            return self._room.read(min(timeout, _BUSY_WAIT))
        if self.talking or self.someone_speaking or self._renderer.busy or not timeout:
            return self._room.read(timeout)
        if frame := self._room.read(0):
            return frame
        if self._has_worked:  # Table talk gets no reply, so nothing else tidies up after it.
            self._has_worked = False
            give_back_freed_memory()
        # Waking for every frame of a quiet room costs more than the frames do, and only the end of speech is urgent.
        time.sleep(_DOZE_SECONDS)
        return self._room.read(0)

    def _take(self, frame: Frame) -> None:
        decibels = 10 * math.log10(power(frame.heard) + 1e-12)
        self.level = min(max(1 + decibels / _METER_DECIBELS, 0.8 * self.level, 0.0), 1.0)
        if self._watch.check_frame(frame, self._ears.someone_speaking):
            self._ears.forget_noise()  # Beside a muted microphone's zeros, its own hiss would pass for speech.
        self._ears.feed(frame, self.muted or self._is_giving_way)

    def _step(self) -> None:
        self._watch.check_devices(self._room.fault)
        if self.muted or self._room.fault:
            self._ears.forget()
        if 0 < self._quiet_until <= self.now:
            self._quiet_until = 0.0
            self._mouth.release()
        self._ears.step()
        self._step_mouth()
        if self._finish_due and self._has_finished():
            self._finish_due = False
            self._events.append(FinishedTalking())
        # The first event of a reply is about to reach the caller, whose next line must not wait behind a guess.
        if not (self._renderer.busy or self._ears.busy or self._ears.someone_speaking or self._events):
            self._renderer.work_ahead()

    def _step_mouth(self) -> None:
        self._renderer.speed, self._mouth.volume = self.speed, self.volume
        self._mouth.leaves_moments = self._guard.gate.found or not self._guard.hears_over_host
        self._mouth.step(self._ears.someone_speaking)
        since = self._ears.awaited_since
        if since and since != self._wait_covered and _LONG_WAIT < self.now - since < 2 * _LONG_WAIT:
            self._wait_covered = since
            self.chime("thinking")

    def _has_finished(self) -> bool:
        """After a saying the caller gets a chance to reply first, so that there is one finish and not two."""
        if self._mouth.busy or self._room.playing or any(isinstance(event, Said | Lull) for event in self._events):
            return False
        return self._room.fault is not None or not self._guard.host_audible
