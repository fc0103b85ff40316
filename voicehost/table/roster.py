"""Who is at the table: the seats, the members of those that are teams, and the children."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from voicehost.english.prose import listed


@dataclass(frozen=True, eq=False)
class Roster(Mapping[str, str]):
    """As a mapping, each seat's name in order, with a spelling of how it sounds, or nothing."""

    seats: Mapping[str, str] = field(default_factory=dict)
    teams: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The members of each seat that is a team, with how their names sound."""
    children: tuple[str, ...] = ()
    """Seats or members."""

    @staticmethod
    def of(players: Mapping[str, str]) -> "Roster":
        return players if isinstance(players, Roster) else Roster(dict(players))

    def __getitem__(self, seat: str) -> str:
        return self.seats[seat]

    def __iter__(self) -> Iterator[str]:
        return iter(self.seats)

    def __len__(self) -> int:
        return len(self.seats)

    @property
    def everyone(self) -> dict[str, str]:
        """Members, and then seats."""
        return {name: sound for group in (*self.teams.values(), self.seats) for name, sound in group.items()}

    @property
    def child_seats(self) -> tuple[str, ...]:
        """A team with a child in it plays as a child."""
        return tuple(seat for seat in self.seats if seat in map(self.seat_of, self.children))

    def seat_of(self, name: str) -> str:
        return next((team for team, members in self.teams.items() if name in members), name)

    def names_for(self, seat: str) -> dict[str, str]:
        """Every name that stands for the seat, its own first."""
        return {seat: self.seats[seat], **self.teams.get(seat, {})}

    def in_words(self) -> str:
        members = {seat: listed([*self.teams.get(seat, ())]) for seat in self.seats}
        seats = [f"{seat}, with {names}" if names not in ("", seat) else seat for seat, names in members.items()]
        return ", against ".join(seats) if self.teams else listed(seats)

    def described(self, roles: Mapping[str, str]) -> dict[str, str]:
        """For screens: each seat's role, its members, and whether it plays as a child."""
        members = {team: listed([*names]) for team, names in self.teams.items() if listed([*names]) != team}
        notes = {seat: [roles.get(seat), members.get(seat), "Child" * (seat in self.child_seats)] for seat in self}
        return {seat: " · ".join(filter(None, each)) for seat, each in notes.items() if any(each)}

    def for_json(self) -> dict[str, object]:
        return {"children": [*self.children], "teams": {team: [*members] for team, members in self.teams.items()}}

    def with_seat(self, name: str, sound: str = "") -> "Roster":
        return replace(self, seats={**self.seats, name: sound})

    def with_child(self, name: str, child: bool = True) -> "Roster":
        others = tuple(each for each in self.children if name not in (each, self.seat_of(each)))
        return replace(self, children=(*others, name) if child else others)

    def with_team(self, team: str, members: Mapping[str, str]) -> "Roster":
        """Members leave their own seats or teams for it. A new team sits where the first of them sat."""
        members = {name: sound or self.everyone.get(name, "") for name, sound in members.items()}
        places = (team if seat in members and team not in self.seats else seat for seat in self.seats)
        seats = {seat: self.seats.get(seat, "") for seat in (*places, team) if seat not in members}
        teams = {
            name: {member: sound for member, sound in had.items() if member not in members}
            for name, had in self.teams.items()
        }
        return replace(self, seats=seats, teams={**teams, team: {**teams.get(team, {}), **members}})

    def without(self, name: str) -> "Roster":
        """A seat, with its members, or one member."""
        gone = {name, *self.teams.get(name, ())}
        return Roster(
            {seat: sound for seat, sound in self.seats.items() if seat != name},
            {
                team: {member: sound for member, sound in members.items() if member != name}
                for team, members in self.teams.items()
                if team != name
            },
            tuple(child for child in self.children if child not in gone),
        )

    def answering_to(self, others: Mapping[str, str]) -> "Roster":
        """With another name as the sound of some, so that either is understood."""

        def sounds(names: Mapping[str, str]) -> dict[str, str]:
            return {name: others.get(name, sound) for name, sound in names.items()}

        return Roster(sounds(self.seats), {team: sounds(names) for team, names in self.teams.items()}, self.children)

    def renamed(self, old: str, new: str) -> "Roster":
        def now(name: str) -> str:
            return new if name == old else name

        def all_now(names: Mapping[str, str]) -> dict[str, str]:
            return {now(name): sound * (name != old) for name, sound in names.items()}

        return Roster(
            all_now(self.seats),
            {now(seat): all_now(members) for seat, members in self.teams.items()},
            tuple(map(now, self.children)),
        )
