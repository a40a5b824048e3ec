"""The swarm, property and chaos layers at length: `python -m tests.sim.soak`."""

import argparse
import logging
import math
import os
import time
from collections import Counter
from functools import partial
from itertools import count
from multiprocessing import Pool

from hypothesis import HealthCheck, seed, settings
from hypothesis.stateful import run_state_machine_as_test
from tqdm import tqdm

from tests.sim.chaos import Run
from tests.sim.machine import Lobby
from tests.sim.swarm import Swarm

STEPS = 400


def soak_chaos(games, first_seed, job, jobs):
    tally = Counter()
    for number in tqdm(count(first_seed + job, jobs), "chaos", unit="run", position=job, disable=None):
        try:
            tally += Run(number).play().tally
        except Exception as error:
            error.add_note(f"To see it again: python -m tests.sim.chaos {number}")
            raise
        tally["runs"] += 1
        if tally["games"] >= games:
            break
    return tally


def soak_property(runs, first_seed, job, jobs):
    Lobby.tally.clear()
    limits = settings(
        max_examples=runs,
        stateful_step_count=STEPS,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(first_seed + job)(Lobby), settings=limits)
    return Lobby.tally


def soak_swarm(runs, first_seed, job, jobs):
    for number in tqdm(range(first_seed + job, first_seed + runs * jobs, jobs), "swarm", position=job, disable=None):
        try:
            Swarm(number).play()
        except Exception as error:
            error.add_note(f"To see it again: python -m tests.sim.swarm {number}")
            raise
    return Lobby.tally


def in_parallel(soak, amount, first_seed, jobs):
    """Each job takes its share, with seeds of its own. The first fault ends them all."""
    share = partial(soak, math.ceil(amount / jobs), first_seed, jobs=jobs)
    if jobs == 1:  # In this process, where a debugger or a measure of coverage can follow it.
        return share(0)
    with Pool(jobs, initializer=logging.disable) as pool:
        return sum(pool.imap_unordered(share, range(jobs)), Counter())


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sim.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="of chaos (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=300, help="of the state machine (default: %(default)s)")
    parser.add_argument("--swarms", type=int, default=3000, help="runs of the swarm (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the first one (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one for each core)")
    options = parser.parse_args()
    logging.disable()  # Every injected failure is logged.
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    for name, soak, amount in (
        ("Swarm", soak_swarm, options.swarms),
        ("Property", soak_property, options.runs),
        ("Chaos", soak_chaos, options.games),
    ):
        if amount:
            began = time.monotonic()
            tally = in_parallel(soak, amount, options.seed, min(options.jobs, amount))
            print(f"{name}: no fault found, in {time.monotonic() - began:.0f} s")
            print(*(f"{number:>12,}  {what}" for what, number in sorted(tally.items())), sep="\n", flush=True)


if __name__ == "__main__":
    main()
