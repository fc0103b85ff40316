"""What names and teams come to before a game, beyond what they would in play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicehost.dialogue import changes, players
from voicehost.english.prose import listed
from voicehost.english.sounds import sound_alike
from voicehost.games.table import NotAllowed
from voicehost.table.moves import JoinTeam
from voicehost.table.preparation import Arrange, Preparation, Reseat
from voicehost.table.roster import Roster
from voicehost.understanding.intents import Change, Childhood, Intents, Join, Leave, NameChange, Reply, Side


def moves_for(wanted: Sequence[Change], table: Preparation, first: Sequence[Any] = ()) -> tuple[Any, ...]:
    """`first` are moves to make before them. Raises NotAllowed."""
    position, _ = table.after(first)
    roster, to_fill = position.roster, position.state.teams_to_fill
    wanted = [_with_a_name(change, roster) for change in wanted if change != Join(None)]
    if to_fill and (members := tuple(change.name for change in wanted if isinstance(change, Join) and change.name)):
        wanted = [Side(to_fill[0], members), *(change for change in wanted if not isinstance(change, Join))]
        first = (*first, Arrange({"teams_to_fill": to_fill[1:]}))
    sides = [change for change in wanted if isinstance(change, Side)]
    for change in wanted:
        if renamed := _renamed(change, table.after(first)[0].roster, is_alone=len(sides) == 1):
            first = (*first, Reseat(renamed))
    moves = changes.proposal_for([each for each in wanted if not isinstance(each, NameChange)], table, first).moves
    joins = [change.name for change in wanted if isinstance(change, Join) and change.name]
    if joins and not moves:
        changes.newcomer(joins[0], "", roster)  # It is refused, with the reason.
    empty = tuple(team for team, members in table.after(moves)[0].roster.teams.items() if not members)
    return (*moves, *_waiting_in_the_last(empty, sides, table.after(moves)[0].roster)) if sides[1:] and empty else moves


def read_back(before: Roster, after: Roster) -> str:
    """What is new at the table, if anything is."""
    seats = [seat for seat in after if seat not in before or after.teams.get(seat) != before.teams.get(seat)]
    if any(seat in after.teams for seat in seats):
        return replace(after, seats=dict.fromkeys(seats, "")).in_words()
    return listed(seats)


def as_a_reply(intents: Intents, names: Sequence[str]) -> Intents:
    """People seldom give a bare yes or no to `names` read back: they correct one, add one, or just go on."""
    said = next((each.yes for each in intents if isinstance(each, Reply)), None)
    rest = tuple(each for each in intents if not isinstance(each, Reply))
    joins = [each for each in rest if isinstance(each, Join) and each.name]
    new = [each for each in joins if each.name not in names]
    if said is False and len(rest) == len(new) == 1 < len(names):
        like_it = max(names, key=lambda name: sound_alike(new[0].name or "", name))
        return Reply(True), NameChange(like_it, new[0].name)
    if said is False and not new and all(isinstance(each, Join) for each in rest):
        return (Reply(False),)
    if not said and new and not any(each.also for each in joins) and not any(isinstance(e, Leave) for e in rest):
        return rest  # In place of the names that were read back.
    return Reply(True), *(each for each in rest if each not in joins or each in new)


def without_teams(roster: Roster) -> Roster:
    if not roster.teams:
        raise NotAllowed("no_teams")
    seats = {name: sound for seat in roster for name, sound in roster.teams.get(seat, {seat: roster[seat]}).items()}
    return Roster(seats, children=tuple(name for name in seats if {name, roster.seat_of(name)} & {*roster.children}))


def _with_a_name(change: Change, roster: Roster) -> Change:
    if isinstance(change, Leave) and change.name is None:
        raise NotAllowed("whom_to_remove")
    if not isinstance(change, Childhood) or change.name:
        return change
    if not roster:
        raise NotAllowed("whose_age")
    last = [*roster][-1]
    return replace(change, name=[*roster.teams.get(last, ())][-1] if roster.teams.get(last) else last)


def _renamed(change: Change, roster: Roster, is_alone: bool) -> Roster | None:
    if isinstance(change, NameChange):
        if change.old is None or change.new is None:
            raise NotAllowed("whom_to_rename")
        changes.newcomer(change.new, "", roster.without(change.old))
        return roster.renamed(change.old, change.new)
    if not isinstance(change, Side) or not change.title or players.find_player(change.title, tuple(roster.teams)):
        return None
    # A team that goes by its members' names is given another.
    for team, members in reversed([*roster.teams.items()]):
        is_meant = set(members) <= set(change.members) or (is_alone and not change.members and team == [*roster][-1])
        if team == listed([*members]) and is_meant:
            return roster.renamed(team, changes.newcomer(change.title, "", roster).name)
    return None


def _waiting_in_the_last(empty: tuple[str, ...], sides: Sequence[Side], roster: Roster) -> tuple[Any, ...]:
    """After "boys against girls", those who have seats wait in the last team until they are named for another."""
    alone = [name for side in sides for name in side.members]
    others = tuple(seat for seat in roster if seat not in (*roster.teams, *alone))
    return *[JoinTeam(empty[-1], others)] * bool(others), Arrange({"teams_to_fill": empty[:-1] if others else empty})
