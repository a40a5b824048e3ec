"""An organiser and pupils who want to finish a tournament. Each acts on what their own client shows, however stale."""

from tests.sim import generate
from tests.sim.client import Client

INTERVENTIONS = ("Pause", "LastRound", "EndRound", "Watch", "Kick", "Rename", "CountRound")


class Classroom:
    def __init__(self, server):
        rng = server.rng
        self.code = None
        self.options = generate.tournament_options(rng, locked=[False], rounds=[2, 3], **generate.maybe_a_lesson(rng))
        self.organiser = Organiser(server, self, "Teacher")
        self.clients = [self.organiser, *(Pupil(server, self, n) for n in range(rng.randint(2, 9)))]

    @property
    def done(self):
        return self.organiser.tournament and self.organiser.tournament["phase"] == "finished"


class Member(Client):
    def __init__(self, server, classroom, nickname, token=None):
        self.classroom = classroom
        super().__init__(server, nickname, "school", token)
        self.world.after(self.rng.choice((0, 0, 0, 10_000)), self._act)

    def _act(self):
        if not self.classroom.done:
            if self.welcomed and not self.unanswered and (body := self.decide()):
                self.command(body)
            self.world.after(self.rng.randrange(400), self._act)


class Organiser(Member):
    def decide(self):
        view, rng = self.tournament, self.rng
        if view is None:
            return None if self.classroom.code else {"CreateTournament": self.classroom.options}
        self.classroom.code = view["code"]
        if view["paused"]:
            return "Resume" if rng.random() < 0.2 else None
        if view["phase"] == "waiting":
            return "StartRound" if rng.random() < 0.1 else None
        seated = {name for table in view["tables"] for name in table["players"]}
        if any(row["present"] and row["name"] not in seated for row in view["standings"]) and rng.random() < 0.1:
            return "SeatLatecomers"
        if view["phase"] == "playing" and rng.random() < 0.02:
            names, codes = [row["name"] for row in view["standings"]], [table["code"] for table in view["tables"]]
            # Of two pupils who are merged only one is in at a time, and a round needs two.
            chosen = rng.choice(INTERVENTIONS + ("MergeEntrants",) * 3 * (len(names) > 3))
            return generate.command(rng, chosen, name=names, into=names, code=codes)
        return None


class Pupil(Member):
    def __init__(self, server, classroom, number):
        token = f"entrant-{number}"
        if school_class := classroom.options["school_class"]:
            server.pupils[token] = {"pupil": 100 + number, "school_class": school_class}
        super().__init__(server, classroom, f"Pupil {number}", token)

    def decide(self):
        if self.tournament is None:
            return self.classroom.code and {"JoinLobby": self.classroom.code}
        if self.room and (game := self.room["game"])["legal"]["ranks"]:
            gives_up = self.rng.random() < 0.02
            return self.rng.choice(("LeaveLobby", "Forfeit")) if gives_up else generate.legal_ask(self.rng, game)
        return None
