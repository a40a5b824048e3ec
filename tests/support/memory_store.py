"""The journal's store, in dictionaries."""

from lobby.core.policy import KEPT_ANSWERS
from lobby.journal import formats
from lobby.journal.formats import StoredRoom


class MemoryStore:
    def __init__(self):
        self.rooms = {}
        self.answers = {}
        self.set_aside = {}
        self.finished = []
        self._last_batch = 0

    async def load(self):
        self._last_batch = 0  # As taking the lease does.
        return list(self.rooms.values()), sorted(self.answers.values(), key=lambda answer: (answer.at, answer.number))

    async def commit(self, batch):
        if batch.number > self._last_batch:
            self._last_batch = batch.number
            self.apply(batch)

    def apply(self, batch):
        self.set_aside |= batch.set_aside
        for code in (*batch.set_aside, *batch.closed):
            self.rooms.pop(code, None)
        for row in batch.snapshots:
            self.rooms[row.code] = StoredRoom(row.code, formats.FORMAT, row.text, [])
        for row in batch.entries:
            self.rooms[row.code].entries.append((row.number, row.text))
        self.answers |= {(answer.player, answer.number % KEPT_ANSWERS): answer for answer in batch.answers}
        self.finished += batch.finished
