"""`gofish league`: its entries, results and files."""

import json
import os
import pickle
import subprocess
import sys
from io import StringIO
from pathlib import Path

import msgspec
import pytest
from django.core.management import CommandError, call_command

from game.bots.simple import SimpleBot
from game.record import Record, positions
from game.rules import PRESETS
from game.view import seat_view
from lobby.clients.league import processes
from lobby.clients.league.competitors import read_competitors, with_short_names
from tests.support.server import ROOT, environment

UNRULY = """
import os, random
from tools import helper
asks = random.randrange(100)
def choose(view):
    global asks
    asks += 1
    print("魚" * 1000)
    os.write(1, b"noise" * 20_000)
    rank = list({card[0] for card in view.hand})[(asks + helper.count()) % 2 - 1]
    return [random.choice(view.targets), rank]
"""
HELPER = "import itertools\ncount = itertools.count(step=3).__next__"
OWN_GENERATORS = """
import random
random.seed()
at_import = random.Random()
def choose(view):
    return random.choice([random, at_import, random.Random()]).choice(view.legal_asks())
"""
FLAKY = """
import random
async def choose(view):
    assert random.random() > 0.15
    return random.choice(view.legal_asks())
"""
SPY = """
import os, pickle, random
def choose(view):
    with open("views", "ab") as file:
        pickle.dump((os.getpid(), view), file)
    return view.legal_asks()[0]
"""


def names(*typed):
    return [each.name for each in with_short_names(read_competitors(typed, SimpleBot()))]


def records(file):
    return [msgspec.json.decode(line, type=Record) for line in Path(file).read_text().splitlines()]


def test_the_ranking_the_head_to_head_table_and_the_csv_agree(league, write):
    out, err, rows = league("easy", write("=cmd.py"), "medium", "--games=40", "--seed=1")

    assert err == ""
    assert set(rows) == {"medium", "'=cmd", "easy"}
    assert list(rows) == sorted(rows, key=lambda name: -float(rows[name]["wins"]))
    assert [(row["rank"], row["games"]) for row in rows.values()] == [("1", "40"), ("2", "40"), ("3", "40")]
    title, ranking, versus = (part.splitlines() for part in out.split("\n\n"))
    assert title == ["Games: 40 each, at tables of 2. Rules: standard. Seed: 1. Par: 50.0%."]
    for row, line, against in zip(rows.values(), ranking[1:], versus[2:], strict=True):
        share, low, high = (float(row[column]) for column in ("win_share", "low", "high"))
        assert low < share < high
        assert line.split()[:3] == [row["rank"], row["name"].lstrip("'"), f"{share:.1%}"]
        assert sum(int(cell) for cell in against.split()[2:] if cell != "-") == pytest.approx(200 * share, abs=1)


@pytest.mark.parametrize("size", [2, 3])
def test_the_seed_alone_decides_the_result_and_who_is_retired(league, write, monkeypatch, size):
    write("class/tools/helper.py", HELPER)
    entries = write("class/unruly.py", UNRULY), write("class/flaky.py", FLAKY), "medium"

    def run(*options):
        return league(*entries, "--games=60", "--rules=little", f"--table-size={size}", *options)

    alone = run("--jobs=1")
    assert alone.rows["flaky"]["status"] == "retired"
    assert alone.rows["unruly"]["forfeits"] == "0"
    monkeypatch.setattr(processes, "MANY_PROCESSES", 4)  # So that new processes and used ones are mixed.
    assert run("--jobs=3") == alone
    assert run("--jobs=1", "--seed=1").rows != alone.rows


def test_the_seed_also_covers_generators_that_an_entry_makes_without_one(league, write):
    def run(*options):
        league(write("own.py", OWN_GENERATORS), "easy", "--games=4", "--losses=lost", *options)
        return records("lost/own.jsonl") + records("lost/easy.jsonl")

    assert run("--jobs=1") == run("--jobs=2") != []


def test_a_reader_that_stops_early_causes_no_error_and_costs_no_file(write, tmp_path):
    command = [sys.executable, ROOT / "manage.py", "league", "easy", "random", "--games=2", "--csv=marks.csv"]
    variables = environment(data_dir=tmp_path / "data")
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.close()
        assert running.stderr.read() == b""
    assert "easy" in Path("marks.csv").read_text("utf-8")


@pytest.mark.parametrize("rules", ["standard", "families"])
def test_an_entry_gets_exactly_its_seat_s_view_in_another_process(league, write, rules):
    results = league(
        write("spy.py", SPY),
        "hard",
        "medium",
        "--table-size=3",
        "--games=3",
        "--jobs=1",
        "--losses=lost",
        f"--rules={rules}",
    )

    assert results.err == ""
    sent = []
    with Path("views").open("rb") as file:
        while file.peek():
            pid, view = pickle.load(file)
            assert pid != os.getpid()
            sent.append(view)
    games = {tuple(record.players): record for file in Path("lost").iterdir() for record in records(file)}
    assert len(games) == 3
    assert len({record.deck for record in games.values()}) == 1
    expected = [
        seat_view(game, game.active)
        for record in games.values()
        for game in positions(record)
        if game.active == record.players.index("spy")
    ]
    assert len(sent) == len(expected)
    assert set(sent) == set(expected)
    assert sent[0].rules == PRESETS[rules]


def test_lost_games_are_saved_for_gofish_replay(league, write):
    write("a/bot.py", FLAKY.replace("0.15", "0.01"))
    write("lost/a_bot.jsonl", "an earlier run")
    rows = league("a/bot.py", write("b/bot.py"), "--games=12", "--losses=lost").rows

    call_command("replay", "lost/a_bot.jsonl", "--json", stdout=(out := StringIO()))
    lost = records("lost/a_bot.jsonl")
    assert len(lost) == 12 - float(rows["a/bot"]["wins"])
    assert sum(bool(record.result.leavers) for record in lost) == int(rows["a/bot"]["forfeits"]) > 0
    for record, line in zip(lost, out.getvalue().splitlines(), strict=True):
        assert json.loads(line)["winners"] == [record.players.index("b/bot")]


def test_files_named_like_modules_or_like_each_other_keep_their_own_code(league, write):
    for folder, answer in ("a", "None"), ("b", "view.legal_asks()[-1]"):
        write(f"{folder}/helper.py", f"def pick(view):\n    return {answer}")
        write(f"{folder}/game.py", "import statistics\nfrom helper import pick as choose\nstatistics.mean")
        write(f"{folder}/statistics.py", "")
    write("mine.py")
    rows = league("a/game.py", "b/game.py", "mine:choose", "--games=4", "--rules=little").rows
    assert {name: row["forfeits"] for name, row in rows.items()} == {"a/game": "4", "b/game": "0", "mine:choose": "0"}


def test_entries_are_read_as_people_type_them(write):
    for file in "class/Ana María.py", "class/ben, jr.py", "class/hard.py", "class/__init__.py", "late/hard.py":
        write(file)
    Path("class/__pycache__").mkdir()
    assert names("class") == ["Ana María", "ben, jr", "hard"]
    assert names("class/[Ab]*.py", "class/__pycache__") == ["Ana María", "ben, jr"]
    assert names("class/hard.py", "late/hard.py", " HARD,", "easy easy") == [
        "class/hard",
        "late/hard",
        "hard",
        "easy",
        "easy (2)",
    ]
    assert names("late/hard.py:bold", "late/hard.py:choose", "late/hard.py") == ["hard:bold", "hard", "hard (2)"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["hard"], "tables of 2 need at least 2 entries, not 1"),
        (["hard", "easy", "--table-size=3"], "at least 3 entries, not 2"),
        (["hard", "easy", "--table-size=7"], "invalid choice"),
        (["hard", "no one.py"], "there is no file no one.py"),
        (["hard", "link.py"], "there is no file link.py"),
        (["hard", "empty"], "there is no .py file in empty"),
        (["hard", "empty/notes.txt"], "notes.txt is not a .py file"),
        (["hard", "expert"], "'expert' is not a level"),
        (["hard", "easy", "--timeout=nan"], "not a number of seconds"),
        (["hard", "easy", "--csv=missing/results.csv"], "can't write missing/results.csv"),
        (["hard", "easy", "--csv=ana.py"], "would overwrite ana.py"),
        (["hard", "easy", "--losses=empty/notes.txt"], "can't write empty/notes.txt"),
    ],
)
def test_bad_input_gets_a_clear_error(league, write, arguments, complaint):
    write("empty/notes.txt")
    Path("link.py").symlink_to("nowhere")
    with pytest.raises(CommandError, match=complaint):
        league(*arguments)
