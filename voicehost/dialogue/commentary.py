"""What the host adds to the bare rulings of any game: the scores, its remarks between cards, and the finale."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from voicehost.dialogue.script import Script
from voicehost.english.prose import listed
from voicehost.games.table import Event, GameState
from voicehost.occasion.finale import best_moment
from voicehost.occasion.remarks import remarks_on
from voicehost.saving.match import Match

STEPS_LOOKED_AT = 400
"""A remark is made after every card, so it must not grow dearer with the game."""

Lessons = Callable[[Sequence[Event], Any], Iterable[str]]
"""The topics of the rules that matter after these events, in this state."""


def say_scores(scores: Mapping[str, int], script: Script) -> None:
    script.say("scores_are", text=listed([f"{name} {score}" for name, score in scores.items()]))


def say_result(state: GameState, script: Script) -> None:
    say_scores(state.scores, script)
    if winners := state.winners:
        script.say("winner_is" if len(winners) == 1 else "winners_are", player=listed(winners))


def say_if_cards_are_used_up(state: GameState, unseen: int, script: Script) -> None:
    pile = state.pile
    is_first_old_one = pile.drawn & pile.played_before(unseen) == 1 << pile.index
    if state.card.id and (pile.restarted or is_first_old_one):
        script.say("cards_used_up")


def remark(match: Match, state: GameState, script: Script) -> None:
    """On the card that has just ended. `state` may be one that is only foreseen."""
    story = match.story(state, steps=STEPS_LOOKED_AT)
    for event in remarks_on(story, match.players.child_seats):
        script.say_once(event.kind, about=story[-1], **vars(event))


def say_best_moment(match: Match, script: Script) -> None:
    if moment := best_moment(match.story(), match.state.winners, match.players.child_seats):
        script.tell([moment])


def pass_over_what_was_said(match: Match, lessons: Lessons, script: Script) -> None:
    """In a game that is resumed, so that no remark and no rule comes a second time."""
    story = match.story(steps=STEPS_LOOKED_AT)
    for end in range(len(story)):
        script.use_up(event.kind for event in remarks_on(story[: end + 1], match.players.child_seats))
    for step in match.history[:STEPS_LOOKED_AT]:
        script.use_up(f"rule_{topic}" for topic in lessons(step.events, step.state))
