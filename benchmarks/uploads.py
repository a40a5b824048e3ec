"""`python -m benchmarks.uploads [PHOTOS]`: how long asks wait while photos are uploaded, and a class loads them."""

import asyncio
import gc
import json
import os
import sys
import time
from collections.abc import Awaitable, Iterator
from io import BytesIO

from PIL import Image, ImageChops

from benchmarks import deployments
from benchmarks.burst import CONNECTIONS_PER_BROWSER, PEOPLE, SECONDS_BETWEEN_ASKS, TARGET_MS, fetch, open_table
from benchmarks.load import ResumableTable
from benchmarks.markdown import heading, row
from tests.support.uploads import form

PHOTOS = 30
SIZE = (4032, 3024)
CHUNK_BYTES = 256 * 1024
TIMEOUT_SECONDS = 180


def photos(count: int) -> list[bytes]:
    """Each is different, is stored sideways, and has enough grain to be as large as a phone's."""
    scene = Image.merge("RGB", [Image.effect_noise((64, 48), 60) for _ in "RGB"]).resize(SIZE, Image.Resampling.BICUBIC)
    grainy = ImageChops.add(scene, Image.effect_noise(SIZE, 8).convert("RGB"), offset=-128)
    exif, files = Image.Exif(), []
    exif[Image.ExifTags.Base.Orientation] = 6
    for number in range(count):
        ImageChops.offset(grainy, 100 * number).save(file := BytesIO(), "JPEG", quality=92, exif=exif)
        files.append(file.getvalue())
    return files


async def upload(port: int, headers: dict[str, str], body: bytes) -> bytes:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    lines = (f"{name}: {value}\r\n" for name, value in (headers | {"Content-Length": len(body)}).items())
    writer.write(f"POST /api/media HTTP/1.0\r\nHost: 127.0.0.1\r\n{''.join(lines)}\r\n".encode())
    for start in range(0, len(body), CHUNK_BYTES):  # In one piece, copying it would hold up this process's table.
        writer.write(body[start : start + CHUNK_BYTES])
        await writer.drain()
        await asyncio.sleep(0)
    response = await reader.read()
    writer.close()
    return response


async def load(port: int, paths: list[str]) -> list[bytes]:
    async def connection(queue: Iterator[str]) -> list[bytes]:
        return [await fetch(port, path) for path in queue]

    browsers = [iter(paths) for _ in range(PEOPLE)]
    fetched = await asyncio.gather(*(connection(queue) for queue in browsers for _ in range(CONNECTIONS_PER_BROWSER)))
    return [response for responses in fetched for response in responses]


async def measure(name: str, port: int, files: list[bytes]) -> float:
    """Prints a row for each step, and returns the longest wait in milliseconds."""
    table, forms, longest = await open_table(port, ResumableTable), list(map(form, files)), []
    await table.deal()

    async def play_during(step: str, requests: Awaitable[list[bytes]], sent_bytes: int = 0) -> list[bytes]:
        began, task, waits = time.monotonic(), asyncio.ensure_future(requests), []
        while not task.done():
            sent = time.monotonic()
            over = await table.move()
            waits.append((time.monotonic() - sent) * 1000)
            await (table.deal() if over else asyncio.sleep(SECONDS_BETWEEN_ASKS))
        if refused := [response for response in task.result() if response.split(maxsplit=2)[1] != b"200"]:
            raise RuntimeError(f"not every request was served: {refused[0]!r}")
        bodies = [response.partition(b"\r\n\r\n")[2] for response in task.result()]
        waits.sort()
        longest.append(waits[-1])
        kib, seconds = (sent_bytes or sum(map(len, bodies))) / len(bodies) / 1024, f"{time.monotonic() - began:.1f}"
        row(name, step, f"{len(bodies):,}", kib, seconds, waits[len(waits) // 2], waits[-1])
        return bodies

    gc.disable()  # A pause in this process would be counted against the server.
    try:
        uploads = asyncio.gather(*(upload(port, *each) for each in forms))
        answers = await play_during("Photos are uploaded at once", uploads, sum(map(len, files)))
        await play_during(f"{PEOPLE} people load them", load(port, [json.loads(each)["url"] for each in answers]))
    finally:
        gc.enable()
        for seat in table.seats:
            seat.abort()
    return max(longest)


def main() -> None:
    files = photos(int(sys.argv[1]) if sys.argv[1:] else PHOTOS)
    columns = ("Server", "While", "Requests", "KiB each", "Seconds", "Ask p50, ms", "Longest ask, ms")
    heading(f"Photos of 12 megapixels, with a load average of {os.getloadavg()[0]:.1f} before", *columns)
    longest = 0.0
    for name, program in (("daphne", "gofish"), ("uvicorn", "uvicorn")):
        with deployments.embedded(program, address_limits="true") as server:
            longest = max(
                longest, asyncio.run(asyncio.wait_for(measure(name, server.ports[0], files), TIMEOUT_SECONDS))
            )
    if longest > TARGET_MS:
        raise SystemExit(f"An ask waited {longest:.0f} ms, and the target is {TARGET_MS}.")


if __name__ == "__main__":
    main()
