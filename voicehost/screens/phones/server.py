"""The phone pages as a screen: a web server on a thread of its own."""

import asyncio
import logging
import socket
import ssl
import threading
from typing import cast

from aiohttp import web

from voicehost.dialogue.loops.loop import Desk
from voicehost.dialogue.surroundings import Surroundings
from voicehost.screens.phones.address import Entrance
from voicehost.screens.phones.routes import Routes
from voicehost.views.view import Update

MOST_CONNECTIONS = 200
"""Well under the limit on open files, so that the game can always be saved."""

_IDLE_SECONDS = 30
_SECONDS_AFTER_A_FAULT = 0.1
_SECONDS_FOR_LAST_WORDS = 0.3
_SECONDS_TO_HANG_UP = 0.02
"""By then the pages only wait for news that will never come."""
_STARTS_TLS = b"\x16"

_log = logging.getLogger(__name__)


class PhoneServer:
    def __init__(self, entrance: Entrance, desk: Desk, surroundings: Surroundings) -> None:
        self._routes = Routes(entrance, surroundings, desk.submit)
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(entrance,), name="phones", daemon=True)
        self._thread.start()

    def show(self, update: Update) -> None:
        if not self._closing.is_set():
            self._loop.call_soon_threadsafe(self._routes.table.show, update)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._routes.cards.close()

    def _run(self, entrance: Entrance) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(entrance))

    async def _serve(self, entrance: Entrance) -> None:
        # A browser that tries HTTPS first would otherwise put a traceback on the terminal.
        quiet = logging.Logger("phones", logging.CRITICAL)
        runner = web.AppRunner(
            self._routes.application(),
            access_log=None,
            logger=quiet,
            handler_cancellation=True,
            keepalive_timeout=_IDLE_SECONDS,
            shutdown_timeout=_SECONDS_TO_HANG_UP,
        )
        await runner.setup()
        server = cast(web.Server, runner.server)
        admitting = asyncio.create_task(self._admit(entrance, server))
        await self._closing.wait()
        if server.connections:
            await asyncio.sleep(_SECONDS_FOR_LAST_WORDS)
        admitting.cancel()
        await runner.cleanup()

    async def _admit(self, entrance: Entrance, server: web.Server) -> None:
        """One at a time, and counting sockets: one that is closed stays open for as long as its reader dawdles."""
        entrance.socket.setblocking(False)
        admitted: list[tuple[socket.socket, asyncio.Task[asyncio.Transport | None]]] = []
        while True:
            try:
                connection, _ = await self._loop.sock_accept(entrance.socket)
            except OSError as error:
                _log.info("A phone could not connect: %s", error)
                await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
                continue
            opening = asyncio.create_task(self._open(connection, server, entrance.tls))
            await asyncio.sleep(0)
            admitted = [*(each for each in admitted if each[0].fileno() >= 0), (connection, opening)]
            # The oldest gives way, so that connections which say nothing can't keep phones out.
            if len(admitted) >= MOST_CONNECTIONS:
                _, oldest = admitted.pop(0)
                if not oldest.cancel() and (transport := oldest.result()):
                    transport.abort()
                await asyncio.sleep(0)

    async def _open(
        self, connection: socket.socket, server: web.Server, tls: ssl.SSLContext | None
    ) -> asyncio.Transport | None:
        """An address that is typed has no "https", so plain HTTP is answered too, to be sent on."""
        transport = None
        try:
            if tls and await self._first_byte(connection) != _STARTS_TLS:
                tls = None
            transport, _ = await self._loop.connect_accepted_socket(server, connection, ssl=tls)
        except OSError as error:  # A browser hangs up on a certificate until it is told to accept it.
            _log.info("A phone could not connect: %s", error)
        finally:
            if transport is None:
                # Later than any transport that was begun, which must let go of the socket first.
                self._loop.call_soon(connection.close)
        return transport

    async def _first_byte(self, connection: socket.socket) -> bytes:
        """It is left to be read."""
        has_come = asyncio.Event()
        self._loop.add_reader(connection, has_come.set)
        try:
            await asyncio.wait_for(has_come.wait(), _IDLE_SECONDS)
        finally:
            self._loop.remove_reader(connection)
        return connection.recv(1, socket.MSG_PEEK)
