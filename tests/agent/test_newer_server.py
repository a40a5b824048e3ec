"""The agent and telnet against frames that have fields and values which this version doesn't know."""

import asyncio
import json
from contextlib import asynccontextmanager
from random import Random

import msgspec
import pytest

from game.cards import RANK_BY_NAME, SUIT_BY_NAME
from lobby.agent import play
from lobby.clients import transport
from lobby.clients.narration import room_status
from lobby.clients.telnet.session import Session
from lobby.protocol import client_codec
from lobby.protocol.classic import frames
from lobby.protocol.framing import Malformed
from lobby.protocol.schema import schema
from tests.agent.test_playing import with_timeout

DEFINITIONS = schema()["$defs"]
NOVEL = {str: "brand_new", int: 3}
CARDS = RANK_BY_NAME.keys() | SUIT_BY_NAME.keys()
# Values that the narration needs and that the schema doesn't describe.
REALISTIC = {"hand": ["2C"], "cards": ["2C"], "entry": ["dog", "perro"], "entries": [["dog", "perro"]], "gap": True}
REALISTIC["hide_word"] = True  # False is left out when it is encoded.


def payloads(dialect):
    top = DEFINITIONS[f"{dialect}ServerFrame"]
    return top.get("anyOf", [top])[0]["properties"]


def is_open(node):
    """Whether it lists values to which a newer server may add."""
    return "enum" in node and not CARDS.intersection(node["enum"])


def open_fields(prefix):
    return {
        (name, field)
        for name, definition in DEFINITIONS.items()
        for field, node in definition.get("properties", {}).items()
        if name.startswith(prefix) and field != "type" and any(map(is_open, node.get("anyOf", [node])))
    }


class Inventor:
    """Makes payloads from the schema, in which about half of the enumerated fields have an unknown value."""

    def __init__(self):
        self.rng, self.novel_in = Random(0), set()

    def value(self, node, place=("", "")):
        owner, field = place
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            return {key: self.value(each, (name, key)) for key, each in DEFINITIONS[name]["properties"].items()}
        if owner.startswith("server.") and field in REALISTIC:
            return REALISTIC[field]
        if "anyOf" in node:
            return self.value(self.rng.choice(node["anyOf"]), place)
        if is_open(node) and field != "type" and self.rng.random() < 0.5:
            self.novel_in.add(place)
            return NOVEL[type(node["enum"][0])]
        if "enum" in node:
            return self.rng.choice(node["enum"])
        if "items" in node:
            return [self.value(node["items"], place) for _ in range(10 if field == "events" else 1)]
        if "additionalProperties" in node:
            key = self.rng.choice(node["propertyNames"]["enum"]) if "propertyNames" in node else "2"
            return {key: self.value(node["additionalProperties"], place)}
        simple = {
            "string": "2",
            "integer": node.get("maximum", 0) + 1,
            "number": 0.5,
            "boolean": self.rng.random() < 0.5,
        }
        return simple.get(node.get("type"))

    def frames(self, dialect):
        for _ in range(300):
            yield from ((name, self.value(node)) for name, node in payloads(dialect).items())


def with_new_fields(value):
    """In every object but those whose only key is a variant, which has a capital, or a rank."""
    if isinstance(value, list):
        return list(map(with_new_fields, value))
    if not isinstance(value, dict):
        return value
    is_variant = len(value) == 1 and not next(iter(value))[0].islower()
    return {key: with_new_fields(each) for key, each in value.items()} | ({} if is_variant else {"brand_new": [{}]})


@pytest.mark.parametrize(
    ("dialect", "prefix", "kinds"),
    [("Resumable", "server.", client_codec.FROM_SERVER), ("Classic", "classic.", frames.FROM_SERVER)],
)
def test_every_frame_is_read_with_its_new_fields_dropped_and_its_new_values_kept(dialect, prefix, kinds):
    inventor = Inventor()
    for name, payload in inventor.frames(dialect):
        assert json.loads(msgspec.json.encode(client_codec.convert(with_new_fields(payload), kinds[name]))) == payload
    assert inventor.novel_in >= open_fields(prefix) != set()


@pytest.mark.parametrize(
    "frame",
    [
        {"Ack": {}},
        {"Rejected": {"id": "c1", "code": 7}},
        {"LeftTournament": {"why": "left"}},
        {"Update": {"events": [{"type": "closed", "seq": "1", "why": "brand_new"}], "room": None}},
    ],
    ids=str,
)
def test_a_missing_field_or_a_wrong_type_is_still_an_error(frame):
    with pytest.raises(Malformed, match=r"missing required field|Expected"):
        client_codec.read(json.dumps(frame))


async def test_telnet_has_words_for_every_frame():
    inventor, lines, finished = Inventor(), [], asyncio.Event()
    welcome = {"Welcome": {"token": "t", "room": None, "now": 0}}
    invented = ({name: with_new_fields(payload)} for name, payload in inventor.frames("Resumable"))
    waiting = iter([{"BrandNew": {}}, welcome, *invented])

    async def receive():
        if room := session.client.room:
            lines.extend([room_status.rules(room), room_status.settings(room), *room_status.people(room)])
        lines.extend(map(room_status.listing, session.client.listings))
        if (frame := next(waiting, None)) is None:
            session.client.room = session.client.tournament = None  # So that it has nothing to leave.
            finished.set()
            await asyncio.Future()
        return json.dumps(frame)

    @asynccontextmanager
    async def connect():
        yield transport.Connection(asyncio.Queue().put, receive)

    session = Session(lambda *told: lines.extend(told), connect, "Ana", None)
    await with_timeout(session.client.run(finished.wait))
    assert inventor.novel_in >= open_fields("server.")
    told = "\n".join(lines)
    for text in ("The room closed: brand new.", "left (brand new).", "Chat is brand new.", "tournament: brand new."):
        assert text in told


@pytest.fixture
def rewrite(monkeypatch):
    """Passes each object in every frame that an agent receives through a function."""

    def rewrite(change, real=transport.Connection):
        def connection(send, receive):
            async def changed():
                return json.dumps(json.loads(await receive(), object_hook=change))

            return real(send, changed)

        monkeypatch.setattr(transport, "Connection", connection)

    return rewrite


@pytest.mark.parametrize(("classic", "prefix"), [(False, "server."), (True, "classic.")])
async def test_the_agent_plays_a_game_in_which_every_value_is_new(server, rewrite, classic, prefix):
    names = {field for _, field in open_fields(prefix)}

    def change(sent):
        if not any(key[0].islower() for key in sent):  # A variant, or a map by rank.
            return sent
        novel = {key: NOVEL.get(type(sent[key]), sent[key]) for key in names & sent.keys() - {"code"}}
        return sent | novel | {"brand_new": True}

    rewrite(change)
    (outcome,) = await with_timeout(play(server.url, "hard", classic=classic))
    assert sum(outcome.books.values()) == 13


async def test_an_ask_that_a_new_rule_forbids_is_replaced_by_a_legal_one(server, rewrite):
    allowed, lines = [], []

    def change(sent):
        if sent.get("targets"):
            return sent | {"ranks": sent["ranks"][-1:]}
        if sent.get("type") == "asked" and sent["automatic"] is None:
            assert sent["rank"] == allowed.pop()
        return sent

    def lowest(view):
        allowed.append(view.hand[-1][0])
        return view.legal_asks()[0]

    rewrite(change)
    await with_timeout(play(server.url, lowest, tell=lines.append))
    assert any(line.startswith("A rule that this version doesn't know") for line in lines)
