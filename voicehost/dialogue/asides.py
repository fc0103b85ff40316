"""Requests that are answered alike in set-up and in any game, and have nothing to do with the question that stands."""

from collections.abc import Callable
from functools import partial

from voicehost.dialogue import menu
from voicehost.dialogue.script import Script
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import listed
from voicehost.games.table import NotAllowed
from voicehost.occasion import recollections
from voicehost.understanding.acts import Act
from voicehost.understanding.intents import Command

Handlers = dict[Act, Callable[[Command], None]]

_NUDGES: dict[Act, tuple[str, int]] = {
    "slower": ("speed", -1),
    "faster": ("speed", 1),
    "quieter": ("volume", -1),
    "louder": ("volume", 1),
}
_STOCK_REPLIES: dict[Act, str] = {
    "other_request": "cannot_do_that",
    "set_voice": "voice_by_steps",
    "teams": "help_teams",
    "farewell": "farewell",
}


def brief(surroundings: Surroundings, script: Script) -> Handlers:
    """After these the table still knows what it was asked."""
    return {
        **dict.fromkeys(_STOCK_REPLIES, lambda command: script.say(_STOCK_REPLIES[command.act])),
        **dict.fromkeys(_NUDGES, partial(_nudge_voice, surroundings, script)),
        "phone_code": lambda _: _invite_phones(surroundings, script),
    }


def distracting(surroundings: Surroundings, script: Script) -> Handlers:
    """After these the question is put again."""
    return {
        "are_you_there": lambda _: script.say("i_am_here"),
        "which_games": lambda _: script.say("games_are", text=listed([*menu.games_by_title()])),
        "history": partial(_recollect, surroundings, script),
    }


def _nudge_voice(surroundings: Surroundings, script: Script, command: Command) -> None:
    if "remarks" in command.topics:
        surroundings.sitting.wants_remarks = False
        script.say("no_more_remarks")
        return
    changed = surroundings.settings.nudge(*_NUDGES[command.act])
    script.say(command.act if changed else "voice_at_limit")


def _invite_phones(surroundings: Surroundings, script: Script) -> None:
    if surroundings.phone_invitation is None:
        raise NotAllowed("no_phone_pages")
    script.say_text(surroundings.phone_invitation())


def _recollect(surroundings: Surroundings, script: Script, question: Command) -> None:
    if not surroundings.memory.is_on:
        script.say("memory_is_off")
        return
    family, games_tonight = surroundings.memory.family, len(surroundings.sitting.winners)
    if question.about:
        family, games_tonight = family.at_game(menu.games_by_title()[question.about]), 0
        script.say("at_game" if family.results else "not_remembered", player=question.about)
    if family.results or not question.about:
        script.tell(recollections.when_asked(family, question.topics, question.player, games_tonight))
