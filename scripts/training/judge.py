"""Fine-tunes the cross-encoder that judges both games. It needs torch."""

import argparse
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from scripts.training.adapting import AdaptedModel, train
from scripts.training.judge_lessons import Lesson, Lessons
from voicehost.inference import cores
from voicehost.inference.safetensors import Safetensors
from voicehost.judge.meaning import Embedder
from voicehost.judge.meaning.cross_encoder import ADAPTER
from voicehost.judge.meaning.files import find_model
from voicehost.judge.meaning.packing import CLASSES, REACH, Encode, Packed
from voicehost.judge.meaning.pieces import tokenizer_in

RANK, FROZEN_LAYERS = 16, 3
RATE, RATE_TO_REVISE = 1.5e-3, 1e-3
TOKENS, ROWS = 320, 4
SMOOTHING = 0.02
_NO_LABEL = -100


@dataclass
class Row:
    """Several backs and their sayings, side by side. It has a label for each start token."""

    packed: Packed = field(default_factory=Packed)
    answers: list[int] = field(default_factory=list)
    holds: list[bool | None] = field(default_factory=list)


class Judge(AdaptedModel):
    def __init__(self, weights: Safetensors, entails: int, contradicts: int) -> None:
        """Its scores begin as those of the makers' classifier."""
        super().__init__(weights, 0, len(CLASSES) + 1, RANK, FROZEN_LAYERS)
        self._pooler = [torch.from_numpy(weights.tensor(f"pooler.dense.{part}")) for part in ("weight", "bias")]
        classes = torch.from_numpy(weights.tensor("classifier.weight"))
        yes, no, neither = classes[entails], classes[contradicts], classes[3 - entails - contradicts]
        rows = {"yes": yes, "no": (no + neither) / 2, "talk": neither, "unimportant": neither}
        with torch.no_grad():
            self.head.weight.copy_(torch.stack([*(rows.get(name, 0 * yes) for name in CLASSES), yes - rows["no"]]) / 2)
            self.head.bias.copy_(torch.tensor([0.0 if name in ("yes", "no") else -1.5 for name in (*CLASSES, "")]))
        self.features.requires_grad_(False)
        self.norm.requires_grad_(False)
        self.layers[:FROZEN_LAYERS].requires_grad_(False)

    def scores(self, rows: Sequence[Packed]) -> Tensor:
        """For each start token."""
        length = max(map(len, rows))
        pieces = torch.tensor([row.pieces + [0] * (length - len(row)) for row in rows])
        places = torch.tensor([row.places + [0] * (length - len(row)) for row in rows])
        sees = torch.stack([functional.pad(torch.from_numpy(row.sees()), (0, length - len(row)) * 2) for row in rows])
        hidden = self.hidden_states(pieces, torch.zeros(*pieces.shape, 0), places, sees, REACH)
        starts = torch.cat([hidden[at, row.starts] for at, row in enumerate(rows)])
        return torch.as_tensor(self.head(functional.gelu(functional.linear(starts, *self._pooler))))


def rows_of(lessons: Iterable[Lesson], encode: Encode, dice: random.Random) -> list[Row]:
    """Filled as full as may be. A back is repeated only when its sayings overflow a row."""
    by_back = [list(group) for _, group in groupby(sorted(lessons, key=lambda each: each.back), lambda each: each.back)]
    dice.shuffle(by_back)
    rows: list[Row] = []
    for group in by_back:
        dice.shuffle(group)
        back, *costs = _lengths(group, encode)
        waiting = list(zip(group, costs, strict=True))
        while waiting:
            # It is not worth repeating a back for less than its own length of sayings.
            needed = back + max(waiting[0][1], min(back, sum(cost for _, cost in waiting)))
            if not (row := next((row for row in rows[-40:] if len(row.packed) + needed <= TOKENS), None)):
                rows.append(row := Row())
            row.packed.add_back(group[0].back, encode)
            for at, (lesson, cost) in enumerate(list(waiting)):
                if at == 0 or len(row.packed) + cost <= TOKENS:
                    row.packed.add_query(lesson.query, encode)
                    row.answers += [CLASSES.index(lesson.answer), *[_NO_LABEL] * len(lesson.query.ideas)]
                    row.holds += lesson.holds
                    waiting.remove((lesson, cost))
    dice.shuffle(rows)
    return rows


def _lengths(group: Sequence[Lesson], encode: Encode) -> list[int]:
    """Of the back, and then of each saying."""
    packed = Packed()
    packed.add_back(group[0].back, encode)
    ends = [0, len(packed)]
    for lesson in group:
        packed.add_query(lesson.query, encode)
        ends.append(len(packed))
    return [end - start for start, end in pairwise(ends)]


def loss_of(model: Judge, rows: Sequence[Row]) -> Tensor:
    scores = model.scores([row.packed for row in rows])
    answers = torch.tensor([answer for row in rows for answer in row.answers])
    holds = torch.tensor([-1.0 if held is None else float(held) for row in rows for held in row.holds])
    known = holds >= 0
    by_class = functional.cross_entropy(scores[:, :-1], answers, reduction="sum", label_smoothing=SMOOTHING)
    by_idea = functional.binary_cross_entropy_with_logits(scores[known, -1], holds[known], reduction="sum")
    return (by_class + by_idea) / (10 * len(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ADAPTER)
    parser.add_argument("--revise", action="store_true", help="start from the adapter that ships")
    options = parser.parse_args()
    files, embedder = find_model("judge"), find_model("minilm")
    assert files and embedder, "Run `voicehost models get` first."
    dice, lessons, encode = random.Random(int(options.revise)), Lessons(Embedder(embedder)), tokenizer_in(files).encode
    torch.manual_seed(0)
    torch.set_num_threads(cores())
    model = Judge(Safetensors(files.verified("model.safetensors")), entails=0, contradicts=2)
    if options.revise:
        model.load(ADAPTER)
    rows = rows_of(lessons.one_pass(dice), encode, dice)
    batches = [rows[at : at + ROWS] for at in range(0, len(rows), ROWS)]
    train(model, batches, lambda batch: loss_of(model, batch), RATE_TO_REVISE if options.revise else RATE)
    model.save(options.output)


if __name__ == "__main__":
    main()
