"""Cases worked out from the rules."""

import pytest
from msgspec.structs import replace

from game.cards import new_deck
from game.engine import Asked, Booked, Drew, Game, RuleError
from game.record import result_of
from game.rules import MAX_ASKS, PRESETS, Rules
from tests.support.decks import stacked

CLASSIC, STANDARD, LITTLE = PRESETS["classic"], PRESETS["standard"], PRESETS["little"]


def position(*hands, pond="", books=(), rules=CLASSIC):
    """A game set by hand to a late moment, with seat 0 to ask."""
    game = Game(rules, len(hands), new_deck(rules.ranks))
    game.hands = [hand.split() for hand in hands]
    game.pond = pond.split()[::-1]
    game.books = [[tuple(rank + suit for suit in "CDHS") for rank in laid] for laid in books or [""] * len(hands)]
    game.active = 0
    return game


@pytest.mark.parametrize(
    ("players", "ranks", "size"),
    [(2, 13, 7), (3, 13, 7), (4, 13, 5), (6, 13, 5), (2, 6, 7), (3, 6, 6), (4, 6, 4), (6, 6, 3), (5, 8, 4), (4, 8, 5)],
)
def test_the_deal_leaves_at_least_a_quarter_of_the_deck(players, ranks, size):
    deck = sorted(new_deck(ranks), key=lambda card: card[1])
    game = Game(Rules(ranks=ranks), players, deck)
    assert [sorted(hand) for hand in game.hands] == [sorted(deck[n * size : (n + 1) * size]) for n in range(players)]
    assert len(game.pond) == 4 * ranks - players * size >= ranks


def test_a_book_in_the_deal_is_laid_at_once():
    game = Game(CLASSIC, 2, stacked("9C 2C 9D 9H 3C 9S 4C"))
    assert game.books[0] == [("9C", "9D", "9H", "9S")]
    assert game.hands[0] == ["2C", "3C", "4C"]


def test_three_of_a_rank_are_a_pair_and_a_spare():
    game = Game(LITTLE, 2, stacked("9C 9D 9H 2C 2D 2H 2S", ranks=8))
    assert result_of(game).books[0] == "922"
    assert game.hands[0] == ["9H"]


def test_a_hand_that_is_all_pairs_draws_before_its_first_ask():
    deck = stacked("2C 2D 3C 3D", "4C 5C 6C 7C", "4D 5D 6D 7D", "4H 5H 6H 7H", "4S 5S 6S", ranks=6)
    assert Game(replace(LITTLE, ranks=6), 4, deck).hands[0] == ["4S", "5S", "6S"]


def test_a_catch_takes_every_card_of_the_rank_and_keeps_the_turn():
    game = position("7C KC", "7D 7H 2C", pond="3C")
    assert game.ask(0, 1, "7") == [Asked(0, 1, "7", ("7D", "7H"))]
    assert (game.hands, game.active) == ([["7C", "7D", "7H", "KC"], ["2C"]], 0)


@pytest.mark.parametrize(("after_miss", "next_up"), [("left", 1), ("asked", 2)])
def test_a_miss_draws_one_and_passes_the_turn(after_miss, next_up):
    game = position("7C", "2C", "3C", pond="KC AC", rules=Rules(after_miss=after_miss))
    assert game.ask(0, 2, "7") == [Asked(0, 2, "7", ()), Drew(0, ("KC",), "go_fish")]
    assert game.active == next_up


@pytest.mark.parametrize(("rules", "why", "next_up"), [(STANDARD, "lucky", 0), (CLASSIC, "go_fish", 1)])
def test_drawing_the_rank_asked_for_is_lucky_only_if_the_rules_say_so(rules, why, next_up):
    game = position("7C", "2C", pond="7D AC", rules=rules)
    assert game.ask(0, 1, "7")[1] == Drew(0, ("7D",), why)
    assert game.active == next_up


def test_last_cards_booked_by_a_catch_are_refilled_from_the_pond():
    game = position("7C 7D 7H", "7S 2C", pond="KC AC")
    assert game.ask(0, 1, "7")[1:] == [Booked(0, ("7C", "7D", "7H", "7S")), Drew(0, ("KC",), "refill")]
    assert game.active == 0


def test_last_cards_booked_by_a_catch_with_no_pond_pass_the_turn_to_the_very_next_seat():
    game = position("7C 7D 7H", "2C 2D", "7S 2H 2S")
    game.ask(0, 2, "7")
    assert game.active == 1


def test_last_cards_booked_by_a_draw_wait_for_their_next_turn_to_refill():
    game = position("7C 7D 7H", "2C", pond="7S KC AC")
    game.ask(0, 1, "7")
    assert (game.hands[0], game.active) == ([], 1)
    assert game.ask(1, 0, "2")[1:] == [Drew(1, ("KC",), "go_fish"), Drew(0, ("AC",), "refill")]
    assert game.active == 0


def test_last_cards_booked_by_the_last_draw_put_the_player_out():
    game = position("7C 7D 7H", "2C 2D 3C 3D", "2H 2S 3H 3S", pond="7S")
    game.ask(0, 1, "7")
    assert (game.active, game.targets(1)) == (1, [2])
    assert game.fault(1, 0, "2") == "unknown_player"


def test_the_seat_after_an_empty_hand_is_not_skipped():
    game = position("2C 2D", "", "3C 3D 2H", "2S 3H 3S")
    game.ask(0, 2, "2")
    game.hands[3].remove("2S")
    game.ask(0, 3, "2")
    assert game.active == 2


def test_a_refill_that_makes_only_books_is_repeated():
    game = position("2C", "2D 9C", pond="3C 3D 4C 5C 6C", rules=replace(LITTLE, refill=2))
    game.ask(0, 1, "2")
    assert (result_of(game).books[0], game.hands[0]) == ("23", ["4C", "5C"])


@pytest.mark.parametrize(
    ("books", "winners"), [(["23", "4", "5"], [0]), (["2", "34", "5"], [0, 1]), (["", "", "23"], [2])]
)
def test_most_books_wins_and_ties_share(books, winners):
    game = position("AC AD AH", "AS", "", books=books)
    game.ask(0, 1, "A")
    assert (game.ending, game.active, game.winners()) == ("all_books", None, winners)


@pytest.mark.parametrize(
    ("hands", "pond", "ending"),
    [(("7C", "7D"), "2C 3C", "first_out"), (("7C", "8D"), "2C", "first_out"), (("7C", "8D"), "2C 3C", None)],
)
def test_first_out_ends_on_an_empty_hand_or_pond_before_any_refill(hands, pond, ending):
    game = position(*hands, pond=pond, rules=Rules(ends="first_out"))
    events = game.ask(0, 1, "7")
    assert game.ending == ending
    assert not [event for event in events if isinstance(event, Drew) and event.why == "refill"]


def test_players_who_miss_for_ever_are_scored_as_they_stand():
    game = position("2C 2D", "3C 3D", "2H 2S", "3H 3S", books=["4", "56", "", ""])
    while not game.ending:
        game.ask(game.active, (game.active + 1) % 4, game.hands[game.active][0][0])
    assert (len(game.moves), game.ending, game.winners()) == (MAX_ASKS, "ask_limit", [1])


@pytest.mark.parametrize("after_miss", ["left", "asked"])
def test_the_last_round_gives_each_seat_one_turn(after_miss):
    game = position("2C", "3C", "4C", pond="KC KD KH AC", books=["", "9", ""], rules=Rules(after_miss=after_miss))
    game.call_last_round()
    while not game.ending:
        game.ask(game.active, game.targets(game.active)[0], game.hands[game.active][0][0])
    assert [move.asker for move in game.moves] == [0, 1, 2]
    assert (game.ending, game.winners()) == ("last_round", [1])


@pytest.mark.parametrize(
    ("leavers", "ending", "winners"), [([0], "disconnection", [1]), ([], "abandoned", []), ([0, 1, 2], "abandoned", [])]
)
def test_a_leaver_cannot_win(leavers, ending, winners):
    game = position("2C", "3C", "4C", books=["567", "8", ""])
    game.stop(leavers)
    assert (game.ending, game.winners()) == (ending, winners)


@pytest.mark.parametrize(
    ("ask", "fault"),
    [
        ((1, 9, "A"), "not_your_turn"),
        ((0, 9, "A"), "unknown_player"),
        ((0, -1, "7"), "unknown_player"),
        ((0, 0, "A"), "cannot_target_yourself"),
        ((0, 1, "A"), "rank_not_held"),
    ],
)
def test_a_bad_ask_names_its_first_fault_and_changes_nothing(ask, fault):
    game = position("7C", "AC", pond="2C")
    assert game.fault(*ask) == fault
    with pytest.raises(RuleError):
        game.ask(*ask)
    assert (game.hands, game.moves) == ([["7C"], ["AC"]], [])


@pytest.mark.parametrize(
    ("players", "deck", "first"),
    [
        (1, new_deck(), 0),
        (7, new_deck(), 0),
        (2, new_deck()[1:], 0),
        (2, ["3C", *new_deck()[1:]], 0),
        (2, new_deck(), 2),
    ],
)
def test_an_impossible_deal_is_refused(players, deck, first):
    with pytest.raises(RuleError):
        Game(CLASSIC, players, deck, first)
