"""Questions about where a game stands. Each gets a sentence or two, and changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from voicehost.dialogue import menu
from voicehost.dialogue.asides import Handlers
from voicehost.dialogue.plan import usual_decks
from voicehost.dialogue.script import Script
from voicehost.english.prose import counted, listed
from voicehost.games.secrets import ANSWER_READ
from voicehost.games.table import NotAllowed, leaders
from voicehost.saving.match import Match
from voicehost.views.hindsight import last_event


def about_the_table(match: Match, script: Script) -> Handlers:
    """Those that no game answers in a way of its own."""

    def count_cards(_: object) -> None:
        line = "cards_in_deck" if match.state.card.id else "cards_are_yours"
        script.say(line, text=counted(match.state.pile.left, "card"))

    return {
        "cards_left": count_cards,
        "which_decks": lambda _: menu.name_decks(usual_decks(match.setup.game), match.setup.game, script),
        "who_is_playing": lambda _: script.say("players_so_far", text=match.players.in_words()),
    }


def say_how_far(track: int | None, scores: Mapping[str, int], script: Script) -> None:
    if track is None:
        script.say("no_finish_line")
    else:
        to_go = [f"{name} {max(0, track - score)}" for name, score in scores.items()]
        script.say("needs_to_win", number=track, text=listed(to_go))


def last_card_read(match: Match, is_voting: bool) -> Any:
    """None if it is in play again, as after an undo."""
    state, read = match.state, last_event(match, *ANSWER_READ)
    card = read and state.pile.cards[read[0].number]
    return card if card != state.card or state.over or is_voting else None


def name_leader(scores: Mapping[str, int], script: Script) -> None:
    ahead = leaders(scores)
    line = "no_leader" if len(ahead) == len(scores) else "leader_is" if len(ahead) == 1 else "leaders_are"
    script.say(line, player=listed(ahead), number=scores[ahead[0]])


def say_standings(scores: Mapping[str, int], script: Script) -> None:
    in_order = sorted(scores, key=lambda name: -scores[name])
    script.say("standings", text=listed([f"{name} {scores[name]}" for name in in_order]))


def spell(words: Sequence[str], script: Script) -> None:
    if not words:
        raise NotAllowed("spell_what")
    for word in words:
        script.say("spelt", word=word, text=", ".join(letter.upper() for letter in word if letter.isalnum()))
