"""Every use of uvicorn's private parts. pyproject.toml bounds its version."""

import asyncio
import sys
from typing import Any

from gofish_site.server import connection
from lobby.realtime.consumers.limits import LINGER_SECONDS, MAX_UNSENT_BYTES
from lobby.realtime.consumers.transport import Transport


class UvicornTransport(Transport):
    closed = (OSError, RuntimeError)

    def __init__(self, scope: Any, send: Any, protocol: Any) -> None:
        super().__init__(scope, send)
        self._tcp: asyncio.Transport = protocol.transport
        # Past the high-water mark `send` would wait, and the frames behind it would pile up uncounted.
        protocol.pause_writing = self._tcp.abort
        if not self._tcp.is_closing():
            self._tcp.set_write_buffer_limits(2 * MAX_UNSENT_BYTES)

    def unsent_bytes(self) -> int:
        return self._tcp.get_write_buffer_size()

    def is_shutdown(self, disconnect: dict[str, Any]) -> bool:
        return disconnect.get("code") == 1012 and "reason" not in disconnect  # A client's close has a reason.

    def abort_soon(self) -> None:
        if self.unsent_bytes() or not self._tcp.is_closing():
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._tcp.abort)


def patch_uvicorn() -> None:
    """Call this at the lifespan's start, by when uvicorn has imported the protocols that it was told to use."""
    modules = [module for name, module in sys.modules.items() if name.startswith("uvicorn.protocols.")]
    classes = {each for module in modules for each in vars(module).values() if hasattr(each, "run_asgi")}
    if not classes:
        raise RuntimeError("the limits on connections can be enforced only under daphne or uvicorn")
    for each in classes:

        def run_asgi(protocol: Any, *arguments: Any, original: Any = each.run_asgi) -> Any:
            connection.record(protocol.scope, protocol, UvicornTransport)
            return original(protocol, *arguments)

        each.run_asgi = run_asgi
