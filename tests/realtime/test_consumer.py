import asyncio
import threading

import pytest
from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer

from lobby.core.manager import LobbyManager
from lobby.models import FinishedGame, JournalEntry, OpenRoom, ReplyBatch
from lobby.protocol.refusals import Close
from lobby.realtime.bus.gateway import Gateway
from lobby.realtime.consumers.player import PlayerConsumer
from tests.support.server import PATIENCE_SECONDS

INVALID = {"Error": "invalid message"}


@pytest.mark.parametrize("path", ["/", "/ws"])
async def test_identity_comes_first_and_once(connect, path):
    socket = await connect(path)
    assert await socket.ask("CreateLobby") == {"Error": "must send Identity first"}
    assert "PlayerIdentity" in await socket.ask({"Identity": None})
    assert await socket.ask("Identity") == {"Error": "already identified"}
    assert await socket.ask({"Hello": {"version": 1}}) == INVALID


async def test_hello_comes_first_and_once(connect):
    socket = await connect()
    assert await socket.ask({"Command": {"id": "1", "body": "CreateLobby"}}) == {"Error": "must send Hello first"}
    assert await socket.ask({"Hello": {"version": 2}}) == {"Error": "unsupported version"}
    assert (await socket.hello(unknown="ignored"))["room"] is None
    assert await socket.ask({"Hello": {"version": 1}}) == {"Error": "already identified"}
    assert await socket.ask("CreateLobby") == INVALID


@pytest.mark.parametrize("first", [None, "Identity", {"Hello": {"version": 1}}])
async def test_undecodable_text_is_answered_binary_is_ignored_and_the_socket_stays_open(connect, first):
    socket = await connect()
    if first:
        await socket.ask(first)
    texts = ["Identity", "{", "null", "[]", "{}", '"Dance"', '{"JoinLobby": 7}', '{"JoinLobby": "\\ud800"}', "[" * 9000]
    for text in [*texts, '{"Command": {"id": 5}}', '{"CreateLobby": null, "LeaveLobby": null}']:
        await socket.send_to(bytes_data=b"\x00")
        await socket.send_to(text)
        assert await socket.next() == INVALID


async def test_a_classic_error_keeps_its_place_among_the_replies(connect):
    socket = await connect()
    for message in ("Identity", "RequestLobbies", "Dance", "LeaveLobby"):
        await socket.send_json_to(message)
    assert [await socket.next() for _ in range(4)][1:] == [{"LobbyList": []}, INVALID, {"Error": "not in a lobby"}]


async def test_a_command_with_a_bad_body_still_gets_its_answer(connect):
    socket = await connect()
    await socket.hello()
    for body in ("Identity", None, {"JoinLobby": []}, {"AddBot": {"level": "godlike"}}):
        assert await socket.command("c", body) == [{"Rejected": {"id": "c", "code": "invalid_command"}}]


async def test_ping_is_echoed_with_the_time(connect):
    socket = await connect()
    welcome = await socket.hello()
    pong = (await socket.ask({"Ping": {"n": [1, "é"]}}))["Pong"]
    assert pong["echo"] == {"n": [1, "é"]}
    assert pong["now"] >= welcome["now"]


async def test_a_token_is_that_player_again_and_is_never_stored_or_logged(connect, caplog):
    first = await connect()
    token = (await first.hello(nickname=" A\u200bna "))["token"]
    room = (await first.command("c", "CreateLobby"))[0]["Update"]["room"]
    second = await connect()
    welcome = await second.hello(token=token)
    assert (welcome["token"], welcome["room"]) == (token, room["code"])
    assert (await second.next())["Update"]["room"]["you"] == "Ana"
    stored = [row for model in (OpenRoom, JournalEntry, ReplyBatch) async for row in model.objects.values_list()]
    assert stored
    assert token.partition(":")[2] not in f"{stored} {[vars(record) for record in caplog.records]}"


@pytest.mark.parametrize(
    "forge", [lambda t: t[:-1], lambda t: "0" + t, lambda t: t.partition(":")[0], lambda t: "é:\0"]
)
async def test_a_token_that_the_server_never_made_starts_a_new_player(connect, forge):
    owner = await connect()
    token = (await owner.hello())["token"]
    await owner.command("c", "CreateLobby")
    welcome = await (await connect()).hello(token=forge(token))
    assert welcome["room"] is None
    assert welcome["token"] not in (token, forge(token))


async def test_a_socket_is_in_its_rooms_group_for_as_long_as_it_is_in_the_room(connect):
    layer = get_channel_layer()
    leader, guest = await connect(), await connect()
    for socket in (leader, guest):
        await socket.ask("Identity")
    code = (await leader.ask("CreateLobby"))["LobbyJoined"]["lobby_id"]
    await guest.ask({"JoinLobby": code})
    assert len(layer.groups[code]) == 2
    await guest.ask("LeaveLobby")
    assert len(layer.groups[code]) == 1
    for socket in (leader, guest):
        await socket.disconnect()
    assert (layer.groups, layer.handlers, Gateway.current.clients) == ({}, {}, {})


async def test_a_bug_in_passing_on_a_rooms_frames_closes_the_socket_and_is_logged(connect, monkeypatch, caplog):
    async def broken(self, message):
        raise KeyError("planted")

    socket = await connect()
    await socket.hello()
    monkeypatch.setattr(PlayerConsumer, "room_broadcast", broken)
    await socket.send_json_to({"Command": {"id": "c", "body": "CreateLobby"}})

    assert await socket.receive_output(PATIENCE_SECONDS) == {"type": "websocket.close", "code": Close.RECONNECT}
    await socket.disconnect(timeout=PATIENCE_SECONDS)
    assert Gateway.current.clients == {}
    assert "a bug closed a socket" in caplog.text
    assert "KeyError: 'planted'" in caplog.text


async def test_a_server_whose_send_waits_for_one_client_holds_up_no_other(connect):
    stuck, other, unstuck = await connect(), await connect(), asyncio.Event()
    await stuck.hello(nickname="Ana")
    await other.hello()
    code = (await stuck.command("c", "CreateLobby"))[0]["Update"]["room"]["code"]
    transport = next(iter(Gateway.current.clients.values()))._transport
    send = transport._send

    async def slow_send(message):
        await unstuck.wait()
        await send(message)

    transport._send = slow_send
    for number, command in enumerate([{"JoinLobby": code}, {"SetReady": False}, "LeaveLobby"]):
        assert "Ack" in (await other.command(str(number), command))[-1]
    unstuck.set()
    assert [(await stuck.next())["Update"]["events"][0]["type"] for _ in range(3)] == ["joined", "ready", "left"]


async def test_a_slow_page_does_not_hold_up_a_socket(connect):
    socket, release = await connect(), threading.Event()
    slow_page = asyncio.create_task(sync_to_async(release.wait)())
    try:
        await socket.hello()
        assert "Ack" in (await socket.command("c", "CreateLobby"))[-1]
    finally:
        release.set()
        await slow_page


async def test_a_finished_game_is_in_the_database_by_the_time_its_players_hear(connect):
    socket = await connect()
    await socket.hello(nickname="Ana")
    frame = await socket.ask({"Command": {"id": "go", "body": "PlayComputer"}})
    while not (game := frame.get("Update", {}).get("room", {}).get("game", {})).get("result"):
        if game and game["legal"]["ranks"]:
            targets, turn = game["legal"]["targets"], game["turn"]
            hook = {"target_name": targets[turn % len(targets)], "rank": game["legal"]["ranks"][0], "game": 1}
            await socket.send_json_to({"Command": {"id": str(turn), "body": {"Hook": hook | {"turn": turn}}}})
        frame = await socket.next()
    row = await FinishedGame.objects.aget()
    assert (row.replay, row.rules, row.read_record().deck) == (
        game["result"]["replay"],
        "standard",
        game["result"]["deck"],
    )
    assert [player.name async for player in row.players.filter(won=True)] == game["result"]["winners"]


async def test_after_a_bug_outside_any_room_the_worker_recovers_from_its_journal(connect, monkeypatch, caplog):
    def broken(self, now):
        monkeypatch.undo()
        raise KeyError("planted")

    socket = await connect()
    token = (await socket.hello())["token"]
    code = (await socket.command("c", "CreateLobby"))[0]["Update"]["room"]["code"]
    monkeypatch.setattr(LobbyManager, "forget_expired", broken)

    assert await socket.receive_output(PATIENCE_SECONDS) == {"type": "websocket.close", "code": Close.RECONNECT}
    assert (await (await connect()).hello(token=token))["room"] == code
    assert "KeyError: 'planted'" in caplog.text
