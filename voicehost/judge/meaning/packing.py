"""How a card's back and the sayings about it are laid out for the cross-encoder.

The back attends only to itself, so it is read once, however much is said about it. A saying attends to the back, and
an idea attends only to the saying. Each of the two has a start token of its own, which is where its scores are read,
and each is placed as the second sentence of a pair would be.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

CLASSES = ("yes", "no", "unimportant", "negative", "open", "talk")
REACH = 96
"""Tokens that are farther apart count as this far."""
MOST_IN_A_BACK, MOST_IN_A_TEXT = 400, 120
_START, _SEPARATOR = 1, 2

Encode = Callable[[str], list[int]]


@dataclass(frozen=True)
class Query:
    said: str
    facts: str = ""
    """What else on the card bears on it."""
    ideas: tuple[str, ...] = ()
    """Sentences that it may hold."""


@dataclass
class Packed:
    pieces: list[int] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """Of each saying, and then of its ideas."""
    _views: list[tuple[slice, slice]] = field(default_factory=list)
    _back: slice = field(default_factory=lambda: slice(0))

    def __len__(self) -> int:
        return len(self.pieces)

    def add_back(self, back: str, encode: Encode) -> None:
        pieces = encode(back)[-MOST_IN_A_BACK:]
        whole = self._add(0, [_START, *pieces, _SEPARATOR])
        self._views.append((whole, whole))
        self._back = slice(whole.start + 1, whole.stop - 1)

    def add_query(self, query: Query, encode: Encode) -> None:
        """About the last back that was added."""
        after_back = 1 + self._back.stop - self._back.start
        start = self._add(0, [_START])
        self._add(after_back, [*encode(query.facts)[:MOST_IN_A_TEXT], _SEPARATOR])
        said = self._add(self.places[-1] + 1, [*encode(query.said)[:MOST_IN_A_TEXT], _SEPARATOR])
        self._close(start, self._back)
        for idea in query.ideas:
            start = self._add(self.places[said.start] - 1, [_START])
            self._add(self.places[said.stop - 1] + 1, [*encode(idea)[:MOST_IN_A_TEXT], _SEPARATOR])
            self._close(start, said)

    def sees(self) -> NDArray[np.bool_]:
        """A row for each token, with those that it attends to."""
        sees = np.zeros((len(self), len(self)), bool)
        for viewers, seen in self._views:
            sees[viewers, seen] = True
        return sees

    def _add(self, place: int, pieces: Sequence[int]) -> slice:
        self.pieces += pieces
        self.places += range(place, place + len(pieces))
        return slice(len(self) - len(pieces), len(self))

    def _close(self, start: slice, premise: slice) -> None:
        whole = slice(start.start, len(self))
        self._views += [(whole, whole), (whole, premise)]
        self.starts.append(start.start)
