"""Merging and recoding classes, and codes that share a name."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import classified, info, read_raster, read_rows, write_raster, write_vector
from hypothesis import given
from hypothesis import strategies as st
from thematic_helpers import names_in, write_map

from spectracover import api
from spectracover.api import InputError, Job
from spectracover.core.legend import to_rgb

NAMES = {10: "Tree cover", 30: "Grassland", 40: "Cropland", 80: "Water"}
CODES = np.random.default_rng(0).choice([*NAMES, 255], (40, 50))
PAIRS = [("tree cover", "nature"), (30, "Nature"), ("Water", "nodata")]


@pytest.fixture
def cover():
    return str(write_map("cover.tif", CODES, NAMES))


def named(path):
    names = names_in(path)
    return np.vectorize(lambda code: names.get(code, ""))(read_raster(path))


def colours(path):
    entries = info(path)["bands"][0]["colorTable"]["entries"]
    return {name: tuple(entries[code][:3]) for code, name in names_in(path).items()}


def record(path):
    return json.loads(info(path)["metadata"][""]["SPECTRACOVER"])


def check_pairs(path):
    expected = np.select([np.isin(CODES, [10, 30]), CODES == 40], [10, 40], 255)
    assert (read_raster(path) == expected).all()
    assert names_in(path) == {10: "nature", 40: "Cropland"}


def table_files():
    text = "Legend\n\nFrom;To\n" + "".join(f"{a};{b}\n" for a, b in PAIRS)
    Path("a, b.csv").write_text(text, encoding="utf-8-sig")
    rows = [(None, str(a), b) for a, b in PAIRS]
    return Path("a, b.csv").absolute(), write_vector("table.gpkg", rows, fields=("from", "to"))


def test_a_script_gives_the_table_in_any_form(cover):
    pandas = pytest.importorskip("pandas")
    flat = [cell for pair in PAIRS for cell in pair]
    frame = pandas.DataFrame(PAIRS, columns=["from", "to"])
    forms = [PAIRS, flat, np.array(PAIRS), dict(PAIRS) | {"Water": None}, *table_files()]
    for table in (*forms, frame, frame.set_index("from")["to"]):
        check_pairs(api.reclassify(cover, table, "out.tif").output)


def test_processing_takes_a_list_a_text_a_path_or_a_layer(run, cover):
    from qgis.core import QgsProcessingFeatureSourceDefinition, QgsProject, QgsVectorLayer

    csv, package = table_files()
    layer = QgsProject.instance().addMapLayer(QgsVectorLayer(str(package), "my, table"))
    flat = [cell for pair in PAIRS for cell in pair]
    stored = [
        csv,
        package,
        f"{package}|layername=table",
        "table.gpkg",
        QgsVectorLayer(str(package)),
    ]
    loaded = [layer, layer.id(), layer.name(), QgsProcessingFeatureSourceDefinition(layer.id())]
    for table in (flat, [*flat, "", None], ",".join(map(str, flat)), dict(PAIRS), *stored, *loaded):
        check_pairs(run("reclassify", INPUT=cover, CLASS_TABLE=table, OUTPUT="out.tif")["OUTPUT"])
    with pytest.raises(Exception, match="does not say what 'Water' becomes"):
        run("reclassify", INPUT=cover, CLASS_TABLE=["Water", None], OUTPUT="out.tif")


def test_the_table_is_typed_in_the_dialog(run, cover, scene):
    from qgis.core import QgsApplication, QgsProcessingContext
    from qgis.gui import QgsGui, QgsProcessingGui

    algorithm = QgsApplication.processingRegistry().algorithmById("spectracover:reclassify")
    wrapper = QgsGui.processingGuiRegistry().createParameterWidgetWrapper(
        algorithm.parameterDefinition("CLASS_TABLE"), QgsProcessingGui.WidgetType.Standard
    )
    widget = wrapper.createWrappedWidget(context := QgsProcessingContext())
    classified(scene.image, scene.training)
    reference = {"REFERENCE": scene.reference, "REFERENCE_FIELD": "class"}
    for blank in (wrapper.parameterValue(), [""], [None], ["", ""]):
        found = run("accuracyassessment", INPUT=Path("map.tif"), **reference, CLASS_TABLE=blank)
        assert found["SAMPLE_COUNT"] == 90
    wrapper.setParameterValue([str(cell) for pair in PAIRS for cell in pair], context)
    run("reclassify", INPUT=cover, CLASS_TABLE=wrapper.parameterValue(), OUTPUT="out.tif")
    check_pairs("out.tif")
    widget.deleteLater()


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ({"Grassland": "Cropland"}, ["Tree cover", "Cropland", "Cropland", "Water"]),
        ({30: 40}, ["Tree cover", "Cropland", "Cropland", "Water"]),
        ({10: 80, 80: 10}, ["Tree cover", "Grassland", "Cropland", "Water"]),
        ({10: "Water", 80: "Tree cover"}, ["Water", "Grassland", "Cropland", "Tree cover"]),
        ({10: 1, 30: "Tree cover"}, ["Tree cover", "Tree cover", "Cropland", "Water"]),
        ({40: "1=crop", "*": "2 = rest"}, ["rest", "rest", "crop", "rest"]),
        ({"*land": 7, 80: 10, 10: "wood"}, ["wood", "7", "7", "Water"]),
        ({80: "unclassified"}, ["Tree cover", "Grassland", "Cropland", "Unclassified"]),
    ],
)
def test_names_follow_the_classes(cover, table, names):
    found = named(api.reclassify(cover, table, "out.tif").output)
    assert [set(found[CODES == code]) for code in NAMES] == [{name} for name in names]


@given(st.dictionaries(st.sampled_from([*NAMES]), st.integers(-5, 70_000), min_size=1))
def test_codes_become_those_of_the_table_in_any_windows(table):
    api.reclassify(
        write_map("cover.tif", CODES, NAMES), table, "out.tif", job=Job(window_pixels=300)
    )
    nodata = info("out.tif")["bands"][0]["noDataValue"]
    expected = np.vectorize(lambda code: table.get(code, nodata if code == 255 else code))(CODES)
    assert (read_raster("out.tif") == expected).all()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([(10, "a"), ("Tree cover", "b")], "'Tree cover' becomes both 'a'"),
        ({"Gr*": "a", "*land": "b"}, "contradicts itself"),
        ({"Forest": 1}, "lists 'Forest'.*Tree cover \\(10\\)"),
        ({11: 1, "*": 2}, "lists '11'"),
        ({10: "1=a", 30: "1=b"}, "code 1 to both"),
        ([10, 1, 30], "one has: 30"),
        ({10: 1.5}, "cannot be a class code"),
        ({"*": "nodata"}, "leaves no class"),
        ([], "empty"),
    ],
)
def test_a_faulty_table_is_refused(cover, table, message):
    with pytest.raises(InputError, match=message):
        api.reclassify(cover, table, "out.tif")
    assert not Path("out.tif").exists()


def test_a_table_for_a_whole_legend_serves_a_part_of_the_map(log):
    path = write_map("bare_2020.tif", CODES)
    api.reclassify(path, {code: code // 50 for code in range(10, 101, 10)}, "out.tif", job=log.job)
    assert (read_raster("out.tif") == np.where(CODES == 255, 255, CODES // 50)).all()
    assert "do not occur here: 20, 50" in log.text and record("out.tif")["date"] == "2020"


def test_another_programs_unclassified_keeps_its_code_and_meaning():
    path = write_map("envi.tif", [[0, 1, 2, 3]], {0: "Unclassified", 1: "a", 2: "b", 3: "c"})
    api.reclassify(path, {"c": "c", "*": "a"}, "out.tif")
    assert read_raster("out.tif").tolist() == [[0, 1, 1, 3]]
    assert [row["name"] for row in api.class_areas("out.tif").output] == ["a", "c", "Unclassified"]


def test_the_record_and_the_colours_are_kept(scene):
    classified(scene.image, scene.training)
    api.reclassify("map.tif", {"urban": "land", "forest": "land"}, "out.tif")
    after = record("out.tif")
    assert [row["to"] for row in after.pop("recoded")[0]["classes"]] == ["land", "land"]
    assert after == record("map.tif") and colours("out.tif")["water"] == colours("map.tif")["water"]
    table = {"forest": "land", "urban": "land"}
    assert api.assess("out.tif", scene.training, "class", class_table=table).training_overlap == 1


def test_transitions_become_loss_gain_and_stable_and_loss_is_never_green():
    names = dict(enumerate(["Forest", "Pasture", "Shrub", "Wetland", "Water"], 1))
    before, after = np.random.default_rng(1).integers(1, 6, (2, 30, 30))
    after[(before == 5) & (after == 1)] = 5  # a transition that does not occur
    maps = [write_map(f"{y}.tif", each, names) for y, each in ((2000, before), (2010, after))]
    api.land_cover_change(maps, "change.tif")
    table = {"Forest to *": "forest loss", "* to Forest": "forest gain", "*": "stable"}
    api.reclassify("change.tif", table | {"Water to Forest": "forest gain"}, "out.tif")
    lost, gained = (before == 1) & (after != 1), (before != 1) & (after == 1)
    assert (named("out.tif") == np.select([lost, gained], [*table.values()][:2], "stable")).all()
    shown = colours("change.tif") | colours("out.tif")
    losses = [rgb for name, rgb in shown.items() if name.startswith(("Forest to", "forest loss"))]
    assert len(set(losses[:4])) == 4 and all(red > 1.5 * green for red, green, _ in losses)
    assert shown["stable"] == to_rgb("#c4c4c4")


def test_codes_that_share_a_name_are_one_class_in_every_tool():
    codes = np.random.default_rng(2).integers(1, 4, (60, 60))
    names = {1: "forest", 2: "water", 3: "Forest "}
    split = write_map("split.tif", codes, names)
    joined = write_map("joined.tif", np.where(codes == 3, 1, codes), {1: "forest", 2: "water"})
    truth = write_raster("truth.tif", np.uint8(codes.T % 2 + 1), crs=3035)

    def results(path):
        api.sampling_design(path, "points.gpkg", sample_size=40)
        return [
            [row | {"hectares": round(row["hectares"], 9)} for row in api.class_areas(path).output],
            read_rows("points.gpkg"),
            api.assess(path, truth).counts.tolist(),
            read_raster(api.class_cover(path, "cover.tif", classes="1").output).tolist(),
            named(api.smooth_map(path, "smooth.tif", radius=1, min_size=5).output).tolist(),
            read_raster(api.land_cover_change([path, joined], "change.tif").output).tolist(),
        ]

    assert results(split) == results(joined)
    assert names_in(api.reclassify(split, {3: "shrub"}, "out.tif").output)[1] == "forest"
