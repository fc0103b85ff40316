"""Turns one clause, taken as one act, into intents with their names and numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from voicehost.english.phrases import phrases, wordings
from voicehost.judge.meaning import Meaning
from voicehost.understanding.acts import RULES, Act
from voicehost.understanding.amounts import length_of_time, numbers_in
from voicehost.understanding.context import Context
from voicehost.understanding.glossary import names_asked_about, terms_asked_about
from voicehost.understanding.intents import (
    AboutWords,
    Childhood,
    Choice,
    Command,
    GivePoints,
    Intent,
    Intents,
    Join,
    Leave,
    NameChange,
    PutOnScore,
    ReadersWord,
    Reply,
    RuleWish,
    Side,
    Unclear,
    Verdict,
)
from voicehost.understanding.mentions import By, find_mentions
from voicehost.understanding.names import could_be_name, is_surely_a_name, players_called
from voicehost.understanding.picks import options_meant
from voicehost.understanding.tagger import Clause
from voicehost.understanding.words import Word, as_name, plain

OLDEST_CHILD = 12
OLDEST_WHO_IS_ONLY = 15
"""As in "she's only fourteen"."""
_ABOUT_A_SEAT: set[Act] = {
    *("steal", "challenge", "named", "correction", "object", "plea", "object_to_accepted", "goes_first", "solved"),
    *("duel_cards", "moderates"),
}
_READERS_WORDS: dict[Act, tuple[bool, ...]] = {
    "yes": (True,),
    "no": (False,),
    "both_right": (True, True),
    "half_right": (True, False),
}
_WITH_A_NUMBER: set[Act] = {"first_to", "card_count", "more_cards"}
_SECONDS_IN_ITS_UNIT: dict[Act, int] = {"timer_length": 1, "time_limit": 60}
_MAY_BE_A_LIST = 0.25
"""A team with no title is read back like a list of names, so one made in doubt would go unnoticed."""
_PASSING_ON = {"to", "not", "from", "instead", "rather"}
_TOPICS = Path(__file__).with_name("topics.toml")


def meanings_of(act: Act, clause: Clause, earlier: Intents, context: Context, models: Meaning) -> dict[Intents, float]:
    """Each with its share of the chance. `earlier` is what the clauses before this one came to."""
    if act == "pick":
        options = options_meant(clause, context.offer, models)
        is_framed = len(plain(clause.words)) > 1 + sum(map(len, clause.subjects)) or context.situation == "game"
        is_an_attempt = is_framed or any(word.mention for word in clause.words)
        meant: dict[Intents, float] = {
            (context.options.get(item, Choice(item)),): share for item, share in options.items()
        }
        return meant or {(Unclear(),): float(is_an_attempt)}
    if act in _ABOUT_A_SEAT:
        return _about_a_seat(act, clause, context)
    intents = _to_the_table(act, clause, earlier, context)
    return {(_simply(act, clause, context),) if intents is None else intents: 1.0}


def _simply(act: Act, clause: Clause, context: Context) -> Intent:
    match act:
        case "yes" | "no" | "unimportant" if context.situation in ("moderated", "verdict") or act == "unimportant":
            return Verdict(act)
        case "yes" | "no" if context.situation != "reader":
            return Reply(act == "yes")
        case "yes" | "no" | "both_right" | "half_right":
            return ReadersWord(_READERS_WORDS[act])
        case "maybe":
            return Unclear()
        case "easy_cards" | "medium_cards" | "hard_cards" if context.awaits("difficulty"):
            return Choice(act.removesuffix("_cards").title())
        case "word_meaning":
            terms = terms_asked_about(clause, context)
            if not (terms or context.awaits("odd")) and _game_in(clause.words, context):
                return Command("how_to_play")
            return AboutWords(act, terms, names_asked_about(clause))
        case "spell":
            named = (
                word.mention.items[0] if word.mention else word.person for each in clause.subjects for word in each
            )
            return AboutWords(act, tuple(dict.fromkeys(filter(None, named))))
        case _ if act in RULES:
            return RuleWish(act, _amount(act, clause.words))
    return _command(act, clause, context)


def _command(act: Act, clause: Clause, context: Context) -> Command:
    topics = _topics(act, clause)
    if act == "misheard" and "slip" in topics and context.situation != "confirm":
        return Command("undo")  # The slip was the speaker's, and not the host's.
    if act in ("hint", "recap", "repeat") and "old_hint" in _topics("repeat", clause):
        return Command("repeat", topics=("old_hint",))
    player = _whose_record(clause, context) if act == "history" else None
    if act == "pass":
        player = next((context.roster.seat_of(each[0].person) for each in clause.subjects if each[0].person), None)
    is_tentative = clause.chances[act] < 1 or clause.words[-1].stop == "?"
    return Command(act, player, tentative=is_tentative, topics=topics, about=_about(act, clause, context))


def _whose_record(clause: Clause, context: Context) -> str | None:
    """No part of a game's name is a player's."""
    people = (each for each in clause.subjects if each[0].person or not _is_of_a_game(each, clause, context))
    named = _names_in(people) or [word.person for word in clause.words if word.person and clause.subjects]
    return next(iter(named), None)


def _is_of_a_game(subject: Sequence[Word], clause: Clause, context: Context) -> bool:
    said = plain(clause.words)
    games = (each for each in find_mentions(said, context.games) if each.by is By.NAME)
    return any(set(plain(subject)) & set(said[each.start : each.end]) for each in games)


def _about(act: Act, clause: Clause, context: Context) -> str | None:
    if by := {"explain": By.NAME, "repeat": By.POSITION}.get(act):
        return next((w.mention.items[0] for w in clause.words if w.mention and w.mention.by is by), None)
    return _game_in(clause.words, context) if act in ("history", "other_game", "how_to_play") else None


def _game_in(words: Sequence[Word], context: Context) -> str | None:
    mentions = find_mentions(plain(words), context.games)
    return next((each.items[0] for each in reversed(mentions) if each.by is By.NAME), None)


def _topics(act: Act, clause: Clause) -> tuple[str, ...]:
    known = wordings(_TOPICS).get(act, ())
    return tuple(topic for topic in known if phrases(_TOPICS, f"{act}.{topic}").within(plain(clause.words)))


def _amount(act: Act, words: Sequence[Word]) -> int | None:
    if act in _SECONDS_IN_ITS_UNIT:
        return length_of_time(words, _SECONDS_IN_ITS_UNIT[act])
    return next(reversed(numbers_in(words)), None) if act in _WITH_A_NUMBER else None


def _about_a_seat(act: Act, clause: Clause, context: Context) -> dict[Intents, float]:
    roster, subject = context.roster, next(iter(clause.subjects), ())
    people = [word.person for word in subject if word.person][:1] or players_called(plain(subject), roster)
    seats: list[str | None] = [*dict.fromkeys(map(roster.seat_of, people))] if subject else []
    if act == "named" and subject and not seats:
        return {(Unclear(),): float(context.situation == "who")}
    topics = _topics(act, clause)
    if act == "goes_first" and context.situation == "connection" and not (seats or topics):
        return {}  # "Ear goes first" is about the card.
    seats = seats or [None]
    intents = (Verdict(act, solver=seat) if act == "solved" else Command(act, seat, topics=topics) for seat in seats)
    return {(intent,): 1 / len(seats) for intent in intents}


def _to_the_table(act: Act, clause: Clause, earlier: Intents, context: Context) -> Intents | None:
    """None if the act changes no seat and no score."""
    as_said = _names_in(clause.subjects)
    names = [_in_full(name, context) for name in as_said]
    match act:
        case "join" if "renaming" in _topics(act, clause) and (names != as_said or _is_seated(earlier, context)):
            return _to_the_table("rename", clause, earlier, context)
        case "join":
            return _joins(clause, is_first=not earlier, context=context)
        case "leave":
            return tuple(map(Leave, names)) or (Leave(None),)
        case "child" | "adult" | "age":
            return _childhoods(act, clause, names, earlier)
        case "team" if not clause.title and clause.chances.get("join", 0) > _MAY_BE_A_LIST:
            return _joins(clause, is_first=not earlier, context=context)
        case "team":
            return (_side(clause, names, context),)
        case "rename":
            old = next((name for name in as_said if name in context.roster.everyone), None)
            new = next((name for name in as_said if name != old), None)
            fuller = next((name for name in names if name in context.roster.everyone), None)
            return (NameChange(old or fuller, new),)  # "Just call me Jean" comes from Nana Jean.
        case "give_points" | "take_points" | "set_score":
            return _scores(act, clause, earlier, context)
    return None


def _is_seated(earlier: Intents, context: Context) -> bool:
    """Once the names are in, a speaker who has not asked to join is taken to be playing."""
    return not (context.awaits("names") or context.awaits("game") or any(isinstance(each, Join) for each in earlier))


def _joins(clause: Clause, is_first: bool, context: Context) -> Intents:
    more, said, opening = phrases("names", "also"), plain(clause.words), clause.words[:1]
    also = bool(more.leading(said) or more.trailing(said)) or "forgot" in said
    subjects = clause.subjects or [opening] * is_surely_a_name(as_name(opening).lower())
    is_alone = is_first and len(said) == 1 and context.awaits("names")
    is_a_word = is_alone and not opening[0].person and not is_surely_a_name(said[0])
    names = _names_in(each for each in _apart(subjects) if not _describes_the_next(each, clause.words))
    return tuple(Join(name, also, is_a_word) for name in names) or (Join(None),)


def _describes_the_next(subject: Sequence[Word], words: Sequence[Word]) -> bool:
    """The "wee" of "wee Isla": it has no capital, and runs straight on into a name that has one."""
    last = subject[-1]
    following = next((after for word, after in pairwise(words) if word is last), None)
    is_plain = last.written.islower() and not last.stop and last.spoken not in phrases("names", "everyday_names")
    return is_plain and following is not None and following.written.istitle() and could_be_name(following.spoken)


def _apart(subjects: Sequence[Sequence[Word]]) -> Iterator[Sequence[Word]]:
    """In a list with no commas, "Ann Bob" is two people."""
    is_bare_list = len(subjects) > 1 and not any(word.stop for subject in subjects[:-1] for word in subject)
    for subject in subjects:
        is_several = is_bare_list and all(word.written.islower() and is_surely_a_name(word.written) for word in subject)
        is_several = is_several and not phrases("names", "titles").leading(plain(subject))
        yield from ([word] for word in subject) if is_several else [subject]


def _names_in(subjects: Iterable[Sequence[Word]]) -> list[str]:
    return [name for subject in subjects if (name := _name_in(subject))]


def _name_in(subject: Sequence[Word]) -> str | None:
    people = {word.person for word in subject}
    if len(people) == 1 and (person := people.pop()):
        return person
    return as_name(subject) if could_be_name(plain(subject)) else None


def _in_full(name: str, context: Context) -> str:
    """ "Jean" is Nana Jean, if she is nobody else."""
    people = [each for each in context.roster.everyone if each not in context.roster.teams]
    fuller = [each for each in people if name in each.split()]
    return fuller[0] if len(fuller) == 1 and name not in people else name


def _childhoods(act: Act, clause: Clause, names: Sequence[str], earlier: Intents) -> Intents:
    said, ages = plain(clause.words), numbers_in(clause.words)
    if act == "age" and ages and ages[0] > (OLDEST_WHO_IS_ONLY if "only" in said else OLDEST_CHILD):
        return ()
    joined = [each.name for each in earlier if isinstance(each, Join | Childhood)]
    meant: Sequence[str | None] = names or (joined if {"they", "we", "both"} & set(said) else joined[-1:]) or [None]
    return tuple(Childhood(name, act != "adult") for name in meant)


def _side(clause: Clause, names: Sequence[str], context: Context) -> Side:
    teams = [name for name in (*names, *(word.person for word in clause.title)) if name in context.roster.teams]
    before = clause.words[: clause.words.index(clause.title[0])][-2:] if clause.title else ()
    is_team_so_and_so = plain(before)[-1:] == ("team",) and plain(before)[:-1] not in (("the",), ("our",), ("a",))
    title = (*before[-1:], *clause.title) if is_team_so_and_so else clause.title
    written = " ".join(word.written[0].upper() + word.written[1:] for word in title)
    return Side(teams[0] if teams else written or None, tuple(name for name in names if name not in teams))


def _scores(act: Act, clause: Clause, earlier: Intents, context: Context) -> Intents:
    names: list[str | None] = []
    for subject in clause.subjects:
        if phrases("names", "everyone").within(plain(subject)) and not subject[0].person:
            names += context.roster
        else:
            names += players_called(plain(subject), context.roster)[:1] or [_name_in(subject)]
    number = next(iter(numbers_in(clause.words)), None)
    if act == "set_score":
        return tuple(PutOnScore(name, number) for name in names or [None])
    # "Take two off Ann and give them to Bob."
    passed_on = [abs(each.points) for each in earlier if isinstance(each, GivePoints)]
    is_the_same = {"it", "them", "too"} & set(plain(clause.words)) or _PASSING_ON & set(plain(clause.words)[:2])
    points = number or (passed_on[-1] if passed_on and is_the_same else 1)
    are_moved = "moved" in _topics(act, clause)
    return tuple(GivePoints(name, points if act == "give_points" else -points, are_moved) for name in names or [None])
