"""Nobody plays a riddle that they wrote or whose back they have seen, and one whose solution is out is dealt last."""

from collections.abc import Callable, Collection
from dataclasses import replace

from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.rules.dealing import next_asker, open_card, wishes
from voicehost.games.mindmaze.rules.moves import OutOfRiddles
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.games.secrets import Secrets, answer_to, seen_by
from voicehost.games.table import Authored, Event, Exchange, PutBack


def exchange_due(
    state: RiddleState, askers: Collection[str], secrets: Secrets, just_dealt: bool
) -> Exchange | OutOfRiddles | None:
    """`askers` are everyone but the Moderator, with the members of their teams."""
    if state.over or state.printed:
        return None

    def who_saw(card: Riddle) -> str | None:
        return next((name for name in askers if seen_by(card, name) in secrets), None)

    def is_fair(card: Riddle) -> bool:
        return who_saw(card) is None

    def is_fresh(card: Riddle) -> bool:
        return answer_to(card) not in secrets

    pile, witness = state.pile, who_saw(state.card)
    if witness:
        index = pile.next_that_is(is_fair, [*wishes(state), is_fresh])
        return OutOfRiddles() if index is None else Exchange(index, "" if just_dealt else witness)
    if just_dealt and not is_fresh(state.card):
        index = pile.undrawn_that_is(lambda card: is_fresh(card) and is_fair(card), wishes(state))
        return None if index is None else Exchange(index)
    return None


def authorship_due(
    state: RiddleState, askers: Collection[str], secrets: Secrets, author_of: Callable[[Riddle], Authored | None]
) -> Authored | PutBack | OutOfRiddles | None:
    """Where players moderate, a riddle waits for its author's turn. Otherwise they sit it out, if others can ask."""
    play, author = state.play, author_of(state.card)
    if author is None or state.over or author.seat == play.author != play.asker:
        return None
    seats = [name for name in state.names if name != state.moderator]
    if author.seat not in seats or (seats[1:] and play.ready):
        return author

    def will_do(card: Riddle) -> bool:
        is_known = answer_to(card) in secrets or any(seen_by(card, name) in secrets for name in askers)
        return not is_known and not ((other := author_of(card)) and other.seat in seats)

    if (index := state.pile.undrawn_that_is(will_do, wishes(state))) is not None:
        return PutBack(index)
    return author if len(state.names) > 1 and (seats[1:] or not play.ready) else OutOfRiddles()


def set_author_aside(state: RiddleState, move: Authored, events: list[Event]) -> RiddleState:
    if state.moderator and move.seat in state.names and len(state.names) == 2 and not state.play.ready:
        state = open_card(state, move.seat)
    kind = "author_moderates" if move.seat == state.moderator else "author_sits_out"
    events.append(Event(kind if move.seat in state.names else "card_by", move.seat, text=move.name))
    state = replace(state, play=replace(state.play, author=move.seat))
    return replace(state, play=replace(state.play, asker=next_asker(state))) if state.play.asker == move.seat else state
