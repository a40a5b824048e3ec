"""A resumable client, doing what the protocol asks of one and no more."""

from itertools import count

import msgspec

from lobby.protocol.framing import frame
from lobby.protocol.refusals import RETRYABLE

RESEND_MS = 1500
WELCOME_MS = 2000


class Client:
    resumes = True
    retried = RETRYABLE
    """The refusals after which it sends a command again."""

    def __init__(self, server, nickname, address, token=None):
        self.server, self.world, self.rng = server, server.world, server.rng
        self.nickname, self.token, self.address = nickname, token, address
        self.link = None
        self.welcomed = self.asleep = False
        self._ids = count(1)
        self._forget()
        self.connect()

    @property
    def settled(self):
        return self.welcomed and not self.link.doomed and not self.unanswered

    def connect(self):
        if self.link or self.asleep:
            return
        self.link = self.server.connect(self)
        if self.link is None:
            self.world.after(self.rng.randrange(100, 600), self.connect)
            return
        after = self.code and {"room": self.code, "seq": self.seq}
        hello = {"version": 1, "nickname": self.nickname, "token": self.token, "after": after}
        self.link.carry("up", frame("Hello", hello))
        self.world.after(WELCOME_MS, self._give_up_unless_welcomed, self.link)

    def hang_up(self):
        if self.link:
            self.link.cut()
            self.closed(self.link)

    def closed(self, link):
        if link is self.link:
            self.link, self.welcomed = None, False
            self.world.after(self.rng.randrange(300), self.connect)

    def sleep(self, ms):
        self.asleep = True
        self.hang_up()
        self.world.after(ms, self.wake)

    def wake(self):
        self.asleep = False
        self.connect()

    def reload(self):
        self.hang_up()
        self._forget()

    def command(self, body):
        command_id = f"c{next(self._ids)}"
        self.unanswered[command_id] = frame("Command", {"id": command_id, "body": body})
        self._send_until_answered(command_id)

    def receive(self, link, text):
        if link is not self.link:
            return
        ((name, body),) = msgspec.json.decode(text).items()
        if name == "Welcome" and not self.welcomed:
            self.token, self.welcomed = body["token"], True
            if body["room"] is None:
                self.room = None
            if body["tournament"] is None:
                self.tournament = None
            for command in self.unanswered.values():
                link.carry("up", command)
        elif name == "Update":
            self._update(body)
        elif name in ("Tournament", "LeftTournament"):
            self.tournament = body if name == "Tournament" else None
        elif name in ("Ack", "Rejected") and body.get("code") not in self.retried:
            self.unanswered.pop(body["id"], None)
        self.noticed()

    def noticed(self):
        """Something may have changed."""

    def _update(self, update):
        room = update["room"]
        if room is None:
            self.room = None
            return
        if room["code"] != self.code:
            self.code, self.seq = room["code"], 0
        if (last := room["seq"]) < self.seq:
            return
        fresh = [event for event in update["events"] if event["seq"] > self.seq]
        name = room["you"]
        for event in reversed(fresh):
            name = event["name"] if event["type"] == "renamed" and event["to"] == name else name
        entering = fresh and fresh[0]["type"] == "joined" and fresh[0]["name"] == name
        if entering or update.get("gap"):
            self.events = []
        elif len(fresh) < last - self.seq:
            self.hang_up()  # Something was missed, and the next Hello asks for it.
            return
        self.events += fresh
        self.room, self.seq = room, last

    def _send_until_answered(self, command_id):
        if command_id in self.unanswered:
            if self.welcomed:
                self.link.carry("up", self.unanswered[command_id])
            self.world.after(RESEND_MS, self._send_until_answered, command_id)

    def _give_up_unless_welcomed(self, link):
        if link is self.link and not self.welcomed:
            self.hang_up()

    def _forget(self):
        self.room, self.code, self.seq = None, None, 0
        self.tournament, self.events = None, []
        self.unanswered = {}
