"""Time that the server lost is charged to no one's clock, and every clock runs again before anyone connects."""

from itertools import count

import pytest

from lobby.core import messages
from lobby.core.limits import KEPT_REPLIES
from lobby.storage.journal import commit_loop
from tests.sim.slow_table import SlowTable
from tests.support.table import ADD_BOT, NO_CATCH, Table

A_DAY = 86_400


def killed(table, guests):
    table.restart(A_DAY)
    for guest in guests:
        guest.connect()


def frozen(table, guests):
    table.now += A_DAY * 1000
    table.submit()


def set_back(table, guests):
    table.now -= 900_000
    table.submit()


any_lost_time = pytest.mark.parametrize("lose_time", [killed, frozen, set_back])


def inspect(table, code):
    return next(iter(table.call(messages.InspectRooms, [code])), None)


@any_lost_time
def test_the_turn_clock_goes_on_from_where_it_was(lose_time):
    table = Table()
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=30)
    table.wait(20)
    ben.must({"Say": {"phrase": "your_turn"}})
    lose_time(table, [ana, ben])
    assert ana.game["deadline"] == table.now + 10_000
    table.wait(9.999)
    assert ana.game["turn"] == 0
    table.wait(0.001)
    assert ana.game["turn"] == 1


@any_lost_time
def test_grace_goes_on_from_where_it_was(lose_time):
    table = Table()
    ana, ben = table.game(on_leave="end")
    ben.drop()
    table.wait(45)
    ana.must({"Say": {"text": "Ben?"}})
    lose_time(table, [ana])
    assert ana.seat("Ben")["away_until"] == table.now + 15_000
    table.wait(15)
    assert ana.game["result"]["leavers"] == ["Ben"]


@any_lost_time
def test_a_room_is_no_nearer_to_being_idle(lose_time):
    table = Table(idle_ms=100_000)
    (ana,) = table.room(1)
    lose_time(table, [ana])
    table.wait(99)
    assert ana.room
    table.wait(1)
    assert ana.room is None


@pytest.mark.parametrize("commit_seconds", [6, 15, 100])
@pytest.mark.parametrize("busy", [False, True])
def test_bots_move_however_slow_every_commit_is(commit_seconds, busy):
    table = SlowTable()
    ana = table.guest("Ana")
    table.rng.deck = NO_CATCH
    ana.must({"PlayComputer": {"bots": 1, "rules": "classic"}})
    table.disk.half_ms = lambda: commit_seconds * 500
    table.offer(ana.request(ana.hook(ana.names[1], "2")))
    for _ in range(10):
        if busy:
            table.offer(ana.request("StartGame"))
        table.wait(commit_seconds)
    assert [asked["automatic"] for asked in ana.told("asked")] == [None, "bot"]


def test_bots_move_though_every_commit_fails_at_first(monkeypatch):
    table = SlowTable()
    ana = table.guest("Ana")
    table.rng.deck = NO_CATCH
    ana.must({"PlayComputer": {"bots": 1, "rules": "classic"}})
    commit, attempts = table.disk.commit, count()

    async def fail_every_other_time(batch):
        table.disk.down = next(attempts) % 2 == 0
        await commit(batch)

    monkeypatch.setattr(table.disk, "commit", fail_every_other_time)
    table.offer(ana.request(ana.hook(ana.names[1], "2")))
    table.wait(10)
    assert [asked["automatic"] for asked in ana.told("asked")] == [None, "bot"]


def test_those_who_were_connected_get_a_whole_grace_from_the_restart():
    table = Table()
    ana, _ = table.game()
    table.restart(A_DAY)
    assert [seat["away_until"] for seat in inspect(table, ana.code)["seats"]] == [table.now + 60_000] * 2


def test_bots_clocks_and_idle_closing_run_before_anyone_connects():
    table = Table(idle_ms=100_000)
    timed, _ = table.game(deck=NO_CATCH, turn_seconds=10)
    (ana,) = table.room(1, rules="classic")
    ana.must(ADD_BOT)
    table.rng.deck = NO_CATCH
    ana.must("StartGame")
    ana.ask_anything()
    table.restart(A_DAY)
    table.wait(10)
    assert [inspect(table, guest.code)["game"]["turn"] for guest in (timed, ana)] == [1, 2]
    table.wait(90)
    assert list(table.store.rooms) == [ana.code]  # Someone has asked in that game, so it waits.


def test_a_stall_is_refunded_once_to_each_of_more_rooms_than_one_commit_takes(monkeypatch):
    monkeypatch.setattr(commit_loop, "MAX_BATCH", 2)
    table = Table()
    leaders = [table.game(turn_seconds=30)[0] for _ in range(5)]
    commits = table.store._last_batch
    frozen(table, leaders)
    assert [(each.game["turn"], each.game["deadline"]) for each in leaders] == [(0, table.now + 30_000)] * 5
    assert table.store._last_batch == commits + 3


def test_a_database_outage_costs_nobody_their_turn():
    table = SlowTable()
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=3)
    table.disk.down = True
    table.offer(ana.request(ana.hook("Ben", "2")))
    table.wait(4)
    table.disk.down = False
    table.wait(3)
    assert (ben.game["turn"], ben.to_move) == (1, True)
    table.wait(2)
    assert ben.game["turn"] == 2


def test_answers_given_after_the_clock_was_set_back_outlive_restarts():
    table = Table()
    (ana,) = table.room(1)
    set_back(table, [ana])
    assert ana.do(ADD_BOT, "once") is None
    for _ in range(2):
        table.restart()
        ana.connect()
        for _ in range(KEPT_REPLIES // 4):
            ana.must("RequestLobbies")
    assert (ana.do(ADD_BOT, "once"), len(ana.names)) == (None, 2)
