"""What the host remembers of the players: each finished game's result, who is a child, and how names sound."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from voicehost.games.outcome import runs_in
from voicehost.games.table import GameState
from voicehost.saving.match import Match
from voicehost.table.moves import SetChild
from voicehost.table.roster import Roster

MOST_RESULTS = 5000


@dataclass(frozen=True)
class Person:
    name: str
    sounds_like: str = ""
    child: bool = False


@dataclass(frozen=True)
class Result:
    """Its names are people's. Each member of a team has the team's score, win and run."""

    save: str
    """The name of its saved game, so that none is counted twice."""
    game: str
    scores: Mapping[str, int]
    winners: tuple[str, ...] = ()
    runs: Mapping[str, int] = field(default_factory=dict)
    """The most cards that each took in a row."""


@dataclass(frozen=True)
class Record:
    person: Person
    games: int
    wins: int
    best_run: int


@dataclass(frozen=True)
class Family:
    """A name is the same in any case, and is kept as it was first written."""

    people: tuple[Person, ...] = ()
    results: tuple[Result, ...] = ()

    def person(self, name: str) -> Person | None:
        return next((each for each in self.people if each.name.casefold() == name.casefold()), None)

    def has_played(self, name: str, game: str | None = None) -> bool:
        known = self._spelt(name)
        return any(known in result.scores and game in (None, result.game) for result in self.results)

    def at_game(self, game: str) -> "Family":
        return replace(self, results=tuple(result for result in self.results if result.game == game))

    def record_of(self, name: str) -> Record | None:
        person = self.person(name)
        results = [result for result in self.results if person and person.name in result.scores]
        if person is None or not results:
            return None
        wins = sum(person.name in result.winners for result in results)
        return Record(person, len(results), wins, max(result.runs.get(person.name, 0) for result in results))

    def records(self) -> list[Record]:
        """The most wins first."""
        records = filter(None, (self.record_of(person.name) for person in self.people))
        return sorted(records, key=lambda record: (-record.wins, -record.games))

    def with_game(self, match: Match, save: str) -> "Family":
        """A child stays one until the table says otherwise: a game that was started without --child doesn't."""
        roster, state, story = match.players, match.state, match.story()
        moves = (move for step in match.history for move in step.moves)
        grown = {move.name for move in moves if isinstance(move, SetChild) and not move.child}
        family = self
        for name in people_at(roster):
            was = self.person(name) or Person(name)
            is_child = name in roster.children or (was.child and name not in grown)
            family = family._with_person(Person(was.name, roster.everyone[name] or was.sounds_like, is_child))
        seats = {self._spelt(name): roster.seat_of(name) for name in people_at(roster)}
        best: dict[str | None, int] = {}
        for outcome, run in zip(story, runs_in(story), strict=True):
            best[outcome.taken_by] = max(run, best.get(outcome.taken_by, 0))
        result = Result(
            save,
            match.setup.game,
            {name: state.scores[seat] for name, seat in seats.items()},
            tuple(name for name, seat in seats.items() if seat in true_winners(state)),
            {name: best[seat] for name, seat in seats.items() if seat in best},
        )
        return replace(family, results=(*self.results, result)[-MOST_RESULTS:])

    def without_game(self, save: str) -> "Family":
        """The latest of that name, which has been opened again. Those who had played no other go with it."""
        at = max((at for at, result in enumerate(self.results) if result.save == save), default=len(self.results))
        results = self.results[:at] + self.results[at + 1 :]
        played = {name for result in results for name in result.scores}
        return Family(tuple(person for person in self.people if person.name in played), results)

    def with_adults(self, names: Iterable[str]) -> "Family":
        grown = set(map(self._spelt, names))
        return replace(self, people=tuple(replace(p, child=p.child and p.name not in grown) for p in self.people))

    def without(self, name: str) -> "Family":
        """Their games stay, for the others' sake, and so that they are not counted afresh."""
        gone = self._spelt(name)

        def others(numbers: Mapping[str, int]) -> dict[str, int]:
            return {each: number for each, number in numbers.items() if each != gone}

        results = tuple(
            Result(r.save, r.game, others(r.scores), tuple(each for each in r.winners if each != gone), others(r.runs))
            for r in self.results
        )
        return Family(tuple(person for person in self.people if person.name != gone), results)

    def recognised(self, roster: Roster, names: Iterable[str]) -> Roster:
        """With what is known of those names: that they are children, and how they sound."""
        known = {name: person for name in names if (person := self.person(name))}

        def sounds(group: Mapping[str, str]) -> dict[str, str]:
            return {name: sound or (known[name].sounds_like if name in known else "") for name, sound in group.items()}

        children = dict.fromkeys((*roster.children, *(name for name, person in known.items() if person.child)))
        teams = {team: sounds(members) for team, members in roster.teams.items()}
        return Roster(sounds(roster.seats), teams, tuple(children))

    def _spelt(self, name: str) -> str:
        return person.name if (person := self.person(name)) else name

    def _with_person(self, new: Person) -> "Family":
        return replace(self, people=tuple({**{each.name: each for each in self.people}, new.name: new}.values()))


def true_winners(state: GameState) -> tuple[str, ...]:
    """A game that ends with no points is no win for anybody."""
    return tuple(name for name in state.winners if state.scores[name])


def people_at(roster: Roster) -> list[str]:
    return [name for seat in roster for name in roster.teams.get(seat) or (seat,)]
