"""From the end of an answer to the first sound of the reply, measured on a recording of a real sound server.

Options: `--product-only`, `--most N` turns of each kind, `--only picks|connections|questions`, and `--log FILE` for
the time of each of the host's stages.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np

from scripts.benchmarks import question_cases, sayings, scenes
from scripts.benchmarks.baselines import PlainMoonshine, PlainParakeet
from scripts.benchmarks.judging_cases import unseen_cases
from scripts.benchmarks.live_table import speech_span
from scripts.benchmarks.plain_host import PlainHost
from scripts.benchmarks.real_host import Environment, RealHost, play, real_host, sound_server
from scripts.benchmarks.tables import print_table
from voicehost.audio.files import write_recording
from voicehost.audio.samples import RATE, Samples, Sound
from voicehost.audio.signals import convolve
from voicehost.decks.card import Card
from voicehost.dialogue.judging import Judge
from voicehost.games.gomental.cards import OddCard
from voicehost.inference import cores
from voicehost.judge.meaning import load_meaning

_CARDS = (("Bird", "Cat", "Dog", "House"), ("Bed", "Tree", "Marvin", "Sheila"))
_THINKING_SECONDS, _SECONDS_FOR_A_REPLY = 0.8, 2.0
_VOICE = "piper:ljspeech"
_AUDIBLE = 0.02


@dataclass(frozen=True)
class Turn:
    card: Card
    asking: str
    samples: Samples


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--product-only", action="store_true")
    parser.add_argument("--most", type=int, default=20)
    parser.add_argument("--only")
    parser.add_argument("--log")
    options, rows = parser.parse_args(), []
    for name, turns in _sets(options.most):
        if options.only in (None, name.lower()):
            ours = list(_product(turns, ("--log", options.log) if options.log else ()))
            rows.append(_row(name, "voicehost", ours, ours, len(turns)))
            rivals = {"Plain Moonshine": PlainMoonshine, "Plain Parakeet": lambda: PlainParakeet(cores())}
            for rival, ears in () if options.product_only else rivals.items():
                rows.append(_row(name, rival, list(_plain_pipeline(PlainHost(ears()), turns)), ours, len(turns)))
    print_table(["Answers", "Pipeline", "Replies", "Median", "95th percentile", "voicehost's share of each"], rows)


def _sets(most: int) -> Iterator[tuple[str, list[Turn]]]:
    """Real speakers' picks, and sentences in the speaker's own words."""
    rng = sayings.seeded("replies")
    spoken = [(clip, items) for clip in scenes.words("held_out") for items in _CARDS if clip.text.title() in items]
    picks = [
        Turn(OddCard(id="", items=items, odd=items[number % 4], connection="Words"), "odd", clip.samples)
        for number, (clip, items) in enumerate(sayings.some(spoken, most, rng))
    ]
    yield "Picks", picks
    connections = [(c.card, c.said) for c in unseen_cases() if (c.asking, c.kind) == ("connection", "paraphrase")]
    questions = [(c.card, c.said) for c in question_cases.fresh_cases() if c.kind == "paraphrase"]
    for name, asking, cases in (("Connections", "connection", connections), ("Questions", "question", questions)):
        chosen = cases[:most] if asking == "question" else sayings.some(cases, most, rng)
        yield name, [Turn(card, asking, scenes.synthetic(said, _VOICE).samples) for card, said in chosen]


def _row(name: str, pipeline: str, delays: list[float], ours: list[float], turns: int) -> list[object]:
    print(name, pipeline, [round(delay * 1000) for delay in delays], file=sys.stderr)
    theirs, own = (np.percentile(times, [50, 95]) for times in (delays, ours))
    shares = "" if delays is ours else " and ".join(f"{ratio:.2f}" for ratio in own / theirs)
    return [name, pipeline, f"{len(delays)} of {turns}", *(f"{delay * 1000:.0f} ms" for delay in theirs), shares]


def _plain_pipeline(host: PlainHost, turns: list[Turn]) -> Iterator[float]:
    done, judge = threading.Event(), Judge(load_meaning())  # A judge that has not met these sayings.
    with sound_server() as server, mock.patch.dict(os.environ, server):
        (listener := threading.Thread(target=host.listen, args=(done,))).start()
        try:
            for turn in turns:
                if turn.asking != "odd":
                    host.ask = judge.ask_about(turn.card, turn.asking)
                    host.ask.prepare()
                host.listening.wait()
                if delay := _delay(server, turn.samples):
                    yield delay
        finally:
            done.set()
            listener.join()


def _product(turns: list[Turn], options: tuple[str, ...]) -> Iterator[float]:
    """A riddle serves for all its turns. The host talks quickly, and each order cuts it short."""
    is_riddle = turns[0].asking == "question"
    game, rule = ("mindmaze", "variant=basic") if is_riddle else ("gomental", "track=999")
    names = [turn.card.id if is_riddle else f"turn{at}" for at, turn in enumerate(turns)]
    cards = {name: turn.card for name, turn in zip(names, turns, strict=True)} | {"spare": turns[0].card}
    with tempfile.TemporaryDirectory() as folder, sound_server() as server:
        deck = Path(folder) / "deck.toml"
        deck.write_text(f'game = "{game}"\n' + "".join(_card(card, name) for name, card in cards.items()))
        arguments = ("play", game, "--players", "Ann,Bob,Cy", "--deck", deck, "--in-order", "--set", rule)
        with real_host(server, *arguments, *options, "--voice", "piper", settings="speed = 2.0") as host:
            host.next()
            for name, turn in zip(names, turns, strict=True):
                _bring_to(host, name, turn.asking)
                time.sleep(_THINKING_SECONDS)
                if delay := _delay(server, turn.samples):
                    yield delay


def _bring_to(host: RealHost, card: str, asking: str) -> None:
    """The host gives its state only when it stops talking, and a pause is the quickest way to that."""
    if asking == "question":
        host.type("/scores")
    else:
        host.type("/pause")
        while (state := host.next())["asking"] != "paused":
            pass
        host.type("\n".join(["/resume", *["/skip"] * (state["card"] != card), *["/right"] * (asking == "connection")]))
    while (state := host.next())["card"] != card or state["asking"] != asking:
        if not host.has_more(_THINKING_SECONDS):
            is_aside = state["asking"] in ("confirm", "vote")
            host.type("/no" if is_aside else "/skip" if state["card"] != card else "/right")


def _card(card: Card, name: str) -> str:
    fields = ("items", "odd", "connection", "accept", "reject", "story", "solution", "key", "yes", "no", "unimportant")
    lines = (f"{field} = {json.dumps(getattr(card, field))}\n" for field in fields if getattr(card, field, None))
    return f'[[card]]\nid = "{name}"\n' + "".join(lines)


def _delay(server: Environment, samples: Samples) -> float | None:
    """None if no reply began in time."""
    samples = scenes.at_loudness(samples, 0.1)
    record = ["parec", "--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
    with tempfile.TemporaryDirectory() as folder:
        said, taped = Path(folder, "said.wav"), Path(folder, "room.raw")
        write_recording(said, Sound(samples, RATE))
        with taped.open("wb") as file, subprocess.Popen(record, env=server, stdout=file) as tape:
            time.sleep(0.2)
            play(server, said).wait()
            deadline, so_far = time.monotonic() + _SECONDS_FOR_A_REPLY, taped.stat().st_size // 4
            while time.monotonic() < deadline and np.abs(np.fromfile(taped, np.float32)[so_far:]).max(initial=0) < 0.1:
                time.sleep(0.1)
            tape.terminate()
        room = np.fromfile(taped, np.float32)
    start = int(convolve(room, samples[::-1]).argmax()) - len(samples) + 1
    room[start : start + len(samples)] -= samples
    reply = np.flatnonzero(np.abs(room[start + speech_span(samples)[1] :]) > _AUDIBLE)
    return reply[0] / RATE if len(reply) else None


if __name__ == "__main__":
    main()
