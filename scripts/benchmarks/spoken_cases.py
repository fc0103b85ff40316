"""The judges' unseen cases, spoken by synthetic voices and heard by the recogniser: what that loses, and the time."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from scripts.benchmarks import question_cases, scenes
from scripts.benchmarks.judging_cases import OUTCOMES, answers, outcome, product, shares, unseen_cases
from scripts.benchmarks.tables import print_table, share
from voicehost.dialogue.cases import Case
from voicehost.dialogue.judging import Judge, Outcome
from voicehost.judge.meaning import load_meaning
from voicehost.speech.hearing import Recogniser
from voicehost.speech.recognition.recognisers import load_recogniser
from voicehost.understanding.readings import warm_up

ROWS = 120
VOICES = ("piper:ljspeech", "flite:slt")


@dataclass
class Run:
    outcomes: Counter[Outcome | None] = field(default_factory=Counter)
    ignored: int = 0
    """Wrong rows on which the host did nothing, so that the player only has to say it again."""
    recognising: list[float] = field(default_factory=list)
    judging: list[float] = field(default_factory=list)


def _sets() -> Iterator[tuple[str, list[Case]]]:
    """A fixed sample of each set. Rows that are written as mishearings are left out, as nobody says them."""
    unseen = unseen_cases()
    questions = [
        Case(case.card, "question", case.said, case.expect, case.kind) for case in question_cases.fresh_cases()
    ]
    sets = {
        "Picks": answers(unseen, "odd"),
        "Connections": answers(unseen, "connection"),
        "Riddle questions": questions,
    }
    for name, cases in sets.items():
        sayable = [case for case in cases if case.kind != "misheard"]
        yield name, sorted(random.Random(0).sample(sayable, min(ROWS, len(sayable))), key=lambda case: case.card.id)


def _spoken(cases: list[Case], recogniser: Recogniser, judge: Judge) -> Run:
    """The voices take turns. Work on the card is not timed, as a game does it while the card is read."""
    run = Run()
    for number, case in enumerate(cases):
        samples = scenes.with_silence(scenes.synthetic(case.said, VOICES[number % len(VOICES)]).samples, 0.3)
        ask = judge.ask_about(case.card, case.asking)
        ask.prepare()
        started = time.process_time()
        heard = recogniser.hear(samples, ask.expected)
        recognised = time.process_time()
        got = judge.rule_on(heard, ask).got
        run.judging.append(time.process_time() - recognised)
        run.recognising.append(recognised - started)
        run.outcomes[outcome(case, got)] += 1
        run.ignored += got == "none" and outcome(case, got) == "wrong"
    return run


def _milliseconds(seconds: list[float]) -> str:
    return " / ".join(f"{value * 1000:.0f}" for value in np.percentile(seconds, [50, 95]))


def main() -> None:
    recogniser, meaning = load_recogniser("moonshine"), load_meaning()
    warm_up(meaning)
    judge, as_text = Judge(meaning), product(meaning)
    accuracy, times = [], []
    for name, cases in _sets():
        # Speech goes first, so that the timed judging finds nothing in the models' caches.
        run = _spoken(cases, recogniser, judge)
        as_speech = " / ".join(share(run.outcomes[result], len(cases)) for result in OUTCOMES)
        accuracy.append([name, len(cases), shares(cases, as_text), as_speech, share(run.ignored, len(cases))])
        slower = sum(judging > hearing for judging, hearing in zip(run.judging, run.recognising, strict=True))
        times.append([name, _milliseconds(run.recognising), _milliseconds(run.judging), share(slower, len(cases))])
    print_table(["Correct / unsure / wrong", "Rows", "As text", "As speech", "Wrong only by being ignored"], accuracy)
    print_table(["CPU ms, median / 95th percentile", "Recognising", "Judging", "Judging took longer"], times)


if __name__ == "__main__":
    main()
