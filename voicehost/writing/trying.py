"""What the host would make of a saying, with an unfinished card in play. It takes the path of `voicehost judge`."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost.audio.samples import Samples
from voicehost.decks.card import Card
from voicehost.dialogue.judging import Judge, Ruling
from voicehost.judge.meaning import Meaning
from voicehost.speech.hearing import Heard, Recogniser
from voicehost.writing.form import Trial

USUAL_SAYINGS_PUT = 12

_FOR_ANY_CARD = {"unsure": "Not sure", "none": "Taken for table talk"}


@dataclass(frozen=True)
class Tried:
    said: str
    got: str
    ruling: str
    """In words."""
    entry: str
    """What a correction adds to the card."""


class Trier:
    """For one thread. Its judge is its own, so that a game is never held up by it."""

    def __init__(self, meaning: Meaning, recogniser: Callable[[], Recogniser] | None) -> None:
        self._judge = Judge(meaning)
        self._recogniser = recogniser

    def on_words(self, card: Card, trial: Trial, said: str) -> Tried:
        return _tried(trial, said, self._judge.rule_on(Heard(said), self._judge.ask_about(card, trial.asking)))

    def words_in(self, card: Card, trial: Trial, sound: Samples) -> str:
        assert self._recogniser
        heard = self._recogniser().hear(sound, self._judge.ask_about(card, trial.asking).expected)
        return heard.transcript or heard.text

    def on_the_usual(self, card: Card, trial: Trial) -> list[Tried]:
        """Those that the card does not settle, with the least sure first."""
        settled = {entry for box in trial.kept_in.values() for entry in getattr(card, box)}
        ask = self._judge.ask_about(card, trial.asking)
        usual = [said for said in trial.usual if trial.as_entry(said) not in settled]
        rulings = {said: self._judge.rule_on(Heard(said), ask) for said in usual}
        usual.sort(key=lambda said: (rulings[said].got in trial.kept_in, rulings[said].sureness))
        return [_tried(trial, said, rulings[said]) for said in usual[:USUAL_SAYINGS_PUT]]


def _tried(trial: Trial, said: str, ruling: Ruling) -> Tried:
    words = "Too vague" if ruling.vague else {**_FOR_ANY_CARD, **trial.rulings}.get(ruling.got, ruling.got)
    return Tried(said, ruling.got, words, trial.as_entry(said).replace("|", "/"))
