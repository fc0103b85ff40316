"""A game in the simulated room, from the greeting to the winner."""

import random
from collections.abc import Iterator

from voicehost.decks.library import built_in_files, read_deck
from voicehost.demo.cast import NAMES
from voicehost.demo.players import Players
from voicehost.dialogue.evening import Evening
from voicehost.dialogue.game_host import GameHost
from voicehost.dialogue.loops.live import LiveLoop
from voicehost.dialogue.loops.loop import Desk
from voicehost.dialogue.speakers import Speakers
from voicehost.dialogue.surroundings import Surroundings
from voicehost.judge.meaning import Meaning
from voicehost.saving.family_file import Memory
from voicehost.saving.match import Match
from voicehost.settings import Settings
from voicehost.speech.turns import Floor
from voicehost.table.roster import Roster
from voicehost.table.setup import Setup

_SHORT_GAME = {"gomental": {"track": "10"}, "mindmaze": {"end": "cards:2"}}
_SECONDS_FOR_A_REMATCH = 4
_FIRST_DECKS = ("starter", "easy")


def short_match(game: str, seed: int | None = None, children: tuple[str, ...] = ()) -> Match:
    """It is not saved, and its cards don't count as played. With no seed, the cards come in the decks' order."""
    files = sorted(built_in_files(game), key=lambda path: path.stem not in _FIRST_DECKS)
    cards = [card for path in files for card in read_deck(path).cards]
    if seed is not None:
        random.Random(seed).shuffle(cards)
    players = Roster(dict.fromkeys(NAMES, ""), children=children)
    setup = Setup(game, players, next(iter(players)), _SHORT_GAME[game], tuple(cards), len(cards))
    return Match(setup)


def play(
    match: Match,
    floor: Floor,
    players: Players,
    meaning: Meaning,
    desk: Desk,
    speakers: Speakers | None = None,
    memory: Memory | None = None,
) -> Iterator[None]:
    """Plays until the last game ends, and yields after each moment of it."""
    surroundings = Surroundings(meaning, Settings(), desk.show, live=True, seconds_after_game=_SECONDS_FOR_A_REMATCH)
    surroundings.speakers, surroundings.memory = speakers or Speakers(), memory or Memory()
    evening = Evening(surroundings, match)
    loop = LiveLoop(evening, desk, floor)
    loop.start()
    try:
        while not loop.finished:
            loop.turn()
            host = evening.conversation
            if not isinstance(host, GameHost):
                return  # Talk was taken for a wish to set up another game, which these players can't do.
            players.take_turn(host)
            yield
    finally:
        loop.stop()
