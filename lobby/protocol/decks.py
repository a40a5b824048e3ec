"""Word decks: the words that a room's cards show in place of ranks, and what makes a valid one.

A deck is a list of entries, and each game puts one entry on each rank. An entry is one word; or two sides, such as a
word and its translation; or a family, which is a category and then a member for each suit. Each of those
words is a cell, which may also have a picture and a sound.
"""

import hashlib
from collections.abc import Iterator
from itertools import filterfalse
from typing import Literal, TypeAlias

import regex
from msgspec import Struct
from msgspec.structs import astuple, replace

from game.cards import RANKS, SUITS
from lobby.protocol import text

Words: TypeAlias = tuple[str, ...]
"""The text of each of an entry's cells."""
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
    "bad_media",
    "too_much_media",
    "form_too_long",
    "bad_question",
    "sentence_too_long",
]

KINDS: dict[int, Kind] = {1: "words", 2: "two_sided", 1 + len(SUITS): "families"}
"""By the number of cells in an entry."""
ENTRY_COUNTS = range(6, 201)
NAME_LENGTH = text.Length(60, 400)
CELL_LENGTH = text.Length(40, 200)
SENTENCE_LENGTH = text.Length(80, 400)
MAX_BYTES = 32 * 1024
"""Of all the cells together. Every room that uses a deck stores a copy."""
_LANGUAGE = regex.compile(r"([a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3})?")
_ENTRY_ID = regex.compile(r"[0-9a-f]{12}")
_PICTURE = regex.compile(r"([0-9a-f]{32}\.webp)?")
_SOUND = regex.compile(r"([0-9a-f]{32}\.mp3)?")
_GAP = regex.compile(r"[{｛][^{}｛｝]*[}｝]|_{2,}")
"""How people mark where the word goes: `{}`, `{word}` or `___`."""
_LEADING_EMOJI = regex.compile(
    r"^(?:(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|.\ufe0f?\u20e3)"
    rf"(?>{text.CHARACTER.pattern}))+ (?=\S)"
)


class Cell(Struct, frozen=True, omit_defaults=True):
    """A word, a side or a family's member. This and the next three are also stored formats."""

    text: str
    """It may begin with an emoji. With a picture it is still the name, for speech, screen readers and terminals."""
    picture: str = ""
    sound: str = ""
    """Like the picture, the id of an upload, which is at `/media/ID`."""
    form: str = ""
    """What the deck's question has in place of the text, such as "un chien"."""
    hide_word: bool = False
    """Only the picture is shown, or else only the emoji."""

    def without_media(self) -> "Cell":
        return replace(self, picture="", sound="", hide_word=self.hide_word and without_picture(self.text) != self.text)


class Entry(Struct, frozen=True):
    id: str = ""
    """Unique in its deck. The server gives it, and it outlasts a corrected spelling or swapped sides."""
    cells: tuple[Cell, ...] = ()

    @classmethod
    def of(cls, words: Words) -> "Entry":
        """The id comes from the words, so that a deck stored with no ids has the same ones whenever it is read."""
        return cls(_digest("\n".join(words)), tuple(map(Cell, words)))

    @property
    def words(self) -> Words:
        return tuple(cell.text for cell in self.cells)


class Sentence(Struct, frozen=True):
    """How one side is asked for, in that side's language. A reply that is empty is in the player's own language."""

    question: str
    """With `{}` where the word goes."""
    yes: str = ""
    no: str = ""


class Deck(Struct, frozen=True):
    """A valid deck, as the core holds it."""

    name: str
    kind: Kind
    languages: tuple[str, ...]
    entries: tuple[Entry, ...]
    sentences: tuple[Sentence | None, ...] = ()
    id: str = ""

    def flipped(self) -> "Deck":
        if self.kind != "two_sided":
            return self
        entries = tuple(replace(entry, cells=entry.cells[::-1]) for entry in self.entries)
        return replace(self, languages=self.languages[::-1], entries=entries, sentences=self.sentences[::-1])

    def without_media(self) -> "Deck":
        entries = (replace(entry, cells=tuple(map(Cell.without_media, entry.cells))) for entry in self.entries)
        return replace(self, entries=tuple(entries))

    def on_the_wire(self, *, compact: bool = False) -> "WordDeck":
        """`compact` leaves out details that would only repeat the words."""
        plain = compact and all(cell == Cell(cell.text) for entry in self.entries for cell in entry.cells)
        words = tuple(entry.words for entry in self.entries)
        return WordDeck(self.name, self.languages, words, self.id, () if plain else self.entries, self.sentences)


class WordDeck(Struct, frozen=True):
    """A deck in a request, a frame or a row of the database. A program that wants only the words reads `entries`."""

    name: str
    languages: tuple[str, ...]
    """A BCP 47 tag for each side, or "" where none was chosen. Only a two-sided deck has two."""
    entries: tuple[Words, ...]
    id: str = ""
    """That of the saved deck which this is a copy of."""
    details: tuple[Entry, ...] = ()
    """The entries again, each with its id and all that its cells have. It may be empty if they have only words."""
    sentences: tuple[Sentence | None, ...] = ()
    """One for each side, unless no side has one."""

    @property
    def kind(self) -> Kind:
        return KINDS[len(self.entries[0])]

    @property
    def cells(self) -> Iterator[Cell]:
        return (cell for entry in self.details for cell in entry.cells)

    @property
    def text_bytes(self) -> int:
        texts = (*(word for entry in self.entries for word in entry), *(cell.form for cell in self.cells))
        return len("".join(texts).encode())

    @property
    def bytes(self) -> int:
        """Roughly what a room must store."""
        return self.text_bytes + sum(len(cell.picture) + len(cell.sound) for cell in self.cells)

    def typed(self) -> Deck:
        """Of a deck with no problems. Details are found by their words, and an id that isn't usable is replaced."""
        details = {entry.words: entry for entry in self.details}
        entries = [details.get(words) or Entry(cells=tuple(map(Cell, words))) for words in self.entries]
        places = {entry.id: place for place, entry in enumerate(entries) if _ENTRY_ID.fullmatch(entry.id)}
        for place in sorted(set(range(len(entries))).difference(places.values())):
            unused = Entry.of(self.entries[place]).id
            while unused in places:
                unused = _digest(unused)
            places[unused], entries[place] = place, replace(entries[place], id=unused)
        return Deck(self.name, self.kind, self.languages, tuple(entries), self.sentences, self.id)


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
    ranks = min(len(RANKS), len(set(map(asked_side, deck.entries))))
    return DeckSummary(deck.id, deck.name, deck.kind, len(deck.entries), deck.languages, ranks)


def asked_side(entry: Words) -> str:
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
    details = tuple(replace(entry, cells=tuple(map(_cleaned_cell, entry.cells))) for entry in deck.details)
    sentences = tuple(map(_cleaned_sentence, (*deck.sentences[:sides], None, None)[:sides]))
    return WordDeck(_clean(deck.name), lower_case, entries, deck.id, details, sentences if any(sentences) else ())


def problems(deck: WordDeck) -> list[Problem]:
    """All that stops a cleaned deck from being used."""
    return [
        *_problems_of_the_whole(deck),
        *_problems_of_rows(deck.entries),
        *_problems_of_details(deck),
        *(problem for sentence in filter(None, deck.sentences) for problem in _problems_of_a_sentence(sentence)),
    ]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _cleaned_cell(cell: Cell) -> Cell:
    word = _clean(cell.text)
    has_something_else_to_show = bool(cell.picture) or without_picture(word) != word
    return replace(cell, text=word, form=_clean(cell.form), hide_word=cell.hide_word and has_something_else_to_show)


def _cleaned_sentence(sentence: Sentence | None) -> Sentence | None:
    question, yes, no = map(_clean, astuple(sentence or Sentence("")))
    return Sentence(_GAP.sub("{}", question), yes, no) if question or yes or no else None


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
    elif deck.text_bytes > MAX_BYTES:
        yield Problem("too_large")
    elif all(len(entry) == 2 for entry in deck.entries) and len(set(map(asked_side, deck.entries))) < least:
        yield Problem("too_few_second_sides")


def _problems_of_rows(entries: tuple[Words, ...]) -> Iterator[Problem]:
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


def _problems_of_details(deck: WordDeck) -> Iterator[Problem]:
    for place, entry in enumerate(deck.details, 1):
        row = min(place, len(deck.entries))  # Entries may have been removed without their details.
        for cell in entry.cells:
            if not (_PICTURE.fullmatch(cell.picture) and _SOUND.fullmatch(cell.sound)):
                yield Problem("bad_media", row, cell.text)
            if cell.form and not SENTENCE_LENGTH.allows(cell.form):
                yield Problem("form_too_long", row, cell.text)


def _problems_of_a_sentence(sentence: Sentence) -> Iterator[Problem]:
    if sentence.question.count("{}") != 1:
        yield Problem("bad_question", word=sentence.question)
    yield from (Problem("sentence_too_long", word=s) for s in astuple(sentence) if not SENTENCE_LENGTH.allows(s))
