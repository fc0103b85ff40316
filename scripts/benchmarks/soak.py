"""Hours of noisy play through the whole path, faster than real time. It exits 1 on a fault, a stuck game or a leak.

An argument gives the minutes to play, in place of 180.
"""

import itertools
import os
import sys
import tempfile
import time
from collections import deque
from contextlib import closing

import numpy as np

from scripts.benchmarks import scenes
from scripts.benchmarks.live_table import in_room
from scripts.benchmarks.real_host import resident_megabytes
from scripts.benchmarks.tables import print_table
from scripts.benchmarks.talk import table_talk
from voicehost.audio.simulated_room import Echo, SimulatedRoom
from voicehost.demo.cast import cast_beside
from voicehost.demo.game import play, short_match
from voicehost.demo.players import Players
from voicehost.dialogue.loops.loop import Desk
from voicehost.games import GAMES
from voicehost.judge.meaning import load_meaning
from voicehost.log import notes_to
from voicehost.memory import share_one_heap
from voicehost.saving import saves
from voicehost.speech.floor import open_floor
from voicehost.speech.recognition.recognisers import load_recogniser
from voicehost.speech.voices.choosing import load_voice
from voicehost.views.view import Caption, Update

_STUCK_SECONDS = 300
_SETTLED_SECONDS = 600
_MOST_GROWTH = 1.1
_SECONDS_BETWEEN_TALK = (8, 40)


class _Faults(list[str]):
    def __init__(self) -> None:
        self.lately: deque[str] = deque(maxlen=30)

    def show(self, update: Update) -> None:
        if isinstance(update, Caption):
            self.lately.append(f"{update.kind}: {update.text}")
            if update.kind == "note":
                self.append(update.text)


def main(minutes: float = 180) -> None:
    rng, kitchen, faults, desk = np.random.default_rng(0), scenes.held_out_room(), _Faults(), Desk()
    desk.screens.append(faults)
    # Made beforehand, so that the voices that speak it take no memory later.
    talk = [in_room(clip.samples, kitchen.response, 0.08) for clip in itertools.islice(table_talk("held_out", rng), 99)]
    room = SimulatedRoom(Echo(0.3, 0.05, kitchen.response, drift_ppm=80), scenes.at_loudness(kitchen.noise, 0.03))
    voice, meaning = load_voice(), load_meaning()
    started, settled, next_talk, games, moves = time.monotonic(), 0.0, 0.0, 0, 0
    with notes_to(desk.note), closing(open_floor(room, load_recogniser(), voice)) as floor:
        players = Players(room, floor, cast_beside(voice), lambda speaker, words: None)
        while room.now < minutes * 60:
            match = saves.start(short_match(list(GAMES)[games % 2], seed=games).setup)
            revision, moved_at = 0, room.now
            for _ in play(match, floor, players, meaning, desk):
                if match.revision != revision:
                    revision, moved_at = match.revision, room.now
                if room.now > moved_at + _STUCK_SECONDS:
                    raise SystemExit("\n".join([*faults.lately, f"Stuck after {room.now / 60:.0f} minutes."]))
                if room.now > next_talk:
                    room.speak(talk[rng.integers(len(talk))])
                    next_talk = room.now + rng.uniform(*_SECONDS_BETWEEN_TALK)
                if not settled and room.now > _SETTLED_SECONDS:
                    settled = resident_megabytes()
            if not match.state.over:
                faults.append("\n".join([*faults.lately, "The game was left unfinished."]))
            saves.close(match)
            games, moves = games + 1, moves + revision
            print(f"{room.now / 60:.0f} min, {resident_megabytes():.0f} MB", file=sys.stderr)
        at_end, took = resident_megabytes(), time.monotonic() - started
    print_table(
        ["Played", "Took", "Games", "Moves", "Faults", "Memory after ten minutes", "At the end"],
        [[f"{room.now / 60:.0f} min", f"{took / 60:.0f} min", games, moves, len(faults), *_shown(settled, at_end)]],
    )
    if faults or at_end > _MOST_GROWTH * settled:
        raise SystemExit("\n".join(faults) or "Memory grew by over a tenth.")


def _shown(*sizes: float) -> list[str]:
    return [f"{size:.0f} MB" for size in sizes]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEHOST_HOME"] = home
        share_one_heap()
        main(*map(float, sys.argv[1:]))
