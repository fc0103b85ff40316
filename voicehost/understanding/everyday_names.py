"""An item by another name: "the fridge" for Refrigerator. scripts/training/everyday_names.py fits the scorer."""

import math
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.distance import Prefix

from voicehost.judge.meaning import CrossEncoder, Embedder
from voicehost.judge.meaning.packing import Query
from voicehost.judge.scorer import Features, read_scorers

WEIGHTS = Path(__file__).with_suffix(".json")
_WORTH_COMPARING, _WORTH_ASKING = 0.3, 0.5
_LEAD = 0.07
"""A word that is about as like two items, as "pawn" is like Rook and Knight, is only another of their kind."""
_MOST_COMPARED = 2


def items_called(said: str, items: Sequence[str], embedder: Embedder, judge: CrossEncoder) -> dict[str, float]:
    """Each with its share of the chance. "The bird" is no name for either of two birds."""
    spoken, *vectors = embedder.embed([said, *items])
    nearest = sorted(zip((float(spoken @ vector) for vector in vectors), items, strict=True), reverse=True)
    if nearest[1:] and nearest[0][0] - nearest[1][0] < _LEAD:
        return {}
    scorer = read_scorers(WEIGHTS)["same thing"]
    chances = {
        item: scorer.chance(features(said, item, embedder, judge))
        for likeness, item in nearest[:_MOST_COMPARED]
        if likeness >= _WORTH_COMPARING
    }
    likely = {item: chance for item, chance in chances.items() if chance >= _WORTH_ASKING}
    return {item: chance * chance / sum(likely.values()) for item, chance in likely.items()}


def features(said: str, item: str, embedder: Embedder, judge: CrossEncoder) -> Features:
    spoken, written = embedder.embed([said, item])
    entailed = judge.chances("", Query(f"it is the {said}", f"it is the {item.lower()}.")).of["yes"]
    return {
        "likeness": float(spoken @ written),
        "entailed": math.log((entailed + 1e-4) / (1 - entailed + 1e-4)),
        "same start": Prefix.similarity(said, item.lower()) / len(said),
    }
