"""The easy bot forgets everything but its own last ask, and it forgets the answer to that."""

from random import Random

from game.view import Ask, SawAsk, SeatView

REPEAT_CHANCE = {"rank": 2 / 3, "card": 1 / 4}
"""How often it repeats its last ask. At 1, a table of easy bots could repeat the same misses for ever.

Most asks for one card miss anyway, so repeating them as often would drag a game out to the ask limit.
"""


def easy_bot(view: SeatView, rng: Random) -> Ask:
    # Asking at random would make it as strong as a small child. Repeating wastes asks, so the child usually wins.
    own = (seen for seen in reversed(view.history) if isinstance(seen, SawAsk) and seen.asker == view.seat)
    asks, last = view.legal_asks(), next((Ask(seen.target, seen.rank) for seen in own), None)
    if last is not None and last in asks and rng.random() < REPEAT_CHANCE[view.rules.ask_for]:
        return last
    return rng.choice(asks)
