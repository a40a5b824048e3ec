"""How many replies are kept, and for how long, in memory and in the database."""

import pytest

from lobby.core import replies
from lobby.core.limits import FEWEST_KEPT_REPLIES, FRESH_REPLY_MS, KEPT_REPLIES, REPLY_LIFE_MS
from lobby.core.replies import Reply, ReplyCache
from lobby.models import ReplyBatch
from lobby.storage.journal.batch import Batch
from lobby.storage.sql import journal_tables, reply_log

NOW = 10 * REPLY_LIFE_MS


def store_at(at, *ids):
    journal_tables.write(Batch(0, replies=[Reply("ana", at, each, None) for each in ids]))


def stored_ids():
    return "".join(reply.id for reply in reply_log.load())


def test_the_replies_of_one_commit_share_a_row(table):
    guests = [table.guest() for _ in range(5)]
    table.submit(*(guest.request("CreateLobby") for guest in guests))
    assert ReplyBatch.objects.count() == 1
    assert [reply.player for reply in reply_log.load()] == [guest.player for guest in guests]


@pytest.mark.parametrize(("later", "left"), [(0, "abcd"), (1, "cd"), (6, "")])
def test_replies_are_deleted_after_an_hour(db, later, left):
    store_at(NOW, "a", "b")
    store_at(NOW + 5, "c", "d")
    reply_log.trim(NOW + REPLY_LIFE_MS + later)
    assert stored_ids() == left


def test_a_reply_from_a_clock_that_was_far_ahead_keeps_none_from_being_deleted(db):
    for at, command_id in ((100 * NOW, "a"), (0, "b"), (NOW, "c")):
        store_at(at, command_id)
    reply_log.trim(NOW)
    assert stored_ids() == "c"


@pytest.mark.parametrize(("most", "left"), [(5, "abcdef"), (4, "cdef"), (3, "cdef"), (1, "f")])
def test_a_row_is_deleted_once_enough_newer_replies_follow_it(db, monkeypatch, most, left):
    monkeypatch.setattr(reply_log, "MAX_REPLIES", most)
    for ids in ("ab", "cde", "f"):
        store_at(NOW, *ids)
    reply_log.trim(NOW)
    assert stored_ids() == left


@pytest.mark.parametrize(("players", "each"), [(10, 20), (25, FEWEST_KEPT_REPLIES)])
def test_a_crowd_shares_the_cache_and_nobody_loses_their_latest_reply(monkeypatch, players, each):
    monkeypatch.setattr(replies, "MAX_REPLIES", 200)
    cache = ReplyCache()
    for turn in range(100):
        for player in range(players):
            cache.add(str(player), str(turn), None, turn * FRESH_REPLY_MS)
    assert len(cache) == players * each
    assert all(cache.find(str(player), str(100 - each)) for player in range(players))


def test_a_burst_of_commands_keeps_its_replies_even_in_a_crowd(monkeypatch):
    monkeypatch.setattr(replies, "MAX_REPLIES", 200)
    cache = ReplyCache(Reply(str(player), NOW, "a", None) for player in range(50))
    for number in range(KEPT_REPLIES + 1):
        cache.add("ana", str(number), None, NOW)
    assert (cache.find("ana", "0"), len(cache)) == (None, 50 + KEPT_REPLIES)


def test_beyond_that_the_player_idle_longest_is_forgotten_even_after_a_restart(monkeypatch):
    monkeypatch.setattr(replies, "MAX_REPLIES", 3)
    cache = ReplyCache([Reply("ana", 1, "a", None), Reply("ben", 2, "b", None), Reply("ana", 3, "c", None)])
    cache.add("cho", "d", None, 4)
    assert (len(cache), cache.find("ben", "b"), cache.find("ana", "a").at) == (3, None, 1)


def test_a_crowds_replies_expire_a_few_players_at_a_time():
    cache = ReplyCache(Reply(str(player), NOW, "a", None) for player in range(replies.MOST_EXPIRED_AT_ONCE + 5))
    cache.add("ana", "a", None, NOW + 1)
    cache.expire(NOW + REPLY_LIFE_MS + 1)
    assert len(cache) == 6
    cache.expire(NOW + REPLY_LIFE_MS + 1)
    assert len(cache) == 1


def test_an_id_that_was_used_again_counts_as_new_after_a_restart():
    ids = [*map(str, range(KEPT_REPLIES)), "0", "latest"]
    cache = ReplyCache(Reply("ana", at, each, None) for at, each in enumerate(ids))
    assert (cache.find("ana", "0").at, cache.find("ana", "1")) == (KEPT_REPLIES, None)
