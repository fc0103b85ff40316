"""A DeBERTa model, fine-tuned for another job by a low-rank adapter. scripts/training/adapting.py makes one."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from voicehost.inference import Floats
from voicehost.inference.safetensors import Safetensors
from voicehost.judge.meaning.files import ModelFolder
from voicehost.judge.meaning.pieces import tokenizer_in
from voicehost.judge.meaning.runtime import Lazy, readable

if TYPE_CHECKING:
    from voicehost.judge.meaning.deberta import Deberta


class AdaptedWeights(Safetensors):
    """The makers' weights, with the adapter's changes. Any tensor that it holds whole takes the place of theirs."""

    def __init__(self, path: Path, adapter: Path) -> None:
        super().__init__(path)
        with np.load(adapter) as stored:
            self._own = {name: stored[name].astype(np.float32) for name in stored.files}

    def tensor(self, name: str) -> Floats:
        if f"{name}.up" in self._own:
            return np.asarray(super().tensor(name) + self._own[f"{name}.up"] @ self._own[f"{name}.down"])
        return self._own[name] if name in self._own else super().tensor(name)


class Adapted:
    def __init__(self, files: ModelFolder, adapter: Path, most_tokens: int) -> None:
        self._files = files
        self._model = Lazy(lambda: _load(files, adapter, most_tokens))

    def encode(self, text: str) -> list[int]:
        with self._files.in_use():
            return tokenizer_in(self._files).encode(readable(text))

    def scores(self, pieces: list[int], features: Floats) -> Floats:
        """A row for each piece, as `features` has."""
        with self._files.in_use():
            weights, network = self._model.get()
            hidden = network.hidden_states(pieces, features @ weights.tensor("features"))
        return hidden @ weights.tensor("head.weight").T + weights.tensor("head.bias")


def _load(files: ModelFolder, adapter: Path, most_tokens: int) -> "tuple[AdaptedWeights, Deberta]":
    from voicehost.judge.meaning.deberta import Deberta

    weights = AdaptedWeights(files.verified("model.safetensors"), adapter)
    return weights, Deberta(weights, most_tokens)
