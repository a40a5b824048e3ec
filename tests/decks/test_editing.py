"""What an entry keeps when its deck is edited: its id, its media and its form."""

import msgspec
import pytest

from lobby.decks import editing
from lobby.protocol.decks import Cell, Entry, Sentence, WordDeck, cleaned, problems
from tests.support.word_decks import PICTURE, SENTENCE, SOUND, WITH_MEDIA, deck_of

STORED = msgspec.convert(WITH_MEDIA, WordDeck).typed().on_the_wire()
IDS = [entry.id for entry in STORED.details]


def edited(entries, stored=STORED):
    sent = msgspec.structs.replace(stored, entries=tuple(entries))
    return editing.with_ids_of(stored, editing.with_details_aligned(sent))


@pytest.mark.parametrize(
    "first", [("dog", "pero"), ("Dogg", "perros"), ("puppy", "perro"), ("🐶 dog", "犬"), ("perro", "dog")], ids=str
)
def test_an_entry_that_is_corrected_swapped_or_moved_keeps_its_id_and_media(first):
    deck = edited([*STORED.entries[:0:-1], first])
    assert [entry.id for entry in deck.details] == IDS[::-1]
    assert {(cell.picture, cell.sound) for cell in deck.details[-1].cells} == {(PICTURE, ""), ("", SOUND)}


def test_media_and_the_form_follow_their_word():
    assert edited([("pero", "dog"), *STORED.entries[1:]]).details[0].cells == (
        Cell("pero", sound=SOUND, form="un pero"),
        Cell("dog", PICTURE, hide_word=True),
    )


def test_an_entry_that_is_typed_over_is_a_new_one():
    new = edited([("tree", "árbol"), *STORED.entries[1:]]).details[0]
    assert (new.id in IDS, new.cells) == (False, (Cell("tree"), Cell("árbol")))


def test_a_new_entry_does_not_take_the_id_of_one_that_used_to_have_its_words():
    corrected = edited([("puppy", "perro"), *STORED.entries[1:]])
    ids = [entry.id for entry in edited([("dog", "perro"), *corrected.entries], corrected).details]
    assert (ids[1:], ids[0] in IDS) == (IDS, False)


def test_the_likest_of_several_entries_is_the_one_that_was_corrected():
    stored = msgspec.convert(deck_of([("3 × 4", "12"), ("2 × 6", "12")]), WordDeck).typed().on_the_wire()
    after = edited([("2 x 6", "12"), ("3 x 4", "12")], stored)
    assert [entry.id for entry in after.details] == [entry.id for entry in stored.details][::-1]


def test_ids_that_a_client_repeats_or_makes_up_are_replaced():
    details = tuple(Entry(IDS[0] if place % 2 else "<b>", each.cells) for place, each in enumerate(STORED.details))
    ids = [entry.id for entry in msgspec.structs.replace(STORED, details=details).typed().entries]
    assert (len(set(ids)), set(map(len, ids)), ids[7]) == (8, {12}, IDS[0])


def test_sentences_change_sides_with_their_languages():
    assert editing.sentences_of(STORED, ("es", "en")) == (Sentence(**SENTENCE), None)
    assert editing.sentences_of(STORED, ("en", "es-MX")) == STORED.sentences


@pytest.mark.parametrize("typed", ["As-tu {} ?", " As-tu { } ?", "As-tu {mot} ?", "As-tu ___ ?", "As-tu ｛｝ ?"])
def test_a_questions_gap_is_read_as_people_mark_it(typed):
    deck = cleaned(msgspec.structs.replace(STORED, sentences=(Sentence(""), Sentence(typed))))
    assert (deck.sentences, problems(deck)) == ((None, Sentence("As-tu {} ?")), [])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"sentences": [{"question": "As-tu ?"}]}, "bad_question"),
        ({"sentences": [{"question": "", "yes": "Oui"}]}, "bad_question"),
        ({"sentences": [{"question": "{} {}"}]}, "bad_question"),
        ({"sentences": [{"question": "{}", "no": "n" * 81}]}, "sentence_too_long"),
        ({"details": [{"cells": [{"text": "dog", "form": "n" * 81}]}]}, "form_too_long"),
        ({"details": [{"cells": [{"text": "dog", "picture": "https://example.org/a.webp"}]}]}, "bad_media"),
        ({"details": [{"cells": [{"text": "dog", "picture": PICTURE + "\n"}]}]}, "bad_media"),
        ({"details": [{"cells": [{"text": "dog", "picture": SOUND}]}]}, "bad_media"),
    ],
)
def test_problems_of_details_and_sentences(change, code):
    assert [problem.code for problem in problems(cleaned(msgspec.convert(WITH_MEDIA | change, WordDeck)))] == [code]
