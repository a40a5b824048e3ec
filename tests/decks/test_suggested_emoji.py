"""Which words get an emoji, and which must not."""

import emoji
import pytest

from lobby.decks import suggested_emoji


def suggested(word, language):
    return suggested_emoji.for_entry((word,), [language])[0]


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("en-GB", ["dog", "The Dog", "a  dog", "dogs"], "🐕"),
        ("en", ["apple", "an apple", "red apple"], "🍎"),
        ("fr", ["un chien", "le chien (m)"], "🐕"),
        ("fr", ["l’œuf", "un oeuf"], "🥚"),
        ("es", ["el leo\u0301n"], "🦁"),
        ("de", ["der Apfel"], "🍎"),
        ("ru", ["Собака"], "🐕"),
        ("en", ["", "a", "chien", "hot", "dog food", "to watch", "🐶 dog", "bat", "Turkey"], ""),
        ("en", ["middle finger", "pile of poo", "water pistol", "beer mug", "cigarette", "bikini", "bomb"], ""),
        ("es", ["papá", "sobre", "pan integral"], ""),
        ("cy", ["dog"], ""),
    ],
)
def test_a_word_gets_only_an_emoji_that_means_it(language, words, expected):
    assert [suggested(word, language) for word in words] == [expected] * len(words)


@pytest.mark.parametrize(
    ("sides", "expected"),
    [(("bat", "murciélago"), "🦇"), (("bat", "bate"), ""), (("hound", "perro"), "🐕"), (("dog", "gato"), "")],
)
def test_two_sides_confirm_or_contradict_each_other(sides, expected):
    assert suggested_emoji.for_entry(sides, ["en", "es"]) == [expected] * 2


def test_every_offered_emoji_is_whole_and_old_enough_for_a_schools_computers():
    lists = suggested_emoji._lists()
    for each in (*lists.offered.split(), *lists.everyday):
        assert emoji.EMOJI_DATA[each]["E"] < 13
        assert emoji.EMOJI_DATA[each]["status"] == emoji.STATUS["fully_qualified"]
    assert {row.count("|") + 1 for row in lists.everyday.values()} == {len(lists.columns)}
