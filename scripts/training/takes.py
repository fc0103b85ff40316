"""What the recogniser's scorers are fitted on: the tuning speakers, in the tuning rooms, under several asks each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from scripts.benchmarks import question_cases, sayings, scenes
from scripts.benchmarks.case_files import rows_of
from scripts.benchmarks.sayings import Saying, one_of, some
from voicehost.audio.samples import RATE, Samples
from voicehost.dialogue.ask import Ask
from voicehost.speech.hearing import Expected

_PICKS = ("{0}", "{0}", "{0}", "the {0}", "it's {0}", "I think it's the {0}", "I'll go with {0}", "it must be {0}")
_NOT_JUST_PICKS = ("not {0}", "it's not {0}", "{0} or {1}", "{0}, no, {1}", "{0}, because {2}", "{2}", "I like {0}")
_COMMANDS = (
    *("steal", "steal", "steal", "steal", "challenge", "pass", "pause", "stop", "repeat", "scores", "help", "skip"),
    *("the second one", "number three", "the last one", "first", "say that again", "whose turn is it", "I don't know"),
)
_VERDICTS = ("yes", "no", "yep", "nope", "not important", "irrelevant", "solved", "you've got it", "hint", "we give up")
_TALK = (
    *("don't steal", "it's still hot", "stainless steel", "sit still", "are you still there", "steel pans", "deal"),
    *("still no", "I still think so", "what a challenge", "no steal", "don't stop", "bus stop", "pass the salt"),
    *("oh dear", "hang on", "hmm", "let me think", "really", "okay", "what", "tea anyone", "stay", "school", "sorry"),
    *("of course", "come on", "was it snow", "nice one", "not sure", "is it important", "who knows", "he stole it"),
)
_SHOUTS = (
    "steal",
    "steal",
    "steal Dan",
    "steal Tariq",
    "still",
    "still",
    "stop",
    "stop",
    "pause",
    "pause",
    "challenge Meg",
)
_NEAR_MISSES = (
    *("skill", "spill", "steam", "steer", "stool", "stall", "seal", "feel", "steel drums", "still here", "step"),
    *("stock", "spot", "pass", "pours", "ports", "cause", "balls", "change", "channel", "college", "quick", "quite"),
)
_MORE_VOICES = ("espeak:en-us+m3", "espeak:en-us+f4", "espeak:en-gb-x-rp+m2", "flite:kal", "espeak:en-gb-x-gbclan+f1")
_SPOKEN_KINDS = (
    "plain",
    "plain",
    "near",
    "near",
    "near",
    "paraphrase",
    "paraphrase",
    "terse",
    "chatty",
    "negative",
    "vague",
    "decoy",
)


@dataclass(frozen=True)
class Take:
    samples: Samples
    said: str
    """Empty when it is not known, and is no answer."""
    listened_for: tuple[Expected, ...]
    weight: float = 1.0
    as_good: frozenset[str] = field(default_factory=frozenset)
    """The card's wordings that get the same ruling, so that hearing one of them does no harm."""


Source = Callable[[np.random.Generator], Iterator[Take]]


def sources() -> list[Source]:
    """The slowest first, so that two workers finish together."""
    return [
        *(_real_words, _learners_sentences, _real_items, _synthetic_answers, _synthetic_connections, _native_sentences),
        *(_shouts, _real_numbers_and_commands, _talk_and_noise, _synthetic_questions),
    ]


def _in_a_room(samples: Samples, rng: np.random.Generator, share: float = 1.0) -> Samples:
    room = one_of(scenes.tuning_rooms(), rng)
    return room.heard(samples, rng, rng.uniform(0.05, 0.4)) if rng.random() < share else samples


def _any_card(rng: np.random.Generator) -> Ask:
    return sayings.picking(one_of(sayings.cards("tuning"), rng), some([*sayings.NAMES["tuning"]], 4, rng))


def _real_words(rng: np.random.Generator) -> Iterator[Take]:
    for clip in scenes.words("tuning"):
        samples = scenes.raised(clip.samples, rng.uniform(1.05, 1.3)) if rng.random() < 0.2 else clip.samples
        asks = [sayings.word_card(rng, holding=clip.text), sayings.word_card(rng, without=clip.text)]
        other = sayings.verdict_due().expected if rng.random() < 0.6 else asks[0].expected_over_host
        yield Take(_in_a_room(samples, rng), clip.text, (*(ask.expected for ask in asks), other))
        if rng.random() < 0.5:
            yield Take(samples, clip.text, tuple(ask.expected for ask in asks))


def _real_numbers_and_commands(rng: np.random.Generator) -> Iterator[Take]:
    numbers = [clip for clip in scenes.words("tuning") if clip.text in sayings.POSITIONS]
    for clip in (*numbers, *numbers, *scenes.lone_words("tuning")):
        other = (
            _any_card(rng).expected
            if clip.text in sayings.POSITIONS
            else sayings.connection_due(["They are round"]).expected
        )
        yield Take(_in_a_room(clip.samples, rng), clip.text, (_any_card(rng).expected, other))


def _real_items(rng: np.random.Generator) -> Iterator[Take]:
    clips = scenes.items("tuning")
    words = [clip.text for clip in clips]
    for clip in clips:
        asks = [sayings.word_card(rng, holding=clip.text, words=words), sayings.word_card(rng, words=words)]
        yield Take(_in_a_room(clip.samples, rng, 0.9), clip.text, tuple(ask.expected for ask in asks), weight=2)


def _talk_and_noise(rng: np.random.Generator) -> Iterator[Take]:
    sources = [clip.samples for clip in scenes.chatter("tuning")] + [room.noise for room in scenes.tuning_rooms()]
    for _ in range(100):
        asks = (one_of((sayings.word_card(rng), sayings.verdict_due()), rng), _any_card(rng))
        samples = _in_a_room(scenes.scrap(one_of(sources, rng), rng), rng, 0.5)
        yield Take(samples, "", (*(ask.expected for ask in asks), asks[1].expected_over_host), weight=2)


def _synthetic_answers(rng: np.random.Generator) -> Iterator[Take]:
    """No real speaker says a command or a long item, so these count for more."""
    for voice in scenes.voices("tuning"):
        for saying in _sayings(rng):
            listened_for = (saying.ask.expected, one_of((_any_card(rng).expected, saying.ask.expected_over_host), rng))
            yield Take(_in_a_room(saying.by(voice).samples, rng, 0.9), saying.text, listened_for, weight=2)


def _sayings(rng: np.random.Generator) -> Iterator[Saying]:
    yield from sayings.picks("tuning", _PICKS, 20, rng)
    yield from sayings.picks("tuning", _NOT_JUST_PICKS, 8, rng)
    yield from (Saying(text, _any_card(rng)) for text in (*some(_COMMANDS, 10, rng), *some(_TALK, 12, rng)))
    yield from (Saying(text, sayings.verdict_due()) for text in some(_VERDICTS, 4, rng))
    for name in sayings.NAMES["tuning"]:
        shape = one_of(("challenge {}", "challenge {}", "steal {}", "steal {}", "{}"), rng)
        yield sayings.naming("tuning", name, shape, rng)


def _shouts(rng: np.random.Generator) -> Iterator[Take]:
    """The commands that may interrupt, and their near misses, faster and slower."""
    for voice in (*scenes.voices("tuning"), *_MORE_VOICES, "flite:rms", "piper:john", "piper:john"):
        for text in (*_SHOUTS, *some(_NEAR_MISSES, 8, rng)):
            ask = sayings.picking(one_of(sayings.cards("tuning"), rng), ("Dan", "Meg", "Tariq"))
            clip = scenes.synthetic(text + one_of(("", "!", "."), rng), voice)
            samples = _in_a_room(scenes.raised(clip.samples, rng.uniform(0.9, 1.2)), rng, 0.9)
            yield Take(samples, text, (ask.expected, ask.expected_over_host), weight=2)


def _learners_sentences(rng: np.random.Generator) -> Iterator[Take]:
    return _real_sentences(scenes.sentences("tuning"), rng)


def _native_sentences(rng: np.random.Generator) -> Iterator[Take]:
    clips = (*scenes.native("tuning"), *scenes.native("tuning", by_telephone=True)[::2])
    return _real_sentences([clip for clip in clips if len(clip.samples) < 7 * RATE], rng)


def _real_sentences(clips: list[scenes.Clip], rng: np.random.Generator) -> Iterator[Take]:
    """Each on a card that has it, on one that hasn't, and on one that has it with a word changed."""
    texts = sorted({clip.text for clip in clips})
    for clip in clips:
        others = some([text for text in texts if text != clip.text], 75, rng)
        has_it = sayings.connection_due([clip.text, *others[:2]]), sayings.question_due([clip.text, *others[1:]])
        has_not = sayings.connection_due(others[:3]), sayings.question_due(others), _any_card(rng)
        samples = _in_a_room(clip.samples, rng, 0.85)
        yield Take(samples, clip.text, tuple(one_of(asks, rng).expected for asks in (has_it, has_not)), weight=1.5)
        near_miss = sayings.connection_due([_with_a_word_changed(clip.text, others, rng)])
        yield Take(samples, clip.text, (near_miss.expected,), weight=0.5)


def _with_a_word_changed(text: str, others: list[str], rng: np.random.Generator) -> str:
    words = text.split()
    longest = max(range(len(words)), key=lambda at: len(words[at]) + rng.random())
    words[longest] = one_of([word for other in others for word in other.split() if word[3:] and word not in words], rng)
    return " ".join(words)


def _synthetic_connections(rng: np.random.Generator) -> Iterator[Take]:
    """Some are said in one breath with the pick."""
    cases = rows_of("connections.tsv", "connections.toml")
    for number in range(330):
        kind = _SPOKEN_KINDS[number % len(_SPOKEN_KINDS)]
        case = one_of([case for case in cases if case.kind == kind], rng)
        card, said = case.card, case.said
        if kind == "plain" and rng.random() < 0.5:
            said = one_of((card.connection, *card.accept), rng).replace('"', "")
        as_good = (card.connection, *card.accept) if case.expect == "right" else card.reject
        ask = sayings.JUDGE.ask_about(card, "connection")
        if rng.random() < 0.22:
            item = one_of((card.odd, *card.items), rng)
            said, ask = f"{item}, because {said}", sayings.picking(card)
            as_good = tuple(f"{item}, because {wording}" for wording in as_good)
        yield Take(_voiced(Saying(said, ask), rng), said, (ask.expected,), 1.5, frozenset(map(str.lower, as_good)))


def _synthetic_questions(rng: np.random.Generator) -> Iterator[Take]:
    cases = question_cases.fitting_cases()
    for case in some([case for case in cases if case.kind in ("listed", "opposite", "paraphrase", "open")], 70, rng):
        riddle, ask = case.card, sayings.JUDGE.ask_about(case.card, "question")
        facts: Mapping[str, tuple[str, ...]] = {"yes": riddle.yes, "no": riddle.no, "unimportant": riddle.unimportant}
        as_good = facts.get(case.expect, ()) if case.kind in ("listed", "paraphrase") else ()
        yield Take(
            _voiced(Saying(case.said, ask), rng), case.said, (ask.expected,), 1.5, frozenset(map(str.lower, as_good))
        )


def _voiced(saying: Saying, rng: np.random.Generator) -> Samples:
    """Mostly by Piper, higher or lower: in a room, the older synthesisers are misheard far more than people are."""
    voice = one_of(scenes.voices("tuning"), rng) if rng.random() < 0.2 else "piper:john"
    return _in_a_room(scenes.raised(saying.by(voice).samples, rng.uniform(0.95, 1.15)), rng, 0.85)
