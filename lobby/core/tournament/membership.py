"""Handlers for making a tournament, and for entering and leaving one: as its organiser, an entrant or a watcher."""

from contextlib import suppress
from hmac import compare_digest
from typing import Literal

from lobby.core import given_names, restrictions
from lobby.core.limits import MAX_ENTRANTS, MAX_ENTRANTS_A_DEVICE, MAX_STAFF
from lobby.core.room import facts as room_facts
from lobby.core.room import seating
from lobby.core.room.state import Member, Person, PlayerId, Room
from lobby.core.sessions import Session
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import facts, labels, lessons, options, projection, rounds
from lobby.core.tournament.state import Entrant, Tournament
from lobby.protocol import commands
from lobby.protocol.framing import frame
from lobby.protocol.refusals import Code, Refused
from lobby.protocol.settings import AVATARS
from lobby.protocol.tournament_views import Role


def create(state: LobbyState, session: Session, command: commands.CreateTournament) -> None:
    restrictions.check_creator(state.policy, session.person)
    school_class = command.school_class or ""
    chosen = options.amended(options.DEFAULTS, command, state.policy, session.person.account)
    chosen = lessons.limited(chosen, school_class)
    lasts = _make_space(state, session.address, lasting=True) is None
    if not lasts and (why := _make_space(state, session.address, lasting=False)):
        raise Refused(why)
    now, (key, results) = state.now, (f"{state.rng.getrandbits(128):032x}" for _ in range(2))
    code = state.directory.unused_code(state.rng)
    tournament = Tournament(code, session.address, chosen, session.person.account, key, results, now, now, now)
    tournament.school_class = school_class
    with rounds.guarded(state, tournament):
        state.directory.tournaments[code], tournament.lasts = tournament, lasts
        rounds.record(state, tournament, facts.StaffJoined(session.person.player, "organiser"))
        rounds.choose_deck(state, tournament, command)
        state.sessions.tournament_by_player[session.person.player] = code
        rounds.store_results(state, tournament)
        # At once, so that the code comes before the reply to the command.
        text = frame("Tournament", projection.Projection(tournament, ()).for_member(session.person.player))
        for socket in state.sessions.sockets_by_player[session.person.player]:
            state.send(socket, text)
        state.feed.restart(code)
        state.feed.standings.sent(tournament, now)


def enter(state: LobbyState, session: Session, command: commands.Command, tournament: Tournament) -> None:
    person = session.person
    if not person.can_resume:
        raise Refused("tournament_unsupported")
    with rounds.guarded(state, tournament):
        watching = isinstance(command, commands.Watch | commands.WatchWithKey)
        if not isinstance(command, commands.Organise):
            lessons.check_entry(tournament, person, command)
        if isinstance(command, commands.Organise):
            if not compare_digest(command.key.encode(), tournament.key.encode()):
                raise Refused("link_expired")
            _join_staff(state, tournament, person, "organiser")
        elif any(ban.covers(person) for ban in tournament.bans) and not (
            watching and _is_the_organisers_screen(state, tournament, person)
        ):
            raise Refused("banned")
        elif watching:
            if not state.chatter.allows(person.player, state.now):  # A watcher is sent every row of the standings.
                raise Refused("rate_limited")
            _join_staff(state, tournament, person, "watcher")
            state.chatter.spend(person.player, state.now)
        elif isinstance(command, commands.JoinLobby | commands.AskForSeat):
            _enrol(state, tournament, session)
        else:
            raise Refused("not_in_room")
        state.sessions.tournament_by_player[person.player] = tournament.code
        state.feed.welcome(state.sessions.sockets_by_player[person.player])


def leave(state: LobbyState, tournament: Tournament, player: PlayerId, why: Literal["left", "kicked"]) -> None:
    leave_table(state, player, why)
    rounds.record(
        state, tournament, facts.StaffLeft(player) if player in tournament.staff else facts.Withdrew(player, why)
    )
    rounds.dismiss(state, tournament.code, player, why)


def leave_table(state: LobbyState, player: PlayerId, why: Literal["left", "kicked"]) -> None:
    if room := state.room_of(player):
        with suppress(RoomFailed), state.transaction(room) as tx:
            seating.depart(tx, [room.people[player]], why)


def seats_kept_for(state: LobbyState, tournament: Tournament, player: PlayerId) -> list[tuple[Room, Member]]:
    """Those that this entrant has left, on any of their devices, in games that are still being played."""
    return [
        (room, seat)
        for each in tournament.merged_with(player)
        for room in state.directory.expecting(each)
        if room.tournament == tournament.code
        and (seat := seating.seat_kept_for(room, tournament.entrants[each].person))
    ]


def withdraw_seats(state: LobbyState, tournament: Tournament, player: PlayerId) -> None:
    for room, seat in seats_kept_for(state, tournament, player):
        with suppress(RoomFailed), state.transaction(room) as tx:
            tx.record(room_facts.SeatWithdrawn(seat.name))


def merge(state: LobbyState, tournament: Tournament, entrant: Entrant, into: Entrant, like: Entrant) -> None:
    """`into` carries on, with the name and the animal of `like`, which is one of the two."""
    player, was_in = entrant.person.player, entrant.state == "entered"
    if was_in:
        leave_table(state, player, "left")
    rounds.record(state, tournament, facts.EntrantsMerged(player, into.person.player, like.name, like.avatar))
    if was_in:
        rounds.dismiss(state, tournament.code, player, "left")
    _return_to_table(state, tournament, into)


def _enrol(state: LobbyState, tournament: Tournament, session: Session) -> None:
    person, options = session.person, tournament.options
    earlier = tournament.entrants[tournament.holder(person.player)] if person.player in tournament.entrants else None
    if earlier and earlier.state == "banned":  # The ban of their other device has outlasted this one's.
        raise Refused("banned")
    if tournament.phase == "finished":
        raise Refused("tournament_over")
    if options.settings.locked and not (earlier and earlier.state in ("entered", "left")):
        raise Refused("room_locked")
    if earlier:
        rounds.record(state, tournament, facts.Enrolled(person, earlier.name, earlier.avatar))
        if (entrant := tournament.entrants[person.player]) is earlier:
            _return_to_table(state, tournament, entrant)
        else:  # They were merged, and have come back on the other device.
            merge(state, tournament, earlier, entrant, like=earlier)
        return
    lessons.check_enrolment(tournament, person)
    if len(tournament.entrants) >= MAX_ENTRANTS:
        raise Refused("tournament_full")
    on_device = sum(each.listed and each.person.device == person.device for each in tournament.entrants.values())
    if person.device and on_device >= MAX_ENTRANTS_A_DEVICE:
        raise Refused("too_many_on_device")
    avatar = AVATARS[len(tournament.entrants) % len(AVATARS)]
    animal = given_names.animal(avatar, session.person.language)
    name = animal if options.animal_names else session.nickname or animal
    if tournament.school_class:
        avatar, name = person.avatar or avatar, session.nickname or name
    rounds.record(state, tournament, facts.Enrolled(person, labels.unused(tournament, name), avatar))


def _return_to_table(state: LobbyState, tournament: Tournament, entrant: Entrant) -> None:
    player = entrant.person.player
    if entrant.state != "entered" or state.room_of(player):
        return
    for room, seat in seats_kept_for(state, tournament, player)[:1]:
        with suppress(RoomFailed), state.transaction(room, commanded=True) as tx:
            tx.record(room_facts.Retook(seat.name, entrant.person))
            if player not in state.sessions.sockets_by_player:
                seating.lose_contact(tx, [room.people[player]])


def _join_staff(state: LobbyState, tournament: Tournament, person: Person, role: Role) -> None:
    """Each role has its own places, so watchers can't keep the organiser out.

    A device that has gone gives its place up, and so does the latest watcher for the organiser's own big screen.
    """
    if len(others := [each for each, its in tournament.staff.items() if its == role]) >= MAX_STAFF:
        if gone := [each for each in others if each not in state.sessions.sockets_by_player]:
            leave(state, tournament, gone[0], "left")
        elif role == "watcher" and _is_the_organisers_screen(state, tournament, person):
            leave(state, tournament, others[-1], "kicked")
        else:
            raise Refused("too_many_watchers")
    rounds.record(state, tournament, facts.StaffJoined(person.player, role))


def _is_the_organisers_screen(state: LobbyState, tournament: Tournament, watcher: Person) -> bool:
    if not watcher.device or any(ban.player == watcher.player for ban in tournament.bans):
        return False
    sessions = state.sessions
    organisers = (player for player, role in tournament.staff.items() if role == "organiser")
    sockets = (socket for player in organisers for socket in sessions.sockets_by_player.get(player, ()))
    return any(sessions.by_socket[socket].person.device == watcher.device for socket in sockets)


def _make_space(state: LobbyState, address: str, *, lasting: bool) -> Code | None:
    """At a limit, close the one that will be missed least. Returns why there is no space, if none can be spared.

    Those that were promised a long life and those that weren't have the same limits, counted apart.
    """
    policy = state.policy
    everyone = [each for each in state.directory.tournaments.values() if each.lasts == lasting]
    own = [each for each in everyone if each.address == address]
    at_own_limit = policy.address_limits and len(own) >= policy.max_tournaments_per_address
    if not at_own_limit and len(everyone) < policy.max_tournaments:
        return None
    if not (spare := [each for each in (own if at_own_limit else everyone) if _can_be_spared(state, each)]):
        return "too_many_rooms" if at_own_limit else "server_full"
    least = min(spare, key=lambda each: (each.phase != "finished", len(each.entrants), each.active_at))
    with suppress(RoomFailed), rounds.guarded(state, least):
        rounds.close(state, least, "idle")
    return None


def _can_be_spared(state: LobbyState, tournament: Tournament) -> bool:
    if not state.sessions.sockets_by_player.keys().isdisjoint(tournament.members):
        return False
    if tournament.phase == "finished":  # Its results are stored, and outlast it.
        return True
    if tournament.lasts:  # A name is a sign that someone has prepared it for later.
        return not (tournament.options.name or tournament.entrants)
    return not tournament.rounds or state.now - tournament.active_at >= state.policy.idle_ms
