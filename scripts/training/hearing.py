"""Fits the recogniser's scorers, and writes confidence.json. The spotter comes first, as it has a vote in the rest.

It needs the voices, Parakeet and ../shared/speech, and takes about a quarter of an hour on two cores.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context

from rapidfuzz.distance import Levenshtein

from scripts.benchmarks import sayings
from scripts.training import remembered, takes
from scripts.training.takes import Source, Take
from scripts.training.trainer import Example, Outcome, Recipe, fit_ensemble, one_of, write_scorers
from voicehost.english.sounds import sound_of
from voicehost.english.text import plain_words
from voicehost.judge.scorer import Scorer
from voicehost.speech.hearing import Expected
from voicehost.speech.recognition.evidence import has_all_that_matters, says_the_same
from voicehost.speech.recognition.recogniser import beam_for, is_for_spotting
from voicehost.speech.recognition.rescoring import WEIGHTS, Rescoring, Rival, spotting_rows, weighed
from voicehost.speech.recognition.sifting import LONGEST_PHRASE_SECONDS
from voicehost.speech.recognition.trimming import Speech

RECIPES = {
    "spotter": Recipe(10.0, units=8, unit_penalty=15.0),
    "phrase": Recipe(10.0, units=8, unit_penalty=15.0),
    "sentence": Recipe(10.0, units=4, unit_penalty=15.0),
    "transcript": Recipe(10.0, units=4, unit_penalty=15.0),
}
_MEMBERS, _STEPS = 3, 200
_WEIGHT_OF_A_LONE_WORD = 0.15
_CREDIT_WITH_SMALL_ERRORS = 0.3


@dataclass(frozen=True)
class Gathered:
    """What one model made of a source's takes."""

    examples: list[Example]
    spotted: dict[tuple[int, int], list[Rival]]
    """By the number of the take, and of the ask."""


def by_moonshine(source: Source) -> Gathered:
    heard = Gathered([], {})
    for place, take, speech, expected in _trials(source):
        is_short, has_own_words = speech.seconds <= LONGEST_PHRASE_SECONDS, _has_own_words(take, expected)
        if not ((is_short and not expected.open_ended) or has_own_words):
            continue
        look = remembered.moonshine().look(speech.samples, expected, beam_for(speech))
        if rows := spotting_rows(speech, expected, look):
            heard.spotted[place] = rows
            heard.examples.append(_phrase_example("spotter", rows, take, expected))
        if look.transcription.n_best and has_own_words:
            heard.examples.extend(_long_examples(Rescoring(speech, expected, look.transcription, None), take, expected))
    return heard


def by_parakeet(source: Source, by_the_spotter: Gathered) -> Gathered:
    heard, last = Gathered([], {}), None
    for place, take, speech, expected in _trials(source):
        if place[0] != last:
            last, transcription = place[0], remembered.by_parakeet(speech)
        rows = by_the_spotter.spotted.get(place, [])
        spotted = weighed("spotter", rows) if is_for_spotting(speech, expected) else None
        if transcription.n_best:
            rescoring = Rescoring(speech, expected, transcription, spotted)
            if rescoring.phrase_rows:
                heard.examples.append(_phrase_example("phrase", rescoring.phrase_rows, take, expected))
            if _has_own_words(take, expected):
                heard.examples.extend(_long_examples(rescoring, take, expected))
    return heard


def _trials(source: Source) -> Iterator[tuple[tuple[int, int], Take, Speech, Expected]]:
    for number, take in enumerate(source(sayings.seeded(source.__name__))):
        if speech := remembered.speech_in(take.samples):
            yield from (((number, at), take, speech, expected) for at, expected in enumerate(take.listened_for))


def _has_own_words(take: Take, expected: Expected) -> bool:
    return bool(take.said) and not expected.wary and (" " in take.said or expected is take.listened_for[0])


def _phrase_example(scorer: str, rows: list[Rival], take: Take, expected: Expected) -> Example:
    said = sound_of(take.said)
    right = next((at for at, row in enumerate(rows) if said in map(sound_of, expected.phrases[row.group])), None)
    return one_of(scorer, [row.features for row in rows], right, take.weight)


def _long_examples(rescoring: Rescoring, take: Take, expected: Expected) -> Iterator[Example]:
    if rows := rescoring.sentence_rows:
        same = {row.group for row in rows if says_the_same(row.text, take.said)}
        credits = [row.group in same or expected.longer[row.group][0].lower() in take.as_good for row in rows]
        yield _example("sentence", rows, credits, not same, take.weight)
    rows = rescoring.transcript_rows
    errors = {
        row.group: Levenshtein.distance(plain_words(row.text), plain_words(take.said))
        for row in rows
        if has_all_that_matters(row.text, take.said)
    }
    fewest = min(errors.values(), default=-1)
    credits = [1 if errors.get(at) == fewest else _CREDIT_WITH_SMALL_ERRORS * (at in errors) for at in range(len(rows))]
    weight = take.weight * (1 if " " in take.said or expected.open_ended else _WEIGHT_OF_A_LONE_WORD)
    yield _example("transcript", rows, credits, not errors, weight)


def _example(scorer: str, rows: list[Rival], credits: list[float], none_is_right: bool, weight: float) -> Example:
    outcomes = [Outcome(credit, [(at, 0)]) for at, credit in enumerate(credits)]
    return Example([(scorer, row.features) for row in rows], [*outcomes, Outcome(none_is_right)], weight)


def fitted(name: str, heard: list[Gathered]) -> Scorer:
    examples = [example for some in heard for example in some.examples if example.rows[0][0] == name]
    print(f"{name}: {len(examples)} examples")
    return fit_ensemble(examples, name, RECIPES[name], _MEMBERS, _STEPS)


def for_each_source(work: Callable[..., Gathered], *arguments: list[Gathered]) -> list[Gathered]:
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return list(pool.map(work, takes.sources(), *arguments))


def main() -> None:
    first = for_each_source(by_moonshine)
    scorers = {"spotter": fitted("spotter", first)}
    write_scorers(WEIGHTS, scorers)
    both = first + for_each_source(by_parakeet, first)
    write_scorers(WEIGHTS, scorers | {name: fitted(name, both) for name in RECIPES if name not in scorers})


if __name__ == "__main__":
    main()
