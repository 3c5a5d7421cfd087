"""Fit the network, with AdamW and dropout on its inputs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from benchmarks.train_scorer.examples import Example
from benchmarks.train_scorer.fitting import block_weights
from browser.extract.scorer.geometry import Array
from browser.extract.scorer.network import Network, squash

_HIDDEN = (128, 32)
_STEPS = 2500
_BATCH = 256
_DROPOUT = 0.25
_RATE = 4e-3
_DECAY = 0.3


class NetworkTrainer:
    """Draws blocks in proportion to their weight, from any choice of pages."""

    def __init__(self, examples: Sequence[Example], features: Sequence[Array]) -> None:
        self._inputs = np.vstack([squash(page) for page in features])
        self._labels = np.concatenate([example.labels for example in examples]).astype(np.float32)
        self._weights = np.concatenate([block_weights(example) for example in examples])
        self._counts = [example.page.count for example in examples]

    def fit(self, chosen_pages: Array) -> Network:
        random = np.random.default_rng(0)
        weights = self._weights * np.repeat(chosen_pages, self._counts)
        batches = random.choice(len(weights), (_STEPS, _BATCH), p=weights / weights.sum())
        sample = self._inputs[batches[:200].ravel()]
        sizes = (sample.shape[1], *_HIDDEN, 1)
        parameters = [
            (random.normal(size=shape) / shape[0] ** 0.5).astype(np.float32) for shape in pairwise(sizes)
        ]
        parameters += [np.zeros(size, np.float32) for size in sizes[1:]]
        network = Network(sample.mean(axis=0), sample.std(axis=0) + 0.05, *parameters)
        moments = [(np.zeros_like(parameter), np.zeros_like(parameter)) for parameter in parameters]
        for step, batch in enumerate(batches):
            survivors = random.random((_BATCH, sizes[0]), np.float32) > _DROPOUT
            inputs = network.standardize(self._inputs[batch]) * survivors / (1 - _DROPOUT)
            rate = _RATE * min((step + 1) / 100, 1 - step / _STEPS)
            gradients = _gradients(network, inputs, self._labels[batch])
            for parameter, gradient, (mean, square) in zip(parameters, gradients, moments, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                parameter -= rate * (mean / (np.sqrt(square) + 1e-7) + _DECAY * parameter)
        return network


def _gradients(network: Network, inputs: Array, labels: Array) -> list[Array]:
    """Of the mean cross-entropy, for the three weight matrices and then the three biases."""
    first, second, chance = network.layers(inputs)
    at_output = (chance - labels[:, None]) / len(labels)
    at_second = at_output * network.weights_3.T * (second > 0)
    at_first = at_second @ network.weights_2.T * (first > 0)
    errors = (at_first, at_second, at_output)
    by_weight = [below.T @ error for below, error in zip((inputs, first, second), errors, strict=True)]
    return by_weight + [error.sum(axis=0) for error in errors]
