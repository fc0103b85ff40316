"""The remarks that the end of a card calls for: at most one on the card, and one on the race."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from voicehost.english.prose import listed
from voicehost.games.outcome import Outcome, runs_in
from voicehost.games.table import Event, leaders

RUNS_CALLED = (3, 5, 8)
COMEBACK = 6
"""Points behind."""


def remarks_on(story: Sequence[Outcome], children: Collection[str]) -> list[Event]:
    """On the last card of the story."""
    if not story or len(story[-1].scores) < 2:
        return []
    return [*islice(_on_the_card(story, children), 1), *islice(_on_the_race(story), 1)]


def furthest_behind(story: Sequence[Outcome], name: str) -> int:
    return max((max(each.scores.values()) - each.scores[name] for each in story if name in each.scores), default=0)


def sole_leader(outcome: Outcome) -> str | None:
    ahead = leaders(outcome.scores)
    return ahead[0] if len(ahead) == 1 else None


def _on_the_card(story: Sequence[Outcome], children: Collection[str]) -> Iterator[Event]:
    *earlier, last = story
    for child in children:
        if last.scores.get(child) and not any(each.scores.get(child) for each in earlier):
            yield Event("first_points", child)
    if last.player and last.way == "steal" and not last.won:
        yield Event("steal_backfired", last.player)
    if last.player and last.way == "challenge" and last.won:
        yield Event("challenge_met", last.player)
    if last.player and (run := runs_in(story)[-1]) in RUNS_CALLED:
        yield Event("run_of_cards", last.player, run)


def _on_the_race(story: Sequence[Outcome]) -> Iterator[Event]:
    *earlier, last = story
    were_near = earlier[-1].could_win if earlier else ()
    near = [name for name in last.could_win if last.scores[name]]
    if set(near) - set(were_near):
        yield Event("could_win" if len(near) == 1 else "all_could_win", listed(near))
    leader = sole_leader(last)
    led_before = next(filter(None, map(sole_leader, reversed(earlier))), None)
    if leader and led_before not in (None, leader):
        last_led = max((at for at, each in enumerate(earlier) if sole_leader(each) == leader), default=0)
        behind = furthest_behind(earlier[last_led:], leader)
        yield Event("comeback" if behind >= COMEBACK else "takes_the_lead", leader, behind)
