"""Plays four-seat tables against servers on this machine, in either dialect, and measures what a move costs.

A move's latency runs from sending the ask until the last seat holds the frame that shows it.
"""

import asyncio
import gc
import random
import resource
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

SEATS = 4
TIMEOUT_SECONDS = 30


class Seat:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    async def send(self, message: object) -> None:
        await self._socket.send(msgspec.json.encode(message), text=True)

    async def next(self, wanted: str) -> Any:
        while True:
            frame = msgspec.json.decode(await self._socket.recv(decode=False))
            if isinstance(frame, dict):
                if wanted in frame:
                    return frame[wanted]
                if frame.keys() & {"Error", "HookError", "Rejected"}:
                    raise RuntimeError(frame)

    def abort(self) -> None:
        self._socket.transport.abort()


class ClassicTable:
    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats

    async def handshake(self) -> None:
        for seat in self.seats:
            await seat.send("Identity")
        self._names = [await seat.next("PlayerIdentity") for seat in self.seats]

    async def deal(self) -> None:
        await self.seats[0].send("CreateLobby")
        code = (await self.seats[0].next("LobbyJoined"))["lobby_id"]
        for guest in self.seats[1:]:
            await guest.send({"JoinLobby": code})
            await guest.next("LobbyJoined")
        await self._read_views()

    async def move(self) -> bool:
        """True if that ended the game."""
        mover = self._names.index(self._views[0]["active_player"])
        view = self._views[mover]
        target = random.choice([other for other in view["opponents"] if other["card_count"] or view["deck_size"]])
        rank = random.choice(view["hand_state"]["hand"]["books"])["rank"]
        await self.seats[mover].send({"Hook": {"target_name": target["name"], "rank": rank}})
        await self._read_views()
        return not self._views[0]["active_player"]

    async def _read_views(self) -> None:
        self._views = [await seat.next("GameSnapshot") for seat in self.seats]


class ResumableTable:
    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats
        self._ids = count()

    async def handshake(self) -> None:
        for seat in self.seats:
            await seat.send({"Hello": {"version": 1}})
            await seat.next("Welcome")
        await self._command(self.seats[0], "CreateLobby")
        self.code = (await self.seats[0].next("Update"))["room"]["code"]
        for guest in self.seats[1:]:
            await self._command(guest, {"JoinLobby": self.code})
            await guest.next("Ack")
        self._game = 0

    async def deal(self) -> None:
        for seat in self.seats if self._game else self.seats[:1]:  # Entering counts as ready.
            await self._command(seat, "PlayAgain")
        self._game += 1
        await self._read_views(0)

    async def move(self) -> bool:
        mover, game = next((seat, game) for seat, game in enumerate(self.games) if game["legal"]["ranks"])
        target, rank = self.choose(game)
        hook = {"target_name": target, "rank": rank, "game": self._game, "turn": game["turn"]}
        await self._command(self.seats[mover], {"Hook": hook})
        await self._read_views(game["turn"] + 1)
        return self.games[0]["result"] is not None

    def choose(self, game: Any) -> tuple[str, str]:
        return random.choice(game["legal"]["targets"]), random.choice(game["legal"]["ranks"])

    async def _command(self, seat: Seat, body: object) -> None:
        await seat.send({"Command": {"id": f"{next(self._ids):016x}", "body": body}})

    async def _read_views(self, turn: int) -> None:
        self.games: list[Any] = []
        for seat in self.seats:
            game = None
            while not game or (game["number"], game["turn"]) != (self._game, turn):
                game = (await seat.next("Update"))["room"]["game"]
            self.games.append(game)


Table = ClassicTable | ResumableTable


def raise_open_file_limit() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 12_000), most_files))


async def open_tables(ports: Sequence[int], kind: type[Table], tables: int) -> list[Table]:
    """Each with its first game dealt, and its seats spread over the ports."""
    connecting = asyncio.Semaphore(8)

    async def open_table() -> Table:
        async with connecting:
            urls = [f"ws://127.0.0.1:{ports[seat % len(ports)]}/ws" for seat in range(SEATS)]
            table = kind([Seat(await connect(url, compression=None, ping_interval=None, proxy=None)) for url in urls])
            await table.handshake()
            await table.deal()
            return table

    return await asyncio.gather(*(open_table() for _ in range(tables)))


@dataclass(frozen=True)
class Measurements:
    games: int
    moves_per_s: float
    p50_ms: float
    p99_ms: float
    cpu_us: dict[str, float]
    """For a move, by the role of the processes."""
    kib_per_socket: float


async def play(
    ports: Sequence[int],
    pids: dict[str, list[int]],
    kind: type[Table],
    *,
    tables: int,
    pace: float,
    seconds: float,
    games: int | None = None,
) -> Measurements:
    """`pace` is the mean time between a table's moves. With `games`, it stops early once that many have ended."""
    empty = _memory(pids)
    latencies: list[float] = []
    ended = 0

    async def run(table: Table, until: float) -> None:
        nonlocal ended
        due = time.monotonic() + random.uniform(0, pace)
        while due < until and (games is None or ended < games):
            await asyncio.sleep(due - time.monotonic())
            sent = time.monotonic()
            over = await table.move()
            latencies.append(time.monotonic() - sent)
            if over:
                ended += 1
                await table.deal()
            due = time.monotonic() + random.uniform(0.5, 1.5) * pace

    seated = await open_tables(ports, kind, tables)
    gc.disable()  # A pause in this process would be counted against the server.
    try:
        start, spent = time.monotonic(), cpu_seconds(pids)
        async with asyncio.timeout(seconds + TIMEOUT_SECONDS):
            await asyncio.gather(*(run(table, start + seconds) for table in seated))
        latencies.sort()
        return Measurements(
            games=ended,
            moves_per_s=len(latencies) / (time.monotonic() - start),
            p50_ms=latencies[len(latencies) // 2] * 1e3,
            p99_ms=latencies[len(latencies) * 99 // 100] * 1e3,
            cpu_us={role: (total - spent[role]) / len(latencies) * 1e6 for role, total in cpu_seconds(pids).items()},
            kib_per_socket=(_memory(pids) - empty) / 1024 / (tables * SEATS),
        )
    finally:
        gc.enable()
        for table in seated:
            for seat in table.seats:
                seat.abort()


def _with_children(pids: list[int]) -> list[psutil.Process]:
    return [each for process in map(psutil.Process, pids) for each in (process, *process.children(recursive=True))]


def cpu_seconds(pids: dict[str, list[int]]) -> dict[str, float]:
    """User and system time, with that of children that have ended."""
    return {role: sum(sum(process.cpu_times()[:4]) for process in _with_children(each)) for role, each in pids.items()}


def _memory(pids: dict[str, list[int]]) -> int:
    return sum(process.memory_info().rss for each in pids.values() for process in _with_children(each))
