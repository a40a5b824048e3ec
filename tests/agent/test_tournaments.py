"""Agents as a tournament's entrants, on a real server."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from lobby.agent import AgentError, play
from lobby.agent.memory import accounts_for_every_card
from lobby.agent.resumable import ResumableAgent
from lobby.clients.errors import ConnectionLost
from lobby.clients.transport import Connection, websocket
from tests.agent.test_playing import medium, with_timeout
from tests.support.player import Player, create_tournament, soon, until_tournament


def agent_behind(receive, server, lines, code=None):
    """An agent whose frames come from `receive`, which is given the real connection."""

    @asynccontextmanager
    async def connect():
        async with websocket(server.ws) as connection:
            yield Connection(connection.send, lambda: receive(connection))

    options = {"against": None, "games": None} if code else {"against": "easy", "games": 1}
    return ResumableAgent(
        connect=connect, site="", name="Agent", key=None, strategy=medium, code=code, log=lines.append, **options
    )


async def test_agents_follow_their_seats_to_the_end_and_say_their_places(server):
    def strategy(view):
        assert accounts_for_every_card(view)
        return medium(view)

    async with Player(server.ws) as organiser:
        code = await create_tournament(organiser, table_size=2, rounds=2)
        lines = {name: [] for name in ("Ana", "Ben", "Cho", "Dev")}
        link = f"{server.url}/r/{code}"
        agents = asyncio.gather(*(play(link, strategy, name=name, tell=told.append) for name, told in lines.items()))
        for number in range(2):
            await until_tournament(organiser, entrants=4, round=number, phase="waiting")
            await organiser.do("StartRound")
        outcomes = dict(zip(lines, await with_timeout(agents), strict=True))
        await organiser.until(lambda: not any(row["present"] for row in organiser.tournament["standings"]))
    for row in organiser.tournament["standings"]:
        name = row["name"]
        assert (len(outcomes[name]), sum(each.books[name] for each in outcomes[name])) == (2, row["books"])
        assert not row["withdrawn"]
        assert lines[name][0] == f"You are {name}, in tournament {code}."
        assert sum(line.startswith("You are in place") for line in lines[name]) == 2
        assert lines[name][-1].startswith(f"You are in place {row['place']} of 4, with {row['points'] or 'no'} points")


@pytest.mark.parametrize(
    ("mistake", "report"), [(lambda: (9, "Z"), "isn't a legal ask"), (lambda: 1 / 0, "raised ZeroDivisionError")]
)
async def test_a_strategys_mistake_costs_that_game_and_not_the_tournament(server, mistake, report):
    mistakes, lines = [mistake], []

    def careless(view):
        return mistakes.pop()() if mistakes else medium(view)

    async with Player(server.ws) as organiser:
        # With so many ranks, no game ends before both players have had a turn.
        code = await create_tournament(organiser, table_size=2, rounds=2, settings={"rules": "classic"})
        agents = asyncio.gather(
            play(server.url, careless, join=code, tell=lines.append), play(server.url, "medium", join=code)
        )
        await until_tournament(organiser, entrants=2)
        await organiser.do({"Configure": {"locked": True}}, "StartRound")
        await until_tournament(organiser, round=1, phase="waiting")
        assert {row["name"]: row["points"] for row in organiser.tournament["standings"]} == {
            "medium": 120,
            "careless": 0,
        }
        await organiser.do("StartRound")
        (second_game,), _ = await with_timeout(agents)
        await until_tournament(organiser, phase="finished")
    assert set(second_game.books) == {"careless", "medium"}
    assert [(row["games"], row["withdrawn"]) for row in organiser.tournament["standings"]] == [(2, False)] * 2
    assert sum(line.startswith("You forfeit this game") and report in line for line in lines) == 1


async def test_a_contest_of_strategies_that_always_fail_reaches_its_end(server):
    async with Player(server.ws) as organiser:
        code = await create_tournament(organiser, table_size=2, rounds=1, settings={"rules": "classic"})
        agents = asyncio.gather(*(play(server.url, lambda view: None, join=code) for _ in range(2)))
        await until_tournament(organiser, entrants=2)
        await organiser.do("StartRound")
        assert await with_timeout(agents) == [[], []]
        await until_tournament(organiser, phase="finished")
    assert [(row["games"], row["points"]) for row in organiser.tournament["standings"]] == [(1, 0), (1, 0)]


async def test_it_stops_when_it_is_removed_and_withdraws_when_it_is_stopped(server):
    lines = []
    async with Player(server.ws) as organiser:
        code = await create_tournament(organiser)
        with pytest.raises(AgentError, match="that is a tournament, which this client can't follow"):
            await with_timeout(play(server.url, "easy", join=code, classic=True))
        removed = asyncio.create_task(play(server.url, "easy", join=code, name="Ben", tell=lines.append))
        stopped = asyncio.create_task(play(server.url, "easy", join=code))
        await until_tournament(organiser, entrants=2)
        await organiser.do({"Kick": "Ben"})
        assert await with_timeout(removed) == []
        stopped.cancel()
        await until_tournament(organiser, entrants=0)
    assert lines[-1] == "The organiser removed you from the tournament."


async def test_it_waits_for_a_late_first_frame_and_notices_a_removal_that_it_missed(server):
    async def receive(connection):
        text = await connection.receive()
        if text.startswith('{"LeftTournament"'):
            raise ConnectionLost("cut")
        if text.startswith('{"Tournament"'):
            await asyncio.sleep(0.05)
        return text

    lines = []
    async with Player(server.ws) as organiser:
        agent = asyncio.create_task(agent_behind(receive, server, lines, await create_tournament(organiser)).run())
        await soon(lambda: lines or agent.done())
        await organiser.do({"Kick": "Agent"})
        await with_timeout(agent)
    assert lines[-1] == "The tournament closed, or you were removed from it, while you were cut off."


async def test_an_ask_that_was_chosen_for_one_table_is_not_made_at_the_next(server):
    thinking, moved, lines = asyncio.Event(), asyncio.Event(), []

    async def slow(view):
        thinking.set()
        await moved.wait()
        return medium(view)

    async with Player(server.ws) as organiser:
        code = await create_tournament(organiser, rounds=2)
        agents = asyncio.gather(*(play(server.url, slow, join=code, tell=lines.append) for _ in range(2)))
        await until_tournament(organiser, entrants=2)
        await organiser.do("StartRound")
        await with_timeout(thinking.wait())
        await organiser.do("EndRound", "StartRound")
        await soon(lambda: sum(line.startswith("At table") for line in lines) == 4)
        moved.set()
        assert [[sum(each.books.values()) for each in own[1:]] for own in await with_timeout(agents)] == [[6], [6]]


async def test_a_newer_servers_events_and_refusal_codes_do_not_stop_a_game(server, monkeypatch):
    monkeypatch.setattr("lobby.agent.resumable.RETRY_SECONDS", 0)
    lines = []

    async def receive(connection):
        frame = json.loads(await connection.receive())
        if "Update" in frame:
            frame["Update"]["events"].insert(0, {"type": "juggled", "seq": 0, "balls": 3})
        elif "Ack" in frame and any(line.startswith("You asked") for line in lines):
            frame = {"Rejected": {**frame["Ack"], "code": "too_sleepy"}}
        return json.dumps(frame)

    agent = agent_behind(receive, server, lines)
    await with_timeout(agent.run())
    assert [sum(outcome.books.values()) for outcome in agent.outcomes] == [13]
    assert "The server refused that: too sleepy." in lines
