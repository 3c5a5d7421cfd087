"""A small neural network over the same features as the trees. Its mistakes differ from theirs."""

from dataclasses import dataclass

import numpy as np

from browser.extract.scorer.geometry import Array

_FURTHEST = 5
_CHUNK = 16


def squash(features: Array) -> Array:
    """Counts and shares brought to a like scale, with a row for each block."""
    return np.asarray(np.copysign(np.log1p(4 * np.abs(features.T)), features.T))


@dataclass(frozen=True)
class Network:
    """Two hidden layers of rectified units."""

    mean: Array
    spread: Array
    weights_1: Array
    weights_2: Array
    weights_3: Array
    bias_1: Array
    bias_2: Array
    bias_3: Array

    def standardize(self, squashed: Array) -> Array:
        """Clipped, so that a page unlike any in training cannot push the network to an extreme."""
        return np.asarray(np.clip((squashed - self.mean) / self.spread, -_FURTHEST, _FURTHEST))

    def layers(self, inputs: Array) -> tuple[Array, Array, Array]:
        """Both hidden layers and the probabilities."""
        first = np.maximum(inputs @ self.weights_1 + self.bias_1, 0)
        second = np.maximum(first @ self.weights_2 + self.bias_2, 0)
        return first, second, 0.5 + 0.5 * np.tanh((second @ self.weights_3 + self.bias_3) / 2)

    def predict(self, features: Array) -> Array:
        """A probability for each column of `features`."""
        # OpenBLAS starts its threads for larger products, and they then spin on the other cores.
        starts = range(0, features.shape[1], _CHUNK)
        inputs = self.standardize(squash(features))
        return np.concatenate([self.layers(inputs[start : start + _CHUNK])[2][:, 0] for start in starts])
