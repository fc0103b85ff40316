"""Opens the screens that a run of the host has asked for. Each one's code is imported only if it is used."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from voicehost.dialogue.loops.loop import Desk
from voicehost.dialogue.surroundings import Surroundings
from voicehost.errors import UserError
from voicehost.log import NOTE
from voicehost.screens.console.child import console_on, terminal_reserved
from voicehost.screens.console.door import Door
from voicehost.screens.console.feed import Feed
from voicehost.screens.keyboard import Keyboards
from voicehost.screens.phones.address import Entrance
from voicehost.screens.printed import JsonScreen, PlainScreen, WithoutTalk
from voicehost.screens.qr import qr_rows
from voicehost.screens.typed import read_standard_input

_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m{}\x1b[0m"

_log = logging.getLogger(__name__)


class Pages(NamedTuple):
    """Where the pages for phones are served."""

    address: str
    port: int
    secure: bool = False


@dataclass(frozen=True)
class Wanted:
    text: bool = False
    json: bool = False
    console: bool | None = None
    """None leaves it to the terminal."""
    web: Pages | None = None
    service: bool = False
    keyboards: Path | None = None


def has_full_screen() -> bool:
    return _at_terminal() and os.environ.get("TERM") != "dumb"


class Screens:
    def __init__(self, wanted: Wanted, desk: Desk) -> None:
        if wanted.console and wanted.json:
            raise UserError('"--console" and "--json" both need standard output. Leave one out.')
        if wanted.console and not has_full_screen():
            raise UserError('"--console" needs a terminal. Leave it out, or log in with `ssh -t`.')
        by_default = has_full_screen() and not (wanted.text or wanted.json or wanted.service)
        self.has_console = by_default if wanted.console is None else wanted.console
        self._wanted = wanted
        self._desk = desk
        self._feed = Feed(has_microphone=not wanted.text)
        self._printer = JsonScreen(desk.shut) if wanted.json else PlainScreen(desk.shut)
        self._entrance: Entrance | None = None
        self._door: Door | None = None
        self._terminal: int | None = None
        self._on_console_change: Callable[[], None] = lambda: None
        desk.screens += [WithoutTalk(self._printer) if wanted.service else self._printer, self._feed]

    def prepare(self, stack: ExitStack) -> None:
        """What must come before the models and the sound devices, whose processes share this one's output."""
        if self._wanted.web:
            entrance = self._entrance = stack.enter_context(closing(Entrance(*self._wanted.web)))
            self._feed.phone_link = lambda: entrance.link
        if self._wanted.service:
            try:
                door = Door(self._feed, self._desk, lambda: self._on_console_change())
            except UserError as problem:
                _log.warning("%s", problem)
            else:
                self._door = stack.enter_context(closing(door))
        if self.has_console:
            print("Starting…", flush=True)
            self._terminal = stack.enter_context(terminal_reserved(self._desk.note))
            self._desk.screens.remove(self._printer)
        elif isinstance(self._printer, PlainScreen):
            stack.callback(self._printer.hide_back)

    def open(self, stack: ExitStack, surroundings: Surroundings) -> None:
        if self._entrance:
            self._open_phone_pages(stack, self._entrance, surroundings)
            surroundings.phone_invitation = self._entrance.invitation
            surroundings.pronounce = self._entrance.sounds
        if self._wanted.keyboards:
            keyboards = Keyboards(self._wanted.keyboards, self._desk, surroundings.phone_invitation)
            self._desk.screens.append(stack.enter_context(closing(keyboards)))
        if self._terminal is None:
            read_standard_input(self._desk, end_shuts=self._wanted.text)
        else:
            stack.enter_context(console_on(self._terminal, self._feed, self._desk))
        self._on_console_change = lambda: self._place_the_back(surroundings)
        self._on_console_change()

    def _place_the_back(self, surroundings: Surroundings) -> None:
        if self._entrance:
            surroundings.back_shown_on = "phone"
        elif self.has_console or (self._door and self._door.in_use):
            surroundings.back_shown_on = "console"
        else:
            surroundings.back_shown_on = "terminal" if self._wanted.text or _at_terminal() else None

    def _open_phone_pages(self, stack: ExitStack, entrance: Entrance, surroundings: Surroundings) -> None:
        from voicehost.screens.phones.server import PhoneServer

        server = stack.enter_context(closing(PhoneServer(entrance, self._desk, surroundings)))
        self._desk.screens.append(server)
        stack.callback(self._desk.screens.remove, server)
        _log.log(
            NOTE, "%s", f"Phones can join at {entrance.link}{' (F shows the QR code)' if self.has_console else ''}"
        )
        if isinstance(self._printer, JsonScreen):
            self._printer.show_phone_link(entrance.link)
        if os.isatty(2) and not self.has_console:
            print(*map(_BLACK_ON_WHITE.format, qr_rows(entrance.link)), sep="\n", file=sys.stderr, flush=True)


def _at_terminal() -> bool:
    return os.isatty(0) and os.isatty(1)
