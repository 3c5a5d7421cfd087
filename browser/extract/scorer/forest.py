"""Gradient-boosted trees, evaluated with numpy.

This is the QuickScorer method (Lucchese et al., 2015). Each test that fails rules out the leaves on
its left, so one table look-up per feature gives a bit mask of the leaves still possible in every tree,
and the lowest bit left is the leaf reached.
"""

from dataclasses import dataclass

import numpy as np

from browser.extract.scorer.geometry import Array

MAX_LEAVES = 32
_CHUNK = 256


@dataclass(frozen=True)
class Trees:
    """A forest as it is stored: four values for each test, and a row of leaf values for each tree."""

    tree: Array
    feature: Array
    threshold: Array
    survivors: Array
    """The bit mask of the leaves still possible when the value is above the threshold."""
    leaves: Array


class Forest:
    """Turns feature rows into probabilities."""

    def __init__(self, trees: Trees) -> None:
        count = len(trees.leaves)
        self._leaves = trees.leaves.astype(np.float32).ravel()
        self._leaf_offsets = np.arange(count, dtype=np.int32) * MAX_LEAVES - 1
        self._tables = []
        for feature in sorted(set(trees.feature.tolist())):
            tests = trees.feature == feature
            thresholds, passed = np.unique(trees.threshold[tests], return_inverse=True)
            table = np.full((len(thresholds) + 1, count), 0xFFFFFFFF, np.uint32)
            np.bitwise_and.at(table, (passed + 1, trees.tree[tests]), trees.survivors[tests])
            self._tables.append((feature, thresholds, np.bitwise_and.accumulate(table)))

    def predict(self, features: Array) -> Array:
        """A probability for each column of `features`."""
        starts = range(0, features.shape[1], _CHUNK)
        margins = np.concatenate([self._margins(features[:, start : start + _CHUNK]) for start in starts])
        return np.asarray(1 / (1 + np.exp(-margins)))

    def _margins(self, features: Array) -> Array:
        possible = np.full((features.shape[1], len(self._leaf_offsets)), 0xFFFFFFFF, np.uint32)
        for feature, thresholds, table in self._tables:
            possible &= table.take(thresholds.searchsorted(features[feature]), axis=0)
        reached = np.bitwise_count(possible ^ (possible - np.uint32(1)))
        return np.asarray(self._leaves.take(reached + self._leaf_offsets).sum(axis=1))
