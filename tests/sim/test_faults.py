"""A bug anywhere in one room or tournament leaves the others playing. `tests.sim.faults` holds the checks."""

import logging

import pytest

from tests.sim.faults import SCENES, try_every_bug


@pytest.mark.parametrize("prepare", SCENES)
def test_the_others_play_on_and_the_server_starts_again(prepare, caplog):
    caplog.set_level(logging.CRITICAL)
    tally = try_every_bug(prepare)
    assert tally["quarantined"] > 50
    assert tally["struck always"] > 20
