"""Trains a network."""

from statistics import fmean

import numpy as np
from tqdm import trange

from game.bots.features import Features
from game.bots.network import Network
from tuning import curriculum
from tuning.experience import LEARNER, Experience, gather
from tuning.learning import learn
from tuning.model import Model, Policy
from tuning.simulator import as_player, win_shares
from tuning.table import new_tables

GROUPS, GROUP_SIZE = 8, 24
"""A batch has this many groups of tables. A group's tables have the same rules and size."""
OPPONENTS = 16
"""How many are drawn for a batch."""
COPIES = 0.75
"""The share of tables at which every opponent is the same."""
POLICY_UNITS, CRITIC_UNITS = 16, 32
RATE, ENTROPY = 0.008, 0.012
"""Both fall to nothing as training goes on."""
VERSION_EVERY = 100


def train(
    draw_tables: curriculum.Tables, batches: int, seed: int, start: Network | None = None, more_medium: float = 0
) -> Network:
    rng = np.random.default_rng([0, seed])  # Measurements never start a seed with 0, so they get other deals.
    versions = [start or Network(Features())]

    def play(learner: Network, groups: int) -> tuple[np.recarray, Experience, float]:
        tables = np.concatenate([new_tables(GROUP_SIZE, *draw_tables(rng), rng) for _ in range(groups)])
        tables = tables.view(np.recarray)
        bots = [learner, *(curriculum.opponent([*versions, learner], rng, more_medium) for _ in range(OPPONENTS))]
        seating = rng.integers(1, len(bots), tables.dealt.shape)
        copies = rng.random(len(tables)) < COPIES
        seating[copies] = seating[copies, :1]
        seats = rng.integers(tables.players)
        seating[np.arange(len(tables)), seats] = LEARNER
        log = gather(tables, [as_player(bot) for bot in bots], seating, rng)
        return tables, log, win_shares(tables, seats).mean()

    _, sample, _ = play(versions[0], 10 * GROUPS)
    policy, critic = Policy(sample.features, POLICY_UNITS, rng, start), Model(sample.critic_inputs, CRITIC_UNITS, rng)
    shares = []
    for batch in (progress := trange(batches, unit="batch")):
        learner, left = policy.network(), 1 - batch / batches
        if (batch + 1) % VERSION_EVERY == 0:
            versions.append(learner)
        tables, log, share = play(learner, GROUPS)
        learn(policy, critic, tables, log, RATE * left, ENTROPY * left)
        shares.append(share)
        progress.set_postfix_str(f"wins {fmean(shares[-VERSION_EVERY:]):.1%} while exploring", refresh=False)
    return policy.network()
