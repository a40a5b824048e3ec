"""Two ways to look ahead that the hard bot doesn't use, because neither measures better. They are kept to show that.

Each takes the table as the bot's seat is about to ask, with the network's choices best first, and picks one. Neither
looks at the hidden cards.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numba import njit

from tuning.features import CHOICES
from tuning.measure import Match
from tuning.odds import ODDS
from tuning.pool import most_held
from tuning.simulator import as_player, blank, consider, decide, score
from tuning.table import BOOK, NOBODY, Table, ask, candidates, deal

Choice: TypeAlias = tuple[int, int]
"""A target and a rank."""
Hands: TypeAlias = tuple[tuple[int, ...], ...]
"""How many of each rank each seat holds."""

PLAYOUT_ASKS, PLAYOUT_DEALS = 3, 8
SAMPLING_TRIES = 50
MOST_DEALS = 300


class Search(NamedTuple):
    pick: Callable[[Table, np.record, list[Choice]], Choice]
    pond_below: int
    """It takes over once the pond has fewer cards than this."""


def play_with(search: Search, match: Match) -> np.ndarray:
    """As `Match.play`."""
    odds, choices, (bot, opponent) = blank(ODDS), blank(CHOICES), match.players
    seed = match.rng.integers(2**31)
    for number, (table, seat) in enumerate(zip(match.tables, match.seats, strict=True)):
        _start(table, seed + number)
        while _play_until(table, seat, search.pond_below, bot, opponent, odds, choices):
            ask(table, *search.pick(table, odds, _best_first(table, bot, odds, choices)))
    return match.shares()


@njit
def _start(table: Table, seed: int) -> None:
    np.random.seed(seed)
    deal(table)


@njit
def _play_until(
    table: Table, seat: int, pond_below: int, bot: np.record, opponent: np.record, odds: np.record, choices: np.record
) -> bool:
    """Play until it is the search's turn. False if the game ended first."""
    while table.active != NOBODY and not (table.active == seat and table.pond < pond_below):
        player = bot if table.active == seat else opponent
        ask(table, *decide(table, player, odds, choices))
    return table.active != NOBODY


@njit
def _best_first(table: Table, bot: np.record, odds: np.record, choices: np.record) -> list[Choice]:
    consider(table, bot, odds, choices)
    scores = np.empty(choices.count)
    for index in range(choices.count):
        scores[index] = score(bot, choices, index)
    return [(np.int64(choices.target[index]), np.int64(choices.rank[index])) for index in np.argsort(-scores)]


def by_playouts(table: Table, odds: np.record, choices: list[Choice]) -> Choice:
    """Guess the hidden cards several times, and play each guess out after each of the best asks.

    Everyone plays out as `most_held`. Even so, this many playouts would take plain Python well over 2 ms.
    """
    asks = np.array(choices[:PLAYOUT_ASKS])
    books = _play_out(np.array([table]).view(np.recarray), odds, asks, _FAST_PLAYER, blank(ODDS), blank(CHOICES))
    return choices[books.argmax()]


_FAST_PLAYER = as_player(most_held)


@njit
def _play_out(
    start: np.recarray, odds: np.record, asks: np.ndarray, player: np.record, own_odds: np.record, choices: np.record
) -> np.ndarray:
    """The active seat's books in all the playouts of each ask."""
    books = np.zeros(len(asks))
    for _ in range(PLAYOUT_DEALS if len(asks) > 1 else 0):
        for _ in range(SAMPLING_TRIES):
            guess = start.copy()
            if guess_hidden_cards(guess[0], odds):
                for index in range(len(asks)):
                    tables = guess.copy()
                    ask(tables[0], asks[index, 0], asks[index, 1])
                    _play_until(tables[0], NOBODY, 0, player, player, own_odds, choices)
                    books[index] += (tables[0].booked_by == start[0].active).sum()
                break
    return books


@njit
def guess_hidden_cards(table: Table, odds: np.record) -> bool:
    """Deal again every card that the active seat can't place. False if some card was left with no rank that fits."""
    left, weights = odds.unplaced.copy(), np.zeros(table.ranks)
    for seat in range(table.players):
        if seat != table.active:
            for rank in range(table.ranks):
                table.held[seat, rank] = table.shown[seat, rank]
    for age in range(table.unknown.max() - 1, -1, -1):  # The oldest cards have the fewest ranks to choose from.
        for seat in range(table.players):
            if seat != table.active and age < table.unknown[seat]:
                for rank in range(table.ranks):
                    fits = age < candidates(table, seat, rank) and table.held[seat, rank] < BOOK - 1
                    weights[rank] = fits * left[rank] * (odds.start[seat, rank] if age else 1)
                if not weights.any():
                    return False
                rank = np.searchsorted(weights.cumsum(), np.random.random() * weights.sum(), side="right")
                table.held[seat, rank] += 1
                left[rank] -= 1
    for place, rank in enumerate(np.random.permutation(np.arange(len(left)).repeat(left))):
        table.deck[place] = rank
    return True


def by_exact_endgame(table: Table, odds: np.record, choices: list[Choice]) -> Choice:
    """With the pond dry, the ask that makes the most books this turn, on average over every deal that fits."""
    me = int(table.active)

    @cache
    def books(deals: tuple[tuple[Hands, float], ...], target: int, rank: int) -> float:
        by_catch: dict[int, list[tuple[Hands, float]]] = {}
        for hands, weight in deals:
            if hands[target][rank]:
                by_catch.setdefault(hands[target][rank], []).append((_after_catch(hands, me, target, rank), weight))
        return sum(
            sum(weight for hands, weight in after if not hands[me][rank]) + most_books(tuple(after))
            for after in by_catch.values()
        )

    def most_books(deals: tuple[tuple[Hands, float], ...]) -> float:
        # A sure catch can't lose the turn, so there is no need to try the other asks before it.
        sure = [ask for ask in choices if all(hands[ask[0]][ask[1]] for hands, _ in deals)]
        return max(books(deals, *ask) for ask in sure[:1] or choices)

    deals = tuple(every_deal(table, odds).items())
    if len(choices) == 1 or not 1 < len(deals) <= MOST_DEALS:
        return choices[0]
    return max(choices, key=lambda ask: round(books(deals, *ask), 9))


def every_deal(table: Table, odds: np.record) -> dict[Hands, float]:
    """The hands that a dry pond allows, each with its chance. Empty if there would be far too many."""
    me, players, ranks = int(table.active), int(table.players), int(table.ranks)
    hands = table.shown[:players, :ranks].copy()
    hands[me] = table.held[me, :ranks]
    deals = {tuple(map(tuple, hands.tolist())): 1.0}
    in_play, start = (BOOK * (table.booked_by == NOBODY)).tolist(), odds.start.tolist()
    may_be = table.may_be.tolist()
    cards = [(age, seat) for seat in range(players) if seat != me for age in range(table.unknown[seat])]
    for age, seat in sorted(cards, reverse=True):
        dealt = Counter[Hands]()
        for hands, weight in deals.items():
            for rank, counts in enumerate(zip(*hands, strict=True)):
                if age < may_be[seat][rank] and counts[seat] < BOOK - 1 and (left := in_play[rank] - sum(counts)):
                    after = _with(hands, seat, rank, counts[seat] + 1)
                    dealt[after] += weight * left * (start[seat][rank] if age else 1)
        if len(deals := dealt) > 2 * MOST_DEALS:
            return {}
    total = sum(deals.values())
    return {hands: weight / total for hands, weight in deals.items()}


def _after_catch(hands: Hands, seat: int, target: int, rank: int) -> Hands:
    return _with(_with(hands, target, rank, 0), seat, rank, (hands[seat][rank] + hands[target][rank]) % BOOK)


def _with(hands: Hands, seat: int, rank: int, count: int) -> Hands:
    hand = hands[seat]
    return (*hands[:seat], (*hand[:rank], count, *hand[rank + 1 :]), *hands[seat + 1 :])


SEARCHES = {
    "playouts": Search(by_playouts, pond_below=52),
    "late_playouts": Search(by_playouts, pond_below=5),
    "exact_endgame": Search(by_exact_endgame, pond_below=1),
}
