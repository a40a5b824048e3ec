from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.test import Client
from django.utils import timezone

from lobby.core.messages import CloseRoom
from lobby.core.tournament import rounds
from lobby.models import Account, Contestant, FinishedGame, Tournament
from lobby.realtime.bus.gateway import Gateway
from lobby.storage.sql import retention
from lobby.web.tournaments import deletion
from tests.people.in_process import twice, words
from tests.support.tournament import Lesson
from tests.support.web import PASSWORD, props
from tests.web.tournaments.stored import KEY, made_up


def signed_up(name):
    client = Client()
    client.post("/account/sign-up", {"username": name, **twice(PASSWORD)})
    return client, Account.objects.get(name=name)


def test_the_key_closes_a_tournament_and_deletes_its_results_and_games_and_no_others(table, client):
    lesson = Lesson(table, 4, table_size=2)
    lesson.play_round()
    lesson.order("StartRound")
    next(each for each in lesson.entrants if each.to_move).ask_anything()
    made_up(["Ana", "Ben"])
    path, key = f"/t/{lesson.view['results']}/delete", lesson.view["key"]

    assert "still open" in words(client.get(path, {"key": key}))
    assert [client.post(path, {"key": wrong}).status_code for wrong in ("", KEY, "é")] == [403] * 3
    Gateway.current.answers = False
    assert "nothing was deleted" in words(client.post(path, {"key": key}))
    assert (Tournament.objects.count(), FinishedGame.objects.count(), lesson.view["phase"]) == (2, 3, "playing")

    Gateway.current.answers = True
    assert "The results are deleted" in words(client.post(path, {"key": key}))
    assert len(table.store.finished) == 4, "closing stored the games that it stopped"
    assert (table.state.directory.tournaments, table.state.directory.rooms) == ({}, {})
    assert (Tournament.objects.get().id, Contestant.objects.get().game) == ("abc", FinishedGame.objects.get())


def test_deleting_leaves_alone_whatever_has_the_code_now(table, client):
    lesson = Lesson(table, 2)
    made_up(["Ana", "Ben"], code=lesson.code, closed=False)
    client.post("/t/abc/delete", {"key": KEY})
    assert Tournament.objects.get().id == lesson.state.results


def test_games_go_in_batches_and_a_deletion_that_dies_half_way_can_be_repeated(table, client, monkeypatch):
    made_up(["Ana", "Ben"], rounds=5)
    Gateway.current.answers = False  # A closed tournament needs no worker.
    monkeypatch.setattr(deletion, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(deletion, "sleep", Mock(side_effect=InterruptedError))
    with pytest.raises(InterruptedError):
        client.post("/t/abc/delete", {"key": KEY})
    assert client.get("/t/abc").text.count('href="/g/') == 3

    left_at_each_pause = []
    monkeypatch.setattr(deletion, "sleep", lambda _: left_at_each_pause.append(FinishedGame.objects.count()))
    client.post("/t/abc/delete", {"key": KEY})
    assert (left_at_each_pause, Tournament.objects.count()) == ([3, 1, 0], 0)


@pytest.mark.django_db(transaction=True)
def test_an_account_lists_and_deletes_only_its_own_and_leaves_no_link_when_it_goes(table):
    (ana, account), (ben, _) = signed_up("Ana"), signed_up("Ben")
    made_up(["Cy", "Dee"]).organisers.add(account.person)
    organiser = table.guest("Ana", account=account.id)
    organiser.must({"CreateTournament": {"name": "Friday"}})
    code, key, results = (organiser.tournament[field] for field in ("code", "key", "results"))

    assert 'href="/account/tournaments"' in ana.get("/account/").text
    page = ana.get("/account/tournaments").text
    for link in (f"/r/{code}/organise#key={key}", f"/t/{results}", "/t/abc", "/tournament/new?like=abc"):
        assert f'href="{link}"' in page
    assert KEY not in page
    assert "No tournaments yet" in words(ben.get("/account/tournaments"))
    assert Client().get("/account/tournaments").url.startswith("/account/log-in")

    assert [props(each.get("/t/abc").text, "OrganiserLinks")["own"] for each in (ana, ben)] == [True, False]
    assert ben.post("/t/abc/delete").status_code == 403
    assert "The results are deleted" in words(ana.post("/t/abc/delete", follow=True))

    assert ["your tournaments stay" in words(each.get("/account/delete")) for each in (ana, ben)] == [True, False]
    ana.post("/account/delete", {"password": PASSWORD})
    assert Tournament.objects.values_list("name", "organisers").get() == ("Friday", None)
    organiser.must({"ConfigureTournament": {"name": "Monday"}})
    assert Tournament.objects.values_list("name", "organisers").get() == ("Monday", None)


def test_keep_games_days_deletes_the_results_of_closed_and_quarantined_tournaments(table, monkeypatch):
    still_open, closed, broken = lessons = [Lesson(table, 2) for _ in range(3)]
    for lesson in lessons:
        lesson.order("StartRound", "EndRound")
    table.call(CloseRoom, closed.code)
    monkeypatch.setattr(rounds, "start_round", Mock(side_effect=ZeroDivisionError))
    broken.organiser.do("StartRound")
    Tournament.objects.update(updated_at=timezone.now() - timedelta(days=31))
    made_up(["Ana", "Ben"], updated_at=timezone.now() - timedelta(days=29))
    assert Tournament.objects.count() == 4

    while retention.forget_some(30):
        pass
    assert set(Tournament.objects.values_list("id", flat=True)) == {still_open.state.results, "abc"}
