"""A `Table` whose writes and frames take time, so that things can happen in the middle of them."""

from collections import defaultdict

from tests.sim.process import Disk, Process
from tests.sim.world import World
from tests.support.table import Table, finish

STORED_MS = 10
"""From a step until its write has landed."""
PUBLISHED_MS = 20
DELIVERED_MS = 30
PATIENCE_MS = 60_000


class SlowTable(Table):
    def __init__(self, seed=0, store=None, **policy):
        self.world = World()
        self.process = None
        self._in_flight = []
        super().__init__(seed, store, **policy)

    @property
    def now(self):
        return self.world.now

    @now.setter
    def now(self, value):
        self.world.now = value

    def restart(self, down_seconds=0):
        """Kill the process wherever it is, and the frames that it had sent with it."""
        if self.process:
            self.process.kill()
        self._in_flight = []
        self.wait(down_seconds)
        self.mail, self.groups = {}, defaultdict(set)
        self.disk = Disk(self.store, lambda: STORED_MS)
        self.process = Process(self.world, self.policy, self.rng, self.disk, self._send)
        self.commit_loop = self.process.commit_loop
        self.state = self.commit_loop.manager.state
        self.settle()

    def offer(self, *inputs):
        """No time passes, so nothing comes of them yet."""
        for message in inputs:
            self.process.offer(message)

    def submit(self, *inputs):
        self.offer(*inputs)
        self.settle()

    def settle(self):
        assert self.world.run(PATIENCE_MS, until=lambda: self.process.task.idle and not self._in_flight), "it is stuck"

    def wait(self, seconds):
        self.world.run(round(seconds * 1000))

    def wait_until(self, moment):
        assert moment >= self.now
        self.world.run(moment - self.now)

    async def _send(self, deliveries):
        if deliveries:
            self._in_flight.append(deliveries)
            self.world.after(DELIVERED_MS - PUBLISHED_MS, self._arrive, self._in_flight)

    def _arrive(self, in_flight):
        if in_flight is self._in_flight:
            finish(self._publish(in_flight.pop(0)))
