"""A program that reads one sheet of a workbook: it is sent the file and any sheet's name, pickled, and returns rows.

`lobby.decks.child_process` runs it.
"""

import pickle
import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import escape
from openpyxl.utils.datetime import MAC_EPOCH, to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from python_calamine import CalamineWorkbook, SheetVisibleEnum
from ssf import SSF

from lobby.decks.child_process import TOO_LARGE
from lobby.decks.importing.grid import MAX_COLUMNS, MAX_ROWS, Note, Row
from lobby.protocol.decks import ENTRY_COUNTS

MAX_UNPACKED_BYTES = 100 * 1024 * 1024
Lines = Iterator[tuple[Row, list[Note]]]
_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/%b/", b"http://schemas.openxmlformats.org/%b/2006/"
_BY_REGION = {BUILTIN_FORMATS[14]: "yyyy-mm-dd", BUILTIN_FORMATS[22]: "yyyy-mm-dd hh:mm"}
"""A spreadsheet shows these as its computer's region does, which the file doesn't say."""


class _Parser(WorkSheetParser):
    """Private to openpyxl, whose public readers either skip what is hidden or load every cell of every sheet."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if element.findtext(FORMULA_TAG) is None or (cell["data_type"], cell["value"]) != ("n", None):
            return cell
        return cell | {"data_type": "f", "value": f"={element.findtext(FORMULA_TAG)}"}  # A script saved no result.


def _xlsx(archive: ZipFile) -> dict[str, Lines]:
    """The sheet that was open comes first."""
    with ZipFile(data := BytesIO(), "w") as usual:  # Strict Open XML differs only in its namespaces.
        for name in archive.namelist():
            part = archive.read(name)
            for space in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(_STRICT % space, _USUAL % space)
            usual.writestr(name, part)
    book = load_workbook(data, read_only=True)
    sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
    return {sheet.title: _xlsx_rows(sheet) for sheet in sheets if sheet.sheet_state == "visible"}


def _xlsx_rows(sheet: Any) -> Lines:
    parser = _Parser(sheet._get_source(), sheet._shared_strings, data_only=True)
    formats = SSF(locale_support=False, date1904=sheet.parent.epoch == MAC_EPOCH)
    for number, parsed in parser.parse():
        cells = [ReadOnlyCell(sheet, **cell) for cell in parsed if cell["value"] is not None]
        spans = [(int(each["min"]), int(each["max"])) for each in parser.column_dimensions.values() if _is_hidden(each)]
        cells = [cell for cell in cells if not any(first <= cell.column <= last for first, last in spans)]
        if cells and _is_hidden(parser.row_dimensions.get(str(number), {})):
            yield Row(number, []), [Note("hidden", None, "")]
        elif cells:
            texts = {cell.column: shown(cell.value, cell.number_format, formats) for cell in cells}
            notes = [Note(code, number, texts[cell.column]) for cell in cells if (code := _oddity(cell))]
            row = [texts.pop(column, "") for column in range(1, min(max(texts), MAX_COLUMNS) + 1)] + [*texts.values()]
            yield Row(number, row, all(cell.font.b for cell in cells)), notes + [Note("hidden", None, "")] * bool(spans)


def _is_hidden(dimensions: dict[str, str]) -> bool:
    return dimensions.get("hidden") in ("1", "true")


def _oddity(cell: Any) -> str | None:
    is_date = cell.data_type in "nd" and is_date_format(cell.number_format) and "d" in cell.number_format.lower()
    return "date" if is_date else {"e": "formula", "f": "unsolved_formula"}.get(cell.data_type)


def shown(value: Any, pattern: str, formats: Any) -> str:
    if isinstance(value, str):
        return escape.unescape(value)
    number = value if isinstance(value, int | float) else to_excel(value)
    nudged = number * (1 + 1e-15) if isinstance(number, float) else number  # Or 1.005 would be rounded down.
    return str(formats.format(_BY_REGION.get(pattern, pattern), nudged)).strip()


def _xls_or_ods(data: bytes) -> dict[str, Lines]:
    book, formats = CalamineWorkbook.from_filelike(BytesIO(data)), SSF(locale_support=False)

    def rows(name: str) -> Lines:
        for number, values in enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1):
            cells = [shown(each, "General", formats) if isinstance(each, int | float) else str(each) for each in values]
            if any(cells):
                yield Row(number, cells), [Note("values_only", None, "")]

    return {each.name: rows(each.name) for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible}


def main() -> None:
    """Only the top of any other sheet is read. One with too few rows for a deck, such as a cover, is offered last."""
    data, wanted = pickle.load(sys.stdin.buffer)
    archive = ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    if archive and sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        sys.exit(TOO_LARGE)
    sheets = _xlsx(archive) if archive and "[Content_Types].xml" in archive.namelist() else _xls_or_ods(data)
    tops = {name: top for name, lines in sheets.items() if (top := list(islice(lines, ENTRY_COUNTS.start)))}
    names = sorted(tops, key=lambda name: len(tops[name]) < ENTRY_COUNTS.start)
    name = wanted or next(iter(names), "")
    pickle.dump((names, [*tops[name], *islice(sheets[name], MAX_ROWS)] if name in tops else []), sys.stdout.buffer)


if __name__ == "__main__":
    main()
