"""The rules, a sentence at a time. A game's lines.toml has each as `rule_TOPIC`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from voicehost.dialogue.script import Script, stock_lines
from voicehost.saving.family import Family, people_at
from voicehost.table.roster import Roster

MOST_RULES_AT_ONCE = 2
_BROAD = ("question", "child", "points", "win")
"""These give way to any other: "how many points is a steal?" is about steals."""


def has_a_beginner(family: Family, roster: Roster, game: str) -> bool:
    return not all(family.has_played(name, game) for name in people_at(roster))


def teach_one(due: Iterable[str], script: Script) -> None:
    """The first that the table has not heard in this game."""
    any(script.say_once(f"rule_{topic}") for topic in due)


def answer_about_rules(topics: Sequence[str], games: Sequence[Path], script: Script) -> None:
    """`games` are the folders of those that the question may be about."""
    homes = {topic: game for game in reversed(games) for topic in topics if f"rule_{topic}" in stock_lines(game)}
    known = [topic for topic in topics if topic in homes]
    for topic in [topic for topic in known if topic not in _BROAD][:MOST_RULES_AT_ONCE] or known[:1]:
        script.say(f"rule_{topic}", lines=homes[topic])
    if not known:
        for game in games:
            script.say("in_a_sentence" if games[1:] else "how_to_play", lines=game)
