"""The estimators against worked examples from the literature, other libraries and simulation.

published.json has each example's inputs and citation. Its expected values were recomputed from
the inputs, because several of the printed ones have misprints.
"""

import json

import numpy as np
import pytest
from helpers import TESTS
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn import metrics

from spectracover.core.accuracy import planning as allocation
from spectracover.core.accuracy import score as intervals
from spectracover.core.accuracy.accuracy import estimate_accuracy
from spectracover.core.accuracy.estimator import Estimator
from spectracover.core.accuracy.probabilities import probability_quality
from spectracover.core.accuracy.score import stratified_score, wilson
from spectracover.core.accuracy.significance import holm, mcnemar
from spectracover.core.accuracy.units import Design, SampleUnits
from spectracover.core.distributions import student_limit, student_tails
from spectracover.core.job import Job
from spectracover.core.legend import LandClass

PUBLISHED = json.loads((TESTS / "published.json").read_text())
KINDS = {"ua": "users", "pa": "producers", "area_proportion": "share", "area": "hectares"}
seeds = st.integers(0, 10**6)


def example(name):
    return PUBLISHED[name]["inputs"], PUBLISHED[name]["expected"]


def estimator(mapped, truth, strata=None, sizes=(1,), clusters=None, **details):
    count = len(truth)
    unit = np.arange(count) if clusters is None else clusters
    units = SampleUnits(
        np.array([mapped]), np.array(truth), np.ones(count, int), unit, clusters is not None
    )
    strata = np.zeros(count, int) if strata is None else np.array(strata)
    return Estimator(units, Design("", strata, np.array(sizes, float), hectares=True, **details))


def accuracy(mapped, truth, *arguments, size=None, **details):
    classes = [LandClass(k, str(k), "") for k in range(size or max(*mapped, *truth) + 1)]
    return estimate_accuracy(estimator(mapped, truth, *arguments, **details), classes, False, Job())


def of_counts(counts, sizes=None, **details):
    """Stratified by the map's classes if they have sizes, and a simple random sample if not."""
    mapped, truth = np.divmod(np.arange(np.size(counts)).repeat(np.ravel(counts)), len(counts))
    if sizes is None:
        return accuracy(mapped, truth, size=len(counts))
    return accuracy(
        mapped, truth, mapped, sizes, size=len(counts), classes=np.arange(len(counts)), **details
    )


def check_figures(result, expected):
    assert result.overall[:2] == pytest.approx((expected["oa"], expected["oa_se"]))
    assert result.proportions == pytest.approx(np.array(expected["p"]))
    for key in KINDS.keys() & expected.keys():
        values, errors = zip(*(getattr(each, KINDS[key])[:2] for each in result.classes))
        assert values == pytest.approx(expected[key]) and errors == pytest.approx(
            expected[f"{key}_se"]
        )


@pytest.mark.parametrize("name", ["olofsson2014", "olofsson2013_example1", "olofsson2013_example2"])
def test_olofsson(name):
    inputs, expected = example(name)
    sizes = (
        inputs.get("mapped_area")
        or inputs.get("weights")
        or 0.09 * np.array(inputs["mapped_pixels"])
    )
    check_figures(of_counts(inputs["counts"], sizes), expected)


@pytest.mark.parametrize("finite", [True, False])
def test_stehman_with_strata_that_are_not_the_classes(finite):
    inputs, expected = example("stehman2014")
    mapped, truth = (["ABCD".index(c) for c in inputs[side]] for side in ("map", "reference"))
    sizes = np.array(inputs["stratum_sizes"])
    result = accuracy(
        mapped, truth, np.array(inputs["stratum"]) - 1, sizes, populations=sizes if finite else None
    )
    check_figures(result, expected if finite else PUBLISHED["stehman2014"]["expected_without_fpc"])


def test_congalton():
    inputs, expected = example("congalton1991")
    result = of_counts(inputs["counts"])
    found = (
        result.overall_accuracy,
        result.random_accuracy,
        result.kappa,
        result.kappa_variance,
        result.kappa_z,
    )
    assert found == pytest.approx(
        [expected[key] for key in ("oa", "chance", "kappa", "variance", "z")]
    )
    assert [each.users.value for each in result.classes] == pytest.approx(expected["ua"])
    assert [each.producers.value for each in result.classes] == pytest.approx(expected["pa"])


@pytest.mark.parametrize("name", ["congalton_green_kappa", "ientilucci2006_kappa"])
def test_kappas_and_their_difference(name):
    inputs, expected = example(name)
    first, second = of_counts(inputs["counts_1"]), of_counts(inputs["counts_2"])
    assert [first.kappa, second.kappa] == pytest.approx(expected["kappa"])
    assert [first.kappa_variance, second.kappa_variance] == pytest.approx(expected["variance"])
    z = (first.kappa - second.kappa) / (first.kappa_variance + second.kappa_variance) ** 0.5
    assert z == pytest.approx(expected["pairwise_z"])


@pytest.mark.parametrize(
    ("name", "total"), [("pontius_quantity_allocation", 1), ("pontius_exchange_shift", 434)]
)
def test_pontius(name, total):
    inputs, expected = example(name)
    result = of_counts(inputs["counts"], inputs.get("row_population"))
    for part in ("quantity", "exchange", "shift"):
        assert total * getattr(result, part) == pytest.approx(expected[part])
        by_class = [total * getattr(each, part) for each in result.classes]
        assert by_class == pytest.approx(expected[f"{part}_by_class"], abs=1e-8)


def test_delta_q2():
    inputs, expected = example("batista2016_lucic2019")
    result = of_counts([[inputs["p"], inputs["o"]], [inputs["u"], inputs["n"]]])
    found = 100 * np.array([result.overall_accuracy, result.random_accuracy, result.delta_q2])
    assert found == pytest.approx(list(expected.values()))
    p, n, u, o = 30, 55, 5, 10  # the first class against the rest
    first = of_counts([[p, 4, 6], [2, 20, 5], [3, 10, 20]]).classes[0]
    chance = ((p + u) * (p + o) + (n + u) * (n + o)) / 100**2
    assert (first.q2, first.q2_random, first.delta_q2) == pytest.approx(
        (0.85, chance, 0.85 - chance)
    )


def allocated(total, rule, weights, accuracies, minimum, pixels):
    known = allocation.Prospects(weights, pixels, accuracies, [np.arange(len(pixels))], 0 * pixels)
    minimum *= rule == allocation.WITH_MINIMUM
    return allocation.share_out(total, known.shares(rule, False), minimum, known)


@pytest.mark.parametrize("others", [0, 5, 36, 100, 3000])
@pytest.mark.parametrize(("hits", "misses"), [(1, 0), (0, 1), (2, 0), (3, 1)])
def test_a_few_points_among_many_others_get_wilsons_interval(hits, misses, others):
    counts = np.array([hits, misses, others], float)[:, None, None]
    limits = stratified_score(counts, np.ones_like(counts, bool), np.ones(1))[:, 0]
    assert limits == pytest.approx(wilson(hits / (hits + misses), hits + misses), abs=1e-5)


def test_sample_size_and_allocation():
    inputs, expected = example("olofsson2014_sample_size")
    weights, accuracies = np.array(inputs["weights"]), np.array(inputs["expected_ua"])
    assert allocation.sample_size(weights, accuracies, inputs["target_se_oa"]) == 641
    neyman = 641 * weights * expected["s"] / (weights @ expected["s"])
    exact = {**expected, "minimum": expected["alloc_100"], "neyman": neyman}
    for rule in allocation.ALLOCATIONS:
        points = allocated(641, rule, weights, accuracies, 100, weights * 1e7)
        assert points.sum() == 641 and points == pytest.approx(exact[rule], abs=0.76)


@given(seeds, st.sampled_from(allocation.ALLOCATIONS), st.integers(12, 3000))
def test_an_allocation_adds_up_and_fits_its_strata(seed, rule, total):
    pixels = (10 ** np.random.default_rng(seed).uniform(0, 4, 6)).astype(int)
    points = allocated(total, rule, pixels / pixels.sum(), np.full(6, 0.8), 50, pixels)
    assert points.sum() == min(total, pixels.sum())
    assert (np.minimum(pixels, 2) <= points).all() and (points <= pixels).all()


def test_mcnemar_and_holm():
    inputs, expected = example("mcnemar_agresti")
    assert mcnemar(inputs["table"][0][1], inputs["table"][1][0]) == pytest.approx(
        expected["p_exact"]
    )
    assert mcnemar(0, 0) == mcnemar(4, 4) == 1
    assert mcnemar(3, 11) == pytest.approx(stats.binomtest(3, 14).pvalue)
    assert holm([0.01, np.nan, 0.04, 0.03, 0.9]) == pytest.approx(
        [0.04, np.nan, 0.09, 0.09, 0.9], nan_ok=True
    )


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 201, 5000])
def test_the_t_distribution(freedom):
    assert student_limit(freedom) == pytest.approx(stats.t.isf(0.025, freedom), rel=1e-4)
    assert student_tails(-1.7, freedom) == pytest.approx(2 * stats.t.sf(1.7, freedom), rel=1e-3)


@given(seeds)
def test_weighted_figures_equal_scikit_learns_and_lie_within_their_intervals(seed):
    rng = np.random.default_rng(seed)
    mapped, strata, sizes = np.arange(60) % 3, rng.permutation(60) % 4, 10 ** rng.uniform(0, 3, 4)
    truth = np.where(rng.random(60) < rng.random(), mapped, rng.permutation(mapped))
    result, weights = accuracy(mapped, truth, strata, sizes), {"sample_weight": sizes[strata]}
    assert result.kappa == pytest.approx(metrics.cohen_kappa_score(truth, mapped, **weights))
    assert result.mcc == pytest.approx(metrics.matthews_corrcoef(truth, mapped, **weights))
    assert result.classes[1].mcc == pytest.approx(
        metrics.matthews_corrcoef(truth == 1, mapped == 1, **weights)
    )
    assert result.quantity + result.exchange + result.shift == pytest.approx(
        1 - result.overall_accuracy
    )
    scores = {
        "users": metrics.precision_score,
        "producers": metrics.recall_score,
        "f1": metrics.f1_score,
        "iou": metrics.jaccard_score,
    }
    for kind, score in scores.items():
        figures = [getattr(each, kind) for each in result.classes]
        assert [f.value for f in figures] == pytest.approx(
            score(truth, mapped, average=None, **weights)
        )
        assert all(
            0 <= f.low <= f.value <= f.high <= 1 + 1e-12 and f.high - f.low > 0.01 for f in figures
        )


@given(seeds)
def test_probability_figures_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    truth, strata, sizes = rng.permutation(90) % 3, np.arange(90) % 2, np.array([1, 7])
    probabilities = rng.multinomial(5, [1 / 3] * 3, 90) / 5  # with many ties
    quality = probability_quality(probabilities.T, estimator(truth, truth, strata, sizes))
    weights = {"sample_weight": sizes[strata]}
    assert quality.auc == pytest.approx(
        metrics.roc_auc_score(truth, probabilities, multi_class="ovr", **weights)
    )
    parts = [metrics.brier_score_loss(truth == k, probabilities[:, k], **weights) for k in range(3)]
    assert quality.brier == pytest.approx(sum(parts))
    assert sum(each.share for each in quality.reliability) == pytest.approx(1)


@pytest.mark.parametrize(("right", "total"), [(0, 7), (10, 10), (1, 2), (45, 50), (9000, 10_000)])
def test_one_stratum_gives_wilsons_interval(right, total):
    expected = stats.binomtest(right, total).proportion_ci(method="wilson")
    assert of_counts([[right, total - right], [0, 0]]).overall[2:] == pytest.approx(
        expected, abs=2e-5
    )
    assert wilson(right / total, total) == pytest.approx(expected, abs=2e-5)


def test_the_stratified_interval_ends_where_pearsons_test_rejects():
    hits = np.array([48, 30, 20])
    totals = np.array([50, 40, 20])
    weights = np.array([0.2, 0.3, 0.5])
    counts = np.array([hits, totals - hits, 0 * hits])[:, None]
    for limit in stratified_score(
        counts, np.array([True, True, False])[:, None, None].repeat(3, 2), weights
    )[:, 0]:
        fitted = optimize.minimize(
            lambda p: -stats.binom.logpmf(hits, totals, p).sum(),
            np.full(3, limit),
            bounds=[(1e-9, 1 - 1e-9)] * 3,
            constraints=optimize.LinearConstraint(weights, limit, limit),
            tol=1e-12,
        ).x
        assert (
            (hits - totals * fitted) ** 2 / (totals * fitted * (1 - fitted))
        ).sum() == pytest.approx(1.96**2, abs=0.01)


def test_a_rare_class_allows_for_omissions_that_the_sample_missed():
    rare = of_counts([[50, 0], [0, 100]], [1, 99]).classes[0]
    assert rare.producers.value == 1 and rare.producers.low < 0.3 and rare.hectares.high > 4


def test_leaving_out_strata_that_say_nothing_moves_no_interval(monkeypatch):
    rng = np.random.default_rng(0)
    counts = 20 * np.eye(40, dtype=int) + (rng.random((40, 40)) < 0.03)
    sizes = rng.uniform(1, 5, 40)
    quick = of_counts(counts, sizes)
    monkeypatch.setattr(intervals, "HIDING_PLACES", 40)
    for ours, full in zip(quick.classes, of_counts(counts, sizes).classes):
        assert (*ours.producers, *ours.share) == pytest.approx(
            (*full.producers, *full.share), abs=1e-4
        )


def test_stratified_intervals_hold_the_truth():
    rng, sizes, points = np.random.default_rng(0), np.array([2, 1.5, 32, 64.5]), [75, 75, 165, 325]
    rows = np.array(example("olofsson2014")[0]["counts"]) / np.array(points)[:, None]
    samples = np.stack([rng.multinomial(n, row, 2000) for n, row in zip(points, rows)], axis=1)
    mapped, truth = np.ogrid[:4, :4]
    agreed, everywhere = mapped == truth, np.ones((4, 4), bool)
    for y, x in [
        (agreed, everywhere),
        (agreed & (truth == 2), truth == 2),
        (truth == 2, everywhere),
    ]:
        outcomes = np.array(np.broadcast_arrays(y, x & ~y, ~x))
        counts = np.einsum("oij,rij->ori", outcomes, samples)
        low, high = stratified_score(counts, outcomes.any(axis=2)[:, None].repeat(2000, 1), sizes)
        expected = (sizes @ (rows * y)).sum() / (sizes @ (rows * x)).sum()
        assert 0.93 <= ((low <= expected) & (expected <= high)).mean() <= 0.97


def test_cluster_intervals_hold_the_truth():
    rng, held = np.random.default_rng(0), []
    for _ in range(1500):
        clusters = np.arange(60).repeat(rng.integers(5, 40, 60))
        wrong = rng.random(len(clusters)) < rng.beta(0.5, 2, 60)[clusters]
        [figure] = estimator(wrong * 1, wrong * 0, clusters=clusters).proportions(
            [lambda m, t: (m == t, m >= 0)], 2, 2
        )
        held.append(figure.low <= 0.8 <= figure.high)
    assert 0.93 <= np.mean(held) <= 0.97


def test_post_stratification_has_cochrans_variance():
    counts, sizes = np.array([[8, 2], [10, 30]]), np.array([0.3, 0.7])
    variances = np.array([0.8 * 0.2 * 10 / 9, 0.75 * 0.25 * 40 / 39])
    expected = sizes @ variances / 50 + (1 - sizes) @ variances / 50**2
    assert of_counts(counts, sizes, post_stratified=True).overall.se == pytest.approx(expected**0.5)


def test_thin_strata_give_no_invented_figures():
    sound = of_counts([[40, 10, 0], [5, 45, 0], [0, 0, 0]], [50, 50, 0])
    empty = of_counts([[40, 10, 0], [5, 45, 0], [0, 0, 0]], [45, 45, 10])
    single = of_counts([[40, 10, 0], [5, 45, 0], [0, 0, 1]], [45, 45, 10])
    widened = 0.9 * sound.overall.low, 0.9 * sound.overall.high + 0.1
    assert empty.overall == pytest.approx((*sound.overall[:2], *widened))
    assert single.overall == pytest.approx((0.865, np.nan, *widened), nan_ok=True)
    assert np.isnan(empty.classes[2].users).all() and np.isnan(single.classes[2].users[1:]).all()
    assert single.classes[0].users == pytest.approx(sound.classes[0].users)
