"""Carries out what a player has pressed, typed or said into a phone, but only for their own seat."""

import logging
from collections.abc import Sequence

from voicehost.dialogue.controls import Control, ForTheTable, Order, is_an_answer
from voicehost.dialogue.conversation import Conversation
from voicehost.dialogue.listener import decision_on
from voicehost.dialogue.lobby.lobby import Lobby
from voicehost.dialogue.lobby.typed_names import as_typed
from voicehost.english.prose import sentence
from voicehost.log import timed
from voicehost.speech.hearing import Heard
from voicehost.understanding.acts import ENQUIRIES, kin_of
from voicehost.understanding.decision import AskAgain, Check, Decision, Do
from voicehost.understanding.intents import Choice, Command, Intent, Intents, Join, OwnWords, Reply, Unjudged
from voicehost.views.view import Caption, Receipt, Tap

SECONDS_TO_TYPE_A_NAME = 45

_log = logging.getLogger(__name__)


def carry_out(host: Conversation, tap: Tap) -> Receipt:
    own = [control for control in host.controls() if control.button.is_for(tap.seat)]
    control = next((control for control in own if control.button.action == tap.button.action), None)
    if control is None:
        return "late"
    if isinstance(host, Lobby):
        host.starts_when_full = False  # The last to be named may yet be marked as a child.
    if tap.sound is not None:
        return _say(host, tap, _recognised(host, tap), control, own)
    _log.info("The phone of %r sent %r", tap.seat, tap.text or control.button.label)
    return _say(host, tap, Heard(tap.text), control, own) if tap.text else _press(host, tap, control)


def _recognised(host: Conversation, tap: Tap) -> Heard:
    """The sound goes no further. Its speaker is known, and a voice print from a phone would not fit the room."""
    assert host.surroundings.recogniser and tap.sound is not None
    with timed("Recognition"):
        heard = host.surroundings.recogniser().hear(tap.sound, host.ask.expected)
    _log.info("The phone of %r heard %r", tap.seat, heard)
    return heard


def _press(host: Conversation, tap: Tap, control: Control) -> Receipt:
    _relay(host, tap.seat, control.aloud)
    if isinstance(intent := control.intent, Order):
        for _ in range(intent.undo_first):
            host.table.undo()
        host.operate(intent.line)
    elif isinstance(intent, Intent):
        _do(host, tap, Do((intent,)), Heard(control.button.label))
    elif callable(intent):
        host.attempt(intent)
    return "taken"


def _say(host: Conversation, tap: Tap, heard: Heard, box: Control, own: Sequence[Control]) -> Receipt:
    is_typed = tap.sound is None
    decision = _decision_on(host, heard, box, is_typed) if heard.text else AskAgain()
    intents = [intent for option in _options_in(decision) for intent in option]
    is_free = host.seats is None or isinstance(box.intent, ForTheTable)
    if not is_free and not all(_may_mean(host, intent, own) for intent in intents):
        return "not_yours"
    if heard.text:
        host.surroundings.report(Caption("heard", heard.text))
    # A child may have spoken too softly for the table. The ruling on a bare pick names it anyway.
    if is_typed or (isinstance(decision, Do) and (not intents or any(map(_has_own_words, intents)))):
        _relay(host, tap.seat, heard.text)
    if decision == AskAgain():
        host.attempt(lambda: None)  # A question that was cut short is put again.
        return "not_understood" if is_typed else "not_heard"
    _do(host, tap, decision, heard)
    if is_typed and host.pending and host.pending.line == "check_name":  # A typed name is exact.
        host.script.withdraw_prompt()
        host.attempt(lambda: host.respond((Reply(True),), heard))
    return "taken"


def _decision_on(host: Conversation, heard: Heard, box: Control, is_typed: bool) -> Decision:
    """It is never table talk. And what a player will judge is never a request, as "Skip" may be an item."""
    ask = host.ask
    if box.intent == ForTheTable(is_a_question=False):
        return Do(())
    with timed("Judging"):
        decision = decision_on(heard, ask, host.surroundings.meaning, is_typed=True)
    if isinstance(box.intent, ForTheTable):
        is_a_question = isinstance(decision, Do) and all(isinstance(each, OwnWords) for each in decision.intents)
        return decision if is_a_question else Do((OwnWords(heard.text, Unjudged("unsure"), "question"),))
    if is_typed and ask.context.awaits("names"):
        understood = decision.intents if isinstance(decision, Do) else ()
        return Do(names) if (names := as_typed(heard.text, understood)) else decision
    return decision


def _do(host: Conversation, tap: Tap, decision: Decision, heard: Heard) -> None:
    before = host.pending, host.table.revision
    host.attempt(lambda: host.carry_out(decision, heard))
    objects = isinstance(decision, Do) and any(intent.act in kin_of("object") for intent in decision.intents)
    if objects and tap.seat and before != (host.pending, host.table.revision):
        host.objectors.add(tap.seat)
    if host.pending and host.pending.wants_a_newcomer:
        host.pending.seconds = SECONDS_TO_TYPE_A_NAME


def _options_in(decision: Decision) -> Sequence[Intents]:
    return decision.options if isinstance(decision, Check) else [decision.intents] if isinstance(decision, Do) else []


def _has_own_words(intent: Intent) -> bool:
    return isinstance(intent, OwnWords) or (isinstance(intent, Choice) and intent.reason is not None)


def _may_mean(host: Conversation, intent: Intent, own: Sequence[Control]) -> bool:
    """Words ask for nothing that the seat has no button for, and give no answer that is another seat's."""
    offered = [control.intent for control in own if isinstance(control.intent, Intent)]
    if host.pending and host.pending.wants_a_newcomer:
        return isinstance(intent, Join | Reply) or intent.act in ("child", "nobody")
    if isinstance(intent, OwnWords) or intent.act in ENQUIRIES:
        return True
    if isinstance(intent, Command):
        commands = (each for each in offered if isinstance(each, Command) and each.act in kin_of(intent.act))
        return any(intent.player in (None, each.player) for each in commands)
    return any(type(each) is type(intent) and is_an_answer(each) for each in offered)


def _relay(host: Conversation, seat: str | None, words: str) -> None:
    if not words or not seat or host.seats is None:
        return
    if seat == host.own_view.moderator:
        host.script.read_back(sentence(words))
    else:
        host.script.say("relayed", player=seat, text=sentence(words))
