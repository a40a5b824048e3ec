"""A `Network` in NumPy, with the gradients and the optimiser that train it."""

import numpy as np

from game.bots.features import Features
from game.bots.habits import Clues
from game.bots.network import Network

DAMPING = 0.003
MOMENTUM, SCALE_MOMENTUM = 0.9, 0.99
DIGITS = 4


class Adam:
    """Turns noisy gradients into steps of about the same size for every weight."""

    def __init__(self) -> None:
        self._steps, self._mean, self._square = 0, 0.0, 0.0

    def step(self, gradient: np.ndarray) -> np.ndarray:
        self._steps += 1
        self._mean += (1 - MOMENTUM) * (gradient - self._mean)
        self._square += (1 - SCALE_MOMENTUM) * (gradient**2 - self._square)
        size = np.sqrt(self._square / (1 - SCALE_MOMENTUM**self._steps))
        return self._mean / (1 - MOMENTUM**self._steps) / (size + 1e-8)


class Model:
    """Column 0 of `inner` holds the linear weights, and each other column a hidden unit's.

    It takes its steps as if the inputs were whitened (uncorrelated, and of equal size). Many of ours nearly repeat one
    another, and it would otherwise be slow to learn from their differences.
    """

    def __init__(self, sample: np.ndarray, units: int, rng: np.random.Generator) -> None:
        """`sample` has typical inputs as its rows."""
        inputs = sample.shape[1]
        sizes, axes = np.linalg.eigh(sample.T.astype(float) @ sample / len(sample))
        whiten = (axes / np.sqrt(sizes + DAMPING)) @ axes.T
        self._whiten = (whiten * sample.any(axis=0)[:, None]).astype(np.float32)  # An unseen input gets no weight.
        self.inner = self._whiten @ rng.normal(0, inputs**-0.5, (inputs, 1 + units)).astype(np.float32)
        self.inner[:, 0] = 0
        self.output = np.array([1, *rng.normal(0, 0.05, units)], np.float32)
        self._inner_adam, self._output_adam = Adam(), Adam()

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        activations = inputs @ self.inner
        return activations[:, 0] + np.maximum(activations[:, 1:], 0) @ self.output[1:]

    def ascend(self, inputs: np.ndarray, wanted: np.ndarray, rate: float) -> None:
        """Take one step that raises each row's score in proportion to `wanted`."""
        active = inputs @ self.inner > 0
        active[:, 0] = True
        gradient = inputs.T @ (active * wanted.astype(np.float32)[:, None])
        to_inner, to_output = gradient * self.output, (gradient * self.inner).sum(axis=0)
        self.inner += rate * self._whiten @ self._inner_adam.step(self._whiten.T @ to_inner)
        self.output[1:] += rate * self._output_adam.step(to_output)[1:]


class Policy(Model):
    """The model that scores asks, with its trust in each clue."""

    def __init__(self, sample: np.ndarray, units: int, rng: np.random.Generator, start: Network | None) -> None:
        super().__init__(sample, units, rng)
        self.trust, self._trust_adam = np.array(start.trust if start else Clues(), float), Adam()
        if start:
            self.inner = np.array([start.linear, *start.hidden], np.float32).T.copy()
            self.output = np.array([1, *start.output], np.float32)

    def correct_trust(self, clue_errors: np.ndarray, rate: float) -> None:
        self.trust += rate * self._trust_adam.step(clue_errors)

    def network(self) -> Network:
        linear, *hidden = (Features(*weights) for weights in _rounded(self.inner.T))
        return Network(linear, tuple(hidden), tuple(_rounded(self.output[1:])), Clues(*_rounded(self.trust)))


def _rounded(weights: np.ndarray) -> list:
    return weights.astype(float).round(DIGITS).tolist()
