"""Serves the read-only calls of pages and admin."""

from lobby.core import messages
from lobby.core.room import projection
from lobby.core.state import LobbyState
from lobby.core.tournament.state import Tournament
from lobby.protocol.refusals import Refused
from lobby.protocol.tournament_views import TournamentListing


def result_of(state: LobbyState, query: messages.Procedure) -> object:
    rooms = state.directory.rooms
    match query:
        case messages.ListRooms():
            return state.directory.listings.newest()
        case messages.FindRoom(code, address):
            try:
                found = state.directory.find(code, address, state.now)
            except Refused as refusal:
                return messages.Found(None, refusal.code)
            if isinstance(found, Tournament):
                listing = TournamentListing(found.code, found.options.name, found.phase, found.options.settings.locked)
                return messages.Found(None, tournament=listing)
            return messages.Found(projection.listing(found))
        case messages.FindSeats(player):
            return _seats(state, player)
        case messages.InspectRooms(codes):
            return [projection.view(rooms[code], state.policy) for code in codes if code in rooms]
        case messages.SearchRooms(words):
            return state.directory.with_names(words)
    return state.stats()


def _seats(state: LobbyState, player: str) -> list[messages.OwnSeat]:
    seats = []
    if (tournament := state.tournament_of(player)) and (entrant := tournament.entrants.get(player)):
        return [
            messages.OwnSeat(
                tournament.code, entrant.name, entrant.avatar, False, tournament.phase != "finished", False
            )
        ]
    if current := state.room_of(player):
        member = current.people[player]
        in_use = member.present or (current.running is not None and member.seat is not None)
        seats.append(messages.OwnSeat(current.code, member.name, member.avatar, False, in_use, current.settings.kept))
    for room in sorted(state.directory.expecting(player), key=lambda room: -room.active_at):
        if own := room.record_of(player):
            code, name = room.tournament or room.code, room.labels.get(own.name, own.name)
            seats.append(messages.OwnSeat(code, name, own.avatar, True, False, room.settings.kept))
    return seats
