"""Fits scorers so that the right choices of each example get the most probability.

Several choices may be right, as when two wordings mean the same: their total is what is raised.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from voicehost.judge.scorer import VERSION, Features, Scorer


@dataclass(frozen=True)
class Recipe:
    """The shape of one scorer, and its ridge penalties. These are set against the sum of the examples' weights."""

    penalty: float
    units: int = 0
    unit_penalty: float = 3.0
    outputs: int = 1
    seed: int = 0


@dataclass(frozen=True)
class Outcome:
    credit: float
    """How far it counts as right, from 0 to 1."""
    terms: Sequence[tuple[int, int]] = ()
    """Its score is the sum of these outputs, each given as (row, output). With none, the score is 0."""


@dataclass(frozen=True)
class Example:
    rows: Sequence[tuple[str, Features]]
    """A scorer's name, and what it is shown."""
    outcomes: Sequence[Outcome]
    """Rivals, of which at least one has some credit."""
    weight: float = 1.0


def one_of(scorer: str, candidates: Sequence[Features], right: int | None, weight: float = 1.0) -> Example:
    """One of the candidates is right, or none is."""
    outcomes = [Outcome(at == right, [(at, 0)]) for at in range(len(candidates))]
    return Example([(scorer, features) for features in candidates], [*outcomes, Outcome(right is None)], weight)


def yes_or_no(scorer: str, features: Features, yes: bool, weight: float = 1.0) -> Example:
    return one_of(scorer, [features], 0 if yes else None, weight)


def fit(examples: Sequence[Example], recipes: Mapping[str, Recipe], steps: int = 200) -> dict[str, Scorer]:
    rows = [row for example in examples for row in example.rows]
    networks = {name: _Network([shown for of, shown in rows if of == name], recipes[name]) for name in recipes}
    adding = _adding(examples, networks)
    counts = [len(example.outcomes) for example in examples]
    starts, owners = np.cumsum([0, *counts[:-1]]), np.repeat(np.arange(len(examples)), counts)
    weights = np.array([example.weight for example in examples])
    with np.errstate(divide="ignore"):
        log_credit = np.log([float(outcome.credit) for example in examples for outcome in example.outcomes])
    cuts = np.cumsum([network.start.size for network in networks.values()])[:-1]
    score_cuts = np.cumsum([network.score_count for network in networks.values()])[:-1]

    def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        parts = zip(networks.values(), np.split(flat, cuts), strict=True)
        scores = adding @ np.concatenate([network.scores(part) for network, part in parts])
        total, right = (np.logaddexp.reduceat(each, starts) for each in (scores, scores + log_credit))
        errors = weights[owners] * (np.exp(scores - total[owners]) - np.exp(scores + log_credit - right[owners]))
        parts = zip(networks.values(), np.split(adding.T @ errors, score_cuts), strict=True)
        slope = np.concatenate([network.slope(part) for network, part in parts])
        return weights @ (total - right) + flat @ flat / 2, slope + flat

    start = np.concatenate([network.start for network in networks.values()])
    found = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    return {name: networks[name].scorer(part) for name, part in zip(networks, np.split(found, cuts), strict=True)}


def fit_ensemble(examples: Sequence[Example], name: str, recipe: Recipe, members: int, steps: int) -> Scorer:
    """The mean of several fits from different starts. Each alone has quirks where the examples are few."""
    fits = [fit(examples, {name: replace(recipe, seed=seed)}, steps)[name] for seed in range(members)]
    return Scorer(
        fits[0].measures,
        bias=np.mean([one.bias for one in fits], axis=0),
        direct=np.mean([one.direct for one in fits], axis=0),
        into_units=np.hstack([one.into_units for one in fits]),
        unit_biases=np.hstack([one.unit_biases for one in fits]),
        from_units=np.vstack([one.from_units for one in fits]) / members,
    )


def write_scorers(path: Path, scorers: Mapping[str, Scorer]) -> None:
    stored = {"version": VERSION, "scorers": {name: vars(scorer) for name, scorer in scorers.items()}}
    text = json.dumps(stored, separators=(",", ":"), default=lambda weights: (weights.round(4) + 0).tolist())
    path.write_text(text + "\n", encoding="utf-8")


def _adding(examples: Sequence[Example], networks: Mapping[str, "_Network"]) -> sparse.csr_array:
    """The matrix that turns all the networks' outputs into the outcomes' scores."""
    edges = np.cumsum([0, *(network.score_count for network in networks.values())]).tolist()
    next_place = dict(zip(networks, edges, strict=False))
    terms: list[list[int]] = []
    for example in examples:
        places = []
        for name, _ in example.rows:
            places.append(next_place[name])
            next_place[name] += networks[name].outputs
        terms += [[places[row] + output for row, output in outcome.terms] for outcome in example.outcomes]
    columns, starts = [place for some in terms for place in some], np.cumsum([0, *map(len, terms)])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(terms), edges[-1]))


class _Network:
    """A scorer while it is fitted. Each weight is held scaled, so that all have a ridge penalty of 1."""

    def __init__(self, rows: Sequence[Features], recipe: Recipe) -> None:
        self.outputs, self.score_count = recipe.outputs, len(rows) * recipe.outputs
        self._measures = list(rows[0])
        measured = np.array([[row[name] for name in self._measures] for row in rows], float)
        self._centre, self._spread = measured.mean(axis=0), measured.std(axis=0) + 1e-3
        self._inputs = ((measured - self._centre) / self._spread).astype(np.float32)
        width, units, outputs = len(self._measures), recipe.units, recipe.outputs
        penalties = [
            np.full(outputs, 0.01),
            np.full((width, outputs), recipe.penalty),
            np.full((width, units), recipe.unit_penalty),
            np.full(units, recipe.unit_penalty / 10),
            np.full((units, outputs), recipe.unit_penalty),
        ]
        self._shapes = [penalty.shape for penalty in penalties]
        self._cuts = np.cumsum([penalty.size for penalty in penalties])[:-1]
        self._scales = np.concatenate([penalty.ravel() for penalty in penalties]) ** -0.5
        self.start = np.random.default_rng(recipe.seed).normal(0, 0.1, self._scales.size) / self._scales
        self.start[: self._cuts[1]] = 0

    def scores(self, flat: np.ndarray) -> np.ndarray:
        bias, direct, into_units, unit_biases, self._from_units = self._unpacked(flat, np.float32)
        self._units = np.tanh(self._inputs @ into_units + unit_biases)
        scores = bias + self._inputs @ direct + self._units @ self._from_units
        return scores.ravel()

    def slope(self, errors: np.ndarray) -> np.ndarray:
        """For the weights last given to `scores`, from the slope of the loss for each score."""
        errors = errors.reshape(-1, self.outputs).astype(np.float32)
        back = errors @ self._from_units.T * (1 - self._units**2)
        slopes = [errors.sum(0), self._inputs.T @ errors, self._inputs.T @ back, back.sum(0), self._units.T @ errors]
        return np.concatenate([slope.ravel() for slope in slopes]) * self._scales

    def scorer(self, flat: np.ndarray) -> Scorer:
        bias, direct, into_units, unit_biases, from_units = self._unpacked(flat, np.float64)
        direct, into_units = direct / self._spread[:, None], into_units / self._spread[:, None]
        bias, unit_biases = bias - self._centre @ direct, unit_biases - self._centre @ into_units
        return Scorer(self._measures, bias, direct, into_units, unit_biases, from_units)

    def _unpacked(self, flat: np.ndarray, kind: type) -> list[np.ndarray]:
        return list(map(np.reshape, np.split((flat * self._scales).astype(kind), self._cuts), self._shapes))
