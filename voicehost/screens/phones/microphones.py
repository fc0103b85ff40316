"""Phones as microphones: who is holding one down, and the sound that comes when they let go. None of it is kept."""

import time
from collections.abc import Callable

import numpy as np
from aiohttp import web

from voicehost.audio.samples import Samples, Sound
from voicehost.audio.signals import at_rate
from voicehost.screens.phones import guards
from voicehost.screens.phones.limits import RateLimit, Refusal
from voicehost.screens.phones.seats import Phone
from voicehost.views.view import Hold, Request

LONGEST_SECONDS = 15

_RATES = range(8_000, 192_001)
_SECONDS_TO_SEND = 3
_SECONDS_OF_ECHO = 0.4


class Microphones:
    def __init__(self, submit: Callable[[Request], None]) -> None:
        self._submit = submit
        self._presses = RateLimit("presses of Hold to talk", each=20, overall=100)
        self._held: dict[Phone, tuple[float, bool]] = {}
        """Until when at the latest, and whether it is to answer the host."""

    def hold(self, phone: Phone, answers: bool) -> None:
        now = time.monotonic()
        self._presses.spend(phone, now)
        self._held[phone] = now + LONGEST_SECONDS + _SECONDS_TO_SEND, answers
        self._tell_host()

    def let_go(self, phone: Phone) -> None:
        if self._held.pop(phone, None):
            self._tell_host()

    async def sound_in(self, phone: Phone, request: web.Request) -> Samples:
        """The body is 16-bit mono at the `rate` in the query."""
        try:
            rate = request.query.get("rate", "")
            is_a_rate = rate.isdecimal() and len(rate) < 7 and int(rate) in _RATES
            if request.content_type != "application/octet-stream" or not is_a_rate:
                raise Refusal(400, "Send 16-bit samples, with their rate.")
            too_long = f"A saying may last at most {LONGEST_SECONDS} seconds."
            data = await guards.bytes_of(request, 2 * int(rate) * LONGEST_SECONDS, too_long)
        finally:
            self.let_go(phone)
        samples = np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / np.float32(32_768)
        return at_rate(Sound(samples, int(rate)))

    def _tell_host(self) -> None:
        now = time.monotonic()
        self._held = {phone: held for phone, held in self._held.items() if held[0] > now}
        seconds = max((until - now for until, _ in self._held.values()), default=_SECONDS_OF_ECHO)
        self._submit(Request(hold=Hold(seconds, any(answers for _, answers in self._held.values()))))
