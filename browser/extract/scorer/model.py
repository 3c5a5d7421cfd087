"""The scorer: three linear word models feeding two passes of trees."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from browser.extract.scorer.features import Bags, context_features, word_features
from browser.extract.scorer.forest import Forest, Trees
from browser.extract.scorer.geometry import Array, Geometry
from browser.paths import resource

WEIGHTS = resource("scorer", "weights.npz")
_VOCABULARIES = ("openings", "inline_names", "box_names")


@dataclass(frozen=True)
class WordModels:
    """A weight for each known word, in each of the three kinds of bag."""

    openings: dict[str, float]
    inline_names: dict[str, float]
    box_names: dict[str, float]

    def features(self, page: Geometry, bags: Bags) -> Array:
        """The feature rows that come from words."""
        return word_features(
            page,
            _scores(self.openings, bags.openings),
            _scores(self.inline_names, bags.inline_names),
            _scores(self.box_names, bags.box_names),
        )


def _scores(weights: dict[str, float], bags: Sequence[Sequence[str]]) -> Array:
    weight, unknown = weights.get, repeat(0.0)
    return np.array([sum(map(weight, bag, unknown)) / len(bag) ** 0.5 if bag else 0.0 for bag in bags])


@dataclass(frozen=True)
class Scorer:
    """Says how likely each block is to be main content."""

    words: WordModels
    first_pass: Trees
    second_pass: Trees

    @cached_property
    def _forests(self) -> tuple[Forest, Forest]:
        return Forest(self.first_pass), Forest(self.second_pass)

    def chances(self, page: Geometry, shape: Array, bags: Bags) -> Array:
        """A probability for each block."""
        first, second = self._forests
        features = np.vstack([shape, self.words.features(page, bags)])
        return second.predict(np.vstack([features, context_features(page, first.predict(features))]))

    def save(self, path: Path) -> None:
        """Write the weights as plain arrays."""
        arrays = {}
        for name in _VOCABULARIES:
            weights = getattr(self.words, name)
            arrays[f"{name}_words"] = np.frombuffer(" ".join(weights).encode(), np.uint8)
            arrays[f"{name}_weights"] = np.array(list(weights.values()), np.float32)
        for name, trees in (("first", self.first_pass), ("second", self.second_pass)):
            arrays |= {f"{name}_{part.name}": getattr(trees, part.name) for part in fields(Trees)}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Scorer":
        """Read what `save` wrote."""
        with np.load(path, allow_pickle=False) as arrays:
            vocabularies = [
                zip(
                    arrays[f"{name}_words"].tobytes().decode().split(),
                    arrays[f"{name}_weights"].tolist(),
                    strict=True,
                )
                for name in _VOCABULARIES
            ]
            first, second = (
                Trees(*(arrays[f"{name}_{part.name}"] for part in fields(Trees)))
                for name in ("first", "second")
            )
        return cls(WordModels(*map(dict, vocabularies)), first, second)


@cache
def shipped_scorer() -> Scorer:
    """The scorer that comes with Clew."""
    return Scorer.load(WEIGHTS)
