"""What screens show of MindMaze, and what each seat may press."""

from collections.abc import Iterator
from dataclasses import replace

from voicehost.dialogue import controls
from voicehost.dialogue.ask import Ask
from voicehost.dialogue.controls import Control, Order
from voicehost.dialogue.script import quote
from voicehost.english.prose import counted
from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.rules import moves
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.games.mindmaze.waiting import WaitingQuestions
from voicehost.games.table import Pass
from voicehost.saving.match import Match
from voicehost.understanding.acts import Act
from voicehost.understanding.intents import Command, Verdict
from voicehost.views import hindsight
from voicehost.views.view import Button, Reveal, Sections, View

VERDICT_WORDS = {"yes": "Yes", "no": "No", "unimportant": "Not important"}

_REASONS = {"solved_by": "solved the riddle"}
_RULINGS = {"credited": "the solver was corrected"}
_MORE: dict[Act, str] = {"hint": "Ask for a hint", "know_this_one": "I know this one", "give_up": "We give up"}


def view_of(match: Match, waiting: WaitingQuestions) -> View:
    state: RiddleState = match.state
    card, play = state.card, state.play
    worth_is_known = state.competitive and not state.over and (play.ready or not state.printed)
    established = {answer.known for answer in play.answers}
    return View(
        details={"moderator": state.moderator, "asked": play.asked, "hints": play.hints},
        counts=(("Questions", play.asked), ("Hints", play.hints)),
        roles={name: role for name, role in ((play.author, "Author"), (state.moderator, "Moderator")) if name},
        keeps_score=state.competitive,
        score_news=hindsight.score_news(match, _REASONS, _RULINGS),
        stakes=f"Worth {counted(state.worth, 'point')}" if worth_is_known else "",
        title=card.title,
        front=(f"{state.moderator} reads a riddle from the box.",) * (not state.over) if state.printed else card.front,
        known=play.known,
        hints=tuple(told for told in play.known if told not in established),
        answers=tuple(_answers(state, waiting)),
        reveal=_reveal(match),
        back=() if state.printed else _back(card),
        moderator=state.moderator,
        track=int(state.ending.amount) if state.ending.kind == "points" else None,
    )


def controls_of(match: Match, ask: Ask, waiting: WaitingQuestions) -> Iterator[Control]:
    state: RiddleState = match.state
    moderator = state.moderator
    out = (moderator, state.play.author)
    askers = (ask.player,) if ask.player else tuple(name for name in state.names if name not in out)
    if moderator is None:
        yield from controls.for_answering(ask, askers)
    elif ask.kind == "ready" and state.printed:
        yield from controls.for_options(ask, (moderator,))
    elif ask.kind == "ready":
        yield from (control.styled(action="ready") for control in controls.for_options(ask, (moderator,)))
    else:
        yield from _verdicts(match, ask, moderator, is_due=ask.kind == "verdict" or waiting.taken_back)
        yield controls.text_box(askers, otherwise=controls.ForTheTable(is_a_question=True))
        if ask.player:
            yield controls.for_request(ask, Command("pass"), "Pass", askers)
    yield from corrections(match)
    yield controls.objection(tuple(name for name in state.names if name != moderator))
    yield from controls.under_more(ask, _MORE)
    yield from controls.for_the_table(ask)


def corrections(match: Match) -> Iterator[Control]:
    """A Moderator may mend their own last word, also after a pass, or when it has ended the card or the game."""
    passes = next(back for back, step in enumerate(reversed(match.history)) if step.moves != (Pass(),))
    last = match.history[-1 - passes].moves
    if not any(isinstance(move, moves.Answer | moves.Solve | moves.Credit | moves.Ready) for move in last):
        return
    state, before = match.state, match.history[-2 - passes].state
    solved = state.ruling if any(isinstance(move, moves.Solve | moves.Credit) for move in last) else None
    moderator = (solved.before if solved else before).moderator
    if moderator is None:
        return
    yield Control(Button("undo", "Undo", (moderator,)), Order("/undo", undo_first=passes))
    if solved and state.competitive:
        for seat, name in enumerate(state.names, 1):
            if match.allows(moves.Credit(name)):
                button = Button(f"credit-{seat}", name, (moderator,), menu="Change solver")
                yield Control(button, Order(f"/solved {name}"))


def _back(card: Riddle) -> Sections:
    keys = (("A solution must say", key) for key in card.key)
    return ("Solution", card.solution), *keys, *((f"Hint {number}", hint) for number, hint in enumerate(card.hints, 1))


def _answers(state: RiddleState, waiting: WaitingQuestions) -> Iterator[tuple[str, str, str]]:
    for answer in state.play.answers:
        yield answer.question, VERDICT_WORDS[answer.got], answer.known if answer.fact else ""
    for question in waiting.questions:
        yield quote(question.text), "", ""


def _verdicts(match: Match, ask: Ask, moderator: str, is_due: bool) -> Iterator[Control]:
    """`is_due` says that a question has been asked, and awaits its verdict."""
    for control in controls.for_options(ask, (moderator,)):
        got = control.intent.got if isinstance(control.intent, Verdict) else control.button.action
        if got == "solved":
            yield from _solvers(match.state, control.button, is_due)
        else:
            yield control.styled(action=got, look=got if got in ("yes", "no") else "main")


def _solvers(state: RiddleState, solved: Button, is_due: bool) -> Iterator[Control]:
    """A menu, so that one slip can't have the solution read out. Whoever asked last comes first."""
    solved = replace(solved, action="solved", menu=solved.label, look="plain")
    up = state.play.asker
    if up is None:
        yield Control(replace(solved, label="Read out the solution"), Verdict("solved"))
        return
    ruling = state.ruling
    was_answered = not is_due and ruling is not None and ruling.before.dealt == state.dealt
    last = ruling.before.play.asker if ruling and was_answered else up
    notes = {up: "is up now", last: "asked last" if was_answered or is_due else "is up now"}
    for name in sorted(state.names, key=lambda name: (name != last, name != up)):
        if name not in (state.moderator, state.play.author):
            action = "solved" if name == up else f"solved-{state.names.index(name) + 1}"
            button = replace(solved, action=action, label=name, note=notes.get(name, ""))
            yield Control(button, Verdict("solved", solver=name))


def _reveal(match: Match) -> Reveal | None:
    state, read = match.state, hindsight.last_event(match, "solution_read")
    if read is None or state.printed:
        return None
    event, before = read
    # A step that takes a ruling back first may end an earlier card than the one that it began on.
    latest = {state.dealt - 1: state.pile.previous, **({state.dealt: state.pile.index} if state.over else {})}
    for dealt, index in latest.items():
        card = state.pile.cards[index or 0]
        if card.solution == event.text and before.dealt >= dealt >= 0 and (state.over or card != state.card):
            return Reveal(card.title, card.front, (("Solution", card.solution),))
    return None
