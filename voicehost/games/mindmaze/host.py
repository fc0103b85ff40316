"""Hosts MindMaze: the moves that each intent comes to, and what is said of them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, cast

from voicehost.decks.card import Card
from voicehost.dialogue.ask import Ask, Deadline
from voicehost.dialogue.controls import Control
from voicehost.dialogue.game_host import GameHost
from voicehost.dialogue.script import Script, quote
from voicehost.dialogue.side_asks import Confirmation
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import counted, sentence
from voicehost.games.mindmaze import asks, moderating, narration, solvers, view
from voicehost.games.mindmaze.answering import QuestionJudge
from voicehost.games.mindmaze.cards import Difficulty
from voicehost.games.mindmaze.completing import completed
from voicehost.games.mindmaze.moderating import UNSURE_BEFORE_A_HINT, Struggle
from voicehost.games.mindmaze.response import Response
from voicehost.games.mindmaze.rules import fairness, moves
from voicehost.games.mindmaze.rules.state import RiddleState
from voicehost.games.mindmaze.solvers import was_just_solved
from voicehost.games.mindmaze.waiting import WaitingQuestions
from voicehost.games.secrets import seen_by
from voicehost.games.table import Amendment, Authored, Event, Finish, NotAllowed, Overrule, Pass, Skip
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.table.moves import SetRule
from voicehost.understanding.acts import Act
from voicehost.understanding.intents import Change, Choice, Command, Intent, OwnWords, Reply, RuleWish, Verdict
from voicehost.views.view import View

STUCK_SECONDS = 45
_ABOUT_THE_SOLVER: frozenset[Act] = frozenset(("named", "correction", "not_me"))


class MindMazeHost(GameHost[RiddleState]):
    narrated_by = narration.MindMazeNarrator
    rulings = (moves.Answer, moves.Solve)
    slips = (Pass, Skip, moves.Ready, moves.TakeBack, moves.Credit)
    stages: ClassVar = {"question": ({}, ()), "verdict": ({"moderator": "players"}, (moves.Ready(),))}

    def __init__(self, surroundings: Surroundings, match: Match) -> None:
        super().__init__(surroundings, match)
        self.judge = surroundings.judge(QuestionJudge)
        self._speakers = surroundings.speakers
        self._struggle = Struggle()
        self._nudged_at = -1
        self._was_close_on = -1
        """The latest riddle, by how many came before it, on which the table was told that it was close."""
        self._waiting = WaitingQuestions(-1)
        self._waiting_at: dict[int, WaitingQuestions | None] = {}
        """What each step answered, by the length of the history before it."""
        self._last_asked_about = (-1, -1)
        """How many cards came before it, and its place in the pile."""
        self._last_question = (-1, Heard(""))
        """The revision that the latest question left the game at, and the question."""
        self._doubted: tuple[int, Verdict] | None = None
        self.commands |= {
            "ready": lambda _: (
                self.prompt() if self.state.printed and self.state.competitive else self.make(moves.Ready())
            ),
            "know_this_one": self._drop_known_riddle,
            "give_up": lambda _: self.offer("confirm_give_up", moves.GiveUp()),
            "did_not_count": lambda _: self.make(moves.TakeBack()),
            "hint_is_out": lambda _: self.make(moves.HintIsOut()),
            "recap": lambda _: narration.recap(self.state, self.script),
            "hint": lambda _: self._hint_on_request(),
            **dict.fromkeys(("what_is_missing", "did_i_get_it"), self._tell_what_is_missing),
            "moderates": lambda command: self._offer_moderator(command.player),
        }
        self.orders |= {
            "unimportant": lambda _: self._count_verdict(Verdict("unimportant")),
            "solved": self._solve_as_operator,
            "right": self._solve_as_operator,
            "wrong": lambda _: self._count_verdict(Verdict("no")),
            "hint": lambda _: self.make(moves.Hint()),
            "ready": lambda _: self.make(moves.Ready()),
        }

    @property
    def requests(self) -> frozenset[Act]:
        may_credit = self.state.moderator or self.state.solved is not None or was_just_solved(self.state)
        return super().requests | (_ABOUT_THE_SOLVER if may_credit else frozenset())

    @property
    def own_moment(self) -> Hashable:
        # A table with its own Moderator runs ahead of the host: every word on the card still counts.
        return (self.state.dealt, self.state.play.ready) if self.state.moderator else self.match.revision

    @property
    def waiting(self) -> WaitingQuestions:
        revision = self.match.revision
        return self._waiting if self._waiting.revision == revision else WaitingQuestions(revision)

    def exchange_due(self, just_dealt: bool) -> Amendment | None:
        return fairness.exchange_due(self.state, self._askers, self.match.secrets, just_dealt)

    def authorship_due(self, author_of: Callable[[Card], Authored | None]) -> Amendment | None:
        return fairness.authorship_due(self.state, self._askers, self.match.secrets, author_of)

    @property
    def _askers(self) -> list[str]:
        return [name for seat in self.players if seat != self.state.moderator for name in self.players.names_for(seat)]

    def last_to_answer(self) -> str | None:
        return solvers.last_to_answer(self.state)

    def ask_in(self, state: RiddleState) -> Ask:
        if not state.play.ready:
            return asks.ready_ask(state, self.surroundings.back_shown_on)
        revision = self.match.revision
        nudge = Deadline(revision, STUCK_SECONDS) if self.surroundings.live and self._nudged_at != revision else None
        return asks.question_ask(state, self.judge, self.waiting.want_an_answer, nudge)

    def stage(self, asking: str) -> None:
        if asking == "verdict":
            self._waiting = self.waiting.with_question(Heard(""))

    def game_view(self) -> View:
        return view.view_of(self.match, self.waiting)

    def game_controls(self, ask: Ask) -> Iterable[Control]:
        return view.controls_of(self.match, ask, self.waiting)

    def controls_after_the_end(self) -> Iterable[Control]:
        return view.corrections(self.match)

    def obey(self, command: Command, heard: Heard) -> None:
        if command.act in _ABOUT_THE_SOLVER:
            self._name_solver(command, heard)
            return
        if "worth" in command.topics and self.state.is_for_points and self.state.play.ready and not self.state.over:
            self.script.say("worth_now", points=counted(self.state.worth, "point"))
            self.prompt()
            return
        if "old_hint" in command.topics and not self.state.over:
            narration.repeat_hint(self.match, self.script)
            self.prompt()
            return
        if command.act == "ready" and not self.state.play.ready:
            self._speakers.learn(self.state.moderator, heard)
        super().obey(command, heard)

    def play(self, intent: Intent, heard: Heard) -> None:
        state = self.state
        match intent:
            case Choice(level):
                ready = moves.Ready(cast(Difficulty, level.lower()))
                if (after := self.match.preview([ready])[0]).is_for_points:
                    self.script.say("worth", text=after.card.difficulty, points=counted(after.worth, "point"))
                self.make(ready)
            case Reply(True) if not state.play.ready and not state.printed:
                self.make(moves.Ready())
            case Reply(yes):
                self._count_verdict(Verdict("yes" if yes else "no"))
            case OwnWords():
                self._hear_question(intent, heard)
            case Verdict():
                self._hear_verdict(intent, heard)

    def offer_changes(self, wanted: Sequence[Change]) -> None:
        if list(wanted) != [RuleWish("host_moderates")]:
            super().offer_changes(wanted)
        elif self._is_asked_about and not self.state.host_moderates:
            self.offer("confirm_host_moderates", moves.HostModerates())
        else:
            self.make(moves.HostModerates())

    def hear_objection(self, objection: Command) -> None:
        """The vote is on whether the last saying counts as the solution, whatever the host made of it."""
        ruling, whose = self.state.ruling, self.last_to_answer()
        said = self._last_question[1].text if self._last_question[0] == self.match.revision else ""
        vote = Confirmation("vote_on_objection", lambda: self.make(moves.TakeBack(), moves.Solve()), is_vote=True)
        if said and self._struggle.unsure_in_a_row:
            whose = self._solver() or self.state.play.asker
            vote.on_yes = lambda: self.make(moves.Solve(self._solver()))
        elif ruling is None:
            raise NotAllowed("nothing_to_overrule")
        elif isinstance(ruling.move, moves.Solve) and ruling.move.moot:
            vote.on_yes = lambda: self.make(Overrule())
        elif isinstance(ruling.move, moves.Solve):
            vote.on_yes = vote.on_silence = self.let_ruling_stand
            vote.on_no = lambda: self.make(Overrule())
        if said and self.state.host_moderates:
            self.script.say("objected_to", text=sentence(quote(said)))
        vote.whose = whose
        self.put(vote)

    def try_out(self, command: Command) -> None:
        if command.act == "hint":
            self._check_hint_is_due()
        elif command.act == "did_not_count":
            self.match.preview([moves.TakeBack()])
        super().try_out(command)

    def out_of_time(self) -> None:
        self._nudged_at = self.match.revision
        if self.state.competitive:
            self.tell_turn()
        else:
            self._remind_of_hints()

    def last_resort(self) -> None:
        """Nobody at the table knows the answer, so there can be no vote."""
        if self.ask.kind in ("question", "verdict"):
            self.script.say("help_moderator" if self.state.moderator else "cannot_make_out_question")
        else:
            super().last_resort()

    def tell_turn(self) -> None:
        if self.state.competitive and self.own_ask.kind in ("question", "verdict"):
            self.script.say("count_is", text=counted(self.state.left_in_set, "question"))
        super().tell_turn()

    def stop(self) -> None:
        self.make(Finish())

    def make(self, *made: Any) -> None:
        waiting, length = self.waiting, len(self.match.history)
        super().make(*completed(made, self.match, self._spare_fact))
        is_a_verdict = waiting.questions or any(isinstance(move, moves.Answer) for move in made)
        self._waiting_at[length] = waiting if is_a_verdict else None
        self._note_back_if_open()

    def undo(self, line: str) -> None:
        super().undo(line)
        if (waiting := self._waiting_at.pop(len(self.match.history), None)) and self.state.moderator:
            self._waiting = replace(waiting, revision=self.match.revision, taken_back=True)
        self._note_back_if_open()

    def prompt(self, in_full: bool = False) -> None:
        self._note_back_if_open()
        super().prompt(in_full)

    def show_back(self) -> None:
        self._note_back_if_open(shown=True)
        super().show_back()

    def invite(self, events: Sequence[Event], state: RiddleState, script: Script, in_full: bool) -> None:
        kinds = [event.kind for event in events]
        table_is_flowing = kinds == ["counted"] and (state.moderator or not state.competitive or len(state.scores) == 1)
        if not table_is_flowing:
            self.ask_in(state).prompt(script, in_full or "dealt" in kinds or "host_takes_over" in kinds)

    def likely_lines(self) -> list[Line]:
        rehearsal = self.script.rehearsal()
        for key in ("answer_yes", "answer_no", "answer_unimportant", "answer_unsure"):
            rehearsal.say(key)
        replies = [cue for cue in rehearsal.take() if isinstance(cue, Line) and self.state.host_moderates]
        return [*replies, *self.rehearse([moves.Answer("no"), moves.Solve(), moves.Hint()])]

    def _note_back_if_open(self, shown: bool = False) -> None:
        """A console or a phone shows the back without telling the host, so there the Moderator is taken to know it."""
        state = self.state
        is_open = shown or state.play.ready or self.surroundings.back_shown_on in ("console", "phone")
        if state.moderator and is_open and not state.over and not state.printed:
            self.match.note(seen_by(state.card, name) for name in self.players.names_for(state.moderator))

    # Questions and verdicts

    def _hear_question(self, question: OwnWords, heard: Heard) -> None:
        state, answer = self.state, question.judged
        heard = Heard(question.said, sound=heard.sound)
        self._last_asked_about = state.dealt, state.pile.index
        self._last_question = self.match.revision, heard
        if not self.waiting.want_an_answer and answer.got != "solved":  # A second is as likely to be the next player's.
            self._speakers.learn(state.play.asker, heard)
        if isinstance(answer, Response) and state.host_moderates:
            self._tell(answer, question.said)
            self._last_question = self.match.revision, heard
        else:
            waiting = self.waiting
            self._waiting = WaitingQuestions(waiting.revision) if answer.got == "open" else waiting.with_question(heard)

    def _tell(self, answer: Response, said: str) -> None:
        self.explain_ruling(f"The answer is {answer.got}", answer.why)
        if answer.got == "solved":
            self._accept_solution()
            return
        moderating.say_answer(answer, self.script)
        if answer.partial:
            self._was_close_on = self.state.dealt
        if answer.got == "unsure":
            self._struggle.unsure_in_a_row += 1
            if self._struggle.unsure_in_a_row % UNSURE_BEFORE_A_HINT == 0 and self._has_a_hint():
                self.confirm("offer_hint_at_a_price" if self.state.competitive else "offer_hint", self._give_hint)
        elif answer.got != "open":
            fields = answer.known, answer.fact, answer.hints_out, quote(said), answer.claim, answer.ideas
            self._count(moves.Answer(answer.got, *fields))

    def _accept_solution(self) -> None:
        solver, self._struggle = self._solver(), Struggle()
        if self.state.is_for_points and self.match.answer_is_out:
            player = solver or self.state.play.asker
            self.rule_on_known_answer(player, [moves.Solve(solver)], [moves.Solve(solver, moot=True)])
        else:
            self.make(moves.Solve(solver))

    def _hear_verdict(self, verdict: Verdict, heard: Heard) -> None:
        """A voice alone refuses nothing: the host asks, and the same answer again counts, whoever gives it."""
        moderator, doubted = self.state.moderator, self._doubted
        is_a_tap = heard.text == verdict.solver
        if (
            verdict.solver
            and not (is_a_tap or verdict.question or self._is_asked_about)
            and was_just_solved(self.state)
        ):
            self.offer("confirm_solved", moves.Solve(verdict.solver), player=verdict.solver)
            return
        if moderator and not verdict.question:
            self._doubted = self.match.revision, verdict
            if doubted != self._doubted and self._speakers.is_not(moderator, heard, self.players):
                self.script.say("was_that_the_moderator", player=moderator)
                return
            self._speakers.learn(moderator, heard)
        self._count_verdict(verdict)

    def _count_verdict(self, verdict: Verdict) -> None:
        if verdict.got == "solved":
            self.make(moves.Solve(verdict.solver or self._solver()))
            return
        waiting, dealt = self.waiting, self.state.dealt
        question = quote(verdict.question or (waiting.next_up.text if waiting.next_up else ""))
        known = f"{question[0].upper()}{question[1:]}? {view.VERDICT_WORDS[verdict.got]}." if question else ""
        move = moves.Answer(verdict.got, known, question=question)
        self.match.preview([move])
        if self.state.host_moderates:
            self.script.say(f"answer_{verdict.got}")
        self._count(move)
        if not verdict.question and self.state.dealt == dealt and not self.state.over:
            self._waiting = waiting.after_answer(self.match.revision)

    def _count(self, move: moves.Answer) -> None:
        self.make(move)
        if self._struggle.is_stuck_after(move.got, self.state.play.asked == 1) and not self.state.competitive:
            self._remind_of_hints()

    # Who solved it

    @property
    def _is_asked_about(self) -> bool:
        state = self.state
        return bool(state.play.asked or state.play.hints) or self._last_asked_about == (state.dealt, state.pile.index)

    def _solver(self) -> str | None:
        """Whose voice gave the guess that is being answered. With None, it goes to whoever's turn it is."""
        revision, latest = self._last_question
        guess = self.waiting.next_up or (latest if revision == self.match.revision else None)
        askers = [name for name in self.state.names if name != self.state.moderator]
        return self._speakers.who_said(guess, self.players, askers) if guess else None

    def _name_solver(self, command: Command, heard: Heard) -> None:
        """With nothing to mend, "that was me" is only talk."""
        if command.player:
            move, question = solvers.on_a_name(self.state, command.act, command.player, self._is_asked_about)
            self.offer(question, move, player=command.player) if question else self.make(move)
        elif was_just_solved(self.state):
            credit = solvers.by_voice(self.state, command.act, heard, self._speakers, self.players)
            self.make(credit) if credit else self.prompt()

    def _solve_as_operator(self, typed: str) -> None:
        self.make(solvers.as_typed(self.state, self.player_called(typed) if typed else None))

    # Hints and other requests

    def _spare_fact(self, state: RiddleState) -> str | None:
        """What the host would tell once the card's hints have run out."""
        return next((fact for fact in self.judge.spare_facts(state.card) if fact not in state.play.facts_out), None)

    def _has_a_hint(self) -> bool:
        return bool(self.state.moderator or self.state.next_hint is not None or self._spare_fact(self.state))

    def _remind_of_hints(self) -> None:
        if self._has_a_hint():
            self.script.say("remind_of_hints")

    def _hint_on_request(self) -> None:
        self._check_hint_is_due()
        self._give_hint()

    def _check_hint_is_due(self) -> None:
        state, is_on_offer = self.state, self._struggle.unsure_in_a_row >= UNSURE_BEFORE_A_HINT
        if state.competitive and state.play.ready and not state.over and not is_on_offer and self._has_a_hint():
            raise NotAllowed("hint_not_due", text=counted(state.left_in_set, "more question"))

    def _give_hint(self) -> None:
        self._struggle = Struggle()
        self.make(moves.Hint())

    def _tell_what_is_missing(self, command: Command) -> None:
        state, claims_it = self.state, command.act == "did_i_get_it"
        if was_just_solved(self.state) and (claims_it or state.over):
            self.script.say("was_solved")
        elif state.over or state.moderator:
            raise NotAllowed("game_over" if state.over else "only_moderator_knows", state.moderator or "")
        else:
            gap = self.judge.gap(state.card, moderating.established(state))
            gap = replace(gap, begun=gap.begun or self._was_close_on == state.dealt)
            moderating.say_what_is_missing(gap, claims_it, self.script)
        self.prompt()

    def _offer_moderator(self, name: str | None) -> None:
        if name is None:
            self.put(Confirmation("who_will_moderate", None, on_player=self._offer_moderator))
        else:
            handing_over = [SetRule("moderator", "players")] * self.state.host_will_moderate
            self.offer("confirm_moderator", *handing_over, moves.ChooseModerator(name), player=name)

    def _drop_known_riddle(self, command: Command) -> None:
        """At once only if it is untouched, and the words are the bare request: "I think I know this" is musing."""
        if command.tentative or self._is_asked_about:
            self.offer("confirm_drop", Skip())
        else:
            self.make(Skip())


HOST = MindMazeHost
