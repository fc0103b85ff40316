"""The user's settings, kept in one commented TOML file that they may edit."""

import contextlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any

import ftfy
import rtoml

from voicehost import paths
from voicehost.decks.text import bare_name, clean, without_clutter
from voicehost.errors import UserError
from voicehost.files import replace_file
from voicehost.games import GAMES

VERSION = 1
LARGEST_FILE = 100_000
VOICES = ("auto", "piper", "pyttsx3")
RECOGNISERS = ("auto", "vosk", "moonshine")
_RANGES = {"speed": (0.5, 2.0), "volume": (0.1, 1.0), "lead_in": (0.0, 3.0)}
_NUDGES = {"speed": 0.1, "volume": 0.15}
_CHOICES = {"voice": VOICES, "recognizer": RECOGNISERS}
_TEXTS = ("piper_voice", "vosk_model", "microphone", "loudspeaker")
_SWITCHES = ("know_voices", "remember_players", "sounds")
NAMES = (*_CHOICES, *_RANGES, *_TEXTS, *_SWITCHES)

_log = logging.getLogger(__name__)


@dataclass
class Settings:
    voice: str = "auto"
    piper_voice: str = "piper-john"
    speed: float = 1.0
    volume: float = 0.7
    recognizer: str = "auto"
    vosk_model: str = ""
    microphone: str = ""
    loudspeaker: str = ""
    lead_in: float = 0.0
    know_voices: bool = True
    remember_players: bool = True
    sounds: bool = True
    house_rules: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """What stands under each game's heading and is none of the above, unchecked, in the file's order."""
    path: Path | None = None
    """Where changes are kept, if anywhere."""

    def nudge(self, name: str, direction: int) -> bool:
        """Move the speed or the volume one step, and keep it. False if it is at its limit."""
        lowest, highest = _RANGES[name]
        old = getattr(self, name)
        new = round(min(highest, max(lowest, old + direction * _NUDGES[name])), 2)
        setattr(self, name, new)
        if self.path and new != old:
            try:
                _store(self.path, name, new)
            except (OSError, ValueError, UserError) as error:
                _log.warning('The new %s could not be kept in "%s": %s', name, self.path, error)
        return bool(new != old)


def settings_file() -> Path:
    return paths.home() / "settings.toml"


def load_settings() -> Settings:
    """Writes the commented file if there is none. Raises UserError."""
    path = settings_file()
    try:
        stored = rtoml.loads(_read(path))
    except (FileNotFoundError, NotADirectoryError):
        # A home that can't be written is reported when the game is first saved.
        with contextlib.suppress(OSError):
            replace_file(path, _template().encode())
        return Settings(path=path)
    except (OSError, ValueError) as error:
        cause = "they are nested too deeply" if "recurs" in str(error) else clean(str(error)[:200])
        raise UserError(f'The settings in "{path}" can\'t be read: {cause}. Mend the file or delete it.') from None
    version = stored.pop("version", VERSION)
    if str(version) not in (f"{VERSION}", f"{VERSION}.0"):
        raise UserError(f'"{path}" has version {version!r}, and this voicehost reads {VERSION}. Upgrade voicehost.')
    tables = {game: stored.pop(game) for game in [*stored] if game in GAMES and isinstance(stored[game], dict)}
    for name, value in stored.items():
        if mistake := mistake_in(name, value):
            raise UserError(f'In "{path}", {mistake}')
    # TOML puts a line that is added at the end under the last heading, which is seldom what its writer meant.
    for table in tables.values():
        for name in [name for name, value in table.items() if not mistake_in(name, value)]:
            value, default = table.pop(name), getattr(Settings, name)
            if _as_meant(name, stored.get(name, default)) not in (default, _as_meant(name, value)):
                _log.warning('"%s" sets %s twice. The later, %r, counts.', path, name, value)
            stored[name] = value
    return Settings(**{name: _as_meant(name, value) for name, value in stored.items()}, house_rules=tables, path=path)


def mistake_in(name: str, value: object) -> str | None:
    fault = _fault(name, _as_meant(name, value))
    return fault and f"{name} = {value!r} won't do. {fault}"


def _as_meant(name: str, value: Any) -> Any:
    """A choice in any case, and a number or a switch in quotation marks."""
    if isinstance(value, str) and name in _CHOICES and bare_name(value) in _CHOICES[name]:
        return bare_name(value)
    if isinstance(value, str) and name in _RANGES:
        with contextlib.suppress(ValueError):
            return float(value)
    if isinstance(value, str) and name in _SWITCHES:
        return {"true": True, "false": False}.get(bare_name(value), value)
    return value


def _fault(name: str, value: Any) -> str | None:
    if name in _RANGES:
        lowest, highest = _RANGES[name]
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        return None if is_number and lowest <= value <= highest else f"Give a number from {lowest} to {highest}."
    if name in _CHOICES:
        return None if value in _CHOICES[name] else f"Choose from {', '.join(_CHOICES[name])}."
    if name in _TEXTS:
        return None if isinstance(value, str) else "Put it in quotation marks."
    if name in _SWITCHES:
        return None if isinstance(value, bool) else "Give true or false."
    names = ", ".join(NAMES)
    return f"The settings are {names}, and house rules under {' or '.join(f'[{game}]' for game in GAMES)}."


def _read(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise ValueError(f"it is larger than {LARGEST_FILE:,} bytes")
    text: str = ftfy.guess_bytes(data)[0]
    return without_clutter("\n".join(text.replace("\xa0", " ").splitlines()) + "\n")


def _store(path: Path, name: str, value: float) -> None:
    import tomlkit

    document = tomlkit.parse(_read(path) if path.exists() else _template())
    tables = [table for table in document.values() if isinstance(table, dict) and name in table]
    for place in [document, *tables] if name in document or not tables else tables:
        place[name] = value
    replace_file(path, tomlkit.dumps(document).encode())


def _template() -> str:
    return (resources.files("voicehost") / "settings_template.toml").read_text(encoding="utf-8")
