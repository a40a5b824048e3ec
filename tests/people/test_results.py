"""Finished games, and whose they are."""

import re
from urllib.parse import unquote

from axes.models import AccessAttempt

from lobby.models import Contestant, FinishedGame, SetAsideRoom
from lobby.web.accounts import views
from tests.people.in_process import Device, last_room, play_out, room_when, signed_up, words
from tests.support.web import PASSWORD

NO_GAMES = "Easy 0 0 Medium 0 0 Hard 0 0 People 0 0"


async def deal(connect, *levels, **hello):
    socket = await connect()
    await socket.hello(**hello)
    bots = [{"AddBot": {"level": level}} for level in levels]
    for number, body in enumerate(["CreateLobby", {"Configure": {"rules": "little"}}, *bots, "StartGame"]):
        frames = await socket.command(f"{id(socket)} {number}", body)
    return socket, last_room(frames)


async def play(connect, *levels, **hello):
    """The replay's name, and whether we won."""
    socket, room = await deal(connect, *levels, **hello)
    result = (await play_out(socket, room))["result"]
    await socket.command(f"{id(socket)} leave", "LeaveLobby")
    return result["replay"], int(room["you"] in result["winners"])


async def replays(device, page=""):
    return re.findall(r'href="/g/([^"]+)"', (await device.get(f"/account/{page}")).text)


async def test_a_game_counts_against_the_hardest_bot_and_is_listed_with_its_replay(connect, monkeypatch):
    ana, ben = await signed_up(), await signed_up("Ben")
    first, easy = await play(connect, "easy", token=await ana.token())
    second, hard = await play(connect, "hard", "medium", token=await ana.token())
    await play(connect, "easy", nickname="Ana")
    assert f"Easy 1 {easy} Medium 0 0 Hard 1 {hard} People 0 0" in await ana.read()
    assert len(re.findall("Won against|Tied for first", await ana.read())) == easy + hard
    assert await replays(ana) == [second, first]
    assert NO_GAMES in await ben.read()
    monkeypatch.setattr(views, "GAMES_PER_PAGE", 1)
    assert [await replays(ana, f"?page={page}") for page in ("1", "2", "x")] == [[second], [first], [second]]


async def guest_token(connect):
    socket = await connect()
    await socket.send_json_to({"Hello": {"version": 1}})
    return (await socket.next())["Welcome"]["token"]


async def guest_record(*tokens, device=None):
    return (await (device or Device()).post("/guest/games", {"tokens": " ".join(tokens)})).json()


async def test_a_guests_token_proves_their_games_and_one_account_can_claim_them(connect):
    token = await guest_token(connect)
    replay, won = await play(connect, "hard", token=token, nickname="Ana")
    record = await guest_record(token)
    assert (record["totals"], record["names"]) == ({"hard": {"games": 1, "wins": won}}, ["Ana"])
    assert [game["replay"] for game in record["recent"]] == [replay]

    ben = await signed_up("Ben")
    player = token.partition(":")[0]
    for unproven in ("", player, f"{player}:signature", await guest_token(connect), await ben.token()):
        await ben.send("claim", tokens=unproven)
        assert (await guest_record(unproven))["recent"] == await replays(ben) == []

    ana = await signed_up()
    assert await replays(ana) == []
    await ana.send("log-in", username="Ana", password="wrong", tokens=token)
    assert token not in unquote((await AccessAttempt.objects.aget()).post_data)
    await ana.send("log-in", username="Ana", password=PASSWORD, tokens=token)
    await ben.send("claim", tokens=token)
    assert (await replays(ana), await replays(ben), (await guest_record(token))["claimable"]) == ([replay], [], 0)


async def test_a_tie_is_listed_as_one_and_two_seats_of_one_browser_are_one_result(connect):
    tokens = [await guest_token(connect), await guest_token(connect)]
    await play(connect, "easy", token=tokens[0])
    await Contestant.objects.filter(seat=1).aupdate(guest=tokens[1].partition(":")[0], level="")
    await Contestant.objects.aupdate(won=True)
    assert [game["tied"] for game in (await guest_record(*tokens))["recent"]] == [True]
    ana = await signed_up()
    for _ in range(2):
        await ana.send("claim", tokens=" ".join(tokens))
    assert "Easy 1 1 Medium 0 0 Hard 0 0 People 0 0" in await ana.read()
    assert "Tied for first against" in await ana.read()
    assert [(await guest_record(*tokens, device=each))["claimable"] for each in (ana, Device())] == [0, 1]


async def test_an_agents_results_are_shown_as_its_own(connect):
    ana = await signed_up()
    replay, won = await play(connect, "medium", key=await ana.make_key(), nickname="<Robo>")
    page = await ana.get("/account/agents")
    assert f"Against Games Wins Medium 1 {won}" in words(page)
    assert '<caption><bdi translate="no">&lt;Robo&gt;</bdi></caption>' in page.text
    assert (await replays(ana, "agents"), await replays(ana)) == ([replay], [])
    assert NO_GAMES in await ana.read()


async def test_an_abandoned_game_is_listed_and_not_counted(connect):
    ana = await signed_up()
    socket = await connect()
    await socket.hello(token=await ana.token())
    game = last_room(await socket.command("deal", {"PlayComputer": {"rules": "classic"}}))["game"]
    ask = {"target_name": game["legal"]["targets"][0], "rank": game["legal"]["ranks"][0], "game": 1, "turn": 0}
    await socket.command("ask", {"Hook": ask})
    await socket.command("leave", "LeaveLobby")
    assert NO_GAMES in await ana.read()
    assert "Unfinished, against" in await ana.read()


async def test_an_account_deleted_in_mid_game_spoils_nothing_and_leaves_nothing_to_its_successor(connect):
    ana, ben = await signed_up(), await signed_up("Ben")
    host, leaver = await connect(), await connect()
    await host.hello(token=await ana.token())
    await leaver.hello(token=await ben.token())
    code = last_room(await host.command("open", "CreateLobby"))["code"]
    await leaver.command("join", {"JoinLobby": code})
    await host.command("rules", {"Configure": {"rules": "little"}})
    await leaver.command("ready", {"SetReady": True})
    await host.command("start", "StartGame")

    await ben.send("delete", password=PASSWORD)
    successor = await signed_up("Ben")
    room = await room_when(host, lambda room: room["seats"][1]["kind"] != "human")
    won = int("Ana" in (await play_out(host, room))["result"]["winners"])
    assert (await FinishedGame.objects.acount(), await SetAsideRoom.objects.acount()) == (1, 0)
    assert (await Contestant.objects.aget(name="Ben")).account_id is None
    assert f"People 1 {won}" in await ana.read()
    assert NO_GAMES in await successor.read()

    await ana.send("delete", password=PASSWORD)
    assert [player.account_id async for player in Contestant.objects.all()] == [None, None]
