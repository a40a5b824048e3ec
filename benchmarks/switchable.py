"""The real application on daphne, with a way to switch off one optimisation at a time, for `benchmarks.optimisations`.

A name sent on the socket at `/switch` switches that one off and the rest on. The reply is the cost since the last.
"""

import asyncio
import gc
import json
import time
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any
from unittest.mock import patch

import psycopg
from channels.consumer import AsyncConsumer
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

DAPHNES_CHECKER = Server.timeout_checker

# Importing the application patches daphne, and sets Django up.
from gofish_site import asgi  # noqa: E402
from gofish_site.server.daphne_internals import BoundedSocket, DaphneTransport  # noqa: E402
from gofish_site.server.static_cache import StaticCache  # noqa: E402
from lobby.models import Contestant, FinishedGame  # noqa: E402
from lobby.realtime.consumers.player import PlayerConsumer  # noqa: E402
from lobby.realtime.consumers.transport import Transport  # noqa: E402
from lobby.realtime.worker import garbage_collection  # noqa: E402
from lobby.storage.journal.commit_delay import CommitDelay  # noqa: E402
from lobby.storage.sql.script import Script  # noqa: E402


def send_each_message(transport: Any, frames: list[bytes]) -> None:
    for frame in frames:
        transport._protocol.sendMessage(frame)


def archive_by_the_orm() -> Any:
    insert_by_sql, games = Script.insert, {}

    def insert(script: Script, table: str, rows: Any, **shared: Any) -> None:
        if table == "lobby_finishedgame" and rows:
            games.update(
                (game.replay, game) for game in FinishedGame.objects.bulk_create(FinishedGame(**row) for row in rows)
            )
        elif table == "lobby_contestant":
            game = games.pop(shared["game_id"].parameter)
            Contestant.objects.bulk_create(Contestant(game=game, **row) for row in rows)
        else:
            insert_by_sql(script, table, rows, **shared)

    return patch.object(Script, "insert", insert)


@contextmanager
def pythons_own_collections() -> Any:
    gc.enable()
    with patch.object(garbage_collection, "gc"):
        yield
    gc.disable()


SWITCHES = {
    "Nothing": nullcontext,
    "Writing before polling": lambda: patch.object(BoundedSocket, "sendData", WebSocketProtocol.sendData),
    "Hand-built frames": lambda: patch.object(DaphneTransport, "write", send_each_message),
    "Writing without a task": lambda: patch.object(DaphneTransport, "write", Transport.write),
    "No thread hop for a message": lambda: patch.object(PlayerConsumer, "dispatch", AsyncConsumer.dispatch),
    "The archive's plain SQL": archive_by_the_orm,
    "PostgreSQL's pipeline": lambda: patch.object(psycopg.Connection, "pipeline", nullcontext),
    "Static files from memory": lambda: patch.object(StaticCache, "__call__", lambda self, *call: self._inner(*call)),
    "Spacing commits": lambda: patch.object(CommitDelay, "remaining_ms", lambda *_: 0),
    "Spreading pings": lambda: patch.object(Server, "timeout_checker", DAPHNES_CHECKER),
    "Collecting garbage by the clock": pythons_own_collections,
}


class Meter:
    """Counts CPU time and not the clock's, so that other work on the machine matters less."""

    def __init__(self) -> None:
        self.reset()
        run_once = asyncio.BaseEventLoop._run_once

        def timed(loop: Any) -> None:
            began = time.thread_time()
            run_once(loop)
            self._longest_pause = max(self._longest_pause, time.thread_time() - began)

        asyncio.BaseEventLoop._run_once = timed

    def reset(self) -> None:
        self._process, self._loop, self._longest_pause = time.process_time(), time.thread_time(), 0.0

    def read(self) -> tuple[float, float, float]:
        """Seconds: of the process, of its threads but the event loop's, and of the loop's longest iteration."""
        process, loop = time.process_time() - self._process, time.thread_time() - self._loop
        return process, process - loop, self._longest_pause


meter, switched_off = Meter(), ExitStack()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"] != "/switch":
        await asgi.application(scope, receive, send)
        return
    await receive()
    await send({"type": "websocket.accept"})
    while name := (await receive()).get("text"):
        spent = meter.read()
        switched_off.close()
        switched_off.enter_context(SWITCHES[name]())
        meter.reset()
        await send({"type": "websocket.send", "text": json.dumps(spent)})
