"""Telling the table's sound from the host's own."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicehost.audio.canceller import LONGEST_DELAY, Canceller
from voicehost.audio.likeness import likeness
from voicehost.audio.room import Frame
from voicehost.audio.samples import RATE, Samples
from voicehost.audio.signals import power
from voicehost.audio.silences import EchoGate
from voicehost.audio.suppressor import Suppressor
from voicehost.audio.vad import FRAME

_FRAMES_TO_FIND_ECHO = 64
_FRAMES_TO_TRUST = 16
_FRAMES_TO_GIVE_UP = 190
_FRAMES_TO_GIVE_UP_LATER = 900
"""Once cancelling has worked, a few poor seconds are only people talking over the host."""
_LEAK_FRAMES = 120
_MOST_LEAK = 10**-1.0
_LEAST_LEAK = 10**-3.0
_OVER_LEAK = 6.0
_FAINT_ECHO = 10**-5.5
"""An echo whose usual power is less is far under any shout, even if none of it can be cancelled."""
_STILL_FAINT = 3.0
"""Once it is found to be faint it may rise by this much, as it seems to when somebody shouts."""
_LOUDEST_RESIDUE = 10**-3.3
_OVER_RESIDUE = 10.0
_RINGING = 0.6
"""How much of an echo's power may be left a frame later."""
_OVER_RINGING = 2.0
_NOISE_RISE = 1.01
_OWN_LIKENESS = 0.5
_WINDOW = np.hanning(FRAME).astype(np.float32)


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    from_the_table: bool
    """There is more in it than the echo that gets past the canceller."""
    gain: float
    """Turns down echo that no filter can take out, in which a recogniser would find the host's words."""


class EchoGuard:
    def __init__(self) -> None:
        self._canceller = Canceller()
        self._suppressor = Suppressor()
        self._leaks: deque[float] = deque(maxlen=_LEAK_FRAMES)
        self._echo_powers: deque[float] = deque(maxlen=_LEAK_FRAMES)
        self._echoes_let_in: deque[float] = deque(maxlen=_LEAK_FRAMES)
        self._loud_echo, self._is_faint = 1.0, False
        self._measured = self._too_faint_to_measure = 0
        self._patience = _FRAMES_TO_GIVE_UP
        self._ringing = self._uncancelled = 0.0
        self._noise = 1.0
        self.gate = EchoGate()
        self.leak = 1.0
        """The usual share of the echo's power that is left after cancelling."""

    @property
    def echo_found(self) -> bool:
        return self._canceller.found

    @property
    def only_residue(self) -> bool:
        """The echo is faint and can't be cancelled, as is what a speakerphone's own canceller leaves."""
        return self._is_faint and self.leak > _MOST_LEAK

    @property
    def hears_over_host(self) -> bool:
        if self.only_residue:
            return True
        if self._measured >= _FRAMES_TO_TRUST:
            return self.leak <= _MOST_LEAK
        if self._canceller.found:
            return self._too_faint_to_measure >= _FRAMES_TO_FIND_ECHO
        return self._canceller.played_frames >= _FRAMES_TO_FIND_ECHO

    @property
    def too_much_echo(self) -> bool:
        return self._patience <= 0 and not self.hears_over_host

    @property
    def host_audible(self) -> bool:
        """Sound that was played is still on its way to the microphone, as far as can be told."""
        unknown_delay = not self._canceller.found and not self.hears_over_host
        return self._canceller.since_sound < (LONGEST_DELAY * 3 // 4 if unknown_delay else 0)

    @property
    def _loudest_residue(self) -> float:
        return min(_OVER_RESIDUE * self._loud_echo, _LOUDEST_RESIDUE)

    def clean(self, frame: Frame) -> Cleaned:
        left, echo = self._canceller.cancel(frame.heard, frame.played)
        from_the_table = self._is_from_the_table(frame.heard, left, echo)
        samples = self._suppressor.suppress(left, echo, host_alone=not from_the_table)
        loudness, loudest = power(samples), self._loudest_residue
        gain = loudness / loudest if self.only_residue and self.host_audible and loudness < loudest else 1.0
        dying_away = self._is_dying_away(power(frame.heard))
        self.gate.note(frame)
        return Cleaned(samples, from_the_table and not dying_away and not self.gate.shut, gain)

    def is_own_voice(self, samples: Samples, seconds_ago: float = 0.0) -> bool:
        """Whether cleaned sound is the host after all, as it is just after a device slips or the room changes."""
        played = self._canceller.played
        span = len(samples) + LONGEST_DELAY
        return likeness(samples, played.read(played.end - round(seconds_ago * RATE) - span, span)) > _OWN_LIKENESS

    def _is_from_the_table(self, heard: Samples, left: Samples, echo: Samples) -> bool:
        loudness, echo_power = power(left), power(echo)
        self._noise = max(min(self._noise * _NOISE_RISE, loudness), 1e-10)
        self._ringing = max(echo_power, _RINGING * self._ringing)
        self._too_faint_to_measure += self.echo_found and self.host_audible and self._ringing < 10 * self._noise
        if self.echo_found and self.host_audible:
            self._measure_echo(max(power(heard) - 2 * self._noise, 0), is_shut=not heard.any())
        if echo_power > 0.5 * self._ringing and echo_power > 10 * self._noise and self.host_audible:
            self._measure_leak(max(loudness - 2 * self._noise, 0) / echo_power)
        if self.only_residue and self.host_audible:
            return power(heard) > self._loudest_residue
        allowance = _OVER_LEAK * max(self.leak, _LEAST_LEAK) * self._ringing
        return self._ringing < 0.1 * self._noise or min(loudness, _surplus(heard, echo)) > allowance

    def _is_dying_away(self, loudness: float) -> bool:
        """An echo that cannot be cancelled rings on after the host has finished, and would pass for a short word."""
        self._uncancelled *= _RINGING
        if self.host_audible and not self.hears_over_host:
            self._uncancelled = max(self._uncancelled, loudness)
        return loudness < _OVER_RINGING * self._uncancelled

    def _measure_echo(self, loudness: float, is_shut: bool) -> None:
        self._echo_powers.append(loudness)
        if len(self._echo_powers) >= _FRAMES_TO_TRUST:
            self._is_faint = _usual(self._echo_powers) < _FAINT_ECHO * (_STILL_FAINT if self._is_faint else 1)
        if not is_shut:  # A muted microphone says nothing of how loud the echo will be when it is back.
            self._echoes_let_in.append(loudness)
            self._loud_echo = sorted(self._echoes_let_in)[len(self._echoes_let_in) * 4 // 5]

    def _measure_leak(self, leak: float) -> None:
        self._leaks.append(leak)
        self._measured += 1
        self.leak = _usual(self._leaks)
        works = self._measured > _LEAK_FRAMES and self.hears_over_host
        self._patience = _FRAMES_TO_GIVE_UP_LATER if works else self._patience - 1


def _usual(values: deque[float]) -> float:
    """Under the median, because people talk over the host."""
    return sorted(values)[len(values) * 2 // 5]


def _surplus(heard: Samples, echo: Samples) -> float:
    """The power that the echo's spectrum does not cover. Unlike subtraction, this forgives a slight error in timing."""
    spectra = np.abs(np.fft.rfft(np.stack([heard, echo]) * _WINDOW))
    return float(np.sum(np.maximum(spectra[0] - spectra[1], 0) ** 2)) * 16 / FRAME**2
