"""Handles a socket's first message, and its closing."""

from contextlib import suppress

from lobby.core import messages
from lobby.core.room import facts, names, projection, seating
from lobby.core.room.state import Person, PlayerId
from lobby.core.sessions import Session
from lobby.core.state import LobbyState, RoomFailed
from lobby.protocol import resumable
from lobby.protocol.classic import codec as classic


def identify(state: LobbyState, message: messages.Identify) -> None:
    # The name serves as the player's id too. It can't equal an id from a token, since those are longer.
    name = names.unused(classic.NAME_LETTERS, state.sessions.sockets_by_player, state.rng)
    state.sessions.add(Session(message.socket, Person(name, classic=True), name, message.address))
    state.send(message.socket, classic.identity(name))


def greet(state: LobbyState, message: messages.Greet) -> None:
    socket, player, after = message.socket, message.person.player, message.after
    room = state.room_of(player)
    if room and not room.people[player].present:
        # Before the session is added, so that the socket's first Update is the catching up below.
        # Coming back to a room that has waited counts as using it, or it would close at once as idle.
        waited = room.game_is_waiting or room.settings.kept
        with suppress(RoomFailed), state.transaction(room, commanded=waited) as tx:
            tx.record(facts.CameBack(room.people[player].name, message.person.device))
        room = state.room_of(player)
    state.sessions.add(Session(socket, message.person, message.nickname, message.address))
    tournament = state.sessions.tournament_by_player.get(player)
    state.send(
        socket, resumable.encode(resumable.Welcome(message.token, room.code if room else None, state.now, tournament))
    )
    if tournament:
        state.feed.welcome([socket])
        state.note_presence(player)
    if room:
        seen = after.seq if after and after.room == room.code else 0
        update = projection.catching_up(room, state.policy, room.people[player], seen)
        state.outcome.deliveries.append(messages.JoinGroup(socket, room.code))
        state.send(socket, resumable.encode(update))


def disconnect(state: LobbyState, message: messages.Disconnect) -> None:
    lost: dict[str, list[PlayerId]] = {}
    for socket in (message.socket, *message.others):
        if session := state.sessions.by_socket.get(socket):
            state.sessions.remove(socket)
            state.note_presence(player := session.person.player)
            if (room := state.room_of(player)) and player not in state.sessions.sockets_by_player:
                lost.setdefault(room.code, []).append(player)
    for code, players in lost.items():
        with suppress(RoomFailed), state.transaction(state.directory.rooms[code]) as tx:
            seating.lose_contact(tx, [tx.room.people[player] for player in players])
