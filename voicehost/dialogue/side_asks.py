"""Questions that stand in front of the conversation's own: a confirmation, a vote, and a pause."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicehost.dialogue.ask import YES_OR_NO, Ask, Deadline, saying
from voicehost.dialogue.script import Script, quote, stock_lines
from voicehost.english.prose import listed
from voicehost.table.roster import Roster
from voicehost.understanding.acts import ENDINGS, ENQUIRIES
from voicehost.understanding.context import Context
from voicehost.understanding.decision import Check
from voicehost.understanding.exact import ways_to_say
from voicehost.understanding.intents import (
    AboutAPerson,
    Childhood,
    Choice,
    Command,
    Intent,
    Intents,
    Join,
    OwnWords,
    Reply,
)

CONFIRM_SECONDS = 10
VOTE_SECONDS = 15
_AS_GOOD_AS_NO = ("misheard", "nobody", "not_me")
_WHO_IS_MEANT = {"leave": "who_will_leave", "child": "who_is_the_child"}


@dataclass(eq=False)
class Confirmation:
    """It is no move, and is not saved. Unless it is a vote, the table may ignore it and simply play on."""

    line: str
    on_yes: Callable[[], None] | None
    """None if a yes settles nothing, as with "Austria or Australia?"."""
    fields: Mapping[str, object] = field(default_factory=dict)
    on_no: Callable[[], None] | None = None
    on_silence: Callable[[], None] | None = None
    on_player: Callable[[str], None] | None = None
    """With it, a player may be named in place of a yes."""
    offered: Mapping[str, Intents] = field(default_factory=dict)
    """What else may be, by label."""
    wants_a_newcomer: bool = False
    seconds: float = CONFIRM_SECONDS
    is_vote: bool = False
    whose: str | None = None
    """The seat whose answer is voted on."""
    roster: Roster | None = None
    """The table as a yes would leave it, if the reply may be about those who are not yet seated."""
    about: Intents = ()
    """What was asked for. Asking for it again is as good as a yes."""
    then: Intents = ()
    """The rest of that saying, which waits for the answer."""

    @property
    def is_a_proposal(self) -> bool:
        """The table is told if it comes to nothing."""
        return self.is_vote or self.line.startswith(("confirm_", "meant_object", "meant_plea"))

    @property
    def would_end_play(self) -> bool:
        return any(each.act in ENDINGS for each in self.about)

    def in_front_of(self, behind: Ask, players: Roster, live: bool) -> Ask:
        wording = saying(self.line, **self.fields)
        if self.is_vote:
            return vote_ask(wording, self if live else None)
        options = {**YES_OR_NO, **{label: intents[0] for label, intents in self.offered.items()}}
        options |= {name: Command("named", name) for name in players if self.on_player}
        context = replace(
            behind.context,
            situation="confirm",
            behind="names" if self.wants_a_newcomer or self.roster is not None else behind.context.situation,
            options={"Never mind": Reply(False)} if self.wants_a_newcomer else options,
            offer=replace(behind.context.offer, order=tuple(self.offered) * (len(self.offered) > 1)),
        )
        return Ask(
            "confirm",
            context,
            wording,
            "Who is joining?" if self.wants_a_newcomer else "The host needs an answer",
            behind.player,
            help=self.line if self.wants_a_newcomer else "help_yes_or_no",
            again="not_understood" if self.on_yes is None else "yes_or_no",
            own_words=self.wants_a_newcomer,
            deadline=Deadline(self, self.seconds) if live else None,
        )

    def reply_in(self, intents: Intents) -> bool | None:
        if isinstance(intents[0], Reply):
            return intents[0].yes
        if self.is_vote:
            return None
        return False if intents[0].act in _AS_GOOD_AS_NO else (bool(self.on_yes) and intents == self.about) or None

    def after_a_reply(self, rest: Intents) -> Intents:
        """What is still to do. "Yes, stop" only answers the question, and so does whatever goes with a vote."""
        asked = (*self.about, *(option[0] for option in self.offered.values()))
        more = (each for each in rest if each.act in ENQUIRIES or not (self.is_vote or each.act in _AS_GOOD_AS_NO))
        return *self.then, *(each for each in more if not any(_is_the_same(each, other) for other in asked))

    def meant_by(self, intent: Intent) -> Intents | None:
        """Which of those on offer it is."""
        return next((each for each in self.offered.values() if _is_the_same(intent, each[0])), None)


def vote_ask(wording: Callable[[Script, bool], None], clock: Hashable) -> Ask:
    """With no `clock`, which is the key of its deadline, it waits for ever."""
    return Ask(
        "vote",
        Context("vote", options=YES_OR_NO),
        wording,
        "The table votes: yes or no?",
        help="help_yes_or_no",
        again="yes_or_no",
        deadline=None if clock is None else Deadline(clock, VOTE_SECONDS),
    )


def pause_ask(behind: Ask) -> Ask:
    context = Context("paused", options={"Carry on": Command("carry_on")}, offer=behind.context.offer)
    return Ask("paused", replace(context, glossary=behind.context.glossary), saying("paused"), "Paused", behind.player)


def checking(check: Check, do: Callable[[Intents], None]) -> Confirmation:
    """The question that settles a doubt."""
    first = check.options[0]
    if isinstance(first[0], OwnWords):
        return Confirmation("is_that_your_answer", lambda: do(first), {"text": quote(first[0].said)})
    offered = {_label(option[0]): option for option in reversed(check.options)}
    on_yes = (lambda: do(first)) if len(offered) == 1 else None
    meant = f"meant_{first[0].act}"
    has_a_line = meant in stock_lines(Path(__file__).parent) and not getattr(first[0], "player", None)
    line = "which" if on_yes is None else meant if has_a_line and not check.misheard else "did_you_say"
    offered = dict(reversed(offered.items()))
    return Confirmation(line, on_yes, {"text": listed(list(offered), "or")}, offered=offered)


def asking_who(
    nameless: AboutAPerson, up: str | None, offer_for: Callable[[str], None], do_for: Callable[[str], None]
) -> Confirmation:
    """For a name that is missing or unknown. An age with none is most likely that of whoever is `up`."""
    if nameless.name:
        return Confirmation("who_is_that", None, {"player": nameless.name}, on_player=offer_for)
    if isinstance(nameless, Join):
        return Confirmation("who_will_join", None, wants_a_newcomer=True)
    if nameless == Childhood(None) and up:
        return Confirmation("confirm_own_age", lambda: do_for(up), {"player": up}, on_player=offer_for)
    line = "who_is_the_adult" if nameless == Childhood(None, False) else _WHO_IS_MEANT.get(nameless.act, "whose_score")
    return Confirmation(line, None, on_player=offer_for)


def _is_the_same(first: Intent, second: Intent) -> bool:
    if isinstance(first, Choice) and isinstance(second, Choice):
        return first.option == second.option and first.reason is None
    return first == second


def _label(intent: Intent) -> str:
    if isinstance(intent, Choice):
        return intent.option
    player = intent.player if isinstance(intent, Command) else None
    if intent.act == "named" and player:
        return player
    taught = next(iter(ways_to_say(intent.act)), intent.act.replace("_", " "))
    return f"{taught} {player}" if player and intent.act in ("steal", "challenge") else taught
