"""Handles the commands of someone who is in a tournament. Those about their own table go on to the room's handlers."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from game.rules import MIN_PLAYERS
from lobby.core.room import seating as room_seating
from lobby.core.sessions import Session
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import entrants, facts, labels, lessons, membership, options, rounds, seating
from lobby.core.tournament.state import Round, Tournament
from lobby.protocol import commands
from lobby.protocol.refusals import Refused
from lobby.protocol.text import read_code

Handler: TypeAlias = Callable[[LobbyState, Tournament, Session, Any], None]

FOR_THE_TABLE = (
    commands.Asking,
    commands.Say,
    commands.SetAvatar,
    commands.SkipToEnd,
    commands.SetReady,
    commands.PlayAgain,
)


def run(state: LobbyState, tournament: Tournament, session: Session, command: commands.Command) -> None:
    player = session.person.player
    organiser = tournament.staff.get(player) == "organiser"
    with rounds.guarded(state, tournament):
        if isinstance(command, commands.LeaveLobby):
            if organiser and state.room_of(player):
                membership.leave_table(state, player, "left")
            else:
                membership.leave(state, tournament, player, "left")
        elif isinstance(command, commands.Forfeit):
            if player in tournament.staff or not ((room := state.room_of(player)) and room.running):
                raise Refused("not_in_game")
            membership.leave_table(state, player, "left")
            membership.withdraw_seats(state, tournament, player)
        elif organiser and type(command) in FOR_THE_ORGANISER:
            FOR_THE_ORGANISER[type(command)](state, tournament, session, command)
        elif isinstance(command, commands.Entering):
            raise Refused("already_in_room")
        else:
            raise Refused("not_leader" if type(command) in FOR_THE_ORGANISER else "in_tournament")


def start_round(state: LobbyState, tournament: Tournament, session: Session, command: commands.StartRound) -> None:
    if tournament.phase != "waiting":
        raise Refused("in_game" if tournament.playing else "tournament_over")
    if len(rounds.present(state, tournament)) < MIN_PLAYERS:
        raise Refused("not_enough_players")
    rounds.start_round(state, tournament)


def seat_latecomers(
    state: LobbyState, tournament: Tournament, session: Session, command: commands.SeatLatecomers
) -> None:
    seated = {tournament.holder(player) for table in _playing(tournament).tables for player in table.players}
    if not (late := [player for player in rounds.present(state, tournament) if player not in seated]):
        raise Refused("not_enough_players")
    rounds.record(
        state, tournament, facts.LatecomersSeated(seating.mix(late, tournament.options.table_size, (), state.rng))
    )


def call_last_turns(state: LobbyState, tournament: Tournament, session: Session, command: commands.LastRound) -> None:
    if not _playing(tournament).last_turns:
        rounds.record(state, tournament, facts.LastTurnsCalled())


def end_round(state: LobbyState, tournament: Tournament, session: Session, command: commands.EndRound) -> None:
    _playing(tournament)
    _stop_round(state, tournament, counts=command.counts)


def end(state: LobbyState, tournament: Tournament, session: Session, command: commands.EndTournament) -> None:
    rounds.record(state, tournament, facts.TournamentEnded())
    if tournament.playing:
        _stop_round(state, tournament, counts=command.counts)
    else:
        rounds.store_results(state, tournament)


def count_round(state: LobbyState, tournament: Tournament, session: Session, command: commands.CountRound) -> None:
    if command.round > len(tournament.rounds):
        raise Refused("invalid_setting")
    rounds.charge_for_results(state, tournament)
    rounds.record(state, tournament, facts.RoundCounted(command.round, command.counts))
    rounds.store_results(state, tournament)


def set_pause(
    state: LobbyState, tournament: Tournament, session: Session, command: commands.Pause | commands.Resume
) -> None:
    if tournament.phase == "finished":
        raise Refused("tournament_over")
    if (on := isinstance(command, commands.Pause)) != (tournament.paused_at is not None):
        rounds.record(state, tournament, facts.PauseSet(on))


def configure(
    state: LobbyState,
    tournament: Tournament,
    session: Session,
    command: commands.Configure | commands.ConfigureTournament,
) -> None:
    """Tables that are already open keep their settings, so a change applies from the next round."""
    if isinstance(command, commands.Configure):
        command = commands.ConfigureTournament(settings=command)
    lessons.check_change(tournament, command)
    before = tournament.options
    chosen = lessons.limited(
        options.amended(before, command, state.policy, tournament.account), tournament.school_class
    )
    if tournament.ending and chosen.rounds != before.rounds:
        raise Refused("tournament_over")
    if chosen.rounds < len(tournament.rounds):
        raise Refused("invalid_setting")
    rounds.charge_for_results(state, tournament)
    rounds.record(state, tournament, facts.OptionsSet(chosen))
    rounds.choose_deck(state, tournament, command)
    if chosen.animal_names and not before.animal_names:
        entrants.set_names(state, tournament, labels.animal_names(tournament))
    rounds.store_results(state, tournament)


def watch_table(state: LobbyState, tournament: Tournament, session: Session, command: commands.Watch) -> None:
    room = state.directory.rooms.get(read_code(command.code))
    if room is None or room.tournament != tournament.code:
        raise Refused("room_not_found")
    if session.person.player not in room.people:
        membership.leave_table(state, session.person.player, "left")
        with suppress(RoomFailed), state.transaction(room) as tx:
            room_seating.enter(tx, session.nickname or "Organiser", session.person, "watching")


def _stop_round(state: LobbyState, tournament: Tournament, *, counts: bool) -> None:
    if not counts:
        rounds.record(state, tournament, facts.RoundCounted(len(tournament.rounds), counts))
    rounds.record(state, tournament, facts.RoundStopped())


def _playing(tournament: Tournament) -> Round:
    if tournament.playing is None or tournament.playing.stopping:
        raise Refused("not_in_game")
    return tournament.playing


FOR_THE_ORGANISER: dict[type[commands.Command], Handler] = {
    commands.StartRound: start_round,
    commands.SeatLatecomers: seat_latecomers,
    commands.LastRound: call_last_turns,
    commands.EndRound: end_round,
    commands.EndTournament: end,
    commands.Pause: set_pause,
    commands.Resume: set_pause,
    commands.Configure: configure,
    commands.ConfigureTournament: configure,
    commands.CountRound: count_round,
    commands.Rename: entrants.rename,
    commands.Kick: entrants.remove,
    commands.Ban: entrants.ban,
    commands.Unban: entrants.unban,
    commands.MergeEntrants: entrants.merge,
    commands.Watch: watch_table,
}
