"""Describes each ask that a seat could make as numbers, for the hard bot's network to score.

`game.knowledge` says what is certain about each hand, `game.bots.odds` estimates the rest, and `game.bots.habits` says
how each player tends to ask. A card is shown if everyone knows its rank, and unknown otherwise.

`tuning/features.py` computes the same numbers for training, so a change here needs one there, and new weights.
"""

from collections import Counter
from math import prod
from typing import NamedTuple

from game.bots.habits import MOST_WAITS, Clues, TableHabits
from game.bots.odds import odds_by_rank
from game.cards import SUITS
from game.knowledge import Knowledge
from game.view import Ask, SeatView

ALMOST_ONE = 0.999
LAST_DRAWS = 8


class Features(NamedTuple):
    """The numbers that describe an ask, or a weight for each. A yes or no is 1 or 0."""

    # The table
    constant: float = 0
    late: float = 0
    """The share of the deck that has left the pond."""
    last_draws: float = 0
    """0 until the pond is down to `LAST_DRAWS`, rising to 1 as it empties."""
    dry: float = 0
    odd_cards: float = 0
    """What would be left of the pond after whole rounds of draws. It says who is due to draw the last card."""
    players: float = 0
    lucky_draw: float = 0
    first_out: float = 0
    turn_to_asked: float = 0
    ranks_held: float = 0
    unknown_held: float = 0
    table_waits: float = 0
    table_discreet: float = 0
    """The other players' means of `target_waits` and `target_discreet`."""

    # The rank
    two_held: float = 0
    three_held: float = 0
    secret: float = 0
    """Whether the other players don't yet know that the bot holds the rank."""
    secret_late: float = 0
    unknown_of_rank: float = 0
    """How many of the bot's own cards of the rank are unknown."""
    recency: float = 0
    """How lately the bot asked for it."""
    own_candidates: float = 0
    """How many of the bot's unknown cards the others think may be of the rank."""
    suspicion: float = 0
    """The same, as a share of all such cards at the table."""
    unplaced: float = 0
    none_in_pond: float = 0
    """The chance that the pond has none of the rank left."""
    lucky: float = 0
    """The chance that the next card drawn is of the rank."""

    # The target
    distance: float = 0
    """0 for the player on the left, rising toward 1 round the table."""
    target_unknown: float = 0
    target_ranks: float = 0
    """How many ranks the target has shown."""
    target_waits: float = 0
    target_discreet: float = 0
    """The share of the target's misses that gave nothing away."""

    # The rank and the target
    catch: float = 0
    """The chance that the target has the rank."""
    passed: float = 0
    """Whether somebody had asked for the rank before the target's last miss."""
    book: float = 0
    """The chance that the catch makes a book."""
    sure: float = 0
    """Whether the ask can't miss."""
    sure_none_in_pond: float = 0
    sure_in_pond: float = 0
    """For a sure catch, how many of the rank are likely to be left in the pond."""
    target_shown: float = 0
    target_recency: float = 0
    other_shown: float = 0
    """How many of the rank third players have shown."""
    other_holder: float = 0
    """The chance that a third player has the rank."""
    other_holder_catch: float = 0


def candidate_asks(view: SeatView, trust: Clues) -> dict[Ask, Features]:
    """The asks worth considering."""
    knowledge, rules, players = Knowledge.of(view), view.rules, len(view.card_counts)
    habits = TableHabits.of(view).seats
    odds = odds_by_rank(view, knowledge, habits, trust)
    others = habits[: view.seat] + habits[view.seat + 1 :]
    table_waits = sum(min(habit.waits, MOST_WAITS) for habit in others) / len(others)
    table_discreet = sum(habit.discretion() for habit in others) / len(others)
    own, counts = knowledge.hands[view.seat], Counter(card[0] for card in view.hand)
    late = 1 - view.pond / (rules.ranks * len(SUITS))
    found = {}
    for rank, held in counts.items():
        unplaced, with_seat, in_pond = odds[rank]
        shown = {seat: knowledge.hands[seat].shown.get(rank, 0) for seat in view.targets}
        has_none = {seat: 0 if shown[seat] else (1 - with_seat[seat]) ** unplaced for seat in view.targets}
        candidates = [knowledge.candidates(seat, rank) for seat in range(players)]
        secret = rank not in own.shown
        none_in_pond = (1 - in_pond) ** unplaced
        for target in view.targets:
            catch = 1 - has_none[target]
            # With no card to draw, a sure miss changes nothing, and could be repeated for ever. Any other ask either
            # gathers cards or rules something out, so the game moves toward its end.
            if not catch and not view.pond:
                continue
            hand, habit = knowledge.hands[target], habits[target]
            needs_all_unplaced = held + shown[target] + unplaced == rules.book_size
            other_holder = 1 - prod([none for seat, none in has_none.items() if seat != target])
            sure = catch > ALMOST_ONE
            found[Ask(target, rank)] = Features(
                constant=1,
                late=late,
                last_draws=max(0, 1 - view.pond / LAST_DRAWS),
                dry=not view.pond,
                odd_cards=view.pond % players / (players - 1),
                players=players,
                lucky_draw=rules.lucky_draw,
                first_out=rules.ends == "first_out",
                turn_to_asked=rules.after_miss == "asked" and players > 2,
                ranks_held=len(counts),
                unknown_held=len(own.unknown),
                table_waits=table_waits,
                table_discreet=table_discreet,
                two_held=held == 2,
                three_held=held == 3,
                secret=secret,
                secret_late=secret * late,
                unknown_of_rank=held - own.shown.get(rank, 0),
                recency=habits[view.seat].recency(rank),
                own_candidates=candidates[view.seat],
                suspicion=candidates[view.seat] / (sum(candidates) + 1),
                unplaced=unplaced,
                none_in_pond=none_in_pond,
                lucky=unplaced * in_pond / max(1, view.pond),
                distance=(target - view.seat - 1) % players / (players - 1),
                target_unknown=len(hand.unknown),
                target_ranks=len(hand.shown),
                target_waits=min(habit.waits, MOST_WAITS),
                target_discreet=habit.discretion(),
                catch=catch,
                passed=rank in habit.passed,
                book=with_seat[target] ** unplaced if needs_all_unplaced else 0,
                sure=sure,
                sure_none_in_pond=sure * none_in_pond,
                sure_in_pond=sure * unplaced * in_pond,
                target_shown=shown[target],
                target_recency=habit.recency(rank),
                other_shown=sum(shown.values()) - shown[target],
                other_holder=other_holder,
                other_holder_catch=other_holder * catch,
            )
    return found
