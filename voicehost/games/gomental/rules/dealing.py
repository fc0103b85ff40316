"""The start and the end of a card, and of the game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.rules.moves import CardChange
from voicehost.games.gomental.rules.state import FEWEST_WITH_A_READER, CardInPlay, OddState, Player, Stage
from voicehost.games.pile import Pile, for_adults, for_children
from voicehost.games.secrets import Secrets, answer_to
from voicehost.games.table import Authored, Event, Exchange, PutBack, leaders, next_seat, practice_news, seats_after

DUEL_POINTS = 4


def new_game(names: Sequence[str], deck: Sequence[OddCard], first: str, **rules: Any) -> OddState:
    """`rules` are fields of the state."""
    players = tuple(Player(name) for name in names)
    return _draw_for(OddState(players, Pile(tuple(deck)), first, CardInPlay(first), **rules), first)


def hand_card_to(state: OddState, name: str) -> OddState:
    play = state.play
    name = next_seat(state.names, name) if name == play.author else name
    has_reader = play.printed or (state.reader_sits_out and len(state.players) >= FEWEST_WITH_A_READER)
    reader = seats_after(state.names, name)[-1] if has_reader else None
    play = CardInPlay(name, reader, play.printed, play.author, clue_for=play.clue_for, adjusted=play.adjusted)
    return replace(state, turn=name, play=play)


def deal(state: OddState, name: str, events: list[Event]) -> OddState:
    events += [*practice_news(state.practice_at, state.dealt + 1), Event("dealt", name)]
    return _draw_for(replace(state, dealt=state.dealt + 1), name)


def deal_again_if_unsuitable(state: OddState, events: list[Event]) -> OddState:
    """After a change of player or of rules. A card that has been touched is played out."""
    if not state.play.untouched:
        return state
    suits = state.play.printed == state.printed and (state.printed or state.pile.meets(_wishes(state, state.turn)))
    if suits:
        return state
    return deal(replace(state, practice_at=state.dealt + 1) if state.is_practice else state, state.turn, events)


def exchange_due(state: OddState, secrets: Secrets) -> Exchange | None:
    """For a card that has just been dealt: one whose answer is out is played only when no other is left."""
    if state.play.printed or not state.play.untouched or state.vote or _is_fresh(state.card, secrets):
        return None
    index = state.pile.undrawn_that_is(lambda card: _is_fresh(card, secrets), _wishes(state, state.turn))
    return None if index is None else Exchange(index)


def authorship_due(
    state: OddState, secrets: Secrets, author_of: Callable[[OddCard], Authored | None]
) -> Authored | PutBack | None:
    """A player's own card waits for another's turn. With no other card to give them, the turn passes on."""
    play, author = state.play, author_of(state.card)
    if author is None or author.seat == play.author or state.vote or play.stage in (Stage.CLOSED, Stage.OVER):
        return None
    if author.seat != play.answering:
        return author
    if not play.untouched:
        return None

    def will_do(card: OddCard) -> bool:
        return _is_fresh(card, secrets) and not ((other := author_of(card)) and other.seat == state.turn)

    index = state.pile.undrawn_that_is(will_do, _wishes(state, state.turn))
    return author if index is None else PutBack(index)


def change_card(state: OddState, move: CardChange, events: list[Event]) -> OddState:
    if isinstance(move, Authored):
        events.append(Event("author_sits_out" if move.seat in state.names else "card_by", move.seat, text=move.name))
        state = replace(state, play=replace(state.play, author=move.seat))
        return hand_card_to(state, state.turn) if state.play.untouched else state
    swap = state.pile.put_back_for if isinstance(move, PutBack) else state.pile.exchanged_for
    return replace(state, pile=swap(move.index), play=replace(state.play, author=None))


def _is_fresh(card: OddCard, secrets: Secrets) -> bool:
    return answer_to(card) not in secrets and answer_to(card, whole=False) not in secrets


def add_points(state: OddState, name: str, points: int) -> OddState:
    player = state.player(name)
    return state.with_player(replace(player, score=max(0, player.score + points)))


def award(state: OddState, points: int) -> OddState:
    """To whoever is answering."""
    return state if state.is_practice else add_points(state, state.play.answering, points)


def settle(state: OddState, events: list[Event]) -> OddState:
    """Move on from a closed card, once no vote is left on it."""
    if state.play.stage is not Stage.CLOSED or state.vote:
        return state
    play = state.play
    if state.is_practice and not state.at_the_end:
        return deal(state, state.turn, events)
    if play.penalty_due and not state.is_practice:
        state = add_points(replace(state, play=replace(play, penalty_due=False)), play.answering, -DUEL_POINTS)
        events.append(Event("duel_lost", play.answering, state.player(play.answering).score))
    waiting = [name for name in state.last_turns or () if name in state.names]
    if state.at_the_end or (state.last_turns is not None and not waiting):
        winner, *level_with_them = leaders(state.scores)
        reached_it = state.scores[winner] >= state.track and not level_with_them
        events.append(Event("won", winner) if reached_it else Event("ended_early"))
        return state.at_stage(Stage.OVER)
    if waiting:
        return deal(replace(state, last_turns=tuple(waiting[1:])), waiting[0], events)
    return deal(state, state.turn if play.goes_again else next_seat(state.names, state.turn), events)


def _draw_for(state: OddState, name: str) -> OddState:
    pile = state.pile if state.printed else state.pile.draw(_wishes(state, name))
    return hand_card_to(replace(state, pile=pile, play=CardInPlay(name, printed=state.printed)), name)


def _wishes(state: OddState, name: str) -> list[Callable[[OddCard], bool]]:
    if name in state.children or state.level == "easy":
        return [for_children]
    return [for_adults] if state.children or state.level == "hard" else []
