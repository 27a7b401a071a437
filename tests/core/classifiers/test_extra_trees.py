"""Extra trees against scikit-learn's, and against what their definition demands."""

import numpy as np
import pytest
from helpers import blobs

from spectracover.api import Job, train
from spectracover.core.classifiers import extra_trees


def rings(count, seed):
    pixels = np.random.default_rng(seed).normal(size=(count, 9)).astype(np.float32)
    return pixels, 1 + np.digitize(np.hypot(*pixels.T[:2]) + pixels[:, 2] / 4, [0.8, 1.7])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"min_leaf": 5}, {"min_samples_leaf": 5}),
        ({"max_depth": 6, "split_bands": 9}, {"max_depth": 6, "max_features": 9}),
        (
            {"class_weights": "balanced", "max_depth": 8},
            {"class_weight": "balanced", "max_depth": 8},
        ),
    ],
)
def test_the_trees_are_as_large_and_vote_as_scikit_learns(monkeypatch, ours, theirs):
    if ours:  # round cuts show in trees that stop early
        monkeypatch.setattr(extra_trees, "CUTS", 2**12)
    ensemble = pytest.importorskip("sklearn.ensemble")
    (pixels, labels), (queries, _) = rings(600, 0), rings(400, 1)
    model = train(pixels, labels, method="extratrees", trees=300, **ours)
    reference, twin = (
        ensemble.ExtraTreesClassifier(300, random_state=seed, **theirs).fit(pixels, labels)
        for seed in range(2)
    )
    expected = reference.predict_proba(queries)
    chance = np.abs(twin.predict_proba(queries) - expected).mean()
    assert np.abs(model.predict_proba(queries) - expected).mean() < 1.3 * chance
    nodes = sum(each.tree_.node_count for each in reference.estimators_)
    assert len(model._trained.classifier.arrays["bands"]) == pytest.approx(nodes, rel=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_full_trees_give_each_training_spectrum_its_own_shares(seed):
    """Few values, so that spectra repeat with other labels and bands are constant in nodes."""
    chance = np.random.default_rng(seed)
    pixels = chance.integers(0, 2 + seed, (200, 7)) * (chance.random((200, 7)) < 0.2)
    labels = chance.integers(1, 4, 200)
    same = (pixels[:, None] == pixels).all(axis=2)
    shares = same @ np.eye(3)[labels - 1] / same.sum(axis=1, keepdims=True)
    model = train(pixels, labels, method="extratrees", trees=7, seed=seed)
    assert model.predict_proba(pixels) == pytest.approx(shares, abs=1e-6)


def test_the_trees_share_their_thresholds_and_still_part_neighbouring_floats():
    pixels, labels = rings(600, 0)
    pixels[1], labels[:2] = pixels[0], (1, 2)
    pixels[1, 4] = np.nextafter(pixels[0, 4], np.float32(9))
    model = train(pixels, labels, method="extratrees")
    arrays = model._trained.classifier.arrays
    splits = np.column_stack([arrays["bands"], arrays["thresholds"]])[arrays["bands"] >= 0]
    assert len(np.unique(splits, axis=0)) < len(splits) / 5
    assert (model.predict_proba(pixels).max(axis=1) == 1).all()


def test_a_tree_takes_no_more_than_its_sample_and_threads_change_nothing():
    pixels, labels = blobs(3, 4, 2000)
    options = {"method": "extratrees", "max_samples": 3000, "trees": 200}
    one, three = (
        train(pixels, labels, job=Job(threads=threads), **options)._trained.classifier.arrays
        for threads in (1, 3)
    )
    assert (one["sizes"][one["roots"]] == 3000).all()
    assert all(np.array_equal(one[name], three[name]) for name in one)
