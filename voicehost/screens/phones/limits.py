"""Refusals, and limits on how often a thing may be tried."""

import math
from collections import deque
from collections.abc import Hashable


class Refusal(Exception):
    """Its words are shown on the phone."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status = status


class RateLimit:
    def __init__(self, what: str, *, each: int, overall: int, seconds: float = 60) -> None:
        self._what = what
        self._each = each
        self._overall = overall
        self._seconds = seconds
        self._tries: deque[tuple[float, Hashable]] = deque()

    def check(self, who: Hashable, now: float) -> None:
        while self._tries and self._tries[0][0] <= now - self._seconds:
            self._tries.popleft()
        own = [when for when, whose in self._tries if whose == who]
        if len(own) >= self._each or len(self._tries) >= self._overall:
            oldest = own[0] if len(own) >= self._each else self._tries[0][0]
            wait = math.ceil(oldest + self._seconds - now)
            raise Refusal(429, f"Too many {self._what}. Try again in {wait} s.")

    def count(self, who: Hashable, now: float) -> None:
        self._tries.append((now, who))

    def spend(self, who: Hashable, now: float) -> None:
        self.check(who, now)
        self.count(who, now)
