"""Separability, band importance, the health of classes, and the algorithm that reports them."""

from pathlib import Path

import numpy as np
import pytest
from helpers import blobs, box, point, read_rows, write_raster, write_vector
from scipy.stats import multivariate_normal
from simulated_samples import JOB, feature_samples

from spectracover.core.tools.inspection import band_importance, class_health
from spectracover.core.tools.separability import class_gaussians, separabilities_of


def test_the_distances_equal_their_defining_integrals():
    means = np.array([[0, 0], [1.5, -1]])
    covariances = np.array([[[1, 0.6], [0.6, 2]], [[0.7, -0.2], [-0.2, 0.5]]])
    grid = np.mgrid[-12:12:0.05, -12:12:0.05].reshape(2, -1).T
    p, q = (multivariate_normal(m, c).logpdf(grid) for m, c in zip(means, covariances))
    (pair,) = separabilities_of(means, covariances, JOB)
    divergence = ((np.exp(p) - np.exp(q)) * (p - q)).sum() * 0.05**2
    assert pair.bhattacharyya == pytest.approx(-np.log(np.exp((p + q) / 2).sum() * 0.05**2))
    assert pair.jeffries_matusita == pytest.approx(
        ((np.exp(p / 2) - np.exp(q / 2)) ** 2).sum() * 0.05**2
    )
    assert pair.transformed_divergence == pytest.approx(2 * (1 - np.exp(-divergence / 8)))


@pytest.mark.parametrize("seed", range(3))
def test_band_importance_equals_trying_every_band_in_turn(seed):
    means, covariances = class_gaussians(feature_samples(*blobs(4, 6, 50, seed, 0.6), size=1), JOB)

    def score(bands):
        pairs = separabilities_of(means[:, bands], covariances[:, bands][:, :, bands], JOB)
        return np.mean([pair.jeffries_matusita for pair in pairs])

    found = band_importance(means, covariances, separabilities_of(means, covariances, JOB))
    assert found.alone == pytest.approx([score([band]) for band in range(6)])
    for step, reached in enumerate(found.together):
        chosen = found.order[:step]
        assert reached == pytest.approx(max(score([*chosen, b]) for b in {*range(6)} - {*chosen}))


def test_thin_outnumbered_and_two_kinded_classes_are_found():
    means, kinds = blobs(4, 4, 40, separation=6)
    rows = np.r_[0:40, 40:55, 80:120, 120:122]
    labels = np.array([0, 1, 1, 2, 3])[kinds[rows]]
    mixed, plain, thin = class_health(feature_samples(means[rows], labels))
    assert mixed.second_kind == (pytest.approx(15 / 55), list(range(40, 55)))
    assert not (mixed.thin or plain.thin or plain.unbalanced or plain.second_kind)
    assert thin.thin and thin.unbalanced


@pytest.mark.parametrize("spread", ["normal", "uniform", "exponential"])
def test_one_spread_of_any_shape_is_one_kind(spread):
    values = getattr(np.random.default_rng(0), spread)(size=(600, 3)) * 1000
    assert not any(
        c.second_kind for c in class_health(feature_samples(values, np.arange(600) % 6, 1))
    )


def test_the_layer_puts_the_wrong_label_first_and_the_page_keeps_text_as_text(run, scene):
    names = ("<b>x</b>", "{0}", "water")
    rows = [(box(30 * k + 5, row, 10, 6), names[k]) for k in range(3) for row in range(0, 60, 10)]
    rows[7] = (rows[7][0], names[0])
    rows += [(point(500, 500), "water"), (None, "water")]
    given = {**scene.parameters, "TRAINING": write_vector("labels.gpkg", rows)}
    outputs = {"OUTPUT_STATISTICS": "signatures.gpkg", "OUTPUT_SEPARABILITY": "pairs.gpkg"}
    outputs |= {
        "OUTPUT": "ranked.gpkg",
        "OUTPUT_SUGGESTIONS": "more.gpkg",
        "OUTPUT_SIGNATURES": "s.csv",
    }
    results = run("inspecttraining", **given, **outputs, OUTPUT_REPORT="report.html")
    first, *rest, last = read_rows("ranked.gpkg")
    assert [first[key] for key in ("source_id", "class", "resembles")] == [8, *names[:2]]
    assert {row["status"] for row in rest} == {"fine"} and results["FLAGGED_COUNT"] == 1
    assert (last["source_id"], last["status"]) == (19, "gives no pixel")
    assert read_rows("pairs.gpkg")[0]["jeffries_matusita"] == results["LOWEST_SEPARABILITY"]
    water = scene.values[0, np.arange(60) % 10 < 6, 65:75]
    row = next(row for row in read_rows("signatures.gpkg") if row["class"] == "water")
    assert (row["mean"], row["deviation"]) == pytest.approx((water.mean(), water.std(ddof=1)))
    assert "water" in Path("s.csv").read_text(encoding="utf-8")
    assert read_rows("more.gpkg")[0]["reason"]
    page = Path("report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;x" in page and "<b>x" not in page


def test_a_label_raster_is_judged_patch_by_patch(run, scene):
    rows, cols = np.indices((60, 90))
    labels = scene.truth * ((rows % 10 < 6) & (cols % 30 < 8))
    labels[20:26, 30:38] = 3
    given = {"INPUT": scene.image, "TRAINING_RASTER": write_raster("labels.tif", labels)}
    assert run("inspecttraining", **given, OUTPUT="ranked.gpkg")["FLAGGED_COUNT"] == 1
    ranked = read_rows("ranked.gpkg")
    assert (len(ranked), ranked[0]["class"], ranked[0]["resembles"]) == (18, "3", "2")


@pytest.mark.parametrize("bands", [1, 4])
@pytest.mark.parametrize("count", [1, 2])
def test_a_pixel_a_class_gives_a_report(run, scene, bands, count):
    labels = write_vector("few.gpkg", [(point(5, 5), "a"), (point(50, 5), "b")][:count])
    given = {"INPUT": write_raster("image.tif", scene.values[:bands]), "TRAINING": labels}
    run("inspecttraining", **given, CLASS_FIELD="class", OUTPUT_REPORT="report.html")
    assert "Thin classes: a" in Path("report.html").read_text(encoding="utf-8")
