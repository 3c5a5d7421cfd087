"""Train the block scorer, and one scorer per fold of sites for the extraction benchmark."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.train_scorer.examples import FOLDS, Example, examples_of, fold_of, pages
from benchmarks.train_scorer.fitting import TreeTrainer, WordTrainer
from benchmarks.train_scorer.network import NetworkTrainer
from browser.extract.scorer.features import context_features
from browser.extract.scorer.model import WEIGHTS, Scorer, first_opinion

FIRST_ROUNDS = 180
SECOND_ROUNDS = 80
SECOND_PASS = {"num_leaves": 16, "feature_fraction": 0.4, "extra_trees": True, "min_data_in_leaf": 300}


def train(examples: Sequence[Example]) -> list[Scorer]:
    """A scorer for each fold that leaves that fold's sites out, and last one trained on all sites.

    Each stage learns from what the stage before says about pages that it has not seen, as it will in use.
    """
    folds = np.array([fold_of(example.site) for example in examples])
    choices = [folds != fold for fold in range(FOLDS + 1)]

    word_trainer = WordTrainer(examples)
    words = [word_trainer.fit({examples[i].site for i in np.flatnonzero(chosen)}) for chosen in choices]
    features = [
        np.vstack([example.shape, words[fold].features(example.page, example.bags)])
        for example, fold in zip(examples, folds, strict=True)
    ]
    trainer = TreeTrainer(examples, features)
    first = [trainer.fit(chosen, FIRST_ROUNDS) for chosen in choices]
    network_trainer = NetworkTrainer(examples, features)
    networks = [network_trainer.fit(chosen) for chosen in choices]

    contexts = [
        context_features(example.page, first_opinion(page, first[fold], networks[fold]))
        for example, page, fold in zip(examples, features, folds, strict=True)
    ]
    trainer = TreeTrainer(examples, contexts, **SECOND_PASS)
    second = [trainer.fit(chosen, SECOND_ROUNDS) for chosen in choices]
    return list(map(Scorer, words, networks, first, second))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="where the weights go")
    parser.add_argument("--folds", type=Path, help="a folder for the scorers that each leave out a fold")
    arguments = parser.parse_args()
    *held_out, final = train([example for row in pages() for example in examples_of(row)])
    final.save(arguments.output)
    print(f"Wrote {arguments.output} ({arguments.output.stat().st_size // 1024} KB)")
    if arguments.folds:
        arguments.folds.mkdir(parents=True, exist_ok=True)
        for fold, scorer in enumerate(held_out):
            scorer.save(arguments.folds / f"fold-{fold}.npz")


if __name__ == "__main__":
    main()
