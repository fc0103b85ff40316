"""The form on which a phone writes a riddle."""

from itertools import combinations

from voicehost.english.prose import sentence
from voicehost.english.statements import statement_of
from voicehost.games.mindmaze.cards import Riddle
from voicehost.writing.form import Box, CardForm, Entries, Remarks, Trial

_FEWEST_FACTS = 12
_FACTS = {"yes": "True", "no": "False", "unimportant": "Makes no difference"}
_USUAL = (
    "Did anyone die?",
    "Is anyone else involved?",
    "Was it an accident?",
    "Was it done on purpose?",
    "Is it a crime?",
    "Is an animal involved?",
    "Is the job important?",
    "Did it happen indoors?",
    "Is the place important?",
    "Is the time of day important?",
    "Is the weather important?",
    "Is money involved?",
    "Is it a game?",
    "Was anyone hurt?",
    "Is a child involved?",
    "Is food involved?",
    "Is a vehicle involved?",
    "Was anyone in danger?",
    "Is a machine involved?",
    "Is water involved?",
)


def _faults(entries: Entries) -> Remarks:
    for first, second in combinations(_FACTS, 2):
        if both := {*entries[first]} & {*entries[second]}:
            yield second, f'"{min(both)}" is also under {_FACTS[first]}.'
    if entries["story"] and entries["story"].casefold() == entries["solution"].casefold():
        yield "solution", "This is the story again. Say what really happened."


def _advice(riddle: Riddle) -> Remarks:
    if not riddle.hints:
        yield "hints", "A stuck table will want a hint or three."
    if len(riddle.yes + riddle.no + riddle.unimportant) < _FEWEST_FACTS:
        yield "yes", f"The host answers better with {_FEWEST_FACTS} facts or more. Try it, and tap the right answers."


FORM = CardForm(
    (
        Box("story", "Story", "The strange part, which the host reads out.", "text", 1_000, needed=True),
        Box("solution", "Solution", "What really happened.", "text", 1_000, needed=True),
        Box("title", "Title", longest=60),
        Box("difficulty", "Difficulty", kind="choice", choices=("medium", "easy", "hard")),
        Box("hints", "Hints", "One a line, the gentlest first.", "lines"),
        Box("key", "What they must work out", "One idea a line.", "lines"),
        *(Box(name, label, "Statements, one a line.", "lines") for name, label in _FACTS.items()),
    ),
    aloud=lambda riddle: " ".join(map(sentence, filter(None, (riddle.title, riddle.story)))),
    trial=Trial(
        "question",
        "A question that a player might ask",
        {"yes": "Yes", "no": "No", "unimportant": "Not important", "solved": "Solved", "open": "Not yes or no"},
        {name: name for name in _FACTS},
        statement_of,
        _USUAL,
    ),
    faults=_faults,
    advice=_advice,
)
