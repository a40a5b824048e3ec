"""A room's recent events, kept so that a returning viewer can catch up.

As objects they would be most of a room's memory, and all but the latest are seldom read. So those are kept as
compressed JSON, which also makes a snapshot a third of the size.
"""

import zlib
from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.cards import Card
from lobby.core.limits import KEPT_CHAT_LINES, KEPT_EVENTS
from lobby.core.mismatch import Mismatch
from lobby.protocol.events import Event, Said

BLOCK = 16
"""So many events are encoded together."""
ERASED = "…"
"""In place of a line of chat."""


class Logged(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    event: Event
    """As anyone may see it."""
    author: int = 0
    """The `entered` of the member who drew these cards, or said this."""
    secret: tuple[Card, ...] = ()
    """The cards drawn, which only the author is shown."""


_from_json = msgspec.json.Decoder(list[Logged]).decode


class History(Struct):
    seq: int = 0
    recent: list[Logged] = []
    """The latest events, without gaps, ending with number `seq`. They add up until a snapshot compacts them."""
    older_chat: list[Logged] = []
    blocks: list[bytes] = []
    """The events just before `recent`. With those there are at least `KEPT_EVENTS`, if the room has had so many."""
    checksum: int = 0
    """Of the blocks, so that recovery finds a damaged one without reading them."""

    def __post_init__(self) -> None:
        self.verify()

    @property
    def next(self) -> int:
        return self.seq + 1

    def add(self, event: Event, author: int = 0, secret: tuple[Card, ...] = ()) -> None:
        self.seq = event.seq
        self.recent.append(Logged(event, author, secret))

    def compact(self) -> None:
        """Encode all but the latest events, and forget the oldest. What is read from the history stays the same."""
        while len(self.recent) >= 2 * BLOCK:
            self.blocks.append(_encode(self.recent[:BLOCK]))
            del self.recent[:BLOCK]
            if len(self.blocks) * BLOCK >= KEPT_EVENTS and _may_hold_chat(oldest := self.blocks.pop(0)):
                self.older_chat = _latest_chat(self.older_chat + _decode(oldest))
        self.checksum = self._checksum_of_blocks()

    def after(self, seq: int) -> list[Logged]:
        """All that is kept of what came after event `seq`."""
        lines, wanted = self.recent, self.seq - seq
        if wanted > len(lines):
            lines = self._without_gaps()
        if self.reaches(seq):
            return lines[len(lines) - wanted :]
        chat = _latest_chat(self.older_chat + lines[:-KEPT_EVENTS])
        return [line for line in chat if line.event.seq > seq] + lines[-KEPT_EVENTS:]

    def reaches(self, seq: int) -> bool:
        """Whether every event after `seq` is still kept."""
        return self.seq - seq <= min(KEPT_EVENTS, len(self.blocks) * BLOCK + len(self.recent))

    def anonymize_chat(self, author: int) -> None:
        """Take a leaver's name off their chat."""
        self._edit_chat(lambda lines: _anonymized(lines, author))

    def has_leavers_chat(self) -> bool:
        return any(map(_typed_by_a_leaver, self.older_chat + self._without_gaps()))

    def erase_leavers_chat(self) -> None:
        self._edit_chat(_erased)

    def verify(self) -> None:
        if [line.event.seq for line in self.recent] != list(range(self.next - len(self.recent), self.next)):
            raise Mismatch("the events aren't numbered in order")
        if self.checksum != self._checksum_of_blocks():
            raise Mismatch("the older events are damaged")

    def _edit_chat(self, edit: Callable[[list[Logged]], list[Logged]]) -> None:
        self.older_chat, self.recent = edit(self.older_chat), edit(self.recent)
        self.blocks = [_encode(edit(_decode(block))) if _may_hold_chat(block) else block for block in self.blocks]
        self.checksum = self._checksum_of_blocks()

    def _checksum_of_blocks(self) -> int:
        """It starts from the number of their last event, so it also shows a gap between them and `recent`."""
        return zlib.crc32(b"".join(self.blocks), self.seq - len(self.recent)) if self.blocks else 0

    def _without_gaps(self) -> list[Logged]:
        return [line for block in self.blocks for line in _decode(block)] + self.recent


def _encode(lines: list[Logged]) -> bytes:
    return zlib.compress(msgspec.json.encode(lines), level=1)


def _decode(block: bytes) -> list[Logged]:
    return _from_json(zlib.decompress(block))


def _may_hold_chat(block: bytes) -> bool:
    return b'"said"' in zlib.decompress(block)


def _latest_chat(lines: list[Logged]) -> list[Logged]:
    return [line for line in lines if isinstance(line.event, Said)][-KEPT_CHAT_LINES:]


def _anonymized(lines: list[Logged], author: int) -> list[Logged]:
    return [
        Logged(replace(line.event, name=None, colour=None))
        if line.author == author and isinstance(line.event, Said)
        else line
        for line in lines
    ]


def _typed_by_a_leaver(line: Logged) -> bool:
    said = line.event
    return isinstance(said, Said) and said.name is None and said.phrase is None and said.text != ERASED


def _erased(lines: list[Logged]) -> list[Logged]:
    return [Logged(replace(line.event, text=ERASED)) if _typed_by_a_leaver(line) else line for line in lines]
