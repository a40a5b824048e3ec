"""How soon a pupil who opens an invite is seated, on a slow network. It fails if a visit misses its target."""

import asyncio
import re
import time
from statistics import median

from playwright.async_api import Browser, BrowserContext, async_playwright

from benchmarks import deployments
from benchmarks.burst import fetch
from benchmarks.markdown import heading, row
from benchmarks.slow_link import SlowLink, slow_link
from tests.browser.person import CHROMIUM_FLAGS, PHONE
from tests.support.player import Player
from tests.support.tools import require

ROUND_TRIP_SECONDS = 0.15
PHONE_BITS, SCHOOL_BITS = 1.6e6, 10e6
TARGET_SECONDS = {"First": 2.0, "Second": 1.0}
RUNS = 5
CLASS = 30
JOIN_AT_ONCE = """
window.seated = new Promise((resolve) => new MutationObserver(() => {
  const screen = document.body?.dataset.screen;
  if (screen === "join-screen") document.getElementById("join")?.click();
  if (screen === "waiting") resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-screen"] }));
"""
"""The time to type a name isn't counted."""


async def new_phone(browser: Browser) -> BrowserContext:
    phone = await browser.new_context(viewport=PHONE)
    await phone.add_init_script(JOIN_AT_ONCE)
    return phone


async def open_room(port: int) -> str:
    async with Player(f"ws://127.0.0.1:{port}/ws") as host:
        await host.do("CreateLobby")
        return str(host.room["code"])


async def visit(phone: BrowserContext, link: SlowLink, code: str) -> tuple[float, list[str], float]:
    """Seconds until seated, and then all that the visit fetched: its paths, and its KiB."""
    page, before = await phone.new_page(), link.down.carried
    await page.goto(f"http://127.0.0.1:{link.port}/r/{code}", wait_until="commit")
    seconds = await page.evaluate("seated") / 1000
    await page.wait_for_load_state("networkidle")
    fetched = await page.evaluate("performance.getEntries().filter((each) => each.transferSize).map(({name}) => name)")
    await page.close()
    return seconds, [re.sub(r"^http://[^/]+", "", url) for url in fetched], (link.down.carried - before) / 1024


async def imitate(link: SlowLink, code: str, files: list[str]) -> float:
    """A phone as a script, since two cores can't run a class's browsers. It joins once it has the page's scripts."""
    began = time.monotonic()
    await fetch(link.port, f"/r/{code}")
    fetching = {path: asyncio.create_task(fetch(link.port, path)) for path in files}
    await asyncio.gather(*(task for path, task in fetching.items() if re.search(r"\.(js|css)", path)))
    async with Player(f"ws://127.0.0.1:{link.port}/ws") as pupil:
        await pupil.do({"AskForSeat": code})
        seconds = time.monotonic() - began
        await asyncio.gather(*fetching.values())
    return seconds


async def measure(port: int, browser: Browser) -> dict[str, float]:
    visits: dict[str, list[tuple[float, list[str], float]]] = {name: [] for name in TARGET_SECONDS}
    async with slow_link(port, ROUND_TRIP_SECONDS, PHONE_BITS) as link:
        for _ in range(RUNS):
            phone = await new_phone(browser)
            for runs in visits.values():
                runs.append(await visit(phone, link, await open_room(port)))
                link.hang_up()
            await phone.close()
    medians = {name: median(seconds for seconds, *_ in runs) for name, runs in visits.items()}
    for name, runs in visits.items():
        _, paths, kib = runs[-1]
        row(f"{name}, on 1.6 Mbit/s, median of {RUNS}", f"{medians[name]:.2f}", TARGET_SECONDS[name], len(paths), kib)

    files = [path for path in visits["First"][0][1] if not path.startswith("/r/")]
    code, *others = [await open_room(port) for _ in range(CLASS)]
    async with slow_link(port, ROUND_TRIP_SECONDS, SCHOOL_BITS) as link:
        real = visit(await new_phone(browser), link, code)
        (seconds, *_), *imitated = await asyncio.gather(real, *(imitate(link, each, files) for each in others))
    row(f"{CLASS} first visits at once on 10 Mbit/s, the slowest", f"{max(seconds, *imitated):.2f}", "", "", "")
    return medians


async def main() -> None:
    heading("From opening an invite to being seated", "Visit", "Seconds", "Target", "Requests", "KiB")
    with deployments.embedded() as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=require("chromium"), args=CHROMIUM_FLAGS)
            medians = await measure(server.ports[0], browser)
    if missed := [name for name, seconds in medians.items() if seconds > TARGET_SECONDS[name]]:
        raise SystemExit(f"Slower than the target: {missed}")


if __name__ == "__main__":
    asyncio.run(main())
