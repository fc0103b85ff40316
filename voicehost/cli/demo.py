"""`voicehost demo`: a whole game with synthetic players, for anyone with no microphone."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from voicehost.advice import command
from voicehost.cli import options
from voicehost.cli.engines import ears, known_voices, meaning, mouth
from voicehost.dialogue.loops.loop import Desk
from voicehost.errors import UserError
from voicehost.screens.printed import JsonScreen, PlainScreen, print_note
from voicehost.settings import load_settings

LONGEST_DEMO_SECONDS = 1200


def demo(
    game: Annotated[
        Literal["family", "gomental", "mindmaze"],
        typer.Argument(help="family is a first game of Go Mental, with a child, and a rematch."),
    ] = "family",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the game as a sound file, such as demo.wav.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Shuffle the cards.")] = None,
    json: options.Json = False,
    recognizer: options.RecogniserChoice = None,
    voice: options.VoiceChoice = None,
) -> None:
    """Watch synthetic players play a whole game, heard by the real recogniser. It needs no sound devices."""
    from voicehost.audio.files import check_destination, write_recording
    from voicehost.audio.simulated_room import Echo, SimulatedRoom
    from voicehost.demo.cast import CHILD, cast_beside
    from voicehost.demo.game import play, short_match
    from voicehost.demo.players import Players
    from voicehost.demo.sayings import FAMILY_CARDS, GO_MENTAL_CARDS, REMATCH_CARDS
    from voicehost.dialogue.speakers import Speakers
    from voicehost.saving.family_file import FamilyFile, Memory
    from voicehost.speech.floor import open_floor

    if output:
        check_destination(output)
    settings, desk = load_settings(), Desk()
    desk.screens.append(JsonScreen(desk.shut) if json else PlainScreen(desk.shut, heard_as="  (heard: {})"))
    room = SimulatedRoom(Echo(gain=0.3), record=output is not None)

    def print_speech(speaker: str, words: str) -> None:
        if not json:
            print(f"{speaker}: {words}", flush=True)

    recogniser, speaker = ears(recognizer, settings), mouth(voice, settings)
    is_family = game == "family"
    match = short_match("gomental", seed, children=(CHILD,)) if is_family else short_match(game, seed)
    games = (FAMILY_CARDS, REMATCH_CARDS) if is_family else (GO_MENTAL_CARDS,)
    speakers = Speakers(known_voices(settings) if is_family else None)
    with closing(open_floor(room, recogniser, speaker)) as floor, TemporaryDirectory() as folder:
        memory = Memory(FamilyFile(Path(folder)) if is_family else None, catches_up=False)
        players = Players(room, floor, cast_beside(speaker), print_speech, games)
        for _ in play(match, floor, players, meaning(), desk, speakers, memory):
            if room.now > LONGEST_DEMO_SECONDS:
                raise UserError(f"The demo did not finish with {recogniser.name}. Run {command('doctor')}.")
    if output:
        write_recording(output, room.recording)
        print_note(f'Wrote {room.now / 60:.1f} minutes of sound to "{output}".')
