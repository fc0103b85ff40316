"""What screens are told of any game, beside what the game itself shows."""

from dataclasses import replace

from voicehost.saving.match import Match
from voicehost.views.view import View


def with_the_table(view: View, match: Match, has_been_left: bool) -> View:
    state, roster = match.state, match.players
    rules = match.rulebook.house_rules.for_json(match.position.rules)
    return replace(
        view,
        game=match.setup.game,
        game_title=match.rulebook.title,
        card=view.card or state.card.id or None,
        details={**view.details, **roster.for_json(), "rules": rules},
        roles=roster.described(view.roles),
        started=True,
        left_for_later=has_been_left and not state.over,
        scores=dict(state.scores),
        colours={name: number for number, name in enumerate(match.everyone)},
        winners=state.winners,
        cards_left=state.pile.left,
        moment=match.revision,
    )
