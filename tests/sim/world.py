"""A virtual clock, and coroutines that run on it. Nothing here reads real time, so a run depends only on its seed."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple


class World:
    def __init__(self, now=1_000_000):
        self.now = now
        self._agenda = []
        self._order = count()

    def after(self, ms, action, *arguments):
        heappush(self._agenda, (self.now + ms, next(self._order), action, arguments))

    def run(self, ms, until=lambda: False):
        """Let this much time pass, or less if `until` comes true first. Returns whether it did."""
        end = self.now + ms
        while not until():
            if not self._agenda or self._agenda[0][0] > end:
                self.now = end
                return False
            when, _, action, arguments = heappop(self._agenda)
            self.now = max(self.now, when)
            action(*arguments)
        return True


class Sleep(NamedTuple):
    ms: int
    lightly: bool = False
    """So that `Task.wake` ends it early."""

    def __await__(self):
        yield self


class Task:
    def __init__(self, world, coroutine):
        self._world = world
        self._coroutine = coroutine
        self._sleep = None
        self._resume(None)

    @property
    def idle(self):
        return self._sleep is not None and self._sleep.lightly

    def wake(self):
        if self.idle:
            self._sleep_for(Sleep(0))

    def kill(self):
        self._sleep = None
        self._coroutine.close()

    def _resume(self, ended):
        if ended is self._sleep:
            self._sleep_for(self._coroutine.send(None))

    def _sleep_for(self, sleep):
        self._sleep = sleep
        self._world.after(sleep.ms, self._resume, sleep)
