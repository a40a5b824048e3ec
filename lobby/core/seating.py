"""Coming and going: who gets a seat, who keeps it, and who leads."""

from hmac import compare_digest

from game.bots import Level
from lobby.core import facts, names
from lobby.core.change import Change
from lobby.core.policy import HANDOVER_LIFE_MS, MAX_WATCHERS
from lobby.core.room import Member, Person, Role, Room
from lobby.protocol import commands
from lobby.protocol.events import Closure, Departure
from lobby.protocol.pictures import Handover
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import AVATARS, COLOURS


def join(change: Change, person: Person, nickname: str) -> None:
    """Take a seat; or, while a game is running, watch it and queue for one."""
    room = change.room
    if own := seat_kept_for(room, person):
        change.record(facts.Retook(own.name, person))
        return
    if person.classic and room.running:
        raise Refused("in_game")
    if room.settings.locked:
        raise Refused("room_locked")
    if person.classic and room.rules.book_size != 4:
        raise Refused("pairs_unsupported")
    if person.classic and names.distinct(nickname, [member.name for member in room.members]) != nickname:
        raise Refused("name_taken")
    if room.running:
        watch(change, person, nickname, "queued")
    else:
        _free_a_seat(change)
        _enter(change, nickname, person, None, "seated")


def seat_kept_for(room: Room, person: Person) -> Member | None:
    """One that they left in this game, and that a stand-in is playing."""
    return next((member for member in room.members if member.owner == person.player), None)


def watch(change: Change, person: Person, nickname: str, role: Role = "watching") -> None:
    room = change.room
    if room.settings.locked:
        raise Refused("room_locked")
    if len(room.members) - len(room.seats) >= MAX_WATCHERS:
        raise Refused("too_many_watchers")
    _enter(change, nickname, person, None, role)


def sit_down(change: Change, watcher: Member) -> None:
    if change.room.running:
        change.record(facts.Queued(watcher.name))
    else:
        _free_a_seat(change)
        change.record(facts.Seated(watcher.name))


def add_bot(change: Change, leader: Member, command: commands.AddBot) -> None:
    if len(change.room.seats) >= change.room.settings.max_players:
        raise Refused("room_full")
    name = change.rng.choice(names.least_used(names.BOT_NAMES, [member.name for member in change.room.members]))
    _enter(change, name, None, command.level, "seated")


def remove_bot(change: Change, leader: Member, command: commands.RemoveBot) -> None:
    last = change.room.seats[-1]
    if last.level:
        change.record(facts.Left(last.name, "kicked"))


def leave(change: Change, member: Member, command: commands.LeaveLobby) -> None:
    if member.classic and change.room.running:
        raise Refused("in_game")
    depart(change, [member], "left")


def kick(change: Change, leader: Member, command: commands.Kick) -> None:
    member = change.room.find(command.name)
    if member is None:
        raise Refused("unknown_player")
    if member is leader:
        raise Refused("cannot_target_yourself")
    if member.person is None and change.room.running:
        raise Refused("in_game")
    depart(change, [member], "kicked")


def pass_lead(change: Change, leader: Member, command: commands.PassLead) -> None:
    if not any(member.name == command.name and member.present for member in change.room.humans):
        raise Refused("unknown_player")
    if command.name != leader.name:
        change.record(facts.Led(command.name))


def depart(change: Change, members: list[Member], why: Departure) -> None:
    _apply_on_leave(change, members, kicked=why == "kicked")
    for member in members:
        change.record(facts.Left(member.name, why))


def lose_contact(change: Change, members: list[Member], *, cut_off: bool = False) -> None:
    """These members have no socket left. A classic player can't come back, so is gone at once."""
    for member in members:
        if not member.classic:
            change.record(facts.WentAway(member.name, cut_off))
    depart(change, [member for member in members if member.classic], "disconnected")


def run_out_of_grace(change: Change, members: list[Member]) -> None:
    for member in members:
        change.record(facts.Lapsed(member.name) if member.role == "seated" else facts.Left(member.name, "away"))
    _apply_on_leave(change, members)


def offer_seat(change: Change, member: Member, command: commands.OfferSeat) -> None:
    change.record(facts.Offered(member.name, Handover(change.secret(), change.now + HANDOVER_LIFE_MS)))


def claim_seat(change: Change, person: Person, secret: str) -> None:
    for member in change.room.members:
        offer = member.handover
        if offer and change.now < offer.until and compare_digest(offer.secret.encode(), secret.encode()):
            change.record(facts.Moved(member.name, person))
            if not member.present:
                change.record(facts.CameBack(member.name))
            return
    raise Refused("link_expired")


def close(change: Change, why: Closure) -> None:
    if change.room.running:
        change.record(facts.Stopped())
    change.record(facts.Closed(why))


def settle(change: Change) -> None:
    """What follows from any change: seats given up and filled, the lead passed on, an empty room closed."""
    room = change.room
    if room.closed:
        return
    if room.running and not room.humans:
        change.record(facts.Stopped())
    if not room.running:
        depart(change, [m for m in room.members if m.classic and m.seat is not None], "finished")
        for member in [member for member in room.members if member.role == "queued"]:
            if has_a_seat(room):
                sit_down(change, member)
    humans = room.humans
    if not humans:
        if not (change.finished_match and room.people):  # Watchers are shown the result first.
            close(change, "empty")
        return
    leader = next((member for member in humans if member.name == room.leader), None)
    if leader is None or leader.lapsed:
        heir = next((member for member in humans if member.present), leader or humans[0])
        if heir is not leader:
            change.record(facts.Led(heir.name))


def has_a_seat(room: Room) -> bool:
    """For a newcomer, who may have the seat of someone whose grace has run out."""
    return sum(not member.lapsed for member in room.seats) < room.settings.max_players


def _free_a_seat(change: Change) -> None:
    room = change.room
    if not has_a_seat(room):
        raise Refused("room_full")
    if len(room.seats) >= room.settings.max_players:
        longest_gone = min((m for m in room.seats if m.lapsed), key=lambda member: member.away_since or 0)
        change.record(facts.Left(longest_gone.name, "away"))


def _apply_on_leave(change: Change, gone: list[Member], *, kicked: bool = False) -> None:
    """Under `bot` there is nothing to do: a seat with nobody behind it is played by the server."""
    seats = tuple(member.seat for member in gone if member.seat is not None)
    if seats and change.room.running and change.room.settings.on_leave == "end":
        # A leaver forfeits. A kick abandons the game, or a leader could win by removing whoever is ahead.
        change.record(facts.Stopped(() if kicked else seats))


def _enter(change: Change, nickname: str, person: Person | None, level: Level | None, role: Role) -> None:
    room = change.room
    # Watchers may have to share, so they aren't counted against someone who is sitting down.
    rivals = room.seats if role == "seated" else room.members
    avatar = change.rng.choice(names.least_used(AVATARS, [member.avatar for member in rivals]))
    colour = names.least_used(COLOURS, [member.colour for member in rivals])[0]
    name = names.distinct(nickname or avatar.title(), [member.name for member in room.members])
    change.record(facts.Entered(name, person, level, role, avatar, colour))
