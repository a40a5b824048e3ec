"""The baseline: what daphne itself spends on a move, with no rules, channel layer or storage.

It speaks just enough of the classic dialect for `benchmarks.load`. Each ask is answered with the same ready-made frame
to all four seats, so it is always the host's turn and the game never ends.
"""

import json
from itertools import count
from typing import Any

SEATS = 4
FRAME_BYTES = 1550
"""About a real snapshot's size in mid-game."""

_player_numbers = count()
_seats_by_host: dict[str, list[Any]] = {}


def _message(kind: str, body: object, size: int = 0) -> dict[str, str]:
    return {"type": "websocket.send", "text": json.dumps({kind: body}).ljust(size)}


def _snapshot(host: str) -> dict[str, str]:
    hand, opponents = {"hand": {"books": [{"rank": "Two"}]}}, [{"name": "guest", "card_count": 5}]
    return _message("GameSnapshot", {"active_player": host, "hand_state": hand, "opponents": opponents}, FRAME_BYTES)


async def application(scope: Any, receive: Any, send: Any) -> None:
    name, seats = str(next(_player_numbers)), [send]
    snapshot = _snapshot(name)
    await receive()
    await send({"type": "websocket.accept"})
    while (event := await receive())["type"] == "websocket.receive":
        if "Hook" in event["text"]:  # Not parsed, since decoding an ask is the real server's work.
            for seat in seats:
                await seat(snapshot)
            continue
        match json.loads(event["text"]):
            case "Identity":
                await send(_message("PlayerIdentity", name))
            case "CreateLobby":
                _seats_by_host[name] = seats
                await send(_message("LobbyJoined", {"lobby_id": name}))
            case {"JoinLobby": host}:
                _seats_by_host[host].append(send)
                await send(_message("LobbyJoined", {"lobby_id": host}))
                if len(_seats_by_host[host]) == SEATS:
                    for seat in _seats_by_host.pop(host):
                        await seat(_snapshot(host))
