"""From the models' scores to chances: of each expected phrase, each foreseen sentence and each transcript.

`python -m scripts.training.hearing` fits the scorers, on the rows that are made here.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from voicehost.judge.scorer import Features, chances, read_scorers
from voicehost.speech.hearing import Alternative, Expected
from voicehost.speech.recognition.evidence import Evidence, fair_score, says_the_same
from voicehost.speech.recognition.moonshine.model import NAME as MOONSHINE
from voicehost.speech.recognition.moonshine.model import Look
from voicehost.speech.recognition.moonshine.spotting import LookEvidence
from voicehost.speech.recognition.phrasebook import phrasebook
from voicehost.speech.recognition.scoring import TextFit
from voicehost.speech.recognition.sifting import LONGEST_PHRASE_SECONDS, Candidate
from voicehost.speech.recognition.transcription import Transcription
from voicehost.speech.recognition.trimming import Speech

WEIGHTS = Path(__file__).with_name("confidence.json")

_MOST_ANSWERS, _MOST_ALIKE, _MOST_SENTENCES = 8, 4, 3
_LIKE_A_PHRASE, _LIKE_A_SENTENCE, _LIKE_A_REQUEST = 0.35, 0.25, 0.6
_LONGEST_SENTENCE_SECONDS = 12
_UNSPOTTED = 1e-4
_FINISHED = -3.2


@dataclass(frozen=True)
class Rival:
    group: int
    text: str
    features: Features


def spotting_rows(speech: Speech, expected: Expected, look: Look) -> list[Rival]:
    if not (expected.phrases and look.readings) or speech.seconds > LONGEST_PHRASE_SECONDS:
        return []
    evidence = LookEvidence(look, expected)
    return [
        Rival(
            group,
            expected.phrases[group][0],
            evidence.features(group, speech.seconds) | _about(speech, expected, group),
        )
        for group in evidence.shortlist()
    ]


def weighed(scorer: str, rows: Sequence[Rival]) -> list[Candidate]:
    """The likeliest first. What is left of the probability is that none of them was said."""
    scores = [read_scorers(WEIGHTS)[scorer].scores(row.features)[0] for row in rows]
    totals: Counter[int] = Counter()
    for row, chance in zip(rows, chances([*scores, 0]), strict=False):
        totals[row.group] += chance
    return [Candidate(group, float(chance)) for group, chance in totals.most_common()]


class Rescoring:
    """One transcription, with at least one transcript, beside what was expected."""

    def __init__(
        self, speech: Speech, expected: Expected, transcription: Transcription, spotted: Sequence[Candidate] | None
    ) -> None:
        """`spotted` is None if Moonshine has not listened."""
        self._speech, self._expected, self._transcription, self._spotted = speech, expected, transcription, spotted
        self._evidence = Evidence(transcription, speech.seconds)
        self._texts = [hypothesis.text for hypothesis in self._evidence.n_best]

    def phrases(self) -> Sequence[Candidate]:
        """Moonshine has nothing to add to its own spotting."""
        is_first_hand = self._transcription.model == MOONSHINE
        return (self._spotted or ()) if is_first_hand else weighed("phrase", self.phrase_rows)

    def sentences(self) -> list[Candidate]:
        return weighed("sentence", self.sentence_rows)

    def transcripts(self) -> list[Alternative]:
        """The likeliest first, each with the chance that it has all the words that matter.

        Those that differ only in little words are given once.
        """
        found: list[Alternative] = []
        for candidate in weighed("transcript", self.transcript_rows):
            text = self._texts[candidate.group]
            at = next((at for at, other in enumerate(found) if says_the_same(other.text, text)), len(found))
            like = found[at] if at < len(found) else Alternative(text)
            found[at : at + 1] = [Alternative(like.text, like.chance + candidate.chance)]
        return sorted(found, key=lambda transcript: -transcript.chance)

    def wording_of(self, sentence: Candidate) -> str:
        """Of the ways to say it, the one that fits the sound best."""
        forms = (text for group, text in self._sentences if group == sentence.group)
        return max(forms, key=lambda text: self._fits[text].scores.sum())

    def sounds_finished(self) -> bool:
        """The model would end a sentence there, by the words and by the sound."""
        fit = self._fits[self._texts[0]]
        return bool(fit.scores[-1] + fit.priors[-1] >= _FINISHED)

    @cached_property
    def phrase_rows(self) -> list[Rival]:
        """For the form of each group that fits best. Moonshine has a vote."""
        spotted = {candidate.group: candidate.chance for candidate in self._spotted or ()}
        best = {
            group: max(forms, key=lambda form: fair_score(self._fits[form])) for group, forms in self._forms.items()
        }
        return [
            Rival(
                group, text, features | _about(self._speech, self._expected, group) | self._vote(spotted.get(group, 0))
            )
            for group, text, features in self._scored(list(best.items()))
        ]

    @cached_property
    def sentence_rows(self) -> list[Rival]:
        about = _about(self._speech, self._expected)
        return [Rival(group, text, features | about) for group, text, features in self._scored(self._sentences)]

    @cached_property
    def transcript_rows(self) -> list[Rival]:
        free, about = self._fits[self._texts[0]], _about(self._speech, self._expected)
        return [
            Rival(at, hypothesis.text, self._evidence.for_transcript(hypothesis, free, self._expected) | about)
            for at, hypothesis in enumerate(self._evidence.n_best)
        ]

    @cached_property
    def _forms(self) -> dict[int, list[str]]:
        """The groups worth scoring: the answers, what was spotted, and what sounds like a transcript."""
        expected, book = self._expected, phrasebook(self._expected.phrases)
        if (
            not expected.phrases
            or self._speech.seconds > LONGEST_PHRASE_SECONDS
            or self._transcription.model == MOONSHINE
        ):
            return {}
        spotted = [candidate.group for candidate in self._spotted or () if candidate.chance > 100 * _UNSPOTTED]
        alike = [group for group, _ in book.nearest(self._texts, _MOST_ALIKE, _LIKE_A_PHRASE)]
        answers = range(expected.answers if expected.answers <= _MOST_ANSWERS else 0)
        commands = [group for group in (*spotted[:2], *alike[:2]) if group >= expected.answers]
        groups = (*spotted, *answers, *alike, *book.starting_like(commands))
        return {group: book.nearest_of(group, self._texts[:2]) for group in groups}

    @cached_property
    def _sentences(self) -> list[tuple[int, str]]:
        expected = self._expected
        if self._speech.seconds > _LONGEST_SENTENCE_SECONDS:
            return []
        least = _LIKE_A_SENTENCE if expected.open_ended else _LIKE_A_PHRASE
        sentences = phrasebook(expected.sentences).nearest(self._texts, _MOST_SENTENCES, least)
        requests = phrasebook(expected.requests).nearest(self._texts, 1, _LIKE_A_REQUEST)
        return [*sentences, *((len(expected.sentences) + group, text) for group, text in requests)]

    @cached_property
    def _fits(self) -> dict[str, TextFit]:
        """All at once, which is quicker."""
        forms = (form for some in self._forms.values() for form in some)
        texts = list(dict.fromkeys((self._texts[0], *forms, *(text for _, text in self._sentences))))
        return dict(zip(texts, self._transcription.fits(texts), strict=True))

    def _scored(self, rivals: Sequence[tuple[int, str]]) -> list[tuple[int, str, dict[str, float]]]:
        texts = [text for _, text in rivals]
        rows = self._evidence.for_expected(texts, [self._fits[text] for text in texts], self._fits[self._texts[0]])
        return [(group, text, row) for (group, text), row in zip(rivals, rows, strict=True)]

    def _vote(self, chance: float) -> dict[str, float]:
        if self._spotted is None:
            return dict.fromkeys(("spotter listened", "spotted", "log-odds spotted", "another spotted"), 0)
        return {
            "spotter listened": 1,
            "spotted": chance,
            "log-odds spotted": math.log((chance + _UNSPOTTED) / (1 - chance + _UNSPOTTED)),
            "another spotted": sum(candidate.chance for candidate in self._spotted) - chance,
        }


def _about(speech: Speech, expected: Expected, group: int | None = None) -> dict[str, float]:
    return {
        "detected": speech.detected,
        "voicing": speech.voicing,
        "above noise": min(speech.above_noise_db, 40),
        "is an answer": group is not None and group < expected.answers,
        "wary": expected.wary,
        "open ended": expected.open_ended,
    }
