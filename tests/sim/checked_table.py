"""A `Table` that checks every invariant after every input and every timer."""

from lobby.core import messages
from lobby.protocol.commands import Practising
from lobby.protocol.text import read_code
from lobby.storage.journal import formats
from tests.sim import invariants
from tests.sim.audit import Auditor, frames_in
from tests.sim.tournament_invariants import check_tournaments
from tests.support.table import Table


class CheckedTable(Table):
    def __init__(self, seed, **policy):
        self.auditor = Auditor()
        self.guests, self.terminals = [], []
        """Those who are connected."""
        self._dumps, self._standings, self._promised_until = {}, {}, {}
        self._told = set()
        super().__init__(seed, self.auditor.ledger, **policy)

    @property
    def rooms(self):
        return self.state.directory.rooms

    def restart(self, down_seconds=0):
        self.guests, self.terminals = [], []
        self.auditor.restarted()
        super().restart(down_seconds)
        self._check_rooms()

    def submit(self, *inputs):
        """One input, or none to let timers fire. A room's that are already due go first, so that blame is clear."""
        while inputs and (alarm := self.state.alarms.next()) is not None and alarm <= self.now:
            self.submit()
        if not inputs:
            super().submit()
            if self._told or self._entries() != self._entries_checked:
                self._check_rooms()
            return
        (message,) = inputs
        self.auditor.heard(message)
        if isinstance(message, messages.Call) and isinstance(message.procedure, messages.CloseRoom):
            self._promised_until.pop(message.procedure.code, None)
        concerned, members_before = self._rooms_concerned(message), dict(self.state.sessions.room_by_player)
        erases_a_pupil = isinstance(message, messages.Call) and getattr(message.procedure, "pupil", 0)
        for code in concerned if erases_a_pupil else ():
            self._promised_until.pop(code, None)
        refusals, open_before = self.state.refusals.total(), set(self._dumps)
        unpromised = (room for room in self.rooms.values() if not (room.promise or room.tournament))
        deserted = {room.code for room in unpromised if all(member.lapsed for member in room.humans)}
        tables, members = set(self.state.directory.tables.rooms), set(self.state.sessions.tournament_by_player)
        # A tournament's commands, a member's arrival and a table's end can each act on all its tables.
        in_a_tournament = bool(self.state.directory.tournaments)
        command = getattr(message, "command", None)
        session = command and self.state.sessions.by_socket.get(message.socket)
        if session and isinstance(command, Practising):  # It takes the place of their last game of practice.
            pupil, player = session.person.pupil, session.person.player
            own = (room for room in self.rooms.values() if room.practice)
            deserted |= {room.code for room in own if player in room.people or room.pupil == pupil != 0}
        super().submit(message)
        told, changed = self._told, self._check_rooms(session and session.person.player, command)
        opened = self.rooms.keys() - open_before
        evicted = deserted - self.rooms.keys() if opened else set()  # By an address that was at its limit.
        changed -= tables | self.state.directory.tables.rooms.keys() if in_a_tournament else set()
        assert changed <= concerned | opened | evicted, "a command changes no other room"
        assert erases_a_pupil or len(changed - evicted) <= 1 >= len(evicted)
        if self.state.refusals.total() > refusals:
            assert not changed, "a refused command changes nothing"
        room_by_player = [*members_before.items(), *self.state.sessions.room_by_player.items()]
        inside = {player for player, code in room_by_player if code in changed}
        inside |= members | self.state.sessions.tournament_by_player.keys()
        for socket in told - {getattr(message, "socket", None)}:
            session = self.state.sessions.by_socket.get(socket)
            assert session is None or session.person.player in inside, "a reply reaches only its addressee"

    def fire_all_that_is_due(self):
        """Before a query. A round that is due would close its tables between the answer and the check of it."""
        while (alarm := self.commit_loop.manager.next_alarm()) is not None and alarm <= self.now:
            self.submit()

    def check_clients(self):
        """Each client has been told enough to know where it stands."""
        for guest in self.guests:
            assert guest.room == invariants.view_for(guest.player, self.state) or self._awaits_a_table(guest.player)
        for terminal in self.terminals:
            room = self.state.room_of(terminal.name)
            assert terminal.playing == bool(room and room.running)
            if terminal.playing:
                _check_snapshot(terminal.snapshot, room.match, room[terminal.name].seat)
            else:
                assert _roster(terminal) == (room and (room.leader, [member.name for member in room.seats]))
        sockets = self.state.sessions.by_socket
        assert sockets.keys() == {client.socket for client in (*self.guests, *self.terminals)}
        grouped = {(socket, code) for code, group in self.groups.items() for socket in group if socket in sockets}
        places = {
            (socket, self.state.sessions.room_by_player.get(each.person.player)) for socket, each in sockets.items()
        }
        assert grouped == {(socket, code) for socket, code in places if code}, "a socket is in its room's group alone"

    def _awaits_a_table(self, player):
        tournament = self.state.tournament_of(player)
        tables = tournament.playing.tables if tournament and tournament.playing else ()
        return any(player in table.players and not (table.code or table.done) for table in tables)

    def _check_rooms(self, sender=None, command=None):
        """Returns the codes of those that have changed."""
        dumps = {code: formats.dump(room) for code, room in self.rooms.items()}
        changed = {code for code, _ in dumps.items() ^ self._dumps.items()}
        self._check_promises()
        self._dumps, self._told, self._entries_checked = dumps, set(), self._entries()
        for code in sorted(changed & dumps.keys()):
            invariants.check_room(self.rooms[code])
            invariants.check_journal(self.rooms[code], self.store)
            if code in self._standings:
                invariants.check_change(self._standings[code], self.rooms[code], sender, command)
        self._standings = {code: invariants.standing(room) for code, room in self.rooms.items()}
        invariants.check_lobby(self.state, self.store)
        check_tournaments(self.state, self.store)
        return changed

    def _check_promises(self):
        """Only time or admin ends what was promised to last, and nobody is in."""
        open_now = self.rooms | self.state.directory.tournaments
        for code, until in self._promised_until.items():
            assert code in open_now or self.now >= until, "something that was promised to last is closed early"
        self._promised_until = {
            room.code: room.active_at + (self.policy.kept_ms if room.kept else self.policy.game_wait_ms)
            for room in self.rooms.values()
            if room.asleep
        } | {
            each.code: each.active_at + self.policy.tournament_ms
            for each in self.state.directory.tournaments.values()
            if each.lasts and (each.options.name or each.entrants) and each.phase != "finished"
        }

    def _entries(self):
        return {code: each.entries for code, each in (self.rooms | self.state.directory.tournaments).items()}

    def _rooms_concerned(self, message):
        match message:
            case messages.Request(command=command) if hasattr(command, "code"):
                return {read_code(command.code)}
            case messages.Call(_, messages.CloseRoom(code)):
                return {code}
            case messages.Call(_, messages.Erase(pupil=pupil)) if pupil:
                rooms = self.rooms.values()
                return {room.code for room in rooms if any(m.person and m.person.pupil == pupil for m in room.records)}
            case messages.Call(_, messages.Erase(players)):
                return {room.code for each in players.items() for room in self.state.rooms_knowing(*each)}
            case messages.Greet(person=person):
                player = person.player
            case messages.Call(_, procedure):
                player = procedure.player if isinstance(procedure, messages.Expel) else None
            case _:
                session = self.state.sessions.by_socket.get(message.socket)
                player = session and session.person.player
        return {self.state.sessions.room_by_player.get(player)}

    async def _publish(self, deliveries):
        self.auditor.published(deliveries)
        self._told |= {socket for socket, _ in frames_in(deliveries)}
        await super()._publish(deliveries)


def _roster(terminal):
    """The leader and players that a classic client shows, or None if it is at its menu."""
    for frame in reversed(terminal.frames):
        name, body = (frame, None) if isinstance(frame, str) else next(iter(frame.items()))
        if name in ("LobbyJoined", "LobbyUpdated"):
            players = [each["name"] for player in body["players"] for each in player.values()]
            return (body["leader"], players) if terminal.name in players else None
        if name in ("LobbyLeft", "GameResult", "GameAborted"):
            break
    return None


def _check_snapshot(snapshot, match, seat):
    game = match.game
    own = [card["suit"][0] for group in snapshot["hand_state"]["hand"]["books"] for card in group["cards"]]
    assert own == [card[1] for card in game.hands[seat]]
    others = [(match.names[other], len(game.hands[other])) for other in game.seats if other != seat]
    assert [(each["name"], each["card_count"]) for each in snapshot["opponents"]] == others
    assert (snapshot["active_player"], snapshot["deck_size"]) == (match.names[game.active], len(game.pond))
