"""Majority, edge-aware smoothing and the minimum mapping unit."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import box, files_here, gdal_errors, info, read_raster, write_raster, write_vector
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal

from spectracover.api import Cancelled, Job, train
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.tools import map_cleaning as map_smoothing
from spectracover.core.tools.map_cleaning import Cleaning, majority, smooth_map


def speckled(seed=0, shape=(70, 90)):
    generator = np.random.default_rng(seed)
    fields = np.kron(generator.integers(1, 5, (7, 9)), np.ones((10, 10), int))
    return np.where(generator.random(shape) < 0.3, generator.integers(1, 5, shape), fields)


def cleaned(path, job, imagery=(), rules=(), radius=None, least=0):
    cleaning = Cleaning(imagery, rules, radius, least, "pixels", False)
    smooth_map(read_bands(path)[0], cleaning, path.with_name("out.tif"), job)
    return read_raster("out.tif")


def smallest_patch(codes):
    from scipy.ndimage import label

    return min(np.bincount(label(codes == c)[0].ravel())[1:].min() for c in np.unique(codes))


@given(st.integers(0, 99), st.integers(1, 7))
def test_the_majority_is_that_of_the_valid_neighbours(seed, radius):
    classes = np.random.default_rng(seed).integers(0, 4, (9, 12)).astype(np.uint8)
    found = majority(classes, classes < 3, radius)
    for (row, col), own in np.ndenumerate(classes):
        rows, cols = (slice(max(at - radius, 0), at + radius + 1) for at in (row, col))
        votes = np.bincount(classes[rows, cols].ravel(), minlength=4)[:3]
        assert found[row, col] == (own if own == 3 or votes[own] == votes.max() else votes.argmax())


def test_the_legend_record_nodata_and_unclassified_pixels_are_kept(run, scene):
    values = scene.values.copy()
    values[:, 40:50, 10:20], values[:, 40:50, 40:50] = 0, 9000
    image = write_raster("image.tif", values, NoDataValue=0)
    train(image, scene.training, "class", reject_probability=1e-4).classify(image, "map.tif")
    changed = run("smoothmap", INPUT="map.tif", RADIUS=1, MIN_SIZE=9, OUTPUT="out.tif")
    before, after = read_raster("map.tif"), read_raster("out.tif")
    assert changed["CHANGED_PIXELS"] == (before != after).sum() > 0
    assert np.array_equal(before == 255, after == 255)
    assert (after[41:49, 41:49] == 254).all()
    assert (after != scene.truth).sum() <= 205 < (before != scene.truth).sum()
    old, new = info("map.tif"), info("out.tif")
    for key in ("type", "noDataValue", "categories", "colorTable"):
        assert new["bands"][0][key] == old["bands"][0][key]
    record = json.loads(new["metadata"][""]["SPECTRACOVER"])
    assert record.pop("smoothed") == [{"filter": "majority", "radius": 1, "least_pixels": 9}]
    assert record == json.loads(old["metadata"][""]["SPECTRACOVER"])
    assert [name for name in files_here() if not name.startswith(("image", "map", "out"))] == []


@pytest.mark.parametrize(
    ("dtype", "nodata"), [("int16", -9999), ("float32", np.nan), ("uint8", 0), ("uint8", None)]
)
def test_other_programs_maps_keep_their_type_and_codes(run, dtype, nodata):
    codes = (speckled() * 50 + 55).astype(dtype)  # up to 255
    hole = np.zeros(codes.shape, bool)
    hole[20:30, 5:60] = nodata is not None
    codes[hole] = nodata or 0
    run("smoothmap", INPUT=write_raster("map.tif", codes, NoDataValue=nodata), OUTPUT="out.tif")
    after = read_raster("out.tif")
    expected = majority(np.where(hole, 0, speckled()).astype("u1"), ~hole, 1) * 50 + 55
    assert np.array_equal(after[~hole], expected[~hole])
    assert np.array_equal(after[hole], codes[hole], equal_nan=True)
    assert after.dtype == (dtype if nodata is not None else "uint16")
    run("smoothmap", INPUT="map.tif", MIN_SIZE=20, OUTPUT="sieved.tif")
    sieved = read_raster("sieved.tif")
    assert np.array_equal(sieved[hole], codes[hole], equal_nan=True) and sieved.dtype == after.dtype
    assert set(sieved[~hole]) == set(codes[~hole])


@pytest.mark.parametrize("diagonals", [False, True])
def test_the_minimum_unit_is_gdals_sieve(run, diagonals):
    path = write_raster("map.tif", speckled().astype("u1"))
    with gdal_errors():
        copy = gdal.Translate("", str(path), format="MEM")
        gdal.SieveFilter(copy.GetRasterBand(1), None, copy.GetRasterBand(1), 12, 4 + 4 * diagonals)
    for size in ({"MIN_SIZE": 12}, {"MIN_SIZE": 0.12, "UNIT": 1}):
        run("smoothmap", INPUT=path, **size, DIAGONALS=diagonals, OUTPUT="out.tif")
        assert np.array_equal(read_raster("out.tif"), copy.ReadAsArray())


@pytest.mark.parametrize("least", [5, 150])
def test_a_large_map_is_left_with_no_small_patch(monkeypatch, least):
    monkeypatch.setattr(map_smoothing, "SIEVE_AT_ONCE", 100)
    codes = speckled().astype("u1")
    codes[:, :3] = 9
    path = write_raster("map.tif", codes, NoDataValue=9)
    after = cleaned(path, Job(window_pixels=17**2), least=least)
    assert smallest_patch(after[:, 3:]) >= least
    assert np.array_equal(after == 9, codes == 9)
    progress = []
    job = Job(on_progress=progress.append, is_cancelled=lambda: max(progress, default=0) >= 0.7)
    with pytest.raises(Cancelled):
        cleaned(path, job, least=least)


def test_edge_aware_smoothing_keeps_a_road_that_the_majority_loses(run):
    truth = np.ones((60, 80), np.uint8)
    truth[:, 40:], truth[30] = 2, 3
    means = np.array([[0, 0, 0], [100, 100, 100], [102, 100, 101], [90, 112, 104]])
    values = means[truth].transpose(2, 0, 1) + np.random.default_rng(0).normal(size=(3, 60, 80))
    image = write_raster("image.tif", values)
    rows = [(box(2, 2, 20, 20), 1), (box(50, 2, 20, 20), 2), (box(0, 30, 80, 1), 3)]
    train(image, write_vector("t.gpkg", rows), "class").classify(
        image, "map.tif", rules="rules.tif"
    )

    def smoothed(**given):
        run("smoothmap", INPUT="map.tif", **given, OUTPUT="out.tif")
        return read_raster("out.tif")

    assert (read_raster("map.tif") != truth).mean() > 0.1
    assert (smoothed() == 3).sum() < 40
    both = {"IMAGERY": image, "PROBABILITIES": "rules.tif"}
    for sources in ({"IMAGERY": image}, {"PROBABILITIES": "rules.tif"}, both):
        after = smoothed(**sources)
        assert np.array_equal(after == 3, truth == 3)
        assert (after != truth).mean() < 0.02
    bands = read_bands(image), read_bands("rules.tif")
    tiled = cleaned(image.with_name("map.tif"), Job(window_pixels=19**2), *bands)
    assert np.array_equal(tiled, after)
    train(image, "t.gpkg", "class", smoothing=6).classify(image, "direct.tif")
    assert np.array_equal(read_raster("direct.tif"), after)


def test_what_cannot_be_done_is_named(run, scene):
    model = train(scene.image, scene.training, "class", "minimumdistance")
    model.classify(scene.image, "map.tif", rules="distances.tif")
    plain = write_raster("plain.tif", scene.truth, transform=None)
    for parameters, message in [
        ({"PROBABILITIES": Path("distances.tif")}, "not probabilities"),
        ({"PROBABILITIES": scene.image}, "do not match the classes"),
        ({"MIN_SIZE": 100, "UNIT": 1}, "larger than the whole map"),
        ({"INPUT": plain, "MIN_SIZE": 1, "UNIT": 1}, "has no CRS"),
        ({"INPUT": scene.image}, "4 bands"),
    ]:
        with pytest.raises(Exception, match=message):
            run("smoothmap", **{"INPUT": "map.tif", **parameters}, OUTPUT="out.tif")
    assert "out.tif" not in files_here()
