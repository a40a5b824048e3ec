"""Who is connected, which room each player is in, and which dialect's frames each socket gets."""

from typing import NamedTuple

from lobby.core.limits import Policy
from lobby.core.messages import Broadcast, Delivery, JoinGroup, LeaveGroup, Send, Socket
from lobby.core.room.classic_projection import ClassicProjection
from lobby.core.room.state import Member, Person, PlayerId, Room
from lobby.core.room.transaction import Transaction
from lobby.core.room.updates import Lasting, Updates, for_leaver
from lobby.protocol import resumable
from lobby.protocol.classic import codec as classic
from lobby.protocol.commands import Command
from lobby.protocol.events import Closed
from lobby.protocol.refusals import Code
from lobby.protocol.settings import Settings
from lobby.protocol.views import Listing


class Session(NamedTuple):
    """One identified socket. A player with several tabs has several."""

    socket: Socket
    person: Person
    nickname: str
    address: str

    def lobby_list(self, rooms: list[Listing]) -> str:
        return resumable.lobby_list(rooms) if self.person.can_resume else classic.lobby_list(rooms)

    def refusal(self, command: Command, code: Code) -> str:
        """For a command that came with no id."""
        return classic.refusal(command, code)

    def new_room_settings(self, policy: Policy) -> Settings:
        return Settings() if self.person.can_resume else classic.room_settings(policy.lobby_max_players)

    def room_failed(self, last_seq: int, *, in_a_game: bool) -> str:
        """Says that a bug has closed their room."""
        if self.person.can_resume:
            return resumable.encode(resumable.Update([Closed(last_seq + 1, "error")], None))
        return classic.sent_to_menu(in_a_game=in_a_game)


class _Roster(NamedTuple):
    """Who has been told that they are in a room, and whether they were told of a running game."""

    players: list[PlayerId]
    in_a_game: bool


_NOBODY = _Roster([], in_a_game=False)


class Sessions:
    def __init__(self) -> None:
        self.by_socket: dict[Socket, Session] = {}
        self.sockets_by_player: dict[PlayerId, list[Socket]] = {}
        self.room_by_player: dict[PlayerId, str] = {}
        """The room's code. A player who is away is still in it."""
        self.tournament_by_player: dict[PlayerId, str] = {}
        self._rosters: dict[str, _Roster] = {}
        self._between_tables: set[PlayerId] = set()
        """Those who haven't been told that their table closed, because their next frame was to show them another."""
        self._lasting: dict[str, Lasting] = {}
        """By the room's code."""
        self._viewers: dict[str, list[tuple[Socket, Member]]] = {}
        """Each socket in a room whose game is running. It is kept from ask to ask, until one opens or closes."""

    def add(self, session: Session) -> None:
        self.by_socket[session.socket] = session
        self.sockets_by_player.setdefault(session.person.player, []).append(session.socket)
        self._forget_viewers(session.person.player)

    def remove(self, socket: Socket) -> None:
        player = self.by_socket.pop(socket).person.player
        self.sockets_by_player[player].remove(socket)
        if not self.sockets_by_player[player]:
            del self.sockets_by_player[player]
        self._forget_viewers(player)

    def deliveries_for(self, tx: Transaction, asker: Socket | None = None) -> list[Delivery]:
        """The frames for everyone who was or now is in the room. It changes only a cache, so it can safely fail."""
        room, before, people = tx.room, tx.people_before, tx.people
        if not tx.only_asks:
            self._lasting.pop(room.code, None)
            self._viewers.pop(room.code, None)
        updates, classic_frames = None, None  # Each is worked out if someone needs it.
        private: dict[Socket, bytes] = {}
        whole: dict[Socket, list[bytes]] = {}
        joins: list[Delivery] = []
        leaves: list[Delivery] = []

        for socket, member in self._viewers_of(room):
            if arrived := not tx.only_asks and self.by_socket[socket].person.player not in before:
                joins.append(JoinGroup(socket, room.code))
            if member.can_resume:
                updates = updates or Updates(room, self.lasting(room, tx.policy), tx.seq_before)
                private[socket] = updates.private(member, arrived=arrived)
            else:
                classic_frames = classic_frames or ClassicProjection(tx)
                whole[socket] = classic_frames.for_member(member, arrived=arrived)

        for player, member in () if people is before else before.items():
            for socket in () if player in people else self.sockets_by_player.get(player, ()):
                leaves.append(LeaveGroup(socket, room.code))
                if player in tx.moving:
                    continue
                if self.by_socket[socket].person.can_resume:
                    whole[socket] = for_leaver(tx, member)
                else:
                    classic_frames = classic_frames or ClassicProjection(tx)
                    whole[socket] = classic_frames.for_leaver(member)
        return [*joins, Broadcast(room.code, updates.public if updates else b"", private, whole, asker), *leaves]

    def lasting(self, room: Room, policy: Policy) -> Lasting:
        """Kept only while a game is running, since anything that happens between games outdates it."""
        lasting = self._lasting.get(room.code)
        if lasting is None:
            lasting = Lasting(room, policy)
            if room.running:
                self._lasting[room.code] = lasting
        return lasting

    def update_room(self, room: Room, moving: frozenset[PlayerId] = frozenset()) -> None:
        """`moving` are those who weren't told if they left. If this fails, it has changed nothing."""
        roster = _Roster(list(room.people), room.running is not None)
        self._between_tables |= moving.intersection(self._remove_roster(room.code).players)
        if roster.players:
            self._rosters[room.code] = roster
            self.room_by_player.update(dict.fromkeys(roster.players, room.code))
            self._between_tables.difference_update(roster.players)

    def close_failed_room(self, code: str, last_seq: int) -> list[Delivery]:
        self._lasting.pop(code, None)
        self._viewers.pop(code, None)
        roster = self._remove_roster(code)
        deliveries: list[Delivery] = []
        for socket in (socket for player in roster.players for socket in self.sockets_by_player.get(player, ())):
            text = self.by_socket[socket].room_failed(last_seq, in_a_game=roster.in_a_game)
            deliveries += Send(socket, text), LeaveGroup(socket, code)
        return deliveries

    def cancel_move(self, player: PlayerId) -> list[Delivery]:
        """No table is coming for this player. If they were waiting for one, tell them that they are in no room."""
        sockets = self.sockets_by_player.get(player, ()) if player in self._between_tables else ()
        self._between_tables.discard(player)
        return [Send(socket, resumable.encode(resumable.Update([], None))) for socket in sockets]

    def _remove_roster(self, code: str) -> _Roster:
        roster = self._rosters.pop(code, _NOBODY)
        for player in roster.players:
            del self.room_by_player[player]
        return roster

    def _viewers_of(self, room: Room) -> list[tuple[Socket, Member]]:
        viewers = self._viewers.get(room.code)
        if viewers is None:
            sockets = self.sockets_by_player
            viewers = [(socket, member) for player, member in room.people.items() for socket in sockets.get(player, ())]
            if room.running:
                self._viewers[room.code] = viewers
        return viewers

    def _forget_viewers(self, player: PlayerId) -> None:
        if code := self.room_by_player.get(player):
            self._viewers.pop(code, None)
