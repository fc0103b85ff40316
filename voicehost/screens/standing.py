"""Where the game stands, in a few words that the whole table may read."""

from voicehost.english.prose import listed
from voicehost.views.view import View


def waiting_for(view: View) -> str:
    if view.left_for_later:
        return "The game is put aside for later"
    if view.asking:
        return view.heading
    if view.winners:
        verb = "share the win" if view.winners[1:] else "win" if view.winners[0] in view.teams else "wins"
        return f"{listed(view.winners)} {verb}!"
    return "The game is over"


def progress(view: View) -> str:
    counts = (*view.counts, ("Cards left", view.cards_left)) if view.card else view.counts
    return " · ".join(f"{label} {count}" for label, count in counts)


def shows_scores(view: View) -> bool:
    return view.started and view.keeps_score


def colour_of(view: View, name: str) -> int:
    return view.colours.get(name, list(view.scores).index(name))
