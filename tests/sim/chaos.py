"""Whole games in many rooms through a storm of faults, and then a calm in which everything must come right.

`python -m tests.sim.chaos SEED` repeats one run, and prints its tally and the digest of its frames.
"""

import logging
import sys
from collections import Counter
from random import Random

from game.record import positions, record_of
from lobby.core.limits import Policy
from lobby.protocol.commands import Asking, Body, Say
from tests.sim import generate, invariants
from tests.sim.classroom import Classroom
from tests.sim.client import Client
from tests.sim.crowd import Crowd
from tests.sim.homework_club import HomeworkClub
from tests.sim.ledger import common
from tests.sim.network import Server
from tests.sim.party import GAMES_EACH, REMARK, Party
from tests.sim.tournament_invariants import check_tournaments, view_of
from tests.sim.world import World

ROOMS = 10
LONGEST_STORM_MS = 600_000
CROWD_CALM_MS = 60_000
"""The crowd plays on for this long after the storm, since a classic player's game outlives no crash."""
LONGEST_CALM_MS = 1_800_000
"""Half the idle limit, so no game counts as finished because its room was closed."""


class Run:
    def __init__(self, seed, rooms=ROOMS):
        self.world, self.rng = World(), Random(seed)
        # Every party must get a room, and keep it until its games are over.
        lasting = (
            "max_rooms",
            "max_sleeping_rooms",
            "idle_ms",
            "game_wait_ms",
            "kept_ms",
            "tournament_ms",
            "max_tournaments",
            *generate.RESTRICTIONS,
        )
        policy = Policy(**generate.policy(self.rng) | {name: getattr(Policy, name) for name in lasting})
        self.server = Server(self.world, self.rng, policy)
        self.ledger, self.tally = self.server.auditor.ledger, self.server.tally
        self.parties = [Party(self.server) for _ in range(rooms)]
        self.classroom, self.club, self.crowd = Classroom(self.server), HomeworkClub(self.server), Crowd(self.server)
        groups = (*self.parties, self.classroom, self.club, self.crowd)
        self.clients = [client for group in groups for client in group.clients]
        self._stormy = True

    def play(self):
        self._storm()
        self._heal()
        self._check_views()
        self._check_games()
        self._check_chat()
        return self

    def _storm(self):
        self.server.fault_rate = self.rng.choice((0.01, 0.04, 0.1))
        self.world.after(self.rng.randrange(8000), self._crash)
        self._every(2000, 20_000, self._break_the_store)
        self._every(0, 2000, self._disturb_someone)
        most = len(self.parties) * GAMES_EACH * 0.7
        for _ in range(LONGEST_STORM_MS // 1000):
            self.world.run(1000)
            if self.server.process.serving and self.server.process.task.idle:
                check_tournaments(self.server.process.commit_loop.manager.state, self.ledger)
            codes = {party.code for party in self.parties}
            if sum(finished.code in codes for finished in self.ledger.finished) >= most:
                return

    def _heal(self):
        self._stormy, self.server.fault_rate = False, 0
        self.world.run(CROWD_CALM_MS)
        self.crowd.active = False
        for _ in range(LONGEST_CALM_MS // 1000):
            self.world.run(1000)
            if self._at_rest():
                self.world.run(15_000)  # For the last dead sockets to be noticed, and frames to land.
                if self._at_rest():
                    return
        raise AssertionError(f"never finished: {[party.code for party in self.parties if not party.done]}")

    def _at_rest(self):
        finished = all(group.done for group in (*self.parties, self.classroom, self.club))
        return finished and all(client.settled for client in self.clients) and self.server.quiet

    def _every(self, least_ms, most_ms, trouble):
        def strike():
            if self._stormy:
                trouble()
                self._every(least_ms, most_ms, trouble)

        self.world.after(self.rng.randrange(least_ms, most_ms), strike)

    def _crash(self):
        if self._stormy:
            self.server.crash()
            self.world.after(self.rng.choice((10, 300, 300, 1000, 1000, 8000)), self._restart)

    def _restart(self):
        """Recovery itself is a fair target, so one new process in five is killed at once."""
        self.server.start()
        self.world.after(self.rng.randrange(80) if self.rng.random() < 0.2 else self.rng.randrange(8000), self._crash)

    def _break_the_store(self):
        disk = self.server.disk
        if self.rng.random() < 0.5:
            self.tally["commits stored but reported failed"] += 1
            disk.false_alarms += 1
        else:
            self.tally["store outages"] += 1
            disk.down = True
            self.world.after(self.rng.randrange(3000), setattr, disk, "down", False)

    def _disturb_someone(self):
        client = self.rng.choice(self.clients)
        what = self.rng.choices(("sleeps", "reloads", "second tabs"), (6, 3, 1))[0]
        self.tally[what] += 1
        if what == "sleeps":
            client.sleep(self.rng.randrange(20_000))
        elif what == "reloads":
            client.reload()
        elif client.token:
            self.clients.append(Client(self.server, client.nickname, client.address, client.token))

    def _check_views(self):
        state = self.server.process.commit_loop.manager.state
        invariants.check_lobby(state, self.ledger)
        check_tournaments(state, self.ledger)
        self.tally["tournament rounds"] = sum(len(each.results.rounds) for each in self.ledger.results.values())
        for room in state.directory.rooms.values():
            invariants.check_room(room)
            invariants.check_journal(room, self.ledger)
        for client in self.clients:
            assert client.room == invariants.view_for(client.token, state), f"{client.nickname} sees another room"
            assert client.tournament == view_of(client.token, state), f"{client.nickname} sees other standings"
            if client.room is None:
                continue
            stored = self.ledger.events[client.code]
            recent = client.events[-100:]  # After a gap, the oldest are only the chat.
            assert recent
            assert list(map(common, recent)) == stored[-len(recent) :], f"{client.nickname} has other events"

    def _check_games(self):
        """Each stored game obeys the rules, and in the parties' rooms people's moves are their acknowledged asks."""
        whose = {client.token: (party.code, client.nickname) for party in self.parties for client in party.clients}
        acknowledged = Counter(
            (*whose[player], ask.game, ask.turn, ask.target_name, ask.rank)
            for player, ask in self._accepted(Asking)
            if player in whose and getattr(ask, "text", "") != generate.WRONG_ANSWER
        )
        played, codes = Counter(), {party.code for party in self.parties}
        for finished in self.ledger.finished:
            match, names = finished.match, finished.match.names
            for position in positions(record_of(match.game, names)):
                invariants.check_game(position)
            for turn, move in enumerate(match.game.moves):
                if turn not in match.automatic and finished.code in codes:
                    played[finished.code, names[move.asker], match.number, turn, names[move.target], move.rank] += 1
            self.tally.update({"games": 1, f"ended by {match.game.ending}": 1})
        assert acknowledged == played
        asks = [event for events in self.ledger.events.values() for event in events if event["type"] == "asked"]
        self.tally.update(f"asks by {ask['automatic'] or 'people'}" for ask in asks)
        self.tally.update(f"answers in {'homework' if each.homework else 'a lesson'}" for each in self.ledger.answers)
        self.tally.update(f"accepted {type(command).__name__}" for _, command in self._accepted(Body))

    def _check_chat(self):
        """Unlike an ask, a remark names no turn: only its id keeps it from being made twice."""
        said = [event["text"] for events in self.ledger.events.values() for event in events if event["type"] == "said"]
        accepted = [remark.text for _, remark in self._accepted(Say)]
        said, accepted = ([text for text in texts if text.startswith(REMARK)] for texts in (said, accepted))
        assert sorted(said) == sorted(accepted)
        self.tally["remarks"] = len(said)

    def _accepted(self, kind):
        commands = self.server.auditor.commands
        accepted = (key for key, refusal in self.ledger.verdicts.items() if refusal is None)
        return [(key[0], commands[key]) for key in accepted if isinstance(commands[key], kind)]


if __name__ == "__main__":
    logging.disable()
    run = Run(*map(int, sys.argv[1:])).play()
    print(dict(sorted(run.tally.items())), run.server.digest.hexdigest(), sep="\n")
