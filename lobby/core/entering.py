"""The commands that put someone in a room."""

from typing import TypeAlias

from lobby.core import play, seating
from lobby.core.audience import Session
from lobby.core.house import House
from lobby.core.room import Room
from lobby.protocol.commands import AddBot, ClaimSeat, CreateLobby, JoinLobby, PlayComputer, StartGame, Watch
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings
from lobby.protocol.text import read_code

WayIn: TypeAlias = CreateLobby | PlayComputer | JoinLobby | Watch | ClaimSeat


def enter(house: House, session: Session, command: WayIn) -> None:
    if current := house.room_of(session.person.player):
        _sit_down(house, session, command, current)
    elif isinstance(command, CreateLobby | PlayComputer):
        _create(house, session, command)
    else:
        room = house.directory.find(command.code, session.address, house.now)
        with house.changing(room, commanded=True) as change:
            match command:
                case JoinLobby():
                    seating.join(change, session.person, session.nickname)
                case Watch():
                    seating.watch(change, session.person, session.nickname)
                case ClaimSeat():
                    seating.claim_seat(change, session.person, command.secret)


def _sit_down(house: House, session: Session, command: WayIn, room: Room) -> None:
    """The one way in that is open to someone already inside: a watcher joining the room that they watch."""
    member = room.people[session.person.player]
    if not (isinstance(command, JoinLobby) and read_code(command.code) == room.code and member.role != "seated"):
        raise Refused("already_in_room")
    if seating.seat_kept_for(room, session.person):
        # Two changes, so that they are seen off as one member and welcomed as the other.
        with house.changing(room) as change:
            seating.depart(change, [member], "left")
        with house.changing(room, commanded=True) as change:
            seating.join(change, session.person, session.nickname)
    else:
        with house.changing(room, commanded=True) as change:
            seating.sit_down(change, member)


def _create(house: House, session: Session, command: CreateLobby | PlayComputer) -> None:
    if isinstance(command, PlayComputer):
        settings = Settings(rules=command.rules)
    elif session.person.classic:
        seats = house.policy.classic_max_players
        settings = Settings("classic", seats, listed=True, auto_start=True, on_leave="end", chat="phrases")
    else:
        settings = Settings()
    if forsaken := house.directory.in_the_way(session.address):
        with house.changing(forsaken) as change:
            seating.close(change, "idle")
    room = house.directory.open(settings, session.address, house.now, house.rng)
    with house.changing(room, commanded=True) as change:
        seating.join(change, session.person, session.nickname)
        if isinstance(command, PlayComputer):
            seating.settle(change)
            for _ in range(command.bots):
                seating.add_bot(change, room[room.leader], AddBot(level=command.level))
            play.start(change, room[room.leader], StartGame())
