"""All that the host says about a game, apart from its questions. It reads the match, and makes no move."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar, cast

from voicehost.dialogue import commentary, enquiries, teaching
from voicehost.dialogue.asides import Handlers
from voicehost.dialogue.script import Script
from voicehost.dialogue.surroundings import Surroundings
from voicehost.games.secrets import ANSWER_READ
from voicehost.games.table import Authored, Event, GameState
from voicehost.occasion import recollections
from voicehost.saving.family import people_at
from voicehost.saving.match import Match
from voicehost.understanding.intents import Command

S = TypeVar("S", bound=GameState)

_ENDS_A_CARD = (*ANSWER_READ, "answer_is_due", "solution_is_due", "connection_right", "ruling_stands", "struck_out")
_OF_THE_NEXT_CARD = ("practice_begins", "practice_is_over", *Authored.EVENTS)


class Narrator(Generic[S]):
    """Methods that are given a state and a script may be rehearsing what has not happened."""

    def __init__(self, match: Match, surroundings: Surroundings, script: Script) -> None:
        self.match = match
        self.surroundings = surroundings
        self.script = script
        self.teaches = False
        """Each rule is given when it first matters."""

    @property
    def state(self) -> S:
        return cast(S, self.match.state)

    # What each game may change

    def greet(self, is_first: bool) -> None:
        """`is_first` if the table has had no other welcome."""
        self.script.say("greeting")

    def tell(self, events: Sequence[Event], state: S, script: Script) -> None:
        """`state` is the one that they led to."""
        script.tell(event for event in events if event.kind != "dealt")

    def before_a_card(self, events: Sequence[Event], state: S, script: Script) -> None:
        """Such as the scores."""

    def lessons(self, events: Sequence[Event], state: S) -> Iterable[str]:
        """The topics of the rules that matter after these events, or with none, at the opening."""
        return ()

    def say_scores(self, state: S, script: Script) -> None:
        commentary.say_scores(state.scores, script)

    def explain_turns(self, topics: Sequence[str]) -> None:
        """To "when is it my go?" and "why is it him again?"."""

    def say_last_answer(self, question: Command) -> None:
        card = enquiries.last_card_read(self.match, is_voting=False)
        self.script.say("last_answer" if card else "no_last_answer", card=card)

    def answers(self) -> Handlers:
        """To questions about the game."""
        return {
            **enquiries.about_the_table(self.match, self.script),
            **dict.fromkeys(("last_answer", "explain"), self.say_last_answer),
            "scores": lambda _: self.say_scores(self.state, self.script),
            "time_allowed": lambda _: self.script.say("no_timer_is_on"),
        }

    # The same in every game

    def open(self, events: Sequence[Event], is_resumed: bool) -> None:
        """`events` are those of settling on the first card."""
        self._welcome(is_resumed)
        if self.match.players.children and self.state.card.id:
            self.say_if_no_cards_for_children()
        if not self.surroundings.meaning.is_sound:
            self.script.say("no_meaning_model")
        commentary.say_if_cards_are_used_up(self.state, self.match.setup.unseen, self.script)
        self.begin_card(events)

    def begin_card(self, events: Sequence[Event]) -> None:
        """With the first rule, for a table that needs it."""
        self.script.tell(event for event in events if event.kind in (*_OF_THE_NEXT_CARD, "practice_is_next"))
        if self.teaches:
            teaching.teach_one(self.lessons((), self.state), self.script)

    def narrate(self, events: Sequence[Event], state: S, script: Script) -> None:
        kinds = {event.kind for event in events}
        of_the_next = [event for event in events if event.kind in _OF_THE_NEXT_CARD and "dealt" in kinds]
        self.tell([event for event in events if event not in of_the_next], state, script)
        if state.over:
            return
        if "dealt" in kinds:
            if not kinds.isdisjoint(ANSWER_READ):
                script.breathe()
            if self.surroundings.sitting.wants_remarks and not kinds.isdisjoint(_ENDS_A_CARD):
                commentary.remark(self.match, state, script)
            self.before_a_card(events, state, script)
            commentary.say_if_cards_are_used_up(state, self.match.setup.unseen, script)
            script.tell(of_the_next)
        if self.teaches and events:
            teaching.teach_one(self.lessons(events, state), script)

    def set_teaching(self, is_wanted: bool) -> None:
        known, game = self.surroundings.sitting.games_known, self.match.setup.game
        (known.discard if is_wanted else known.add)(game)
        self.teaches = is_wanted
        self.script.say("will_teach" if is_wanted else "will_not_teach")

    def say_farewell(self) -> None:
        if self.state.over:
            self.surroundings.sitting.say_goodbye(self.script)
        else:
            self.script.say("farewell")

    def say_if_no_cards_for_children(self) -> None:
        if not any(card.children for card in self.match.setup.cards):
            self.script.say("no_cards_for_children")

    def _welcome(self, is_resumed: bool) -> None:
        match, sitting, memory = self.match, self.surroundings.sitting, self.surroundings.memory
        family, game = memory.family, match.setup.game
        if sitting.is_new is False:
            sitting.games_known.add(game)
        is_new = memory.is_on and teaching.has_a_beginner(family, match.players, game)
        self.teaches = sitting.is_new or (is_new and game not in sitting.games_known)
        if is_resumed:
            commentary.pass_over_what_was_said(match, self.lessons, self.script)
            self.script.say("welcome_back", text=match.rulebook.title)
            self.say_scores(self.state, self.script)
        else:
            meeting = [] if sitting.has_been_welcomed else recollections.on_meeting(family, people_at(match.players))
            self.script.tell(meeting)
            self.greet(is_first=not (meeting or sitting.has_been_welcomed))
        sitting.has_been_welcomed, sitting.is_new = True, None

    def name_leader(self, topics: Sequence[str]) -> None:
        if "places" in topics and any(self.state.scores.values()):
            enquiries.say_standings(self.state.scores, self.script)
            return
        if self.state.winners:
            commentary.say_result(self.state, self.script)
            return
        enquiries.name_leader(self.state.scores, self.script)
        self.say_scores(self.state, self.script)
