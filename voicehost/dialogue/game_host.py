"""The part of hosting that is the same in every game: moves, undo, passing, skipping and objecting."""

import contextlib
import itertools
import logging
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from voicehost.decks.card import Card
from voicehost.dialogue import changes, commentary, controls, enquiries, meanings, menu, players
from voicehost.dialogue.asides import Handlers
from voicehost.dialogue.ask import Ask, Deadline, saying
from voicehost.dialogue.authors import author_of, has_cards_waiting
from voicehost.dialogue.controls import Control
from voicehost.dialogue.game_view import with_the_table
from voicehost.dialogue.keeper import Keeper
from voicehost.dialogue.match_host import MatchHost, S
from voicehost.dialogue.script import Script, Tick
from voicehost.dialogue.side_asks import Confirmation
from voicehost.dialogue.surroundings import Surroundings
from voicehost.games.secrets import OldCardsCount
from voicehost.games.table import (
    Amendment,
    Authored,
    Event,
    Finish,
    LastRound,
    NotAllowed,
    Overrule,
    Pass,
    Practice,
    Rule,
    Skip,
)
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.table.moves import SetChild
from voicehost.understanding.context import Context
from voicehost.understanding.intents import (
    AboutWords,
    Choice,
    Command,
    Intent,
    Intents,
    Reply,
    RuleWish,
)
from voicehost.views import hindsight
from voicehost.views.view import Caption, View

_log = logging.getLogger(__name__)


class GameHost(MatchHost[S]):
    """A game's host.py subclasses this, and names the subclass HOST."""

    rulings: ClassVar[tuple[type, ...]] = (Rule, Pass)
    """The moves that only the table's yes can take back as misheard."""
    slips: ClassVar[tuple[type, ...]] = ()
    """The moves that are taken back as misheard with no vote."""
    stages: ClassVar[Mapping[str, tuple[Mapping[str, str], tuple[object, ...]]]] = {}
    """For `voicehost judge`: the house rules and the moves that bring a new game to each kind of question."""

    def __init__(self, surroundings: Surroundings, match: Match) -> None:
        super().__init__(surroundings, match)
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
            "new_to_it": lambda _: self._begin_teaching(),
            "farewell": lambda _: self._say_farewell(),
            **dict.fromkeys(("pass", "give_up"), lambda _: self.make(Pass())),
            **dict.fromkeys(("skip", "know_this_one"), lambda _: self.vote_on("vote_on_skip", Skip())),
            **dict.fromkeys(("object", "plea", "object_to_accepted", "did_not_count"), self.hear_objection),
            "misheard": lambda _: self._take_back_mishearing(),
            "undo": lambda _: self._offer_undo(),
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

    # What stands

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
        seat = self.barred_from_vote if intents and isinstance(intents[0], Reply) else None
        if seat and self.surroundings.speakers.who_said(heard, self.players, tuple(self.players)) == seat:
            self.script.say("not_your_vote", player=seat)
        else:
            super().respond(intents, heard)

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

    def _say_farewell(self) -> None:
        if self.state.over:
            self.pending = None  # It answers the offer of another game.
        self.narrator.say_farewell()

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

    def vote_on(self, line: str, *moves: Any, whose: str | None = None) -> None:
        self.match.preview(moves)
        self.put(Confirmation(line, lambda: self.make(*moves), is_vote=True, whose=whose))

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
        if any(each.act == "how_to_play" for each in self._to_do):
            return  # They want one rule, and not to lose the card in play.
        if self._has_practice and not self.pending and not self.paused:
            self.narrator.begin_card(self.match.make([Practice()]))
            self.prompt(in_full=self.own_ask.kind != "connection")
        else:
            self.commands["how_to_play"](Command("how_to_play"))

    def _keep_fair(self, just_dealt: bool) -> list[Event]:
        self.surroundings.secrets.keep(self.match.secrets)
        move = self.exchange_due(just_dealt)
        events = self.match.make([move]) if move else []
        # The card that comes in the place of a player's own may be another player's.
        for _ in range(len(self.players) + 1):
            if move := self.authorship_due(lambda card: author_of(card, self.players, self.surroundings.homemade)):
                events += self.match.make([move])
        return events

    def _answer_about_turns(self, question: Command) -> None:
        if not self.state.over:
            self.narrator.explain_turns(question.topics)
        self.tell_turn()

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
