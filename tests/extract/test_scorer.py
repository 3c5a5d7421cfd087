import lightgbm
import numpy as np

from benchmarks.train_scorer.fitting import export_trees
from benchmarks.train_scorer.labels import label_blocks
from browser.extract.scorer.model import WEIGHTS


def test_the_forest_agrees_with_lightgbm():
    random = np.random.default_rng(0)
    features = random.integers(-20, 20, (700, 6)).astype(np.float32)
    labels = features[:, 0] * features[:, 1] + random.normal(0, 50, 700) > features[:, 2]
    settings = {
        "objective": "binary",
        "num_leaves": 32,
        "min_data_in_leaf": 3,
        "num_threads": 1,
        "verbose": -1,
    }
    booster = lightgbm.train(settings, lightgbm.Dataset(features, labels), 15)
    assert np.allclose(export_trees(booster).predict(features.T), booster.predict(features), atol=1e-5)


def test_a_menu_entry_is_not_labelled_as_the_heading_that_it_repeats():
    blocks = ["Prices", "Home", "Prices", "A day on the pier costs two pounds.", "Contact us"]
    _, labels = label_blocks(blocks, "Prices\n\nA day on the pier costs two pounds.")
    assert labels.tolist() == [0, 0, 1, 1, 0]


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size < 2_000_000
