"""The caps on a program that parses an untrusted file."""

import json
import os

import psutil
import pytest

from lobby.decks import child_process
from lobby.decks.child_process import Failed, OverLimit


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "evaluate.py").write_text("import json, os, sys, time; exec(sys.stdin.read())")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda code: child_process.run("evaluate", code.encode())


@pytest.mark.parametrize(
    ("cap", "value", "code"),
    [
        ("CPU_SECONDS", 0.1, "while time.process_time() < 5: pass"),
        ("WALL_SECONDS", 1, "time.sleep(20)"),
        ("MAX_MEMORY_BYTES", 50_000_000, "held = b'x' * 60_000_000; time.sleep(20)"),
    ],
)
def test_a_program_over_a_cap_is_ended(run, monkeypatch, cap, value, code):
    monkeypatch.setattr(child_process, cap, value)
    before = set(psutil.Process().children())
    with pytest.raises(OverLimit):
        run(code)
    assert set(psutil.Process().children()) <= before


def test_a_crash_is_no_result(run):
    with pytest.raises(Failed) as failure:
        run("print('half', flush=True); os.kill(os.getpid(), 9)")
    assert failure.type is Failed


def test_it_runs_at_low_priority_and_is_given_no_settings(run, monkeypatch):
    monkeypatch.setenv("GOFISH_SECRET_KEY", "secret")
    code = "while not os.nice(0): time.sleep(0.01)\nprint(json.dumps([os.nice(0), os.getenv('GOFISH_SECRET_KEY')]))"
    assert json.loads(run(code)) == [max(5, os.nice(0)), None]
