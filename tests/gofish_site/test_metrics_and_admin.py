"""Health, metrics, live rooms and the login throttle."""

import asyncio
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import authenticate

from lobby.people import login_throttle
from tests.support.player import Classic, Player, soon
from tests.support.server import Server
from tests.support.web import METRICS_TOKEN, PASSWORD, Visitor, read_metrics

ROOMS = "/admin/lobby/openroom/"


@pytest.mark.parametrize("offered", ["", "Bearer wrong", "Bearer é", f"Basic {METRICS_TOKEN}"])
def test_metrics_need_the_token_even_on_loopback(daphne, offered):
    assert Visitor(daphne.url).get("/metrics", {"Authorization": offered})[:2] == (401, "")


async def test_metrics_count_what_happened(server):
    before = read_metrics(server)
    async with Player(server.ws) as ana:
        await ana.command("StartGame")
        await ana.do({"PlayComputer": {}})
        await ana.play()
        after = read_metrics(server)

    def rise(name):
        return after[name] - before.get(name, 0)

    assert rise(("gofish_commands_total", "Hook")) == rise("gofish_move_seconds_count") == len(ana.asks)
    assert rise(("gofish_refusals_total", "not_in_room")) == 1
    assert rise("gofish_commit_seconds_count") > len(ana.asks)
    assert min(after[f"gofish_{name}"] for name in ("sockets", "sessions", "rooms", "worker_up")) >= 1


async def test_a_stuck_database_shows_in_readiness_and_metrics_and_play_resumes(tmp_path):
    with Server(tmp_path, metrics_token=METRICS_TOKEN) as server:
        visitor = Visitor(server.url)
        async with Player(server.ws) as ana:
            with closing(sqlite3.connect(tmp_path / "data/gofish.sqlite3", timeout=60)) as other:
                other.execute("BEGIN IMMEDIATE")
                creating = asyncio.create_task(ana.do("CreateLobby"))
                await soon(lambda: visitor.get("/readyz")[:2] == (503, "the worker doesn't answer\n"))
                await soon(lambda: read_metrics(server)["gofish_commit_failures_total"])

                assert read_metrics(server)["gofish_queue_depth"] >= 1
                assert visitor.get("/healthz").status == 200
                assert not creating.done()
            await creating
            assert (visitor.get("/readyz").status, ana.connections) == (200, 1)


async def test_admin_shows_a_live_room_without_its_cards_and_can_close_it(daphne):
    admin = Visitor(daphne.url)
    assert admin.get(ROOMS).status == 302
    admin.log_in()
    async with Player(daphne.ws, nickname="<b>Ana") as ana, Classic(daphne.ws) as rust:
        await ana.do("CreateLobby")
        code = ana.room["code"]
        await rust.join(code)
        await ana.do("StartGame")

        shown = admin.get(f"{ROOMS}?q={code.upper()}").text + admin.get(f"{ROOMS}{code}/change/").text
        assert "&lt;b&gt;Ana (cards: " in shown
        assert not [card for card in ana.game["hand"] if re.search(rf"\b{card}\b", shown)]

        form = {"action": "close_rooms", "_selected_action": code}
        assert "Close these rooms?" in admin.submit(ROOMS, **form).text
        assert f'value="{code}"' in admin.get(f"{ROOMS}?q={code}").text
        admin.submit(ROOMS, sure="yes", **form)

        await ana.until(lambda: ana.room is None)
        await rust.expect("GameAborted")
    assert "Rooms closed: 1." in admin.get(ROOMS).text
    assert f'_selected_action" value="{code}"' not in admin.get(ROOMS).text


def test_guessing_locks_one_name_at_one_address(daphne, elsewhere):
    guesser = Visitor(daphne.url, elsewhere())

    assert [guesser.log_in(name, "wrong").status for name in ("admin", "ADMIN") * 5] == [200] * 9 + [429]
    assert guesser.log_in().status == 429
    assert Visitor(daphne.url, elsewhere()).log_in().status == 302


@pytest.fixture
def logs_in(db, rf, django_user_model):
    for name in ("ana", "ben"):
        django_user_model.objects.create_user(name, password=PASSWORD)
    return lambda name, password=PASSWORD, address="2001:db8::1": bool(
        authenticate(rf.post("/", REMOTE_ADDR=address), username=name, password=password)
    )


def test_one_childs_typos_do_not_lock_out_the_class(logs_in):
    for _ in range(login_throttle.FAILURES_PER_ADDRESS + 1):
        logs_in("ana", "wrong")
    assert (logs_in("ana"), logs_in("ana", address="2001:db8::2"), logs_in("ben")) == (False, False, True)


def test_one_password_cannot_be_tried_on_every_name_and_a_lock_lapses(logs_in):
    for number in range(login_throttle.FAILURES_PER_ADDRESS):
        logs_in(f"child{number}", "123456")
    assert (logs_in("ben"), logs_in("ben", address="192.0.2.1")) == (False, True)

    AccessAttempt.objects.update(attempt_time=datetime(2000, 1, 1, tzinfo=UTC))
    assert logs_in("ben")
