"""Noticing trouble with the room, and saying so once."""

from collections.abc import Callable

from voicehost.audio.echo import EchoGuard
from voicehost.audio.room import Frame
from voicehost.audio.silences import MuteDetector
from voicehost.speech.turns import FloorEvent, Recovered, Trouble, Unmuted

_SECONDS_TO_START_SPEAKING = 1.0


class Watch:
    def __init__(self, guard: EchoGuard, report: Callable[[FloorEvent], None]) -> None:
        self._guard = guard
        self._report = report
        self._lost = self._muted = self._echoing = False
        self._mute = MuteDetector()
        self._unmuted_at: float | None = None

    def check_devices(self, fault: str | None) -> None:
        if fault and not self._lost:
            self._report(Trouble("device_lost", fault))
            self._muted, self._mute = False, MuteDetector()
        elif self._lost and not fault:
            self._report(Recovered())
        self._lost = fault is not None

    def check_frame(self, frame: Frame, someone_speaking: bool) -> bool:
        """True for the first sound from a microphone that was muted."""
        if self._guard.too_much_echo and not self._echoing:
            self._echoing = True
            self._report(Trouble("too_much_echo", "Move the microphone away from the loudspeaker, or turn it down."))
        # The first sound from a microphone with a noise gate is an answer, which the host must not talk over.
        if self._unmuted_at and frame.time > self._unmuted_at + _SECONDS_TO_START_SPEAKING and not someone_speaking:
            self._muted, self._unmuted_at = False, None
            self._report(Unmuted())
        self._mute.note(frame, someone_speaking)
        if self._muted and not self._unmuted_at and frame.heard.any():
            self._unmuted_at = frame.time
            return True
        if not self._muted and self._mute.muted(self._guard.echo_found and not self._guard.only_residue):
            self._muted = True
            self._report(Trouble("microphone_muted", "The microphone gives only silence. Check its mute switch."))
        return False
