"""Takes HTML, Markdown's bold, and Anki's sounds and cloze marks out of a cell."""

import html
from collections.abc import Sequence

import nh3
import regex

_MARKED_UP = regex.compile(r"(?<!\w)\*\*(?P<kept>[^*]+)\*\*(?!\w)|\{\{c\d+::(?P<kept>.*?)(?:::.*?)?\}\}|\[sound:[^]]*]")
_SIGN = regex.compile(rf"</[a-zA-Z]+>|<br ?/?>|<img\s|<!--|&(?:nbsp|amp|lt|gt|quot|#x?\d+);|{_MARKED_UP.pattern}")
_LINE_BREAK = regex.compile(r"(?i)(?=<(?:br|div|p|li|td)\b)")
_cleaner = nh3.Cleaner(tags=set(), clean_content_tags={"style", "script", "rt", "rp"})


def candidates(cells: Sequence[str]) -> list[str]:
    """None if there is no formatting. A cell that is only a tag suggests a list that teaches HTML."""
    if not any(map(_SIGN.search, cells)):
        return []
    return ["keep"] if any(regex.fullmatch(r"\s*(<\w+>(</\w+>)?|&(?!nbsp)\w+;)\s*", c) for c in cells) else ["remove"]


def remove(cell: str) -> str:
    return html.unescape(_cleaner.clean(_LINE_BREAK.sub(" ", _MARKED_UP.sub(r"\g<kept>", cell))))
