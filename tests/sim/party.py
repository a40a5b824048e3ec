"""People who want to play some games together. Each acts on what their own client shows, however stale."""

from tests.sim import generate
from tests.sim.client import Client
from tests.support.table import CAST

GAMES_EACH = 2
REMARK = "remark"
"""Begins each line of a party's chat. No two are alike."""


class Party:
    def __init__(self, server):
        rng = server.rng
        humans = rng.choice((1, 2, 2, 3, 3, 4))
        self.size = humans + rng.randint(humans == 1, 2)
        self.bots = self.size - humans
        # All but what would keep its own people out, or be refused.
        fixed = {"max_players": [self.size], "locked": [False], "deck": generate.DECKS[1:]}
        self.settings = generate.settings(rng, **fixed)
        self.address = f"party {rng.random()}"
        self.code = None
        self.clients = [Guest(server, self, name) for name in CAST[:humans]]
        self.host = self.clients[0]
        self.clients += [Watcher(server, self, f"Screen {number}") for number in range(rng.choice((0, 1, 1, 2)))]

    @property
    def done(self):
        return all(client.room and played_enough(client.room) for client in self.clients)


def played_enough(room):
    return room["phase"] == "waiting" and room["game"] is not None and room["game"]["number"] >= GAMES_EACH


def bots_in(room):
    return sum(seat["kind"] == "bot" for seat in room["seats"])


class Visitor(Client):
    def __init__(self, server, party, nickname):
        self.party = party
        self._thinking = False
        super().__init__(server, nickname, party.address)

    def noticed(self):
        if not self._thinking:
            self._thinking = True
            self.world.after(self.rng.randrange(1500 if self.rng.random() < 0.1 else 200), self._act)

    def _act(self):
        self._thinking = False
        if not self.welcomed or self.unanswered:
            return
        if self.room is None and self.party.code is None and self is not self.party.host:
            self.noticed()
        elif body := self.decide():
            self.command(body)


class Watcher(Visitor):
    def decide(self):
        return None if self.room else {"Watch": self.party.code}


class Guest(Visitor):
    def decide(self):
        party, room, rng = self.party, self.room, self.rng
        if room is None:
            return {"JoinLobby": party.code} if party.code else "CreateLobby"
        party.code = room["code"]
        if room["you"] == room["leader"] and room["phase"] == "waiting" and bots_in(room) > party.bots:
            return "RemoveBot"  # A page that was reloaded while asking for one asked again, under a new id.
        if played_enough(room):
            return None
        if rng.random() < 0.02:
            return {"Say": {"text": f"{REMARK} {rng.getrandbits(64)}"}}
        return self._play(room, room["game"]) if room["phase"] == "playing" else self._get_ready(room)

    def _get_ready(self, room):
        party, seats = self.party, room["seats"]
        if room["you"] != room["leader"]:
            return "PlayAgain" if any(seat["name"] == room["you"] and not seat["ready"] for seat in seats) else None
        if not room["settings"]["deck"]:  # One is always given, so it shows that the room has been set up.
            return {"Configure": party.settings}
        if bots_in(room) < party.bots:
            return {"AddBot": {"level": self.rng.choice(("easy", "medium"))}}
        if len(seats) < party.size or room["rematch"]:
            return None
        return "StartGame" if all(seat["ready"] for seat in seats) and self.rng.random() < 0.5 else "PlayAgain"

    def _play(self, room, game):
        rng, host = self.rng, self.party.host
        if not game["legal"]["ranks"]:
            return None
        # With the host seated for the last game, the room can't close behind a leaver, who soon takes the seat back.
        hosted = game["number"] == GAMES_EACH and any(player["name"] == host.nickname for player in game["players"])
        if hosted and self is not host and rng.random() < 0.02:
            return "LeaveLobby"
        if room["you"] == room["leader"] and rng.random() < 0.003:
            return "LastRound"
        return generate.legal_ask(rng, game)
