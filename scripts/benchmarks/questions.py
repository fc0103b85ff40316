"""The host as Moderator, on cards that it was not trained on, beside plain rapidfuzz."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rapidfuzz import fuzz, process, utils

from scripts.benchmarks import question_cases as sets
from scripts.benchmarks.case_files import language_models
from scripts.benchmarks.tables import print_table, share
from scripts.training.judge_rows import Labelled
from voicehost.dialogue.judging import Judge
from voicehost.games.mindmaze.answering import QuestionJudge
from voicehost.games.mindmaze.response import Established, Response
from voicehost.judge.meaning import Meaning
from voicehost.speech.hearing import Heard
from voicehost.understanding.readings import warm_up

_CUTOFF = 60
_ON_BUILT_IN_CARDS = ("questions-built-in", "questions-blind", "questions-family")
_NOT_SO = ("no", "unimportant")


@dataclass(frozen=True)
class Answered:
    case: Labelled
    got: str
    restated: bool = False
    seconds: float = 0
    response: Response | None = None

    @property
    def correct(self) -> bool:
        """For what is "absent" from the story, "no" and "unimportant" are both fair."""
        return self.got == self.case.expect or (self.case.kind == "absent" and self.got in _NOT_SO)

    @property
    def wrong(self) -> bool:
        """A question that is ignored as table talk counts as wrong."""
        return not self.correct and self.got != "unsure"


Answerer = Callable[[Labelled], Answered]


def product(meaning: Meaning) -> Answerer:
    judge, moderator = Judge(meaning), QuestionJudge(meaning)
    warm_up(meaning)

    @cache
    def answer(case: Labelled) -> Answered:
        before = [(said.claim, said.got)] if (said := moderator.answer(case.card, case.before)) else []
        established = Established((*((claim, "yes") for claim in case.after), *before))
        responses: list[Response | None] = [None]

        def after_earlier_turns(said: str) -> Response | None:
            responses.append(moderator.answer(case.card, said, established))
            return responses[-1]

        ask = judge.ask_about(case.card, "question")
        ask = replace(ask, context=replace(ask.context, judge=after_earlier_turns))
        moderator.prepare(case.card)
        start = time.process_time()
        ruling = judge.rule_on(Heard(case.said), ask)
        return Answered(case, ruling.got, ruling.restated, time.process_time() - start, responses[-1])

    return answer


def rapidfuzz_alone(case: Labelled) -> Answered:
    """The answer of the statement that is spelt most like the saying."""
    riddle = case.card
    lists = {"solved": riddle.key or (riddle.solution,), "yes": riddle.yes, "no": riddle.no}
    answers = {text: got for got, texts in (lists | {"unimportant": riddle.unimportant}).items() for text in texts}
    found = process.extractOne(
        case.said, list(answers), scorer=fuzz.token_set_ratio, processor=utils.default_process, score_cutoff=_CUTOFF
    )
    return Answered(case, answers[found[0]] if found else "unsure")


def of_kind(cases: Sequence[Labelled], *kinds: str) -> list[Labelled]:
    return [case for case in cases if case.kind in kinds]


def question_sets(tuning: bool) -> dict[str, list[Labelled]]:
    own = sets.tuning_cases("", "-extra") if tuning else sets.fresh_cases()
    return {
        "29 facts a card": own,
        "29 facts, another author's cards": [] if tuning else sets.shared_cases("questions"),
        "Built-in cards, as a family asks": of_kind(sets.half_of("built-in", tuning=tuning), "question"),
        "Built-in cards, other wordings": sets.half_of(*_ON_BUILT_IN_CARDS, tuning=tuning),
        "Built-in cards, leaning on the last question": sets.half_of("follow-ups", tuning=tuning),
        "No facts, as a family asks": of_kind(sets.parents_cases("question", tuning), "question"),
        "No facts, the cards of the first row": sets.without_facts(own),
        "No facts, statements about classic riddles": [] if tuning else sets.bare_statements(),
    }


def guess_sets(tuning: bool) -> dict[str, list[Labelled]]:
    children = sets.tuning_cases("-children") if tuning else sets.fresh_cases("-children")
    return {
        "Built-in cards": sets.half_of("built-in", tuning=tuning),
        "Parents' riddles": sets.parents_cases("question", tuning),
        "Children's explanations": sets.half_of("classroom", "people", tuning=tuning),
        "The last idea of several turns": sets.half_of("questions-turns", tuning=tuning),
        "A child's words, cards with only a key": sets.without_facts(children),
    }


def talk_sets(tuning: bool) -> dict[str, list[Labelled]]:
    return {
        "Household talk": sets.tuning_cases("-talk", "-conversation") if tuning else sets.shared_cases("talk"),
        "Statements from real conversation": sets.real_statements(
            sets.half_of("built-in", "family", tuning=tuning), tuning
        ),
    }


def _correct_and_wrong(results: Sequence[Answered]) -> str:
    correct, wrong = sum(each.correct for each in results), sum(each.wrong for each in results)
    return f"{share(correct, len(results))} / {share(wrong, len(results))}"


def _got(results: Sequence[Answered], *rulings: str) -> str:
    found = sum(each.got in rulings for each in results)
    return f"{share(found, len(results))} of {len(results)}" if results else ""


def _print_questions(host: Answerer, tuning: bool) -> None:
    rows, seconds = [], []
    for name, cases in question_sets(tuning).items():
        if results := list(map(host, cases)):
            false = sum(
                each.wrong and not each.restated and each.got in ("yes", "solved", *_NOT_SO) for each in results
            )
            plain = _correct_and_wrong(list(map(rapidfuzz_alone, cases)))
            rows.append([name, len(cases), _correct_and_wrong(results), share(false, len(cases)), plain])
            seconds += [each.seconds for each in results if each.case.card.yes]
    print_table(["Questions", "Cases", "Correct / wrong", "False, with no fact restated", "rapidfuzz alone"], rows)
    median, longest = (f"{statistics.quantiles(seconds, n=20)[at] * 1000:.0f} ms" for at in (9, 18))
    print_table(
        ["Processor time", "Median", "95th percentile"], [["A question about a card with facts", median, longest]]
    )


def _print_guesses(host: Answerer, tuning: bool) -> None:
    rows = []
    for name, cases in guess_sets(tuning).items():
        right = [host(case) for case in cases if case.expect == "solved"]
        others = [case for case in cases if case.expect != "solved"]
        kinds = (("wrongguess",), ("nearmiss",), ("part", "partguess", "retell", "turns"))
        lost = (_got(list(map(host, of_kind(others, *each))), "solved") for each in kinds)
        rows.append([name, _got(right, "solved"), _got(right, *_NOT_SO), *lost])
    print_table(["Guesses", "Right: win", 'Right: told "no"', "Wrong: win", "Near misses: win", "Partial: win"], rows)


def _print_hints(host: Answerer, tuning: bool) -> None:
    results = [each for each in map(host, sets.half_of("hints", tuning=tuning)) if each.response]
    pairs = [
        (at in each.case.hints, at in each.response.hints_out)
        for each in results
        for at in range(len(each.case.card.hints))
    ]
    out, not_out = ([noticed for is_out, noticed in pairs if is_out == side] for side in (True, False))
    row = ["Built-in cards", *(f"{share(sum(each), len(each))} of {len(each)}" for each in (out, not_out))]
    print_table(["Hints that are skipped", "Of those that a question brought out", "Of the others"], [row])


def report(host: Answerer, tuning: bool) -> None:
    _print_questions(host, tuning)
    _print_guesses(host, tuning)
    _print_hints(host, tuning)
    talk = {name: list(map(host, cases)) for name, cases in talk_sets(tuning).items() if cases}
    print_table(
        ["Table talk", "Answered", "Given a free reply"],
        ([name, _got(each, "yes", "solved", *_NOT_SO), _got(each, "unsure", "open")] for name, each in talk.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the cards that thresholds are set on")
    report(product(language_models()), parser.parse_args().tuning)


if __name__ == "__main__":
    main()
