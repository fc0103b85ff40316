"""Picks and connections: their points, and where a missed card goes next."""

from dataclasses import replace

from voicehost.games.gomental.rules.clues import price_of_clue
from voicehost.games.gomental.rules.dealing import DUEL_POINTS, award
from voicehost.games.gomental.rules.moves import Connect, MootAnswer, Pick
from voicehost.games.gomental.rules.state import OddRuling, OddState, Stage
from voicehost.games.table import Event, NotAllowed, Pass, seats_after

PICK_POINTS = 1
CONNECTION_POINTS = 3
BONUS_CONNECTION_POINTS = 1
MISSES_BEFORE_NAMING = 3


def pick(state: OddState, move: Pick, events: list[Event]) -> OddState:
    if state.play.stage is not Stage.PICK:
        raise NotAllowed("not_now")
    if move.item in state.play.ruled_out:
        raise NotAllowed("ruled_out", text=move.item)
    if move.was_named and move.item == state.card.odd and not state.play.duel:
        events.append(Event("odd_was_out", state.play.answering, text=move.item))
        return _record(state, right=False, said=move.item).at_stage(Stage.CONNECTION)
    return rule(state, move.item == state.card.odd, events, move.item)


def connect(state: OddState, move: Connect, events: list[Event]) -> OddState:
    play = state.play
    if play.stage is not Stage.CONNECTION:
        raise NotAllowed("not_now")
    if move.ruling == "right":
        if move.said_link:
            events.append(Event("link_said", play.answering))
        return rule(state, True, events, move.said)
    if move.ruling in ("negative", "vague") and move.ruling not in play.retries_used:
        events.append(Event(move.ruling, play.answering))
        state = _record(state, right=False, said=move.said)
        return replace(state, play=replace(play, retries_used=(*play.retries_used, move.ruling)))
    # The card knows nothing of what links the three beside an odd one of the table's choosing.
    if move.ruling == "unsure" or play.upheld_pick:
        events.append(Event("held", play.answering))
        return miss(_record(state, right=False, said=move.said, held=True), events)
    return rule(state, False, events, move.said)


def moot(state: OddState, move: MootAnswer, events: list[Event]) -> OddState:
    """It is kept as a refused answer, so that the operator or the table's vote can still make it count."""
    check_answer_is_due(state)
    events.append(Event("answer_was_out", state.play.answering))
    return close(_record(state, right=False, said=move.said), events)


def give_up(state: OddState, move: Pass, events: list[Event]) -> OddState:
    check_answer_is_due(state)
    events.append(Event("out_of_time" if move.out_of_time else "passed", state.play.answering))
    return miss(_record(state, right=False, answered=False), events)


def check_answer_is_due(state: OddState) -> None:
    if state.play.stage not in (Stage.PICK, Stage.CONNECTION):
        raise NotAllowed("not_now")


def rule(state: OddState, right: bool, events: list[Event], said: str = "") -> OddState:
    """Rule on the part being asked for."""
    state = _record(state, right=right, said=said)
    play = state.play
    if right:
        return _pick_won(state, events) if play.stage is Stage.PICK else _connection_won(state, events)
    if play.stage is Stage.CONNECTION:
        events.append(Event("pick_wrong" if play.printed else "connection_wrong", play.answering))
    elif said and said != state.card.odd:
        events.append(Event("item_wrong", play.answering, text=said))
        state = replace(state, play=replace(play, ruled_out=(*play.ruled_out, said)))
    else:
        events.append(Event("pick_wrong", play.answering))
    return miss(state, events)


def miss(state: OddState, events: list[Event]) -> OddState:
    """Pass the card, or its connection alone, to the next player who has not had a go."""
    play = state.play
    had_a_go = (*play.had_a_go, play.answering)
    out = (*had_a_go, play.reader, play.author)
    waiting = [name for name in seats_after(state.names, play.answering) if name not in out]
    if play.duel or play.upheld_pick or not waiting:
        return close(replace(state, play=replace(play, penalty_due=play.duel is not None)), events)
    stage = play.stage
    if stage is Stage.PICK and len(had_a_go) >= MISSES_BEFORE_NAMING:
        named = Event("odd_named", number=state.pile.index, text=state.card.odd)
        events.append(Event("odd_is_due", play.reader or "") if play.printed else named)
        stage = Stage.CONNECTION
    events.append(Event("bonus", waiting[0]))
    return replace(state, play=replace(play, stage=stage, answering=waiting[0], had_a_go=had_a_go, retries_used=()))


def close(state: OddState, events: list[Event]) -> OddState:
    """End the card and have its answer read."""
    play = state.play
    if play.printed:
        if not play.upheld_pick and not any(event.kind == "connection_right" for event in events):
            events.append(Event("answer_is_due", play.reader or ""))
    elif not play.upheld_pick:
        odd_is_known = play.stage is Stage.CONNECTION
        events.append(Event("connection_read" if odd_is_known else "answer_read", number=state.pile.index))
    return state.at_stage(Stage.CLOSED)


def _pick_won(state: OddState, events: list[Event]) -> OddState:
    play = state.play
    points = 0 if play.duel else PICK_POINTS
    odd = state.rulings[-1].said or state.card.odd
    kind = "duel_pick_right" if play.duel else "printed_pick_right" if play.printed else "pick_right"
    events.append(Event(kind, play.answering, points, odd or "That"))
    state = award(state, points).at_stage(Stage.CONNECTION)
    return close(state, events) if state.at_the_end else state


def _connection_won(state: OddState, events: list[Event]) -> OddState:
    play = state.play
    points = DUEL_POINTS if play.duel else BONUS_CONNECTION_POINTS if play.bonus else CONNECTION_POINTS
    points -= price_of_clue(state) if play.clue_for == play.answering and not play.duel else 0
    events.append(Event("connection_right", play.answering, points))
    # Whoever wins it on a second try has nothing left to appeal for.
    rulings = tuple(
        replace(ruling, dispute=None) if ruling.player == play.answering else ruling for ruling in state.rulings
    )
    state = replace(state, rulings=rulings, play=replace(play, goes_again=not play.duel and not play.bonus))
    return close(award(state, points), events)


def _record(state: OddState, *, right: bool, said: str = "", answered: bool = True, held: bool = False) -> OddState:
    ruling = OddRuling(replace(state, rulings=()), right, said, answered, "held" if held else None)
    on_this_card = tuple(earlier for earlier in state.rulings if earlier.before.dealt == state.dealt)
    return replace(state, rulings=(*on_this_card, ruling))
