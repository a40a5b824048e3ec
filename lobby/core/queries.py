"""Serves the read-only calls of pages and admin."""

from collections.abc import Iterator

from lobby.core import messages
from lobby.core.room import access, projection
from lobby.core.room.state import Member, Person, PlayerId, Room
from lobby.core.state import LobbyState
from lobby.core.tournament import lessons
from lobby.core.tournament.state import Entrant, Tournament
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
                name, locked = found.options.name, found.options.settings.locked
                listing = TournamentListing(found.code, name, found.phase, locked, found.school_class)
                return messages.Found(None, tournament=listing)
            return messages.Found(projection.listing(found))
        case messages.FindSeats(players):
            return [seat for player, code in players.items() for seat in _seats(state, player, code)]
        case messages.Recognise(people):
            return [_standing(state, code, person) for code, person in people]
        case messages.GetAttendance(code):
            return lessons.attendance(state, code)
        case messages.FindLessons(classes):
            return lessons.under_way(state, set(classes) - {""})
        case messages.InspectRooms(codes):
            return [projection.view(rooms[code], state.policy) for code in codes if code in rooms]
        case messages.SearchRooms(words):
            return state.directory.with_names(words)
    return state.stats()


def _seats(state: LobbyState, player: PlayerId, code: str) -> Iterator[messages.OwnSeat]:
    tournament = state.tournament_of(player) or state.directory.tournaments.get(code)
    if tournament and player in tournament.entrants and tournament.phase != "finished":
        entrant = tournament.entrants[tournament.holder(player)]
        if entrant.state in ("entered", "left") and not tournament.school_class:  # A lesson is offered to its class.
            yield messages.OwnSeat(tournament.code, entrant.name, entrant.avatar, tournament=True)
    for room in state.rooms_knowing(player, code):
        own = room.record_of(player)
        if room.tournament or room.practice or own is None or not _worth_returning(room, own, player):
            continue
        turn = room.running is not None and room.running.game.active == own.seat and not room.paused
        others = [each.name for each in room.humans if each is not own]
        yield messages.OwnSeat(room.code, own.name, own.avatar, room.settings.kept, turn, others)


def _worth_returning(room: Room, own: Member, player: PlayerId) -> bool:
    if not own.inside:  # Someone who was away at the deal can go back to wait for the next game.
        return player in room.expected_back or (own.state == "away" and room.running is not None)
    deserted = room.match and not room.running and not any(each.present for each in room.humans)
    return room.settings.kept or own.present or not deserted


def _standing(state: LobbyState, code: str, person: Person) -> messages.Standing:
    own: Member | Entrant | None = None
    sessions, banned = state.sessions, False
    if room := state.directory.rooms.get(code):
        own, banned = room.record_of(person.player), access.refusal(room, person) == "banned"
    elif tournament := state.directory.tournaments.get(code):
        own = tournament.entrants[tournament.holder(person.player)] if person.player in tournament.entrants else None
        banned = any(ban.covers(person) for ban in tournament.bans) or (own is not None and own.state == "banned")
    now_in = sessions.tournament_by_player.get(person.player) or sessions.room_by_player.get(person.player, code)
    return messages.Standing(
        own.name if own else "", own.avatar if own else "", banned, "" if now_in == code else now_in
    )
