"""The commands that host a game: bare `voicehost`, `play`, `resume` and `serve`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from voicehost import advice
from voicehost.cli import options
from voicehost.cli.hosting import Hosting
from voicehost.decks.card import Deck
from voicehost.decks.library import read_decks
from voicehost.dialogue.plan import Plan, set_up, usual_decks
from voicehost.dialogue.players import read_roster, with_children
from voicehost.errors import UserError
from voicehost.log import faults_kept, no_talk_on_standard_error
from voicehost.saving import saves
from voicehost.screens.chosen import Pages, Wanted
from voicehost.screens.phones.address import EVERY_ADDRESS
from voicehost.table.rulebook import rulebook_of


@faults_kept()
def hands_free(
    context: typer.Context,
    text: options.Text = False,
    json: options.Json = False,
    recognizer: options.RecogniserChoice = None,
    voice: options.VoiceChoice = None,
    console: options.Console = None,
    web: options.Web = False,
    https: options.Https = False,
    port: options.Port = options.DEFAULT_PORT,
    bind: options.Bind = EVERY_ADDRESS,
    log: options.Log = None,
    version: options.Version = False,
) -> None:
    """An offline voice host for table games. With no command, it asks for the game and the names by voice."""
    if context.invoked_subcommand is None:
        hosting = Hosting(Wanted(text, json, console, _pages(web, https, bind, port)), recognizer, voice)
        plan = Plan(usual_decks(None))
        hosting.run(lambda: plan)
        return
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source and source.name == "COMMANDLINE" and option.name != "log":  # --log works wherever it stands.
            given = "--no-console" if option.name == "console" and not console else option.opts[0]
            raise UserError(f'"{given}" does nothing before "{context.invoked_subcommand}". Put it after.')


@faults_kept()
def play(
    game: options.Game,
    players: Annotated[
        str | None, typer.Option(help="Names in seat order: Ann,Bob,Cy. Add a sound with =, as in Siobhan=shivawn.")
    ] = None,
    team: Annotated[
        list[str] | None, typer.Option(metavar="NAME=MEMBERS", help="A team that shares a seat: Owls=Ann,Bob.")
    ] = None,
    child: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="This player gets children's cards and more time.")
    ] = None,
    deck: Annotated[list[Path] | None, typer.Option(help="A deck to use instead of the built-in ones.")] = None,
    theme: Annotated[list[str] | None, typer.Option(help="Only the decks with this in their title.")] = None,
    children: Annotated[bool, typer.Option("--children", help="Only the cards for children.")] = False,
    rules: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A house rule.")] = None,
    first: Annotated[str | None, typer.Option(help="Who starts.")] = None,
    in_order: Annotated[bool, typer.Option("--in-order", help="Deal in file order.")] = False,
    seed: options.Seed = None,
    text: options.Text = False,
    json: options.Json = False,
    recognizer: options.RecogniserChoice = None,
    voice: options.VoiceChoice = None,
    console: options.Console = None,
    web: options.Web = False,
    https: options.Https = False,
    port: options.Port = options.DEFAULT_PORT,
    bind: options.Bind = EVERY_ADDRESS,
    log: options.Log = None,
) -> None:
    """Play a game. Without --players or --team, the host asks for the names."""
    hosting = Hosting(Wanted(text, json, console, _pages(web, https, bind, port)), recognizer, voice, seed)
    decks = tuple(_deck_for(game, path) for path in deck) if deck else usual_decks(game)
    given_rules = rulebook_of(game).house_rules.from_options(game, rules or [])
    plan = Plan(decks, game, {}, given_rules, first, in_order, seed, children, tuple(theme or ()), tuple(child or ()))
    if players is None and not team:
        plan.chosen_decks()
        plan.seats(hosting.settings)
        hosting.run(lambda: plan)
    else:
        roster = with_children(read_roster(players, team or ()), plan.children)
        setup = set_up(replace(plan, players=roster), hosting.settings)
        hosting.run(lambda: saves.start(setup))


@faults_kept()
def resume(
    text: options.Text = False,
    json: options.Json = False,
    recognizer: options.RecogniserChoice = None,
    voice: options.VoiceChoice = None,
    console: options.Console = None,
    web: options.Web = False,
    https: options.Https = False,
    port: options.Port = options.DEFAULT_PORT,
    bind: options.Bind = EVERY_ADDRESS,
    log: options.Log = None,
) -> None:
    """Go on with the last unfinished game."""
    hosting = Hosting(Wanted(text, json, console, _pages(web, https, bind, port)), recognizer, voice)
    match = saves.resume()
    if match is None:
        raise UserError(f"There is no unfinished game to resume. Start one with {advice.command('play gomental')}.")
    hosting.run(lambda: match)


@no_talk_on_standard_error()
@faults_kept()
def serve(
    json: options.Json = False,
    recognizer: options.RecogniserChoice = None,
    voice: options.VoiceChoice = None,
    web: options.Web = False,
    https: options.Https = False,
    port: options.Port = options.DEFAULT_PORT,
    bind: options.Bind = EVERY_ADDRESS,
    log: options.Log = None,
    keyboard: Annotated[bool, typer.Option(help="Take over USB keyboards, and give them the console's keys.")] = True,
    keyboards_in: Annotated[Path, typer.Option(help="Where keyboards are listed.")] = Path("/dev/input/by-id"),
) -> None:
    """Run as the service: wait for the sound devices, and for "let's play" between games."""
    keyboards = keyboards_in if keyboard else None
    wanted = Wanted(json=json, web=_pages(web, https, bind, port), service=True, keyboards=keyboards)
    hosting = Hosting(wanted, recognizer, voice)
    plan = Plan(usual_decks(None))
    hosting.run(lambda: plan)


def _pages(web: bool, https: bool, bind: str, port: int) -> Pages | None:
    return Pages(bind, port, https) if web or https else None


def _deck_for(game: str, path: Path) -> Deck:
    decks = {deck.game: deck for deck in read_decks(path)}
    if game not in decks:
        other = next(iter(decks))
        raise UserError(f'"{path}" is a deck for {other}, not {game}. Try {advice.command(f"play {other}")}.')
    return decks[game]
