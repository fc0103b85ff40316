"""Which phone is whose. No seat is taken without the table being told, or from its holder without time to refuse."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from voicehost.decks.card import Card
from voicehost.screens.phones.limits import RateLimit, Refusal
from voicehost.screens.phones.remembered import RememberedSeats

MOST_PHONES = 50
SECONDS_TO_REFUSE = 30


@dataclass(eq=False)
class Phone:
    mark: str
    """It stays the same when the host starts again."""
    seat: str | None = None
    last_seat: str | None = None
    wants: str | None = None
    """A seat that another phone holds."""
    gets_it_at: float = 0.0
    last_taken: object = None
    """The last press that the host took from it."""
    draft: tuple[str, Card] | None = None
    """The card that it is writing, with its game."""


class Seats:
    def __init__(self, announce: Callable[[str], None], first_seats: dict[str, str]) -> None:
        """`first_seats` is filled in with the first that each phone takes, by its mark."""
        self.news = ""
        """It stays on every page until the next move, as speech can be interrupted."""
        self._announce = announce
        self._first_seats = first_seats
        self._phones: dict[str, Phone] = {}
        self._places: Mapping[str, int] = {}
        self._remembered = RememberedSeats()
        self._claims = RateLimit("changes of seat", each=6, overall=30)

    def lay(self, places: Mapping[str, int]) -> None:
        """How many phones each seat takes. A phone that had one before the host started goes back to it."""
        self._places = places
        for phone in self._phones.values():
            seat = next((seat for seat in places if self._remembered.had(phone.mark, seat)), None)
            if seat and phone.last_seat is None and not self.is_full(seat):
                self._seat(phone, seat)

    def admit(self, mark: str) -> str:
        """Returns the new phone's token."""
        if len(self._phones) >= MOST_PHONES:
            onlooker = next((token for token, phone in self._phones.items() if not phone.seat), None)
            if onlooker is None:
                raise Refusal(503, f"The host takes at most {MOST_PHONES} phones.")
            del self._phones[onlooker]
        token = secrets.token_urlsafe(32)
        self._phones[token] = Phone(mark)
        self.lay(self._places)
        return token

    def phone_with(self, token: str) -> Phone | None:
        return self._phones.get(token)

    def holders_of(self, seat: str) -> list[Phone]:
        return [phone for phone in self._phones.values() if phone.seat == seat]

    def is_full(self, seat: str) -> bool:
        return len(self.holders_of(seat)) >= self._places.get(seat, 1)

    def rival_for(self, seat: str | None) -> Phone | None:
        return next((phone for phone in self._phones.values() if seat and phone.wants == seat), None)

    def claim(self, phone: Phone, seat: str, now: float) -> None:
        if seat in (phone.seat, phone.wants):
            return
        if self.rival_for(seat):
            raise Refusal(409, f"Another phone is already asking for {_whose(seat)} seat.")
        self._claims.spend(phone, now)
        if self.is_full(seat):
            phone.wants, phone.gets_it_at = seat, now + SECONDS_TO_REFUSE
            self._tell_table(
                f"Another phone is asking for {_whose(seat)} seat. {seat}, if it isn't yours, refuse on your phone."
            )
        else:
            self._seat(phone, seat)

    def refuse(self, holder: Phone) -> None:
        if rival := self.rival_for(holder.seat):
            self.withdraw(rival)

    def withdraw(self, phone: Phone) -> None:
        if seat := phone.wants:
            phone.wants = None
            self._tell_table(f"{seat} keeps the seat.")

    def leave(self, phone: Phone) -> None:
        rival = self.rival_for(phone.seat)
        self._unseat(phone)
        phone.wants, self.news = None, ""
        if rival and rival.wants:
            self._seat(rival, rival.wants)

    def hand_over_those_due(self, now: float) -> None:
        for phone in self._phones.values():
            if phone.wants and phone.gets_it_at <= now:
                self._seat(phone, phone.wants)

    def _tell_table(self, news: str) -> None:
        self.news = news
        self._announce(news)

    def _unseat(self, phone: Phone) -> None:
        phone.seat = None
        self._remembered.keep(phone.mark, None)

    def _seat(self, phone: Phone, seat: str) -> None:
        if self.is_full(seat):
            self._unseat(self.holders_of(seat)[0])
        last = phone.last_seat
        which = f"The phone that was {_whose(last)}" if last and last != seat else "A phone"
        phone.seat, phone.last_seat, phone.wants = seat, seat, None
        self._remembered.keep(phone.mark, seat, self._places.get(seat, 1))
        self._first_seats.setdefault(phone.mark, seat)
        self._tell_table(f"{which} has taken {_whose(seat)} seat.")


def _whose(seat: str) -> str:
    return f"{seat}'" if seat.endswith("s") else f"{seat}'s"
