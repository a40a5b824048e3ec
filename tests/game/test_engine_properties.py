"""What holds in every game, under every mix of rules."""

from collections import Counter
from random import Random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from game.cards import new_deck
from game.engine import Game
from game.record import Record, record_of, replay
from game.view import seat_view
from tests.support.decks import any_rules, ask_at_random, shuffled

games = given(any_rules, st.integers(2, 6), st.integers().map(Random))


@games
def test_cards_are_conserved_and_somebody_can_always_move(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng), rng.randrange(players))
    while not game.ending:
        assert seat_view(game, game.active).legal_asks()
        ask_at_random(game, rng)
        laid = [card for books in game.books for book in books for card in book]
        held = [card for hand in game.hands for card in hand]
        assert sorted(laid + held + game.pond) == sorted(new_deck(rules.ranks))
        for hand in game.hands:
            assert all(count < rules.book_size for count in Counter(card[0] for card in hand).values())
    assert bool(game.winners()) == any(game.books)


@games
def test_nobody_who_holds_a_card_is_skipped(rules, players, rng):
    game = Game(msgspec.structs.replace(rules, after_miss="left"), players, shuffled(rules, rng))
    while not game.ending:
        asker = game.active
        ask_at_random(game, rng)
        if not game.ending:
            passed_over = [(asker + step) % players for step in range(1, (game.active - asker) % players)]
            assert not any(game.hands[seat] for seat in passed_over)


@games
def test_a_record_replays_to_the_same_game_wherever_it_was_cut(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng), rng.randrange(players))
    last_round, stop = rng.randrange(80), rng.randrange(80)
    while not game.ending:
        if len(game.moves) == last_round:
            game.call_last_round()
        if len(game.moves) == stop:
            game.stop(rng.sample(game.seats, rng.randrange(2)))
        else:
            ask_at_random(game, rng)
    written = msgspec.json.encode(record_of(game, "ABCDEF"[:players], "salt"))
    assert vars(replay(msgspec.json.decode(written, type=Record))) == vars(game)
