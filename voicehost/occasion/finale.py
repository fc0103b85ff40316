"""The best moment of a game, for its finale."""

from collections.abc import Collection, Iterator, Sequence

from voicehost.games.outcome import Outcome, runs_in
from voicehost.games.table import Event
from voicehost.occasion.remarks import COMEBACK, RUNS_CALLED, furthest_behind

QUICK_RIDDLE = 6
"""Questions."""
_WORTH = {"turn": 1, "riddle": 1, "bonus": 2, "challenge": 5, "steal": 6}
_FOR_A_CHILD = 4


def best_moment(story: Sequence[Outcome], winners: Collection[str], children: Collection[str]) -> Event | None:
    """Of two as good, the later."""
    return max(reversed([*_moments(story, winners, children)]), key=lambda moment: moment[0], default=(0, None))[1]


def _moments(
    story: Sequence[Outcome], winners: Collection[str], children: Collection[str]
) -> Iterator[tuple[int, Event]]:
    for outcome, run in zip(story, runs_in(story), strict=True):
        if (name := outcome.taken_by) is None:
            continue
        # The winner has had their moment, so another player's comes first.
        extra = _FOR_A_CHILD * (name in children) + (name not in winners)
        if run >= RUNS_CALLED[0] and len(outcome.scores) > 1:
            yield run + 2 + extra, Event("best_was_a_run", name, run)
        if outcome.way == "riddle" and 0 < outcome.tries <= QUICK_RIDDLE:
            yield QUICK_RIDDLE + 2 - outcome.tries + extra, Event("best_was_quick", name, outcome.tries)
        if outcome.subject:
            yield _WORTH[outcome.way] + extra, Event(f"best_was_a_{outcome.way}", name, text=outcome.subject)
    for name in winners:
        if (behind := furthest_behind(story, name)) >= COMEBACK:
            yield behind + 2, Event("best_was_a_comeback", name, behind)
