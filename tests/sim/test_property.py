"""A short run of the state machine in `tests.sim.machine`."""

from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.sim.machine import Lobby


def test_every_invariant_holds_after_every_command():
    # Shrinking a failure can take minutes, so it is left to the soak.
    short = settings(max_examples=30, stateful_step_count=120, phases=[Phase.generate])
    run_state_machine_as_test(Lobby, settings=short)
