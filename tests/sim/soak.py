"""The property and chaos layers at length: `python -m tests.sim.soak`."""

import argparse
import logging
import time
from collections import Counter
from itertools import count

from hypothesis import HealthCheck, seed, settings
from hypothesis.stateful import run_state_machine_as_test
from tqdm import tqdm

from tests.sim.chaos import Run
from tests.sim.machine import Lobby

STEPS = 400


def soak_chaos(games, first_seed):
    tally = Counter()
    for number in tqdm(count(first_seed), "chaos", unit="run", disable=None):
        try:
            tally += Run(number).play().tally
        except Exception as error:
            error.add_note(f"To see it again: python -m tests.sim.chaos {number}")
            raise
        tally["runs"] += 1
        if tally["games"] >= games:
            break
    return tally


def soak_property(runs, first_seed):
    limits = settings(
        max_examples=runs,
        stateful_step_count=STEPS,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(first_seed)(Lobby), settings=limits)
    return Lobby.tally


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sim.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="of chaos (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=300, help="of the state machine (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the first one (default: %(default)s)")
    options = parser.parse_args()
    logging.disable()  # Every injected failure is logged.
    for name, soak, amount in (("Chaos", soak_chaos, options.games), ("Property", soak_property, options.runs)):
        if amount:
            began = time.process_time()
            tally = soak(amount, options.seed)
            print(f"{name}: no fault found, in {time.process_time() - began:.0f} s of CPU")
            print(*(f"{number:>12,}  {what}" for what, number in sorted(tally.items())), sep="\n", flush=True)


if __name__ == "__main__":
    main()
