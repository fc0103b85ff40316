"""What the host is about to say, put together from stock lines that take turns so that none wears thin."""

import functools
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voicehost.decks.text import clean
from voicehost.english.prose import counted
from voicehost.games.table import Event
from voicehost.speech.turns import Chime, Line

LONGEST_QUOTE = 200
_LEFT_OUT = "[…]"
_NAME_AND_VERB = re.compile(r"\{(\w+)\} (\w+s)\b")
_PLURALS = {"is": "are", "has": "have", "was": "were", "passes": "pass"}


@dataclass(frozen=True)
class Tick:
    """The soft sound of a counted question."""


class Script:
    def __init__(self, folder: Path, first_wording: int = 0, turns: Counter[str] | None = None) -> None:
        """`turns` counts the uses of each line, by its first wording. One evening's scripts share it."""
        self.folder = folder
        self._first_wording = first_wording
        self._turns = Counter() if turns is None else turns
        self._said: Counter[Hashable] = Counter()
        """In this conversation: each line, and each remark with what it was about."""
        self._cues: list[Line | Tick] = []
        self._prompt: tuple[int, bool, Counter[str]] | None = None
        """Where the latest prompt begins among the cues, whether it is in full, and the turns that it has taken."""
        self.is_a_team: Callable[[object], bool] = lambda _: False
        self.called: Mapping[str, str] = {}
        """What to say in place of a player's name."""

    def __bool__(self) -> bool:
        return bool(self._cues)

    def say(self, key: str, *, leave_a_moment: bool = False, lines: Path | None = None, **fields: object) -> None:
        """`lines` is the folder of the line, if that is not this script's."""
        wordings = stock_lines(lines or self.folder)[key]
        wording = wordings[(self._first_wording + self._turns[wordings[0]]) % len(wordings)]
        self._said[key] += 1
        self._turns[wordings[0]] += 1
        if self._prompt:
            self._prompt[2][wordings[0]] += 1
        naming = ("player", "text") if key in _listed_as("naming", self.folder) else ("player",)
        names = {field: self._as_called(str(fields[field])) for field in naming if self.called and field in fields}
        text = self._agreeing(wording, fields).format(**fields | names)
        without_talk = (
            re.sub(r"\{.*?\}", _LEFT_OUT, wording) if key in _listed_as("reading_back", self.folder) else None
        )
        chime = _sounds(self.folder).get(key)
        is_fresh = not any(isinstance(cue, Line) and cue.chime == chime for cue in self._cues)
        self._cues.append(Line(text, (), leave_a_moment, without_talk, chime if is_fresh else None))

    def say_once(self, key: str, about: Hashable = None, **fields: Any) -> bool:
        """Unless this conversation has had all its wordings, or has had it `about` the same thing."""
        if self._said[key] >= len(stock_lines(self.folder)[key]) or (about and self._said[key, about]):
            return False
        self._said[key, about] += 1
        self.say(key, **fields)
        return True

    def use_up(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._said[key] = len(stock_lines(self.folder)[key])

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            self.say(event.kind, **vars(event), points=counted(event.number, "point"))

    def breathe(self) -> None:
        if self._cues and isinstance(last := self._cues[-1], Line):
            self._cues[-1] = replace(last, breath=True)

    def _as_called(self, text: str) -> str:
        names = "|".join(map(re.escape, sorted(self.called, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)({names})(?!\w)", lambda found: self.called[found[0]], text)

    def _agreeing(self, wording: str, fields: Mapping[str, object]) -> str:
        """A team takes a plural verb: "Owls steal"."""

        def agreeing(found: re.Match[str]) -> str:
            field, verb = found.groups()
            return f"{{{field}}} {_PLURALS.get(verb, verb[:-1])}" if self.is_a_team(fields.get(field)) else found[0]

        return _NAME_AND_VERB.sub(agreeing, wording)

    def say_text(self, text: str) -> None:
        self._cues.append(Line(text))

    def read_back(self, text: str) -> None:
        """Say a text that may hold a player's own words."""
        self._cues.append(Line(text, without_talk=_LEFT_OUT))

    def begin_prompt(self, in_full: bool) -> None:
        self._prompt = len(self._cues), in_full, Counter()

    def withdraw_prompt(self) -> bool | None:
        """Drop it, as there is more to do first. Gives whether it was in full, or None if there is none."""
        if self._prompt is None:
            return None
        (start, in_full, turns), self._prompt = self._prompt, None
        self._turns.subtract(turns)
        del self._cues[start:]
        return in_full

    def tick(self) -> None:
        self._cues.append(Tick())

    def take(self) -> list[Line | Tick]:
        cues, self._cues, self._prompt = self._cues, [], None
        return cues

    def rehearsal(self) -> "Script":
        """A script that would choose the same wordings next, so that they can be rendered ahead."""
        copy = Script(self.folder, self._first_wording, self._turns.copy())
        copy._said, copy.is_a_team, copy.called = self._said.copy(), self.is_a_team, self.called
        return copy


@functools.cache
def stock_lines(folder: Path) -> Mapping[str, Sequence[str]]:
    """The wordings of each line in the folder's lines.toml, and in the common one."""
    lines = (line for file in _files(folder) for line in file.items() if line[0] != "sounds")
    return {key: [value] if isinstance(value, str) else value for key, value in lines}


@functools.cache
def _listed_as(kind: str, folder: Path) -> frozenset[str]:
    return frozenset(key for file in _files(folder) for key in file.get(kind, ()))


@functools.cache
def _sounds(folder: Path) -> Mapping[str, Chime]:
    return {key: chime for file in _files(folder) for chime, keys in file.get("sounds", {}).items() for key in keys}


def _files(folder: Path) -> list[dict[str, Any]]:
    return [
        tomllib.loads((each / "lines.toml").read_text(encoding="utf-8")) for each in (Path(__file__).parent, folder)
    ]


def quote(said: str) -> str:
    """A player's words, fit to be read back inside a sentence."""
    return clean(said)[:LONGEST_QUOTE].strip(" .,?!")
