"""Right and wrong configurations of a cluster."""

import asyncio
import copy
import json

from channels.layers import get_channel_layer

from gofish_site import settings as site_settings
from lobby.models import Lease
from lobby.realtime.bus.broker import Broker
from lobby.realtime.bus.local_layer import BROKER
from lobby.storage.sql import journal_store, lease_keeper
from tests.support.player import Classic, Player, soon
from tests.support.server import Server, eventually, gofish
from tests.support.services import Worker
from tests.support.table import AWKWARD
from tests.support.web import Visitor
from tests.support.word_decks import deck_of


async def test_a_second_cluster_on_the_same_redis_keeps_to_itself(cluster, tmp_path):
    """It even has the same key. It is on SQLite, as a cluster on one machine may be."""
    settings = cluster.settings | {"data_dir": tmp_path / "data", "database_url": ""}
    with Worker(tmp_path, **settings), Server(tmp_path, **settings) as web:
        await soon(lambda: Visitor(web.url).get("/readyz").status == 200)
        async with cluster.games_in_progress() as players, Classic(web.ws) as one, Classic(web.ws) as two:
            await one.send({"JoinLobby": players[0].room["code"]})
            assert await one.receive() == ("Error", "lobby not found")
            await two.join(await one.create())
            await one.send("StartGame")
            await asyncio.gather(one.play(), two.play())
    assert {player.connections for player in players} == {1}


async def test_postgresql_stores_text_that_means_something_in_sql_or_json(cluster):
    async with Player(cluster.webs[0].ws, nickname=AWKWARD) as ana, Player(cluster.webs[1].ws, nickname="Ben") as ben:
        deck = deck_of([f"{number} {AWKWARD}"] for number in range(8))
        await ana.do("CreateLobby", {"Configure": {"rules": "little", "deck": deck}})
        await ben.do({"JoinLobby": ana.room["code"]}, {"SetReady": True})
        await ana.do("StartGame")
        await asyncio.gather(ana.play(), ben.play())
        stored = cluster.sql(
            "SELECT name, word_deck, automatic, now() - ended_at < '1 hour' FROM lobby_contestant"
            " JOIN lobby_finishedgame game ON game_id = game.id WHERE replay = %s ORDER BY seat",
            ana.game["result"]["replay"],
        )
        await ana.do("LeaveLobby")
        await ben.do("LeaveLobby")
    assert [(name, *rest) for name, _, *rest in stored] == [(AWKWARD, [], True), ("Ben", [], True)]
    assert sorted(json.loads(stored[0][1])["entries"]) == deck["entries"]


def test_a_web_process_with_another_key_says_so(cluster, tmp_path):
    with Server(tmp_path, **cluster.settings | {"data_dir": tmp_path / "data", "secret_key": ""}) as web:
        assert Visitor(web.url).get("/readyz")[:2] == (503, "the worker has another secret_key or Redis database\n")
        assert "give every process the same secret_key" in web.log


async def test_a_backup_of_postgresql_restores_a_game_in_progress(cluster, tmp_path):
    async with Player(cluster.webs[0].ws) as ana, Player(cluster.webs[1].ws, nickname="Ben") as ben:
        await ana.do("CreateLobby")
        await ben.do({"JoinLobby": ana.room["code"]}, {"SetReady": True})
        await ana.do("StartGame")
        hand = ana.game["hand"]
        assert gofish("backup", tmp_path / "backup.zip", **cluster.settings).returncode == 0
        await ana.do("LeaveLobby")
        await ben.do("LeaveLobby")

    assert "not a backup of a SQLite" in gofish("restore", tmp_path / "backup.zip", data_dir=tmp_path / "data").stderr
    settings = cluster.settings | {"database_url": cluster.postgresql.new_database(), "redis_url": ""}
    assert gofish("restore", tmp_path / "backup.zip", **settings).returncode == 0
    with Server(tmp_path, **settings) as server:
        async with Player(server.ws, token=ana.token) as ana, Player(server.ws, token=ben.token) as ben:
            assert (ana.game["hand"], ana.game["restored"]) == (hand, True)
            assert all(await asyncio.gather(ana.play(), ben.play()))


async def test_a_task_that_is_sending_to_redis_can_always_be_cancelled(cluster, settings):
    """Or a worker that lost its lease would never stand by again, and a stopped one would never exit."""
    redis_layer = copy.deepcopy(site_settings._redis_layer)
    redis_layer["CONFIG"]["hosts"][0]["address"] = cluster.redis.url
    settings.CHANNEL_LAYERS = {**settings.CHANNEL_LAYERS, BROKER: redis_layer}
    broker = Broker()

    async def keep_sending():
        for _ in range(100):
            await broker.send("nobody", {"type": "nothing"})

    for steps in range(30):
        task = asyncio.create_task(keep_sending())
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()
    await get_channel_layer(BROKER).flush()


def test_a_worker_needs_redis(tmp_path):
    done = gofish("worker", data_dir=tmp_path)
    assert (done.returncode, "set redis_url first" in done.stderr) == (1, True)


def test_the_lease_is_renewed_while_recovery_holds_the_event_loop(transactional_db, monkeypatch):
    monkeypatch.setattr(lease_keeper, "RENEW_SECONDS", 0.01)
    store = journal_store.JournalStore()
    asyncio.run(store.acquire_lease(wait=False))
    with lease_keeper.LeaseKeeper(store).renewed_by_a_thread():
        eventually(lambda: Lease.objects.get().beat > 1)
    asyncio.run(store.close())
