"""Plays a schedule on all cores, with the result that playing it in order on one would give.

Matches run ahead on threads, and are counted strictly in order. A match depends on earlier ones only through who they
retired, so one that ran ahead with a competitor that has since been retired is thrown away and played again.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from game.rules import Rules
from lobby.clients.league.competitors import Competitor
from lobby.clients.league.messages import Failure
from lobby.clients.league.processes import Failed, Pool
from lobby.clients.league.referee import Played, Referee
from lobby.clients.league.schedule import Match
from lobby.clients.league.seeds import derive
from lobby.clients.league.standings import Standings
from lobby.protocol.text import clean

MATCHES_AHEAD = 32
"""For each thread: enough to keep the others busy while the oldest match waits for a time-out."""

_T = TypeVar("_T")


class Runner:
    """`tell` gets a line for each new failure and retirement."""

    def __init__(
        self,
        competitors: Sequence[Competitor],
        rules: Rules,
        *,
        seed: int,
        timeout: float,
        jobs: int,
        tell: Callable[[str], None],
    ) -> None:
        self.standings = Standings(len(competitors))
        self._competitors, self._rules, self._seed, self._jobs, self._tell = competitors, rules, seed, jobs, tell
        self._pool = Pool(competitors, timeout)
        self._threads = ThreadPoolExecutor(jobs)
        self._told: set[tuple[object, ...]] = set()

    def close(self) -> None:
        """Leaves no process behind."""
        self._pool.stop()
        self._threads.shutdown(cancel_futures=True)
        self._pool.close()

    def load(self) -> list[int]:
        """Import every competitor, and retire those that fail. Returns the others."""
        seed = derive(self._seed, "import")
        trials = [self._threads.submit(self._pool.take, each, seed) for each in range(len(self._competitors))]
        for competitor, trial in enumerate(trials):
            try:
                self._pool.give_back(competitor, _result(trial))
            except Failed as failed:
                self._report(competitor, failed.failure, "can't be loaded")
                self.standings.tallies[competitor].retired = True
        return [competitor for competitor, tally in enumerate(self.standings.tallies) if not tally.retired]

    def play(self, matches: Sequence[Match]) -> Iterator[Played]:
        """Each game, in the schedule's order, once it is in the standings."""
        waiting = iter(matches)
        ahead = deque((match, self._start(match)) for match in islice(waiting, self._jobs * MATCHES_AHEAD))
        while ahead:
            match, future = ahead.popleft()
            for played in _result(future):
                self.standings.add(played)
                for seat, failure in played.forfeits.items():
                    if failure:
                        self._report(match.seats[seat], failure, "forfeits a game")
                yield played
            if retired := self._retire(match):
                for place, (later, stale) in enumerate(list(ahead)):
                    if retired.intersection(later.seats):
                        stale.cancel()
                        ahead[place] = later, self._start(later)
            ahead.extend((match, self._start(match)) for match in islice(waiting, 1))

    def _start(self, match: Match) -> Future[list[Played]]:
        return self._threads.submit(self._play_match, match, self._retired_in(match))

    def _retired_in(self, match: Match) -> set[int]:
        return {competitor for competitor in match.seats if self.standings.tallies[competitor].retired}

    def _play_match(self, match: Match, absent: set[int]) -> list[Played]:
        own, games = Standings(len(self._competitors)), []

        def is_retired(competitor: int) -> bool:
            """Enough time-outs in this match are enough overall. Other failures are weighed against all its games."""
            return competitor in absent or own.tallies[competitor].keeps_timing_out

        for played in Referee(self._pool, self._rules, self._seed, match, is_retired).games():
            if self._retired_in(match) != absent:  # This match will be thrown away.
                break
            own.add(played)
            games.append(played)
        return games

    def _retire(self, match: Match) -> set[int]:
        retired = set()
        for competitor in match.seats:
            name, tally = self._competitors[competitor].name, self.standings.tallies[competitor]
            if not tally.retired and tally.keeps_failing:
                tally.retired = True
                retired.add(competitor)
                self._tell(f"{name} keeps failing, so it is retired and forfeits its other games.")
        return retired

    def _report(self, competitor: int, failure: Failure, consequence: str) -> None:
        # An endless loop is stopped at whichever of its lines it has reached, and is still one mistake.
        key = competitor, failure.kind, "" if failure.kind == "timeout" else failure.place
        if key not in self._told:
            self._told.add(key)
            parts = f"{self._competitors[competitor].name} {consequence}", failure.place, failure.reason
            self._tell(clean(": ".join(filter(None, parts))))


def _result(future: Future[_T]) -> _T:
    while not wait([future], timeout=0.2).done:  # On Windows, Ctrl-C doesn't interrupt a wait with no time limit.
        pass
    return future.result()
