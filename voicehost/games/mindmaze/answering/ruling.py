"""From the cross-encoder's chances to the host's answer. A win can't be taken back, so it needs the most certainty."""

from dataclasses import replace

from voicehost.english.text import spoken_words
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.facts import Plain
from voicehost.games.mindmaze.answering.progress import touches
from voicehost.games.mindmaze.answering.replies import fact_behind, response
from voicehost.games.mindmaze.answering.saying import Saying, claims_nothing, is_a_sentence
from voicehost.games.mindmaze.answering.verbatim import agrees_with, says
from voicehost.games.mindmaze.response import Established, Response
from voicehost.judge.meaning import Chances, CrossEncoder

SURE, SURE_WITHOUT_FACTS, SURE_WHICH_DENIAL = 0.85, 0.8, 0.7
FOUND, NEARLY, HINT_IS_OUT = 0.6, 0.25, 0.5
FOUND_IN_PIECES = 0.85
FEW_FACTS = 20
_MOST_JOINED, _ON_THE_SUBJECT = 2, 0.3


def weighed(
    judge: CrossEncoder, back: Back, said: str, saying: Saying, listed: Response | None, established: Established
) -> Response:
    """`listed` is the answer that the card itself gives, if it has these very words."""
    missing = {at: idea for at, idea in enumerate(back.ideas) if at not in established.ideas}
    before = established.answers[-1][0] if established.answers else ""
    chances = judge.chances(back.text, back.query(said, list(missing.values()), back.riddle.hints, before))
    talk = 0.0 if listed else chances.talk
    if not (listed or saying.open) and claims_nothing(saying.statement):
        return Response("unsure", talk=talk, why="It makes no plain claim.")
    if not listed and (saying.open or chances.of["open"] > 0.5):
        return Response("open", talk=talk, why="Yes or no can't answer it.")
    answer = listed or replace(_plain_answer(back, saying, chances, before), sureness=max(chances.of.values()))
    true = float(listed.got == "yes") if listed else chances.of["yes"]
    held = dict(zip(missing, chances_of_ideas(chances, len(missing), len(back.ideas), true), strict=True))
    for at, idea in missing.items():
        if says(saying, idea):
            held[at] = 1.0
        elif not is_a_sentence(saying.whole, back.wording.pairs):
            held[at] = min(held[at], NEARLY)
        elif answer.got == "yes" and held[at] < FOUND:
            held[at] = max(held[at], _with_earlier(judge, back, answer.claim, idea, established))
    found = tuple(at for at, chance in held.items() if chance >= FOUND)
    why = f"{answer.why}; of the key: {', '.join(f'{chance:.0%}' for chance in held.values())}"
    hinted = " ".join(established.hints)
    if found and all(at in found or _holds(judge, back, hinted, idea) >= FOUND for at, idea in missing.items()):
        return Response("solved", talk=talk, why=why)
    is_close = min(chances_of_ideas(chances, len(missing), len(back.ideas), 1), default=0) >= NEARLY
    if answer.got != "yes" and not listed and is_close:
        return Response("unsure", partial=True, talk=talk, why=f"It may be the solution: {why}")
    if answer.got not in ("yes", "no"):
        return replace(answer, talk=talk, why=why)
    told = " ".join(established.truths)
    is_part = max(held.values(), default=0) >= NEARLY or any(
        touches(back, idea, said, told) for idea in missing.values()
    )
    is_yes, hints = answer.got == "yes", zip(back.riddle.hints, chances.ideas[len(missing) :], strict=True)
    restated = spoken_words(answer.known if answer.fact else "")
    hints_out = tuple(
        at
        for at, (hint, chance) in enumerate(hints)
        if chance >= HINT_IS_OUT or agrees_with(saying.statement, hint) == is_yes or agrees_with(restated, hint)
    )
    return replace(answer, ideas=found * is_yes, partial=is_yes and is_part, hints_out=hints_out, talk=talk, why=why)


def chances_of_ideas(chances: Chances, missing: int, in_all: int, true: float) -> list[float]:
    """No idea counts for more than the saying's own chance of being true."""
    ideas = chances.ideas[:missing]
    return [min(true, (chance + chances.whole) / 2 if in_all == 1 else chance) for chance in ideas]


def _plain_answer(back: Back, saying: Saying, chances: Chances, before: str) -> Response:
    """ "No" and "not important" both say that it is not in the story, so they count together against "yes"."""
    yes, no, unimportant = (chances.of[name] for name in ("yes", "no", "unimportant"))
    got: Plain = "yes" if yes > no + unimportant else "no" if no >= unimportant else "unimportant"
    needed = SURE if len(back.riddle.yes + back.riddle.no) >= FEW_FACTS else SURE_WITHOUT_FACTS
    is_torn = got != "yes" and max(no, unimportant) < SURE_WHICH_DENIAL * (no + unimportant)
    if max(yes, no + unimportant) < needed or is_torn:
        return Response("unsure", why=str(chances))
    return response(back.wording, saying, got, fact_behind(back, saying, got, before), str(chances))


def _with_earlier(judge: CrossEncoder, back: Back, claim: str, idea: str, established: Established) -> float:
    """The chance that the claim completes the idea, after the truths that are nearest to it."""
    if not established.truths or back.closeness(claim, idea) < _ON_THE_SUBJECT:
        return 0.0
    nearest = sorted(established.truths, key=lambda truth: -back.closeness(truth, idea))[:_MOST_JOINED]
    earlier = " and ".join(truth for truth in established.truths if truth in nearest)
    chance = _holds(judge, back, f"{earlier} and {claim}", idea)
    return chance if chance >= FOUND_IN_PIECES and _holds(judge, back, earlier, idea) < chance else 0.0


def _holds(judge: CrossEncoder, back: Back, truths: str, idea: str) -> float:
    return judge.chances(back.text, back.query(truths, [idea])).ideas[0] if truths else 0.0
