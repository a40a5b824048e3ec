"""Guesses what separates a list's entries, and what separates an entry's cells.

`csv.Sniffer` and CleverCSV won't do, since they split "ice cream" at its space, and know no " - ".
"""

from itertools import groupby, takewhile

import regex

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
    "signs": regex.compile(r"(?<=\S\s*)(?:[#:|~/+@$%^&\\]{2,}|[._…]{3,})(?=\s*[^\s._…])"),
    "brackets": regex.compile(r"[(（](?=[^(（]*[)）]$)|[)）]$"),
    "wide": regex.compile("[；؛，،、]"),
    "family": regex.compile(r"[:：\t,，、،]|\s[-–—]\s"),
    "gap": regex.compile(r"(?<=[^\s.)•*-])(?:\s{2,}|\u3000)(?=\S)"),
    "hyphen": regex.compile("-"),
    "space": regex.compile(r"(?<=\S)\s+(?=\S)"),
}
"""The separators that people type, and that have no quoting."""
_WEAK: tuple[Separator, ...] = ("hyphen", "brackets", "space")
_PHRASE = r"(?:Yes|No|Oh|Well|Hello|Hi|Sorry|Please|Thanks|Sí|Hola|Oui|Non|Ja|Nein|Sim|Não|Sì|Да|Нет), \p{Ll}"
_SIGNS: list[tuple[Separator, regex.Pattern[str]]] = [
    # In order of preference, what shows that a line has this separator.
    ("family", regex.compile(r"^[^:：,\t]+?(?:[:：\t]|\s[-–—]\s)(?:[^:：\t,，、،]+[,，、،]){3}[^:：\t,，、،]+$")),
    ("tab", regex.compile(r"(?<!^\s*(?:\w{1,3}[.)]|[-*•·▪◦\uf0b7])?)\t")),
    ("signs", TYPED["signs"]),
    ("semicolon", regex.compile(r"(?<!&#?\w{2,8});")),
    ("pipe", regex.compile(r"\|")),
    ("comma", regex.compile(r"(?<!\d),(?!\s)|,(?![\s\d])")),
    ("arrow", TYPED["arrow"]),
    ("equals", regex.compile(r"[=＝]\s*[^\s?_,]")),
    *((name, TYPED[name]) for name in ("dash", "colon", "slash")),
    # A comma inside a sentence is punctuation.
    ("comma", regex.compile(rf"(?<=[.!?]),|^(?!{_PHRASE}).*,(?! -[a-z]|.*[.!?]\s*$)")),
    ("wide", regex.compile(r"[；؛]|(?:[，،]|(?<!\d)、)(?!.*[.!?。！？]\s*$)")),
    ("gap", TYPED["gap"]),
    ("tab", regex.compile(r"\t")),
]
_QUOTED = regex.compile(r'(?<=^|[\t,;|] ?)"(?:[^"]|""){0,2000}+"(?= ?(?:$|[\t,;|]))', regex.MULTILINE)
RULE = regex.compile(r"(?=.*(?:[-=]{4}|\|.*---|---.*\|))[-=|:+\s]+")
"""A line drawn with punctuation."""
ENTRIES: dict[EntrySeparator, regex.Pattern[str]] = {
    "tab": regex.compile(r"[^\t]+"),
    "semicolon": regex.compile(r"[^;；]+"),
    "comma": regex.compile(r' *"[^"]*"|[^\t,;、，；،]+'),
    "space": regex.compile(r"\S+"),
    "character": text.CHARACTER,
}
"""What matches an entry, where a line has several."""


def _sample(lines: list[str]) -> list[str]:
    """The first lines that have text, with each quoted cell as one letter, so that what is inside it is no evidence."""
    masked = _QUOTED.sub("q", "\n".join(list(filter(None, lines))[:200])).split("\n")
    return [line[: text.LONGEST_TYPED] for line in masked if line and not RULE.fullmatch(line)]


def between_entries(lines: list[str]) -> list[EntrySeparator]:
    filled, sizes = _sample(lines), list(map(len, blocks(lines)))
    if len(sizes) >= ENTRY_COUNTS.start - 1 and set(sizes) in ({2}, {5}) and between_cells(lines)[0] == "none":
        return ["blank_line"]
    cells = ENTRIES["tab"].findall("\t".join(filled))
    if len(cells) > 1.5 * len(filled) and between_cells(cells) in (["dash"], ["equals"], ["arrow"], ["colon"]):
        return ["tab", "line"]  # As a handout in two columns is pasted.
    widths = [len(ENTRIES["comma"].findall(line)) for line in filled]
    if len(filled) != 1:  # A few lines may be a list that wraps, or a grid that is too short for a deck.
        may_wrap = 0 < len(filled) < ENTRY_COUNTS.start and max(widths) > 2 and "\t" not in "".join(filled)
        return ["comma", "line"] if may_wrap else ["line"]
    parts = [len(ENTRIES["comma"].findall(part)) for part in ENTRIES["semicolon"].findall(filled[0]) if part.strip()]
    if len(parts) >= ENTRY_COUNTS.start or (len(parts) > 1 and set(parts) == {2}):  # Quizlet's "dog,perro;cat,gato".
        return ["semicolon"]
    if widths[0] > 1 or " " in filled[0].strip():
        return ["comma" if widths[0] > 1 else "space"]
    return ["line" if any(map(str.isalpha, filled[0])) else "character"]


def blocks(lines: list[str]) -> list[list[str]]:
    return [list(block) for filled, block in groupby(lines, bool) if filled]


def between_cells(lines: list[str]) -> list[Separator]:
    filled = _sample(lines)
    shares = [(separator, _share(filled, sign)) for separator, sign in _SIGNS]
    # Nobody types a tab inside a word, so it needs less evidence than the others.
    if clear := next((name for name, share in shares if share >= (0.5 if name == "tab" else NEARLY_ALL)), None):
        doubtful = clear == "signs" or all(regex.fullmatch(r"\d+,\d+", line) for line in filled)  # As "1,000" is.
        return [clear, "none"] if doubtful else [clear]
    common = dict.fromkeys(name for name, share in sorted(shares, key=lambda each: -each[1]) if share > 0.5)
    return [*common, "none", *[name for name in _WEAK if not common and _makes_a_table(filled, TYPED[name])][:1]]


def _makes_a_table(lines: list[str], sign: regex.Pattern[str]) -> bool:
    """Every line begins and ends with words of its own, and has as many parts, as "dog-perro" and "cat-gato" do."""
    rows = [list(filter(str.strip, sign.split(line))) for line in lines]
    ends = {part for row in rows for part in row[:1] + row[-1:] if regex.match(r"\s*\p{L}[^.,!?]*$", part)}
    return len(set(map(len, rows))) == 1 and len(ends) > 1.5 * len(lines) >= ENTRY_COUNTS.start


def _share(lines: list[str], sign: regex.Pattern[str]) -> float:
    """Of the lines that have the sign, not counting a title's few at the top."""
    found = [sign.search(line) is not None for line in lines]
    title = min(len(list(takewhile(lambda has: not has, found))), 3, len(found) // 3)
    return sum(found) / (len(found) - title) if found else 0
