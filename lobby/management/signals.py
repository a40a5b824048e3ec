"""Running a command's coroutine until it ends or is told to stop."""

import asyncio
import signal
from collections.abc import Awaitable
from contextlib import ExitStack, suppress


async def until_signalled(work: Awaitable[object]) -> None:
    """Ctrl-C or SIGTERM cancels the work, so that it can clean up. A second signal has its usual effect."""
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)

    def stop(*_: object) -> None:
        handlers.close()
        loop.call_soon_threadsafe(task.cancel)

    with ExitStack() as handlers, suppress(asyncio.CancelledError):
        for number in (signal.SIGINT, signal.SIGTERM):
            previous = signal.signal(number, stop)  # Not `loop.add_signal_handler`, which Windows lacks.
            handlers.callback(signal.signal, number, previous)
        await task
