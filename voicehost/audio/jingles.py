"""The host's few sounds, each a run of bell-like notes."""

from functools import cache

import numpy as np

from voicehost.audio.samples import RATE, Samples, Sound

_JINGLES = {
    "tick": ((1200,), 0, 0.05, 0.25),
    "thinking": ((520,), 0, 0.2, 0.12),
    "right": ((784, 1175), 0.07, 0.15, 0.3),
    "wrong": ((392, 330), 0.08, 0.14, 0.3),
    "steal": ((587, 740, 587, 880), 0.05, 0.12, 0.3),
    "win": ((523, 659, 784, 1047, 784, 1047), 0.11, 0.4, 0.25),
}
"""The pitches in hertz, the seconds between notes, how long each rings, and its level. The first words of a ruling
wait for its sound, so those are under a quarter of a second. All stay well below the voice, so as not to distort."""
_ATTACK = 0.003


@cache
def jingle(name: str, rate: int = RATE) -> Sound:
    pitches, step, seconds, level = _JINGLES[name]
    times = np.arange(round(seconds * rate)) / rate
    shape = level * np.minimum(times / _ATTACK, 1) * np.exp(-4.5 * times / seconds)
    samples: Samples = np.zeros(round(step * rate) * (len(pitches) - 1) + len(times), np.float32)
    for number, pitch in enumerate(pitches):
        samples[number * round(step * rate) :][: len(times)] += shape * np.sin(2 * np.pi * pitch * times)
    return Sound(samples, rate)


def after_jingle(name: str, speech: Sound) -> Sound:
    """As one sound, which the echo canceller and barge-in then treat like any other sentence."""
    return Sound(np.concatenate([jingle(name, speech.rate).samples, speech.samples]), speech.rate)
