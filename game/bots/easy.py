"""The easy bot forgets everything but its own last ask, and it forgets the answer to that."""

from random import Random

from game.view import Ask, SawAsk, SeatView

HABIT = 2 / 3
"""How often it asks the same again. Below 1, or a table of them could miss each other for ever."""


def easy_bot(view: SeatView, rng: Random) -> Ask:
    # Asking at random would only match a small child. The habit wastes asks, so that the child usually wins.
    asks, last = view.legal_asks(), _last_ask(view)
    if last is not None and last in asks and rng.random() < HABIT:
        return last
    return rng.choice(asks)


def _last_ask(view: SeatView) -> Ask | None:
    for seen in reversed(view.history):
        if isinstance(seen, SawAsk) and seen.asker == view.seat:
            return Ask(seen.target, seen.rank)
    return None
