"""The console's parts, drawn from a snapshot. Names and card text are only ever `Text`, never markup."""

import re
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from voicehost.decks.text import clean
from voicehost.screens.console.wire import Entry, Snapshot
from voicehost.screens.keys import KEYS, Hotkey
from voicehost.screens.qr import qr_rows
from voicehost.screens.standing import colour_of, progress, shows_scores
from voicehost.views.view import View

GOLD, DIM, RED, GREEN = "#ffd75f", "#949494", "#ff8787", "#87d787"
SEAT_COLOURS = ("#5fd7ff", "#ff87af", "#afd75f", "#ffaf5f", "#af87ff", "#5fd7af")
MOST_IN_ONE_COLUMN = 6
WIDEST_NAME = 14
HURRY_SECONDS = 10

_METER_CELLS = 10
_RULING = re.compile(r"(.*? is \w+)(?:: (.*))?")
_SPEAKERS = {"say": ("Host", ""), "heard": ("Heard", "#5fd7ff"), "ruling": ("Ruling", GOLD), "note": ("Note", DIM)}
_OWN_KEYS = (
    ("T", "Type what someone said"),
    ("/", "Type a command; /help lists all"),
    ("1-0", "Answer with that item or seat"),
    ("↑ ↓", "Scroll the card"),
    ("PgUp", "Scroll the log; PgDn too"),
    ("Esc", "Cancel, or go back"),
)


def title(view: View) -> Text:
    return Text.assemble((view.game_title, f"bold {GOLD}"), "  ", progress(view))


def gauges(snapshot: Snapshot) -> Text:
    text, gauges = Text(), snapshot.gauges
    if gauges.seconds_left is not None:
        text.append(
            f" {gauges.seconds_left} s ", f"bold reverse {RED}" if gauges.seconds_left <= HURRY_SECONDS else "bold"
        )
    if gauges.muted:
        text.append("  ").append(" MUTED ", f"bold reverse {RED}")
    elif snapshot.has_microphone:
        lit = round(gauges.level * _METER_CELLS)
        text.append("  Mic ").append("■" * lit, GREEN).append("·" * (_METER_CELLS - lit), DIM)
    return text


def board(view: View, width: int) -> RenderableType:
    names = tuple(view.scores)
    columns = 1 if len(names) <= MOST_IN_ONE_COLUMN else 2
    cells = [_player(view, seat, (width - 2 * (columns - 1)) // columns) for seat in range(len(names))]
    rows = -(-len(cells) // columns)
    return Group(*(Text("  ", no_wrap=True).join(cells[row::rows]) for row in range(rows)))


def _player(view: View, seat: int, width: int) -> Text:
    names = tuple(view.scores)
    name, colour = names[seat], SEAT_COLOURS[colour_of(view, names[seat]) % len(SEAT_COLOURS)]
    mark = "★" if name in view.winners else "▶" if name == view.player else " "
    shown = Text(clean(name), f"bold {colour}")
    shown.truncate(min(max(map(cell_len, names)), WIDEST_NAME), overflow="ellipsis", pad=True)
    digits = max(2, *(len(str(score)) for score in view.scores.values()))
    left = Text.assemble((mark, GOLD), (f" {(seat + 1) % 10} ", DIM), shown)
    right = Text(style=DIM)
    if held := view.holdings.get(name):
        right.append("".join(f" {count:>2} {what}{' ' if count == 1 else 's'}" for what, count in held))
    if view.roles:
        role = Text(f" {clean(view.roles.get(name, ''))}", GOLD)
        role.truncate(min(max(map(cell_len, view.roles.values())) + 1, width // 3), overflow="ellipsis", pad=True)
        right.append(role)
    if not shows_scores(view):
        line = Text.assemble(left, right)
        line.truncate(width, pad=True)
        return line
    left.append(f" {view.scores[name]:>{digits}} ", "bold")
    length = max(2, width - left.cell_len - right.cell_len)
    goal = view.track or max(10, *view.scores.values())
    reached = round(min(max(view.scores[name] / goal, 0), 1) * (length - 1))
    return Text.assemble(
        left, ("━" * reached + "●", colour), (("·" if view.track else " ") * (length - reached - 1), DIM), right
    )


def card(view: View, revealed: bool) -> RenderableType:
    """The answers come first, so that they never need scrolling to."""
    back = (Text.assemble((f"{heading}: ", f"bold {GOLD}"), clean(text)) for heading, text in view.back)
    return Group(*back, _front(view)) if revealed else _front(view)


def _front(view: View) -> RenderableType:
    """With the set answers numbered, as the keys take them, unless they are the card's own items."""
    parts: list[RenderableType] = [Text(clean(view.question), "bold")] if view.question else []
    if len(view.front) == 1:
        parts += [Text(clean(paragraph)) for paragraph in view.front[0].splitlines() if paragraph]
    elif view.front:
        parts.append(_numbered(view, view.front))
    if view.options and view.options != view.front and view.asking not in ("confirm", "vote"):
        parts.append(_legend([(str(place), clean(label)) for place, label in enumerate(view.options, 1)], 76))
    parts += [Text(f"Hint: {clean(hint)}", GOLD) for hint in reversed(view.hints)]
    for number, (question, answer, _) in reversed(list(enumerate(view.answers, 1))):
        parts.append(Text.assemble((f"{number}. ", DIM), f"{clean(question)}? " if question else "", (answer, GREEN)))
    return Group(*parts)


def _numbered(view: View, labels: Iterable[str]) -> RenderableType:
    def drawn(item: str) -> tuple[tuple[str, str], ...]:
        if item in view.ruled_out:
            return (clean(item), f"strike {DIM}"), (" ✗", RED)
        return ((clean(item), f"bold {GREEN}"), (" ✓", GREEN)) if item == view.marked else ((clean(item), "bold"),)

    items = [Text.assemble((f"{place}  ", DIM), *drawn(item)) for place, item in enumerate(labels, 1)]
    grid = Table.grid(expand=True, padding=(0, 1))
    for _ in range(2):
        grid.add_column(ratio=1, overflow="fold")
    for first in range(0, len(items), 2):
        grid.add_row(*items[first : first + 2])
    return grid


def log(entries: Iterable[Entry], revealed: bool) -> RenderableType:
    """A ruling's reason may quote the back of the card, so it is held back with it."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=6, justify="right", style=DIM)
    grid.add_column(overflow="fold")
    for entry in entries:
        speaker, style = _SPEAKERS[entry.kind]
        text = Text(clean(entry.text), style)
        if entry.kind == "ruling" and not revealed:
            ruling = _RULING.fullmatch(text.plain)
            if not ruling or ruling[2]:
                text = Text.assemble((ruling[1] if ruling else "Made", style), ("  (V shows why)", DIM))
        grid.add_row(speaker, text)
    return grid


def key_bar(snapshot: Snapshot, width: int) -> Text:
    pairs = [(key.character.upper(), key.label) for key in KEYS if _is_of_use(key, snapshot)]
    return _legend([*pairs[:-2], ("T", "type"), *pairs[-2:]], width)


def _is_of_use(key: Hotkey, snapshot: Snapshot) -> bool:
    lacking = (key.command == "/mute" and not snapshot.has_microphone) or (
        key.errand == "phones" and not snapshot.phone_link
    )
    return key.works_in(snapshot.view) and not lacking


def seat_choices(view: View, width: int) -> Text:
    return _legend([(str(seat % 10), clean(name)[:WIDEST_NAME]) for seat, name in enumerate(view.scores, 1)], width)


def _legend(pairs: list[tuple[str, str]], width: int) -> Text:
    """Wrapped so that no key is parted from its label."""
    rows = [Text()]
    for character, label in pairs:
        cell = Text.assemble((character, f"bold {GOLD}"), f" {label}")
        if rows[-1].cell_len + cell.cell_len > width:
            rows.append(Text())
        rows[-1].append(cell).append("  ")
    for row in rows:
        row.rstrip()
    return Text("\n").join(rows)


def help_sheet() -> RenderableType:
    pairs = [*((key.character.upper(), key.meaning) for key in KEYS), *_OWN_KEYS]
    cells = [Text.assemble((f"{character:>4} ", f"bold {GOLD}"), meaning) for character, meaning in pairs]
    rows = -(-len(cells) // 2)
    grid = Table.grid(expand=True)
    for row in range(rows):
        grid.add_row(*cells[row::rows])
    return grid


def phone_sheet(link: str) -> RenderableType:
    if not link:
        return Text("The phone pages are off. Start the host with --web.")
    address, _, code = link.partition("#")
    words = Text.assemble("\n\nScan this with a phone, or open\n\n", (address, "bold"), "\n\nand type the code\n\n")
    rows = qr_rows(link)
    grid = Table.grid(padding=(0, 3))
    grid.add_column(width=len(rows[0]), no_wrap=True)
    grid.add_row(Text("\n".join(rows), "#000000 on #ffffff"), words.append(code, f"bold {GOLD}"))
    return grid
