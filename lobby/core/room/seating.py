"""Handlers for entering and leaving a room, and for what follows: who gets a seat, who keeps it, and who leads."""

from game.bots import Level
from lobby.core import given_names
from lobby.core.limits import MAX_WATCHERS
from lobby.core.room import access, facts, game_facts, names
from lobby.core.room.state import Member, Person, PlayerId, Room
from lobby.core.room.transaction import Transaction
from lobby.core.room.transitions import AWAY, Role
from lobby.protocol import commands
from lobby.protocol.events import Closure, Departure
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import AVATARS, COLOURS, Avatar


def join(tx: Transaction, person: Person, nickname: str, *, queue_if_full: bool = False) -> None:
    """Take a seat; or, while a game is running, watch it and queue for one."""
    room = tx.room
    if room.running and not person.can_resume:
        raise Refused("in_game")
    if why := access.refusal(room, person):
        raise Refused(why)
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
    why = access.refusal(tx.room, person)
    if why and not access.admits_a_screen(tx.room, person, key):
        raise Refused(why)
    _enter_to_watch(tx, person, nickname, "screen" if why else "watching")


def rejoin(tx: Transaction, person: Person, nickname: str) -> None:
    """What a page may do with no tap: go back in as before, if it was let go only for being away."""
    record = tx.room.record_of(person.player)
    if record is None or record.state not in AWAY:
        if access.refusal(tx.room, person) == "banned" and not access.admits_a_screen(tx.room, person, ""):
            raise Refused("banned")
        raise Refused("kicked" if record and record.state == "removed" else "not_in_room")
    if record.state == "away":
        join(tx, person, nickname or record.name, queue_if_full=True)
    else:
        watch(tx, person, nickname or record.name)


def seat_kept_for(room: Room, person: Person) -> Member | None:
    """The seat that this person left during the running game, which a stand-in is playing."""
    record = room.record_of(person.player)
    return room[room.match.names[record.held_seat]] if room.match and record and record.held_seat is not None else None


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
    language = next((member.person.language for member in tx.room.seats if member.person), "")
    name = tx.rng.choice(names.least_used(given_names.computers(language), [member.name for member in tx.room.members]))
    enter(tx, name, None, "seated", level=level)


def remove_bot(tx: Transaction, leader: Member, command: commands.RemoveBot) -> None:
    last = tx.room.seats[-1]
    if last.level:
        tx.record(facts.Left(last.name, "kicked"))


def leave(tx: Transaction, member: Member, command: commands.LeaveLobby) -> None:
    if tx.room.running and not member.can_resume:
        raise Refused("in_game")
    depart(tx, [member], "left")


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
    """A watcher is let go. A seat, or a place in the queue, is kept."""
    for member in members:
        if member.state in ("watching", "screen"):
            tx.record(facts.Left(member.name, "away"))
        else:
            tx.record(facts.Lapsed(member.name))
    if not tx.room.game_is_waiting:
        _apply_on_leave(tx, members)


def erase(tx: Transaction, player: PlayerId, name: str) -> None:
    """For a deleted person, who has left. A kept room of theirs passes to another regular, or closes if it has none."""
    room, host = tx.room, tx.room.host
    if host == player:
        regulars = [
            each for each in (*room.humans, *room.absent_regulars) if room.is_regular(each) and each.state != "removed"
        ]
        host = next((each.person.player for each in regulars if each.person and not room.is_host(each)), "")
    taken = (
        [each.stored_as or each.name for each in room.match.contestants if each.player != player] if room.match else []
    )
    tx.record(facts.Erased(player, names.distinct(name, taken), host))
    if not (room.humans or room.host):
        close(tx, "empty")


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
        _give_names_back(tx)
        for member in [member for member in room.members if member.state == "queued" and not member.lapsed]:
            if has_a_seat(room):
                sit_down(tx, member)
    elif room.settings.on_leave == "end" and not room.game_is_waiting:
        # The game is going on again, so those whose grace ran out while it waited get another before they forfeit.
        for member in [member for member in room.humans if member.lapsed]:
            tx.record(facts.WentAway(member.name))
    if room.humans:
        if not room.practice:
            _choose_leader(tx)
    elif room.kept:
        if room.leader:
            tx.record(facts.Led(""))
    elif not (tx.finished_match and room.people):  # Watchers are shown the result first.
        close(tx, "empty")


def has_a_seat(room: Room) -> bool:
    """Whether a newcomer could sit down. They may take the seat of someone whose grace has run out."""
    return sum(not member.lapsed for member in room.seats) < room.settings.max_players


def _give_names_back(tx: Transaction) -> None:
    """Someone who came in while their own stand-in was playing had their name numbered."""
    for dealt in tx.finished_match.contestants if tx.finished_match else ():
        member = tx.room.people.get(dealt.player)
        numbered = member and member.name == names.distinct(dealt.name, [dealt.name])
        if member and numbered and names.distinct(dealt.name, tx.room.names_in_use()) == dealt.name:
            tx.record(facts.Renamed(member.name, dealt.name))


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
        longest = min((m for m in room.seats if m.lapsed), key=lambda member: member.away_since or 0)
        tx.record(facts.Left(longest.name, "away"))


def _apply_on_leave(tx: Transaction, gone: list[Member], *, kicked: bool = False) -> None:
    """Ends the game if `on_leave` is `end`. Otherwise the server plays any seat that has nobody behind it."""
    seats = tuple(member.seat for member in gone if member.seat is not None)
    if seats and tx.room.running and tx.room.settings.on_leave == "end":
        # A leaver forfeits. A kick abandons the game, or a leader could win by removing whoever is ahead.
        tx.record(game_facts.Stopped(() if kicked else seats))


def _enter_to_watch(tx: Transaction, person: Person, nickname: str, role: Role) -> None:
    watchers = [member for member in tx.room.members if member.state != "seated"]
    if len(watchers) >= MAX_WATCHERS:
        if not (lapsed := [member for member in watchers if member.lapsed]):
            raise Refused("too_many_watchers")
        tx.record(facts.Left(lapsed[0].name, "away"))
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
    record = room.record_of(person.player) if person else None
    avatar = avatar or (person.avatar if person else None)
    regular = record if record and room.is_regular(record) else None
    # There can be more watchers than avatars, so a player's need differ only from the other players'.
    avatar, colour = _looks(tx, room.seats if role == "seated" else room.members, regular.avatar if regular else avatar)
    nickname = nickname or given_names.animal(avatar, person.language if person else "")
    name = names.distinct(regular.name if regular else nickname, room.names_in_use(person))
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
