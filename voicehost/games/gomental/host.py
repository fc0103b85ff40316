"""Hosts Go Mental: the moves that each intent comes to, and what is said of them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from voicehost.decks.card import Card
from voicehost.dialogue.ask import Ask
from voicehost.dialogue.controls import Control
from voicehost.dialogue.game_host import GameHost
from voicehost.dialogue.script import Script, quote
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import sentence
from voicehost.games.gomental import asks, narration, view
from voicehost.games.gomental.connection import Connection
from voicehost.games.gomental.connections import ConnectionJudge
from voicehost.games.gomental.rules import clues, dealing, moves
from voicehost.games.gomental.rules.disputes import lapsing_vote, open_to_objection
from voicehost.games.gomental.rules.duels import may_steal
from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.games.secrets import Secrets, answer_to
from voicehost.games.table import Amendment, Authored, Event, Exchange, NotAllowed, Overrule, Pass, Rule
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.table.moves import JoinTeam
from voicehost.understanding.acts import Act, kin_of
from voicehost.understanding.intents import Choice, Command, Intent, OwnWords, ReadersWord, Reply
from voicehost.views.view import View

CHILDS_TIME = 2
_ABOUT_WHO: frozenset[Act] = frozenset(("steal", "challenge", "named", "correction", "not_me"))
_NEED_THE_CARD_READ = {"dealt", "stolen", "challenged", "odd_named", "ruling_stands", "left", "team_joined"}


@dataclass(frozen=True)
class StealCall:
    heard: Heard
    answer: Choice | None
    """What came in the same breath."""
    before: OddState
    known: Secrets
    """What was out when the answer was said. Crediting it to another player does not make it a fresh one."""
    revision: int = 0
    """The match's, just after the host acted on it."""


class GoMentalHost(GameHost[OddState]):
    narrated_by = narration.GoMentalNarrator
    rulings = (moves.Pick, moves.Connect, moves.MootAnswer, Rule, Pass)
    slips = (moves.Steal, moves.Challenge, moves.Withdraw, moves.Object)
    stages: ClassVar = {"odd": ({}, ()), "connection": ({}, (Rule(True),)), "who": ({}, (moves.Steal(),))}

    def __init__(self, surroundings: Surroundings, match: Match) -> None:
        super().__init__(surroundings, match)
        self.judge = surroundings.judge(ConnectionJudge)
        self._speakers = surroundings.speakers
        self._call: StealCall | None = None
        self._reasons: dict[tuple[int, str], str] = {}
        """Those that came with wrong picks, by how many cards came before and the item."""
        self.commands |= {
            "hint": lambda _: self._give_clue(),
            **dict.fromkeys(("pass", "give_up"), self._pass),
            "what_is_missing": lambda _: self.prompt(in_full=True),
        }
        self.orders |= {
            "right": lambda _: self.make(moves.Vote(True) if self.state.vote else Rule(True)),
            "wrong": lambda _: self.make(moves.Vote(False) if self.state.vote else Rule(False)),
            "hint": lambda _: self._give_clue(),
            "steal": lambda typed: self._steal(
                Command("steal", self.player_called(typed) if typed else None), Heard("")
            ),
            "challenge": lambda typed: self.make(moves.Challenge(self.player_called(typed) if typed else None)),
        }

    @property
    def timer(self) -> float:
        """For whoever must answer now."""
        seconds = asks.usual_timer(self.match, self.surroundings.live)
        return seconds * (CHILDS_TIME if self.state.play.answering in self.state.children else 1)

    @property
    def requests(self) -> frozenset[Act]:
        """With no steal to mend, "that was me" is only talk."""
        about_who: set[Act] = {"steal", "challenge"}
        if self._is_asking_who or self._last_call:
            about_who |= {*_ABOUT_WHO, "nobody"} if self._is_asking_who else _ABOUT_WHO
        return super().requests | about_who

    @property
    def _is_asking_who(self) -> bool:
        return self.state.play.stage in (Stage.WHO_STOLE, Stage.WHO_IS_CHALLENGED) and not self.state.vote

    @property
    def _last_call(self) -> StealCall | None:
        return self._call if self._call and self._call.revision == self.match.revision else None

    def ask_in(self, state: OddState) -> Ask:
        keeps_time = self.surroundings.live or self.timer
        return asks.ask_in(
            state, self.judge, self.timer, self.match.revision if keeps_time else None, self._reason(state)
        )

    def game_view(self) -> View:
        return view.view_of(self.match)

    def game_controls(self, ask: Ask) -> Iterable[Control]:
        return view.controls_of(self.match, ask)

    def exchange_due(self, just_dealt: bool) -> Exchange | None:
        return dealing.exchange_due(self.state, self.match.secrets) if just_dealt else None

    def authorship_due(self, author_of: Callable[[Card], Authored | None]) -> Amendment | None:
        return dealing.authorship_due(self.state, self.match.secrets, author_of)

    def last_to_answer(self) -> str | None:
        return self.state.rulings[-1].player if self.state.rulings else None

    def voted_on(self) -> str | None:
        return self.state.vote.player if self.state.vote else None

    def obey(self, command: Command, heard: Heard) -> None:
        state, act = self.state, command.act
        if self._is_asking_who and act in ("nobody", "pass", "not_me"):
            self.make(moves.Withdraw())
        elif act == "steal" or (state.play.stage is Stage.WHO_STOLE and act in ("named", "correction")):
            self._steal(command, heard)
        elif act == "challenge" or (self._is_asking_who and act in _ABOUT_WHO):
            self._speakers.learn(None if self._is_asking_who or state.over else state.play.answering, heard)
            self.make(moves.Challenge(command.player))
        elif "again" in command.topics and narration.follows_own_bonus(state):
            super().obey(Command("whose_turn", topics=("why",)), heard)
        elif "old_hint" in command.topics and state.play.clue_for:
            self._give_clue()
        elif act in _ABOUT_WHO and self._last_call:
            self._mend(self._last_call, command, heard)
        else:
            self._speakers.learn(state.play.answering if act == "pass" and not state.over else None, heard)
            super().obey(command, heard)

    def play(self, intent: Intent, heard: Heard) -> None:
        state, known = self.state, frozenset(self.match.secrets)
        match intent:
            case Reply(yes) if state.vote:
                self.make(*self._upholding() if yes else [moves.Vote(False)])
            case Reply(False) if self._is_asking_who:
                self.make(moves.Withdraw())
            case Choice() if self._is_asking_who and (call := self._last_call):
                self._call = replace(call, answer=intent, known=known)
                self.prompt()
            case Choice() if self._is_asking_who:
                self.prompt()
            case Reply(yes) if state.play.printed:
                self._take_readers_word((yes,))
            case ReadersWord(parts):
                self._speakers.learn(state.play.reader, heard)
                self._speakers.learn(state.play.answering, self.overheard or Heard(""))
                self._take_readers_word(parts)
            case Choice():
                self._speakers.learn(state.play.answering, heard)
                self._pick(intent, known)
            case OwnWords():
                self._speakers.learn(state.play.answering, heard)
                self._answer([self._connection_move(intent)], known)
            case _:
                raise NotAllowed("not_now")

    def try_out(self, command: Command) -> None:
        if command.act in kin_of("object"):
            self.match.preview([self._objection(command)])
        elif command.act == "hint" and not self.state.play.clue_for:
            self.match.preview([moves.Clue()])
        elif command.act in ("steal", "challenge") and not self._is_asking_who:
            self.match.preview([(moves.Steal if command.act == "steal" else moves.Challenge)(command.player)])
        elif not self._is_asking_who:
            super().try_out(command)

    def hear_objection(self, objection: Command) -> None:
        self.make(self._objection(objection))

    def _objection(self, objection: Command) -> moves.Object:
        """A plea is for a refused answer. So is a bare "I object", unless the card has none that is still open."""
        name, rulings = objection.player, open_to_objection(self.state)
        refused = [each for each in rulings if not each.right and each.dispute is None and name in (None, each.player)]
        if objection.act in ("object_to_accepted", "did_not_count"):
            is_theirs = any(each.right and each.player == name for each in rulings)
            return moves.Object(name if is_theirs else None, accepted=True)
        if objection.act == "plea" or refused or not rulings:
            return moves.Object(name)
        return moves.Object(accepted=rulings[-1].right)

    def _reason(self, state: OddState) -> str:
        vote = state.vote
        is_on_a_pick = vote and vote.before.play.stage is Stage.PICK and not vote.right
        return self._reasons.get((vote.before.dealt, vote.said), "") if vote and is_on_a_pick else ""

    def _upholding(self) -> Sequence[moves.Move]:
        """A pick that came with its reason needs only the one vote."""
        both: list[moves.Move] = [moves.Vote(True), moves.Connect("unsure", self._reason(self.state)), moves.Vote(True)]
        with suppress(NotAllowed):
            if self._reason(self.state) and self.match.preview(both[:1])[0].play.upheld_pick:
                self.match.preview(both)
                return both
        return both[:1]

    def out_of_time(self) -> None:
        self.make(moves.Vote(None) if self.state.vote else moves.Withdraw() if self._is_asking_who else Pass(True))

    def last_resort(self) -> None:
        if self.ask.context.situation == "connection":
            self.script.say("cannot_make_out")
            self._answer([moves.Connect("unsure")], frozenset(self.match.secrets))
        elif self.ask.context.situation == "reader":
            self.script.say("right_or_wrong")
        else:
            super().last_resort()

    def warn_of_time(self) -> None:
        if clues.has_a_free_clue(self.state):
            self.make(moves.Clue())
        else:
            super().warn_of_time()

    def make(self, *made: Any) -> None:
        """A promised vote is on one seat's answer, and goes with that seat."""
        if player := lapsing_vote(self.state, self.match.preview(made)[0]):
            if any(isinstance(move, JoinTeam) for move in made):
                raise NotAllowed("vote_before_teams", player)
            self.script.say("vote_lapses", player=player)
        super().make(*made)

    def invite(self, events: Sequence[Event], state: OddState, script: Script, in_full: bool) -> None:
        kinds = [event.kind for event in events]
        ask = self.ask_in(state)
        in_full |= not _NEED_THE_CARD_READ.isdisjoint(kinds)
        goes_on = bool(kinds) and kinds[-1] in ("pick_right", "duel_pick_right", "vague", "negative")
        if goes_on and ask.context.situation == "connection":
            script.begin_prompt(in_full)
            asks.ask_for_the_connection(state, script, in_full, same_player=True)
        else:
            ask.prompt(script, in_full)

    def likely_lines(self) -> list[Line]:
        card = self.state.card
        if self.state.play.printed:
            return self.rehearse([Rule(True), Rule(False), moves.Steal()])
        if self.state.play.stage is not Stage.PICK:
            return self.rehearse([moves.Connect("right"), moves.Connect("wrong")])
        return self.rehearse([*map(moves.Pick, sorted(card.items, key=card.odd.__ne__)), moves.Steal()])

    # Answers

    def _pick(self, choice: Choice, known: Secrets, after: Sequence[moves.Move] = ()) -> None:
        """`after` are moves that came earlier in the same breath."""
        card, item = self.state.card, choice.option
        was_named = answer_to(card, whole=False) in known and answer_to(card) not in known
        both_parts: list[moves.Move] = [*after, moves.Pick(item, was_named)]
        picked, _ = self.match.preview(both_parts)
        self.explain_ruling(f"{item} is {'right' if item == card.odd else 'wrong'}", f"the odd one is {card.odd}")
        self._reasons[self.state.dealt, item] = quote(choice.reason.said) if choice.reason else ""
        if choice.reason and item == card.odd and picked.play.stage is Stage.CONNECTION:
            both_parts.append(self._connection_move(choice.reason))
        self._answer(both_parts, known)

    def _connection_move(self, answer: OwnWords) -> moves.Connect:
        ruled = answer.judged
        assert isinstance(ruled, Connection)
        move = moves.Connect("vague" if ruled.vague else ruled.got, quote(answer.said), ruled.said_link)
        self.explain_ruling(f"The connection is {move.ruling}", ruled.why)
        return move

    def _answer(self, made: Sequence[moves.Move], known: Secrets) -> None:
        """Make the moves of a player's answer. `known` is what was out when it was said."""
        state, card = self.state, self.state.card
        at = next(at for at, move in enumerate(made) if isinstance(move, moves.Pick | moves.Connect))
        first = made[at]
        if isinstance(first, moves.Connect):
            said, could_win = first.said, first.ruling in ("right", "unsure")
        else:
            said, could_win = card.odd, first == moves.Pick(card.odd)
        if not could_win or answer_to(card) not in known:
            self.make(*made)
        elif isinstance(first, moves.Connect) and state.play.upheld_pick:
            self.make(replace(first, ruling="unsure"))
        else:
            player = self.match.preview(made[:at])[0].play.answering
            was_wronged = Overrule() in self.match.last_moves and state.rulings[-1].right
            self.rule_on_known_answer(player, made, [*made[:at], moves.MootAnswer(said)], was_wronged)

    def _pass(self, command: Command) -> None:
        """A child's first "I don't know" gets the clue. "Pass" is taken at its word."""
        self.make(moves.Clue() if "stuck" in command.topics and clues.has_a_free_clue(self.state) else Pass())

    def _give_clue(self) -> None:
        if self.state.play.clue_for and not clues.why_no_clue(self.state):
            self.script.say("clue_again", text=sentence(self.state.card.clue))
            self.prompt()
        else:
            self.make(moves.Clue())

    def _take_readers_word(self, parts: tuple[bool, ...]) -> None:
        if self.state.play.stage is not Stage.PICK:
            parts = parts[-1:]
        goes_on = parts[0] and self.match.preview([Rule(parts[0])])[0].play.stage is Stage.CONNECTION
        self.make(*map(Rule, parts if goes_on else parts[:1]))

    # Steals

    def _steal(self, command: Command, heard: Heard) -> None:
        """A bare "Steal!" needs no name if the voice is known. Nor does "me", when the host has asked who."""
        first = self._last_call if self._is_asking_who else None
        call = StealCall(heard, command.answer, self.state, frozenset(self.match.secrets))
        if first:
            call = replace(first, answer=call.answer, known=call.known) if call.answer else first
        name = command.player or self._speakers.who_said(heard, self.players, _stealers(call.before))
        if name is None and self.state.play.stage is Stage.WHO_STOLE:
            self.ask_again("help_who")
            return
        self._make_steal(call, name)
        self._speakers.learn(name if first else command.player, call.heard, certain=bool(first and command.player))

    def _mend(self, call: StealCall, command: Command, heard: Heard) -> None:
        credited = next(move.player for move in self.match.last_moves if isinstance(move, moves.Steal))
        assert credited is not None
        stealers = _stealers(call.before)
        name = command.player or self._speakers.claimant(command.act, heard, self.players, credited, stealers)
        if name == credited:
            self.prompt()
            return
        self.match.rulebook.step(call.before, moves.Steal(name))  # A refusal must come before anything is taken back.
        self.match.undo()
        self.script.say("wrong_stealer")
        if name is None and self._is_asking_who:
            self._call = replace(call, revision=self.match.revision)
            self.prompt()
        else:
            self._make_steal(call, name)
        self._speakers.learn(name, call.heard, certain=True)

    def _make_steal(self, call: StealCall, name: str | None) -> None:
        move = moves.Steal(name)
        if call.answer and self.match.preview([move])[0].play.stage is Stage.PICK:
            self._pick(call.answer, call.known, after=(move,))
        else:
            self.make(move)
        # A steal that waits for the table's vote has not been made, so there is nothing to mend.
        self._call = None if self.pending else replace(call, revision=self.match.revision)


def _stealers(state: OddState) -> list[str]:
    return [name for name in state.names if may_steal(state, name)]


HOST = GoMentalHost
