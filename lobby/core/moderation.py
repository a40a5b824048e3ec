"""Closes a room or a tournament from a page, or expels a player whose credential has been revoked."""

from lobby.core import messages
from lobby.core.room import seating
from lobby.core.state import LobbyState
from lobby.core.tournament import membership, rounds
from lobby.protocol.refusals import Close


def act(state: LobbyState, action: messages.CloseRoom | messages.Expel) -> bool:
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
    if tournament := state.tournament_of(action.player):
        with rounds.guarded(state, tournament):
            membership.leave(state, tournament, action.player, "left")
    elif room := state.room_of(action.player):
        with state.transaction(room) as tx:
            seating.depart(tx, [room.people[action.player]], "disconnected")
    for socket in list(state.sessions.sockets_by_player.get(action.player, ())):
        state.sessions.remove(socket)
        state.outcome.deliveries.append(messages.HangUp(socket, Close.CREDENTIAL_REVOKED))
    return True
