"""The rate and the concurrency of HTTP requests, and the cache of static files."""

import asyncio
import gzip
from dataclasses import replace

import pytest
from django.core.asgi import get_asgi_application

from gofish_site.server import request_limits
from gofish_site.server.request_limits import (
    CONNECTIONS,
    CONNECTIONS_PER_ADDRESS,
    PAGE_RATE,
    BodyLimit,
    ConcurrencyLimit,
    RateLimit,
)
from gofish_site.server.static_cache import StaticCache
from lobby import clock
from lobby.realtime.consumers.limits import MAX_BODY_BYTES
from lobby.web import assets
from tests.support.server import PATIENCE_SECONDS

SYNCHRONOUS, ASYNCHRONOUS = "/account/", "/rooms"
CLASS = 35


class Pages:
    """An application whose requests stay inside it for as long as it is closed."""

    def __init__(self):
        self.entered = []
        self.open = asyncio.Event()
        self.open.set()

    async def __call__(self, scope, receive, send):
        self.entered.append(scope["client"][0])
        body = (await receive())["body"]
        await self.open.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": body})


async def request(application, url, address="192.0.2.1", *, receive=None, send=None, **scope):
    path, _, query = url.partition("?")
    scope = {"type": "http", "method": "GET", "scheme": "http", "headers": [], "client": (address, 0), **scope}
    incoming, sent = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request", "body": b""})

    async def collect(message):
        sent.append(message)

    async with asyncio.timeout(PATIENCE_SECONDS):
        await application(
            scope | {"path": path, "query_string": query.encode()}, receive or incoming.get, send or collect
        )
    return sent and (sent[0]["status"], dict(sent[0]["headers"]), b"".join(each.get("body", b"") for each in sent))


async def status(*arguments, **options):
    return (await request(*arguments, **options))[0]


async def start(requests):
    """Returns once each has got as far as it can without time passing."""
    tasks = [asyncio.create_task(each) for each in requests]
    for _ in range(100):
        await asyncio.sleep(0)
    return tasks


@pytest.fixture
def now(monkeypatch):
    moment = [0]
    monkeypatch.setattr(clock, "now", lambda: moment[0])
    return moment


@pytest.fixture
def pages():
    return Pages()


@pytest.fixture
def limited(pages, monkeypatch):
    monkeypatch.setattr(request_limits, "RUNNING", 1000)
    return ConcurrencyLimit(pages)


@pytest.mark.parametrize("root", ["", "/fish"])
async def test_an_address_over_its_rate_is_told_when_to_return_and_nobody_else_is_refused(pages, now, root, settings):
    settings.GOFISH_PATH_PREFIX, settings.STATIC_URL = root, f"{root}/static/"
    limit = RateLimit(pages)
    assert {await status(limit, f"{root}/", "2001:db8::1") for _ in range(PAGE_RATE.burst)} == {200}
    code, headers, text = await request(limit, f"{root}/g/abc.txt", "2001:db8::2")
    assert (code, text) == (429, b"Too many requests came from your network. Try again in a few seconds.\n")
    assert len(pages.entered) == PAGE_RATE.burst
    for path in ("/healthz", "/readyz", "/static/lobby/built/gofish.js"):
        assert await status(limit, root + path, "2001:db8::1") == 200
    assert await status(limit, "/healthz", "2001:db8::1") == 200
    assert await status(limit, f"{root}/", "192.0.2.2") == 200
    now[0] += int(headers[b"retry-after"]) * 1000
    assert await status(limit, f"{root}/", "2001:db8::1") == 200


async def test_static_files_have_a_rate_too_and_both_can_be_lifted(pages, now, settings):
    limit = RateLimit(pages)
    for path, rate in (("/", PAGE_RATE), ("/static/a.js", request_limits.STATIC_RATE)):
        assert [await status(limit, path) for _ in range(rate.burst + 1)][-2:] == [200, 429]
    settings.GOFISH_POLICY = replace(settings.GOFISH_POLICY, address_limits=False)
    assert await status(limit, "/") == await status(limit, "/static/a.js") == 200


async def test_an_address_can_send_only_so_many_large_bodies(now):
    async def posted(address, size):
        sent = asyncio.Queue()
        (body := asyncio.Queue()).put_nowait({"type": "http.request", "body": bytes(size)})
        await limit({"client": (address, 1)}, body.get, sent.put)
        return "read" if sent.empty() else sent.get_nowait()["status"]

    limit = BodyLimit(lambda scope, receive, send: receive())
    assert [await posted("192.0.2.1", MAX_BODY_BYTES) for _ in range(101)][-2:] == ["read", 429]
    assert await posted("192.0.2.1", 0) == await posted("192.0.2.2", MAX_BODY_BYTES) == "read"


async def test_two_classes_fit_with_every_static_file_and_the_home_pages_polling(pages, now):
    files = [assets.url(file.name) for file in assets.FOLDER.glob("*/*.*")]
    limit, first_visit = RateLimit(pages), [*files, *["/"] * 10]
    assert len(files) > 6
    assert {await status(limit, path) for path in first_visit * 2 * CLASS} == {200}
    for _ in range(100):
        now[0] += 3000
        assert {await status(limit, "/rooms") for _ in range(2 * CLASS)} == {200}


async def test_only_a_few_requests_run_at_once_and_another_address_goes_ahead_of_a_crowd(pages, monkeypatch):
    monkeypatch.setattr(request_limits, "RUNNING_SECONDS", PATIENCE_SECONDS)
    limit = ConcurrencyLimit(pages)
    pages.open.clear()
    tasks = await start(status(limit, ASYNCHRONOUS, address) for address in ["192.0.2.1"] * CLASS + ["192.0.2.2"])
    assert len(pages.entered) == request_limits.RUNNING
    tasks += await start([status(limit, "/healthz", "192.0.2.3")])
    assert pages.entered.pop() == "192.0.2.3"
    pages.open.set()
    assert set(await asyncio.gather(*tasks)) == {200}
    assert pages.entered.index("192.0.2.2") == request_limits.RUNNING


async def test_pages_that_are_waiting_let_others_run(pages):
    limit = ConcurrencyLimit(pages)
    pages.open.clear()
    tasks = await start(status(limit, ASYNCHRONOUS) for _ in range(2 * CONNECTIONS))
    while len(pages.entered) < len(tasks):
        assert not (await asyncio.wait(tasks, timeout=0.01))[0]
    pages.open.set()
    assert set(await asyncio.gather(*tasks)) == {200}


@pytest.mark.parametrize(("addresses", "inside"), [(1, CONNECTIONS_PER_ADDRESS), (CLASS, CONNECTIONS)])
async def test_synchronous_views_share_the_connections(pages, limited, addresses, inside):
    pages.open.clear()
    senders = (f"192.0.2.{number % addresses}" for number in range(CLASS))
    tasks = await start(status(limited, SYNCHRONOUS, sender) for sender in senders)
    assert len(pages.entered) == inside
    pages.open.set()
    assert set(await asyncio.gather(*tasks)) == {200}


async def test_a_request_that_waits_too_long_is_refused_and_no_slot_is_lost(pages, limited, monkeypatch):
    monkeypatch.setattr(request_limits, "QUEUE_SECONDS", 0)
    for _ in range(2):
        pages.open.clear()
        tasks = await start(status(limited, SYNCHRONOUS) for _ in range(CONNECTIONS_PER_ADDRESS))
        code, headers, _ = await request(limited, SYNCHRONOUS)
        assert (code, headers[b"retry-after"]) == (503, b"5")
        tasks.pop().cancel()
        pages.open.set()
        assert set(await asyncio.gather(*tasks)) == {200}


async def test_clients_that_are_slow_to_send_or_to_read_hold_no_slot(limited):
    async def never(message):
        await asyncio.Event().wait()

    bodies = [asyncio.Queue() for _ in range(CONNECTIONS)]
    for body in bodies:
        body.put_nowait({"type": "http.request", "body": b"first", "more_body": True})
    senders = await start(request(limited, SYNCHRONOUS, receive=body.get) for body in bodies)
    readers = await start(request(limited, SYNCHRONOUS, send=never) for _ in range(CONNECTIONS))
    assert await status(limited, SYNCHRONOUS) == 200
    bodies[0].put_nowait({"type": "http.request", "body": b" last"})
    for body in bodies[1:]:
        body.put_nowait({"type": "http.disconnect"})
    assert await asyncio.gather(*senders) == [(200, {}, b"first last"), *[[]] * (CONNECTIONS - 1)]
    for reader in readers:
        reader.cancel()


async def test_only_this_releases_static_files_are_cached():
    django, served = get_asgi_application(), []

    async def counted(scope, receive, send):
        served.append(scope["path"])
        await django(scope, receive, send)

    cache, script, host = StaticCache(counted), assets.url("built/gofish.js"), [(b"host", b"localhost")]
    first = await request(cache, script, headers=host)
    assert (first[0], await request(cache, script, headers=host), len(served)) == (200, first, 1)
    compressed = await request(cache, script, headers=[*host, (b"accept-encoding", b"gzip, br")])
    assert gzip.decompress(compressed[-1]) == first[-1] != compressed[-1]
    assert await status(cache, script, headers=[*host, (b"range", b"bytes=0-9")]) == 206
    for url in (
        script.replace(assets.version(), "lobby"),
        assets.url("js/none.js"),
        f"/how-to-play?v={assets.version()}",
    ):
        served.clear()
        await request(cache, url, headers=host)
        await request(cache, url, headers=host)
        assert len(served) == 2
