"""Plays a match. The game stays in this process, and each competitor is sent only its seat's view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

from game.arena import deal
from game.bots.simple import SimpleBot
from game.engine import Game, IllegalAsk
from game.rules import Rules
from game.view import seat_view
from lobby.clients.league.messages import Failure
from lobby.clients.league.processes import CompetitorProcess, Failed, Pool
from lobby.clients.league.schedule import Match
from lobby.clients.league.seeds import derive

STAND_IN = SimpleBot()
"""Plays on for a seat that has forfeited, so that the others' game is still decided by play."""


@dataclass
class Played:
    """One game. Whatever is kept by seat is in the order of `seats`, which holds the competitor in each."""

    seats: tuple[int, ...]
    game: Game
    forfeits: dict[int, Failure | None]
    """The seats that forfeited, and why. A retired competitor needs no reason."""
    cpu_seconds: list[list[float]]
    """For each of each seat's asks."""

    def scores(self) -> list[int]:
        """Each seat's books, and less than any for a forfeit."""
        return [-1 if seat in self.forfeits else len(books) for seat, books in enumerate(self.game.books)]

    def shares(self) -> list[float]:
        """Each seat's part of the win. As in the engine, it takes a book to win unless somebody forfeits."""
        scores = self.scores()
        best = max(*scores, 0 if self.forfeits else 1)
        return [1 / scores.count(best) if score == best else 0 for score in scores]


@dataclass
class Referee:
    pool: Pool
    rules: Rules
    seed: int
    match: Match
    is_retired: Callable[[int], bool]
    """Called with each competitor before each game."""
    _processes: dict[int, CompetitorProcess] = field(default_factory=dict)

    def games(self) -> Iterator[Played]:
        try:
            for number in self.match.deals:
                yield self._play(number)
        finally:
            for seat, process in self._processes.items():
                self.pool.give_back(self.match.seats[seat], process)

    def _play(self, number: int) -> Played:
        seats = self.match.seats
        game = deal(self.rules, len(seats), Random(derive(self.seed, "deal", number)))
        rng = Random(derive(self.seed, "stand-in", number, seats))
        seeds = [derive(self.seed, "entry", number, seats, seat) for seat in game.seats]
        absent = [seat for seat, competitor in enumerate(seats) if self.is_retired(competitor)]
        played = Played(seats, game, dict.fromkeys(absent), [[] for _ in seats])
        events_sent: dict[int, int] = {}
        while (seat := game.active) is not None:
            left = [other for other in game.seats if other not in played.forfeits]
            # It takes a legal ask to win by forfeit, or one broken bot would beat another by sitting second.
            if not left or (len(left) == 1 and played.cpu_seconds[left[0]]):
                game.stop(list(played.forfeits))
            elif seat in played.forfeits:
                game.ask(seat, *STAND_IN(seat_view(game, seat), rng))
            else:
                since, events_sent[seat] = events_sent.get(seat), len(game.events)
                try:
                    played.cpu_seconds[seat].append(self._take_turn(game, seat, since, seeds[seat]))
                except Failed as failed:
                    played.forfeits[seat] = failed.failure
        return played

    def _take_turn(self, game: Game, seat: int, since: int | None, seed: int) -> float:
        """`since` is how many of the game's events the seat has been sent, and None before its first turn."""
        competitor = self.match.seats[seat]
        if seat not in self._processes:
            self._processes[seat] = self.pool.take(competitor, seed, self.match.deals)
        process = self._processes[seat]
        try:
            chose = process.decide(seat_view(game, seat, since or 0), seed if since is None else None)
            game.ask(seat, chose.target, chose.wanted)
        except IllegalAsk as error:  # The process checks asks too, but the competitor can change what that check sees.
            raise Failed(process.failure("illegal", f"made an illegal ask: {error}")) from None
        finally:
            if not process.alive:
                self.pool.give_back(competitor, self._processes.pop(seat))
        return chose.cpu_seconds
