"""Who is connected, which room each player is in, and which dialect's frames each socket gets."""

from typing import NamedTuple

from lobby.core.limits import Policy
from lobby.core.messages import Broadcast, Delivery, JoinGroup, LeaveGroup, Socket
from lobby.core.room.classic_projection import ClassicProjection
from lobby.core.room.projection import Projection
from lobby.core.room.state import Person, PlayerId
from lobby.core.room.transaction import Transaction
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

    def add(self, session: Session) -> None:
        self.by_socket[session.socket] = session
        self.sockets_by_player.setdefault(session.person.player, []).append(session.socket)

    def remove(self, socket: Socket) -> None:
        player = self.by_socket.pop(socket).person.player
        self.sockets_by_player[player].remove(socket)
        if not self.sockets_by_player[player]:
            del self.sockets_by_player[player]

    def deliveries_for(self, tx: Transaction, asker: Socket | None = None) -> list[Delivery]:
        """The frames for everyone who was or now is in the room. This changes nothing, so it is safe for it to fail."""
        code, people = tx.room.code, tx.room.people
        # By whether the viewer can resume.
        projections: dict[bool, Projection | ClassicProjection] = {True: Projection(tx), False: ClassicProjection(tx)}
        whole: dict[Socket, list[bytes]] = {}
        joins: list[Delivery] = []
        leaves: list[Delivery] = []

        for player, member in people.items():
            if sockets := self.sockets_by_player.get(player):
                if arrived := player not in tx.people_before:
                    joins += [JoinGroup(socket, code) for socket in sockets]
                if texts := projections[member.can_resume].for_member(member, arrived=arrived):
                    whole.update({socket: [text.encode() for text in texts] for socket in sockets})

        for player, member in tx.people_before.items():
            for socket in () if player in people else self.sockets_by_player.get(player, ()):
                leaves.append(LeaveGroup(socket, code))
                if player not in tx.moving:
                    texts = projections[self.by_socket[socket].person.can_resume].for_leaver(member)
                    whole[socket] = [text.encode() for text in texts]
        return [*joins, Broadcast(code, b"", {}, whole, asker), *leaves]

    def update_rooms(self, tx: Transaction) -> None:
        people = tx.room.people
        if people.keys() != tx.people_before.keys():
            for player in tx.people_before:
                del self.room_by_player[player]
            self.room_by_player.update(dict.fromkeys(people, tx.room.code))
