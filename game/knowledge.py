"""What anyone who paid attention knows for certain about each hand.

A hand is some cards whose rank has been shown, and some that are still unknown. An unknown card is remembered by when
it was drawn: a player who is asked for Sevens is left with none, so only a card drawn since then can be a Seven.
"""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

from game.cards import RANKS, SUITS, Card, Rank
from game.rules import Rules
from game.view import Ask, SawAsk, SawBook, SawDraw, SeatView, Seen


class Hand(Struct):
    """One hand as the table sees it. Time is counted in asks."""

    unknown: list[int]
    """When each unknown card was drawn, oldest first."""
    shown: dict[Rank, int] = {}
    """At least this many cards of each rank."""
    cleared: dict[Rank, int] = {}
    """When the hand last had none of a rank."""

    def show(self, rank: Rank, count: int) -> None:
        """The hand turns out to hold at least `count` of a rank."""
        if (news := count - self.shown.get(rank, 0)) > 0:
            # Nobody saw which cards they were. A newer card can be anything that an older one can, so striking out
            # the oldest that fit never rules out the truth.
            oldest = self.first_that_may_be(rank)
            del self.unknown[oldest : oldest + news]
            self.shown[rank] = count

    def give_up(self, rank: Rank, count: int, now: int) -> None:
        """The hand parts with all that it has of a rank, which may be nothing."""
        self.show(rank, count)
        self.shown.pop(rank, None)
        self.cleared[rank] = now

    def first_that_may_be(self, rank: Rank) -> int:
        return bisect_left(self.unknown, self.cleared.get(rank, 0))


class Knowledge:
    """The public facts of one game, taken in event by event."""

    def __init__(self, rules: Rules, players: int) -> None:
        dealt = rules.hand_size(players)
        self.book_size = rules.book_size
        self.hands = [Hand([0] * dealt) for _ in range(players)]
        self.pond = rules.ranks * len(SUITS) - dealt * players
        self.in_play = dict.fromkeys(RANKS[: rules.ranks], len(SUITS))
        self._asks = 0
        self._wanted: Rank = ""
        self._previous: Seen | None = None

    @classmethod
    def of(cls, view: SeatView) -> "Knowledge":
        knowledge = cls(view.rules, len(view.card_counts))
        for seen in view.history:
            knowledge.see(seen)
        return knowledge

    def see(self, seen: Seen) -> None:
        if isinstance(seen, SawAsk):
            self._see_ask(seen)
        elif isinstance(seen, SawDraw):
            self._see_draw(seen)
        else:
            self._see_book(seen)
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
        # As `unplaced`, for one rank: a review asks this of every ask that was open at every move.
        unplaced = self.in_play[ask.rank] - [card[0] for card in cards].count(ask.rank)
        unplaced -= sum([hand.shown.get(ask.rank, 0) for other, hand in enumerate(self.hands) if other != seat])
        if not unplaced:
            return False
        room_elsewhere = self.pond + sum(
            min(self.candidates(other, ask.rank), self.book_size - 1 - hand.shown.get(ask.rank, 0))
            for other, hand in enumerate(self.hands)
            if other not in (seat, ask.target)
        )
        return True if unplaced > room_elsewhere else None

    def _see_ask(self, ask: SawAsk) -> None:
        self._asks += 1
        self._wanted = ask.rank
        asker = self.hands[ask.asker]
        asker.show(ask.rank, 1)
        asker.shown[ask.rank] += ask.caught
        self.hands[ask.target].give_up(ask.rank, ask.caught, self._asks)

    def _see_draw(self, draw: SawDraw) -> None:
        self.pond -= draw.count
        hand = self.hands[draw.seat]
        if draw.why == "lucky":
            hand.shown[self._wanted] += 1
        else:
            hand.unknown += [self._asks] * draw.count

    def _see_book(self, book: SawBook) -> None:
        self.in_play[book.rank] -= self.book_size
        hand = self.hands[book.seat]
        if isinstance(self._previous, SawDraw) and self._previous.why == "go_fish":
            # The card just drawn made the book, so this once we know which card it was.
            hand.unknown.pop()
            hand.shown[book.rank] = hand.shown.get(book.rank, 0) + 1
        hand.give_up(book.rank, self.book_size, self._asks)


class Certain(Struct, frozen=True):
    holds: dict[Rank, int]
    """At least this many cards of each rank."""
    lacks: set[Rank]


def certainties(view: SeatView) -> list[Certain]:
    """For each seat, from the public history alone."""
    knowledge = Knowledge.of(view)
    return [
        Certain(
            holds=hand.shown,
            lacks={rank for rank in knowledge.in_play if not (rank in hand.shown or knowledge.candidates(seat, rank))},
        )
        for seat, hand in enumerate(knowledge.hands)
    ]
