"""Builds what is shown of a tournament: each member's frame, the overview of its tables, and its stored results.

None of these has anywhere to put a card, since the organiser's screen may be projected.
"""

from collections.abc import Container, Mapping
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from lobby.core.room import timers
from lobby.core.room.state import PlayerId, Room
from lobby.core.tournament import labels, missed_words
from lobby.core.tournament.standings import ranked, standings
from lobby.core.tournament.state import Table, Tournament
from lobby.protocol import tournament_views as views
from lobby.protocol.text import folded

LEADING_ROWS = 10
"""An entrant is sent so many rows of the standings, and their own."""


class Projection:
    """What the members' frames share is worked out once. An entrant's has a few rows, so only those are built."""

    def __init__(self, tournament: Tournament, connected: Container[PlayerId]) -> None:
        self._tournament, self._connected = tournament, connected
        self._totals = standings(tournament)
        self._leading = {player: self._row(player) for player in islice(self._totals, LEADING_ROWS)}
        playing, self._tables = tournament.playing, tournament.rounds[-1].tables if tournament.rounds else []
        # A merged entrant may have two, and is shown the one that their present device was dealt in at.
        seated = {player: table for table in self._tables for player in table.players}
        self._table_by_player = {tournament.holder(player): table for player, table in seated.items()} | seated
        deadline = playing.deadline if playing else tournament.break_until if tournament.phase == "waiting" else None
        paused_at = tournament.paused_at
        self._shared = views.Tournament(
            code=tournament.code,
            name=tournament.options.name,
            phase=tournament.phase,
            round=len(tournament.rounds),
            rounds=tournament.options.rounds,
            deadline=deadline if paused_at is None else None,
            you=None,
            entrants=len(self._totals),
            results=tournament.results if tournament.phase == "finished" else None,
            standings=[],
            tables=[],
            role="watcher",
            options=tournament.options,
            paused=paused_at is not None,
            time_left=None if paused_at is None or deadline is None else max(0, deadline - paused_at),
            last_round=playing is not None and playing.last_turns,
            lasts=tournament.lasts,
            uncounted=_uncounted(tournament),
            school_class=tournament.school_class,
        )

    def for_member(self, player: PlayerId) -> views.Tournament:
        tournament = self._tournament
        if (role := tournament.staff.get(player)) == "organiser":
            whole = replace(self._whole, role=role, results=tournament.results, key=tournament.key)
            banned = list(dict.fromkeys(ban.name for ban in tournament.bans))
            return replace(
                whole, banned=banned, shared_devices=_shared_devices(tournament), screen_key=tournament.screen_key
            )
        if role:
            return self._whole
        own, table = self._row(player), self._table_by_player.get(player)
        rows = list((self._leading | {player: own}).values())
        tables = [self._table(table)] if table else []
        missed = missed_words.missed_by(tournament, self._merged.get(player, [player]))
        return replace(self._shared, role="entrant", you=own.name, standings=rows, tables=tables, missed=missed)

    def rows(self) -> list[views.Standing]:
        return [self._row(player) for player in self._totals]

    @cached_property
    def _merged(self) -> dict[PlayerId, list[PlayerId]]:
        holders = {entrant.merged_into for entrant in self._tournament.entrants.values() if entrant.merged_into}
        return {holder: self._tournament.merged_with(holder) for holder in holders}

    @cached_property
    def _whole(self) -> views.Tournament:
        return replace(self._shared, standings=self.rows(), tables=[self._table(table) for table in self._tables])

    def _row(self, player: PlayerId) -> views.Standing:
        entrant, total = self._tournament.entrants[player], self._totals[player]
        here, left = player in self._connected and entrant.state == "entered", entrant.state in ("left", "removed")
        return views.Standing(
            total.place, entrant.name, total.points, total.books, total.games, here, entrant.avatar, left
        )

    def _table(self, table: Table) -> views.Table:
        return views.Table(table.code, _names(self._tournament, table), table.done)


def overview(tournament: Tournament, rooms: Mapping[str, Room]) -> list[views.TableStatus]:
    statuses = []
    for number, table in enumerate(tournament.rounds[-1].tables if tournament.rounds else (), 1):
        room = rooms.get(table.code)
        if room and room.tournament == tournament.code and (match := room.match):
            game, members = match.game, {member.seat: member for member in room.members}
            seats = [
                views.SeatStatus(
                    name=tournament.name_of(each.player) if each.player else each.name,
                    avatar=members[seat].avatar if seat in members else None,
                    books=len(game.books[seat]),
                    bot=each.level is not None,
                    away=seat not in members or not members[seat].present or not (each.level or members[seat].person),
                )
                for seat, each in enumerate(match.contestants)
            ]
            books = 4 * game.rules.ranks // game.rules.book_size
            clock = match.turn_since, timers.turn_deadline(room)
            statuses.append(views.TableStatus(number, room.code, seats, game.active, *clock, books, table.done))
    return statuses


def results(tournament: Tournament) -> views.Results:
    def of(table: Table) -> views.TableResult:
        scores = [views.Score(tournament.name_of(s.player), s.points, s.books, s.stayed) for s in table.scores]
        return views.TableResult(_names(tournament, table), table.bots, scores, table.replay, table.done)

    rounds = [[of(table) for table in each.tables] for each in tournament.rounds]
    finished = tournament.closed or tournament.phase == "finished"
    rows = Projection(tournament, ()).rows()
    words = missed_words.most_missed_first(tournament)
    names = {player: tournament.name_of(player) for player in tournament.entrants}
    return views.Results(tournament.options, finished, rows, rounds, words, _uncounted(tournament), names)


def recounted(stored: views.Results, uncounted: list[int]) -> views.Results:
    """The results of a tournament that has closed, with other rounds left out of its standings."""
    rows = {row.name: row for row in stored.standings}
    rounds = (
        ((score.name, score.points, score.books) for table in tables for score in table.scores)
        for number, tables in enumerate(stored.rounds, 1)
        if number not in uncounted
    )
    again = [
        replace(rows[name], place=total.place, points=total.points, books=total.books, games=total.games)
        for name, total in ranked(rows, rounds).items()
    ]
    return replace(stored, standings=again, uncounted=uncounted)


def renamed(stored: views.Results, old: str, new: str) -> views.Results:
    """The results of a tournament that has closed, with an entrant under another name, numbered if it is taken."""
    seated = (name for tables in stored.rounds for table in tables for name in table.players)
    new = labels.numbered(new, {folded(name) for name in (*seated, *(row.name for row in stored.standings))})

    def name(was: str) -> str:
        return new if was == old else was

    def of(table: views.TableResult) -> views.TableResult:
        scores = [replace(score, name=name(score.name)) for score in table.scores]
        return replace(table, players=list(map(name, table.players)), scores=scores)

    return replace(
        stored,
        standings=[replace(row, name=name(row.name)) for row in stored.standings],
        rounds=[list(map(of, tables)) for tables in stored.rounds],
        names={player: was for player, was in stored.names.items() if was != old},
    )


def _uncounted(tournament: Tournament) -> list[int]:
    return [number for number, each in enumerate(tournament.rounds, 1) if not each.counts]


def _shared_devices(tournament: Tournament) -> list[list[str]]:
    by_device: dict[str, list[str]] = {}
    for entrant in tournament.entrants.values():
        if entrant.listed and entrant.person.device:
            by_device.setdefault(entrant.person.device, []).append(entrant.name)
    return [names for names in by_device.values() if len(names) > 1]


def _names(tournament: Tournament, table: Table) -> list[str]:
    return list(map(tournament.name_of, table.players))
