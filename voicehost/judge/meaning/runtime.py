"""What the models share: loading on first use, and the text that they are given."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
T = TypeVar("T")

MOST_CHARACTERS = 1000
"""Longer text is cut before it is tokenised."""


class Lazy(Generic[T]):
    """A value that is made once, by whichever thread wants it first."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._value: T | None = None

    def get(self) -> T:
        with self._lock:
            if self._value is None:
                self._value = self._make()
            return self._value


def readable(text: str, most: int = MOST_CHARACTERS) -> str:
    """Text of a bounded length, without the lone surrogates that a terminal's bad bytes turn into."""
    return text[:most].encode(errors="replace").decode()
