"""Who solved a riddle: what a name, or "that was me", comes to."""

from voicehost.dialogue.speakers import Speakers
from voicehost.games.mindmaze.rules import moves
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.games.table import NotAllowed
from voicehost.speech.hearing import Heard
from voicehost.table.roster import Roster
from voicehost.understanding.acts import Act


def was_just_solved(state: RiddleState) -> bool:
    return state.ruling is not None and isinstance(state.ruling.move, moves.Solve)


def last_to_answer(state: RiddleState) -> str | None:
    ruling = state.ruling
    solver = ruling.move.player if ruling and isinstance(ruling.move, moves.Solve) else None
    return solver or (ruling.before.play.asker if ruling else None)


def on_a_name(state: RiddleState, act: Act, name: str, is_asked_about: bool) -> tuple[moves.Move, str | None]:
    """With the question that the table must say yes to, if any.

    Taken to be about the wrong riddle, "it was Cy" would have a solution read out.
    """
    is_just_solved = was_just_solved(state)
    disputes = act == "correction" and (state.solved is not None or is_just_solved)
    could_be_this = state.moderator not in (None, name) and state.play.ready and not state.over
    if could_be_this and not disputes and (is_asked_about or not is_just_solved):
        return moves.Solve(name), "confirm_solved"
    return moves.Credit(name), None if is_just_solved else "confirm_credit"


def by_voice(state: RiddleState, act: Act, heard: Heard, speakers: Speakers, roster: Roster) -> moves.Credit | None:
    """For a riddle that has just been solved. None if the speaker has the credit already."""
    assert state.ruling is not None
    credited = last_to_answer(state) or ""
    askers = [name for name in state.names if name != state.ruling.before.moderator]
    if (name := speakers.claimant(act, heard, roster, credited, askers)) is None:
        raise NotAllowed("who_solved_it")
    return None if name == credited else moves.Credit(name)


def as_typed(state: RiddleState, name: str | None) -> moves.Move:
    between_riddles = state.over or not state.play.ready
    return moves.Credit(name) if name and between_riddles and state.ruling else moves.Solve(name)
