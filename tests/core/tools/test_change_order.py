"""Change runs forwards in time, in whatever order the maps are given."""

from pathlib import Path

import numpy as np
import pytest
from helpers import read_rows, write_raster
from thematic_helpers import write_map

core = pytest.importorskip("qgis.core")
NAMES = {1: "Forest", 2: "Crops"}


def layers(names=("before", "after"), files=("a/OUTPUT.tif", "b/OUTPUT.tif")):
    """Three pixels of forest are cleared."""
    for file in files:
        Path(file).parent.mkdir(exist_ok=True)
    codes = np.array([[[1, 1, 1, 1, 2]], [[1, 2, 2, 2, 2]]])
    paths = [write_map(file, each, NAMES) for file, each in zip(files, codes)]
    return [core.QgsRasterLayer(str(path), name) for path, name in zip(paths, names)]


def changes(run, maps, **more):
    outputs = {"OUTPUT": "c.tif", "OUTPUT_TRANSITIONS": "t.gpkg", "OUTPUT_REPORT": "r.html"}
    run("landcoverchange", INPUTS=maps, **outputs, **more)
    rows = [row for row in read_rows("t.gpkg") if row["from_class"] != row["to_class"]]
    return [(row["period"], row["from_class"], row["pixels"]) for row in rows]


@pytest.mark.parametrize(
    ("names", "files", "typed"),
    [
        (("Old 2000", "New 2010"), ("a/OUTPUT.tif", "b/OUTPUT.tif"), ""),
        (("old", "new"), ("z_2000.tif", "a_2010.tif"), ""),
        (("old", "new"), ("a.tif", "b.tif"), "2010, 2000"),
        (("Old 2000", "New 2010"), ("a.tif", "b.tif"), "2000, 2010"),  # typed as they were meant
        (("Tile 2100", "Tile 1900"), ("a.tif", "b.tif"), "2010, 2000"),
    ],
)
def test_maps_given_backwards_are_put_in_order(run, names, files, typed):
    assert changes(run, layers(names, files)[::-1], DATES=typed) == [("2000 to 2010", "Forest", 3)]
    page = Path("r.html").read_text("utf-8")
    assert f"From <b>{names[0]} (2000)</b> to <b>{names[1]} (2010)</b>" in page


def test_maps_without_dates_go_by_their_layers_names(run):
    assert changes(run, layers(("<i>old", "new"))) == [("<i>old to new", "Forest", 3)]
    assert "<i>old" not in Path("r.html").read_text("utf-8")


def test_some_dates_that_run_backwards_are_refused(run):
    maps = layers(("2000", "2010"))
    with pytest.raises(core.QgsProcessingException, match=r"2010 \(2010\), other \(\?\), 2000"):
        changes(run, [maps[1], core.QgsRasterLayer(maps[0].source(), "other"), maps[0]])


def test_maps_have_the_date_of_their_imagery(run, scene):
    for name, day in (("late.tif", "20210705"), ("early.tif", "20190612")):
        image = write_raster("image.tif", scene.values, Metadata={"DATE": day})
        run("minimumdistance", **scene.parameters | {"INPUT": image}, OUTPUT=name)
    changes(run, ["late.tif", "early.tif"])
    assert {row["period"] for row in read_rows("t.gpkg")} == {"2019-06-12 to 2021-07-05"}


@pytest.mark.parametrize(
    ("early", "late", "period"),
    [
        ("nlcd_2001_land_cover_l48_20210604", "nlcd_2019_land_cover_l48_20210604", "2001 to 2019"),
        ("U2018_CLC2012_V2020_20u1", "U2018_CLC2018_V2020_20u1", "2012 to 2018"),
        ("lc-2010-30m", "lc-2020-10m", "2010 to 2020"),
        ("lc_2010_epsg2154", "lc_2020_epsg2154", "2010 to 2020"),
        ("flood 30.03.2020", "flood 02.11.2020", "2020-03-30 to 2020-11-02"),
        ("March 2020", "lc_Aug2020", "2020-03 to 2020-08"),
    ],
)
def test_dates_are_told_from_other_numbers_in_names(run, early, late, period):
    maps = layers((early, late), (f"{early}.tif", f"{late}.tif"))
    assert changes(run, maps[::-1]) == [(period, "Forest", 3)]
