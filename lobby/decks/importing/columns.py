"""Chooses which of a grid's columns go on the cards: one, two, or the five of a family."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.cards import SUITS
from lobby.decks.importing import numbering, vocabulary
from lobby.decks.importing.grid import Row
from lobby.protocol.decks import CELL_LENGTH

FAMILY = 1 + len(SUITS)


class Column(NamedTuple):
    number: int
    heading: str
    meaning: str | None
    """Of the heading."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def sample(self) -> str:
        return ", ".join(filter(None, [self.heading, *self.filled[:3]])) + "…" * (len(self.filled) > 3)

    @property
    def is_named_as_a_side(self) -> bool:
        return self.meaning in vocabulary.LANGUAGES or self.meaning in vocabulary.SIDES

    @property
    def is_sparse(self) -> bool:
        return len(self.filled) < len(self.cells) / 2


def of(body: Sequence[Row], heading: Row | None) -> list[Column]:
    """Those that have any text."""
    numbers = range(1, max((len(row.cells) for row in body), default=0) + 1)
    names = {number: heading.cell(number) if heading else "" for number in numbers}
    found = (Column(n, name, vocabulary.meaning(name), [row.cell(n) for row in body]) for n, name in names.items())
    return [column for column in found if column.filled]


def choose(columns: list[Column], metadata: Collection[int]) -> tuple[int, ...]:
    kept = [each for each in columns if each.number not in metadata and each.meaning not in vocabulary.REMARKS]
    kept = [each for each in kept if each.is_named_as_a_side or not each.is_sparse] or kept or columns
    if kept and _is_numbering(kept[0], kept[1:]):
        kept = kept[1:]
    if _are_families(kept):
        return tuple(column.number for column in kept[:FAMILY])
    named = [column for column in kept if column.is_named_as_a_side]
    best = sorted(named if len(named) > 1 else kept, key=_is_a_detail)
    return tuple(sorted(column.number for column in best[:2]))


def _is_numbering(column: Column, others: list[Column]) -> bool:
    if len(others) == 1 and column.heading and column.meaning not in ("index", "number"):
        return False  # Such as "Atomic number".
    return numbering.fills(column.cells, [other.cells for other in others])


def _are_families(columns: list[Column]) -> bool:
    if len(columns) < FAMILY:
        return False
    if columns[0].meaning == "family":
        return not any(map(_is_a_detail, columns[:FAMILY]))
    return len(columns) == FAMILY and not any(each.is_named_as_a_side or _is_a_detail(each) for each in columns)


def _is_a_detail(column: Column) -> bool:
    """Such as a part of speech, which many rows share, or an example, which is too long for a card."""
    cells = column.filled
    repeats = len(set(cells)) <= len(cells) / 2
    long = sum(len(cell) > CELL_LENGTH.characters for cell in cells) > len(cells) / 2
    return repeats or long or column.meaning in (*vocabulary.DETAILS, "index")
