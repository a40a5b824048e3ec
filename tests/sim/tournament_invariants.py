"""What is true of a tournament between any two commands."""

from collections import Counter

from lobby.core.tournament.projection import Projection, recounted, results
from lobby.protocol.text import folded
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
        _check_entrants(tournament)
        _check_lesson(state, tournament)
        if against_the_archive:
            _check_seating(state, tournament, ledger)
            _check_standings(tournament, ledger)
            _check_labels(state, tournament, ledger)


def check_admission(tournament, person, body):
    """For a command that has just let someone in."""
    if tournament.school_class and person.school_class != tournament.school_class:
        ((name, fields),) = body.items()
        keys = {"Organise": tournament.key, "WatchWithKey": tournament.screen_key}
        assert name == "CreateTournament" or (name in keys and fields["key"] == keys[name]), "a stranger is in a lesson"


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
            here = [tournament.holder(member.person.player) for member in room.humans]
            assert len(set(here)) == len(here), "an entrant has two seats in one game"
            assert set(here) <= set(map(tournament.holder, table.players)), "someone is at another's table"
            assert all(tournament.entrants[member.person.player].state == "entered" for member in room.humans)
            for player in room.expected_back:
                holder = tournament.entrants[tournament.holder(player)]
                assert holder.state != "entered" or state.room_of(holder.person.player), (
                    "a leaver is back, with no cards"
                )


def _check_entrants(tournament):
    entrants, banned = tournament.entrants, {ban.player for ban in tournament.bans}
    holders = {player: each for player, each in entrants.items() if each.state != "merged"}
    assert all((each.merged_into in holders) == (player not in holders) for player, each in entrants.items())
    assert len({folded(each.name) for each in holders.values()}) == len(holders), "names are distinct"
    shown = {row.name for row in Projection(tournament, ()).rows()}
    assert shown == {each.name for player, each in holders.items() if player not in banned}, "a row each, unless banned"


def _check_lesson(state, tournament):
    tables, school_class = state.directory.tables.under(tournament.code), tournament.school_class
    assert all(room.school_class == school_class for room in tables), "a table records answers for the wrong class"
    if school_class:
        people = [each.person for each in tournament.entrants.values()]
        assert all(each.school_class == school_class for each in people), "a stranger plays in a lesson"
        assert len({each.pupil for each in people}) == len(people), "a pupil is in a lesson twice"
        assert all(player in tournament.members for room in tables for player in room.people), (
            "a stranger is at a table"
        )
        assert all(each.settings.chat != "free" for each in (tournament.options, *tables)), "a lesson has free chat"


def _check_labels(state, tournament, ledger):
    """Wherever a game is shown, its players have their present names."""
    ended = {table.replay for each in tournament.rounds for table in each.tables}
    for match in (each.match for each in ledger.finished if each.match.replay in ended):
        assert ledger.names_in(match) == _present_names(tournament, match), "a replay has an old name"
    for room in state.directory.tables.under(tournament.code) if state.tournament_alarms.next() > state.now else ():
        everyone = dict.fromkeys([*room.match.names, *(member.name for member in room.members)])
        shown = [room.labels.get(name, name) for name in everyone]
        assert len(set(shown)) == len(shown), "two people at a table have one label"
        for label, name in zip(shown, _present_names(tournament, room.match), strict=False):
            assert label == name or name in shown, "a table shows an old name"


def _present_names(tournament, match):
    return [tournament.name_of(each.player) if each.player else each.name for each in match.contestants]


def _check_standings(tournament, ledger):
    tables = [table for each in tournament.rounds for table in each.tables if table.scores]
    stored = [each for each in ledger.finished if each.match.replay in {table.replay for table in tables}]
    assert Counter(each.match.replay for each in stored) == Counter(table.replay for table in tables), "counted once"
    scored = {each.code for each in ledger.finished if each.match.game.ending != "abandoned"}
    opened = {table.code for each in tournament.rounds for table in each.tables}
    assert opened & scored == {table.code for table in tables}, "a game that was finished doesn't count"
    afresh = Counter()
    for played in (each for each in tournament.rounds if each.counts):
        games, best = {table.replay for table in played.tables}, Counter()
        for player, points in points_afresh(each for each in stored if each.match.replay in games).items():
            best |= {tournament.name_of(player): points}
        afresh += best
    now = results(tournament)
    assert all(row.points == afresh[row.name] for row in now.standings), (
        "the standings are not those of the stored games"
    )
    assert recounted(now, now.uncounted) == now, "its results would add up differently once it has closed"
