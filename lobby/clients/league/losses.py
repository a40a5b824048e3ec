"""Saves the games that each competitor lost, as a file of records that `gofish replay` reads."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from game.record import record_of
from lobby.clients.league.referee import Played


class Losses:
    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        """Empties each competitor's file, so that an earlier run's games aren't taken for this one's."""
        self._names = names
        self._files: list[Path] = []
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            stem = re.sub(r"[^\w.-]+", "_", name)
            while any(stem.casefold() == file.stem.casefold() for file in self._files):
                stem += "_"
            self._files.append(folder / f"{stem}.jsonl")
            self._files[-1].write_bytes(b"")

    def add(self, played: Played) -> None:
        """A game that a retired competitor never sat down to has nothing to teach it, and is left out."""
        record = msgspec.json.encode(record_of(played.game, [self._names[competitor] for competitor in played.seats]))
        for seat, share in enumerate(played.shares()):
            if not share and played.forfeits.get(seat, True):
                with self._files[played.seats[seat]].open("ab") as file:
                    file.write(record + b"\n")
