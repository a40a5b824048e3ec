"""Agents against a real server."""

import asyncio
import io
import json
import signal
from contextlib import asynccontextmanager
from itertools import count

import pytest

from game.view import SawAsk
from lobby.agent import AgentError, Ask, StrategyError, play
from lobby.agent.resumable import ResumableAgent
from lobby.agent.strategy import load
from lobby.clients.errors import ConnectionLost
from lobby.clients.resumable_client import ResumableClient
from lobby.clients.transport import Connection, websocket
from lobby.protocol.refusals import Close
from tests.people.test_hosting import sign_up
from tests.support.player import Player, soon
from tests.support.server import PATIENCE_SECONDS, Server, free_port

medium = load("medium")


def with_timeout(coroutine):
    return asyncio.wait_for(coroutine, PATIENCE_SECONDS)


@pytest.mark.parametrize("classic", [False, True])
async def test_with_no_room_it_plays_the_computer(server, classic):
    outcomes = await with_timeout(play(server.url, "medium", games=2, classic=classic))
    assert [(len(outcome.books), sum(outcome.books.values())) for outcome in outcomes] == [(3, 13), (3, 13)]
    assert all(outcome.won == (outcome.books[outcome.you] == max(outcome.books.values())) for outcome in outcomes)


@pytest.mark.parametrize("classic", [False, True])
async def test_it_joins_by_link_is_ready_for_each_game_and_goes_when_alone(server, classic):
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby", {"Configure": {"rules": {"ranks": 6}}})
        link = f"{server.url}/r/{ana.room['code'].upper()}"
        agent = asyncio.create_task(play(link, "medium", classic=classic))
        winners = []
        for _ in range(2):
            await ana.until(lambda: [seat["ready"] for seat in ana.room["seats"]] == [True, True])
            await ana.do("StartGame")
            winners.append(tuple((await ana.play())["winners"]))
        await ana.do("LeaveLobby")
        assert [outcome.winners for outcome in await with_timeout(agent)] == winners


@pytest.mark.parametrize("classic", [False, True])
async def test_one_agent_hosts_another(server, classic):
    lines = []
    host = asyncio.create_task(play(server.url, "medium", host=True, games=1, classic=classic, tell=lines.append))
    code = (await soon(lambda: lines))[0].split()[2]

    async def async_strategy(view):
        return medium(view)

    (guests,), (hosts,) = await with_timeout(asyncio.gather(play(server.url, async_strategy, join=code, games=1), host))
    assert guests.you != hosts.you
    assert guests.books == hosts.books


@pytest.mark.parametrize("classic", [False, True])
async def test_a_host_waits_for_the_number_of_players_given(server, classic):
    lines = []
    host = asyncio.create_task(
        play(server.url, "medium", host=True, players=3, games=1, classic=classic, tell=lines.append)
    )
    code = (await soon(lambda: lines))[0].split()[2]
    async with Player(server.ws) as ana:
        await ana.do({"JoinLobby": code}, "PlayAgain")
        third = asyncio.create_task(play(server.url, "medium", join=code, games=1))
        await ana.until(lambda: ana.room["game"])
        steps = [event["type"] for event in ana.events if event["type"] in ("joined", "rematch", "started")]
        assert steps[:2] == ["joined", "joined"]  # Ana and then the third player, before the host's call to start.
        await ana.play()
        (hosts,), _ = await with_timeout(asyncio.gather(host, third))
    assert len(hosts.books) == 3


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 3}, "only an agent that hosts"),
        ({"host": True, "players": 7}, "2 to 6 players, not 7"),
        ({"host": True, "players": 5, "classic": True}, "classic rooms seat 4, not 5"),
    ],
)
async def test_a_number_of_players_that_can_never_come_is_refused(server, options, complaint):
    with pytest.raises(AgentError, match=complaint):
        await with_timeout(play(server.url, "medium", **options))


@pytest.mark.parametrize("classic", [False, True])
async def test_it_is_asked_no_questions_in_a_room_with_a_quiz(server, classic):
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby", {"Configure": {"deck": "colours", "quiz": "type", "rules": {"ranks": 6}}})
        agent = asyncio.create_task(play(server.url, "medium", join=ana.room["code"], games=1, classic=classic))
        await ana.until(lambda: len(ana.room["seats"]) == 2)
        await ana.do("StartGame")
        assert ana.room["game"]["quiz"] == "type"
        await ana.play()
        (outcome,) = await with_timeout(agent)
    assert sum(outcome.books.values()) == 6


async def test_a_game_that_was_over_before_it_came_is_not_counted(server):
    async with Player(server.ws) as ana:
        async with Player(server.ws, nickname="medium") as namesake:
            await ana.do("CreateLobby", {"Configure": {"on_leave": "end"}})
            await namesake.do({"JoinLobby": ana.room["code"]})
            await ana.do("StartGame")
            await namesake.do("LeaveLobby")
        agent = asyncio.create_task(play(server.url, "medium", join=ana.room["code"]))
        await ana.until(lambda: ana.game["result"] and len(ana.room["seats"]) == 2)
        await ana.do("LeaveLobby")
        assert await with_timeout(agent) == []


async def test_lost_commands_and_lost_answers_are_retried_and_each_ask_acts_once(server, monkeypatch):
    monkeypatch.setattr("lobby.clients.resumable_client.FIRST_BACKOFF_SECONDS", 0)
    sent_asks, hooks, hellos, lines, decisions = count(), [], [], [], []

    @asynccontextmanager
    async def unreliable():
        """Of every three asks sent, one is lost on its way, and one loses its answer."""
        cut = asyncio.Event()
        async with websocket(server.ws) as connection:

            async def send(text):
                result = "delivered"
                if "Hello" in text:
                    hellos.append(json.loads(text)["Hello"])
                elif "Hook" in text:
                    hooks.append(json.loads(text)["Command"]["id"])
                    result = ("lost", "unanswered", "delivered")[next(sent_asks) % 3]
                if result != "lost":
                    await connection.send(text)
                if result != "delivered":
                    cut.set()

            async def receive():
                racing = [asyncio.create_task(each) for each in (connection.receive(), cut.wait())]
                await asyncio.wait(racing, return_when=asyncio.FIRST_COMPLETED)
                for task in racing:
                    task.cancel()
                if cut.is_set():
                    raise ConnectionLost("cut")
                return racing[0].result()

            yield Connection(send, receive)

    def strategy(view):
        assert sum(isinstance(seen, SawAsk) and seen.asker == view.seat for seen in view.history) == len(decisions)
        decisions.append(view)
        return medium(view)

    key = sign_up(server)[1]
    options = {"strategy": strategy, "code": None, "against": "medium", "games": 1, "log": lines.append}
    agent = ResumableAgent(connect=unreliable, site=server.url, name="Agent", key=key, **options)
    await with_timeout(agent.run())
    assert len(hooks) > len(set(hooks)) == len(decisions) == sum(line.startswith("You asked") for line in lines)
    assert all(hello["token"] and hello["after"] for hello in hellos[1:])
    assert {hello["key"] for hello in hellos} == {key}
    assert len(agent.outcomes) == 1


async def test_it_plays_on_after_the_server_is_killed(tmp_path):
    with Server(tmp_path) as server:
        turns, lines = count(), []

        def strategy(view):
            if next(turns) == 2:
                server.stop(signal.SIGKILL)
                server.start()
            return medium(view)

        (outcome,) = await with_timeout(play(server.url, strategy, tell=lines.append))
    assert sum(outcome.books.values()) == 13
    assert "Connected again." in lines


async def test_the_backoff_grows_to_a_limit_and_a_revoked_key_stops_the_retries(monkeypatch):
    pauses, attempts = [], count()
    monkeypatch.setattr("lobby.clients.resumable_client.random.uniform", lambda low, high: pauses.append(high) or 0)

    def connect():
        raise ConnectionLost("closed", Close.RECONNECT if next(attempts) < 8 else Close.CREDENTIAL_REVOKED)

    client = ResumableClient(connect, "Agent", on_update=print, on_notice=print, on_tournament=print)
    with pytest.raises(AgentError, match="key is not valid"):
        await client.run(asyncio.Event().wait)
    assert pauses == [0.25, 0.5, 1, 2, 4, 8, 10, 10]


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (lambda view: next(iter(())), "StopIteration"),
        (lambda view: None, "returned None, which isn't a legal ask"),
        (lambda view: Ask(view.seat, view.hand[0][0]), r"with a target in \[0\] and a rank in \['"),
    ],
)
async def test_a_broken_strategy_is_explained_and_its_seat_given_up(server, strategy, message):
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby")
        agent = asyncio.create_task(play(server.url, strategy, join=ana.room["code"]))
        await ana.until(lambda: len(ana.room["seats"]) == 2)
        await ana.do("StartGame")
        await ana.play()
        with pytest.raises(StrategyError, match=message):
            await agent
        assert [event["why"] for event in ana.events if event["type"] == "left"] == ["left"]


async def test_a_name_that_the_output_cannot_encode_does_not_stop_it(server, monkeypatch):
    monkeypatch.setattr("sys.stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    await with_timeout(play(server.url, "medium", name="Zoë 魚"))
    assert "Zoë \\u9b5a" in output.buffer.getvalue().decode("cp1252")


async def test_being_kicked_ends_it_with_the_reason(server):
    lines = []
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby")
        agent = asyncio.create_task(play(server.url, "easy", join=ana.room["code"], tell=lines.append))
        await ana.until(lambda: len(ana.room["seats"]) == 2)
        await ana.do({"Kick": "easy"})
        assert await with_timeout(agent) == []
    assert lines[-1] == "You had to leave, by the leader's choice."


@pytest.mark.parametrize(("classic", "message"), [(False, "No room has that code"), (True, "lobby not found")])
async def test_a_wrong_code_is_said_at_once(server, classic, message):
    with pytest.raises(AgentError, match=message):
        await with_timeout(play(server.url, "easy", join="aaaaa", classic=classic))


@pytest.mark.parametrize("classic", [False, True])
async def test_a_server_that_was_never_there_is_not_waited_for(classic):
    with pytest.raises(AgentError, match=r"can't connect to ws://127\.0\.0\.1"):
        await with_timeout(play(f"127.0.0.1:{free_port()}", "easy", classic=classic))
