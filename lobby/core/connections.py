"""A socket's first message, and its end."""

from contextlib import suppress

from lobby.core import facts, messages, names, seating, showing
from lobby.core.audience import Session
from lobby.core.house import House, RoomBroke
from lobby.core.room import Member, Person
from lobby.protocol import framing, resumable


def identify(house: House, message: messages.Identify) -> None:
    # A classic player's id is their name, which no signed id is short enough to equal.
    name = names.unused(names.CLASSIC_LETTERS, house.audience.sockets, house.rng)
    house.audience.attach(Session(message.socket, Person(name, classic=True), name, message.address))
    house.send(message.socket, framing.frame("PlayerIdentity", name))


def greet(house: House, message: messages.Greet) -> None:
    socket, player, after = message.socket, message.person.player, message.after
    room = house.room_of(player)
    if room and not room.people[player].present:
        # Before the socket is attached, so that its first Update is the one below.
        with suppress(RoomBroke), house.changing(room) as change:
            change.record(facts.CameBack(room.people[player].name))
        room = house.room_of(player)
    house.audience.attach(Session(socket, message.person, message.nickname, message.address))
    house.send(socket, resumable.encode(resumable.Welcome(message.token, room.code if room else None, house.now)))
    if room:
        seen = after.seq if after and after.room == room.code else 0
        update = showing.update(room, showing.public_picture(room, house.policy), room.people[player], seen)
        house.outcome.deliveries.append(messages.JoinGroup(socket, room.code))
        house.send(socket, resumable.encode(update))


def disconnect(house: House, message: messages.Disconnect) -> None:
    lost: dict[str, list[Member]] = {}
    for socket in (message.socket, *message.others):
        if session := house.audience.sessions.get(socket):
            house.audience.detach(session)
            player = session.person.player
            if (room := house.room_of(player)) and player not in house.audience.sockets:
                lost.setdefault(room.code, []).append(room.people[player])
    for code, members in lost.items():
        with suppress(RoomBroke), house.changing(house.directory.rooms[code]) as change:
            seating.lose_contact(change, members)
