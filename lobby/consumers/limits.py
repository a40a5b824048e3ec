"""What one socket, and all the sockets of one process, may take."""

from dataclasses import dataclass

from lobby.core.rate_limit import Rate

MAX_FRAME_BYTES = 16 * 1024
MAX_UNSENT_BYTES = 1024 * 1024
MAX_BODY_BYTES = 256 * 1024
"""Of an HTTP request. The largest is a form."""
FIRST_MESSAGE_SECONDS = 20
LINGER_SECONDS = 2
"""How long a closed socket has to take what is still unsent."""
FRAME_RATE = Rate(burst=200, per_second=20)
"""Past this, frames are refused. A socket that runs up a debt of another whole burst is closed."""
BYTES_PER_FRAME = 256
"""A command counts as one more frame for each of these: cleaning long text is slow, and every room waits."""
MAX_TYPED_NICKNAME = 1000
"""Code points that are looked at."""
ASK_REFUND = 2
"""An accepted ask pays for itself and one frame more, which covers the commands between games."""


@dataclass(frozen=True)
class SocketLimits:
    in_all: int = 10_000
    per_address: int | None = 200
