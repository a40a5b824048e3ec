"""The types that the steps of reading a list pass between them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")
MAX_ROWS = 10_000
"""Far more than a deck can have, so that a long list can be shown, and some of its rows chosen."""
MAX_COLUMNS = 50
MAX_CHARACTERS = 500_000

CodePage: TypeAlias = Literal[
    "cp1252", "cp1250", "cp1251", "mac-roman", "cp1257", "cp1254", "cp1253", "cp1255", "cp1256", "cp1258", "cp874",
    "cp932", "gb18030", "big5hkscs", "cp949",
]  # fmt: skip
"""Those that spreadsheets save text in, the commonest first."""
Encoding: TypeAlias = Literal["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", CodePage]
EntrySeparator: TypeAlias = Literal[
    "line", "blank_line", "two_lines", "tab", "semicolon", "comma", "space", "character"
]
Typed: TypeAlias = Literal["dash", "equals", "arrow", "slash", "colon", "family", "gap", "hyphen", "space"]
Separator: TypeAlias = Literal["none", "tab", "comma", "semicolon", "pipe", "wide", "signs", "brackets", Typed]


class Choices(Struct, frozen=True):
    """How the user wants a list read. Each depends on those before it, and None leaves it to be guessed."""

    sheet: str | None = None
    encoding: Encoding | None = None
    entry_separator: EntrySeparator | None = None
    separator: Separator | None = None
    """What is between an entry's cells."""
    formatting: Literal["remove", "keep"] | None = None
    first_row: int | None = None
    """Rows above it are titles and headings."""
    columns: Annotated[tuple[Annotated[int, Meta(ge=1, le=MAX_COLUMNS)], ...], Meta(min_length=1)] | None = None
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

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


class Note(NamedTuple):
    code: str
    row: int | None
    word: str


class Decisions(Struct):
    """What has been decided while reading one list, with each decision under its name in `Choices`."""

    given: Choices
    made: dict[str, tuple[Any, Mapping[Any, str]]] = {}
    """What was chosen, and for each option a preview of what it makes of the list."""
    doubts: dict[str, Sequence[Any]] = {}
    notes: list[Note] = []

    def choose(self, name: str, candidates: Sequence[T], previews: Mapping[Any, str]) -> T:
        """The user's choice. Otherwise the first candidate, and if there are others the user is to be asked."""
        if (given := getattr(self.given, name)) is None and len(candidates) > 1:
            self.doubts[name] = candidates
        chosen: T = candidates[0] if given is None else given
        self.made[name] = chosen, previews
        return chosen


class Unreadable(Exception):
    def __init__(self, code: str, row: int = 0, word: str = "") -> None:
        super().__init__(code, row, word)
        self.code, self.row, self.word = code, row, word
