"""Sends tournaments' frames, at a limited rate however often they change.

A thousand entrants can't each be sent the standings whenever anything happens. So a change only marks a frame as due,
and the frame is built later, from the tournament as it is then. The larger the tournament, the longer that takes.
Its members are sent theirs a few at a time, with pauses in which other rooms' moves get through.
"""

from lobby.core.alarms import Alarms
from lobby.core.directory import Directory
from lobby.core.messages import Delivery, Send, Socket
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

    def welcome(self, sockets: list[Socket]) -> None:
        """These have had no frame yet, so they get theirs at the end of this batch."""
        self._arrivals += sockets

    def restart(self, code: str) -> None:
        """Forget what is due and when it was last sent: the tournament has closed, or the clock has jumped."""
        self.standings.forget(code)
        self.overview.forget(code)

    def flush(self, now: int) -> list[Delivery]:
        tournaments, sessions = self._directory.tournaments, self._sessions
        standings: dict[str, set[Socket]] = {}
        overviews: dict[str, set[Socket]] = {}
        for socket in self._arrivals:
            player = sessions.by_socket[socket].person.player if socket in sessions.by_socket else ""
            if code := sessions.tournament_by_player.get(player):
                standings.setdefault(code, set()).add(socket)
                if player in tournaments[code].staff and tournaments[code].rounds:
                    overviews.setdefault(code, set()).add(socket)
        self._arrivals = []
        for throttle, wanted in ((self.standings, standings), (self.overview, overviews)):
            for code in throttle.due.pop_due(now, len(tournaments)):
                players = tournaments[code].members if throttle is self.standings else tournaments[code].staff
                for player in throttle.next_recipients(tournaments[code], list(players), now):
                    if sessions.tournament_by_player.get(player) == code:  # They may have left during a pause.
                        wanted.setdefault(code, set()).update(sessions.sockets_by_player.get(player, ()))

        deliveries: list[Delivery] = []
        for code, sockets in standings.items():
            views = projection.Projection(tournaments[code], sessions.sockets_by_player)
            for socket in sorted(sockets):
                deliveries.append(
                    Send(socket, frame("Tournament", views.for_member(sessions.by_socket[socket].person.player)))
                )
        for code, sockets in overviews.items():
            text = frame("Tables", projection.overview(tournaments[code], self._directory.rooms)) if sockets else ""
            deliveries += [Send(socket, text) for socket in sorted(sockets)]
        return deliveries
