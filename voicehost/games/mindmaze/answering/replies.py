"""How much the host says with an answer. No reply goes against its answer, or adds a word from the back of the card."""

from voicehost.english.negation import denies
from voicehost.english.text import spoken_words
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.facts import CardWording, Fact, Plain
from voicehost.games.mindmaze.answering.grammar import without_negation
from voicehost.games.mindmaze.answering.lexicon import stems_in
from voicehost.games.mindmaze.answering.saying import Saying
from voicehost.games.mindmaze.answering.sentences import capitalised, true_sentence
from voicehost.games.mindmaze.response import Response

OPPOSITE: dict[Plain, Plain] = {"yes": "no", "no": "yes", "unimportant": "unimportant"}
_SAME_THING, _SAME_TOPIC = 0.65, 0.55
_LONGEST_RESTATED, _LONGEST_RECALLED = 18, 14


def fact_behind(back: Back, saying: Saying, got: Plain, before: str = "") -> Fact | None:
    """The nearest fact, if it says what was asked and bears the answer out. An "it" may be something from `before`."""
    positive, is_negative = without_negation(saying.statement)
    asked = " ".join(positive)
    pointed_at = stems_in(before) if {"it", "they"}.intersection(positive) else set()
    for fact, closeness in back.nearest(asked)[:1]:
        written = spoken_words(fact.text)
        more, fewer = stems_in(fact.text) - stems_in(asked), stems_in(asked) - stems_in(fact.text)
        agrees = fact.truth == (OPPOSITE[got] if is_negative else got) and not (denies(written) or denies(positive))
        is_the_same = closeness >= _SAME_THING and len(more - back.wording.story) <= len(fewer) <= min(2, 2 * len(more))
        is_close = closeness >= _SAME_TOPIC if got == "unimportant" else is_the_same and "rule" not in positive
        fills_in = bool(more) and more <= pointed_at and not fewer
        if (
            agrees
            and (fills_in or (is_close and more.isdisjoint(back.wording.secrets)))
            and len(written) <= _LONGEST_RESTATED
        ):
            return fact
    return None


def response(wording: CardWording, saying: Saying, got: Plain, fact: Fact | None, why: str) -> Response:
    positive, is_negative = without_negation(saying.statement)
    sentence = true_sentence(fact, wording.names) if fact else ""
    in_its_words = fact is not None and stems_in(fact.text) == stems_in(" ".join(positive))
    if got == "unimportant":
        reply = "" if in_its_words else capitalised(sentence)
    elif is_negative:  # A bare "yes" to "so he wasn't hurt?" could mean either.
        opening, said = ("Right", saying.statement) if got == "yes" else ("In fact", positive)
        reply = f"{opening}, {sentence or ' '.join(said) + '.'}"
    else:
        reply = f"{got.capitalize()}, {sentence}" if sentence and not in_its_words else ""
    answer = "Not important" if got == "unimportant" else got.capitalize()
    recalled = "" if is_negative or len(saying.clause) > _LONGEST_RECALLED else f"{' '.join(saying.clause)}? {answer}."
    known, claim = capitalised(sentence or recalled), " ".join(saying.statement)
    return Response(got, reply, fact.text if fact and sentence else "", known, claim=claim, why=why)
