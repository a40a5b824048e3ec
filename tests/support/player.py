"""Clients on real sockets, for both dialects. They read only while they are being awaited."""

import asyncio
import json
import secrets
from itertools import cycle

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.support.server import PATIENCE_SECONDS


def split(message):
    return (message, None) if isinstance(message, str) else next(iter(message.items()))


async def soon(check):
    """`eventually`, for a test whose clients must keep running meanwhile. `check` runs on a thread."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            if result := await asyncio.to_thread(check):
                return result
            await asyncio.sleep(0.05)


class RawSocket:
    """One socket, with no dialect yet: `async with RawSocket(server.ws) as raw:`. Options are those of `connect`."""

    def __init__(self, url, **options):
        self._url = url
        self._options = {"proxy": None, "max_queue": None, "ping_interval": None, "close_timeout": 1, **options}

    async def __aenter__(self):
        return await self.open()

    async def __aexit__(self, *error):
        await self.socket.close()

    async def open(self):
        self.socket = await connect(self._url, open_timeout=PATIENCE_SECONDS, **self._options)
        return self

    async def send(self, message):
        await self.socket.send(json.dumps(message))

    async def receive(self):
        """The next message, as its name and its payload."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            return split(json.loads(await self.socket.recv()))

    async def expect(self, wanted):
        """The payload of the next message with this name."""
        while True:
            name, payload = await self.receive()
            if name == wanted:
                return payload

    async def closed(self):
        """The code in the server's Close frame, or 1006 if the connection ended without one."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self.socket.wait_closed()
        return self.socket.close_code


class Classic(RawSocket):
    async def open(self):
        await super().open()
        await self.send("Identity")
        self.name = await self.expect("PlayerIdentity")
        return self

    async def create(self):
        await self.send("CreateLobby")
        return (await self.expect("LobbyJoined"))["lobby_id"]

    async def join(self, code):
        await self.send({"JoinLobby": code})
        await self.expect("LobbyJoined")

    async def play(self):
        """Ask whenever it is our turn, and return the `GameResult`."""
        out = set()  # A snapshot doesn't say who is out of the game.
        while True:
            name, payload = await self.receive()
            assert name != "Error", payload
            if name == "GameResult":
                return payload
            if name == "HookError":
                out.add(payload["UnknownPlayer"])
            elif name == "GameSnapshot":
                view = payload
            else:
                continue
            if view["active_player"] == self.name:
                target = secrets.choice([each["name"] for each in view["opponents"] if each["name"] not in out])
                rank = secrets.choice(view["hand_state"]["hand"]["books"])["rank"]
                await self.send({"Hook": {"target_name": target, "rank": rank}})


class Player:
    """A resumable client. It reconnects, to each of `urls` in turn, and resends what is unanswered."""

    def __init__(self, *urls, nickname="Ana", token=None, browser=None, **options):
        self.nickname, self.token, self.browser = nickname, token, browser
        self.room = self.tournament = None
        self.events = []
        self.asks = {}
        """Those that were acknowledged, by turn: (asker, target, rank)."""
        self.connections = 0
        self._urls, self._options = cycle(urls), options
        self._unanswered, self._answers = {}, {}

    async def __aenter__(self):
        return await self.open()

    async def __aexit__(self, *error):
        await self.raw.socket.close()

    @property
    def game(self):
        return self.room and self.room["game"]

    async def open(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                try:
                    await self._greet()
                except (OSError, ConnectionClosed, InvalidHandshake):
                    await asyncio.sleep(0.1)
                else:
                    return self

    async def command(self, body):
        """None if it was acknowledged, or the code that it was rejected with."""
        key = secrets.token_hex(8)
        self._unanswered[key] = {"Command": {"id": key, "body": body}}
        try:
            await self.raw.send(self._unanswered[key])
        except ConnectionClosed:
            await self.open()
        await self.until(lambda: key in self._answers)
        return self._answers.pop(key)

    async def do(self, *bodies):
        for body in bodies:
            code = await self.command(body)
            assert code is None, f"{body} was rejected: {code}"

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                try:
                    self._take(*await self.raw.receive())
                except ConnectionClosed:
                    await self.open()

    async def play(self, *, to_turn=None, pause=0):
        """Ask whenever it is our turn, until the game is over or has reached `to_turn`. Returns its result."""

        def done():
            return self.game and (self.game["result"] or (to_turn is not None and self.game["turn"] >= to_turn))

        while True:
            await self.until(lambda: done() or (self.game and self.game["legal"]["ranks"]))
            if done():
                return self.game["result"]
            await asyncio.sleep(pause)
            game = self.game
            target, rank = secrets.choice(game["legal"]["targets"]), secrets.choice(game["legal"]["ranks"])
            await self.do({"Hook": {"target_name": target, "rank": rank, "game": game["number"], "turn": game["turn"]}})
            self.asks[game["turn"]] = (self.room["you"], target, rank)

    async def _greet(self):
        self.raw = await RawSocket(next(self._urls), **self._options).open()
        after = self.room and {"room": self.room["code"], "seq": self.room["seq"]}
        who = {"nickname": self.nickname, "token": self.token, "browser": self.browser}
        await self.raw.send({"Hello": {"version": 1, "after": after, **who}})
        welcome = await self.raw.expect("Welcome")
        self.token = welcome["token"]
        if welcome["room"]:
            self._take("Update", await self.raw.expect("Update"))
        else:
            self.room = None
        for message in self._unanswered.values():
            await self.raw.send(message)
        self.connections += 1

    def _take(self, name, payload):
        if name == "Update":
            self.room = payload["room"]
            self.events += payload["events"]
        elif name in ("Tournament", "LeftTournament"):
            self.tournament = payload if name == "Tournament" else None
        elif name in ("Ack", "Rejected") and self._unanswered.pop(payload["id"], None):
            self._answers[payload["id"]] = payload.get("code")


async def create_tournament(organiser, **options):
    """Its games are short. Returns its code."""
    await organiser.do({"CreateTournament": {"settings": {"rules": {"ranks": 6}}, **options}})
    return organiser.tournament["code"]


async def until_tournament(member, **fields):
    """Wait for a `Tournament` frame with these values."""
    await member.until(lambda: member.tournament and fields.items() <= member.tournament.items())


async def start_game(leader, *guests, **settings):
    """Seat these `Player`s in a new room, and deal. Returns its code."""
    await leader.do("CreateLobby", {"Configure": settings})
    for guest in guests:
        await guest.do({"JoinLobby": leader.room["code"]}, {"SetReady": True})
    await leader.do("StartGame")
    return leader.room["code"]
