"""How the last riddle ended."""

from voicehost.games.mindmaze.rules.moves import Solve
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.games.outcome import Outcome


def last_outcome(state: RiddleState) -> Outcome | None:
    if not state.led or (state.practice_at == state.dealt - 1 and not state.over):
        return None
    solving = state.ruling.before if state.ruling and isinstance(state.ruling.move, Solve) else None
    goal = state.ending.amount if state.ending.kind == "points" else float("inf")
    return Outcome(
        len(state.led) - 1,
        state.solved.solver if state.solved else None,
        state.solved is not None,
        "riddle",
        solving.card.title if solving else "",
        solving.play.asked + 1 if solving else 0,
        state.scores,
        tuple(name for name, score in state.scores.items() if score + state.worth >= goal and name != state.moderator),
    )
