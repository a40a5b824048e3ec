"""The replay page's data, and its downloads."""

import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from unittest.mock import Mock

import msgspec
import pytest

from game.cards import PICTURES, RANK_PLURALS, new_deck, ranks_in
from game.engine import Game
from game.record import Record, positions, record_of, replay
from game.review import review
from game.rules import MAX_ASKS, Rules
from game.view import seat_view
from lobby.models import FinishedGame
from lobby.storage.journal.batch import Batch
from lobby.storage.sql import journal_tables
from lobby.web import assets
from lobby.web.replays import cache
from tests.support.decks import stacked
from tests.support.table import Table
from tests.support.web import props
from tests.support.word_decks import deck_of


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
    journal_tables.write(Batch(0, finished=table.store.finished))
    return FinishedGame.objects.get()


@pytest.fixture
def longest(finished):
    """Four people who miss whenever they can."""
    rng, deck = Random(1), new_deck()
    rng.shuffle(deck)
    game = Game(Rules(), 4, deck)
    while not game.ending:
        asks = seat_view(game, game.active).legal_asks()
        misses = [ask for ask in asks if ask.rank not in ranks_in(game.hands[ask.target])]
        game.ask(game.active, *rng.choice(misses or asks))
    assert len(game.moves) == MAX_ASKS
    for seat, name in enumerate(["Cy", "Dee"], 2):
        finished.players.create(seat=seat, name=name, won=False)
    finished.record = msgspec.json.encode(record_of(game, ["Ana", "Ben", "Cy", "Dee"])).decode()
    finished.automatic = []
    finished.save()
    return finished


def packed(response):
    return json.loads(props(response.text, "ReplayPage")["steps"])


def test_the_page_has_a_step_for_the_deal_and_for_each_ask_and_no_chat(client, finished):
    response = client.get(f"/g/{finished.replay}")
    steps, record = packed(response)["steps"], finished.read_record()
    assert len(steps) == len(record.moves) + 1
    assert (steps[0]["hands"][1], steps[0]["pond"]) == ("2D 4C 4D 5C 5D 6C 9S", 38)
    assert steps[1]["events"] == [["asked", 0, 1, "K", 0], ["drew", 0, 1, "go_fish"]]
    table = {}
    for step, game in zip(steps, positions(record), strict=True):
        table |= step
        assert [hand.split() for hand in table["hands"]] == game.hands
        assert table["books"] == [[book[0][0] for book in books] for books in game.books]
        assert table["pond"] == len(game.pond)
    assert "family secret" not in response.text
    assert response["X-Robots-Tag"] == "noindex"


def test_the_computers_asks_have_reasons_and_peoples_have_what_they_missed(client, finished):
    steps = packed(client.get(f"/g/{finished.replay}"))["steps"][1:]
    assert finished.automatic
    assert [number for number, step in enumerate(steps) if "reason" in step] == finished.automatic
    assert not any("missed" in step and "reason" in step for step in steps)


def test_the_longest_game_is_sent_small_with_every_missed_catch(client, longest):
    page = client.get(f"/g/{longest.replay}")
    steps, catches = packed(page)["steps"][1:], packed(page)["catches"]
    expected = [
        [[each.target, each.rank] for each in move.missed] for move in review(longest.read_record(), [None] * 4)
    ]
    assert any(expected)
    assert [[catches[number][:2] for number in step.get("missed", [])] for step in steps] == expected
    assert len(page.content) < 200_000
    for kind in ("", ".json", ".txt"):
        sent = client.get(f"/g/{longest.replay}{kind}", headers={"Accept-Encoding": "gzip"}).content
        assert len(sent) < min(30_000, len(gzip.decompress(sent)))


def test_first_views_that_come_together_work_the_game_out_once(client, longest, monkeypatch):
    longest.record += " "  # No earlier test has cached this one.
    longest.save()
    for name in ("review", "transcript"):
        monkeypatch.setattr(cache, name, Mock(wraps=getattr(cache, name)))
    with ThreadPoolExecutor(35) as threads:
        list(
            threads.map(
                lambda _: (
                    cache.steps_json(longest, [""] * 4),
                    cache.transcript_lines(longest, [""] * 4),
                ),
                range(35),
            )
        )
    assert {client.get(f"/g/{longest.replay}{kind}").status_code for kind in ("", ".txt")} == {200}
    assert (cache.review.call_count, cache.transcript.call_count) == (1, 1)


def test_a_deleted_game_is_not_served_from_the_cache(client, finished):
    paths = [f"/g/{finished.replay}{kind}" for kind in ("", ".json", ".txt")]
    assert {client.get(path).status_code for path in paths} == {200}
    finished.delete()
    assert {client.get(path).status_code for path in paths} == {404}


def test_the_record_downloads_and_replays(client, finished):
    response = client.get(f"/g/{finished.replay}.json")
    assert response["Content-Disposition"].startswith('attachment; filename="gofish-')
    assert replay(msgspec.json.decode(response.content, type=Record)).ending == "all_books"


def test_the_transcript_downloads_as_plain_text(client, finished):
    response = client.get(f"/g/{finished.replay}.txt")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.splitlines()[1] == "1. Ana asks Ben for Kings. Go Fish! Ana draws AS."


@pytest.mark.parametrize(
    ("faces", "deck", "line"),
    [
        ("pictures", "", "1. Ana asks Ben for snails. Go Fish! Ana draws an anchor."),
        ("deck", json.dumps(deck_of("abcdefghijklm")), "1. Ana asks Ben for “l”. Go Fish! Ana draws “m”."),
    ],
)
def test_the_transcript_names_the_cards_that_the_players_saw(admin_client, finished, faces, deck, line):
    FinishedGame.objects.update(faces=faces, word_deck=deck)
    for path in (f"/g/{finished.replay}.txt", f"/admin/lobby/finishedgame/{finished.pk}/change/"):
        text = admin_client.get(path).text
        assert line in text
        assert not re.search(r"draws \w[CDHS]\b|" + "|".join(RANK_PLURALS.values()), text)


def test_the_transcripts_pictures_are_the_browsers():
    script = (assets.FOLDER / "js/cards/rank-names.js").read_text()
    assert re.findall(r'\["\w+", _\("(\w+)"\)', script) == [picture.plural for picture in PICTURES]


def test_the_transcript_marks_a_stand_ins_asks_and_not_a_bots(client, finished):
    def marked():
        asks = client.get(f"/g/{finished.replay}.txt").text.splitlines()[1:]
        return [number for number, line in enumerate(asks) if "(The computer plays for Ana.) Ana asks" in line]

    assert marked() == finished.automatic != []
    finished.players.filter(name="Ana").update(level="easy")
    assert marked() == []


def test_a_game_is_found_only_by_its_link(client, finished):
    for guess in (finished.pk, finished.room, finished.replay[:-1], "%00"):
        assert {client.get(f"/g/{guess}{kind}").status_code for kind in ("", ".json", ".txt")} == {404}


def test_a_running_game_has_no_page_even_for_someone_who_knew_its_id(db, client):
    table = Table()
    ana, _ = table.game()
    journal_tables.write(Batch(0, finished=table.store.finished))
    assert client.get(f"/g/{table.state.directory.rooms[ana.code].match.replay}").status_code == 404


def test_admin_links_to_the_page(admin_client, finished):
    assert f'href="/g/{finished.replay}"' in admin_client.get(f"/admin/lobby/finishedgame/{finished.pk}/change/").text
