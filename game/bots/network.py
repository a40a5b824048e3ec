"""A neural network with one hidden layer, small enough to run in plain Python, and the bot that plays by one."""

from functools import cached_property
from math import dist, hypot
from operator import mul
from random import Random

from msgspec import Struct

from game.bots.features import Features, candidate_asks
from game.bots.habits import Clues
from game.view import Ask, SeatView


class Network(Struct, frozen=True, dict=True):
    """With no hidden units it is a weighted sum of the features."""

    linear: Features
    hidden: tuple[Features, ...] = ()
    """The weights into each hidden unit, which is a ReLU."""
    output: tuple[float, ...] = ()
    """The weight out of each."""
    trust: Clues = Clues()
    """How far each clue moves the odds that the features rest on."""

    def __call__(self, view: SeatView, rng: Random) -> Ask:
        """Makes the ask that scores highest."""
        scores = {ask: self.score(features) for ask, features in candidate_asks(view, self.trust).items()}
        best = max(scores.values())
        return rng.choice([ask for ask in scores if scores[ask] == best])

    def score(self, features: Features) -> float:
        """A hidden unit's dot product is (|a|² + |b|² - |a - b|²) / 2, since `dist` is a loop in C."""
        inputs = tuple(map(float, features))
        total: float = sum(map(mul, inputs, self.linear))
        inputs_squared = hypot(*inputs) ** 2
        for weights, weights_squared, output in self._units:
            if (activation := (inputs_squared + weights_squared - dist(inputs, weights) ** 2) / 2) > 0:
                total += activation * output
        return total

    @cached_property
    def _units(self) -> list[tuple[Features, float, float]]:
        return [(each, hypot(*each) ** 2, output) for each, output in zip(self.hidden, self.output, strict=True)]
