"""Handlers for what only the leader can do to other people: kick, ban, pass the lead on, and reset the score."""

from lobby.core.room import facts, seating
from lobby.core.room.state import Ban, Member, Person, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands
from lobby.protocol.refusals import Refused


def kick(tx: Transaction, leader: Member, command: commands.Kick) -> None:
    member = tx.room.find(command.name)
    if member is None:
        raise Refused("unknown_player")
    if member is leader:
        raise Refused("cannot_target_yourself")
    if member.owner:
        tx.record(facts.SeatWithdrawn(member.name))
    elif member.person is None and tx.room.running:
        raise Refused("in_game")
    else:
        seating.depart(tx, [member], "kicked")


def ban(tx: Transaction, leader: Member, command: commands.Ban) -> None:
    room, person = tx.room, _person_named(tx.room, command.name)
    own = leader.person
    assert own
    if person.player == own.player:
        raise Refused("cannot_target_yourself")
    if room.settings.kept and person.player == room.host:
        raise Refused("not_host")
    if member := room.people.get(person.player):
        seating.depart(tx, [member], "kicked")
    if stand_in := seating.seat_kept_for(room, person):
        tx.record(facts.SeatWithdrawn(stand_in.name))
    tx.record(facts.Banned(Ban.of(command.name, person, by=own)))


def unban(tx: Transaction, leader: Member, command: commands.Unban) -> None:
    if all(each.name != command.name for each in tx.room.bans):
        raise Refused("unknown_player")
    tx.record(facts.Unbanned(command.name))


def pass_lead(tx: Transaction, leader: Member, command: commands.PassLead) -> None:
    if not any(member.name == command.name and member.present for member in tx.room.humans):
        raise Refused("unknown_player")
    if command.name != leader.name:
        tx.record(facts.Led(command.name, as_host=tx.room.is_host(leader)))


def reset_score(tx: Transaction, leader: Member, command: commands.ResetScore) -> None:
    if tx.room.settings.kept and not tx.room.is_host(leader):
        raise Refused("not_host")
    tx.record(facts.ScoreReset())


def _person_named(room: Room, name: str) -> Person:
    """Someone in the room, the leaver behind a stand-in, or else the last person to leave under this name."""
    member = room.find(name)
    if member and member.person:
        return member.person
    if member and member.owner:
        return room.former[member.owner].person if member.owner in room.former else Person(member.owner)
    for profile in reversed(room.former.values()):
        if profile.name == name:
            return profile.person
    raise Refused("unknown_player")
