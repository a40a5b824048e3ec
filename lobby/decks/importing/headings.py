"""Finds where a list could begin, below any title and heading row."""

from collections.abc import Sequence
from statistics import mode

from lobby.decks.importing import numbering, vocabulary
from lobby.decks.importing.grid import Row

MOST_ROWS_ABOVE = 10
_SAMPLE = 20


def candidates(rows: Sequence[Row]) -> list[Row]:
    """The list's first row; or two, if the one above may be a heading or an entry. No row is empty."""
    start = end = 0
    for at, row in enumerate(rows[: min(MOST_ROWS_ABOVE, len(rows) - 1)]):
        body = rows[at + 1 : at + 1 + _SAMPLE]
        if (heading := _is_a_heading(row, body)) or _is_a_title(row, body):
            start = end = at + 1
            if heading and len(row.filled) >= _width(body) and not _gap_after(row, body):
                break
        elif (odd := _is_odd(row, body[1:] or body)) and (row.cells[1:] or " " in row.text or _gap_after(row, body)):
            end = at + 1
        elif start == at and (odd or _gap_after(row, body) or any(map(vocabulary.meaning, row.filled))):
            return [row, body[0]]
        else:
            break
    return [rows[at] for at in dict.fromkeys((end, start))]


def sections(body: Sequence[Row], above: Sequence[Row]) -> list[Row]:
    """The rows that divide a list: its heading again, or a title such as "Week 2"."""
    titles = [row for row in body if len(row.filled) == 1 and vocabulary.is_title(row.text)]
    divides = titles and len(titles) <= len(body) / 4 and (_width(body) > 1 or above)
    repeats = [row for row in body if above and len(row.filled) > 1 and {*row.filled} == {*above[-1].filled}]
    return repeats + (titles if divides else [])


def _is_a_heading(row: Row, body: Sequence[Row]) -> bool:
    """It takes different meanings: "word, palabra" is an entry."""
    meanings = [vocabulary.meaning(cell) for cell in row.filled]
    usual = sum(any(map(vocabulary.meaning, each.filled)) for each in body[:6]) > 2  # As in a list of languages.
    named = not usual and len(set(meanings) - {None}) > 1 and meanings.count(None) < len(meanings) / 2
    return named or (row.marked and not body[0].marked)


def _is_a_title(row: Row, body: Sequence[Row]) -> bool:
    if vocabulary.is_title(row.text) and sum(vocabulary.is_title(each.text) for each in body) <= len(body) / 4:
        return len(row.filled) == 1 or _gap_after(row, body) or any(map(str.isdigit, row.filled[0]))
    return len(row.filled) == 1 < _width(body) and (len(row.cells) == 1 or _gap_after(row, body))


def _is_odd(row: Row, body: Sequence[Row]) -> bool:
    """In some column it alone has a capital, or is all capitals, or isn't a number, or isn't numbered."""
    for column, cell in enumerate(row.cells, 1):
        below = [each.cell(column) for each in body if each.cell(column)]
        words = list(map(numbering.without_marker, below))
        lower = sum(word[:1].islower() for word in words) >= 0.8 * len(words)
        capital = cell[:1].isupper() and lower and not any(each[0].islower() for each in row.filled)
        shouted = len(cell) > 4 and cell.isupper() and not any(map(str.isupper, words))
        numbers = all(map(vocabulary.is_numeric, below)) or numbering.is_in(below)
        if below and (
            capital or shouted or (numbers and cell[:2].isalpha() and cell == numbering.without_marker(cell))
        ):
            return True
    return False


def _width(body: Sequence[Row]) -> int:
    return mode(len(row.filled) for row in reversed(body))


def _gap_after(row: Row, body: Sequence[Row]) -> bool:
    """An empty row follows, in a list that isn't double-spaced."""
    return body[0].number > row.number + 1 and body[-1].number - body[0].number < 1.5 * (len(body) - 1)
