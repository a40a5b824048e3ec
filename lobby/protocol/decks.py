"""Word decks: the words that a room's cards show in place of ranks, and what makes a valid one.

A deck is a list of entries, and each game puts one entry on each rank. An entry is one word; or two sides, such as a
word and its translation; or a family, which is a category and then a member for each suit.
"""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Literal, TypeAlias

import regex
from msgspec import Struct
from msgspec.structs import replace

from game.cards import RANKS, SUITS
from lobby.protocol import text

Entry: TypeAlias = tuple[str, ...]
Kind: TypeAlias = Literal["words", "two_sided", "families"]
ProblemCode: TypeAlias = Literal[
    "no_name",
    "name_too_long",
    "bad_language",
    "too_few",
    "too_many",
    "too_large",
    "bad_columns",
    "empty_cell",
    "too_long",
    "repeated",
    "too_few_second_sides",
]

KINDS: dict[int, Kind] = {1: "words", 2: "two_sided", 1 + len(SUITS): "families"}
"""By the number of cells in an entry."""
ENTRY_COUNTS = range(6, 201)
NAME_LENGTH = text.Length(60, 400)
CELL_LENGTH = text.Length(40, 200)
MAX_BYTES = 32 * 1024
"""Of all the cells together. Every room that uses a deck stores a copy."""
_LANGUAGE = regex.compile(r"([a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3})?")
_LEADING_EMOJI = regex.compile(
    r"^(?:(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|.\ufe0f?\u20e3)"
    rf"(?>{text.CHARACTER.pattern}))+ (?=\S)"
)


class WordDeck(Struct, frozen=True):
    """This is also a stored format."""

    name: str
    languages: tuple[str, ...]
    """A BCP 47 tag for each side, or "" where none was chosen. Only a two-sided deck has two."""
    entries: tuple[Entry, ...]
    id: str = ""
    """That of the saved deck which this is a copy of."""

    @property
    def kind(self) -> Kind:
        return KINDS[len(self.entries[0])]

    @property
    def bytes(self) -> int:
        return sum(len(cell.encode()) for entry in self.entries for cell in entry)


class DeckSummary(Struct, frozen=True):
    """What a room's settings say of its deck, which is too large to send with every frame."""

    id: str
    name: str
    kind: Kind
    size: int
    languages: tuple[str, ...]
    ranks: int
    """The most entries that one game can take."""


class Problem(Struct, frozen=True):
    code: ProblemCode
    row: int | None = None
    """The place in `entries`, counted from 1."""
    word: str = ""


def summary(deck: WordDeck) -> DeckSummary:
    ranks = min(len(RANKS), len({asked_side(entry) for entry in deck.entries}))
    return DeckSummary(deck.id, deck.name, deck.kind, len(deck.entries), deck.languages, ranks)


def asked_side(entry: Entry) -> str:
    """What names an entry in an ask. Two entries that share it, as "3 x 4" and "2 x 6" do, can't be in one game."""
    return entry[1] if len(entry) == 2 else entry[0]


def without_picture(cell: str) -> str:
    """What there is to type of a cell such as "🐶 Dog"."""
    return _LEADING_EMOJI.sub("", cell)


def cleaned(deck: WordDeck) -> WordDeck:
    """With every text cleaned, and as many languages as sides. Nothing is cut: what is too long is a problem."""
    entries = tuple(tuple(map(_clean, entry)) for entry in deck.entries)
    sides = 2 if entries and len(entries[0]) == 2 else 1
    languages = (*(tag.strip().replace("_", "-") for tag in deck.languages), "", "")[:sides]
    lower_case = tuple(tag[:3].lower() + tag[3:] for tag in languages)
    return replace(deck, name=_clean(deck.name), languages=lower_case, entries=entries)


def problems(deck: WordDeck) -> list[Problem]:
    """All that stops a cleaned deck from being used."""
    return [*_problems_of_the_whole(deck), *_problems_of_rows(deck.entries)]


def _clean(typed: str) -> str:
    return text.clean(typed) if len(typed) <= text.LONGEST_TYPED else typed.encode(errors="replace").decode()


def _problems_of_the_whole(deck: WordDeck) -> Iterator[Problem]:
    if not deck.name:
        yield Problem("no_name")
    elif not NAME_LENGTH.allows(deck.name):
        yield Problem("name_too_long", word=deck.name)
    for tag in filterfalse(_LANGUAGE.fullmatch, deck.languages):
        yield Problem("bad_language", word=text.clean(tag[:40]))
    least, most = ENTRY_COUNTS[0], ENTRY_COUNTS[-1]
    if len(deck.entries) < least:
        yield Problem("too_few")
    elif len(deck.entries) > most:
        yield Problem("too_many", most + 1, "".join(deck.entries[most][:1]))
    elif deck.bytes > MAX_BYTES:
        yield Problem("too_large")
    elif all(len(entry) == 2 for entry in deck.entries) and len(set(map(asked_side, deck.entries))) < least:
        yield Problem("too_few_second_sides")


def _problems_of_rows(entries: tuple[Entry, ...]) -> Iterator[Problem]:
    first_cells: set[str] = set()
    for row, entry in enumerate(entries, 1):
        word = next(filter(None, entry), "")
        if len(entry) not in KINDS or len(entry) != len(entries[0]):
            yield Problem("bad_columns", row, word)
            continue
        if not all(entry):
            yield Problem("empty_cell", row, word)
        yield from (Problem("too_long", row, cell) for cell in entry if not CELL_LENGTH.allows(cell))
        if entry[0] and entry[0] in first_cells:
            yield Problem("repeated", row, entry[0])
        first_cells.add(entry[0])
        members = entry[1:]
        yield from (Problem("repeated", row, cell) for at, cell in enumerate(members) if cell and cell in members[:at])
