"""A new deck to fill in, holding an example, in any of the formats that can be read."""

import csv
import io
from pathlib import Path

from voicehost.advice import command
from voicehost.decks.card import Card
from voicehost.decks.formats import format_of
from voicehost.decks.library import read_deck
from voicehost.errors import UserError

_WIDEST_COLUMN = 45


def write_template(path: Path, game: str) -> None:
    """The extension gives the format. A file that exists is never overwritten."""
    content = _content(path, game)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        if isinstance(error, FileExistsError) and error.filename == str(path):
            raise UserError(f'"{path}" exists already, and is left as it is. Give another name.') from None
        raise UserError(f'"{path}" can\'t be written: {error.strerror}. Choose another place.') from None


def _content(path: Path, game: str) -> bytes:
    example = format_of(game).template
    if example is None:
        export = command(f"deck export --game {game}")
        raise UserError(f'The game "{game}" has no template. {export} shows its cards.')
    rows = [as_columns(card, game) for card in read_deck(example).cards]
    grid = [list(rows[0]), *(list(row.values()) for row in rows)]
    match path.suffix.lower():
        case ".toml":
            return example.read_bytes()
        case ".csv":
            return _delimited(grid, ",")
        case ".tsv":
            return _delimited(grid, "\t")
        case ".xlsx":
            return _workbook(grid)
    raise UserError(f'"{path.name}" names no format. End it with .toml, .csv, .tsv or .xlsx.')


def as_columns(card: Card, game: str) -> dict[str, str]:
    columns: dict[str, str] = {}
    form = format_of(game)
    for name in form.fields:
        value = getattr(card, name)
        if name in form.columns:
            columns.update(zip(form.columns[name], value, strict=True))
        elif name in form.lists:
            columns[name] = "|".join(entry if isinstance(entry, str) else "=".join(entry) for entry in value)
        elif name != "id":
            columns[name] = str(value).lower() if isinstance(value, bool) else str(value)
    return columns


def _delimited(grid: list[list[str]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(grid)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses the encoding.


def _workbook(grid: list[list[str]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.styles.numbers import FORMAT_TEXT

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    for row in grid:
        sheet.append(row)
    for cells in sheet.columns:
        cells[0].font = Font(bold=True)
        column = sheet.column_dimensions[cells[0].column_letter]
        column.width = min(_WIDEST_COLUMN, 4 + max(len(cell.value) for cell in cells))
        # As text, 007 keeps its noughts and 1/2 does not become a date.
        for formatted in (column, *cells):
            formatted.number_format = FORMAT_TEXT
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
