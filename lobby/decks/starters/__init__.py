"""The decks that come with the server, a file each. A file's name is its deck's id."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lobby.protocol.decks import Cell, Entry, WordDeck


@cache
def by_id() -> dict[str, WordDeck]:
    files = sorted(Path(__file__).parent.glob("*.toml"), key=lambda file: file.stem)
    return {file.stem: _read(file) for file in files}


def _read(file: Path) -> WordDeck:
    """A file's cell is its text, or a table if it has more."""
    written = msgspec.toml.decode(file.read_bytes())
    rows = msgspec.convert(written["entries"], list[list[str | Cell]])
    details = [Entry(cells=tuple(Cell(cell) if isinstance(cell, str) else cell for cell in row)) for row in rows]
    deck = msgspec.convert(written | {"entries": [entry.words for entry in details]}, WordDeck)
    return replace(deck, id=file.stem, details=tuple(details)).typed().on_the_wire()
