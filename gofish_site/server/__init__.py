"""Starting and stopping a web process, and the ASGI middleware in front of Django."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

ASGIApp: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]
