"""Closes a room or a tournament from a page, expels a player whose credential is revoked, or erases one."""

from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from lobby.core import messages
from lobby.core.room import facts as room_facts
from lobby.core.room import seating
from lobby.core.room.state import PlayerId
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import entrants, facts, labels, membership, rounds
from lobby.protocol.refusals import Close


def act(state: LobbyState, action: messages.Action) -> bool:
    if isinstance(action, messages.CloseRoom):
        tournament = state.directory.tournaments.get(action.code)
        if action.results is not None and not (tournament and tournament.results == action.results):
            return False
        if tournament:
            with rounds.guarded(state, tournament):
                rounds.close(state, tournament, "admin")
            return True
        if room := state.directory.rooms.get(action.code):
            with state.transaction(room) as tx:
                seating.close(tx, "admin")
        return room is not None
    if isinstance(action, messages.Expel):
        _expel(state, action.player)
    else:
        found = _places_of(state, action.pupil) if action.pupil else []
        for player, code in dict.fromkeys((*action.players.items(), *found)):
            with suppress(RoomFailed):
                _erase(state, player, code, action.name)
        for _, code in found:
            if (room := state.directory.rooms.get(code)) and room.history.has_leavers_chat():
                with suppress(RoomFailed), state.transaction(room) as tx:
                    tx.record(room_facts.ChatErased())
    return True


def _places_of(state: LobbyState, pupil: int) -> list[tuple[PlayerId, str]]:
    """Each player id of theirs, with a code that knows it. A web process knows only those that a page has reported."""
    rooms, tournaments = state.directory.rooms.items(), state.directory.tournaments.items()
    known = chain(
        ((record.person, code) for code, room in rooms for record in room.records),
        ((entrant.person, code) for code, tournament in tournaments for entrant in tournament.entrants.values()),
        ((session.person, "") for session in state.sessions.by_socket.values()),
    )
    return [(person.player, code) for person, code in known if person and person.pupil == pupil]


def _erase(state: LobbyState, player: PlayerId, code: str, name: str) -> None:
    rooms = [room for room in state.rooms_knowing(player, code) if not room.tournament]
    tournament = state.tournament_of(player) or state.directory.tournaments.get(code)
    if tournament and player in tournament.entrants:
        with rounds.guarded(state, tournament):
            entrant = tournament.entrants[holder := tournament.holder(player)]
            animal, theirs = labels.unused(tournament, name, but_for=entrant.name), tournament.merged_with(holder)
            if entrant.person.pupil:  # Their alias is an animal's already, and another animal's may be a classmate's.
                animal = entrant.name
            entrants.set_names(state, tournament, dict.fromkeys(theirs, animal))
            bans = (replace(ban, name=animal) if ban.player in theirs else ban for ban in tournament.bans)
            rounds.record(state, tournament, facts.BansSet(tuple(bans)))
            rounds.store_results(state, tournament)
    _expel(state, player)
    for room in rooms:
        if not room.closed:
            with state.transaction(room) as tx:
                seating.erase(tx, player, name)


def _expel(state: LobbyState, player: PlayerId) -> None:
    if tournament := state.tournament_of(player):
        with rounds.guarded(state, tournament):
            membership.leave(state, tournament, player, "left")
    elif room := state.room_of(player):
        with state.transaction(room) as tx:
            seating.depart(tx, [room.people[player]], "disconnected")
    for socket in list(state.sessions.sockets_by_player.get(player, ())):
        state.sessions.remove(socket)
        state.outcome.deliveries.append(messages.HangUp(socket, Close.CREDENTIAL_REVOKED))
