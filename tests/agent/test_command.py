"""`gofish agent`, and the examples in docs/agents.md, each in a folder of its own."""

import asyncio
import re
import shlex
import signal
import subprocess
import sys

import pytest
from django.core.management import call_command

from lobby.agent import StrategyError
from lobby.agent.strategy import load, name_of
from tests.support.player import Player
from tests.support.server import PATIENCE_SECONDS, ROOT, Server, environment

GOFISH = [sys.executable, str(ROOT / "manage.py")]


def examples(language, server):
    page = (ROOT / "docs/agents.md").read_text().replace("http://127.0.0.1:9001", server.url)
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def run(folder, *command):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS, "check": False}
    return subprocess.run(command, cwd=folder, env=environment(data_dir=folder / "data"), **options)


def test_the_first_bot_plays_a_game_by_the_command_given(server, tmp_path):
    (tmp_path / "mybot.py").write_text(examples("python", server)[0])
    command, contest = examples("sh", server)
    done = run(tmp_path, *GOFISH, *shlex.split(command)[1:])
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"\nBooks: .* You have won [01] of 1\.\n$", done.stdout)
    assert "\nmybot:choose " in run(tmp_path, *GOFISH, *shlex.split(contest)[1:], "--games=5").stdout


def test_the_python_example_runs_without_django(server, tmp_path):
    bot, script, _ = examples("python", server)
    (tmp_path / "mybot.py").write_text(bot)
    done = run(tmp_path, sys.executable, "-c", f"{script}\nimport sys\nassert 'django' not in sys.modules")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"won \d of 3\n", done.stdout)


def test_the_contest_example_runs_unattended(tmp_path):
    # A server that has just started holds the next round for up to the grace, so that entrants can reconnect.
    with Server(tmp_path, grace_seconds=1) as server:
        bot, _, script = examples("python", server)
        (tmp_path / "mybot.py").write_text(bot)
        done = run(tmp_path, sys.executable, "-c", script)
    assert (done.returncode, done.stderr) == (0, "")
    _, names, points = zip(*map(str.split, done.stdout.splitlines()), strict=True)
    assert sorted(names) == ["Easy", "Hard", "Medium", "Mine"]
    assert sum(map(int, points)) == 3 * 2 * 120  # Three rounds of two tables.


def test_a_strategys_exception_is_shown_with_its_line(server, tmp_path):
    (tmp_path / "broken.py").write_text("def choose(view):\n    return view.nonsense\n")
    done = run(tmp_path, *GOFISH, "agent", server.url, "--strategy", "./broken.py:choose")
    assert done.returncode == 1
    assert 'broken.py", line 2' in done.stderr
    assert "the strategy raised AttributeError" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_stopping_it_gives_up_the_seat(server, tmp_path, stop):
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby")
        arguments = ["agent", server.url, "--join", ana.room["code"], "--name", "Robo Fish"]
        agent = await asyncio.create_subprocess_exec(*GOFISH, *arguments, env=environment(data_dir=tmp_path))
        await ana.until(lambda: len(ana.room["seats"]) == 2)
        agent.send_signal(stop)
        await ana.until(lambda: len(ana.room["seats"]) == 1)
        assert (ana.events[-1]["name"], ana.events[-1]["why"]) == ("Robo Fish", "left")
        assert await agent.wait() == 0


@pytest.mark.parametrize(
    ("arguments", "key"), [([], "from-the-environment"), (["--key", "from-the-option"], "from-the-option")]
)
def test_the_key_comes_from_the_option_or_else_the_environment(monkeypatch, arguments, key):
    given = {}

    async def play(url, strategy, **options):
        given.update(options)

    monkeypatch.setattr("lobby.management.commands.agent.play", play)
    monkeypatch.setenv("AGENT_KEY", "from-the-environment\n")
    call_command("agent", "localhost:9001", *arguments)
    assert given["key"] == key


def choose(view):
    return view.legal_asks()[0]


@pytest.mark.parametrize(
    ("strategy", "name"),
    [
        (" Hard", "hard"),
        ("class/Ana María.py", "Ana María"),
        ("class/ana.py:bold", "bold"),
        ("bots.ben:choose", "ben"),
        (choose, "test_command"),
        (run, "run"),
        (lambda view: None, "Agent"),
    ],
)
def test_the_default_name_is_the_strategys(strategy, name):
    assert name_of(strategy) == name


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("expert", "write file.py, module:function, or one of easy, medium, hard"),
        ("no_such_bot:choose", "there is no module no_such_bot in"),
        ("needy_bot:choose", "importing needy_bot raised ModuleNotFoundError"),
        ("empty_bot:choose", "there is no function choose in .*empty_bot.py"),
    ],
)
def test_a_strategy_that_cannot_be_loaded_is_explained(tmp_path, monkeypatch, spec, message):
    (tmp_path / "needy_bot.py").write_text("import something_not_installed\n")
    (tmp_path / "empty_bot.py").write_text("choose = 3\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    with pytest.raises(StrategyError, match=message):
        load(spec)
