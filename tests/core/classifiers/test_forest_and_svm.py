"""The forest and the support vector machine against scikit-learn's own predictions."""

import threading

import numpy as np
import pytest
from helpers import blobs
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from spectracover.api import Cancelled, InputError, Job, load_model, train
from spectracover.core.classifiers import vote_counter
from spectracover.core.classifiers.leaf_boxes import LeafBoxes
from spectracover.core.classifiers.packed_trees import PackedTrees
from spectracover.core.classifiers.thresholds import ComparedTable, RankedTable, Splits
from spectracover.core.classifiers.trees import Trees
from spectracover.core.samples.samples import random_keys


def in_training_order(x, y, seed=0):
    order = np.argsort(random_keys(np.arange(len(y)), seed))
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
        (20, {}, {"C": 10}),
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


def test_a_balanced_forest_finds_more_of_a_rare_class():
    x, y = blobs(2, size=2500, separation=0.5)
    seen = np.r_[:40, 2500:4500]
    models = (
        train(x[seen], y[seen], method="randomforest", trees=20, class_weights=weights)
        for weights in ("proportional", "balanced")
    )
    recalls = [(model.predict(x[40:2500]) == 1).mean() for model in models]
    assert recalls[1] > 1.5 * recalls[0]


@pytest.mark.parametrize("packed", [False, True], ids=["walked", "packed"])
@pytest.mark.parametrize("min_leaf", [1, 3])
@pytest.mark.parametrize(("bands", "way"), [(5, LeafBoxes), (120, PackedTrees)])
def test_no_way_of_counting_changes_a_label_or_share(min_leaf, packed, bands, way):
    x, y = blobs(6, bands, size=400, separation=1.2)
    model = train(x, y, method="randomforest", trees=30, min_leaf=min_leaf)
    reference = RandomForestClassifier(30, min_samples_leaf=min_leaf, random_state=0)
    queries = around(x, 8000, 20)
    counter = model._trained.classifier._vote_counter
    counter._walking = np.inf
    assert isinstance(counter._largest_leaves, way)
    counter._walking = np.inf if packed else 0
    reference.fit(*in_training_order(x, y))
    assert (model.predict(queries) == reference.predict(queries)).all()
    assert (rules_of(model, queries) == reference.predict_proba(queries).astype(np.float32)).all()


@given(st.integers(0, 10**6))
def test_a_walk_orders_values_as_floats_do(seed):
    """Stumps, on values of any sign and size, zeros of both signs and a threshold's neighbours."""
    random = np.random.default_rng(seed)
    cuts = np.float32([0.0, -0.0, *random.normal(size=9) * 10.0 ** random.integers(-44, 37, 9)])
    ends = np.float32([[-np.inf], [np.inf]])
    values = np.r_[cuts, np.nextafter(cuts, ends).ravel(), ends.ravel()]
    stumps = {
        "roots": 3 * np.arange(len(cuts), dtype=np.int32),
        "bands": np.tile(np.int32([0, -1, -1]), len(cuts)),
        "links": np.int32([[3 * at + 2, 0, 1] for at in range(len(cuts))]).ravel(),
        "sizes": np.tile(np.int32([2, 1, 1]), len(cuts)),
        "thresholds": cuts.repeat(3),
        "shares": np.eye(2),
        "centre": np.zeros(1),
    }
    votes = vote_counter.VoteCounter(Trees(stumps)).votes(values[None])
    assert (votes[0] == (values <= cuts[:, None]).sum(axis=0)).all()


@pytest.mark.parametrize("word", ["u1", "u2", "u4", "u8"])
def test_boxes_never_count_too_many_votes_and_miss_none_that_they_hold(word):
    x, y = blobs(3, size=120, separation=0.7)
    forest = train((x / 20).round(), y, method="randomforest", trees=11)._trained.classifier
    values = ((around(x) / 10).round() / 2 * forest.arrays["gain"]).T.astype(np.float32)
    trees, votes = Trees(forest.arrays), forest._vote_counter.votes(values)
    for cells in (3, 256):
        found, voted = LeafBoxes(trees, np.dtype(word), cells).votes(values)
        assert (voted.sum(axis=0) == found.sum(axis=0)).all()
        assert (found <= votes).all() and found.any()
    if word == "u8":  # which has room for every leaf, as the cells have for every threshold
        assert len(trees.shares) == 3 and (found == votes)[found > 0].all()


@given(st.integers(0, 10**6), st.integers(1, 300), st.sampled_from([1, 3, 12]))
def test_packed_tests_equal_comparisons(seed, count, skew):
    random = np.random.default_rng(seed)
    bands = random.integers(0, 5, count)
    thresholds = (random.normal(size=count).round(2) ** skew * 100).astype(np.float32)
    values = random.choice(thresholds, (5, 128))
    values[:, ::2] = np.nextafter(values[:, ::2], random.choice(np.float32([-9e9, 9e9]), 64))
    values[:, :2] = -np.inf, np.inf
    for table in (kind(Splits.of(bands, thresholds)) for kind in (RankedTable, ComparedTable)):
        with np.errstate(over="ignore"):
            bits = np.unpackbits(table.of(values).view(np.uint8), axis=1)[table.rows]
        assert (bits ^ table.inverted[:, None] == (values[bands] <= thresholds[:, None])).all()


@pytest.mark.parametrize("options", [{"min_leaf": 500}, {"max_depth": 1}, {"trees": 300}])
def test_forests_of_stumps_and_of_bare_roots_work(options):
    x, y = np.array([[0.0], [1], [2]]), np.array([1, 2, 2])
    queries = np.linspace(-1, 3, 3000)[:, None]
    shares = rules_of(model := train(x, y, method="randomforest", **options), queries)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert (model.predict(queries) == shares.argmax(axis=1) + 1).all()


def test_the_forest_is_blind_to_units_and_offsets():
    x, y = blobs(size=100)
    x, queries = x.round(), around(x).round() + 0.25  # off the thresholds
    scale, offset = np.array([1e-12, 1, 1e9, 1, 1e-4]), np.array([0, 1e9, 0, -5e6, 3])
    plain = train(x, y, method="randomforest", trees=10).predict(queries)
    shifted = train(x * scale + offset, y, method="randomforest", trees=10)
    assert (shifted.predict(queries * scale + offset) == plain).all()


def test_a_decision_value_is_that_of_the_hardest_contest():
    x, y = blobs(6, size=100, separation=0.5)
    queries = around(x)
    reference = make_pipeline(StandardScaler(), SVC(C=10, decision_function_shape="ovo"))
    pairs = reference.fit(*in_training_order(x, y)).decision_function(queries)
    values, (first, second) = np.full((len(queries), 6, 6), np.inf), np.triu_indices(6, 1)
    values[:, first, second], values[:, second, first] = pairs, -pairs
    hardest = values.min(axis=2)
    winners = np.take_along_axis(hardest, reference.predict(queries)[:, None] - 1, axis=1)
    assert (winners < hardest.max(axis=1, keepdims=True)).any()  # some votes go in a circle
    rules = rules_of(train(x, y, method="supportvectormachine"), queries)
    assert rules == pytest.approx(np.minimum(hardest, winners), abs=1e-6)


@pytest.mark.parametrize("method", ["randomforest", "supportvectormachine"])
def test_a_large_training_set_is_sampled_and_says_so(method, log):
    x, y = blobs(3, size=3000)
    model = train(x, y, method=method, max_samples=300, job=log.job)
    assert "seeded sample of 300 pixels" in log.text
    arrays = model._trained.classifier.arrays
    assert (arrays["sizes"].max() if "sizes" in arrays else len(arrays["vectors"])) <= 300
    reference = make_pipeline(StandardScaler(), SVC()).fit(x[::30], y[::30])
    assert (model.predict(x) == y).mean() > reference.score(x, y) - 0.04


def test_a_forest_too_large_to_save_is_refused_after_one_tree():
    random = np.random.default_rng(0)
    x, y = random.random((25_000, 1)), random.integers(0, 5, 25_000)
    with pytest.raises(InputError, match=r"would take about .* MB, and the limit is 512 MB"):
        train(x, y, method="randomforest", trees=2000)


def test_a_cancel_does_not_wait_for_scikit_learn(monkeypatch):
    started, released, returned = threading.Event(), threading.Event(), []
    monkeypatch.setattr(SVC, "fit", lambda *_: (started.set(), returned.append(released.wait(20))))
    with pytest.raises(Cancelled):
        train(*blobs(), method="supportvectormachine", job=Job(is_cancelled=started.is_set))
    assert not returned
    released.set()


def changed(place, value):
    def change(array):
        array[place] = value
        return array

    return change


@pytest.mark.parametrize(
    ("method", "name", "change"),
    [
        ("randomforest", "links", changed(0, 0)),  # a root that is its own child
        ("randomforest", "links", changed(0, 1)),
        ("randomforest", "links", changed(0, 10**9)),
        ("randomforest", "links", changed(-1, -1)),
        ("randomforest", "links", lambda links: links + 0.5),
        ("randomforest", "bands", changed(0, 5)),
        ("randomforest", "bands", changed(-1, 0)),
        ("randomforest", "roots", lambda roots: roots[::-1]),
        ("randomforest", "roots", lambda roots: roots[:0]),
        ("randomforest", "thresholds", changed(0, np.inf)),
        ("randomforest", "sizes", lambda sizes: sizes[1:]),
        ("randomforest", "shares", lambda shares: 2 * shares),
        ("supportvectormachine", "gamma", lambda gamma: -gamma),
        ("supportvectormachine", "classes", changed(-1, 9)),
        ("supportvectormachine", "vectors", lambda vectors: vectors[:, 1:]),
        ("supportvectormachine", "coefficients", changed((1, 0), np.inf)),
        ("supportvectormachine", "intercepts", changed((0, 1), 7)),
    ],
)
def test_a_damaged_model_is_refused(method, name, change):
    model = train(*blobs(size=20), method=method, **{"trees": 3} if "forest" in method else {})
    arrays = model._trained.classifier.arrays
    arrays[name] = change(arrays[name].copy())
    with pytest.raises(InputError, match="is damaged"):
        load_model(model.save("damaged.scmodel"))


def test_a_tree_that_is_one_long_chain_is_refused():
    model, splits = train([[0], [1]], [1, 2], method="randomforest", trees=1), 5000
    model._trained.classifier.arrays |= {
        "bands": np.int32([0] * splits + [-1] * (splits + 1)),
        "links": np.int32([*range(2 * splits, splits, -1)] + [0] * (splits + 1)),
        "thresholds": np.zeros(2 * splits + 1, np.float32),
        "sizes": np.ones(2 * splits + 1, np.int32),
    }
    with pytest.raises(InputError, match="too deep"):
        load_model(model.save("chain.scmodel"))
