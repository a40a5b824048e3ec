"""`python -m benchmarks.core`: what each optimisation in the worker's core saves, with no sockets and no database.

The same games are played with everything on and with each optimisation off, in turn, several times over.
"""

import gc
import time
from contextlib import nullcontext
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.markdown import heading, row
from benchmarks.optimisations import compare
from game import view
from lobby.core import messages
from lobby.core.room import projection
from lobby.core.room.audience import Audience
from lobby.core.room.history import History
from lobby.protocol import commands
from lobby.protocol.classic import codec as classic
from lobby.protocol.framing import encoded
from lobby.realtime.bus import envelopes
from tests.support.table import Table

TABLES, ROUNDS = 40, 8


class Workload(NamedTuple):
    switches: dict
    people: int = 4
    hard_bots: int = 0
    classic: bool = False


def whole_views(audience, tx, sockets, *, newcomers=(), asker=None):
    whole = {
        socket: [encoded("Update", projection.catching_up(tx.room, tx.policy, member, tx.seq_before))]
        for player, member in audience.people.items()
        for socket in sockets.get(player, ())
    }
    return messages.Broadcast(tx.room.code, b"", {}, whole, asker)


def observing_afresh(observer, seat_view):
    fresh = observer(seat_view.rules, len(seat_view.card_counts))
    for seen in seat_view.history:
        fresh.see(seen)
    return fresh


def forgetting_old_events(history):
    del history.recent[:-256]


WORKLOADS = {
    "Four people": Workload(
        {
            "The short path": lambda: patch.object(Audience, "outlasts", lambda *_: False),
            "Frames spliced from parts": lambda: patch.object(Audience, "broadcast", whole_views),
            "Older events compressed": lambda: patch.object(History, "compact", forgetting_old_events),
        }
    ),
    "Four classic clients": Workload(
        {"Books kept encoded": lambda: patch.object(classic, "book", classic.book.__wrapped__)}, classic=True
    ),
    "One person and three hard bots": Workload(
        {
            "A bot's knowledge kept between asks": lambda: patch.object(
                view.Observer, "of", classmethod(observing_afresh)
            ),
        },
        people=1,
        hard_bots=3,
    ),
}


async def encode_for_redis(deliveries):
    for link, share in envelopes.split_by_link(deliveries).items():
        envelopes.FromWorker(link, 1, 1, share).pack()


def seated(table, workload):
    leader, *others = players = [
        table.terminal() if workload.classic else table.guest() for _ in range(workload.people)
    ]
    table.submit(leader.request("CreateLobby"))
    room = table.state.room_of(leader.player)
    table.submit(*(each.request({"JoinLobby": room.code}) for each in others))
    table.submit(*(leader.request({"AddBot": {"level": "hard"}}) for _ in range(workload.hard_bots)))
    table.submit(leader.request("StartGame"))
    return room, players


def play(workload):
    """CPU a move, in µs."""
    table, rng = Table(thinking_min_ms=0, thinking_max_ms=0, address_limits=False), Random(0)
    rooms = [seated(table, workload) for _ in range(TABLES)]
    table.commit_loop._publish = encode_for_redis
    before, spent = sum(len(room.match.game.moves) for room, _ in rooms), 0.0
    while running := [(room.running, players) for room, players in rooms if room.running]:
        asks = []
        for match, players in running:
            if (game := match.game).active < len(players):
                target, rank = rng.choice(view.seat_view(game, game.active, since=len(game.events)).legal_asks())
                ask, turn = commands.Hook(match.names[target], rank, 1, len(game.moves)), str(len(game.moves))
                asks.append(messages.Request(players[game.active].socket, ask, None if workload.classic else turn))
        began = time.process_time()
        table.submit(*asks)
        spent += time.process_time() - began
    moves = sum(len(room.match.game.moves) for room, _ in rooms) - before
    return spent / moves * 1e6


def main():
    gc.disable()  # As in the worker, which collects by the clock.
    for title, workload in WORKLOADS.items():
        switches = {"Nothing": nullcontext} | workload.switches
        cpu = {name: [] for name in switches}
        for _ in range(ROUNDS):
            for name, switch in switches.items():
                with switch():
                    cpu[name].append(play(workload))
                gc.collect()
        heading(f"{title}, means of {ROUNDS} rounds", "Optimisation", "µs a move without", "With", "Saves")
        for name in workload.switches:
            row(name, *compare(cpu[name], cpu["Nothing"]))


if __name__ == "__main__":
    main()
