"""Everything that can happen to a tournament, and the journal entry that holds it.

As with a room's facts, applying one needs no clock and no chance. A class's name is its stored tag.
"""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import Struct

from lobby.core import word_decks
from lobby.core.limits import MAX_BANS
from lobby.core.mismatch import Mismatch
from lobby.core.room.state import Ban, Person, PlayerId
from lobby.core.tournament.state import Change, Entrant, Round, Score, Table, Tournament, WordTally
from lobby.protocol.decks import Deck, Words
from lobby.protocol.settings import Avatar
from lobby.protocol.tournament_views import Options, Role


class Fact(Struct, frozen=True, tag=True, omit_defaults=True):
    def apply(self, tournament: Tournament, at: int) -> None:
        raise NotImplementedError


class StaffJoined(Fact, frozen=True):
    player: PlayerId
    role: Role

    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.staff[self.player] = self.role


class StaffLeft(Fact, frozen=True):
    player: PlayerId

    def apply(self, tournament: Tournament, at: int) -> None:
        del tournament.staff[self.player]


class Enrolled(Fact, frozen=True):
    person: Person
    name: str
    avatar: Avatar

    def apply(self, tournament: Tournament, at: int) -> None:
        if entrant := tournament.entrants.get(self.person.player):
            entrant.change("enter")
            entrant.person, entrant.merged_into = self.person, ""
        else:
            tournament.entrants[self.person.player] = Entrant(self.person, self.name, self.avatar)


class Withdrew(Fact, frozen=True):
    """Someone who has never been seated has nothing to keep, so their place and their name are free again."""

    player: PlayerId
    why: Literal["left", "kicked"]

    def apply(self, tournament: Tournament, at: int) -> None:
        leave: Change = "leave_at_the_end" if tournament.phase == "finished" else "leave"
        tournament.entrants[self.player].change("remove" if self.why == "kicked" else leave)
        own = set(tournament.merged_with(self.player))
        if all(own.isdisjoint(table.players) for each in reversed(tournament.rounds) for table in each.tables):
            for player in own:
                del tournament.entrants[player]


class EntrantsMerged(Fact, frozen=True):
    player: PlayerId
    into: PlayerId
    name: str
    avatar: Avatar

    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.entrants[self.player].change("merge")
        for player in tournament.merged_with(self.player):
            tournament.entrants[player].merged_into = self.into
        holder = tournament.entrants[self.into]
        holder.name, holder.avatar = self.name, self.avatar


class EntrantsRenamed(Fact, frozen=True):
    names: dict[PlayerId, str]

    def apply(self, tournament: Tournament, at: int) -> None:
        for player, name in self.names.items():
            tournament.entrants[player].name = name


class BansSet(Fact, frozen=True):
    bans: tuple[Ban, ...]

    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.bans = list(self.bans[-MAX_BANS:])
        banned = {ban.player for ban in tournament.bans}
        for player, entrant in tournament.entrants.items():
            if entrant.state != "merged" and (player in banned) != (entrant.state == "banned"):
                entrant.change("ban" if player in banned else "unban")


class OptionsSet(Fact, frozen=True):
    options: Options

    def apply(self, tournament: Tournament, at: int) -> None:
        changes_the_break = self.options.break_seconds != tournament.options.break_seconds
        tournament.options = self.options
        if changes_the_break and tournament.rounds and not tournament.playing:
            _start_break(tournament, at)


class DeckSet(Fact, frozen=True):
    word_deck: Deck | None

    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.word_deck = self.word_deck


class RoundSeated(Fact, frozen=True):
    tables: list[list[PlayerId]]

    def apply(self, tournament: Tournament, at: int) -> None:
        if tournament.phase != "waiting":
            raise Mismatch("a round can't start now")
        seconds = tournament.options.round_seconds
        deadline = at + round(seconds * 1000) if seconds else None
        tournament.rounds.append(Round([Table(list(players)) for players in self.tables], deadline))
        tournament.break_until = tournament.paused_at = None


class LatecomersSeated(Fact, frozen=True):
    tables: list[list[PlayerId]]

    def apply(self, tournament: Tournament, at: int) -> None:
        size = tournament.options.table_size
        _playing(tournament).tables += [Table(list(players), max(0, size - len(players))) for players in self.tables]


class TableOpened(Fact, frozen=True):
    table: int
    code: str
    without: tuple[PlayerId, ...] = ()
    """Those who have gone since the round was seated."""

    def apply(self, tournament: Tournament, at: int) -> None:
        table = _playing(tournament).tables[self.table]
        table.code, table.players = self.code, [player for player in table.players if player not in self.without]


class EntriesDealt(Fact, frozen=True):
    entries: tuple[Words, ...]

    def apply(self, tournament: Tournament, at: int) -> None:
        _playing(tournament).entries += self.entries


class AnswersCounted(Fact, frozen=True):
    """Those of one table's game. An entry has one total, whichever side was shown."""

    tallies: list[WordTally]

    def apply(self, tournament: Tournament, at: int) -> None:
        totals: dict[frozenset[str], WordTally] = {}
        for tally in (*tournament.tallies, *self.tallies):
            total = totals.setdefault(frozenset(tally.entry.words), WordTally(tally.entry, languages=tally.languages))
            total.asked += tally.asked
            for player, count in tally.missed.items():
                total.missed[player] = total.missed.get(player, 0) + count
        tournament.tallies = list(totals.values())


class TableEnded(Fact, frozen=True):
    """With no scores, the table is void. The last table to end also ends the round."""

    table: int
    scores: tuple[Score, ...] = ()
    replay: str = ""

    def apply(self, tournament: Tournament, at: int) -> None:
        playing = _playing(tournament)
        table = playing.tables[self.table]
        if table.done:
            raise Mismatch("a table ends twice")
        table.done, table.scores, table.replay = True, list(self.scores), self.replay
        if all(each.done for each in playing.tables):
            playing.over = True
            if tournament.word_deck:
                tournament.word_deck = word_decks.after_playing(tournament.word_deck, playing.entries)
            _start_break(tournament, at)


class LastTurnsCalled(Fact, frozen=True):
    def apply(self, tournament: Tournament, at: int) -> None:
        _playing(tournament).last_turns = True


class RoundStopped(Fact, frozen=True):
    def apply(self, tournament: Tournament, at: int) -> None:
        _playing(tournament).stopping = True
        tournament.paused_at = None


class RoundCounted(Fact, frozen=True):
    round: int
    counts: bool

    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.rounds[self.round - 1].counts = self.counts


class TournamentEnded(Fact, frozen=True):
    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.ending, tournament.paused_at = True, None


class PauseSet(Fact, frozen=True):
    on: bool

    def apply(self, tournament: Tournament, at: int) -> None:
        if tournament.paused_at is not None:
            _shift(tournament, at - tournament.paused_at)
        tournament.paused_at = at if self.on else None


class Stalled(Fact, frozen=True):
    """The server was down or stuck for this long, which is charged to no clock."""

    ms: int
    in_use: bool = False
    """So the time doesn't count towards closing it either."""

    def apply(self, tournament: Tournament, at: int) -> None:
        if tournament.paused_at is None:  # Otherwise the time is part of the pause, and is refunded with that.
            _shift(tournament, self.ms)
        if self.in_use:
            tournament.active_at += self.ms


class TournamentClosed(Fact, frozen=True):
    def apply(self, tournament: Tournament, at: int) -> None:
        tournament.closed = True


def _playing(tournament: Tournament) -> Round:
    if tournament.playing is None:
        raise Mismatch("no round is being played")
    return tournament.playing


def _start_break(tournament: Tournament, at: int) -> None:
    seconds, since = tournament.options.break_seconds, tournament.paused_at or at
    tournament.break_until = None if seconds is None else since + round(seconds * 1000)


def _shift(tournament: Tournament, ms: int) -> None:
    if tournament.break_until is not None:
        tournament.break_until += ms
    if (playing := tournament.playing) and playing.deadline is not None:
        playing.deadline += ms


if TYPE_CHECKING:
    AnyFact = Fact
else:  # msgspec decodes by tag only within a union.
    AnyFact = Union[*Fact.__subclasses__()]


class TournamentEntry(Struct, frozen=True):
    at: int
    fact: AnyFact

    def replay(self, tournament: Tournament) -> None:
        self.fact.apply(tournament, self.at)
        tournament.entries += 1
        tournament.updated_at = self.at
        if not isinstance(self.fact, Stalled):
            tournament.active_at = self.at
