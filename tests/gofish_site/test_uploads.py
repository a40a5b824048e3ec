"""Large bodies, which only uploads may have."""

import asyncio
import json
from contextlib import closing

import pytest

from gofish_site.server import uploads
from gofish_site.server.uploads import Upload
from lobby.decks.media.limits import MAX_PICTURE_BYTES, MIB
from tests.support.media import picture
from tests.support.uploads import form, send


def test_the_largest_picture_is_taken_and_a_larger_one_is_told_why_not(server):
    status, answer = send(server, "/api/media", *form(picture().ljust(MAX_PICTURE_BYTES)))
    assert status == 200, answer
    assert send(server, json.loads(answer)["url"], {"Range": "bytes=8-11"}) == (206, b"WEBP")

    headers, body = form(bytes(MAX_PICTURE_BYTES + MIB))
    for framed in (body, iter([body])):  # With its length stated, and in chunks.
        status, answer = send(server, "/api/media", headers, framed)
        assert (status, json.loads(answer)["error"]) == (413, "This file is too large. A picture can be 20 MB at most.")


def arriving(address, size=MAX_PICTURE_BYTES):
    headers = [(b"content-length", b"%d" % size)]
    return Upload({"method": "POST", "path": "/api/media", "headers": headers, "client": (address, 0)})


def test_the_uploads_that_wait_are_bounded_and_a_few_addresses_leave_room_for_the_rest():
    held = [arriving("192.0.2.1") for _ in range(52)]
    assert [each.refusal for each in held] == [None] * 51 + [429]
    held += [arriving("192.0.2.2", 1) for _ in range(17)]
    assert [each.refusal for each in held[-2:]] == [None, 429]
    held += [arriving(f"192.0.2.{host}") for host in range(3, 20) for _ in range(3)]
    assert [each.refusal for each in held[-51:]] == [None] * 48 + [503] * 3
    for each in held:
        each.close()
    with closing(arriving("192.0.2.1")) as later:
        assert later.refusal is None


@pytest.mark.parametrize("size", [0, 5, 2 * 64 * 1024, 200_000])
async def test_the_application_is_given_the_whole_body_and_its_room_is_freed(size):
    async def application(scope, receive, send):
        while not parts or parts[-1]["more_body"]:
            parts.append(await scope[uploads.SCOPE_KEY].replay())

    parts, body, incoming = [], (bytes(range(251)) * 1000)[:size], asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body[:3], "more_body": True})
    incoming.put_nowait({"type": "http.request", "body": body[3:]})
    scope = {"method": "POST", "path": "/api/media", "headers": []}
    await uploads.ReceiveUploads(application)(scope, incoming.get, None)
    assert b"".join(part["body"] for part in parts) == body
    assert not Upload._held


async def test_an_upload_that_stalls_gives_up_its_room(monkeypatch):
    monkeypatch.setattr(uploads, "IDLE_SECONDS", 0)
    monkeypatch.setattr(uploads, "DRAIN_SECONDS", 0)
    scope, sent = {"method": "POST", "path": "/api/media", "headers": []}, asyncio.Queue()
    await uploads.ReceiveUploads(None)(scope, asyncio.Queue().get, sent.put)
    assert (sent.get_nowait()["status"], Upload._held) == (503, {})
