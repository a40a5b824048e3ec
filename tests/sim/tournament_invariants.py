"""What is true of a tournament between any two commands."""

from collections import Counter

from lobby.core.tournament.projection import Projection
from lobby.storage.journal import formats
from tests.sim.ledger import plain
from tests.support.tournament import points_afresh


def check_tournaments(state, ledger, *, against_the_archive=True):
    tournaments = state.directory.tournaments
    members = [(player, code) for code, tournament in tournaments.items() for player in tournament.members]
    assert sorted(members) == sorted(state.sessions.tournament_by_player.items()), "one tournament at most"
    assert len(state.tournament_alarms) == len(tournaments), "every tournament has its alarm set"
    assert all(room.tournament in tournaments for room in state.directory.tables.rooms.values())
    for player, code in members:
        assert (room := state.room_of(player)) is None or room.tournament == code, "a member is in another room"
    for tournament in tournaments.values():
        assert formats.dump(formats.rebuild(ledger.rooms[tournament.code])) == formats.dump(tournament)
        assert len(tournament.rounds) <= tournament.options.rounds, "a round is seated twice"
        assert all(each.over for each in tournament.rounds[:-1])
        if against_the_archive:
            _check_seating(state, tournament, ledger)
            _check_standings(tournament, ledger)


def view_of(player, state):
    tournament = state.tournament_of(player)
    return tournament and plain(Projection(tournament, state.sessions.sockets_by_player).for_member(player))


def _check_seating(state, tournament, ledger):
    if state.tournament_alarms.next() <= state.now:  # Its tables are brought into line a few at a time.
        return
    for table in tournament.playing.tables if tournament.playing else ():
        if not table.done:
            room = state.directory.rooms[table.code]
            assert room.running, "a round is waiting for a table that has finished"
            assert room.paused == (tournament.paused_at is not None)
            left = {event["name"] for event in ledger.events[room.code] if event["type"] == "left"}
            dealt_in = {each.player for each in room.match.contestants if each.player and each.name not in left}
            assert {member.person.player for member in room.humans} == dealt_in <= set(table.players)


def _check_standings(tournament, ledger):
    tables = [table for each in tournament.rounds for table in each.tables if table.scores]
    stored = [each for each in ledger.finished if each.match.replay in {table.replay for table in tables}]
    assert Counter(each.match.replay for each in stored) == Counter(table.replay for table in tables), "counted once"
    scored = {each.code for each in ledger.finished if each.match.game.ending != "abandoned"}
    opened = {table.code for each in tournament.rounds for table in each.tables}
    assert opened & scored == {table.code for table in tables}, "a game that was finished doesn't count"
    afresh, rows = points_afresh(stored), Projection(tournament, ()).for_member
    for player, entrant in tournament.entrants.items():
        if not entrant.gone:
            (own,) = [row for row in rows(player).standings if row.name == entrant.name]
            assert own.points == afresh.get(player, 0), "the standings are not those of the stored games"
