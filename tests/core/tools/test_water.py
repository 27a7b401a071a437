"""Mapping water, and comparing the indices. All but the last test use simulated scenes."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, point, read_raster, read_rows, write_raster, write_vector
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import maximum_filter, minimum_filter
from thematic_helpers import EQUAL_AREA, names_in, zone_hectares

from spectracover.benchmarks.water import against, flooded, real_scenes
from spectracover.core.features.indices import WATER_INDICES
from spectracover.core.legend import encode_labels
from spectracover.core.tools import water as outlines
from spectracover.core.tools import water as water_scene
from spectracover.core.tools.example_scene import EXAMPLE_BANDS
from spectracover.core.tools.histogram import CENTRES, EDGES, bins_of, count_bins, otsu
from spectracover.core.tools.water import water_classes
from spectracover.core.tools.water_rules import RULES, nearest_neighbours

simulated = cache(flooded)
TRUTH, VALUES = flooded(0.3, 0, 100)
MNDWI = (VALUES[1] - VALUES[4]) / (VALUES[1] + VALUES[4])
UNITS = {
    "reflectance": lambda values: values.astype(np.float32),
    "unsubtracted offset": lambda values: (10_000 * values + 1000).astype(np.uint16),
    "Landsat numbers": lambda values: ((values + 0.2) / 2.75e-5).astype(np.uint16),
    "hazy 8-bit": lambda v: (300 * v.T + [50, 25, 18, 8, 4, 2]).T.clip(0, 255).astype(np.uint8),
}


def scene_of(values, **details):
    return write_raster(
        "scene.tif", values, Description=list(EXAMPLE_BANDS)[: len(values)], **details
    )


def histogram(values):
    return count_bins(bins_of(np.asarray(values, np.float32)))


@given(st.floats(-1e5, 1e5, width=32, allow_subnormal=False))
def test_a_value_lies_in_its_bin_and_zero_is_not_water(value):
    (at,) = bins_of(np.array([value], np.float32))
    assert EDGES[at] <= value <= EDGES[at + 1] and (CENTRES[at] > 0) == (value > 0)


def test_otsu_is_the_cut_of_least_variance_and_outliers_do_not_skew_it():
    random = np.random.default_rng(0)
    values = np.append(random.normal(-0.3, 0.15, 7000), random.normal(0.4, 0.25, 3000))
    cuts = np.linspace(-0.3, 0.4, 350)
    within = [
        sum(v.var() * v.size for v in (values[values > c], values[values <= c])) for c in cuts
    ]
    assert EDGES[otsu(histogram(values))] == pytest.approx(cuts[np.argmin(within)], abs=0.005)
    wild = np.append(values, [1e4] * 10 + [-3e9] * 5 + [np.nan, np.inf])
    assert EDGES[otsu(histogram(wild))] == pytest.approx(cuts[np.argmin(within)], abs=0.01)


def test_nearest_neighbours_vote_as_by_brute_force():
    random = np.random.default_rng(0)
    land, water = (CENTRES[bins_of(np.float32(random.normal(m, 0.3, 30)))] for m in (-0.2, 0.2))
    asked = bins_of(np.linspace(-1, 1, 500, dtype=np.float32))
    nearest = abs(CENTRES[asked, None] - np.append(land, water)).argsort(axis=1)[:, :7]
    wet = nearest_neighbours(histogram(land), histogram(water)).wet[asked]
    assert (wet == ((nearest >= 30).sum(axis=1) > 3)).mean() > 0.99  # ties aside


@pytest.mark.parametrize(
    ("units", "bands"), [*((units, 6) for units in UNITS), ("reflectance", 4), ("hazy 8-bit", 4)]
)
def test_the_default_holds_from_dry_to_all_water(run, units, bands):
    for share, least in ((0, 1), (0.02, 0.995), (0.4, 0.98), (1, 1)):
        truth, values = simulated(share, 11, 100)
        run("mapwater", INPUT=scene_of(UNITS[units](values)[:bands]), OUTPUT="mask.tif")
        pure = minimum_filter(truth, 3) == maximum_filter(truth, 3)  # shores are mixed pixels
        right = read_raster("mask.tif") == truth
        assert right[pure].mean() >= least, share
        assert right[pure & truth].sum() >= 0.95 * (pure & truth).sum(), share


@pytest.mark.parametrize("rows", [10, 60, 100])
def test_snow_is_land_and_hides_no_lake(run, rows):
    values, truth = VALUES.copy(), TRUTH & (np.arange(100) >= rows)[:, None]
    values[:, :rows] = np.reshape([0.85, 0.85, 0.8, 0.7, 0.06, 0.05], (6, 1, 1))
    run("mapwater", INPUT=scene_of(values), OUTPUT="mask.tif", OUTPUT_REPORT="r.html")
    mask = read_raster("mask.tif")
    assert not mask[:rows].any() and mask[minimum_filter(truth, 3)].all()


def test_the_mask_polygons_area_and_report_agree(run):
    values = np.tile(np.reshape([0.03, 0.06, 0.04, 0.3, 0.2, 0.1], (6, 1, 1)), (1, 100, 50))
    values[3:, :40, :10] = values[3:, 60:, 30:] = 0.01
    values[4, 50, :] = np.nan
    path = scene_of(values, transform=(0, 0.01, 0, 60, 0, -0.01), crs=4326)
    outputs = {"OUTPUT": "mask.tif", "OUTPUT_POLYGONS": "water.gpkg", "OUTPUT_REPORT": "r.html"}
    results = run("mapwater", INPUT=path, **outputs)
    exact = [zone_hectares(59, 59.4, 0.2), zone_hectares(59.6, 60, 0.1)]
    assert [row["hectares"] for row in read_rows("water.gpkg")] == pytest.approx(exact, rel=1e-5)
    assert results["WATER_HECTARES"] == pytest.approx(sum(exact), rel=1e-5)
    assert (read_raster("mask.tif") == np.where(np.isnan(values[4]), 255, values[3] < 0.1)).all()
    assert names_in("mask.tif") == {0: "Land", 1: "Water"}
    assert f"above {results['THRESHOLD']:.3f}" in Path("r.html").read_text(encoding="utf-8")


def test_too_many_polygons_are_refused(run, monkeypatch):
    monkeypatch.setattr(outlines, "MAX_POLYGONS", 0)
    with pytest.raises(Exception, match="more than 0 polygons"):
        run("mapwater", INPUT=scene_of(VALUES), OUTPUT="mask.tif", OUTPUT_POLYGONS="water.gpkg")
    assert not Path("mask.tif").exists()


def test_a_dry_scene_has_no_polygons_and_no_threshold(run):
    outputs = {"OUTPUT": "mask.tif", "OUTPUT_POLYGONS": "water.gpkg", "OUTPUT_REPORT": "r.html"}
    results = run("mapwater", INPUT=scene_of(flooded(0, 0, 60)[1], transform=None), **outputs)
    assert (results["THRESHOLD"], results["WATER_SHARE"], read_rows("water.gpkg")) == (None, 0, [])


def test_the_other_rules_and_a_mask(run):
    given = {"INPUT": scene_of(VALUES), "OUTPUT": "mask.tif"}
    run("mapwater", **given, RULE=1, MASK=write_vector("m.gpkg", [(box(0, 0, 50, 100), 1)]))
    assert (read_raster("mask.tif") == np.where(np.arange(100) < 50, MNDWI > 0, 255)).all()
    run("mapwater", **given, OWN_THRESHOLD=-0.123)
    assert (read_raster("mask.tif") == (MNDWI > -0.123)).all()
    places = [(col, row) for col in range(0, 100, 7) for row in range(0, 100, 7)]
    rows = [(point(c, r), "Lake" if TRUTH[r, c] else "non-water") for c, r in places]
    samples = {"TRAINING": write_vector("samples.gpkg", rows), "CLASS_FIELD": "class"}
    run("mapwater", **given, **samples, RULE=2)
    assert (read_raster("mask.tif") == TRUTH).mean() > 0.98
    with pytest.raises(Exception, match="Only the rule"):
        run("mapwater", **given, **samples)


@pytest.mark.parametrize(
    ("labels", "typed", "expected"),
    [
        (["not water", "open_water", "watermelon"], "", [False, True, False]),
        (["flooded", "flooded forest", "not flooded"], "", [True, False, False]),
        ([0, 1], "", [False, True]),
        ([1, 2, 3], "2, 3", [False, True, True]),
    ],
)
def test_which_classes_are_water(log, labels, typed, expected):
    legend, _ = encode_labels(labels, {}, "", log.job)
    assert water_classes(legend, typed, "", log.job).tolist() == expected


def test_the_ranking_has_the_figures_of_the_maps(run):
    snowy = np.where(np.arange(100) < 5, np.reshape([0.8] * 4 + [0.1] * 2, (6, 1, 1)), VALUES)
    path, reference = scene_of(snowy), write_raster("truth.tif", TRUTH.astype(np.uint8))
    outputs = {"OUTPUT": "ranking.gpkg", "OUTPUT_REPORT": "r.html"}
    run("comparewaterindices", INPUT=path, REFERENCE_RASTER=reference, RANK_BY=1, **outputs)
    rows, names = read_rows("ranking.gpkg"), [index.name for index in WATER_INDICES]
    assert len({(row["index"], row["rule"]) for row in rows}) == 15 * 3
    assert [row["kappa"] for row in rows] == sorted((row["kappa"] for row in rows), reverse=True)
    for row in [row for row in rows if row["rule"] != RULES[2]][::7]:
        chosen = {"INDEX": names.index(row["index"]), "RULE": RULES.index(row["rule"])}
        run("mapwater", INPUT=path, **chosen, OUTPUT="mask.tif")
        mask = read_raster("mask.tif")
        right, chance = (mask == TRUTH).mean(), 0.3 * mask.mean() + 0.7 * (1 - mask.mean())
        assert [
            row[name] for name in ("accuracy", "delta_q2", "kappa", "area_error")
        ] == pytest.approx(
            [right, right - chance, (right - chance) / (1 - chance), mask.mean() / 0.3 - 1]
        )


def test_nearest_neighbours_is_never_judged_on_its_own_samples(run):
    random = np.random.default_rng(0)
    rows = [
        (point(c, r), int(random.integers(2))) for c in range(0, 100, 4) for r in range(0, 100, 4)
    ]
    reference = {"REFERENCE": write_vector("noise.gpkg", rows), "REFERENCE_FIELD": "class"}
    run("comparewaterindices", INPUT=scene_of(VALUES), **reference, OUTPUT="ranking.gpkg")
    learnt = [row["accuracy"] for row in read_rows("ranking.gpkg") if row["rule"] == RULES[2]]
    assert len(learnt) == 15 and max(learnt) < 0.58


def test_the_ranking_is_the_same_in_any_windows(run, monkeypatch):
    path = scene_of(VALUES, options=["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=32"])
    rows = [(box(10, 20, 60, 30), "water"), (box(45, 60, 50, 35), "land"), (point(3, 3), "land")]
    reference = {"REFERENCE": write_vector("r.gpkg", rows), "REFERENCE_FIELD": "class"}
    for pixels in (2**18, 1024):
        monkeypatch.setattr(water_scene, "WINDOW_PIXELS", pixels)
        run("comparewaterindices", INPUT=path, **reference, OUTPUT=f"{pixels}.csv")
    assert Path("1024.csv").read_bytes() == Path(f"{2**18}.csv").read_bytes()


def test_a_finer_reference_is_aggregated_by_cover(run):
    fine = np.random.default_rng(0).random((240, 300)) < np.kron(
        0.2 + 0.7 * TRUTH[20:], np.ones((3, 3))
    )
    transform = (WEST, 10 / 3, 0, NORTH - 200, 0, -10 / 3)
    reference = write_raster("fine.tif", fine.astype(np.uint8), transform, EQUAL_AREA)
    path = scene_of(VALUES, crs=EQUAL_AREA)
    run("comparewaterindices", INPUT=path, REFERENCE_RASTER=reference, OUTPUT="ranking.gpkg")
    (row,) = (r for r in read_rows("ranking.gpkg") if (r["index"], r["rule"]) == ("MNDWI", "zero"))
    cover, mask = fine.reshape(80, 3, 100, 3).mean(axis=(1, 3)), MNDWI[20:] > 0
    assert row["accuracy"] == pytest.approx((mask == (cover >= 0.5)).mean())
    assert row["area_error"] == pytest.approx(mask.sum() / cover.sum() - 1)


def test_the_default_on_real_scenes(run, data):
    scores, shares = {}, {}
    for name, parameters, labels, water_class in real_scenes(data):
        shares[name] = run("mapwater", **parameters, OUTPUT="mask.tif")["WATER_SHARE"]
        scores[name] = labels and against(Path("mask.tif"), labels, water_class)
    assert scores["Spain"][0] >= 0.9
    assert min(*scores["Amazon, Sentinel-2"], *scores["Amazon, Landsat 5"]) > 0.95
    assert shares["Indian Pines"] < 0.001 and 0.005 < shares["North Carolina"] < 0.03
