"""The moves that the host itself adds to those of the table."""

from collections.abc import Callable, Sequence
from typing import Any

from voicehost.games.mindmaze.rules import moves
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.saving.match import Match
from voicehost.table.moves import SetRule


def completed(made: Sequence[Any], match: Match, spare_fact: Callable[[RiddleState], str | None]) -> list[Any]:
    state: RiddleState = match.state
    time_is_up = state.ending.kind == "minutes" and match.seconds >= state.ending.amount * 60
    changes_hands = any(isinstance(move, SetRule) and move.key in ("moderator", "cards") for move in made)
    first = [*[moves.LastCard()] * (time_is_up and not state.last_card), *[moves.KeepRiddle()] * changes_hands]
    whole = [*made] if state.over else [*first, *made]
    after, events = match.preview(whole)
    if after.host_moderates and any(event.kind == "hints_ran_out" for event in events):
        whole.append(moves.MadeUpHint(spare_fact(after)))
    return whole
