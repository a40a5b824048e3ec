"""The games of homework and of Practise."""

import pytest

from game.cards import RANKS
from lobby.core import messages
from lobby.core.limits import PUPIL_DEAL_RATE
from lobby.core.rate_limit import Rate
from tests.support.homework import CLASS, play_it_all, play_the_game, pupil, question
from tests.support.table import Table
from tests.support.tournament import Lesson
from tests.support.word_decks import ANIMALS, PICTURE, SENTENCE, WITH_MEDIA, answer, deck_of, other_side

ANIMALS_HOMEWORK = {"PlayHomework": "animals"}
HOUR = 3600


def doing_homework(table, number=1, **details):
    (ana := pupil(table, number, **details)).must(ANIMALS_HOMEWORK)
    return ana


def words(guest):
    return guest.game["word_deck"]["entries"]


def miss_one(players):
    """Returns who missed which entry."""
    mover = next(each for each in players if each.to_move)
    mover.must(answer(mover, "no idea"))
    return mover, words(mover)[RANKS.index(mover.game["missed"][0])]


def test_homework_is_a_quiz_of_the_words_given_against_an_easy_bot_and_its_room_stores_no_others(table):
    ana = doing_homework(table)
    assert ([seat["level"] for seat in ana.room["seats"]], ana.to_move) == ([None, "easy"], True)
    assert (ana.game["quiz"], len(words(ana)), ana.room["practice"]["homework"]) == ("type", 8, "animals")
    assert "sheep" not in table.store.rooms[ana.code].snapshot


def test_only_a_pupil_whom_a_web_process_vouches_for_gets_homework(table):
    forged = {"Practise": {"seat": "", "checked": {"homework": "animals"}}}
    stranger, ana = table.guest("Eve"), pupil(table)
    assert [stranger.do(ANIMALS_HOMEWORK), ana.do({"PlayHomework": "other"})] == ["homework_not_found"] * 2
    assert (ana.do(forged), table.store.rooms) == ("nothing_to_practise", {})


def test_nothing_but_answering_and_leaving_is_allowed_and_nobody_can_come_in(table):
    ana = doing_homework(table, device="tablet")
    hook = ana.hook(ana.names[1], ana.game["legal"]["ranks"][0])
    for body in (hook, {"Say": {"text": "hi"}}, {"Configure": {"locked": False}}, "LastRound", "Pause", "PlayAgain"):
        assert ana.do(body) == "in_practice"
    sibling = table.guest("Ben", device="tablet")
    assert {sibling.do({way: ana.code}) for way in ("JoinLobby", "Watch", "AskForSeat")} == {"room_not_found"}
    assert table.call(messages.FindSeats, {ana.player: ""}) == []


def test_only_the_first_try_in_a_turn_is_recorded_and_a_missing_accent_is_right(table):
    ana = doing_homework(table)
    rank = next(each for each in ana.game["legal"]["ranks"] if not other_side(ana.game, each).isascii())
    other = next(each for each in ana.game["legal"]["ranks"] if each != rank)
    ana.must(answer(ana, "no idea", other)), ana.must(answer(ana, "nor now", other))
    ana.must(answer(ana, other_side(ana.game, rank).translate(str.maketrans("áó", "ao")), rank))
    assert ana.game["answer"]["verdict"] == "accent"
    assert [(each.pupil, each.homework, each.right) for each in table.store.answers] == [
        (1, "animals", False),
        (1, "animals", True),
    ]


def test_words_never_asked_for_come_at_the_end_and_outlast_a_restart(table):
    left = []
    while len(left) < 2:
        table.store.answers.clear()
        play_the_game(ana := doing_homework(table))
        left, recorded = ana.room["practice"]["questions"], len(table.store.answers)
    assert ana.do({"Answer": question(ana.room)["Answer"] | {"rank": left[1]}}) == "stale_turn"
    ana.must(question(ana.room, "no idea"))
    table.restart(), ana.connect(), ana.must(ANIMALS_HOMEWORK)
    assert (ana.room["practice"]["questions"], ana.do("Practise")) == (left, "in_game")
    play_it_all(ana)
    assert [each.right for each in table.store.answers[recorded:]] == [False] + [True] * (len(left) - 1)
    assert len({each.entry for each in table.store.answers}) == 8
    assert (table.store.finished, ana.game["result"]["replay"]) == ([], "")


def test_the_game_waits_a_day_with_no_stand_in(table, monkeypatch):
    monkeypatch.setattr("lobby.storage.journal.commit_loop.LONGEST_SLEEP_MS", 5000)
    ana = doing_homework(table)
    code = ana.code
    ana.drop(), table.wait(23 * HOUR), ana.connect()
    assert (ana.code, ana.game["turn"], ana.to_move) == (code, 0, True)
    ana.drop(), table.wait(25 * HOUR)
    assert not table.store.rooms


def test_a_school_uses_none_of_its_addresss_allowances():
    table = Table(max_rooms_per_address=1, deal_rate=Rate(burst=3, per_second=0.001))
    for ana in [doing_homework(table, number) for number in range(1, 6)]:
        ana.must(answer(ana)), ana.drop()
    teacher = table.guest("Ms Reed")
    teacher.must("PlayComputer"), teacher.must({"Configure": {"kept": True}})
    assert (teacher.game["waits"], len(table.store.rooms)) == (True, 6)


def test_a_pupil_has_one_room_however_many_players_they_are_and_deals_at_a_limited_rate(table):
    first, second = doing_homework(table), doing_homework(table)
    assert (first.room, list(table.store.rooms)) == (None, [second.code])
    refusals = [second.do({"PlayHomework": ("sums", "animals")[n % 2]}) for n in range(PUPIL_DEAL_RATE.burst)]
    assert (refusals[-3:-1], list(table.store.rooms)) == ([None, "rate_limited"], [second.code])
    assert all(update["room"] for update in second.bodies("Update"))


def test_a_full_server_closes_the_game_of_the_pupil_who_has_been_away_longest():
    table = Table(max_rooms=2)
    ana, ben, cy = doing_homework(table, 1), doing_homework(table, 2), pupil(table, 3)
    assert cy.do(ANIMALS_HOMEWORK) == "server_full"
    table.wait(1), ben.must(answer(ben, "no idea")), ana.drop(), ben.drop(), table.wait(61)
    cy.must(ANIMALS_HOMEWORK)
    assert set(table.store.rooms) == {ben.code, cy.code}


def test_a_late_answer_is_not_taken_for_one_in_the_next_game(table):
    ana = doing_homework(table)
    before = ana.game["number"]
    ana.must({"PlayHomework": "sums"})
    assert ana.do({"Answer": answer(ana)["Answer"] | {"game": before}}) == "stale_turn"


def test_practice_after_homework_has_the_missed_words_and_records_nothing(table):
    ana = doing_homework(table)
    play_it_all(ana, missing=2)
    missed, recorded = [words(ana)[RANKS.index(rank)] for rank in ana.game["missed"]], len(table.store.answers)
    ana.must("Practise")
    assert (words(ana)[: len(missed)], len(words(ana)), ana.game["quiz"]) == (missed, 6, "type")
    play_it_all(ana)
    assert (ana.do("Practise"), len(table.store.answers)) == ("nothing_to_practise", recorded)


@pytest.mark.parametrize("listed", [False, True])
def test_practice_after_a_rooms_game_keeps_the_seat_and_shows_what_the_room_did(table, listed):
    players = table.game(deck=None, rules="little", listed=listed)
    players[0].must("LastRound"), table.play_out(*players)
    players[0].must({"Configure": {"deck": WITH_MEDIA, "quiz": "pick", "flipped": True}})
    players[1].must("PlayAgain"), players[0].must("StartGame")
    mover, entry = miss_one(players)
    table.play_out(*players)
    players[0].must({"Configure": {"flipped": False}})
    (tab := table.guest("Ana")).must({"Practise": {"seat": mover.player}})
    assert (words(tab)[0], {each[1] for each in words(tab)} <= {each[1] for each in words(mover)}) == (entry, True)
    assert (PICTURE in str(tab.game), tab.game["word_deck"]["sentences"]) == (not listed, [SENTENCE, None])
    assert (mover.names, mover.do("Practise")) == (["Ana", "Ben"], "already_in_room")


def test_practice_accepts_the_synonyms_that_the_whole_deck_has(table):
    deck = deck_of([("big", "grande"), ("big, large", "amplio"), *ANIMALS["entries"][:12]])
    while True:
        players = table.room(deck=deck, quiz="type", rules={"ranks": 6})
        players[0].must("StartGame")
        mover, entry = miss_one(players)
        if entry == ["big", "grande"] and ["big, large", "amplio"] not in words(mover):
            break
    (tab := table.guest()).must({"Practise": {"seat": mover.player}})
    assert ["big, large", "amplio"] not in words(tab)
    while not (tab.room["practice"]["questions"] or "2" in tab.game["legal"]["ranks"]):
        tab.must(answer(tab)) if tab.to_move else table.wait(1)
    tab.must(answer(tab, "amplio", "2") if tab.playing else question(tab.room, "amplio"))
    assert tab.game["answer"]["verdict"] == "right"


def test_practice_after_a_tournament_has_the_words_missed_in_every_round(table):
    lesson, missed = Lesson(table, 2, {"deck": ANIMALS, "quiz": "pick", "rules": {"ranks": 6}}, rounds=2), []
    ana = lesson.entrants[0]
    for flipped in (False, True):
        lesson.order({"Configure": {"flipped": flipped}}, "StartRound")
        while not ana.to_move:
            lesson.entrants[1].ask_anything()
        missed.append(miss_one([ana])[1])
        table.play_out(*lesson.entrants)
    (tab := table.guest()).must({"Practise": {"seat": ana.player}})
    assert (words(tab)[:2], len(words(tab))) == ([missed[0][::-1], missed[1]], 6)
    assert tab.do({"Practise": {"seat": lesson.organiser.player}}) == "nothing_to_practise"


def test_a_pupil_cannot_be_renamed(table):
    (leader,), ana = table.room(1), pupil(table)
    ana.must({"JoinLobby": leader.code})
    lesson = Lesson(table, 0)
    lesson.enter("Fox", pupil=2, school_class=CLASS)
    rename = {"Rename": {"name": "Fox", "to": "Ana Smith"}}
    assert {each.do(rename) for each in (ana, leader, lesson.organiser)} == {"name_fixed"}
