"""Points for a game, and the standings that they add up to."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from lobby.core.room.state import Match, PlayerId
from lobby.core.tournament.state import Score, Tournament

POINTS_A_GAME = 120
"""For beating every opponent. Half of it divides by any number of opponents, so points are whole."""


class Total(Struct, gc=False):
    entrant: str
    place: int = 0
    points: int = 0
    books: int = 0
    games: int = 0


_merit = attrgetter("points", "books")


def scores(match: Match) -> tuple[Score, ...]:
    """For each person who was dealt in, from what the game's record holds."""
    books = match.game.scores()

    def score(player: PlayerId, own: int) -> Score:
        if own < 0:
            return Score(player, 0, 0, stayed=False)
        halves = 2 * sum(other < own for other in books) + books.count(own) - 1
        return Score(player, POINTS_A_GAME * halves // (2 * (len(books) - 1)), own, stayed=True)

    return tuple(score(each.player, own) for each, own in zip(match.contestants, books, strict=True) if each.player)


def standings(tournament: Tournament) -> dict[PlayerId, Total]:
    holder = tournament.holder
    return ranked(
        (player for player, entrant in tournament.entrants.items() if entrant.listed),
        (
            ((holder(score.player), score.points, score.books) for table in each.tables for score in table.scores)
            for each in tournament.rounds
            if each.counts
        ),
    )


def ranked(entrants: Iterable[str], rounds: Iterable[Iterable[tuple[str, int, int]]]) -> dict[str, Total]:
    """Best first, by points and then books. Equals share a place, and keep the order in which they were given.

    A round is its games, each as an entrant, points and books. A merged entrant may have two, and the better counts.
    """
    totals = {entrant: Total(entrant) for entrant in entrants}
    for games in rounds:
        best: dict[str, tuple[int, int]] = {}
        for entrant, points, books in games:
            if entrant not in best or best[entrant] < (points, books):
                best[entrant] = points, books
        for entrant, (points, books) in best.items():
            if total := totals.get(entrant):
                total.points += points
                total.books += books
                total.games += 1
    in_order: dict[str, Total] = {}
    for _, equals in groupby(sorted(totals.values(), key=_merit, reverse=True), _merit):
        place = len(in_order) + 1
        for total in equals:
            total.place, in_order[total.entrant] = place, total
    return in_order
