"""Whether a frame of an endless stream holds speech, by Silero's opinion and by how far it stands above the noise."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicehost.audio.samples import RATE, Samples
from voicehost.audio.vad import FRAME, VoiceDetector

_LIFETIME = 32
"""After a few seconds of a noisy, ringing room, Silero takes most single words for background. So two detectors take
turns to be reset, and one of them has always heard between half a second and a second."""
_STIRRING_DB = 6.0
"""The detectors sleep after a second with nothing this far over the noise, which is most of a quiet evening."""
_NOISE_FRAMES = 200
_NOISE_EVERY = 16
_NOISE_PERCENTILE = 25
_BAND_EDGES = [hertz * FRAME // RATE for hertz in (190, 2000, 7000)]
_WINDOW = np.hanning(FRAME).astype(np.float32)
_STARTS = ((0.8, 3.0), (0.2, 8.0), (0.1, 12.0))
"""Pairs of a chance and of decibels over the noise, any of which will do."""
_GOES_ON = ((0.8, 3.0), (0.2, 6.0), (0.1, 12.0))


@dataclass(frozen=True)
class Activity:
    starts: bool = False
    goes_on: bool = False


class ActivityMeter:
    def __init__(self) -> None:
        self._detectors = (VoiceDetector(), VoiceDetector())
        self._frames = self._calm_frames = self._woke_at = 0
        self._recent: deque[Samples] = deque(maxlen=_LIFETIME // 2)
        self._levels: deque[Samples] = deque(maxlen=_NOISE_FRAMES)
        self._noise = np.full(2, -100.0)

    def measure(self, frame: Samples, of_the_room: bool = True) -> Activity:
        """The zeros of a speakerphone that has shut are not `of_the_room`: beside them any noise would stand out."""
        vowels, hisses = self._over_noise(frame, of_the_room)
        chance = self._chance(frame, stirring=max(vowels, hisses) >= _STIRRING_DB)
        self._recent.append(frame)
        self._frames += 1
        # Crockery is mostly hiss, so only a vowel can start speech, but an "s" can end it.
        goes_on = _meets(_GOES_ON, chance, vowels) or (chance >= 0.5 and hisses >= 8)
        return Activity(_meets(_STARTS, chance, vowels), goes_on)

    def forget_noise(self) -> None:
        self._levels.clear()

    def _chance(self, frame: Samples, stirring: bool) -> float:
        if stirring and self._calm_frames >= _LIFETIME:
            self._wake()
        self._calm_frames = 0 if stirring else self._calm_frames + 1
        if self._calm_frames >= _LIFETIME:
            return 0.0
        turn, due = divmod(self._frames - self._woke_at, _LIFETIME // 2)
        if due == 0:
            self._detectors[turn % 2].reset()
        return max(detector.feed(frame)[0] for detector in self._detectors)

    def _wake(self) -> None:
        self._woke_at = self._frames
        self._detectors[1].reset()
        self._detectors[1].feed(np.concatenate(self._recent))

    def _over_noise(self, frame: Samples, of_the_room: bool) -> list[float]:
        powers = np.add.reduceat(np.abs(np.fft.rfft(frame * _WINDOW)) ** 2, _BAND_EDGES)[:2]
        levels = 10 * np.log10(powers + 1e-10)
        if of_the_room:
            self._levels.append(levels)
        if self._frames % _NOISE_EVERY == _NOISE_EVERY - 1 and len(self._levels) > _LIFETIME:
            self._noise = np.sort(self._levels, axis=0)[len(self._levels) * _NOISE_PERCENTILE // 100]
        return [float(level) for level in levels - self._noise]


def _meets(conditions: tuple[tuple[float, float], ...], chance: float, decibels: float) -> bool:
    return any(chance >= least_chance and decibels >= least for least_chance, least in conditions)
