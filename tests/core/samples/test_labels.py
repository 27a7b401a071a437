"""Training labels as users have them."""

import re
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    NORTH,
    TRANSFORM,
    UTM,
    WEST,
    box,
    classified,
    crs_of,
    gdal_errors,
    info,
    point,
    write_raster,
    write_vector,
)
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal

from spectracover.api import InputError, Job, train
from spectracover.core.legend import colour_for, encode_labels
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.vectors.features import read_features
from spectracover.core.raster.vectors.footprints import Footprints
from spectracover.core.samples import samples


def pixel_counts(scene, labels, log=None, **options):
    model = train(scene.image, labels, "class", "minimumdistance", job=log and log.job, **options)
    return model._trained.record["training_pixels"]


def at(*pairs):
    return ",".join(f"{WEST + 10 * col} {NORTH - 10 * row}" for col, row in pairs)


@pytest.mark.parametrize("name", ["t.gpkg", "t.shp", "t.geojson"])
def test_polygons_in_another_crs_and_format(scene, name):
    with gdal_errors():
        gdal.VectorTranslate(name, str(scene.training), dstSRS="EPSG:4326").Close()
    assert (classified(scene.image, name, "CLASS") == scene.nearest_mean()).all()


@pytest.mark.parametrize(
    ("wkt", "pixels"),
    [
        (point(3, 4), 1),
        (f"MULTIPOINT({at((1.5, 1.5), (1.6, 1.6), (8.5, 1.5))})", 2),
        (f"LINESTRING({at((0.5, 2.5), (9.5, 2.5))})", 10),
        (box(2.1, 2.1, 0.2, 0.2), 1),
        (box(2.6, 0, 0.2, 30), 1),
        (box(-5, -5, 8, 8), 9),
        (f"MULTIPOLYGON({box(0, 0, 2, 2)[7:]},{box(5, 5, 3, 1)[7:]})", 7),
        (f"POLYGON(({at((0, 0), (5, 0), (5, 5), (0, 5), (0, 0))}),{box(1, 1, 3, 3)[8:-1]})", 16),
        (f"POLYGON(({at((0, 0), (8, 4), (8, 0), (0, 4), (0, 0))}))", 16),
        (f"CURVEPOLYGON(CIRCULARSTRING({at((8, 10), (12, 10), (8, 10))}))", 12),
        (f"POINT ZM({WEST + 5} {NORTH - 5} 9 9)", 1),
    ],
)
def test_every_kind_of_geometry_gives_its_pixels(scene, wkt, pixels):
    labels = write_vector("t.gpkg", [(wkt, "a"), (box(50, 50, 2, 2), "b")])
    assert pixel_counts(scene, labels) == {"a": pixels, "b": 4}


def test_what_is_left_out_is_counted(scene, log):
    rows = [
        (box(0, 0, 4, 4), "a"),
        (box(2, 0, 4, 4), "a"),
        (box(5, 0, 4, 4), "b"),
        (point(0, 0), "b"),
    ]
    rows += [
        (box(20, 0, 2, 2), None),
        (box(20, 0, 2, 2), " "),
        (None, "b"),
        (box(500, 0, 2, 2), "far"),
    ]
    assert pixel_counts(scene, write_vector("t.gpkg", rows), log) == {"a": 19, "b": 12}
    for line in (
        "a class: 2 (ids 5, 6)",
        "a geometry: 1",
        "off the raster: 1",
        "two classes: 5",
        "mapped: far",
    ):
        assert line in log.text


@pytest.mark.parametrize("sign", [1, -1])
def test_features_on_an_unreferenced_image_count_rows_either_way(scene, sign):
    image = write_raster("a.tif", scene.values, None)
    rows, cols = np.nonzero(scene.trained)
    points = [
        (f"POINT({c + 0.5} {sign * (r + 0.5)})", int(scene.truth[r, c])) for r, c in zip(rows, cols)
    ]
    assert (classified(image, write_vector("t.gpkg", points, None)) == scene.nearest_mean()).all()


@pytest.mark.parametrize(
    ("labels", "codes", "names"),
    [
        (["Forest", "forest ", "água", "a\u0301gua", "水"], [1, 2, 3], ["Forest", "água", "水"]),
        ([1, 1.0, "01", " 10", "2.0"], [1, 2, 10], ["1", "2", "10"]),
        ([0, -4, 70_000, None, float("nan")], [-4, 0, 70_000], ["-4", "0", "70000"]),
        (["1.1", "1.2", "2"], [1, 2, 3], ["1.1", "1.2", "2"]),
    ],
)
def test_labels_become_a_legend(labels, codes, names):
    legend, _ = encode_labels(labels, {}, "", Job())
    assert (legend.codes, legend.names) == (codes, names)


@pytest.mark.parametrize(
    ("codes", "kind", "nodata"),
    [
        ([0, 9, 253], "Byte", 255),
        ([1, 2, 254], "UInt16", 65535),
        ([-3, 0, 5], "Int16", 32767),
        ([1, 2, 70_000], "Int32", 2**31 - 1),
    ],
)
def test_codes_are_kept_in_the_smallest_type(scene, codes, kind, nodata):
    labels = write_vector("t.gpkg", [(wkt, codes[code - 1]) for wkt, _, code in scene.rows])
    assert (classified(scene.image, labels) == np.array(codes)[scene.nearest_mean() - 1]).all()
    band = info("map.tif")["bands"][0]
    assert (band["type"], band["noDataValue"]) == (kind, nodata)


def test_a_name_field_names_the_codes_and_must_agree_with_them(scene):
    model = train(scene.image, scene.training, "code", name_field="class")
    assert [each[:2] for each in model.classes] == [(1, "forest"), (2, "urban"), (3, "water")]
    labels = write_vector(
        "t.gpkg", [*scene.rows, (point(1, 1), "wood", 1)], fields=("class", "code")
    )
    with pytest.raises(
        InputError, match="1 is 'forest' in features 1, 2; 1 is 'wood' in features 7"
    ):
        train(scene.image, labels, "code", name_field="class")


@given(st.lists(st.sampled_from(["water", "Forest", "deep_water", "1", "x"]), max_size=30))
def test_every_class_gets_its_own_colour(names):
    assert len(set(colour_for(names))) == len(names)


@pytest.mark.parametrize(
    ("classes", "background", "dtype", "nodata", "options", "expected"),
    [
        ([1, 2, 3], 255, "u1", 255, {}, [1, 2, 3]),
        ([1, 2, 3], 0, "u1", None, {}, [1, 2, 3]),
        ([1, 2, 3], 0, "f4", -9999, {}, [1, 2, 3]),
        ([0, 1, 2], 255, "u1", None, {}, [0, 1, 2]),
        ([85, 170, 255], 0, "u1", None, {}, [85, 170, 255]),
        ([0, 1, 2], -1, "i2", None, {}, [0, 1, 2]),
        ([0, 1, 2], np.nan, "f4", None, {}, [0, 1, 2]),
        ([1, 1, 0], 0, "u1", None, {}, [0, 1]),
        ([1, 2, 3], 0, "u1", None, {"unlabelled": -1}, [0, 1, 2, 3]),
        ([0, 1, 2], 99, "u1", None, {"unlabelled": 99}, [0, 1, 2]),
        ([-100, 5, 100], 0, "i1", None, {}, [-100, 5, 100]),
    ],
)
def test_label_rasters_are_read_as_meant(
    scene, classes, background, dtype, nodata, options, expected
):
    values = np.where(scene.trained, np.array(classes)[scene.truth - 1], background).astype(dtype)
    counts = pixel_counts(scene, write_raster("t.tif", values, NoDataValue=nodata), **options)
    assert counts == {str(code): (values == code).sum() for code in expected}


def test_a_label_raster_on_another_grid_with_names(scene):
    fine = np.pad(scene.truth * scene.trained, 4).repeat(3, 0).repeat(3, 1)
    transform = (WEST - 40, 10 / 3, 0, NORTH + 40, 0, -10 / 3)
    labels = write_raster("t.tif", fine, transform, CategoryNames=("", *scene.names))
    assert pixel_counts(scene, labels) == dict.fromkeys(scene.names, 160)


def test_one_signature_for_each_polygon(scene):
    rows = [(box(5, 5, 9, 9), "mixed"), (box(65, 5, 9, 9), "mixed"), (box(35, 5, 9, 9), "urban")]
    means = [scene.values[:, 5:14, col : col + 9].mean(axis=(1, 2)) for col in (5, 65, 35)]
    nearest = np.argmin([((scene.values.T - mean) ** 2).sum(axis=2).T for mean in means], axis=0)
    result = classified(scene.image, write_vector("t.gpkg", rows), per_polygon=True)
    assert (result == np.array([1, 1, 2])[nearest]).all()


def test_statistics_use_every_pixel_while_the_sample_stays_bounded(scene, log, monkeypatch):
    monkeypatch.setattr(samples, "MAX_PIXELS", 600)
    monkeypatch.setattr(samples, "BATCH_VALUES", 100)
    values, truth = np.tile(scene.values, (5, 5)), np.tile(scene.truth, (5, 5))
    truth[0, :3] = 4
    image, labels = write_raster("a.tif", values), write_raster("t.tif", truth)
    means = train(image, labels, method="minimumdistance")._trained.classifier.arrays["signatures"]
    np.testing.assert_allclose(means, [values[:, truth == k].mean(axis=1) for k in (1, 2, 3, 4)])
    kept = train(image, labels, method="nearestneighbors", job=log.job)._trained.classifier.arrays
    counts = np.bincount(kept["classes"])
    assert (
        counts[3] == 3 and abs(counts[:3] - 200).max() < 40 and "seeded sample of 603" in log.text
    )


def test_a_table_of_points(scene):
    lines = [
        "Class;X;Y",
        *(f"{scene.names[c // 30]};{WEST + 10 * c + 5},5;{NORTH - 5}" for c in range(90)),
    ]
    Path("t.csv").write_text("\ufeff" + "\r\n".join(lines), encoding="utf-8")
    assert pixel_counts(scene, "t.csv") == dict.fromkeys(scene.names, 30)


@pytest.mark.parametrize(
    ("rows", "crs", "field", "message"),
    [
        ([(point(1, 1), 1)], UTM, "kind", "no field 'kind'. Its fields are: class"),
        ([(point(1, 1), 1)], UTM, None, "needs a class field"),
        ([], UTM, "class", "has no features"),
        ([(point(1, 1), None)], UTM, "class", "every value is empty"),
        ([(point(1, 1), 0.25), (point(2, 2), 1.0)], UTM, "class", "field 'class' .* measurements"),
        ([(point(n, 1), n) for n in range(40)], UTM, "class", "field 'class' .* looks like an id"),
        ([(point(1, 1), 1), (point(2, 2), 2)], 4326, "class", "has the right CRS"),
        ([(point(1, 1), 1), (point(2, 2), 2**40)], UTM, "class", "the limit is"),
    ],
)
def test_unusable_features_are_named(scene, rows, crs, field, message):
    with pytest.raises(InputError, match=message):
        train(scene.image, write_vector("t.gpkg", rows, crs), field)


def test_unusable_label_rasters_are_named(scene):
    for values, message in [
        (scene.values, "has 4 bands"),
        (scene.truth / 7, "holds measurements"),
        (np.arange(5400, dtype="u2").reshape(60, 90), "looks like an image"),
        (scene.truth * 0, "no labelled pixels"),
    ]:
        with pytest.raises(InputError, match=message):
            train(scene.image, write_raster("t.tif", values))


@pytest.mark.parametrize("seed", range(3))
def test_thin_polygons_cover_the_same_pixels_together_as_alone(seed):
    random = np.random.default_rng(seed)
    grid = Grid(300, 20, TRANSFORM, crs_of(32633).ExportToWkt())
    places = random.uniform((240, -2, 0.1, 0.1), (302, 20, 3, 3), (80, 4))
    features = read_features(write_vector("thin.gpkg", [(box(*each), 1) for each in places]))

    def covered(wanted, at):
        footprints = Footprints(features, grid, wanted)
        parts = footprints.parts_in(grid.whole)
        return footprints.burn(grid.whole, parts[footprints.owners(parts) == at]).tolist()

    assert all(covered(range(80), at) == covered([at], at) for at in range(0, 80, 3))


def labelled_as(scene, *labels):
    return write_vector("t.gpkg", [(row[0], label) for row, label in zip(scene.rows, labels)])


@pytest.mark.parametrize("word", ["check later", "20?", "2O"])
def test_a_word_that_would_renumber_the_codes_is_refused(scene, word):
    labels = labelled_as(scene, "10", "10", "20", word, "30", "30")
    with pytest.raises(InputError, match=f"codes, but also text: {re.escape(word)}"):
        classified(scene.image, labels)


def test_a_word_that_leaves_the_codes_alone_is_a_class(scene):
    labels = labelled_as(scene, "1", "1", "2", "2", "water", "water")
    assert (classified(scene.image, labels) == scene.nearest_mean()).all()
