"""Runs a program that parses an untrusted file: a few at a time, at low priority, under caps on time and memory.

A small file can keep a parser busy for minutes, fill the memory or crash it, and a thread can't be stopped. The limits
on HTTP requests bound how many callers wait here.
"""

import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from threading import BoundedSemaphore
from time import monotonic

import psutil

AT_ONCE = 2
CPU_SECONDS = 10
WALL_SECONDS = 45
"""Far more than `CPU_SECONDS`, since on a busy machine the program gets only a share of a processor."""
MAX_MEMORY_BYTES = 1024**3
"""Decoding the largest WebP takes about 800 MB."""
TOO_LARGE = 3
"""The exit status of a program that sees for itself that its file is too much work."""
_POLL_SECONDS = 0.02
if sys.platform == "win32":
    _PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _PRIORITY = 5
_running = BoundedSemaphore(AT_ONCE)


class Failed(Exception):
    """The program crashed, or ended with an error."""


class OverLimit(Failed):
    """It needed too much time or memory."""


def run(module: str, request: bytes) -> bytes:
    """What the program writes, given `request` to read. Both are files: a pipe would take the GIL for every 4 KiB."""
    command = [sys.executable, "-P", "-m", module]
    without_secrets = {name: value for name, value in os.environ.items() if not name.upper().startswith("GOFISH_")}
    with _running, TemporaryFile() as given, TemporaryFile() as result:
        given.write(request)
        given.seek(0)
        with psutil.Popen(command, stdin=given, stdout=result, stderr=subprocess.DEVNULL, env=without_secrets) as child:
            try:
                status = _supervise(child)
            finally:
                with suppress(psutil.Error):
                    child.kill()
        if status:
            raise OverLimit if status == TOO_LARGE else Failed
        result.seek(0)
        return result.read()


def _supervise(child: psutil.Popen) -> int:
    """Returns its exit status. The caps are polled, because Windows has no rlimits and macOS ignores that on memory."""
    deadline = monotonic() + WALL_SECONDS
    with suppress(psutil.Error):
        child.nice(_PRIORITY)
        if sys.platform == "linux":  # So that it ends even if the server is killed first.
            child.rlimit(psutil.RLIMIT_CPU, (WALL_SECONDS, WALL_SECONDS))
    while True:
        with suppress(psutil.Error):  # It has just ended.
            seconds, memory = sum(child.cpu_times()[:2]), child.memory_info().rss
            if seconds >= CPU_SECONDS or memory > MAX_MEMORY_BYTES or monotonic() > deadline:
                raise OverLimit
        with suppress(psutil.TimeoutExpired):
            return child.wait(_POLL_SECONDS) or 0
