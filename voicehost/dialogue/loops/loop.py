"""What both loops share: the inbox, the screens, the clock, and never letting one fault end the game."""

import logging
import queue
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from voicehost.dialogue import taps
from voicehost.dialogue.conversation import Conversation
from voicehost.dialogue.evening import Evening
from voicehost.dialogue.game_host import GameHost
from voicehost.dialogue.listener import Listener, decision_on
from voicehost.dialogue.loops.countdown import Countdown
from voicehost.dialogue.script import Tick
from voicehost.errors import UserError
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.understanding.decision import Ignore
from voicehost.views.view import Caption, Gauges, Receipt, Request, Screen, Tap, Update

LONGEST_LINE = 1000

_log = logging.getLogger(__name__)


class Desk:
    """Where screens and the host meet. Any thread may submit."""

    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.inbox: queue.SimpleQueue[Request | None] = queue.SimpleQueue()

    def submit(self, request: Request) -> None:
        self.inbox.put(request)

    def shut(self) -> None:
        """End the evening at once, with nothing more said. The game is already saved."""
        self.inbox.put(None)

    def note(self, text: str) -> None:
        self.show(Caption("note", text))

    def show(self, update: Update) -> None:
        for screen in self.screens:
            screen.show(update)


class Loop(ABC):
    def __init__(self, evening: Evening, desk: Desk) -> None:
        self.evening = evening
        self.desk = desk
        self.listener = Listener(evening.surroundings.meaning)
        self._countdown = Countdown()
        self._timer_is_shown = False
        self._gauges = Gauges()
        self._objection_is_put = False

    @property
    def conversation(self) -> Conversation:
        return self.evening.conversation

    @abstractmethod
    def run(self) -> None: ...

    @abstractmethod
    def respond(self, cues: list[Line | Tick]) -> None:
        """Say what the conversation has to say, and show where it stands."""

    def think(self, work: Callable[[], None]) -> None:
        """Do work that may take a while."""
        work()

    def guarded(self, action: Callable[[], object]) -> None:
        cues: list[Line | Tick] = []

        def act() -> None:
            with self.faults_logged(apologise=True):
                action()
            with self.faults_logged():
                self._forget_objectors()
                cues.extend(self.evening.take_cues())

        self.think(act)
        with self.faults_logged():
            self.respond(cues)

    def _forget_objectors(self) -> None:
        """Once their vote is over."""
        objectors = self.conversation.objectors
        asking = self.conversation.ask.kind if objectors else None
        if asking != "paused":
            if self._objection_is_put and asking != "vote":
                objectors.clear()
            self._objection_is_put = asking == "vote"

    @contextmanager
    def faults_logged(self, apologise: bool = False) -> Iterator[None]:
        try:
            yield
        except Exception:
            _log.exception("Internal error, and play goes on. --log FILE keeps the traceback.")
            if apologise:
                self.conversation.script.say("internal_error")

    def is_stale(self, request: Request) -> bool:
        """The phone is told if so."""
        if request.tap is None or request.tap.occasion == self.conversation.view.occasion:
            return False
        request.tap.reply("late")
        return True

    def carry_out(self, request: Request) -> None:
        line = request.line.strip()
        if request.announce:
            self.conversation.script.say_text(request.announce)
            if isinstance(self.conversation, GameHost):
                self.conversation.look_at_card_again()  # Its author's phone may just have taken a seat.
        if request.tap:
            self._tap(request.tap)
        elif len(line) > LONGEST_LINE:
            _log.warning(f"A line of over {LONGEST_LINE:,} characters is ignored.")
        elif line.startswith("/"):
            _log.info("The operator typed %r", line)
            self.conversation.operate(line)
        elif line:
            self.hear(Heard(line))

    def _tap(self, tap: Tap) -> None:
        receipt: Receipt = "not_heard"
        try:
            receipt = taps.carry_out(self.conversation, tap)
        except UserError as problem:  # There is no recogniser.
            _log.warning("%s", problem)
        finally:
            tap.reply(receipt)

    def hear(self, heard: Heard, *, late: bool = False) -> None:
        conversation, meaning = self.conversation, self.evening.surroundings.meaning
        if not self.evening.between_games:
            self._show_heard(heard)
            self.listener.hear(conversation, heard, late)
        elif not conversation.ask.context.awaits("wake") or decision_on(heard, conversation.ask, meaning) != Ignore():
            self.listener.hear(conversation, heard, late)
            if conversation.overheard is None and not self.evening.endless:
                self._show_heard(heard)  # A request at the end of a game, such as "play again".

    def _show_heard(self, heard: Heard) -> None:
        if heard.text:
            self.desk.show(Caption("heard", heard.text))

    def run_clock(self, seconds: float, someone_speaking: bool = False) -> None:
        conversation = self.conversation
        deadline = self.listener.deadline(conversation)
        self._timer_is_shown = deadline is not None and (deadline.for_answer or conversation.ask.kind == "vote")
        outcome = self._countdown.run(deadline, seconds, someone_speaking)
        if outcome == "up":
            self.guarded(lambda: self.listener.time_up(conversation))
        elif outcome == "warn":
            self.guarded(conversation.warn_of_time)

    def show_gauges(self, level: float = 0.0, muted: bool = False) -> None:
        gauges = Gauges(self._countdown.seconds_left if self._timer_is_shown else None, round(level, 1), muted)
        if gauges != self._gauges:
            self._gauges = gauges
            self.desk.show(gauges)
