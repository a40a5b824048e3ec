"""A neural network with one hidden layer, small enough to run in plain Python, and the bot that plays by one."""

from operator import mul
from random import Random

from msgspec import Struct

from game.bots.features import Features, candidate_asks
from game.bots.habits import Clues
from game.view import Ask, SeatView


class Network(Struct, frozen=True):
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
        inputs = list(map(float, features))  # `sum` and `mul` are faster on floats alone.
        total: float = sum(map(mul, inputs, self.linear))
        for weights, output in zip(self.hidden, self.output, strict=True):
            if (activation := sum(map(mul, inputs, weights))) > 0:
                total += activation * output
        return total
