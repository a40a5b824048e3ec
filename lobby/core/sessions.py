"""Who is connected, which room each player is in, and which dialect's frames each socket gets."""

from typing import NamedTuple

from lobby.core.limits import Policy
from lobby.core.messages import Delivery, JoinGroup, LeaveGroup, Send, Socket
from lobby.core.room import projection
from lobby.core.room.audience import Audience
from lobby.core.room.classic_projection import ClassicProjection
from lobby.core.room.state import Person, PlayerId
from lobby.core.room.transaction import Transaction
from lobby.protocol import resumable
from lobby.protocol.classic import codec as classic
from lobby.protocol.events import Closed
from lobby.protocol.framing import encoded, frame
from lobby.protocol.settings import Settings
from lobby.protocol.views import Listing


class Session(NamedTuple):
    """One identified socket. A player with several tabs has several."""

    socket: Socket
    person: Person
    nickname: str
    address: str

    def lobby_list(self, rooms: list[Listing]) -> str:
        return frame("LobbyList", rooms) if self.person.can_resume else classic.lobby_list(rooms)

    def new_room_settings(self, policy: Policy) -> Settings:
        return Settings() if self.person.can_resume else classic.room_settings(policy.lobby_max_players)

    def room_failed(self, last_seq: int, *, in_a_game: bool) -> str:
        """Says that a bug has closed their room."""
        if self.person.can_resume:
            return resumable.encode(resumable.Update([Closed(last_seq + 1, "error")], None))
        return classic.sent_to_menu(in_a_game=in_a_game)


class Sessions:
    def __init__(self) -> None:
        self.by_socket: dict[Socket, Session] = {}
        self.sockets_by_player: dict[PlayerId, list[Socket]] = {}
        self.room_by_player: dict[PlayerId, str] = {}
        """The room's code. A player who is away is still in it."""
        self.tournament_by_player: dict[PlayerId, str] = {}
        self.audiences: dict[str, Audience] = {}
        """By the room's code: those who have been told that they are in it."""
        self._between_tables: set[PlayerId] = set()
        """Those who haven't been told that their table closed, because their next frame was to show them another."""

    def add(self, session: Session) -> None:
        self.by_socket[session.socket] = session
        self.sockets_by_player.setdefault(session.person.player, []).append(session.socket)

    def remove(self, socket: Socket) -> None:
        player = self.by_socket.pop(socket).person.player
        self.sockets_by_player[player].remove(socket)
        if not self.sockets_by_player[player]:
            del self.sockets_by_player[player]

    def deliveries_for(self, tx: Transaction, audience: Audience, asker: Socket | None) -> list[Delivery]:
        """The frames for everyone who was or now is in the room. It changes nothing, so it can safely fail."""
        code, sockets = tx.room.code, self.sockets_by_player
        before = self.audiences[code].people if code in self.audiences else {}
        newcomers = [player for player in audience.people if player not in before]
        broadcast = audience.broadcast(tx, sockets, newcomers=newcomers, asker=asker)
        joins = [JoinGroup(socket, code) for player in newcomers for socket in sockets.get(player, ())]
        leaves = []
        for player, member in before.items():
            for socket in () if player in audience.people else sockets.get(player, ()):
                leaves.append(LeaveGroup(socket, code))
                if not self.by_socket[socket].person.can_resume:
                    broadcast.whole[socket] = ClassicProjection(tx).for_leaver(member)
                elif player not in tx.moving:
                    broadcast.whole[socket] = [encoded("Update", projection.for_leaver(tx.room, member, tx.seq_before))]
        return [*joins, broadcast, *leaves]

    def set_audience(self, code: str, audience: Audience | None, moving: frozenset[PlayerId] = frozenset()) -> None:
        """None if the room has closed. `moving` are those who weren't told if they left."""
        for player in self.audiences.pop(code).people if code in self.audiences else ():
            del self.room_by_player[player]
            if player in moving:
                self._between_tables.add(player)
        if audience:
            self.audiences[code] = audience
            self.room_by_player.update(dict.fromkeys(audience.people, code))
            self._between_tables.difference_update(audience.people)

    def close_failed_room(self, code: str, last_seq: int) -> list[Delivery]:
        deliveries: list[Delivery] = []
        if audience := self.audiences.get(code):
            for socket in (socket for player in audience.people for socket in self.sockets_by_player.get(player, ())):
                text = self.by_socket[socket].room_failed(last_seq, in_a_game=audience.in_a_game)
                deliveries += Send(socket, text), LeaveGroup(socket, code)
        self.set_audience(code, None)
        return deliveries

    def cancel_move(self, player: PlayerId) -> list[Delivery]:
        """No table is coming for this player. If they were waiting for one, tell them that they are in no room."""
        sockets = self.sockets_by_player.get(player, ()) if player in self._between_tables else ()
        self._between_tables.discard(player)
        return [Send(socket, resumable.encode(resumable.Update([], None))) for socket in sockets]
