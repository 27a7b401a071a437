"""Change between finished maps."""

from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, gdal_errors, read_raster, read_rows
from osgeo import ogr
from thematic_helpers import names_in, write_map, zone_hectares

from spectracover.core import language
from spectracover.core.errors import InputError
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.tools.dates import in_date_order

NAMES = {1: "Forest", 2: "=Crops", 3: "<b>Town</b>"}
TABLES = {"OUTPUT_TRANSITIONS": "transitions.gpkg", "OUTPUT_CLASSES": "classes.gpkg"}


def transitions(period=None):
    rows = [row for row in read_rows("transitions.gpkg") if period in (None, row["period"])]
    return {(row["from_class"], row["to_class"]): row["pixels"] for row in rows}


def test_three_dates_are_compared_by_name_on_their_common_footprint(run):
    random = np.random.default_rng(0)
    maps = random.choice([1, 2, 3, 4, 255], (3, 40, 50), p=[0.5, 0.3, 0.1, 0.05, 0.05])
    names, recoded = {**NAMES, 4: "Unclassified"}, np.array([0, 7, 1, 2, 0, *[255] * 251])
    finer = recoded[maps[2]].repeat(2, axis=0).repeat(2, axis=1)[:, 10:]
    paths = [
        write_map("lc_2000.tif", maps[0], names),
        write_map("lc_2004.tif", maps[1], names),
        write_map(
            "lc_2010.tif",
            finer,
            {0: "Unclassified", 7: "forest", 1: NAMES[2], 2: NAMES[3]},
            (WEST + 50, 5, 0, NORTH, 0, -5),
        ),
    ]
    maps[2, :, :5] = 255
    outputs = {"OUTPUT": "change.tif", "OUTPUT_MATRIX": "m.csv", "OUTPUT_REPORT": "change.html"}
    results = run("landcoverchange", INPUTS=paths, **outputs, **TABLES)
    worst = maps.max(axis=0)
    common = worst < 4
    expected = np.select([common, worst == 4], [10 * maps[0] + maps[2], 254], 255)
    assert (read_raster("change.tif") == expected).all()
    legend = names_in("change.tif")
    assert (legend[11], legend[12]) == ("Forest unchanged", "Forest to =Crops")
    for period, a, b in (("2000 to 2010", 0, 2), ("2000 to 2004", 0, 1), ("2004 to 2010", 1, 2)):
        assert transitions(period) == {
            (NAMES[i], NAMES[j]): (common & (maps[a] == i) & (maps[b] == j)).sum()
            for i in NAMES
            for j in NAMES
        }
    was, now = (common & (maps[at] == 1) for at in (0, 2))
    forest = read_rows("classes.gpkg")[0]
    assert [
        forest[name] for name in ("gain_ha", "loss_ha", "ha_a_year", "pct_a_year")
    ] == pytest.approx(
        [
            (now & ~was).sum() / 100,
            (was & ~now).sum() / 100,
            (now.sum() - was.sum()) / 1000,
            100 * ((now.sum() / was.sum()) ** 0.1 - 1),
        ]
    )
    assert results["CHANGED_HECTARES"] == pytest.approx((common & (maps[0] != maps[2])).sum() / 100)
    assert "\n'=Crops," in Path("m.csv").read_text(encoding="utf-8")
    assert "<b>Town" not in Path("change.html").read_text(encoding="utf-8")


def test_transitions_are_true_ground_areas(run):
    degrees = (0, 0.1, 0, 70, 0, -0.1)
    after = np.repeat([2, 1], 100 * 10).reshape(200, 10)
    paths = [write_map(f"{n}.tif", m, None, degrees, 4326) for n, m in enumerate([after**0, after])]
    run("landcoverchange", INPUTS=paths, OUTPUT="change.tif", OUTPUT_REPORT="r.html", **TABLES)
    assert [row["hectares"] for row in read_rows("transitions.gpkg")] == pytest.approx(
        [zone_hectares(50, 60, 1), zone_hectares(60, 70, 1)], rel=1e-5
    )
    assert [row["pct_a_year"] for row in read_rows("classes.gpkg")] == [None, None]


def test_a_code_that_is_reused_for_another_class_is_change(run):
    paths = [
        write_map("a.tif", [[1, 2, 2]], {1: "Forest", 2: "Crops"}),
        write_map("b.tif", [[1, 1, 2]], {1: "Forest", 2: "Town"}),
    ]
    run("landcoverchange", INPUTS=paths, OUTPUT="change.tif", **TABLES)
    assert set(transitions()) == {("Forest", "Forest"), ("Crops", "Forest"), ("Crops", "Town")}
    assert len(names_in("change.tif")) == 3


def test_large_codes_and_maps_without_georeferencing(run):
    paths = [write_map(f"{n}.tif", [[0, 200, n]], transform=None) for n in (0, 200)]
    run("landcoverchange", INPUTS=paths, OUTPUT="change.tif", OUTPUT_REPORT="r.html", **TABLES)
    assert read_raster("change.tif").tolist() == [[0, 200200, 200]]
    assert read_rows("classes.gpkg")[1]["gain_px"] == 1


def test_very_many_transitions_and_dates_as_a_list(run):
    maps = np.random.default_rng(0).integers(0, 40, (2, 70, 70))
    paths = [write_map(f"{at}.tif", each) for at, each in enumerate(maps)]
    outputs = {"OUTPUT": "change.tif", "OUTPUT_REPORT": "r.html"}
    run("landcoverchange", INPUTS=paths, DATES=[1990, 2000], **outputs)
    assert (read_raster("change.tif") == 100 * maps[0] + maps[1]).all()
    assert "1990 to 2000" in Path("r.html").read_text(encoding="utf-8")


def test_the_change_map_gives_areas_adjusted_for_error(run):
    random = np.random.default_rng(1)
    before = np.tile(np.repeat([1, 2], 100), (200, 1))
    after = np.where(np.arange(200) < 10, 2, before)
    noisy = [np.where(random.random(m.shape) < 0.05, 3 - m, m) for m in (before, after)]
    names = {1: "Forest", 2: "Crops"}
    paths = [write_map(f"{at}.tif", each, names) for at, each in enumerate(noisy)]
    change = run("landcoverchange", INPUTS=paths, OUTPUT="change.tif")["OUTPUT"]
    run("samplingdesign", INPUT=change, SAMPLE_SIZE=600, OUTPUT="points.gpkg")
    with gdal_errors(), ogr.Open("points.gpkg", update=True) as dataset:
        layer = dataset.GetLayer()
        layer.StartTransaction()
        for feature in list(layer):
            col = int((feature.geometry().GetX() - WEST) // 10)
            feature["reference"] = names_in(change)[10 * before[0, col] + after[0, col]]
            layer.SetFeature(feature)
        layer.CommitTransaction()
    reference = {"REFERENCE": Path("points.gpkg"), "REFERENCE_FIELD": "reference"}
    run("accuracyassessment", INPUT=change, **reference, OUTPUT_CLASSES="adjusted.gpkg")
    loss = next(row for row in read_rows("adjusted.gpkg") if row["name"] == "Forest to Crops")
    assert loss["hectares"] == pytest.approx(20, abs=3 * loss["hectares_se"])
    assert loss["hectares_high"] < loss["mapped_hectares"]


@pytest.mark.parametrize(
    ("maps", "message"),
    [([[1, 2]], "from 2 to"), ([[1, 255], [255, 1]], "No pixel has a class on every date")],
)
def test_unusable_maps_are_refused(run, maps, message):
    paths = [write_map(f"{at}.tif", [row]) for at, row in enumerate(maps)]
    with pytest.raises(Exception, match=message):
        run("landcoverchange", INPUTS=paths, OUTPUT="change.tif")
    assert not Path("change.tif").exists()


def map_dates(names, typed, job):
    bands = read_bands(write_map("map.tif", np.array([[1, 2]]), NAMES)) * len(names)
    return [each.date for each in in_date_order(bands, names, typed, job)]


@pytest.mark.parametrize(
    ("names", "typed", "years"),
    [
        (["a", "b"], "2000,2010", 10),
        (["a", "b"], "2020-01-01; 2020-07-02", 0.5),
        (["S2_20190701.tif", "S2_20210701.tif"], "", 2),
        (["map_2000_10m.tif", "map_2003.tif"], "", 3),
        (["map2010.tif", "map2000.tif"], "", 10),
        (["tile_120001.tif", "tile_120002.tif"], "", np.nan),
    ],
)
def test_dates(log, names, typed, years):
    first, last = map_dates(names, typed, log.job)
    assert last.year - first.year == pytest.approx(years, abs=0.01, nan_ok=True)


@pytest.mark.parametrize("typed", ["2000", "2010 2010", "1/2/2000 1/2/2001", "2000 2001-13-01"])
def test_unusable_dates_are_refused(log, typed):
    with pytest.raises(InputError, match="dates"):
        map_dates(["a", "b"], typed, log.job)


def test_the_report_is_translated_and_the_stored_names_are_not(run, monkeypatch):
    paths = [
        write_map(f"{year}.tif", np.array([[1, year % 2 + 1]]), NAMES) for year in (2000, 2001)
    ]
    monkeypatch.setattr(language, "_translator", lambda text: text.replace(" to ", " hasta "))
    run("landcoverchange", INPUTS=paths, OUTPUT="change.tif", OUTPUT_REPORT="r.html", **TABLES)
    assert "2000 hasta 2001" in Path("r.html").read_text(encoding="utf-8")
    assert names_in("change.tif")[12] == "Forest to =Crops" and transitions("2000 to 2001")
