"""Finds where a list begins, below any title and heading row.

A row is left out only on evidence. Without any it stays an entry, which is easy to see and to delete.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from lobby.decks.importing import numbering, vocabulary
from lobby.decks.importing.grid import Row
from lobby.protocol.decks import ENTRY_COUNTS

MOST_ROWS_ABOVE = 10
_SAMPLE = 20


def count_rows_above(rows: Sequence[Row]) -> int:
    """How many of the rows are titles and headings. No row is empty."""
    above = 0
    for at, row in enumerate(rows[: min(MOST_ROWS_ABOVE, len(rows) - 1)]):
        body = rows[at + 1 : at + 1 + _SAMPLE]
        if _is_heading(row, body):
            above = at + 1
            if len(row.filled) >= _width(body) > 1 and not _gap_after(row, body):
                break
        elif above == at and _is_title(row, body):
            above = at + 1
        elif _looks_like_an_entry(row, body):
            break  # What follows is an entry too, even if it is "front, back".
    return above


def heading_among(above: Sequence[Row], body: Sequence[Row]) -> Row | None:
    """The last row above the list, if it names the columns."""
    if not above or not body:
        return None
    cells = above[-1].filled
    return above[-1] if len(cells) > 1 or (vocabulary.meaning(cells[0]) and not _reads_as_title(cells[0])) else None


def within(body: Sequence[Row], above: Sequence[Row], heading: Row | None) -> list[Row]:
    """The rows that divide a list into sections: its heading row again, or a title such as "Week 2"."""
    titles = [row for row in body if len(row.filled) == 1 and _reads_as_title(row.filled[0])]
    if titles and not above and _width(body) == 1:  # In a plain list of words, "Grade 1" may be one of them.
        after_a_gap = [row for before, row in pairwise(body) if row.number > before.number + 1]
        titles = [row for row in titles if row in after_a_gap or not _is_bare(row.filled[0])]
    repeats = [row for row in body if heading and len(heading.filled) > 1 and row.filled == heading.filled]
    return repeats + (titles if len(titles) <= len(body) / 4 else [])


def _is_heading(row: Row, body: Sequence[Row]) -> bool:
    if row.marked and not body[0].marked:
        return True
    cells, meanings = row.filled, [vocabulary.meaning(cell) for cell in row.filled]
    known = [meaning for meaning in meanings if meaning]
    if known and sum(_shape(each) == _shape(row) for each in body) > len(body) / 2:
        return False  # "Word 1, Answer 1" is no heading above "Word 2, Answer 2".
    capitals = not any(cell[0].islower() for cell in cells)
    if any(meaning in vocabulary.LANGUAGES for meaning in known) and _lists_languages(body):
        return False
    if len(cells) == 1:
        names_the_list = capitals and known in (["word"], ["vocabulary"], ["term"])
        return bool(known) and (names_the_list or _stands_out(row, body))
    if _has_words_over_numbers(row, body) and (known or not any(map(vocabulary.is_numeric, cells))):
        return True
    if len(known) == len(cells):
        return not _is_a_translation(row, known, body)
    if len(set(known)) > 1 and len(known) > len(cells) / 2:
        return True
    if meanings[0] == "family" and len(cells) > 2 and all(len(cell) == 1 or cell[-1].isdigit() for cell in cells[1:]):
        return True
    if capitals and any(each in vocabulary.LANGUAGES or each in vocabulary.RARELY_AN_ENTRY for each in known):
        return True
    shouted = all(map(str.isupper, cells)) and any(len(cell) > 4 for cell in cells)  # Not "NATO, OTAN".
    return _stands_out(row, body) and (bool(known) or shouted)


def _shape(row: Row) -> list[tuple[str | None, bool]]:
    return [(vocabulary.meaning(cell), any(map(str.isdigit, cell))) for cell in row.filled]


def _is_a_translation(row: Row, meanings: list[str], body: Sequence[Row]) -> bool:
    """Of a row whose cells could all be headings: whether it is an entry such as "word, palabra" instead."""
    if len(set(meanings)) > 1:
        return set(meanings) in vocabulary.NEAR_SYNONYMS and any(cell[0].islower() for cell in row.filled)
    numbered = len({cell.split()[0] for cell in row.filled}) == 1 < len(set(row.filled))  # "Side 1", "Side 2"
    return not numbered and (meanings[0] in vocabulary.LANGUAGES or not _stands_out(row, body))


def _is_title(row: Row, body: Sequence[Row]) -> bool:
    first, width = row.filled[0], _width(body)
    if _reads_as_title(first) and sum(_reads_as_title(each.filled[0]) for each in body) <= len(body) / 4:
        # "Vocabulary, Vocabulario" can be an entry, and "Unit 4 - Animals" is hardly one.
        return len(row.filled) == 1 or _gap_after(row, body) or any(map(str.isdigit, first)) or first[0] == "#"
    if all(numbering.has_marker(each.filled[0]) for each in body) and not numbering.has_marker(first):
        return len(row.filled) < width or numbering.begins([each.filled[0] for each in body])
    if vocabulary.is_numeric(first):
        return False
    if len(row.filled) > 1:
        return _gap_after(row, body) and _stands_out(row._replace(cells=[first]) if " " in first else row, body)
    if first[0].islower():
        return _gap_after(row, body) and " " in first and not any(" " in each.filled[0] for each in body)
    if width > 1:
        return len(row.cells) == 1 or _gap_after(row, body) or _stands_out(row, body)
    return _is_title_of_a_lone_column(row, body)


def _is_title_of_a_lone_column(row: Row, body: Sequence[Row]) -> bool:
    if _gap_after(row, body):
        return _stands_out(row, body) or len(body) >= ENTRY_COUNTS.start
    if len(body) > ENTRY_COUNTS.start and _gap_after(body[0], body[1:]):  # It may have two lines.
        return _stands_out(row, body[1:]) and _stands_out(body[0], body[1:])
    words = row.filled[0].split()  # "Farm animals" is one, and "New York" isn't.
    return len(words) > 1 and _stands_out(row, body) and (words[-1].isupper() or bool(vocabulary.meaning(words[-1])))


def _looks_like_an_entry(row: Row, body: Sequence[Row]) -> bool:
    if (width := _width(body)) == 1:
        return True
    below_the_next = body[1:] or body
    unlike = _stands_out(row, below_the_next) or _has_words_over_numbers(row, below_the_next)
    return len(row.filled) >= width and not unlike and not _gap_after(row, body)


def _reads_as_title(cell: str) -> bool:
    return vocabulary.is_title(cell) and not (cell.islower() and cell[0].isalpha() and cell[-1].isalpha())


def _is_bare(title: str) -> bool:
    return not (title.startswith("#") or title.endswith((":", "：")))


def _width(body: Sequence[Row]) -> int:
    return mode(len(row.filled) for row in reversed(body))


def _gap_after(row: Row, body: Sequence[Row]) -> bool:
    """An empty row follows, in a list that isn't double-spaced."""
    return body[0].number > row.number + 1 and body[-1].number - body[0].number < 1.5 * (len(body) - 1)


def _stands_out(row: Row, body: Sequence[Row]) -> bool:
    """Its cells all have capitals, in some column where no other row's do."""
    if any(cell[0].islower() for cell in row.filled):
        return False
    for column, cell in enumerate(row.cells, 1):
        below = [found for each in body if (found := numbering.without_marker(each.cell(column)))]
        if cell[:1].isupper() and below and sum(each[0].islower() for each in below) >= 0.8 * len(below):
            return True
        if len(cell) > 3 and cell.isupper() and below and not any(map(str.isupper, below)):
            return True
    return False


def _has_words_over_numbers(row: Row, body: Sequence[Row]) -> bool:
    return any(
        len(cell) > 1 and not any(map(str.isdigit, cell)) and any(map(str.isalpha, cell))
        for column, cell in enumerate(row.cells, 1)
        if all(vocabulary.is_numeric(each.cell(column)) for each in body)
    )


def _lists_languages(body: Sequence[Row]) -> bool:
    sample = body[:6]
    return sum(any(vocabulary.meaning(cell) in vocabulary.LANGUAGES for cell in row.filled[:3]) for row in sample) > 1
