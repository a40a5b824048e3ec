"""Entries that crash, cheat, hang or leave something behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from django.core.management import CommandError

from lobby.clients.league import processes
from tests.support.server import PATIENCE_SECONDS, ROOT, environment, eventually

BROKEN = {
    "raises": ("def choose(view):\n    x = 1\n    return x / 0", ":3: raised ZeroDivisionError"),
    "reads": ("def choose(view):\n    return input()", ":2: raised EOFError"),
    "exits": ("import sys\ndef choose(view):\n    sys.exit(0)", ":3: raised SystemExit"),
    "vanishes": ("import os\ndef choose(view):\n    os._exit(0)", ":2: its process ended with status 0"),
    "killed": ("import os\ndef choose(view):\n    os.kill(os.getpid(), 9)", ":2: its process ended with status"),
    "recurses": ("def choose(view):\n    return choose(view)", ":2: raised RecursionError"),
    "junk": ("def choose(view):\n    if view.hand:\n        return 7\n    return 8", ":1: the strategy returned 7,"),
    "mutates": ("def choose(view):\n    view.hand += ('AS',)", ":2: raised AttributeError"),
    "escapes": ("def choose(view):\n    raise Exception('\\x1b[2J\\ud800')", ":2: raised Exception: [2J?"),
    "calls": ("import raises\ndef choose(view):\n    raises.choose(view)", ":3, in raises.py:3: raised ZeroDivision"),
    "forges": (
        "import msgspec\ndef choose(view):\n"
        "    msgspec.structs.force_setattr(view, 'targets', (9,))\n    type(view).legal_asks = lambda _: [(9, 'A')]\n"
        "    return 9, 'A'",
        ":2: made an illegal ask: unknown player",
    ),
}
UNLOADABLE = {
    "syntax": ("x = 1\ndef choose(view)\n    pass", ":2: raised SyntaxError"),
    "imports": ("import no_such_module", ":1: raised ModuleNotFoundError"),
    "script": ("import sys\nsys.exit()", ":2: raised SystemExit"),
    "empty": ("", ": there is no function choose"),
}
FAILS_FOR_A_WHOLE_MATCH = """
import random
works = random.random() < 0.85
def choose(view):
    return works and view.legal_asks()[0]
"""
NAPS_ONCE = """
import time
naps = [0.5]
def choose(view):
    time.sleep(naps.pop() if naps else 0)
    return view.legal_asks()[-1]
"""
SELDOM_FAILS = """
import random
def choose(view):
    assert random.random() > 0.04
    return random.choice(view.legal_asks())
"""
STARTS_A_PROCESS = """
import os, subprocess, sys
def choose(view):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    with open("pids", "a") as file:
        print(os.getpid(), child.pid, file=file)
    {then}
"""


def still_running():
    running = []
    for pid in map(int, Path("pids").read_text().split()):
        try:
            running += [pid] if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE else []
        except psutil.NoSuchProcess:
            continue
    return running


def test_each_failure_forfeits_and_is_reported_once_with_its_file_and_line(league, write):
    files = [write(f"{name}.py", source) for name, (source, _) in (BROKEN | UNLOADABLE).items()]
    _, err, rows = league(*files, "easy", "--games=2")

    for name, (_, report) in (BROKEN | UNLOADABLE).items():
        assert err.count(f": {name}.py{report}") == 1, err
    assert len(err.splitlines()) == len(files)
    assert {(rows[name]["wins"], rows[name]["forfeits"]) for name in BROKEN} == {("0.0", "2")}
    assert {(rows[name]["games"], rows[name]["status"]) for name in UNLOADABLE} == {("0", "not loaded")}
    assert list(rows) == ["easy", *BROKEN, *UNLOADABLE]
    assert rows["easy"]["win_share"] == "1.0"


@pytest.mark.parametrize(
    ("body", "line"), [("while True: pass", 4), ("time.sleep(120)", 4), ("re.match('(a+)+b', 'a' * 99)", 2)]
)
def test_an_entry_that_never_answers_is_retired_after_three_time_outs(league, write, monkeypatch, body, line):
    monkeypatch.setattr(processes, "IDLE_SECONDS", 0.3)
    monkeypatch.setattr(processes, "LOAD_FACTOR", 1000)
    monkeypatch.setattr(processes, "SLOWDOWN", 10)
    write(
        "stuck.py",
        f"import re, time\ndef choose(view):\n    with open('calls', 'a') as file: file.write('x')\n    {body}",
    )
    _, err, rows = league("stuck.py", "random", "--games=40", "--timeout=0.1", "--jobs=1")

    report, retirement = err.splitlines()
    # A busy machine may stop it a line early.
    assert report in [
        f"stuck forfeits a game: stuck.py:{n}: timed out: it took more than 0.1 s" for n in range(2, line + 1)
    ]
    assert "retired" in retirement
    assert (rows["stuck"]["forfeits"], rows["stuck"]["status"]) == ("40", "retired")
    assert len(Path("calls").read_text()) <= 6  # The second match may have begun before the first was counted.


def test_time_spent_off_the_cpu_does_not_count_against_the_limit(league, write):
    write("held.py", NAPS_ONCE)
    assert league("held.py", "random", "--games=2", "--timeout=0.2").err == ""


def test_an_import_that_hangs_is_stopped_and_the_entry_sits_in_only_to_fill_a_table(league, write, monkeypatch):
    monkeypatch.setattr(processes, "LOAD_FACTOR", 1)
    _, err, rows = league(write("hangs.py", "x = 1\nwhile True: pass"), "easy", "--games=4")
    assert err == "hangs can't be loaded: hangs.py:2: timed out: it took more than 1 s\n"
    assert [(name, row["wins"]) for name, row in rows.items()] == [("easy", "4.0"), ("hangs", "0.0")]


def test_a_league_with_nothing_that_loads_is_an_error(league, write):
    with pytest.raises(CommandError, match="no entry could be loaded"):
        league(write("a.py", ""), "no_such_module:choose")


def test_an_entry_that_seldom_fails_plays_on(league, write):
    write("rare.py", SELDOM_FAILS)
    row = league("rare.py", "random", "--games=160", "--rules=little", "--seed=1").rows["rare"]
    assert 10 < int(row["forfeits"]) < 80
    assert row["status"] == ""


def test_one_bad_run_of_games_does_not_retire_an_entry_that_mostly_works(league, write):
    row = league(write("uneven.py", FAILS_FOR_A_WHOLE_MATCH), "random", "--games=160", "--rules=little").rows["uneven"]
    assert row["status"] == ""
    assert 20 <= int(row["forfeits"]) <= 60


def test_at_a_larger_table_the_others_play_on_after_a_forfeit(league, write):
    rows = league(write("broken.py", BROKEN["raises"][0]), "medium", "easy", "--table-size=3", "--games=30").rows
    assert list(rows) == ["medium", "easy", "broken"]
    assert float(rows["medium"]["wins"]) > 17
    assert float(rows["medium"]["wins"]) + float(rows["easy"]["wins"]) == 30


@pytest.mark.parametrize("then", ["os._exit(1)", "raise KeyError"])
def test_a_process_that_an_entry_started_ends_with_the_league(league, write, then):
    league(write("parent.py", STARTS_A_PROCESS.format(then=then)), "easy", "--games=2")
    eventually(lambda: not still_running())


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_stopping_the_league_ends_its_entries_and_leaves_no_data_folder(write, tmp_path, number, status):
    write("busy.py", STARTS_A_PROCESS.format(then="while True: pass"))
    command = [sys.executable, ROOT / "manage.py", "league", "busy.py", "easy", "--timeout=100", "--jobs=1"]
    variables = environment(data_dir=tmp_path / "data") | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as running:
        eventually(lambda: Path("pids").exists() and Path("pids").read_text())
        os.kill(running.pid, number)
        _, err = running.communicate(timeout=PATIENCE_SECONDS)

    assert running.returncode == status
    assert "Traceback" not in err
    assert not (tmp_path / "data").exists()
    eventually(lambda: not still_running())
