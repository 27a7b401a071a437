"""Declared designs, zones and further intervals, against the figures of R's survey package."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from helpers import TESTS, box, point, read_rows, write_raster, write_vector
from scipy import stats

from spectracover.api import InputError, assess, compare
from spectracover.core.report.record import origin

ROW, COL = np.indices((60, 60))
MAP = np.uint8([1, 1, 1, 2, 2, 3])[(ROW // 4 + COL // 7) % 6]
OTHER = np.uint8(1 + (ROW >= 10) + (ROW >= 35))
TOP = np.array([0.5, 0.8, 0.98])[(ROW + 2 * COL) % 3]
ZONES = [(box(0, 0, 22, 60), 1), (box(22, 0, 21, 60), 2), (box(43, 0, 17, 60), 3)]
CASES = {
    "map classes": ("by_map", {"stratum_field": "map"}),
    "declared stratified": ("by_map", {"design": "stratified"}),
    "the map as strata": ("by_map", {"strata": "map.tif"}),
    "strata and weights": ("by_other", {"stratum_field": "other", "weight_field": "w"}),
    "another raster": ("by_other", {"strata": "other.tif"}),
    "raster and field": ("by_other", {"strata": "other.tif", "stratum_field": "other"}),
    "weights": ("weighted", {"weight_field": "w"}),
    "plots": ("plots", {"cluster_field": "plot", "design": "simple"}),
    "all three": ("mixed", {"cluster_field": "plot", "stratum_field": "half", "weight_field": "w"}),
    "sharpened": ("sharpened", {"design": "stratified", "sharpen": True}),
}


def table(name):
    with (TESTS / "survey" / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def sample(name):
    rows = table("by_map" if name == "sharpened" else name)
    return [{k: float(v) if k == "w" else int(v) for k, v in row.items()} for row in rows]


@pytest.fixture(autouse=True)
def world():
    write_raster("map.tif", MAP)
    write_raster("other.tif", OTHER)
    write_raster("p.tif", [np.where(k == MAP, TOP, (1 - TOP) / 2) for k in (1, 2, 3)])
    write_vector("zones.gpkg", ZONES, fields=["zone"])


def saved(points):
    Path("sample.gpkg").unlink(missing_ok=True)
    rows = [(point(p["col"], p["row"]), *p.values()) for p in points]
    return write_vector("sample.gpkg", rows, fields=list(points[0]))


def assessed(points, **options):
    options = {"zones": "zones.gpkg", "zone_field": "zone", **options}
    return assess(options.pop("map", "map.tif"), saved(points), "truth", **options)


def hectares(part):
    return np.array([each.hectares for each in part.classes])


@pytest.mark.parametrize("case", CASES)
def test_every_figure_equals_that_of_survey(case):
    name, options = CASES[case]
    found = assessed(sample(name), probabilities="p.tif", report="r.html", **options)
    quality, area = found.probabilities, found.evidence.mapped.hectares.sum()
    expected = [row for row in table("figures") if row["sample"] == name]
    assert len(expected) == 56
    for row in expected:
        part = [found, *found.zones][int(row["zone"])]
        owner = [part, *part.classes][int(row["class"])]
        special = {"brier": quality.brier_figure, "auc": quality.class_auc_figures[0]}
        if row["figure"] == "of_map":
            special["of_map"] = owner.hectares.times(1 / area)
        figure = special.get(row["figure"]) or getattr(owner, row["figure"])
        assert figure[:2] == pytest.approx((float(row["value"]), float(row["se"])), abs=1e-6), row
        assert figure.low <= figure.value <= figure.high and figure.low < figure.high
    assert sum(map(hectares, found.zones))[:, 0] == pytest.approx(hectares(found)[:, 0])


def test_points_off_the_map_are_a_domain_too():
    write_raster("west.tif", MAP * (COL < 22), NoDataValue=0)
    found = assessed(sample("mixed"), map="west.tif", **CASES["all three"][1])
    rows = [r for r in table("figures") if (r["sample"], r["zone"]) == ("mixed", "1")]
    assert found.overall[:2] == pytest.approx((float(rows[0]["value"]), float(rows[0]["se"])))
    assert hectares(found)[:, 0].sum() == pytest.approx(found.evidence.mapped.hectares.sum())


def test_maps_are_compared_under_a_declared_design():
    options = {"strata": "other.tif", "confidence": 0.9}
    alone = assessed(sample("by_other"), **options)
    write_raster("second.tif", np.roll(MAP, 3, axis=1))
    both = compare(["map.tif", "second.tif"], "sample.gpkg", "truth", report="r.html", **options)
    assert both.ranking[0].accuracy.overall == pytest.approx(alone.overall)
    assert "90% interval" in Path("r.html").read_text("utf-8")


def test_the_toolbox_takes_the_design_and_writes_the_zones(run):
    expected = assessed(sample("mixed"), confidence=0.9, **CASES["all three"][1])
    given = {name.upper(): field for name, field in CASES["all three"][1].items()}
    given |= {"INPUT": Path("map.tif"), "REFERENCE": Path("sample.gpkg"), "CONFIDENCE": 90}
    run("accuracyassessment", **given, REFERENCE_FIELD="truth", OUTPUT_ZONES="none.gpkg")
    given |= {"ZONES": Path("zones.gpkg"), "ZONE_FIELD": "zone", "OUTPUT_ZONES": "z.gpkg"}
    run("accuracyassessment", **given, REFERENCE_FIELD="truth")
    lows = [each.hectares.low for zone in expected.zones for each in zone.classes]
    assert [row["hectares_low"] for row in read_rows("z.gpkg")] == pytest.approx(lows)
    assert not Path("none.gpkg").exists()


def test_plots_alone_are_no_probability_sample():
    found = assessed(sample("plots"), cluster_field="plot", report="r.html")
    assert found.design.sample_only and "(DESIGN)" in found.warnings[0]
    assert np.isnan(hectares(found.zones[0])).all() and found.zones[0].overall.value > 0


@pytest.mark.parametrize(
    ("case", "change", "words"),
    [
        ("weights", {"w": 0.0}, "not a number above 0"),
        ("weights", {"w": None}, "not a number above 0"),
        ("plots", {"plot": None}, "no value in 'plot'"),
        ("all three", {"half": 2}, "another stratum"),
        ("map classes", {"map": 3}, "not their class in the map"),
        ("raster and field", {"other": 3}, "not their stratum in 'other"),
        ("strata and weights", {"other": None}, "have no stratum"),
    ],
)
def test_a_contradiction_is_refused_with_its_points(case, change, words):
    name, options = CASES[case]
    points = sample(name)
    points[4] |= change
    with pytest.raises(InputError, match=f"Points 5 of .*{words}"):
        assessed(points, **options)


def test_other_designs_that_cannot_be():
    points = sample("by_other")
    write_raster("holed.tif", OTHER * (COL > 0), NoDataValue=0)
    sized = [p | {"stratum_size": [0, 600, 1500, 150][p["other"]]} for p in points]
    with pytest.raises(InputError, match=r"Points 91, .*does not fit the size"):
        assessed(sized, stratum_field="other", weight_field="w")
    for options, words in [
        ({"strata": "holed.tif"}, "Points .* lie on nodata"),
        ({"stratum_field": "row"}, "sizes are not known"),
        ({"stratum_field": "other", "design": "simple"}, "has no strata"),
        ({"cluster_field": "row", "design": "stratified"}, "Points .* another stratum"),
        ({"weight_field": "nothing"}, "no field 'nothing'"),
        ({"confidence": 5}, "such as 0.9 or 90"),
        ({"strata": "other.tif", "sharpen": True, "probabilities": "p.tif"}, "Sharpening needs"),
    ]:
        with pytest.raises(InputError, match=words):
            assessed(points, **options)
    with pytest.raises(InputError, match="need reference points"):
        assess("map.tif", "zones.gpkg", "zone", zones="zones.gpkg")


def test_zones_may_overlap_be_tiny_or_have_no_point():
    points = sample("by_map")
    taken = {(p["col"], p["row"]) for p in points}
    empty = next((col, 0) for col in range(60) if (col, 0) not in taken)
    lone = box(points[0]["col"], points[0]["row"], 1, 1)
    zones = [(box(0, 0, 60, 60), "=all"), (box(*empty, 1, 1), "<b>"), (lone, "lone")]
    write_vector("odd.gpkg", zones, fields=["zone"])
    files = {"report": "r.html", "json": "r.json", "output_zones": "z.gpkg"}
    found = assessed(points, design="stratified", zones="odd.gpkg", **files)
    whole, none, one = found.zones
    assert hectares(whole) == pytest.approx(hectares(found))
    assert none.points == 0 and np.isnan(none.overall.value)
    assert hectares(none)[:, 2:].tolist() == [[0, none.mapped_hectares]] * 3
    assert one.points == 1 and one.overall.high - one.overall.low > 0.75
    rows, page = read_rows("z.gpkg"), Path("r.html").read_text("utf-8")
    assert [row["zone"] for row in rows[::3]] == ["=all", "<b>", "lone"]
    assert rows[1]["hectares_high"] == whole.classes[1].hectares.high
    assert "<b>&lt;b&gt;</b>" in page and page.count("Too few points") == 2
    assert len(json.loads(Path("r.json").read_text("utf-8"))["zones"]) == 3


def test_zones_add_up_where_a_class_has_no_point():
    found = assessed([p for p in sample("by_map") if p["map"] != 3], design="stratified")
    assert sum(map(hectares, found.zones))[:, 0] == pytest.approx(hectares(found)[:, 0])
    assert all(z.classes[0].hectares.high > z.classes[2].mapped_hectares for z in found.zones)


@pytest.mark.parametrize("level", [0.8, 90, 0.99])
def test_the_level_can_be_chosen(level):
    points = sample("weighted")
    right = sum(p["map"] == p["truth"] for p in points)
    wilson = stats.binomtest(right, 150).proportion_ci(
        level / 100 if level > 1 else level, "wilson"
    )
    assert assessed(points, confidence=level).overall[2:] == pytest.approx(wilson)
    pair = [[p[name] for p in points] for name in ("map", "truth")]
    assert assess(*map(np.array, pair), confidence=level).overall[2:] == pytest.approx(wilson)


def test_the_report_gives_the_conventional_interval_and_counts_unsure_labels():
    points = [p | {"unsure": int(at < 7)} for at, p in enumerate(sample("by_map"))]
    found = assessed(points, design="stratified", report="r.html")
    value, se = 100 * np.array(found.overall[:2])
    page = Path("r.html").read_text("utf-8")
    assert f"{value - 1.96 * se:.1f} to {value + 1.96 * se:.1f}" in page
    assert found.sample_count == 240 and "unsure were used as given: 7." in page


def test_a_small_perfect_sample_is_not_passed_off_as_exact():
    points = [p | {"truth": p["map"]} for p in sample("by_map")[::10]]
    found = assessed(points, design="stratified", probabilities="p.tif", report="r.html")
    page = Path("r.html").read_text("utf-8")
    assert "standard error 0" not in page and "too few to judge" in page
    assert found.probabilities.auc_figure.low < 0.9 and found.gain.low < found.gain.value - 0.05


def test_the_methods_name_the_imagery_the_classifier_and_the_credits():
    record = {"method": "randomforest", "imagery": ["june.tif"], "credits": ["Copernicus 2024."]}
    assert origin(record) == [
        "The map was made from the imagery june.tif by the method 'Random forest'.",
        "Data credits: Copernicus 2024.",
    ]
    assert origin({}) == []
