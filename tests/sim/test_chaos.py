"""Whole games through a hostile network and a server that keeps being killed. `tests.sim.chaos` holds the checks."""

import os
import subprocess
import sys
from collections import Counter

from lobby.protocol.framing import COMMANDS
from tests.sim.chaos import Run
from tests.support.server import ROOT

RUNS = 6
TROUBLES = {
    *("dropped", "doubled", "reordered", "cut", "sleeps", "reloads", "second tabs"),
    *("crashes", "store outages", "commits stored but reported failed", "commits delayed"),
    *("asks by people", "asks by bot", "asks by clock", "asks by stand_in", "remarks"),
    *("classic GameResult", "classic LobbyLeft", "tournament rounds"),
    *("answers in homework", "answers in a lesson"),
}


def test_no_move_is_lost_in_two_hundred_games():
    tally = sum((Run(seed).play().tally for seed in range(RUNS)), Counter())
    assert tally["games"] >= 200
    assert tally.keys() >= TROUBLES | {f"accepted {name}" for name in COMMANDS}


def test_a_seed_gives_the_same_frames_under_any_hash_seed():
    def printed(seed, hash_seed):
        command = [sys.executable, "-m", "tests.sim.chaos", str(seed), "4"]
        return subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True)

    digests = [printed(*seeds).split()[-1] for seeds in ((7, "0"), (7, "1"), (7, "4242"), (8, "0"))]
    assert digests[0] == digests[1] == digests[2] != digests[3]
