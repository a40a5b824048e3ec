"""Giving the other side of a card to ask for it."""

import pytest

from game.cards import RANKS
from lobby.core.room.quiz import also_right, grade
from tests.support.tournament import Lesson
from tests.support.word_decks import ANIMALS, TEXTBOOK, answer, deck_of, other_side, right_answers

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
        ("¾", "3/4", "right"),
        ("il y a", "il y a…", "right"),
        ("ne pas", "ne ... pas", "right"),
        ("ما اسمك", "ما اسمك؟", "right"),
        ("t shirt", "T-shirt", "right"),
        ("tengo 5", "¡Tengo 5!", "right"),
        ("Une Chatte", "un chat / une chatte", "right"),
        ("perro", "🐶 perro/a", "right"),
        ("nina", "niño/a", "accent"),
        ("Maedchen", "Mädchen", "accent"),
        ("chatte", "un chat / une chatte", "wrong"),
        ("4", "4!", "wrong"),
        ("xy", "x-y", "wrong"),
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
    card = ("word", right)
    assert grade(given, card, [card], [card]) == verdict


@pytest.mark.parametrize(("given", "right"), [("sie", "Sie"), ("Papa", "papá"), ("x2", "x²"), ("si", "sí")])
def test_a_slip_that_makes_another_cards_answer_is_wrong(given, right):
    cards = [(f"the {each}", each) for each in ("sie", "Sie", "papa", "papá", "x2", "x²", "si (conj.)", "sí")]
    assert [grade(each, (f"the {right}", right), cards, cards) for each in (given, right)] == ["wrong", "right"]


def test_brackets_case_and_pictures_keep_two_shown_sides_apart():
    deck = [("bank (river)", "orilla"), ("bank (money)", "banco"), ("Sie", "you"), ("sie", "she")]
    deck += [("🦇 bat", "murciélago"), ("🏏 bat", "bate")]
    assert {grade(other[1], card, deck, deck) for card in deck for other in deck if other != card} == {"wrong"}
    assert also_right(deck, deck) == {}


def test_every_answer_of_a_large_group_is_right():
    deck = [("noun", f"word {number}") for number in range(200)]
    assert grade("Word 199", deck[0], deck[:1], deck) == "right"


def test_a_choice_is_not_wrong_if_it_is_or_lists_a_right_answer():
    cards = [("big", "grande"), ("wide", "ancho / grande"), ("tall", "alto"), ("tú", "you (sg)"), ("vos", "you (pl)")]
    deck = [*cards, ("tall, high", "elevado; ancho")]
    assert also_right(cards, deck) == {"2": ["3"], "3": ["2"], "4": ["3"]}


def players_of(table, settings, *, in_a_tournament):
    if in_a_tournament:
        lesson = Lesson(table, 2, settings)
        lesson.order("StartRound")
        return lesson.entrants
    guests = table.room(**settings)
    guests[0].must("StartGame")
    return guests


@pytest.mark.parametrize("in_a_tournament", [False, True])
@pytest.mark.parametrize("flipped", [False, True])
def test_any_answer_that_the_deck_gives_makes_the_ask(table, flipped, in_a_tournament):
    guests = players_of(table, QUIZ | {"deck": TEXTBOOK, "flipped": flipped}, in_a_tournament=in_a_tournament)
    words = [entry[flipped] for entry in guests[0].game["word_deck"]["entries"]]
    big, large = RANKS[words.index("big")], RANKS[words.index("large, big")]
    assert guests[0].game["also_right"] == {big: [large], large: [big]}
    while mover := next((each for each in guests if each.playing and each.to_move), None):
        wanted = table.rng.choice(mover.game["legal"]["ranks"])
        mover.must(answer(mover, table.rng.choice(right_answers(mover.game, wanted)), wanted))
        assert mover.game["answer"]["verdict"] == "right"


@pytest.mark.parametrize("in_a_tournament", [False, True])
def test_an_entry_that_was_not_dealt_gives_a_right_answer_even_after_a_restart(table, in_a_tournament):
    deck = deck_of((f"{kind} {number}", f"word {number}") for number in range(9) for kind in ("one", "other"))
    guests = players_of(table, QUIZ | {"deck": deck, "flipped": True}, in_a_tournament=in_a_tournament)
    table.restart()
    for guest in guests:
        guest.connect()
    mover = next(each for each in guests if each.to_move)
    kind, number = other_side(mover.game, mover.game["legal"]["ranks"][0]).split()
    mover.must(answer(mover, f"{'other' if kind == 'one' else 'one'} {number}"))
    assert (mover.game["answer"]["verdict"], mover.game["missed"]) == ("right", [])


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


def test_a_word_has_one_row_of_misses_whichever_side_was_shown(table):
    lesson = Lesson(table, 2, QUIZ | {"deck": ANIMALS | {"entries": ANIMALS["entries"][:6]}}, rounds=2)
    slow, missed = lesson.entrants[0], {}
    for flipped in (False, True):
        lesson.order({"Configure": {"flipped": flipped}}, "StartRound")
        while mover := next((each for each in lesson.entrants if each.playing and each.to_move), None):
            for wanted in mover.game["legal"]["ranks"] if mover is slow else ():
                sides = frozenset(mover.game["word_deck"]["entries"][RANKS.index(wanted)])
                missed[sides] = missed.get(sides, 0) + 1
                mover.must(answer(mover, "um", wanted))
            mover.ask_anything()
        lesson.restart()

    words = table.store.results[lesson.state.results].results.words
    assert {frozenset((each.word, each.answer)): each.missed for each in words} == missed
    assert [each.players for each in words] == [1] * len(missed)
    assert len(slow.tournament["missed"]) == len(missed)


@pytest.mark.parametrize(("typed", "written"), [("١٢", "12"), ("１２", "12"), ("12", "١٢"), ("٢٫٥", "2.5")])
def test_a_number_is_right_in_any_scripts_digits(typed, written):
    cards = [("a sum", written), ("another", "21")]
    assert [grade(typed, card, cards, cards) for card in cards] == ["right", "wrong"]
