"""Turns the changes that the table asks for into moves, the same in set-up and in play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from voicehost.decks.text import quoted
from voicehost.dialogue import players
from voicehost.english.phrases import phrases
from voicehost.english.prose import counted, listed
from voicehost.english.text import plain_words
from voicehost.errors import UserError
from voicehost.games.table import AddPlayer, AddPoints, NotAllowed, RemovePlayer
from voicehost.table.history import History
from voicehost.table.moves import JoinTeam, LeaveTeam, SetChild, SetRule
from voicehost.table.position import Position
from voicehost.table.roster import Roster
from voicehost.table.rulebook import Rulebook
from voicehost.understanding.amounts import LARGEST_AMOUNT
from voicehost.understanding.intents import (
    AboutAPerson,
    Change,
    Childhood,
    Command,
    GivePoints,
    Intents,
    Join,
    Leave,
    PutOnScore,
    RuleWish,
    Side,
)


@dataclass(frozen=True)
class Proposal:
    moves: tuple[Any, ...] = ()
    in_words: tuple[str, ...] = ()
    """What each part does, to follow "shall I"."""

    def __add__(self, other: "Proposal") -> "Proposal":
        return Proposal(self.moves + other.moves, self.in_words + other.in_words)


def proposal_for(
    changes: Sequence[Change], table: History, first: Sequence[Any] = (), up: str | None = None
) -> Proposal:
    """All or none: it raises NotAllowed. `first` are moves to make before them, and `up` is whose turn it is."""
    proposal, are_rivals = Proposal(tuple(first)), sum(isinstance(change, Side) for change in changes) > 1
    for change in changes:
        position, _ = table.after(proposal.moves)
        if isinstance(change, Side):
            proposal += _side(change, position.roster, are_rivals, up)
        elif isinstance(change, RuleWish):
            is_first = not any(isinstance(move, SetRule) for move in proposal.moves[-1:])
            proposal += _rules(change, position, table.rulebook_in(position), is_first)
        elif isinstance(change, GivePoints | PutOnScore):
            proposal += _score(change, position)
        else:
            proposal += _seat(change, position.roster)
    table.after(proposal.moves)
    return proposal


def in_play(change: Change, keeps_score: bool) -> Change:
    """Raises NotAllowed for what can't be done once a game has begun."""
    if isinstance(change, GivePoints | PutOnScore) and not keeps_score:
        raise NotAllowed("no_score_is_kept")
    if isinstance(change, Side) and not change.members:
        raise NotAllowed("help_teams")
    return RuleWish("printed_cards") if change.act == "own_cards" else change


def lacks_a_player(change: AboutAPerson, roster: Roster) -> bool:
    """It names nobody, or somebody such as "Dad", who must have a seat under another name."""
    return not change.name or not (isinstance(change, Join | Childhood) or _known(change.name, roster))


def without_introductions(intents: Intents, roster: Roster) -> Intents:
    """Beside a request, "it's Tyler" from one who has a seat only says who is asking."""
    seated = [each for each in intents if isinstance(each, Join) and each.name in roster.everyone]
    rest = tuple(each for each in intents if each not in seated)
    if not (seated and rest):
        return intents
    theirs = Command("duel_cards", roster.seat_of(seated[0].name or ""))
    return tuple(theirs if each == Command("duel_cards") else each for each in rest)


def score_typed(typed: str, table: History) -> AddPoints:
    name, _, points = typed.strip().rpartition(" ")
    if not name or not points.removeprefix("-").isdecimal() or len(points) >= len(str(LARGEST_AMOUNT)):
        raise UserError(f"/score needs a name and a whole number, as in /score Ann 12, not {quoted(typed)}.")
    seat = table.players.seat_of(players.person_called(name, table.players))
    return AddPoints(seat, int(points) - table.state.scores[seat])


def typed_orders(table: History, up: Callable[[], str | None]) -> Mapping[str, Callable[[str], Sequence[Any]]]:
    """The moves for each of the operator's commands, given the rest of its line."""

    def person(typed: str) -> str:
        return players.person_called(typed, table.players)

    def rules(typed: str) -> list[SetRule]:
        given = table.rulebook.house_rules.from_options(table.rulebook.title, typed.split() or [typed])
        return [SetRule(key, value) for key, value in given.items()]

    return {
        "add": lambda typed: [newcomer(*players.read_name(typed), table.players)],
        "remove": lambda typed: [_removal(person(typed), table.players)],
        "child": lambda typed: [SetChild(person(typed))],
        "adult": lambda typed: [SetChild(person(typed), child=False)],
        "team": lambda typed: [_joining(*players.read_team(typed), table.players, up())],
        "set": rules,
    }


def newcomer(name: str, sounds_like: str, roster: Roster) -> AddPlayer:
    if problem := players.clash(name, sounds_like, roster):
        raise NotAllowed("name_clash", text=problem)
    return AddPlayer(players.read_name(name)[0] if "=" not in name else name, sounds_like)


def _known(name: str | None, roster: Roster) -> str | None:
    return players.find_player(name or "", tuple(roster.everyone))


def _seat(change: Change, roster: Roster) -> Proposal:
    if not isinstance(change, Join | Leave | Childhood) or change.name is None:
        raise NotAllowed("not_now")
    name, known = change.name, _known(change.name, roster)
    if isinstance(change, Leave):
        if known is None:
            raise NotAllowed("not_playing", name)
        return Proposal((_removal(known, roster),), (f"take {known} out of the game",))
    joining = Proposal() if known else Proposal((newcomer(name, "", roster),), (f"add {name} to the game",))
    if isinstance(change, Join):
        return joining
    cards = "children's cards" if change.is_child else "the grown-ups' cards"
    return joining + Proposal((SetChild(known or name, change.is_child),), (f"give {known or name} {cards}",))


def _removal(name: str, roster: Roster) -> RemovePlayer | LeaveTeam:
    return RemovePlayer(name) if name in roster else LeaveTeam(name)


def _side(side: Side, roster: Roster, are_rivals: bool, up: str | None) -> Proposal:
    members = [_known(name, roster) or name for name in side.members]
    last_ones_team = roster.seat_of(members[-1]) if members and not are_rivals else None
    title = side.title or (last_ones_team if last_ones_team in roster.teams else None)
    if title is None and len(members) < 2:
        if not (members and are_rivals):
            raise NotAllowed("help_teams")
        leaving = (LeaveTeam(members[0]),) * (roster.seat_of(members[0]) != members[0])
        seating = () if members[0] in roster else (newcomer(members[0], "", roster.without(members[0])),)
        return Proposal((*leaving, *seating), (f"leave {members[0]} to play alone",))
    joining = _joining(title or listed(members), dict.fromkeys(members, ""), roster, up)
    are_children = phrases("names", "teams_of_children").within(plain_words(joining.team))
    in_words = f"put {listed(members)} in with {joining.team}" if title else f"make {joining.team} a team"
    return Proposal((joining, *[SetChild(joining.team)] * are_children), (in_words,))


def _joining(title: str, members: Mapping[str, str], roster: Roster, up: str | None) -> JoinTeam:
    team = players.find_player(title, tuple(roster.teams)) or newcomer(title, "", roster).name
    names = tuple(_known(name, roster) or newcomer(name, sound, roster).name for name, sound in members.items())
    if nested := next((name for name in names if name in roster.teams or name == team), None):
        raise UserError(f"{nested} is a team, so it can't be in one.")
    seats = (name for name in (up, *roster) if name and name in names)
    return JoinTeam(team, names, tuple(members.values()), next(seats, ""))


def _score(change: GivePoints | PutOnScore, position: Position) -> Proposal:
    if (name := _known(change.name, position.roster)) is None:
        raise NotAllowed("not_playing", change.name or "")
    seat = position.roster.seat_of(name)
    if isinstance(change, GivePoints):
        points = counted(abs(change.points), "point")
        in_words = f"give {seat} {points}" if change.points > 0 else f"take {points} from {seat}"
        return Proposal((AddPoints(seat, change.points),), (in_words,))
    if change.score is None:
        raise NotAllowed("number_for_set_score")
    return Proposal((AddPoints(seat, change.score - position.state.scores[seat]),), (f"put {seat} on {change.score}",))


def _rules(wish: RuleWish, position: Position, rulebook: Rulebook, is_first: bool) -> Proposal:
    rules = rulebook.wishes_in_play(wish.act, wish.amount or 1, position.state)
    rules = rulebook.house_rules.checked(rulebook.title, rules) or rulebook.rules_wished(wish.act, wish.amount)
    if not rules:
        raise NotAllowed("not_in_this_game", text=rulebook.title)
    moves = tuple(SetRule(key, value) for key, value in rules.items())
    return Proposal(moves, ("play it this way: " * is_first + rulebook.house_rules.in_words(rules),))
