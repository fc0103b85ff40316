"""The game by ear: the floor's events, the operator's requests and the clock, all through one door."""

import contextlib
import logging
import queue
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from voicehost.dialogue.ask import Ask
from voicehost.dialogue.evening import Evening
from voicehost.dialogue.loops.loop import Desk, Loop
from voicehost.dialogue.script import Tick
from voicehost.memory import give_back_freed_memory
from voicehost.speech.floor.worker import Worker
from voicehost.speech.turns import (
    Advice,
    FinishedTalking,
    Floor,
    FloorEvent,
    Garbled,
    Line,
    LineStarted,
    Lull,
    Prompt,
    Recovered,
    Retracted,
    Said,
    Trouble,
    Unmuted,
)
from voicehost.understanding.endpointing import barges_in, completeness
from voicehost.understanding.readings import warm_up
from voicehost.views.view import Caption, Changed, Request, View, Waiting

POLL_SECONDS = 0.03
_KEEP_UP_SECONDS = 0.01
_ASKS_KEPT = 16

_log = logging.getLogger(__name__)


def prompt_for(number: int, ask: Ask) -> Prompt:
    return Prompt(number, ask.expected, ask.expected_over_host)


def advise(lull: Lull, ask: Ask) -> None:
    interrupts = barges_in(lull.heard, ask.context, ask.barge_in)
    whole = lull.earlier.followed_by(lull.heard) if lull.earlier and not interrupts else lull.heard
    lull.advice = Advice(completeness(whole, ask.context), interrupts)


class LiveLoop(Loop):
    """This thread only feeds the floor. The conversation, which judges and saves, works on a thread of its own."""

    def __init__(self, evening: Evening, desk: Desk, floor: Floor) -> None:
        super().__init__(evening, desk)
        self._floor = floor
        self._deaf = False
        self._shut = False
        self._moment: Hashable = None
        self._asks: deque[tuple[Prompt, Ask]] = deque(maxlen=_ASKS_KEPT)
        self._view: View | None = None
        self._hush_due = False
        self._back_to: int | None = None
        """The number of a prompt that stands again, as its answer has been taken back."""
        self._prepared: object = None
        self._preparer = Worker("Studying the card", threaded=True)
        self._dialogue = ThreadPoolExecutor(1, "dialogue")
        self._last_turned = floor.now

    @property
    def finished(self) -> bool:
        return self._shut or (self.evening.over and (self._deaf or not self._floor.talking))

    @property
    def _prompt_number(self) -> int:
        return self._asks[-1][0].number if self._asks else 0

    def run(self) -> None:
        self.start()
        try:
            while not self.finished:
                self.turn()
        finally:
            self.stop()

    def start(self) -> None:
        self.guarded(self.conversation.open)

    def stop(self) -> None:
        self._preparer.close()
        self._dialogue.shutdown()

    def turn(self) -> None:
        """Wait a moment, and deal with whatever has happened."""
        floor = self._floor
        for event in floor.poll(POLL_SECONDS):
            self._notice(event)
        with contextlib.suppress(queue.Empty):
            while not self._shut:
                self._take(self.desk.inbox.get_nowait())
        seconds, self._last_turned = floor.now - self._last_turned, floor.now
        if not self._deaf:
            self.evening.add_playing_time(seconds)
        self.run_clock(0 if floor.talking or self._deaf or floor.muted else seconds, floor.someone_speaking)
        self.show_gauges(floor.level, floor.muted)

    def think(self, work: Callable[[], None]) -> None:
        job = self._dialogue.submit(work)
        while not wait([job], _KEEP_UP_SECONDS).done:
            self._floor.keep_up()
        job.result()

    def respond(self, cues: list[Line | Tick]) -> None:
        floor, settings = self._floor, self.evening.surroundings.settings
        floor.speed, floor.volume = settings.speed, settings.volume
        if self._hush_due:
            self._hush_due = False
            floor.hush()
        if any(isinstance(cue, Tick) for cue in cues):
            floor.chime("tick")
        if lines := [cue for cue in cues if isinstance(cue, Line)]:
            floor.say(lines)
        self._listen()
        view = self.conversation.view
        if view != self._view:
            self._view = view
            self.desk.show(Changed(view))
            if not floor.talking:
                self.desk.show(Waiting(view))

    def _listen(self) -> None:
        conversation = self.conversation
        moment, ask = conversation.moment, conversation.ask
        number = self._prompt_number + (moment != self._moment) if self._back_to is None else self._back_to
        prompt = prompt_for(number, ask)
        self._moment, self._back_to = moment, None
        if not self._asks or prompt != self._asks[-1][0]:
            self._asks.append((prompt, ask))
            self._floor.listen_for(prompt)
        self._floor.render_ahead(conversation.likely_lines())
        if (
            card := (conversation, conversation.own_view.card, conversation.own_ask.context.situation)
        ) != self._prepared:
            self._prepared = card
            self._preparer.submit(partial(self._prepare, conversation.own_ask), float("inf"))

    def _prepare(self, ask: Ask) -> None:
        if not ask.context.awaits("wake"):
            warm_up(self.evening.surroundings.meaning)
        ask.prepare()

    def _notice(self, event: FloorEvent) -> None:
        match event:
            case LineStarted(line):
                self.desk.show(Caption("say", line.text, line.without_talk))
            case FinishedTalking() if not self._floor.talking:
                self.desk.show(Waiting(self.conversation.view))
                give_back_freed_memory()
            case Lull():
                self._advise(event)
            case Said(prompt=number) if number != self._prompt_number and self._was_between_games(number):
                pass  # It was no less private for having ended after somebody woke the host.
            case Said() if (event.goes_on or event.in_a_breath) and not self.evening.over:
                self.guarded(partial(self._hear_more, event))
            case Said(heard, prompt, barged_in) if not self.evening.over and (heard.text or barged_in):
                self.conversation.cut_short |= barged_in
                late = prompt != self._prompt_number and not barged_in
                self.guarded(lambda: self.hear(heard, late=late))
            case Retracted(prompt):
                self.guarded(partial(self._take_back, prompt))
            case Garbled(prompt) if prompt == self._prompt_number:
                self.guarded(self._ask_again_after_noise)
            case Trouble():
                self.guarded(lambda: self._report(event))
            case Recovered():
                self.guarded(self._recover)
            case Unmuted():
                self.guarded(self._hear_again)

    def _was_between_games(self, number: int) -> bool:
        return any(prompt.number == number and prompt.expected.phrases_only for prompt, _ in self._asks)

    def _advise(self, lull: Lull) -> None:
        """Endpointing uses no model, so it need not leave this thread."""
        lull.advice = Advice()
        with self.faults_logged():
            advise(lull, next((ask for prompt, ask in self._asks if prompt == lull.prompt), self.conversation.ask))

    def _ask_again_after_noise(self) -> None:
        if self.conversation.ask.context.situation not in ("paused", "over", "wake"):
            self.conversation.script.say("garbled")

    def _take_back(self, prompt: int) -> None:
        if self.listener.take_back(self.conversation):
            self._hush_due, self._back_to = True, prompt

    def _hear_more(self, said: Said) -> None:
        hear, more = self.listener.hear_more if said.goes_on else self.listener.hear_in_a_breath, said.heard
        is_private = self.evening.between_games
        self._hush_due = hear(self.conversation, more)
        if self._hush_due and not is_private:
            self.desk.show(Caption("heard", more.text))

    def _report(self, trouble: Trouble) -> None:
        summary = trouble.kind.replace("_", " ").capitalize()
        _log.warning("%s", f"{summary}: {trouble.detail}" if trouble.detail else f"{summary}.")
        self._deaf |= trouble.kind in ("device_lost", "microphone_muted")
        self.conversation.script.say(trouble.kind)
        if trouble.kind == "too_much_echo":
            self.conversation.prompt()

    def _recover(self) -> None:
        self._deaf, self._hush_due = False, True
        self.conversation.script.say("recovered")
        self.conversation.prompt(in_full=True)

    def _hear_again(self) -> None:
        self._deaf = False
        if not self._floor.talking:
            self.conversation.script.say("hearing_again")
            self.conversation.prompt()

    def _take(self, request: Request | None) -> None:
        if request is None:
            self._shut = True
        elif request.hold:
            self._floor.give_way(request.hold.seconds, keep_quiet=request.hold.answers)
        elif request.line.strip().lower() == "/mute":
            self._floor.muted = not self._floor.muted
            self.guarded(lambda: self.conversation.script.say("muted" if self._floor.muted else "unmuted"))
        elif not self.is_stale(request) and not self.evening.over:
            tap, line = request.tap, request.line.strip().lower()
            cuts_in = tap.button.cuts_in or tap.sound is not None if tap else line not in ("", "/back")
            if cuts_in and self._floor.talking:
                self._floor.hush()
                self.conversation.cut_short = True
            self.guarded(lambda: self.carry_out(request))
