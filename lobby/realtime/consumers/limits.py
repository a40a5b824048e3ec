"""The limits on what one connection may send, and may leave unread."""

from lobby.core.rate_limit import Rate

MAX_FRAME_BYTES = 16 * 1024
MAX_UNSENT_BYTES = 1024 * 1024
MAX_BODY_BYTES = 2 * 1024 * 1024
"""Of an HTTP request. The largest is a workbook, with all of its tabs and formatting."""
FIRST_MESSAGE_SECONDS = 20
LINGER_SECONDS = 2
"""How long a client has to read the remaining output once its socket is closed."""
FRAME_RATE = Rate(burst=200, per_second=20)
"""Past this, frames are refused. A socket that goes over it by another whole burst is closed."""
BYTES_PER_FRAME = 256
"""A command counts as one more frame for each of these: cleaning long text is slow, and every room waits."""
PRACTICE_FRAMES = 20
"""Starting a game of practice counts as so many more, since it reads the database and a whole deck."""
ASK_REFUND = 2
"""Frames given back for an accepted ask: itself, and one more to cover the commands between games."""
