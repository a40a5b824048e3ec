"""Server time."""

import time


def now() -> int:
    """Milliseconds since 1970. Deadlines outlive the process, so this can't be a monotonic clock."""
    return time.time_ns() // 1_000_000
