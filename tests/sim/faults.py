"""Plants a bug at each call in turn while one room or tournament is handled, and checks that all else plays on.

A bug strikes either once, or every time that its function is given that room, restarts included. The tests take each
place that a function is called from, and `python -m tests.sim.faults` takes every single call.
"""

import inspect
import logging
import sys
from collections import Counter
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from lobby.core import messages
from lobby.core.room.state import Room
from lobby.core.room.transaction import Transaction
from lobby.core.state import LobbyState
from lobby.core.tournament import rounds
from lobby.core.tournament.state import Tournament
from lobby.storage.journal.batch import SNAPSHOT_EVERY
from lobby.storage.journal.commit_loop import CommitLoop
from lobby.storage.journal.formats import Stored
from tests.sim import invariants
from tests.sim.tournament_invariants import check_tournaments
from tests.support.server import ROOT
from tests.support.table import NO_CATCH, Table
from tests.support.tournament import Lesson

SOURCE = (str(ROOT / "lobby"), str(ROOT / "game"))
GUARDS = {inspect.unwrap(guard).__code__ for guard in (LobbyState.transaction, rounds.guarded, CommitLoop._adopt)}
"""They can't catch a failure to enter them, so the worker recovers from the journal instead."""


class Planted(Exception):
    pass


class Call(NamedTuple):
    number: int
    function: object
    place: tuple
    in_a_room: bool
    """It, or a function that led to it, was given the room."""
    given_the_room: bool


class Scene:
    """Bystanders in each dialect and in a tournament, and a victim, for which `act` is done with the bug planted."""

    def __init__(self, prepare):
        self.table = table = Table(thinking_min_ms=0, thinking_max_ms=0)
        self.friends, self.lesson = table.game(), Lesson(table, 2)
        self.lesson.order("StartRound")
        self.terminals = table.terminal(), table.terminal()
        self.terminals[1].say({"JoinLobby": self.terminals[0].create()}), self.terminals[0].say("StartGame")
        table.wait(2)
        self.bystanders = set(table.store.rooms)
        self.act = prepare(table)

    def is_victim(self, value):
        return code_of(value) not in (None, *self.bystanders)

    def is_bystander(self, value):
        return code_of(value) in self.bystanders

    def check_that_the_others_play_on(self, *, terminals):
        table = self.table
        assert self.bystanders.isdisjoint(table.store.quarantined)
        for players in (self.friends, self.lesson.entrants, *[self.terminals] * terminals):
            assert not any(player.bodies("HangUp") for player in players)
            next(player for player in players if player.to_move).ask_anything()

    def restart(self):
        self.table.restart()
        for guest in (*self.friends, *self.lesson.entrants):
            guest.connect()


def code_of(value):
    value = vars(value).get("room") if isinstance(value, Transaction) else value
    return value.code if isinstance(value, Room | Tournament | Stored) else None


def arguments(frame):
    code = frame.f_code
    return [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]


@contextmanager
def tracing(on_call):
    def trace(frame, event, argument):
        code = frame.f_code
        resumed = frame.f_lineno != code.co_firstlineno  # A generator.
        if code.co_filename.startswith(SOURCE) and not (resumed or code.co_name.startswith("<")):
            on_call(frame)

    before = sys.gettrace()
    sys.setprofile(lambda *event: sys.gettrace() or sys.settrace(trace))  # Python stops tracing when a tracer raises.
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.setprofile(None)
        sys.settrace(before)


def calls_in(prepare):
    """All those that the act makes, but for any that handle a bystander."""
    Scene(prepare).act()  # A function that is cached is called only the first time, which would shift the numbers.
    scene, calls, numbers = Scene(prepare), [], count()

    def note(frame):
        number, given, caller = next(numbers), [], frame
        while caller.f_code.co_filename != __file__:
            given += arguments(caller) if caller.f_code.co_filename.startswith(SOURCE) else ()
            caller = caller.f_back
        if not any(map(scene.is_bystander, given)):
            place = frame.f_code, frame.f_back.f_code, frame.f_back.f_lineno
            in_a_room = any(map(scene.is_victim, given)) and frame.f_code not in GUARDS
            directly = in_a_room and any(map(scene.is_victim, arguments(frame)))
            calls.append(Call(number, frame.f_code, place, in_a_room, directly))

    with tracing(note):
        scene.act()
    return calls


def strike_once(prepare, call):
    scene, numbers, struck = Scene(prepare), count(), []

    def strike(frame):
        if next(numbers) == call.number and frame.f_code is call.function:
            struck.append(call)
            raise Planted

    try:
        with tracing(strike):
            scene.act()
    except Planted:
        assert not call.in_a_room, "a bug in one room stopped the round"
        outcome = "recovered"
    else:
        outcome = "quarantined" if scene.table.store.quarantined else "carried on"
        if call.in_a_room and prepare is not recovery:
            scene.check_that_the_others_play_on(terminals=True)
            _check_what_is_left(scene.table)
    assert struck, "the calls differ from run to run"
    scene.restart()
    scene.check_that_the_others_play_on(terminals=False)
    _check_what_is_left(scene.table)
    return outcome


def strike_always(prepare, call):
    scene = Scene(prepare)

    def strike(frame):
        if frame.f_code is call.function and any(map(scene.is_victim, arguments(frame))):
            raise Planted

    with tracing(strike):
        scene.act()
        if prepare is not recovery:
            scene.check_that_the_others_play_on(terminals=True)
        scene.restart()
        scene.check_that_the_others_play_on(terminals=False)
    _check_what_is_left(scene.table)
    return "struck always"


def _check_what_is_left(table):
    state = table.state
    for room in state.directory.rooms.values():
        invariants.check_journal(room, table.store)
    invariants.check_indexes(state, table.store)
    check_tournaments(state, table.store, against_the_archive=False)


# Two entrants can't help meeting again, so seating would try all its swaps, traced, for every bug that is planted.
@patch("lobby.core.tournament.seating.SWAPS_TRIED", 10)
def try_every_bug(prepare, *, every_call=False):
    calls, tally = calls_in(prepare), Counter()
    once = calls if every_call else {call.place: call for call in reversed(calls)}.values()
    always = {call.function: call for call in calls if call.given_the_room}.values()
    for strike, chosen in ((strike_once, once), (strike_always, always)):
        for call in chosen:
            try:
                tally[strike(prepare, call)] += 1
            except Exception as error:
                error.add_note(f"{strike.__name__} in {prepare.__name__}: call {call.number}, {call.place}")
                raise
    return tally


# Each of these prepares a victim, and returns the act.


def new_room(table):
    request = table.guest("Ana").request({"PlayComputer": {"bots": 1}})
    return lambda: table.submit(request)


def last_ask(table):
    """It ends a game in a kept, listed room, and is due a snapshot."""
    ana, ben = table.game(deck=NO_CATCH, kept=True, listed=True)
    ana.must("LastRound"), ana.must(ana.hook("Ben", "2"))
    while table.state.room_of(ana.player).entries % SNAPSHOT_EVERY[Room]:
        ana.must({"Configure": {}})
    request = ben.request(ben.hook("Ana", "5"))
    return lambda: table.submit(request)


def leaving_and_a_timer(table):
    """Ana's stand-in asks at once."""
    ana, ben, _ = table.game(3, deck=NO_CATCH)
    inputs = ana.request("LeaveLobby"), messages.Disconnect(ben.socket)
    return lambda: table.submit(*inputs)


def next_round(table):
    lesson = Lesson(table, 2, round_seconds=600)
    lesson.order("StartRound")
    inputs = [lesson.organiser.request(body) for body in ("EndRound", "StartRound", {"Kick": "Pupil 0"})]
    table.now += 1000  # So that its frames are due.
    return lambda: table.submit(*inputs)


def recovery(table):
    ana, _ = table.game(kept=True)
    ana.ask_anything()
    Lesson(table, 2, round_seconds=600).order("StartRound")
    table.store.rooms[ana.code] = table.store.rooms[ana.code]._replace(format=2)
    return table.restart


SCENES = (new_room, last_ask, leaving_and_a_timer, next_round, recovery)

if __name__ == "__main__":
    logging.disable()
    for prepare in SCENES:
        print(prepare.__name__, dict(try_every_bug(prepare, every_call=True)), flush=True)
