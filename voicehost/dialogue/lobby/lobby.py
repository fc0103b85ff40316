"""The conversation before a game, which ends with a match to play."""

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from voicehost.decks.card import Deck
from voicehost.decks.formats import game_named
from voicehost.dialogue import changes, controls, menu, players, teaching
from voicehost.dialogue.ask import Ask, Deadline
from voicehost.dialogue.authors import new_cards_first
from voicehost.dialogue.controls import Control, Seats
from voicehost.dialogue.conversation import Conversation
from voicehost.dialogue.hosts import host_of
from voicehost.dialogue.lobby import asks, buttons, seating
from voicehost.dialogue.plan import Plan, set_up
from voicehost.dialogue.side_asks import Confirmation
from voicehost.dialogue.surroundings import Surroundings
from voicehost.english.prose import listed
from voicehost.errors import UserError
from voicehost.games import GAMES
from voicehost.games.table import NotAllowed
from voicehost.saving import saves
from voicehost.saving.match import Match
from voicehost.speech.hearing import Heard
from voicehost.table.moves import SetRule
from voicehost.table.preparation import Arrange, Arrangements, Preparation, Reseat
from voicehost.table.roster import Roster
from voicehost.table.rulebook import rulebook_of
from voicehost.understanding.acts import ENQUIRIES, RULES, Act
from voicehost.understanding.intents import (
    AboutWords,
    Change,
    Childhood,
    Choice,
    Command,
    Intent,
    Intents,
    Join,
    Reply,
    RuleWish,
)
from voicehost.views.view import Button, View

SECONDS_BEFORE_DOZING = 90
TRIES_AT_A_NAME = 3
_LAST_TABLE: tuple[Act, ...] = ("same_players", "same_again")
_NO_TEAMS_TO_FILL = Arrange({"teams_to_fill": ()})

_log = logging.getLogger(__name__)


class Lobby(Conversation):
    table: Preparation

    def __init__(self, surroundings: Surroundings, plan: Plan, *, may_doze: bool, first_visit: bool) -> None:
        """With `may_doze`, a host that gets no answer goes quiet until it hears "let's play"."""
        start = Arrangements(plan.game, plan.themes, plan.children_only, plan.first)
        super().__init__(surroundings, Preparation(start, Roster.of(plan.players), plan.rules))
        self.match: Match | None = None
        """The game to play, once the lobby has ended."""
        self.dozing = False
        self.starts_when_full = True
        self._may_doze = may_doze
        self._first_plan = plan
        self._first_visit = first_visit
        self._prompts = 0
        self._offer_at_boot: Confirmation | None = None
        self._doubted_word: str | None = None
        """An everyday word that was not taken for a name. Said again, it is."""
        self._failed_names = 0
        self._regulars: Roster | None = None
        """The last game's table, once it has been asked for. It needs no "that's everyone"."""
        self._is_to_begin = False
        """Once the rest of this saying is done."""
        self._recognised: set[str] = set()
        """The names that were looked up in the memory of the family."""
        commands: dict[Act, Callable[[Command], None]] = {
            **dict.fromkeys(("new_to_it", "know_the_rules"), self.then_prompt(self._note_experience)),
            "moderates": lambda command: self._choose_moderator(command.player),
            "split_team": lambda _: self.make(Reseat(seating.without_teams(self.players)), _NO_TEAMS_TO_FILL),
            **dict.fromkeys(("lets_play", "everyone_is_in", "ready"), lambda _: self._go_on()),
            **dict.fromkeys(
                ("stop", "finish"), lambda _: self.confirm("confirm_stop", self.doze if may_doze else self.quit)
            ),
            **dict.fromkeys(("misheard", "undo"), lambda _: self.undo("undone")),
            **dict.fromkeys(_LAST_TABLE, self._choose_last_game),
            "start_again": lambda _: self._start_again(),
            "goes_first": lambda command: self._choose_first(command.player, "open" in command.topics),
            "who_is_playing": self.then_prompt(lambda _: self._tell_players()),
            "which_decks": self.then_prompt(lambda _: menu.name_decks(self._given.decks, self.game, self.script)),
        }
        self.commands |= commands
        self.orders |= {
            "game": lambda typed: self._choose(game_named(typed)),
            "set": self._set_as_operator,
            "same": lambda _: self.make(Reseat(self._last_match().players)),
            "ready": lambda _: self._go_on(),
        }

    @property
    def game(self) -> str | None:
        return self._arranged.game

    @property
    def idle(self) -> bool:
        """Nobody has asked the service for a game."""
        return self.dozing or (self.pending is not None and self.pending is self._offer_at_boot)

    @property
    def players(self) -> Roster:
        roster = self.table.players
        for typed in self._given.children:
            if name := players.find_player(typed, tuple(roster.everyone)):
                roster = roster.with_child(name)
        return roster

    @property
    def seats(self) -> Seats:
        return None

    @property
    def requests(self) -> frozenset[Act]:
        return frozenset(("lets_play", "phone_code")) if self.dozing else super().requests | {"word_meaning"}

    @property
    def own_moment(self) -> Hashable:
        return self._prompts

    @property
    def own_ask(self) -> Ask:
        if self.dozing:
            return asks.wake_ask(self.surroundings.phone_invitation is not None)
        if self.game is None:
            ask = asks.game_ask(self._decks)
        else:
            to_fill = next((team for team in self._arranged.teams_to_fill if team in self.players), None)
            ask = asks.names_ask(self._given.decks, self.players, to_fill, self._plan.seats(self.surroundings.settings))
        return replace(ask, deadline=Deadline(self._prompts, SECONDS_BEFORE_DOZING) if self._may_doze else None)

    @property
    def own_view(self) -> View:
        roster, rulebook = self.players, self.table.rulebook
        view = View(scores=dict.fromkeys(roster, 0), roles=roster.described({}), details=roster.for_json())
        view = replace(view, moment=self.table.revision)
        if self.game is None:
            return replace(view, details={**view.details, "rules": {}})
        rules = self._plan.all_rules(self.surroundings.settings)
        details = {**view.details, "rules": rulebook.house_rules.for_json(rules)}
        chosen = buttons.what_is_chosen(rulebook, rules, self._arranged)
        return replace(view, game=self.game, game_title=rulebook.title, stakes=chosen, details=details)

    def own_controls(self, ask: Ask) -> Iterable[Control]:
        return self._name_controls(ask) if ask.context.situation == "names" else super().own_controls(ask)

    def _name_controls(self, ask: Ask) -> Iterator[Control]:
        yield next(controls.for_options(ask, None))
        yield controls.text_box(None)
        yield from buttons.for_rules(self.table.rulebook, self._plan.all_rules(self.surroundings.settings), self.make)
        own = tuple(deck.title for deck in self._decks if not deck.built_in)
        is_on = self._arranged.themes not in ((), self._first_plan.themes)
        if own or is_on:
            turn_off = partial(self.make, Arrange({"themes": self._first_plan.themes}))
            button = Button("own_cards", "Our own cards", chosen=is_on and {*self._arranged.themes} <= {*own})
            yield Control(button, turn_off if button.chosen or not own else RuleWish("own_cards"))
        yield from buttons.for_people(self.players)
        yield from buttons.for_teams(self.players, self._form_teams)
        if self.table.history[1:]:
            yield controls.for_request(ask, Command("undo"), "Undo", None)

    @property
    def _given(self) -> Plan:
        """With the cards that phones have written since."""
        return replace(self._first_plan, decks=self.surroundings.homemade.in_decks(self._first_plan.decks))

    @property
    def _arranged(self) -> Arrangements:
        arranged: Arrangements = self.table.state
        return arranged

    @property
    def _decks(self) -> list[Deck]:
        return [deck for deck in self._given.decks if self.game in (None, deck.game)]

    @property
    def _plan(self) -> Plan:
        return replace(self._plan_with(self._arranged), players=self.players, rules=self.table.position.rules)

    def _plan_with(self, arranged: Arrangements) -> Plan:
        chosen = {field: getattr(arranged, field) for field in ("game", "themes", "children_only", "first")}
        return replace(self._given, **chosen)

    def game_folders(self, named: str | None = None) -> Sequence[Path]:
        meant = menu.games_by_title().get(named or "", self.game)
        return [host_of(game).folder() for game in GAMES if meant in (None, game)]

    def open(self) -> None:
        if self._first_visit:
            self.script.say("hello_once_more" if self.surroundings.memory.family.people else "hello")
            if self._offer_unfinished_game():
                self._offer_at_boot = self.pending if self._may_doze else None
                return
            self.dozing = self._may_doze
        self.prompt()

    def prompt(self, in_full: bool = False) -> None:
        self._prompts += 1
        super().prompt(in_full)

    def pause(self) -> None:
        """A pause listens to far more than a dozing host does."""
        self.paused = not self.dozing
        self.prompt()

    def doze(self) -> None:
        self.dozing = True
        del self.table.history[1:]
        self.prompt()

    def own_time_up(self) -> None:
        self.doze()

    def respond(self, intents: Intents, heard: Heard) -> None:
        checked = self.pending.roster if self.pending else None
        if checked is not None and not all(each.act in ENQUIRIES | {"misheard", "undo"} for each in intents):
            intents = seating.as_a_reply(
                intents, [name for name in checked.everyone if name not in self.players.everyone]
            )
        # The game comes before its rules and seats, and "that's everyone" after them.
        order = {"yes": 0, "pick": 1, "same_players": 2, "same_again": 2, "goes_first": 4, "everyone_is_in": 5}
        had_a_game = self.game is not None
        super().respond(tuple(sorted(intents, key=lambda intent: order.get(intent.act, 3))), heard)
        is_complete = not had_a_game and self._regulars is not None and self._regulars == self.players
        is_due, self._is_to_begin = self._is_to_begin or (is_complete and self.starts_when_full), False
        if is_due and self.game and not (self.ended or self.pending or self.is_mid_saying):
            self.script.withdraw_prompt()
            self._refusable(self._go_on)

    def answer(self, intent: Intent, heard: Heard) -> None:
        if isinstance(intent, Choice) and (game := menu.games_by_title().get(intent.option)):
            self._choose(game)
        elif isinstance(intent, Choice):
            self._choose_decks([deck for deck in self._decks if deck.title == intent.option])
        elif isinstance(intent, Reply):
            self._go_on()
        elif isinstance(intent, AboutWords):
            self.script.say("no_meaning_given")
            self.prompt()

    def make(self, *moves: Any) -> None:
        before = self.table.position
        events = self.table.make(moves)
        self.pending, self._failed_names, self._doubted_word = None, 0, None
        for event in events:
            if event.kind in ("rule_set", "is_child", "is_adult", "left"):
                self.script.say(event.kind, **vars(event))
        self.prompt()
        is_filled = len(self.players) == self.table.rulebook.seats_with({})[-1] > len(before.roster)
        if (
            is_filled
            and self.starts_when_full
            and self.game
            and not (self._arranged.teams_to_fill or self.is_mid_saying)
        ):
            self.script.withdraw_prompt()
            self._go_on()

    def undo(self, line: str) -> None:
        self.table.undo()
        self.pending = None
        self.script.say(line)
        self.prompt()

    def offer_changes(self, wanted: Sequence[Change]) -> None:
        """House rules are taken at once, and names are read back."""
        wishes = [change for change in wanted if isinstance(change, RuleWish)]
        if wishes:
            self._take_wishes(wishes)
        if seats := [change for change in wanted if change.act not in RULES]:
            self.script.withdraw_prompt()
            self._offer_seats(seats)

    def _offer_seats(self, wanted: Sequence[Change], first: Sequence[Any] = (), then_begin: bool = False) -> None:
        if len(wanted) == 1 and isinstance(word := wanted[0], Join) and word.is_everyday_word and word.name:
            changes.newcomer(word.name, "", self.players)
            if word.name != self._doubted_word:
                self._doubted_word = word.name
                self.script.say("not_a_name", text=word.name)
                return
        if not (moves := seating.moves_for(wanted, self.table, first)):
            self.prompt()
            return
        before, after = self.table.players, self.table.after(moves)[0].roster
        if vars(recognised := self._recognise(before, after, wanted)) != vars(after):
            moves, after = (*moves, Reseat(recognised)), recognised
        if not (news := after.in_words() if first else seating.read_back(before, after)):
            self.make(*moves)
            return
        if children := [child for child in after.children if child not in before.children]:
            self.script.say("will_be_child", player=listed(children))
        self._regulars = after if first else None
        line = "check_same" if first and not wanted else "check_name"
        check = Confirmation(
            line, lambda: self._seat(moves, then_begin), {"text": news}, self._ask_name_again, self.prompt
        )
        self.put(replace(check, roster=after, on_no=None if first else check.on_no))

    def _recognise(self, before: Roster, after: Roster, wanted: Sequence[Change]) -> Roster:
        """A known child is a child again, unless the same breath says otherwise."""
        new = [name for name in after.everyone if name not in before.everyone]
        self._recognised.update(new)
        adults = {each.name for each in wanted if isinstance(each, Childhood) and not each.is_child}
        return self.surroundings.memory.family.recognised(after, (name for name in new if name not in adults))

    def _seat(self, moves: Sequence[Any], then_begin: bool) -> None:
        """They have been read back, so they are not told again."""
        self.make(Reseat((position := self.table.after(moves)[0]).roster), Arrange(vars(position.state)))
        self._is_to_begin = then_begin

    def _form_teams(self, roster: Roster) -> None:
        moves = Reseat(roster), _NO_TEAMS_TO_FILL
        self.table.after(moves)
        self.script.say("players_so_far", text=roster.in_words())
        self.make(*moves)

    def _ask_name_again(self) -> None:
        self._failed_names += 1
        self._prompts += 1
        if self._failed_names < TRIES_AT_A_NAME:
            self.script.say("name_wrong")
            return
        self._failed_names, name = 0, f"Player {len(self.players) + 1}"
        self.confirm("offer_number", lambda: self.make(changes.newcomer(name, "", self.players)), text=name)

    def _last_match(self) -> Match:
        if (match := saves.last_played()) is None:
            raise NotAllowed("no_last_players")
        return match

    def _choose_last_game(self, command: Command) -> None:
        """The changes in the same breath are to that table: "the same lot plus Grandma"."""
        match, wanted = self._last_match(), self.take_changes()
        if command.act == "same_again" and self.game is None:
            self._choose(match.setup.game)
        if wishes := [change for change in wanted if isinstance(change, RuleWish)]:
            self._take_wishes(wishes)
        self.script.withdraw_prompt()
        seats = [change for change in wanted if change.act not in RULES]
        moves = Reseat(match.players), _NO_TEAMS_TO_FILL
        if not seats and ("agreed" in command.topics or self._regulars == self.players == match.players):
            self._seat(moves, then_begin=True)
        else:
            self._offer_seats(seats, moves, then_begin=command.act == "same_again")

    def _choose(self, game: str, **more: Any) -> None:
        self.dozing, arranged = False, replace(self._arranged, game=game, **more)
        if game != self.game and "themes" not in more:
            arranged = replace(arranged, themes=self._given.themes)
        try:
            self._plan_with(arranged).chosen_decks()
        except UserError:
            raise NotAllowed("no_such_cards") from None
        rulebook, is_new = rulebook_of(game), game != self.game
        wishes = arranged.wishes if is_new else arranged.wishes[len(self._arranged.wishes) :]
        rules = {key: value for wish in wishes for key, value in rulebook.rules_wished(*wish).items()}
        moves = Arrange(vars(arranged)), *(SetRule(key, value) for key, value in rules.items())
        self.table.after(moves)
        self.script.withdraw_prompt()
        if is_new:
            self.script.say("game_chosen", text=rulebook.title)
        if "themes" in more:
            self.script.say("deck_chosen", text=listed(arranged.themes))
        if "children_only" in more:
            self.script.say("children_only")
        self.make(*moves)

    def _choose_decks(self, decks: Sequence[Deck]) -> None:
        if not decks:
            raise NotAllowed("no_such_cards")
        game = self.game or decks[0].game
        self._choose(game, themes=tuple(deck.title for deck in decks if deck.game == game))

    def _take_wishes(self, wanted: Sequence[RuleWish]) -> None:
        acts, own = {wish.act for wish in wanted}, [deck for deck in self._decks if not deck.built_in]
        if "own_cards" in acts and own:
            self._choose_decks(own)
        as_rules = {"own_cards": None if own else "printed_cards", "childrens_cards": None}
        wishes = tuple((act, wish.amount) for wish in wanted if (act := as_rules.get(wish.act, wish.act)))
        more: dict[str, Any] = {"children_only": True} if "childrens_cards" in acts else {}
        if not (wishes or more):
            return
        fitting = [game for game in GAMES if all(rulebook_of(game).rules_wished(*wish) for wish in wishes)]
        more["wishes"] = self._arranged.wishes + wishes
        if game := self.game or (fitting[0] if len(fitting) == 1 else None):
            if game not in fitting:
                self.script.say("not_in_this_game", text=rulebook_of(game).title)
            self._choose(game, **more)
        else:
            self.script.say("children_only" if "children_only" in more else "rules_chosen")
            self.make(Arrange(more))

    def _choose_first(self, player: str | None, is_open: bool = False) -> None:
        if not (player or is_open) and self.players:
            self.put(Confirmation("who_goes_first", None, on_player=self._choose_first))
            return
        self.script.say("first_chosen" if player else "first_by_die", player=player)
        self.make(Arrange({"first": player}))

    def _choose_moderator(self, player: str | None) -> None:
        self._take_wishes([RuleWish("players_moderate")])
        if player:
            self.script.withdraw_prompt()
            self._choose_first(player)

    def _note_experience(self, command: Command) -> None:
        self.surroundings.sitting.is_new = is_new = command.act == "new_to_it"
        if is_new and not self.game:
            teaching.answer_about_rules((), self.game_folders(), self.script)
        self.script.say("will_practise" if is_new else "will_not_teach")

    def _set_as_operator(self, typed: str) -> None:
        if self.game is None:
            raise NotAllowed("not_yet")
        self.make(*changes.typed_orders(self.table, lambda: None)["set"](typed))

    def _tell_players(self) -> None:
        self.script.say("players_so_far" if self.players else "nobody_so_far", text=self.players.in_words())
        if self.players.children:
            self.script.say("will_be_child", player=listed(self.players.children))

    def _start_again(self) -> None:
        """The names go first. With none, so does everything else that was chosen."""
        self.script.say("starting_again")
        if self.players:
            self.make(Reseat(Roster()), _NO_TEAMS_TO_FILL)
        else:
            del self.table.history[1:]
            self.prompt()

    def _go_on(self) -> None:
        if self.dozing:
            self.dozing = False
            if not self._offer_unfinished_game():
                self.prompt()
        elif self.game is None:
            self.prompt()
        else:
            self._begin(self._plan)

    def _offer_unfinished_game(self) -> bool:
        if self.game is not None or not saves.last_game_is_unfinished():
            return False
        try:
            match = saves.resume()
        except UserError as problem:
            _log.warning("%s", problem)
            return False
        if match is None:
            return False
        # It is opened again on a yes, so that it is not held against `voicehost resume` meanwhile.
        saves.close(match)
        fields = {"game": match.rulebook.title, "text": listed(tuple(match.players))}
        self.put(Confirmation("offer_resume", self._resume, fields, self.prompt, self.doze if self._may_doze else None))
        return True

    def _resume(self) -> None:
        self.match = saves.resume()
        self.ended = self.match is not None
        if not self.ended:
            self.prompt()

    def _begin(self, plan: Plan) -> None:
        seats = plan.seats(self.surroundings.settings)
        if len(plan.players) not in seats:
            raise NotAllowed("need_more_players", number=seats[0])
        if plan.first and not players.find_player(plan.first, tuple(self.players.everyone)):
            plan = replace(plan, first=None)
        if adults := self._recognised & {*self.players.everyone} - {*self.players.children}:
            self.surroundings.memory.change(lambda family: family.with_adults(adults))
        self.script.say("players_are", text=self.players.in_words())
        setup = set_up(plan, self.surroundings.settings)
        self.match = saves.start(setup if plan.in_order else new_cards_first(setup, self.surroundings.homemade))
        self.ended = True
