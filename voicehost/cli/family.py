"""`voicehost history` and `voicehost forget`: the players that the host remembers."""

import json as json_format
from dataclasses import asdict
from typing import Annotated

import typer

from voicehost import advice, paths
from voicehost.cli import options
from voicehost.decks.text import clean, quoted
from voicehost.dialogue.players import find_player
from voicehost.english.prose import listed
from voicehost.errors import UserError
from voicehost.saving.family import Family, Record
from voicehost.saving.family_file import FamilyFile
from voicehost.screens.printed import print_note
from voicehost.settings import load_settings, settings_file


def history(json: options.Json = False) -> None:
    """Show the players that the host remembers, with their games, wins and best runs."""
    family = _remembered()
    records = family.records()
    if json:
        for record in records:
            fields = asdict(record)
            print(json_format.dumps({**fields.pop("person"), **fields}))
    elif records:
        width = max(len("Player"), *(len(clean(record.person.name)) for record in records))
        print(f"{'Player':{width}}  Games  Wins  Best run")
        for record in records:
            numbers = f"{record.games:5}  {record.wins:4}  {record.best_run:8}"
            print(f"{clean(record.person.name):{width}}  {numbers}  {clean(_notes(record))}".rstrip())
        if winners := family.results[-1].winners:
            print(f"\n{clean(listed(winners))} won the last game.")
    else:
        print("Nobody is remembered. Players are, once they have finished a game.")


def forget(name: Annotated[str, typer.Argument(help="As `history` shows it.")]) -> None:
    """Remove a player from the host's memory."""
    known = find_player(name, [person.name for person in _remembered().people])
    if known is None:
        raise UserError(f"Nobody called {quoted(name)} is remembered. {advice.command('history')} lists those who are.")
    FamilyFile(paths.home()).change(lambda family: family.without(known))
    print(
        f'{clean(known)} is forgotten. The saved games in "{paths.home() / "games"}" still hold their players\' names.'
    )


def _remembered() -> Family:
    file = FamilyFile(paths.home())
    if load_settings().remember_players:
        return file.catch_up()
    print_note(f'remember_players is off in "{settings_file()}", so the host neither uses this nor adds to it.')
    return file.read()


def _notes(record: Record) -> str:
    person = record.person
    return ", ".join(["child"] * person.child + [f"sounds like {person.sounds_like}"] * bool(person.sounds_like))
