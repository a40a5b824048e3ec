"""Closes a room from admin, or expels a player whose credential has been revoked."""

from lobby.core import messages
from lobby.core.room import seating
from lobby.core.state import LobbyState
from lobby.protocol.refusals import Close


def act(state: LobbyState, action: messages.CloseRoom | messages.Expel) -> bool:
    if isinstance(action, messages.CloseRoom):
        if room := state.directory.rooms.get(action.code):
            with state.transaction(room) as tx:
                seating.close(tx, "admin")
        return room is not None
    if room := state.room_of(action.player):
        with state.transaction(room) as tx:
            seating.depart(tx, [room.people[action.player]], "disconnected")
    for socket in list(state.sessions.sockets_by_player.get(action.player, ())):
        state.sessions.remove(socket)
        state.outcome.deliveries.append(messages.HangUp(socket, Close.CREDENTIAL_REVOKED))
    return True
