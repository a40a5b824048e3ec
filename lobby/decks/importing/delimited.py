"""Splits text into a grid: CSV and its relatives, flash-card exports, and lists typed with dashes or commas."""

import csv
from collections.abc import Iterator
from itertools import zip_longest
from statistics import mode
from typing import get_args

import regex

from lobby.decks.importing import separators
from lobby.decks.importing.grid import MAX_CHARACTERS, MAX_ROWS, Decisions, EntrySeparator, Row, Separator, Unreadable

LONGEST_LINE = 40_000
MOST_LINES_IN_A_ROW = 30

_DELIMITERS: dict[Separator, str] = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
"""These have CSV's quoting."""
_LONG_GAP = regex.compile(r"([^\S\t\r\n]{2})[^\S\t\r\n]+|(\t{60})\t+")
_IN_QUOTES = regex.compile(r'\s*["“]([^"“”]*)["”]\s*')
_NO_ROW = regex.compile(
    r'(?i)[,;]?[,;\t ]*[\t ]|[,;\t ]{2,}|\s*```\w*\s*|"?sep=."?[,;\t ]*'
    r"|#(?:separator|html|columns|tags|deck|notetype|if matches|\w+ column):.*"
)
"""The bare separators of a spreadsheet's empty rows, a code fence, or a directive of Excel or Anki."""
_LABEL = regex.compile(r"([^,;:：]+[:：])(\D[^:：]*)")


def read(pasted: str, decisions: Decisions) -> list[Row]:
    # Long runs of spaces mean nothing more than short ones, and would make the patterns here slow.
    lines = _LONG_GAP.sub(r"\1\2", pasted[: MAX_CHARACTERS + 1].replace("\ufeff", "")).splitlines()
    if len(pasted) > MAX_CHARACTERS or max(map(len, lines), default=0) > LONGEST_LINE:
        raise Unreadable("too_large")
    lines = ["" if _NO_ROW.fullmatch(line) else line for line in lines]
    firsts = {each: next(filter(None, _entries(lines, each)), "") for each in get_args(EntrySeparator)}
    between = decisions.choose("entry_separator", separators.between_entries(lines), firsts)
    if sum(map(bool, lines := list(_entries(lines, between)))) > MAX_ROWS:
        raise Unreadable("too_large")
    candidates = separators.between_cells(lines)
    example = [line for line in lines[:40] if line][-3:][:1]  # Not the first, which may be a title.
    splits = {each: " | ".join(row.cells) for each in get_args(Separator) for row in _rows(example, each)}
    previews = {each: split for each, split in splits.items() if " | " in split or each in ("none", *candidates)}
    rows = _rows(lines, decisions.choose("separator", candidates, dict.fromkeys(candidates, "") | previews))
    ankis_own = {int(place) for place in regex.findall(r"(?m)^#\w+ column:(\d\d?)", pasted)}  # Such as its tags.
    return [row._replace(cells=["" if n in ankis_own else c for n, c in enumerate(row.cells, 1)]) for row in rows]


def _entries(lines: list[str], between: EntrySeparator) -> Iterator[str]:
    """As lines."""
    filled = list(filter(None, lines))
    if not (entry := separators.ENTRIES.get(between)):
        groups = separators.blocks(lines) if between == "blank_line" else zip_longest(filled[::2], filled[1::2])
        yield from lines if between == "line" else ("\t".join(filter(None, group)) for group in groups)
        return
    if filled and (labelled := _LABEL.fullmatch(filled[0])):
        filled[:1] = labelled.groups()
    if len(filled) > 1 and len(entry.findall(filled[0])) == 1:
        yield from (filled.pop(0), "")  # The empty line marks it as a title.
    yield from (found.strip() for line in filled for found in entry.findall(line) if found.strip())


def _rows(lines: list[str], separator: Separator) -> list[Row]:
    rows: list[Row] = []
    # With a delimiter that no text has, `csv` still joins the lines of a quoted cell.
    for number, cells in _records(lines, _DELIMITERS.get(separator, "\x1f")):
        if not separators.RULE.fullmatch("|".join(cells)):
            rows.append(Row(number, cells))
        elif len(rows) in (1, 2):  # Markdown underlines a heading.
            rows[-1] = rows[-1]._replace(marked=True)
    if sign := separators.TYPED.get(separator):  # No row gets more cells than most, so a further dash stays as text.
        usual = mode([count for row in rows if (count := len(sign.findall(row.text)))] or [1])
        rows = [row._replace(cells=list(map(_without_quotes, sign.split(row.text, usual)))) for row in rows]
    return rows


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    at = number = 0
    # Where most commas have no space after them, one that has is text, as in "big,grande, gran".
    tight = delimiter == "," and sum(", " in line for line in lines) < sum(map(bool, lines)) / 2
    while at < len(lines):
        number, used = number + 1, 1
        if tight and '"' not in lines[at] and ", " in lines[at].partition(",")[2]:
            yield number, regex.split(",(?! )", lines[at])
        elif lines[at]:
            ahead = (line + "\n" for line in lines[at : at + MOST_LINES_IN_A_ROW])
            reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:  # Its quotes aren't CSV's, and one that is never closed must not swallow other rows.
                cells = lines[at].split(delimiter)
            yield number, cells if '""' in lines[at] else list(map(_without_quotes, cells))
        at += used


def _without_quotes(cell: str) -> str:
    return found[1] if (found := _IN_QUOTES.fullmatch(cell)) else cell
