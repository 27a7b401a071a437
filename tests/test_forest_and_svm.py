"""The forest and the support vector machine against scikit-learn's own predictions."""

import numpy as np
import pytest
from helpers import blobs
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from spectracover.api import train
from spectracover.core.training.samples import draw_lots


def in_training_order(x, y, seed=0):
    order = np.argsort(draw_lots(np.arange(len(y)), seed))
    return x[order], y[order]


def rules_of(model, pixels):
    return model._trained.classifier.decide(pixels.T, with_rules=True).rules.T


def around(x, count=3000, spread=60):
    random = np.random.default_rng(1)
    return random.choice(x, count) + random.normal(0, spread, (count, x.shape[1]))


@pytest.mark.parametrize("step", [None, 1, 80], ids=["fractions", "integers", "mixed leaves"])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"min_leaf": 4, "split_bands": 4}, {"min_samples_leaf": 4, "max_features": 4}),
        ({"max_depth": 3, "max_samples": 150}, {"max_depth": 3, "max_samples": 150}),
    ],
)
def test_the_forest_is_scikit_learns(step, ours, theirs):
    x, y = blobs(size=150, separation=0.7)
    queries = around(x)
    if step:
        x, queries = (x / step).round(), (queries / step * 2).round() / 2  # many on a threshold
    model = train(x, y, method="randomforest", trees=12, seed=3, **ours)
    reference = RandomForestClassifier(12, random_state=3, **theirs)
    shares = reference.fit(*in_training_order(x, y, 3)).predict_proba(queries)
    assert (model.predict(queries) == reference.predict(queries)).all()
    assert (rules_of(model, queries) == shares.astype(np.float32)).all()


@pytest.mark.parametrize(
    ("classes", "ours", "theirs"),
    [
        (2, {}, {"C": 10}),
        (6, {"cost": 1}, {}),
        (6, {"cost": 300, "gamma": 2}, {"C": 300, "gamma": 2}),
        (4, {"class_weights": "balanced"}, {"C": 10, "class_weight": "balanced"}),
    ],
)
def test_the_machine_is_scikit_learns(classes, ours, theirs):
    x, y = (each[100:] for each in blobs(classes, size=150, separation=0.7))
    queries = np.vstack([around(x), x[:5] * 1e4])
    model = train(x, y, method="supportvectormachine", **ours)
    reference = make_pipeline(StandardScaler(), SVC(**theirs)).fit(*in_training_order(x, y))
    assert (model.predict(queries) == reference.predict(queries)).all()
