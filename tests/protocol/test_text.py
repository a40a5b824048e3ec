"""Cleaning nicknames, room codes and pasted word lists."""

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from lobby.core.room.names import distinct
from lobby.protocol.text import NICKNAME_LENGTH, characters, clean, clean_nickname, read_code

# Characters whose treatment depends on their neighbours. Text drawn from all of Unicode seldom has two in a row.
UNSEEN = "\u0301\u0316\u0e49\u094d\u0f73\u20e3\u200c\u200d\ufe0f\u180b\u180e\U000e0100\U00016ff0\u3164\U00013441 \n"
SEEN = "e1عकᠠ葛\u1100\u1161\u0d4e😀🏽🇪"


def runs_of(alphabet):
    runs = st.tuples(st.text(alphabet, min_size=1, max_size=3), st.sampled_from([1, 1, 1, 2, 4, 8, 17]))
    return st.lists(runs).map(lambda drawn: "".join(part * times for part, times in drawn))


@pytest.mark.parametrize(
    "text",
    [
        "José",
        "<b>&amp;</b>",
        "👩‍👩‍👧‍👦",
        "👍🏽❤️1️⃣🇪🇸🏳️‍🌈🧑🏽‍🤝‍🧑🏻",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "علی\u200cرضا",
        "क्\u200dष",
        "ශ්\u200dරී",
        "လျှော်",
        "น้ำ",
        "Nguyễn",
        "葛\U000e0100城",
        "김민준",
        "ᠬᠠᠷ\u180eᠠ",
    ],
)
def test_emoji_and_every_script_are_kept_whole(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("  Ana \t\n\u00a0Lee ", "Ana Lee"),
        ("A\x00n\x1ba\x7f\x9b", "Ana"),
        ("\u202eAna\u200b\u2066", "Ana"),
        ("A\u200dn\u200ca\ufe0f", "Ana"),
        ("\u3164\u2800\uffa0\u115f\u034f", ""),
        ("Jose\u0301", "José"),
        ("\u0301\u0301", ""),
        ("\u0301\u200c\u0301", ""),
        ("Ana " + "\u0e49\u200d" * 50 + "\u0e49 Lee", "Ana Lee"),
        ("\u180e\u180e", ""),
        ("\U00013441\U00013442", ""),
        ("e\u0301\u200c\u0301", "é\u0301"),
        ("\u0d4e" * 16 + " asks Ben for Sixes", "\u0d4e" * 8 + "asks Ben for Sixes"),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 3),
        ("ก" + "\u0e49" * 50, "ก" + "\u0e49" * 6),
        ("Ana\ud800", "Ana"),
        ("Ana\U000e0041\U000e0042", "Ana"),
    ],
)
def test_what_cannot_be_seen_is_taken_out(typed, cleaned):
    assert clean(typed) == cleaned


@given(runs_of(UNSEEN))
def test_text_with_no_visible_character_is_empty(typed):
    assert clean(typed) == ""


@given(runs_of(UNSEEN + SEEN))
def test_cleaning_again_changes_nothing(typed):
    assert clean(clean(typed)) == clean(typed)
    assert clean_nickname(clean_nickname(typed)) == clean_nickname(typed)


def test_a_nickname_is_not_cut_to_end_in_a_joiner():
    assert clean_nickname("ع" * 20 + "\u200cع") == "ع" * 20


@given(runs_of(UNSEEN + SEEN))
def test_characters_are_unicodes_grapheme_clusters(typed):
    assert characters(typed) == regex.findall(r"\X", typed)


@given(st.text(st.characters(exclude_categories=())))
def test_a_cleaned_nickname_is_short_printable_text(typed):
    name = clean_nickname(typed)
    assert len(characters(name)) <= NICKNAME_LENGTH.characters
    assert name == name.strip()
    assert not [c for c in name.encode().decode() if c < " " or "\x7f" <= c <= "\x9f" or c in "\u2028\u202e"]


@pytest.mark.parametrize(
    ("name", "others", "given_name"),
    [
        ("Ana", ["Ben"], "Ana"),
        ("ana", ["ANA"], "ana 2"),
        ("Ａｎａ", ["Ana", "Ana 2"], "Ａｎａ 3"),
        ("👩‍👩‍👧‍👦" * 8, ["👩‍👩‍👧‍👦" * 8], "👩‍👩‍👧‍👦" * 7 + " 2"),
        ("x" * 20, ["x" * 20], "x" * 18 + " 2"),
    ],
)
def test_names_are_made_distinct(name, others, given_name):
    assert distinct(name, others) == given_name


@pytest.mark.parametrize("typed", ["bcd23", "BCD23", " b c d 2 3 ", "BC-D–23", "ＢＣＤ２３", "bcd23\u200b\n"])
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "bcd23"


@pytest.mark.parametrize("typed", ["k٧m٢p", "ｋ７ｍ２ｐ", "K۷Mーـ2P", "k७m २p"])
def test_a_code_can_be_typed_with_an_input_method_or_in_any_scripts_digits(typed):
    assert read_code(typed) == "k7m2p"
