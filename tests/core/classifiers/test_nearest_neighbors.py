"""KNN against scikit-learn and a search of every sample."""

import numpy as np
import pytest
from helpers import blobs, rules_of
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from spectracover.api import train


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(("bands", "neighbors"), [(1, 5), (5, 1), (5, 6), (40, 5), (3, 100)])
def test_nearest_neighbours_vote_as_in_scikit_learn(weights, bands, neighbors):
    x, y = blobs(4, bands, 700, separation=1 / bands**0.5)
    queries = np.vstack([x[:50], x[::2] + 30, x[:5] * 1000])
    model = train(x, y, method="nearestneighbors", neighbors=neighbors, weights=weights)
    search = KNeighborsClassifier(neighbors, weights=weights, algorithm="kd_tree")
    votes = make_pipeline(StandardScaler(), search).fit(x, y).predict_proba(queries)
    assert rules_of(model, queries[:-5]) == pytest.approx(votes[:-5], abs=2e-5)
    chosen = votes[np.arange(len(votes)), model.predict(queries) - 1]
    assert chosen[:-5] == pytest.approx(votes.max(axis=1)[:-5])


@given(st.integers(0, 10**6), st.integers(1, 9), st.sampled_from([2, 20]), st.integers(2, 12))
def test_the_quick_majority_is_that_of_the_true_neighbours(seed, count, bands, classes):
    """Some classes have a pixel or two, and some pixels lie far from all of them."""
    random = np.random.default_rng(seed)
    y = np.r_[np.arange(classes), random.geometric(0.5, 600) % classes]
    x = random.normal(size=(len(y), bands)) + random.normal(0, 3 / bands**0.5, (classes, bands))[y]
    queries = x[:300] * random.lognormal(0, 1, (300, 1)) + random.normal(0, 0.3, (300, bands))
    nearest = cdist(queries, x, "seuclidean", V=x.var(axis=0)).argsort(axis=1)[:, :count]
    expected = [max(voters, key=voters.count) for voters in y[nearest].tolist()]
    model = train(x, y, method="nearestneighbors", neighbors=count)
    assert model.predict(queries).tolist() == expected


@pytest.mark.parametrize("neighbors", [1, 6])
def test_noisy_bands_are_searched_without_the_tree_and_exactly(neighbors):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(1003, 60)), random.integers(1, 4, 1003)
    x[:100] = 3 + 1e-5 * x[:100]  # too tight for float32 to tell apart
    queries = np.vstack([0.3 * x[:300] + 0.7 * x[1:301], 30 * x[-5:]])
    nearest = cdist(queries, x, "seuclidean", V=x.var(axis=0)).argsort(axis=1)[:, :neighbors]
    model = train(x, y, method="nearestneighbors", neighbors=neighbors)
    assert not model._trained.classifier._search.uses_tree
    assert model.predict(queries).tolist() == [max(v, key=v.count) for v in y[nearest].tolist()]


@pytest.mark.parametrize("spread", [1e-2, 1e-4, 1e-6])
def test_neighbours_are_exact_within_very_tight_groups(spread):
    x, y = blobs(3, 4, 500, separation=0.5)
    x[::2] = 5000 + spread * x[::2]
    queries = 0.3 * x[::2] + 0.7 * x[-2::-2]
    model = train(x, y, method="nearestneighbors")
    search = make_pipeline(StandardScaler(), KNeighborsClassifier(algorithm="kd_tree")).fit(x, y)
    assert rules_of(model, queries) == pytest.approx(search.predict_proba(queries), abs=2e-5)


@given(st.integers(0, 10**6), st.integers(1, 7))
def test_nearest_neighbour_ties_follow_the_stated_rule(seed, count):
    random = np.random.default_rng(seed)
    x, y = random.integers(0, 6, (400, 2)), random.integers(1, 4, 400)
    queries = random.integers(0, 12, (30, 2)) / 2
    expected = []
    for distances in cdist(queries, x, "seuclidean", V=x.var(axis=0)):
        voters = y[np.lexsort((y, distances.round(9)))[:count]].tolist()
        expected.append(
            max(voters, key=voters.count)
        )  # the first, so nearest, of the most frequent
    assert (
        train(x, y, method="nearestneighbors", neighbors=count).predict(queries).tolist()
        == expected
    )
