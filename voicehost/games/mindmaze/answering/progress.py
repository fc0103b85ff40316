"""How near the table is to the solution, and what can be told once the hints have run out."""

import re

from voicehost.english.sentences import sentences
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.lexicon import stems_in
from voicehost.games.mindmaze.response import Established, Gap

_PART_OF_AN_IDEA = 0.3
_NEAR_THE_KEY, _REPEATS = 0.6, 0.7
_STORY_BREAK = re.compile(r", (?:yet|but|and|although|though) (?=(?:he|she|they|it|the|his|her|their|nobody) )")


def touches(back: Back, idea: str, said: str, told: str = "") -> bool:
    """Whether it has a fair share of the words that the idea adds to the story, and that are not yet `told`."""
    secret = stems_in(idea) - back.wording.story
    return len(secret & stems_in(said) - stems_in(told)) >= max(1, _PART_OF_AN_IDEA * len(secret))


def gap(back: Back, established: Established) -> Gap:
    missing = [idea for at, idea in enumerate(back.ideas) if at not in established.ideas] or back.ideas
    found = [idea for idea in back.ideas if idea not in missing]
    asked = " ".join(claim for claim, got in established.answers if got == "yes")
    begun = bool(established.ideas) or any(touches(back, idea, asked) for idea in missing)

    def bearing(piece: str) -> float:
        return back.closeness(piece, missing[0]) - max((back.closeness(piece, idea) for idea in found), default=0) / 2

    pieces = [piece for sentence in sentences(back.riddle.story) for piece in _STORY_BREAK.split(sentence)]
    about = max([piece for piece in pieces if not piece.endswith("?")] or [""], key=bearing)
    return Gap(len(found), len(back.ideas), begun, about)


def spare_facts(back: Back) -> tuple[str, ...]:
    """True facts that say something new, with no word of the key that the story and the hints have kept back."""
    riddle, key = back.riddle, " ".join(back.ideas)
    kept_back = stems_in(key) - back.wording.story - stems_in(" ".join(riddle.hints))

    def usefulness(fact: str) -> float:
        return back.closeness(fact, key) + back.closeness(fact, riddle.solution) - back.closeness(fact, riddle.story)

    spare: list[str] = []
    for fact in sorted(riddle.yes, key=usefulness, reverse=True):
        news = stems_in(fact) - back.wording.story
        is_safe = news.isdisjoint(kept_back) and all(back.closeness(fact, idea) < _NEAR_THE_KEY for idea in back.ideas)
        told = (*riddle.hints, *spare)
        if (
            is_safe
            and news
            and not any(news <= stems_in(each) or back.closeness(fact, each) >= _REPEATS for each in told)
        ):
            spare.append(fact)
    return tuple(spare)
