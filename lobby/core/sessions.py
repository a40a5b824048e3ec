"""Who is connected, which room each player is in, and which dialect's frames each socket gets."""

from typing import NamedTuple

from lobby.core.limits import Policy
from lobby.core.messages import Broadcast, Delivery, JoinGroup, LeaveGroup, Socket
from lobby.core.room.classic_projection import ClassicProjection
from lobby.core.room.state import Member, Person, PlayerId, Room
from lobby.core.room.transaction import Transaction
from lobby.core.room.updates import Lasting, Updates, for_leaver
from lobby.protocol import resumable
from lobby.protocol.classic import codec as classic
from lobby.protocol.commands import Command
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


class Sessions:
    def __init__(self) -> None:
        self.by_socket: dict[Socket, Session] = {}
        self.sockets_by_player: dict[PlayerId, list[Socket]] = {}
        self.room_by_player: dict[PlayerId, str] = {}
        """The room's code. A player who is away is still in it."""
        self.tournament_by_player: dict[PlayerId, str] = {}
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

    def update_rooms(self, tx: Transaction) -> None:
        people = tx.people
        if people.keys() != tx.people_before.keys():
            for player in tx.people_before:
                del self.room_by_player[player]
            self.room_by_player.update(dict.fromkeys(people, tx.room.code))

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
