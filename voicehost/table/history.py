"""Every position that the table has been through, in set-up or in play. It is what undo goes back along."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voicehost.games.table import Amendment, Event, NotAllowed
from voicehost.table.position import Position
from voicehost.table.roster import Roster
from voicehost.table.rulebook import Rulebook


@dataclass(frozen=True)
class Played:
    """A step that stands, with what it brought about."""

    moves: tuple[Any, ...]
    position: Position
    events: Sequence[Event] = ()

    @property
    def state(self) -> Any:
        return self.position.state


@dataclass(frozen=True)
class ScoreChange:
    """A step that changed a score, or the undoing of one."""

    step: Played
    gains: Mapping[str, int]
    is_undone: bool


class History:
    def __init__(self, start: Position) -> None:
        self.history = [Played((), start)]
        self.revision = 0
        """Goes up with every step and every undo."""
        self.score_change: ScoreChange | None = None
        """The latest."""

    def rulebook_in(self, position: Position) -> Rulebook:
        raise NotImplementedError

    @property
    def rulebook(self) -> Rulebook:
        return self.rulebook_in(self.position)

    @property
    def position(self) -> Position:
        return self.history[-1].position

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def players(self) -> Roster:
        return self.position.roster

    @property
    def rules(self) -> Mapping[str, Any]:
        """The value of every house rule."""
        return self.rulebook.house_rules.values(self.position.rules)

    @property
    def last_moves(self) -> tuple[Any, ...]:
        return self.history[-1].moves

    def after(self, moves: Sequence[Any]) -> tuple[Position, list[Event]]:
        """The position that the moves would bring about, and their events. Raises NotAllowed."""
        position = self.position
        events: list[Event] = []
        for move in moves:
            position = self.moved(position, move, events)
        return position, events

    def moved(self, position: Position, move: Any, events: list[Event]) -> Position:
        return position.after(move, self.rulebook_in(position), events)

    def preview(self, moves: Sequence[Any]) -> tuple[Any, list[Event]]:
        position, events = self.after(moves)
        return position.state, events

    def allows(self, move: Any) -> bool:
        try:
            self.after([move])
        except NotAllowed:
            return False
        return True

    def make(self, moves: Sequence[Any]) -> list[Event]:
        """Make the moves as one step, or undo the last step if there are none."""
        before, (position, events) = self.history[-1], self.after(moves)
        if moves and isinstance(moves[0], Amendment):
            self.history[-1] = replace(before, position=position, events=(*before.events, *events))
        elif moves:
            self.history.append(Played(tuple(moves), position, tuple(events)))
        elif len(self.history) > 1:
            self.history.pop()
        else:
            raise NotAllowed("nothing_to_undo")
        self.revision += 1
        had = before.state.scores
        if gains := {name: now - had[name] for name, now in self.state.scores.items() if now != had.get(name, now)}:
            self.score_change = ScoreChange(self.history[-1] if moves else before, gains, is_undone=not moves)
        return events

    def undo(self) -> None:
        self.make(())

    def retract(self) -> None:
        """Undo the last step before the table has heard what came of it."""
        self.undo()
