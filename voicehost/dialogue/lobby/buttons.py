"""What phones may press while the names are being taken: children, teams and house rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from voicehost.dialogue.controls import Control
from voicehost.dialogue.players import LONGEST_NAME
from voicehost.english.prose import listed
from voicehost.table.moves import SetRule
from voicehost.table.preparation import Arrangements
from voicehost.table.roster import Roster
from voicehost.table.rulebook import Rulebook
from voicehost.understanding.acts import Act
from voicehost.understanding.intents import Childhood, Leave, RuleWish
from voicehost.views.view import Button

_SWITCHES: Mapping[Act, str] = {
    "short_game": "A short game",
    "easy_cards": "Easy cards",
    "no_timer": "No timer",
    "players_moderate": "Players moderate",
    "no_scoring": "Basic play",
    "printed_cards": "Printed cards",
}


def for_people(roster: Roster) -> Iterator[Control]:
    people = _people_in(roster)
    for number, name in enumerate(people, 1):
        is_child = name in roster.children
        child = Control(Button(f"child-{number}", f"{name} is a child", chosen=is_child), Childhood(name, not is_child))
        if number == len(people):
            yield child.styled(action="last-child")
        yield child.styled(menu="Players")
        yield Control(Button(f"remove-{number}", f"Remove {name}", menu="Players"), Leave(name))


def for_teams(roster: Roster, reseat: Callable[[Roster], None]) -> Iterator[Control]:
    people = _people_in(roster)
    seats = [members for seat in roster if (members := [*roster.teams.get(seat, [seat])])]
    ways: dict[str, Sequence[Sequence[str]]] = {}
    if len(people) > 2:
        half = (len(people) + 1) // 2
        ways["Two teams"] = [people[:half], people[half:]]
    if len(people) > 4:
        ways["Pairs"] = [people[start : start + 2] for start in range(0, len(people), 2)]
    if seats[2:] and len(seats[-1]) == 1:
        *others, (last,) = seats
        for side in others:
            ways[f"{last} joins {listed(side)}"] = [[*each, last] if each is side else each for each in others]
    if roster.teams:
        ways["No teams"] = [[name] for name in people]
    for number, (label, sides) in enumerate(ways.items(), 1):
        yield Control(Button(f"teams-{number}", label, menu="Teams"), partial(reseat, _seated(roster, sides)))


def for_rules(rulebook: Rulebook, given: Mapping[str, str], make: Callable[..., None]) -> Iterator[Control]:
    """Each is a switch. Turned off, it puts the rule back to the game's own."""
    in_force, usual = rulebook.house_rules.in_force(given), rulebook.house_rules.in_force({})
    for act, label in _SWITCHES.items():
        if rules := rulebook.rules_wished(act, None):
            is_on = rules.items() <= in_force.items()
            turn_off = partial(make, *(SetRule(key, usual[key]) for key in rules))
            yield Control(Button(act, label, chosen=is_on), turn_off if is_on else RuleWish(act))


def what_is_chosen(rulebook: Rulebook, given: Mapping[str, str], arranged: Arrangements) -> str:
    """All that differs from the usual game."""
    usual = rulebook.house_rules.in_force({})
    chosen = [rulebook.house_rules.in_words({key: value}) for key, value in given.items() if value != usual[key]]
    chosen += [*arranged.themes, *["children's cards only"] * arranged.children_only]
    return " · ".join(each[0].upper() + each[1:] for each in chosen if each)


def _people_in(roster: Roster) -> list[str]:
    return [name for seat in roster for name in roster.teams.get(seat) or (seat,)]


def _seated(roster: Roster, sides: Sequence[Sequence[str]]) -> Roster:
    """A team goes by its members' names, unless it has one of its own."""
    sounds, people = roster.everyone, _people_in(roster)
    children = tuple(name for name in people if {name, roster.seat_of(name)} & {*roster.children})
    seats, teams = {}, {}
    for number, side in enumerate(sides, 1):
        if not side[1:]:
            seats[side[0]] = sounds[side[0]]
            continue
        title = listed(side) if len(listed(side)) <= LONGEST_NAME else f"Team {number}"
        for team, members in roster.teams.items():
            if members and {*members} <= {*side} and team != listed([*members]) and team not in teams:
                title = team
        seats[title], teams[title] = "", {name: sounds[name] for name in side}
    return Roster(seats, teams, children)
