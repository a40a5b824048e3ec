"""Giving the other side of a card to ask for it."""

import pytest

from game.cards import RANKS
from lobby.core.room.quiz import grade
from tests.support.tournament import Lesson
from tests.support.word_decks import ANIMALS, answer, other_side

QUIZ = {"deck": ANIMALS, "quiz": "type", "rules": "classic"}


@pytest.mark.parametrize(
    ("given", "right", "verdict"),
    [
        ("  El   PERRO ", "el perro", "right"),
        ("elperro", "el perro", "right"),
        ("pa\u0301jaro", "pájaro", "right"),
        ("l’eau", "l'eau", "right"),
        ("cómo estás", "¿Cómo estás?", "right"),
        ("yes please.", "Yes, please", "right"),
        ("STRASSE", "Straße", "right"),
        ("7x8", "7 × 8", "right"),
        ("５６", "56", "right"),
        ("-3", "−3", "right"),
        ("🐶", "🐶", "right"),
        ("?", "?", "right"),
        ("perro", "🐶 Perro", "right"),
        ("uno", "1️⃣ uno", "right"),
        ("🐱", "🐶", "wrong"),
        ("pajaro", "pájaro", "accent"),
        ("PÀJARO", "pájaro", "accent"),
        ("nino", "niño", "accent"),
        ("soeur", "sœur", "accent"),
        ("ежик", "ёжик", "accent"),
        ("gato", "perro", "wrong"),
        ("", "perro", "wrong"),
        ("!", "?", "wrong"),
        ("3", "-3", "wrong"),
        ("15", "1,5", "wrong"),
        ("15", "1.5", "wrong"),
        ("かき", "かぎ", "wrong"),
        ("कल", "काल", "wrong"),
    ],
)
def test_grading(given, right, verdict):
    assert grade(given, right, [right]) == verdict


@pytest.mark.parametrize(("given", "right"), [("sie", "Sie"), ("Papa", "papá"), ("x2", "x²")])
def test_a_slip_that_makes_another_cards_answer_is_wrong(given, right):
    in_play = ["sie", "Sie", "papa", "papá", "x2", "x²"]
    assert (grade(given, right, in_play), grade(right, right, in_play)) == ("wrong", "right")


@pytest.fixture
def pair(table):
    guests = table.room(**QUIZ)
    guests[0].must("StartGame")
    return guests


def test_a_wrong_answer_costs_nothing_and_only_its_giver_is_shown_it(table, pair):
    ana, ben = pair
    screen = table.guest()
    screen.must({"Watch": ana.code})
    rank, own, others = ana.game["legal"]["ranks"][0], ana.game, (ben.room, screen.room)
    ana.must(answer(ana, "no idea"))
    assert ana.game == own | {"answer": {"rank": rank, "verdict": "wrong", "turn": 0}, "missed": [rank]}
    assert (ben.room, screen.room) == others

    table.restart()
    ana.connect(), ben.connect()
    assert ana.game["answer"]["verdict"] == "wrong"
    ana.must(answer(ana))
    assert (ana.game["turn"], ana.game["answer"]["verdict"], ben.told("asked")[0]["rank"]) == (1, "right", rank)
    table.play_out(ana, ben)
    assert (ana.game["missed"], ben.game["missed"]) == ([rank], [])
    ben.must("PlayAgain"), ana.must("PlayAgain")
    assert (ana.game["answer"], ana.game["missed"]) == (None, [])


def test_the_first_wrong_answer_of_a_turn_starts_its_clock_again(table, pair):
    ana, _ = pair
    ana.must({"Configure": {"turn_seconds": 30}})
    table.wait(29)
    ana.must(answer(ana, "no idea"))
    table.wait(29)
    ana.must(answer(ana, "still no idea"))
    assert ana.game["turn"] == 0
    table.wait(1)
    assert ana.told("asked")[0]["automatic"] == "clock"


def test_a_missing_accent_is_pointed_out_and_makes_the_ask(pair):
    ana, _ = pair
    ana.must(answer(ana, other_side(ana.game, ana.game["legal"]["ranks"][0]) + "\u0300"))
    assert (ana.game["turn"], ana.game["answer"]["verdict"], ana.game["missed"]) == (1, "accent", [])


def test_an_answer_is_held_to_the_rules_of_an_ask(pair):
    ana, ben = pair
    not_held = next(rank for rank in RANKS if rank not in ana.game["legal"]["ranks"])
    assert ana.do(answer(ana, "no idea", not_held)) == "rank_not_held"
    assert ben.do(answer(ana, "no idea")) == "not_your_turn"
    ana.must(twice := answer(ana))
    assert ana.do(twice) == "stale_turn"
    assert ana.game["missed"] == ben.game["missed"] == []


def test_with_no_quiz_an_answer_is_a_plain_ask(table):
    ana, _ = table.game()
    ana.must(answer(ana, "anything"))
    assert (ana.game["turn"], ana.game["answer"]) == (1, None)


def test_a_tournament_counts_the_first_answer_for_a_card_in_each_turn(table):
    lesson = Lesson(table, 4, QUIZ | {"rules": {"ranks": 6}}, table_size=2, rounds=2)
    slow = lesson.entrants[0]
    asked, missed = {}, {}
    for _ in range(2):
        lesson.order("StartRound")
        while mover := next((each for each in lesson.entrants if each.playing and each.to_move), None):
            wanted = table.rng.choice(mover.game["legal"]["ranks"])
            word = other_side(mover.game, wanted)
            asked[word] = asked.get(word, 0) + 1
            if mover is slow:
                missed[word] = missed.get(word, 0) + 1
                mover.must(answer(mover, "um", wanted)), mover.must(answer(mover, "er", wanted))
            mover.must(answer(mover, None, wanted))
        lesson.restart()

    words = table.store.results[lesson.state.results].results.words
    assert {each.answer: each.asked for each in words} == asked
    assert {each.answer: each.missed for each in words if each.players == 1} == missed
    assert [each.missed for each in words] == sorted((each.missed for each in words), reverse=True)
    assert lesson.view["missed"] == lesson.entrants[1].tournament["missed"] == []
    assert {word["entry"][1] for word in slow.tournament["missed"]} == missed.keys()
