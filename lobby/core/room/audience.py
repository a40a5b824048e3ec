"""The people in a room, and the frames that tell them of a change to it."""

from collections.abc import Container, Mapping

from lobby.core.messages import Broadcast, Socket
from lobby.core.room import projection
from lobby.core.room.classic_projection import ClassicProjection
from lobby.core.room.game_facts import Answered, Played
from lobby.core.room.state import Member, PlayerId, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import update_parts
from lobby.protocol.framing import encoded


class Audience:
    """It is good for as long as nothing happens in the room but asks, which are most of what happens.

    Asks change neither who is there nor most of what they are shown, so that is encoded once, and kept here. Any other
    change makes a new audience, so there is nothing to clear.
    """

    __slots__ = ("_asked_in", "_lasting", "_own_rooms", "in_a_game", "people")

    def __init__(self, room: Room) -> None:
        self.people = room.people
        self.in_a_game = room.running is not None
        self._asked_in = room.running is not None and room.running.a_person_asked
        self._lasting = b""
        self._own_rooms: dict[str, bytes] = {}

    def outlasts(self, tx: Transaction) -> bool:
        """Whether it holds only asks in a game that goes on. A person's first changes how long the room lasts."""
        for fact in tx.facts:
            if not isinstance(fact, (Played, Answered)):
                return False
        return self._asked_in and tx.room.running is not None

    def broadcast(
        self,
        tx: Transaction,
        sockets: Mapping[PlayerId, list[Socket]],
        *,
        newcomers: Container[PlayerId] = (),
        asker: Socket | None = None,
    ) -> Broadcast:
        private: dict[Socket, bytes] = {}
        whole: dict[Socket, list[bytes]] = {}
        news, classic = None, None  # Each is worked out if someone needs it.
        for player, member in self.people.items():
            for socket in sockets.get(player, ()):
                if not member.can_resume:
                    classic = classic or ClassicProjection(tx)
                    whole[socket] = classic.for_member(member, arrived=player in newcomers)
                elif player in newcomers:
                    whole[socket] = [encoded("Update", projection.catching_up(tx.room, tx.policy, member, after=0))]
                else:
                    news = news or _News(tx.room, tx.seq_before)
                    if member.name not in self._own_rooms:
                        self._own_rooms[member.name] = update_parts.fields(projection.own_room(tx.room, member))
                    own_game, own_room = projection.own_game(tx.room, member), self._own_rooms[member.name]
                    private[socket] = update_parts.private(own_game, own_room, news.events_for(member))
        return Broadcast(tx.room.code, self._public(tx) if private else b"", private, whole, asker)

    def _public(self, tx: Transaction) -> bytes:
        room, lasting = tx.room, self._lasting
        if not lasting:
            number, game = room.match.number if room.match else 0, projection.lasting_game(room)
            lasting = update_parts.lasting(projection.lasting_room(room, tx.policy), number, game)
            self._lasting = lasting if self.in_a_game else b""  # With no asks to come, it would only take memory.
        return update_parts.public(room.history.seq, lasting, projection.changing_game(room))


class _News:
    """The events after number `after`. They are encoded once for all the viewers who drew no card in them."""

    def __init__(self, room: Room, after: int) -> None:
        self._logged, self._gap = room.history.after(after), not room.history.reaches(after)
        self._drawers = [line.author for line in self._logged if line.secret]
        self._public = update_parts.events([line.event for line in self._logged], gap=self._gap)

    def events_for(self, viewer: Member) -> bytes:
        if viewer.entered in self._drawers:
            return update_parts.events(projection.events_for(viewer, self._logged), gap=self._gap)
        return self._public
