"""Stacked decks and quick games."""

from hypothesis import strategies as st

from game.cards import new_deck
from game.rules import Rules
from game.view import seat_view

any_rules = st.builds(
    Rules,
    book_size=st.sampled_from([2, 4]),
    ranks=st.integers(6, 13),
    lucky_draw=st.booleans(),
    refill=st.integers(1, 7),
    after_miss=st.sampled_from(["left", "asked"]),
    ends=st.sampled_from(["all_books", "first_out"]),
    pond=st.booleans(),
)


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
