"""Games of pairs, in which a miss may draw nothing although the pond has cards: they are kept for those yet to ask."""

from collections import Counter
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.bots import LEVELS, bot_for
from game.bots.simple import SimpleBot
from game.engine import Asked, Game
from game.knowledge import Knowledge, certainties
from game.record import record_of
from game.review import Guess, SureMiss, review
from game.rules import Rules
from game.view import seat_view
from lobby.agent.memory import accounts_for_every_card
from tests.support.decks import shuffled

pairs = st.builds(
    Rules, book_size=st.just(2), ranks=st.integers(6, 8), lucky_draw=st.booleans(), refill=st.integers(1, 7)
)
WITHHELD = (Rules(book_size=2, ranks=6, refill=3), ["easy", "medium", "hard"] * 2, 0)


def turns(rules, levels, seed):
    """Yields the game before each of the bots' asks, and at its end."""
    rng = Random(seed)
    game = Game(rules, len(levels), shuffled(rules, rng), rng.randrange(len(levels)))
    yield game
    while not game.ending:
        game.ask(game.active, *bot_for(levels[game.active], SimpleBot())(seat_view(game, game.active), rng))
        yield game


def test_the_example_has_a_miss_that_draws_nothing_from_a_pond_with_cards():
    last_events = [game.events[-1] for game in turns(*WITHHELD) if game.moves and game.pond]
    assert any(isinstance(event, Asked) and not event.cards for event in last_events)


@settings(max_examples=100)
@example(*WITHHELD)
@given(pairs, st.lists(st.sampled_from(LEVELS), min_size=4, max_size=6), st.integers())
def test_the_bots_finish_and_whatever_is_called_certain_is_true(rules, levels, seed):
    sure_catches = []
    for game in turns(rules, levels, seed):
        if game.ending:
            break
        view = seat_view(game, game.active)
        knowledge = Knowledge.of(view)
        real = [Counter(card[0] for card in hand) for hand in game.hands]
        assert accounts_for_every_card(view)
        assert knowledge.pond == len(game.pond)
        for seat, certain in enumerate(certainties(view)):
            assert Counter(certain.holds) <= real[seat]
            assert not certain.lacks & set(real[seat])
        outcomes = {ask: knowledge.outcome(view.seat, view.hand, ask) for ask in view.legal_asks()}
        assert all(outcome in (None, ask.rank in real[ask.target]) for ask, outcome in outcomes.items())
        sure_catches.append({ask for ask, outcome in outcomes.items() if outcome})

    assert game.ending == "all_books"
    assert {move.asker for move in game.moves} == set(game.seats)
    reviews = review(record_of(game, "ABCDEF"[: len(levels)]), [None] * len(levels))
    for move, said, sure in zip(game.moves, reviews, sure_catches, strict=True):
        assert said.reason == Guess() or bool(move.caught) == (said.reason != SureMiss())
        assert {(catch.target, catch.rank) for catch in said.missed} <= sure
