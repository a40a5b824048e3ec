"""`python -m benchmarks.tournament`: how soon 1,000 entrants are dealt in, and how long another room waits meanwhile.

The other room plays from a process of its own, so that reading the entrants' frames isn't counted against its asks.
"""

import asyncio
import gc
import multiprocessing
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import deployments
from benchmarks.burst import SECONDS_BETWEEN_ASKS, TARGET_MS, TIMEOUT_SECONDS, open_table
from benchmarks.load import ResumableTable
from benchmarks.markdown import heading, row
from lobby.core.limits import MAX_ENTRANTS

ENTERING_AT_ONCE = 32
ROUNDS = 2
DEAL_TARGET_SECONDS = 3
POLL_SECONDS = 0.02


class Step(NamedTuple):
    name: str
    began: float
    seconds: float
    """Until every entrant's table showed it."""
    ended: float
    """When every entrant had been sent the standings too."""
    cpu_seconds: float


class Ask(NamedTuple):
    sent: float
    shown: float
    cpu_seconds: float
    """What the server spent meanwhile. On a busy machine this says more than the clock does."""


class Member:
    """A socket in the tournament, with the latest room and standings that it was sent."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.room: Any = None
        self.tournament: Any = None
        self._ids = count()

    async def read(self) -> None:
        async for text in self.socket:
            match msgspec.json.decode(text):
                case {"Update": {"room": room}}:
                    self.room = room
                case {"Tournament": tournament}:
                    self.tournament = tournament
                case {"Rejected": refusal} | {"Error": refusal}:
                    raise RuntimeError(refusal)
        raise RuntimeError("the server closed a socket")

    async def command(self, body: object) -> None:
        await self.socket.send(msgspec.json.encode({"Command": {"id": str(next(self._ids)), "body": body}}), text=True)

    async def ask_if_active(self) -> None:
        game = self.room["game"]
        if ranks := game["legal"]["ranks"]:
            ask = {"target_name": game["legal"]["targets"][0], "rank": ranks[0]}
            await self.command({"Hook": {**ask, "game": game["number"], "turn": game["turn"]}})


def cpu_seconds(server: psutil.Process) -> float:
    return float(sum(server.cpu_times()[:2]))


async def until(members: list[Member], condition: Callable[[Member], object]) -> None:
    while members := [member for member in members if not condition(member)]:  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)


async def run_tournament(port: int, server: psutil.Process) -> list[Step]:
    steps: list[Step] = []
    entrants: list[Member] = []
    readers: list[asyncio.Task[None]] = []

    async def open_member(nickname: str, command: object) -> Member:
        member = Member(await connect(f"ws://127.0.0.1:{port}/ws", compression=None, ping_interval=None, proxy=None))
        readers.append(tasks.create_task(member.read()))
        await member.socket.send(msgspec.json.encode({"Hello": {"version": 1, "nickname": nickname}}), text=True)
        await member.command(command)
        await until([member], lambda each: each.tournament)
        return member

    async def enter(number: int) -> None:
        async with entering:
            entrants.append(await open_member(f"Entrant {number}", {"JoinLobby": organiser.tournament["code"]}))

    @asynccontextmanager
    async def step(name: str, **standings: object) -> AsyncIterator[None]:
        began, cpu = time.monotonic(), cpu_seconds(server)
        yield
        seconds = time.monotonic() - began
        await until(entrants, lambda each: standings.items() <= each.tournament.items())
        steps.append(Step(name, began, seconds, time.monotonic(), cpu_seconds(server) - cpu))

    async with asyncio.TaskGroup() as tasks:
        entering = asyncio.Semaphore(ENTERING_AT_ONCE)
        organiser = await open_member("Organiser", {"CreateTournament": {"rounds": ROUNDS}})
        async with step("Entering", entrants=MAX_ENTRANTS):
            await asyncio.gather(*map(enter, range(MAX_ENTRANTS)))
        for number in range(1, ROUNDS + 1):
            async with step(f"`StartRound` {number}", round=number):
                await organiser.command("StartRound")
                await until(entrants, lambda each: each.room and each.room["phase"] == "playing")
            for entrant in entrants:  # A game is stored only if a person asked in it.
                await entrant.ask_if_active()
            await until(entrants, lambda each: each.room["game"]["turn"])
            async with step(f"`EndRound` {number}", phase="waiting" if number < ROUNDS else "finished"):
                await organiser.command("EndRound")
                await until(entrants, lambda each: each.room["game"]["result"])
        for reader in readers:
            reader.cancel()
    for member in (organiser, *entrants):
        member.socket.transport.abort()
    return steps


def play_another_room(port: int, pid: int, parent: Connection) -> None:
    """Plays until the parent says to stop. Then sends it the timings of every ask."""

    async def play() -> list[Ask]:
        table, server, asks = await open_table(port, ResumableTable), psutil.Process(pid), []
        await table.deal()
        parent.send("playing")
        while not parent.poll():
            cpu, sent = cpu_seconds(server), time.monotonic()
            over = await table.move()
            if over:  # So that no stall goes unseen by falling between two games.
                await table.deal()
            asks.append(Ask(sent, time.monotonic(), cpu_seconds(server) - cpu))
            await asyncio.sleep(SECONDS_BETWEEN_ASKS)
        return asks

    gc.disable()
    parent.send(asyncio.run(asyncio.wait_for(play(), TIMEOUT_SECONDS)))


def main() -> None:
    columns = ("Step", "Seconds", "CPU, s", "Ask p50, ms", "Longest ask, ms", "Most CPU during an ask, ms")
    heading(f"{MAX_ENTRANTS:,} entrants, with a load average of {os.getloadavg()[0]:.1f} before", *columns)
    gc.disable()  # A pause in this process would be counted against the server.
    with deployments.embedded() as server:
        port, process = server.ports[0], psutil.Process(server.pids["server"][0])
        child, its_end = multiprocessing.Pipe()
        multiprocessing.Process(target=play_another_room, args=(port, process.pid, its_end), daemon=True).start()
        its_end.close()
        child.recv()
        steps = asyncio.run(asyncio.wait_for(run_tournament(port, process), TIMEOUT_SECONDS))
        child.send("stop")
        asks = child.recv()
    misses = []
    for step in steps:
        during = [ask for ask in asks if ask.shown > step.began and ask.sent < step.ended]
        waits = sorted((ask.shown - ask.sent) * 1000 for ask in during)
        most_cpu = max(ask.cpu_seconds for ask in during) * 1000
        row(step.name, f"{step.seconds:.2f}", f"{step.cpu_seconds:.2f}", waits[len(waits) // 2], waits[-1], most_cpu)
        if waits[-1] > TARGET_MS:
            misses.append(f"{step.name}: an ask waited {waits[-1]:.0f} ms, and the target is {TARGET_MS}.")
        if "StartRound" in step.name and step.seconds > DEAL_TARGET_SECONDS:
            misses.append(f"{step.name}: dealing took {step.seconds:.1f} s, and the target is {DEAL_TARGET_SECONDS}.")
    if misses:
        raise SystemExit("\n".join(misses))


if __name__ == "__main__":
    main()
