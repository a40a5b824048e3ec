"""The bodies of uploads, which may be far larger than any other request's.

Each goes to a temporary file as it arrives, and Django is given it only once it has its turn. Together they are bounded
for each address and for the process, and that is also the bound on how many can wait.
"""

import asyncio
import json
from collections import Counter
from contextlib import closing, suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import Any, ClassVar

from django.conf import settings

from gofish_site.server import ASGIApp, refusals
from lobby import clock
from lobby.core.rate_limit import Rate, RateLimiter
from lobby.decks.media import wording
from lobby.decks.media.limits import MAX_DECK_FILE_BYTES, MAX_PICTURE_BYTES, MIB, Reason
from lobby.realtime import metrics

SCOPE_KEY = "gofish.upload"
FORM_BYTES = 64 * 1024
"""For the rest of the form, beside its file."""
HELD_BYTES = 2048 * MIB
FAIR_SHARE_BYTES = 64 * MIB
"""What one editor sends at once. An address can have more only while half of the room stays free for the others."""
LEAST_BYTES = 4 * MIB
"""What any upload counts as while it is held, since it takes a connection and a file."""
RATE = Rate(burst=4096 * MIB, per_second=MIB)
"""Bytes from an address. The burst is some 800 photos."""
BYTES_A_SECOND = 100 * MIB
"""Of all uploads together. At full speed, thirty from a proxy would make every turn of the event loop slow."""
IDLE_SECONDS = 60
"""As in daphne. uvicorn would keep the room of a phone that fell asleep for ever."""
DRAIN_SECONDS = 30
"""For so long the rest of a refused body is read and dropped. A client that is cut off may never see the answer."""
_CHUNK_BYTES = 64 * 1024
_LIMITS: dict[str, tuple[int, Reason]] = {
    "/api/media": (MAX_PICTURE_BYTES, "picture_too_large"),
    "/api/decks/import": (MAX_DECK_FILE_BYTES, "deck_file_too_large"),
}


def is_upload(method: str, path: str) -> bool:
    return method == "POST" and any(path == settings.GOFISH_PATH_PREFIX + each for each in _LIMITS)


class ReceiveUploads:
    """ASGI middleware that puts an `Upload` in the scope, unless daphne has. What it wraps sees an empty body."""

    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def empty_body() -> dict[str, Any]:
            return {"type": "http.request"}

        if not is_upload(scope["method"], scope["path"]):
            await self._inner(scope, receive, send)
            return
        with closing(scope.get(SCOPE_KEY) or Upload(scope)) as upload:
            if await upload.read_from(receive, send):
                await self._inner(scope | {SCOPE_KEY: upload}, empty_body, send)


class Upload:
    """Takes room until it is closed."""

    _held: ClassVar[Counter[str]] = Counter()
    _paced_until: ClassVar[float] = 0
    _sent: ClassVar[RateLimiter] = RateLimiter(RATE)

    def __init__(self, scope: Any) -> None:
        self.refusal: HTTPStatus | None = None
        self._scope, self._address = scope, refusals.address_of(scope)
        self._most, self._too_large = _LIMITS[scope["path"].removeprefix(settings.GOFISH_PATH_PREFIX)]
        self._file = SpooledTemporaryFile(_CHUNK_BYTES)  # noqa: SIM115
        self._size = self._taken = self._replayed = 0
        length = dict(scope["headers"]).get(b"content-length", b"")
        self._take_room(int(length) if length.isdigit() and len(length) < 20 else 0)

    def write(self, data: bytes) -> float:
        """Returns the seconds to wait before reading more. Once there is a refusal, nothing is kept."""
        self._size += len(data)
        if self.refusal is None:
            self._take_room(self._size)
        if self.refusal is None:
            if settings.GOFISH_POLICY.address_limits:
                self._sent.spend(self._address, clock.now(), len(data))
            try:
                self._file.write(data)
            except OSError:  # The disk is full.
                self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)
        now = monotonic()
        Upload._paced_until = max(Upload._paced_until, now) + len(data) / BYTES_A_SECOND
        return Upload._paced_until - now

    async def read_from(self, receive: Any, send: Any) -> bool:
        """False if the client has gone, or has been sent a refusal."""
        more = True
        while more and self.refusal is None:
            try:
                async with asyncio.timeout(IDLE_SECONDS):
                    message = await receive()
            except TimeoutError:
                self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)
                break
            if message["type"] != "http.request":
                return False
            await asyncio.sleep(self.write(message.get("body", b"")))
            more = message.get("more_body", False)
        if self.refusal is None:
            return True
        headers, body = self.refusal_response(self.refusal)
        await send({"type": "http.response.start", "status": self.refusal.value, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while more:
                    more = (await receive()).get("more_body", False)
        await send({"type": "http.response.body"})
        return False

    async def replay(self) -> dict[str, Any]:
        """An ASGI `receive`. It lets the event loop run between chunks, and never tells of a disconnection."""
        if self._replayed > self._size:
            await asyncio.Event().wait()
        await asyncio.sleep(0)
        self._file.seek(self._replayed)
        self._replayed += _CHUNK_BYTES
        return {
            "type": "http.request",
            "body": self._file.read(_CHUNK_BYTES),
            "more_body": self._replayed <= self._size,
        }

    def refusal_response(self, status: HTTPStatus) -> tuple[list[tuple[bytes, bytes]], bytes]:
        """Its headers and its body, which is an error of the API."""
        headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
        with refusals.in_language_of(self._scope):
            if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                error = {"error": wording.of_refusal(self._too_large), "code": self._too_large}
            else:
                headers.append(refusals.RETRY_AFTER)
                error = {"error": refusals.text(status)}
        body = json.dumps(error).encode()
        return [*headers, (b"content-length", b"%d" % len(body))], body

    def close(self) -> None:
        self._held[self._address] -= self._taken
        self._taken = 0
        if not self._held[self._address]:
            del self._held[self._address]
        with suppress(OSError):
            self._file.close()

    def _take_room(self, size: int) -> None:
        more = max(size, LEAST_BYTES) - self._taken
        from_address, total = self._held[self._address] + more, self._held.total() + more
        if size > self._most + FORM_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif more <= 0:
            return
        elif settings.GOFISH_POLICY.address_limits and (
            (from_address > FAIR_SHARE_BYTES and total > HELD_BYTES / 2)
            or not self._sent.allows(self._address, clock.now())
        ):
            self._refuse(HTTPStatus.TOO_MANY_REQUESTS)
        elif total > HELD_BYTES:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            self._held[self._address] = from_address
            self._taken += more

    def _refuse(self, status: HTTPStatus) -> None:
        metrics.PAGES_REFUSED.labels(status.value).inc()
        self.refusal = status
        self.close()
