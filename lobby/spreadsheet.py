"""CSV files that a spreadsheet opens safely: no name in one is run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
"""Where the decimal mark is a comma, Excel starts a new cell at each semicolon, even within a quoted name."""


def csv_file(headings: list[str], rows: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerow(headings)
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row)
    return file.getvalue().encode("utf-8-sig")  # Without the byte order mark, Excel garbles accents.
