"""players.json, which holds the `Family`. Each change reads it afresh, as a command may change it under a service."""

import fcntl
import json
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from voicehost.errors import UserError
from voicehost.files import replace_file
from voicehost.saving import saves
from voicehost.saving.family import Family, Person, Result

VERSION = 1
FILE_NAME = "players.json"
LARGEST_FILE = 20_000_000

T = TypeVar("T")

_log = logging.getLogger(__name__)


class FamilyFile:
    """Its methods raise UserError. A file that can't be read is never written over."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    def read(self) -> Family:
        try:
            with self.path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
            if len(data) > LARGEST_FILE:
                raise ValueError(f"it is larger than {LARGEST_FILE:,} bytes")
            return self._family_in(_typed(json.loads(data), dict))
        except (FileNotFoundError, NotADirectoryError):
            return Family()
        except (OSError, ValueError, KeyError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else getattr(error, "strerror", None) or error
            raise UserError(
                f'The players in "{self.path}" can\'t be read: {cause}. Mend the file or delete it.'
            ) from None

    def change(self, changed: Callable[[Family], Family]) -> Family:
        try:
            with self._locked():
                after = changed(before := self.read())
                if after != before:
                    text = json.dumps({"version": VERSION, **asdict(after)}, indent=1, ensure_ascii=False)
                    replace_file(self.path, text.encode(errors="backslashreplace"))
                return after
        except OSError as error:
            raise UserError(f'The players can\'t be kept in "{self.path}": {error.strerror}. Mend that.') from None

    def catch_up(self) -> Family:
        """Count the finished games that it lacks, such as those of an earlier release."""
        family = self.read()
        counted = {result.save for result in family.results}
        games = {path.name: saves.looked_at(path) for path in saves.finished_games() if path.name not in counted}

        def with_them(family: Family) -> Family:
            for save, match in games.items():
                if match and match.state.over and all(result.save != save for result in family.results):
                    family = family.with_game(match, save)
            return family

        return self.change(with_them) if games else family

    def _family_in(self, stored: dict[str, Any]) -> Family:
        if str(version := stored["version"]) != str(VERSION):
            raise UserError(
                f'"{self.path}" has version {version!r:.20}, and this voicehost reads {VERSION}. Upgrade voicehost.'
            )
        people = (
            Person(_typed(each["name"], str), _typed(each["sounds_like"], str), _typed(each["child"], bool))
            for each in _all_typed(stored["people"], dict)
        )
        results = (
            Result(
                _typed(each["save"], str),
                _typed(each["game"], str),
                _numbers(each["scores"]),
                tuple(_all_typed(each["winners"], str)),
                _numbers(each["runs"]),
            )
            for each in _all_typed(stored["results"], dict)
        )
        family = Family(tuple(people), tuple(results))
        named = {name for result in family.results for name in (*result.scores, *result.winners)}
        if strangers := named - {person.name for person in family.people}:
            raise ValueError(f'{min(strangers)!r:.50} has results, but is not among the "people"')
        return family

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The lock is the folder's, since the file itself is replaced."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(self.path.parent, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)


class Memory:
    """The file as a game uses it: trouble is reported once, and play goes on. With no file, nothing is remembered."""

    def __init__(self, file: FamilyFile | None = None, catches_up: bool = True) -> None:
        self.is_on = file is not None
        self._file = file
        self._is_behind = catches_up
        self._trouble = ""

    @property
    def family(self) -> Family:
        is_behind, self._is_behind = self._is_behind, False
        return self._safely(FamilyFile.catch_up if is_behind else FamilyFile.read)

    def change(self, changed: Callable[[Family], Family]) -> Family:
        return self._safely(lambda file: file.change(changed))

    def _safely(self, use: Callable[[FamilyFile], Family]) -> Family:
        try:
            return use(self._file) if self._file else Family()
        except UserError as trouble:
            if str(trouble) != self._trouble:
                _log.warning("%s Play goes on without it.", trouble)
            self._trouble = str(trouble)
            return Family()


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"{value!r:.40} is out of place")
    return value


def _all_typed(values: object, kind: type[T]) -> list[T]:
    return [_typed(value, kind) for value in _typed(values, list)]


def _numbers(values: object) -> dict[str, int]:
    return {name: _typed(number, int) for name, number in _typed(values, dict).items()}
