"""Finished games, and whose they are."""

import re

from lobby.models import Account, Contestant, FinishedGame, SetAsideRoom
from lobby.protocol.settings import AVATARS
from lobby.web.accounts import views
from tests.people.in_process import enter, last_room, play_out, room_when, signed_up, words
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


async def test_a_tie_is_listed_as_one_and_two_seats_of_one_person_are_one_result(connect):
    ana = await signed_up()
    await play(connect, "easy", token=await ana.token())
    await Contestant.objects.aupdate(won=True, level="", account=await Account.objects.aget())
    assert "Easy 1 1 Medium 0 0 Hard 0 0 People 0 0" in await ana.read()
    assert "Tied for first against" in await ana.read()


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
    host = await connect()
    await host.hello(token=await ana.token())
    code = last_room(await host.command("open", "CreateLobby"))["code"]
    leaver = await enter(connect, ben, {"AskForSeat": code})
    await host.command("rules", {"Configure": {"rules": "little"}})
    await leaver.command("ready", {"SetReady": True})
    await host.command("start", "StartGame")

    await ben.send("delete", password=PASSWORD)
    successor = await signed_up("Ben")
    room = await room_when(host, lambda room: room["seats"][1]["kind"] != "human")
    won = int("Ana" in (await play_out(host, room))["result"]["winners"])
    assert (await FinishedGame.objects.acount(), await SetAsideRoom.objects.acount()) == (1, 0)
    game, left = await FinishedGame.objects.aget(), await Contestant.objects.aget(seat=1)
    assert (left.account_id, left.player, left.name.lower() in AVATARS) == (None, "", True)
    assert game.read_record().players == ["Ana", left.name]
    assert f"People 1 {won}" in await ana.read()
    assert NO_GAMES in await successor.read()

    await ana.send("delete", password=PASSWORD)
    assert [player.account_id async for player in Contestant.objects.all()] == [None, None]
