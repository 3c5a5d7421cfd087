"""Gradient-boosted trees, evaluated with numpy.

This is the QuickScorer method (Lucchese et al., 2015). Each test that fails rules out the leaves on
its left, so one table look-up per feature gives a bit mask of the leaves still possible in every tree,
and the lowest bit left is the leaf reached.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from browser.extract.scorer.geometry import Array

MAX_LEAVES = 32
_CHUNK = 256


@dataclass(frozen=True)
class Forest:
    """Four values for each test in any tree, and a row of leaf values for each tree."""

    tree: Array
    feature: Array
    threshold: Array
    survivors: Array
    """The bit mask of the leaves still possible when the value is above the threshold."""
    leaves: Array

    @cached_property
    def _tables(self) -> list[tuple[int, Array, Array]]:
        tables = []
        for feature in sorted(set(self.feature.tolist())):
            tests = self.feature == feature
            thresholds, passed = np.unique(self.threshold[tests], return_inverse=True)
            table = np.full((len(thresholds) + 1, len(self.leaves)), 0xFFFFFFFF, np.uint32)
            np.bitwise_and.at(table, (passed + 1, self.tree[tests]), self.survivors[tests])
            tables.append((feature, thresholds, np.bitwise_and.accumulate(table)))
        return tables

    def predict(self, features: Array) -> Array:
        """A probability for each column of `features`."""
        starts = range(0, features.shape[1], _CHUNK)
        margins = np.concatenate([self._margins(features[:, start : start + _CHUNK]) for start in starts])
        return np.asarray(1 / (1 + np.exp(-margins)))

    def _margins(self, features: Array) -> Array:
        possible = np.full((features.shape[1], len(self.leaves)), 0xFFFFFFFF, np.uint32)
        for feature, thresholds, table in self._tables:
            possible &= table.take(thresholds.searchsorted(features[feature]), axis=0)
        reached = np.bitwise_count(possible ^ (possible - np.uint32(1)))
        return np.asarray(
            self.leaves.take(reached + np.arange(-1, self.leaves.size - 1, MAX_LEAVES)).sum(axis=1)
        )
