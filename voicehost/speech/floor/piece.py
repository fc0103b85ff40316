"""One utterance and what is known of it so far: when to recognise it, and when it is over."""

from dataclasses import dataclass

from voicehost.audio.utterances import Utterance
from voicehost.speech.floor.worker import Job
from voicehost.speech.hearing import Expected, Heard
from voicehost.speech.turns import Advice, Lull, Prompt

PAUSE = 0.15
END = 0.7
_FIRST_PAUSE, _FIRST_PAUSE_IN_A_SENTENCE = 0.03, 0.15
"""An answer is recognised this soon, so that the result is there by the time the pause has lasted.

A sentence is recognised only once, so it waits out the silence before a last "k" or "t".
"""
_PAUSE_AFTER_ANSWER, _PAUSE_AFTER_SENTENCE, _PAUSE_AFTER_SHOUT = 0.09, 0.25, 0.42
_SECOND_PAUSE = 0.25
_LONG_PAUSE = 0.25
"""Long speech is not recognised again at every breath."""
_QUICK, _SHORT, _LONG, _LONGEST = 1.5, 5.0, 10.0, 15.0
_SHOUT_PAUSE = 0.12
_SHOUT_ALONE = 0.3
"""A shout with this long a lull after it stands, whatever is said next."""
_SHOUT_END = 0.5
_LONGEST_SHOUT = 2.5
_FEWEST_SHOUT_FRAMES = 3
_FOLLOW_EVERY = 0.12


@dataclass
class Shout:
    """An interruption heard at a lull. It may yet turn out to be the start of "steel pans"."""

    heard: Heard
    ended: float
    stands: bool = False


@dataclass
class Piece:
    utterance: Utterance
    prompt: Prompt
    over_host: bool
    """Only the prompt's interruptions count."""
    resumes: bool = False
    """It goes on from an answer that was reported early."""
    earlier: Utterance | None = None
    """A sentence that was reported early. If this is more than a cough, it is the rest of that."""
    in_a_breath: bool = False
    may_end_early: bool = True
    stopped_host: bool = False
    shout: Shout | None = None
    job: Job[Heard] | None = None
    job_covers: float = 0.0
    lull: Lull | None = None
    """The job's result, as it was put to the floor's caller."""
    followed_to: float = 0.0

    @property
    def expected(self) -> Expected:
        return self.prompt.interruptions if self.over_host else self.prompt.expected

    @property
    def is_due_to_be_followed(self) -> bool:
        utterance = self.utterance
        may_count = not self.over_host or (bool(self.expected.phrases) and utterance.seconds <= _LONGEST_SHOUT)
        return may_count and utterance.last_spoke >= max(self.followed_to + _FOLLOW_EVERY, self.job_covers + 1e-3)

    @property
    def advice(self) -> Advice | None:
        return self.lull.advice if self.lull else None

    @property
    def settled(self) -> bool:
        """The job has failed, or its result has been advised on."""
        return bool(self.job and self.job.done and (self.job.result is None or self.advice))

    @property
    def heard(self) -> Heard | None:
        """None if there is no result, or if more has been said since."""
        return self.job.result if self.job and self.settled and self.ends_by(self.job_covers) else None

    def ends_by(self, time: float) -> bool:
        return time >= (self.utterance.last_loud if self.over_host else self.utterance.last_spoke)

    @property
    def interruption(self) -> Heard | None:
        return self.heard if self.advice and self.advice.barges_in else None

    def due_for_recognition(self, ending: bool = False) -> float | None:
        """The time that a recognition started now would reach to, if one is worth starting."""
        utterance = self.utterance
        if self.earlier:
            reach = 0.0
        elif not self.over_host:
            reach = self._reach_of_answer(ending)
        elif not self._may_be_a_new_shout():
            reach = 0.0
        elif ending or utterance.quiet >= _SHOUT_PAUSE:
            reach = utterance.last_spoke
        else:
            # A room rings on after a shout, and the host must stop before that has died away.
            reach = utterance.last_loud if utterance.lull >= _SHOUT_PAUSE else 0.0
        return reach if reach > self.job_covers else None

    def note_lull(self) -> None:
        if self.shout and self.shout.ended == self.utterance.last_loud and self.utterance.lull >= _SHOUT_ALONE:
            self.shout.stands = True

    @property
    def is_complete(self) -> bool:
        heard, advice = self.heard, self.advice
        if self.over_host or not self.may_end_early or not (heard and advice and heard.text):
            return False
        if advice.completeness == "finished":
            return self.utterance.quiet >= _PAUSE_AFTER_SENTENCE
        pause = _PAUSE_AFTER_SHOUT if self.interruption else _PAUSE_AFTER_ANSWER
        return advice.completeness == "complete" and not heard.doubtful and self.utterance.quiet >= pause

    @property
    def is_over(self) -> bool:
        """Talk that never pauses is cut at a breath if there is one, and in the end anywhere."""
        utterance = self.utterance
        if self.shout and utterance.seconds > _LONGEST_SHOUT:
            return True
        end = _SHOUT_END if self.over_host else END
        return utterance.seconds >= _LONGEST or utterance.quiet >= (PAUSE if utterance.seconds >= _LONG else end)

    def _reach_of_answer(self, ending: bool) -> float:
        utterance = self.utterance
        if self.prompt.expected.open_ended or utterance.seconds > _QUICK:
            paused = utterance.quiet >= (_FIRST_PAUSE_IN_A_SENTENCE if utterance.seconds < _SHORT else _LONG_PAUSE)
            return utterance.last_spoke if ending or paused else 0.0
        # The first try may have missed a soft last sound, so one that settled nothing is made again.
        if utterance.quiet >= _SECOND_PAUSE and self.settled and not self.is_complete:
            return utterance.last_spoke + _SECOND_PAUSE
        return utterance.last_spoke if ending or utterance.quiet >= _FIRST_PAUSE else 0.0

    def _may_be_a_new_shout(self) -> bool:
        utterance = self.utterance
        if self.job and self.job_covers >= utterance.last_loud:
            sure = self.interruption and not self.interruption.doubtful
            if sure or not self.settled:
                return False
        long_enough = utterance.spoken_frames >= _FEWEST_SHOUT_FRAMES
        return bool(self.prompt.interruptions.phrases) and long_enough and utterance.seconds <= _LONGEST_SHOUT
