"""Accounts in a backup, and in a cluster."""

import re
import signal
from contextlib import ExitStack

import pytest

from lobby.agent import AgentError, play
from tests.people.holders import page_token, remember, visitor_with_an_account
from tests.support.player import Player, RawSocket, soon
from tests.support.server import Server, gofish
from tests.support.services import PostgreSQL, Redis, Worker
from tests.support.web import PASSWORD, Visitor


def sign_up(server):
    ana = visitor_with_an_account(server, "Ana")
    return ana, re.search(r"gofish_\w+", ana.submit("/account/agents", label="laptop").text)[0]


async def test_a_backup_carries_accounts_with_their_logins_keys_and_games(tmp_path):
    with Server(tmp_path) as server:
        ana, key = sign_up(server)
        async with Player(server.ws, token=(token := page_token(ana))) as player:
            await player.do({"PlayComputer": {"level": "easy", "rules": "little"}})
            remember(ana, token, player.room["code"])
            replay = (await player.play())["replay"]
        assert gofish("backup", tmp_path / "backup.zip", **server.settings).returncode == 0

    assert gofish("restore", tmp_path / "backup.zip", data_dir=tmp_path / "restored").returncode == 0
    with Server(tmp_path, data_dir=tmp_path / "restored", sign_up=False) as server:
        ana.url = server.url
        assert f'href="/g/{replay}"' in ana.get("/account/").text
        assert ana.get(f"/g/{replay}").status == 200
        assert Visitor(server.url).get("/account/sign-up").status == 403
        async with (
            Player(server.ws, token=page_token(ana, player.room["code"])) as again,
            RawSocket(server.ws) as agent,
        ):
            assert again.room["code"] == player.room["code"]
            await agent.send({"Hello": {"version": 1, "key": key}})
            await agent.expect("Welcome")


async def test_in_a_cluster_a_lost_database_revokes_nothing_and_a_deletion_reaches_every_process(tmp_path):
    with ExitStack() as stack:
        redis, database = stack.enter_context(Redis(tmp_path)), stack.enter_context(PostgreSQL(tmp_path))
        settings = {"data_dir": tmp_path / "data", "redis_url": redis.url, "database_url": database.new_database()}
        pages, sockets = (stack.enter_context(Server(tmp_path, **settings)) for _ in range(2))
        stack.enter_context(Worker(tmp_path, **settings))
        ana, key = sign_up(pages)
        hello = {"Hello": {"version": 1, "key": key}}
        await soon(lambda: Visitor(sockets.url).get("/readyz").status == 200)
        async with RawSocket(sockets.ws) as agent:
            await agent.send(hello)
            await agent.expect("Welcome")

            database.stop(signal.SIGQUIT)
            async with RawSocket(sockets.ws) as late:
                await late.send(hello)
                assert await late.closed() == 4000
            database.start()
            await agent.send({"Command": {"id": "open", "body": "CreateLobby"}})
            await agent.expect("Ack")

            assert ana.submit("/account/delete", password=PASSWORD).status == 302
            assert await agent.closed() == 4006
        with pytest.raises(AgentError, match="the key is not valid"):
            await play(sockets.url, "easy", key=key)
        assert "Traceback" not in pages.log + sockets.log
