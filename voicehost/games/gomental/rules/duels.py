"""Steals and challenges: one player must give both parts, and the card passes to nobody."""

from dataclasses import replace

from voicehost.games.gomental.rules.moves import Challenge, Steal
from voicehost.games.gomental.rules.state import CHALLENGE_CARDS, Duel, OddState, Stage
from voicehost.games.table import Event, NotAllowed, check_playing


def steal(state: OddState, move: Steal, events: list[Event]) -> OddState:
    _check_card_is_open(state, Stage.WHO_STOLE)
    if move.player is None:
        if not any(may_steal(state, name) for name in state.names):
            rivals = _rivals(state)
            if rivals and all(_is_unfair(state, state.turn, name) for name in rivals):
                raise NotAllowed("steal_from_child", state.turn)
            raise NotAllowed("nobody_can_steal" if rivals else "no_rivals")
        return state.at_stage(Stage.WHO_STOLE)
    _check_opponent(state, move.player, "steal_from_self")
    if _is_unfair(state, state.turn, move.player):
        raise NotAllowed("steal_from_child", state.turn)
    stealer = state.player(move.player)
    if not stealer.steals:
        raise NotAllowed("no_steals_left", stealer.name)
    events.append(Event("stolen", stealer.name))
    return _begin(state.with_player(replace(stealer, steals=stealer.steals - _spent(state))), "steal", stealer.name)


def challenge(state: OddState, move: Challenge, events: list[Event]) -> OddState:
    _check_card_is_open(state, Stage.WHO_IS_CHALLENGED)
    challenger = state.player(state.turn)
    if not challenger.challenges:
        raise NotAllowed("no_challenges_left", challenger.name)
    if move.player is None:
        if not _rivals(state):
            raise NotAllowed("no_rivals")
        return state.at_stage(Stage.WHO_IS_CHALLENGED)
    _check_opponent(state, move.player, "challenge_self")
    if _is_unfair(state, move.player, state.turn):
        raise NotAllowed("challenge_to_child", move.player)
    events.append(Event("challenged", move.player, text=challenger.name))
    state = state.with_player(replace(challenger, challenges=challenger.challenges - _spent(state)))
    return _begin(state, "challenge", move.player)


def withdraw(state: OddState, events: list[Event]) -> OddState:
    if state.play.stage not in (Stage.WHO_STOLE, Stage.WHO_IS_CHALLENGED):
        raise NotAllowed("not_now")
    events.append(Event("withdrawn", state.turn))
    return state.at_stage(Stage.PICK)


def refund(state: OddState) -> OddState:
    """Give back the card spent on a duel that is called off."""
    if state.play.duel == "steal":
        stealer = state.player(state.play.answering)
        return state.with_player(replace(stealer, steals=stealer.steals + _spent(state)))
    if state.play.duel == "challenge":
        challenger = state.player(state.turn)
        challenges = min(challenger.challenges + _spent(state), CHALLENGE_CARDS)
        return state.with_player(replace(challenger, challenges=challenges))
    return state


def may_steal(state: OddState, name: str) -> bool:
    return name in _rivals(state) and state.player(name).steals > 0 and not _is_unfair(state, state.turn, name)


def may_challenge(state: OddState) -> bool:
    return state.player(state.turn).challenges > 0 and any(not _is_unfair(state, n, state.turn) for n in _rivals(state))


def _spent(state: OddState) -> int:
    return 0 if state.is_practice else 1


def _rivals(state: OddState) -> list[str]:
    return [name for name in state.names if name not in (state.turn, state.play.reader, state.play.author)]


def _is_unfair(state: OddState, victim: str, by: str) -> bool:
    return victim in state.children and by not in state.children


def _check_card_is_open(state: OddState, naming_stage: Stage) -> None:
    play = state.play
    if play.untouched or play.stage is naming_stage:
        return
    if play.duel or play.stage in (Stage.WHO_STOLE, Stage.WHO_IS_CHALLENGED):
        raise NotAllowed("first_duel_stands")
    raise NotAllowed("not_in_a_bonus" if play.bonus else "already_answering", play.answering)


def _check_opponent(state: OddState, name: str, reason_if_own_turn: str) -> None:
    check_playing(state.names, name)
    if name == state.turn:
        raise NotAllowed(reason_if_own_turn, name)
    if name == state.play.reader:
        raise NotAllowed("reader_sits_out", name)
    if name == state.play.author:
        raise NotAllowed("wrote_it", name)


def _begin(state: OddState, duel: Duel, name: str) -> OddState:
    return replace(state, play=replace(state.play, stage=Stage.PICK, duel=duel, answering=name))
