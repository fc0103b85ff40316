"""One game from its start: its history, what the table knows of its cards, and its journal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from voicehost.decks.fields import card_from_dict
from voicehost.games.outcome import Outcome, story_of
from voicehost.games.secrets import AnswerOut, NeverSaid, OldCardsCount, answer_to, told_by
from voicehost.games.table import Amendment, Event, Note
from voicehost.log import timed
from voicehost.saving.journal import Journal
from voicehost.saving.records import Step, step_line
from voicehost.table.history import History
from voicehost.table.moves import DealNext
from voicehost.table.position import Position
from voicehost.table.roster import Roster
from voicehost.table.rulebook import Rulebook, rulebook_of
from voicehost.table.setup import Setup


class Match(History):
    def __init__(self, setup: Setup, journal: Journal | None = None) -> None:
        self._rulebook = rulebook = rulebook_of(setup.game)
        state = rulebook.new_game(setup, rulebook.house_rules.values(setup.rules))
        super().__init__(Position(state, Roster.of(setup.players), setup.rules))
        self.setup = setup
        self.journal = journal
        self.seconds = 0.0
        self.steps = 0
        """How many the journal holds, notes among them."""
        self.secrets: set[Note] = set()
        """Who has seen which card, and which answers are out, through any undo."""
        self._noted: set[Note] = set()
        """Those of them that no step of this game brought out."""
        self._just_told: set[Note] = set()
        self.everyone = tuple(setup.players)
        """The seats of those who have left too, in the order they came."""

    def rulebook_in(self, position: Position) -> Rulebook:
        return self._rulebook

    def moved(self, position: Position, move: Any, events: list[Event]) -> Position:
        pile = position.state.pile
        if isinstance(move, DealNext):
            pile = pile.with_ahead([card_from_dict(self.setup.game, fields) for fields in move.cards])
            events.append(Event("own_cards_next"))
        else:
            position = super().moved(position, move, events)
            if position.state.pile.ahead == pile.ahead:
                return position
            # A reversed ruling has gone back to a pile from before the cards were brought in.
            pile = replace(position.state.pile, cards=pile.cards, ahead=pile.ahead)
        return replace(position, state=replace(position.state, pile=pile))

    @property
    def answer_is_out(self) -> bool:
        return bool(self.state.card.id) and answer_to(self.state.card) in self.secrets

    @property
    def card_came_round(self) -> bool:
        """The answer to the card in play had been told before it was dealt, and not by a step that was taken back."""
        state, answer = self.state, answer_to(self.state.card)
        dealt_at = next(at for at, step in enumerate(self.history) if step.state.dealt >= state.dealt)
        events = (event for step in self.history[: dealt_at + 1] for event in step.events)
        return answer in self._noted or answer in told_by(events, state.pile.cards)

    def story(self, *later: Any, steps: int | None = None) -> list[Outcome]:
        """How each card ended, in the last so many `steps` and then in the `later` states."""
        states = (step.state for step in self.history[-(steps or 0) :])
        return story_of((*states, *later), self.rulebook.last_outcome)

    def make(self, moves: Sequence[Any]) -> list[Event]:
        """The step is saved before this returns."""
        step = Step(tuple(moves), self.seconds)
        events = self.replay(step)
        if self.journal:
            with timed("Saving"):
                self.journal.append(step_line(step, self.steps))
        return events

    def retract(self) -> None:
        self.note([NeverSaid()])
        self.undo()

    def note(self, notes: Iterable[Note]) -> None:
        if news := [note for note in notes if note not in self.secrets]:
            self.make(news)

    def replay(self, step: Step) -> list[Event]:
        if step.moves and isinstance(step.moves[0], Note):
            for note in step.moves:
                self._take_note(note.as_of(self.state.card))
            self.steps += 1
            return []
        events = super().make(step.moves)
        if step.moves and not isinstance(step.moves[0], Amendment):
            self._just_told = told_by(events, self.state.pile.cards) - self.secrets
            self.secrets |= self._just_told
        self.everyone = tuple(dict.fromkeys((*self.everyone, *self.players)))
        self.seconds = step.seconds
        self.steps += 1
        return events

    def _take_note(self, note: Note) -> None:
        if isinstance(note, NeverSaid):
            self.secrets -= self._just_told
        elif isinstance(note, OldCardsCount):
            self.secrets -= {each for each in self.secrets if isinstance(each, AnswerOut)}
        else:
            self.secrets.add(note)
            self._noted.add(note)
