"""Takes HTML, Markdown's bold and Anki's sounds out of a cell."""

import html
from collections.abc import Iterable

import regex

_TAG = regex.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")
_BREAKING = {"br", "div", "p", "li", "tr", "td", "hr"}
_HIDDEN = regex.compile(r"<(style|script)\b[^<>]*>[^<]*</\1>|\[sound:[^\[\]]*\]")
_BOLD = regex.compile(r"(?<!\w)\*\*([^*]+)\*\*(?!\w)")
_SIGN = regex.compile(rf"</[a-zA-Z]+>|<br ?/?>|<img\s|&(?:nbsp|amp|lt|gt|quot|#x?\d+);|\[sound:|{_BOLD.pattern}")


def is_in(cells: Iterable[str]) -> bool:
    return any(map(_SIGN.search, cells))


def is_the_subject(cells: Iterable[str]) -> bool:
    """Whether some cell is only a tag or an entity, as in a list that teaches HTML."""
    return any(regex.fullmatch(r"<\w+>(?:</\w+>)?|&(?!nbsp)\w+;", cell.strip()) for cell in cells)


def remove(cell: str) -> str:
    plain = _TAG.sub(lambda tag: " " if tag[1].lower() in _BREAKING else "", _HIDDEN.sub("", cell))
    return html.unescape(_BOLD.sub(r"\1", plain))
