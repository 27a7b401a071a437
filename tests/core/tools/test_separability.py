"""The verdict on a pair of classes holds for samples that were not trained on."""

import numpy as np
import pytest
from helpers import box, read_rows, write_raster, write_vector
from scipy.stats import norm


def pairs(run, **given):
    run("inspecttraining", **given, OUTPUT_SEPARABILITY="pairs.gpkg", OUTPUT_REPORT="r.html")
    return read_rows("pairs.gpkg")


def simulated(gap, bands=3, between_fields=0.0, fields=6):
    """Two classes, `gap` deviations apart in the first band, each a row of square fields."""
    random = np.random.default_rng(0)
    values = random.normal(100, 1, (bands, 20, 20 * fields))
    values += random.normal(0, between_fields, (bands, 2, fields)).repeat(10, 1).repeat(20, 2)
    values[0, 10:] += gap
    rows = [(box(20 * at, 10 * k, 16, 8), "ab"[k]) for at in range(fields) for k in (0, 1)]
    image, training = write_raster("image.tif", values), write_vector("training.gpkg", rows)
    return {"INPUT": image, "TRAINING": training, "CLASS_FIELD": "class"}


@pytest.mark.parametrize(
    ("gap", "verdict"), [(1, "will be confused"), (3.2, "some overlap"), (8, "distinct")]
)
def test_the_error_is_that_of_two_normal_classes(run, gap, verdict):
    (pair,) = pairs(run, **simulated(gap))
    assert pair["held_out_error"] == pytest.approx(norm.cdf(-gap / 2), abs=0.025)
    assert pair["verdict"] == verdict


def test_classes_that_differ_only_as_their_fields_do_are_not_distinct(run):
    (pair,) = pairs(run, **simulated(0, bands=30, between_fields=5))
    assert pair["jeffries_matusita"] > 1.99 and pair["verdict"] == "will be confused"


def test_one_sample_a_class_proves_little(run):
    assert pairs(run, **simulated(8, fields=1))[0]["verdict"] == "distinct so far"


def test_potsdam_is_not_called_distinct_but_the_amazons_water_is(run, data):
    folder = data / "enmap-potsdam"
    image, labels = folder / "enmap_potsdam_mosaic.tif", folder / "enmap_landcover_unstyled.tif"
    found = pairs(run, INPUT=image, TRAINING_RASTER=labels)
    assert sum(pair["verdict"] == "will be confused" for pair in found) >= 3
    folder = data / "rstoolbox-amazon" / "sentinel2"
    polygons = folder / "training_polygons.gpkg"
    found = pairs(run, INPUT=folder / "sen2.tif", TRAINING=polygons, CLASS_FIELD="class")
    assert {"first": "forest", "second": "water", "verdict": "distinct"} in [
        {key: pair[key] for key in ("first", "second", "verdict")} for pair in found
    ]
