"""Tells a list's numbering from numbers that are its content: dates, sums, or numbers with their names."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from lobby.decks.importing import vocabulary

_BULLET = r"[-*–—](?:\s+|$)|[•·▪◦●○■□☐✓➢・\uf0b7]\s*"
_NUMBER = r"[(（#]?(?P<place>\d{1,4}|[a-zA-Z](?=[.)]))(?:\.?[)）]|[.．](?!\d)|、|:(?=\s)|(?=\s\p{L}\D*$)|$)\s*"
_MARKER = regex.compile(rf"{_BULLET}|{_NUMBER}|(?P<circled>[①-⑳])\s*")
_MOST = 0.7


def has_marker(cell: str) -> bool:
    return _MARKER.match(cell) is not None


def without_marker(cell: str) -> str:
    return cell[found.end() :] if (found := _MARKER.match(cell)) else cell


def could_begin(cells: Sequence[str]) -> bool:
    """Whether most of the cells begin with a number or a bullet, and go on."""
    return sum(without_marker(cell) not in ("", cell) for cell in cells) > len(cells) / 2


def begins(cells: Sequence[str]) -> bool:
    """Whether the cells are "1. dog", "2. cat" and so on. "1. Mai", "2. Mai" would leave nothing to tell apart."""
    rests = list(map(without_marker, cells))
    return could_begin(cells) and len(set(rests)) > len(rests) / 2 and _counts(cells)


def fills(column: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether a column is only numbering. Beside just one other column, it may be a side of the cards instead."""
    cells = list(filter(None, column))
    if not others or any(map(without_marker, cells)):
        return False
    places = [_place(cell) for cell in cells]
    if len(others) > 1:
        sorted_otherwise = set(places) == set(range(1, len(cells) + 1))
        return sorted_otherwise or _counts(cells)
    named = sum(vocabulary.names_number(name, _place(cell)) for cell, name in zip(column, others[0], strict=True))
    if named >= 2 or not _counts(cells):
        return False
    if not all(map(str.isdecimal, cells)):
        return True
    return places[0] in (0, 1) and sum(map(vocabulary.is_numeric, others[0])) <= len(cells) / 2


def _counts(cells: Sequence[str]) -> bool:
    """Whether the markers are bullets, or count up. A list may have a gap, or start again at 1."""
    places = [_place(cell) for cell in cells if has_marker(cell)]
    steps = [b == a + 1 or (b == 1 and a > 1) for a, b in pairwise(places) if a is not None and b is not None]
    return places.count(None) > len(places) / 2 or (bool(steps) and sum(steps) >= _MOST * len(steps))


def _place(cell: str) -> int | None:
    """None for a bullet, or for no marker."""
    if not (found := _MARKER.match(cell)):
        return None
    if found["circled"]:
        return ord(found["circled"]) - ord("①") + 1
    if not (place := found["place"]):
        return None
    return int(place) if place.isdecimal() else ord(place.lower()) - ord("a") + 1
