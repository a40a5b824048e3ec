"""Each opponent of the pool as a `choose` function, for the arena or a league: `tuning.entries:NAME`."""

import random
from collections.abc import Callable

from game.view import Ask, SeatView
from tuning.pool import OPPONENTS, at_table


def __getattr__(name: str) -> Callable[[SeatView], Ask]:
    if name not in OPPONENTS:
        raise AttributeError(f"{name!r} is not one of {', '.join(OPPONENTS)}")

    def choose(view: SeatView) -> Ask:
        bot = at_table(OPPONENTS[name], view.rules, len(view.card_counts))
        return bot(view, random.Random(random.random()))  # A league seeds `random` for each game.

    return choose
