"""Handlers for entering and leaving a room, and for what follows: who gets a seat, who keeps it, and who leads."""

from game.bots import Level
from lobby.core.limits import MAX_WATCHERS
from lobby.core.room import access, facts, game_facts, names
from lobby.core.room.state import Member, Person, Role, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands
from lobby.protocol.events import Closure, Departure
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import AVATARS, COLOURS, Avatar


def join(tx: Transaction, person: Person, nickname: str, *, queue_if_full: bool = False) -> None:
    """Take a seat; or, while a game is running, watch it and queue for one."""
    room = tx.room
    if room.running and not person.can_resume:
        raise Refused("in_game")
    access.check_may_enter(room, person)
    if own := seat_kept_for(room, person):
        tx.record(facts.Retook(own.name, person))
        return
    if why := person.unsupported(room.rules):
        raise Refused(why)
    # Only a view of the room can tell a player that their name has been given a number.
    if not person.can_resume and names.distinct(nickname, room.names_in_use(person)) != nickname:
        raise Refused("name_taken")
    if room.running or (queue_if_full and not has_a_seat(room)):
        _enter_to_watch(tx, person, nickname, "queued")
    else:
        _free_a_seat(tx)
        enter(tx, nickname, person, "seated")


def watch(tx: Transaction, person: Person, nickname: str, key: str = "") -> None:
    access.check_may_watch(tx.room, person, key)
    _enter_to_watch(tx, person, nickname, "watching")


def rejoin(tx: Transaction, person: Person, nickname: str) -> None:
    """What a page may do with no tap: go back in as before, if it was let go only for being away."""
    access.check_not_banned(tx.room, person)
    profile = tx.room.former.get(person.player)
    if profile is None or profile.why != "away":
        raise Refused("kicked" if profile and profile.why == "kicked" else "not_in_room")
    if profile.role == "watching":
        watch(tx, person, nickname or profile.name)
    else:
        join(tx, person, nickname or profile.name, queue_if_full=True)


def seat_kept_for(room: Room, person: Person) -> Member | None:
    """The seat that this person left during the running game, which a stand-in is playing."""
    return next((member for member in room.members if member.owner == person.player), None)


def sit_down(tx: Transaction, watcher: Member, *, queue_if_full: bool = False) -> None:
    if tx.room.running or (queue_if_full and not has_a_seat(tx.room)):
        tx.record(facts.Queued(watcher.name))
    else:
        _free_a_seat(tx)
        tx.record(facts.Seated(watcher.name, *_looks(tx, tx.room.seats, watcher.avatar, watcher.colour)))


def add_bot(tx: Transaction, leader: Member, command: commands.AddBot) -> None:
    if len(tx.room.seats) >= tx.room.settings.max_players:
        raise Refused("room_full")
    enter_bot(tx, command.level)


def enter_bot(tx: Transaction, level: Level) -> None:
    name = tx.rng.choice(names.least_used(names.BOT_NAMES, [member.name for member in tx.room.members]))
    enter(tx, name, None, "seated", level=level)


def remove_bot(tx: Transaction, leader: Member, command: commands.RemoveBot) -> None:
    last = tx.room.seats[-1]
    if last.level:
        remove(tx, last, "kicked")


def leave(tx: Transaction, member: Member, command: commands.LeaveLobby) -> None:
    if tx.room.running and not member.can_resume:
        raise Refused("in_game")
    depart(tx, [member], "left")


def depart(tx: Transaction, members: list[Member], why: Departure) -> None:
    _apply_on_leave(tx, members, kicked=why == "kicked")
    for member in members:
        remove(tx, member, why)


def remove(tx: Transaction, member: Member, why: Departure) -> None:
    if member.person and member.can_resume:
        tx.record(facts.Remembered(member.name, why))
    tx.record(facts.Left(member.name, why))


def lose_contact(tx: Transaction, members: list[Member], *, by_restart: bool = False) -> None:
    """These members have no socket left. One who can't resume has left, and the others are away."""
    for member in members:
        if member.can_resume:
            tx.record(facts.WentAway(member.name, by_restart))
    depart(tx, [member for member in members if not member.can_resume], "disconnected")


def run_out_of_grace(tx: Transaction, members: list[Member]) -> None:
    """A watcher is let go. A seat, or a place in the queue, is kept."""
    for member in members:
        if member.role == "watching":
            remove(tx, member, "away")
        else:
            tx.record(facts.Lapsed(member.name))
    if not tx.room.game_is_waiting:
        _apply_on_leave(tx, members)


def close(tx: Transaction, why: Closure) -> None:
    if tx.room.running:
        tx.record(game_facts.Stopped())
    tx.record(facts.Closed(why))


def settle(tx: Transaction) -> None:
    """Runs at the end of every transaction. It frees and fills seats, passes the lead on, and closes an empty room."""
    room = tx.room
    if room.closed or room.tournament:
        return
    if room.running and not room.humans:
        tx.record(game_facts.Stopped())
    if not room.running:
        depart(tx, [m for m in room.members if not m.can_resume and m.seat is not None], "finished")
        for member in [member for member in room.members if member.role == "queued" and not member.lapsed]:
            if has_a_seat(room):
                sit_down(tx, member)
    elif room.settings.on_leave == "end" and not room.game_is_waiting:
        # The game is going on again, so those whose grace ran out while it waited get another before they forfeit.
        for member in [member for member in room.humans if member.lapsed]:
            tx.record(facts.WentAway(member.name))
    if room.humans:
        _choose_leader(tx)
    elif room.kept:
        if room.leader:
            tx.record(facts.Led(""))
    elif not (tx.finished_match and room.people):  # Watchers are shown the result first.
        close(tx, "empty")


def has_a_seat(room: Room) -> bool:
    """Whether a newcomer could sit down. They may take the seat of someone whose grace has run out."""
    return sum(not member.lapsed for member in room.seats) < room.settings.max_players


def _choose_leader(tx: Transaction) -> None:
    """The host leads whenever they are here. Another leads while they are gone, and becomes host if they have left."""
    room, humans = tx.room, tx.room.humans
    leader = next((member for member in humans if member.name == room.leader), None)
    if host := next((member for member in humans if room.is_host(member) and member.present), None):
        leader = host
    elif leader is None or leader.lapsed:
        leader = next((member for member in humans if member.present), leader or humans[0])
    as_host = not room.host_may_return
    if as_host or leader.name != room.leader:
        tx.record(facts.Led(leader.name, as_host))


def _free_a_seat(tx: Transaction) -> None:
    room = tx.room
    if not has_a_seat(room):
        raise Refused("room_full")
    if len(room.seats) >= room.settings.max_players:
        remove(tx, min((m for m in room.seats if m.lapsed), key=lambda member: member.away_since or 0), "away")


def _apply_on_leave(tx: Transaction, gone: list[Member], *, kicked: bool = False) -> None:
    """Ends the game if `on_leave` is `end`. Otherwise the server plays any seat that has nobody behind it."""
    seats = tuple(member.seat for member in gone if member.seat is not None)
    if seats and tx.room.running and tx.room.settings.on_leave == "end":
        # A leaver forfeits. A kick abandons the game, or a leader could win by removing whoever is ahead.
        tx.record(game_facts.Stopped(() if kicked else seats))


def _enter_to_watch(tx: Transaction, person: Person, nickname: str, role: Role) -> None:
    watchers = [member for member in tx.room.members if member.role != "seated"]
    if len(watchers) >= MAX_WATCHERS:
        if not (lapsed := [member for member in watchers if member.lapsed]):
            raise Refused("too_many_watchers")
        remove(tx, lapsed[0], "away")
    enter(tx, nickname, person, role)


def enter(
    tx: Transaction,
    nickname: str,
    person: Person | None,
    role: Role,
    *,
    level: Level | None = None,
    avatar: Avatar | None = None,
) -> None:
    """Puts someone in, with a name and looks of their own. The caller has checked that they may come in."""
    room = tx.room
    regular = next((each for each in room.absent_regulars if person and each.person.player == person.player), None)
    # There can be more watchers than avatars, so a player's need differ only from the other players'.
    avatar, colour = _looks(tx, room.seats if role == "seated" else room.members, regular.avatar if regular else avatar)
    name = names.distinct(regular.name if regular else nickname or avatar.title(), room.names_in_use(person))
    tx.record(facts.Entered(name, person, level, role, avatar, colour))


def _looks(
    tx: Transaction, others: list[Member], avatar: Avatar | None, colour: int | None = None
) -> tuple[Avatar, int]:
    """The avatar and colour wanted, if none of the others has them; or else the least used."""
    avatars, colours = [member.avatar for member in others], [member.colour for member in others]
    if avatar is None or avatar in avatars:
        # Counting the others twice keeps an absent regular's animal for them, unless nothing else is left.
        avatar = tx.rng.choice(
            names.least_used(AVATARS, avatars * 2 + [each.avatar for each in tx.room.absent_regulars])
        )
    if colour is None or colour in colours:
        colour = names.least_used(COLOURS, colours)[0]
    return avatar, colour
