"""Histories and knowledge are kept up to date from one view of a game to the next, and it never shows."""

import gc
import pickle
import weakref
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.card_knowledge import CardKnowledge
from game.engine import Game
from game.knowledge import Knowledge
from game.record import record_of, replay
from game.rules import Rules
from game.view import Observer, SawDraw, seat_view
from tests.support.decks import any_rules, ask_at_random, shuffled


def under_way(asks):
    game = Game(Rules(), 3, shuffled(Rules(), rng := Random(0)))
    for _ in range(asks):
        ask_at_random(game, rng)
    return game


@settings(max_examples=40)
@given(any_rules, st.integers(2, 6), st.integers().map(Random))
def test_views_taken_in_any_order_give_what_working_from_the_deal_gives(rules, players, rng):
    game, views = Game(rules, players, shuffled(rules, rng)), []
    kind = CardKnowledge if rules.ask_for == "card" else Knowledge
    while not game.ending and len(views) < 40:
        views.append(seat_view(game, game.active))
        view = rng.choice(views[-3:])
        kept = kind.of(view)
        assert vars(kept) == vars(kind.of(replace(view, history=tuple(view.history))))
        for seen in (*seat_view(game, 0).history[len(view.history) :], SawDraw(0, 1, "refill")):
            kept.see(seen)  # It is the caller's to change.
        ask_at_random(game, rng)
    assert seat_view(game, 0) == seat_view(replay(record_of(game, "ABCDEF"[:players])), 0)


def test_each_event_is_seen_once_however_many_views_are_taken():
    seen_in_all = []

    class Listener(Observer):
        def __init__(self, rules, players): ...

        def see(self, seen):
            seen_in_all.append(seen)

    game, rng = under_way(0), Random(0)
    while not game.ending:
        ask_at_random(game, rng)
        for seat in game.seats:
            Listener.of(seat_view(game, seat))
    assert tuple(seen_in_all) == seat_view(game, 0).history


def test_what_is_kept_goes_with_its_game():
    game = under_way(9)
    Knowledge.of(view := seat_view(game, 0))
    kept = weakref.ref(view.history.observers[Knowledge][0])
    del game, view
    gc.collect()
    assert kept() is None


def test_a_view_is_pickled_with_a_plain_history():
    view = seat_view(under_way(9), 0)
    copy = pickle.loads(pickle.dumps(view))
    assert (copy, type(copy.history)) == (view, tuple)
