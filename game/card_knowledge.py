"""What the public history of a game proves about each hand, where an ask names one card.

A hand is modelled as shown cards, which everyone has seen go into it, and unknown cards. Each unknown card is the set
of cards that it may be. An ask rules its card out for both players, but only among the cards that they hold at the
time, so a newer unknown card may be anything that an older one may. An ask also proves that the asker holds some other
card of that family.

A set of cards is an integer with a bit for each card.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, Self, TypeAlias

from msgspec import Struct

from game.cards import CARDS, FAMILIES, Card, Rank, new_deck
from game.rules import Rules
from game.view import Ask, Observer, SawAsk, SawDraw, Seen

CardSet: TypeAlias = int
BIT: dict[Card, CardSet] = {card: 1 << index for index, card in enumerate(CARDS)}


def set_of(cards: Iterable[Card]) -> CardSet:
    return sum([BIT[card] for card in cards])


def cards_in(cards: CardSet) -> Iterator[Card]:
    while cards:
        lowest = cards & -cards
        yield CARDS[lowest.bit_length() - 1]
        cards ^= lowest


FAMILY = {rank: set_of(cards) for rank, cards in FAMILIES.items()}


class Hand(Struct, gc=False):
    """One hand as the other players know it."""

    unknown: list[CardSet]
    """What each unknown card may be, oldest first."""
    shown: CardSet = 0
    one_of: dict[Rank, CardSet] = {}
    """For each family that an unknown card is known to be of, which of its cards that may be."""

    def copy(self) -> "Hand":
        return Hand(self.unknown.copy(), self.shown, self.one_of.copy())

    def show(self, card: Card) -> None:
        """The hand turns out to hold this card."""
        if not self.shown & BIT[card]:
            self.take_unknown(BIT[card])
            self.shown |= BIT[card]
            if self.one_of.get(card[0], 0) & BIT[card]:
                del self.one_of[card[0]]

    def take_unknown(self, among: CardSet) -> None:
        """Nobody saw which unknown card it was. Removing the oldest that fits never rules out the truth."""
        self.unknown.remove(next(may_be for may_be in self.unknown if may_be & among))

    def rule_out(self, cards: CardSet) -> None:
        """The hand has none of these now."""
        self.shown &= ~cards
        self.narrow(~cards)

    def narrow(self, possible: CardSet) -> None:
        self.unknown = [may_be & possible for may_be in self.unknown]
        self.one_of = {rank: left for rank, may_be in self.one_of.items() if (left := may_be & possible)}

    @property
    def possible(self) -> CardSet:
        """All that its unknown cards may be."""
        return self.unknown[-1] if self.unknown else 0


class Deduced(NamedTuple):
    """The hands once all that follows from the facts has been shown, and all that can't be has been ruled out."""

    hands: list[Hand]
    unplaced: CardSet

    def outcome(self, ask: Ask) -> bool | None:
        """Whether an ask must catch or must miss. None if the facts leave it open."""
        hand, card = self.hands[ask.target], BIT[ask.rank]
        return None if hand.possible & card else bool(hand.shown & card)


class CardKnowledge(Observer):
    def __init__(self, rules: Rules, players: int) -> None:
        dealt = [rules.hand_size(players, seat) for seat in range(players)]
        self.rules = rules
        self.in_play = set_of(new_deck(rules.ranks))
        """The cards that aren't known to be in a book."""
        self.hands = [Hand([self.in_play] * count) for count in dealt]
        self.pond = self.in_play.bit_count() - sum(dealt)
        self.laid_unseen: dict[Rank, int] = {}
        """How many of a family's `in_play` cards are in a pair. A book is announced by its rank alone."""
        self._wanted: Card = ""
        self._previous: Seen | None = None

    def copy(self) -> Self:
        twin = super().copy()
        twin.hands, twin.laid_unseen = [hand.copy() for hand in self.hands], self.laid_unseen.copy()
        return twin

    def see(self, seen: Seen) -> None:
        if isinstance(seen, SawAsk):
            self._see_ask(seen)
        elif isinstance(seen, SawDraw):
            self._see_draw(seen)
        else:
            self._see_book(self.hands[seen.seat], seen.rank)
        self._previous = seen

    def _see_ask(self, seen: SawAsk) -> None:
        asker, target, card = self.hands[seen.asker], self.hands[seen.target], seen.rank
        self._wanted = card
        if not asker.shown & FAMILY[card[0]]:
            asker.one_of.setdefault(card[0], FAMILY[card[0]] & asker.possible)
        asker.rule_out(BIT[card])
        if seen.caught:
            target.show(card)
            asker.shown |= BIT[card]
        target.rule_out(BIT[card])

    def _see_draw(self, seen: SawDraw) -> None:
        hand = self.hands[seen.seat]
        self.pond -= seen.count
        if seen.why == "lucky":
            hand.shown |= BIT[self._wanted]
        elif seen.why == "go_fish" and self.rules.lucky_draw:
            hand.unknown.append(self.in_play & ~BIT[self._wanted])
        else:
            hand.unknown += [self.in_play] * seen.count

    def _see_book(self, hand: Hand, rank: Rank) -> None:
        family = FAMILY[rank]
        unseen = self.rules.book_size - (hand.shown & family).bit_count()
        drawn = self._previous.why if isinstance(self._previous, SawDraw) else None
        just_drawn = drawn == "go_fish"
        if just_drawn:  # That card made the book.
            hand.unknown.pop()
        for _ in range(unseen - just_drawn):
            hand.take_unknown(family)
        self.in_play &= ~(hand.shown & family)
        # A deal or a refill brings several cards at once, and may leave more of the family behind a pair.
        if isinstance(self._previous, SawAsk) or drawn in ("go_fish", "lucky"):
            hand.rule_out(family)
        unseen += self.laid_unseen.pop(rank, 0)
        if unseen == (self.in_play & family).bit_count():
            self.in_play &= ~family
        elif unseen:
            self.laid_unseen[rank] = unseen

    def deduce(self, seat: int | None = None, cards: Sequence[Card] = ()) -> Deduced:
        """What follows for everyone or, given a seat and its cards, for that seat. It may miss a long deduction."""
        hands = [Hand([], set_of(cards)) if other == seat else hand.copy() for other, hand in enumerate(self.hands)]
        for _ in range(len(CARDS) + 1):  # Each round but the last places a card.
            unplaced = self.in_play & ~sum([hand.shown for hand in hands])
            claimed = self._claimed(hands, unplaced)
            for hand in hands:
                hand.narrow(unplaced & self._has_room_for(hand, claimed))
            laid = sum([FAMILY[rank] for rank in self.laid_unseen])
            outside = (unplaced & ~claimed if self.pond else 0) | laid
            found = [(hand, card) for hand in hands for card in cards_in(_must_hold(hand, hands, outside))]
            if not found:
                return Deduced(hands, unplaced)
            for hand, card in found:
                hand.show(card)
        raise RuntimeError("what is known of the hands contradicts itself")

    def _claimed(self, hands: list[Hand], unplaced: CardSet) -> CardSet:
        """The families that have only one unplaced card for each hand that is known to hold one."""
        claims = [rank for hand in hands for rank in hand.one_of]
        return sum(
            FAMILY[rank]
            for rank in set(claims)
            if claims.count(rank) + self.laid_unseen.get(rank, 0) == (unplaced & FAMILY[rank]).bit_count()
        )

    def _has_room_for(self, hand: Hand, claimed: CardSet) -> CardSet:
        own = sum(hand.one_of.values())
        if len(hand.one_of) == len(hand.unknown):
            return own
        shown = [card[0] for card in cards_in(hand.shown)]
        # One more card of such a family would have made a book.
        full = sum(FAMILY[rank] for rank in set(shown) if shown.count(rank) == self.rules.book_size - 1)
        return own | ~(claimed | full)


def _must_hold(hand: Hand, hands: list[Hand], outside: CardSet) -> CardSet:
    """The unplaced cards that can only be in this hand. `outside` may be in the pond or in a pair."""
    if hand.possible.bit_count() == len(hand.unknown):
        return hand.possible
    elsewhere = reduce(or_, [other.possible for other in hands if other is not hand], outside)
    return hand.possible & ~elsewhere | sum([may_be for may_be in hand.one_of.values() if may_be.bit_count() == 1])
