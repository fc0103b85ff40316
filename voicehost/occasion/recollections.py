"""What the host says from its memory of the family: in a greeting, after a win, and when it is asked."""

from collections.abc import Sequence

from voicehost.english.prose import counted, listed
from voicehost.games.table import Event
from voicehost.saving.family import Family, Record, Result

MOST_NAMED = 4


def on_meeting(family: Family, people: Sequence[str]) -> list[Event]:
    """Nothing for a table of strangers."""
    known = {person.name: name for name in people if (person := family.person(name)) and family.has_played(name)}
    if not known:
        return []
    new = [name for name in people if name not in known.values()]
    last = next(result for result in reversed(family.results) if known.keys() & result.scores.keys())
    events = [Event("hello_again_and_new", listed(new)) if new else Event("hello_again")]
    if len(last.winners) == 1 < len(last.scores) and last.winners[0] in known:
        events.append(Event("won_last_time", known[last.winners[0]]))
    return events


def on_winning(family: Family, winners: Sequence[str]) -> list[Event]:
    """The family has this game in it already."""
    record = family.record_of(winners[0]) if len(winners) == 1 else None
    if record is None or record.games < 2 or len(family.results[-1].scores) < 2:
        return []
    events = [Event("first_win" if record.wins == 1 else "another_win", winners[0], record.wins)]
    records = family.records()
    level = [each.person.name for each in records if each.wins == record.wins and each != record]
    return events + [Event("draws_level", listed(level))] * (bool(level) and records[0].wins == record.wins > 1)


def when_asked(family: Family, topics: Sequence[str], name: str | None, games_tonight: int = 0) -> list[Event]:
    """Any question that the topics don't settle gets the standings."""
    records = family.records()
    if not records:
        return [Event("nothing_remembered")]
    if name and not family.record_of(name):
        return [Event("not_remembered", name)]
    if "unkept" in topics:
        return [Event("only_wins_kept")]
    if "first" in topics:
        first = family.results[-games_tonight:][0]
        line = "first_winner_tonight" if games_tonight else "first_winner"
        return [Event(line, listed(first.winners)) if first.winners else Event("no_first_winner")]
    if "count" in topics:
        return [Event("games_played", text=counted(len(family.results), "game")), *_most_wins(records)]
    if "rivals" in topics:
        return _most_wins(records)
    last = [_last_game(family.results[-1])] * ("last" in topics)
    if name and (record := family.record_of(name)):
        return last or [_about(record, "run" in topics)]
    if "run" in topics:
        return [_about(max(records, key=lambda record: record.best_run), is_about_runs=True)]
    return last if last and "wins" not in topics else [*last, *_most_wins(records)]


def _last_game(result: Result) -> Event:
    if not result.winners:
        return Event("no_last_winner")
    points = counted(result.scores.get(result.winners[0], 0), "point")
    return Event("last_winner", listed(result.winners), text=points)


def _about(record: Record, is_about_runs: bool) -> Event:
    if is_about_runs:
        return Event("best_run_is" if record.best_run > 1 else "no_run_yet", record.person.name, record.best_run)
    return Event("record_is", record.person.name, record.wins, counted(record.games, "game"))


def _most_wins(records: Sequence[Record]) -> list[Event]:
    most = records[0].wins
    if not most:
        return [Event("no_wins_yet")]
    top = [record.person.name for record in records if record.wins == most]
    others = [f"{record.person.name} {record.wins}" for record in records if 0 < record.wins < most][:MOST_NAMED]
    first = Event("most_wins" if len(top) == 1 else "most_wins_shared", listed(top), text=counted(most, "win"))
    return [first, *[Event("other_wins", text=listed(others))] * bool(others)]
