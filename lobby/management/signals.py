"""Running a command's coroutine until it ends or is told to stop."""

import asyncio
import signal
from collections.abc import Awaitable
from contextlib import suppress


async def until_signalled(work: Awaitable[object]) -> None:
    """Ctrl-C or SIGTERM cancels the work, so that it can clean up. A second signal has its usual effect."""
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)

    def restore() -> None:
        for number, handler in previous.items():
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        restore()
        loop.call_soon_threadsafe(task.cancel)

    # Not `loop.add_signal_handler`, which Windows lacks.
    previous = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with suppress(asyncio.CancelledError):
            await task
    finally:
        restore()
