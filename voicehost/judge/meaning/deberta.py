"""The forward pass of DeBERTa-v3, of any size, written out as an ONNX graph.

It takes one unpadded sequence, as rows of the word embedding, and the keys and values of any tokens that came before.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehost.inference import Floats
from voicehost.inference.graph import GraphBuilder
from voicehost.inference.quantising import in_eight_bits
from voicehost.inference.safetensors import Safetensors

HEAD_WIDTH = 64
_ZERO_DISTANCE = 256
_NEAR, _FARTHEST = 128, 511
"""Each near distance has an embedding of its own. Those beyond share them, on a log scale."""
EPSILON = 1e-7


class Deberta:
    def __init__(self, weights: Safetensors, reach: int, threads: int = 1) -> None:
        """Tokens that are `reach` or more apart are all alike in distance."""
        self._weights, self._reach = weights, reach
        graph = _DebertaGraph(weights, reach)
        self._nothing_before = np.zeros((len(graph.remembered), graph.head_count, 0, HEAD_WIDTH), np.float32)
        floats = {"words": (np.float32, 2), "barred": (np.float32, 2), "before": (np.float32, 4)}
        integers = dict.fromkeys(("distance", "distance_back"), (np.int64, 3))
        integers |= dict.fromkeys(("first", "last"), (np.int64, 1))
        self._hidden, self._remembered = graph.hidden, graph.remembered
        self._session = graph.session(floats | integers, [graph.hidden, *graph.remembered], threads)

    def hidden_states(self, ids: list[int], added: Floats) -> Floats:
        """The last layer's, a row for each token. `added` goes on to the tokens' embeddings."""
        inputs = self._inputs(ids, range(len(ids)), self._nothing_before)
        return np.asarray(self._session.run([self._hidden], inputs | {"words": inputs["words"] + added})[0])

    def keys_and_values(self, ids: list[int]) -> Floats:
        """By layer, head and token: all that later tokens need of these."""
        return np.stack(self._session.run(self._remembered, self._inputs(ids, range(len(ids)), self._nothing_before)))

    def hidden_states_after(self, before: Floats, ids: list[int], places: list[int], sees: NDArray[np.bool_]) -> Floats:
        """`places`, and each row of `sees`, cover the earlier tokens and then these."""
        inputs = self._inputs(ids, places, before) | {"barred": ~sees * np.float32(-1e4)}
        return np.asarray(self._session.run([self._hidden], inputs)[0])

    def _inputs(self, ids: list[int], places: Sequence[int], before: Floats) -> dict[str, NDArray[Any]]:
        farthest = min(self._reach - 1, max(places))
        distance = np.subtract.outer(places[-len(ids) :], places).clip(-farthest, farthest) + farthest
        heads = before.shape[1]
        return {
            "words": self._weights.rows("deberta.embeddings.word_embeddings.weight", ids),
            "barred": np.zeros((1, 1), np.float32),
            "before": before,
            "distance": np.tile(distance, (heads, 1, 1)),
            "distance_back": np.tile(distance.T, (heads, 1, 1)),
            "first": np.array([self._reach - 1 - farthest]),
            "last": np.array([self._reach + farthest]),
        }


class _DebertaGraph(GraphBuilder):
    def __init__(self, weights: Safetensors, reach: int) -> None:
        super().__init__()
        self._weights = weights
        self._width = len(weights.tensor("pooler.dense.bias"))
        self.head_count = self._width // HEAD_WIDTH
        self._relative = relative_embeddings(weights, reach)
        self.remembered: list[str] = []
        self.hidden = self._normalised("words", "deberta.embeddings.LayerNorm")
        for layer in range(sum(name.endswith("intermediate.dense.bias") for name in weights.names)):
            self.hidden = self._layer(self.hidden, f"deberta.encoder.layer.{layer}")

    def _layer(self, hidden: str, name: str) -> str:
        attended = self._attention(hidden, f"{name}.attention.self")
        hidden = self._add_and_normalise(hidden, attended, f"{name}.attention.output")
        widened = self.node("Gelu", self._linear(hidden, f"{name}.intermediate.dense"))
        return self._add_and_normalise(hidden, widened, f"{name}.output")

    def _attention(self, hidden: str, name: str) -> str:
        query = self._heads(hidden, f"{name}.query_proj")
        key, value = (self._with_earlier(self._heads(hidden, f"{name}.{part}_proj")) for part in ("key", "value"))
        content = self.node("MatMul", query, self._swap(key))
        to_position = self._by_distance(query, f"{name}.key_proj", "distance")
        from_position = self._swap(self._by_distance(key, f"{name}.query_proj", "distance_back"))
        scores = self.node("Sum", content, to_position, from_position, "barred")
        scale = self.constant(np.array([1 / math.sqrt(3 * HEAD_WIDTH)], np.float32))
        mixed = self.node("MatMul", self.node("Softmax", self.node("Mul", scores, scale)), value)
        return self.node("Reshape", self.node("Transpose", mixed, perm=[1, 0, 2]), self.integers(-1, self._width))

    def _with_earlier(self, heads: str) -> str:
        earlier = self.node("Gather", "before", self.integers(len(self.remembered)))
        self.remembered.append(heads)
        return self.node("Concat", self.node("Squeeze", earlier, self.integers(0)), heads, axis=1)

    def _by_distance(self, heads: str, projection: str, distance: str) -> str:
        """Each token's score for its distance from every other. The distances are projected once, here."""
        weight, bias = self._parameters(projection)
        table = (self._relative @ weight.T + bias).reshape(-1, self.head_count, HEAD_WIDTH).transpose(1, 2, 0)
        in_reach = self.node("Slice", self.constant(table), "first", "last", self.integers(2))
        return self.node("GatherElements", self.node("MatMul", heads, in_reach), distance, axis=2)

    def _heads(self, hidden: str, name: str) -> str:
        split = self.node("Reshape", self._linear(hidden, name), self.integers(-1, self.head_count, HEAD_WIDTH))
        return self.node("Transpose", split, perm=[1, 0, 2])

    def _swap(self, heads: str) -> str:
        return self.node("Transpose", heads, perm=[0, 2, 1])

    def _add_and_normalise(self, hidden: str, change: str, name: str) -> str:
        total = self.node("Add", hidden, self._linear(change, f"{name}.dense"))
        return self._normalised(total, f"{name}.LayerNorm")

    def _linear(self, hidden: str, name: str) -> str:
        weight, bias = self._parameters(name)
        return self.node("Add", self.product(hidden, *in_eight_bits(weight)), self.constant(bias))

    def _normalised(self, hidden: str, name: str) -> str:
        return self.node("LayerNormalization", hidden, *map(self.constant, self._parameters(name)), epsilon=EPSILON)

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        return self._weights.tensor(f"{name}.weight"), self._weights.tensor(f"{name}.bias")


def relative_embeddings(weights: Safetensors, reach: int) -> Floats:
    """A row for each distance between two tokens, from the most negative."""
    table = weights.tensor("deberta.encoder.rel_embeddings.weight")
    distances = np.arange(1 - reach, reach)
    beyond = np.log(np.maximum(abs(distances), _NEAR) / _NEAR) / np.log(_FARTHEST / _NEAR)
    buckets = np.minimum(abs(distances), _NEAR) + np.ceil(beyond * (_NEAR - 1)).astype(int)
    rows = table[_ZERO_DISTANCE + np.sign(distances) * buckets]
    weight, bias = (weights.tensor(f"deberta.encoder.LayerNorm.{part}") for part in ("weight", "bias"))
    standard = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + EPSILON)
    return np.asarray(standard * weight + bias, np.float32)
