"""Putting recordings through a pipeline, and tabling what it made of them."""

import argparse
import os
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from unittest import mock

import numpy as np

from scripts.benchmarks.baselines import PlainParakeet
from scripts.benchmarks.sayings import JUDGE, MEANING
from scripts.benchmarks.tables import print_table, share
from voicehost.audio.samples import Samples
from voicehost.dialogue.ask import Ask
from voicehost.models.catalogue import installed
from voicehost.speech.hearing import Heard, Recogniser
from voicehost.speech.recognition.recognisers import VOSK_MODEL, load_recogniser
from voicehost.understanding.readings import warm_up


@dataclass(frozen=True)
class Trial:
    kind: str
    samples: Samples
    ask: Ask
    answer: str = ""
    """The right ruling. Empty when nothing should be taken."""
    harmless: tuple[str, ...] = ()
    """Other rulings that are not counted as wrong."""


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)

    def shares(self, *outcomes: str) -> str:
        return " / ".join(share(self.outcomes[outcome], self.outcomes.total()) for outcome in outcomes)


Pipeline = Callable[[Trial], str]


def chosen_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("--part", choices=("held_out", "tuning"), default="held_out")
    parser.add_argument("--room", choices=("kitchen", "dining"), default="kitchen", help="for the held-out part")
    parser.add_argument("--product-only", action="store_true")
    parser.add_argument("--only", default="", help="a pattern for the names of the rows to run")
    parser.add_argument("--most", type=int, default=1000, help="clips of each kind, spread evenly, for a quick run")
    return parser.parse_known_args()[0]


def as_in_a_game(recogniser: Recogniser, trial: Trial) -> str:
    return _ruled(trial, recogniser.hear(trial.samples, trial.ask.expected))


def by_transcript(baseline: PlainParakeet, trial: Trial) -> str:
    return _ruled(trial, Heard(baseline.transcribe(trial.samples)))


def without_parakeet() -> Recogniser:
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, VOICEHOST_MODELS=empty):
        return load_recogniser("moonshine")


def pipelines(product_only: bool) -> dict[str, Pipeline]:
    found: dict[str, Pipeline] = {"voicehost": partial(as_in_a_game, load_recogniser("moonshine"))}
    if not product_only:
        found["Without Parakeet"] = partial(as_in_a_game, without_parakeet())
        found["Plain Parakeet"] = partial(by_transcript, PlainParakeet())
        if installed(VOSK_MODEL):
            found["With Vosk"] = partial(as_in_a_game, load_recogniser("vosk"))
    return found


def thinned(trials: Sequence[Trial], most: int, only: str = "") -> list[Trial]:
    kinds: dict[str, list[int]] = defaultdict(list)
    for at, trial in enumerate(trials):
        if re.search(only, trial.kind):
            kinds[trial.kind].append(at)
    kept = {some[step * len(some) // most] for some in kinds.values() for step in range(most)}
    return [trials[at] for at in sorted(kept)]


def compare(trials: Sequence[Trial], rivals: Mapping[str, Pipeline], timed: Sequence[str] = ()) -> None:
    """Prints the answers, what is no answer, and the CPU time of the `timed` kinds."""
    results = [_measured(trials, pipeline) for pipeline in rivals.values()]
    for heading, has_answer, outcomes in (
        ("Answers: right / wrong / ignored", True, ("right", "wrong", "none")),
        ("No answer: taken / asked about", False, ("wrong", "unsure")),
    ):
        counts = Counter(trial.kind for trial in trials if bool(trial.answer) == has_answer)
        rows = ([kind, counts[kind], *(tally[kind].shares(*outcomes) for tally in results)] for kind in sorted(counts))
        if counts:
            print_table([heading, "Clips", *rivals], rows)
    kinds = {trial.kind for trial in trials}
    times = ([kind, *(_milliseconds(tally[kind].seconds) for tally in results)] for kind in timed if kind in kinds)
    print_table(["CPU, ms: median / 95th percentile", *rivals], times)


def _ruled(trial: Trial, heard: Heard) -> str:
    return JUDGE.rule_on(heard, trial.ask).got


def _measured(trials: Sequence[Trial], pipeline: Pipeline) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    warm_up(MEANING)
    for trial in trials:
        trial.ask.prepare()  # A game does this while the card is read.
        started = time.process_time()
        got = pipeline(trial)
        tallies[trial.kind].seconds.append(time.process_time() - started)
        missed = got if got in ("unsure", "none") else "harmless" if got in trial.harmless else "wrong"
        tallies[trial.kind].outcomes["right" if got == trial.answer else missed] += 1
    return tallies


def _milliseconds(seconds: list[float]) -> str:
    return " / ".join(f"{1000 * value:.0f}" for value in np.percentile(seconds, [50, 95]))
