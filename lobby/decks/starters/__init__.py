"""The decks that come with the server, a file each. A file's name is its deck's id."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lobby.protocol.decks import WordDeck


@cache
def by_id() -> dict[str, WordDeck]:
    files = sorted(Path(__file__).parent.glob("*.toml"), key=lambda file: file.stem)
    return {file.stem: replace(msgspec.toml.decode(file.read_bytes(), type=WordDeck), id=file.stem) for file in files}
