"""The requests of the form for writing a card. A card's text goes to no phone but the one that wrote it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from typing import Any, TypeVar

from aiohttp import web

from voicehost.decks.formats import format_of
from voicehost.dialogue.surroundings import Surroundings
from voicehost.errors import UserError
from voicehost.screens.phones import guards
from voicehost.screens.phones.limits import RateLimit, Refusal
from voicehost.screens.phones.microphones import Microphones
from voicehost.screens.phones.seats import Phone
from voicehost.screens.phones.taps import typed_words
from voicehost.views.view import Request
from voicehost.writing.form import filled, forms, typed_for
from voicehost.writing.trying import Trier

LONGEST_CARD_BYTES = 100_000

T = TypeVar("T")


class CardRoutes:
    def __init__(self, surroundings: Surroundings, microphones: Microphones, submit: Callable[[Request], None]) -> None:
        self._homemade = surroundings.homemade
        self._microphones = microphones
        self._submit = submit
        self._forms = forms()
        self._trier = Trier(surroundings.meaning, surroundings.recogniser)
        self._judging = ThreadPoolExecutor(1, "trying a card")
        self._limits = {
            "check": RateLimit("checks", each=200, overall=1000),
            "list": RateLimit("looks at your cards", each=30, overall=120),
            "save": RateLimit("saves", each=20, overall=60),
            "delete": RateLimit("deletions", each=20, overall=60),
            "read": RateLimit("readings", each=4, overall=8),
            "try": RateLimit("tries", each=60, overall=120),
            "usual": RateLimit("rounds of questions", each=4, overall=8),
        }

    def close(self) -> None:
        self._judging.shutdown(cancel_futures=True)

    async def act(self, phone: Phone, request: web.Request) -> dict[str, Any]:
        action, body = request.match_info["action"], await guards.body_of(request, LONGEST_CARD_BYTES)
        if action not in self._limits:
            raise Refusal(404, "That is no action.")
        self._limits[action].spend(phone.mark, time.monotonic())
        try:
            return await self._act(phone, action, body)
        except UserError as problem:
            raise Refusal(409, str(problem)) from None

    async def hear(self, phone: Phone, request: web.Request) -> dict[str, Any]:
        """What is said to the card that the phone last had checked."""
        sound = await self._microphones.sound_in(phone, request)
        self._limits["try"].spend(phone.mark, time.monotonic())
        if phone.draft is None:
            raise Refusal(422, "Finish the card first.")
        game, card = phone.draft
        try:
            said = await self._judged(lambda: self._trier.words_in(card, self._forms[game].trial, sound))
        except UserError as problem:
            raise Refusal(503, str(problem)) from None
        if not said:
            raise Refusal(422, "The host heard no words. Hold the button while you speak.")
        return {"said": said}

    async def _act(self, phone: Phone, action: str, body: dict[str, Any]) -> dict[str, Any]:
        if action == "list":
            return {"forms": [self._described(game) for game in self._forms], "cards": await self._cards_of(phone)}
        game, typed, card_id = body.get("game"), body.get("boxes", {}), body.get("id", "")
        if not (isinstance(game, str) and game in self._forms and isinstance(typed, dict) and isinstance(card_id, str)):
            raise Refusal(400, "That is no card.")
        if action == "delete":
            await asyncio.to_thread(self._homemade.delete, phone.mark, game, card_id)
            return await self._after_a_change(phone)
        form = self._forms[game]
        draft = await asyncio.to_thread(filled, game, form, typed)
        phone.draft = (game, card) if (card := draft.card) else None
        if action == "check":
            return {"faults": draft.faults, "advice": draft.advice}
        if card is None:
            box = next(box for box in form.boxes if box.name in draft.faults)
            raise Refusal(422, f"{box.label}: {draft.faults[box.name]}")
        if action == "save":
            await asyncio.to_thread(self._homemade.save, phone.mark, game, replace(card, id=card_id))
            return await self._after_a_change(phone)
        if action == "read":
            self._submit(Request(announce=f"Here's how a new card sounds. {form.aloud(card)}"))
            return {}
        if action == "usual":
            tried = await self._judged(lambda: self._trier.on_the_usual(card, form.trial))
        else:
            said = typed_words(body.get("said"))
            tried = [await self._judged(lambda: self._trier.on_words(card, form.trial, said))]
        return {"tried": [asdict(each) for each in tried]}

    async def _after_a_change(self, phone: Phone) -> dict[str, Any]:
        self._submit(Request(only_redraws=True))  # "Our own cards" comes or goes.
        return {"cards": await self._cards_of(phone)}

    async def _judged(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._judging.submit(work))

    async def _cards_of(self, phone: Phone) -> list[dict[str, Any]]:
        return [
            {"game": game, "id": card.id, "front": card.front, "boxes": typed_for(card, self._forms[game])}
            for game, card in await asyncio.to_thread(self._homemade.cards_of, phone.mark)
            if game in self._forms
        ]

    def _described(self, game: str) -> dict[str, Any]:
        form = self._forms[game]
        trial = form.trial
        return {
            "game": game,
            "title": format_of(game).title,
            "boxes": [asdict(box) for box in form.boxes],
            "try_label": trial.label,
            "corrections": [
                {"got": got, "label": trial.rulings[got], "box": box} for got, box in trial.kept_in.items()
            ],
            "has_usual": bool(trial.usual),
        }
