"""Checks that come from outside the project: the Rust engine's games, and the classic dialect's conformance suite."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server, gofish

shared = Path(sys.argv[1])
with tempfile.TemporaryDirectory() as folder:
    games = shared / "data/classic-games.jsonl"
    expected = [json.loads(line)["result"] for line in games.read_text().splitlines()]
    replayed = gofish("replay", games, "--json", data_dir=folder)
    if [json.loads(line) for line in replayed.stdout.splitlines()] != expected:
        sys.exit(f"the Rust engine's games don't replay:\n{replayed.stderr}")
    print(f"{len(expected)} of the Rust engine's games replay", flush=True)

    with Server(Path(folder)) as server:
        subprocess.run([sys.executable, "-B", shared / "tools/conformance.py", server.ws], check=True)
