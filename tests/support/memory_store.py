"""The journal's store, in dictionaries."""

from lobby.storage.journal import formats
from lobby.storage.journal.formats import Stored

ROOMS_A_PAGE = 3


class MemoryStore:
    def __init__(self):
        self.rooms = {}
        self.replies = []
        self.quarantined = {}
        self.finished = []
        self.answers = []
        self.results = {}
        self.labels = {}
        self._last_batch = 0

    async def load_replies(self):
        self._last_batch = 0  # As taking the lease does.
        return list(self.replies)

    async def load_rooms(self, after):
        return [self.rooms[code] for code in sorted(self.rooms) if code > after][:ROOMS_A_PAGE]

    async def commit(self, batch):
        if batch.number > self._last_batch:
            self._last_batch = batch.number
            self.apply(batch)

    def apply(self, batch):
        self.quarantined |= batch.quarantined
        for code in (*batch.quarantined, *batch.closed):
            self.rooms.pop(code, None)
        for row in batch.snapshots:
            self.rooms[row.code] = Stored(row.code, formats.FORMAT, row.text, [])
        for row in batch.entries:
            self.rooms[row.code].entries.append((row.number, row.text))
        self.replies += batch.replies
        self.finished += batch.finished
        self.answers += batch.answers
        self.results |= {each.id: each for each in batch.results}
        self.labels |= {(each.replay, each.seat): each.name for each in batch.labels}

    def names_in(self, match):
        """As its replay shows them."""
        return [self.labels.get((match.replay, seat), name) for seat, name in enumerate(match.names)]
