"""A game and its public facts as one NumPy record, which Numba compiles into fast code.

This repeats `game.engine`, `game.knowledge` and `game.bots.habits` for books of four and asks for a rank, without the
suits. Ranks are numbered from 0. `tests/tuning/test_tuning.py` holds it to the originals.
"""

from typing import TypeAlias

import numpy as np
from numba import njit

from game.cards import RANKS, SUITS
from game.rules import MAX_ASKS, MAX_PLAYERS, Rules

BOOK = len(SUITS)
MAX_RANKS = len(RANKS)
DECK = MAX_RANKS * BOOK
NOBODY = NEVER = -1

_BY_SEAT, _BY_RANK, _BY_BOTH = (MAX_PLAYERS,), (MAX_RANKS,), (MAX_PLAYERS, MAX_RANKS)
TABLE = np.dtype(
    [
        *((rule, "i4") for rule in ("players", "ranks", "lucky_draw", "refill", "turn_to_asked", "first_out")),
        ("dealt", "i4", _BY_SEAT),
        ("has_pond", "i4"),
        # The game
        ("deck", "i4", (DECK,)),  # Drawn from the end, so its first `pond` cards are the pond.
        ("pond", "i4"),
        ("active", "i4"),
        ("held", "i4", _BY_BOTH),
        ("hand_size", "i4", _BY_SEAT),
        ("booked_by", "i4", _BY_RANK),
        ("asks", "i4"),
        # Knowledge
        ("shown", "i4", _BY_BOTH),
        ("unknown", "i4", _BY_SEAT),
        ("may_be", "i4", _BY_BOTH),  # How many of the seat's newest unknown cards may be of the rank.
        # Habits
        *((count, "i4", _BY_SEAT) for count in ("misses", "discreet_misses", "waits", "surprises", "last_miss")),
        ("asked", "i4", _BY_BOTH),
        ("first_ask", "i4", _BY_RANK),
        # What medium remembers: the last ask that said whether the seat holds the rank, and what it said.
        ("heard_at", "i4", _BY_BOTH),
        ("heard_holds", "i4", _BY_BOTH),
    ],
    align=True,
)
Table: TypeAlias = np.record


def new_tables(count: int, rules: Rules, players: int, rng: np.random.Generator) -> np.recarray:
    """Shuffled, and yet to be dealt."""
    if rules.book_size != BOOK or rules.ask_for != "rank":
        raise ValueError("the simulator plays only books of four, with asks for a rank")
    tables = np.zeros(count, TABLE).view(np.recarray)
    tables.players, tables.ranks, tables.pond = players, rules.ranks, rules.ranks * BOOK
    tables.lucky_draw, tables.refill, tables.has_pond = rules.lucky_draw, rules.refill, rules.has_pond(players)
    tables.turn_to_asked, tables.first_out = rules.after_miss == "asked", rules.ends == "first_out"
    tables.dealt[:, :players] = [rules.hand_size(players, seat) for seat in range(players)]
    tables.deck[:, : rules.ranks * BOOK] = rng.permuted(np.tile(np.arange(rules.ranks), (count, BOOK)), axis=1)
    tables.booked_by = NOBODY
    tables.asked = tables.heard_at = tables.last_miss = NEVER
    tables.first_ask = MAX_ASKS
    return tables


@njit
def deal(table: Table) -> None:
    for seat in range(table.players):
        _draw_unseen(table, seat, table.dealt[seat])
    _give_turn(table, 0)


@njit
def ask(table: Table, target: int, rank: int) -> None:
    """Play the active seat's ask, and all that follows from it."""
    seat, caught = table.active, table.held[target, rank]
    _note_habits(table, seat, target, rank, caught)
    table.heard_at[seat, rank] = table.heard_at[target, rank] = table.asks
    table.heard_holds[seat, rank], table.heard_holds[target, rank] = 1, 0
    table.asks += 1

    _show(table, seat, rank, 1)
    table.shown[seat, rank] += caught
    _give_up(table, target, rank)
    _take(table, seat, rank, caught)
    again = caught > 0 or _go_fish(table, seat, rank)

    ran_dry = table.has_pond and not table.pond
    if table.asks >= MAX_ASKS or (table.first_out and (ran_dry or not table.hand_size[: table.players].all())):
        table.active = NOBODY
    else:
        _give_turn(table, seat if again else target if table.turn_to_asked else seat + 1)


@njit
def candidates(table: Table, seat: int, rank: int) -> int:
    return 0 if table.shown[seat, rank] == BOOK - 1 else table.may_be[seat, rank]


@njit
def passed(table: Table, seat: int, rank: int) -> bool:
    return table.first_ask[rank] < table.last_miss[seat]


@njit
def recency(table: Table, seat: int, rank: int) -> float:
    return 0.0 if table.asked[seat, rank] == NEVER else 1 / (1 + table.misses[seat] - table.asked[seat, rank])


@njit
def discretion(table: Table, seat: int) -> float:
    return table.discreet_misses[seat] / (table.misses[seat] + 1)


@njit
def _go_fish(table: Table, seat: int, wanted: int) -> bool:
    if not table.pond:
        return False
    table.pond -= 1
    rank = table.deck[table.pond]
    lucky = bool(table.lucky_draw) and rank == wanted
    if lucky or table.held[seat, rank] == BOOK - 1:
        table.shown[seat, rank] += 1
    else:
        _add_unknown(table, seat, 1)
    _take(table, seat, rank, 1)
    return lucky


@njit
def _give_turn(table: Table, start: int) -> None:
    for offset in range(table.players):
        seat = (start + offset) % table.players
        while table.pond and not table.hand_size[seat]:
            _draw_unseen(table, seat, min(table.refill, table.pond))
        if table.hand_size[seat]:
            table.active = seat
            return
    table.active = NOBODY


@njit
def _draw_unseen(table: Table, seat: int, count: int) -> None:
    _add_unknown(table, seat, count)
    for _ in range(count):
        table.pond -= 1
        _take(table, seat, table.deck[table.pond], 1)


@njit
def _add_unknown(table: Table, seat: int, count: int) -> None:
    table.unknown[seat] += count
    for rank in range(table.ranks):
        table.may_be[seat, rank] += count


@njit
def _take(table: Table, seat: int, rank: int, count: int) -> None:
    table.held[seat, rank] += count
    table.hand_size[seat] += count
    if table.held[seat, rank] == BOOK:
        table.booked_by[rank] = seat
        _give_up(table, seat, rank)


@njit
def _give_up(table: Table, seat: int, rank: int) -> None:
    _show(table, seat, rank, table.held[seat, rank])
    table.hand_size[seat] -= table.held[seat, rank]
    table.held[seat, rank] = table.shown[seat, rank] = table.may_be[seat, rank] = 0


@njit
def _show(table: Table, seat: int, rank: int, count: int) -> None:
    newly_shown = count - table.shown[seat, rank]
    if newly_shown > 0:
        newer = table.may_be[seat, rank] - newly_shown
        for other in range(table.ranks):
            table.may_be[seat, other] -= min(newly_shown, max(0, table.may_be[seat, other] - newer))
        table.unknown[seat] -= newly_shown
        table.shown[seat, rank] = count


@njit
def _note_habits(table: Table, seat: int, target: int, rank: int, caught: int) -> None:
    table.asked[seat, rank] = table.misses[seat]
    if not table.shown[seat, rank]:
        _turns_out_to_hold(table, seat, rank)
    if not caught:
        table.misses[seat] += 1
        table.discreet_misses[seat] += table.shown[seat, rank] > 0
        table.waits[seat] += _shares_a_shown_rank(table, seat)
        table.last_miss[seat], table.surprises[seat] = table.asks, 0
    elif not table.shown[target, rank]:
        _turns_out_to_hold(table, target, rank)
    table.first_ask[rank] = min(table.first_ask[rank], table.asks)


@njit
def _turns_out_to_hold(table: Table, seat: int, rank: int) -> None:
    if passed(table, seat, rank):
        table.surprises[seat] += 1
        table.waits[seat] += table.surprises[seat] > 1


@njit
def _shares_a_shown_rank(table: Table, seat: int) -> bool:
    for rank in range(table.ranks):
        if table.shown[seat, rank]:
            for other in range(table.players):
                if other != seat and table.shown[other, rank]:
                    return True
    return False
