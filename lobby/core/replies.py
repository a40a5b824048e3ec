"""The replies to players' latest commands, by idempotency key, so that a command sent again acts once."""

from collections import OrderedDict

from msgspec import Struct

from lobby.core.limits import KEPT_REPLIES, MAX_REPLIES, REPLY_LIFE_MS
from lobby.core.room.state import PlayerId
from lobby.protocol.refusals import Code


class Reply(Struct, frozen=True, gc=False, array_like=True):
    player: PlayerId
    number: int
    """Counts this player's replies."""
    at: int
    id: str
    code: Code | None


class ReplyCache:
    def __init__(self) -> None:
        self._players: OrderedDict[PlayerId, dict[str, Reply]] = OrderedDict()  # Least recently used first.
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def find(self, player: PlayerId, command_id: str) -> Reply | None:
        return self._players.get(player, {}).get(command_id)

    def add(self, player: PlayerId, command_id: str, code: Code | None, now: int) -> Reply:
        kept = self._players.get(player)
        # Recovery sorts replies by time, so a reply's time never goes back, even if the clock does.
        number, at = (_latest(kept).number + 1, max(now, _latest(kept).at)) if kept else (0, now)
        reply = Reply(player, number, at, command_id, code)
        self.keep(reply)
        return reply

    def keep(self, reply: Reply) -> None:
        kept = self._players.setdefault(reply.player, {})
        self._players.move_to_end(reply.player)
        self._count -= len(kept)
        kept.pop(reply.id, None)
        kept[reply.id] = reply
        if len(kept) > KEPT_REPLIES:
            del kept[next(iter(kept))]
        self._count += len(kept)
        if self._count > MAX_REPLIES:
            self._evict_oldest_player()

    def expire(self, now: int) -> None:
        while self._players and _latest(next(iter(self._players.values()))).at < now - REPLY_LIFE_MS:
            self._evict_oldest_player()

    def _evict_oldest_player(self) -> None:
        self._count -= len(self._players.popitem(last=False)[1])


def _latest(kept: dict[str, Reply]) -> Reply:
    return next(reversed(kept.values()))
