"""The core and its journal on a hand-wound clock, with players who speak real JSON."""

import json
from collections import defaultdict
from itertools import count
from random import Random

import msgspec

from lobby.core import messages
from lobby.core.limits import Policy
from lobby.core.room.state import Person
from lobby.protocol import framing, resumable
from lobby.protocol.classic import codec as classic
from lobby.storage.journal.commit_loop import CommitLoop
from tests.support import homework
from tests.support.decks import stacked
from tests.support.memory_store import MemoryStore

CAST = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo")
AWKWARD = r"""'\u0000"%s;é"""
"""A name made of what SQL and JSON treat specially."""
ADD_BOT = {"AddBot": {"bot_type": "SimpleBot"}}
A_CATCH = stacked("7C 2C 3C 4C 5C 6C 8C", "7D 9C 9D TC TD JC JD")
"""Ana, who asks first, can catch Ben's Seven."""
NO_CATCH = stacked("2C 2D 2H 3C 3D 3H 4C", "5C 5D 5H 6C 6D 6H 7C", "AS KS QS JS")


def finish(coroutine):
    """Run a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("it waited")


def socket_name(number):
    """On one of two web processes."""
    return f"web{number % 2}.{number}"


class Dealer(Random):
    deck = None

    def shuffle(self, cards):
        if self.deck:
            cards[:] = self.deck
        else:
            super().shuffle(cards)


class Table:
    def __init__(self, seed=0, store=None, now=1_000_000, **policy):
        self.policy = Policy(**policy)
        self.rng = Dealer(seed)
        self.store = store or MemoryStore()
        self.now = now
        self.numbers = count(1)
        self.restart()

    def restart(self, down_seconds=0):
        self.now += down_seconds * 1000
        self.mail = {}
        self.groups = defaultdict(set)
        self.commit_loop = CommitLoop(
            self.policy, self.rng, self.store, clock=lambda: self.now, sleep=None, publish=self._publish
        )
        self.state = self.commit_loop.manager.state
        finish(self.commit_loop.recover())

    def submit(self, *inputs):
        for message in inputs:
            self.commit_loop.offer(message)
        finish(self.commit_loop.advance())

    def wait(self, seconds):
        until = self.now + round(seconds * 1000)
        while (wake := self.now + self.commit_loop.wait_ms()) <= until:
            self.now = wake
            self.submit()
        self.now = until
        self.submit()  # Or many short waits would add up to what looks like a stall.

    def open(self):
        socket = socket_name(next(self.numbers))
        self.mail[socket] = []
        return socket

    def call(self, procedure, *arguments):
        call_id = self.open()
        self.submit(messages.Call(call_id, procedure(*arguments)))
        return self.mail.pop(call_id)[0]

    def guest(self, nickname="", address="home", **person):
        return Guest(self, nickname, f"player-{next(self.numbers)}", address, **person)

    def terminal(self):
        return Terminal(self)

    def room(self, size=2, **settings):
        """The first of the cast makes a room, and the rest join it."""
        leader, *others = guests = [self.guest(name) for name in CAST[:size]]
        leader.must("CreateLobby")
        leader.must({"Configure": settings})
        for other in others:
            other.must({"JoinLobby": leader.code})
        return guests

    def game(self, size=2, deck=None, rules="classic", **settings):
        """Under the classic rules, the leader asks first."""
        guests = self.room(size, rules=rules, **settings)
        self.rng.deck = deck
        guests[0].must("StartGame")
        self.rng.deck = None
        return guests

    def play_out(self, *players):
        give_up = self.now + 2 * self.policy.idle_ms
        while any(player.playing for player in players):
            assert self.now < give_up, "the game is stuck"
            mover = next((player for player in players if player.playing and player.to_move), None)
            if mover:
                mover.ask_anything()
            else:
                self.wait(1)

    async def _publish(self, deliveries):
        for delivery in deliveries:
            match delivery:
                case messages.JoinGroup(socket, room):
                    self.groups[room].add(socket)
                case messages.LeaveGroup(socket, room):
                    self.groups[room].discard(socket)
                case messages.Broadcast(room, _, private, whole):
                    assert {*private, *whole} <= self.groups[room], "a frame for a socket outside the group"
                    for socket in self.groups[room] & self.mail.keys():
                        self.mail[socket] += map(json.loads, delivery.frames_for(socket))
                case messages.Send(socket, text):
                    self.mail[socket].append(json.loads(text))
                case messages.CallResult(call_id, value):
                    self.mail[call_id].append(json.loads(msgspec.json.encode(value)))
                case messages.HangUp(socket, code):
                    self.mail[socket].append({"HangUp": code})


class Player:
    def drop(self):
        self.table.submit(messages.Disconnect(self.socket))

    def bodies(self, name):
        return [frame[name] for frame in self.frames if isinstance(frame, dict) and name in frame]

    def news(self):
        """The frames that have come since the last call."""
        fresh, self._read = self.frames[self._read :], len(self.frames)
        return fresh

    def _open(self):
        self.socket = self.table.open()
        self.frames, self._read = self.table.mail[self.socket], 0


class Guest(Player):
    """A resumable client."""

    def __init__(self, table, nickname, player, address, **person):
        self.table, self.nickname, self.player, self.address = table, nickname, player, address
        self.person = Person(player, **person)
        self.connect()

    def connect(self, after=None):
        self.table.submit(self.greeting(after))

    def greeting(self, after=None):
        """Move to a new socket, and return its Hello."""
        self._open()
        position = None if after is None else resumable.Position(*after)
        return messages.Greet(self.socket, self.address, self.person, "token", self.nickname, position)

    def second_tab(self):
        who = msgspec.structs.asdict(self.person)
        return Guest(self.table, self.nickname, address=self.address, **who)

    def request(self, body, command_id=None):
        text = json.dumps({"Command": {"id": command_id or f"c{next(self.table.numbers)}", "body": body}})
        order = resumable.decode(*framing.parse(text))
        if isinstance(order, resumable.Rejected):
            return messages.Decline(self.socket, order.id, order.code)
        return homework.request(self.socket, self.person, order.body, order.id)

    def do(self, body, command_id=None):
        """The refusal's code, or None."""
        before = len(self.frames)
        self.table.submit(self.request(body, command_id))
        (answer,) = [frame for frame in self.frames[before:] if frame.keys() & {"Ack", "Rejected"}]
        return answer.get("Rejected", {}).get("code")

    def answers(self, command_id):
        """Those that this socket has had under this id: a refusal's code, or None."""
        answers = (frame.get("Ack") or frame.get("Rejected") for frame in self.frames)
        return [answer.get("code") for answer in answers if answer and answer["id"] == command_id]

    def must(self, body):
        assert self.do(body) is None

    def hook(self, target, rank):
        return {"Hook": {"target_name": target, "rank": rank, "game": self.game["number"], "turn": self.game["turn"]}}

    def ask_anything(self):
        legal, choose = self.game["legal"], self.table.rng.choice
        self.must(self.hook(choose(legal["targets"]), choose(legal["ranks"])))

    def seat(self, name):
        return next(seat for seat in self.room["seats"] if seat["name"] == name)

    def told(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def events(self):
        return [event for update in self.bodies("Update") for event in update["events"]]

    @property
    def room(self):
        return next((frame["Update"]["room"] for frame in reversed(self.frames) if "Update" in frame), None)

    @property
    def tournament(self):
        return next((frame["Tournament"] for frame in reversed(self.frames) if "Tournament" in frame), None)

    @property
    def code(self):
        return self.room["code"]

    @property
    def game(self):
        return self.room["game"]

    @property
    def names(self):
        return [seat["name"] for seat in self.room["seats"]]

    @property
    def playing(self):
        return self.room is not None and self.room["phase"] == "playing"

    @property
    def to_move(self):
        return self.game["active"] == self.room["you"]


class Terminal(Player):
    """A classic client."""

    def __init__(self, table):
        self.table = table
        self._open()
        table.submit(messages.Identify(self.socket, "home"))
        self.name = self.player = self.news()[0]["PlayerIdentity"]

    def request(self, message):
        return messages.Request(self.socket, classic.decode(*framing.parse(json.dumps(message))))

    def say(self, message):
        """The frames that it brings."""
        self.news()
        self.table.submit(self.request(message))
        return self.news()

    def create(self):
        return self.say("CreateLobby")[0]["LobbyJoined"]["lobby_id"]

    def ask_anything(self):
        view, choose = self.snapshot, self.table.rng.choice
        targets = [other["name"] for other in view["opponents"] if other["card_count"] or view["deck_size"]]
        hook = {"target_name": choose(targets), "rank": choose(view["hand_state"]["hand"]["books"])["rank"]}
        assert "GameSnapshot" in self.say({"Hook": hook})[0]

    @property
    def snapshot(self):
        return self.bodies("GameSnapshot")[-1]

    @property
    def playing(self):
        return self.frames.count("GameStarted") > len(self.bodies("GameResult")) + self.frames.count("GameAborted")

    @property
    def to_move(self):
        return self.snapshot["active_player"] == self.name
