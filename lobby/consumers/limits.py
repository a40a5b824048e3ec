"""What one socket, and all the sockets of one process, may take."""

from dataclasses import dataclass

from lobby.core.policy import Rate

MAX_FRAME_BYTES = 16 * 1024
MAX_UNSENT_BYTES = 1024 * 1024
FIRST_MESSAGE_SECONDS = 20
FRAME_RATE = Rate(burst=200, per_second=20)
"""Past this, frames are refused. A socket that runs up a debt of another whole burst is closed."""
ASK_REFUND = 2
"""An accepted ask pays for itself and one frame more, which covers the commands between games."""


@dataclass(frozen=True)
class SocketLimits:
    in_all: int = 10_000
    per_address: int | None = 200
