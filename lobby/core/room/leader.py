"""What the leader can do to other people, and how much less they can do when they aren't the host."""

from lobby.core.room import facts, names, seating
from lobby.core.room.state import Ban, Member, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands
from lobby.protocol.refusals import Refused
from lobby.protocol.views import Power


def withheld(room: Room, leader: Member, name: str) -> list[Power]:
    """The powers that this leader lacks over whoever has this name. The host lacks none."""
    if room.is_host(leader) or (target := room.person_named(name)) is None:
        return []
    member = room.find(name)
    present = member is not None and member.person is not None and member.present
    has_a_stand_in = member is not None and room.running is not None and room.automatic(member) == "stand_in"
    allowed: dict[Power, bool] = {
        "manage": present or not room.is_regular(target),
        "ban": present or has_a_stand_in,
    }
    return [power for power in allowed if room.is_host(target) or not allowed[power]]


def check_power(room: Room, leader: Member, power: Power, name: str) -> None:
    if power in withheld(room, leader, name):
        raise Refused("not_host")


def liftable_bans(room: Room, leader: Member) -> list[str]:
    return [ban.name for ban in room.bans if room.is_host(leader) or not ban.by_host]


def kick(tx: Transaction, leader: Member, command: commands.Kick) -> None:
    member = tx.room.find(command.name)
    if member is None:
        raise Refused("unknown_player")
    if member is leader:
        raise Refused("cannot_target_yourself")
    check_power(tx.room, leader, "manage", member.name)
    if tx.room.holder_of(member):
        tx.record(facts.SeatWithdrawn(member.name))
    elif member.person is None and tx.room.running:
        raise Refused("in_game")
    else:
        seating.depart(tx, [member], "kicked")
    if not member.level:
        _change_the_key(tx)


def ban(tx: Transaction, leader: Member, command: commands.Ban) -> None:
    room, target = tx.room, tx.room.person_named(command.name)
    if target is None or target.person is None or target.ban or leader.person is None:
        raise Refused("unknown_player")
    if target is leader:
        raise Refused("cannot_target_yourself")
    check_power(room, leader, "ban", command.name)
    if target.inside:
        seating.depart(tx, [target], "kicked")
    name = names.distinct(command.name, [each.name for each in room.bans])
    known = [each.person for each in room.records if each.person]
    tx.record(facts.Banned(Ban.of(name, target.person, leader.person, tx.now, known, by_host=room.is_host(leader))))
    _change_the_key(tx)


def unban(tx: Transaction, leader: Member, command: commands.Unban) -> None:
    if command.name not in liftable_bans(tx.room, leader):
        raise Refused("not_host" if any(each.name == command.name for each in tx.room.bans) else "unknown_player")
    tx.record(facts.Unbanned(command.name))


def pass_lead(tx: Transaction, leader: Member, command: commands.PassLead) -> None:
    if not any(member.name == command.name and member.present for member in tx.room.humans):
        raise Refused("unknown_player")
    if command.name != leader.name:
        tx.record(facts.Led(command.name, as_host=tx.room.is_host(leader)))


def reset_score(tx: Transaction, host: Member, command: commands.ResetScore) -> None:
    tx.record(facts.ScoreReset())


def _change_the_key(tx: Transaction) -> None:
    """Whoever was put out may have led, or been sent the big screen's link."""
    if tx.room.screen_key:
        tx.record(facts.KeyChanged(tx.secret()))
