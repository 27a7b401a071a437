"""Each method against scikit-learn, SciPy or its textbook formula."""

from functools import partial

import numpy as np
import pytest
from helpers import ALL_METHODS, blobs, rules_of
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.neighbors import NearestCentroid
from sklearn.neural_network import MLPClassifier

from spectracover.api import InputError, Job, train
from spectracover.core.classifiers.backpropagation import RECTIFIER, Adam, ForwardPass
from spectracover.core.classifiers.neural_network import NeuralNetwork
from spectracover.core.distributions import chi_square_limit
from spectracover.core.kernels import product
from spectracover.core.raster.runner import map_windows

UNCLASSIFIED, NODATA = 254, 255
X, Y = blobs(size=3000)
QUERIES = np.random.default_rng(1).permutation(X)[:4000] + np.random.default_rng(2).normal(
    0, 40, (4000, 5)
)
MEANS = np.array([X[k == Y].mean(axis=0) for k in range(1, 5)])


@pytest.mark.parametrize(
    ("options", "priors"),
    [
        ({}, [0.25] * 4),
        ({"priors": "proportional"}, None),
        ({"class_priors": {1: 10, 2: 20, 3: 60, 4: 10}}, [0.1, 0.2, 0.6, 0.1]),
    ],
)
def test_maximum_likelihood_is_quadratic_discriminant_analysis_on_plentiful_samples(
    options, priors
):
    x, y = X[2000:], Y[2000:]
    model = train(x, y, **options)
    reference = QuadraticDiscriminantAnalysis(priors=priors).fit(x, y)
    assert (model.predict(QUERIES) == reference.predict(QUERIES)).mean() > 0.997
    assert abs(rules_of(model, QUERIES) - reference.predict_proba(QUERIES)).mean() < 1e-3


@pytest.mark.parametrize("bands", [1, 2, 5, 32, 33, 80])
def test_maximum_likelihood_short_cuts_give_the_labels_of_the_densities(bands):
    x, y = blobs(5, bands, 300, separation=2 / bands**0.5)
    model = train(x, y)
    arrays, queries = model._trained.classifier.arrays, (x[::-1] + x) / 2
    scaled = (queries - arrays["centre"]) * arrays["gain"]
    densities = [
        stats.multivariate_normal(*pair).logpdf(scaled)
        for pair in zip(arrays["means"], arrays["covariances"])
    ]
    assert (model.predict(queries) == np.argmax(densities, axis=0) + 1).all()


def test_tight_classes_far_from_the_centre_do_not_cancel():
    random = np.random.default_rng(0)
    centres, spreads = np.array([[0, 0, 0], [1e4, 1e4, 1e4], [1e4 + 1, 1e4, 1e4]]), [30, 0.5, 0.5]
    x = np.vstack([random.normal(centre, s, (4000, 3)) for centre, s in zip(centres, spreads)])
    y = np.repeat([1, 2, 3], 4000)
    reference = QuadraticDiscriminantAnalysis(priors=[1 / 3] * 3).fit(x, y)
    assert (train(x, y).predict(x) == reference.predict(x)).mean() > 0.999


def test_the_reject_probability_is_the_share_of_a_class_that_is_rejected():
    x, y = blobs(2, 5, 20_000, separation=20)
    rejected = train(x, y, reject_probability=0.05).predict(x) == UNCLASSIFIED
    assert rejected.mean() == pytest.approx(0.05, abs=0.004)


@pytest.mark.parametrize("freedom", [1, 2, 7, 10, 200, 1999])
def test_chi_square_limits(freedom):
    for tail in (1e-9, 0.001, 0.5, 0.999):
        assert chi_square_limit(tail, freedom) == pytest.approx(stats.chi2.isf(tail, freedom), 1e-6)


def test_maximum_likelihood_stays_good_with_fewer_pixels_than_bands():
    x, y = blobs(4, 200, 400, separation=0.5)
    few = np.arange(len(y)) % 400 < 20
    assert (train(x[few], y[few]).predict(x[~few]) == y[~few]).mean() > 0.97


def test_mahalanobis_is_linear_discriminant_analysis_with_equal_priors():
    model = train(X, Y, method="mahalanobis")
    reference = LinearDiscriminantAnalysis(priors=[0.25] * 4, store_covariance=True).fit(X, Y)
    distances = cdist(QUERIES, MEANS, "mahalanobis", VI=np.linalg.inv(reference.covariance_))
    assert (model.predict(QUERIES) == reference.predict(QUERIES)).mean() > 0.998
    assert rules_of(model, QUERIES) == pytest.approx(distances, rel=0.01)


def test_minimum_distance_is_the_nearest_centroid():
    model = train(X, Y, method="minimumdistance")
    assert (model.predict(QUERIES) == NearestCentroid().fit(X, Y).predict(QUERIES)).all()
    assert rules_of(model, QUERIES) == pytest.approx(cdist(QUERIES, MEANS), rel=1e-6)


def test_spectral_angle_follows_its_formula_whatever_the_brightness():
    model = train(X, Y, method="spectralangle")
    angles = np.degrees(np.arccos(1 - cdist(QUERIES, MEANS, "cosine")))
    assert rules_of(model, QUERIES) == pytest.approx(angles, rel=1e-6)
    for brightness in (1e-4, 1, 50):
        assert (model.predict(QUERIES * brightness) == angles.argmin(axis=1) + 1).all()
    assert model.predict(np.zeros((1, 5))).tolist() == [UNCLASSIFIED]


def test_spectral_divergence_is_the_sum_of_both_relative_entropies():
    model = train(X, Y, method="spectraldivergence")
    p, q = QUERIES[:, None], MEANS[None]
    divergences = stats.entropy(p, q, axis=2) + stats.entropy(q, p, axis=2)
    assert rules_of(model, QUERIES) == pytest.approx(divergences, rel=1e-6)
    for brightness in (1e-4, 1, 50):
        assert (model.predict(QUERIES * brightness) == divergences.argmin(axis=1) + 1).all()


def test_spectral_divergence_takes_dark_water_and_refuses_decibels():
    spectra = np.array([[60, 50, 5, -2], [30, 60, 400, 200]])
    model = train(spectra, ["water", "forest"], method="spectraldivergence")
    pixels = [[50, 40, -8, 0], [-3, 50, 300, 150], [0, 0, 0, 0], [-1, -2, -3, -4]]
    assert model.predict(pixels).tolist() == ["water", "forest", "Unclassified", "Unclassified"]
    with pytest.raises(InputError, match=r"positive values.*'forest' averages -172"):
        train(-spectra, ["water", "forest"], method="spectraldivergence")


@pytest.mark.parametrize(("given", "widths"), [(None, [3] * 4), ({2: 1.5}, [3, 1.5, 3, 3])])
def test_a_pixel_goes_to_the_nearest_mean_whose_box_holds_it(given, widths):
    reach = [X[k == Y].std(axis=0, ddof=1) * width for k, width in enumerate(widths, 1)]
    inside = (abs(QUERIES[:, None] - MEANS) <= reach).all(axis=2)
    nearest = np.where(inside, cdist(QUERIES, MEANS), np.inf).argmin(axis=1) + 1
    model = train(X, Y, method="parallelepiped", deviations=given)
    assert {0, 1, 2} <= set(inside.sum(axis=1))
    assert (model.predict(QUERIES) == np.where(inside.any(axis=1), nearest, UNCLASSIFIED)).all()
    memberships = rules_of(model, QUERIES)
    assert ((memberships > 0) == inside).all()
    assert memberships.sum(axis=1) == pytest.approx(inside.any(axis=1) * 1.0, abs=1e-6)


def test_boxes_hold_the_same_pixels_in_any_units():
    scale, offset = np.array([1e-9, 1, 1e5, 1, 1e-3]), np.array([0, 1e9, 0, -5e6, 3])
    plain = rules_of(train(X, Y, method="parallelepiped"), QUERIES)
    model = train(X * scale + offset, Y, method="parallelepiped")
    assert ((rules_of(model, QUERIES * scale + offset) > 0) == (plain > 0)).mean() > 0.9999


def test_a_box_of_one_pixel_borrows_the_spread_of_the_other_classes():
    model = train([[0], [2], [4], [50]], [1, 1, 1, 2], method="parallelepiped")
    assert model.predict([[8], [8.1], [44], [43.9]]).tolist() == [1, UNCLASSIFIED, 2, UNCLASSIFIED]


@pytest.mark.parametrize("unit", [1, 1e-4])
def test_binary_encoding_counts_matching_bands_and_settles_ties_by_distance(unit):
    queries = (QUERIES / 50).round() * 50  # so that many bands equal their spectrum's mean
    codes = [each > each.mean(axis=1, keepdims=True) for each in (queries, MEANS)]
    shares = (codes[0][:, None] == codes[1]).mean(axis=2)
    best = shares.max(axis=1, keepdims=True)
    winners = np.where(shares == best, cdist(queries, MEANS), np.inf).argmin(axis=1) + 1
    model = train(X * unit, Y, method="binaryencoding", threshold=0.8)
    assert rules_of(model, queries * unit) == pytest.approx(shares)
    assert (model.predict(queries * unit) == np.where(best.T < 0.8, UNCLASSIFIED, winners)).all()


@pytest.mark.parametrize(
    ("method", "limit"),
    [
        ("minimumdistance", 200),
        ("mahalanobis", 2.5),
        ("spectralangle", 4),
        ("spectraldivergence", 0.005),
    ],
)
def test_thresholds_reject_by_the_distance_to_the_winner(method, limit):
    distances = rules_of(train(X, Y, method=method), QUERIES)
    winners, nearest = distances.argmin(axis=1), distances.min(axis=1)
    for threshold, limits in [(limit, [limit] * 4), ({2: limit, 4: 0}, [np.inf, limit, np.inf, 0])]:
        expected = np.where(nearest > np.array(limits)[winners], UNCLASSIFIED, winners + 1)
        assert 0.05 < (expected == UNCLASSIFIED).mean() < 0.95
        assert (train(X, Y, method=method, threshold=threshold).predict(QUERIES) == expected).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_network_is_applied_as_scikit_learn_applies_it():
    reference = MLPClassifier((12, 7), max_iter=5, random_state=0).fit((X - 1000) / 100, Y)
    network = NeuralNetwork()
    pairs = zip(reference.coefs_, reference.intercepts_)
    layers = {f"layer{at}": np.vstack(pair).T for at, pair in enumerate(pairs)}
    network.restore({"centre": np.full(5, 1000.0), "gain": np.full(5, 0.01), **layers})
    expected = reference.predict_proba((QUERIES - 1000) / 100)
    assert network.decide(QUERIES.T, with_rules=True).rules.T == pytest.approx(expected, abs=1e-6)
    assert (network.decide(QUERIES.T).classes == expected.argmax(axis=1)).all()


def test_the_network_descends_step_by_step_as_scikit_learns_does():
    rows, targets = (X[::10] - 1000) / 100, np.eye(4)[Y[::10] - 1] / len(X[::10])
    reference = MLPClassifier((12, 7), alpha=2, batch_size=len(rows), beta_2=0.99, random_state=0)
    reference.partial_fit(rows, Y[::10], classes=[1, 2, 3, 4])
    del reference._optimizer  # so that both start with no momentum
    start = [{"own": w, "bias": b} for w, b in zip(reference.coefs_, reference.intercepts_)]
    adam = Adam(start, 2 / len(rows))
    for _ in range(30):
        reference.partial_fit(rows, Y[::10])
        adam.step(
            ForwardPass.through(adam.network, rows, RECTIFIER).cross_entropy(targets)[1], 0.001
        )
    for layer, weights, bias in zip(adam.network, reference.coefs_, reference.intercepts_):
        assert layer["own"] == pytest.approx(weights, abs=1e-4)
        assert layer["bias"] == pytest.approx(bias, abs=1e-4)


@pytest.mark.parametrize(
    ("classes", "size", "gap"), [(2, 15, 0.03), (3, 10, 0.03), (3, 100_000, 0.005)]
)
def test_the_network_keeps_up_with_the_model_that_suits_the_sample_size(classes, size, gap):
    x, y = blobs(classes, 5, size + 3000, separation=1.2)
    chosen = np.arange(len(y)) % (size + 3000) < size
    rival = QuadraticDiscriminantAnalysis() if size > 100 else LinearDiscriminantAnalysis()
    target = rival.fit(x[chosen], y[chosen]).score(x[~chosen], y[~chosen])
    model = train(x[chosen], y[chosen], method="neuralnetwork")
    assert (model.predict(x[~chosen]) == y[~chosen]).mean() > target - gap


def test_the_network_is_seeded():
    models = [train(X[::20], Y[::20], method="neuralnetwork", seed=seed) for seed in (1, 1, 2)]
    first, again, other = (rules_of(model, QUERIES) for model in models)
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize("method", ALL_METHODS)
def test_pixels_on_a_boundary_get_the_float64_label_in_any_batch(method):
    model = train(X[::10], Y[::10], method=method)
    classifier = model._trained.classifier
    low, high = X[:300].copy(), X[-300:].copy()
    for _ in range(27):  # bisect to within float32's rounding of where the class changes
        middle = (low + high) / 2
        same = model.predict(middle) == model.predict(low)
        low[same], high[~same] = middle[same], middle[~same]
    edge = np.vstack([low, high])
    exact = np.array([1, 2, 3, 4, UNCLASSIFIED])[classifier.decide(edge.T, with_rules=True).classes]
    assert (model.predict(edge) == exact).all()
    assert (
        np.concatenate([model.predict(part) for part in np.array_split(edge, 37)]) == exact
    ).all()


@pytest.mark.parametrize("method", ["maximumlikelihood", "mahalanobis", "nearestneighbors"])
def test_band_units_and_offsets_change_nothing(method):
    scale, offset = np.array([1e-7, 1, 1e5, 1, 1e-3]), np.array([0, 1e9, 0, -5e6, 3])
    plain = train(X[::10], Y[::10], method=method).predict(QUERIES)
    shifted = train(X[::10] * scale + offset, Y[::10], method=method)
    assert (shifted.predict(QUERIES * scale + offset) == plain).all()


@pytest.mark.parametrize("method", ALL_METHODS)
@pytest.mark.parametrize("copies", [1, 2, 50])
def test_classes_of_one_spectrum_and_constant_or_copied_bands_work(method, copies):
    spectra = np.array([[10, 80, 5, 10], [80, 10, 5, 80], [50, 60, 5, 50]])
    model = train(spectra.repeat(copies, axis=0), np.repeat([0, 7, 300], copies), method=method)
    assert model.predict(spectra).tolist() == [0, 7, 300]


@pytest.mark.parametrize(
    "method", ["minimumdistance", "nearestneighbors", "maximumlikelihood", "randomforest"]
)
def test_more_classes_than_a_byte_holds(method):
    labels = np.arange(300).repeat(4)
    x = np.column_stack([labels // 20, labels % 20]) + np.random.default_rng(0).normal(
        0, 0.02, (1200, 2)
    )
    assert (train(x, labels, method=method).predict(x) == labels).all()


def test_too_many_classes_for_a_support_vector_machine_are_refused():
    with pytest.raises(InputError, match="at most 200, not 300"):
        train(X[:1200], np.arange(300).repeat(4), method="supportvectormachine")


def test_labels_come_back_as_they_were_given():
    model = train(
        [[0, 1], [9, 9], [np.nan, 3], [5, 5]], ["b", "a", "a", None], method="minimumdistance"
    )
    assert model.predict([[0, 0], [8, 8], [1, np.inf]]).tolist() == ["b", "a", ""]
    assert model.predict([[0, 0], [8, 8], [1, np.nan]], codes=True).tolist() == [2, 1, NODATA]
    assert model.predict(np.zeros((0, 2))).tolist() == []


def test_one_class_needs_a_threshold():
    with pytest.raises(InputError, match="Only one class has samples: 'pine'"):
        train(X[:50], ["pine"] * 50, method="spectralangle")
    model = train([[3, 4]], ["pine"], method="spectralangle", threshold=5)
    assert model.predict([[6, 8], [4, 3]]).tolist() == ["pine", "Unclassified"]


@pytest.mark.parametrize(
    "typed",
    [
        "0.5; 2; 3.5",
        "0,5; 2; 3,5",
        "0.5,2,3.5",
        "0.5, 2, 3.5",
        "0,5 2 3,5",
        "[0.5, 2, 3.5]",
        "crop=0.5, mixed forest=2, water=3.5",
        "Water = 3,5; crop = 0,5; Mixed Forest = 2;",
        "1=0.5,2=2,3=3.5",
        "crop=0.5\nmixed forest=2\nwater=3.5",
        np.array([0.5, 2, 3.5]),
    ],
)
def test_values_for_each_class_as_users_type_them(typed):
    model = train(
        np.eye(3), ["crop", "mixed forest", "water"], method="minimumdistance", threshold=typed
    )
    assert model._trained.classifier.arrays["thresholds"].tolist() == [0.5, 2, 3.5]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "forest"}, "no method 'forest'"),
        ({"neighbours": 3}, "no option 'neighbours'"),
        ({"priors": "big"}, "Choose from: equal, proportional"),
        ({"class_priors": {1: 1}}, "These have none: 2, 3, 4"),
        ({"reject_probability": 5}, "from 0 to 0.999"),
        ({"seed": -1}, "Random seed"),
        ({"method": "mahalanobis", "threshold": "2,5"}, "Use a point for decimals"),
        ({"method": "mahalanobis", "threshold": "1=1,500"}, "decimals or thousands"),
        ({"method": "mahalanobis", "threshold": "1; 2"}, "2 values for 4 classes"),
        ({"method": "mahalanobis", "threshold": "oak=2"}, "is called 'oak'"),
        ({"method": "mahalanobis", "threshold": "1=2; 7"}, "Give one number for all"),
        ({"method": "mahalanobis", "threshold": "far"}, "cannot be 'far'"),
        ({"method": "nearestneighbors", "neighbors": 2.5}, "whole number"),
        ({"method": "neuralnetwork", "hidden_layers": "0"}, "from 1 to 2,048"),
        ({"method": "minimumdistance", "per_polygon": True}, "needs training features"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        train(X[::50], Y[::50], **options)


@pytest.mark.parametrize(
    ("pixels", "labels", "message"),
    [
        (X[:, 0], Y, "a column for each band"),
        (X, Y[1:], "12,000 rows of pixels but 11,999 labels"),
        (X, X[:, 0], "holds measurements"),
        ([["a"], ["b"]], [1, 2], "must be numbers"),
        ([[np.nan], [np.nan]], [1, 2], "No row of pixels"),
    ],
)
def test_bad_arrays_are_named(pixels, labels, message):
    with pytest.raises(InputError, match=message):
        train(pixels, labels)


@example(3, 9001, 11, False)
@example(100, 2500, 90, True)
@given(st.integers(1, 300), st.integers(1, 300), st.integers(0, 700), st.booleans())
def test_tiled_products_equal_plain_ones(rows, depth, columns, transposed):
    random = np.random.default_rng(rows)
    weights, pixels = random.normal(size=(rows, depth)), random.normal(size=(depth, columns))
    pixels = np.asfortranarray(pixels) if transposed else pixels
    np.testing.assert_allclose(product(weights, pixels), weights @ pixels, atol=1e-10)


@given(
    st.sampled_from(["minimumdistance", "mahalanobis", "spectralangle", "maximumlikelihood"]),
    st.sampled_from(["uint16", "int16", "float32", "float64"]),
    st.sampled_from([1, 1e-4]),
    st.sampled_from([0, 25_000]),
    st.sampled_from("CF"),
)
def test_short_cuts_agree_with_the_full_scores_on_any_raw_values(method, kind, scale, base, order):
    """The pixels lie between the classes, where rounding could decide."""
    classifier = train((X + base) * scale - 0.1, Y, method=method)._trained.classifier
    between = (QUERIES + QUERIES[::-1]) / 2 + base
    raw = np.asarray(between.T, kind, order)
    quick, full = (classifier.decide(raw, scale, -0.1, rules).classes for rules in (False, True))
    assert (quick == full).all()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("method", ALL_METHODS)
@pytest.mark.parametrize("with_rules", [False, True])
def test_idle_threads_share_a_lone_window_and_change_nothing(method, with_rules):
    classifier = train(X[::20], Y[::20], method=method)._trained.classifier
    classifier.chunk, pixels = 500, np.vstack([QUERIES, np.full(5, 1e39)]).T

    def decided(threads):
        decide = partial(classifier.decide, with_rules=with_rules)
        with map_windows(decide, [pixels], Job(threads=threads)) as results:
            return next(results)[1]

    np.testing.assert_equal(decided(3), decided(1))
