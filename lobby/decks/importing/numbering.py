"""Tells a list's numbering from numbers that are its content, such as dates."""

from collections.abc import Sequence
from itertools import pairwise

import regex

_BULLET = r"[-*–—](?:\s+|$)|[•·▪◦●○■□☐✓➢・\uf0b7①-⑳]\s*"
_NUMBER = r"[(（#]?(?P<place>\d{1,5}|[a-zA-Z](?=[.)]))(?P<sign>\.?[)）]|[.．](?!\d)|、|:(?=\s)|(?=\s\p{L}\D*$)|$)\s*"
_MARKER = regex.compile(rf"{_BULLET}|{_NUMBER}")


def without_marker(cell: str) -> str:
    return cell[found.end() :] if (found := _MARKER.match(cell)) else cell


def is_in(cells: Sequence[str]) -> bool:
    """Whether most begin with bullets, or with numbers that count up. A list may have a gap, or start again at 1."""
    markers = [found["place"] for cell in cells if (found := _MARKER.match(cell))]
    places = [int(place) if place.isdecimal() else ord(place.lower()) - 96 for place in markers if place]
    steps = sum(b == a + 1 or b == 1 < a for a, b in pairwise(places))
    return len(markers) > len(cells) / 2 and steps >= 0.7 * (len(places) - 1)


def is_bare(cells: Sequence[str]) -> bool:
    """As in "1 second", where nothing says that the number isn't part of the words."""
    return any((found := _MARKER.match(cell)) and found["sign"] == "" for cell in cells[:3])


def candidates(cells: Sequence[str]) -> list[str]:
    """None if the cells don't begin with markers. "1. Mai", "2. Mai" would leave nothing to tell apart."""
    rests = [rest for cell in cells if (rest := without_marker(cell)) not in ("", cell)]
    if len(rests) <= len(cells) / 2:
        return []
    if not is_in(cells) or len(set(rests)) <= len(rests) / 2:
        return ["keep"]
    return ["keep", "remove"] if is_bare(cells) else ["remove"]
