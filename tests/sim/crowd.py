"""People with no plan, in both dialects, who send any command at any time in rooms that they share.

They make their asks, so that games end. Whatever else they do, only the auditor and the invariants say what is right.
"""

import msgspec

from lobby.core.tournament.handlers import FOR_THE_ORGANISER
from lobby.protocol.framing import split
from tests.sim import generate
from tests.sim.client import Client

FOR_AN_ORGANISER = [command.__name__ for command in FOR_THE_ORGANISER] + ["StartRound"] * 3
STRANGERS = 8
CLASSIC_STRANGERS = 4
NEWEST_ROOMS = 3
"""They keep to these, so that rooms fill and latecomers queue."""


class Crowd:
    def __init__(self, server):
        self.active = True
        self.codes = []
        self.private_link = {}
        self.clients = [Stranger(server, self, f"Stranger {number % 6}") for number in range(STRANGERS)]
        for _ in range(CLASSIC_STRANGERS):
            ClassicStranger(server, self)

    def note(self, code):
        if code not in self.codes:
            self.codes = [*self.codes[1 - NEWEST_ROOMS :], code]

    def way_in(self, rng):
        return {"JoinLobby": rng.choice(self.codes)} if self.codes and rng.random() < 0.85 else "CreateLobby"


class Stranger(Client):
    retried = ()

    def __init__(self, server, crowd, nickname):
        self._crowd = crowd
        super().__init__(server, nickname, "crowd")
        self._act()

    def _act(self):
        if self._crowd.active:
            if self.welcomed and not self.unanswered and (body := self._decide()):
                self.command(body)
            self.world.after(self.rng.randrange(300), self._act)

    def _decide(self):
        crowd, room, rng = self._crowd, self.room, self.rng
        if view := self.tournament:
            crowd.note(view["code"])
            if rng.random() < 0.02 or view["phase"] == "finished":
                return "LeaveLobby"
            if view["role"] == "organiser":
                crowd.private_link = {"code": [view["code"]], "key": [view["key"]]}
                names = [row["name"] for row in view["standings"]] or ["Nobody"]
                examples = {"name": names, "into": names}
                return generate.command(rng, rng.choice(FOR_AN_ORGANISER), **examples) if rng.random() < 0.2 else None
        elif room is None and crowd.private_link and rng.random() < 0.02:
            return generate.command(rng, "Organise", **crowd.private_link)
        if room is None:
            if self.code and rng.random() < 0.2:
                return {"Rejoin": self.code}
            if crowd.codes and rng.random() < 0.05:  # Watchers are the ones who are let go, and so can rejoin.
                return {"Watch": rng.choice(crowd.codes)}
            return crowd.way_in(rng) if rng.random() < 0.3 else self._anything(["Nobody"])
        crowd.note(room["code"])
        game, playing = room["game"], room["phase"] == "playing"
        if playing and game["legal"]["ranks"] and rng.random() < 0.9:
            return generate.legal_ask(rng, game)
        if playing and (game["paused"] or game["skippable"]) and rng.random() < 0.2:
            return "Resume" if game["paused"] else "SkipToEnd"
        if room["banned"] and rng.random() < 0.05:
            return {"Unban": rng.choice(room["banned"])}
        if not playing and room["you"] == room["leader"] and rng.random() < 0.5:
            return generate.command(rng, rng.choice(("Configure", "Configure", "AddBot", "StartGame")))
        if rng.random() < (0.05 if playing else 0.4):
            return self._anything([member["name"] for member in room["seats"] + room["watchers"]])
        return None

    def _anything(self, names):
        return generate.command(self.rng, name=names, code=self._crowd.codes or ["zzzzz"])


class ClassicStranger:
    """It can't resume, so it comes back as somebody new whenever its connection ends."""

    address = "crowd"
    resumes = False

    def __init__(self, server, crowd):
        self._server, self._crowd, self._rng = server, crowd, server.rng
        self._link = None
        self._act()

    def closed(self, link):
        if link is self._link:
            self._link = None

    def receive(self, link, text):
        if link is not self._link:
            return
        name, body = split(msgspec.json.decode(text))
        if name == "PlayerIdentity":
            self._name = body
        elif name == "LobbyJoined":
            self._in_a_lobby = True
            self._crowd.note(body["lobby_id"])
        elif name == "GameSnapshot":
            self._view = body
        elif name in ("GameResult", "GameAborted", "LobbyLeft") or body == "not in a lobby":
            self._in_a_lobby, self._view = False, None
            self._server.tally[f"classic {name}"] += 1

    def _act(self):
        if not self._crowd.active:
            return
        if self._link is None:
            self._link, self._name, self._in_a_lobby, self._view = self._server.connect(self), None, False, None
            self._send("Identity")
        elif self._name and (message := self._decide()):
            self._send(message)
        self._server.world.after(self._rng.randrange(300), self._act)

    def _decide(self):
        view, rng = self._view, self._rng
        if view and view["active_player"] == self._name:
            target, rank = (
                rng.choice(view["opponents"])["name"],
                rng.choice(view["hand_state"]["hand"]["books"])["rank"],
            )
            return {"Hook": {"target_name": target, "rank": rank}}
        if not self._in_a_lobby:
            return self._crowd.way_in(rng)
        return generate.classic_command(rng) if rng.random() < (0.02 if view else 0.3) else None

    def _send(self, message):
        if self._link:
            self._link.carry("up", msgspec.json.encode(message).decode())
