"""Handlers for entering and leaving a room: who gets a seat, who keeps it, and who leads."""

from hmac import compare_digest

from game.bots import Level
from lobby.core.limits import HANDOVER_LIFE_MS, MAX_WATCHERS
from lobby.core.room import facts, names
from lobby.core.room.state import Member, Person, Role, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands
from lobby.protocol.events import Closure, Departure
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import AVATARS, COLOURS
from lobby.protocol.views import Handover


def join(tx: Transaction, person: Person, nickname: str) -> None:
    """Take a seat; or, while a game is running, watch it and queue for one."""
    room = tx.room
    if own := seat_kept_for(room, person):
        tx.record(facts.Retook(own.name, person))
        return
    if room.running and not person.can_resume:
        raise Refused("in_game")
    if room.settings.locked:
        raise Refused("room_locked")
    if not person.supports(room.rules):
        raise Refused("pairs_unsupported")
    # Only a view of the room can tell a player that their name has been given a number.
    if not person.can_resume and names.distinct(nickname, [member.name for member in room.members]) != nickname:
        raise Refused("name_taken")
    if room.running:
        watch(tx, person, nickname, "queued")
    else:
        _free_a_seat(tx)
        _enter(tx, nickname, person, None, "seated")


def seat_kept_for(room: Room, person: Person) -> Member | None:
    """The seat that this person left during the running game, which a stand-in is playing."""
    return next((member for member in room.members if member.owner == person.player), None)


def watch(tx: Transaction, person: Person, nickname: str, role: Role = "watching") -> None:
    room = tx.room
    if room.settings.locked:
        raise Refused("room_locked")
    if len(room.members) - len(room.seats) >= MAX_WATCHERS:
        raise Refused("too_many_watchers")
    _enter(tx, nickname, person, None, role)


def sit_down(tx: Transaction, watcher: Member) -> None:
    if tx.room.running:
        tx.record(facts.Queued(watcher.name))
    else:
        _free_a_seat(tx)
        tx.record(facts.Seated(watcher.name))


def add_bot(tx: Transaction, leader: Member, command: commands.AddBot) -> None:
    if len(tx.room.seats) >= tx.room.settings.max_players:
        raise Refused("room_full")
    name = tx.rng.choice(names.least_used(names.BOT_NAMES, [member.name for member in tx.room.members]))
    _enter(tx, name, None, command.level, "seated")


def remove_bot(tx: Transaction, leader: Member, command: commands.RemoveBot) -> None:
    last = tx.room.seats[-1]
    if last.level:
        tx.record(facts.Left(last.name, "kicked"))


def leave(tx: Transaction, member: Member, command: commands.LeaveLobby) -> None:
    if tx.room.running and not member.can_resume:
        raise Refused("in_game")
    depart(tx, [member], "left")


def kick(tx: Transaction, leader: Member, command: commands.Kick) -> None:
    member = tx.room.find(command.name)
    if member is None:
        raise Refused("unknown_player")
    if member is leader:
        raise Refused("cannot_target_yourself")
    if member.person is None and tx.room.running:
        raise Refused("in_game")
    depart(tx, [member], "kicked")


def pass_lead(tx: Transaction, leader: Member, command: commands.PassLead) -> None:
    if not any(member.name == command.name and member.present for member in tx.room.humans):
        raise Refused("unknown_player")
    if command.name != leader.name:
        tx.record(facts.Led(command.name))


def depart(tx: Transaction, members: list[Member], why: Departure) -> None:
    _apply_on_leave(tx, members, kicked=why == "kicked")
    for member in members:
        tx.record(facts.Left(member.name, why))


def lose_contact(tx: Transaction, members: list[Member], *, by_restart: bool = False) -> None:
    """These members have no socket left. One who can't resume has left, and the others are away."""
    for member in members:
        if member.can_resume:
            tx.record(facts.WentAway(member.name, by_restart))
    depart(tx, [member for member in members if not member.can_resume], "disconnected")


def run_out_of_grace(tx: Transaction, members: list[Member]) -> None:
    for member in members:
        tx.record(facts.Lapsed(member.name) if member.role == "seated" else facts.Left(member.name, "away"))
    _apply_on_leave(tx, members)


def offer_seat(tx: Transaction, member: Member, command: commands.OfferSeat) -> None:
    tx.record(facts.Offered(member.name, Handover(tx.secret(), tx.now + HANDOVER_LIFE_MS)))


def claim_seat(tx: Transaction, person: Person, secret: str) -> None:
    for member in tx.room.members:
        offer = member.handover
        if offer and tx.now < offer.until and compare_digest(offer.secret.encode(), secret.encode()):
            tx.record(facts.Moved(member.name, person))
            if not member.present:
                tx.record(facts.CameBack(member.name))
            return
    raise Refused("link_expired")


def close(tx: Transaction, why: Closure) -> None:
    if tx.room.running:
        tx.record(facts.Stopped())
    tx.record(facts.Closed(why))


def settle(tx: Transaction) -> None:
    """Runs at the end of every transaction. It frees and fills seats, passes the lead on, and closes an empty room."""
    room = tx.room
    if room.closed:
        return
    if room.running and not room.humans:
        tx.record(facts.Stopped())
    if not room.running:
        depart(tx, [m for m in room.members if not m.can_resume and m.seat is not None], "finished")
        for member in [member for member in room.members if member.role == "queued"]:
            if has_a_seat(room):
                sit_down(tx, member)
    humans = room.humans
    if not humans:
        if not (tx.finished_match and room.people):  # Watchers are shown the result first.
            close(tx, "empty")
        return
    leader = next((member for member in humans if member.name == room.leader), None)
    if leader is None or leader.lapsed:
        successor = next((member for member in humans if member.present), leader or humans[0])
        if successor is not leader:
            tx.record(facts.Led(successor.name))


def has_a_seat(room: Room) -> bool:
    """Whether a newcomer could sit down. They may take the seat of someone whose grace has run out."""
    return sum(not member.lapsed for member in room.seats) < room.settings.max_players


def _free_a_seat(tx: Transaction) -> None:
    room = tx.room
    if not has_a_seat(room):
        raise Refused("room_full")
    if len(room.seats) >= room.settings.max_players:
        longest_gone = min((m for m in room.seats if m.lapsed), key=lambda member: member.away_since or 0)
        tx.record(facts.Left(longest_gone.name, "away"))


def _apply_on_leave(tx: Transaction, gone: list[Member], *, kicked: bool = False) -> None:
    """Ends the game if `on_leave` is `end`. Otherwise the server plays any seat that has nobody behind it."""
    seats = tuple(member.seat for member in gone if member.seat is not None)
    if seats and tx.room.running and tx.room.settings.on_leave == "end":
        # A leaver forfeits. A kick abandons the game, or a leader could win by removing whoever is ahead.
        tx.record(facts.Stopped(() if kicked else seats))


def _enter(tx: Transaction, nickname: str, person: Person | None, level: Level | None, role: Role) -> None:
    room = tx.room
    # There can be more watchers than avatars, so a player's need differ only from the other players'.
    others = room.seats if role == "seated" else room.members
    avatar = tx.rng.choice(names.least_used(AVATARS, [member.avatar for member in others]))
    colour = names.least_used(COLOURS, [member.colour for member in others])[0]
    name = names.distinct(nickname or avatar.title(), [member.name for member in room.members])
    tx.record(facts.Entered(name, person, level, role, avatar, colour))
