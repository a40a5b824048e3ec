"""What pages and admin ask of the manager."""

from lobby.core import messages, seating, showing
from lobby.core.house import House
from lobby.protocol.refusals import Close, Refused


def reply(house: House, question: messages.Question) -> object:
    rooms = house.directory.rooms
    match question:
        case messages.ListRooms():
            return house.directory.listed()
        case messages.FindRoom(_, code, address):
            try:
                return messages.Found(showing.listing(house.directory.find(code, address, house.now)))
            except Refused as refusal:
                return messages.Found(None, refusal.code)
        case messages.FindSeats(_, player):
            return _seats(house, player)
        case messages.InspectRooms(_, codes):
            return [showing.public_picture(rooms[code], house.policy) for code in codes if code in rooms]
        case messages.Count():
            return house.census()
        case messages.CloseRoom(_, code):
            if code not in rooms:
                return False
            with house.changing(rooms[code]) as change:
                seating.close(change, "admin")
            return True
        case messages.Expel(_, player):
            _expel(house, player)
            return True


def _seats(house: House, player: str) -> list[messages.OwnSeat]:
    if room := house.room_of(player):
        member = room.people[player]
        in_use = member.present or (room.running is not None and member.seat is not None)
        return [messages.OwnSeat(room.code, member.name, member.avatar, left=False, in_use=in_use)]
    return [
        messages.OwnSeat(room.code, member.name, member.avatar, left=True, in_use=False)
        for room in house.directory.rooms.values()
        for member in room.members
        if member.owner == player
    ]


def _expel(house: House, player: str) -> None:
    if room := house.room_of(player):
        with house.changing(room) as change:
            seating.depart(change, [room.people[player]], "disconnected")
    for socket in list(house.audience.sockets.get(player, ())):
        house.audience.detach(house.audience.sessions[socket])
        house.outcome.deliveries.append(messages.HangUp(socket, Close.CREDENTIAL_REVOKED))
