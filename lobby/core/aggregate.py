"""What the journal needs of any state that it stores.

The server is event-sourced. An aggregate is a piece of state with a code of its own, such as a room. It changes only by
entries, which the journal stores, so its latest snapshot and the entries since then are enough to rebuild it.
"""

from typing import Any, Protocol


class Mismatch(ValueError):
    """Something stored that can't have happened."""


class Aggregate(Protocol):
    code: str
    entries: int
    """How many entries made this state."""
    closed: bool

    def verify(self) -> None:
        """Raises `Mismatch` if this state, just rebuilt from storage, contradicts itself."""


class JournalEntry(Protocol):
    def replay(self, aggregate: Any, /) -> None:
        """Raises if the aggregate is in a state that this entry can't follow."""
