"""The hard bot where an ask names one card.

`game.card_knowledge` says where each card must be and where it can't be. The rest are spread over their possible places
by iterative proportional fitting, which gives each ask its chance of a catch.

The bot takes any book that it is sure of. Short of that it leaves a card where everyone knows it to be, since it can be
taken back just as surely, and spends the ask on finding the rest of a family.
"""

from collections import Counter, defaultdict
from math import inf, prod
from random import Random

from game.card_knowledge import FAMILY, CardKnowledge, CardSet, Deduced, cards_in
from game.cards import FAMILIES, SUITS, Card
from game.view import Ask, SeatView

ROUNDS = 4
NO_SEAT = -1
ALMOST_ONE = 0.999
BOOK, SECRET, SURE_CATCH = 2.0, -0.3, -0.8
"""What an ask is worth besides its chance of a catch: for its chance of leading to the book this turn, for revealing
that the bot holds the family, and for being a sure catch that leaves the book unsure."""


def hard_card_bot(view: SeatView, rng: Random) -> Ask:
    knowledge = CardKnowledge.of(view)
    chances = catch_chances(view, knowledge)
    best_chances: dict[Card, float] = defaultdict(float)
    for (_, card), chance in chances.items():
        best_chances[card] = max(best_chances[card], chance)
    public = knowledge.hands[view.seat]

    def worth(card: Card, chance: float) -> float:
        others = [best_chances[other] for other in FAMILIES[card[0]] if other != card and other not in view.hand]
        book = chance * prod(others) if view.rules.book_size == len(SUITS) else chance
        if book > ALMOST_ONE:
            return inf
        secret = not (public.shown & FAMILY[card[0]] or card[0] in public.one_of)
        return chance + BOOK * book + SECRET * secret + SURE_CATCH * (chance > ALMOST_ONE)

    # With no card to draw, a sure miss changes nothing, and could be repeated for ever.
    scores = {ask: worth(ask.rank, chance) for ask, chance in chances.items() if chance or view.pond}
    best = max(scores.values())
    return rng.choice([ask for ask in scores if scores[ask] == best])


def catch_chances(view: SeatView, knowledge: CardKnowledge) -> dict[Ask, float]:
    """How likely each legal ask is to catch."""
    deduced = knowledge.deduce(view.seat, view.hand)
    spread = _spread(_places(knowledge, deduced))
    return {ask: spread[ask] if (sure := deduced.outcome(ask)) is None else sure for ask in view.legal_asks()}


def _places(knowledge: CardKnowledge, deduced: Deduced) -> Counter[tuple[int, CardSet]]:
    """For each seat and set of cards, how many of that seat's unknown cards may be any of that set."""
    places = Counter({(NO_SEAT, deduced.unplaced): knowledge.pond})
    for rank, count in knowledge.laid_unseen.items():
        places[NO_SEAT, deduced.unplaced & FAMILY[rank]] += count
    for seat, hand in enumerate(deduced.hands):
        # The cards whose family is known are taken to be the oldest, so the rest cover all that the hand may hold.
        places.update((seat, may_be) for may_be in (*hand.one_of.values(), *hand.unknown[len(hand.one_of) :]))
    return +places


def _spread(places: Counter[tuple[int, CardSet]]) -> dict[tuple[int, Card], float]:
    """The chance that each seat holds each unplaced card."""
    rows = [(seat, list(cards_in(may_be)), count) for (seat, may_be), count in places.items()]
    weights = {card: 1.0 for _, cards, _ in rows for card in cards}
    for _ in range(ROUNDS):
        shares = [count / sum([weights[card] for card in cards]) for _, cards, count in rows]
        totals = dict.fromkeys(weights, 0.0)
        for (_, cards, _), share in zip(rows, shares, strict=True):
            for card in cards:
                totals[card] += share
        weights = {card: 1 / total for card, total in totals.items()}
    spread: dict[tuple[int, Card], float] = defaultdict(float)
    for (seat, cards, _), share in zip(rows, shares, strict=True):
        for card in cards:
            spread[seat, card] += share * weights[card]
    return spread
