"""Every event and every refusal has an English sentence."""

import re
from itertools import product
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from game.cards import SUITS
from lobby.clients.narration import room_status
from lobby.clients.narration.events import sentence
from lobby.clients.narration.refusals import REFUSALS
from lobby.clients.narration.wording import PICTURES, Wording
from lobby.protocol import events
from lobby.protocol.decks import WordDeck
from lobby.protocol.refusals import Code
from lobby.protocol.views import Room
from tests.support.decks import THREE_HANDS, stacked
from tests.support.server import ROOT
from tests.support.table import Table
from tests.support.word_decks import FAMILIES, SENTENCE, WITH_MEDIA, WORDS


def values(name, kind):
    """Every choice that a field offers, and a sample where it is open."""
    match kind:
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.UnionType():
            return [value for each in kind.types for value in values(name, each)]
        case inspect.VarTupleType():
            return [(), ("7H",), ("7H", "TC")] if name == "cards" else [(), ("Ana",), ("Ben", "Ana")]
        case inspect.StrType():
            return {"rank": ["6"], "text": ["Hi."], "to": ["Cy"]}.get(name, ["Ana", "Ben"])
    return {inspect.IntType: [0, 2], inspect.BoolType: [False, True], inspect.NoneType: [None]}[type(kind)]


@pytest.mark.parametrize("kind", get_args(events.Event), ids=lambda kind: kind.__name__)
def test_every_form_of_every_event_is_a_sentence(kind):
    for fields in product(*(values(field.name, field.type) for field in inspect.type_info(kind).fields)):
        said = sentence(kind(*fields), Wording("Ana"))
        assert re.fullmatch(r"[A-Z][A-Za-z0-9 ,.:'!]+[.!]", said)
        assert not re.search("None|Ana|You is", said)


def test_every_refusal_is_a_sentence_of_its_own():
    assert REFUSALS.keys() == set(get_args(Code))
    assert len(set(REFUSALS.values())) == len(REFUSALS)


@pytest.mark.parametrize(
    ("event", "words", "said"),
    [
        (events.Asked(1, "Ben", "Ana", "6", 2, None), (), "Ben asked you for Sixes and got 2."),
        (events.Asked(1, "Ana", "Ben", "T", 0, "clock"), (), "Time ran out, so you asked Ben for Tens. Go Fish!"),
        (events.Drew(1, "Ben", 1, "go_fish", ()), (), "Ben drew 1 card."),
        (events.Drew(1, "Ana", 3, "refill", ("2C", "KD", "2H")), (), "You had no cards and drew 2 Twos and 1 King."),
        (events.Booked(1, "Ana", "2"), ("café", "🐟"), "You made a book of café."),
        (events.Booked(1, "Ana", "3"), ("café", "🐟"), "You made a book of 🐟 (Three)."),
        (events.Ended(1, ("Ben", "Ana"), "all_books"), (), "every book is made. You and Ben shared the win."),
    ],
)
def test_wording(event, words, said):
    assert sentence(event, Wording("Ana", words)).endswith(said)


def test_pictures_have_the_names_that_the_browser_gives_them():
    script = (ROOT / "lobby/static/lobby/js/cards/rank-names.js").read_text()
    assert tuple(re.findall(r'\["\w+", _\("(\w+)"\),', script)) == PICTURES


def test_the_helper_names_cards_before_families():
    rules = {"ask_for": "card", "pond": False, "ranks": 6, "opener": "first_seat"}
    ana, _, third = Table().game(3, deck=stacked(*THREE_HANDS, ranks=6), rules=rules)
    ana.must({"SetHelper": {"name": third.room["you"], "on": True}})
    ana.must(ana.hook("Ben", "4D"))
    ana.must(ana.hook("Ben", "5H"))
    room = msgspec.convert(third.room, Room)
    assert list(room_status.hand(room.game, Wording.of(room)))[-3:] == [
        "Sevens: you hold Hearts and Spades, and lack Clubs and Diamonds.",
        "Remember: Ana has the Four of Diamonds, another of the Fours and one of the Fives.",
        "Remember: Ben doesn't have the Four of Diamonds.",
    ]


@pytest.mark.parametrize(
    ("entry", "wanted", "heard"),
    [
        (("dog", "perro"), "2", "perro"),
        (("dog", "perro"), "2H", "perro of Hearts"),
        (("Baker", "Father", "Mother", "Son", "Daughter"), "2", "Baker"),
        (("Baker", "Father", "Mother", "Son", "Daughter"), "2C", "Father (Baker)"),
    ],
)
def test_an_ask_is_heard_in_the_decks_own_words(entry, wanted, heard):
    said = sentence(events.Asked(1, "Ben", "Ana", wanted, 0, None), Wording("Ana", entry[:1], [entry], pond=False))
    assert said == f"Ben asked you for {heard}. No luck."


@pytest.mark.parametrize(
    ("deck", "wanted", "caught", "ending"),
    [
        (WITH_MEDIA, "3", 2, 'gato and got 2. "¿Tienes un gato?" "¡Sí, toma!"'),
        (WORDS | {"sentences": [SENTENCE]}, "2", 0, 'Go Fish! "¿Tienes dog?" "¡No, pesca!"'),
        (FAMILIES | {"sentences": [{"question": "Have you got {}?"}]}, "2" + SUITS[1], 1, '. "Have you got Mother?"'),
    ],
)
def test_an_ask_is_also_told_in_the_decks_own_sentence(deck, wanted, caught, ending):
    deck = msgspec.convert(deck, WordDeck)
    wording = Wording("Ana", [entry[0] for entry in deck.entries], deck.entries, deck=deck)
    assert sentence(events.Asked(1, "Ana", "Ben", wanted, caught, None), wording).endswith(ending)
