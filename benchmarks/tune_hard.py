"""Learns the hard bot's weights: `python -m benchmarks.tune_hard --players 3 4 5 6`.

A learner picks its asks by softmax over the scores, so it tries near-best ones too. After each batch of games, every
choice gets an advantage (how many more books followed than expected), and the weights move by the least-squares fit of
advantage to features, which is the natural policy gradient.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import exp
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.bots.hard import GREEDY, Features, candidate_asks, score
from game.bots.simple import SimpleBot
from game.cards import new_deck
from game.engine import Game
from game.rules import Rules
from game.view import Ask, SeatView, seat_view

SELF_PLAY = 0.2
"""The share of games against copies of the learner, so that it doesn't come to rely on opponents who forget."""
STEP, DAMPING = 10, 2e-4
CRITIC_STEP, TRACE = 0.002, 0.8


class Choice(NamedTuple):
    gradient: list[float]
    """The chosen ask's features, less those that the learner would pick on average."""
    books: int
    situation: list[Hashable]


def explore(view: SeatView, weights: Features, rng: Random) -> tuple[Ask, list[float]]:
    features = candidate_asks(view)
    scores = [score(own, weights) for own in features.values()]
    odds = [exp(own - max(scores)) for own in scores]
    (ask,) = rng.choices(list(features), odds)
    usual = [fmean(column, odds) for column in zip(*features.values(), strict=True)]
    return ask, [chosen - mean for chosen, mean in zip(features[ask], usual, strict=True)]


def situation(game: Game) -> list[Hashable]:
    """Who holds each rank, for the critic that predicts seat 0's books. Unlike the bot, it sees every hand."""
    mine, *theirs = (Counter(card[0] for card in hand) for hand in game.hands)
    asked = {move.rank for move in game.moves if move.asker == 0}
    stage = sum(len(game.pond) >= size for size in (1, 4, 10, 20))
    ranks = dict.fromkeys(card[0] for cards in (*game.hands, game.pond) for card in cards)
    return [(mine[rank], *sorted(hand[rank] for hand in theirs if hand[rank]), rank in asked, stage) for rank in ranks]


def play(rules: Rules, players: int, weights: Features, rng: Random) -> tuple[Game, list[Choice]]:
    game = Game(rules, players, rng.sample(new_deck(), len(new_deck())), rng.randrange(players))
    self_play, choices = rng.random() < SELF_PLAY, []
    while (seat := game.active) is not None:
        view = seat_view(game, seat)
        if seat == 0:
            ask, gradient = explore(view, weights, rng)
            choices.append(Choice(gradient, len(game.books[0]), situation(game)))
        else:
            ask = explore(view, weights, rng)[0] if self_play else SimpleBot()(view, rng)
        game.ask(seat, *ask)
    return game, choices


def advantages(choices: list[Choice], books: int, critic: defaultdict[Hashable, float]) -> list[float]:
    """Generalised advantage estimation, from the end of the game back. The critic learns from its errors on the way."""
    found, later, advantage = [], float(books), 0.0
    for choice in reversed(choices):
        expected = choice.books + sum(critic[key] for key in choice.situation)
        advantage, later = later - expected + TRACE * advantage, expected
        for key in choice.situation:
            critic[key] += CRITIC_STEP * advantage
        found.append(advantage)
    return found[::-1]


def least_squares(rows: Sequence[list[float]], targets: Sequence[float]) -> list[float]:
    """Ridge regression, by Gauss-Jordan elimination."""
    *columns, _ = both = [*zip(*rows, strict=True), targets]
    system = [[fmean([a * b for a, b in zip(left, right, strict=True)]) for right in both] for left in columns]
    for index, row in enumerate(system):
        row[index] += DAMPING
    for index, pivot in enumerate(system):
        pivot[:] = [cell / pivot[index] for cell in pivot]
        for row in system:
            if row is not pivot:
                row[:] = [cell - row[index] * above for cell, above in zip(row, pivot, strict=True)]
    return [row[-1] for row in system]


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns the hard bot's weights, starting from the greedy ones.")
    parser.add_argument("--players", type=int, nargs="+", choices=range(2, 7), default=[3, 4, 5, 6])
    parser.add_argument("--ends", choices=["all_books", "first_out"], default="all_books")
    parser.add_argument("--batches", type=int, default=100)
    parser.add_argument("--games", type=int, default=2000, help="in each batch")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    rng = Random(f"tuning {given.seed}")  # Never a stream that the arena measures with.
    weights, critic = GREEDY, defaultdict[Hashable, float](float)
    for batch in range(given.batches + 1):
        gradients, gains, shares = [], [], []
        for _ in range(given.games):
            rules = Rules(lucky_draw=rng.random() < 0.5, ends=given.ends)
            game, choices = play(rules, rng.choice(given.players), weights, rng)
            gradients += [choice.gradient for choice in choices]
            gains += advantages(choices, len(game.books[0]), critic)
            shares.append((0 in game.winners()) / len(game.winners()))
        if batch:  # The first only trains the critic.
            steps = least_squares(gradients, gains)
            weights = Features(*(round(old + STEP * step, 2) for old, step in zip(weights, steps, strict=True)))
        print(f"{batch}: won {fmean(shares):.1%} while exploring. {weights}", flush=True)


if __name__ == "__main__":
    main()
