"""The agent of the last release, which people have installed and nobody can mend, against this server."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from copy import deepcopy

import pytest

from lobby.protocol.schema import schema
from tests.support.player import Player, create_tournament, until_tournament
from tests.support.server import PATIENCE_SECONDS, ROOT, environment
from tests.support.tools import require

RELEASED = "77cee33"
# The checkout is installed too, so the program checks where its modules came from.
PROGRAM = """
import asyncio, json, os, sys
from lobby.agent import play
outcomes = asyncio.run(play(sys.argv[1], "hard", **json.loads(sys.argv[2])))
ours = [module for name, module in sys.modules.items() if name.partition(".")[0] in ("game", "lobby")]
assert all(module.__file__.startswith(os.getcwd() + os.sep) for module in ours), ours
print(json.dumps([outcome.books for outcome in outcomes]))
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    command = [require("git"), "archive", RELEASED, "game", "lobby", "docs/protocol.schema.json"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    assert archive.returncode == 0, f"this needs a clone whose history has {RELEASED}: {archive.stderr.decode()}"
    subprocess.run([require("tar"), "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


@pytest.fixture
def agent(released, server):
    """`async with agent(join=code) as finish:`, where `await finish()` gives its lines and each game's books."""

    @asynccontextmanager
    async def agent(**options):
        command = sys.executable, "-c", PROGRAM, server.url, json.dumps(options)
        variables = environment() | {"PYTHONPATH": str(released), "PYTHONUTF8": "1"}
        process = await asyncio.create_subprocess_exec(*command, cwd=released, env=variables, stdout=subprocess.PIPE)
        output = asyncio.create_task(process.communicate())

        async def finish():
            printed, _ = await asyncio.wait_for(output, PATIENCE_SECONDS)
            assert process.returncode == 0
            *lines, books = printed.decode().splitlines()
            return lines, json.loads(books)

        try:
            yield finish
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    return agent


@pytest.mark.parametrize("classic", [False, True])
async def test_it_plays_the_computer(agent, classic):
    async with agent(classic=classic) as finish:
        _, (books,) = await finish()
    assert sum(books.values()) == 13


@pytest.mark.parametrize(
    "settings",
    [
        {"deck": "colours", "quiz": "type", "rules": {"ranks": 6}},
        {"deck": "happy-families", "rules": {"ask_for": "card", "pond": False, "after_miss": "asked", "ranks": 6}},
    ],
    ids=["word deck", "Happy Families"],
)
async def test_it_plays_in_a_room_with_a_deck(agent, server, settings):
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby", {"Configure": settings})
        async with agent(join=ana.room["code"], games=1) as finish:
            await ana.until(lambda: len(ana.room["seats"]) == 2)
            await ana.do("StartGame")
            await ana.play()
            lines, (books,) = await finish()
    assert books == {player["name"]: len(player["books"]) for player in ana.game["players"]}
    assert sum(books.values()) == 6
    assert all(any(entry[0] in line for line in lines) for entry in ana.game["word_deck"]["entries"])


async def test_it_plays_a_tournament_in_which_entrants_are_renamed_and_removed(agent, server):
    async with Player(server.ws) as organiser, Player(server.ws, nickname="Idle") as idle:
        code = await create_tournament(organiser, table_size=3, rounds=2, settings={"rules": "classic"})
        await idle.do({"JoinLobby": code})
        async with agent(join=code, name="Stays") as stays, agent(join=code, name="Goes") as goes:
            await until_tournament(organiser, entrants=3)
            await organiser.do("StartRound")
            await idle.until(lambda: idle.game and idle.game["legal"]["ranks"])  # The game now waits for it.
            await organiser.do({"Rename": {"name": "Idle", "to": "Slow"}}, {"Kick": "Goes"}, {"Ban": "Slow"})
            await until_tournament(organiser, round=1, phase="waiting")
            async with agent(join=code, name="Late") as late:
                await organiser.until(lambda: "Late" in [row["name"] for row in organiser.tournament["standings"]])
                await organiser.do("StartRound")
                (lines, games), (removed, none), (_, one) = await stays(), await goes(), await late()
    assert (len(games), len(none), len(one)) == (2, 0, 1)
    assert any(line.startswith("Goes had to leave") for line in lines)
    assert any(line.startswith("The tournament is over") for line in lines)
    assert removed[-1] == "The organiser removed you from the tournament."


class Comparison:
    """Finds what a server with the new schema could send that the released agent stops at.

    That agent ignores an unknown frame, type of event or refusal code, and an unknown field unless the object forbids
    it. It can do without a field that has a default.
    """

    def __init__(self, old, new):
        self._old, self._new = old["$defs"], new["$defs"]

    def problems(self):
        for top in ("ResumableServerFrame", "ClassicServerFrame"):
            old, new = (each[top].get("anyOf", [each[top]])[0]["properties"] for each in (self._old, self._new))
            for name in old.keys() & new.keys():
                yield from self._compare(old[name], new[name], name)

    def _compare(self, old, new, path):
        readable = self._variants(old, self._old)
        for kind, sent in self._variants(new, self._new).items():
            if kind in readable:
                yield from self._compare_variant(readable[kind], sent, path)
            elif not (kind.startswith("event ") or "any" in readable or (kind == "integer" and "number" in readable)):
                yield f"{path} can be {kind}"

    def _compare_variant(self, old, new, path):
        if "enum" in old and path != "Rejected.code":
            yield from (f"{path} can be {each}" for each in new.get("enum", ["anything"]) if each not in old["enum"])
        for bound, widest in ("minimum", min), ("maximum", max), ("minItems", min), ("maxItems", max):
            if bound in old and (bound not in new or widest(old[bound], new[bound]) != old[bound]):
                yield f"{path} can pass its {bound}"
        for part in ("items", "propertyNames", "additionalProperties"):
            if isinstance(old.get(part), dict):
                yield from self._compare(old[part], new.get(part, {}), path)
        known, fields = old.get("properties", {}), new.get("properties", {})
        if old.get("additionalProperties") is False:
            yield from (f"{path}.{name} is new" for name in fields if name not in known)
        for name, field in known.items():
            if name in fields:
                yield from self._compare(field, fields[name], f"{path}.{name}")
            if name in old["required"] and "default" not in field and name not in new.get("required", ()):
                yield f"{path}.{name} can be missing"

    def _variants(self, node, definitions):
        """The members of a union, by their JSON types, which is how the agent's decoder tells them apart."""
        if "$ref" in node:
            return self._variants(definitions[node["$ref"].rpartition("/")[2]], definitions)
        if "anyOf" in node:
            return {kind: each for part in node["anyOf"] for kind, each in self._variants(part, definitions).items()}
        if tag := node.get("properties", {}).get("type"):
            return {f"event {tag['enum'][0]}": node}
        if "enum" in node:
            kinds = {str: "string", int: "integer", type(None): "null"}
            by_kind = {kind: [each for each in node["enum"] if type(each) is python] for python, kind in kinds.items()}
            return {kind: {"enum": values} for kind, values in by_kind.items() if values}
        return {node.get("type", "any"): node}


@pytest.fixture
def released_schema(released):
    return json.loads((released / "docs/protocol.schema.json").read_text())


def test_the_server_can_send_nothing_that_it_stops_at(released_schema):
    assert sorted(Comparison(released_schema, schema()).problems()) == []


@pytest.mark.parametrize(
    ("name", "field", "node", "problem"),
    [
        ("server.Rules", "jokers", {"type": "boolean"}, "Update.room.game.rules.jokers is new"),
        ("server.Rules", "ranks", {"type": "integer", "minimum": 4}, "LobbyList.rules.ranks can pass its minimum"),
        ("server.Settings", "quiz", {"enum": ["speak"]}, "Tournament.options.settings.quiz can be speak"),
        ("server.Left", "why", {"type": "string"}, "Update.events.why can be anything"),
        ("server.Seat", "wins", {"type": "null"}, "Update.room.seats.wins can be null"),
        ("server.Result", "salt", None, "Update.room.game.result.salt can be missing"),
        ("classic.GameResult", "reason", {"enum": ["stopped"]}, "GameResult.reason can be stopped"),
        ("server.Settings", "words", None, None),
        ("server.Game", "stake", {"enum": ["high"]}, None),
        ("server.Away", "type", {"enum": ["juggled"]}, None),
        ("server.Rejected", "code", {"enum": ["too_sleepy"]}, None),
    ],
)
def test_the_comparison_finds_just_the_changes_that_stop_it(released_schema, name, field, node, problem):
    changed = deepcopy(released_schema)
    definition = changed["$defs"][name]
    if node:
        definition["properties"][field] = node
    else:
        del definition["properties"][field]
        definition["required"].remove(field)
    problems = list(Comparison(released_schema, changed).problems())
    assert problem in problems if problem else problems == []
