"""The simulator that trains the hard bot must play the engine's game, and see what the bot sees."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.bots.features import candidate_asks
from game.bots.hard import network_for
from game.bots.simple import SimpleBot
from game.cards import FAMILIES, RANKS
from game.engine import Game
from game.rules import PRESETS, Rules
from game.view import Ask, seat_view
from tests.support.decks import rank_rules
from tuning import curriculum, entries, pool, simulator, table
from tuning.features import CHOICES
from tuning.measure import measure
from tuning.odds import ODDS
from tuning.simulator import as_player, blank
from tuning.train import train


def in_step(rules, players, seed):
    """The engine's game and the simulator's, before each of the same random asks and at the end."""
    tables, rng = table.new_tables(1, rules, players, np.random.default_rng(seed)), Random(seed)
    twin, suits = tables[0], {rank: iter(FAMILIES[rank]) for rank in RANKS}
    game = Game(rules, players, [next(suits[RANKS[rank]]) for rank in reversed(twin.deck[: twin.pond])])
    table.deal(twin)
    while game.active is not None:
        yield game, tables
        target, rank = rng.choice(seat_view(game, game.active).legal_asks())
        game.ask(game.active, target, rank)
        table.ask(twin, target, RANKS.index(rank))
    yield game, tables


@settings(max_examples=30, deadline=None)
@given(rank_rules.map(lambda rules: replace(rules, book_size=4)), st.integers(2, 6), st.integers(0, 2**32))
def test_the_simulator_agrees_with_the_engine_and_the_bots(rules, players, seed):
    network, odds, choices = network_for(rules, players), blank(ODDS), blank(CHOICES)
    hard, medium = as_player(network), as_player(SimpleBot())
    for game, tables in in_step(rules, players, seed):
        twin = tables[0]
        if game.active is None:
            break
        view = seat_view(game, game.active)
        assert twin.active == game.active
        simulator.consider(twin, hard, odds, choices)
        asks = [Ask(choices.target[index], RANKS[choices.rank[index]]) for index in range(choices.count)]
        features = candidate_asks(view, network.trust)
        assert asks == list(features)
        np.testing.assert_allclose(choices.features[: len(asks)], list(features.values()), atol=1e-5)
        scores = [simulator.score(hard, choices, index) for index in range(len(asks))]
        assert scores == pytest.approx([network.score(own) for own in features.values()], abs=1e-2)
        for (target, rank), chance in SimpleBot().chances(view).items():
            assert simulator.simple_chance(twin, medium, target, RANKS.index(rank)) == pytest.approx(float(chance))

    assert twin.active == table.NOBODY
    shares = [simulator.win_shares(tables, [seat])[0] for seat in game.seats]
    assert shares == [1 / len(game.winners()) if seat in game.winners() else 0 for seat in game.seats]


@pytest.mark.parametrize("preset", ["little", "families"])
def test_the_simulator_refuses_rules_that_it_cannot_play(preset):
    with pytest.raises(ValueError, match="only books of four"):
        table.new_tables(1, PRESETS[preset], 3, np.random.default_rng(0))


@pytest.mark.parametrize("name", pool.OPPONENTS)
def test_each_opponent_can_be_entered_in_a_league(name):
    game, _ = next(in_step(Rules(), 3, 0))
    view = seat_view(game, game.active)
    assert getattr(entries, name)(view) in view.legal_asks()


def test_training_never_meets_a_held_out_opponent():
    rng = np.random.default_rng(0)
    met = [curriculum.opponent([pool.weigh()], rng) for _ in range(300)]
    assert [name for name, bot in pool.TUNED.items() if bot not in met] == []
    held_out = [pool.at_table(bot, Rules(), players) for bot in pool.HELD_OUT.values() for players in (2, 4)]
    assert [bot for bot in held_out if bot in met] == []


def test_a_little_training_beats_medium_and_its_seed_decides_the_weights():
    network = train(curriculum.more_players, batches=25, seed=1)
    assert measure(network, pool.medium, Rules(), 4, 400, 0).low > 0.35
    first, again, other = (train(curriculum.two_players, batches=2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("players", "least_share"), [(2, 0.53), (4, 0.45)])
def test_the_shipped_weights_beat_a_sure_catch_or_else_the_rank_most_held(players, least_share):
    assert measure(pool.hard, pool.most_held, Rules(), players, 2000, 0).low > least_share
