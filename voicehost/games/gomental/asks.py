"""The questions of Go Mental: the odd one, the connection, who stole or is challenged, and the vote on a dispute."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from voicehost.dialogue.ask import IN_ANY_TURN, SHOUTS, Ask, Deadline, saying
from voicehost.dialogue.script import Script
from voicehost.dialogue.side_asks import vote_ask
from voicehost.english.prose import listed, sentence
from voicehost.games.gomental import foreseen
from voicehost.games.gomental.connections import ConnectionJudge
from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.saving.match import Match
from voicehost.understanding.acts import Act
from voicehost.understanding.context import Context
from voicehost.understanding.intents import Choice, Command, ReadersWord
from voicehost.understanding.mentions import Offer

WHO_SECONDS = 8


def ask_in(state: OddState, judge: ConnectionJudge, timer: float, clock: Hashable, reason: str = "") -> Ask:
    """`clock` is the key of its deadline, or None if no time is kept. `reason` came with a pick that is voted on."""
    play, card = state.play, state.card
    if state.vote:
        return vote_ask(partial(_put_to_the_vote, state, reason), clock)
    context = Context("odd")
    if not play.printed:
        context = Context("odd", offer=Offer(card.items, card.pronounce), judge=partial(judge.rule, card))
    if play.stage not in (Stage.PICK, Stage.CONNECTION):
        return _who(state, context, clock)
    is_a_pick = play.stage is Stage.PICK
    duels: tuple[Act, ...] = ("steal", "challenge") if is_a_pick else ()
    mending: tuple[Act, ...] = ("correction", "named", "not_me") if play.duel == "steal" else ()
    ask = Ask(
        "odd" if is_a_pick else "connection",
        replace(context, options={item: Choice(item) for item in card.items}),
        partial(_ask_for_the_pick if is_a_pick else ask_for_the_connection, state),
        "{}: which is the odd one out?" if is_a_pick else "{}: what links the others?",
        play.answering,
        help="help_odd",
        likely=IN_ANY_TURN + duels + mending,
        barge_in=SHOUTS + duels + mending,
        deadline=Deadline(clock, timer, for_answer=True) if timer else None,
    )
    if play.printed:
        context = Context("reader", options={"Right": ReadersWord((True,)), "Wrong": ReadersWord((False,))})
        return replace(ask, context=context, help="help_printed", again="right_or_wrong")
    ask = replace(ask, prepare=partial(judge.prepare, card))
    if is_a_pick:
        return replace(ask, sentences=partial(foreseen.foreseen_whole_answers, card))
    return replace(
        ask,
        context=replace(context, situation="connection", wordings=(card.connection, *card.accept)),
        help="help_connection",
        own_words=True,
        sentences=partial(foreseen.foreseen_connections, card),
        topic=foreseen.topic_of(card),
    )


def usual_timer(match: Match, is_live: bool) -> float:
    """In seconds. Without a microphone it is off, unless it was set."""
    return float(match.rules["timer"] if is_live or "timer" in match.position.rules else 0)


def ask_for_the_connection(state: OddState, script: Script, in_full: bool, same_player: bool = False) -> None:
    """`same_player` follows on from a name that has only just been said."""
    card, play = state.card, state.play
    if play.upheld_pick and not play.printed:
        script.say("ask_own_connection", player=play.answering)
    elif in_full and not play.printed:
        others = listed([item for item in card.items if item != card.odd])
        script.say("ask_connection_of", player=play.answering, text=others)
    else:
        script.say("ask_connection" if same_player else "ask_connection_again", player=play.answering)


def _ask_for_the_pick(state: OddState, script: Script, in_full: bool) -> None:
    play = state.play
    if play.printed and play.untouched and in_full:
        script.say("read_a_card", player=play.answering, text=play.reader)
    elif play.printed or not in_full:
        script.say("ask_bonus_pick" if play.bonus else "ask_pick_again", player=play.answering)
    else:
        script.say("card", player=play.answering, text=sentence(", ".join(state.card.items)))
        if play.ruled_out:
            script.say("ruled_out_so_far", text=listed(play.ruled_out, "or"))
        script.say("ask_both_parts" if play.duel else "ask_pick", leave_a_moment=play.untouched)


def _who(state: OddState, context: Context, clock: Hashable) -> Ask:
    return Ask(
        "who",
        replace(context, situation="who", options={name: Command("named", name) for name in state.names}),
        saying(state.play.stage.name.lower(), player=state.play.answering),
        "Who is it? Give a name",
        help="help_who",
        likely=("nobody",),
        deadline=None if clock is None else Deadline(clock, WHO_SECONDS),
    )


def _put_to_the_vote(state: OddState, reason: str, script: Script, in_full: bool) -> None:
    ruling = state.vote
    assert ruling is not None
    part = "pick" if ruling.before.play.stage is Stage.PICK else "connection"
    unquoted = "vote_on_unheard" if ruling.dispute == "held" else "vote_on_answer"
    script.say(f"vote_on_{part}" if ruling.said else unquoted, player=ruling.player, text=ruling.said)
    if reason:
        script.say("vote_on_reason", text=reason)
    script.say("ask_vote")
