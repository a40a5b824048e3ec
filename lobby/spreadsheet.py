"""CSV and xlsx files that a spreadsheet opens safely: no name or word in one is run as a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

if TYPE_CHECKING:  # openpyxl is imported when it is first used, since it would add a sixth to every start.
    from openpyxl import Workbook

Format = Literal["csv", "xlsx"]
Value = str | int | float | date | datetime | None
Rows = Iterable[Sequence[Value]]

WIDEST_COLUMN = 60

_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
"""Where the decimal mark is a comma, Excel starts a new cell at each semicolon, even within a quoted name."""
_NEEDS_ESCAPING = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
"""What XML can't hold is written as `_xHHHH_`, and so is an underscore that might be read as beginning one."""


class Sheet(NamedTuple):
    headings: Sequence[str]
    rows: Rows


def csv_file(headings: Sequence[str], rows: Rows) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerow(map(_csv_value, headings))
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_csv_value, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")  # Without the byte order mark, Excel garbles accents.


def xlsx_file(headings: Sequence[str], rows: Rows) -> bytes:
    return workbook({"Sheet": Sheet(headings, rows)})


def workbook(sheets: Mapping[str, Sheet]) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for title, sheet in sheets.items():
        _add_sheet(book, title, *sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zip_of_csv_files(sheets: Mapping[str, Sheet]) -> bytes:
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for title, sheet in sheets.items():
            archive.writestr(f"{title}.csv", csv_file(*sheet))
    return file.getvalue()


WRITERS: dict[Format, Callable[[Sequence[str], Rows], bytes]] = {"csv": csv_file, "xlsx": xlsx_file}


def _add_sheet(book: "Workbook", title: str, headings: Sequence[str], rows: Rows) -> None:
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.styles.numbers import FORMAT_TEXT
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(title)

    def cell(value: Value, font: Font | None = None) -> Cell | Value:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NEEDS_ESCAPING.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        text.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error.
        text.number_format = FORMAT_TEXT  # So that it is still text after someone edits it.
        if font:
            text.font = font
        return text

    table = [[_in_utc(value) for value in row] for row in rows]
    for number, column in enumerate(zip(headings, *table, strict=True), 1):  # A date that doesn't fit shows as ####.
        longest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    sheet.append([cell(heading, Font(bold=True)) for heading in headings])
    for row in table:
        sheet.append([cell(value) for value in row])


def _csv_value(value: Value) -> Value:
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else _in_utc(value)


def _in_utc(value: Value) -> Value:
    """Spreadsheets have no time zones."""
    return value.astimezone(UTC).replace(tzinfo=None, microsecond=0) if isinstance(value, datetime) else value
