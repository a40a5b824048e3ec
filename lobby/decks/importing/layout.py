"""Finds a deck's entries in a grid, and notes all that it leaves out or changes."""

from collections.abc import Callable
from itertools import zip_longest

from lobby.decks.importing import columns, formatting, headings, numbering, vocabulary
from lobby.decks.importing.grid import MAX_COLUMNS, Decisions, Note, Row, Unreadable
from lobby.protocol import text
from lobby.protocol.decks import ENTRY_COUNTS, KINDS, WordDeck


def read(grid: list[Row], decisions: Decisions) -> tuple[WordDeck, list[int]]:
    """With the row that each entry came from. The name and the languages are those that the list gives, if any."""
    if not (rows := _tidied(grid, decisions)):
        return WordDeck("", (), ()), []
    top = {row.number: row.text for row in rows[: headings.MOST_ROWS_ABOVE + 1]}
    first_row = decisions.choose("first_row", [row.number for row in headings.candidates(rows)], top)
    above, body = [row for row in rows if row.number < first_row], [row for row in rows if row.number >= first_row]
    heading = above[-1] if above and (above[-1].filled[1:] or vocabulary.meaning(above[-1].text)) else Row(0, [])
    titles = {row.number: row for row in (*above, *headings.sections(body, above)) if row is not heading}
    body = [row for row in body if row.number not in titles]
    decisions.notes += [Note("title", number, row.text) for number, row in titles.items()]
    decisions.notes += [Note("heading", heading.number, heading.text)] * bool(heading.cells)

    chosen = _columns(body, heading, decisions)
    used = [row for row in body if any(map(row.cell, chosen))]
    firsts = [row.cell(chosen[0]) for row in used]
    if _removed("numbering", numbering.candidates(firsts), firsts, numbering.without_marker, decisions):
        decisions.notes.append(Note("numbering", used[0].number, firsts[0]))
        firsts = [numbering.without_marker(first) or first for first in firsts]
    meanings = [vocabulary.meaning(heading.cell(number)) or "" for number in chosen]
    title = " ".join(above[0].filled).strip("#:： ") if above and above[0] is not heading else ""
    languages = tuple(meaning if meaning in vocabulary.LANGUAGES else "" for meaning in meanings)
    entries = tuple((first, *map(row.cell, chosen[1:])) for first, row in zip(firsts, used, strict=True))
    return WordDeck(title, languages, entries), [row.number for row in used]


def _tidied(grid: list[Row], decisions: Decisions) -> list[Row]:
    """With each cell cleaned, and no empty row."""
    texts = [cell for row in grid for cell in row.filled if len(cell) <= text.LONGEST_TYPED]
    plain = _removed("formatting", formatting.candidates(texts), texts, formatting.remove, decisions)
    rows = []
    for row in grid:
        if any(map(str.strip, row.cells[MAX_COLUMNS:])):
            raise Unreadable("row_too_long", row.number, row.filled[0])
        cells = [cell[: text.LONGEST_TYPED] for cell in row.cells[:MAX_COLUMNS]]  # Still far too long for a card.
        stripped = list(map(formatting.remove, cells)) if plain else cells
        tidy = row._replace(cells=[cell and text.clean(cell) for cell in stripped])
        changes = {"formatting": stripped != cells, "line_break": any("\n" in cell.strip() for cell in cells)}
        decisions.notes += [Note(code, row.number, tidy.text or row.text) for code, made in changes.items() if made]
        rows += [tidy] * bool(tidy.filled)
    if len(rows) in KINDS and all(len(row.filled) >= ENTRY_COUNTS.start for row in rows):  # Too few rows for a deck.
        decisions.notes.append(Note("sideways", None, ""))
        turned = zip_longest(*(row.cells for row in rows), fillvalue="")
        return [Row(number, list(cells)) for number, cells in enumerate(turned, 1) if any(cells)]
    return rows


def _removed(name: str, ways: list[str], cells: list[str], remove: Callable[[str], str], decisions: Decisions) -> bool:
    example = next((cell for cell in cells if remove(cell) != cell), "") if ways else ""
    return bool(ways) and decisions.choose(name, ways, {"remove": remove(example), "keep": example}) == "remove"


def _columns(body: list[Row], heading: Row, decisions: Decisions) -> tuple[int, ...]:
    """A full column that is left out gets one note. A stray cell, which may belong to the one before, gets its own."""
    numbers = range(1, max((len(row.cells) for row in body), default=0) + 1)
    filled = {number: rows for number in numbers if (rows := [row for row in body if row.cell(number)])}
    samples = {n: ", ".join(filter(None, (row.cell(n) for row in (heading, *filled[n][:3])))) + "…" for n in filled}
    cells = {number: [row.cell(number) for row in rows] for number, rows in filled.items()}
    chosen = decisions.choose("columns", columns.candidates(cells, len(body), heading), samples)
    for number in filled.keys() - set(chosen):
        strays = [Note("cell", row.number, row.cell(number)) for row in filled[number]]
        decisions.notes += strays if len(strays) <= len(body) / 3 else [Note("column", None, samples[number])]
    return chosen
