"""Tournaments on an embedded server with its default limits."""

import asyncio
import signal
import sqlite3
from contextlib import AsyncExitStack, closing

from tests.support.contest import contest_in_progress
from tests.support.player import Player, create_tournament
from tests.support.server import Server

HALL = 300


async def test_a_hall_behind_one_address_is_dealt_in(server):
    async with AsyncExitStack() as stack:
        organiser = await stack.enter_async_context(Player(server.ws))
        code = await create_tournament(organiser, table_size=2)  # As many tables as an address may have rooms.

        async def enter():
            entrant = await stack.enter_async_context(Player(server.ws))
            await entrant.do({"JoinLobby": code})
            return entrant

        hall = await asyncio.gather(*(enter() for _ in range(HALL)))
        await organiser.do("StartRound")
        for entrant in hall:
            await entrant.until(lambda entrant=entrant: entrant.game)
        assert len({entrant.room["code"] for entrant in hall}) == HALL // 2
        assert len({entrant.room["you"] for entrant in hall if entrant.game["hand"]}) == HALL
        async with Player(server.ws) as neighbour:
            await neighbour.do("CreateLobby", "LeaveLobby")
        await organiser.do("EndTournament")


async def test_a_tournament_plays_through_a_kill(tmp_path):
    def sql(statement, *values):
        with closing(sqlite3.connect(next(tmp_path.glob("data/*.sqlite3")))) as database:
            return database.execute(statement.replace("%s", "?"), values).fetchall()

    with Server(tmp_path) as server:
        async with contest_in_progress([server], sql):
            server.stop(signal.SIGKILL)
            await asyncio.to_thread(server.start)
    assert "Traceback" not in server.log
