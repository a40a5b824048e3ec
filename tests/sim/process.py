"""The real `CommitLoop` as a process that can be killed at any instant, on a disk that takes time and can fail."""

from lobby.storage.journal.batch import StoreFailed
from lobby.storage.journal.commit_loop import RETRY_MS, CommitLoop
from tests.sim.world import Sleep, Task


class Disk:
    """Wraps a store. A write lands halfway through its time, so a crash can fall on either side of it."""

    def __init__(self, store, half_ms):
        self.store = store
        self.half_ms = half_ms
        self.down = False
        self.false_alarms = 0
        """So many of the next commits are stored, and then reported to have failed."""

    async def load_replies(self):
        await self._reach()
        return await self.store.load_replies()

    async def load_rooms(self, after):
        return await self.store.load_rooms(after)

    async def commit(self, batch):
        await self._reach()
        await self.store.commit(batch)
        await Sleep(self.half_ms())
        if self.false_alarms:
            self.false_alarms -= 1
            raise StoreFailed("the connection was lost")

    async def _reach(self):
        await Sleep(self.half_ms())
        if self.down:
            raise StoreFailed("the database is down")


class Process:
    """What the worker does with asyncio: recover, then advance whenever there is an input or a deadline."""

    def __init__(self, world, policy, rng, disk, publish):
        self.commit_loop = CommitLoop(policy, rng, disk, clock=lambda: world.now, sleep=Sleep, publish=publish)
        self.serving = False
        self.task = Task(world, self._run())

    def offer(self, message):
        assert self.commit_loop.offer(message)
        self.task.wake()

    def kill(self):
        self.serving = False
        self.task.kill()

    async def _run(self):
        while not self.serving:
            try:
                await self.commit_loop.recover()
                self.serving = True
            except StoreFailed:
                await Sleep(RETRY_MS)
        while True:
            if delay_ms := self.commit_loop.delay_ms():
                await Sleep(delay_ms)
            await Sleep(self.commit_loop.wait_ms(), lightly=not self.commit_loop.inbox)
            await self.commit_loop.advance()
