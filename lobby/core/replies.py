"""The replies to players' latest commands, by idempotency key, so that a command sent again acts once."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from lobby.core.limits import FEWEST_KEPT_REPLIES, FRESH_REPLY_MS, KEPT_REPLIES, MAX_REPLIES, REPLY_LIFE_MS
from lobby.core.room.state import PlayerId
from lobby.protocol.refusals import Code

MOST_EXPIRED_AT_ONCE = 500
"""Players. An hour after a crowd has left, forgetting all of it at once would hold up those who are playing."""


class Reply(Struct, frozen=True, gc=False, array_like=True):
    player: PlayerId
    at: int
    id: str
    code: Code | None


class ReplyCache:
    """When there are too many, each player keeps fewer. Only after that is anyone forgotten altogether."""

    def __init__(self, stored: Iterable[Reply] = ()) -> None:
        """`stored` is oldest first."""
        by_player: defaultdict[PlayerId, dict[str, Reply]] = defaultdict(dict)
        for reply in stored:
            kept = by_player[reply.player]
            kept.pop(reply.id, None)  # An id that was forgotten may have been used again, and is then the newest.
            kept[reply.id] = reply
            if len(kept) > KEPT_REPLIES:
                del kept[next(iter(kept))]
        self._players = OrderedDict(sorted(by_player.items(), key=lambda item: _latest(item[1]).at))
        """Least recently used first."""
        self._count = sum(map(len, self._players.values()))

    def __len__(self) -> int:
        return self._count

    def find(self, player: PlayerId, command_id: str) -> Reply | None:
        return self._players.get(player, {}).get(command_id)

    def add(self, player: PlayerId, command_id: str, code: Code | None, now: int) -> Reply:
        """For an id that `find` didn't find."""
        kept = self._players.setdefault(player, {})
        self._players.move_to_end(player)
        reply = kept[command_id] = Reply(player, now, command_id, code)
        self._count += 1
        share = min(KEPT_REPLIES, max(FEWEST_KEPT_REPLIES, MAX_REPLIES // len(self._players)))
        while len(kept) > share:
            oldest = next(iter(kept.values()))
            if len(kept) <= KEPT_REPLIES and now - oldest.at < FRESH_REPLY_MS:
                break
            del kept[oldest.id]
            self._count -= 1
        if self._count > MAX_REPLIES:
            self._evict_oldest_player()
        return reply

    def amend(self, reply: Reply, code: Code) -> Reply:
        """For one that has been neither stored nor sent."""
        amended = Reply(reply.player, reply.at, reply.id, code)
        if self.find(reply.player, reply.id):
            self._players[reply.player][reply.id] = amended
        return amended

    def expire(self, now: int) -> None:
        for _ in range(min(MOST_EXPIRED_AT_ONCE, len(self._players))):
            if _latest(next(iter(self._players.values()))).at >= now - REPLY_LIFE_MS:
                return
            self._evict_oldest_player()

    def _evict_oldest_player(self) -> None:
        self._count -= len(self._players.popitem(last=False)[1])


def _latest(kept: dict[str, Reply]) -> Reply:
    return next(reversed(kept.values()))
