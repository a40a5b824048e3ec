"""Finds which of a grid's columns could go on the cards: one, two, or the five of a family."""

from itertools import combinations

from lobby.decks.importing import numbering, vocabulary
from lobby.decks.importing.grid import Row
from lobby.protocol.decks import CELL_LENGTH, KINDS

FAMILY = max(KINDS)
MOST_OFFERED = 6


def candidates(cells: dict[int, list[str]], rows: int, heading: Row) -> list[tuple[int, ...]]:
    """`cells` has the filled cells of each column that has any."""
    meanings = {number: vocabulary.meaning(heading.cell(number)) for number in cells}
    if len(sides := [number for number in cells if meanings[number] in vocabulary.SIDES | vocabulary.LANGUAGES]) == 2:
        return [tuple(sides)]
    wanted = [each for each in cells if meanings[each] != "remark" and (each in sides or len(cells[each]) > rows / 3)]
    first, *others = wanted or list(cells) or [1]
    if others and numbering.is_in(cells[first]) and not any(map(numbering.without_marker, cells[first])):
        if len(others) > 1 or meanings[first] == "index" or not numbering.is_bare(cells[first]):
            first, *others = others
        elif cells[first][0] in ("0", "1") and not all(map(vocabulary.is_numeric, cells[others[0]])):
            return [(first, *others), tuple(others)]  # It may be "1, one" or "1, dog".
    if len(others) < 2:
        return [(first, *others)]
    details = [each for each in (first, *others) if _is_a_detail(cells[each])]
    pairs = sorted(combinations((first, *others), 2), key=lambda pair: sum((n in details) - (n in sides) for n in pair))
    if len(others) == FAMILY - 1 and not (sides or details):
        return [(first, *others)]
    return [*pairs[: MOST_OFFERED - 1], *[(first, *others[: FAMILY - 1])] * (len(others) >= FAMILY - 1)]


def _is_a_detail(cells: list[str]) -> bool:
    """Such as a part of speech, which many rows share; an example, which is too long; or a pronunciation."""
    unlikely = sum(len(cell) > CELL_LENGTH.characters or cell[0] in "/[" for cell in cells)
    return len(set(cells)) <= len(cells) / 2 or unlikely > len(cells) / 2
