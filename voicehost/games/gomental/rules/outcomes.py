"""How the last card ended."""

from voicehost.games.gomental.rules.answers import CONNECTION_POINTS, PICK_POINTS
from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.games.outcome import Outcome


def last_outcome(state: OddState) -> Outcome | None:
    """None while a card is being answered or voted on."""
    if not state.rulings or state.vote:
        return None
    ruling = state.rulings[-1]
    before, play = ruling.before, ruling.before.play
    if before.is_practice or (before.dealt == state.dealt and not state.over):
        return None
    reach = PICK_POINTS + CONNECTION_POINTS
    return Outcome(
        before.dealt,
        ruling.player,
        ruling.right and play.stage is Stage.CONNECTION,
        play.duel or ("bonus" if play.bonus else "turn"),
        "" if play.upheld_pick else before.card.odd,
        len(play.had_a_go) + 1,
        state.scores,
        tuple(name for name, score in state.scores.items() if score + reach >= state.track),
    )
