"""Trains the tagger on scripts/corpus/fit, and writes voicehost/understanding/tagger.npz.

Run it as `python -m scripts.training.tagger`, after `pip install torch`. One pass over composed sayings is followed by
short revisions, which dwell on the lessons that it still misreads.
"""

import argparse
import io
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from scripts.training.adapting import AdaptedModel, train
from scripts.training.composing import Composer
from scripts.training.corpus import Row
from scripts.training.dealing import Dealer, Example
from voicehost.inference import cores
from voicehost.inference.safetensors import Safetensors
from voicehost.judge.meaning.files import find_model
from voicehost.judge.meaning.pieces import tokenizer_in
from voicehost.understanding.acts import ACTS
from voicehost.understanding.tagger import ADAPTER, FEATURES, ROLES, input_for

SAYINGS = 160_000
BATCH = 64
RANK = 32
RATE = 3e-3
SMOOTHING = 0.005
SHARES = 2
"""The sayings are composed in so many parts, side by side."""
SAYINGS_IN_REVISION, RATES_IN_REVISION = 18_000, (8e-4, 8e-4, 2.5e-4)
REPEATS, LEARNT = 8, 0.07
"""A lesson whose loss is higher than this is revised so many times."""
NO_LABEL = -100


@dataclass(frozen=True)
class Arrays:
    """Each has a row for each piece. Only the first piece of a word has labels."""

    pieces: NDArray
    features: NDArray
    acts: NDArray
    roles: NDArray
    opens: NDArray
    weights: NDArray


def arrays_of(example: Example, encode: Callable[[str], list[int]]) -> Arrays:
    given = input_for(example.words, example.situation, example.behind, encode)
    acts, roles = (np.full(len(given.pieces), NO_LABEL) for _ in range(2))
    opens, weights = (np.zeros(len(given.pieces), np.float32) for _ in range(2))
    for at, label in zip(given.firsts, example.labels, strict=False):
        acts[at], opens[at] = ACTS.index(label.act), label.opens
        # A role is learnt as if the clause meant something, so that a doubtful clause still has its subject.
        roles[at] = NO_LABEL if label.act in ("chatter", "dropped") else ROLES.index(label.role)
        weights[at] = label.clause_length**-0.5
    return Arrays(np.array(given.pieces), given.features > 0, acts, roles, opens, weights)


def examples_from(seed: int, count: int) -> list[Arrays]:
    dice = random.Random(seed)
    dealer, encode = Dealer(dice), tokenizer_in(find_model("nli")).encode
    return [arrays_of(example, encode) for row in Composer(dice).rows(count) if (example := dealer.deal(row))]


def batches_of(examples: Sequence[Arrays], dice: random.Random) -> list[Sequence[Arrays]]:
    """Of like length, to waste little on padding."""
    batches: list[Sequence[Arrays]] = []
    for start in range(0, len(examples), 16 * BATCH):
        alike = sorted(examples[start : start + 16 * BATCH], key=lambda example: len(example.pieces))
        batches += [alike[at : at + BATCH] for at in range(0, len(alike), BATCH)]
    dice.shuffle(batches)
    return batches


def losses_of(model: AdaptedModel, batch: Sequence[Arrays], smoothing: float) -> tuple[Tensor, Tensor]:
    """Each example's loss, and its weight."""

    def padded(field: str, value: int = 0) -> Tensor:
        return pad_sequence(
            [torch.from_numpy(getattr(each, field)) for each in batch], batch_first=True, padding_value=value
        )

    scores = model(padded("pieces"), padded("features").float()).flatten(0, 1)
    acts, roles, opens = scores.split([len(ACTS), len(ROLES), 1], dim=1)
    losses = (
        functional.cross_entropy(acts, padded("acts", NO_LABEL).flatten(), reduction="none", label_smoothing=smoothing)
        + functional.cross_entropy(roles, padded("roles", NO_LABEL).flatten(), reduction="none")
        + functional.binary_cross_entropy_with_logits(opens[:, 0], padded("opens").flatten(), reduction="none") / 2
    )
    weights = padded("weights")
    return (losses.view_as(weights) * weights).sum(1) / weights.sum(1), weights.sum(1)


def lessons_not_learnt(model: AdaptedModel) -> list[Arrays]:
    """Each of them several times over, with other names and items."""
    dice = random.Random(0)
    composer, dealer, encode = Composer(dice), Dealer(dice), tokenizer_in(find_model("nli")).encode

    def dealt(rows: Sequence[Row]) -> list[tuple[Row, Arrays]]:
        placed = (composer.placed(row) if row.situation in ("any", "check") else row for row in rows)
        examples = zip(rows, map(dealer.deal, placed), strict=True)
        return [(row, arrays_of(example, encode)) for row, example in examples if example]

    trials = sorted(dealt(composer.lessons * 2), key=lambda trial: len(trial[1].pieces))
    with torch.no_grad():
        batches = ([arrays for _, arrays in trials[at : at + BATCH]] for at in range(0, len(trials), BATCH))
        losses = torch.cat([losses_of(model, batch, 0)[0] for batch in batches])
    missed = list(dict.fromkeys(row for (row, _), loss in zip(trials, losses, strict=True) if loss > LEARNT))
    print(f"{len(missed)} of {len(composer.lessons)} lessons are to be revised", flush=True)
    return [arrays for _, arrays in dealt(missed * REPEATS)]


def composed(count: int, first_seed: int) -> list[Arrays]:
    with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:
        shares = pool.map(examples_from, range(first_seed, first_seed + SHARES), [count // SHARES] * SHARES)
        return [example for share in shares for example in share]


def learn(model: AdaptedModel, examples: list[Arrays], rate: float) -> None:
    def loss_of(batch: Sequence[Arrays]) -> Tensor:
        losses, weights = losses_of(model, batch, SMOOTHING)
        return losses @ weights / weights.sum()

    dice = random.Random(0)
    dice.shuffle(examples)
    train(model, batches_of(examples, dice), loss_of, rate)


def load(model: AdaptedModel, path: Path) -> bool:
    """True if there are new acts. Each of those starts from the mean of the old ones' weights."""
    with np.load(path) as file:
        stored = dict(file)
    known = stored["acts"].tobytes().decode().split()
    for name in ("head.weight", "head.bias"):
        acts, others = np.split(stored[name], [len(known)])
        rows = [acts[known.index(act)] if act in known else acts.mean(0) for act in ACTS]
        stored[name] = np.concatenate([np.stack(rows), others])
    np.savez(grown := io.BytesIO(), **stored)
    model.load(io.BytesIO(grown.getvalue()))
    return not set(ACTS) <= set(known)


def save(model: AdaptedModel, path: Path) -> None:
    """With the names of its acts, as bytes, since the host reads every array as numbers."""
    model.save(path)
    with np.load(path) as file:
        stored = dict(file)
    np.savez_compressed(path, **stored, acts=np.frombuffer(" ".join(ACTS).encode(), np.uint8))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--revise", action="store_true", help="only revise the adapter that ships, once")
    parser.add_argument("--seed", type=int, default=0, help="another number revises on other sayings")
    parser.add_argument("--output", type=Path, default=ADAPTER)
    options = parser.parse_args()
    files = find_model("nli")
    assert files, "Run `voicehost models get` first."
    torch.manual_seed(0)
    torch.set_num_threads(cores())
    weights = Safetensors(files.verified("model.safetensors"))
    model = AdaptedModel(weights, len(FEATURES), len(ACTS) + len(ROLES) + 1, RANK)
    if options.revise:
        rates = RATES_IN_REVISION[:1] if load(model, ADAPTER) else RATES_IN_REVISION[-1:]
    else:
        rates = RATES_IN_REVISION
        learn(model, composed(SAYINGS, 0), RATE)
    for revision, rate in enumerate(rates, options.seed + 1):
        others = composed(SAYINGS_IN_REVISION, revision * SHARES)
        learn(model, lessons_not_learnt(model) + others, rate)
    save(model, options.output)


if __name__ == "__main__":
    main()
