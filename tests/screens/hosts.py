"""A real host on a thread of the test's own process, for screens to join."""

import threading
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

from tests.support.simulated_game import real_recogniser
from tests.support.table import meaning, plan_for
from voicehost.dialogue.evening import Evening
from voicehost.dialogue.loops.loop import Desk
from voicehost.dialogue.loops.text import TextLoop
from voicehost.dialogue.plan import set_up
from voicehost.dialogue.surroundings import Surroundings
from voicehost.saving import saves
from voicehost.screens.console.feed import Feed
from voicehost.screens.phones.address import Entrance
from voicehost.screens.phones.server import PhoneServer
from voicehost.settings import load_settings
from voicehost.views.view import Caption, Changed, Request

PATIENCE_SECONDS = 60
TEN_PLAYERS = "Ann,Bob,Cy,Deborah,Edmund,Fatima,Gus,Hilary,Ivan,Josephine"


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)
    return result


@contextmanager
def pages_of(game, secure=False):
    """For a game in a simulated room."""
    with (
        closing(Entrance("127.0.0.1", 0, secure)) as entrance,
        closing(PhoneServer(entrance, game.desk, game.evening.surroundings)) as server,
    ):
        game.desk.screens.append(server)
        server.show(Changed(game.view))
        yield entrance


def taken_by(game):
    """Lets the room's clock run until it has taken what a phone has just sent."""
    until(lambda: not game.desk.inbox.empty())
    return game.wait(0.1)


class Host(ExitStack):
    def __init__(self, game="gomental", players="Ann,Bob,Cy", *, cards=None, web=False, port=0, start=None, **rules):
        """`start` is a match to go on with, or a plan for the lobby, in place of a new game."""
        super().__init__()
        self.desk, self.feed = Desk(), Feed(has_microphone=False)
        self.view, self.captions = None, []
        self.desk.screens += [self.feed, self]
        surroundings = Surroundings(meaning(), load_settings(), self.desk.show, recogniser=real_recogniser)
        if web:
            surroundings.back_shown_on = "phone"
            self.entrance = self.enter_context(closing(Entrance("127.0.0.1", port, secure=web == "https")))
            self.address = self.entrance.link.partition("/#")[0]
            server = self.enter_context(closing(PhoneServer(self.entrance, self.desk, surroundings)))
            self.desk.screens.insert(0, server)
        if start is None:
            setup = set_up(plan_for(game, players, **rules), load_settings())
            start = saves.start(replace(setup, cards=cards or setup.cards))
        evening = self.enter_context(closing(Evening(surroundings, start)))
        thread = threading.Thread(target=TextLoop(evening, self.desk, recogniser=None).run, daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(self.desk.shut)
        until(lambda: self.view)

    def show(self, update):
        if isinstance(update, Changed):
            self.view = update.view
        elif isinstance(update, Caption):
            self.captions.append(update)

    def said(self, words):
        return any(caption.kind == "say" and words in caption.text for caption in self.captions)

    def do(self, *lines):
        """Returns once the host has dealt with them, and with all that came before."""
        mark = f"Mark {time.monotonic_ns()}."
        for request in [*map(Request, lines), Request(announce=mark)]:
            self.desk.submit(request)
        until(lambda: self.said(mark))
