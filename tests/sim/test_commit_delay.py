"""Commits wait for company only while many rooms are moving."""

from lobby.storage.journal.commit_delay import LONGEST_SPACING_MS, WINDOW_MS
from lobby.storage.journal.commit_loop import MAX_BATCH
from tests.sim.slow_table import SlowTable


def on_a_quick_disk(rooms):
    table = SlowTable(address_limits=False)
    table.disk.half_ms = lambda: 0
    return table, [table.room(1)[0] for _ in range(rooms)]


def keep_busy(table, leaders, ms):
    """Sends a command each millisecond. Returns the longest that any waited to be stepped."""
    longest = 0
    for tick in range(ms):
        table.offer(leaders[tick % len(leaders)].request({"Configure": {}}))
        table.wait(0.001)
        if inbox := table.commit_loop.inbox:
            longest = max(longest, table.now - inbox[0][0])
    return longest


def test_a_few_rooms_never_wait_however_fast_they_play():
    assert keep_busy(*on_a_quick_disk(4), 3 * WINDOW_MS) == 0


def test_many_rooms_share_commits_and_a_lone_command_afterwards_goes_at_once():
    table, leaders = on_a_quick_disk(100)
    assert 10 < keep_busy(table, leaders, 3 * WINDOW_MS) <= LONGEST_SPACING_MS
    table.wait(1)
    assert keep_busy(table, leaders[:2], 10) == 0


def test_a_backlog_never_waits():
    table, leaders = on_a_quick_disk(100)
    keep_busy(table, leaders, 2 * WINDOW_MS)
    while not table.commit_loop.delay_ms():
        keep_busy(table, leaders, 1)
    table.offer(*(leaders[0].request("RequestLobbies") for _ in range(MAX_BATCH)))
    assert table.commit_loop.delay_ms() == 0


def test_a_crash_while_commands_wait_for_company_acknowledges_none_of_them():
    table, leaders = on_a_quick_disk(100)
    keep_busy(table, leaders, 2 * WINDOW_MS)
    while table.commit_loop.delay_ms() < 2:
        keep_busy(table, leaders, 1)
    ana = leaders[0]
    table.offer(ana.request("AddBot", "once"))
    table.wait(0.001)
    assert not ana.answers("once")
    table.restart()
    ana.connect()
    assert (len(ana.names), ana.do("AddBot", "once"), len(ana.names)) == (1, None, 2)
