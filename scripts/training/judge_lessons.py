"""What the judge learns from: the corpus, the cards' own facts and wordings, and table talk.

Each card is shown both whole and cut down to what a parent would write.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from scripts.training.corpus import FIT, rows_in
from scripts.training.judge_rows import Labelled, built_in_cards, labelled_in
from voicehost.english.negation import denies
from voicehost.english.sentences import sentences
from voicehost.english.text import spoken_words, words
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connections.back import back_of, query_about
from voicehost.games.mindmaze.answering.back import Back
from voicehost.games.mindmaze.answering.facts import Fact, facts_of
from voicehost.games.mindmaze.answering.grammar import without_negation
from voicehost.games.mindmaze.answering.lexicon import AUXILIARIES, SUBJECTS
from voicehost.games.mindmaze.answering.saying import read_saying
from voicehost.games.mindmaze.answering.sentences import true_sentence
from voicehost.games.mindmaze.cards import Riddle
from voicehost.games.mindmaze.foreseen import as_questions
from voicehost.judge.meaning import Embedder
from voicehost.judge.meaning.packing import Query

FACTS_A_CARD, WORDINGS_A_CARD, TALK_A_CARD = 9, 2, (3, 1)
_CLASS_OF = {"solved": "yes", "right": "yes", "wrong": "no", "none": "talk", "unsure": "open"}
MIXED, JOINED = 0.5, 1
_RIVALS = ("near", "other", "decoy", "shared-word", "synonym")
_LISTS = ("yes", "no", "unimportant")
_PLAIN_QUESTIONS = (
    "question",
    "follow-up",
    "hint",
    "listed",
    "paraphrase",
    "inferred",
    "opposite",
    "absent",
    "family",
    "blind",
)
_NO_GUESSES = (*_PLAIN_QUESTIONS, "negative", "importance", "open", "chatter")
_RULINGS_OUT = ("can we rule out {}", "can i rule out {}", "shall we rule {} out", "can we forget about {}")
_FRAMES = ("is it true that {}", "can we assume {}", "can we say that {}", "i think {}", "so {}", "{} right")
_EITHER_OR = (
    *("day/night", "inside/outside", "hot/cold", "big/small", "a man/a woman", "on purpose/by accident", "alive/dead"),
    *("a person/an animal/a thing", "summer/winter", "real/pretend", "before/after", "a boy/a girl", "good/bad"),
)
_CHAT_BEFORE = ("oh", "um", "okay", "well", "i think", "i reckon", "is it", "maybe", "oh i know", "easy", "erm")
_CHAT_AFTER = ("duh", "obviously", "innit", "i think", "or something", "surely", "right", "maybe", "of course")
_SAYS_NOTHING = ("things", "nouns", "similar", "the same", "related somehow", "alike", "connected", "objects", "words")


@dataclass(frozen=True)
class Lesson:
    back: str
    query: Query
    answer: str
    holds: tuple[bool | None, ...]
    """Whether it is the whole solution, then each idea, then each hint. None where that is not known."""


class Lessons:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        held_out = {_name(row.card) for row in labelled_in(FIT.parent / "held_out" / "judge" / "built-in.tsv")}
        tables = [
            path for folder in ("judge", "riddles", "connections") for path in sorted(FIT.glob(f"{folder}/*.tsv"))
        ]
        self._rows: dict[Riddle | OddCard, list[Labelled]] = {}
        rows = [row for table in tables for row in labelled_in(table)]
        for card in (*built_in_cards().values(), *(row.card for row in rows)):
            if isinstance(card, Riddle | OddCard) and _name(card) not in held_out:
                self._rows.setdefault(card, [])
        for row in rows:
            if isinstance(row.card, Riddle | OddCard) and row.card in self._rows and not row.after:
                self._rows[row.card].append(row)
        sayings = (row for path in sorted(FIT.glob("sayings/talk*.tsv")) for row in rows_in(path))
        talk = [row.text for row in sayings if not row.acts and "{" not in row.text]
        self._talk = talk + (FIT / "conversation.txt").read_text(encoding="utf-8").splitlines()

    def one_pass(self, dice: random.Random) -> Iterator[Lesson]:
        for card, rows in self._rows.items():
            count = TALK_A_CARD[isinstance(card, OddCard)]
            rows = rows + [Labelled(card, said, "none", "chatter") for said in dice.sample(self._talk, count)]
            yield from self._riddle(card, rows, dice) if isinstance(card, Riddle) else self._link(card, rows, dice)

    def _riddle(self, card: Riddle, rows: list[Labelled], dice: random.Random) -> Iterator[Lesson]:
        bare = replace(card, yes=(), no=(), unimportant=(), hints=())
        backs = [Back(each, self._embedder) for each in (card, card, bare, replace(bare, key=()))]
        for row, apart_from in (*((row, "") for row in (*rows, *_joined(card, rows, dice))), *_from_facts(card, dice)):
            back = dice.choice(backs) if card != bare else backs[0]
            back = backs[0] if row.kind in ("listed", "fact") else back
            if apart_from and back is backs[0]:
                lists = {name: tuple(fact for fact in getattr(card, name) if fact != apart_from) for name in _LISTS}
                back = Back(replace(card, **lists), self._embedder)
            # In play nearly every question has one before it, which is mostly beside the point.
            before = row.before or (dice.choice(rows).said if dice.random() < 0.4 else "")
            before = " ".join(read_saying(before, back.wording.pairs).statement)
            hints = card.hints if row.hints is not None else ()
            is_solved = row.expect == "solved"
            ideas = _ideas_held(row, len(card.key)) if back.riddle.key else (is_solved,)
            # Most plain questions are far from any idea, and teach little about them.
            is_dull = row.kind in _NO_GUESSES and not any(ideas) and dice.random() < (0.75 if back.riddle.key else 0.93)
            may_solve = "fact" in row.kind and row.expect == "yes"
            ideas = () if is_dull or "fact" in row.kind else ideas
            said = row.said if row.kind in _NO_GUESSES or "fact" in row.kind else _perhaps_asked(row.said, dice)
            query = back.query(said, back.ideas[: len(ideas)], hints, before)
            told = tuple(at in (row.hints or ()) for at in range(len(hints)))
            holds = (None if may_solve else is_solved, *ideas, *told)
            yield Lesson(back.text, query, _CLASS_OF.get(row.expect, row.expect), holds)

    def _link(self, card: OddCard, rows: list[Labelled], dice: random.Random) -> Iterator[Lesson]:
        if len(rows) == TALK_A_CARD[1]:
            listed = (*card.accept, *card.reject)
            asked = dice.sample(listed, min(len(listed), WORDINGS_A_CARD))
            rows = rows + [_from_wording(card, wording) for wording in asked]
            accept, reject = (
                tuple(each for each in texts if each not in asked) for texts in (card.accept, card.reject)
            )
            card = replace(card, accept=accept, reject=reject)
        if dice.random() < 0.1:
            vague = dice.choice([f"they're all {dice.choice(_SAYS_NOTHING)}", "they go together"])
            rows = [*rows, Labelled(card, vague, "wrong", "vague")]
        rows = [*rows, *_mixed(card, rows, dice)]
        if dice.random() < 0.6:
            card = replace(card, accept=(), reject=())
        back = back_of(card)
        for row in rows:
            answer = "unimportant" if row.kind == "vague" else _CLASS_OF.get(row.expect, row.expect)
            answer = "open" if row.kind == "passing" else answer
            said = _in_chat(row.said, dice) if answer != "talk" else row.said
            yield Lesson(back, query_about(card, said, self._embedder), answer, (answer == "yes",) * 2)


def _name(card: object) -> object:
    """A riddle that was cut down for the corpus keeps its title."""
    return getattr(card, "title", "") or card


def _ideas_held(row: Labelled, count: int) -> tuple[bool | None, ...]:
    if row.expect == "solved" or count == 1:
        return (row.expect == "solved",) * count
    if row.ideas is None:
        return (None if row.expect == "yes" else False,) * count
    return tuple(at in row.ideas for at in range(count))


def _from_facts(card: Riddle, dice: random.Random) -> Iterator[tuple[Labelled, str]]:
    """Each with the fact, if any, that is to be kept from the judge."""
    facts = facts_of(replace(card, hints=()))
    for fact in dice.sample(facts, min(len(facts), FACTS_A_CARD)):
        statement, truth, kind = fact.text.rstrip("."), fact.truth, dice.choice(("fact", "hidden fact", "hidden fact"))
        said = next(as_questions(statement), statement)
        opposite = {"yes": "no", "no": "yes"}.get(truth)
        involved = re.fullmatch(r"(.+) (?:is|are|was|were) involved", statement)
        denied = re.sub(r"\b(is|was|are|were|could)\b", r"\1n't", statement, count=1)
        chance = dice.random()
        if opposite and involved and chance < 0.4:
            said, truth = dice.choice(_RULINGS_OUT).format(involved[1]), opposite  # type: ignore[assignment]
        elif opposite and denied != statement and not denies(words(statement)) and chance < 0.2:
            negative = re.sub(r"^(\w+) (he|she|it|they) ", r"\1 \2 not ", said)
            said, truth = dice.choice((f"so {denied}", denied, *[negative] * (negative != said))), opposite  # type: ignore[assignment]
        elif chance > 0.93 and truth == "yes":
            yield Labelled(card, f"{dice.choice(('why', 'how', 'when', 'where'))} {said}", "open", "open"), ""
        elif chance > 0.7:
            said = dice.choice(_FRAMES).format(statement)
        elif chance > 0.65:
            said = re.sub(r"^(Is|Was|Did|Does|Were|Are) ", r"\1n't ", said)
        yield Labelled(card, said, truth, kind), fact.text if kind == "hidden fact" else ""
    if choices := list(_choices(card)):
        yield Labelled(card, dice.choice(choices), "open", "open"), ""
    if dice.random() < 0.25:
        first, second = dice.sample(dice.choice(_EITHER_OR).split("/"), 2)
        yield Labelled(card, f"{dice.choice(('was', 'is'))} it {first} or {second}", "open", "open"), ""
    for at, hint in enumerate(card.hints):
        statement, is_negative = without_negation(spoken_words(hint))
        is_simple = len(statement) < 9 and statement[0] in SUBJECTS | {"the"} and "," not in hint
        if is_simple and (is_negative or dice.random() < 0.2):
            said = next(as_questions(" ".join(statement)))
            yield Labelled(card, said, "no" if is_negative else "yes", "hint as a fact", hints=frozenset({at})), ""


def _choices(card: Riddle) -> Iterator[str]:
    """ "Was it on paper or on glass?", from a true fact and a false one that begin alike."""
    for pair in (*product(card.yes, card.no), *product(card.no, card.yes)):
        first, second = (fact.rstrip(".").split() for fact in pair)
        shared = next((at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other), 0)
        if shared >= 3 and len(first) == len(second) <= shared + 2:
            yield f"{next(as_questions(' '.join(first))).rstrip('?')} or {' '.join(second[shared - 1 :])}"


def _from_wording(card: OddCard, wording: str) -> Labelled:
    if wording in card.accept:
        return Labelled(card, wording, "right", "listed")
    return Labelled(card, wording, "negative" if denies(words(wording)) else "wrong", "listed")


def _joined(card: Riddle, rows: list[Labelled], dice: random.Random) -> Iterator[Labelled]:
    """A long guess: a right one with more that is true, or with something false."""
    right = [row.said for row in rows if row.expect == "solved"]
    true = [row.said for row in rows if row.kind in ("part", "retell")] + right + sentences(card.solution)
    true += filter(None, (true_sentence(Fact(text, "no"), ()) for text in card.no[:10]))
    false = [row.said for row in rows if row.kind == "wrongguess"]
    for _ in range(JOINED if right else 0):
        is_solved = not false or dice.random() < 0.7
        parts = dice.sample((dice.choice(right), dice.choice(true if is_solved else false)), 2)
        if parts[0] != parts[1]:
            yield Labelled(card, " and ".join(parts), "solved" if is_solved else "no", "joined")


def _mixed(card: OddCard, rows: list[Labelled], dice: random.Random) -> Iterator[Labelled]:
    """A right wording with a wrong one, in a hedge, a second thought or a heap of words; or the link denied."""
    rights = [row.said for row in rows if row.expect == "right" and len(row.said.split()) < 6]
    wrongs = [row.said for row in rows if row.expect == "wrong" and row.kind in _RIVALS and len(row.said.split()) < 7]
    if not (rights and wrongs) or dice.random() > MIXED:
        return
    right, wrong, correction = dice.choice(rights), dice.choice(wrongs), dice.choice(("no wait", "i mean", "no sorry"))
    heap = sorted({word for said in (right, *wrongs) for word in words(said) if len(word) > 3} - {"they"})
    link = re.sub(r"^they(?: are|'re)(?: all)? ", "", card.connection.lower())
    mixtures = [
        (" or ".join(dice.sample((right, wrong), 2)), "wrong"),
        (f"{wrong} {correction} {right}", "right"),
        (f"{right} {correction} {wrong}", "wrong"),
        *[(" ".join(dice.sample(heap, min(len(heap), 6))), "wrong")] * (len(heap) > 4),
        *[(f"they're not {link}", "negative")] * (len(link.split()) < 4 and "they" not in link),
    ]
    yield Labelled(card, *dice.choice(mixtures), "mixed")


def _perhaps_asked(guess: str, dice: random.Random) -> str:
    """Most guesses were written as statements, and the form must tell nothing."""
    chance, opening = dice.random(), guess.partition(" ")[0]
    if chance < 0.2 and opening in ("he", "she", "they", "it", "the") and "'" not in guess:
        return next((said for said in as_questions(guess) if not said.startswith("Do ")), guess)
    if chance > 0.9 and opening not in AUXILIARIES:
        return f"{'is it' if opening in ('because', 'cos', 'so', 'to') else 'is it that'} {guess}"
    return guess


def _in_chat(said: str, dice: random.Random) -> str:
    chance = dice.random()
    if chance < 0.06:
        return f"{dice.choice(_CHAT_BEFORE)} {said}"
    return f"{said} {dice.choice(_CHAT_AFTER)}" if chance < 0.12 else said
