"""Assessing with a class table, and what the report says of a map's making."""

import json
import re
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from helpers import classified, gdal_errors, point, read_rows, write_raster, write_vector
from osgeo import gdal, ogr
from thematic_helpers import write_map

from spectracover import api
from spectracover.api import InputError

NAMES = {10: "Tree cover", 30: "Grassland", 40: "Cropland", 80: "Water"}
TABLE = {"Cropland": "crop", "*": "non-crop"}
RANDOM = np.random.default_rng(0)
CODES = RANDOM.choice([*NAMES], (80, 80), p=[0.6, 0.1, 0.25, 0.05])
IS_CROP = RANDOM.random(CODES.shape) < np.select([CODES == 40, CODES == 30], [0.8, 0.4], 0.03)
TRUTH = np.where(IS_CROP, "crop", "non-crop")
PLACES = [(col, row) for row in range(0, 80, 5) for col in range(0, 80, 5)]


@pytest.fixture
def cover():
    return write_map("cover.tif", CODES, NAMES)


def points(labels, places=PLACES):
    rows = [(point(col, row), labels[row, col].item()) for col, row in places]
    return write_vector("points.gpkg", rows, crs=3035)


def counts(mapped, truth):
    """Of two classes, the false one first."""
    rows, cols = np.transpose(PLACES)[::-1]
    return np.bincount(2 * mapped[rows, cols] + truth[rows, cols], minlength=4).reshape(2, 2)


@gdal_errors()
def labelled_sample(path):
    api.sampling_design(path, "sample.gpkg", sample_size=160, allocation="equal")
    places = []
    with ogr.Open("sample.gpkg", update=1) as dataset:
        for feature in list(layer := dataset.GetLayer()):
            x, y = feature.GetGeometryRef().GetPoint_2D()
            places.append((int(x - 500_000) // 10, int(5_000_000 - y) // 10))
            feature["reference"] = str(TRUTH[places[-1][::-1]])
            layer.SetFeature(feature)
    return places


def stehman(y, x, strata, finite):
    """Equations 27 and 28 of Stehman (2014): a ratio and its standard error."""
    groups = [(strata == code, (CODES == code).sum()) for code in NAMES]
    top, bottom = (sum(size * each[own].mean() for own, size in groups) for each in (y, x))
    ratio, variance = top / bottom, 0
    for own, size in groups:
        (yy, xy), (_, xx) = np.cov(y[own], x[own])
        spread = (yy + ratio**2 * xx - 2 * ratio * xy) / own.sum()
        variance += size**2 * (1 - finite * own.sum() / size) * spread
    return ratio, variance**0.5 / bottom


@pytest.mark.parametrize("stored", [True, False])
def test_strata_stay_the_classes_that_were_drawn_from(cover, stored):
    cols, rows = np.transpose(places := labelled_sample(cover))
    if stored:
        found = api.assess(cover, "sample.gpkg", "reference", class_table=TABLE)
    else:
        found = api.assess(
            cover, points(TRUTH, places), "class", class_table=TABLE, design="stratified"
        )
    strata, truth, every = CODES[rows, cols], IS_CROP[rows, cols], np.ones(160)
    mapped, crop = strata == 40, next(each for each in found.classes if each.name == "crop")
    expected = [
        (found.overall, mapped == truth, every),
        (crop.users, mapped & truth, mapped),
        (crop.producers, mapped & truth, truth),
        (crop.hectares.times(1 / 64), truth, every),
    ]
    for figure, y, x in expected:
        assert figure[:2] == pytest.approx(stehman(1.0 * y, 1.0 * x, strata, stored), rel=1e-4)
        assert figure.low < figure.value < figure.high
    assert found.counts.shape == (2, 2) and not found.warnings
    assert len(read_rows("sample.gpkg")) == found.sample_count


@pytest.mark.parametrize(
    ("labels", "table"),
    [
        (TRUTH, TABLE),
        (TRUTH, {10: "Non-Crop", 30: "non-crop", 40: "crop", 80: "non-crop", 95: "non-crop"}),
        (1 * IS_CROP, {40: 1, "*": 0}),
        (np.where(IS_CROP, 10, 40), {40: 10, "*": 40}),  # the reference's codes are its own
        (np.where(IS_CROP, "Cropland", "other"), {10: "other", 30: "other", 80: "other"}),
        (np.where(IS_CROP, 40, 10), {"Grassland": "Tree cover", "Water": "Tree cover"}),
        (np.where(IS_CROP, "Cropland", "Water"), {40: "crop", "*": "non-crop"}),  # both follow
        (np.where(IS_CROP, 40, np.where(CODES == 40, 10, CODES)), {40: "crop", "*": "non-crop"}),
        (np.where(IS_CROP, "crop", "None"), {40: "crop", "*": "None"}),
    ],
)
def test_classes_are_paired_by_name_or_code(cover, labels, table):
    found = api.assess(cover, points(labels), "class", class_table=table)
    assert found.counts.tolist() == counts(CODES == 40, IS_CROP).tolist()


def test_a_finer_reference_is_merged_to_the_maps_classes():
    coarse = write_map("coarse.tif", 2 - IS_CROP, {1: "crop", 2: "non-crop"})
    table = {1: "non-crop", 3: "non-crop", 4: "crop", 8: "non-crop"}
    found = api.assess(coarse, points(CODES // 10), "class", class_table=table)
    assert found.counts.tolist() == counts(~IS_CROP, CODES != 40).tolist()


def test_a_raster_whose_zero_is_paired_and_a_class_that_is_left_out(cover):
    truth = write_raster("truth.tif", np.uint8(np.where(CODES == 30, 2, IS_CROP)), crs=3035)
    found = api.assess(cover, truth, class_table={40: 1, 10: 0, 30: 2, "Water": "nodata"})
    right = np.select([CODES == 40, CODES == 10], [IS_CROP, ~IS_CROP], True)[CODES != 80]
    assert found.overall_accuracy == pytest.approx(right.mean())
    assert found.evidence.mapped.pixels.sum() == found.sample_count == len(right)


def test_one_table_serves_maps_with_different_legends(run):
    numbered = write_map("fine.tif", CODES // 10)
    own = write_map("own.tif", 2 - IS_CROP, {1: "crop", 2: "non-crop"})
    table = [1, "non-crop", 3, "non-crop", 4, "crop", 8, "non-crop"]
    reference = {"REFERENCE": points(TRUTH), "REFERENCE_FIELD": "class", "CLASS_TABLE": table}
    run("comparemaps", INPUTS=[numbered, own], **reference, OUTPUT_RANKING="ranks.gpkg")
    accuracies = [row["overall_accuracy"] for row in read_rows("ranks.gpkg")]
    assert accuracies == pytest.approx([1, counts(CODES == 40, IS_CROP).trace() / len(PLACES)])


def test_faults_of_a_pairing_are_named(cover):
    reference = points(TRUTH)
    with pytest.raises(InputError, match="lists 'Crops'"):
        api.assess(cover, reference, "class", class_table={"Crops": "crop"})
    with pytest.raises(InputError, match="pairs no class"):
        api.assess(cover, reference, "class", class_table={"*": "field"})
    found = api.assess(cover, reference, "class", class_table={40: "corp", "*": "non-crop"})
    assert any(each.endswith("is paired with: crop.") for each in found.warnings)
    found = api.assess(cover, reference, "class", class_table={40: "crop", 10: "non-crop"})
    assert any("only be wrong: Grassland, Water" in each for each in found.warnings)


def text_of(path):
    page = Path(path).read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(unescape(re.sub("<[^>]+>", " ", page)).split())


def test_probabilities_are_summed_and_the_report_shows_the_pairing(scene):
    api.maximum_likelihood(
        scene.image, "map.tif", training=scene.training, class_field="class", output_rules="p.tif"
    )
    table = {"forest": "<land>", "urban": "<land>"}
    apart, paired = (
        api.assess(
            "map.tif",
            scene.reference,
            "class",
            class_table=each,
            probabilities="p.tif",
            report="r.html",
        )
        for each in (None, table)
    )
    assert paired.probabilities.class_brier == pytest.approx(
        [apart.probabilities.class_brier[2]] * 2, rel=1e-4
    )
    assert '&lt;land&gt;</th><td class="text">forest, urban' in Path("r.html").read_text("utf-8")


def test_the_report_tells_the_maps_making_in_words(scene):
    classified(
        scene.image,
        scene.training,
        method="maximumlikelihood",
        priors="equal",
    )
    api.smooth_map("map.tif", "smooth.tif", radius=2, min_size=9)
    api.reclassify("smooth.tif", {"urban": "forest"}, "out.tif")
    with gdal_errors(), gdal.Open("out.tif", gdal.GA_Update) as dataset:
        record = json.loads(dataset.GetMetadataItem("SPECTRACOVER"))
        record["corrections"] = [{"layer": "fixes", "areas": 3, "pixels": 1200}]
        record["later_key"] = [{"nested": {"deep": [1, None, True]}}]
        dataset.SetMetadataItem("SPECTRACOVER", json.dumps(record))
    api.assess("out.tif", scene.reference, "class", report="one.html")
    api.compare(["map.tif", "out.tif"], scene.reference, "class", report="two.html")
    for text in map(text_of, ("one.html", "two.html")):
        methods = text.partition("Methods, to adapt")[2].partition("Record")[0]
        for fact in ("5 × 5", "fewer than 9", "urban became forest", "'fixes'", "1,200"):
            assert fact in methods
        assert not re.search(r"[{}\[\]]|\b(None(?! of)|True|False)\b|Q2|map units", text)
