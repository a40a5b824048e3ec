"""The public fact behind each ask, and the sure catches that were missed."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.arena import at_random
from game.bots.simple import SimpleBot
from game.engine import Game, Move
from game.record import RecordError, positions, record_of
from game.review import Counted, Guess, Review, Shown, SureCatch, SureMiss, review
from game.rules import Rules
from tests.support.decks import any_rules, play, stacked

PEOPLE = [None, None]


def recorded(asks, pond="AC AD AH KC KD KH"):
    """Both hold a Two and a Three. Each letter of `asks` is a rank that whoever's turn it is asks for."""
    game = Game(Rules(), 2, stacked("2C 3C 4C 5C 6C 7C 8C", "2D 3D 9C 9D TC JC QC", pond))
    for rank in asks:
        game.ask(game.active, 1 - game.active, rank)
    return record_of(game, "AB")


def test_an_ask_with_nothing_behind_it_is_a_guess_even_if_it_catches():
    assert review(recorded("2"), PEOPLE) == [Review(Guess(), [])]


@pytest.mark.parametrize(
    ("asks", "pond", "reason"),
    [
        ("4954", "AC 4D AD", Shown(0, "asked")),
        ("24952", "AC 2H AD", Shown(0, "caught")),
        ("45964", "4D AC 4H AD", Shown(0, "lucky_draw")),
    ],
)
def test_the_reason_names_the_move_that_showed_the_rank(asks, pond, reason):
    assert review(recorded(asks, pond), PEOPLE)[-1].reason == reason


def test_asking_again_before_the_target_has_drawn_is_a_sure_miss():
    assert review(recorded("22"), PEOPLE)[-1].reason == SureMiss()


RECENT, LONG_AGO = ("4954", "AC 4D AD"), ("495T64", "AC 4D AD AH KC")


@pytest.mark.parametrize(
    ("level", "recent", "long_ago"),
    [
        ("easy", Guess(), Guess()),
        ("medium", Shown(0, "asked"), Guess()),
        ("hard", Shown(0, "asked"), Shown(0, "asked")),
    ],
)
def test_a_fact_that_a_bot_had_forgotten_is_not_its_reason(level, recent, long_ago):
    assert [review(recorded(*game), [None, level])[-1].reason for game in (RECENT, LONG_AGO)] == [recent, long_ago]


def test_medium_remembers_as_much_as_the_server_lets_it():
    assert review(recorded(*LONG_AGO), [None, "medium"], medium=SimpleBot(memory_limit=5))[-1].reason == Shown(
        0, "asked"
    )


def test_medium_recalls_an_ask_but_not_the_lucky_draw_after_it():
    reviews = review(recorded("45964", "4D AC 4H AD"), [None, "medium"], medium=SimpleBot(memory_limit=9))
    assert reviews[-1].reason == Shown(0, "asked")


def test_an_ask_made_for_a_person_is_judged_as_medium_s():
    assert review(recorded(*LONG_AGO), PEOPLE, automatic=[5])[-1].reason == Guess()


def test_a_sure_catch_is_missed_when_the_turn_is_lost():
    assert review(recorded("495T", "AC 4D AD AH"), PEOPLE)[-1].missed == [SureCatch(0, "4", Shown(0, "asked"))]


@pytest.mark.parametrize(("asks", "pond"), [("4952", "AC 4D AD"), ("495T", "AC 4D AD TD")])
def test_nothing_is_missed_while_the_turn_goes_on(asks, pond):
    assert review(recorded(asks, pond), PEOPLE)[-1].missed == []


def test_a_catch_can_be_sure_by_counting_alone():
    deck = stacked("2C 2D 2H 3C 3D 3H", "2S 4C 4D 4H 5C 5D", "6C 6D 6H 7C 7D 7H", "3S 4S 6S 5H 5S 7S", ranks=6)
    game = Game(Rules(ranks=6, lucky_draw=False), 3, deck)
    for target, rank in [(2, "2"), (0, "5"), (0, "7"), (2, "2"), (2, "5"), (0, "7"), (1, "2")]:
        game.ask(game.active, target, rank)
    # The pond is dry, and seat 2 laid down every card that it drew.
    assert review(record_of(game, "ABC"), [None] * 3)[-1].reason == Counted()


@settings(max_examples=60)
@given(any_rules, st.integers(2, 6), st.integers().map(Random))
def test_whatever_is_called_sure_is_so_and_cites_an_earlier_ask(rules, players, rng):
    record = record_of(play(rules, [at_random] * players, rng), "ABCDEF"[:players])
    reviews = review(record, [None] * players)
    assert len(reviews) == len(record.moves)
    for number, (move, said, game) in enumerate(zip(record.moves, reviews, positions(record), strict=False)):
        if not isinstance(said.reason, Guess):
            assert bool(move.caught) == (said.reason != SureMiss())
        for catch in said.missed:
            assert game.fault(move.asker, catch.target, catch.rank) is None
            assert any(card.startswith(catch.rank) for card in game.hands[catch.target])
        if isinstance(said.reason, Shown):
            cited = record.moves[:number][said.reason.move]
            assert (cited.asker, cited.rank) == (move.target, move.rank)
        if isinstance(said.reason, Guess) and said.reason.same_family is not None:
            cited = record.moves[:number][said.reason.same_family]
            assert (cited.asker, cited.rank[0]) == (move.target, move.rank[0])
            assert any(card[0] == move.rank[0] for card in game.hands[move.target])


def test_a_review_is_plain_json():
    assert msgspec.to_builtins(review(recorded(*RECENT), PEOPLE)[-1]) == {
        "reason": {"kind": "shown", "move": 0, "how": "asked"},
        "missed": [],
    }


def test_a_record_that_breaks_the_rules_is_refused():
    with pytest.raises(RecordError, match="move 1"):
        review(msgspec.structs.replace(recorded(*RECENT), moves=[Move(0, 1, "A", 0)]), PEOPLE)


def test_every_seat_needs_a_level():
    with pytest.raises(ValueError, match="2 seats"):
        review(recorded(*RECENT), ["hard"])
