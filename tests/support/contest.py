"""A tournament on real processes, played through a failure, and checked against the games that were stored."""

import asyncio
import json
from collections import Counter
from contextlib import asynccontextmanager
from itertools import cycle

from game.view import SawAsk
from lobby.agent import play
from lobby.agent.strategy import load
from tests.support.player import Player, create_tournament, soon, until_tournament
from tests.support.server import PATIENCE_SECONDS

NAMES = ("Ana", "Ben", "Cho", "Dev", "Eli", "Flo")
ROUNDS, TABLE_SIZE = 2, 3
medium = load("medium")


@asynccontextmanager
async def contest_in_progress(webs, sql):
    """The block runs in the middle of the first round. The agents must then play every round, with nothing lost."""
    lines, under_way, resume = {name: [] for name in NAMES}, asyncio.Event(), asyncio.Event()

    async def strategy(view):
        """Every table waits after its first ask, so that no game ends before the failure."""
        if any(isinstance(seen, SawAsk) for seen in view.history):
            under_way.set()
            await resume.wait()
        return medium(view)

    async with Player(*(web.ws for web in webs)) as organiser, asyncio.TaskGroup() as tasks:
        code = await create_tournament(organiser, rounds=ROUNDS, table_size=TABLE_SIZE)
        agents = {
            name: tasks.create_task(play(web.url, strategy, join=code, name=name, tell=lines[name].append))
            for name, web in zip(NAMES, cycle(webs))
        }
        await until_tournament(organiser, entrants=len(NAMES))
        await organiser.do("StartRound")
        await asyncio.wait_for(under_way.wait(), PATIENCE_SECONDS)
        yield
        resume.set()
        await until_tournament(organiser, round=1, phase="waiting")
        await soon(lambda: all(any("You are in place" in line for line in told) for told in lines.values()))
        await organiser.do({"Rename": {"name": "Ana", "to": "Renamed"}})
        assert len(await asyncio.to_thread(sql, "SELECT id FROM lobby_contestant WHERE name = %s", "Renamed")) == 1
        await organiser.do({"Rename": {"name": "Renamed", "to": "Ana"}}, "StartRound")
        await until_tournament(organiser, phase="finished")
        await asyncio.wait_for(asyncio.gather(*agents.values()), PATIENCE_SECONDS)

    [(text,)] = await asyncio.to_thread(sql, "SELECT results FROM lobby_tournament WHERE code = %s", code)
    results = json.loads(text)
    records = []
    for table in (table for tables in results["rounds"] for table in tables):
        query = "SELECT record FROM lobby_finishedgame WHERE replay = %s"
        records += [json.loads(record) for (record,) in await asyncio.to_thread(sql, query, table["replay"])]
    assert [record["result"]["reason"] for record in records] == ["all_books"] * (ROUNDS * len(NAMES) // TABLE_SIZE)
    games = [dict(zip(each["players"], map(len, each["result"]["books"]), strict=True)) for each in records]
    for shown in (organiser.tournament, results):
        rows = {row["name"]: (row["place"], row["points"], row["books"], row["games"]) for row in shown["standings"]}
        assert rows == standings_afresh(games)
    for name, agent in agents.items():
        assert [outcome.books for outcome in agent.result()] == [books for books in games if name in books]
        assert "Connected again." in lines[name]


def standings_afresh(games):
    """By the rule as the manual gives it. Each game is its players' counts of books, by name."""
    points, books, played = Counter(), Counter(), Counter()
    for game in games:
        for name, own in game.items():
            others = [count for other, count in game.items() if other != name]
            points[name] += 120 * (sum(count < own for count in others) + others.count(own) / 2) / len(others)
            books[name] += own
            played[name] += 1
    totals = {name: (points[name], books[name]) for name in played}
    return {
        name: (1 + sum(other > total for other in totals.values()), *total, played[name])
        for name, total in totals.items()
    }
