"""Swarm testing: each seed switches on only a few commands and disturbances, so that rare sequences become common.

Arguments come from the live state, such as the secret that is on offer or a name that was banned. In some runs the
fixed limits are tiny, so that a handful of people reach them. `python -m tests.sim.swarm SEED` repeats and prints one.
"""

import sys
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from lobby.core.rate_limit import Rate
from lobby.protocol.commands import Entering, Practising
from lobby.protocol.framing import COMMANDS
from tests.sim import generate
from tests.sim.crowd import FOR_AN_ORGANISER
from tests.sim.machine import LEADERS_ONLY, MOST_CLIENTS, Lobby
from tests.support.table import Guest

STEPS = 150
PREREQUISITES = {
    "Unban": ["Ban", "JoinLobby"],
    "Ban": ["JoinLobby"],
    "Kick": ["JoinLobby", "Rejoin"],
    "Resume": ["Pause"],
    "Rejoin": ["Watch", "JoinLobby"],
    "Configure": ["JoinLobby"],
    "Rename": ["JoinLobby"],
    "ConfigureTournament": ["StartRound", "EndRound"],
    "RemoveBot": ["AddBot"],
    "WatchWithKey": ["Configure", "LeaveLobby"],
    "SeatLatecomers": ["StartRound", "JoinLobby"],
    "EndRound": ["StartRound"],
    "Practise": ["Answer"],
    "Forfeit": ["StartRound"],
    "CountRound": ["StartRound", "EndRound"],
    "MergeEntrants": ["StartRound", "EndRound", "JoinLobby"],
} | {
    name: ["LeaveLobby"]
    for name in ("CreateLobby", "PlayComputer", "CreateTournament", "JoinLobby", "AskForSeat", "Watch", "Organise")
}
"""Without these, a command would always be refused."""
TINY_LIMITS = {
    "lobby.core.room.seating.MAX_WATCHERS": 1,
    "lobby.core.room.facts.MAX_FORMER_MEMBERS": 1,
    "lobby.core.room.history.KEPT_CHAT_LINES": 2,
    "lobby.core.state.CHAT_RATE": Rate(1, 0.5),
    "lobby.core.room.facts.MAX_BANS": 2,
    "lobby.core.tournament.membership.MAX_ENTRANTS": 4,
    "lobby.core.tournament.membership.MAX_ENTRANTS_A_DEVICE": 1,
    "lobby.core.tournament.facts.MAX_BANS": 1,
    "lobby.core.tournament.membership.MAX_STAFF": 1,
    "lobby.core.tournament.rounds.TABLES_AT_ONCE": 1,
    "lobby.core.tournament.feed.MEMBERS_AT_ONCE": 2,
    "lobby.core.directory.FAILED_JOIN_RATE": Rate(2, 1),
    "lobby.core.tournament.feed.WELCOME_RATE": Rate(2, 1),
    "lobby.core.state.PUPIL_DEAL_RATE": Rate(2, 1),
    "lobby.core.state.REWRITE_RATE": Rate(10, 1),
}
DISTURBANCES = {
    "arrive": lambda rng: (rng.randrange(60), rng.random() < 0.2, rng.randrange(60)),
    "open_a_second_tab": lambda rng: (rng.randrange(60),),
    "drop": lambda rng: (rng.randrange(60),),
    "send_again": lambda rng: (rng.randrange(60),),
    "wait": lambda rng: (rng.choice((0.5, 2, 7, 7, 40, 130)),),
    "crash": lambda rng: (rng.choice((0, 5, 500)), rng.randrange(60)),
    "stall": lambda rng: (rng.choice((-300, 6, 500)),),
    "administer": lambda rng: (rng.randrange(8), rng.randrange(60)),
    "open_a_page": lambda rng: (rng.randrange(60), rng.randrange(60)),
    "ask_anyhow": lambda rng: (rng.randrange(60), rng.randrange(60), rng.choice("2345"), "", rng.choice((0, 0, 1))),
    "get_a_game_started": lambda rng: (rng.randrange(60),),
    "do_homework": lambda rng: (rng.randrange(2**32),),
    "ask_legally": lambda rng: (rng.randrange(60), rng.choice((1, 1, 4, 40))),
}
"""Rules of the state machine, each with what makes its arguments."""


class Swarm(Lobby):
    def __init__(self, seed, log=lambda *words: None):
        super().__init__()
        self.seed, self.rng, self._log = seed, Random(seed), log
        self._last_sender, rng = None, self.rng
        chosen = rng.sample(list(COMMANDS), rng.randint(2, 6))
        self.commands = list(chosen)
        for name in self.commands:  # It grows meanwhile.
            self.commands += [needed for needed in PREREQUISITES.get(name, ()) if needed not in self.commands]
        self.disturbances = rng.sample(list(DISTURBANCES), rng.randint(1, 4))
        self.disturbances += ["ask_legally"] * ("SkipToEnd" in self.commands) + ["arrive"] * (
            "SeatLatecomers" in chosen
        )
        self.disturbances += ["do_homework"] * bool({"PlayHomework", "Practise"} & {*chosen})
        self.disturbances += rng.choice(([], [], ["drop", "wait"]))  # It takes both for a grace to run out.
        self.limits = {name: value for name, value in TINY_LIMITS.items() if rng.random() < 0.4}

    def play(self):
        rng = self.rng
        self._log(self.commands, self.disturbances, self.limits)
        with ExitStack() as stack:
            for name, value in self.limits.items():
                stack.enter_context(patch(name, value))
            rooms = [(rng.randrange(60), rng.randrange(60), rng.random() < 0.7) for _ in range(rng.randint(1, 2))]
            self.open_some_rooms(self.seed, rooms)
            if rng.random() < (0.5 if {*self.commands} & {"Organise", *FOR_AN_ORGANISER} else 0.2):
                self.hold_a_tournament(self.seed, rng.randint(2, 7))
                self.commands += rng.choice(([], ["StartRound", "EndRound"]))
            for _ in range(STEPS):
                self._step()
                self.table.check_clients()
            self.teardown()

    def _step(self):
        rng = self.rng
        if self.away and rng.random() < 0.1:
            self.come_back(rng.randrange(60), rng.random() < 0.5)
        elif not any(len(room.humans) > 1 for room in self.table.rooms.values()) and rng.random() < 0.3:
            self._regather()
        elif rng.random() < 0.3 or not self._clients:
            name = rng.choice(self.disturbances)
            if name not in ("arrive", "open_a_second_tab") or len(self._clients) < 2 * MOST_CLIENTS:
                self._log(name, arguments := DISTURBANCES[name](rng))
                getattr(self, name)(*arguments)
        else:
            name = rng.choice(self.commands)
            senders = (rng.random() < 0.9 and self._likely_senders(name)) or self._clients
            # Often the same person again, since many faults need several things of one.
            client = self._last_sender if self._last_sender in senders and rng.random() < 0.5 else rng.choice(senders)
            self._last_sender = client
            if isinstance(client, Guest) or name in generate.CLASSIC_COMMANDS:
                self._send(client, self._live_command(client, name))

    def _regather(self):
        """Or a run in which people can leave would soon have nothing left to do."""
        people = self._outsiders()[:4]
        while len(people) < 4 and len(self._clients) < 2 * MOST_CLIENTS:
            people.append(self._newcomer(self.rng.randrange(60), classic=False))
        if people:
            self._gather(people, self.rng, started=self.rng.random() < 0.8)

    def _outsiders(self):
        state = self.table.state
        once = {client.player: client for client in self._clients}
        return [each for player, each in once.items() if not (state.room_of(player) or state.tournament_of(player))]

    def _watchers(self):
        return [guest for guest in self.table.guests if guest.room and guest.room["you"] not in guest.names]

    def _likely_senders(self, name):
        if issubclass(COMMANDS[name], Entering):
            return self._outsiders() + (self._organisers() if name == "Watch" else self._watchers())
        inside = [guest for guest in self.table.guests if guest.room]
        if issubclass(COMMANDS[name], Practising):
            return self._outsiders() + [guest for guest in inside if guest.room["practice"]]
        if name in LEADERS_ONLY or name in FOR_AN_ORGANISER:
            return self._organisers() + [guest for guest in inside if guest.room["leader"] == guest.room["you"]]
        return inside

    def _send(self, client, body):
        answer = super()._send(client, body)
        self._log(client and client.player, body, answer if isinstance(client, Guest) else "")
        return answer

    def _live_command(self, client, name):
        rng, state = self.rng, self.table.state
        if name == "Configure" and rng.random() < 0.5:  # One setting alone is far more often accepted.
            return {name: dict([rng.choice(list(generate.settings(rng).items()))])}
        if name in ("Hook", "Answer") and client.playing and client.game["legal"]["ranks"]:
            ((sent, ask),) = generate.legal_ask(rng, client.game).items()
            entries = client.game["word_deck"]["entries"] if client.game["word_deck"] else [["no deck"]]
            return {name: ask | {"text": rng.choice(entries)[-1]}} if name == "Answer" else {sent: ask}
        rooms, tournaments = list(state.directory.rooms.values()), list(state.directory.tournaments.values())
        examples = {"code": [each.code for each in (*rooms, *tournaments)] + ["zzzzz"]}
        keys = [(each.code, each.key) for each in tournaments] + [
            (each.code, each.screen_key) for each in (*rooms, *tournaments)
        ]
        if secrets := {"Organise": keys, "WatchWithKey": keys}.get(name):
            code, secret = rng.choice(secrets)
            examples = {"code": [code], "key": [secret] * 9 + ["é"]}
        elif theirs := [room.code for room in rooms if room.record_of(client.player)]:
            examples["code"] += theirs * len(examples["code"])
        examples["code"] += [each.code for each in tournaments if client.player in each.entrants] * len(
            examples["code"]
        )
        named = []
        if tournament := state.tournament_of(client.player):
            named += [*tournament.entrants.values(), *tournament.bans]
        elif room := state.room_of(client.player):
            named += [*room.records, *room.bans]
        if names := [each.name for each in named]:
            to = [*names, *generate.EXAMPLES["to"], *(terminal.name for terminal in self.table.terminals)]
            examples |= {
                "name": names + ["x" * 61] * ("Tournament" in name),
                "target_name": names,
                "into": names,
                "to": to,
            }
        return generate.command(rng, name, seat=self._seats(), **examples)


if __name__ == "__main__":
    Swarm(int(sys.argv[1]), log=print).play()
