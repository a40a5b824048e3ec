"""Seeded fuzzing: no input raises, and none harms a bystander."""

import asyncio
import json
import unicodedata
from random import Random

import pytest

from lobby.core import messages
from lobby.protocol import framing, text
from lobby.realtime.bus import envelopes
from lobby.realtime.consumers.decoder import Decoder
from lobby.realtime.consumers.limits import BYTES_PER_FRAME, FRAME_RATE, MAX_FRAME_BYTES
from tests.support.player import Classic, Player, start_game
from tests.support.server import PATIENCE_SECONDS

HELLO = {"Hello": {"version": 1, "nickname": "Eve", "token": None, "after": {"room": "abcde", "seq": 1}}}
BODIES = [
    *framing.COMMANDS,
    {"JoinLobby": "abcde"},
    {"Kick": "Eve"},
    {"SetHelper": {"name": "Eve", "on": True}},
    {"AddBot": {"bot_type": "SimpleBot", "level": "easy"}},
    {"PlayComputer": {"bots": 2, "rules": "little"}},
    {"Say": {"text": "hello"}},
    {"Organise": {"code": "abcde", "key": "x"}},
    {"Hook": {"target_name": "Ana", "rank": "Seven"}},
    {"Hook": {"target_name": "Ana", "rank": "7", "game": 1, "turn": 0}},
    {"Configure": {"rules": {"book_size": 2, "ranks": 6, "refill": 1, "ends": "all_books"}, "turn_seconds": 30}},
    {"Configure": {"deck": {"name": "A", "languages": [], "entries": [[word] for word in "abcdef"]}}},
    {"Configure": {"deck": "colours", "max_players": 4}},
]
CHARACTERS = (
    "aZ7 ,\"'\\<>%{}\0\t\r\n\x1b\x1c\x7f\x85\xa0\xad\u0301\u0e49\u180b\u200b\u200d\u2028\u202e\u3164\ufe0f\ufeff\uffff"
    "ß漢ا👩🏽🏴\U000e0067\U0010ffff"
)
ODD_VALUES = [None, True, 0, -1, 2**31, 2**63, -(2**64), 10**400, 0.5, 1e308, float("nan"), "", [], {}, "\ud800"]


def odd_text(rng):
    pieces = (rng.choice(CHARACTERS) if rng.random() < 0.8 else chr(rng.randrange(0xD800)) for _ in range(12))
    return "".join(piece * rng.choice((0, 1, 1, 1, 2, 30)) for piece in pieces)


def mutated(rng, value):
    if rng.random() < 0.08:
        return rng.choice(ODD_VALUES)
    match value:
        case dict():
            return {key: mutated(rng, inner) for key, inner in value.items() if rng.random() < 0.95}
        case list():
            return [mutated(rng, inner) for inner in value]
        case str() if rng.random() < 0.3:
            return odd_text(rng)
        case int() if rng.random() < 0.3:
            return rng.choice(ODD_VALUES[2:8])
    return value


def odd_frame(rng, *, classic):
    body = rng.choice(BODIES)
    usual = body if classic else {"Command": {"id": str(rng.random()), "body": body}}
    frame = json.dumps(mutated(rng, rng.choices([usual, HELLO, {"Ping": body}, "Identity"], [12, 1, 1, 1])[0]))
    if rng.random() < 0.1:
        cut, depth = rng.randrange(len(frame)), rng.randrange(3000)
        nested = '{"Ping":' + "[" * depth + "]" * depth + "}"
        frame = rng.choice([frame[:cut], frame[:cut] + odd_text(rng) + frame[cut:], nested])
    return frame[: MAX_FRAME_BYTES // 4]


@pytest.mark.django_db(transaction=True)  # A deck's link is looked up.
@pytest.mark.parametrize("opening", [None, "Identity", HELLO], ids=["no dialect", "classic", "resumable"])
async def test_no_frame_raises_and_whatever_is_decoded_reaches_the_worker_unchanged(opening):
    rng, passed_on = Random(1), 0
    for _ in range(10_000):
        decoder = Decoder("link.1", "address")
        if opening:
            await decoder.read(json.dumps(opening))
        frame = odd_frame(rng, classic=opening == "Identity")
        refused = decoder.reject_over_rate(frame)
        assert isinstance(refused, (messages.Decline, messages.Echo) if opening else str)
        result = await decoder.read(frame)
        if isinstance(result, str):
            assert result.encode()
        else:
            envelope = envelopes.ToWorker("link", "reply", 1, [result])
            assert envelopes.unpack_to_worker(envelope.pack()["body"]) == envelope
            passed_on += 1
    assert passed_on > 500


async def test_no_depth_of_nesting_raises():
    decoder = Decoder("link.1", "address")
    for depth in range(1, 2000):
        assert isinstance(await decoder.read('{"Ping":' + "[" * depth + "]" * depth + "}"), str)


def test_cleaned_text_is_always_one_harmless_line():
    rng = Random(2)
    for _ in range(5000):
        typed = odd_text(rng) + rng.choice(["", "\udc00"])
        text.folded(typed), text.read_code(typed)
        nickname = text.clean_nickname(typed)
        assert text.NICKNAME_LENGTH.allows(nickname)
        for cleaned in (text.clean(typed), nickname):
            assert not {unicodedata.category(each) for each in cleaned} & {"Cc", "Cs", "Zl", "Zp"}, ascii(typed)
            assert "\u202e" not in cleaned


async def test_no_frame_harms_a_bystander(server, elsewhere):
    rng, before = Random(3), len(server.log)

    async def send_odd_frames(code):
        for number in range(24):
            classic = number % 3 == 0
            options = {} if classic else {"nickname": odd_text(rng)}
            async with (Classic if classic else Player)(server.ws, additional_headers=elsewhere(), **options) as eve:
                raw = eve if classic else eve.raw
                if not classic:
                    await eve.do({"Watch": code} if number % 3 == 1 else "CreateLobby")
                spent = 0  # Within the rate, so that every frame is really read.
                while spent < FRAME_RATE.burst * 2 // 3:
                    frame = odd_frame(rng, classic=classic)
                    spent += 1 + len(frame.encode()) // BYTES_PER_FRAME
                    await raw.socket.send(frame)
                await raw.send({"Command": {"id": "last", "body": "RequestLobbies"}})
                if not classic:
                    # Not parsed: a Pong may be nested more deeply than `json` can read.
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        while await raw.socket.recv() != '{"Ack":{"id":"last"}}':
                            pass

    async with Player(server.ws) as ana, Player(server.ws, nickname="Ben") as ben:
        code = await start_game(ana, ben)
        await asyncio.gather(send_odd_frames(code), ana.play(to_turn=10, pause=0.05), ben.play(to_turn=10, pause=0.05))
        results = await asyncio.gather(ana.play(), ben.play())

    assert [result["reason"] for result in results] == ["all_books"] * 2
    assert (ana.connections, ben.connections) == (1, 1)
    assert "level=error" not in server.log[before:]
