"""Handlers for what the organiser can do to an entrant: rename, remove, ban, let back in, and merge with another."""

from contextlib import suppress

from lobby.core.room.state import Ban, PlayerId
from lobby.core.sessions import Session
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import facts, labels, membership, rounds
from lobby.core.tournament.state import Entrant, Tournament
from lobby.protocol import commands
from lobby.protocol.refusals import Refused
from lobby.protocol.text import clean_nickname


def rename(state: LobbyState, tournament: Tournament, session: Session, command: commands.Rename) -> None:
    entrant, name = _named(tournament, command.name), clean_nickname(command.to)
    if entrant.person.pupil:
        raise Refused("name_fixed")
    if not name:
        raise Refused("empty_name")
    if labels.unused(tournament, name, but_for=entrant.name) != name:
        raise Refused("name_taken")
    rounds.charge_for_results(state, tournament)
    set_names(state, tournament, {entrant.person.player: name})
    rounds.store_results(state, tournament)


def remove(state: LobbyState, tournament: Tournament, session: Session, command: commands.Kick) -> None:
    _put_out(state, tournament, _named(tournament, command.name))


def ban(state: LobbyState, tournament: Tournament, session: Session, command: commands.Ban) -> None:
    """Their name stays only on the ban. In the games that they played they are called after their animal."""
    entrant = _named(tournament, command.name)
    rounds.charge_for_results(state, tournament)
    player = entrant.person.player
    people = [tournament.entrants[each].person for each in reversed(tournament.merged_with(player))]
    known = [session.person, *(each.person for each in tournament.entrants.values())]
    bans = [Ban.of(entrant.name, person, session.person, state.now, known, by_host=True) for person in people]
    if not tournament.options.animal_names:
        set_names(state, tournament, {player: labels.unused(tournament, entrant.animal_name)})
    # Now, so that their table isn't told who left by the name that was banned.
    if entrant.state == "entered" and (room := state.room_of(player)):
        with suppress(RoomFailed):
            rounds.label_table(state, tournament, room)
    _put_out(state, tournament, entrant)
    rounds.record(state, tournament, facts.BansSet((*tournament.bans, *bans)))
    rounds.store_results(state, tournament)


def unban(state: LobbyState, tournament: Tournament, session: Session, command: commands.Unban) -> None:
    if not (lifted := [ban.player for ban in tournament.bans if ban.name == command.name]):
        raise Refused("unknown_player")
    rounds.charge_for_results(state, tournament)
    rounds.record(state, tournament, facts.BansSet(tuple(ban for ban in tournament.bans if ban.name != command.name)))
    for player in () if tournament.options.animal_names else lifted:
        if (entrant := tournament.entrants.get(player)) and entrant.listed:
            set_names(state, tournament, {player: labels.unused(tournament, command.name, but_for=entrant.name)})
    rounds.store_results(state, tournament)


def merge(state: LobbyState, tournament: Tournament, session: Session, command: commands.MergeEntrants) -> None:
    """They carry on from the device that is connected or, if that doesn't settle it, from the one that came later."""
    named, into = _named(tournament, command.name), _named(tournament, command.into)
    if named is into:
        raise Refused("cannot_target_yourself")
    if named.person.pupil or into.person.pupil:
        raise Refused("name_fixed")
    rounds.charge_for_results(state, tournament)
    connected = state.sessions.sockets_by_player
    both = [each for each in tournament.entrants.values() if each is named or each is into]
    old, new = sorted(both, key=lambda each: (each.state == "entered", each.person.player in connected))
    membership.merge(state, tournament, old, new, like=into)
    _show_new_names(state, tournament, {new.person.player})
    rounds.store_results(state, tournament)


def set_names(state: LobbyState, tournament: Tournament, names: dict[PlayerId, str]) -> None:
    changed = {player: name for player, name in names.items() if name != tournament.entrants[player].name}
    rounds.record(state, tournament, facts.EntrantsRenamed(changed))
    _show_new_names(state, tournament, set(changed))


def _show_new_names(state: LobbyState, tournament: Tournament, players: set[PlayerId]) -> None:
    state.outcome.labels += labels.in_finished_games(tournament, players)
    state.feed.overview.mark(tournament.code, state.now)


def _put_out(state: LobbyState, tournament: Tournament, entrant: Entrant) -> None:
    player, had_gone = entrant.person.player, entrant.state != "entered"
    membership.withdraw_seats(state, tournament, player)
    for each in tournament.merged_with(player):
        if tournament.staff.get(each) == "watcher":
            membership.leave(state, tournament, each, "kicked")
    if had_gone:  # Someone who only left could come back through the lock.
        rounds.record(state, tournament, facts.Withdrew(player, "kicked"))
    else:
        membership.leave(state, tournament, player, "kicked")


def _named(tournament: Tournament, name: str) -> Entrant:
    for entrant in tournament.entrants.values():
        if entrant.listed and entrant.name == name:
            return entrant
    raise Refused("unknown_player")
