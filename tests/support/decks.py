"""Stacked decks and quick games."""

from functools import partial

from hypothesis import strategies as st
from msgspec.structs import replace

from game.arena import deal
from game.cards import new_deck
from game.engine import Game
from game.rules import PRESETS, Rules
from game.view import seat_view

_rules = partial(
    st.builds,
    Rules,
    book_size=st.sampled_from([2, 4]),
    ranks=st.integers(6, 13),
    lucky_draw=st.booleans(),
    refill=st.integers(1, 7),
    after_miss=st.sampled_from(["left", "asked"]),
    ends=st.sampled_from(["all_books", "first_out"]),
    pond=st.booleans(),
)
any_rules = _rules(ask_for=st.sampled_from(["rank", "card"]))
rank_rules = _rules(ask_for=st.just("rank"))
card_rules = _rules(ask_for=st.just("card"))


def stacked(*piles, ranks=13):
    """A deck that begins with these cards and has the rest in order after them."""
    top = " ".join(piles).split()
    return top + [card for card in new_deck(ranks) if card not in top]


def shuffled(rules, rng):
    deck = new_deck(rules.ranks)
    rng.shuffle(deck)
    return deck


def ask_at_random(game, rng):
    return game.ask(game.active, *rng.choice(seat_view(game, game.active).legal_asks()))


def play(rules, bots, rng):
    """One whole game, with the bots in seat order."""
    game = deal(rules, len(bots), rng)
    while (seat := game.active) is not None:
        game.ask(seat, *bots[seat](seat_view(game, seat), rng))
    return game


THREE_HANDS = ("2C 2D 2H 3C 3D 4C 5C 5D", "2S 3H 4D 4H 6C 6D 7C 7D", "3S 4S 5H 5S 6H 6S 7H 7S")


def three_families(**options):
    """`THREE_HANDS`, dealt by the rules of `families` but for these options."""
    return Game(replace(PRESETS["families"], ranks=6, **options), 3, stacked(*THREE_HANDS, ranks=6))
