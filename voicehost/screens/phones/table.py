"""What each phone may see. Every secret that leaves the machine leaves through `page_for`."""

import itertools
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import asdict

from voicehost.decks.text import clean
from voicehost.english.prose import counted
from voicehost.screens.phones.seats import Phone, Seats
from voicehost.screens.standing import colour_of, progress, shows_scores, waiting_for
from voicehost.views.view import Button, Caption, Changed, Gauges, Update, View

VERSION = 2
CAPTIONS_KEPT = 100

_FOR_THE_TABLE = ("vote", "confirm", "paused", None)


class PhoneTable:
    def __init__(self, seats: Seats, on_change: Callable[[], None]) -> None:
        self.view = View("setup", "Setting up")
        self.moment = 0
        """Counts the view's occasions. Unlike the view's own count, it doesn't start again with the next game."""
        self._seats = seats
        self._on_change = on_change
        self._run = secrets.token_hex(4)
        self._seconds_left: int | None = None
        self._captions: deque[tuple[int, str]] = deque(maxlen=CAPTIONS_KEPT)
        self._caption_numbers = itertools.count(1)
        self._deals = 0

    def show(self, update: Update) -> None:
        match update:
            case Caption("say", text):
                self._captions.append((next(self._caption_numbers), clean(text)))
            case Changed(view) if view != self.view:
                before, self.view = self.view, view
                self._deals += (view.card, view.moderator) != (before.card, before.moderator)
                if view.occasion != before.occasion:
                    self.moment += 1
                    self._seats.news = ""
                self._seats.lay({seat: len(view.teams.get(seat, ())) or 1 for seat in view.scores})
            case Gauges(seconds_left) if seconds_left != self._seconds_left:
                self._seconds_left = seconds_left
            case _:
                return
        self._on_change()

    def buttons_for(self, phone: Phone) -> dict[str, Button]:
        return {button.action: button for button in self.view.buttons if button.is_for(phone.seat)}

    def talk_button_for(self, phone: Phone) -> Button | None:
        """What speaking stands in for: the seat's box, or a verdict or a ruling that is the seat's alone."""
        view, buttons = self.view, self.buttons_for(phone).values()
        rules = phone.seat and phone.seat in (view.moderator, view.reader) and view.asking not in _FOR_THE_TABLE
        looks = ("text", "yes", "main") if rules else ("text",)
        return next((button for look in looks for button in buttons if button.look == look), None)

    def page_for(self, phone: Phone) -> dict[str, object]:
        view, buttons = self.view, self.buttons_for(phone)
        return {
            "version": VERSION,
            "run": self._run,
            "game": view.game,
            "heading": view.game_title,
            "phase": self._phase(),
            "asking": view.asking,
            "progress": progress(view),
            "standing": waiting_for(view),
            "question": view.question,
            "stakes": view.stakes,
            "seconds_left": self._seconds_left,
            "track": view.track,
            "shows_scores": shows_scores(view),
            "score_news": view.score_news,
            "players": [self._player(name) for name in view.scores],
            "deal": self._deals,
            "moment": self.moment,
            "title": view.title,
            "front": view.front,
            "ruled_out": view.ruled_out,
            "marked": view.marked,
            "known": view.known,
            "hints": view.hints,
            "answers": view.answers,
            "reveal": view.reveal and asdict(view.reveal),
            "captions": list(self._captions),
            "seat_news": self._seats.news,
            "seat": phone.seat if phone.seat in view.scores or not view.started else None,
            "wants": phone.wants,
            "seat_is_wanted": self._seats.rival_for(phone.seat) is not None,
            "pass_to": self._needs_a_phone(),
            "may_talk": self.talk_button_for(phone) is not None,
            "actions": list(buttons),
            "buttons": [
                {name: getattr(button, name) for name in ("action", "label", "look", "menu", "note", "chosen")}
                for button in buttons.values()
            ],
            "back": view.back if self._moderates(phone) else None,
        }

    def _phase(self) -> str:
        view = self.view
        return "saved" if view.left_for_later else "over" if not view.asking else "play" if view.started else "setup"

    def _player(self, name: str) -> dict[str, object]:
        view = self.view
        held = view.holdings.get(name, ())
        return {
            "name": name,
            "score": view.scores[name],
            "colour": colour_of(view, name),
            "role": view.roles.get(name, ""),
            "is_up": name == view.player,
            "has_won": name in view.winners,
            "moderates": name == view.moderator,
            "is_taken": self._seats.is_full(name),
            "holds": " · ".join(counted(count, what) for what, count in held),
            "cards": [count for _, count in held] or None,
        }

    def _moderates(self, phone: Phone) -> bool:
        return phone.seat is not None and phone.seat == self.view.moderator and self.view.asking is not None

    def _needs_a_phone(self) -> tuple[str, str] | None:
        """Whoever is to read a card and rule on it, with what they do, if they have no phone."""
        view = self.view
        seat, does = (view.moderator, "moderates") if view.moderator == view.player else (None, "")
        seat, does = (view.reader, "reads") if view.reader else (seat, does)
        return (seat, does) if seat and view.asking and not self._seats.holders_of(seat) else None
