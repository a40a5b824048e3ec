"""The published schema against the wire types, real games, the docs and the browser's fixtures."""

import json
import re
from functools import cache
from io import StringIO

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from lobby.agent import play
from lobby.clients import transport
from lobby.protocol import client_codec, framing, resumable
from lobby.protocol.schema import schema
from tests.support.server import ROOT

PUBLISHED = ROOT / "docs/protocol.schema.json"
SIDES = {"→": "Client", "←": "Server"}


@cache
def validator(name):
    """Stricter than the published schema, which allows unknown fields: here one means that somebody has drifted."""
    definitions = schema()["$defs"]
    for definition in definitions.values():
        if "properties" in definition:
            definition["additionalProperties"] = False
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": definitions})


def test_the_published_schema_is_current():
    call_command("schema", stdout=(printed := StringIO()))
    assert PUBLISHED.read_text() == printed.getvalue(), "run: gofish schema > docs/protocol.schema.json"


def test_it_is_a_valid_schema_without_the_internal_tag():
    Draft202012Validator.check_schema(schema())
    assert '"$"' not in PUBLISHED.read_text()


@pytest.mark.parametrize(
    "body",
    [
        *framing.COMMANDS,
        *({name: None} for name in framing.COMMANDS),
        *({"Kick": "Ben"}, {"Kick": {"name": "Ben"}}, {"SetReady": True}, {"SetReady": "yes"}, {"SetAvatar": "eel"}),
        *({"Configure": {"rules": {"ranks": 6}}}, {"Configure": {"max_players": 7}}, {"PlayComputer": {"bots": 1}}),
        {"Hook": {"target_name": "Ben", "rank": "7", "game": 1, "turn": 0}},
        {"Hook": {"target_name": "Ben", "rank": "Seven", "game": 1, "turn": 0}},
        {"Hook": {"target_name": "Ben", "rank": "7"}},
        *("Dance", {}, {"StartGame": None, "AddBot": None}),
    ],
    ids=str,
)
def test_it_allows_a_command_exactly_when_the_server_reads_it(body):
    payload = {"id": "c1", "body": body}
    read = resumable.decode("Command", payload)
    assert validator("ResumableClientFrame").is_valid({"Command": payload}) == isinstance(read, resumable.CommandFrame)
    if isinstance(read, resumable.CommandFrame):
        assert resumable.decode(*framing.parse(client_codec.command_frame("c1", read.body))) == read


@pytest.mark.parametrize("dialect", ["Resumable", "Classic"])
async def test_every_frame_of_a_real_game_fits(server, monkeypatch, dialect):
    frames = {"Client": [], "Server": []}

    def recording(send, receive, real=transport.Connection):
        async def sending(text):
            frames["Client"].append(json.loads(text))
            await send(text)

        async def receiving():
            frames["Server"].append(json.loads(text := await receive()))
            return text

        return real(sending, receiving)

    monkeypatch.setattr(transport, "Connection", recording)
    await play(server.url, "medium", classic=dialect == "Classic")
    for side, sent in frames.items():
        assert len(sent) > 3
        for frame in sent:
            validator(f"{dialect}{side}Frame").validate(frame)


def test_every_sample_in_the_protocols_page_fits():
    page = (ROOT / "docs/protocol.md").read_text()
    resumable_part, classic_part = page.split("\n## The classic dialect\n")
    for dialect, text in (("Resumable", resumable_part), ("Classic", classic_part)):
        lines = "".join(re.findall(r"```json\n(.*?)```", text, re.DOTALL)).splitlines()
        assert {line[0] for line in lines} == SIDES.keys()
        for line in lines:
            validator(f"{dialect}{SIDES[line[0]]}Frame").validate(json.loads(line[1:]))


def test_every_frame_in_the_browsers_fixtures_fits():
    fixtures = json.loads((ROOT / "tests/js/frames.json").read_text())
    assert fixtures
    for frame in fixtures.values():
        validator("ResumableServerFrame").validate(frame)
