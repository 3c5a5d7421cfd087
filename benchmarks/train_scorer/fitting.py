"""Fit the word models and the trees."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks.train_scorer.examples import Example
from browser.extract.scorer.forest import MAX_LEAVES, Forest
from browser.extract.scorer.geometry import Array
from browser.extract.scorer.model import WordModels

_MIN_SITES = 6
_TREE_SETTINGS = {
    "objective": "cross_entropy",
    "num_leaves": MAX_LEAVES,
    "learning_rate": 0.08,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 100,
    "lambda_l2": 50,
    "max_bin": 31,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}
_ROWS = 200_000
_IMPORTANCE = {"zyte": 1.5, "product": 3, "collection": 1.5, "listing": 1.5, "forum": 1.5}


def block_weights(example: Example) -> Array:
    """Roughly what a mistake on each block costs its page's F1."""
    cost = (example.word_counts + 2) / (max(example.reference_words, 60) + 2 * (example.labels > 0.5).sum())
    # A page whose reference is mostly missing from its HTML teaches little.
    present = min(1, (example.labels * example.word_counts).sum() / max(example.reference_words, 1) / 0.7)
    importance = _IMPORTANCE.get(example.kind, 1) * (1 if example.variant == "original" else 0.4)
    return np.minimum(cost, 0.1) / max(1, cost.sum() / 4) * present * importance


class WordTrainer:
    """Builds the three design matrices once, and fits them on any choice of sites."""

    def __init__(self, examples: Sequence[Example]) -> None:
        originals = [example for example in examples if example.variant == "original"]
        by_block = [(example.labels, np.sqrt(block_weights(example))) for example in originals]
        by_box = []
        for example in originals:
            page, weights = example.page, block_weights(example) + 1e-9
            held = page.per_box(weights)
            by_box.append(
                (page.per_box(weights * example.labels) / held, np.sqrt(held) * (page.box_share < 0.95))
            )
        sites = [example.site for example in originals]
        self._problems = [
            _Problem(sites, [example.bags.openings for example in originals], by_block),
            _Problem(sites, [example.bags.inline_names for example in originals], by_block),
            _Problem(sites, [example.bags.box_names for example in originals], by_box),
        ]

    def fit(self, sites: set[str]) -> WordModels:
        return WordModels(*(problem.fit(sites) for problem in self._problems))


class _Problem:
    def __init__(
        self, sites: list[str], bags: list[Sequence[Sequence[str]]], targets: list[tuple[Array, Array]]
    ) -> None:
        self._sites, self._rows_per_page = sites, [len(page) for page in bags]
        self._site_words: dict[str, set[str]] = defaultdict(set)
        for site, page in zip(sites, bags, strict=True):
            self._site_words[site].update(*page)
        self._vocabulary = sorted(self._common(set(sites)))
        column = {word: place for place, word in enumerate(self._vocabulary)}
        values, columns, ends = [], [], [0]
        for bag in (bag for page in bags for bag in page):
            known = [column[word] for word in bag if word in column]
            columns += known
            values += [max(len(bag), 1) ** -0.5] * len(known)
            ends.append(len(columns))
        self._matrix = sparse.csr_matrix((values, columns, ends), shape=(len(ends) - 1, len(column)))
        self._labels, self._weights = (np.concatenate(part) for part in zip(*targets, strict=True))

    def _common(self, sites: set[str]) -> set[str]:
        counts = Counter(word for site in sites for word in self._site_words.get(site, ()))
        return {word for word, count in counts.items() if count >= _MIN_SITES}

    def fit(self, sites: set[str]) -> dict[str, float]:
        chosen = np.repeat([site in sites for site in self._sites], self._rows_per_page)
        chosen &= (self._weights > 0) & (np.diff(self._matrix.indptr) > 0)
        model = LogisticRegression(C=2.0, solver="liblinear", tol=1e-2, random_state=0)
        model.fit(self._matrix[chosen], self._labels[chosen] > 0.5, self._weights[chosen])
        common = self._common(sites)
        weights = zip(self._vocabulary, model.coef_[0], strict=True)
        return {word: round(float(weight), 3) for word, weight in weights if word in common}


class TreeTrainer:
    """Samples blocks by their weight, bins them once, and fits trees on any choice of pages."""

    def __init__(self, examples: Sequence[Example], features: Sequence[Array], **settings: Any) -> None:
        self._settings = _TREE_SETTINGS | settings
        weights = [block_weights(example) for example in examples]
        scale = _ROWS / sum(page.sum() for page in weights)
        random = np.random.default_rng(0)
        picks = [np.flatnonzero(random.random(len(page)) < page * scale) for page in weights]
        self._page = np.repeat(np.arange(len(examples)), [len(pick) for pick in picks])
        self._data = lightgbm.Dataset(
            np.vstack([page[:, pick].T for page, pick in zip(features, picks, strict=True)]),
            np.concatenate([example.labels[pick] for example, pick in zip(examples, picks, strict=True)]),
            weight=np.concatenate(
                [np.maximum(page[pick] * scale, 1) for page, pick in zip(weights, picks, strict=True)]
            ),
            params=self._settings,
        ).construct()

    def fit(self, chosen_pages: Array, rounds: int) -> Forest:
        data = self._data.subset(np.flatnonzero(chosen_pages[self._page]).tolist())
        return export_trees(lightgbm.train(self._settings, data, rounds))


def export_trees(booster: lightgbm.Booster) -> Forest:
    """LightGBM's trees in the form that `Forest` evaluates."""
    dumped = booster.dump_model()["tree_info"]
    leaves = np.zeros((len(dumped), MAX_LEAVES), np.float32)
    tests: list[tuple[int, int, float, int]] = []

    def visit(tree: int, node: dict[str, Any], first: int) -> int:
        if "leaf_value" in node:
            leaves[tree, first] = node["leaf_value"]
            return first + 1
        middle = visit(tree, node["left_child"], first)
        left_leaves = (1 << middle) - (1 << first)
        tests.append((tree, node["split_feature"], node["threshold"], 0xFFFFFFFF ^ left_leaves))
        return visit(tree, node["right_child"], middle)

    for tree, info in enumerate(dumped):
        visit(tree, info["tree_structure"], 0)
    types = (np.int16, np.int16, np.float32, np.uint32)
    return Forest(*map(np.array, zip(*tests, strict=True), types), leaves)
