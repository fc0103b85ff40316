"""The questions before a game: the wake word, which game, and who is playing."""

from collections.abc import Sequence

from voicehost.decks.card import Deck
from voicehost.dialogue import menu
from voicehost.dialogue.ask import Ask, saying
from voicehost.english.prose import listed
from voicehost.table.roster import Roster
from voicehost.understanding.context import Context
from voicehost.understanding.intents import Childhood, Choice, Command, Intent, RuleWish

_HEADING = "Setting up"
_RULES_ON_OFFER = {
    "A short game": RuleWish("short_game"),
    "Easy cards": RuleWish("easy_cards"),
    "Printed cards": RuleWish("printed_cards"),
}


def wake_ask(has_phones: bool) -> Ask:
    context = Context("wake", options={"Let's play": Command("lets_play")}, offer=menu.offer_of())
    return Ask("setup", context, saying("waiting"), _HEADING, likely=("phone_code",) if has_phones else (), barge_in=())


def game_ask(decks: Sequence[Deck]) -> Ask:
    titles = tuple(menu.games_by_title())
    context = Context("game", options={title: Choice(title) for title in titles}, offer=menu.offer_of(decks))
    return Ask("setup", context, saying("ask_game", text=listed(titles, "or")), _HEADING, help="help_game")


def names_ask(decks: Sequence[Deck], roster: Roster, team_to_fill: str | None, seats: range) -> Ask:
    people = [name for name in roster.everyone if not roster.teams.get(name)]
    options: dict[str, Intent] = {
        **({"That's everyone": Command("everyone_is_in")} if roster else {"Same players": Command("same_players")}),
        **{f"{name} is a child": Childhood(name) for name in people[-1:] if name not in roster.children},
        **_RULES_ON_OFFER,
        **({"Undo": Command("undo")} if roster else {}),
    }
    lines = {**dict.fromkeys(seats, "ask_next_or_done"), seats[-1]: "ask_if_done", 0: "ask_first_name"}
    line = lines.get(len(roster), "ask_next_name")
    return Ask(
        "setup",
        Context("names", options=options, offer=menu.offer_of(decks)),
        saying("ask_members" if team_to_fill else line, text=team_to_fill),
        _HEADING,
        help="help_name",
        own_words=True,
        likely=("everyone_is_in", "same_players"),
    )
