"""From the cross-encoder's chances to the host's answer. A win can't be taken back, so it needs the most certainty."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.english.text import spoken_words
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.facts import Plain
from voicehost.games.mindmaze.answering.lexicon import ASKING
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
    if not listed and (refusal := _no_question(saying, chances)):
        return replace(refusal, talk=chances.talk)
    answer = listed or _plain_answer(back, saying, chances, before)
    of_ideas = _chances_of_ideas(chances, len(missing), len(back.ideas))
    # No idea counts for more than the saying's own chance of being true.
    true = float(listed.got == "yes") if listed else chances.of["yes"]
    is_joined = is_a_sentence(saying.whole, back.wording.pairs)
    held = {
        at: 1.0 if says(saying, idea) else min(true, chance, 1.0 if is_joined else NEARLY)
        for (at, idea), chance in zip(missing.items(), of_ideas, strict=True)
    }
    # A claim that is one idea lends the others its words, but brings them no nearer.
    is_a_piece = answer.got == "yes" and max(held.values(), default=1) < FOUND
    if is_a_piece and is_joined:
        held = {at: max(held[at], _with_earlier(judge, back, answer.claim, missing[at], established)) for at in held}
    found = tuple(at for at, chance in held.items() if chance >= FOUND)
    why = f"{answer.why}; of the key: {', '.join(f'{chance:.0%}' for chance in held.values())}"
    answer = replace(answer, talk=0.0 if listed else chances.talk, why=why)
    hinted = " ".join(established.hints)
    if found and all(at in found or _holds(judge, back, hinted, idea) >= FOUND for at, idea in missing.items()):
        return Response("solved", talk=answer.talk, why=why)
    if answer.got != "yes" and not listed and min(of_ideas, default=0) >= NEARLY:
        return Response("unsure", partial=True, talk=answer.talk, why=f"It may be the solution: {why}")
    if answer.got == "yes":
        told = " ".join(established.truths)
        is_part = any(held[at] >= NEARLY or touches(back, idea, said, told) for at, idea in missing.items())
        answer = replace(answer, ideas=found, partial=is_part)
    return replace(answer, hints_out=_hints_out(back.riddle.hints, chances.ideas[len(missing) :], saying, answer))


def _no_question(saying: Saying, chances: Chances) -> Response | None:
    """The model calls a heap of keywords open too."""
    is_open = chances.of["open"] > 0.5
    if saying.open or (is_open and not (ASKING | {"or"}).isdisjoint(saying.whole)):
        return Response("open", why="Yes or no can't answer it.")
    return Response("unsure", why="It makes no plain claim.") if is_open or claims_nothing(saying.statement) else None


def _chances_of_ideas(chances: Chances, missing: int, in_all: int) -> list[float]:
    return [(chance + chances.whole) / 2 if in_all == 1 else chance for chance in chances.ideas[:missing]]


def _hints_out(hints: Sequence[str], chances: Sequence[float], saying: Saying, answer: Response) -> tuple[int, ...]:
    if answer.got not in ("yes", "no"):
        return ()
    restated = spoken_words(answer.known if answer.fact else "")
    return tuple(
        at
        for at, (hint, chance) in enumerate(zip(hints, chances, strict=True))
        if chance >= HINT_IS_OUT
        or agrees_with(saying.statement, hint) == (answer.got == "yes")
        or agrees_with(restated, hint)
    )


def _plain_answer(back: Back, saying: Saying, chances: Chances, before: str) -> Response:
    """ "No" and "not important" both say that it is not in the story, so they count together against "yes"."""
    yes, no, unimportant = (chances.of[name] for name in ("yes", "no", "unimportant"))
    got: Plain = "yes" if yes > no + unimportant else "no" if no >= unimportant else "unimportant"
    needed = SURE if len(back.riddle.yes + back.riddle.no) >= FEW_FACTS else SURE_WITHOUT_FACTS
    is_torn = got != "yes" and max(no, unimportant) < SURE_WHICH_DENIAL * (no + unimportant)
    answer = Response("unsure", why=str(chances))
    if max(yes, no + unimportant) >= needed and not is_torn:
        answer = response(back.wording, saying, got, fact_behind(back, saying, got, before), str(chances))
    return replace(answer, sureness=max(chances.of.values()))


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
