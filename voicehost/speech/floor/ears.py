"""From frames to sayings: when to recognise, when to wait, and what may interrupt the host."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicehost.audio.echo import EchoGuard
from voicehost.audio.room import Frame
from voicehost.audio.utterances import Cutter, Utterance
from voicehost.audio.vad import FRAME_SECONDS
from voicehost.speech.floor.mouth import Mouth
from voicehost.speech.floor.piece import END, PAUSE, Piece, Shout
from voicehost.speech.floor.worker import Job, Worker
from voicehost.speech.hearing import Expected, Heard, Recogniser
from voicehost.speech.turns import Advice, FloorEvent, Garbled, Lull, Prompt, Retracted, Said

SECONDS_ALLOWED = 6.0
"""For recognition, plus half the utterance's length."""
_SECONDS_TO_PREPARE = 60.0

_TRAILING = 5.0
_MOST_WAITING = 3
_MOST_JOINED_CHARACTERS = 400
_OVERLAP = 0.6
"""An answer may start this long before the host has finished."""
_OUTLASTS = 0.25
"""Or at any time, if it goes on this long afterwards."""
_FRAMES_TO_RESUME = 4


class Ears:
    def __init__(
        self,
        recogniser: Recogniser,
        guard: EchoGuard,
        mouth: Mouth,
        threaded: bool,
        report: Callable[[FloorEvent], None],
    ) -> None:
        self._recogniser = recogniser
        self._guard = guard
        self._mouth = mouth
        self._report = report
        self._worker = Worker("Recognition", threaded)
        self._cutter = Cutter()
        self._prompts: deque[tuple[float, Prompt]] = deque([(0.0, Prompt(0))], maxlen=8)
        self._preparing: list[Job[None]] = []
        self._open: Piece | None = None
        self._ended: deque[Piece] = deque()
        self._ended_early: Piece | None = None
        self._trailing: Said | None = None
        self._trailing_until = self._host_last_heard = self._now = 0.0
        self._host_talking = False
        self._answer_ended: float | None = None
        self.reply_due = False
        """The caller is working on a reply, which is as good as begun."""

    @property
    def someone_speaking(self) -> bool:
        return bool(self._open or self._ended or self._trailing)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    @property
    def awaited_since(self) -> float | None:
        """When the speech ended that the table is still waiting to have answered."""
        if self._open or self._trailing:
            return None
        if self._ended:
            return None if self._ended[-1].over_host else self._ended[-1].utterance.last_spoke
        return self._answer_ended if self.reply_due else None

    def listen_for(self, prompt: Prompt, now: float) -> None:
        before = self._prompts[-1][1]
        self._prompts.append((now, prompt))
        if (prompt.expected, prompt.interruptions) != (before.expected, before.interruptions):
            for job in self._preparing:
                self._worker.withdraw(job)
            self._preparing = [
                self._worker.submit(partial(self._recogniser.prepare, expected), _SECONDS_TO_PREPARE)
                for expected in (prompt.interruptions, prompt.expected)
                if expected != Expected()
            ]

    def feed(self, frame: Frame, muted: bool) -> None:
        cleaned = self._guard.clean(frame)
        self._now = frame.time
        mouth = self._mouth
        self._host_talking = mouth.sounding or (self._host_talking and self._guard.host_audible)
        if self._host_talking:
            self._host_last_heard = frame.time
        if muted or (self._host_talking and self._guard.host_audible and not self._guard.hears_over_host):
            self._cutter.feed_nothing(frame.time)
        else:
            self._cutter.feed(cleaned.samples, frame.time, cleaned.from_the_table, frame.damaged, cleaned.gain)
        if self._cutter.utterance and not self._open:
            self._open = self._begin(self._cutter.utterance)

    def step(self) -> None:
        self._worker.enforce_deadline()
        if self._open:
            self._attend(self._open)
        while self._ended and self._consult(self._ended[0]):
            self._conclude(self._ended.popleft())
        if self._trailing and not (self._open or self._ended) and self._now >= self._trailing_until:
            self._flush()

    def forget(self) -> None:
        """Drop the utterance in progress."""
        if self._open and self._open.stopped_host:
            self._mouth.release()
        self._cutter.cut()
        self._open = None

    def forget_noise(self) -> None:
        self._cutter.meter.forget_noise()

    def close(self) -> None:
        self._worker.close()

    def _begin(self, utterance: Utterance) -> Piece:
        prompts = [prompt for since, prompt in self._prompts if since <= utterance.began + FRAME_SECONDS]
        prompt = prompts[-1] if prompts else self._prompts[0][1]
        if (early := self._ended_early) and utterance.began < early.utterance.last_spoke + END:
            resumed = Piece(utterance, self._prompts[-1][1], over_host=False, resumes=True, may_end_early=False)
            if early.advice and early.advice.completeness == "finished":
                return replace(resumed, prompt=early.prompt, earlier=early.utterance)
            if self._mouth.busy or self.reply_due:
                return resumed
        if self._mouth.breathing:
            return Piece(utterance, prompt, over_host=False, in_a_breath=True, may_end_early=False)
        return Piece(utterance, prompt, over_host=self._mouth.busy or self._host_talking)

    def _attend(self, piece: Piece) -> None:
        utterance = piece.utterance
        if piece.resumes and not piece.stopped_host and utterance.spoken_frames >= _FRAMES_TO_RESUME:
            self._stop_host(piece)
            self._rejoin(piece)
        if piece.over_host and not piece.stopped_host and self._became_an_answer(utterance):
            piece.over_host, piece.job_covers = False, 0.0
        self._recognise(piece)
        self._follow(piece)
        if piece.over_host or not self._ended:
            self._consult(piece)
        if piece.over_host and not piece.shout and (shout := self._shout_in(piece)):
            piece.shout = Shout(shout, utterance.last_loud)
            self._stop_host(piece)
        if self._open is not piece:
            return
        piece.note_lull()
        if piece.is_complete and not (self._ended or self._trailing):
            self._ended_early = piece
            self._end(piece)
        elif piece.is_over:
            self._end(piece)

    def _rejoin(self, piece: Piece) -> None:
        """From here on, it is as if the earlier sentence had never been ended."""
        if piece.earlier:
            piece.utterance.go_on_from(piece.earlier)
            piece.earlier, piece.resumes = None, False
            self._report(Retracted(piece.prompt.number))

    def _consult(self, piece: Piece) -> bool:
        """Ask the caller about a new result. True once there is nothing to wait for."""
        if piece.lull is None and piece.job and piece.job.done and (heard := piece.job.result):
            goes_on = self._trailing and self._trailing.prompt == piece.prompt.number and not piece.over_host
            piece.lull = Lull(heard, piece.prompt, self._trailing.heard if self._trailing and goes_on else None)
            self._report(piece.lull)
        return piece.settled

    def _became_an_answer(self, utterance: Utterance) -> bool:
        if self._mouth.busy or self._host_talking:
            return False
        overlap, after = self._host_last_heard - utterance.began, utterance.last_spoke - self._host_last_heard
        return (overlap <= _OVERLAP and after > -PAUSE) or after > _OUTLASTS

    def _shout_in(self, piece: Piece) -> Heard | None:
        shout = None if piece.utterance.damaged else piece.interruption
        if shout and self._is_own_voice(piece.utterance):
            if piece is self._open:
                self.forget()
            return None
        return shout

    def _is_own_voice(self, utterance: Utterance) -> bool:
        return self._guard.is_own_voice(utterance.samples, self._now - utterance.last_spoke - PAUSE)

    def _stop_host(self, piece: Piece) -> None:
        piece.stopped_host = True
        self._mouth.hold()

    def _recognise(self, piece: Piece, ending: bool = False) -> None:
        if reach := piece.due_for_recognition(ending):
            self._worker.withdraw(piece.job)
            wanted = partial(piece.ends_by, reach)
            work = partial(self._recogniser.hear, piece.utterance.samples, piece.expected, wanted)
            piece.job = self._worker.submit(work, SECONDS_ALLOWED + piece.utterance.seconds / 2)
            piece.job_covers, piece.lull = reach, None

    def _follow(self, piece: Piece) -> None:
        if piece.is_due_to_be_followed and not self._worker.busy:
            piece.followed_to = piece.utterance.last_spoke
            work = partial(self._recogniser.follow, piece.utterance.samples, piece.expected)
            self._worker.submit(work, SECONDS_ALLOWED + piece.utterance.seconds / 2, timed=False)

    def _end(self, piece: Piece) -> None:
        self._recognise(piece, ending=True)
        self._cutter.cut()
        self._open = None
        if len(self._ended) >= _MOST_WAITING and not piece.stopped_host:
            self._worker.withdraw(piece.job)  # The table talks faster than this machine can listen.
        elif piece.job:
            self._ended.append(piece)

    def _conclude(self, piece: Piece) -> None:
        heard, utterance = piece.heard, piece.utterance
        if piece.over_host:
            earlier = piece.shout.heard if piece.shout and piece.shout.stands else None
            if shout := self._shout_in(piece) or earlier:
                self._flush()
                shout = replace(shout, sound=utterance.samples)
                self._report(Said(shout, piece.prompt.number, barged_in=self._mouth.busy))
                self._mouth.hush()
        elif piece.in_a_breath:
            if heard and heard.text and not utterance.damaged and not self._is_echo(piece):
                self._report(Said(replace(heard, sound=utterance.samples), piece.prompt.number, in_a_breath=True))
        elif heard is None or (utterance.damaged and heard.text):
            self._trailing = None
            self._report(Garbled(piece.prompt.number))
        elif heard.text and not self._is_echo(piece):
            self._take_answer(piece, replace(heard, sound=utterance.samples))
        if piece.stopped_host:
            self._mouth.release()

    def _is_echo(self, piece: Piece) -> bool:
        utterance = piece.utterance
        with_host = self._host_last_heard + _OVERLAP - utterance.began > utterance.seconds / 2
        return with_host and self._is_own_voice(utterance)

    def _take_answer(self, piece: Piece, heard: Heard) -> None:
        prompt, advice = piece.prompt, piece.advice or Advice()
        if self._trailing and (self._trailing.prompt != prompt.number or advice.barges_in):
            self._flush()
        if self._trailing:
            heard = self._trailing.heard.followed_by(heard)
            self._trailing = None
        said = Said(heard, prompt.number, goes_on=piece.resumes)
        may_wait = not piece.resumes and len(heard.text) < _MOST_JOINED_CHARACTERS
        if may_wait and advice.completeness == "trailing":
            self._trailing, self._trailing_until = said, piece.utterance.last_spoke + _TRAILING
        else:
            self._answer_ended = piece.utterance.last_spoke
            self._report(said)

    def _flush(self) -> None:
        if self._trailing:
            self._report(self._trailing)
        self._trailing = None
