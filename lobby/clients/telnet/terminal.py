"""Reads and writes lines of text on one telnet connection.

No telnet option is ever offered or accepted. So `nc` is sent nothing but text, nothing waits for a negotiation, and
every client keeps its own echo and line editing, which is what a screen reader follows best.
"""

import asyncio
import logging
import re
import socket
from collections.abc import Callable
from typing import Any, cast

from telnetlib3.server_base import BaseServer
from telnetlib3.stream_reader import TelnetReader
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import DONT, EOF, IP, SB, WONT

from lobby import clock
from lobby.core.rate_limit import TokenBucket
from lobby.protocol.text import characters, clean
from lobby.realtime.consumers.limits import FRAME_RATE, MAX_UNSENT_BYTES

MAX_LINE_BYTES = 4096
_KEEPALIVE = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 30_000}
"""A vanished peer is noticed in half a minute, as a WebSocket's is by its pings. Not every system has all four."""
_LINE_END = re.compile(rb"[\r\n]")
_KEY_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)")
_DISCONNECT_KEYS = (b"\x03", b"\x04")
"""Ctrl-C and Ctrl-D, from the clients that send them as they are."""
_ERASE = ("\b", "\x7f")

logging.getLogger("telnetlib3").setLevel(logging.ERROR)  # Any stranger could fill the log with its warnings.


class _RefusingWriter(TelnetWriter):
    """Refuses every option. telnetlib3's writer accepts most, such as compression and echo, which it leaves to us."""

    def handle_do(self, opt: bytes) -> bool:
        self.iac(WONT, opt)
        return False

    def handle_will(self, opt: bytes) -> None:
        self.iac(DONT, opt)

    def handle_subnegotiation(self, buf: Any) -> None: ...


class Terminal(BaseServer):
    reader: TelnetReader
    writer: TelnetWriter

    def __init__(self, on_connect: Callable[["Terminal"], None]) -> None:
        super().__init__(encoding=False, limit=MAX_LINE_BYTES, writer_factory=_RefusingWriter)
        self._on_connect = on_connect
        self._unread = b""
        self._after_return = False
        self._subnegotiated = 0
        self._line_bucket = TokenBucket(FRAME_RATE, clock.now())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._tcp = cast(asyncio.Transport, transport)
        self._tcp.set_write_buffer_limits(MAX_UNSENT_BYTES)
        self.peer: tuple[str, int] = (transport.get_extra_info("peername") or ("", 0))[:2]
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option in _KEEPALIVE.keys() & vars(socket).keys():
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), _KEEPALIVE[option])
        for key in (IP, EOF):  # The same two keys, as telnet commands.
            self.writer.set_iac_callback(key, lambda _: self.reader.feed_eof())
        self._on_connect(self)

    def begin_negotiation(self) -> None:
        """Does nothing: telnetlib3's negotiation timer raises if the client's own offers arrive before it."""

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.writer.cmd_received == SB:  # telnetlib3 buffers an unfinished subnegotiation without limit.
            self._subnegotiated += len(data)
            if self._subnegotiated > MAX_LINE_BYTES:
                self._tcp.abort()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Stay open to answer the lines already sent, as `nc -N` expects."""
        self.reader.feed_eof()
        return True

    def pause_writing(self) -> None:
        """More than `MAX_UNSENT_BYTES` is waiting for a client that doesn't read."""
        self._tcp.abort()

    def write(self, *lines: str) -> None:
        """All output goes through here, so that no control character reaches the terminal."""
        self.writer.write("".join(f"{clean(line)}\r\n" for line in lines).encode())

    def close(self) -> None:
        if self._tcp.get_write_buffer_size():  # A graceful close would wait for ever on a client that doesn't read.
            self._tcp.abort()
        self.writer.close()

    async def read_line(self) -> str | None:
        """None at the end of the input. Lines are taken no faster than a socket's frames may be."""
        while True:
            await asyncio.sleep(1 / FRAME_RATE.per_second if self._line_bucket.add(-1, clock.now()) < 1 else 0)
            line = await self._next_line()
            if line is None or self._tcp.is_closing():
                return None
            if len(line) <= MAX_LINE_BYTES:
                return _apply_editing_keys(line.decode(errors="replace"))
            self.write("That line was too long, so it was ignored.")

    async def _next_line(self) -> bytes | None:
        """Ended by CR LF, CR NUL, CR or LF. A line that is too long is cut short, but stays over the limit."""
        while True:
            if self._after_return and self._unread:
                self._unread, self._after_return = self._unread[self._unread[0] in b"\n\0" :], False
            if self._unread.startswith(_DISCONNECT_KEYS):
                return None
            if end := _LINE_END.search(self._unread):
                line, self._unread = self._unread[: end.start()], self._unread[end.end() :]
                self._after_return = end[0] == b"\r"
                return line
            try:
                more = await self.reader.read(MAX_LINE_BYTES)
            except OSError:
                return None
            if not more:
                line, self._unread = self._unread, b""
                return line or None
            self._unread = self._unread[: MAX_LINE_BYTES + 1] + more


def _apply_editing_keys(typed: str) -> str:
    """The line as it looks on the player's screen: some clients send each backspace and arrow key."""
    kept: list[str] = []
    for character in characters(_KEY_SEQUENCE.sub("", typed)):
        if character in _ERASE:
            del kept[-1:]
        else:
            kept.append(character)
    return clean("".join(kept))
