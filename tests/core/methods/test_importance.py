"""Permutation importance on held-out pixels."""

from pathlib import Path

import numpy as np
import pytest
from helpers import box, read_rows, write_raster, write_vector
from pretrained_helpers import fetched, striped_scene
from series_helpers import days_of, files_for, training, year_of
from sklearn.inspection import permutation_importance
from sklearn.neighbors import NearestCentroid

from spectracover import api

TRUTH = np.kron(np.indices((4, 4)).sum(axis=0) % 2, np.ones((16, 16), np.uint8))
NOISE = np.random.default_rng(0).normal(size=(3, 64, 64))
VALUES = (NOISE + np.multiply.outer([3, 1.5, 0], TRUTH)).astype(np.float32)
BANDS = ["strong", "<b>weak", "noise"]


def losses(function, *imagery, **options):
    if not imagery:
        corners = [(col, row) for col in range(3, 64, 16) for row in range(3, 64, 16)]
        rows = [(box(col, row, 10, 10), int(TRUTH[row, col]) + 1) for col, row in corners]
        imagery = write_raster("a.tif", VALUES, Description=BANDS), write_vector("t.gpkg", rows)
    given = {"input": imagery[0], "training": imagery[1], "class_field": "class", **options}
    table = function(**given, output="map.tif", output_importance=True).output_importance
    return {(row["kind"], row["name"]): row["loss"] for row in table}


def test_the_losses_are_those_of_scikit_learn():
    rows, classes = VALUES.reshape(3, -1).T, TRUTH.ravel()
    fitted = NearestCentroid().fit(rows, classes)
    expected = permutation_importance(fitted, rows, classes, random_state=0).importances_mean
    assert list(losses(api.minimum_distance).values()) == pytest.approx(expected, abs=0.025)


def test_a_band_that_is_only_memorised_is_worth_nothing():
    *_, noise = losses(api.nearest_neighbors, neighbors=1).values()
    assert abs(noise) < 0.015


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("maximum_likelihood", {"context": [2], "smoothing": 2}),
        ("graph_attention", {"steps": 15, "pixel_weight": 0.3}),
        ("auto_classify", {"context": False}),
    ],
)
def test_context_graphs_and_ensembles_are_judged_by_band(name, options):
    strong, weak, noise = losses(getattr(api, name), **options).values()
    assert strong > 0.15 and strong > weak and abs(noise) < 0.03


@pytest.mark.parametrize(("dates", "periods", "percentiles"), [(6, 6, 0), (24, 8, 7)])
def test_a_series_is_shuffled_by_band_and_by_period(dates, periods, percentiles):
    days = days_of("2022-01-10", dates, 360 // dates)
    files = files_for(days, year_of(days, cloud=0))
    found = losses(api.minimum_distance, files, training())
    kinds = [kind for kind, _ in found]
    assert kinds == ["band"] * 4 + ["date"] * periods + ["feature"] * percentiles
    assert [name for _, name in found][:4] == ["B2", "B3", "B4", "B8"] and min(
        found.values()
    ) > -0.01
    assert list(found.values())[4] == 0  # nothing grows in January
    assert found["band", "B8"] == max(found.values()) > 0.05


def test_pretrained_features_are_shuffled_together(monkeypatch):
    fetched("default", monkeypatch)
    found = losses(api.extra_trees, *striped_scene()[:2], pretrained=True)
    assert found.pop(("feature", "Pretrained features")) > 0.3
    assert len(found) == 3 and max(found.values()) < 0.02


def test_many_bands_are_shuffled_in_runs(scene):
    values = np.random.default_rng(0).normal(size=(62, 60, 90)).astype(np.float32)
    values[-2:] += 4 * scene.truth
    found = losses(api.minimum_distance, write_raster("a.tif", values), scene.training)
    *others, last = found.values()
    assert len(found) == 21 and last > 0.5 and max(others) < 0.02


def test_the_toolbox_writes_the_table_and_the_chart(run, scene):
    image = write_raster("a.tif", scene.values[:3], Description=BANDS)
    outputs = {"OUTPUT_IMPORTANCE": Path("i.csv"), "OUTPUT_IMPORTANCE_CHART": Path("i.html")}
    run("mahalanobis", **{**scene.parameters, "INPUT": image}, OUTPUT="map.tif", **outputs)
    page = Path("i.html").read_text(encoding="utf-8")
    assert len(read_rows("i.csv")) == page.count('class="bar"') == 3 and "&lt;b&gt;weak" in page


def test_the_statistics_of_objects_are_refused():
    segments = write_raster(
        "s.tif", 1 + np.kron(np.arange(64).reshape(8, 8), np.ones((8, 8), "u1"))
    )
    with pytest.raises(api.InputError, match="Importance needs training pixels"):
        losses(api.minimum_distance, segments=segments, objects="statistics")
