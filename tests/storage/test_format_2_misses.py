"""Stored format 2 counted a word's misses apart for each side that was shown."""

import msgspec

from lobby.core.tournament.state import Tournament, WordTally
from lobby.protocol.decks import Entry
from lobby.storage.journal.upgrade import OldJournal
from tests.support.table import Table
from tests.support.tournament import Lesson


def test_an_open_tournament_has_one_total_for_a_word_that_was_flipped():
    tallies = [WordTally(("dog", "perro"), 5, {"ana": 2}), WordTally(("perro", "dog"), 4, {"ana": 1, "ben": 1})]
    snapshot = msgspec.json.encode(msgspec.structs.replace(Lesson(Table(), 2).state, tallies=tallies))
    opened = OldJournal(2, snapshot.decode(), msgspec.json.Decoder(Tournament).decode).converted()
    assert opened.tallies == [WordTally(Entry.of(("dog", "perro")), 9, {"ana": 3, "ben": 1})]
