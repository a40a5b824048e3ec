"""Handles the commands that put someone in a room: creating, joining and watching."""

from lobby.core import restrictions
from lobby.core.room import access, play, seating
from lobby.core.room import settings as room_settings
from lobby.core.room.state import Room
from lobby.core.sessions import Session
from lobby.core.state import LobbyState
from lobby.core.tournament import membership
from lobby.core.tournament.state import Tournament
from lobby.protocol.commands import (
    AddBot,
    AskForSeat,
    Configure,
    CreateLobby,
    CreateTournament,
    Entering,
    JoinLobby,
    Organise,
    PlayComputer,
    Rejoin,
    StartGame,
    Watch,
    WatchWithKey,
)
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings
from lobby.protocol.text import read_code


def enter(state: LobbyState, session: Session, command: Entering) -> None:
    if current := state.room_of(session.person.player):
        _sit_down(state, session, command, current)
    elif isinstance(command, CreateLobby | PlayComputer):
        _create(state, session, command)
    elif isinstance(command, CreateTournament):
        membership.create(state, session, command)
    elif isinstance(room := state.directory.find(command.code, session.address, state.now), Tournament):
        membership.enter(state, session, command, room)
    elif isinstance(command, Organise):
        raise Refused("link_expired")
    else:
        with state.transaction(room, commanded=True) as tx:
            match command:
                case JoinLobby() | AskForSeat():
                    seating.join(tx, session.person, session.nickname, queue_if_full=isinstance(command, AskForSeat))
                case Rejoin():
                    seating.rejoin(tx, session.person, session.nickname)
                case WatchWithKey():
                    seating.watch(tx, session.person, session.nickname, command.key)
                case Watch():
                    seating.watch(tx, session.person, session.nickname)


def _sit_down(state: LobbyState, session: Session, command: Entering, room: Room) -> None:
    """Someone who is already in a room can only ask for a seat there, if they are watching."""
    member = room.people[session.person.player]
    this_room = isinstance(command, JoinLobby | AskForSeat) and read_code(command.code) == room.code
    if not this_room or member.state == "seated":
        raise Refused("already_in_room")
    if why := access.refusal(room, session.person):
        raise Refused(why)
    if seating.seat_kept_for(room, session.person):
        # Two transactions, so that they get the frames for leaving as the watcher, then for arriving as the player.
        with state.transaction(room) as tx:
            seating.depart(tx, [member], "left")
        with state.transaction(room, commanded=True) as tx:
            seating.join(tx, session.person, session.nickname)
    else:
        with state.transaction(room, commanded=True) as tx:
            seating.sit_down(tx, member, queue_if_full=isinstance(command, AskForSeat))


def _create(state: LobbyState, session: Session, command: CreateLobby | PlayComputer) -> None:
    settings = session.new_room_settings(state.policy)
    if isinstance(command, PlayComputer):
        settings = room_settings.configured(Settings(), _settings_in(command))
    else:
        restrictions.check_creator(state.policy, session.person)
    settings = restrictions.restricted(state.policy, settings, has_an_account=session.person.account is not None)
    if not (deserted := state.directory.room_to_evict(session.address)):
        state.directory.check_for_space(session.address)
    room = Room(state.directory.unused_code(state.rng), session.address, settings, state.now, state.now)
    room.host = session.person.player  # Before they come in, since it may be locked.
    with state.transaction(room, commanded=True) as tx:
        seating.join(tx, session.person, session.nickname)
        if isinstance(command, PlayComputer):
            seating.settle(tx)
            room_settings.choose_deck(tx, _settings_in(command))
            for _ in range(command.bots):
                seating.add_bot(tx, room[room.leader], AddBot(level=command.level))
            play.start(tx, room[room.leader], StartGame())
    if deserted:  # Last, so that a command which is refused closes nothing.
        with state.transaction(deserted) as tx:
            seating.close(tx, "idle")


def _settings_in(command: PlayComputer) -> Configure:
    return Configure(
        rules=command.rules, faces=command.faces, deck=command.deck, flipped=command.flipped, quiz=command.quiz
    )
