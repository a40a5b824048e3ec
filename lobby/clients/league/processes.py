"""Starts competitors' processes, sends them requests, and kills those that take too long.

The time limit is on CPU time, so a busy machine makes nobody late. One thread watches every process from outside, which
needs no signals, and works even on code that never lets Python switch threads.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec
import psutil

from game.view import SeatView
from lobby.clients.league.competitors import Competitor
from lobby.clients.league.messages import Chose, Decide, Failure, FailureKind, Load, Loaded, Reply, Running
from lobby.clients.strategies import Source

LOAD_FACTOR = 10
"""An import may take this many times as long as an ask."""
IDLE_SECONDS = 2
"""How much longer than its limit a request may last if it uses no CPU at all, as when it sleeps."""
SLOWDOWN = 50
"""A process that gets one part in this many of a core is taken to be working, not sleeping."""
TICK_SECONDS = 0.1
MANY_PROCESSES = 64
"""Beyond this, a competitor keeps only one idle process. Each holds two open files here, and macOS allows 256."""

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # The order of a set of strings depends on it.
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    # Numerical libraries would start a thread a core in every process, and their spinning counts as CPU time.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_decode = msgspec.json.Decoder(Reply).decode
_Expected = TypeVar("_Expected", Loaded, Chose)


class Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


@dataclass
class _Timer:
    limit: float
    ticks: int = 0
    """Counted, not read from a clock, so that time for which the machine was suspended is left out."""
    cpu_at_start: float = 0
    expired: bool = False


class CompetitorProcess:
    def __init__(self, competitor: Competitor, timeout: float) -> None:
        self.alive = True
        self.deals_seen: set[int] = set()
        self._competitor, self._timeout = competitor, timeout
        self._home = self._place = ""
        self._timer: _Timer | None = None
        self._lock = threading.RLock()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lobby.clients.league.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )

    def load(self, seed: int) -> None:
        """Import the competitor afresh. Raises `Failed`."""
        self._home = self._request(Load(self._competitor.player, seed), Loaded, self._timeout * LOAD_FACTOR).place

    def decide(self, view: SeatView, seed: int | None) -> Chose:
        """Raises `Failed`."""
        chose = self._request(Decide(view, seed), Chose, self._timeout)
        if chose.cpu_seconds > self._timeout:  # It finished between two ticks, and luck mustn't decide.
            self.kill()
            raise Failed(self._late(self._timeout))
        return chose

    def failure(self, kind: FailureKind, reason: str) -> Failure:
        return Failure(kind, self._place, reason)

    def tick(self) -> None:
        with self._lock:
            if (timer := self._timer) is None:
                return
            timer.ticks += 1
            if timer.ticks == 2:  # Measuring is slow, and most requests that meet one tick are over before the next.
                timer.cpu_at_start = self._cpu_seconds()
            elif timer.ticks > 2:
                cpu = self._cpu_seconds() - timer.cpu_at_start
                if cpu > timer.limit or timer.ticks * TICK_SECONDS > timer.limit + IDLE_SECONDS + cpu * SLOWDOWN:
                    timer.expired = True
                    self.kill()

    def kill(self) -> None:
        """End the process and whatever it started. A thread that is waiting for its reply then reads the pipe's end."""
        with self._lock:
            if not self.alive:
                return
            self.alive = False
            for process in self._tree():
                with suppress(psutil.Error):
                    process.kill()
            if sys.platform != "win32":  # The group also holds those whose parent has already gone.
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # Leaving the block closes the pipes and waits.
            pass

    def _request(self, request: Load | Decide, expected: type[_Expected], limit: float) -> _Expected:
        self._place = self._home
        timer = self._timer = _Timer(limit)
        reply = self._exchange(request)
        with self._lock:
            self._timer = None
        if timer.expired:
            raise Failed(self._late(limit))
        if isinstance(reply, expected):
            return reply
        if not isinstance(reply, Failure):
            self.kill()
            reply = self.failure("exit", f"its process ended with status {self._process.wait()}")
        raise Failed(reply)

    def _exchange(self, request: Load | Decide) -> Reply | None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError, msgspec.DecodeError):
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()
            while isinstance(reply := _decode(self._process.stdout.readline()), Running):
                self._place = reply.place
            return reply
        return None

    def _late(self, limit: float) -> Failure:
        return self.failure("timeout", f"timed out: it took more than {limit:g} s")

    def _tree(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's Python is itself a child of the process that was started."""
        try:
            root = psutil.Process(self._process.pid)
            return [root, *root.children(recursive=True)]
        except psutil.Error:
            return []

    def _cpu_seconds(self) -> float:
        seconds = 0.0
        for process in self._tree():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
        return seconds


class Pool:
    """Lends out processes, and starts another whenever none will do. Each only ever runs one competitor."""

    def __init__(self, competitors: Sequence[Competitor], timeout: float) -> None:
        self._competitors, self._timeout = competitors, timeout
        self._idle: defaultdict[int, list[CompetitorProcess]] = defaultdict(list)
        self._all: set[CompetitorProcess] = set()
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def take(self, competitor: int, seed: int, deals: Sequence[int] = ()) -> CompetitorProcess:
        """A process in which the competitor has just been imported. Raises `Failed`.

        It has seen none of `deals`: each is played from every seat, and cards can be kept in any other module.
        """
        with self._lock:
            if self._stopped.is_set():
                raise CancelledError("the pool has been stopped")
            process = next((each for each in self._idle[competitor] if each.deals_seen.isdisjoint(deals)), None)
            is_new = process is None
            if process is None:
                self._all.add(process := CompetitorProcess(self._competitors[competitor], self._timeout))
            else:
                self._idle[competitor].remove(process)
            if isinstance(self._competitors[competitor].player, Source):  # Our own bots keep nothing.
                process.deals_seen.update(deals)
        try:
            if is_new:  # A first import differs from later ones: NumPy, say, isn't yet there to be seeded.
                process.load(seed)
            process.load(seed)
        except Failed:
            process.kill()
            self.give_back(competitor, process)
            raise
        return process

    def give_back(self, competitor: int, process: CompetitorProcess) -> None:
        with self._lock:
            if process.alive:
                self._idle[competitor].append(process)
                if len(self._idle[competitor]) == 1 or len(self._all) <= MANY_PROCESSES:
                    return
                process = self._idle[competitor].pop(0)  # The oldest is likeliest to have seen the next deals.
            self._all.remove(process)
        process.close()

    def stop(self) -> None:
        """Kill every process, which frees the threads that are waiting for one."""
        with self._lock:
            self._stopped.set()
            for process in self._all:
                process.kill()

    def close(self) -> None:
        for process in self._all:
            process.close()

    def _watch(self) -> None:
        while not self._stopped.wait(TICK_SECONDS):
            with self._lock:
                processes = list(self._all)
            for process in processes:
                process.tick()
