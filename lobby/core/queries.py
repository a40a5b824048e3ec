"""Answers the read-only calls of pages and admin."""

from lobby.core import messages
from lobby.core.room import projection
from lobby.core.state import LobbyState
from lobby.protocol.refusals import Refused


def answer(state: LobbyState, query: messages.Procedure) -> object:
    rooms = state.directory.rooms
    match query:
        case messages.ListRooms():
            return state.directory.listed()
        case messages.FindRoom(code, address):
            try:
                return messages.Found(projection.listing(state.directory.find(code, address, state.now)))
            except Refused as refusal:
                return messages.Found(None, refusal.code)
        case messages.FindSeats(player):
            return _seats(state, player)
        case messages.InspectRooms(codes):
            return [projection.public_view(rooms[code], state.policy) for code in codes if code in rooms]
    return state.stats()


def _seats(state: LobbyState, player: str) -> list[messages.OwnSeat]:
    if room := state.room_of(player):
        member = room.people[player]
        in_use = member.present or (room.running is not None and member.seat is not None)
        return [messages.OwnSeat(room.code, member.name, member.avatar, left=False, in_use=in_use)]
    return [
        messages.OwnSeat(room.code, member.name, member.avatar, left=True, in_use=False)
        for room in state.directory.rooms.values()
        for member in room.members
        if member.owner == player
    ]
