"""Finds a deck's entries in a grid, and notes all that it leaves out or changes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lobby.decks.importing import columns, formatting, headings, numbering, vocabulary
from lobby.decks.importing.columns import Column
from lobby.decks.importing.grid import MAX_COLUMNS, Choices, Grid, Note, Row, Unreadable
from lobby.protocol import text
from lobby.protocol.decks import Entry


class Reading(NamedTuple):
    entries: tuple[Entry, ...]
    rows: list[int]
    """The row that each entry came from."""
    title: str
    languages: tuple[str, ...]
    """For each chosen column, the language that its heading names, or ""."""
    choices: Choices
    notes: list[Note]
    top_rows: list[Row]
    """Those at which the list could begin."""
    columns: list[Column]
    """Those that could be chosen."""


def read(grid: Grid) -> Reading:
    choices = _with_formatting(grid)
    rows = [tidy for row in grid.rows if (tidy := _tidied(row, choices)).filled]
    if (first_row := choices.first_row) is None:
        first_row = rows[headings.count_rows_above(rows)].number if rows else 1
    above, body = [row for row in rows if row.number < first_row], [row for row in rows if row.number >= first_row]
    heading = headings.heading_among(above, body)
    sections = headings.within(body, above, heading) if choices.first_row is None else []
    body = [row for row in body if row not in sections]
    titles = [row for row in above if row is not heading]

    available = columns.of(body, heading)
    chosen = choices.columns or columns.choose(available, grid.metadata_columns)
    used = [row for row in body if any(map(row.cell, chosen))]
    choices = _with_numbering(replace(choices, first_row=first_row, columns=chosen), used)
    entries = tuple(_entry(row, choices) for row in used)

    notes = [Note("title", row.number, ", ".join(row.filled)) for row in titles + sections]
    notes += [Note("heading", heading.number, ", ".join(heading.filled))] if heading else []
    notes += [Note("numbering", used[0].number, used[0].cell(chosen[0]))] if choices.numbering == "remove" else []
    notes += _cells_left_out([each for each in available if each.number not in chosen], body, used)
    notes += _cells_changed(grid.rows, used, choices)
    meanings = {column.number: column.meaning or "" for column in available if column.meaning in vocabulary.LANGUAGES}
    return Reading(
        entries=entries,
        rows=[row.number for row in used],
        title=" ".join(titles[0].filled).strip("#:： ") if titles else "",
        languages=tuple(meanings.get(number, "") for number in chosen),
        choices=choices,
        notes=sorted([*grid.notes, *notes], key=lambda note: note.row or 0),
        top_rows=rows[: max(headings.MOST_ROWS_ABOVE, len(above)) + 1],
        columns=available,
    )


def _with_formatting(grid: Grid) -> Choices:
    cells = [cell for row in grid.rows for cell in row.cells if 0 < len(cell) <= text.LONGEST_TYPED]
    if grid.choices.formatting or not formatting.is_in(cells):
        return grid.choices
    return replace(grid.choices, formatting="keep" if formatting.is_the_subject(cells) else "remove")


def _tidied(row: Row, choices: Choices) -> Row:
    if any(map(str.strip, row.cells[MAX_COLUMNS:])):
        raise Unreadable("row_too_long", row.number, row.filled[0])
    return row._replace(cells=[_tidied_cell(cell, choices) for cell in row.cells[:MAX_COLUMNS]])


def _tidied_cell(cell: str, choices: Choices) -> str:
    if not cell or len(cell) > text.LONGEST_TYPED:  # It isn't worth the time: no card could take it.
        return cell.encode(errors="replace").decode()
    return text.clean(formatting.remove(cell) if choices.formatting == "remove" else cell)


def _with_numbering(choices: Choices, used: list[Row]) -> Choices:
    firsts = [row.cell(choices.columns[0]) for row in used] if choices.columns else []
    if not numbering.could_begin(firsts):
        return replace(choices, numbering=None)
    return replace(choices, numbering=choices.numbering or ("remove" if numbering.begins(firsts) else "keep"))


def _entry(row: Row, choices: Choices) -> Entry:
    first, *others = map(row.cell, choices.columns or ())
    if choices.numbering == "remove":
        first = numbering.without_marker(first) or first
    return (first, *others)


def _cells_left_out(left_out: list[Column], body: list[Row], used: list[Row]) -> Iterator[Note]:
    """A full column gets one note. A stray cell gets its own, since it may be the end of the cell before it."""
    for column in left_out:
        if not column.is_sparse:
            yield Note("column", None, column.sample)
    numbers = {row.number for row in used}
    sparse = [column.number for column in left_out if column.is_sparse]
    for row in body:
        if cells := list(filter(None, map(row.cell, sparse))) if row.number in numbers else row.filled:
            yield Note("cell", row.number, ", ".join(cells))


def _cells_changed(originals: list[Row], used: list[Row], choices: Choices) -> Iterator[Note]:
    by_number = {row.number: row for row in originals}
    for row in used:
        for column in choices.columns or ():
            original = by_number[row.number].cell(column)[: text.LONGEST_TYPED].strip()
            if choices.formatting == "remove" and formatting.remove(original) != original:
                yield Note("formatting", row.number, row.cell(column) or original)
            if "\n" in original:
                yield Note("line_break", row.number, row.cell(column))
