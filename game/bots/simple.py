"""The medium bot. It remembers the last few asks, estimates each ask's chance of a catch, and adds noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from game.cards import SUITS, Wanted
from game.view import Ask, SawAsk, SeatView, Seen


@dataclass(frozen=True)
class SimpleBot:
    memory_limit: int = 3
    error_margin: float = 0.2

    def __call__(self, view: SeatView, rng: Random) -> Ask:
        chances = self.chances(view)
        asks = list(chances)
        rng.shuffle(asks)  # Clamping makes ties, and always breaking them one way could repeat a miss for ever.
        return max(asks, key=lambda ask: min(1.0, max(0.0, chances[ask] + rng.gauss(0, self.error_margin))))

    def chances(self, view: SeatView) -> dict[Ask, float]:
        """How likely each legal ask is to catch, before the noise."""
        remembered = self.memory(view.history)
        all_unseen = view.pond + sum(view.card_counts) - len(view.hand)
        return {
            ask: remembered.get(ask, view.card_counts[ask.target] * _unseen(view, ask.rank) / all_unseen)
            for ask in view.legal_asks()
        }

    def memory(self, history: Sequence[Seen]) -> dict[Ask, bool]:
        """Whether a seat holds a rank, going by the last few asks. A newer ask overrules an older one."""
        asks = (seen for seen in reversed(history) if isinstance(seen, SawAsk))
        remembered: dict[Ask, bool] = {}
        for seen in islice(asks, min(self.memory_limit, len(history))):
            remembered.setdefault(Ask(seen.asker, seen.rank), True)
            remembered.setdefault(Ask(seen.target, seen.rank), False)
        return remembered


def _unseen(view: SeatView, rank: Wanted) -> int:
    if view.rules.ask_for == "card":
        return 1
    laid = sum(books.count(rank) for books in view.books) * view.rules.book_size
    return len(SUITS) - laid - sum(card[0] == rank for card in view.hand)
