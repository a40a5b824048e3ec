"""A room's deadlines, and what happens when each passes.

A timer is never stored or cancelled. Each deadline is worked out from the room as it is now, and an alarm only says
that the room needs looking at. So an alarm for a turn that has since been played finds nothing to do.
"""

from zlib import crc32

from lobby.core.limits import PUPILS_GAME_MS, Policy
from lobby.core.room import facts, game_facts, play, seating
from lobby.core.room.state import Member, Room
from lobby.core.room.transaction import Transaction


def grace_deadline(member: Member, policy: Policy) -> int | None:
    return None if member.away_since is None or member.lapsed else member.away_since + policy.grace_ms


def turn_deadline(room: Room) -> int | None:
    """When the turn clock runs out."""
    match, seconds = room.running, room.settings.turn_seconds
    return match.turn_since + seconds * 1000 if match and seconds and room.attended and not room.paused else None


def ask_deadline(room: Room, policy: Policy) -> int | None:
    """When the server will ask for the active seat."""
    match = room.running
    if match is None or match.game.active is None or room.paused:
        return None
    if not (room.automatic(room[match.contestants[match.game.active].name]) and room.attended):
        return turn_deadline(room)
    if match.skipping and play.only_bots_are_left(room):  # A leaver may have taken their cards back since.
        return match.turn_since
    # A hash and not a random number, so that the deadline is the same each time that it is worked out.
    jitter = crc32(f"{match.seal} {len(match.game.moves)}".encode())
    thinking = policy.thinking_min_ms + jitter % (policy.thinking_max_ms - policy.thinking_min_ms + 1)
    return match.turn_since + (thinking // 2 if room.practice else thinking)


def close_deadline(room: Room, policy: Policy) -> int:
    if room.running and room.tournament:  # Its tournament is waiting for it, and ends it if need be.
        return room.active_at + max(policy.tournament_ms, policy.idle_ms) + 1
    if room.pupil and room.unfinished:
        return room.active_at + max(min(PUPILS_GAME_MS, policy.game_wait_ms), policy.idle_ms)
    lasting = policy.kept_ms if room.kept else policy.game_wait_ms if room.promise else 0
    return room.active_at + max(lasting, policy.idle_ms)


def stop_deadline(room: Room, policy: Policy) -> int | None:
    """When a room that outlasts an idle game stops that game. Any other room closes instead."""
    if room.running and room.tournament and not room.paused:
        return room.active_at + policy.idle_ms
    return room.active_at + max(policy.game_wait_ms, policy.idle_ms) if room.kept and room.running else None


def next_deadline(room: Room, policy: Policy) -> int:
    of_the_room = (close_deadline, stop_deadline, ask_deadline, play.automatic_start)
    deadlines = [deadline(room, policy) for deadline in of_the_room]
    deadlines += [grace_deadline(member, policy) for member in room.members]
    return min(deadline for deadline in deadlines if deadline is not None)


def fire(tx: Transaction, due_by: int) -> None:
    """Act on one deadline that has passed, if any has. Those that would cancel the others come first."""
    room, policy = tx.room, tx.policy

    def due(deadline: int | None) -> bool:
        return deadline is not None and deadline <= due_by

    if due(close_deadline(room, policy)):
        seating.close(tx, "idle")
    elif due(stop_deadline(room, policy)):
        tx.record(game_facts.Stopped(as_it_stands=bool(room.tournament)))
    elif lapsing := [member for member in room.members if due(grace_deadline(member, policy))]:
        seating.run_out_of_grace(tx, lapsing)
    elif due(ask_deadline(room, policy)) and room.match and room.match.game.active is not None:
        play.ask_for(tx, room.match, room.match.game.active)
    elif due(play.automatic_start(room, policy)):
        play.start_if_due(tx)
    if not tx.facts and due(next_deadline(room, policy)):
        raise RuntimeError("a deadline has passed with nothing to do, so its alarm would ring for ever")


def pause(tx: Transaction, ms: int) -> None:
    """The server was down or stuck for this long, so every deadline in the room moves on by as much.

    A sleeping room is left alone. Its deadlines are days away, and it must cost nothing while it sleeps.
    """
    if tx.room.asleep:
        return
    tx.record(facts.Paused(ms))
