"""A program that turns one sheet of an xlsx file into JSON: the file on standard input, and any sheet's name as JSON.

A small file can keep a parser busy for minutes, and a thread can't be stopped. So this runs as a process of its own,
which the server can kill, and it imports nothing of the server's.
"""

import json
import re
import sys
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from io import BytesIO
from itertools import islice
from typing import Any

from openpyxl import Workbook, load_workbook

_SAMPLE_ROWS = 30
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r"[#,]*(0*)(?<=[#0])(?:\.(0+))?")
_DATE_PARTS = {"dddd": "%A", "ddd": "%a", "dd": "%d", "mmmm": "%B", "mmm": "%b", "mm": "%m", "yyyy": "%Y", "yy": "%y"}


def main() -> None:
    request, data = json.loads(sys.argv[1]), sys.stdin.buffer.read()
    values, formulas = (load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    names = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
    name = request["sheet"] or _likeliest(values, names)
    rows, room = [], request["max_characters"]
    for row in islice(_rows(values[name], formulas[name]), request["max_rows"] + 1) if name in names else ():
        rows.append(row)
        if (room := room - sum(map(len, row["cells"])) - len(row["cells"])) < 0:
            break
    json.dump({"names": names, "name": name, "rows": rows, "whole": room >= 0}, sys.stdout)


def _likeliest(book: Workbook, names: list[str]) -> str:
    """The sheet that was open when the file was saved, unless another looks more like a list than it does."""

    def short_rows(name: str) -> int:
        rows = islice(_rows(book[name], book[name]), _SAMPLE_ROWS)
        return min(6, sum(0 < len(next(filter(None, row["cells"]))) <= 40 for row in rows))

    return max(sorted(names, key=lambda name: book[name] is not book.active), key=short_rows)


def _rows(values: Any, formulas: Any) -> Iterator[dict[str, Any]]:
    """Those that have any text."""
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut the sheet short.
    for number, (cells, sources) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        texts = [shown(cell.value, cell.number_format or "") for cell in cells]
        # A formula whose result is empty text has the type of text. Scripts write formulas with no result at all.
        pairs = zip(cells, sources, strict=True)
        unsolved = [
            source.value
            for cell, source in pairs
            if source.data_type == "f" and cell.data_type == "n" and cell.value is None
        ]
        while texts and not texts[-1].strip():
            texts.pop()
        if texts or unsolved:
            yield {
                "number": number,
                "cells": texts,
                "bold": all(cell.font.b for cell in cells if cell.value is not None),
                "dates": [text for cell, text in zip(cells, texts, strict=False) if isinstance(cell.value, date)],
                "errors": [text for cell, text in zip(cells, texts, strict=False) if cell.data_type == "e"],
                "unsolved": [str(getattr(formula, "text", formula))[:100] for formula in unsolved[:1]],
            }


def shown(value: object, pattern: str) -> str:
    """Close to what a spreadsheet shows for a value with that number format."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, pattern.partition(";")[0])
        case date():
            return _date(value, pattern.partition(";")[0])
        case time():
            return f"{value.hour:02}:{value:%M:%S}".removeprefix("" if "hh" in pattern.lower() else "0").removesuffix(
                ":00"
            )
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    # A file spells a control character, such as a line break's carriage return, as _x000D_.
    return re.sub(r"_x(00[01][0-9A-F])_", lambda found: chr(int(found[1], 16)), str(value))


def _number(value: float, pattern: str) -> str:
    plain, sign = _without_escapes(pattern), "-" * (value < 0)
    if fraction := re.search(r"\?/(\?+|\d+)", plain):
        most = int(fraction[1]) if fraction[1].isdigit() else 10 ** len(fraction[1]) - 1
        whole, part = divmod(Fraction(abs(value)).limit_denominator(most), 1)
        return sign + (" ".join(str(each) for each in (whole, part) if each) or "0")
    if "E+" in plain.upper() or not (digits := _DIGITS.search(plain)) or ".#" in plain or "0#" in plain:
        return f"{value:.15g}"  # A spreadsheet keeps 15 digits, so 0.1 + 0.2 is 0.3.
    places, grouping = len(digits[2] or ""), "," * ("," in digits[0])
    with localcontext(rounding=ROUND_HALF_UP):  # A float would show 2.5 as 2.
        number = f"{Decimal(f'{abs(value):.15g}') * (100 if '%' in plain else 1):{grouping}.{places}f}"
    return sign + plain[: digits.start()] + number.zfill(len(digits[1]) + places + bool(places)) + plain[digits.end() :]


def _date(value: date, pattern: str) -> str:
    """In ISO form unless it names its month or day, since a format of digits follows the computer's region."""
    plain = _without_escapes(pattern).lower()
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(" ", "minutes")
    if "mmm" not in plain and "ddd" not in plain:
        return f"{value:%Y-%m-%d}"
    parts = {"d": str(value.day), "m": str(value.month)} | {
        part: f"{value:{code}}" for part, code in _DATE_PARTS.items()
    }
    return re.sub(r"\b(?:d+|m+|y+)\b", lambda found: parts.get(found[0], found[0]), plain)


def _without_escapes(pattern: str) -> str:
    return _LITERAL.sub(lambda found: "".join(filter(None, found.groups())), pattern)


if __name__ == "__main__":
    main()
