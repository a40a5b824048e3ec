"""SimpleBot: a short memory, a rough estimate and an unsteady hand."""

from dataclasses import dataclass
from random import Random

from game.cards import SUITS, Rank
from game.view import Ask, SawAsk, SeatView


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
        remembered: dict[Ask, float] = {}
        asks = [seen for seen in view.history if isinstance(seen, SawAsk)]
        for seen in asks[max(0, len(asks) - self.memory_limit) :]:
            remembered[Ask(seen.asker, seen.rank)] = 1.0
            remembered[Ask(seen.target, seen.rank)] = 0.0
        all_unseen = view.pond + sum(view.card_counts) - len(view.hand)
        return {
            ask: remembered.get(ask, view.card_counts[ask.target] * _unseen(view, ask.rank) / all_unseen)
            for ask in view.legal_asks()
        }


def _unseen(view: SeatView, rank: Rank) -> int:
    laid = sum(books.count(rank) for books in view.books) * view.rules.book_size
    return len(SUITS) - laid - sum(card[0] == rank for card in view.hand)
