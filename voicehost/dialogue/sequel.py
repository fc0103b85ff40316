"""What follows a game: a rematch, or set-up for another."""

from dataclasses import replace

from voicehost.dialogue import menu
from voicehost.dialogue.script import Script
from voicehost.errors import UserError
from voicehost.games.table import NotAllowed, next_seat
from voicehost.saving.match import Match
from voicehost.table.rulebook import rulebook_of
from voicehost.table.setup import Setup
from voicehost.understanding.intents import Change, Choice, Command, Intents, RuleWish


def of(asked: Intents, match: Match) -> Intents:
    """What the request that ended a match asks of the next. Those who name a game are most likely to play it."""
    own, acts = match.rulebook.title, {intent.act for intent in asked}
    if "goes_first" in acts and not match.state.over:
        return asked
    others = [title for title in menu.games_by_title() if title != own]
    named = [each.option for each in asked if isinstance(each, Choice)]
    named = named or (others if "other_game" in acts and not others[1:] else game_implied(asked, match))
    rest: Intents = tuple(dict.fromkeys(each for each in asked if isinstance(each, Change)))
    if named and named[-1] != own:
        is_agreed = bool(acts & {"same_players", "same_again"})
        return Choice(named[-1]), Command("same_again", topics=("agreed",) * is_agreed), *rest
    rest += (Command("one_more_card"),) * ("one_more_card" in acts)
    if not named and acts & {"lets_play", "other_game"}:
        return (Command("same_players"), *rest) if "same_players" in acts else (*rest, Command("lets_play"))
    return (Command("rematch"), *rest) if asked else ()


def game_implied(asked: Intents, match: Match) -> list[str]:
    """The title of another game, if only that has the house rules that are wished for: "three, and you moderate"."""
    wishes = {each.act for each in asked if isinstance(each, RuleWish)}
    fitting = [title for title, game in menu.games_by_title().items() if wishes <= rulebook_of(game).wishes.keys()]
    is_plain = len(fitting) == 1 and Command("rematch") not in asked
    return fitting if is_plain and wishes and wishes.isdisjoint(match.rulebook.wishes) else []


def with_another_first(match: Match, first: str) -> Setup:
    """The same game from its start."""
    return replace(match.setup, players=match.players, rules=match.position.rules, first=first, rolled_for_first=False)


def is_a_rematch(sequel: Intents) -> bool:
    return sequel[:1] == (Command("rematch"),)


def rematch(match: Match, asked: Intents, script: Script) -> Setup:
    """The same table, with the cards that are left and the rules that were asked for. The next seat starts."""
    setup, names, pile, rulebook = match.setup, tuple(match.players), match.state.pile, match.rulebook
    rules = dict(match.position.rules)
    for wish in (each for each in asked if isinstance(each, RuleWish)):
        try:
            wished = rulebook.rules_wished(wish.act, wish.amount)
            if not wished or len(names) not in rulebook.seats_with(rules | wished):
                raise NotAllowed("not_in_this_game", text=rulebook.title)
        except NotAllowed as refusal:
            script.say(refusal.event.kind, **vars(refusal.event))
        except UserError as mistake:
            script.read_back(str(mistake))
        else:
            rules |= wished
            script.say("rule_set", text=rulebook.house_rules.in_words(wished))
    return replace(
        setup,
        players=match.players,
        first=next_seat(names, setup.first) if setup.first in names else names[0],
        rules=rules,
        cards=pile.undrawn_first(),
        unseen=pile.left - (pile.played_before(setup.unseen) & ~pile.drawn).bit_count(),
        rolled_for_first=False,
    )
