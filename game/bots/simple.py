"""The medium bot. It remembers the last few asks, estimates each ask's chance of a catch, and adds noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from game.cards import RANKS, SUITS, Rank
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

        def estimate(ask: Ask) -> float:
            unseen = _unseen(view, ask.rank[0])
            if view.rules.ask_for == "rank":
                return view.card_counts[ask.target] * unseen / all_unseen
            by_size = view.card_counts[ask.target] / all_unseen
            # Someone who has asked for a card of the family holds one of those that this hand lacks.
            return by_size + (1 - by_size) / unseen if Ask(ask.target, ask.rank[0]) in remembered else by_size

        return {ask: remembered[ask] if ask in remembered else estimate(ask) for ask in view.legal_asks()}

    def memory(self, history: Sequence[Seen]) -> dict[Ask, bool]:
        """Whether a seat holds a rank or a card, going by the last few asks. A newer ask overrules an older one."""
        asks = (seen for seen in reversed(history) if isinstance(seen, SawAsk))
        remembered: dict[Ask, bool] = {}
        for seen in islice(asks, min(self.memory_limit, len(history))):
            if seen.rank in RANKS:
                remembered.setdefault(Ask(seen.asker, seen.rank), True)
            else:
                remembered.setdefault(Ask(seen.asker, seen.rank), bool(seen.caught))
                remembered.setdefault(Ask(seen.asker, seen.rank[0]), True)
            remembered.setdefault(Ask(seen.target, seen.rank), False)
        return remembered


def _unseen(view: SeatView, rank: Rank) -> int:
    laid = sum(books.count(rank) for books in view.books) * view.rules.book_size
    return len(SUITS) - laid - sum(card[0] == rank for card in view.hand)
