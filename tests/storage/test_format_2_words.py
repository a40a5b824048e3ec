"""Rooms, games and tournaments that stored format 2 holds with a list of words open with a deck of them."""

import pytest

from lobby.decks import saved
from lobby.models import FinishedGame, SetAsideRoom, Tournament
from lobby.web.replays.cache import transcript_lines
from tests.fixtures.make import MADE_AT, TEN_WORDS
from tests.storage.upgraded import migrated_copy, use_as_the_database
from tests.support.server import ROOT
from tests.support.table import Guest, Table

SIX_WORDS = ("uno", "dos", "tres", "cuatro", "cinco", "seis")


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    return migrated_copy(ROOT / "tests/fixtures/format_2_words.sql", tmp_path_factory.mktemp("words"))


@pytest.fixture
def upgraded(migrated, transactional_db, request):
    use_as_the_database(migrated)
    table = Table(store=request.getfixturevalue("store"), now=MADE_AT)
    table.restart()
    table.numbers = iter(range(10**6, 10**7))  # Past the ids that the fixture's players have used.
    assert not SetAsideRoom.objects.exists()
    return table


def players(table, leader):
    room = next(room for room in table.state.directory.rooms.values() if room.find(leader))
    return [Guest(table, "", player, "home") for player in room.people]


def words_in(deck):
    return tuple(word for (word,) in (deck["entries"] if isinstance(deck, dict) else deck.entries))


@pytest.mark.parametrize("leader", ["Entries", "Snapshot"])
def test_a_running_game_keeps_each_word_on_its_rank_and_the_next_has_them_all(upgraded, leader):
    ana, ben = players(upgraded, leader)
    assert (ana.game["faces"], words_in(ana.game["word_deck"])) == ("deck", TEN_WORDS)
    upgraded.play_out(ana, ben)
    assert words_in(FinishedGame.objects.get(room=ana.code).read_word_deck()) == TEN_WORDS
    ben.must("PlayAgain"), ana.must("StartGame")
    assert (sorted(words_in(ana.game["word_deck"])), ana.game["rules"]["book_size"]) == (sorted(TEN_WORDS), 2)


def test_a_finished_game_keeps_the_words_that_it_was_played_with(upgraded):
    ana, _ = players(upgraded, "Changed")
    assert (words_in(ana.game["word_deck"]), ana.room["settings"]["deck"]["size"]) == (SIX_WORDS, 10)
    game = FinishedGame.objects.get(room=ana.code)
    assert words_in(game.read_word_deck()) == SIX_WORDS
    assert any(f"“{word}”" in transcript_lines(game, list(game.players.all()))[1] for word in SIX_WORDS)


def test_words_that_were_not_in_use_can_be_chosen_again(upgraded):
    ana, _ = players(upgraded, "Spare")
    assert ana.room["settings"]["faces"] == "cards"
    ana.must({"Configure": {"faces": "deck"}}), ana.must("StartGame")
    assert sorted(words_in(ana.game["word_deck"])) == sorted(SIX_WORDS)


def test_a_room_that_went_back_to_its_deck_keeps_that(upgraded):
    ana, _ = players(upgraded, "Deck")
    assert ana.room["settings"]["deck"]["name"] == ana.game["word_deck"]["name"] == "Animals"


@pytest.mark.parametrize(("name", "words"), [("Live", TEN_WORDS), ("Later", SIX_WORDS)])
def test_a_tournaments_next_round_has_its_words(upgraded, name, words):
    tournament = next(each for each in upgraded.state.directory.tournaments.values() if each.options.name == name)
    organiser, *entrants = (Guest(upgraded, "", player, "home") for player in tournament.members)
    upgraded.play_out(*entrants)
    organiser.must("StartRound")
    assert sorted(words_in(entrants[0].game["word_deck"])) == sorted(words)


def test_the_words_in_a_tournaments_results_can_be_used_again(upgraded):
    settings = Tournament.objects.get(name="Over").read_results().options.settings
    assert (settings.faces, words_in(saved.find(settings.deck.id))) == ("deck", SIX_WORDS)
