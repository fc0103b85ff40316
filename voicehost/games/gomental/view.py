"""What screens show of Go Mental, and what each seat may press."""

from collections.abc import Iterator

from voicehost.dialogue import controls
from voicehost.dialogue.ask import Ask
from voicehost.dialogue.controls import Control
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.rules import moves
from voicehost.games.gomental.rules.clues import why_no_clue
from voicehost.games.gomental.rules.dealing import DUEL_POINTS
from voicehost.games.gomental.rules.state import OddState, Stage
from voicehost.saving.match import Match
from voicehost.understanding.intents import Command
from voicehost.views import hindsight
from voicehost.views.view import Reveal, Sections, View

_REASONS = {
    "pick_right": "the odd one out",
    "printed_pick_right": "the odd one out",
    "connection_right": "the link",
    f"connection_right {DUEL_POINTS}": "both parts",
    "duel_lost": "missed a steal or a challenge",
}
_RULINGS = dict.fromkeys(("upheld", "struck_out"), "by the table's vote")


def view_of(match: Match) -> View:
    state: OddState = match.state
    shown = state.vote.before if state.vote else state
    card, play = shown.card, shown.play
    reveal = _reveal(match, shown)
    odd_is_known = play.stage is Stage.CONNECTION and not play.upheld_pick
    return View(
        card=card.id,
        details={
            "steals": {player.name: player.steals for player in state.players},
            "challenges": {player.name: player.challenges for player in state.players},
            **({"reader": play.reader} if play.printed else {}),
        },
        holdings={each.name: (("steal", each.steals), ("challenge", each.challenges)) for each in state.players},
        roles={name: role for name, role in ((play.reader, "Reader"), (play.author, "Author")) if name},
        reader=play.reader if play.printed else None,
        score_news=hindsight.score_news(match, _REASONS, _RULINGS),
        stakes=_stakes(shown),
        front=_from_the_box(shown) if play.printed else card.items,
        hints=(card.clue,) if play.clue_for else (),
        ruled_out=play.ruled_out,
        marked=(card.odd or None) if odd_is_known or (reveal and reveal.front == card.items) else None,
        reveal=reveal,
        back=() if play.printed else _back(card),
        track=state.track,
        may_steal=tuple(name for name in state.names if match.allows(moves.Steal(name))),
    )


def controls_of(match: Match, ask: Ask) -> Iterator[Control]:
    state: OddState = match.state
    if ask.kind == "who":
        yield controls.for_request(ask, Command("nobody"), "Never mind", (state.turn,))
    else:
        yield from _for_answering(ask, state)
    for seat, name in enumerate(state.names, 1):
        if match.allows(moves.Steal(name)):
            yield controls.for_request(ask, Command("steal", name), "Steal!", (name,), look="loud")
        if match.allows(moves.Challenge(name)):
            challenge = Command("challenge", name)
            yield controls.for_request(ask, challenge, name, (state.turn,), f"challenge-{seat}", menu="Challenge")
    for name in state.names:
        yield controls.objection((name,), name if match.allows(moves.Object(name)) else None)
    yield from controls.for_the_table(ask)


def _for_answering(ask: Ask, state: OddState) -> Iterator[Control]:
    up = controls.whoever_is_up(ask, state.names)
    if state.play.printed:
        for control, look in zip(controls.for_options(ask, (state.play.reader or "",)), ("yes", "no"), strict=True):
            yield control.styled(look=look)
        yield controls.text_box(up, otherwise=controls.ForTheTable())
        yield controls.for_request(ask, Command("pass"), "Pass", up)
    else:
        yield from controls.for_answering(ask, state.names)
        if not ask.own_words:
            yield controls.text_box(up)  # For both parts at once.
        if state.play.clue_for is None and not why_no_clue(state):
            yield controls.for_request(ask, Command("hint"), "Clue", up)


def _back(card: OddCard) -> Sections:
    return ("Odd one", card.odd), ("Connection", card.connection), *[("Why", card.explain)] * bool(card.explain)


def _reveal(match: Match, shown: OddState) -> Reveal | None:
    read = hindsight.last_event(match, "answer_read", "connection_read")
    has_ended = match.state.vote is not None or match.state.over
    if read is None or shown.play.printed or read[0].number != (shown.pile.index if has_ended else shown.pile.previous):
        return None
    card = shown.pile.cards[read[0].number]
    return Reveal("", card.items, _back(card), card.odd) if has_ended or card != shown.card else None


def _from_the_box(state: OddState) -> tuple[str, ...]:
    return () if state.over else (f"{state.play.reader} reads a card from the box, and says right or wrong.",)


def _stakes(state: OddState) -> str:
    play = state.play
    if play.stage is Stage.OVER:
        return ""
    if play.duel:
        duel = f"{play.answering} steals" if play.duel == "steal" else f"{state.turn} challenges {play.answering}"
        return f"{duel}: +{DUEL_POINTS} for both parts, or −{DUEL_POINTS}"
    return f"A bonus for {play.answering}" if play.bonus else ""
