"""The format of a saved game: one checksummed JSON record a line, the set-up first and then each step.

Format 1 has no teams or children in its set-up, and no numbers on its steps. Formats 1 and 2 know who has seen a
card only by its place in the game, and give a player who comes back all their cards again. Format 4 adds
moves for clues, practice cards, choosing a Moderator and bringing in cards, and the house rule `clues`.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voicehost.decks.library import card_from_dict, card_to_dict
from voicehost.games import GAMES
from voicehost.table.roster import Roster
from voicehost.table.setup import Setup

VERSION = 4

_BEFORE_FORMAT_3 = {"AddPlayer": {"afresh": True}, "JoinTeam": {"afresh": True}}
"""What a move meant that lacks the field. It goes by the move, since an old game that is resumed gains new steps."""


@dataclass(frozen=True)
class Step:
    """The moves of one saying or command, which are made and undone together. With no moves, it is an undo."""

    moves: tuple[Any, ...]
    seconds: float
    """Playing time so far."""


class NewerFormat(Exception):
    pass


def setup_line(setup: Setup) -> bytes:
    roster = Roster.of(setup.players)
    table = {"players": roster.seats, "teams": roster.teams, "children": roster.children}
    return _line({"version": VERSION, **vars(setup), **table, "cards": [card_to_dict(card) for card in setup.cards]})


def step_line(step: Step, number: int) -> bytes:
    """The `number` counts from 1, and shows up a line that is missing or out of place."""
    moves = [{"move": type(move).__name__, **vars(move)} for move in step.moves]
    return _line({"step": number, "moves": moves, "seconds": round(step.seconds, 1)})


def read_setup(line: bytes) -> Setup:
    """Raises ValueError if the line is damaged."""
    record = _record(line)
    if "version" not in record:
        raise ValueError("the set-up is missing")
    if record.pop("version") > VERSION:
        raise NewerFormat
    game = record["game"]
    if game not in GAMES:
        raise NewerFormat
    cards = tuple(card_from_dict(game, fields) for fields in record["cards"])
    roster = Roster(record["players"], record.pop("teams", {}), tuple(record.pop("children", ())))
    return Setup(**{**record, "players": roster, "cards": cards})


def read_step(line: bytes, number: int, move_types: Mapping[str, type]) -> Step:
    """Raises ValueError if the line is damaged, or is not the step of that number."""
    record = _record(line)
    if record.get("step", number) != number:
        raise ValueError("a step is missing")
    moves = []
    for fields in record["moves"]:
        name = fields.pop("move")
        values = {key: tuple(v) if isinstance(v, list) else v for key, v in fields.items()}
        moves.append(move_types[name](**{**_BEFORE_FORMAT_3.get(name, {}), **values}))
    return Step(tuple(moves), record["seconds"])


def _line(record: Mapping[str, object]) -> bytes:
    return json.dumps({**record, "crc": _checksum(record)}).encode() + b"\n"


def _record(line: bytes) -> dict[str, Any]:
    try:
        record = json.loads(line)
        if not isinstance(record, dict) or record.pop("crc", None) != _checksum(record):
            raise ValueError("the checksum does not match")
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return record


def _checksum(record: Mapping[str, object]) -> int:
    return zlib.crc32(json.dumps(record).encode())
