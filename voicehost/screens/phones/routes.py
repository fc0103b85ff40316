"""The requests that the page makes. Each answer to /state is the whole page, so a phone that slept misses nothing."""

import asyncio
import contextlib
import io
import re
import secrets
import time
from collections.abc import Callable, Iterator
from importlib import resources

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from voicehost.dialogue.surroundings import Surroundings
from voicehost.screens.phones import guards
from voicehost.screens.phones.address import Entrance
from voicehost.screens.phones.cards import CardRoutes
from voicehost.screens.phones.limits import RateLimit, Refusal
from voicehost.screens.phones.microphones import Microphones
from voicehost.screens.phones.remembered import mark_of
from voicehost.screens.phones.seats import SECONDS_TO_REFUSE, Phone, Seats
from voicehost.screens.phones.table import PhoneTable
from voicehost.screens.phones.taps import Taps
from voicehost.views.view import Request

LONGEST_WAIT_SECONDS = 15

_LASTING_COOKIE = "voicehost"
"""It holds the secret by which a phone is known for good: its seat, and the cards that it wrote."""
_COOKIE_DAYS = 400
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Routes:
    def __init__(self, entrance: Entrance, surroundings: Surroundings, submit: Callable[[Request], None]) -> None:
        self._submit = submit
        self._seats = Seats(self._announce, surroundings.homemade.seats)
        self.table = PhoneTable(self._seats, self.wake_phones)
        self._taps = Taps(self.table, submit)
        self._microphones = Microphones(submit)
        self.cards = CardRoutes(surroundings, self._microphones, submit)
        self._entrance = entrance
        # A page that came without TLS may not replace a cookie that came with it.
        self._lasting_cookie = f"{_LASTING_COOKIE}-tls" if entrance.tls else _LASTING_COOKIE
        # A browser shares a machine's cookies among its ports, and two hosts may run there.
        self._cookie = f"{self._lasting_cookie}-{entrance.socket.getsockname()[1]}"
        self._wrong_codes = RateLimit("wrong codes", each=5, overall=20)
        self._revision = 0
        self._changed = asyncio.Event()

    def application(self) -> web.Application:
        application = web.Application(middlewares=[guards.guard, *[guards.insist_on_tls] * bool(self._entrance.tls)])
        application.on_response_prepare.append(guards.add_headers)
        application.add_routes(_page_files())
        application.add_routes([web.get("/state", self._state), web.get("/qr.svg", self._qr_code)])
        application.add_routes(
            [web.post("/join", self._join), web.post("/act", self._act), web.post("/talk", self._talk)]
        )
        application.add_routes([web.post("/cards/hear", self._hear), web.post("/cards/{action}", self._card)])
        return application

    def wake_phones(self) -> None:
        self._revision += 1
        self._changed.set()
        self._changed = asyncio.Event()

    def _announce(self, news: str) -> None:
        self._submit(Request(announce=news))
        self.wake_phones()

    async def _state(self, request: web.Request) -> web.Response:
        phone = self._phone(request)
        if request.query.get("after") == str(self._revision):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), LONGEST_WAIT_SECONDS)
        # A page with no seat may be the television, which shows others the way in.
        door = None if phone.seat else {"address": self._entrance.address, "code": self._entrance.code}
        return web.json_response({**self.table.page_for(phone), "door": door, "revision": self._revision})

    async def _qr_code(self, request: web.Request) -> web.Response:
        self._phone(request)
        picture = io.BytesIO()
        segno.make_qr(self._entrance.link).save(picture, kind="svg", border=2, light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def _join(self, request: web.Request) -> web.Response:
        code = str((await guards.body_of(request)).get("code"))
        self._wrong_codes.check(request.remote, time.monotonic())
        if not (code.isascii() and secrets.compare_digest(code, self._entrance.code)):
            self._wrong_codes.count(request.remote, time.monotonic())
            raise Refusal(403, 'That is not the code. Ask the host: "What\'s the code?"')
        response = web.json_response({})
        if self._seats.phone_with(request.cookies.get(self._cookie, "")) is None:
            known = (request.cookies.get(name, "") for name in (self._lasting_cookie, _LASTING_COOKIE))
            secret = next(filter(re.compile(r"[\w-]{43}", re.ASCII).fullmatch, known), secrets.token_urlsafe(32))
            for name, value in ((self._cookie, self._seats.admit(mark_of(secret))), (self._lasting_cookie, secret)):
                lasts = _COOKIE_DAYS * 24 * 3600
                response.set_cookie(name, value, httponly=True, samesite="Strict", secure=request.secure, max_age=lasts)
        return response

    async def _talk(self, request: web.Request) -> web.Response:
        phone = self._phone(request)
        sound = await self._microphones.sound_in(phone, request)
        await self._taps.talk(phone, request.query.get("moment", ""), sound)
        return web.json_response({})

    async def _hear(self, request: web.Request) -> web.Response:
        return web.json_response(await self.cards.hear(self._phone(request), request))

    async def _card(self, request: web.Request) -> web.Response:
        return web.json_response(await self.cards.act(self._phone(request), request))

    async def _act(self, request: web.Request) -> web.Response:
        body = await guards.body_of(request)
        phone, seats, loop = self._phone(request), self._seats, asyncio.get_running_loop()
        match body:
            case {"action": "sit", "seat": str(seat)}:
                if seat not in self.table.view.scores:
                    raise Refusal(404, "Nobody of that name is playing.")
                now = loop.time()
                seats.claim(phone, seat, now)
                loop.call_later(SECONDS_TO_REFUSE, seats.hand_over_those_due, now + SECONDS_TO_REFUSE)
            case {"action": "leave"}:
                seats.leave(phone)
                self.wake_phones()
            case {"action": "refuse"}:
                seats.refuse(phone)
            case {"action": "withdraw"}:
                seats.withdraw(phone)
            case {"action": "hold", "answers": bool(answers)}:
                if answers and self.table.talk_button_for(phone) is None:
                    raise Refusal(403, "You can't do that just now.")
                self._microphones.hold(phone, answers)
            case {"action": "let-go"}:
                self._microphones.let_go(phone)
            case {"action": str(action), "moment": moment}:
                await self._taps.act(phone, action, moment, body.get("text"))
            case _:
                raise Refusal(400, "That is no action.")
        return web.json_response({})

    def _phone(self, request: web.Request) -> Phone:
        phone = self._seats.phone_with(request.cookies.get(self._cookie, ""))
        if phone is None:
            raise Refusal(401, "Type the code to join.")
        return phone


def _page_files() -> Iterator[web.RouteDef]:
    for file in (resources.files("voicehost.screens.phones") / "page").iterdir():
        if content_type := _TYPES.get(file.name.rpartition(".")[2]):
            yield web.get(f"/{file.name.removesuffix('index.html')}", _serving(file.read_bytes(), content_type))


def _serving(content: bytes, content_type: str) -> Handler:
    async def serve(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=content_type, charset="utf-8")

    return serve
