"""Cutting a stream of frames into utterances. Whoever listens decides when one is over."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicehost.audio.activity import Activity, ActivityMeter
from voicehost.audio.samples import Samples
from voicehost.audio.signals import power, silence
from voicehost.audio.vad import FRAME, FRAME_SECONDS

_PRE_ROLL_FRAMES = 14
_TAIL_FRAMES = 8
_FADED = 10**-2.2
"""Sound this far under the utterance's loudest frame is the room ringing, which the detector takes for speech."""
_LOUD = 10**-1.0


@dataclass
class Utterance:
    frames: list[Samples]
    began: float
    """On the room's clock, as are the next two."""
    last_spoke: float
    last_loud: float
    loudest: float
    spoken_frames: int = 1
    quiet_frames: int = 0
    damaged: bool = False

    @property
    def quiet(self) -> float:
        """Seconds since the last speech."""
        return self.quiet_frames * FRAME_SECONDS

    @property
    def lull(self) -> float:
        """Seconds since the last speech within 10 dB of the loudest."""
        return self.last_spoke - self.last_loud + self.quiet

    @property
    def seconds(self) -> float:
        """From the first speech to the last."""
        return self.last_spoke - self.began

    @property
    def samples(self) -> Samples:
        return np.concatenate(self.frames[: len(self.frames) - max(self.quiet_frames - _TAIL_FRAMES, 0)])

    def go_on_from(self, earlier: "Utterance") -> None:
        """Become the two together. The end of the gap between them is here already, as the pre-roll."""
        gap = round((self.began - earlier.last_spoke) / FRAME_SECONDS)
        self.frames[:0] = earlier.frames[: len(earlier.frames) - earlier.quiet_frames + max(gap - _PRE_ROLL_FRAMES, 0)]
        self.began = earlier.began
        self.damaged |= earlier.damaged


class Cutter:
    def __init__(self) -> None:
        self.utterance: Utterance | None = None
        self.meter = ActivityMeter()
        self._pre_roll: deque[Samples] = deque(maxlen=_PRE_ROLL_FRAMES)
        self._frames_since_damage = _PRE_ROLL_FRAMES

    def feed(
        self, frame: Samples, time: float, may_be_speech: bool = True, damaged: bool = False, gain: float = 1.0
    ) -> None:
        """Take the frame that ended at `time`. It is measured as it is, and kept at that `gain`."""
        activity = self.meter.measure(frame, of_the_room=may_be_speech or bool(frame.any()))
        frame = frame * np.float32(gain)
        self._frames_since_damage = 0 if damaged else self._frames_since_damage + 1
        if not may_be_speech:
            activity = Activity()
        if self.utterance:
            _extend(self.utterance, frame, time, activity.goes_on)
            self.utterance.damaged |= damaged
        elif activity.starts:
            self.utterance = Utterance([*self._pre_roll, frame], time - FRAME_SECONDS, time, time, power(frame))
            self.utterance.damaged = self._frames_since_damage < _PRE_ROLL_FRAMES // 2
            self._pre_roll.clear()
        else:
            self._pre_roll.append(frame)

    def feed_nothing(self, time: float) -> None:
        """A frame has passed that must not be listened to."""
        if self.utterance:
            _extend(self.utterance, silence(FRAME), time, speech=False)
        self._pre_roll.clear()

    def cut(self) -> None:
        """End the utterance, and keep its closing quiet as the next one's pre-roll."""
        if self.utterance and self.utterance.quiet_frames:
            self._pre_roll.extend(self.utterance.frames[-self.utterance.quiet_frames :])
        self.utterance = None


def _extend(utterance: Utterance, frame: Samples, time: float, speech: bool) -> None:
    utterance.frames.append(frame)
    loudness = power(frame)
    if speech and loudness > _FADED * utterance.loudest:
        utterance.loudest = max(utterance.loudest, loudness)
        utterance.last_spoke = time
        if loudness > _LOUD * utterance.loudest:
            utterance.last_loud = time
        utterance.spoken_frames += 1
        utterance.quiet_frames = 0
    else:
        utterance.quiet_frames += 1
