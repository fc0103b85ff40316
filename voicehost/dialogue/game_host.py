"""The part of hosting that is the same in every game: moves, undo, passing, skipping, objecting and the table."""

import contextlib
import itertools
import logging
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from voicehost.decks.card import Card
from voicehost.dialogue import changes, commentary, controls, enquiries, meanings, menu, players, sequel
from voicehost.dialogue.asides import Handlers
from voicehost.dialogue.ask import Ask, Deadline, saying
from voicehost.dialogue.authors import author_of, has_cards_waiting, own_cards_next
from voicehost.dialogue.controls import Control
from voicehost.dialogue.conversation import Conversation
from voicehost.dialogue.game_view import with_the_table
from voicehost.dialogue.keeper import Keeper
from voicehost.dialogue.narrator import Narrator
from voicehost.dialogue.script import Script, Tick
from voicehost.dialogue.side_asks import Confirmation, asking_who
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import listed
from voicehost.games.secrets import OldCardsCount
from voicehost.games.table import (
    AddPlayer,
    Amendment,
    Authored,
    Event,
    Finish,
    GameState,
    LastRound,
    NotAllowed,
    Overrule,
    Pass,
    Practice,
    RemovePlayer,
    Rule,
    Skip,
)
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.table.moves import JoinTeam, LeaveTeam, SetChild, SetRule
from voicehost.understanding.acts import RULES, Act
from voicehost.understanding.context import Context
from voicehost.understanding.intents import (
    AboutAPerson,
    AboutWords,
    Change,
    Choice,
    Command,
    GivePoints,
    Intent,
    Intents,
    Join,
    NameChange,
    Reply,
    RuleWish,
)
from voicehost.views import hindsight
from voicehost.views.view import Caption, View

S = TypeVar("S", bound=GameState)

_ANOTHER_GAME: frozenset[Act] = frozenset(
    ("lets_play", "rematch", "one_more_card", "other_game", "pick", "same_players", "same_again")
)
_NO_PLAY = AddPlayer | RemovePlayer | JoinTeam | LeaveTeam | SetChild | SetRule | Practice

_log = logging.getLogger(__name__)


class GameHost(Conversation, Generic[S]):
    """A game's host.py subclasses this, and names the subclass HOST."""

    narrated_by: ClassVar[type[Narrator[Any]]] = Narrator
    rulings: ClassVar[tuple[type, ...]] = (Rule, Pass)
    """The moves that only the table's yes can take back as misheard."""
    slips: ClassVar[tuple[type, ...]] = ()
    """The moves that are taken back as misheard with no vote."""
    stages: ClassVar[Mapping[str, tuple[Mapping[str, str], tuple[object, ...]]]] = {}
    """For `voicehost judge`: the house rules and the moves that bring a new game to each kind of question."""

    def __init__(self, surroundings: Surroundings, match: Match) -> None:
        super().__init__(surroundings, match)
        self.match = match
        self.sequel: Intents = ()
        """The request for a rematch or another game that ended this one."""
        self.narrator = self.narrated_by(match, surroundings, self.script)
        self._keeper = Keeper(match, surroundings)
        self._second_try: tuple[int, str | None] | None = None
        """The card, by how many came before it, and the player whom the table agreed that the host had misheard."""
        answers: Handlers = {
            "how_far": lambda _: enquiries.say_how_far(self.own_view.track, self.state.scores, self.script),
            "know_the_rules": lambda _: self.narrator.set_teaching(False),
            **self.narrator.answers(),
        }
        self.commands |= {act: self.then_prompt(answer) for act, answer in answers.items()}
        self.commands |= {
            "whose_turn": self._answer_about_turns,
            "who_leads": self._name_leader,
            "new_to_it": lambda _: self._begin_teaching(),
            "farewell": lambda _: self.narrator.say_farewell(),
            **dict.fromkeys(("pass", "give_up"), lambda _: self.make(Pass())),
            "goes_first": lambda command: self._offer_first(command.player),
            **dict.fromkeys(("skip", "know_this_one"), lambda _: self.vote_on("vote_on_skip", Skip())),
            **dict.fromkeys(("object", "plea", "object_to_accepted", "did_not_count"), self.hear_objection),
            "misheard": lambda _: self._take_back_mishearing(),
            "undo": lambda _: self._offer_undo(),
            "stop": lambda _: self.quit() if self.state.over else self.confirm("confirm_stop", self.stop),
            "finish": self._offer_to_finish,
            "last_round": lambda _: self.offer("confirm_last_round", LastRound()),
            "last_card": lambda _: self.offer("confirm_last_card", LastRound(this_card=True)),
            "save_for_later": lambda _: self._offer_to_save(),
            "rematch": self._offer_to_start_again,
            "other_game": self._offer_other_game,
        }
        self.orders |= {
            "right": lambda _: self.make(Rule(True)),
            "wrong": lambda _: self.make(Rule(False)),
            "skip": lambda _: self.make(Skip(by_operator=True)),
            "overrule": lambda _: self.make(Overrule()),
            "score": lambda typed: self.make(changes.score_typed(typed, match)),
            "last": lambda _: self.make(LastRound()),
            "finish": lambda _: self.make(Finish()),
            "scores": lambda _: self.commands["scores"](Command("scores")),
            "back": lambda _: self.show_back(),
            "rematch": lambda _: self._offer_to_start_again(Command("rematch")),
        }
        self.script.is_a_team = lambda name: name in self.players.teams
        self.script.called = surroundings.sitting.called

    # What each game gives, or may change

    @abstractmethod
    def ask_in(self, state: S) -> Ask:
        """The question that is due in a state that is not over."""

    @abstractmethod
    def play(self, intent: Intent, heard: Heard) -> None:
        """Make the moves for an answer to that question. May raise NotAllowed."""

    def out_of_time(self) -> None:
        self.prompt()

    def stage(self, asking: str) -> None:
        """Whatever `voicehost judge` needs beyond the moves in `stages`."""

    def game_view(self) -> View:
        return View(front=self.state.card.front, score_news=hindsight.score_news(self.match, {}))

    def game_controls(self, ask: Ask) -> Iterable[Control]:
        return *controls.for_answering(ask, self.seats), controls.objection(self.seats), *controls.for_the_table(ask)

    def controls_after_the_end(self) -> Iterable[Control]:
        return ()

    def exchange_due(self, just_dealt: bool) -> Amendment | None:
        """What to do about the card in play, if its back is known."""
        return None

    def authorship_due(self, author_of: Callable[[Card], Authored | None]) -> Amendment | None:
        """What to do about the card in play, if it has an author."""
        return None

    def last_to_answer(self) -> str | None:
        """Whose answer the last ruling was on."""
        for before, step in reversed(list(itertools.pairwise(self.match.history))):
            if any(isinstance(move, self.rulings) for move in step.moves):
                return self.ask_in(before.state).player
        return None

    def voted_on(self) -> str | None:
        """Whose answer is before the table, in a vote that the game's own rules have called."""
        return None

    def hear_objection(self, objection: Command) -> None:
        self.vote_on("vote_on_overruling", Overrule(), whose=self.last_to_answer())

    def invite(self, events: Sequence[Event], state: S, script: Script, in_full: bool) -> None:
        """Say who is up now."""
        self.ask_in(state).prompt(script, in_full or any(event.kind == "dealt" for event in events))

    def try_out(self, command: Command) -> None:
        if command.act == "pass":
            self.match.preview([Pass()])
        elif command.act == "misheard" and not self._last_was(*self.rulings, *self.slips):
            raise NotAllowed("nothing_to_take_back")

    def stop(self) -> None:
        self.leave_for_later()

    # What stands

    @property
    def state(self) -> S:
        return cast(S, self.match.state)

    @property
    def requests(self) -> frozenset[Act]:
        about_words: set[Act] = {"spell", "word_meaning", "give_points", "take_points", "set_score"}
        return super().requests | about_words | (_ANOTHER_GAME if self.state.over else frozenset())

    @property
    def own_ask(self) -> Ask:
        if not self.state.over:
            ask = self.ask_in(self.state)
            return replace(ask, context=replace(ask.context, glossary=tuple(dict(self.state.card.meanings))))
        options = {"Play again": Command("rematch"), "Choose a game": Command("lets_play")}
        seconds = self.surroundings.seconds_after_game
        return Ask(
            None,
            Context("over", options=options, offer=menu.offer_of()),
            saying("over"),
            help="help_over",
            likely=("one_more_card", "object", "undo"),
            deadline=None if seconds is None else Deadline(self.match.revision, seconds),
        )

    @property
    def barred_from_vote(self) -> str | None:
        if self.paused or len(self.players) < 2:
            return None
        return self.pending.whose if self.pending else self.voted_on()

    @property
    def own_view(self) -> View:
        return with_the_table(self.game_view(), self.match, self.ended)

    def own_controls(self, ask: Ask) -> Iterable[Control]:
        if not self.state.over:
            own = controls.for_request(ask, RuleWish("own_cards"), "Our own cards", self.seats, menu=controls.MORE)
            return *self.game_controls(ask), *[own] * has_cards_waiting(self.match, self.surroundings.homemade)
        return *controls.for_answering(ask, self.seats), *self.controls_after_the_end(), controls.objection(self.seats)

    def pronunciations(self) -> tuple[tuple[str, str], ...]:
        pile = self.state.pile
        nearby = [pile.cards[index % len(pile.cards)] for index in (pile.index, pile.previous or 0, pile.index + 1)]
        return (*(pair for card in nearby for pair in card.pronounce), *super().pronunciations())

    # Playing

    def open(self) -> None:
        is_resumed = bool(self.match.revision)
        self.match.note(self.surroundings.secrets.so_far())
        events = self._keep_fair(just_dealt=not is_resumed)
        if self.state.over and events:
            self.narrate(events, self.state, self.script)
            return
        if self.surroundings.sitting.is_new and self._has_practice:
            events += self.match.make([Practice()])
        self.narrator.open(events, is_resumed)
        self.prompt(in_full=True)
        self._keeper.note_card()

    def take_cues(self) -> list[Line | Tick]:
        self._keeper.note_result()
        return super().take_cues()

    def narrate(self, events: Sequence[Event], state: S, script: Script, in_full: bool = False) -> None:
        """Tell what happened, and who is up now in `state`."""
        self.narrator.narrate(events, state, script)
        if not state.over:
            self.invite(events, state, script, in_full)

    def respond(self, intents: Intents, heard: Heard) -> None:
        intents = changes.without_introductions(intents, self.players)
        acts = {intent.act for intent in intents}
        seat = self.barred_from_vote if intents and isinstance(intents[0], Reply) else None
        if seat and self.surroundings.speakers.who_said(heard, self.players, tuple(self.players)) == seat:
            self.script.say("not_your_vote", player=seat)
        elif not self.state.over or acts.isdisjoint(_ANOTHER_GAME | RULES) or "yes" in acts:
            super().respond(intents, heard)
        elif acts == {"one_more_card"} and self.players.children:
            self.confirm("confirm_one_more", lambda: self._leave_for(intents))  # It may be a child's plea.
        elif acts & _ANOTHER_GAME or sequel.game_implied(intents, self.match):
            self._leave_for((*self._wished_for_next, *intents))
        else:
            self.confirm("confirm_rematch", lambda: self._leave_for(intents), wishes=intents)

    @property
    def _wished_for_next(self) -> Intents:
        """The house rules that brought the offer of another game, if that still stands."""
        return cast(Intents, self.pending.fields.get("wishes", ())) if self.pending else ()

    def obey(self, command: Command, heard: Heard) -> None:
        if command.act == "pass" and command.player and self.own_ask.player not in (None, command.player):
            raise NotAllowed("pass_in_turn", command.player)
        super().obey(command, heard)

    def answer(self, intent: Intent, heard: Heard) -> None:
        if isinstance(intent, AboutWords) and intent.act == "spell":
            enquiries.spell(intent.words or (() if self.state.over else self.own_ask.context.offer.items), self.script)
        elif isinstance(intent, AboutWords):
            back = () if self.state.over else self.game_view().back
            meanings.explain(intent, self.state.card, (text for _, text in back), self.script)
            self.prompt()
        elif not self.state.over:
            self.play(intent, heard)
        elif intent == Reply(True):
            self._leave_for((Command("rematch"),))
        elif isinstance(intent, Choice):
            self._leave_for((intent,))
        else:
            raise NotAllowed("not_now")

    def own_time_up(self) -> None:
        if not self.state.over:
            self.out_of_time()
        elif self.surroundings.sitting.has_said_goodbye:
            self.ended = True
        else:
            self.quit()

    def make(self, *moves: Any) -> None:
        was_over, events = self.state.over, self.match.make(moves)
        if any(isinstance(move, SetChild) and move.child for move in moves):
            self.narrator.say_if_no_cards_for_children()
        events += self._keep_fair(just_dealt=any(event.kind == "dealt" for event in events))
        events = [event for event in events if event.kind != "dealt" or not self.state.over]
        self.pending = None
        self._keeper.note_card()
        in_full, self.cut_short = self.cut_short, False
        self.narrate(events, self.state, self.script, in_full)
        if self.state.over and not was_over:
            self._say_finale()

    def undo(self, line: str) -> None:
        self.match.undo()
        self.pending = None
        self.script.say(line)
        if events := self._keep_fair(just_dealt=False):
            self.narrate(events, self.state, self.script)
            self._keeper.note_card()
            return
        if line == "undone" and self.match.answer_is_out and self.own_ask.kind not in (None, "vote"):
            view = self.game_view()
            if view.keeps_score and view.moderator is None:
                self.script.say("answer_is_out")
        self.prompt(in_full=True)

    def look_at_card_again(self) -> None:
        """Between moves, when more may be known of who wrote it."""
        card, events = self.state.card, self._keep_fair(just_dealt=False)
        if self.state.card != card:
            self.script.say("put_back")
        if events or self.state.card != card:
            self.pending = None
            self._keeper.note_card()
            self.narrate(events, self.state, self.script, in_full=True)

    def offer(self, line: str, *moves: Any, **fields: object) -> None:
        """Moves that need a yes. Those that the rules refuse are not put to the table."""
        if self.match.preview(moves)[0].over and not self.state.over and line == "confirm_changes":
            self.script.say("that_would_end_it")
        self.confirm(line, lambda: self.make(*moves), **fields)

    def vote_on(self, line: str, *moves: Any, whose: str | None = None) -> None:
        self.match.preview(moves)
        self.put(Confirmation(line, lambda: self.make(*moves), is_vote=True, whose=whose))

    def offer_changes(self, wanted: Sequence[Change]) -> None:
        if renaming := next((each for each in wanted if isinstance(each, NameChange)), None):
            self._to_do += tuple(each for each in wanted if each != renaming)
            self._offer_name(renaming.old, renaming.new)
            return
        keeps_score, proposal = self.game_view().keeps_score, changes.Proposal()
        others = [change for change in wanted if change.act != "own_cards"]
        if len(others) < len(wanted) and (move := own_cards_next(self.match, self.surroundings.homemade)):
            wanted, proposal = others, changes.Proposal((move,), ("deal your own cards next",))
        wanted = [changes.in_play(change, keeps_score) for change in self._with_the_giver(wanted)]
        if nameless := next((each for each in wanted if isinstance(each, AboutAPerson) and not each.name), None):
            self._ask_who(nameless, wanted)
            return
        proposal += changes.proposal_for(wanted, self.match, up=self.own_ask.player)
        if not proposal.moves:
            raise NotAllowed("already_playing", next((c.name or "" for c in wanted if isinstance(c, Join)), ""))
        self.offer("confirm_changes", *proposal.moves, text=listed(proposal.in_words))

    def rule_on_known_answer(
        self, player: str | None, winning: Sequence[Any], moot: Sequence[Any], was_wronged: bool = False
    ) -> None:
        """A right answer to a card whose answer is out. Only the table's vote makes it the `winning` moves.

        The host calls that vote unasked for a card that has come round, and for a player whom its own mistake robbed.
        """

        def count_old_cards() -> None:
            self.match.note([OldCardsCount()])
            self.make(*winning)

        self.match.preview(winning)
        vote = Confirmation(
            "vote_on_second_try", lambda: self.make(*winning), on_no=lambda: self.make(*moot), is_vote=True
        )
        if self.match.card_came_round:
            self.put(replace(vote, line="vote_on_old_cards", on_yes=count_old_cards))
        elif was_wronged or self._second_try == (self.state.dealt, player):
            self.put(replace(vote, whose=player))
        else:
            self.make(*moot)

    def rehearse(self, likely_moves: Sequence[Any]) -> list[Line]:
        """What the host would say to each move: all the first lines, then all the second, and so on."""
        replies = []
        for move in likely_moves:
            with contextlib.suppress(NotAllowed):
                state, events = self.match.preview([move])
                script = self.script.rehearsal()
                self.narrate(events, state, script)
                replies.append(script.take())
        cues = itertools.chain.from_iterable(itertools.zip_longest(*replies))
        return [self.pronounced(cue) for cue in dict.fromkeys(cues) if isinstance(cue, Line)]

    def leave_for_later(self) -> None:
        self.narrator.say_scores(self.state, self.script)
        self.script.say("not_saved" if self.match.journal and not self.match.journal.catch_up() else "saved")
        self.ended = True

    def quit(self) -> None:
        if self.state.over:
            super().quit()
        else:
            self.leave_for_later()

    def give_help(self) -> None:
        self.script.say((self.own_ask if self.paused else self.ask).help)
        self.script.say("help_any_time")
        self.prompt()

    def tell_turn(self) -> None:
        if self.paused and (player := self.own_ask.player):
            self.script.say("turn_of", player=player)
        self.prompt()

    def let_ruling_stand(self) -> None:
        self.script.say("ruling_stands")
        self.prompt()

    def explain_ruling(self, ruling: str, why: str) -> None:
        _log.info("Ruling: %r, because %r", ruling, why)
        self.surroundings.report(Caption("ruling", f"{ruling}: {why}" if why else ruling))

    def show_back(self) -> None:
        back = "\n".join(f"{heading}: {text}" for heading, text in self.game_view().back)
        self.surroundings.report(Caption("back", back))

    def player_called(self, typed: str) -> str:
        """A name or a seat number, as the operator typed it."""
        return self.players.seat_of(players.person_called(typed, self.players))

    def _say_finale(self) -> None:
        self.script.tell(self._keeper.note_result())
        if self.surroundings.sitting.wants_remarks:
            commentary.say_best_moment(self.match, self.script)
        if not (self.is_mid_saying or self.sequel):
            self.script.say("offer_rematch")

    @property
    def _has_practice(self) -> bool:
        return Practice in self.match.rulebook.move_types.values() and self.match.allows(Practice())

    def _begin_teaching(self) -> None:
        self.narrator.set_teaching(True)
        if self._has_practice and not self.pending and not self.paused:
            self.narrator.begin_card(self.match.make([Practice()]))
            self.prompt(in_full=self.own_ask.kind != "connection")
        else:
            self.commands["how_to_play"](Command("how_to_play"))

    def _ask_who(self, nameless: AboutAPerson, wanted: Sequence[Change]) -> None:
        def with_name(name: str) -> list[Change]:
            return [replace(nameless, name=name) if change is nameless else change for change in wanted]

        def do_for(name: str) -> None:
            self.make(*changes.proposal_for(with_name(name), self.match).moves)

        self.put(asking_who(nameless, self.own_ask.player, lambda name: self.offer_changes(with_name(name)), do_for))

    def _keep_fair(self, just_dealt: bool) -> list[Event]:
        self.surroundings.secrets.keep(self.match.secrets)
        move = self.exchange_due(just_dealt)
        events = self.match.make([move]) if move else []
        # The card that comes in the place of a player's own may be another player's.
        for _ in range(len(self.players) + 1):
            if move := self.authorship_due(lambda card: author_of(card, self.players, self.surroundings.homemade)):
                events += self.match.make([move])
        return events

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
            raise NotAllowed("cannot_goes_first")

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
        self.narrator.name_leader()
        if "result" in question.topics and not (self.state.over or self.pending or self.paused):
            self._offer_to_finish(question)
        elif self.ask.kind:
            self.prompt()

    def _answer_about_turns(self, question: Command) -> None:
        if not self.state.over:
            self.narrator.explain_turns(question.topics)
        self.tell_turn()

    def _with_the_giver(self, wanted: Sequence[Change]) -> Sequence[Change]:
        """Points that are moved, with no word on where from, come off whoever scored last."""
        given = [each for each in wanted if isinstance(each, GivePoints)]
        if len(given) != 1 or not given[0].are_moved:
            return wanted
        for before, after in reversed(list(itertools.pairwise(step.state.scores for step in self.match.history))):
            if seat := next((seat for seat in after if after[seat] > before.get(seat, 0)), None):
                return wanted if seat == given[0].name else (*wanted, GivePoints(seat, -given[0].points))
        return wanted

    def _offer_undo(self) -> None:
        if len(self.match.history) == 1:
            raise NotAllowed("nothing_to_undo")
        player = self.last_to_answer() if self._last_was(*self.rulings) else None
        self.confirm("confirm_another_go" if player else "confirm_undo", lambda: self.undo("undone"), player=player)

    def _last_was(self, *kinds: type) -> bool:
        return any(isinstance(move, kinds) for move in self.match.last_moves)

    def _take_back_mishearing(self) -> None:
        if self._last_was(*self.rulings):
            vote = Confirmation("vote_on_mishearing", self._give_second_try, on_no=self.let_ruling_stand, is_vote=True)
            self.put(replace(vote, whose=self.last_to_answer()))
        elif self._last_was(*self.slips):
            self.undo("misheard")
        else:
            raise NotAllowed("nothing_to_take_back")

    def _give_second_try(self) -> None:
        player = self.last_to_answer()
        self.undo("misheard")
        self._second_try = self.state.dealt, player
