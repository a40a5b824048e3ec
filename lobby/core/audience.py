"""Who is connected, which room each player is in, and telling them what changed there."""

from collections.abc import Iterator
from typing import NamedTuple

from lobby.core import showing
from lobby.core.change import Change
from lobby.core.messages import Broadcast, Delivery, JoinGroup, LeaveGroup, Send, Socket
from lobby.core.room import Member, Person, PlayerId
from lobby.core.showing_classic import ClassicNews
from lobby.protocol import events, resumable


class Session(NamedTuple):
    socket: Socket
    person: Person
    nickname: str
    address: str


class Audience:
    def __init__(self) -> None:
        self.sessions: dict[Socket, Session] = {}
        self.sockets: dict[PlayerId, list[Socket]] = {}
        self.whereabouts: dict[PlayerId, str] = {}

    def attach(self, session: Session) -> None:
        self.sessions[session.socket] = session
        self.sockets.setdefault(session.person.player, []).append(session.socket)

    def detach(self, session: Session) -> None:
        del self.sessions[session.socket]
        sockets = self.sockets[session.person.player]
        sockets.remove(session.socket)
        if not sockets:
            del self.sockets[session.person.player]

    def tell(self, change: Change) -> list[Delivery]:
        """The frames for everyone who was or now is in the room. Changes nothing, so that it is safe to fail."""
        room, before = change.room, change.people_before
        people = room.people
        classic_news = ClassicNews(change)
        public = None
        frames: dict[Socket, list[str]] = {}
        deliveries: list[Delivery] = []

        for player, member in people.items():
            sockets, arrived = self.sockets.get(player), player not in before
            if not sockets:
                continue
            if arrived:
                deliveries += [JoinGroup(socket, room.code) for socket in sockets]
            if member.classic:
                texts = classic_news.frames(member, arrived=arrived)
            else:
                public = public or showing.public_picture(room, change.policy)
                texts = [resumable.encode(showing.update(room, public, member, 0 if arrived else change.seq_before))]
            if texts:
                frames.update(dict.fromkeys(sockets, texts))
        if frames:
            deliveries.append(Broadcast(room.code, frames))

        for player, member in before.items():
            if player not in people:
                deliveries += self._see_off(change, player, member, classic_news)
        return deliveries

    def follow(self, change: Change) -> None:
        """Note who came and went."""
        people = change.room.people
        if people.keys() != change.people_before.keys():
            for player in change.people_before:
                del self.whereabouts[player]
            self.whereabouts.update(dict.fromkeys(people, change.room.code))

    def _see_off(self, change: Change, player: PlayerId, member: Member, news: ClassicNews) -> Iterator[Delivery]:
        for socket in self.sockets.get(player, ()):
            yield LeaveGroup(socket, change.room.code)
            texts = news.farewell(member) if self.sessions[socket].person.classic else [_last_update(change, member)]
            yield from (Send(socket, text) for text in texts)


def _last_update(change: Change, member: Member) -> str:
    """The change's events, as far as the one that took this viewer out."""
    told = []
    for event in showing.events_for(member, change.room.history.after(change.seq_before)):
        told.append(event)
        if isinstance(event, events.Left | events.Moved) and event.name == member.name:
            break
    return resumable.encode(resumable.Update(told, None))
