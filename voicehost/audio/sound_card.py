"""The real room: a microphone and a loudspeaker that stay open, and come back by themselves when they are lost."""

import logging
import time
from collections import deque
from multiprocessing.connection import wait

import numpy as np

from voicehost.advice import command
from voicehost.audio.devices import Device, DeviceChoice
from voicehost.audio.driven_device import OPENING_SECONDS, DrivenDevice, Driver
from voicehost.audio.messages import Failed, Opened
from voicehost.audio.room import Frame
from voicehost.audio.samples import RATE, Samples, Sound
from voicehost.audio.signals import silence
from voicehost.audio.vad import FRAME
from voicehost.errors import UserError

_WITHOUT_SOUND = f"To play without sound devices add --text, or watch a game with {command('demo')}."
_MOST_BLOCKS = 1000
_WATCH_SECONDS = 0.1
_DOZES_AFTER_SECONDS = 1.0
_SECONDS_BETWEEN_LOOKS = 10.0
"""For a microphone that has never been there. Each look starts a process."""
_WAKING_LEVEL = 0.001
"""A link that sleeps through silence needs more than zeros to wake it."""

_log = logging.getLogger(__name__)


def list_devices() -> list[Device]:
    driver = Driver("list")
    found: list[Device] | Failed = Failed("The sound devices don't answer. Restart the sound server or the machine.")
    try:
        if driver.reports.poll(OPENING_SECONDS):
            found = driver.reports.recv()
    except EOFError:
        _log.info("The sound driver ended before it had listed the devices.")
    finally:
        driver.kill()
    if isinstance(found, Failed):
        raise UserError(f"{found.reason} {_WITHOUT_SOUND}")
    return found


class SoundCard:
    real_time = True

    def __init__(
        self, microphone: DeviceChoice, loudspeaker: DeviceChoice, lead_in: float = 0.0, may_be_deaf: bool = False
    ) -> None:
        """`lead_in` is the seconds that a loudspeaker which dozes needs to wake.

        With `may_be_deaf`, the lack of a microphone is no fault until one has worked.
        """
        self._may_be_deaf = may_be_deaf
        self._next_look = 0.0
        self._lead_in = lead_in
        self._last_playing = -_DOZES_AFTER_SECONDS
        self._started = time.monotonic()
        self._frames: deque[Frame] = deque()
        self._played: deque[tuple[float, Samples]] = deque(maxlen=_MOST_BLOCKS)
        self._heard = silence(0)
        self._damaged = False
        self._microphone = DrivenDevice(microphone)
        self._loudspeaker = DrivenDevice(loudspeaker)
        try:
            self._wait_until_working()
        except BaseException:
            self.close()
            raise

    @property
    def now(self) -> float:
        return time.monotonic() - self._started

    @property
    def playing(self) -> bool:
        return self._loudspeaker.playing

    @property
    def fault(self) -> str | None:
        return (None if self._may_be_deaf else self._microphone.fault) or self._loudspeaker.fault

    @property
    def in_use(self) -> list[Opened]:
        return [device.opened for device in (self._microphone, self._loudspeaker) if device.opened]

    def play(self, sound: Sound) -> None:
        if self._lead_in > 0 and self.now - self._last_playing >= _DOZES_AFTER_SECONDS:
            hiss = np.random.default_rng(0).standard_normal(round(self._lead_in * RATE), np.float32)
            self._loudspeaker.play(Sound(_WAKING_LEVEL * hiss, RATE))
        self._loudspeaker.play(sound)
        self._last_playing = self.now

    def stop(self) -> None:
        if self.playing:
            self._loudspeaker.play(Sound(silence(0), RATE), replace=True)

    def read(self, timeout: float) -> Frame | None:
        deadline = time.monotonic() + timeout
        while not self._frames:
            self._receive()
            left = deadline - time.monotonic()
            if self._frames or left <= 0:
                break
            wait(self._microphone.reports, min(left, _WATCH_SECONDS))
        return self._frames.popleft() if self._frames else None

    def close(self) -> None:
        self._microphone.close()
        self._loudspeaker.close()

    def _wait_until_working(self) -> None:
        microphone = self._microphone
        while not (self._loudspeaker.working and (microphone.working or (self._may_be_deaf and microphone.fault))):
            if self.fault:
                raise UserError(f"{self.fault} {_WITHOUT_SOUND}")
            self.read(_WATCH_SECONDS)
        self._frames.clear()
        if self._may_be_deaf:
            _log.warning("%s Meanwhile, players can use their phones.", microphone.fault)

    def _receive(self) -> None:
        self._may_be_deaf &= not self._microphone.working
        if self._may_be_deaf and self._microphone.opening:
            self._next_look = self.now + _SECONDS_BETWEEN_LOOKS
        is_resting = self._may_be_deaf and self.now < self._next_look
        for device in (self._loudspeaker,) if is_resting else (self._microphone, self._loudspeaker):
            # In turn: each opens every card to list it, and PortAudio leaves out a card that it finds busy.
            if not (self._microphone.opening or self._loudspeaker.opening):
                device.start_if_due()
        heard = self._microphone.receive()
        self._played.extend((block.time, samples) for block, samples in self._loudspeaker.receive())
        if self.playing:
            self._last_playing = self.now
        for block, samples in heard:
            self._heard = np.concatenate([self._heard, samples])
            self._damaged |= block.damaged
            while len(self._heard) >= FRAME:
                frame, self._heard = self._heard[:FRAME], self._heard[FRAME:]
                self._frames.append(
                    Frame(frame, self._played_by(block.time), block.time - self._started, self._damaged)
                )
                self._damaged = False

    def _played_by(self, moment: float) -> Samples:
        pieces = [silence(0)]
        while self._played and self._played[0][0] <= moment:
            pieces.append(self._played.popleft()[1])
        return np.concatenate(pieces)
