import re

import pytest
from django.conf import settings
from django.contrib.auth.models import User

from lobby.models import FinishedGame
from lobby.storage.journal.batch import Batch
from lobby.storage.sql import journal_tables
from tests.support.table import NO_CATCH, Table

LIST = "/admin/lobby/finishedgame/"


@pytest.fixture
def games(db):
    table = Table()
    script = table.guest("<script>")
    script.must({"PlayComputer": {"rules": "little"}})
    table.play_out(script)
    ana, _ = table.game(deck=NO_CATCH, on_leave="end")
    ana.ask_anything()
    table.wait(75)
    ana.must("LeaveLobby")
    journal_tables.write(Batch(0, finished=table.store.finished))
    return FinishedGame.objects.order_by("ended_at")


def rows(response):
    return list(response.context["cl"].result_list)


def test_there_is_no_default_account(db, client):
    assert not User.objects.exists()
    assert client.get(LIST).status_code == 302


def test_the_list_tells_how_each_game_went(games, admin_client):
    page = admin_client.get(LIST).text
    for words in ("Ana (0), Ben (0)", "A player left", "Every book was made", "Little", "0:01:15", "&lt;script&gt; ("):
        assert words in page


@pytest.mark.parametrize(
    ("query", "which"), [("q=ben", 1), ("ending__exact=all_books", 0), ("rules__exact=classic", 1)]
)
def test_games_can_be_searched_and_filtered(games, admin_client, query, which):
    assert rows(admin_client.get(f"{LIST}?{query}")) == [games[which]]


def test_a_search_for_two_names_finds_the_game_that_had_both(games, admin_client):
    assert rows(admin_client.get(LIST, {"q": "ben, ANA"})) == [games[1]]
    assert rows(admin_client.get(LIST, {"q": "ben <script>"})) == []


def test_books_are_counted_and_named(games, admin_client):
    games[0].players.update(books="26")
    assert "2: Twos, Sixes" in admin_client.get(f"{LIST}{games[0].pk}/change/").text


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_times_name_their_zone(games, admin_client, language):
    for path in (LIST, f"{LIST}{games[0].pk}/change/", "/admin/auth/user/"):
        assert re.search(r"\d:\d\d UTC<", admin_client.get(path, headers={"Accept-Language": language}).text)


def test_the_moves_are_readable_and_names_stay_text(games, admin_client):
    page = admin_client.get(f"{LIST}{games[0].pk}/change/").text
    assert "&lt;script&gt; asks " in page
    assert "<script> " not in page


def test_not_even_a_superuser_can_change_a_game(games, admin_client):
    for path in ("add/", f"{games[0].pk}/change/", f"{games[0].pk}/delete/"):
        assert admin_client.post(LIST + path, {"post": "yes"}).status_code == 403
