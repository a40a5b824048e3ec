"""Each part of a cluster fails in mid-game. `games_in_progress` checks that no move was lost or doubled."""

import asyncio
import signal

import msgspec
import psycopg
import pytest
import redis

from lobby.realtime.bus.envelopes import unpack_from_worker
from tests.support.player import Classic, Player, soon
from tests.support.web import Visitor


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
async def test_the_standby_takes_over_from_a_worker_that_ends(cluster, how):
    async with cluster.games_in_progress():
        standby = cluster.standby
        status = await asyncio.to_thread(cluster.active.stop, how)
    assert standby.role == "recovered"
    assert status == (0 if how == signal.SIGTERM else -how)


async def test_players_of_a_killed_web_process_move_to_another_and_the_rest_are_removed(cluster):
    killed, other = cluster.webs
    async with cluster.games_in_progress() as players, Classic(other.ws) as host, Classic(killed.ws) as stranded:
        await stranded.join(await host.create())
        await host.expect("LobbyUpdated")
        killed.stop(signal.SIGKILL)
        assert (await host.expect("LobbyUpdated"))["players"] == [{"Human": {"name": host.name}}]
    assert {player.connections for player in players if player.nickname == "Ben"} == {1}


async def test_games_outlast_a_restart_of_redis(cluster):
    async with cluster.games_in_progress():
        cluster.redis.stop(signal.SIGKILL)
        await soon(lambda: all("can't reach Redis" in each.log for each in (cluster.active, *cluster.webs)))
        await asyncio.to_thread(cluster.redis.start)


async def test_processes_that_start_before_redis_wait_for_it(cluster):
    for each in (cluster.redis, *cluster.workers, cluster.webs[0]):
        each.stop(signal.SIGTERM)
    early = [cluster.workers[0], cluster.webs[0]]
    outages = [each.log.count("can't reach Redis") for each in early]
    for each, before in zip(early, outages, strict=True):
        each.start()
        await soon(lambda each=each, before=before: each.log.count("can't reach Redis") > before)
    cluster.redis.start()

    async with cluster.games_in_progress():
        pass


async def test_games_outlast_a_crash_of_postgresql(cluster):
    async with cluster.games_in_progress():
        cluster.postgresql.stop(signal.SIGQUIT)
        page = await asyncio.to_thread(Visitor(cluster.webs[0].url).get, "/readyz")
        assert page[:2] == (503, "the database doesn't answer\n")
        await asyncio.sleep(2)
        await asyncio.to_thread(cluster.postgresql.start)


async def test_ten_idle_seconds_disturb_nobody(cluster):
    async with cluster.games_in_progress() as players:
        await soon(lambda: all(player.game["turn"] >= 20 or player.game["result"] for player in players))
        await asyncio.sleep(10)
    assert {player.connections for player in players} == {1}


async def test_a_room_whose_rows_postgresql_refuses_is_set_aside_and_the_others_play_on(cluster):
    async with cluster.games_in_progress(), Player(cluster.webs[0].ws) as ana:
        await ana.do("CreateLobby")
        code = ana.room["code"]
        with psycopg.connect(cluster.settings["database_url"], autocommit=True) as connection:
            connection.execute(f"ALTER TABLE lobby_journalentry ADD CONSTRAINT no CHECK (code <> '{code}') NOT VALID")
            assert await ana.command("AddBot") == "server_error"
            connection.execute("ALTER TABLE lobby_journalentry DROP CONSTRAINT no")
    [(set_aside, reason)] = cluster.sql("SELECT code, reason FROM lobby_setasideroom")
    assert (set_aside, reason.split(":")[1]) == (code, " IntegrityError")
    logged = [line for line in cluster.postgresql.log.splitlines() if "STATEMENT" in line]
    assert "lobby_journalentry" in logged[-1]
    assert not any("facts" in line for line in logged), "a batch can hold decks, which mustn't be logged"


async def test_a_worker_frozen_inside_a_commit_blocks_nobody_and_writes_nothing_when_it_wakes(cluster):
    frozen, standby = cluster.active, cluster.standby
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query ~ 'INSERT'"
    async with cluster.games_in_progress():
        with psycopg.connect(cluster.settings["database_url"]) as blocker:
            blocker.execute("LOCK TABLE lobby_replybatch")
            await soon(lambda: cluster.sql(waiting))
            frozen.process.send_signal(signal.SIGSTOP)
        await soon(lambda: standby.role == "recovered")
        frozen.process.send_signal(signal.SIGCONT)
        await soon(lambda: frozen.role == "standing by")


async def test_a_frozen_worker_that_wakes_answers_nobody(cluster):
    frozen, standby = cluster.active, cluster.standby
    [(epoch,)] = cluster.sql("SELECT epoch FROM lobby_lease")
    async with Player(cluster.webs[0].ws) as ana, Classic(cluster.webs[0].ws) as reader:
        await ana.do("CreateLobby")
        frozen.process.send_signal(signal.SIGSTOP)
        await reader.send("RequestLobbies")  # It changes nothing, so no commit would fail the lease check.
        await soon(lambda: standby.role == "recovered")

        with redis.Redis.from_url(cluster.redis.url) as client, client.pubsub() as subscriber:
            subscriber.psubscribe("*")
            subscriber.get_message(timeout=60)
            with psycopg.connect(cluster.settings["database_url"]) as blocker:
                blocker.execute(
                    "LOCK TABLE lobby_lease"
                )  # So that it has time to answer before it finds that it lost the lease.
                frozen.process.send_signal(signal.SIGCONT)
                await asyncio.sleep(1)
            await soon(lambda: frozen.role == "standing by")
            await ana.do("LeaveLobby")
            heard = [
                msgspec.msgpack.decode(each["data"]) for each in iter(lambda: subscriber.get_message(timeout=0), None)
            ]

    envelopes = [unpack_from_worker(message["body"]) for message in heard if message["type"] == "lobby.from_worker"]
    assert {envelope.epoch for envelope in envelopes if envelope.deliveries} == {epoch + 1}
