"""A map of groups answers to its classes' names and codes in every tool that follows."""

import json

import pytest
from helpers import box, info, read_raster, write_vector

from spectracover.api import assess, class_cover, edit_map, reclassify, train

GROUPS = {"forest": "Land", "urban": "Land", "water": "Sea"}


@pytest.fixture
def grouped(scene):
    rows = [(wkt, name, GROUPS[name]) for wkt, name, _ in scene.rows]
    samples = write_vector("samples.gpkg", rows, fields=("class", "group"))
    train(scene.image, samples, "class", group_field="group").classify(scene.image, "map.tif")
    return read_raster("map.tif")


def aliases(path):
    return json.loads(info(path)["metadata"][""]["SPECTRACOVER"]).get("aliases", {})


def test_corrections_and_cover_take_the_name_of_a_groups_class(grouped):
    expected = grouped
    class_cover("map.tif", classes="water", output="cover.tif")
    assert read_raster("cover.tif").shape == (6, 9)
    assert read_raster("cover.tif").mean() == pytest.approx((expected == 2).mean())
    edits = write_vector("edits.gpkg", [(box(0, 0, 9, 9), "water", "urban")], fields=("to", "from"))
    edit_map("map.tif", edits, "to", from_field="from", output="edited.tif")
    expected[:9, :9] = 2
    assert (read_raster("edited.tif") == expected).all()


def test_renaming_keeps_the_accuracy_and_merging_claims_no_names(grouped, scene):
    reclassify("map.tif", {"Land": "Dry"}, "renamed.tif")
    before, after = (assess(each, scene.reference, "class") for each in ("map.tif", "renamed.tif"))
    assert after.overall_accuracy == before.overall_accuracy > 0.7
    assert aliases("renamed.tif") == {
        "forest": "Dry",
        "urban": "Dry",
        "Land": "Dry",
        "water": "Sea",
    }
    reclassify("map.tif", {"Land": "Sea"}, "merged.tif")
    assert aliases("merged.tif") == {"water": "Sea"}


def test_the_codes_of_a_groups_classes_go_to_no_other_class(scene):
    rows = [(wkt, code, "Sea" if code > 1 else "Land") for wkt, _, code in scene.rows]
    samples = write_vector("samples.gpkg", rows, fields=("code", "group"))
    train(scene.image, samples, "code", group_field="group").classify(scene.image, "map.tif")
    assert aliases("map.tif") == {"1": "Land", "2": "Sea", "3": "Sea"}
    edits = write_vector("edits.gpkg", [(box(0, 0, 9, 9), "Quarry")])
    edit_map("map.tif", edits, "class", output="edited.tif")
    assert read_raster("edited.tif")[0, 0] == 4
    reclassify("map.tif", {1: 2, 2: 1}, "swapped.tif")
    assert aliases("swapped.tif") == {}
