"""The phrases that a recogniser weighs against the sound, in groups that mean the same."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voicehost.english.phrases import wordings
from voicehost.english.sounds import sound_of, words_of
from voicehost.english.spoken.spoken import spoken_form
from voicehost.speech.hearing import Expected
from voicehost.table.roster import Roster
from voicehost.understanding.acts import Act
from voicehost.understanding.context import Context
from voicehost.understanding.exact import EXACT, SHAPES, ways_to_say
from voicehost.understanding.intents import Choice, Command, Intent, ReadersWord, Reply
from voicehost.understanding.mentions import Offer

Group = tuple[str, ...]

AT_ANY_TIME: tuple[Act, ...] = (
    *("repeat", "scores", "whose_turn", "pause", "help", "how_to_play", "stop"),
    *("slower", "faster", "louder", "quieter"),
)
_SHORT_WORD = 3
_LONGER_REQUEST = 3


def expected_in(context: Context, likely: Iterable[Act]) -> Expected:
    answers = _answers(context)
    positions = map(tuple, SHAPES["positions"]) if context.situation == "odd" else ()
    others = _unless_taken((*positions, *_requests(likely, context)), answers)
    expected = Expected((*answers, *others), _vocabulary(context), answers=len(answers))
    if context.situation == "wake":
        return replace(expected, phrases_only=True)
    return replace(expected, requests=_longer_requests(context, expected.phrases))


def expected_over_host(context: Context, shouts: Sequence[Act]) -> Expected:
    if context.situation == "wake":
        return Expected(phrases_only=True)
    return Expected(tuple(_requests(shouts, context)), _vocabulary(context), wary=bool(shouts))


def _answers(context: Context) -> list[Group]:
    offer = context.offer
    if context.situation == "game":
        return [_names_of(item, offer) for item in offer.items]
    if context.situation == "wake":
        return [ways_to_say("lets_play", "wake"), *(_filled(SHAPES["game"], _names_of(g, offer)) for g in offer.items)]
    options = () if context.situation == "names" else context.options.items()
    return [_ways_to_give(label, intent, context) for label, intent in options]


def _ways_to_give(label: str, intent: Intent, context: Context) -> Group:
    match intent:
        case Choice() if context.situation == "difficulty":
            return tuple(EXACT["difficulty"][f"{label.lower()}_cards"])
        case Choice():
            whole = _filled(SHAPES["pick"], _forms(label, context.offer.pronounce))
            return whole + _filled(SHAPES["pick"][:2], _short_forms(label, context.offer.items))
        case Reply(yes) | ReadersWord((yes,)):
            return ways_to_say("yes" if yes else "no", context.situation)
        case Command("named", str(player)):
            return _ways_to_name(player, context.roster, "named")
    is_about_a_player = isinstance(intent, Command) and intent.player
    return (label,) if is_about_a_player else ways_to_say(intent.act, context.situation) or (label,)


def _requests(acts: Iterable[Act], context: Context) -> list[Group]:
    groups = []
    for act in filter(context.allows, acts):
        groups.append(ways_to_say(act, context.situation))
        if act in ("steal", "challenge"):
            groups += [_ways_to_name(seat, context.roster, act) for seat in context.roster]
    return groups


def _longer_requests(context: Context, listened_for: Iterable[Group]) -> tuple[Group, ...]:
    """A short one is too like any other words to be worth weighing unless it is likely."""
    taken = {phrase for group in listened_for for phrase in group}
    ways = (way for act in filter(context.allows, EXACT["anywhere"]) for way in ways_to_say(act, context.situation))
    return tuple((way,) for way in ways if len(way.split()) >= _LONGER_REQUEST and way not in taken)


def _ways_to_name(seat: str, roster: Roster, act: Act) -> Group:
    number, shapes = str(list(roster).index(seat) + 1), EXACT["about_a_player"][act]
    by_number = _filled(SHAPES["seat"], (number, spoken_form(number)))
    return _filled(shapes, _name_forms(seat, roster)) + _filled(shapes[:1], by_number)


def _unless_taken(groups: Iterable[Group], answers: Iterable[Group]) -> list[Group]:
    """An item called Stop or Paws does not compete with the command that sounds the same."""
    taken = {sound_of(phrase) for group in answers for phrase in group}
    kept = (tuple(phrase for phrase in group if sound_of(phrase) not in taken) for group in groups)
    return [group for group in kept if group]


def _vocabulary(context: Context) -> tuple[Group, ...]:
    items = () if context.awaits("names") or context.awaits("over") else context.offer.items
    names = (_name_forms(seat, context.roster) for seat in context.roster)
    return (*(_forms(item, context.offer.pronounce) for item in items), *names)


def _names_of(title: str, offer: Offer) -> Group:
    """A game's or a deck's."""
    return tuple(name for written, name in offer.pronounce if written == title) or (title, spoken_form(title))


def _forms(written: str, pronounce: Sequence[tuple[str, str]]) -> Group:
    """As it is written, and then as it may be said."""
    return tuple(dict.fromkeys([written, spoken_form(written), spoken_form(written, pronounce)]))


def _name_forms(seat: str, roster: Roster) -> Group:
    forms = []
    for each, sound in roster.names_for(seat).items():
        forms += [
            *_forms(each, [(each, sound or each)]),
            *wordings("names")["sounds"].get(" ".join(words_of(each)), ()),
        ]
    return tuple(dict.fromkeys(forms))


def _short_forms(item: str, items: Iterable[str]) -> Group:
    """The last word of a long item, as in "Christie" or "the boot", if no other item has it."""
    *start, last = words_of(item) or [""]
    others = {word for other in items if other != item for word in words_of(other)}
    return (spoken_form(last),) if start and last not in others and len(spoken_form(last)) > _SHORT_WORD else ()


def _filled(shapes: Iterable[str], forms: Group) -> Group:
    return tuple(shape.format(form) for shape in shapes for form in forms)
