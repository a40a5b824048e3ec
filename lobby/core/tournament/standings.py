"""Points for a game, and the standings that they add up to."""

from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from lobby.core.room.state import Match, PlayerId
from lobby.core.tournament.state import Score, Tournament

POINTS_A_GAME = 120
"""For beating every opponent. Half of it divides by any number of opponents, so points are whole."""


class Total(Struct, gc=False):
    player: PlayerId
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
    """Best first, by points and then books. Equals share a place, and keep the order in which they entered."""
    totals = {player: Total(player) for player in tournament.entrants}
    for score in (score for each in tournament.rounds for table in each.tables for score in table.scores):
        total = totals[score.player]
        total.points += score.points
        total.books += score.books
        total.games += 1
    ranked: dict[PlayerId, Total] = {}
    for _, equals in groupby(sorted(totals.values(), key=_merit, reverse=True), _merit):
        place = len(ranked) + 1
        for total in equals:
            total.place, ranked[total.player] = place, total
    return ranked
