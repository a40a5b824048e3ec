"""The decks that come with the server, a file each. A file's name is its deck's id."""

from functools import cache
from pathlib import Path

import msgspec
from django.utils.translation import get_language
from msgspec.structs import replace

from lobby.protocol.decks import Cell, Entry, WordDeck


@cache
def by_id() -> dict[str, WordDeck]:
    files = sorted(Path(__file__).parent.glob("*.toml"), key=lambda file: file.stem)
    return {file.stem: _read(file) for file in files}


def offered() -> list[WordDeck]:
    """A translation has its language after the id, as in `happy-families-fr`. Those into the page's come first."""
    language = (get_language() or "").partition("-")[0]
    translations = {key: key.rpartition("-")[2] for key in by_id() if key.rpartition("-")[0] in by_id()}
    own = [key for key, into in translations.items() if into == language]
    return [by_id()[key] for key in (*own, *(key for key in by_id() if key not in translations))]


def _read(file: Path) -> WordDeck:
    """A file's cell is its text, or a table if it has more."""
    written = msgspec.toml.decode(file.read_bytes())
    rows = msgspec.convert(written["entries"], list[list[str | Cell]])
    details = [Entry(cells=tuple(Cell(cell) if isinstance(cell, str) else cell for cell in row)) for row in rows]
    deck = msgspec.convert(written | {"entries": [entry.words for entry in details]}, WordDeck)
    return replace(deck, id=file.stem, details=tuple(details)).typed().on_the_wire()
