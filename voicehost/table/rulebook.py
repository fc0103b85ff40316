"""What the table needs to know of a game. Each game's rulebook.py has one, as RULEBOOK."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, cast, get_args

from voicehost.games import GAMES
from voicehost.games.outcome import Outcome
from voicehost.games.secrets import SecretNote
from voicehost.games.table import Event, NotAllowed
from voicehost.table.house_rules import HouseRules
from voicehost.table.moves import Rearrangement
from voicehost.table.setup import Setup


@dataclass(frozen=True)
class Rulebook:
    """Its functions are given the value of every house rule."""

    title: str
    spoken_names: tuple[str, ...]
    new_game: Callable[[Setup, Mapping[str, Any]], Any]
    step: Callable[[Any, Any], tuple[Any, list[Event]]]
    """Makes a move in a state, or raises NotAllowed."""
    moves: object
    """The union of the game's move classes."""
    seats: Callable[[Mapping[str, Any]], range]
    """How many may play. Raises UserError if the house rules don't fit together."""
    house_rules: HouseRules
    wishes: Mapping[str, str] = field(default_factory=dict)
    """The house rule that each spoken wish comes to, as for `--set`, with {} for its number."""
    wishes_in_play: Callable[[str, int, Any], Mapping[str, str]] = lambda *_: {}
    """For a wish, its number and a state: the rules that depend on how far the game has got."""
    rearrange: Callable[[Any, Mapping[str, Any], tuple[str, ...]], tuple[Any, list[Event]]] | None = None
    """Puts house rules and the children's seats into a state. Without it, they can't change in mid-game."""
    rules_set_by: Callable[[Any], Mapping[str, str]] = lambda _: {}
    """The house rules that the game's own moves have set."""
    last_outcome: Callable[[Any], Outcome | None] = lambda _: None
    """How the last card ended, in a state that knows. Without it, the host makes no remarks."""

    def seats_with(self, given: Mapping[str, str]) -> range:
        return self.seats(self.house_rules.values(given))

    def rules_wished(self, wish: str, number: int | None) -> dict[str, str]:
        """Empty if the game has no such rule. Raises NotAllowed if a number is lacking, and UserError if it is bad."""
        key, _, value = self.wishes.get(wish, "").partition("=")
        if "{}" in value and number is None:
            raise NotAllowed(f"number_for_{wish}")
        return self.house_rules.checked(self.title, {key: value.format(number)}) if key else {}

    @property
    def move_types(self) -> Mapping[str, type]:
        return {move.__name__: move for move in (*get_args(self.moves), *get_args(Rearrangement | SecretNote))}


def rulebook_of(game: str) -> Rulebook:
    return cast(Rulebook, import_module(f"{GAMES[game]}.rulebook").RULEBOOK)
