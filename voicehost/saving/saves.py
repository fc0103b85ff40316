"""The folder of saved games: starting one, finding the last unfinished one, and putting away the finished."""

import contextlib
import itertools
import logging
import os
from pathlib import Path

from voicehost import paths
from voicehost.errors import UserError
from voicehost.files import replace_file
from voicehost.games.table import NotAllowed
from voicehost.saving import records
from voicehost.saving.journal import InUse, Journal, open_locked
from voicehost.saving.match import Match
from voicehost.table.setup import Setup

FINISHED_GAMES_KEPT = 20
_PATTERN = "game-*.jsonl"

_DAMAGE = (ValueError, LookupError, TypeError, NotAllowed, UserError)

_log = logging.getLogger(__name__)


class _NoStart(Exception):
    """A save's first line can't be read, as when the disk was full from the start."""

    def __init__(self, kept: Path) -> None:
        self.kept = kept


def start(setup: Setup) -> Match:
    journal = Journal(_create_file)
    journal.append(records.setup_line(setup))
    return Match(setup, journal)


def resume() -> Match | None:
    """The last unfinished game. Raises UserError if it is in use or can't be read."""
    unreadable = []
    for path in _newest_first(_folder()):
        try:
            match = _open(path)
        except _NoStart as damage:
            unreadable.append(damage.kept)
            continue
        if match and not match.state.over:
            for kept in unreadable:
                _log.warning(
                    'A later game is damaged from its first line, so it is passed over. It is kept as "%s".', kept
                )
            return match
        if match:
            close(match)
    if unreadable:
        raise UserError(f'The last saved game is damaged, and is kept as "{unreadable[0]}". Start a new game.')
    return None


def last_played() -> Match | None:
    """The latest game that can be read, finished or not. It is only for looking at."""
    for path in sorted(_all_games(), key=_number, reverse=True):
        if match := looked_at(path):
            return match
    return None


def finished_games() -> list[Path]:
    """The oldest first."""
    return _newest_first(_finished_folder())[::-1]


def looked_at(path: Path) -> Match | None:
    """None if it can't be read."""
    with contextlib.suppress(OSError, *_DAMAGE, records.NewerFormat):
        return _replayed(path.read_bytes().split(b"\n")[:-1])
    return None


def last_game_is_unfinished() -> bool:
    newest = max(_all_games(), key=_number, default=None)
    return newest is not None and newest.parent == _folder()


def close(match: Match) -> bool:
    """False if moves are lost. A finished game is put away only now, so that a win can be undone until then."""
    journal = match.journal
    if journal is None:
        return True
    saved = journal.catch_up()
    if match.state.over and journal.path:
        # If this fails, the game is put away when it is next looked at.
        with contextlib.suppress(OSError):
            _finished_folder().mkdir(exist_ok=True)
            journal.path.rename(_finished_folder() / journal.path.name)
            for old in _newest_first(_finished_folder())[FINISHED_GAMES_KEPT:]:
                old.unlink()
    journal.close()
    return saved


def _open(path: Path) -> Match | None:
    try:
        descriptor = open_locked(path)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(os.close, descriptor)
            match = _replay(path, descriptor)
            if match:
                on_failure.pop_all()
            return match
    except InUse:
        raise UserError(f'Another voicehost is playing the game in "{path}". Stop it, or start a new game.') from None
    except records.NewerFormat:
        raise UserError(f'The game in "{path}" was saved by a newer voicehost. Upgrade to go on with it.') from None
    except OSError as error:
        raise UserError(f'The saved game "{path}" can\'t be opened: {error.strerror}. Mend that and retry.') from None


def _replay(path: Path, descriptor: int) -> Match | None:
    data = path.read_bytes()
    if not data:
        return None
    *lines, torn = data.split(b"\n")
    try:
        match = _replayed(lines)
    except _DAMAGE:
        raise _NoStart(_move_aside(path)) from None
    sound = 1 + match.steps
    if sound < len(lines):
        kept = _place_aside(path)
        replace_file(kept, data)
        _log.warning(
            f'The saved game is damaged at line {sound + 1}, so it goes on from just before. It is kept as "{kept}".'
        )
    elif torn:
        _log.warning("The last move was only half saved, so it has been dropped.")
    match.journal = Journal(lambda: (path, descriptor), sum(len(line) + 1 for line in lines[:sound]))
    match.journal.append(b"")
    return match


def _replayed(lines: list[bytes]) -> Match:
    """The game up to its first damaged step."""
    setup = records.read_setup(lines[0])
    match = Match(setup)
    with contextlib.suppress(*_DAMAGE):
        for number, line in enumerate(lines[1:], 1):
            match.replay(records.read_step(line, number, match.rulebook.move_types))
    return match


def _move_aside(path: Path) -> Path:
    """Where the file now is. On a full disk it may have to stay."""
    with contextlib.suppress(OSError):
        kept = _place_aside(path)
        kept.parent.mkdir(exist_ok=True)
        return path.rename(kept)
    return path


def _place_aside(path: Path) -> Path:
    copies = (_folder() / "damaged" / f"{path.stem}.{copy}{path.suffix}" for copy in itertools.count(1))
    return next(copy for copy in copies if not copy.exists())


def _create_file() -> tuple[Path, int]:
    _folder().mkdir(parents=True, exist_ok=True)
    # Numbers, not dates: a Pi has no clock of its own, and its time can run backwards between boots.
    number = max(map(_number, _all_games()), default=0)
    while True:
        number += 1
        path = _folder() / f"game-{number:06}.jsonl"
        with contextlib.suppress(FileExistsError):
            return path, open_locked(path, create=True)


def _all_games() -> list[Path]:
    return [*_folder().glob(_PATTERN), *_finished_folder().glob(_PATTERN)]


def _newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob(_PATTERN), key=_number, reverse=True)


def _number(path: Path) -> int:
    digits = path.stem.removeprefix("game-")
    return int(digits) if digits.isdecimal() else 0


def _folder() -> Path:
    return paths.home() / "games"


def _finished_folder() -> Path:
    return _folder() / "finished"
