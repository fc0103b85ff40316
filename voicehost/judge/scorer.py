"""The one fitted scorer: named features in, log-odds out. scripts/training/trainer.py fits it.

It is fitted by maximum likelihood, so its scores are calibrated: `chances` of rival scores are probabilities.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

VERSION = 3

Scores = NDArray[np.float64]
Features = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Scorer:
    """A linear model, with a few tanh units for the ways in which the measures interact."""

    measures: list[str]
    bias: Scores
    direct: Scores
    into_units: Scores
    unit_biases: Scores
    from_units: Scores

    def scores(self, features: Features) -> Scores:
        """One for each output."""
        measured = np.array([features[name] for name in self.measures])
        scores: Scores = self.bias + measured @ self.direct
        if self.unit_biases.size:
            scores += np.tanh(measured @ self.into_units + self.unit_biases) @ self.from_units
        return scores

    def chance(self, features: Features) -> float:
        """Of a yes, from a scorer with one output."""
        return float(chances([*self.scores(features), 0])[0])


def chances(scores: ArrayLike) -> Scores:
    """The softmax of rival scores. Add a 0 for "none of them", if the scorer was fitted with that choice."""
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)), np.float64)


@cache
def read_scorers(path: Path) -> dict[str, Scorer]:
    return {
        name: Scorer(
            measures=stored.pop("measures"),
            **{part: np.array(weights) for part, weights in stored.items()},
        )
        for name, stored in json.loads(path.read_text(encoding="utf-8"))["scorers"].items()
    }
