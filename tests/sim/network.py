"""A server behind a hostile network.

Frames are delayed, reordered, doubled and dropped, both ways, which is worse than a WebSocket can do. One thing is
kept from TCP: a connection that has lost or reordered a frame for its client dies soon after, since no client can
tell that the last frame is missing. Its two ends learn of that at different times. The classic dialect has no ids
to put frames back in order with, so its frames are only delayed, and its connections cut.
"""

from collections import Counter
from hashlib import sha256
from itertools import count

from lobby.core import messages
from lobby.core.room.state import Person
from lobby.protocol import framing, resumable
from lobby.protocol.classic import codec as classic
from lobby.storage.journal.commit_delay import CommitDelay
from tests.sim.audit import Auditor, frames_in
from tests.sim.process import Disk, Process
from tests.support import homework
from tests.support.table import socket_name


class Server:
    def __init__(self, world, rng, policy):
        self.world, self.rng, self.policy = world, rng, policy
        self.auditor = Auditor()
        self.disk = Disk(self.auditor.ledger, lambda: rng.randrange(20))
        self.fault_rate = 0
        self.tally = Counter()
        self.digest = sha256()
        """Of every frame sent, with its time and its socket."""
        self.links = {}
        self.pupils = {}
        """By token, what the database would say of each."""
        self._numbers = count(1)
        self.start()

    @property
    def quiet(self):
        """Nothing is being stored, and every frame has had time to arrive."""
        frame_is_due = self.process.commit_loop.manager.state.feed.standings.due.next() is not None
        return self.process.task.idle and not frame_is_due and all(link.quiet for link in self.links.values())

    def start(self):
        self.auditor.restarted()
        self.process = Process(self.world, self.policy, self.rng, self.disk, self._publish)
        self.process.commit_loop.delay = CommitDelay(ms_a_room=10)  # So that a few rooms make a busy server.

    def crash(self):
        self.tally["crashes"] += 1
        self.process.kill()
        links, self.links = self.links, {}
        for link in links.values():
            link.cut()

    def connect(self, client):
        if not self.process.serving:
            return None
        link = Link(self, socket_name(next(self._numbers)), client)
        self.links[link.socket] = link
        return link

    def receive(self, link, text):
        """What the consumer does with a frame. A token here is the player's id, unsigned."""
        if link.socket not in self.links:
            return
        socket, client = link.socket, link.client
        match (resumable if client.resumes else classic).decode(*framing.parse(text)):
            case resumable.Hello(_, nickname, token, after) if not link.person:
                player = token or f"player-{next(self._numbers)}"
                link.person = Person(player, **self.pupils.get(player, {}))
                self._offer(messages.Greet(socket, client.address, link.person, player, nickname, after))
            case resumable.CommandFrame(command_id, command) if link.person:
                self._offer(homework.request(socket, link.person, command, command_id))
            case resumable.Rejected(command_id, code) if link.person:
                self._offer(messages.Decline(socket, command_id, code))
            case classic.Identity():
                self._offer(messages.Identify(socket, client.address))
            case command if not client.resumes:
                self._offer(messages.Request(socket, command))

    def lose(self, link):
        if self.links.pop(link.socket, None):
            self._offer(messages.Disconnect(link.socket))

    def _offer(self, message):
        self.auditor.heard(message)
        self.process.offer(message)

    async def _publish(self, deliveries):
        self.auditor.published(deliveries)
        if self.process.commit_loop.delay_ms():
            self.tally["commits delayed"] += 1
        for socket, text in frames_in(deliveries):
            self.tally["frames"] += 1
            self.digest.update(f"{self.world.now} {socket} {text}\n".encode())
            if link := self.links.get(socket):
                link.carry("down", text)


class Link:
    def __init__(self, server, socket, client):
        self.socket, self.person, self.doomed = socket, None, False
        self._server, self.client = server, client
        self._world, self._rng = server.world, server.rng
        self._alive = True
        self._last_arrival = {"up": 0, "down": 0}

    @property
    def quiet(self):
        return max(self._last_arrival.values()) < self._world.now

    def carry(self, way, text):
        rng, now = self._rng, self._world.now
        rate, faults = self._server.fault_rate, ("dropped", "doubled", "reordered", "cut")
        if not self.client.resumes:  # Far fewer, or no classic player would ever see a game's end.
            rate, faults = rate / 40, ("cut",)
        fault = rng.choice(faults) if rng.random() < rate else ""
        if fault:
            self._server.tally[fault] += 1
        if fault == "cut":
            self.cut()
        elif fault and way == "down":
            self.doomed = True
            self._world.after(rng.randrange(4000), self.cut)
        if fault in ("", "doubled"):
            self._last_arrival[way] = max(self._last_arrival[way], now + round(rng.expovariate(1 / 40)))
            self._world.after(self._last_arrival[way] - now, self._arrive, way, text)
        if fault in ("doubled", "reordered"):
            self._world.after(rng.randrange(2000), self._arrive, way, text)

    def cut(self):
        """Frames on their way to the client are lost. Those on their way to the server may yet arrive."""
        if self._alive:
            self._alive, self.doomed = False, True
            self._world.after(self._rng.choice((0, 0, 100, 1000)), self.client.closed, self)
            self._world.after(self._rng.choice((0, 0, 100, 5000)), self._server.lose, self)

    def _arrive(self, way, text):
        if way == "up":
            self._server.receive(self, text)
        elif self._alive:
            self.client.receive(self, text)
