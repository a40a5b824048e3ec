"""Sends tournaments' frames, at a limited rate however often they change.

A thousand entrants can't each be sent the standings whenever anything happens. So a change only marks a frame as due,
and the frame is built later, from the tournament as it is then. The larger the tournament, the longer that takes.
Its members are sent theirs a few at a time, with pauses in which other rooms' moves get through.
"""

from collections.abc import Iterator

from lobby.core.alarms import Alarms
from lobby.core.directory import Directory
from lobby.core.limits import WELCOME_RATE
from lobby.core.messages import Outcome, Send, Socket
from lobby.core.rate_limit import RateLimiter
from lobby.core.room.state import PlayerId
from lobby.core.sessions import Sessions
from lobby.core.tournament import projection
from lobby.core.tournament.state import Tournament
from lobby.protocol.framing import frame

STANDINGS_EVERY_MS = 500
STANDINGS_MS_AN_ENTRANT = 2
OVERVIEW_EVERY_MS = 1000
OVERVIEW_MS_AN_ENTRANT = 3
MEMBERS_AT_ONCE = 100
PAUSE_MS = 25


class _Throttle:
    """The codes whose frame is due, each no sooner than its interval after the last."""

    def __init__(self, least_ms: int, ms_an_entrant: int) -> None:
        self.due = Alarms()
        self._not_before: dict[str, int] = {}
        self._least_ms, self._ms_an_entrant = least_ms, ms_an_entrant
        self._unsent: dict[str, list[PlayerId]] = {}
        """Those who still wait for a frame that others have been sent."""
        self._changed: set[str] = set()
        """The codes that have been marked since their first members were sent one."""

    def mark(self, code: str, now: int) -> None:
        self._changed.add(code)
        self.due.set(code, max(now, self._not_before.get(code, now)))

    def next_recipients(self, tournament: Tournament, everyone: list[PlayerId], now: int) -> list[PlayerId]:
        """For a code that is due. It becomes due again if others are left, or if it has changed meanwhile."""
        code = tournament.code
        if not (unsent := self._unsent.pop(code, None)):
            unsent = everyone
            self.sent(tournament, now)
        if others := unsent[MEMBERS_AT_ONCE:]:
            self._unsent[code] = others
            self.due.set(code, now + PAUSE_MS)
        elif code in self._changed:
            self.mark(code, now)
        return unsent[:MEMBERS_AT_ONCE]

    def sent(self, tournament: Tournament, now: int) -> None:
        self._changed.discard(tournament.code)
        self._not_before[tournament.code] = now + max(self._least_ms, self._ms_an_entrant * len(tournament.entrants))

    def forget(self, code: str) -> None:
        self.due.clear(code)
        self._not_before.pop(code, None)
        self._unsent.pop(code, None)
        self._changed.discard(code)


class Feed:
    def __init__(self, directory: Directory, sessions: Sessions) -> None:
        self._directory, self._sessions = directory, sessions
        self.standings = _Throttle(STANDINGS_EVERY_MS, STANDINGS_MS_AN_ENTRANT)
        self.overview = _Throttle(OVERVIEW_EVERY_MS, OVERVIEW_MS_AN_ENTRANT)
        self._arrivals: list[Socket] = []
        self._welcomes = RateLimiter(WELCOME_RATE)

    def welcome(self, sockets: list[Socket]) -> None:
        """These have had no frame yet, so they get theirs at the end of this batch."""
        self._arrivals += sockets

    def restart(self, code: str) -> None:
        """Forget what is due and when it was last sent: the tournament has closed, or the clock has jumped."""
        self.standings.forget(code)
        self.overview.forget(code)

    def flush(self, outcome: Outcome, now: int) -> None:
        """A bug here closes nothing, since no tournament has changed. That one's members go without this frame."""
        sessions, tournaments = self._sessions, self._directory.tournaments
        arrivals: dict[str, list[Socket]] = {}
        for socket in self._arrivals:
            player = sessions.by_socket[socket].person.player if socket in sessions.by_socket else ""
            if code := sessions.tournament_by_player.get(player):
                arrivals.setdefault(code, []).append(socket)
        self._arrivals = []
        due = {each: dict.fromkeys(each.due.pop_due(now, len(tournaments))) for each in (self.standings, self.overview)}
        for code in arrivals | due[self.standings] | due[self.overview]:
            try:
                throttles = [throttle for throttle, codes in due.items() if code in codes]
                outcome.deliveries += self._frames(tournaments[code], arrivals.get(code, []), throttles, now)
            except Exception as error:
                outcome.bugs.append(error)

    def _frames(self, tournament: Tournament, arrivals: list[Socket], due: list[_Throttle], now: int) -> Iterator[Send]:
        sessions = self._sessions
        players = {socket: sessions.by_socket[socket].person.player for socket in arrivals}
        players = {socket: player for socket, player in players.items() if self._welcome_now(tournament, player, now)}
        staff = {
            socket: player for socket, player in players.items() if player in tournament.staff and tournament.rounds
        }
        if self.standings in due:
            players |= self._next_sockets(self.standings, tournament, tournament.members, now)
        if self.overview in due:
            staff |= self._next_sockets(self.overview, tournament, list(tournament.staff), now)
        if players:
            views = projection.Projection(tournament, sessions.sockets_by_player)
            texts = {player: frame("Tournament", views.for_member(player)) for player in set(players.values())}
            yield from (Send(socket, texts[players[socket]]) for socket in sorted(players))
        if staff:
            text = frame("Tables", projection.overview(tournament, self._directory.rooms))
            yield from (Send(socket, text) for socket in sorted(staff))

    def _welcome_now(self, tournament: Tournament, player: PlayerId, now: int) -> bool:
        """Staff get every row, so when they arrive too often they wait for the next frame that everyone is sent."""
        if player not in tournament.staff:
            return True
        if allowed := self._welcomes.allows(tournament.code, now):
            self._welcomes.spend(tournament.code, now, len(tournament.entrants))
        else:
            self.standings.mark(tournament.code, now)
            self.overview.mark(tournament.code, now)
        return allowed

    def _next_sockets(
        self, throttle: _Throttle, tournament: Tournament, everyone: list[PlayerId], now: int
    ) -> dict[Socket, PlayerId]:
        return {
            socket: player
            for player in throttle.next_recipients(tournament, everyone, now)
            if self._sessions.tournament_by_player.get(player) == tournament.code  # They may have left during a pause.
            for socket in self._sessions.sockets_by_player.get(player, ())
        }
