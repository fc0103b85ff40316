"""The time that each stage of a turn takes on this machine."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from voicehost.audio.samples import RATE
from voicehost.audio.signals import at_rate
from voicehost.dialogue.judging import Judge
from voicehost.doctor.findings import Finding, impersonal
from voicehost.games.gomental.cards import OddCard
from voicehost.judge.meaning import Meaning
from voicehost.speech.hearing import Heard, Recogniser
from voicehost.speech.recognition.parakeet.loading import ParakeetLoader
from voicehost.speech.recognition.recogniser import RescoringRecogniser
from voicehost.speech.voices.voice import Voice

Result = TypeVar("Result")

SLOW_SECONDS = 2.0
_CARD = OddCard(id="doctor", items=("Trumpet", "Violin", "Cello", "Guitar"), odd="Trumpet", connection="Strings")
_SLOW = "Close other programs, and check the power supply and the cooling."


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def check_stages(voice: Voice, recogniser: Recogniser, meaning: Meaning) -> Iterator[Finding]:
    sound, seconds = timed(lambda: voice.render("I think it's the trumpet."))
    yield _speed(f"{voice.name} renders {sound.seconds:.1f} s of speech", seconds, "Try --voice pyttsx3.")

    ask = Judge(meaning).ask_about(_CARD, "connection")
    expected = Judge(meaning).ask_about(_CARD, "odd").expected
    if isinstance(recogniser, RescoringRecogniser):
        yield check_parakeet(recogniser.parakeet)
    recogniser.prepare(expected)
    heard, seconds = timed(lambda: recogniser.hear(np.pad(at_rate(sound), RATE // 4), expected))
    yield _speed(f"{recogniser.name} recognises it", seconds)
    if _CARD.odd.lower() not in heard.text.lower():
        text = f'It heard "{heard.text}" for "I think it\'s the trumpet". Try another --recognizer.'
        yield Finding("warning", "Recogniser", text)

    yield impersonal("ok", "Speed", f"The first card is studied in {timed(ask.prepare)[1]:.2f} s.")
    yield _speed("A connection is judged", timed(lambda: Judge(meaning).rule_on(Heard("You pluck them"), ask))[1])


def check_parakeet(parakeet: ParakeetLoader) -> Finding:
    parakeet.test_again()
    timing = [] if parakeet.seconds is None else [f"Parakeet hears a sentence of 4 s in {parakeet.seconds:.2f} s."]
    if not parakeet.why_not:
        return impersonal("ok", "Speed", timing[0])
    return Finding(
        "warning", "Recogniser", " ".join([*timing, parakeet.why_not]), " ".join([*timing, "Parakeet is off."])
    )


def _speed(stage: str, seconds: float, fix: str = _SLOW) -> Finding:
    if seconds > SLOW_SECONDS:
        return impersonal("warning", "Speed", f"{stage} in {seconds:.2f} s, which the table will notice. {fix}")
    return impersonal("ok", "Speed", f"{stage} in {seconds:.2f} s.")
