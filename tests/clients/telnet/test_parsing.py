"""Telnet commands, asks and settings, as people type them."""

import re

import msgspec
import pytest
from msgspec.structs import replace

from lobby.clients.telnet import parsing, room_settings
from lobby.clients.telnet.commands import REGISTRY, parse
from lobby.clients.telnet.parsing import UnclearInput
from lobby.protocol import client_codec, commands
from lobby.protocol.decks import WordDeck
from lobby.protocol.views import Legal, Room
from tests.support import word_decks
from tests.support.server import ROOT
from tests.support.table import Table

WORDS = ["ice cream", "ice", "🐟", "café", "12", "the sun", "a", "don't"]


def deck_of_words(words):
    return word_decks.deck_of([word] for word in words)


def asked(typed, *opponents, held="2457TJA", **settings):
    table = Table()
    (ana,) = table.room(1, rules="classic")
    ana.must({"Configure": settings})
    ana.must({"Configure": {"rules": {"opener": "first_seat"}}})
    for name in opponents:
        table.guest(name).must({"JoinLobby": ana.code})
    ana.must("StartGame")
    room = msgspec.convert(ana.room, Room)
    if "deck" in settings:  # The server puts its entries on the ranks in any order.
        room = replace(room, game=replace(room.game, word_deck=msgspec.convert(settings["deck"], WordDeck)))
    return parsing.ask(typed, room, replace(room.game, legal=Legal(room.game.legal.targets, list(held))))


@pytest.mark.parametrize(
    ("typed", "rank"),
    [
        *((typed, "7") for typed in ("Ben 7", "BEN FOR SEVENS", "b sev", "ben, any 7's?", "7", "for a seven", "7 ben")),
        *((typed, "T") for typed in ("10", "10s", "ten", "tens", "t", "T from Ben")),
        *((typed, "A") for typed in ("a", "ben a", "ben for an ace", "for aces")),
        *(("sixes", "6"), ("six", "6"), ("ben j", "J"), ("ben k", "K"), ("s", "7"), ("ben 2", "2")),
    ],
)
def test_with_one_opponent(typed, rank):
    assert asked(typed, "Ben") == ("Ben", rank)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ben 2", ("Ben", "2")),
        ("ben 2 2", ("Ben 2", "2")),
        ("ben2 7", ("Ben 2", "7")),
        ("jack jack", ("Jack", "J")),
        ("jack ace", ("Jack", "A")),
        ("jacks from ben", ("Ben", "J")),
        ("jose maria for fives", ("José María", "5")),
        ("maria 5", ("José María", "5")),
        ("🐙 4", ("🐙", "4")),
        ("6 4", ("🐙", "4")),
        ("seat 6 for fours", ("🐙", "4")),
        ("ana 7", ("Ana", "7")),
    ],
)
def test_with_awkward_names(typed, meant):
    assert asked(typed, "Ben", "Ben", "Jack", "José María", "🐙") == meant


@pytest.mark.parametrize(
    ("typed", "rank"),
    [
        *(("ice cream", "2"), ("ben for ICE CREAMS", "2"), ("cream", "2"), ("ice", "3"), ("🐟", "4"), ("four", "4")),
        *(("cafe", "5"), ("12", "6"), ("for the sun", "7"), ("sun", "7"), ("ben a", "8"), ("dont", "9")),
    ],
)
def test_with_a_rooms_own_words(typed, rank):
    assert asked(typed, "Ben", deck=deck_of_words(WORDS)) == ("Ben", rank)


@pytest.mark.parametrize(("typed", "rank"), [("Sie", "2"), ("sie", "3"), ("x²", "4"), ("x2", "5")])
def test_words_that_differ_only_in_case_or_a_superscript(typed, rank):
    assert asked(typed, "Ben", held="2345", deck=deck_of_words(["Sie", "sie", "x²", "x2", "Weg", "weg"])) == (
        "Ben",
        rank,
    )


@pytest.mark.parametrize("typed", ["crabs", "a crab", "3", "threes", "crabs (Three)"])
def test_a_picture_goes_by_its_name_or_its_rank(typed):
    assert asked(typed, "Ben", faces="pictures") == ("Ben", "3")


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("7", "Ask whom: Ben or Bea?"),
        ("be 7", "Ask whom: Ben or Bea?"),
        ("ben f", "For Fours or Fives?"),
        *((typed, "Type ask, then Ben or Bea, then Twos, Fours") for typed in ("", "ben", "zed 7", "ben 1", "ben 11")),
    ],
)
def test_what_is_unclear_is_never_guessed(typed, question):
    with pytest.raises(UnclearInput, match=re.escape(question)):
        asked(typed, "Ben", "Bea")


def test_the_asks_in_the_docs_are_all_the_same_ask():
    lines = re.findall(r"^ask ([^:\n]*)$", (ROOT / "docs/telnet.md").read_text(), re.MULTILINE)
    assert {asked(line, "Mary Ann", "Ben") for line in lines} == {("Mary Ann", "T")}


LACKED = ("2H", "2S", "3C", "7H", "7S", "TH", "TD", "AS")


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *((typed, "7H") for typed in ("ben 7h", "BEN 7H", "7 h", "ben for the seven of hearts", "ben 7♥", "7 ♥️")),
        *((typed, "7H") for typed in ("seven hearts from ben", "ben, do you have the 7 of Hearts?", "heart seven")),
        *(("10h", "TH"), ("ben th", "TH"), ("ten of d", "TD"), ("ben 7s", "7S"), ("as", "AS"), ("ben a s", "AS")),
        *(("ben threes", "3C"), ("ben ace", "AS"), ("ben 7c", "7C"), ("king of clubs", "KC")),
    ],
)
def test_asking_for_one_card(typed, card):
    assert asked(typed, "Ben", held=LACKED, rules="families") == ("Ben", card)


FAMILIES = word_decks.deck_of([*word_decks.FAMILIES["entries"][:5], ("Pets", "🐶 Dog", "🐱 Cat", "🐕 Doghouse", "🐹")])


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *((typed, "2H") for typed in ("Son (Baker)", "baker son", "the baker's son", "son of the baker family", "son")),
        *(("father", "3C"), ("cook", "3C"), ("mother from vet", "4D")),
        *(("dog", "7C"), ("pets cat", "7D"), ("pets spades", "7S"), ("🐹", "7S")),
    ],
)
def test_asking_for_a_member_of_a_family(typed, card):
    assert asked(typed, "Ben", held=("2H", "2S", "3C", "7C"), deck=FAMILIES) == ("Ben", card)


def test_half_a_card_gets_a_question():
    with pytest.raises(UnclearInput, match=re.escape("For the Seven of Hearts or the Seven of Spades?")):
        asked("ben sevens", "Ben", held=LACKED, rules="families")


def test_the_other_side_names_a_card_except_in_a_quiz():
    deck = word_decks.deck_of(list(word_decks.SPANISH.items())[:6])
    assert asked("gato", "Ben", deck=deck) == asked("cat", "Ben", deck=deck) == ("Ben", "3")
    with pytest.raises(UnclearInput, match="Type ask"):
        asked("gato", "Ben", held="234", deck=deck, quiz="type")


def test_every_name_and_alias_finds_its_own_command():
    for command in REGISTRY:
        assert {parse(word.upper())[0] for word in (command.name, *command.aliases)} == {command}


@pytest.mark.parametrize(("line", "name"), [("cr", "create"), ("/join x", "join"), ("lea the room", "leave")])
def test_a_unique_start_finds_a_command(line, name):
    assert parse(line)[0].name == name


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("l", "list, last or leave"),
        ("q", "Did you mean quit"),
        ("k ben", "Did you mean kick"),
        ("leave my kings alone", "begin with say"),
        ("dance", "Type help"),
        ("/", "Type help"),
    ],
)
def test_a_typing_mistake_does_nothing(line, reply):
    with pytest.raises(UnclearInput, match=reply):
        parse(line)


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("RULES Little", {"rules": "little"}),
        ("clock to 30 seconds", {"turn_seconds": 30}),
        ("turn_seconds=off", {"turn_seconds": 0}),
        ("ends first_out", {"rules": {"ends": "first_out"}}),
        ("rules happy families", {"rules": "families"}),
        ("ask for cards", {"rules": {"ask_for": "card"}}),
        ("pond off", {"rules": {"pond": False}}),
        ("deck to https://fish.example/decks/aB3", {"deck": "https://fish.example/decks/aB3"}),
        ("deck Off", {"deck": None}),
        ("quiz TYPE", {"quiz": "type"}),
        ("lock yes", {"locked": True}),
    ],
)
def test_settings(typed, change):
    assert client_codec.body(room_settings.configuration(typed)) == {"Configure": change}


@pytest.mark.parametrize("between", [", ", ";", ","])
def test_words_are_sent_as_a_deck(between):
    words = ["to be", "To Go", "Word", "café", "7", "🐟"]
    assert room_settings.configuration(f"words {between.join(words)}").deck.entries == tuple((each,) for each in words)


def test_a_first_word_that_is_unlike_the_rest_is_kept():
    assert room_settings.configuration("words New York, sun, moon, sea, sky, day, dog").deck.entries[0] == ("New York",)


@pytest.mark.parametrize(("typed", "reason"), [("a, b, c", "at least 6"), ("a, b, c, d, e, f, " + "x" * 41, "40")])
def test_words_that_make_no_deck_are_refused_with_the_reason(typed, reason):
    with pytest.raises(parsing.UnclearInput, match=reason):
        room_settings.configuration(f"words {typed}")


def test_every_setting_can_be_set():
    rules = {f"rules.{field}" for field in commands.RulesChange.__struct_fields__}
    assert {option.field for option in room_settings.OPTIONS.values()} == {
        *commands.Configure.__struct_fields__,
        *rules,
    }
