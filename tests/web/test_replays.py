"""The replay page's data, and its downloads."""

import msgspec
import pytest

from game.record import Record, replay
from lobby.models import FinishedGame
from lobby.store import archive
from tests.support.decks import stacked
from tests.support.table import Table


@pytest.fixture
def finished(db):
    """A game that a stand-in finished for Ana."""
    table = Table(grace_ms=0)
    ana, ben = table.game(deck=stacked("2C 9C 9D 9H 2H 2S KC", "2D 9S 4C 4D 5C 5D 6C", "AS QS"))
    ben.must({"Say": {"text": "a family secret"}})
    ana.must(ana.hook("Ben", "K"))
    ben.must(ben.hook("Ana", "4"))
    ana.must(ana.hook("Ben", "A"))
    ana.drop()
    table.play_out(ben)
    archive.record(table.store.finished)
    return FinishedGame.objects.get()


def test_the_page_has_a_step_for_the_deal_and_for_each_ask_and_no_chat(client, finished):
    response = client.get(f"/g/{finished.replay}")
    steps, record = response.context["playback"]["steps"], finished.read_record()
    assert len(steps) == len(record.moves) + 1
    assert (steps[0]["hands"][1], steps[0]["pond"]) == (["2D", "4C", "4D", "5C", "5D", "6C", "9S"], 38)
    assert steps[1]["events"] == [
        {"type": "asked", "asker": "Ana", "target": "Ben", "rank": "K", "caught": 0},
        {"type": "drew", "name": "Ana", "count": 1, "why": "go_fish"},
    ]
    assert ["".join(books) for books in steps[-1]["books"]] == record.result.books
    assert "family secret" not in response.text
    assert response["X-Robots-Tag"] == "noindex"


def test_the_computers_asks_have_reasons_and_peoples_have_what_they_missed(client, finished):
    steps = client.get(f"/g/{finished.replay}").context["playback"]["steps"][1:]
    assert finished.automatic
    assert [number for number, step in enumerate(steps) if "reason" in step] == finished.automatic
    assert all(("missed" in step) != ("reason" in step) for step in steps)


def test_the_record_downloads_and_replays(client, finished):
    response = client.get(f"/g/{finished.replay}.json")
    assert response["Content-Disposition"].startswith('attachment; filename="gofish-')
    assert replay(msgspec.json.decode(response.content, type=Record)).ending == "all_books"


def test_the_transcript_downloads_as_plain_text(client, finished):
    response = client.get(f"/g/{finished.replay}.txt")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.splitlines()[1] == "1. Ana asks Ben for Kings. Go Fish! Ana draws AS."


def test_a_game_is_found_only_by_its_link(client, finished):
    for guess in (finished.pk, finished.room, finished.replay[:-1], "%00"):
        assert {client.get(f"/g/{guess}{kind}").status_code for kind in ("", ".json", ".txt")} == {404}


def test_a_running_game_has_no_page_even_for_someone_who_knew_its_id(db, client):
    table = Table()
    ana, _ = table.game()
    archive.record(table.store.finished)
    assert client.get(f"/g/{table.house.directory.rooms[ana.code].match.replay}").status_code == 404


def test_admin_links_to_the_page(admin_client, finished):
    assert f'href="/g/{finished.replay}"' in admin_client.get(f"/admin/lobby/finishedgame/{finished.pk}/change/").text
