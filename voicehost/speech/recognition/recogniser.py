"""The usual recogniser. Moonshine spots a short, plain phrase at once, and all else is Parakeet's to transcribe.

Without Parakeet, Moonshine's own transcripts are rescored in the same way.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from voicehost.audio.files import read_recording
from voicehost.audio.samples import RATE, Samples
from voicehost.inference import cores
from voicehost.speech.hearing import Alternative, Expected, Heard, always
from voicehost.speech.recognition.evidence import context_of, says_the_same
from voicehost.speech.recognition.moonshine.model import Moonshine
from voicehost.speech.recognition.moonshine.network import model_folder
from voicehost.speech.recognition.parakeet.loading import ParakeetLoader
from voicehost.speech.recognition.parakeet.model import Parakeet
from voicehost.speech.recognition.phrasebook import phrasebook
from voicehost.speech.recognition.rescoring import Rescoring, spotting_rows, weighed
from voicehost.speech.recognition.search import Beam
from voicehost.speech.recognition.sifting import LONGEST_PHRASE_SECONDS, Candidate, has_no_words, sift
from voicehost.speech.recognition.transcription import Transcription
from voicehost.speech.recognition.trimming import Speech, Trimmer

_LONGEST_SPOTTED_SECONDS = 1.3
_PLAINLY_SO, _PLAINLY_NOT = 0.93, 0.02
"""Beyond these, Parakeet would seldom change the spotter's result."""
_SURE_SENTENCE = 0.25
_LEAD_OVER_A_TRANSCRIPT = 2.5
"""In odds."""
_PLAUSIBLE, _BEYOND_DOUBT = 0.15, 0.97
"""A near miss is one word from the card's wording, so a plausible transcript is judged too, and they must agree."""
_BORNE_OUT = 20
"""The two models mishear in different ways, so a poor transcript gives way to a sentence with these odds by both."""
_SURE_TO_JUDGE, _SURE_TO_MATCH = 0.6, 0.3
_LEAD_OF_SILENCE = 6.0
"""In nats. A real word in noise may lose to silence too, and should be asked for again."""

_log = logging.getLogger(__name__)


class RescoringRecogniser:
    def __init__(self, in_background: bool = False) -> None:
        """With `in_background`, Moonshine hears alone while Parakeet is loading."""
        self._moonshine = Moonshine(cores())
        self._trimmer = Trimmer()
        self.parakeet = ParakeetLoader(self._hear_a_sentence, in_background)
        self.name = "moonshine" if self.parakeet.why_not else "moonshine and parakeet"

    def prepare(self, expected: Expected) -> None:
        self._moonshine.prepare(expected)
        phrasebook(expected.phrases)
        phrasebook(expected.sentences)
        phrasebook(expected.requests)
        context_of(expected)
        if not expected.phrases_only:
            self.parakeet.model()

    def follow(self, samples: Samples, expected: Expected) -> None:
        """Both encoders need the whole saying."""

    def hear(self, samples: Samples, expected: Expected, wanted: Callable[[], bool] = always) -> Heard:
        speech = self._trimmer.speech_in(samples) if wanted() else None
        if speech is None or (expected.phrases_only and speech.seconds > LONGEST_PHRASE_SECONDS):
            return Heard("")
        if not (is_for_spotting(speech, expected) or self.parakeet.model() is None):
            return self._by_parakeet(speech, expected, None, wanted)
        look = self._moonshine.look(speech.samples, expected, beam_for(speech))
        spotted = weighed("spotter", spotting_rows(speech, expected, look))
        is_talk = expected.wary and sum(candidate.chance for candidate in spotted) < _PLAINLY_NOT
        if expected.phrases_only or is_talk or _best(spotted) >= _PLAINLY_SO:
            return sift(look.transcription.best, spotted, expected)
        if self.parakeet.model():
            return self._by_parakeet(speech, expected, spotted, wanted)
        return _rescored(speech, expected, look.transcription, spotted)

    def _by_parakeet(
        self, speech: Speech, expected: Expected, spotted: Sequence[Candidate] | None, wanted: Callable[[], bool]
    ) -> Heard:
        parakeet = self.parakeet.model()
        transcription = parakeet and parakeet.transcribe(speech, wanted)
        if not transcription:
            return Heard("")
        return _rescored(speech, expected, transcription, spotted, partial(self._by_moonshine, speech, expected))

    def _by_moonshine(self, speech: Speech, expected: Expected, sentence: int) -> float:
        """The chance that it was that sentence."""
        transcription = self._moonshine.look(speech.samples, expected, beam_for(speech)).transcription
        sentences = Rescoring(speech, expected, transcription, None).sentences() if transcription.n_best else ()
        return sum(candidate.chance for candidate in sentences if candidate.group == sentence)

    def _hear_a_sentence(self, parakeet: Parakeet) -> None:
        """A real one, from the recordings that come with Moonshine, on a card that foresees something like it."""
        speech = self._trimmer.speech_in(read_recording(model_folder().parent / "two_cities.wav")[: 4 * RATE])
        assert speech is not None
        if transcription := parakeet.transcribe(speech):
            like_it = tuple((f"They say {hypothesis.text}",) for hypothesis in transcription.n_best)
            Rescoring(speech, Expected(open_ended=True, sentences=like_it), transcription, None).sentences()


def is_for_spotting(speech: Speech, expected: Expected) -> bool:
    """Moonshine is no quicker on longer speech. But where most is talk, it spares the machine Parakeet's work."""
    may_be_a_phrase = bool(expected.answers) or not expected.open_ended
    return (may_be_a_phrase and speech.seconds <= _LONGEST_SPOTTED_SECONDS) or expected.wary or expected.phrases_only


def beam_for(speech: Speech) -> Beam:
    return Beam() if speech.seconds <= LONGEST_PHRASE_SECONDS else Beam(free=2, free_reach=2.0, expected=0)


def _rescored(
    speech: Speech,
    expected: Expected,
    transcription: Transcription,
    spotted: Sequence[Candidate] | None,
    second_opinion: Callable[[int], float] = lambda sentence: 0.0,
) -> Heard:
    if not transcription.n_best:
        return sift("", spotted or (), expected)
    rescoring = Rescoring(speech, expected, transcription, spotted)
    phrases, sentences, (best, *others) = rescoring.phrases(), rescoring.sentences(), rescoring.transcripts()
    _log.info("%s transcribed %s", transcription.model, [best, *others])
    foreseen = [Alternative(expected.longer[sentence.group][0], sentence.chance) for sentence in sentences[:1]]
    if _best(sentences) >= _SURE_SENTENCE and _best(sentences) > _best(phrases):
        said = rescoring.wording_of(sentences[0])
        is_the_cards = not expected.is_a_request(sentences[0].group)
        leads = _odds(sentences[0].chance) > _LEAD_OVER_A_TRANSCRIPT * _odds(best.chance)
        may_be_a_near_miss = is_the_cards and best.chance >= _PLAUSIBLE and sentences[0].chance < _BEYOND_DOUBT
        was_said = says_the_same(said, best.text) or (leads and not may_be_a_near_miss)
        if is_the_cards and not was_said and best.chance < _SURE_TO_JUDGE:
            was_said = _odds(sentences[0].chance) * _odds(second_opinion(sentences[0].group)) >= _BORNE_OUT
        if was_said:
            return Heard(foreseen[0].text, foreseen=is_the_cards, transcript=said)
    is_silence = transcription.nothing > transcription.n_best[0].score and has_no_words(best.text)
    heard = sift("" if is_silence else best.text, phrases, expected, _is_shaky(best, expected))
    if not heard.text or any(heard.text == group[0] for group in expected.phrases):
        return heard
    if _is_invented(best, speech, transcription):
        return Heard("")
    heard = replace(heard, finished=rescoring.sounds_finished())
    others = [other for other in (*foreseen, *others) if other.chance >= _PLAINLY_NOT]
    return replace(heard, chance=best.chance, alternatives=tuple(others)) if heard.doubtful else heard


def _is_invented(best: Alternative, speech: Speech, transcription: Transcription) -> bool:
    """The search finds some word even in a hum or a chord."""
    has_no_voice = not speech.surely_speech or transcription.nothing > transcription.n_best[0].score + _LEAD_OF_SILENCE
    return has_no_voice and best.chance < _PLAINLY_NOT and len(best.text.split()) == 1


def _is_shaky(transcript: Alternative, expected: Expected) -> bool:
    """It matters if the words are to be judged, or matched loosely to an answer. A new name is read back anyway."""
    if expected.topic:
        return transcript.chance < _SURE_TO_JUDGE
    is_matched = expected.answers and not (expected.open_ended and len(transcript.text.split()) > 2)
    return bool(is_matched) and transcript.chance < _SURE_TO_MATCH


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-9)


def _best(candidates: Sequence[Candidate]) -> float:
    return candidates[0].chance if candidates else 0.0
