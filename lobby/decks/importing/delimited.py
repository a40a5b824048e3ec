"""Splits text into a grid: CSV and its relatives, flash-card exports, and lists typed with dashes or commas."""

import csv
from collections.abc import Iterator
from statistics import mode

import regex
from msgspec.structs import replace

from lobby.decks.importing import separators
from lobby.decks.importing.grid import MAX_CHARACTERS, MAX_ROWS, Choices, Grid, Row, Separator, Unreadable

LONGEST_LINE = 40_000
MOST_LINES_IN_A_ROW = 30

_DELIMITERS: dict[Separator, str] = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
"""These have CSV's quoting."""
_LINE_END = regex.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_LONG_GAP = regex.compile(r"([^\S\t\n]{2})[^\S\t\n]+|(\t{60})\t+")
_IN_QUOTES = regex.compile(r'\s*["“]([^"“”]*)["”]\s*')
_DIRECTIVE = regex.compile(
    r'(?i)"?(?P<name>sep)=(?P<value>.)"?[,;\t ]*'
    r"|#(?P<name>separator|html|columns|tags|deck|notetype|if matches|(?:tags|deck|notetype|guid) column):(?P<value>.*)"
)
_FENCE = regex.compile(r"\s*```\w*\s*")
_LABEL = regex.compile(r"([^,;:：]+[:：])(\D[^:：]*)")


def read(pasted: str, given: Choices) -> Grid:
    lines, directives = _lines(pasted)
    declared = _declared_separator(directives)
    entry_separator = given.entry_separator or ("line" if declared else separators.between_entries(lines))
    choices = replace(given, entry_separator=entry_separator)
    if entry_separator == "blank_line":
        return Grid([Row(*block) for block in separators.blocks(lines)], replace(choices, separator=None))
    if entry_separator != "line":
        lines = _within_bounds(list(_entries_as_lines(lines, separators.ENTRIES[entry_separator])))

    separator = given.separator or declared or separators.between_cells(lines)
    rows = _rows(lines, separator)
    if entry_separator != "line" and separator == "none" and not given.first_row:
        # Words that run on along a line have no heading among them, though a title may stand before them.
        choices = replace(choices, first_row=3 if lines[1:2] == [""] else 1)
    if "columns" in directives:
        number, names = directives["columns"]
        rows.insert(0, Row(number, _rows([names], separator)[0].cells if names.strip() else [], marked=True))
    if "html" in directives and not given.formatting:
        choices = replace(choices, formatting="remove" if directives["html"][1].strip().lower() == "true" else "keep")
    metadata = (value.strip()[:3] for name, (_, value) in directives.items() if name.endswith(" column"))
    return Grid(rows, replace(choices, separator=separator), (), frozenset(int(n) for n in metadata if n.isdecimal()))


def split_a_lone_column(sheet: Grid) -> Grid:
    """A spreadsheet may have "dog - perro" in each cell of its only column."""
    if len({len(row.cells) for row in sheet.rows}) != 1 or any(len(row.filled) != 1 for row in sheet.rows):
        return sheet._replace(choices=replace(sheet.choices, separator=None))
    lines = [_LONG_GAP.sub(r"\1\2", row.filled[0][:LONGEST_LINE]).replace("\n", " ") for row in sheet.rows]
    separator, rows = sheet.choices.separator or separators.between_cells(lines), sheet.rows
    if separator != "none":
        rows = [rows[split.number - 1]._replace(cells=split.cells) for split in _rows(lines, separator)]
    return sheet._replace(rows=rows, choices=replace(sheet.choices, separator=separator))


def _lines(pasted: str) -> tuple[list[str], dict[str, tuple[int, str]]]:
    """Also the directives of Excel and Anki, each with its row. Their lines are left empty, as are code fences."""
    if len(pasted) > MAX_CHARACTERS:
        raise Unreadable("too_large")
    # Long runs of spaces mean nothing more than short ones, and would make the patterns here slow.
    lines = _LINE_END.split(_LONG_GAP.sub(r"\1\2", pasted.replace("\ufeff", "")))
    signs = [sign for sign in ",;" if lines.count(sign) == 1 and _is_only_signs(lines)]
    lines = ["" if _is_empty(line) and line not in signs else line for line in lines]
    directives = {}
    for at, line in enumerate(_within_bounds(lines)):
        if found := _DIRECTIVE.fullmatch(line):
            directives[found["name"].lower()] = (at + 1, found["value"])
            lines[at] = ""
        elif line:
            break
    return lines, directives


def _is_empty(line: str) -> bool:
    """A spreadsheet can write thousands of rows of bare separators below its data."""
    return not line.strip(",;\t ") or _FENCE.fullmatch(line) is not None


def _is_only_signs(lines: list[str]) -> bool:
    """As in a list that teaches punctuation, where "," isn't an empty row, nor "---" an underline."""
    return not any(map(str.isalnum, "".join(lines)))


def _within_bounds(lines: list[str]) -> list[str]:
    for count, (number, line) in enumerate(((n, line) for n, line in enumerate(lines, 1) if line), 1):
        if len(line) > LONGEST_LINE:
            raise Unreadable("row_too_long", number, line)
        if count > MAX_ROWS:
            raise Unreadable("too_many_rows", number, line)
    return lines


def _declared_separator(directives: dict[str, tuple[int, str]]) -> Separator | None:
    _, value = directives.get("sep") or directives.get("separator") or (0, "")
    known: dict[Separator, str] = {**_DELIMITERS, "colon": ":", "space": " "}
    return next((name for name, sign in known.items() if value == sign or value.strip().lower() == name), None)


def _entries_as_lines(lines: list[str], entry: regex.Pattern[str]) -> Iterator[str]:
    filled = list(filter(None, lines))
    if filled and (labelled := _LABEL.fullmatch(filled[0])):
        filled[:1] = labelled.groups()
    if len(filled) > 1 and len(entry.findall(filled[0])) == 1:
        yield from (filled.pop(0), "")  # The empty line marks it as a title.
    yield from (found.strip() for line in filled for found in entry.findall(line) if found.strip())


def _rows(lines: list[str], separator: Separator) -> list[Row]:
    rows: list[Row] = []
    only_signs = _is_only_signs(lines)
    # With a delimiter that no text has, `csv` still joins the lines of a quoted cell.
    for number, cells in _records(lines, _DELIMITERS.get(separator, "\x1f")):
        if only_signs or not separators.RULE.fullmatch("".join(cells)):
            rows.append(Row(number, cells))
        elif len(rows) in (1, 2):  # Markdown underlines a heading.
            rows[-1] = rows[-1]._replace(marked=True)
    if separator in separators.IN_OTHER_SCRIPTS and not any(len(row.cells) > 1 for row in rows):
        return _split(rows, separators.IN_OTHER_SCRIPTS[separator])
    return _split(rows, separators.TYPED[separator]) if separator in separators.TYPED else rows


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    at = number = 0
    while at < len(lines):
        number, used = number + 1, 1
        if lines[at]:
            ahead = (line + "\n" for line in lines[at : at + MOST_LINES_IN_A_ROW])
            reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:  # Its quotes aren't CSV's, and one that is never closed must not swallow other rows.
                cells = lines[at].split(delimiter)
            yield number, cells if '""' in lines[at] else list(map(_without_quotes, cells))
        at += used


def _split(rows: list[Row], separator: regex.Pattern[str]) -> list[Row]:
    """No row gets more cells than most have, so a further dash or colon stays in its text."""
    lines = [" ".join(row.cells) for row in rows]
    usual = mode([count for line in lines if (count := len(separator.findall(line)))] or [1])
    split = (separator.split(line, maxsplit=usual) for line in lines)
    return [row._replace(cells=list(map(_without_quotes, cells))) for row, cells in zip(rows, split, strict=True)]


def _without_quotes(cell: str) -> str:
    return found[1] if (found := _IN_QUOTES.fullmatch(cell)) else cell
