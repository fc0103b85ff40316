"""Options that several commands share."""

from importlib import metadata
from pathlib import Path
from typing import Annotated, Literal

import typer

from voicehost.decks.formats import game_named
from voicehost.games import GAMES
from voicehost.log import log_to


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"voicehost {metadata.version('voicehost')}")
        raise typer.Exit


def _open_log(path: Path | None) -> None:
    if path:
        log_to(path)


Log = Annotated[
    Path | None,
    typer.Option(
        "--log",
        metavar="FILE",
        callback=_open_log,
        readable=False,
        help="Add to this private file what is heard in games, each ruling, each stage's time and every fault.",
    ),
]
Game = Annotated[str, typer.Argument(metavar="|".join(GAMES), callback=lambda typed: game_named(typed))]
Version = Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")]
Text = Annotated[bool, typer.Option("--text", help="Play without audio devices, a line of input at a time.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
RecogniserChoice = Annotated[
    Literal["auto", "vosk", "moonshine"] | None, typer.Option("--recognizer", help="Which recogniser listens.")
]
VoiceChoice = Annotated[Literal["auto", "piper", "pyttsx3"] | None, typer.Option("--voice", help="Which voice speaks.")]
Console = Annotated[
    bool | None,
    typer.Option("--console/--no-console", help="The operator's console. It is on by default at a terminal."),
]
Web = Annotated[bool, typer.Option("--web", help="Serve pages for phones on the local network.")]
Https = Annotated[bool, typer.Option("--https", help="As --web, but over TLS, so that players can talk into phones.")]
Port = Annotated[int, typer.Option("--port", min=0, max=65535, help="The port of the phone pages. 0 takes any.")]
Bind = Annotated[
    str, typer.Option("--bind", metavar="ADDRESS", help="Serve the phone pages on this address of the machine only.")
]
Seed = Annotated[int | None, typer.Option("--seed", help="Shuffle and roll the same way every time.")]

DEFAULT_PORT = 8765
