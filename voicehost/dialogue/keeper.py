"""Keeps what outlives a game in step with it: the cards that were dealt, and its result."""

from collections.abc import Sequence

from voicehost.dialogue.surroundings import Surroundings
from voicehost.games.table import Event
from voicehost.occasion import recollections
from voicehost.saving import played
from voicehost.saving.family import Family, true_winners
from voicehost.saving.match import Match


class Keeper:
    def __init__(self, match: Match, surroundings: Surroundings) -> None:
        self._match = match
        self._surroundings = surroundings
        self._card_seen = (-1, -1)
        self._result_at: int | None = None
        """The match's revision when its result was kept."""
        self._save = ""
        self._game = object()

    def note_card(self) -> None:
        state = self._match.state
        if (state.dealt, state.pile.index) != self._card_seen and self._match.journal and state.card.id:
            played.remember(state.card)
        self._card_seen = state.dealt, state.pile.index

    def note_result(self) -> Sequence[Event]:
        """A win that is undone or corrected is taken out again. It gives what there is to say of a new result."""
        match, sitting, was_kept = self._match, self._surroundings.sitting, self._result_at is not None
        result_at = match.revision if match.state.over else None
        if result_at == self._result_at:
            return ()
        self._result_at, earlier = result_at, self._save
        self._save = match.journal.path.name if match.journal and match.journal.path else ""

        def changed(family: Family) -> Family:
            family = family.without_game(earlier) if was_kept else family
            return family.with_game(match, self._save) if match.state.over else family

        family = self._surroundings.memory.change(changed)
        winners = true_winners(match.state)
        sitting.note_result(self._game, winners if match.state.over else None)
        return recollections.on_winning(family, winners)
