"""What the public history of a game proves about each hand. The hard bot, the memory helper and reviews use it.

`Knowledge` is for asks that name a rank, and `game.card_knowledge` for those that name a card.

Each hand is modelled as shown cards, whose rank everyone knows, and unknown cards. Asking for a rank shows one card of
it, and a catch, a lucky draw or a book shows more. Time is counted in asks. An unknown card is stored as the time when
it was drawn, and each rank has the time when the hand last held none of it. A player who is asked for Sevens is left
with none, so only a card drawn since then can be a Seven.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from game.card_knowledge import CardKnowledge, cards_in, set_of
from game.cards import RANKS, SUITS, Card, Rank, Wanted, new_deck
from game.rules import Rules
from game.view import Ask, Observer, SawAsk, SawDraw, SeatView, Seen


class Hand(Struct, gc=False):
    """One hand as the other players know it."""

    unknown: list[int]
    """When each unknown card was drawn, oldest first."""
    shown: dict[Rank, int] = {}
    """At least this many cards of each rank."""
    cleared: dict[Rank, int] = {}
    """When the hand last had none of a rank."""

    def show(self, rank: Rank, count: int) -> None:
        """The hand turns out to hold at least `count` of a rank."""
        if (newly_shown := count - self.shown.get(rank, 0)) > 0:
            # Nobody saw which cards they were. A newer card can be anything that an older one can, so removing
            # the oldest that fit never rules out the truth.
            oldest = self.first_that_may_be(rank)
            del self.unknown[oldest : oldest + newly_shown]
            self.shown[rank] = count

    def give_up(self, rank: Rank, count: int, now: int) -> None:
        """The hand parts with all that it has of a rank, which may be nothing."""
        self.show(rank, count)
        self.shown.pop(rank, None)
        self.cleared[rank] = now

    def first_that_may_be(self, rank: Rank) -> int:
        return bisect_left(self.unknown, self.cleared.get(rank, 0))


class Knowledge(Observer):
    def __init__(self, rules: Rules, players: int) -> None:
        if rules.ask_for != "rank":
            raise ValueError("where asks name cards, use `certainties` or `CardKnowledge`")
        dealt = [rules.hand_size(players, seat) for seat in range(players)]
        self.book_size = rules.book_size
        self.hands = [Hand([0] * count) for count in dealt]
        self.pond = rules.ranks * len(SUITS) - sum(dealt)
        self.in_play = dict.fromkeys(RANKS[: rules.ranks], len(SUITS))
        self._asks = 0
        self._wanted: Rank = ""
        self._previous: Seen | None = None

    def copy(self) -> Self:
        twin = super().copy()
        twin.hands = [Hand(hand.unknown.copy(), hand.shown.copy(), hand.cleared.copy()) for hand in self.hands]
        twin.in_play = self.in_play.copy()
        return twin

    def see(self, seen: Seen) -> None:
        if isinstance(seen, SawAsk):
            self._asks += 1
            self._wanted = seen.rank
            self.hands[seen.asker].show(seen.rank, 1)
            self.hands[seen.asker].shown[seen.rank] += seen.caught
            self.hands[seen.target].give_up(seen.rank, seen.caught, self._asks)
        elif isinstance(seen, SawDraw):
            self.pond -= seen.count
            if seen.why == "lucky":
                self.hands[seen.seat].shown[self._wanted] += 1
            else:
                self.hands[seen.seat].unknown += [self._asks] * seen.count
        else:
            self.in_play[seen.rank] -= self.book_size
            hand = self.hands[seen.seat]
            if isinstance(self._previous, SawDraw) and self._previous.why == "go_fish":
                # The card just drawn made the book, so its rank is known.
                hand.unknown.pop()
                hand.shown[seen.rank] = hand.shown.get(seen.rank, 0) + 1
            hand.give_up(seen.rank, self.book_size, self._asks)
        self._previous = seen

    def unplaced(self, seat: int, cards: Sequence[Card]) -> dict[Rank, int]:
        """How many of each rank a seat holding `cards` can't place: they are in the pond, or unknown in other hands."""
        counts = dict(self.in_play)
        for card in cards:
            counts[card[0]] -= 1
        for other, hand in enumerate(self.hands):
            if other != seat:
                for rank, count in hand.shown.items():
                    counts[rank] -= count
        return counts

    def candidates(self, seat: int, rank: Rank) -> int:
        """How many of a seat's unknown cards may be of this rank. They are always its newest."""
        hand = self.hands[seat]
        if hand.shown.get(rank) == self.book_size - 1:  # One more would have been laid down.
            return 0
        return len(hand.unknown) - hand.first_that_may_be(rank)

    def outcome(self, seat: int, cards: Sequence[Card], ask: Ask) -> bool | None:
        """Whether an ask by a seat holding `cards` must catch or must miss. None if the facts leave it open."""
        if ask.rank in self.hands[ask.target].shown:
            return True
        if not self.candidates(ask.target, ask.rank):
            return False
        if not (unplaced := self.unplaced(seat, cards)[ask.rank]):
            return False
        space_elsewhere = self.pond + sum(
            min(self.candidates(other, ask.rank), self.book_size - 1 - hand.shown.get(ask.rank, 0))
            for other, hand in enumerate(self.hands)
            if other not in (seat, ask.target)
        )
        return True if unplaced > space_elsewhere else None


class Certain(Struct, frozen=True):
    holds: dict[Wanted, int]
    """At least this many cards of each rank. Where asks name cards it has those too, and a rank counts only others."""
    lacks: set[Wanted]
    """Ranks or, where asks name cards, cards."""


def certainties(view: SeatView) -> list[Certain]:
    """What each seat is known to hold and to lack, from the public history alone."""
    if view.rules.ask_for == "card":
        deck = set_of(new_deck(view.rules.ranks))
        return [
            Certain(
                holds=dict.fromkeys((*cards_in(hand.shown), *hand.one_of), 1),
                lacks=set(cards_in(deck & ~(hand.shown | hand.possible))),
            )
            for hand in CardKnowledge.of(view).deduce().hands
        ]
    knowledge = Knowledge.of(view)
    return [
        Certain(
            holds=hand.shown,
            lacks={rank for rank in knowledge.in_play if not (rank in hand.shown or knowledge.candidates(seat, rank))},
        )
        for seat, hand in enumerate(knowledge.hands)
    ]
