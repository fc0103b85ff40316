"""The whole live path in a simulated room: real recogniser, real voice, and a clock that doesn't wait."""

import atexit
import functools
from dataclasses import replace

from tests.support.players import speech
from tests.support.table import meaning, plan_for
from voicehost.audio.simulated_room import Echo, SimulatedRoom
from voicehost.dialogue.evening import Evening
from voicehost.dialogue.loops.live import LiveLoop
from voicehost.dialogue.loops.loop import Desk
from voicehost.dialogue.plan import set_up
from voicehost.dialogue.surroundings import Surroundings
from voicehost.saving import saves
from voicehost.settings import Settings
from voicehost.speech.floor import open_floor
from voicehost.speech.recognition.recognisers import load_recogniser
from voicehost.speech.voices.choosing import load_voice
from voicehost.views.view import Caption

real_recogniser = functools.cache(lambda: load_recogniser("moonshine"))
real_voice = functools.cache(lambda: load_voice("pyttsx3"))


def match_of(cards=None, players="Ann,Bob,Priya", game="gomental", **rules):
    setup = set_up(plan_for(game, players, **rules), Settings())
    return saves.start(replace(setup, cards=cards or setup.cards))


class SimulatedGame:
    def __init__(self, room=None, start=None, *, recogniser=None, voice=None, endless=False, **surroundings):
        self.room = room or SimulatedRoom(Echo(0.4, 0.05))
        self.floor = open_floor(self.room, recogniser or real_recogniser(), voice or real_voice())
        self.captions = []
        self.desk = Desk()
        self.desk.screens.append(self)
        around = Surroundings(meaning(), Settings(), self.desk.show, live=True, **surroundings)
        self.evening = Evening(around, start or match_of(), endless=endless)
        self.loop = LiveLoop(self.evening, self.desk, self.floor)
        self.loop.start()
        atexit.register(self.loop._preparer.close)  # Exiting while it studies a card aborts the process.

    @property
    def view(self):
        return self.evening.conversation.view

    @property
    def standing(self):
        return self.view.player, self.view.asking, tuple(self.view.scores.values())

    def texts(self, kind):
        return [caption.text for caption in self.captions if caption.kind == kind]

    def show(self, update):
        if isinstance(update, Caption):
            self.captions.append(update)

    def run_until(self, done):
        limit = self.room.now + 120
        while not done():
            assert self.room.now < limit, self.captions[-8:]
            self.loop.turn()
        return self

    def wait(self, seconds):
        end = self.room.now + seconds
        return self.run_until(lambda: self.room.now >= end)

    def listen(self):
        """Until the host has finished, and nothing that was said is left to answer."""
        return self.run_until(lambda: not self.floor.talking and not self.floor.someone_speaking)

    def speak(self, *parts, voice="rms", level=0.4):
        """Words, with the seconds of silence between them. Returns as the last word ends."""
        after = 0.0
        for part in parts:
            if isinstance(part, str):
                self.room.speak(sound := speech(part, voice, level), after)
            after += sound.seconds if isinstance(part, str) else part
        return self.wait(after)

    def say(self, *parts, **options):
        return self.speak(*parts, **options).listen()
