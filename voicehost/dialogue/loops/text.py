"""The game without audio devices: each request is one thing that happened."""

import logging
import queue
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from voicehost.dialogue.evening import Evening
from voicehost.dialogue.loops.loop import LONGEST_LINE, Desk, Loop
from voicehost.dialogue.script import Tick
from voicehost.errors import UserError
from voicehost.log import timed
from voicehost.speech.hearing import Recogniser
from voicehost.speech.turns import Line
from voicehost.views.view import Caption, Changed, Request, Waiting

_CLOCK_STEP = 0.1

_log = logging.getLogger(__name__)


class TextLoop(Loop):
    def __init__(self, evening: Evening, desk: Desk, recogniser: Callable[[], Recogniser]) -> None:
        """`recogniser` is called only if a recording comes."""
        super().__init__(evening, desk)
        self._recogniser = recogniser

    def run(self) -> None:
        self.guarded(self.conversation.open)
        self.desk.show(Waiting(self.conversation.view))
        while not self.evening.over:
            self.run_clock(0)
            started = time.monotonic()
            try:
                request = self.desk.inbox.get(timeout=_CLOCK_STEP)
            except queue.Empty:
                self._let_time_pass(time.monotonic() - started)
                continue
            if request is None:
                return
            self._let_time_pass(time.monotonic() - started)
            if request.only_redraws:
                self.guarded(lambda: None)
            elif not request.hold and not self.is_stale(request):
                self.guarded(partial(self.carry_out, request))
                self.desk.show(Waiting(self.conversation.view))

    def respond(self, cues: list[Line | Tick]) -> None:
        for cue in cues:
            if isinstance(cue, Line):
                self.desk.show(Caption("say", cue.text, cue.without_talk))
        self.desk.show(Changed(self.conversation.view))

    def carry_out(self, request: Request) -> None:
        line = request.line.strip()
        if line.startswith("@") and len(line) <= LONGEST_LINE:
            self._hear_recording(Path(line[1:].strip()))
        else:
            super().carry_out(request)

    def _let_time_pass(self, seconds: float) -> None:
        self.evening.add_playing_time(seconds)
        self.run_clock(seconds)
        self.show_gauges()

    def _hear_recording(self, path: Path) -> None:
        from voicehost.audio.files import read_recording

        try:
            samples = read_recording(path)
            with timed("Recognition"):
                heard = self._recogniser().hear(samples, self.conversation.ask.expected)
        except UserError as problem:
            _log.warning("%s", problem)
        else:
            self.hear(replace(heard, sound=samples))
