"""The types that the steps of reading a list pass between them."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

MAX_ROWS = 1000
"""More than a deck can have, so that a long list can be shown and then shortened."""
MAX_COLUMNS = 50
MAX_CHARACTERS = 250_000

EntrySeparator: TypeAlias = Literal["line", "blank_line", "semicolon", "comma", "space", "character"]
Separator: TypeAlias = Literal[
    "none",
    "tab",
    "comma",
    "semicolon",
    "pipe",
    "dash",
    "equals",
    "arrow",
    "slash",
    "colon",
    "family",
    "gap",
    "hyphen",
    "space",
]
NoteCode: TypeAlias = Literal[
    "encoding",
    "sheet",
    "title",
    "heading",
    "column",
    "cell",
    "numbering",
    "line_break",
    "formatting",
    "date",
    "formula",
]
ErrorCode: TypeAlias = Literal[
    "too_large",
    "too_many_rows",
    "row_too_long",
    "not_a_list",
    "bad_workbook",
    "bad_encoding",
    "no_such_sheet",
    "unsolved_formula",
    "busy",
]


class Choices(Struct, frozen=True):
    """How to read a list. Going in, None means "guess". Coming out, it means that the question didn't arise."""

    sheet: str | None = None
    encoding: str | None = None
    entry_separator: EntrySeparator | None = None
    separator: Separator | None = None
    """What is between an entry's cells."""
    formatting: Literal["remove", "keep"] | None = None
    first_row: int | None = None
    """Rows above it are titles and headings."""
    columns: tuple[int, ...] | None = None
    """Counted from 1."""
    numbering: Literal["remove", "keep"] | None = None
    """Of numbers and bullets that begin a cell. A column of them is a matter for `columns`."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet would count it: from 1, with empty rows, and once however many lines its cells have."""
    cells: list[str]
    marked: bool = False
    """The source sets it apart as a heading, as with bold type."""

    def cell(self, column: int) -> str:
        return self.cells[column - 1] if column <= len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Note(NamedTuple):
    code: NoteCode
    row: int | None
    word: str


class Grid(NamedTuple):
    rows: list[Row]
    choices: Choices
    notes: tuple[Note, ...] = ()
    metadata_columns: frozenset[int] = frozenset()
    """Those that the source says are not content, such as Anki's tags."""
    sheets: tuple[str, ...] = ()
    """The names of all the sheets of the workbook that it came from."""


class Unreadable(Exception):
    def __init__(self, code: ErrorCode, row: int = 0, word: str = "") -> None:
        super().__init__(code)
        self.code, self.row, self.word = code, row, word
