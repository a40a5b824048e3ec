"""Reads the list of pupils that a teacher pastes or types. The lists of headings are model-written."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import mode

import regex

from lobby.decks.importing import delimited, numbering
from lobby.decks.importing.grid import Choices, Decisions, Separator, Unreadable
from lobby.protocol import text

MOST_CHARACTERS = 100_000
MOST_CELLS = 10_000
"""Those of the largest class's register, with fifty columns."""
MOST_TITLES = 4
MOST_WORDS_IN_A_NAME = 5

_SEPARATORS: dict[Separator, str] = {"tab": "\t", "pipe": "|", "semicolon": ";"}
"""In order of preference. With none of them, it is the comma."""
_WHOSE = r"(?:(?:pupil|student|child|learner|legal|preferred)(?:['’]?s)? )?"
_HEADINGS = {
    "given": rf"{_WHOSE}(?:(?:first|given|christian|fore) ?names?|first)|nombres?|prénoms?|vornamen?|nome|voornaam"
    "|الاسم الأول",
    "family": rf"{_WHOSE}(?:(?:last|family|sur) ?names?|last)|(?:primer |segundo )?apellidos?(?: \d| [mp]aterno)?"
    "|nom de famille|nachnamen?|familienname|cognome|sobrenome|achternaam|اسم العائلة|اللقب",
    "whole": rf"{_WHOSE}(?:full )?names?|pupils?|students?|child(?:ren)?|alumn[oa]s?(?:/as?)?|estudiantes?|noms?"
    r"|nombre (?:completo|y apellidos?|del alumn[oa])|apellidos?,? (?:y )?nombres?"
    r"|(?:sur|last )name, (?:first |fore)name|élèves?|namen|schüler(?:in|innen)?|naam"
    r"|alun[oa]s?|nome (?:completo|d[oa] alun[oa])|(?:児童|生徒)?氏名|(?:児童|生徒)名|名前|なまえ|(?:学生)?姓名"
    r"|الاسم(?: الكامل)?|اسم (?:الطالب|التلميذ)ة?",
}
_TITLE = regex.compile(
    r"(?i)\b(?:class|register|roster|pupils|students|clase|alumn[oa]s|classe|klasse)\b|^#+ \w"
    r"|^(?:year|grade|form|group|room|period|curso|grupo|grado)\s*\d|^(?:list|lista)\b|^\d+(?:º|°|st|nd|rd|th)?\s?\w?$"
)
_NOT_A_PUPIL = regex.compile(
    r"(?i)^(?:boys|girls|niñ[oa]s|garçons|filles|jungen|mädchen|menin[oa]s|[男女][子生]|بنين|بنات)$"
    r"|^total\b\W*\d|[:：]$|^(?:teacher|profesora?)\s*:"
)
_DETAIL = regex.compile(r"(?i)[^\p{L}]*|\S*\d\S*|\S+@\S+|.*\d{4}|(?:year|grade|class) \d.*|[mfh]|(?:fe)?male|boy|girl")
"""What a register has beside a name: a number, a form, an address, a date or a sex."""
_ADDRESS = regex.compile(r"<[^\s<>@]{1,64}@[^\s<>]{1,255}>")
_LABEL = regex.compile(r"\A\s*[^\n,;\t:]{1,60}:(?= *[^\n,;]{1,100}[,;])")
_NEXT_NUMBER = regex.compile(r"(?<=\p{L})[ ,;]{1,9}(?=\d{1,3}[.)] ?\p{L})")
_AND = regex.compile(r"(?:^| )(?:and|y|&) ")
_SUFFIX = regex.compile(r"(?:[JS]r|II|III|IV)\.?")


def read(pasted: str) -> list[str]:
    """Clean names, in the list's order. Raises `Unreadable` if it is far too long."""
    if len(pasted) > MOST_CHARACTERS:
        raise Unreadable("too_large")
    pasted = _NEXT_NUMBER.sub("\n", _LABEL.sub("", _ADDRESS.sub("", regex.sub("[，、،]", ", ", pasted))))
    separator = _separator(pasted)
    grid = delimited.read(pasted, Decisions(Choices(entry_separator="line", separator=separator)))
    if len(grid) * max((len(row.cells) for row in grid), default=0) > MOST_CELLS or pasted.count(",") > MOST_CELLS:
        raise Unreadable("too_large")
    rows = [[text.clean(cell[: text.LONGEST_TYPED]) for cell in row.cells] for row in grid]
    rows = [row for row in rows if any(row) and not _NOT_A_PUPIL.search(" ".join(filter(None, row)))]
    heading, rows = _below_titles(rows)
    lettered = numbering.is_in([row[0] for row in rows])
    rows = [[_unnumbered(cell, lettered=lettered and not at) for at, cell in enumerate(row)] for row in rows]
    if len(heading) > 1:
        names = [_by_heading(row, heading) for row in rows if list(map(_meaning, row)) != heading]
    elif separator == "comma" and not _is_a_register(rows) and (", " in pasted or not _is_a_table(rows)):
        quoted = '"' in pasted  # A comma that is left in a cell is then within one name.
        lines = [[_one_name(_parts(c)) for c in row if c] if quoted else _parts(",".join(row)) for row in rows]
        names = _by_commas(lines, one_a_line=bool(heading))
    elif _is_a_table(rows) or (separator == "tab" and len(rows) == 1):
        names = _by_columns(rows)
    else:
        names = _by_commas([_parts(cell) for row in rows for cell in row if not _is_a_marker(cell)])
    return [name for name in map(text.clean, names) if name]


def _separator(pasted: str) -> Separator:
    """A row of headings settles it, since a note in any other row may have a semicolon."""
    lines = ((line, regex.split(r"[\t|;,]", line)) for line in pasted.strip().splitlines()[:MOST_TITLES])
    headings = (line for line, cells in lines if len(cells) > 1 and any(_meaning(cell.strip('"')) for cell in cells))
    sample = next(headings, pasted)
    return next((name for name, sign in _SEPARATORS.items() if sign in sample), "comma")


def _below_titles(rows: list[list[str]]) -> tuple[list[str | None], list[list[str]]]:
    """What each column is headed, if any is, and the rows of pupils."""
    start = 0
    for at, row in enumerate(rows[: min(MOST_TITLES, len(rows) - 1)]):
        filled, below = list(filter(None, row)), [each[0] for each in rows[at + 1 :]]
        if any(heading := list(map(_meaning, row))):
            return heading if len(filled) > 1 else [next(filter(None, heading))], rows[at + 1 :]
        unnumbered = len(below) > 2 and all(map(_has_marker, below)) and not _has_marker(row[0])
        titled = _TITLE.search(filled[0]) and sum(bool(_TITLE.search(each)) for each in below) <= len(below) / 2
        if len(filled) == 1 and (titled or (unnumbered and not regex.match(r"\W*2\b", below[0]))):
            start = at + 1
    return [], rows[start:]


def _meaning(cell: str) -> str | None:
    heading = cell.casefold().replace("_", " ").replace("(s)", "").strip(" :.*")
    return next((meaning for meaning, words in _HEADINGS.items() if regex.fullmatch(words, heading)), None)


def _by_heading(row: list[str], heading: list[str | None]) -> str:
    """Beside a first name, "Name" is the surname, and beside a surname it is the first name."""
    given, whole, family = (
        [cell for cell, meaning in zip(row, heading, strict=False) if meaning == wanted and cell]
        for wanted in ("given", "whole", "family")
    )
    if given and family:
        return " ".join([given[0], *family])
    whole = [cell for cell in whole if not _DETAIL.fullmatch(cell)][:1] or whole[:1]
    return _one_name(_parts(" ".join([*given[:1], *whole, *family])))


def _by_columns(rows: list[list[str]]) -> list[str]:
    """With no heading nothing says which of two columns is the surname, so they stay in their order."""
    register, columns = _is_a_register(rows), _name_columns(rows)
    rows = [list(filter(None, row)) for row in zip(*columns, strict=True)]
    if not register and (len(columns) > 2 or all(" " in cell for row in rows for cell in row)):
        return [_one_name(_parts(cell)) for row in rows for cell in row]
    return [_one_name(_parts(" ".join(row[:2]))) for row in rows]


def _by_commas(lines: list[list[str]], *, one_a_line: bool = False) -> list[str]:
    """A comma is between two pupils, unless it is the only one in each of several names, as in "Smith, Ana"."""
    if len(lines) == 1 and len(lines[0]) == 1:
        words = lines[0][0].split()
        return words if len(words) > MOST_WORDS_IN_A_NAME and all(word[0].isupper() for word in words) else lines[0]
    lines = list(map(_with_suffixes_joined, lines))
    pairs, singles = ([line for line in lines if len(line) == count] for count in (2, 1))
    first_names_only = len(singles) >= len(pairs) and not any(" " in name for (name,) in singles)
    full_names = all(" " in part for pair in pairs for part in pair) and not one_a_line
    if max(map(len, lines), default=0) == 2 and len(lines) > 1 and not first_names_only and not full_names:
        return list(map(_one_name, lines))
    last = [_AND.split(line[-1], 1) if len(line) > 1 else line[-1:] for line in lines]
    return [name for line, end in zip(lines, last, strict=True) for name in (*line[:-1], *end)]


def _is_a_table(rows: list[list[str]]) -> bool:
    widths = [sum(map(bool, row)) for row in rows]
    return len(rows) > 1 and mode(widths) > 1 and widths.count(mode(widths)) > 0.7 * len(rows)


def _is_a_register(rows: list[list[str]]) -> bool:
    """It has a column of something other than names, so it has one pupil in a row."""
    return _is_a_table(rows) and 0 < len(_name_columns(rows)) < len(_columns(rows))


def _name_columns(rows: list[list[str]]) -> list[Sequence[str]]:
    columns = _columns(rows)
    named = [column for column in columns if sum(not _DETAIL.fullmatch(cell) for cell in column) > len(column) / 2]
    return [column for column in named if len(set(column)) > 1 or len(column) < 3] or named or columns[-1:]


def _columns(rows: list[list[str]]) -> list[Sequence[str]]:
    return [column for column in zip_longest(*rows, fillvalue="") if any(column)]


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(",") if part.strip()]


def _one_name(parts: list[str]) -> str:
    """The surname of "Smith, Ana" goes last, as a child knows their name."""
    return " ".join(_with_suffixes_joined(parts)[::-1])


def _with_suffixes_joined(parts: list[str]) -> list[str]:
    if len(parts) > 1 and _SUFFIX.fullmatch(parts[-1]):
        return [f"{parts[0]} {parts[-1]}", *parts[1:-1]]
    return parts


def _unnumbered(cell: str, *, lettered: bool) -> str:
    """The letter of "A. Smith" is an initial, unless the list's letters count up. A number alone may be a name."""
    return cell if cell[:1].isalpha() and not lettered else numbering.without_marker(cell) or cell


def _has_marker(cell: str) -> bool:
    return numbering.without_marker(cell) != cell


def _is_a_marker(cell: str) -> bool:
    return not cell[:1].isalpha() and not numbering.without_marker(cell)
