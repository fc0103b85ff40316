"""`understand`: every way to read a saying, with its chance. What is left of the chance is that of table talk."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicehost.english.negation import denies
from voicehost.english.phrases import phrases
from voicehost.english.text import plain_words
from voicehost.judge.meaning import Meaning, despite_damage
from voicehost.speech.hearing import Alternative, Heard, without_sound_tags
from voicehost.understanding.acts import ANSWERS, RULES, kin_of
from voicehost.understanding.combining import Reading, Rivals, combined
from voicehost.understanding.context import Context
from voicehost.understanding.exact import calls_the_host, closing_clause, exact_clause
from voicehost.understanding.intents import Choice, Command, Intents, Join, OwnWords, Unavailable, Unclear, Verdict
from voicehost.understanding.mentions import By, is_item
from voicehost.understanding.names import could_be_name, is_surely_a_name, players_called
from voicehost.understanding.own_words import OWN_WORDS, answer_in, chance_of_own_words, completed, reason_in
from voicehost.understanding.slots import meanings_of
from voicehost.understanding.tagger import ADAPTER, MOST_PIECES, Clause, tag
from voicehost.understanding.words import LONGEST_SAYING, Word, asks, marked, plain

_WORTH_READING, _WORTH_REFUSING = 0.04, 0.85
_FIRM, _IN_DOUBT, _SURE = 0.5, 0.6, 0.9
_OTHER_TRANSCRIPTS, _WORTH_JUDGING, _PLAINLY_HEARD, _GARBLED = 2, 0.05, 0.4, 0.2
_LONGEST_GARBLED_PICK, _LONGEST_LONE_NAME = 10, 2


def understand(heard: Heard, context: Context, models: Meaning) -> Rivals:
    def read(text: str, foreseen: bool = False) -> Rivals:
        return despite_damage(lambda: _read(text, foreseen, context, models))

    readings = read(heard.text, heard.foreseen)
    if not heard.doubtful:
        return readings
    if _total(readings) < _FIRM and _may_be_a_garbled_answer(heard, context):
        return [Reading((Unclear(),), 1.0, heard=0)]
    if context.situation == "wake":
        return []
    if readings and isinstance(answer := readings[0].intents[0], OwnWords):
        if context.situation in ("moderated", "verdict"):
            return readings  # Only that a question was asked matters, and not its words.
        rulings = {other: _ruling_of(read(other.text)) for other in _worth_judging(heard)}
        return [replace(readings[0], heard=_chance_heard(heard, answer.judged.got, rulings))]
    rivals = [*readings[:2], *(each for other in heard.alternatives[:1] for each in read(other.text)[:1])]
    rivals = [each for each in rivals if each.chance > 0.25]
    clear = [each for each in rivals if each.intents != (Unclear(),)]
    return _misheard(clear or rivals or _garbled_pick(heard, context))


def warm_up(models: Meaning) -> None:
    """Load the tagger, so that the first saying is not kept waiting. Any thread may call it."""
    understand(Heard("warm up"), Context("paused"), models)


def _read(text: str, foreseen: bool, context: Context, models: Meaning) -> Rivals:
    if text in context.options:
        return [Reading((context.options[text],), 1.0)]
    is_readable = len(text) <= LONGEST_SAYING and "".join(text.split()).isprintable()
    words = marked(without_sound_tags(text), context.roster, context.offer) if is_readable else ()
    if not words:
        return []
    if (
        (foreseen or is_item(plain(words), context.wordings))
        and context.situation in ("connection", "question")
        and context.judge
    ):
        judged = context.judge(text)
        return (
            [Reading((OwnWords(text, judged, "claim" if context.allows("claim") else "question"),), 1.0)]
            if judged
            else []
        )
    tagger = None if context.situation == "wake" else models.adapted(ADAPTER, MOST_PIECES)
    if exact := exact_clause(words, context):
        clauses = [exact]
    elif foreseen and context.situation == "odd" and (both_parts := _pick_and_reason(words)):
        clauses = both_parts
    elif tagger:
        clauses = tag(words, context.situation, context.behind, tagger)
    else:
        clauses = [Clause(words, {"chatter": 0.5, "claim": 0.5})]
    readings = _read_clauses(clauses, context, models)
    is_settled = exact or (readings and readings[0].chance >= _SURE and (words[1:] or _fits_alone(readings, context)))
    if not is_settled and (alone := _said_alone(words, context)):
        found = _read_clauses([alone], context, models)
        is_better = found and (found[0].chance >= _FIRM or _total(found) > _total(readings))
        if is_better and not (found[0].intents == (Unclear(),) and _total(readings) >= _FIRM):
            readings = found
    if _total(readings) < _FIRM and (closing := closing_clause(words, context)):
        return _read_clauses([closing], context, models)
    if calls_the_host(words) and context.situation != "wake" and sum(each.chance for each in readings) < _FIRM:
        return [Reading((Command("other_request"),), 1.0)]
    return [] if readings and _answers_someone_else(readings[0].intents, words, context) else readings


def _read_clauses(clauses: Sequence[Clause], context: Context, models: Meaning) -> Rivals:
    taken_back = [at for at, clause in enumerate(clauses) if clause.act == "dropped"]
    parts: list[Rivals] = []
    spare: list[Clause] = []
    for at, clause in enumerate(clauses):
        earlier = tuple(each for part in parts if part[0].chance >= _FIRM for each in part[0].intents)
        clause = completed(clause, clauses[taken_back[-1]]) if taken_back and at > taken_back[-1] else clause
        rivals = [] if at in taken_back else _rivals(clause, earlier, context, models)
        if parts and not rivals and clause.act == "pick" and not clauses[at - 1].words[-1].stop:
            # With no such item on the card, "steal drums" may be one phrase.
            parts[-1] = [replace(each, chance=min(each.chance, _IN_DOUBT)) for each in parts[-1]]
        parts += [rivals] * bool(rivals)
        is_retraction = bool(taken_back) and chance_of_own_words(clause) < _FIRM
        spare += [clause] * (_total(rivals) < _FIRM and not is_retraction)
    parts = [part for part in parts if _total(part) >= _FIRM] or sorted(parts, key=_total)[-1:]
    if own := _own_words(spare, parts, context) if spare else None:
        goes_with_a_pick = context.allows("pick") and isinstance(own.intents[0], OwnWords)
        firm = [part for part in (*parts, [own]) if _total(part) >= _FIRM or goes_with_a_pick]
        parts = firm or sorted((*parts, [own]), key=_total)[-1:]
    if parts and phrases("names", "also").leading(plain(clauses[0].words)):
        parts = [[replace(each, intents=_added(each.intents)) for each in part] for part in parts]
    return combined(_with_the_game(clauses, parts, context), picks_one=context.allows("claim"))


def _rivals(clause: Clause, earlier: Intents, context: Context, models: Meaning) -> Rivals:
    found: dict[Intents, float] = {}
    out_of_place = {act for act in ANSWERS - {*OWN_WORDS} if not context.allows(act)}
    for kin in dict.fromkeys(map(kin_of, clause.chances)):
        fitting = set(filter(context.allows, kin)) or kin - ANSWERS or kin
        act = max(sorted(fitting), key=lambda each: clause.chances.get(each, 0))
        chance = sum(clause.chances.get(each, 0) for each in kin)
        if chance < _WORTH_READING or act in ("chatter", "dropped", *OWN_WORDS):
            continue
        if context.allows(act):
            # An answer to a question that has not been put is no rival to a likely reading.
            chance /= 1 - sum(clause.chances.get(each, 0) for each in out_of_place - kin if chance >= _FIRM)
            for intents, share in meanings_of(act, clause, earlier, context, models).items():
                found[intents] = found.get(intents, 0) + chance * share
        elif act not in ANSWERS and chance >= _WORTH_REFUSING and (act != "correction" or _names_a_player(clause)):
            found[Unavailable(act),] = chance
    readings = (Reading(intents, chance) for intents, chance in found.items() if intents and chance)
    return sorted(readings, key=lambda reading: -reading.chance)


def _with_the_game(clauses: Sequence[Clause], parts: list[Rivals], context: Context) -> list[Rivals]:
    """After a game, one that is named beside a yes or a house rule is the one that is wanted."""
    acts = {part[0].intents[0].act for part in parts if part[0].chance >= _FIRM} - {"pick"}
    words = [word for clause in clauses for word in clause.words]
    named = {word.mention.items[0] for word in words if word.mention and word.mention.by is By.NAME}
    if not (context.awaits("over") and len(named) == 1 and acts and acts <= RULES | {"yes"}) or denies(plain(words)):
        return parts
    return [[Reading((Choice(named.pop()),), _SURE)], *(part for part in parts if part[0].intents[0].act in RULES)]


def _names_a_player(clause: Clause) -> bool:
    """With nothing to correct, "that was me" is only talk."""
    return any(word.person for word in clause.words)


def _own_words(spare: Sequence[Clause], parts: Sequence[Rivals], context: Context) -> Reading | None:
    """`spare` are the clauses that mean nothing else."""
    is_put_as_one = max(map(chance_of_own_words, spare)) >= _FIRM
    if context.awaits("odd") or context.awaits("who"):
        if any(isinstance(part[0].intents[0], Choice) for part in parts):
            return reason_in(spare, context)
        return Reading((Unclear(),), max(map(chance_of_own_words, spare))) if context.situation == "odd" else None
    is_awaited = context.allows("claim") or context.allows("question")
    has_other_meaning = any(_total(part) >= _FIRM for part in parts)
    return answer_in(spare, context) if is_awaited and (is_put_as_one or not has_other_meaning) else None


def _pick_and_reason(words: tuple[Word, ...]) -> list[Clause]:
    """The recogniser has found one of the card's sentences, which all have this shape."""
    at = next((at for at, word in enumerate(words) if word.spoken == ("because",)), 0)
    return [Clause(words[:at], {"pick": 1.0}, (words[:at],)), Clause(words[at:], {"claim": 1.0})] if at else []


def _fits_alone(readings: Rivals, context: Context) -> bool:
    """Whether the tagger can be trusted with a saying of one word, which may be an item or a name."""
    first = readings[0].intents[0]
    return not (
        context.awaits("odd") or isinstance(first, Unavailable) or (context.awaits("who") and first.act == "pick")
    )


def _said_alone(words: tuple[Word, ...], context: Context) -> Clause | None:
    """A name or an item with nothing round it, which gives the tagger little to go on."""
    said = plain(words)
    telling = [word for word in words if plain([word]) not in ((), ("the",), ("and",))]
    if context.awaits("odd") and len({word.mention for word in telling}) == 1 and telling[0].mention:
        return Clause(words, {"pick": 1.0}, (words,))
    if (
        context.situation == "odd"
        and 0 < len(telling) <= _LONGEST_LONE_NAME
        and not any(word.mention for word in words)
    ):
        return Clause(words, {"pick": 1.0}, (words,))
    if (
        context.situation == "who"
        and said
        and (players_called(said, context.roster) or is_surely_a_name(" ".join(said)))
    ):
        return Clause(words, {"named": 1.0}, (words,))
    if (
        context.awaits("names")
        and telling
        and not any(word.mention and word.mention.by is not By.SOUND for word in telling)
    ):
        is_one_word = len(said) == 1 and could_be_name(said) and context.situation == "names"
        if is_one_word or all(is_surely_a_name(word.spoken[0]) for word in telling):
            return Clause(words, {"join": _SURE}, tuple((word,) for word in telling))
    return None


def _answers_someone_else(intents: Intents, words: Sequence[Word], context: Context) -> bool:
    """A yes to "does anyone want tea?", or a "yeah" that only shows that its speaker is listening."""
    if not context.overheard or intents not in ((Verdict("yes"),), (Verdict("no"),)):
        return False
    is_homely = phrases("common", "household", "personal").within(plain_words(context.overheard))
    is_murmur = context.situation == "moderated" and plain(words) in phrases("common", "murmurs")
    return is_murmur or (asks(context.overheard) and is_homely)


def _added(intents: Intents) -> Intents:
    return tuple(replace(each, also=True) if isinstance(each, Join) else each for each in intents)


def _total(rivals: Rivals) -> float:
    return sum(reading.chance for reading in rivals)


def _may_be_a_garbled_answer(heard: Heard, context: Context) -> bool:
    """While a connection is due, most speech is that. A riddle is talked over, so there it must be like the card."""
    if any(other.chance >= max(_FIRM, heard.chance) for other in heard.alternatives):
        return context.situation in ("connection", "question")
    return context.situation == "connection" and 0 < heard.chance < _GARBLED


def _ruling_of(readings: Rivals) -> str | None:
    return next((each.judged.got for top in readings[:1] for each in top.intents if isinstance(each, OwnWords)), None)


def _worth_judging(heard: Heard) -> list[Alternative]:
    """The other transcripts that may be as likely, and those that could bear out a weak one."""
    is_weak = heard.chance < _PLAINLY_HEARD
    helpers = [other for other in heard.alternatives[:_OTHER_TRANSCRIPTS] if is_weak and other.chance >= _WORTH_JUDGING]
    return [other for other in heard.alternatives if other in helpers or not 0 < other.chance < heard.chance]


def _chance_heard(heard: Heard, got: str, rulings: Mapping[Alternative, str | None]) -> float:
    """The sum over the transcripts that get this ruling, unless one that may be as likely gets another."""
    if any(ruling != got and not 0 < other.chance < heard.chance for other, ruling in rulings.items()):
        return 0
    return heard.chance + sum(other.chance for other, ruling in rulings.items() if ruling == got)


def _misheard(rivals: Rivals) -> Rivals:
    """Only its first part is asked about. A connection or a stealer's answer may have been misheard too."""
    firsts: dict[Intents, float] = {}
    for rival in rivals:
        first = rival.intents[0]
        if isinstance(first, Choice):
            firsts.setdefault((Choice(first.option),), rival.chance)
        else:
            firsts.setdefault(
                (replace(first, answer=None),) if isinstance(first, Command) else rival.intents, rival.chance
            )
    return [Reading(intents, chance, heard=0) for intents, chance in firsts.items()]


def _garbled_pick(heard: Heard, context: Context) -> Rivals:
    """What reads as talk, such as "burn the moth I guess", was probably "erm, the moth, I guess"."""
    if context.situation != "odd" or len(heard.words) > _LONGEST_GARBLED_PICK:
        return []
    words = marked(heard.text, context.roster, context.offer)
    named = {item for word in words if word.mention and not word.mention.doubtful for item in word.mention.items}
    return [Reading((Choice(named.pop()),), _FIRM)] if len(named) == 1 else []
