"""Runs the evening around one game: changes to the table, ending it, and going on to the next."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from voicehost.dialogue import changes, commentary, sequel
from voicehost.dialogue.authors import own_cards_next
from voicehost.dialogue.conversation import Conversation
from voicehost.dialogue.narrator import Narrator
from voicehost.dialogue.side_asks import Confirmation, asking_who
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import listed
from voicehost.games.table import (
    AddPlayer,
    Finish,
    GameState,
    LastRound,
    NotAllowed,
    Practice,
    RemovePlayer,
)
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.table.moves import JoinTeam, LeaveTeam, SetChild, SetRule
from voicehost.understanding.acts import RULES, Act
from voicehost.understanding.intents import (
    AboutAPerson,
    Change,
    Choice,
    Command,
    GivePoints,
    Intents,
    Join,
    NameChange,
)

S = TypeVar("S", bound=GameState)

_ANOTHER_GAME: frozenset[Act] = frozenset(
    ("lets_play", "rematch", "one_more_card", "other_game", "pick", "same_players", "same_again")
)
_NO_PLAY = AddPlayer | RemovePlayer | JoinTeam | LeaveTeam | SetChild | SetRule | Practice


class MatchHost(Conversation, Generic[S]):
    """It knows nothing of how a card is played, which GameHost adds."""

    narrated_by: ClassVar[type[Narrator[Any]]] = Narrator

    def __init__(self, surroundings: Surroundings, match: Match) -> None:
        super().__init__(surroundings, match)
        self.match = match
        self.sequel: Intents = ()
        """The request for a rematch or another game that ended this one."""
        self.narrator = self.narrated_by(match, surroundings, self.script)
        self.commands |= {
            "stop": lambda _: self.quit() if self.state.over else self.confirm("confirm_stop", self.stop),
            "finish": self._offer_to_finish,
            "last_round": lambda _: self.offer("confirm_last_round", LastRound()),
            "last_card": lambda _: self.offer("confirm_last_card", LastRound(this_card=True)),
            "save_for_later": lambda _: self._offer_to_save(),
            "rematch": self._offer_to_start_again,
            "other_game": self._offer_other_game,
            "who_leads": self._name_leader,
            "goes_first": lambda command: self._offer_first(command.player),
        }

    @property
    def state(self) -> S:
        return cast(S, self.match.state)

    @property
    def requests(self) -> frozenset[Act]:
        about_words: set[Act] = {"spell", "word_meaning", "give_points", "take_points", "set_score"}
        return super().requests | about_words | (_ANOTHER_GAME if self.state.over else frozenset())

    def respond(self, intents: Intents, heard: Heard) -> None:
        acts = {intent.act for intent in intents}
        if not self.state.over or acts.isdisjoint(_ANOTHER_GAME | RULES) or "yes" in acts:
            super().respond(intents, heard)
        elif acts == {"one_more_card"} and self.players.children:
            self.confirm("confirm_one_more", lambda: self._leave_for(intents))  # It may be a child's plea.
        elif acts & _ANOTHER_GAME or sequel.game_implied(intents, self.match):
            self._leave_for((*self._wished_for_next, *intents))
        else:
            self.confirm("confirm_rematch", lambda: self._leave_for(intents), wishes=intents)

    def offer(self, line: str, *moves: Any, **fields: object) -> None:
        """Moves that need a yes. Those that the rules refuse are not put to the table."""
        if self.match.preview(moves)[0].over and not self.state.over and line == "confirm_changes":
            self.script.say("that_would_end_it")
        self.confirm(line, lambda: self.make(*moves), **fields)

    def offer_changes(self, wanted: Sequence[Change]) -> None:
        if renaming := next((each for each in wanted if isinstance(each, NameChange)), None):
            self._to_do += tuple(each for each in wanted if each != renaming)
            self._offer_name(renaming.old, renaming.new)
            return
        keeps_score, proposal = self.own_view.keeps_score, changes.Proposal()
        others = [change for change in wanted if change.act != "own_cards"]
        if len(others) < len(wanted) and (move := own_cards_next(self.match, self.surroundings.homemade)):
            wanted, proposal = others, changes.Proposal((move,), ("deal your own cards next",))
        wanted = [changes.in_play(change, keeps_score) for change in self._with_the_giver(wanted)]
        people = [each for each in wanted if isinstance(each, AboutAPerson)]
        joining = {each.name for each in people if isinstance(each, Join)} - {None}
        unknown = (each for each in people if each.name not in joining and changes.lacks_a_player(each, self.players))
        if nameless := next(unknown, None):
            self._ask_who(nameless, wanted)
            return
        proposal += changes.proposal_for(wanted, self.match, up=self.own_ask.player)
        if not proposal.moves:
            raise NotAllowed("already_playing", next((c.name or "" for c in wanted if isinstance(c, Join)), ""))
        self.offer("confirm_changes", *proposal.moves, text=listed(proposal.in_words))

    def leave_for_later(self) -> None:
        self.narrator.say_scores(self.state, self.script)
        self.script.say("not_saved" if self.match.journal and not self.match.journal.catch_up() else "saved")
        self.ended = True

    def quit(self) -> None:
        if self.state.over:
            super().quit()
        else:
            self.leave_for_later()

    def stop(self) -> None:
        self.leave_for_later()

    @property
    def _wished_for_next(self) -> Intents:
        """The house rules that brought the offer of another game, if that still stands."""
        return cast(Intents, self.pending.fields.get("wishes", ())) if self.pending else ()

    def _ask_who(self, nameless: AboutAPerson, wanted: Sequence[Change]) -> None:
        def with_name(name: str) -> list[Change]:
            return [replace(nameless, name=name) if change is nameless else change for change in wanted]

        def do_for(name: str) -> None:
            self.make(*changes.proposal_for(with_name(name), self.match).moves)

        self.put(asking_who(nameless, self.own_ask.player, lambda name: self.offer_changes(with_name(name)), do_for))

    def _leave_for(self, asked: Intents) -> None:
        """What is left of the saying is about the next game too."""
        self.ended, self.sequel = True, (*asked, *self._to_do)

    def _offer_to_save(self) -> None:
        if self.state.over:
            self.script.say("result_is_kept" if self.surroundings.memory.is_on else "memory_is_off")
        else:
            self.confirm("confirm_save", self.leave_for_later)

    def _offer_first(self, player: str | None) -> None:
        """Until somebody has played, the game can begin again."""
        made = [move for step in self.match.history for move in step.moves]
        if not all(isinstance(move, _NO_PLAY) for move in made):
            if self.state.over or self.own_ask.player or not self.own_ask.context.awaits("question"):
                raise NotAllowed("cannot_goes_first")
            self.script.say("go_ahead" if player else "i_am_here", player=player)  # There are no turns.
            return

        def begin_again() -> None:
            self.surroundings.sitting.is_new = Practice() in made or None
            self._leave_for((Command("goes_first", player),))

        if player is None:
            self.put(Confirmation("who_goes_first", None, on_player=self._offer_first))
        else:
            self.confirm("confirm_first", begin_again, player=player)

    def _offer_name(self, old: str | None, new: str | None) -> None:
        if new is None:
            raise NotAllowed("whom_to_rename")
        if old is None:
            self.put(Confirmation("who_is_renamed", None, on_player=lambda name: self._offer_name(name, new)))
            return
        called = self.surroundings.sitting.called
        changes.newcomer(new, "", self.players.answering_to(called).without(old))

        def rename() -> None:
            called[old] = new
            self.script.say("will_call", text=new)
            self.prompt()

        self.confirm("confirm_name", rename, player=old, text=new)

    def _offer_to_start_again(self, command: Command) -> None:
        if self.state.over:
            self._leave_for((command,))
        else:
            self.confirm("confirm_restart", lambda: self._leave_for((command,)))

    def _offer_other_game(self, command: Command) -> None:
        """A game in which somebody has scored is finished first, so that it has its winner."""
        asked: Intents = (Choice(command.about),) if command.about else (command,)

        def finish_and_leave() -> None:
            self.match.preview([Finish()])
            self.sequel = asked
            self.make(Finish())
            self.sequel = ()
            if self.state.over:  # A vote may be due first.
                self._leave_for(asked)

        if self.state.over:
            self._leave_for(asked)
        elif any(self.state.scores.values()):
            self.confirm("confirm_change_of_game", finish_and_leave)
        else:
            self.confirm("confirm_other_game", lambda: self._leave_for(asked))

    def _offer_to_finish(self, command: Command) -> None:
        if not self.state.over:
            self.confirm("confirm_finish", lambda: self.make(Finish()))
        elif "result" in command.topics:
            commentary.say_result(self.state, self.script)
        else:
            self.narrator.say_farewell()

    def _name_leader(self, question: Command) -> None:
        self.narrator.name_leader(question.topics)
        if "result" in question.topics and not (self.state.over or self.pending or self.paused):
            self._offer_to_finish(question)
        elif self.ask.kind:
            self.prompt()

    def _with_the_giver(self, wanted: Sequence[Change]) -> Sequence[Change]:
        """Points that are moved, with no word on where from, come off whoever scored last."""
        given = [each for each in wanted if isinstance(each, GivePoints)]
        if len(given) != 1 or not given[0].are_moved:
            return wanted
        for before, after in reversed(list(itertools.pairwise(step.state.scores for step in self.match.history))):
            if seat := next((seat for seat in after if after[seat] > before.get(seat, 0)), None):
                return wanted if seat == given[0].name else (*wanted, GivePoints(seat, -given[0].points))
        return wanted
