"""The words for what happens in Go Mental, and the rules that a new table needs at each moment."""

from collections.abc import Iterator, Sequence

from voicehost.dialogue import commentary, enquiries
from voicehost.dialogue.asides import Handlers
from voicehost.dialogue.narrator import Narrator
from voicehost.dialogue.script import Script
from voicehost.english.prose import counted, listed, sentence
from voicehost.games.gomental.asks import usual_timer
from voicehost.games.gomental.rules.clues import price_of_clue, why_no_clue
from voicehost.games.gomental.rules.duels import may_challenge, may_steal
from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.games.table import Event
from voicehost.understanding.intents import Command

CARDS_BETWEEN_SCORES = 4
_READINGS = ("answer_read", "connection_read")
_IN_PRACTICE = {
    **dict.fromkeys(("pick_right", "printed_pick_right"), "duel_pick_right"),
    "connection_right": "practice_right",
}


class GoMentalNarrator(Narrator[OddState]):
    def greet(self, is_first: bool) -> None:
        self.script.say("greeting" if is_first else "greeting_again", number=self.state.track)
        if self.state.printed and (is_first or self.teaches):
            self.script.say("greeting_printed")
        if self.match.setup.rolled_for_first:
            self.script.say("rolled", player=self.state.turn)

    def tell(self, events: Sequence[Event], state: OddState, script: Script) -> None:
        kinds = [event.kind for event in events]
        was_practice = state.practice_at == state.dealt - ("dealt" in kinds)
        # With both parts in one breath, the word on the second is the word on both.
        unspoken = ("dealt", "link_said", *["duel_pick_right"] * ("connection_right" in kinds))
        for event in _as_one_vote(events):
            if event.kind in _READINGS and "answer_was_out" not in kinds:
                _read_answer(event, state, "link_said" in kinds, script)
            elif event.kind == "bonus":
                if event.player in state.children and state.card.id and not state.card.children:
                    script.say_once("hard_bonus", about=event.player, player=event.player)
            elif event.kind == "clue":
                script.say(
                    "clue_at_a_price" if event.number else "clue", player=event.player, text=sentence(event.text)
                )
            elif event.kind == "duel_lost" and not event.number:
                script.say("duel_lost_to_go", player=event.player)
            elif event.kind == "connection_wrong" and not {"pick_right", "duel_pick_right"}.isdisjoint(kinds):
                script.say("only_link_wrong")
            elif event.kind == "objection_noted" and state.vote:
                script.say("objection_heard")
            elif event.kind == "ended_early":
                commentary.say_result(state, script)
            elif event.kind not in (*unspoken, *_READINGS):
                line = _IN_PRACTICE.get(event.kind, event.kind) if was_practice else event.kind
                script.say(line, **vars(event), points=counted(event.number, "point"))
        if "won" in kinds:
            commentary.say_scores(state.scores, script)

    def before_a_card(self, events: Sequence[Event], state: OddState, script: Script) -> None:
        if state.dealt % CARDS_BETWEEN_SCORES == 0 and any(state.scores.values()):
            self.say_scores(state, script)

    def lessons(self, events: Sequence[Event], state: OddState) -> Iterator[str]:
        kinds, play = {event.kind for event in events}, state.play
        if state.vote or state.over:
            return
        if not events and not play.printed:
            yield "odd"
        if play.duel and kinds & {"stolen", "challenged"}:
            yield play.duel
        if "bonus" in kinds:
            yield "bonus"
        if play.stage is Stage.CONNECTION and kinds & {"pick_right", "printed_pick_right"} and not play.bonus:
            yield "connection"
        if "connection_wrong" in kinds:
            yield "vote"
        if kinds & {"dealt", "pick_right"} and play.clue_for is None and not why_no_clue(state):
            yield "priced_clue" if price_of_clue(state) else "free_clue"
        if "dealt" in kinds and any(may_steal(state, name) for name in state.names):
            yield "steal"
        if "dealt" in kinds and may_challenge(state):
            yield "challenge"

    def explain_turns(self, topics: Sequence[str]) -> None:
        names, at = self.state.names, self.state.names.index(self.state.turn)
        if "why" in topics:
            self.script.say(
                "turn_after_bonus" if follows_own_bonus(self.state) else "why_this_turn", player=self.state.turn
            )
        if topics:
            self.script.say("turn_order", player=self.state.turn, text=", then ".join(names[at + 1 :] + names[:at]))

    def say_last_answer(self, question: Command) -> None:
        card = enquiries.last_card_read(self.match, is_voting=self.state.vote is not None)
        if card and question.about in {*self.state.card.items} - {*card.items}:
            self.script.say("cannot_explain_yet")
            return
        if card is None:
            self.script.say("cannot_see_the_answer" if self.state.play.printed else "no_last_answer")
            return
        self.script.say("last_answer", odd=card.odd, connection=sentence(card.connection))
        if card.explain:
            self.script.say_text(sentence(card.explain))

    def answers(self) -> Handlers:
        return {
            **super().answers(),
            "duel_cards": lambda question: _count_duel_cards(self.state, question.player, self.script),
            "time_allowed": lambda _: self._say_time_allowed(),
        }

    def _say_time_allowed(self) -> None:
        seconds = usual_timer(self.match, self.surroundings.live)
        self.script.say("timer_is" if seconds else "no_timer_is_on", text=f"{seconds:g} seconds")
        if seconds and self.state.children:
            self.script.say("timer_for_children")


def follows_own_bonus(state: OddState) -> bool:
    """A bonus go just before one's own card looks like two turns."""
    return state.play.untouched and any(
        last.player == state.turn and last.before.play.bonus for last in state.rulings[-1:]
    )


def _as_one_vote(events: Sequence[Event]) -> Sequence[Event]:
    """The table may have upheld a pick and its reason together."""
    if sum(each.kind == "upheld" for each in events) < 2:
        return events
    return [each for at, each in enumerate(events) if each.kind != "held" and each not in events[:at]]


def _count_duel_cards(state: OddState, only_of: str | None, script: Script) -> None:
    held = {
        player.name: listed([counted(player.steals, "steal"), counted(player.challenges, "challenge")])
        for player in state.players
        if only_of in (None, player.name)
    }
    if len(hands := set(held.values())) == 1 and not only_of:
        script.say("all_have_cards", text=hands.pop())
        return
    for name, hand in held.items():
        script.say("cards_left", player=name, text=hand)


def _read_answer(event: Event, state: OddState, link_was_said: bool, script: Script) -> None:
    """It is explained unless whoever had it first got both parts."""
    card = state.pile.cards[event.number]
    if not link_was_said:
        script.say(event.kind, odd=card.odd, connection=sentence(card.connection))
    rulings = [ruling for ruling in state.rulings if ruling.before.pile.index == event.number]
    if card.explain and rulings and (not rulings[-1].right or rulings[-1].before.play.bonus):
        script.say_text(sentence(card.explain))
