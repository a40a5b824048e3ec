"""Each limit stops whoever passes it, says why, and leaves everyone else alone."""

import asyncio
import socket
from contextlib import AsyncExitStack, suppress

import psutil
import pytest
from channels.testing import WebsocketCommunicator
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lobby.core.limits import CHAT_RATE, FAILED_JOIN_RATE, MAX_WATCHERS
from lobby.protocol.refusals import Close
from lobby.realtime.bus.gateway import Gateway
from lobby.realtime.consumers import limits
from lobby.realtime.consumers.player import PlayerConsumer
from tests.support.player import Classic, Player, RawSocket, soon, start_game
from tests.support.server import Server, WrappedServer
from tests.support.web import Visitor, forwarded


async def test_the_limits_on_sockets_and_rooms(tmp_path):
    settings = {"max_client_connections": 4, "max_connections_per_address": 2, "max_rooms_per_address": 1}
    with Server(tmp_path, trusted_proxies="127.0.0.1", max_rooms=2, **settings) as server:
        async with AsyncExitStack() as clients:

            def enter(kind, address):
                return clients.enter_async_context(kind(server.ws, additional_headers=forwarded(address)))

            ana, ben = await enter(Player, "2001:db8::1"), await enter(Player, "2001:db8::2")  # One /64.
            surplus = await asyncio.gather(*(enter(RawSocket, "2001:db8::3") for _ in range(20)))
            cho, dev = await enter(Player, "192.0.2.1"), await enter(Player, "192.0.2.2")

            for raw in surplus:
                assert await raw.receive() == ("Error", "too many connections from this address")
                assert await raw.closed() == Close.TOO_MANY_FROM_ADDRESS
            with pytest.raises(InvalidStatus, match="503"):
                await enter(RawSocket, "192.0.2.3")
            answers = [await player.command("CreateLobby") for player in (ana, ben, cho, dev)]
            assert answers == [None, "too_many_rooms", None, "server_full"]

            await ben.raw.socket.close()
            await soon(lambda: "event=disconnected" in server.log)
            await enter(Classic, "2001:db8::3")


async def test_a_class_of_35_behind_one_address_plays_on_the_default_limits(daphne, elsewhere):
    school = elsewhere()

    async def table(children):
        for child in children:
            assert [await child.command({"JoinLobby": typo}) for typo in ("", "a", "aa")] == ["room_not_found"] * 3
        await start_game(*children)
        return await asyncio.gather(*(child.play() for child in children))

    async with AsyncExitStack() as stack:
        children = [
            await stack.enter_async_context(Player(daphne.ws, nickname=f"Child {n}", additional_headers=school))
            for n in range(35)
        ]
        tables = await asyncio.gather(*(table(children[n : n + 5]) for n in range(0, 35, 5)))

    assert [result["reason"] for results in tables for result in results] == ["all_books"] * 35
    assert {child.connections for child in children} == {1}


async def guess_codes(server, headers):
    """More than an address may, over several sockets so that none reaches its own limit on frames."""
    answers = []
    for _ in range(3):
        async with Player(server.ws, additional_headers=headers) as guesser:
            answers += [await guesser.command({"JoinLobby": "a"}) for _ in range(FAILED_JOIN_RATE.burst // 2)]
    return answers


async def test_codes_cannot_be_scanned_even_over_new_sockets(daphne, elsewhere):
    scanner = elsewhere()
    async with Player(daphne.ws) as host, Player(daphne.ws, additional_headers=elsewhere()) as friend:
        await host.do("CreateLobby")
        answers = await guess_codes(daphne, scanner)
        assert set(answers[: FAILED_JOIN_RATE.burst]) == {"room_not_found"}
        assert "rate_limited" in answers
        await friend.do({"JoinLobby": host.room["code"]})


@pytest.mark.parametrize("page", ["/r/aaaaa", "/r/aaaaa/tv"])
async def test_pages_that_take_a_code_share_the_sockets_allowance(daphne, elsewhere, page):
    scanner = elsewhere()
    await guess_codes(daphne, scanner)
    assert 429 in {Visitor(daphne.url, scanner).get(page).status for _ in range(5)}
    assert Visitor(daphne.url, elsewhere()).get(page).status == 404


async def test_watchers_and_chat_are_bounded(daphne, elsewhere):
    headers = elsewhere()
    async with AsyncExitStack() as stack:
        host, *crowd = [
            await stack.enter_async_context(Player(daphne.ws, nickname=f"Fan {n}", additional_headers=headers))
            for n in range(MAX_WATCHERS + 2)
        ]
        await host.do("CreateLobby")
        watching = [await fan.command({"Watch": host.room["code"]}) for fan in crowd]
        saying = [await host.command({"Say": {"text": "hi"}}) for _ in range(3 * CHAT_RATE.burst)]

    assert watching == [None] * MAX_WATCHERS + ["too_many_watchers"]
    assert set(saying[: CHAT_RATE.burst]) == {None}
    assert "rate_limited" in saying


async def test_a_frame_may_be_just_so_large(server):
    async with Classic(server.ws) as client:
        await client.socket.send('"RequestLobbies"'.ljust(limits.MAX_FRAME_BYTES))
        await client.expect("LobbyList")
        await client.socket.send("é" * (limits.MAX_FRAME_BYTES // 2 + 1))
        assert await client.closed() == Close.FRAME_TOO_LARGE


@pytest.mark.parametrize("frame", ['"RequestLobbies"', "", b"", b"binary"])
async def test_a_flooder_is_closed(server, frame):
    async with Classic(server.ws) as flooder, Classic(server.ws) as bystander:
        with suppress(ConnectionClosed):
            for _ in range(5 * limits.FRAME_RATE.burst):
                await flooder.socket.send(frame)
        assert await flooder.closed() == Close.FLOODING
        await bystander.create()


async def test_pings_count_as_frames_under_daphne(daphne):
    async with Classic(daphne.ws) as flooder:
        with suppress(ConnectionClosed):
            for _ in range(5 * limits.FRAME_RATE.burst):
                await flooder.socket.ping()
        assert await flooder.closed() == Close.FLOODING


async def test_a_command_over_the_rate_is_refused_under_its_id(daphne):
    async with Player(daphne.ws) as ana:
        for _ in range(limits.FRAME_RATE.burst * 9 // 5):
            await ana.raw.socket.send(b"")
        assert await ana.command("CreateLobby") == "rate_limited"


async def test_long_commands_use_up_the_rate_sooner(daphne):
    async with Player(daphne.ws) as ana:
        answers = [await ana.command({"Say": {"text": "x" * 16_000}}) for _ in range(6)]
    assert (answers[0], answers[-1]) == ("not_in_room", "rate_limited")


async def test_legal_moves_as_fast_as_turns_come_are_never_limited(daphne, elsewhere):
    async with Player(daphne.ws, additional_headers=elsewhere()) as ana:
        asks = 0
        while asks < 3 * limits.FRAME_RATE.burst:
            await ana.do({"PlayComputer": {"bots": 1, "level": "easy"}})
            await ana.play()
            await ana.do("LeaveLobby")
            asks += len(ana.asks)
            ana.asks.clear()
    assert ana.connections == 1


async def test_a_socket_that_says_nothing_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "FIRST_MESSAGE_SECONDS", 0)
    monkeypatch.setattr(Gateway, "current", Gateway(), raising=False)
    client = WebsocketCommunicator(PlayerConsumer.as_asgi(), "/ws")
    await client.connect(60)
    assert (await client.receive_output(60))["code"] == Close.NO_FIRST_MESSAGE
    await client.disconnect(timeout=60)


@pytest.fixture(params=["daphne", "uvicorn"])
def behind_middleware(request, tmp_path):
    with WrappedServer(tmp_path, program=request.param) as server:
        yield server
        assert "Traceback" not in server.log


async def test_a_client_that_does_not_read_is_dropped_with_its_buffer_and_delays_nobody(behind_middleware):
    server = behind_middleware
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    port, before = narrow.getsockname()[1], len(server.log)

    def still_held():
        held = psutil.Process(server.process.pid).net_connections()
        return any(each.raddr and each.raddr.port == port for each in held)

    async with Player(server.ws, sock=narrow, compression=None) as non_reader, Player(server.ws, nickname="Ben") as ben:
        non_reader.raw.socket.transport.pause_reading()
        assert still_held()
        with suppress(ConnectionClosed):
            # Echoes, within the frame rate, until the system's own buffers are full and the server's is too.
            for number in range(1500):
                await non_reader.raw.send({"Ping": "x" * 16_000})
                await asyncio.sleep(0 if number < 150 else 1 / limits.FRAME_RATE.per_second)
                if number == 150:
                    await ben.do({"PlayComputer": {}})
                    assert await ben.play()
                if 'reason="not reading"' in server.log[before:]:
                    break
        await soon(lambda: not still_held())
        assert 'reason="not reading"' in server.log[before:]
