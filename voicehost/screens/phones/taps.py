"""Checks what a phone has pressed, typed or recorded, hands it to the host, and tells the phone what came of it."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping

from voicehost.audio.samples import Samples
from voicehost.decks.text import clean
from voicehost.screens.phones.limits import RateLimit, Refusal
from voicehost.screens.phones.seats import Phone
from voicehost.screens.phones.table import PhoneTable
from voicehost.views.view import Button, Receipt, Request, Tap

LONGEST_ANSWER = 200

_LONGEST_WAIT_SECONDS = 10
_LONGEST_WAIT_TO_BE_HEARD = 90
"""With --text, the first recording has to load the recogniser."""
_REFUSALS: Mapping[Receipt, tuple[int, str]] = {
    "not_yours": (403, "A phone can give only its own seat's answers. Use the buttons for the rest."),
    "not_understood": (422, "The host didn't take that for an answer. Try other words."),
    "not_heard": (422, "The host didn't catch that. Hold the button while you speak, or type it."),
}


class Taps:
    def __init__(self, table: PhoneTable, submit: Callable[[Request], None]) -> None:
        self._table = table
        self._submit = submit
        self._presses = RateLimit("taps", each=120, overall=600)
        self._answers = RateLimit("answers", each=20, overall=100)
        self._last_taken: tuple[int, str | None, str] = (-1, None, "")
        """The moment, seat and action."""
        self._one_at_a_time = asyncio.Lock()

    async def act(self, phone: Phone, action: str, moment: object, text: object) -> None:
        """Raises Refusal unless the host takes it."""
        # The winner of a race must be known before the loser is told.
        async with self._one_at_a_time:
            await self._act(phone, action, moment, text)

    async def talk(self, phone: Phone, moment: str, sound: Samples) -> None:
        async with self._one_at_a_time:
            button = self._table.talk_button_for(phone)
            if moment != str(self._table.moment):
                raise self._too_late(phone, "", moment)
            if button is None:
                raise Refusal(403, "You can't do that just now.")
            self._answers.spend(phone.seat or phone, asyncio.get_running_loop().time())
            if await self._receipt(phone.seat, button, "", sound) == "late":
                raise self._too_late(phone, "", moment)

    async def _act(self, phone: Phone, action: str, moment: object, text: object) -> None:
        sent = (moment, action, text)
        if moment != self._table.moment:
            if sent == phone.last_taken:
                return  # A double tap.
            raise self._too_late(phone, action, moment)
        button = self._table.buttons_for(phone).get(action)
        if button is None:
            raise Refusal(403, "You can't do that just now.")
        words = typed_words(text) if button.look == "text" else ""
        (self._answers if words else self._presses).spend(phone.seat or phone, asyncio.get_running_loop().time())
        at = self._table.moment
        if await self._receipt(phone.seat, button, words) == "late":
            if sent == phone.last_taken:
                return
            raise self._too_late(phone, action, moment)
        phone.last_taken, self._last_taken = sent, (at, phone.seat, action)

    async def _receipt(self, seat: str | None, button: Button, words: str, sound: Samples | None = None) -> Receipt:
        """Raises Refusal, unless it was taken or is late."""
        loop, receipts = asyncio.get_running_loop(), asyncio.Queue[Receipt]()

        def reply(receipt: Receipt) -> None:
            with contextlib.suppress(RuntimeError):  # The server may have closed.
                loop.call_soon_threadsafe(receipts.put_nowait, receipt)

        self._submit(Request(tap=Tap(button, seat, self._table.view.occasion, words, reply, sound)))
        patience = _LONGEST_WAIT_SECONDS if sound is None else _LONGEST_WAIT_TO_BE_HEARD
        try:
            receipt = await asyncio.wait_for(receipts.get(), patience)
        except TimeoutError:
            raise Refusal(504, "The host is slow to answer that. Watch the captions.") from None
        if receipt in _REFUSALS:
            raise Refusal(*_REFUSALS[receipt])
        return receipt

    def _too_late(self, phone: Phone, action: str, moment: object) -> Refusal:
        at, first, taken = self._last_taken
        lost_a_race = (at, taken) == (moment, action) and first not in (None, phone.seat)
        return Refusal(409, f"Too late: {f'{first} got there first' if lost_a_race else 'the game has moved on'}.")


def typed_words(text: object) -> str:
    if isinstance(text, str) and len(text) > LONGEST_ANSWER:
        raise Refusal(413, f"An answer may have at most {LONGEST_ANSWER} characters.")
    words = clean(text.encode(errors="replace").decode()) if isinstance(text, str) else ""
    if not words:
        raise Refusal(400, "Type your answer first.")
    return words
