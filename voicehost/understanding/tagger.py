"""Cuts a saying into clauses, and gives each its act and its subjects. scripts/training/tagger.py trains it.

It is the model `nli` with a small adapter. The situation, and the marks on a word, are vectors that are added to
the word's own, so one model serves any card and any table.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from voicehost.english.text import folded
from voicehost.inference import Floats
from voicehost.judge.meaning import Adapted
from voicehost.understanding.acts import ACTS, Act
from voicehost.understanding.context import Situation
from voicehost.understanding.mentions import By
from voicehost.understanding.words import Word

ADAPTER = Path(__file__).with_name("tagger.npz")
MOST_PIECES = 72
SITUATIONS: tuple[Situation, ...] = get_args(Situation)
FEATURES = (*SITUATIONS, *(f"behind {each}" for each in SITUATIONS), "player", "capital", "item", "sound", "position")
ROLES = ("none", "subject", "subject goes on", "title")
_MARKS = {By.NAME: "item", By.PART: "item", By.SOUND: "sound", By.POSITION: "position", By.BARE_POSITION: "position"}
_START, _END = 1, 2
_IS_CHATTER = (np.array(ACTS) == "chatter").astype(np.float32)
_AGAINST_CHATTER = 2.0
"""In log-odds. It brings out a clause that may well mean something, whose chance is then given truly."""
_FOR_CHATTER = 1.0
"""In log-odds, for all but the shortest sayings. A real table has more talk than the corpus."""
_SHORTEST = 3
_LONGEST_REPLY, _MORE_FOR_CHATTER = 5, 2.0
"""In a confirmation, a longer saying is likelier still to be talk. If it was not, the question only lapses."""


@dataclass(frozen=True)
class Clause:
    words: tuple[Word, ...]
    chances: Mapping[Act, float]
    subjects: tuple[tuple[Word, ...], ...] = ()
    """The players, new names or items that it is about."""
    title: tuple[Word, ...] = ()
    """A team's."""

    @property
    def act(self) -> Act:
        return max(self.chances, key=self.chances.__getitem__)


@dataclass(frozen=True)
class TaggerInput:
    pieces: list[int]
    features: Floats
    """A row for each piece."""
    firsts: list[int]
    """Where each word begins. Those past the model's reach are left out."""


def input_for(
    words: Sequence[Word], situation: Situation, behind: Situation | None, encode: Callable[[str], list[int]]
) -> TaggerInput:
    pieces, firsts, marks = [_START], [], list[tuple[int, int, str]]()
    for at, word in enumerate(words):
        own = encode(folded(word.written)) or [_END]
        if len(pieces) + len(own) + 2 > MOST_PIECES:
            break
        is_capital = word.written[:1].isupper() and at > 0 and words[at - 1].stop in ("", ",")
        names = ("player" * bool(word.person), "capital" * is_capital, _MARKS[word.mention.by] if word.mention else "")
        marks += [(len(pieces), len(pieces) + len(own), name) for name in names if name]
        firsts.append(len(pieces))
        pieces += own + (encode(f"a{word.stop}")[-1:] if word.stop else [])
    pieces.append(_END)
    features = np.zeros((len(pieces), len(FEATURES)), np.float32)
    for start, end, name in (
        *marks,
        (0, len(pieces), situation),
        *[(0, len(pieces), f"behind {behind}")] * bool(behind),
    ):
        features[start:end, FEATURES.index(name)] = 1
    return TaggerInput(pieces, features, firsts)


def tag(words: Sequence[Word], situation: Situation, behind: Situation | None, model: Adapted) -> list[Clause]:
    given = input_for(words, situation, behind, model.encode)
    if not given.firsts:
        return []
    scores = model.scores(given.pieces, given.features)[given.firsts]
    acts, roles, opens = np.split(scores, [len(ACTS), len(ACTS) + len(ROLES)], axis=1)
    starts = _starts_of_clauses(_log_chances(acts), opens[:, 0])
    rambles = situation == "confirm" and behind != "names" and len(words) > _LONGEST_REPLY
    acts = acts + (_FOR_CHATTER * (len(words) > _SHORTEST) + _MORE_FOR_CHATTER * rambles) * _IS_CHATTER
    return [
        _clause(tuple(words[start:end]), acts[start:end], roles[start:end].argmax(1).tolist())
        for start, end in zip(starts, [*starts[1:], len(words)], strict=True)
    ]


def _starts_of_clauses(acts: Floats, opens: Floats) -> list[int]:
    """By Viterbi's method: the likeliest cuts, given that all the words of a clause have one act."""
    acts = acts - _AGAINST_CHATTER * _IS_CHATTER
    best, starts = acts[0], [[0]] * len(ACTS)
    for at in range(1, len(acts)):
        after_a_cut, cuts = best.max() + opens[at], [*starts[best.argmax()], at]
        starts = [cuts if after_a_cut > going_on else own for going_on, own in zip(best, starts, strict=True)]
        best = np.maximum(best, after_a_cut) + acts[at]
    return starts[best.argmax()]


def _clause(words: tuple[Word, ...], acts: Floats, roles: Sequence[int]) -> Clause:
    subjects: list[tuple[Word, ...]] = []
    named = [ROLES[role] for role in roles]
    for at, (word, role) in enumerate(zip(words, named, strict=False)):
        follows = at > 0 and named[at - 1].startswith("subject")
        if follows and (role == "subject goes on" or (word.person and word.person == words[at - 1].person)):
            subjects[-1] += (word,)
        elif role.startswith("subject"):
            subjects.append((word,))
    title = tuple(word for word, role in zip(words, named, strict=False) if role == "title")
    chances = dict(zip(ACTS, np.exp(_log_chances(acts.mean(0))).tolist(), strict=True))
    return Clause(words, chances, tuple(subjects), title)


def _log_chances(scores: Floats) -> Floats:
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True), np.float32)
