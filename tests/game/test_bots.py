"""What holds for every level, and what sets the levels apart."""

import os
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.arena import at_random, win_share
from game.bots import LEVELS, bot_for
from game.bots.simple import SimpleBot
from game.cards import position
from game.engine import Game
from game.rules import PRESETS, Rules
from game.view import seat_view
from tests.support.decks import any_rules, ask_at_random, play, shuffled

BOTS = {level: bot_for(level, SimpleBot()) for level in LEVELS}
every_level = pytest.mark.parametrize("level", BOTS)
games = given(rules=any_rules, players=st.integers(2, 6), rng=st.integers().map(Random))


def with_hidden_cards_rearranged(game, seat, rng):
    twin = deepcopy(game)
    piles = [twin.pond, *(hand for other, hand in enumerate(twin.hands) if other != seat)]
    hidden = [card for pile in piles for card in pile]
    rng.shuffle(hidden)
    for pile in piles:
        pile[:] = sorted((hidden.pop() for _ in pile), key=position)
    twin.deck = tuple(shuffled(game.rules, rng))
    return twin


@settings(max_examples=60)
@games
def test_every_level_asks_legally_whatever_was_played_before(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng))
    while not game.ending:
        view = seat_view(game, game.active)
        asks = [bot(view, rng) for bot in BOTS.values()]
        assert [game.fault(game.active, *ask) for ask in asks] == [None] * len(asks)
        game.ask(game.active, *rng.choice(asks))


@settings(max_examples=25)
@games
def test_rearranging_the_hidden_cards_never_changes_an_ask(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng))
    while not game.ending:
        seat, seed = game.active, rng.random()
        twin = with_hidden_cards_rearranged(game, seat, rng)
        for bot in BOTS.values():
            assert bot(seat_view(game, seat), Random(seed)) == bot(seat_view(twin, seat), Random(seed))
        for _ in range(3):
            if not game.ending:
                ask_at_random(game, rng)


@every_level
@settings(max_examples=40)
@games
def test_a_table_of_one_level_finishes_before_the_ask_limit(level, rules, players, rng):
    assert play(rules, [BOTS[level]] * players, rng).ending in ("all_books", "first_out")


def test_bots_decide_the_same_whatever_the_hash_seed():
    script = """
from random import Random
from game.bots import SimpleBot, bot_for
from game.rules import PRESETS
from tests.support.decks import play
bots = [bot_for(level, SimpleBot()) for level in ("easy", "medium", "hard", "hard")]
print([play(rules, bots, Random(seed)).moves for rules in PRESETS.values() for seed in range(5)])
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=Path(__file__).parents[2], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert b"Move(" in first
    assert first == second


def test_medium_is_the_server_s_own_simple_bot():
    configured = SimpleBot(memory_limit=9)
    assert bot_for("medium", configured) is configured


def share_of_first(rules, bots, games):
    shares = []
    for number in range(games):
        seat = number % len(bots)
        winners = play(rules, bots[-seat:] + bots[:-seat], Random(f"1 {number}")).winners()
        shares.append((seat in winners) / len(winners))
    return win_share(shares)


@pytest.mark.parametrize(
    ("rules", "opponents", "least_share"),
    [
        (PRESETS["standard"], 3, 0.6),
        (PRESETS["classic"], 1, 0.6),
        (PRESETS["little"], 3, 0.3),
        (PRESETS["families"], 3, 0.8),
        (Rules(pond=False), 3, 0.6),
        (Rules(after_miss="asked"), 3, 0.5),
        (Rules(ends="first_out"), 3, 0.55),
    ],
)
def test_hard_beats_medium(rules, opponents, least_share):
    assert share_of_first(rules, [BOTS["hard"]] + [BOTS["medium"]] * opponents, 150).mean > least_share


@pytest.mark.parametrize("opponents", [1, 3])
def test_a_child_who_asks_at_random_usually_beats_easy(opponents):
    assert share_of_first(PRESETS["standard"], [at_random] + [BOTS["easy"]] * opponents, 200).low > 0.5
