"""Takes each saying to `understanding`, and its decision to the conversation. It can take the last one back."""

import logging
from collections.abc import Hashable
from dataclasses import dataclass, replace

from voicehost.dialogue.ask import Ask, Deadline
from voicehost.dialogue.conversation import Conversation
from voicehost.judge.meaning import Meaning
from voicehost.log import timed
from voicehost.speech.hearing import Heard
from voicehost.understanding.acts import ENQUIRIES
from voicehost.understanding.decision import AskAgain, Check, Decision, Do, Ignore, decide
from voicehost.understanding.endpointing import names_an_item, thinks_again
from voicehost.understanding.intents import AboutWords, Change, Choice, Command, Intents, OwnWords
from voicehost.understanding.readings import understand
from voicehost.understanding.words import asks

SECONDS_TO_PICK_AGAIN = 4
_NEVER_LATE = ENQUIRIES | {"object", "plea", "stop"}
_ABOUT_AN_UNHEARD_CARD = ("pass", "give_up", "hint", "know_this_one", "skip", "challenge", "more_time")
"""In a breath, "I had no idea" is about the card that has ended."""

_log = logging.getLogger(__name__)


def decision_on(heard: Heard, ask: Ask, meaning: Meaning, is_typed: bool = False) -> Decision:
    return decide(understand(heard, ask.context, meaning), is_typed)


@dataclass(frozen=True)
class _LastSaying:
    heard: Heard
    ask: Ask
    decision: Decision
    steps_before: int
    misses_before: tuple[Hashable, int]
    moment_after: Hashable = None


class Listener:
    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._last: _LastSaying | None = None
        self._withdrawn_at: Hashable = None

    def hear(self, host: Conversation, heard: Heard, late: bool = False) -> None:
        """`late` words began under an earlier question, so they can't be an answer to this one."""
        with timed("Judging"):
            decision = decision_on(heard, host.ask, self._meaning)
            if isinstance(decision, Ignore | AskAgain):
                decision = self._question_past_a_vote(host, heard) or decision
        self._act(host, heard, decision, late)

    def _question_past_a_vote(self, host: Conversation, heard: Heard) -> Do | None:
        """A table that has no wish to vote goes on with the riddle."""
        if not (
            host.pending and host.ask.kind == "vote" and host.own_ask.context.awaits("question") and asks(heard.text)
        ):
            return None
        decision = decision_on(heard, host.own_ask, self._meaning)
        return decision if isinstance(decision, Do) and decision.intents[0].act == "question" else None

    def _act(self, host: Conversation, heard: Heard, decision: Decision, late: bool = False) -> None:
        ask = host.ask
        _log.info("Asking %s, took %r as %s", ask.context.situation, heard, decision)
        last = _LastSaying(heard, ask, decision, len(host.table.history), host.misses)
        if not late or (isinstance(decision, Do) and all(each.act in _NEVER_LATE for each in decision.intents)):
            host.attempt(lambda: host.carry_out(decision, heard))
        host.overheard = heard if decision == Ignore() and heard.text else None
        is_an_answer = not isinstance(decision, Do) or isinstance(decision.intents[0], Choice | OwnWords)
        self._last = replace(last, moment_after=host.moment) if is_an_answer and ask.kind != "confirm" else None
        host.surroundings.speakers.learn_introductions(heard, host.players, in_set_up=ask.kind == "setup")

    def hear_more(self, host: Conversation, more: Heard) -> bool:
        """Someone went on speaking as the reply began. True if that changed anything, so that the reply is dropped."""
        last = self._last
        is_a_pick = last is not None and last.moment_after == host.moment and last.ask.context.situation == "odd"
        if last and is_a_pick and _picks_in(last.decision) and self._think_again(host, last, more):
            return True
        # After a pick, it began before the next question was put, and so is no answer to that.
        return self._interrupt(host, more, decision_on(more, host.ask, self._meaning), only_requests=is_a_pick)

    def hear_in_a_breath(self, host: Conversation, heard: Heard) -> bool:
        """Between an answer and the next card, which nobody has heard yet. True if that is to wait."""
        self._last = None
        decision = decision_on(heard, host.ask, self._meaning)
        is_musing = isinstance(decision, Do) and decision.intents[0].act in _ABOUT_AN_UNHEARD_CARD
        return not is_musing and self._interrupt(host, heard, decision, only_requests=True)

    def _interrupt(self, host: Conversation, heard: Heard, decision: Decision, only_requests: bool) -> bool:
        is_a_request = isinstance(decision, Do) and isinstance(decision.intents[0], Command | AboutWords | Change)
        if isinstance(decision, Ignore | AskAgain) or (only_requests and not is_a_request):
            return False
        host.cut_short = True
        self._act(host, heard, decision)
        return True

    def take_back(self, host: Conversation) -> bool:
        """Undo what the last saying did, which the table has not yet been told. False if that can't be done."""
        last, self._last = self._last, None
        if last is None or last.moment_after != host.moment:
            return False
        while len(host.table.history) > last.steps_before:
            host.table.retract()
        host.pending, host.misses = None, last.misses_before
        return True

    def deadline(self, host: Conversation) -> Deadline | None:
        """If nothing comes in the place of a pick that was taken back, the table is told."""
        is_withdrawn = self._withdrawn_at == host.moment
        return Deadline(self._withdrawn_at, SECONDS_TO_PICK_AGAIN) if is_withdrawn else host.deadline

    def time_up(self, host: Conversation) -> None:
        is_withdrawn, self._withdrawn_at = self._withdrawn_at == host.moment, None
        if is_withdrawn:
            host.script.say("pick_withdrawn")
        host.attempt(host.prompt if is_withdrawn else host.time_up)

    def _think_again(self, host: Conversation, last: _LastSaying, more: Heard) -> bool:
        """A pick is answered at the first pause, so "bed… no wait, cornflakes" has to be able to change it."""
        whole = last.heard.followed_by(more, ", ")
        decision, before = decision_on(whole, last.ask, self._meaning), _picks_in(last.decision)
        now = [] if thinks_again(more) else _picks_in(decision)
        if {pick.option for pick in now} == {pick.option for pick in before}:
            changes_it = isinstance(decision, Do) and now != before
            if changes_it and isinstance(last.decision, Do) and not before[0].reason and (reason := now[0].reason):
                return self._add_reason(host, reason, more)
        else:
            # Talk from across the table withdraws nothing, and nor does a murmur.
            is_about_it = now or thinks_again(more) or names_an_item(more, last.ask.context)
            changes_it = bool(is_about_it) or isinstance(decision, Do)
        if not changes_it or not self.take_back(host):
            return False
        if now:
            self._act(host, whole, decision)
        else:
            self._withdrawn_at = host.moment
        return True

    def _add_reason(self, host: Conversation, reason: OwnWords, heard: Heard) -> bool:
        """The pick has been announced, and stands. After a wrong one, no reason is wanted."""
        if host.ask.context.situation != "connection":
            return False
        self._last = None
        host.attempt(lambda: host.carry_out(Do((reason,)), heard))
        return True


def _picks_in(decision: Decision) -> list[Choice]:
    options: tuple[Intents, ...] = decision.options if isinstance(decision, Check) else ()
    options += (decision.intents,) if isinstance(decision, Do) else ()
    return [intent for intents in options for intent in intents if isinstance(intent, Choice)]
