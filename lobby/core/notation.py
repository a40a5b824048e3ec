"""Reads a textbook's notation, such as "un ami / une amie", "grand(e)" or "amigo/a", for the answers that it allows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import regex

MOST_FORMS = 16
"""Of one cell. Each bracket doubles them, and they are graded on the worker."""
_ENDINGS = {"a": "o", "as": "os", "se": "x", "euse": "eu[rx]", "rice": "eur", "trice": "teur", "ve": "f", "ive": "if"}
_ENDINGS |= {"esa": "és", "ana": "án", "ona": "ón", "ina": "ín", "ora": "or"}
_ENDINGS |= {"ère": "er", "ière": "ier", "ienne": "ien"} | dict.fromkeys(("e", "s", "es", "ne", "te", "in"), "")
"""Each with what it replaces, if the word ends in that."""
_E = "|".join(_ENDINGS)
_ENDING = regex.compile(rf"(?|(?<=\w\w\w|\bun)(?:/| ?[/,] ?-)({_E})\b(?<!\b\p{{Ll}}+/in)|\b(?:\(| ?\(-)({_E})\))")
_BRACKETS = regex.compile(r"[(\[（]([^(\[（]*?)[)\]）]")
_SLASHED = regex.compile(r"([^ /]+(?:/[^ /]+)+)")
_FORMULA = regex.compile(
    r"(?:(?<=(?:\p{L}{3}|\p{L}\)) )\(|\((?=[^)]*\p{L}{3}))[^)]*\)(*SKIP)(*F)"  # not in a note, such as "(+ noun)"
    r"|[+=×÷*^<>√−]|\b\w - \w\b|\b[a-z]-\d|[\d)] [x/] [\d(]|\d[(/]|[)/]\d|\w/\(|^\W*\d\P{L}*$"  # sums and numbers
    r"|\b(?:[fgx]|sin|cos|tan|log|ln)\(|[A-Za-z]\([A-Z]|(?<![\w'’])[A-Za-z] ?/ ?[A-Za-z]\b"  # f(x), Ca(OH)₂, x/y
    r"|(?:\b\w{1,3} ?/ ?s|/ ?(?:h|hr|hour|sec|second|min|minute|[kcdm]?[mgLl][²³]?|mol|K))$"  # units
)
_SEPARATOR = rf"[(\[（].*?[)\]）](*SKIP)(*F)|[;；؛／]| /|/ |(?<=[^/]{{5}})/(?!-|(?:{_E})\b)(?=[^/]+ )"
"""Any other slash is between single words, as in "el/la dentista"."""
_COMMA = rf"[,，،、](?! ?\d| ?-(?:{_E})$)"


@lru_cache(4096)
def alternatives(cell: str, other_side: str) -> tuple[str, ...]:
    """With a comma on both sides, as in "Yes, please" and "Sí, por favor", it is only punctuation."""
    separator = _SEPARATOR if regex.search(_COMMA, other_side) else f"{_SEPARATOR}|{_COMMA}"
    first, *rest = [cell] if _FORMULA.search(cell) else map(str.strip, regex.split(separator, cell))
    endings = () if first.startswith("-") else ("-", "¨")  # The "-er" of "das Kind, -er" is no answer by itself.
    rest = [part for part in rest if not part.startswith(endings) and not regex.fullmatch(r"n?[mf]\.?|pl\.?", part)]
    swapped = regex.sub(r"^(\d+)( ?[×x*·+] ?)(\d+)$", r"\3\2\1", cell) if other_side.isdecimal() else ""
    return tuple(filter(None, (first, *rest, swapped if swapped != cell else "")))


@lru_cache(4096)
def accepted(cell: str, other_side: str) -> tuple[str, ...]:
    """The cell as it is written, and then its other forms."""
    parts = alternatives(cell, other_side)
    forms = islice((form for part in parts for form in _forms(part)), MOST_FORMS)
    return tuple(dict.fromkeys((cell, *parts, *filter(None, forms))))[:MOST_FORMS]


def _forms(part: str) -> Iterator[str]:
    if _FORMULA.search(part) or not (found := _ENDING.search(part) or _BRACKETS.search(part) or _SLASHED.search(part)):
        yield " ".join(part.split())
        return
    before, inside = part[: found.start()], found[1]
    whole = rf"\b{inside[:2]}\w+ " if inside.isalpha() and inside[3:] else ""  # As "chère" replaces "cher".
    other = regex.sub(f"{_ENDINGS[inside] if found.re is _ENDING else whole}$", "", before) + inside
    other = regex.sub(r"[áéíó](?=[ns]a$)", lambda vowel: "aeio"["áéíó".index(vowel[0])], other)  # "inglés(a)"
    for start in [before + word for word in inside.split("/")] if found.re is _SLASHED else (before, other):
        yield from _forms(start + part[found.end() :])
