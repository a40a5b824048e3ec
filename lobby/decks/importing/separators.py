"""Guesses what separates a list's entries, and what separates an entry's cells.

`csv.Sniffer` won't do, since it takes any frequent character for a separator and knows no " - ".
"""

from collections.abc import Iterator
from itertools import groupby, takewhile
from statistics import mode

import regex

from lobby.decks.importing import vocabulary
from lobby.decks.importing.grid import EntrySeparator, Separator
from lobby.protocol import text
from lobby.protocol.decks import ENTRY_COUNTS

NEARLY_ALL = 0.85

_NOT_IN_A_SUM = r"(?!(?<=\d\s*.)\s*\d)"
TYPED: dict[Separator, regex.Pattern[str]] = {
    "arrow": regex.compile(r"<?[-=]{1,2}>|[→⇒↔➔➜]"),
    "equals": regex.compile(r"[=＝]"),
    "dash": regex.compile(rf"(?:(?<=[^\s,]\s+)--?|(?<=\S)-(?=\s)|(?<=\S\s*)[–—－]){_NOT_IN_A_SUM}"),
    "colon": regex.compile(rf"[:：]{_NOT_IN_A_SUM}(?!//)(?=\s*\S)"),
    "slash": regex.compile(rf"(?<=\s)/(?=\s){_NOT_IN_A_SUM}"),
    "family": regex.compile(r"[:：,，、،]|\s[-–—]\s"),
    "gap": regex.compile(r"(?<=[^\s.)•*-])(?:\s{2,}|\u3000)(?=\S)"),
    "hyphen": regex.compile("-"),
    "space": regex.compile(r"(?<=\S)\s+(?=\S)"),
}
"""The separators that people type, and that have no quoting."""
IN_OTHER_SCRIPTS: dict[Separator, regex.Pattern[str]] = {
    "comma": regex.compile("[，、،]"),
    "semicolon": regex.compile("[；؛]"),
}
_SIGNS: list[tuple[Separator, regex.Pattern[str], float]] = [
    # In order of preference: what shows that a line has this separator, and the least share of lines that will do.
    ("tab", regex.compile(r"(?<!^\s*(?:\w{1,3}[.)]|[-*•·▪◦\uf0b7])?)\t"), 0.5),
    ("semicolon", regex.compile(r"(?<!&#?\w{2,8});|[；؛]"), 0.5),
    ("pipe", regex.compile(r"\|"), 0.5),
    ("family", regex.compile(r"^[^:：,]+?(?:[:：]|\s[-–—]\s)(?:[^:：,，、،]+[,，、،]){3}[^:：,，、،]+$"), NEARLY_ALL),
    ("comma", regex.compile(r"(?<!\d),(?!\s)|,(?![\s\d])"), 0.5),
    ("arrow", TYPED["arrow"], 0.5),
    ("equals", regex.compile(r"[=＝]\s*[^\s?_,]"), 0.5),
    ("dash", TYPED["dash"], 0.5),
    ("colon", TYPED["colon"], NEARLY_ALL),
    ("slash", TYPED["slash"], NEARLY_ALL),
    ("comma", regex.compile(r",(?!\s)"), NEARLY_ALL),
    # A comma inside a sentence is punctuation.
    ("comma", regex.compile(r"(?<=[.!?]),|(?:[,，،]|(?<!\d)、)(?!.*[.!?。！？]\s*$)"), NEARLY_ALL),
    ("gap", TYPED["gap"], NEARLY_ALL),
    ("tab", regex.compile(r"\t"), 0.5),
]
_QUOTED = regex.compile(r'(?<=^|[\t,;|] ?)"(?:[^"]|""){0,2000}+"(?= ?(?:$|[\t,;|]))', regex.MULTILINE)
RULE = regex.compile(r"(?=.*[-=]{3})[-=|:+\s]+")
"""A line drawn with punctuation."""
ENTRIES: dict[EntrySeparator, regex.Pattern[str]] = {
    "semicolon": regex.compile(r"[^;；]+"),
    "comma": regex.compile(r' *"[^"]*"|[^\t,;、，；،]+'),
    "space": regex.compile(r"\S+"),
    "character": text.CHARACTER,
}
"""What matches an entry, where a line has several."""


def _unquoted(lines: list[str]) -> list[str]:
    """The lines that have text, with each quoted cell as one letter, so that what is inside it is no evidence."""
    masked = _QUOTED.sub("q", "\n".join(filter(None, lines))).split("\n")
    return [line for line in masked if line and not RULE.fullmatch(line)]


def between_entries(lines: list[str]) -> EntrySeparator:
    filled = _unquoted(lines)
    sizes = [len(cells) for _, cells in blocks(lines)]
    if len(sizes) >= ENTRY_COUNTS.start - 1 and set(sizes) in ({2}, {5}) and between_cells(lines) == "none":
        return "blank_line"
    if len(filled) >= ENTRY_COUNTS.start or not filled:
        return "line"
    if len(filled) == 1:
        return _guess_within_a_line(filled[0])
    # A few lines are a list that wraps if they are uneven, or typed with several words each. Otherwise, a short grid.
    widths = [len(ENTRIES["comma"].findall(line)) for line in filled]
    typed = all(regex.search(r"[,;] |[、，،]", line) and not line[0].isdigit() for line in filled)
    wraps = max(widths) >= ENTRY_COUNTS.start and len(filled) == 2 and len(set(widths)) > 1
    wraps |= typed and mode(widths) > 2 and (mode(widths) != 5 or len(filled) == 2)
    return "comma" if wraps and not any("\t" in line for line in filled) else "line"


def _guess_within_a_line(line: str) -> EntrySeparator:
    # Quizlet can export "dog,perro;cat,gato".
    parts = [part for part in ENTRIES["semicolon"].findall(line) if part.strip()]
    pairs = len(parts) > 1 and all(len(ENTRIES["comma"].findall(part)) == 2 for part in parts)
    if pairs or len(parts) >= ENTRY_COUNTS.start:
        return "semicolon"
    if len(ENTRIES["comma"].findall(line)) > 1:
        return "comma"
    if len(line.split()) > 1:
        return "space"
    return "line" if any(map(str.isalpha, line)) else "character"


def blocks(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    for filled, group in groupby(enumerate(lines, 1), lambda each: bool(each[1].strip())):
        if filled:
            numbers, block = zip(*group, strict=True)
            yield numbers[0], list(block)


def between_cells(lines: list[str]) -> Separator:
    filled = _unquoted(lines)
    signs = [each for each in _SIGNS if each[0] != "comma"] if _commas_are_content(filled) else _SIGNS
    shares = [(separator, _share(filled, sign), least) for separator, sign, least in signs]
    # Nobody types a tab inside a word, so it needs less evidence than the others.
    clear = (separator for separator, share, least in shares if share >= (least if separator == "tab" else NEARLY_ALL))
    likely = [(share, separator) for separator, share, least in shares if share > least]
    if found := next(clear, None) or max(likely, key=lambda each: each[0], default=(0, None))[1]:
        return found
    parts = (line.partition(" ") for line in filled)
    named = sum(len(n) == 1 and n.isdecimal() and vocabulary.names_number(name, int(n)) for n, _, name in parts)
    return "space" if named >= 2 else "none"  # "1 one", "2 two"


def _commas_are_content(lines: list[str]) -> bool:
    """As in "Yes, please", or in numbers that would make no sense as two sides: "1,000", or "0,5" beside "0,25"."""
    if all(regex.fullmatch(r"\d+,\d+", line) for line in lines):
        wholes = {line.partition(",")[0] for line in lines}
        return len(wholes) < 0.7 * len(lines) or any(regex.search(r",0\d", line) for line in lines)
    return sum(map(vocabulary.opens_a_phrase, lines)) >= max(2, len(lines) / 3)


def _share(lines: list[str], sign: regex.Pattern[str]) -> float:
    """Of the lines that have the sign, not counting a title's few at the top."""
    found = [sign.search(line[: text.LONGEST_TYPED]) is not None for line in lines]
    title = min(len(list(takewhile(lambda has: not has, found))), 3, len(found) // 3)
    return sum(found) / (len(found) - title) if found else 0
