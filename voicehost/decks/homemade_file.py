"""The workbook of homemade cards, with a sheet for each game.

It is changed a row at a time, so that whatever its owner has done to it in a spreadsheet program stays.
"""

import fcntl
import html
import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voicehost.decks.card import Card
from voicehost.decks.formats import format_of
from voicehost.decks.markup import without_markup
from voicehost.decks.reading import read_file
from voicehost.decks.sheets import heading
from voicehost.decks.template import as_columns
from voicehost.errors import UserError
from voicehost.files import replace_file

VERSION = 1

_COLUMN_WIDTH = 24


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Against another host with the same home. A fault of the disk inside it becomes a UserError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)
    except OSError as error:
        raise UserError(f'"{path}" can\'t be written: {error.strerror}. Nothing in it has changed.') from None


def read(path: Path) -> list[tuple[str, Card]]:
    """The cards that are sound, each with its game. Raises UserError."""
    return [(each.game, each.card) for each in read_file(path).placed] if path.exists() else []


def put(path: Path, game: str, card_id: str, card: Card | None) -> None:
    """With no card, the row goes. The file must have passed `read`, which checks its size."""
    book, title = _opened(path), format_of(game).title
    sheet, number = _place_of(card_id, book) or (book[title] if title in book else book.create_sheet(title), 0)
    if card:
        _write(sheet, number or sheet.max_row + 1, {"id": card_id, **as_columns(card, game)})
    elif number:
        sheet.delete_rows(number)
    for each in book.worksheets:
        if each is sheet and not any(map(any, each.iter_rows(min_row=2, values_only=True))):
            book.remove(each)
    if not book.worksheets:
        path.unlink(missing_ok=True)
        return
    book.active, book.properties.version = 0, str(VERSION)
    content = io.BytesIO()
    book.save(content)
    replace_file(path, content.getvalue())


def _opened(path: Path) -> Any:
    import openpyxl

    if not path.exists():
        book = openpyxl.Workbook()
        book.remove(book.active)
        return book
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
    except Exception as error:  # A damaged workbook raises anything.
        raise UserError(f'"{path}" is no xlsx workbook, so it is left as it is. Give it another name.') from error
    version = book.properties.version or ""
    if version.isdecimal() and int(version) > VERSION:
        raise UserError(f'"{path}" was written by a newer voicehost. Upgrade to add to it.')
    return book


def _columns_of(sheet: Any) -> dict[str, int]:
    return {heading(str(cell.value)): cell.column for cell in sheet[1] if cell.value is not None}


def _place_of(card_id: str, book: Any) -> tuple[Any, int] | None:
    rows = ((sheet, row) for sheet in book.worksheets for row in sheet.iter_rows())
    return next(((sheet, row[0].row) for sheet, row in rows if any(cell.value == card_id for cell in row)), None)


def _write(sheet: Any, number: int, cells: dict[str, str]) -> None:
    from openpyxl.styles import Font

    columns = _columns_of(sheet)
    if number > 2 and "id" not in columns:
        raise UserError(f'The first row of the sheet "{sheet.title}" has no heading "id". Put the headings back there.')
    for name, text in cells.items():
        if heading(name) not in columns:
            columns[heading(name)] = sheet.max_column + 1 if columns else 1
            top = _put_text(sheet.cell(1, columns[heading(name)]), name)
            top.font, sheet.column_dimensions[top.column_letter].width = Font(bold=True), _COLUMN_WIDTH
        # A deck's reader takes out whatever looks like HTML.
        _put_text(
            sheet.cell(number, columns[heading(name)]), text if without_markup(text) == text else html.escape(text)
        )
    sheet.freeze_panes = "A2"


def _put_text(cell: Any, text: str) -> Any:
    """As text, "=1+1" is no formula and 007 keeps its noughts, also when the cell is edited."""
    from openpyxl.styles.numbers import FORMAT_TEXT

    cell.value, cell.number_format = text or None, FORMAT_TEXT
    if text:
        cell.data_type, cell.quotePrefix = "s", text[0] in "=+-@'"
    return cell
