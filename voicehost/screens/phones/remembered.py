"""Which phone last had which seat, kept in the home so that a host that starts again gives each its own."""

import contextlib
import hashlib
import json
from pathlib import Path

from voicehost import paths
from voicehost.files import replace_file

VERSION = 1
_MOST_KEPT = 50
_LONGEST_FILE = 100_000


def mark_of(text: str) -> str:
    """It stands for a phone's secret, or for a name, and gives neither away."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class RememberedSeats:
    """Losing the file costs each player only a tap, so a fault in it is passed over."""

    def __init__(self) -> None:
        self._path = paths.home() / "phones.json"
        self._seats = _read(self._path)
        """The mark of a seat's name, by that of the phone. The latest comes last."""

    def had(self, phone: str, seat: str) -> bool:
        return self._seats.get(phone) == mark_of(seat)

    def keep(self, phone: str, seat: str | None, places: int = 1) -> None:
        """A seat has only so many `places`, so whoever took it longest ago has lost it."""
        before = dict(self._seats)
        self._seats.pop(phone, None)
        if seat:
            self._seats[phone] = mark_of(seat)
            lost = [each for each in self._seats if self.had(each, seat)][:-places]
            self._seats = dict([each for each in self._seats.items() if each[0] not in lost][-_MOST_KEPT:])
        if self._seats != before:
            with contextlib.suppress(OSError):
                replace_file(self._path, json.dumps({"version": VERSION, "seats": self._seats}).encode())


def _read(path: Path) -> dict[str, str]:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, RecursionError), path.open("rb") as file:
        record = json.loads(file.read(_LONGEST_FILE))
        if record["version"] == VERSION and isinstance(record["seats"], dict):
            return record["seats"]
    return {}
