"""The judge of both games: it reads the back of a card and a saying together. scripts/training/judge.py trains it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from voicehost.inference import Floats, cores
from voicehost.judge.meaning.adapted import AdaptedWeights
from voicehost.judge.meaning.files import ModelFolder
from voicehost.judge.meaning.packing import CLASSES, REACH, Packed, Query
from voicehost.judge.meaning.pieces import tokenizer_in
from voicehost.judge.meaning.runtime import Lazy, readable

ADAPTER = Path(__file__).with_name("judge.npz")
MOST_CHARACTERS = 4000
_BACKS_KEPT, _ANSWERS_KEPT = 2, 256


@dataclass(frozen=True)
class Chances:
    of: dict[str, float]
    """Each of `CLASSES` but talk, given that it is not talk."""
    talk: float
    whole: float
    """That it holds all that the card asks for."""
    ideas: tuple[float, ...]

    def __str__(self) -> str:
        return ", ".join(f"{name} {chance:.0%}" for name, chance in self.of.items() if chance >= 0.05)


class CrossEncoder:
    def __init__(self, files: ModelFolder) -> None:
        self.files = files
        self._network = Lazy(lambda: _Network(files))
        self._chances = lru_cache(_ANSWERS_KEPT)(lambda back, query: self._network.get().chances(back, query))

    def prepare(self, back: str) -> None:
        """Loads the model and reads the back, so that a saying about it is quick."""
        with self.files.in_use():
            self._network.get().read(back)

    def chances(self, back: str, query: Query) -> Chances:
        with self.files.in_use():
            return self._chances(back, query)


class _Network:
    def __init__(self, files: ModelFolder) -> None:
        from voicehost.judge.meaning.deberta import Deberta

        weights = AdaptedWeights(files.verified("model.safetensors"), ADAPTER)
        self._tokenizer, self._deberta = tokenizer_in(files), Deberta(weights, REACH, cores())
        self._pooler, self._head = (
            (weights.tensor(f"{name}.weight").T, weights.tensor(f"{name}.bias")) for name in ("pooler.dense", "head")
        )
        self.read = lru_cache(_BACKS_KEPT)(self._keys_and_values)

    def chances(self, back: str, query: Query) -> Chances:
        packed = self._packed(back)
        first = len(packed)
        packed.add_query(query, self._encode)
        hidden = self._deberta.hidden_states_after(
            self.read(back), packed.pieces[first:], packed.places, packed.sees()[first:]
        )
        pooled = hidden[np.subtract(packed.starts, first)] @ self._pooler[0] + self._pooler[1]
        return as_chances(_gelu(pooled) @ self._head[0] + self._head[1])

    def _keys_and_values(self, back: str) -> Floats:
        return self._deberta.keys_and_values(self._packed(back).pieces)

    def _packed(self, back: str) -> Packed:
        packed = Packed()
        packed.add_back(back, self._encode)
        return packed

    def _encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(readable(text, MOST_CHARACTERS))


def as_chances(scores: Floats) -> Chances:
    """From a row for the saying and one for each idea: the classes, and last whether it holds."""
    odds = dict(zip(CLASSES, map(math.exp, scores[0, :-1] - scores[0, :-1].max()), strict=True))
    talk, in_play = odds.pop("talk"), sum(odds.values())
    whole, *ideas = (1 / (1 + math.exp(-score)) for score in scores[:, -1])
    return Chances({name: each / in_play for name, each in odds.items()}, talk / (talk + in_play), whole, tuple(ideas))


def _gelu(values: Floats) -> Floats:
    return np.asarray(values * (1 + np.tanh(0.7978846 * (values + 0.044715 * values**3))) / 2)
