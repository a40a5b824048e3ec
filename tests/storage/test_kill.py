"""kill -9 on a real daphne, while clients on real sockets are asking as fast as it answers."""

import asyncio
import signal
import sqlite3
from contextlib import AsyncExitStack, closing

import msgspec

from game.record import Record
from gofish_site.server.data_folder import DATABASE
from tests.support.player import Player, start_game
from tests.support.server import Server

TABLES = (("Ana", "Ben"), ("Cy", "Dee", "Eli"), ("Flo", "Gus", "Hal", "Ivy"))
KILLED_AT_TURNS = (4, 9, 14)


def recorded_games(server):
    with closing(sqlite3.connect(server.settings["data_dir"] / DATABASE)) as database:
        rows = database.execute("SELECT room, record FROM lobby_finishedgame").fetchall()
    return [(code, msgspec.json.decode(record, type=Record)) for code, record in rows]


async def test_games_go_on_through_kills_with_every_acknowledged_ask_played_once(tmp_path):
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(tmp_path, grace_seconds=3600))
        tables = {}
        for names in TABLES:
            players = [await stack.enter_async_context(Player(server.ws, nickname=name)) for name in names]
            tables[await start_game(*players, rules="classic")] = players
        everyone = [player for players in tables.values() for player in players]

        for turn in KILLED_AT_TURNS:
            # The first table to get there brings the kill, which catches the others with asks in flight.
            rounds = [asyncio.create_task(player.play(to_turn=turn)) for player in everyone]
            await asyncio.wait(rounds, return_when=asyncio.FIRST_COMPLETED)
            assert server.stop(signal.SIGKILL) == -signal.SIGKILL
            await asyncio.to_thread(server.start)
            await asyncio.gather(*rounds)
        await asyncio.gather(*(player.play() for player in everyone))

        games = recorded_games(server)
        assert sorted(code for code, _ in games) == sorted(tables)
        assert all(player.connections > 1 for player in everyone)
        for code, record in games:
            names = record.players
            played = {
                turn: (names[move.asker], names[move.target], move.rank) for turn, move in enumerate(record.moves)
            }
            assert played == {turn: ask for player in tables[code] for turn, ask in player.asks.items()}
            for player in tables[code]:
                numbers = [event["seq"] for event in player.events]
                assert numbers == list(range(numbers[0], player.room["seq"] + 1))
                assert player.game["result"]["deck"] == record.deck
