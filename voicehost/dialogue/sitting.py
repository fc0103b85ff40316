"""What lasts from one game to the next, until the table gets up."""

from collections import Counter
from dataclasses import dataclass, field

from voicehost.dialogue.script import Script
from voicehost.english.prose import listed


@dataclass
class Sitting:
    has_been_welcomed: bool = False
    is_new: bool | None = None
    """What the table has said in set-up, about the game to come. If nothing, the host goes by its memory."""
    games_known: set[str] = field(default_factory=set)
    """Those whose rules the table has said that it knows."""
    winners: dict[object, tuple[str, ...]] = field(default_factory=dict)
    """Of each finished game."""
    has_said_goodbye: bool = False
    wants_remarks: bool = True
    called: dict[str, str] = field(default_factory=dict)
    """What players have asked to be called since a game began. Its save and its screens keep the old names."""

    def note_result(self, game: object, winners: tuple[str, ...] | None) -> None:
        """With None, it has not ended after all."""
        self.winners.pop(game, None)
        if winners is not None:
            self.winners[game], self.has_said_goodbye = winners, False

    def say_goodbye(self, script: Script) -> None:
        wins = Counter(name for winners in self.winners.values() for name in winners).most_common()
        if len(self.winners) > 1 and wins and not self.has_said_goodbye:
            tally = [f"{name} {'won ' * (not at)}{count}" for at, (name, count) in enumerate(wins)]
            script.say("evening_was", number=len(self.winners), text=listed(tally))
        script.say("goodbye")
        self.has_said_goodbye = True
