"""Spaces commits apart on a busy server, so that more moves share the fixed cost of each.

Waiting only helps if other rooms are likely to move meanwhile. So the spacing grows with the number of rooms that
changed lately, and not with the number of moves: a few tables are never slowed, however fast they play.
"""

from collections.abc import Iterable

WINDOW_MS = 100
MS_A_ROOM = 0.2
"""A move takes longer than this, so tables that play flat out fill the spacing with work."""
LONGEST_SPACING_MS = 25


class CommitDelay:
    def __init__(self, ms_a_room: float = MS_A_ROOM) -> None:
        self._ms_a_room = ms_a_room
        self._rooms: set[str] = set()
        self._window_began = self._committed_at = self._spacing = 0

    def note_commit(self, codes: Iterable[str], now: int) -> None:
        if not 0 <= (age := now - self._window_began) < WINDOW_MS:
            busy_rooms = len(self._rooms) if age < 2 * WINDOW_MS else 0
            self._spacing = min(LONGEST_SPACING_MS, int(busy_rooms * self._ms_a_room))
            self._rooms, self._window_began = set(), now
        self._rooms.update(codes)
        self._committed_at = now

    def remaining_ms(self, now: int) -> int:
        return max(0, self._spacing - abs(now - self._committed_at))
