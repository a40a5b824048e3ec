"""Choosing a word deck, and which of its entries each game gets."""

from collections import Counter

import pytest

from game.rules import Rules
from lobby.core.rate_limit import Rate
from tests.support.table import Table
from tests.support.tournament import Lesson
from tests.support.word_decks import (
    ANIMALS,
    FAMILIES,
    PICTURE,
    SENTENCE,
    SOUND,
    SPANISH,
    SUMS,
    WITH_MEDIA,
    WORDS,
    deck_of,
)

SIX = {"ranks": 6}


def words_in(guest):
    return [entry[0] for entry in guest.game["word_deck"]["entries"]]


def play(table, leader, other):
    other.must({"SetReady": True})
    leader.must("StartGame")
    words = words_in(leader)
    table.play_out(leader, other)
    return words


def test_a_room_sends_a_summary_of_its_deck_and_a_game_only_its_own_entries(table):
    ana, ben = table.game(deck=None, rules=SIX)
    table.play_out(ana, ben)
    ana.must({"Configure": {"deck": ANIMALS}})
    summary = {"id": "", "name": "Animals", "kind": "two_sided", "size": 15, "languages": ["en", "es"], "ranks": 13}
    assert (ben.room["settings"]["faces"], ben.room["settings"]["deck"]) == ("deck", summary)
    assert (ben.game["faces"], ben.game["word_deck"]) == ("cards", None), "the last game keeps its faces"
    play(table, ana, ben)
    entries = ben.game["word_deck"]["entries"]
    assert len(entries) == 6
    assert all(SPANISH[word] == translation for word, translation in entries)


def test_a_small_deck_makes_a_smaller_game(table):
    ana, _ = table.room(deck=WORDS)
    assert ana.room["rules"]["ranks"] == 7
    ana.must({"Configure": {"faces": "cards"}})
    assert ana.room["rules"]["ranks"] == 13
    ana.must({"Configure": {"faces": "deck"}})
    assert ana.room["rules"]["ranks"] == 7


def test_games_take_the_least_recently_played_entries_across_restarts_and_edits(table):
    ana, ben = table.room(deck=ANIMALS, rules=SIX)
    first = play(table, ana, ben)
    table.restart()
    ana.connect(), ben.connect()
    second = play(table, ana, ben)
    ana.must({"Configure": {"deck": ANIMALS | {"entries": [*ANIMALS["entries"], ["fox", "zorro"]]}}})
    third = play(table, ana, ben)
    assert sorted(first + second + third[:4]) == sorted([*SPANISH, "fox"])
    assert third[4:] == first[:2]


def test_new_rooms_start_at_different_places_in_a_deck():
    assert len({frozenset(words_in(game_with(Table(seed), ANIMALS, rules=SIX)[0])) for seed in range(5)}) == 5


def game_with(table, deck, **settings):
    guests = table.room(deck=deck, **settings)
    guests[0].must("StartGame")
    return guests


def test_no_game_has_two_sums_with_one_answer_and_every_sum_is_played(table):
    ana, ben = table.room(deck=SUMS)
    played = Counter()
    for _ in range(3):
        played.update(play(table, ana, ben))
        assert len({answer for _, answer in ana.game["word_deck"]["entries"]}) == ana.game["rules"]["ranks"] == 9
    assert len(played) == 16


def test_a_flipped_deck_is_sent_with_the_hands_side_first(table):
    ana, _ = game_with(table, ANIMALS, flipped=True)
    assert ana.game["word_deck"]["languages"] == ["es", "en"]
    assert all(SPANISH[word] == translation for translation, word in ana.game["word_deck"]["entries"])


def test_only_a_two_sided_deck_is_flipped_or_quizzed(table):
    ana, _ = game_with(table, FAMILIES, flipped=True, quiz="type")
    assert ana.game["quiz"] == "off"
    assert sorted(ana.game["word_deck"]["entries"]) == sorted(FAMILIES["entries"])


def test_a_deck_of_families_brings_their_rules_unless_others_were_chosen(table):
    ana, _ = table.room(deck=FAMILIES)
    assert ana.room["settings"]["rules"] == "families"
    ana.must({"Configure": {"rules": "standard"}})
    ana.must({"Configure": {"deck": FAMILIES | {"name": "Edited"}}})
    assert ana.room["settings"]["rules"] == "standard"
    assert table.room(deck=FAMILIES, rules="little")[0].room["settings"]["rules"] == "little"


@pytest.mark.parametrize("in_a_tournament", [False, True])
@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ([{"deck": ANIMALS}], "standard"),
        ([{"deck": None}], "standard"),
        ([{"faces": "cards"}, {"deck": WORDS}], "standard"),
        ([{"rules": SIX}, {"deck": ANIMALS}], Rules(ranks=6)),
        ([{"deck": ANIMALS, "rules": SIX}], Rules(ranks=6)),
        ([{"deck": ANIMALS, "rules": "families"}, {"deck": WORDS}], "families"),
        ([{"rules": "little"}, {"deck": ANIMALS}], "little"),
        ([{"chat": "off"}, {"deck": FAMILIES | {"name": "Edited"}}], "families"),
    ],
)
def test_the_rules_that_a_deck_of_families_brought_go_with_it(table, changes, rules, in_a_tournament):
    lesson = Lesson(table, 0, {"deck": FAMILIES}) if in_a_tournament else None
    leader = lesson.organiser if lesson else table.room(deck=FAMILIES)[0]
    for change in changes:
        leader.must({"Configure": change})
    assert (lesson.state.options if lesson else table.state.directory.rooms[leader.code]).settings.rules == rules


def test_taking_the_deck_away_brings_playing_cards_back(table):
    ana, _ = table.room(deck=ANIMALS)
    ana.must({"Configure": {"deck": None}})
    assert ana.room["settings"]["faces"] == "cards"


def test_a_deck_is_cleaned_and_cannot_pass_for_a_saved_one(table):
    typed = deck_of([[f" {word}\u202e\n!"] for word in "abcdef"], " My\tdeck ", ["EN_gb", "es"]) | {"id": "animals"}
    ana, _ = game_with(table, typed)
    deck = ana.game["word_deck"]
    assert (deck["name"], deck["languages"], deck["id"]) == ("My deck", ["en-gb"], "")
    assert sorted(words_in(ana)) == [f"{word} !" for word in "abcdef"]


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"deck": "no-such-deck"}, "deck_not_found"),
        ({"faces": "deck"}, "deck_not_found"),
        ({"deck": deck_of([])}, "invalid_deck"),
        ({"deck": deck_of([[]] * 6)}, "invalid_deck"),
        ({"deck": deck_of("abcde")}, "invalid_deck"),
        ({"deck": deck_of("abcdea")}, "invalid_deck"),
        ({"deck": deck_of([*"abcde", "fg"])}, "invalid_deck"),
        ({"deck": deck_of([word, "der"] for word in "abcdef")}, "invalid_deck"),
        ({"deck": deck_of([str(number)] for number in range(201))}, "invalid_deck"),
        ({"deck": deck_of([*"abcde", ["x" * 41]])}, "invalid_deck"),
        ({"deck": deck_of("abcdef", name=" ")}, "invalid_deck"),
        ({"deck": deck_of("abcdef", languages=['"><b>'])}, "invalid_deck"),
        ({"deck": 7}, "invalid_setting"),
    ],
)
def test_a_bad_deck_is_refused_wherever_it_is_given(table, settings, code):
    (ana,) = table.room(1)
    assert ana.do({"Configure": settings}) == code
    assert table.guest().do({"CreateTournament": {"settings": settings}}) == code
    assert table.guest().do({"PlayComputer": settings}) in (code, "invalid_command")
    assert (len(table.state.directory.rooms), table.state.directory.tournaments) == (1, {})


@pytest.mark.parametrize("change", [{"deck": WORDS}, {"deck": None}, {"flipped": True}, {"quiz": "pick"}])
def test_a_deck_is_not_changed_in_mid_game(table, change):
    ana, _ = game_with(table, ANIMALS)
    assert ana.do({"Configure": change}) == "in_game"


def test_the_computer_can_be_played_with_a_deck(table):
    ana, ben = table.guest(), table.guest()
    ana.must({"PlayComputer": {"deck": ANIMALS, "quiz": "pick"}})
    ben.must({"PlayComputer": {"deck": FAMILIES}})
    assert (len(words_in(ana)), ana.game["quiz"], ana.room["settings"]["rules"]) == (13, "pick", "standard")
    assert ben.game["rules"]["ask_for"] == "card"


def test_the_tables_of_a_round_share_their_entries_and_the_next_round_has_others(table):
    lesson = Lesson(table, 4, {"deck": ANIMALS, "rules": SIX}, table_size=2)
    lesson.order("StartRound")
    table.play_out(*(each for each in lesson.entrants if each.code == lesson.entrants[0].code))
    lesson.entrants.append(lesson.enter("Late"))
    lesson.order("SeatLatecomers")
    rounds = [{tuple(words_in(each)) for each in lesson.entrants}]
    table.play_out(*lesson.entrants)
    for _ in range(2):
        lesson.restart()
        lesson.play_round()
        rounds.append({tuple(words_in(each)) for each in lesson.entrants})
    (first,), (second,), (third,) = rounds
    assert sorted(first + second + third[:3]) == sorted(SPANISH)


@pytest.mark.parametrize("in_a_tournament", [False, True])
def test_one_address_can_make_the_journal_store_only_so_many_decks(in_a_tournament):
    table = Table(deal_rate=Rate(burst=20, per_second=0.1))
    leader = Lesson(table, 0).organiser if in_a_tournament else table.room()[0]
    large = deck_of([f"{number:040}"] for number in range(200))
    refusals = [leader.do({"Configure": {"deck": large}}) for _ in range(10)]
    assert refusals[:4] == [None] * 4
    assert refusals[5:] == ["rate_limited"] * 5
    leader.must({"Configure": {"chat": "off"}})


def dealt(table, **settings):
    ana, ben = table.room(2, **settings)
    ben.must({"SetReady": True})
    ana.must("StartGame")
    return ana


def cells_in(guest):
    return [entry["cells"] for entry in guest.game["word_deck"]["details"]]


def test_a_game_has_its_entries_media_and_sentence_on_the_side_that_they_are_shown(table):
    ana = dealt(table, deck=WITH_MEDIA, flipped=True, rules=SIX)
    assert ana.game["word_deck"]["sentences"] == [SENTENCE, None]
    assert cells_in(ana) == [
        [
            {"text": answer, "sound": SOUND, "form": f"un {answer}"},
            {"text": word, "picture": PICTURE, "hide_word": True},
        ]
        for answer, word in ana.game["word_deck"]["entries"]
    ]


def test_frames_of_a_deck_of_plain_words_do_not_repeat_them(table):
    ana = dealt(table, deck=ANIMALS)
    assert cells_in(ana) == []


def test_a_room_shows_words_in_place_of_uploads_while_it_is_listed(table):
    ana = dealt(table, deck=WITH_MEDIA, rules=SIX)
    ana.must({"Configure": {"listed": True}})
    assert cells_in(ana) == [
        [{"text": word}, {"text": answer, "form": f"un {answer}"}] for word, answer in ana.game["word_deck"]["entries"]
    ]
    ana.must({"Configure": {"listed": False}})
    assert cells_in(ana)[0][0]["picture"] == PICTURE


@pytest.mark.parametrize(("deck", "linked"), [(WITH_MEDIA, False), (ANIMALS, True)])
def test_a_room_that_is_listed_after_its_game_leads_nobody_to_uploads_in_the_replay(table, deck, linked):
    ana, ben = table.room(deck=deck, rules=SIX)
    ana.must("StartGame")
    table.play_out(ana, ben)
    assert ben.game["result"]["replay"]
    ana.must({"Configure": {"listed": True}})
    assert bool(ben.game["result"]["replay"]) == linked


def test_a_game_dealt_in_a_listed_room_has_no_uploads_for_its_replay_to_show(table):
    ana = dealt(table, deck=WITH_MEDIA, rules=SIX, listed=True)
    deck = table.state.directory.rooms[ana.code].match.word_deck
    assert {(cell.picture, cell.sound) for entry in deck.entries for cell in entry.cells} == {("", "")}
