"""What follows a game: a rematch, or set-up for another."""

from dataclasses import replace

from voicehost.dialogue import menu
from voicehost.dialogue.script import Script
from voicehost.errors import UserError
from voicehost.games.table import NotAllowed, next_seat
from voicehost.saving.match import Match
from voicehost.table.setup import Setup
from voicehost.understanding.intents import Choice, Command, Intents, RuleWish


def of(asked: Intents, match: Match) -> Intents:
    """What the request that ended a match asks of the next. Those who name a game are most likely to play it."""
    own, acts = match.rulebook.title, {intent.act for intent in asked}
    others = [title for title in menu.games_by_title() if title != own]
    named = [each.option for each in asked if isinstance(each, Choice)] + others[
        : "other_game" in acts and not others[1:]
    ]
    rest = tuple(each for each in asked if not isinstance(each, Choice | Command) or each.act == "one_more_card")
    if named and named[-1] != own:
        return Choice(named[-1]), Command("same_again"), *(each for each in rest if not isinstance(each, Command))
    if not named and acts & {"lets_play", "other_game"}:
        return (Command("same_players"), *rest) if "same_players" in acts else (*rest, Command("lets_play"))
    return (Command("rematch"), *rest) if asked else ()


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
