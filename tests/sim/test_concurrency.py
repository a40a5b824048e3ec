"""Races, with storage that takes a moment. Exactly one side wins, and nobody hears of it before it is stored."""

import pytest

from lobby.core import messages
from lobby.storage.journal.commit_loop import MAX_BATCH, MAX_CONNECTING, MAX_INBOX, STALE_GREETING_MS
from tests.sim import invariants
from tests.sim.slow_table import DELIVERED_MS, PUBLISHED_MS, STORED_MS, SlowTable
from tests.support.table import A_CATCH, ADD_BOT, NO_CATCH
from tests.support.tournament import Lesson

any_gap = pytest.mark.parametrize(
    "gap_ms",
    [0, STORED_MS - 1, PUBLISHED_MS - 1, DELIVERED_MS - 1],
    ids=["together", "first being written", "first stored", "first being sent"],
)


@pytest.fixture
def table():
    table = SlowTable()
    yield table
    invariants.check_lobby(table.state, table.store)
    for room in table.state.directory.rooms.values():
        invariants.check_room(room)
        invariants.check_journal(room, table.store)


def race(table, gap_ms, first, second):
    table.offer(first)
    if gap_ms:
        table.wait(gap_ms / 1000)
    table.submit(second)


@any_gap
def test_of_two_players_racing_for_the_last_seat_one_gets_it(table, gap_ms):
    (ana,) = table.room(1, max_players=2)
    ben, cy = table.guest("Ben"), table.guest("Cy")
    race(table, gap_ms, *(guest.request({"JoinLobby": ana.code}, "join") for guest in (ben, cy)))
    assert (ben.answers("join"), cy.answers("join")) == ([None], ["room_full"])
    assert (ana.names, cy.room) == (["Ana", "Ben"], None)


@any_gap
def test_a_last_seat_that_starts_the_game_starts_it_once(table, gap_ms):
    (ana,) = table.room(1, max_players=2, auto_start=True)
    winner, loser = table.terminal(), table.terminal()
    race(table, gap_ms, *(terminal.request({"JoinLobby": ana.code}) for terminal in (winner, loser)))
    assert (winner.playing, loser.news()) == (True, [{"Error": "lobby is in game"}])
    assert len(ana.told("started")) == 1


@any_gap
def test_a_bot_and_a_guest_racing_for_the_last_seat_do_not_both_get_it(table, gap_ms):
    (ana,) = table.room(1, max_players=2)
    ben = table.guest("Ben")
    race(table, gap_ms, ben.request({"JoinLobby": ana.code}), ana.request(ADD_BOT, "bot"))
    assert (ana.answers("bot"), ana.names) == (["room_full"], ["Ana", "Ben"])


@any_gap
@pytest.mark.parametrize(("second_id", "answer"), [("first", None), ("second", "stale_turn")])
def test_a_catch_from_two_tabs_at_once_is_played_once(table, gap_ms, second_id, answer):
    ana, ben = table.game(deck=A_CATCH)
    tab, ask = ana.second_tab(), ana.hook("Ben", "7")
    race(table, gap_ms, ana.request(ask, "first"), tab.request(ask, second_id))
    assert (ana.answers("first"), tab.answers(second_id), ben.game["turn"]) == ([None], [answer], 1)


@pytest.mark.parametrize("late_ms", [-DELIVERED_MS, -1, 0, 1, STORED_MS + 1, PUBLISHED_MS + 1])
def test_of_an_ask_and_its_time_out_exactly_one_is_played(table, late_ms):
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=10)
    request = ana.request(ana.hook("Ben", "2"), "ask")
    table.world.after(ana.game["deadline"] + late_ms - table.now, table.offer, request)
    table.wait(11)
    played = [asked["automatic"] for asked in ben.told("asked")]
    assert (ana.answers("ask"), played) == (([None], [None]) if late_ms <= 0 else (["stale_turn"], ["clock"]))


@pytest.mark.parametrize("crowd", [0, 3 * MAX_BATCH])
def test_an_ask_sent_in_time_is_not_timed_out_by_the_queue_ahead_of_it(table, crowd):
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=10)
    others = [ben.request("StartGame") for _ in range(crowd)]
    table.wait_until(ana.game["deadline"] - 5)
    table.offer(ben.request({"Say": {"text": "hurry"}}))
    table.wait(0.001)
    table.submit(*others, ana.request(ana.hook("Ben", "2"), "ask"))
    assert (ana.answers("ask"), [asked["automatic"] for asked in ben.told("asked")]) == ([None], [None])


def test_a_queue_that_never_empties_does_not_stop_the_clocks(table):
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=10)
    table.wait_until(ana.game["deadline"] - 5)
    for _ in range(5):
        table.offer(*(ben.request("StartGame") for _ in range(3 * MAX_BATCH)))
        table.wait(PUBLISHED_MS / 1000)
        assert table.commit_loop.inbox
    assert ana.game["turn"] == 1
    table.settle()


@pytest.mark.parametrize(("late_ms", "ended"), [(0, False), (1, True)])
def test_of_a_return_and_the_end_of_its_grace_exactly_one_counts(table, late_ms, ended):
    ana, ben = table.game(on_leave="end")
    ana.ask_anything()
    ben.drop()
    table.world.after(ana.seat("Ben")["away_until"] + late_ms - table.now, table.offer, ben.greeting())
    table.wait(61)
    assert [ana.playing, ben.playing, len(table.store.finished)] == [not ended, not ended, ended]


@any_gap
def test_two_players_leaving_at_once_end_their_game_once(table, gap_ms):
    guests = table.game(on_leave="end")
    guests[0].ask_anything()
    race(table, gap_ms, *(guest.request("LeaveLobby") for guest in guests))
    assert ([game.match.game.leavers for game in table.store.finished], table.store.rooms) == ([[0]], {})


@any_gap
def test_a_socket_opened_during_a_write_gets_each_event_once(table, gap_ms):
    ana, ben = table.game(deck=A_CATCH)
    seen = ben.room["seq"]
    race(table, gap_ms, ana.request(ana.hook("Ben", "7")), ben.greeting(after=(ben.code, seen)))
    ana.must(ana.hook("Ben", "2"))
    assert [event["seq"] for event in ben.events] == list(range(seen + 1, ana.room["seq"] + 1))


def test_reads_and_repeated_answers_wait_behind_a_write(table):
    (ana,) = table.room(1)
    page, tab, listing = table.open(), ana.second_tab(), {"Configure": {"listed": True}}
    ana.news(), tab.news()
    table.disk.down = True
    table.offer(ana.request(listing, "list"))
    table.wait(0.001)
    table.offer(tab.request(listing, "list"), messages.Call(page, messages.ListRooms()))
    table.wait(3)
    assert ana.news() == tab.news() == table.mail[page] == []
    table.disk.down = False
    table.settle()
    assert (tab.answers("list"), len(table.mail[page][0])) == ([None], 1)


def test_a_crowd_that_is_connecting_leaves_room_for_the_commands_of_those_who_are_in(table):
    ana, ben = table.room()
    table.offer(*[messages.Echo(table.open(), "0")] * MAX_CONNECTING)  # Other inputs keep nobody out.
    table.offer(*(messages.Identify(table.open(), "home") for _ in range(MAX_CONNECTING)))
    assert not table.commit_loop.offer(ben.greeting())
    assert not table.commit_loop.offer(messages.Identify(table.open(), "home"))
    assert ana.do("AddBot") is None
    assert table.commit_loop.offer(ben.greeting())


@pytest.mark.parametrize(
    ("crowd", "waited_ms", "frame"),
    [
        (2 * MAX_BATCH, STALE_GREETING_MS + 1, "HangUp"),
        (2 * MAX_BATCH, STALE_GREETING_MS, "Welcome"),
        (0, 60_000, "Welcome"),
    ],
)
def test_a_greeting_whose_client_may_have_given_up_makes_way_for_a_crowd(table, crowd, waited_ms, frame):
    ana = table.guest()
    table.offer(ana.greeting(), *(messages.Identify(table.open(), "home") for _ in range(crowd)))
    table.now += waited_ms
    table.settle()
    assert [list(each) for each in ana.frames] == [[frame]]


def test_the_queue_behind_a_write_is_bounded_but_always_takes_a_disconnect(table):
    ana, ben = table.room()
    page = table.open()
    table.offer(*[messages.Echo(page, "0")] * MAX_INBOX)
    assert not table.commit_loop.offer(ben.request("LeaveLobby"))
    table.submit(messages.Disconnect(ben.socket))
    assert not ana.seat("Ben")["present"]


@any_gap
def test_two_devices_starting_a_round_at_once_seat_it_once(table, gap_ms):
    lesson, phone = Lesson(table, 4), table.guest()
    phone.must({"Organise": {"code": lesson.code, "key": lesson.view["key"]}})
    race(table, gap_ms, lesson.organiser.request("StartRound", "one"), phone.request("StartRound", "two"))
    assert (lesson.organiser.answers("one"), phone.answers("two"), lesson.view["round"]) == ([None], ["in_game"], 1)


@any_gap
@pytest.mark.parametrize("leaves_first", [False, True])
def test_someone_who_leaves_as_a_round_starts_is_at_no_table(table, gap_ms, leaves_first):
    lesson = Lesson(table, 3)
    requests = [lesson.entrants[0].request("LeaveLobby"), lesson.organiser.request("StartRound")]
    race(table, gap_ms, *requests[:: 1 if leaves_first else -1])
    assert [guest.playing for guest in lesson.entrants] == [False, True, True]
    assert len(lesson.view["tables"][0]["players"]) == (2 if leaves_first else 3)


@any_gap
def test_an_ask_that_meets_the_end_of_the_round_is_in_the_stored_game_exactly_if_it_was_acknowledged(table, gap_ms):
    lesson = Lesson(table, 2, settings={})
    for turns in (0, 1):
        lesson.order("StartRound")
        mover = next(guest for guest in lesson.entrants if guest.to_move)
        ask = mover.hook(*(choices[0] for choices in mover.game["legal"].values()))
        requests = [lesson.organiser.request("EndRound"), mover.request(ask, f"ask {turns}")]
        race(table, gap_ms, *requests[:: -1 if turns else 1])
        assert mover.answers(f"ask {turns}") == [None if turns else "stale_turn"]
        assert len(table.store.finished[turns].match.game.moves) == turns
    assert sum(lesson.points().values()) == 240
