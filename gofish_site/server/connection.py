"""The server's own connection, carried in the ASGI scope.

ASGI has no way to ask how much output a client has left unread, or to drop it, and a server may rewrite the client's
address from forged headers. The limits depend on all three. So daphne and uvicorn are patched to record the connection
before they call any middleware, and it is found whatever wraps `send`.
"""

import weakref
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from lobby.realtime.consumers.transport import Transport

_KEY = "gofish.connection"


class Connection(NamedTuple):
    peer: tuple[str, int] | None
    secure: bool
    protocol: weakref.ref[Any]
    """Weak, because the protocol may hold the scope, and a cycle would wait for a full garbage collection."""
    transport: Callable[[Any, Any, Any], Transport]


def record(scope: Any, protocol: Any, transport: Callable[[Any, Any, Any], Transport]) -> None:
    secure = scope.get("scheme") in ("https", "wss")
    scope[_KEY] = Connection(scope.get("client"), secure, weakref.ref(protocol), transport)


def connection_of(scope: Any) -> Connection:
    if _KEY not in scope:
        hint = f"use daphne, or uvicorn with lifespan events, and have middleware keep the scope's {_KEY}"
        raise RuntimeError(f"the limits on this connection can't be enforced: {hint}")
    return cast(Connection, scope[_KEY])


def transport_of(scope: Any, send: Any) -> Transport:
    connection = connection_of(scope)
    return connection.transport(scope, send, connection.protocol())
