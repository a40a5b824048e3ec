"""Pupils who want to finish some games of homework and practice, some from two tabs that both play."""

from tests.sim import generate
from tests.sim.client import Client
from tests.support.homework import CLASS, HOMEWORK

PUPILS = 2
GAMES_EACH = 3


class HomeworkClub:
    def __init__(self, server):
        self.clients = [Tab(server, number) for number in (*range(1, PUPILS + 1), 1)]

    @property
    def done(self):
        return all(tab.done for tab in self.clients)


class Tab(Client):
    def __init__(self, server, pupil):
        server.pupils[token := f"pupil-{pupil}"] = {"pupil": pupil, "school_class": CLASS}
        super().__init__(server, "Fox", "school", token)
        self._act()

    @property
    def done(self):
        return self._between_games and self.room["game"]["number"] >= GAMES_EACH

    @property
    def _between_games(self):
        return self.room is not None and self.room["game"]["result"] and not self.room["practice"]["questions"]

    def _act(self):
        if self.welcomed and not self.unanswered and not self.done and (body := self._decide()):
            self.command(body)
        self.world.after(self.rng.randrange(600), self._act)

    def _decide(self):
        room, rng = self.room, self.rng
        if room is None or self._between_games:
            if room and room["practice"]["homework"] and room["game"]["missed"]:
                return "Practise"
            return {"PlayHomework": rng.choice(list(HOMEWORK))}
        if room["practice"]["questions"]:
            return generate.closing_answer(rng, room)
        return generate.legal_ask(rng, room["game"]) if room["game"]["legal"]["ranks"] else None
