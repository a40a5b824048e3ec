"""A short run of `tests.sim.swarm`."""

import pytest

from tests.sim.swarm import Swarm


@pytest.mark.parametrize("first_seed", range(0, 160, 40))
def test_every_invariant_holds_under_a_few_commands_at_a_time(first_seed):
    for seed in range(first_seed, first_seed + 40):
        Swarm(seed).play()
