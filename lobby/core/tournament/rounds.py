"""Runs a tournament's rounds: starts them, keeps their tables in step, and takes each table's result.

A command never acts on the tables itself. It records what is wanted, such as a seating or a pause, and `reconcile`
then does whatever the tables need to match. That can be repeated safely, so it is also all that recovery has to do.
And it can be done a few tables at a time, so that seating a thousand entrants holds up no other room.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from game.rules import MAX_PLAYERS, MIN_PLAYERS
from lobby.core import restrictions, word_decks
from lobby.core.messages import TournamentResults
from lobby.core.room import facts as room_facts
from lobby.core.room import game_facts, play
from lobby.core.room import seating as room_seating
from lobby.core.room.state import Match, PlayerId, Room
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import facts, labels, missed_words, projection, seating, standings
from lobby.core.tournament.state import Round, Tournament
from lobby.protocol import commands
from lobby.protocol.events import Closure
from lobby.protocol.framing import frame
from lobby.protocol.refusals import Refused
from lobby.protocol.tournament_views import Exit, LeftTournament

TABLES_AT_ONCE = 16
ROUNDS_REMEMBERED = 12
"""Seating avoids repeats from this many rounds, which bounds its work."""
LAST_TURNS_MS = 60_000
"""The last turns are called this long before a round's deadline, or a quarter of the round if that is less."""
RECONNECT_MS = 15_000
"""After a restart no round starts by itself for this long, or it would seat only the first to reconnect."""


@contextmanager
def guarded(state: LobbyState, tournament: Tournament, *, defer: bool = False) -> Iterator[None]:
    """Wraps all work on a tournament, so that a bug closes only this one.

    Afterwards it reconciles the tables, or with `defer` sets an alarm to do so.
    """
    try:
        yield
        if not tournament.closed:
            more = defer or _reconcile(state, tournament)
            state.tournament_alarms.set(tournament.code, state.now if more else _next_deadline(state, tournament))
    except Refused:
        raise
    except Exception as error:
        quarantine(state, tournament, error)
        raise RoomFailed from error


def quarantine(state: LobbyState, tournament: Tournament, error: Exception) -> None:
    """Close it with its state left unread."""
    tournament.closed = True
    state.outcome.failed[id(tournament)] = tournament, error
    _remove(state, tournament.code, "error")


def record(state: LobbyState, tournament: Tournament, fact: facts.Fact) -> None:
    entry = facts.TournamentEntry(state.now, fact)
    entry.replay(tournament)
    state.outcome.entries.append((tournament, tournament.entries, entry))
    state.feed.standings.mark(tournament.code, state.now)


def store_results(state: LobbyState, tournament: Tournament) -> None:
    owner, times = (tournament.key, tournament.account), (tournament.created_at, state.now)
    results = projection.results(tournament)
    entrants = tournament.entrants.items() if tournament.school_class else ()
    lesson = tournament.school_class, tuple((player, entrant.person.pupil) for player, entrant in entrants)
    state.outcome.results.append(
        TournamentResults(tournament.results, tournament.code, *owner, *times, tournament.closed, results, *lesson)
    )


def charge_for_results(state: LobbyState, tournament: Tournament) -> None:
    """Before a command that will have them stored again."""
    if not state.rewrites.allows(tournament.code, state.now):
        raise Refused("rate_limited")
    state.rewrites.spend(tournament.code, state.now, len(tournament.entrants) * (len(tournament.rounds) + 1))


def choose_deck(state: LobbyState, tournament: Tournament, command: commands.TournamentOptions) -> None:
    if command.settings is not UNSET and command.settings.deck is not UNSET:
        chosen = word_decks.in_playing_order(command.settings.deck, tournament.word_deck, state.rng)
        record(state, tournament, facts.DeckSet(chosen))


def present(state: LobbyState, tournament: Tournament) -> list[PlayerId]:
    connected = state.sessions.sockets_by_player
    return [player for player, each in tournament.entrants.items() if player in connected and each.state == "entered"]


def label_table(state: LobbyState, tournament: Tournament, room: Room) -> None:
    if (wanted := labels.at_table(tournament, room)) != room.labels:
        _record_at(state, room, [room_facts.Labelled(wanted)])


def start_round(state: LobbyState, tournament: Tournament) -> None:
    options, players = tournament.options, present(state, tournament)
    earlier = [table.players for each in tournament.rounds[-ROUNDS_REMEMBERED:] for table in each.tables]
    if options.seating == "swiss":
        totals = standings.standings(tournament)
        ranked = sorted(state.rng.sample(players, len(players)), key=lambda player: totals[player].place)
        tables = seating.swiss(ranked, options.table_size, earlier, state.rng)
    else:
        tables = seating.mix(players, options.table_size, earlier, state.rng)
    record(state, tournament, facts.RoundSeated(tables))


def fire(state: LobbyState, tournament: Tournament, due_by: int) -> None:
    """Act on whichever of its deadlines has passed."""
    if due := [act for deadline, act in _deadlines(state, tournament) if deadline <= due_by]:
        due[0]()


def report_tables(state: LobbyState) -> None:
    """Take the results of the tables that have just ended, in the same batch as their last moves."""
    if not state.ended_tables:
        return
    ended, state.ended_tables = state.ended_tables, []
    for tournament_code, code, match in ended:
        if tournament := state.directory.tournaments.get(tournament_code):
            # Reconciling here would end more tables, and so on until a whole round had ended in this one batch.
            with suppress(RoomFailed), guarded(state, tournament, defer=True):
                _report_table(state, tournament, code, match)


def _report_table(state: LobbyState, tournament: Tournament, code: str, match: Match | None) -> None:
    for number, table in enumerate(tournament.playing.tables if tournament.playing else ()):
        if table.code == code and not table.done:
            if match and match.scorecards:
                record(state, tournament, facts.AnswersCounted(missed_words.tallies_of(match)))
            if match:
                state.outcome.labels += labels.as_it_ends(tournament, match)
            counts = match and match.game.ending != "abandoned" and not match.restored
            scores = standings.scores(match) if match and counts else ()
            _end_table(state, tournament, facts.TableEnded(number, scores, match.replay if match else ""))


def refund(state: LobbyState, tournament: Tournament, ms: int | None = None) -> None:
    """The server was stuck for `ms`; or, with none, it has restarted, and was down since it last stored anything.

    One that isn't in use goes by the calendar, or a server that restarts every week would never close it.
    """
    state.feed.restart(tournament.code)
    state.feed.standings.mark(tournament.code, state.now)
    if ms is None:
        ms = state.now - max([tournament.updated_at, *(room.updated_at for room in _rooms(state, tournament.code))])
    running = tournament.paused_at is None and tournament.phase != "finished"
    attended = not state.sessions.sockets_by_player.keys().isdisjoint(tournament.members)
    in_use = attended or (running and tournament.playing is not None)
    if in_use or (running and tournament.break_until is not None):
        record(state, tournament, facts.Stalled(ms, in_use))


def restrict(state: LobbyState, tournament: Tournament) -> None:
    """At start-up. It may have been made under other settings of the server."""
    if (
        allowed := restrictions.restricted_options(state.policy, tournament.options, tournament.account)
    ) != tournament.options:
        record(state, tournament, facts.OptionsSet(allowed))


def close(state: LobbyState, tournament: Tournament, why: Closure) -> None:
    for room in _rooms(state, tournament.code):
        _close_room(state, room.code, why)
    for number, table in enumerate(tournament.playing.tables if tournament.playing else ()):
        if not table.done:  # Void, but the results must name its game, so that deleting them deletes that too.
            match = next((match for _, code, match in state.ended_tables if match and code == table.code), None)
            if match:
                state.outcome.labels += labels.as_it_ends(tournament, match)
            record(state, tournament, facts.TableEnded(number, (), match.replay if match else ""))
    record(state, tournament, facts.TournamentClosed())
    store_results(state, tournament)
    _remove(state, tournament.code, why)


def dismiss(state: LobbyState, code: str, player: PlayerId, why: Exit) -> None:
    state.sessions.tournament_by_player.pop(player, None)
    state.outcome.deliveries += state.sessions.cancel_move(player)
    for socket in state.sessions.sockets_by_player.get(player, ()):
        state.send(socket, frame("LeftTournament", LeftTournament(code, why)))


def close_orphaned_tables(state: LobbyState) -> None:
    """After recovery: a table whose tournament was quarantined has nobody to report to."""
    for room in list(state.directory.rooms.values()):
        if room.tournament and room.tournament not in state.directory.tournaments:
            _close_room(state, room.code, "error")


def _deadlines(state: LobbyState, tournament: Tournament) -> Iterator[tuple[int, Callable[[], None]]]:
    """Each with what to do then. Those that would cancel the others come first."""
    policy, playing = state.policy, tournament.playing
    lasting = policy.idle_ms if tournament.phase == "finished" else policy.tournament_ms
    yield tournament.active_at + lasting, partial(close, state, tournament, "idle")
    if tournament.paused_at is not None:
        return
    if playing and playing.deadline is not None and not playing.stopping:
        yield playing.deadline, partial(record, state, tournament, facts.RoundStopped())
        if not playing.last_turns:
            warning = min(LAST_TURNS_MS, round((tournament.options.round_seconds or 0) * 250))
            yield playing.deadline - warning, partial(record, state, tournament, facts.LastTurnsCalled())
    if tournament.phase == "waiting" and tournament.break_until and len(present(state, tournament)) >= MIN_PLAYERS:
        restarted = tournament.created_at < state.recovered_at
        reconnected = state.recovered_at + min(RECONNECT_MS, policy.grace_ms) if restarted else 0
        allowed = state.deals.allowed_from(tournament.address, state.now)
        yield max(tournament.break_until, reconnected, allowed), partial(start_round, state, tournament)


def _next_deadline(state: LobbyState, tournament: Tournament) -> int:
    return min(deadline for deadline, _ in _deadlines(state, tournament))


def _reconcile(state: LobbyState, tournament: Tournament) -> bool:
    """Do some of what the tables need. True if there may be more."""
    done = 0
    for act in islice(_needs(state, tournament), TABLES_AT_ONCE):
        with suppress(RoomFailed):  # That table is void, and the others carry on.
            act()
        done += 1
    return done == TABLES_AT_ONCE


def _needs(state: LobbyState, tournament: Tournament) -> Iterator[Callable[[], None]]:
    for each in _rooms(state, tournament.code):  # A finished game too, since its result is still on show.
        if labels.at_table(tournament, each) != each.labels:
            yield partial(label_table, state, tournament, each)
    if (playing := tournament.playing) is None:
        return
    rooms = {room.code: room for room in _rooms(state, tournament.code)}
    if stale := rooms.keys() - {table.code for table in playing.tables}:
        moving = frozenset(() if playing.stopping else (player for table in playing.tables for player in table.players))
        yield from (partial(_close_room, state, code, "next_round", moving) for code in sorted(stale))
    reporting = {table.code for table in state.ended_tables}
    for number, table in enumerate(playing.tables):
        if table.done or table.code in reporting:
            continue
        if not table.code and not playing.stopping:
            yield partial(_open_table, state, tournament, playing, number)
        elif (room := rooms.get(table.code)) is None or not room.running:  # It was never opened, or is quarantined.
            yield partial(_end_table, state, tournament, facts.TableEnded(number))
        elif wanted := _wanted_at(room, tournament, playing):
            yield partial(_record_at, state, room, wanted)


def _wanted_at(room: Room, tournament: Tournament, playing: Round) -> list[room_facts.Fact]:
    if playing.stopping:
        return [game_facts.Stopped(as_it_stands=True)]
    wanted: list[room_facts.Fact] = []
    if room.paused != (tournament.paused_at is not None):
        wanted.append(game_facts.GameResumed() if room.paused else game_facts.GamePaused())
    if playing.last_turns and room.running and room.running.game.last_round is None:
        wanted.append(game_facts.CalledLastRound())
    return wanted


def _record_at(state: LobbyState, room: Room, wanted: list[room_facts.Fact]) -> None:
    with state.transaction(room, commanded=True) as tx:
        for fact in wanted:
            tx.record(fact)


def _open_table(state: LobbyState, tournament: Tournament, playing: Round, number: int) -> None:
    table = playing.tables[number]
    gone = tuple(player for player in table.players if tournament.entrants[player].state != "entered")
    entrants = [tournament.entrants[player] for player in table.players if player not in gone]
    if not entrants:
        _end_table(state, tournament, facts.TableEnded(number))
        return
    settings = replace(tournament.options.settings, max_players=MAX_PLAYERS, locked=True)
    code, now = state.directory.unused_code(state.rng), state.now
    room = Room(code, tournament.address, settings, now, now, tournament=tournament.code)
    room.school_class = tournament.school_class
    record(state, tournament, facts.TableOpened(number, room.code, gone))
    if state.policy.address_limits:
        state.deals.spend(tournament.address, state.now)
    entries = word_decks.next_entries(tournament.word_deck, settings)
    if new := tuple(entry for entry in entries if entry not in playing.entries):
        record(state, tournament, facts.EntriesDealt(new))
    with state.transaction(room, commanded=True) as tx:
        if entries and (deck := tournament.word_deck):  # A quiz takes its right answers from the whole deck.
            tx.record(room_facts.ChoseDeck(word_decks.only(deck, entries) if settings.quiz == "off" else deck))
        for entrant in entrants:
            room_seating.enter(tx, entrant.name, entrant.person, "seated", avatar=entrant.avatar)
        for _ in range(max(table.bots, MIN_PLAYERS - len(entrants))):
            room_seating.enter_bot(tx, "medium")
        play.deal(tx)
        if room.running:
            for fact in _wanted_at(room, tournament, playing):
                tx.record(fact)
        absent = [member for player, member in room.people.items() if player not in state.sessions.sockets_by_player]
        room_seating.lose_contact(tx, absent)


def _end_table(state: LobbyState, tournament: Tournament, ended: facts.TableEnded) -> None:
    record(state, tournament, ended)
    for player in tournament.rounds[-1].tables[ended.table].players:
        state.outcome.deliveries += state.sessions.cancel_move(player)
    if not tournament.playing:
        store_results(state, tournament)


def _rooms(state: LobbyState, tournament_code: str) -> list[Room]:
    return state.directory.tables.under(tournament_code)


def _close_room(state: LobbyState, code: str, why: Closure, moving: frozenset[PlayerId] = frozenset()) -> None:
    with suppress(RoomFailed), state.transaction(state.directory.rooms[code]) as tx:
        tx.moving = moving
        room_seating.close(tx, why)


def _remove(state: LobbyState, code: str, why: Closure) -> None:
    for room in _rooms(state, code):
        _close_room(state, room.code, why)
    for player in [player for player, its in state.sessions.tournament_by_player.items() if its == code]:
        dismiss(state, code, player, why)
    state.directory.tournaments.pop(code, None)
    state.tournament_alarms.clear(code)
    state.feed.restart(code)
