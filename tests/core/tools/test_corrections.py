"""Correcting a map with polygons, alone and together with smoothing."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    NORTH,
    WEST,
    box,
    classified,
    crs_of,
    files_here,
    gdal_errors,
    info,
    point,
    read_raster,
    write_raster,
    write_vector,
)
from hypothesis import given
from hypothesis import strategies as st
from osgeo import ogr

from spectracover.api import InputError, Job, assess, cluster, edit_map, smooth_map
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.class_map import survey_map
from spectracover.core.raster.vectors.features import read_features
from spectracover.core.tools import refinement
from spectracover.core.tools.corrections import Corrections, fingerprint
from spectracover.core.tools.map_cleaning import Cleaning

FIELDS = ("class", "from")
ALL = box(-5, -5, 200, 200)


def edited(source, rows, crs=32633, fields=FIELDS, **more):
    Path("edits.gpkg").unlink(missing_ok=True)
    edits = write_vector("edits.gpkg", rows, crs, fields)
    edit_map(source, edits, "class", from_field="from", output="out.tif", **more)
    return read_raster("out.tif")


def surveyed(path="out.tif"):
    return survey_map(read_bands(path)[0], Job())[0]


def classes_of(path="out.tif"):
    return {each.code: each.name for each in surveyed(path).legend.classes}


def record_of(path):
    return json.loads(info(path)["metadata"][""]["SPECTRACOVER"])


def speckled(seed=0):
    generator = np.random.default_rng(seed)
    fields = np.kron(generator.integers(1, 5, (4, 5)), np.ones((10, 10), int))
    noise = generator.integers(1, 5, fields.shape)
    return np.where(generator.random(fields.shape) < 0.3, noise, fields).astype("u1")


def refined(source, rows, radius=0, least=0):
    edits = read_features(write_vector("edits.gpkg", rows, fields=FIELDS))
    corrections = Corrections(surveyed(source), edits, *FIELDS, Job())
    return refinement.Refinement(corrections, Cleaning((), (), radius, least, "pixels", False))


rectangles = st.tuples(
    st.integers(0, 39), st.integers(0, 39), st.integers(1, 60), st.integers(1, 60)
)


@given(
    st.lists(st.tuples(rectangles, st.integers(1, 6), st.integers(0, 4)), min_size=1, max_size=6)
)
def test_each_correction_acts_on_what_the_earlier_ones_left(corrections):
    expected = speckled()
    expected[5:9] = 255
    source = write_raster("map.tif", expected, NoDataValue=255)
    before = expected.copy()
    for (col, row, width, height), new, old in corrections:
        part = expected[row : row + height, col : col + width]
        part[part == old if old else part != 255] = new
    rows = [(box(*place), new, old or None) for place, new, old in corrections]
    assert np.array_equal(edited(source, rows, job=Job(window_pixels=300)), expected)
    entry = {"layer": "edits.gpkg", "areas": len(rows), "pixels": (before != expected).sum()}
    assert record_of("out.tif")["corrections"] == [entry]


def test_names_codes_new_classes_and_the_record(run, scene):
    before = classified(scene.image, scene.training)
    original = Path("map.tif").read_bytes()
    rows = [
        (box(0, 0, 10, 10), " WATER", None),
        (box(0, 10, 10, 10), "2", ""),
        (box(0, 20, 90, 10), "Quarry", "forest"),
        (box(0, 30, 5, 5), "Unclassified", None),
    ]
    edits = write_vector("edits.gpkg", rows, fields=FIELDS)
    given = {"EDITS": edits, "CLASS_FIELD": "class", "FROM_FIELD": "from"}
    changed = run("editmap", INPUT=Path("map.tif"), **given, OUTPUT="out.tif")["CHANGED_PIXELS"]
    expected = before.copy()
    expected[:10, :10], expected[10:20, :10], expected[30:35, :5] = 3, 2, 254
    expected[20:30][before[20:30] == 1] = 4
    assert np.array_equal(read_raster("out.tif"), expected)
    assert changed == (expected != before).sum()
    assert classes_of() == {1: "forest", 2: "urban", 3: "water", 4: "Quarry"}
    assert Path("map.tif").read_bytes() == original
    edit_map("out.tif", edits, "class", output="twice.tif")
    record = record_of("twice.tif")
    assert [each["areas"] for each in record.pop("corrections")] == [4, 4]
    assert record == record_of("map.tif")


@gdal_errors()
def test_corrections_may_have_any_crs():
    shape = ogr.CreateGeometryFromWkt(box(3, 4, 20, 10))
    shape.AssignSpatialReference(crs_of(32633))
    shape.TransformTo(crs_of(4326))
    expected = speckled()
    source = write_raster("map.tif", expected)
    expected[4:14, 3:23] = 2
    assert np.array_equal(edited(source, [(shape.ExportToWkt(), 2, None)], 4326), expected)


def test_nodata_changes_only_by_name():
    codes = speckled()
    codes[:10] = 0
    source = write_raster("map.tif", codes, NoDataValue=0)
    rows = [(box(0, 0, 10, 20), "1", None), (box(10, 0, 10, 20), "2", "nodata")]
    after = edited(source, [*rows, (box(30, 30, 5, 5), "No data", None)])
    expected = np.where(codes == 0, 255, codes)
    expected[10:20, :10], expected[:10, 10:20], expected[30:35, 30:35] = 1, 2, 255
    assert np.array_equal(after, expected)


@pytest.mark.parametrize(("dtype", "nodata"), [("u1", None), ("f4", np.nan), ("i2", -9999)])
def test_another_programs_map_keeps_its_codes_and_can_be_assessed(dtype, nodata):
    codes = np.array([0, 100, 254, 255])[speckled() - 1]
    source = write_raster("map.tif", codes.astype(dtype), NoDataValue=nodata)
    after = edited(source, [(box(0, 0, 4, 4), "Quarry", None), (box(4, 0, 4, 4), "256", None)])
    codes[:4, :4], codes[:4, 4:8] = 257, 256
    assert np.array_equal(after, codes)
    assert list(classes_of()) == [0, 100, 254, 255, 256, 257]
    checks = [(point(col, 20), int(codes[20, col])) for col in range(50)]
    found = assess("out.tif", write_vector("checks.gpkg", checks), "class", report="report.html")
    assert found.overall_accuracy == 1


def test_a_class_that_is_only_listed_keeps_its_code():
    names = ["Unclassified", "a", "b", "c", "d", "", "snow"]
    codes = speckled()
    codes[0] = 0
    source = write_raster("map.tif", codes, CategoryNames=[names])
    after = edited(source, [(box(0, 0, 5, 5), "Snow", None), (box(5, 0, 5, 5), "a", "0")])
    assert after[0, :11].tolist() == [6] * 5 + [1] * 5 + [254]
    assert classes_of() == {1: "a", 2: "b", 3: "c", 4: "d", 6: "snow"}


def test_named_clusters_leave_the_legend_and_their_names_stay_with_their_run(scene, log):
    for count in (3, 4):
        cluster(scene.image, clusters=count).classify(scene.image, f"k{count}.tif")
    run = fingerprint(surveyed("k3.tif"))
    rows = [(ALL, "Forest", "Cluster 1", run), (ALL, "forest", "Cluster 3", run)]
    rows += [(box(0, 0, 5, 5), "Water", None, None)]
    expected = np.array([0, 4, 2, 4])[read_raster("k3.tif")]
    expected[:5, :5] = 5
    assert np.array_equal(edited("k3.tif", rows, fields=(*FIELDS, "clustering")), expected)
    assert classes_of() == {2: "Cluster 2", 4: "Forest", 5: "Water"}
    after = edited("k4.tif", rows, fields=(*FIELDS, "clustering"), job=log.job)
    assert np.array_equal(after[5:], read_raster("k4.tif")[5:]) and (after[:5, :5] == 5).all()
    assert "for other clusters: 2" in log.text


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((box(0, 0, 5, 5), "1", "Forrest"), "no class 'Forrest' to replace. It has: 1, 2, 3, 4"),
        ((box(0, 0, 5, 5), None, "1"), "gives feature 1 no class"),
        ((box(0, 0, 5, 5), 1.5, None), "measurements"),
        ((box(900, 0, 5, 5), "1", None), "lies on the map"),
        ((ALL, "nodata", None), "leave no class"),
    ],
)
def test_what_cannot_be_done_is_named(row, message):
    with pytest.raises(InputError, match=message):
        edited(write_raster("map.tif", speckled()), [row])
    assert files_here() == ["edits.gpkg", "map.tif"]


@pytest.mark.parametrize(("radius", "least"), [(0, 0), (2, 0), (0, 9), (1, 20)])
def test_names_precede_the_smoothing_and_areas_follow_it(radius, least):
    codes = speckled()
    rows = [(ALL, 1, 2), (box(7, 7, 1, 1), 9, None), (box(20, 0, 20, 20), 3, 1)]
    found = refined(write_raster("map.tif", codes), rows, radius, least)
    found.write(Path("out.tif").absolute(), Job())
    merged = write_raster("merged.tif", np.where(codes == 2, 1, codes))
    smooth_map(merged, radius=radius, min_size=least, output="smooth.tif")
    expected = read_raster("smooth.tif")
    expected[7, 7] = 9
    expected[:20, 20:40][expected[:20, 20:40] == 1] = 3
    assert np.array_equal(read_raster("out.tif"), expected)
    assert list(classes_of()) == [1, 3, 4, 9]
    record = record_of("out.tif")
    assert sum(each["areas"] for each in record["corrections"]) == 3
    assert ("smoothed" in record) == bool(radius or least)
    previewed = found.classes(found.map.grid.whole)
    assert np.array_equal(np.take(found.corrections.legend.codes, previewed), expected)


@pytest.mark.parametrize("reaches", [(4, 64), (2, 3)])
@pytest.mark.parametrize("few", [0, 5000])
def test_a_patch_is_traced_exactly_or_said_to_be_cut(monkeypatch, reaches, few):
    from scipy.ndimage import label

    monkeypatch.setattr(refinement, "PATCH_REACHES", reaches)
    monkeypatch.setattr(refinement, "FEW_EDGES", few)
    codes, reach = speckled(), reaches[-1]
    codes[20:35, 10:25], codes[24, 13], codes[28:33, 18:23], codes[30, 20] = 1, 2, 3, 1
    source = write_raster("map.tif", codes)
    patch = refined(source, []).patch_at(WEST + 155, NORTH - 255, Job())
    rows, cols = np.indices(codes.shape)
    near = np.maximum(abs(rows - 25), abs(cols - 15)) <= reach
    pieces = label((codes == codes[25, 15]) & near)[0]
    outline = ogr.CreateGeometryFromWkb(patch.wkb).ExportToWkt()
    after = edited(source, [(outline, 9, patch.name if patch.filled else None)])
    assert np.array_equal(after == 9, pieces == pieces[25, 15])
    assert (patch.whole, patch.filled) == (reach == 64, not few)


def test_a_date_in_the_maps_name_passes_to_its_corrected_copy():
    write_raster("cover_2020.tif", np.array([[1, 2]], "u1"))
    edit_map("cover_2020.tif", write_vector("none.gpkg", []), "class", output="fixed.tif")
    assert json.loads(info("fixed.tif")["metadata"][""]["SPECTRACOVER"])["date"] == "2020"
