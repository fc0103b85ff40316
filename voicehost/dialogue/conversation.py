"""What set-up and every game share: acting on a decision, confirmations, pausing, and the requests of any time."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from voicehost.dialogue import asides, changes, controls, menu, teaching
from voicehost.dialogue.ask import Ask, Deadline
from voicehost.dialogue.controls import Control
from voicehost.dialogue.script import Script, Tick, stock_lines
from voicehost.dialogue.side_asks import Confirmation, checking, pause_ask
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import numbered
from voicehost.errors import UserError
from voicehost.games.table import NotAllowed
from voicehost.speech.hearing import Heard
from voicehost.speech.turns import Line
from voicehost.table.history import History
from voicehost.table.roster import Roster
from voicehost.understanding.acts import CHECKED, ENDINGS, ENQUIRIES, RULES, Act
from voicehost.understanding.decision import AskAgain, Check, Decision, Do
from voicehost.understanding.exact import ways_to_say
from voicehost.understanding.intents import Change, Command, Intent, Intents, Reply, Unavailable
from voicehost.views.view import View

MISSES_BEFORE_LAST_RESORT = 2
_CHANGES: frozenset[Act] = RULES | {"join", "leave", "child", "adult", "age", "team", "rename"}


class Conversation(ABC):
    """Its lines.toml lies beside the module of its subclass."""

    def __init__(self, surroundings: Surroundings, table: History) -> None:
        self.surroundings = surroundings
        self.table = table
        self.script = Script(self.folder(), surroundings.first_wording, surroundings.wordings_used)
        self.pending: Confirmation | None = None
        self.paused = False
        self.cut_short = False
        """The host was stopped while talking, so its next prompt starts from the top."""
        self.ended = False
        self.overheard: Heard | None = None
        """The last saying, if it was table talk."""
        self.misses: tuple[Hashable, int] = None, 0
        """How often the answer has been missed, and at which moment."""
        self.objectors: set[str] = set()
        """The seats whose phones have asked for the next vote, or the one that is on."""
        self._more_time_at: Hashable = None
        self._in_hand: Intents = ()
        self._to_do: Intents = ()
        """What is being done of a saying, and what is left of it."""
        self.commands: dict[Act, Callable[[Command], None]] = {
            **asides.brief(surroundings, self.script),
            **{act: self.then_prompt(say) for act, say in asides.distracting(surroundings, self.script).items()},
            "how_to_play": self.then_prompt(
                lambda asked: teaching.answer_about_rules(asked.topics, self.game_folders(asked.about), self.script)
            ),
            "switch_off": lambda _: self.confirm("confirm_switch_off", self.quit) if self.ask.kind else self.quit(),
            "repeat": self._repeat,
            "pause": lambda _: self.pause(),
            "carry_on": lambda _: self.carry_on(),
            "help": lambda _: self.give_help(),
            "more_time": lambda _: self._give_more_time(),
        }
        """What each spoken command does."""
        typed_changes = changes.typed_orders(table, lambda: self.own_ask.player)
        self.orders: dict[str, Callable[[str], None]] = {
            **{name: partial(self._make_typed, moves_for) for name, moves_for in typed_changes.items()},
            "yes": lambda _: self._settle(True),
            "no": lambda _: self._settle(False),
            "undo": lambda _: self.undo("undone"),
            "repeat": lambda _: self.prompt(in_full=True),
            "pause": lambda _: self.pause(),
            "resume": lambda _: self.carry_on(),
            "help": lambda _: self.script.say(
                "operator_help", commands=", ".join(f"/{o}" for o in sorted(self.orders))
            ),
            "quit": lambda _: self.quit(),
        }
        """The operator's commands, each given the rest of its line."""

    @classmethod
    def folder(cls) -> Path:
        return Path(inspect.getfile(cls)).parent

    @abstractmethod
    def open(self) -> None:
        """Say the first words."""

    @property
    @abstractmethod
    def own_ask(self) -> Ask:
        """The question that stands when nothing is pending or paused."""

    @property
    @abstractmethod
    def own_view(self) -> View: ...

    @abstractmethod
    def make(self, *moves: Any) -> None:
        """Make them as one step, and say what came of it."""

    @abstractmethod
    def undo(self, line: str) -> None: ...

    @abstractmethod
    def answer(self, intent: Intent, heard: Heard) -> None:
        """Take what is neither a command nor a change. May raise NotAllowed."""

    @abstractmethod
    def offer_changes(self, wanted: Sequence[Change]) -> None: ...

    @abstractmethod
    def own_time_up(self) -> None: ...

    def game_folders(self, named: str | None = None) -> Sequence[Path]:
        """Of the games that a question about the rules may be about."""
        return (self.folder(),)

    def try_out(self, command: Command) -> None:  # noqa: B027
        """Raises NotAllowed if it is sure to be refused. It changes nothing."""

    # What stands

    @property
    def players(self) -> Roster:
        return self.table.players

    @property
    def requests(self) -> frozenset[Act]:
        return _CHANGES | frozenset(self.commands)

    @property
    def own_moment(self) -> Hashable:
        """Changes when words begun earlier must no longer count as an answer."""
        return self.table.revision

    @property
    def is_mid_saying(self) -> bool:
        return bool(self._to_do)

    @property
    def moment(self) -> Hashable:
        return self, self.pending, self.paused, self.own_moment

    @property
    def ask(self) -> Ask:
        ask, roster, requests = self.own_ask, self.players, self.requests
        if self.paused:
            ask, requests = pause_ask(ask), requests & (ENQUIRIES | ENDINGS)
        elif self.pending:
            requests |= {"nobody", "named"} if self.pending.on_player else {"nobody"}
            ask, roster = self.pending.in_front_of(ask, roster, self.surroundings.live), self.pending.roster or roster
        overheard = self.overheard.text if self.overheard else ""
        roster = roster.answering_to(self.script.called) if self.script.called else roster
        context = replace(ask.context, roster=roster, requests=requests, overheard=overheard, games=menu.offer_of())
        return replace(ask, context=context)

    @property
    def deadline(self) -> Deadline | None:
        deadline = None if self.ended else self.ask.deadline
        is_longer = deadline and self._more_time_at == self.own_moment
        return replace(deadline, seconds=2 * deadline.seconds) if deadline and is_longer else deadline

    @property
    def view(self) -> View:
        view, ask = replace(self.own_view, orders=tuple(self.orders)), self.ask
        if self.ended:
            return replace(view, may_steal=())
        return replace(
            view,
            asking=ask.kind,
            player=ask.player,
            heading=ask.heading.format(ask.player or "Anyone"),
            options=tuple(ask.options),
            question=controls.in_words(ask, self.folder()) if ask.kind in ("setup", "confirm", "vote") else "",
            buttons=tuple(control.button for control in self.controls()),
            may_steal=() if ask.kind in ("paused", "vote") else view.may_steal,
        )

    @property
    def seats(self) -> controls.Seats:
        """Who may press a button that is for anyone."""
        return tuple(self.players)

    @property
    def barred_from_vote(self) -> str | None:
        """The seat whose answer the table is voting on."""
        return None

    def controls(self) -> Iterable[Control]:
        """What phones may press or type now."""
        ask = self.ask
        if ask.kind in ("paused", "confirm", "vote"):
            return controls.for_an_aside(ask, self.seats, self.barred_from_vote, self.objectors)
        return self.own_controls(ask)

    def own_controls(self, ask: Ask) -> Iterable[Control]:
        return controls.for_answering(ask, self.seats)

    def likely_lines(self) -> list[Line]:
        return []

    def pronunciations(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, sound) for name, sound in self.players.everyone.items() if sound)

    def take_cues(self) -> list[Line | Tick]:
        return [self.pronounced(cue) if isinstance(cue, Line) else cue for cue in self.script.take()]

    def pronounced(self, line: Line) -> Line:
        pronounce = (*self.pronunciations(), *self.surroundings.pronounce.items())
        return replace(line, pronounce=pronounce, chime=line.chime if self.surroundings.settings.sounds else None)

    # Acting

    def carry_out(self, decision: Decision, heard: Heard) -> None:
        match decision:
            case Do(intents):
                self.respond(intents, heard)
            case Check(options) if self.pending and self.pending.meant_by(options[0][0]) and not options[1:]:
                self.respond(options[0], heard)  # Saying it again is as good as a yes, even if it is no clearer.
            case Check() if self.ask.kind in ("paused", "vote"):
                self.prompt()
            case Check():
                self._check(decision, heard)
            case AskAgain() if not self.paused:
                self.ask_again(self.ask.again)

    def respond(self, intents: Intents, heard: Heard) -> None:
        """Do each in turn, and the changes all at once. What comes after a new question waits for its answer."""
        outer, owed = self._to_do, False
        self._to_do = intents
        while self._to_do and not self.ended:
            asked, first = self.pending, self._to_do[0]
            self._in_hand = step = self.take_changes() if isinstance(first, Change) else (first,)
            self._to_do = self._to_do if isinstance(first, Change) else self._to_do[1:]
            if isinstance(first, Reply):
                self._to_do = asked.after_a_reply(self._to_do) if asked else self._to_do
            self._refusable(partial(self._take, step, heard))
            if self.pending and self.pending is not asked:
                self.pending.then += self._to_do
                break
            if self._to_do and (in_full := self.script.withdraw_prompt()) is not None:
                owed, self.cut_short = True, self.cut_short or in_full
        self._in_hand, self._to_do = (), outer
        if owed and not self.ended:
            self.prompt(in_full=bool(self.script.withdraw_prompt()))

    def take_changes(self) -> tuple[Change, ...]:
        """Those in what is left of the saying."""
        wanted = tuple(each for each in self._to_do if isinstance(each, Change))
        self._to_do = tuple(each for each in self._to_do if not isinstance(each, Change))
        return wanted

    def obey(self, command: Command, heard: Heard) -> None:
        if command.act not in self.commands:
            raise NotAllowed("not_now")
        self.commands[command.act](command)

    def operate(self, line: str) -> None:
        """Carry out an operator's command, such as "/score Ann 5"."""
        name, argument = [*line.strip().removeprefix("/").split(maxsplit=1), "", ""][:2]
        if order := self.orders.get(name.lower()):
            self.attempt(lambda: order(argument))
        else:
            self.script.say("unknown_command", text=name[:40])

    def attempt(self, action: Callable[[], None]) -> None:
        self._refusable(action)
        if self.cut_short and not self.ended:
            self.prompt()

    def warn_of_time(self) -> None:
        self.script.say("time_warning")

    def time_up(self) -> None:
        if pending := self.pending:
            self.pending, outcome = None, pending.on_silence or pending.on_no
            if pending.is_a_proposal and not outcome:
                self.script.say("left_unanswered")
            (outcome or self.prompt)()
        else:
            self.own_time_up()

    def prompt(self, in_full: bool = False) -> None:
        """Say who is up, and for what."""
        in_full, self.cut_short = in_full or self.cut_short, False
        self.ask.prompt(self.script, in_full)

    def then_prompt(self, say: Callable[[Command], None]) -> Callable[[Command], None]:
        def handle(command: Command) -> None:
            say(command)
            if self.ask.kind:  # After a game, no question stands.
                self.prompt()

        return handle

    def put(self, question: Confirmation) -> None:
        self.pending, question.about = question, self._in_hand
        self.prompt()

    def confirm(self, line: str, on_yes: Callable[[], None], **fields: object) -> None:
        self.put(Confirmation(line, on_yes, fields))

    def ask_again(self, apology: str) -> bool:
        """It is free, but doesn't go on for ever. False if it came to the last resort."""
        self.misses = self.moment, 1 + self.misses[1] * (self.misses[0] == self.moment)
        if self.misses[1] % MISSES_BEFORE_LAST_RESORT or apology == "yes_or_no":
            self.script.say(apology)
            return True
        self.last_resort()
        return False

    def last_resort(self) -> None:
        """The answer has been missed twice, so asking for it again would only go round in circles."""
        if self.ask.context.situation in ("odd", "who", "game"):
            self.script.say("by_number", text=numbered(tuple(self.ask.options)))
        else:
            self.script.say("still_not_understood")

    def give_help(self) -> None:
        self.script.say((self.own_ask if self.paused else self.ask).help)
        self.prompt()

    def pause(self) -> None:
        self.paused = True
        self.prompt()

    def carry_on(self) -> None:
        if self.paused:
            self.script.say("carrying_on")
        self.paused = False
        self.prompt(in_full=True)

    def quit(self) -> None:
        self.surroundings.sitting.say_goodbye(self.script)
        self.ended = True

    def _take(self, step: Intents, heard: Heard) -> None:
        first = step[0]
        if isinstance(first, Unavailable):
            line = f"cannot_{first.wanted}"
            wanted = next(iter(ways_to_say(first.wanted)), "that")
            raise NotAllowed(line if line in stock_lines(self.folder()) else "unavailable", text=wanted)
        if first.act in ("pause", "carry_on") and self.pending and self.pending.would_end_play:
            self.pending = None
        if first.act not in ENQUIRIES:
            self.paused = False
            if self.pending and self._answers(self.pending, step, heard):
                return
        if isinstance(first, Command):
            self.obey(first, heard)
        elif isinstance(first, Change):
            self.offer_changes([each for each in step if isinstance(each, Change)])
        else:
            self.answer(first, heard)

    def _answers(self, pending: Confirmation, step: Intents, heard: Heard) -> bool:
        """False if the table has moved on from the question, which is then dropped."""
        first = step[0]
        if (yes := pending.reply_in(step)) is not None:
            self._reply(pending, yes)
            return True
        if pending.is_vote and not (first.act in ("question", "hint") and self.own_ask.context.awaits("question")):
            raise NotAllowed("vote_first")
        self.pending = None
        if pending.on_player and isinstance(first, Command) and first.act == "named" and first.player:
            pending.on_player(first.player)
        elif meant := pending.meant_by(first):
            self.respond(meant, heard)
        else:
            if pending.is_a_proposal and (pending.is_vote or first.act not in CHECKED):  # Or else another replaces it.
                self.script.say("left_unanswered")
            return False
        return True

    def _reply(self, pending: Confirmation, yes: bool) -> None:
        if yes and pending.on_yes is None:
            self.prompt()
            return
        self.pending = None
        if outcome := pending.on_yes if yes else pending.on_no:
            outcome()
        else:
            self.script.say("never_mind")
            self.prompt()

    def _check(self, check: Check, heard: Heard) -> None:
        def after_wrong_guess() -> None:
            if self.ask_again("never_mind"):
                self.prompt()

        if not (check.options[1:] or self.pending) and isinstance(command := check.options[0][0], Command):
            self.try_out(command)
        question = checking(check, lambda intents: self.respond(intents, heard))
        question.on_no, question.on_silence = after_wrong_guess if check.misheard else None, self.prompt
        self.put(question)

    def _refusable(self, action: Callable[[], None]) -> None:
        """A refusal is explained in one sentence, and costs nothing."""
        try:
            action()
        except NotAllowed as refusal:
            self.script.say(refusal.event.kind, **vars(refusal.event))
            self.prompt()
        except UserError as mistake:
            self.script.read_back(str(mistake))

    def _repeat(self, request: Command) -> None:
        """It may be for one item, or for the card that a question to the table stands in front of."""
        is_an_item = request.about and self.own_ask.context.judge
        if is_an_item:
            self.script.say("that_item", text=request.about)
        elif self.pending and "card" in request.topics:
            self.own_ask.wording(self.script, True)
        self.prompt(in_full=not is_an_item)

    def _make_typed(self, moves_for: Callable[[str], Sequence[Any]], typed: str) -> None:
        self.make(*moves_for(typed))

    def _settle(self, yes: bool) -> None:
        """The operator's word stands during a pause too, and leaves it on."""
        paused = self.paused
        self.respond((Reply(yes),), Heard(""))
        self.paused = paused

    def _give_more_time(self) -> None:
        timer = self.own_ask.deadline
        if timer is None or not timer.for_answer:
            self.script.say("no_hurry")
        else:
            self.script.say("no_more_time" if self._more_time_at == self.own_moment else "more_time")
        self._more_time_at = self.own_moment
