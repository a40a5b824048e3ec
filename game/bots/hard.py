"""The hard bot, which scores every ask with a linear model and makes the one that scores highest.

`game.knowledge` says what is certain about each hand, and `game.bots.odds` estimates the rest. From those, each ask
gets twelve `Features`. Its score is their weighted sum, with weights learned in play (see `benchmarks/tune_hard.py`).

The best ask is often not the likeliest catch. Cards that are caught but don't make a book stay in a hand that everyone
now knows about, and whoever draws the last of the rank can take them. So the bot lets others collect a rank, and asks
for it when that completes a book.
"""

from collections import Counter
from math import prod
from operator import mul
from random import Random
from typing import NamedTuple

from game.bots.odds import odds_by_rank
from game.cards import SUITS
from game.knowledge import Knowledge
from game.view import Ask, SeatView

ALMOST_ONE = 0.999


class Features(NamedTuple):
    """The numbers that describe an ask, or the weight given to each."""

    catch: float = 0
    """The chance that the target has the rank."""
    book: float = 0
    """The chance that the catch makes a book."""
    two_held: float = 0
    three_held: float = 0
    """Each is 1 if the bot holds exactly that many cards of the rank."""
    secret: float = 0
    """1 if the other players don't yet know that the bot holds the rank."""
    secret_late: float = 0
    """The same, times the share of the deck that has left the pond."""
    other_holder: float = 0
    """The chance that a third player has the rank."""
    other_holder_catch: float = 0
    """The chance that both the target and a third player have it."""
    none_in_pond: float = 0
    """The chance that the pond has none of the rank left."""
    sure: float = 0
    """1 if the ask can't miss."""
    sure_none_in_pond: float = 0
    sure_in_pond: float = 0
    """For a sure catch, how many of the rank are likely to be left in the pond."""


# fmt: off
TWO_PLAYERS = Features(
    catch=-11.7, book=37.8, two_held=11.8, three_held=13.7, secret=-15.1, secret_late=47.1,
    none_in_pond=37.8, sure=21.3, sure_none_in_pond=22.1, sure_in_pond=-20.2,
)
MORE_PLAYERS = Features(
    catch=8.3, book=64.2, two_held=13.6, three_held=11.8, secret=-41.4, secret_late=52.7, other_holder=-12.9,
    other_holder_catch=48.7, none_in_pond=-15.4, sure=-38.0, sure_none_in_pond=37.6, sure_in_pond=-4.2,
)
MORE_PLAYERS_FIRST_OUT = Features(
    catch=2.1, book=63.1, two_held=11.6, three_held=5.0, secret=-61.1, secret_late=78.1, other_holder=-14.0,
    other_holder_catch=41.8, none_in_pond=-13.1, sure=-30.2, sure_none_in_pond=44.1, sure_in_pond=-9.7,
)
# fmt: on
GREEDY = Features(catch=6, two_held=0.5, three_held=1)


def hard_bot(view: SeatView, rng: Random) -> Ask:
    weights = weights_for(view)
    scores = {ask: score(features, weights) for ask, features in candidate_asks(view).items()}
    best = max(scores.values())
    return rng.choice([ask for ask in scores if scores[ask] == best])


def weights_for(view: SeatView) -> Features:
    if view.rules.book_size == 2:  # Every catch is a book, so there is nothing to wait for.
        return GREEDY
    if len(view.card_counts) == 2:
        return TWO_PLAYERS
    if view.rules.after_miss == "asked":  # Waiting pays only if the turn comes round, and here it may not.
        return GREEDY
    return MORE_PLAYERS_FIRST_OUT if view.rules.ends == "first_out" else MORE_PLAYERS


def score(features: Features, weights: Features) -> float:
    total: float = sum(map(mul, features, weights))
    return total


def candidate_asks(view: SeatView) -> dict[Ask, Features]:
    """The asks worth considering."""
    knowledge = Knowledge.of(view)
    odds = odds_by_rank(view, knowledge)
    late = 1 - view.pond / (view.rules.ranks * len(SUITS))
    found = {}
    for rank, held in Counter(card[0] for card in view.hand).items():
        unplaced, with_seat, in_pond = odds[rank]
        shown = {seat: knowledge.hands[seat].shown.get(rank, 0) for seat in view.targets}
        has_none = {seat: 0 if shown[seat] else (1 - with_seat[seat]) ** unplaced for seat in view.targets}
        secret = rank not in knowledge.hands[view.seat].shown
        none_in_pond = (1 - in_pond) ** unplaced
        for target in view.targets:
            catch = 1 - has_none[target]
            # With no card to draw, a sure miss changes nothing, and could be repeated for ever. Any other ask either
            # gathers cards or rules something out, so the game moves toward its end.
            if not catch and not view.pond:
                continue
            needs_all_unplaced = held + shown[target] + unplaced == view.rules.book_size
            other_holder = 1 - prod([none for seat, none in has_none.items() if seat != target])
            sure = catch > ALMOST_ONE
            found[Ask(target, rank)] = Features(
                catch=catch,
                book=with_seat[target] ** unplaced if needs_all_unplaced else 0,
                two_held=held == 2,
                three_held=held == 3,
                secret=secret,
                secret_late=secret * late,
                other_holder=other_holder,
                other_holder_catch=other_holder * catch,
                none_in_pond=none_in_pond,
                sure=sure,
                sure_none_in_pond=sure * none_in_pond,
                sure_in_pond=sure * unplaced * in_pond,
            )
    return found
