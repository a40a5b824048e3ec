"""Pupils' answers on the real database: each is stored once, by the commit that accepts it, or not at all."""

from collections import Counter

import pytest

from game.cards import RANKS
from lobby.classes import assignments, progress
from lobby.core.messages import Request
from lobby.models import Answer, Pupil, SetAsideRoom
from lobby.protocol.commands import PlayHomework
from lobby.storage.journal.batch import LeaseLost
from lobby.storage.sql import answers
from tests.sim.slow_table import PUBLISHED_MS, STORED_MS
from tests.storage.real_store import RealStore
from tests.support import classes
from tests.support.homework import question
from tests.support.table import Table
from tests.support.word_decks import answer


@pytest.fixture
def work(store):
    return classes.set_homework(classes.make_class(("Ana", "Ben"))[0], quiz="type", flipped=True)


def start(table, work, name="Ana", guest=None):
    pupil = Pupil.objects.get(name=name)
    guest = guest or table.guest("Fox", pupil=pupil.pk, school_class=pupil.school_class_id)
    assignment = assignments.next_game(pupil.pk, work.id)
    table.submit(Request(guest.socket, PlayHomework(work.id), f"c{next(table.numbers)}", assignment))
    return guest


def test_through_crashes_resends_and_two_tabs_the_grid_equals_a_count_of_what_pupils_were_told(table, work):
    guests, told, rng = dict.fromkeys(("Ana", "Ben")), Counter(), table.rng
    for name in ("Ana", "Ben", "Ana"):
        guest, tried = start(table, work, name, guests[name]), set()
        guests[name] = guest
        while guest.playing or guest.room["practice"]["questions"]:
            if guest.playing and not guest.to_move:
                table.wait(1)
                continue
            text = rng.choice((None, None, "no idea"))
            body, command_id = (answer(guest, text) if guest.playing else question(guest.room, text)), str(rng.random())
            table.offer(guest.request(body, command_id))
            if crash_after := rng.choice((0, 0, 0, 0, STORED_MS - 1, STORED_MS + 1, PUBLISHED_MS + 1)):
                table.wait(crash_after / 1000), table.restart()
                [each.connect() for each in guests.values() if each]
            tab = guest.second_tab()
            table.submit(guest.request(body, command_id), tab.request(body)), tab.drop()
            assert set(guest.answers(command_id)) == {None}
            graded = guest.game["answer"]
            if (attempt := (graded["turn"], graded["rank"])) not in tried:
                tried.add(attempt)
                word = guest.game["word_deck"]["entries"][RANKS.index(graded["rank"])][1]
                told[name, word, graded["verdict"] != "wrong"] += 1
    grid = progress.grid(work.deck, list(Pupil.objects.all()))
    shown = Counter()
    for pupil, histories in grid.rows:
        for word, history in zip(grid.words, histories, strict=True):
            shown[pupil.name, word.first, True] = history.right
            shown[pupil.name, word.first, False] = history.asked - history.right
    assert shown == told
    assert {right for _, _, right in told} == {True, False}
    assert len({word for name, word, _ in told if name == "Ana"}) > 8, "her second game dealt the same words"


def test_a_worker_that_was_replaced_records_nothing_and_its_successor_records_the_resend(store, work):
    frozen = Table(store=store)
    ana = start(frozen, work)
    body = answer(ana)
    stale = ana.request(body, "once")
    with RealStore() as other:
        ana.table = Table(store=other)
        with pytest.raises(LeaseLost):
            frozen.submit(stale)
        assert not Answer.objects.exists()
        ana.connect()
        assert [ana.do(body, "once"), ana.do(body, "once")] == [None, None]
    stored = Answer.objects.get()
    assert (stored.right, stored.homework, stored.at.timestamp() * 1000) == (True, work.id, ana.table.now)


def test_an_answer_that_the_database_refuses_is_not_acknowledged_and_costs_no_other(table, work, monkeypatch):
    ana, ben, row = start(table, work), start(table, work, "Ben"), answers._row
    code = ana.code
    monkeypatch.setattr(answers, "_row", lambda each: row(each) | ({"deck": None} if each.code == code else {}))
    table.submit(ana.request(answer(ana), "a"), ben.request(answer(ben), "b"))
    assert (ana.answers("a"), ben.answers("b")) == (["server_error"], [None])
    assert (Answer.objects.get().pupil.name, SetAsideRoom.objects.get().code) == ("Ben", code)
