"""The answers that a cell in a textbook's notation allows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.core.notation import MOST_FORMS, accepted
from lobby.core.room.quiz import grade
from lobby.decks import starters


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("un chat / une chatte", ["un chat", "une chatte"]),
        ("le père/le papa/le vieux", ["le père", "le papa", "le vieux"]),
        ("hello/good morning", ["hello", "good morning"]),
        ("das Auto; der Wagen", ["das Auto", "der Wagen"]),
        ("beau, belle", ["beau", "belle"]),
        ("你好，您好", ["你好", "您好"]),
        ("3 / three", ["3", "three"]),
        ("mon/ma/mes", ["mon", "ma", "mes"]),
        ("into/in", ["into", "in"]),
        ("el/la artista", ["el artista", "la artista"]),
        ("to go/walk", ["to go", "to walk"]),
        ("niño/a", ["niño", "niña"]),
        ("inglés/esa", ["inglés", "inglesa"]),
        ("alemán, -ana", ["alemán", "alemana"]),
        ("francés(a)", ["francés", "francesa"]),
        ("très cher (chère)", ["très cher", "très chère"]),
        ("le livre, m", ["le livre"]),
        ("doctor/a", ["doctor", "doctora"]),
        ("acteur/trice", ["acteur", "actrice"]),
        ("Lehrer/in", ["Lehrer", "Lehrerin"]),
        ("je suis allé/e au lit", ["je suis allé au lit", "je suis allée au lit"]),
        ("bueno, -a", ["bueno", "buena"]),
        ("heureux (-euse)", ["heureux", "heureuse"]),
        ("das Kind, -er", ["das Kind"]),
        ("-ito / -ita", ["-ito", "-ita"]),
        ("vert(e)(s)", ["vert", "verts", "verte", "vertes"]),
        ("petit(e) / gros(se)", ["petit(e)", "gros(se)", "petit", "petite", "gros", "grosse"]),
        ("(s')asseoir", ["asseoir", "s'asseoir"]),
        ("(le/la) juge", ["juge", "le juge", "la juge"]),
        ("to go (on foot, by car)", ["to go", "to go on foot, by car"]),
        ("penser à (+ noun)", ["penser à", "penser à + noun"]),
        ("half (1/2)", ["half", "half 1/2"]),
        ("speed (m/s)", ["speed", "speed m/s"]),
        ("猫（ねこ）", ["猫", "猫ねこ"]),
    ],
)
def test_alternatives_endings_and_brackets(cell, forms):
    assert list(accepted(cell, "word")) == [cell, *forms]


@pytest.mark.parametrize(
    "cell",
    [
        *("3/4", "3 / 4", "x/2", "x/y", "(a - b)/c", "0,75", "1,000", "2, 4, 6", "(3, 4)", "May 5, 1862"),
        *("(5 + 1) × 3", "2(x + 1)", "(x-1)(x-2)", "(length + width) × 2", "x = 2, y = 3", "f(x)", "sin(x)"),
        *("km/h", "km / h", "rad/s", "m/s²", "g/cm³", "mol/L", "miles/hour", "J/(kg K)", "Ca(OH)₂", "iron(III) oxide"),
        *("/", ";", "()", "-ing"),
    ],
)
def test_a_number_a_formula_a_unit_or_a_sign_is_only_right_whole(cell):
    assert accepted(cell, "word") == (cell,)


def test_a_product_or_a_sum_is_right_in_either_order_if_its_other_side_is_its_value():
    assert (accepted("2 × 8", "16"), accepted("3+4", "7")) == (("2 × 8", "8 × 2"), ("3+4", "4+3"))
    assert (accepted("8 ÷ 2", "4"), accepted("2 × 8", "two eights")) == (("8 ÷ 2",), ("2 × 8",))


def test_eight_times_two_is_sixteen_in_our_own_times_tables():
    deck = [entry[::-1] for entry in starters.by_id()["times-tables"].entries]
    card = next(entry for entry in deck if entry[0] == "16")
    assert [grade(typed, card, [card], deck) for typed in ("8x2", "2*8", "4 x 4", "8x3")] == [*["right"] * 3, "wrong"]


def test_a_comma_on_both_sides_is_punctuation():
    assert accepted("No, thanks", "No, gracias") == ("No, thanks",)
    assert accepted("No, thanks; no way", "No, gracias")[1:] == ("No, thanks", "no way")
    assert accepted("good, fine", "bueno, -a")[1:] == ("good", "fine")


@given(st.lists(st.sampled_from([*"()[]/;,- ", "(e)", "/a", "ami", "o", "1"]), min_size=1, max_size=30).map("".join))
def test_any_cell_has_a_few_forms_and_none_is_empty(cell):
    forms = accepted(cell, "word")
    assert (forms[0], all(forms)) == (cell, True)
    assert len(forms) <= MOST_FORMS


def test_the_forms_of_many_brackets_are_not_all_made():
    assert (
        len(accepted(" ".join(f"ab(c{letter})" for letter in "abcdefghijklmnopqrstuvwxyz" * 2), "word")) == MOST_FORMS
    )
