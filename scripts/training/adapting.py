"""Fine-tunes a DeBERTa model with a low-rank adapter (LoRA). Only this needs torch.

The forward pass is that of voicehost/judge/meaning/deberta.py, in batches.
"""

import ctypes
import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicehost.inference.safetensors import Safetensors
from voicehost.judge.meaning.deberta import EPSILON, HEAD_WIDTH, relative_embeddings

Batch = TypeVar("Batch")
WARM_UP = 0.04
_CACHED_PAIRS = 100_000
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


class LowRank(nn.Module):
    """Frozen linear maps side by side, with a trained change of low rank. A rank of 0 leaves them as they are."""

    def __init__(self, weights: Safetensors, names: Sequence[str], rank: int) -> None:
        super().__init__()
        self.names = names
        self.weight = _joined(weights, names, "weight").bfloat16()
        self.bias = nn.Parameter(_joined(weights, names, "bias"))
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / math.sqrt(inputs))
        self.up = nn.Parameter(torch.zeros(outputs, rank))
        self.requires_grad_(rank > 0)

    def forward(self, rows: Tensor) -> Tensor:
        frozen = functional.linear(rows, self.weight, self.bias.bfloat16())
        if not len(self.down):
            return frozen
        return frozen.addmm_(rows @ self.down.bfloat16().T, self.up.bfloat16().T)

    def changes(self) -> dict[str, Tensor]:
        parts = zip(self.names, self.up.chunk(len(self.names)), self.bias.chunk(len(self.names)), strict=True)
        return {
            f"{name}.{key}": tensor
            for name, up, bias in parts
            for key, tensor in (("weight.up", up), ("weight.down", self.down), ("bias", bias))
        }


class Norm(nn.Module):
    def __init__(self, weights: Safetensors, name: str) -> None:
        super().__init__()
        self.weight, self.bias = (_joined(weights, [name], part) for part in ("weight", "bias"))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, self.weight.shape, self.weight, self.bias, EPSILON).bfloat16()


class Layer(nn.Module):
    def __init__(self, weights: Safetensors, name: str, rank: int) -> None:
        super().__init__()
        parts = [f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        self.attend = LowRank(weights, parts, rank)
        self.mix, self.widen, self.narrow = (
            LowRank(weights, [f"{name}.{part}.dense"], rank) for part in ("attention.output", "intermediate", "output")
        )
        self.first_norm = Norm(weights, f"{name}.attention.output.LayerNorm")
        self.second_norm = Norm(weights, f"{name}.output.LayerNorm")

    def forward(self, rows: Tensor, relative: Tensor, distance: Tensor, barred: Tensor) -> Tensor:
        size, length, _ = distance.shape
        projected, positions = self.attend(torch.cat([rows, relative])).split([len(rows), len(relative)])
        sequences = projected.view(size, length, 3, -1, HEAD_WIDTH).permute(0, 2, 3, 1, 4).contiguous()
        position_query, position_key, _ = (
            positions.view(len(relative), 3, -1, HEAD_WIDTH).permute(1, 2, 0, 3).contiguous()
        )
        # A few at a time, so that their scores stay in the processor's cache.
        parts = (each.split(max(1, _CACHED_PAIRS // length**2)) for each in (sequences, distance, barred))
        mixed = torch.cat([_attended(*part, position_query, position_key) for part in zip(*parts, strict=True)])
        rows = self.first_norm(rows + self.mix(mixed.transpose(1, 2).reshape(rows.shape)))
        return self.second_norm(rows + self.narrow(functional.gelu(self.widen(rows))))


def _attended(
    sequences: Tensor, distance: Tensor, barred: Tensor, position_query: Tensor, position_key: Tensor
) -> Tensor:
    query, key, value = sequences.unbind(1)
    scores, places = query @ key.mT, distance[:, None].expand(-1, query.shape[1], -1, -1)
    scores += _Gather.apply(query @ position_key.mT, 3, places)
    scores += _Gather.apply(position_query @ key.mT, 2, places)
    return torch.add(barred[:, None], scores, alpha=1 / math.sqrt(3 * HEAD_WIDTH)).softmax(-1) @ value


class _Gather(torch.autograd.Function):
    """Torch's own goes by way of float32, which takes a fifth of the whole training."""

    @staticmethod
    def forward(context: Any, source: Tensor, axis: int, places: Tensor) -> Tensor:
        context.given = source.shape, axis, places
        return source.view(torch.int16).gather(axis, places).view(torch.bfloat16)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        shape, axis, places = context.given
        return gradient.new_zeros(shape).scatter_add_(axis, places, gradient), None, None


class AdaptedModel(nn.Module):
    """Gives `outputs` scores for each token, from its piece and its `features`."""

    def __init__(self, weights: Safetensors, features: int, outputs: int, rank: int, frozen: int = 0) -> None:
        """The `frozen` lowest layers learn nothing, which saves going back through them."""
        super().__init__()
        self._weights = weights
        self._words = torch.from_numpy(weights.tensor("deberta.embeddings.word_embeddings.weight"))
        width = self._words.shape[1]
        count = sum(name.endswith("intermediate.dense.bias") for name in weights.names)
        self.features = nn.Parameter(torch.randn(features, width) * 0.01)
        self.norm = Norm(weights, "deberta.embeddings.LayerNorm")
        self.layers = nn.ModuleList(
            Layer(weights, f"deberta.encoder.layer.{at}", rank * (at >= frozen)) for at in range(count)
        )
        self.head = nn.Linear(width, outputs)
        self._relative: dict[int, Tensor] = {}

    def forward(self, pieces: Tensor, features: Tensor) -> Tensor:
        """A piece of 0 is padding."""
        places = torch.arange(pieces.shape[1]).expand_as(pieces)
        return self.head(self.hidden_states(pieces, features, places, (pieces != 0)[:, None], pieces.shape[1]))

    def hidden_states(self, pieces: Tensor, features: Tensor, places: Tensor, sees: Tensor, reach: int) -> Tensor:
        if reach not in self._relative:
            self._relative[reach] = torch.from_numpy(relative_embeddings(self._weights, reach)).bfloat16()
        distance = (places[:, :, None] - places[:, None]).clamp(1 - reach, reach - 1) + reach - 1
        barred = (~sees * -1e4).bfloat16()
        rows = self.norm((self._words[pieces] + features @ self.features).flatten(0, 1))
        for layer in self.layers:
            rows = layer(rows, self._relative[reach], distance, barred)
        return rows.float().view(*pieces.shape, -1)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{name: tensor.detach().half().numpy() for name, tensor in self._trained().items()})

    def load(self, path: Path) -> None:
        with np.load(path) as stored, torch.no_grad():
            for name, tensor in self._trained().items():
                tensor.copy_(torch.from_numpy(stored[name]))

    def _trained(self) -> dict[str, Tensor]:
        tensors = {"features": self.features, "head.weight": self.head.weight, "head.bias": self.head.bias}
        for part in self.modules():
            tensors |= part.changes() if isinstance(part, LowRank) and len(part.down) else {}
        return tensors


def train(model: nn.Module, batches: Sequence[Batch], loss_of: Callable[[Batch], Tensor], rate: float) -> None:
    """One pass, with the rate rising briefly and then falling to nothing. Muon learns faster here than Adam."""
    _keep_freed_memory()
    low_rank = {part for each in model.modules() if isinstance(each, LowRank) for part in (each.up, each.down)}
    learnt = [part for part in model.parameters() if part.requires_grad]
    matrices, rest = ([part for part in learnt if (part in low_rank) == side] for side in (True, False))
    optimisers = (
        torch.optim.Muon(matrices, rate, weight_decay=0.02, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), fused=True),
    )
    started, losses = time.monotonic(), []
    for step, batch in enumerate(batches, 1):
        loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / (WARM_UP * len(batches)), 1 - (step - 1) / len(batches))
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if step % 100 == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"{step} of {len(batches)} steps, {minutes:.1f} min: loss {np.mean(losses[-100:]):.3f}", flush=True)


def _keep_freed_memory() -> None:
    """Or else glibc hands each large tensor back to the system, and every step pays for fresh pages."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def _joined(weights: Safetensors, names: Sequence[str], part: str) -> Tensor:
    return torch.cat([torch.from_numpy(weights.tensor(f"{name}.{part}")) for name in names])
