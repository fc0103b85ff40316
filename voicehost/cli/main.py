"""The entry point: every command, and how a user's mistake is shown."""

import contextlib
import io
import logging
import os
import sys

import typer

from voicehost.advice import program
from voicehost.cli import console, deck, demo, doctor, family, judge, models, play, say
from voicehost.errors import UserError
from voicehost.log import notes_to
from voicehost.memory import share_one_heap
from voicehost.screens.printed import print_note

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.hands_free)
for command in (play.play, play.resume, play.serve, console.console, demo.demo, doctor.doctor, judge.judge, say.say):
    app.command()(command)
app.command()(family.history)
app.command()(family.forget)
app.add_typer(deck.app, name="deck")
app.add_typer(models.app, name="models")


def main() -> None:
    # The sums are small, so extra threads would only spin, and take cores from the sound.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    share_one_heap()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with notes_to(print_note):
            app(prog_name=program())
    except UserError as mistake:
        logging.getLogger(__name__).info("Stopped.", exc_info=True)
        print_note(f"voicehost: {mistake}")
        sys.exit(1)
    finally:
        _flush_or_drop_output()


def _flush_or_drop_output() -> None:
    """If the reader has gone, Python's own last flush would print an error."""
    with contextlib.suppress(AttributeError):
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
