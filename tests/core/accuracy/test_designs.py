"""What a sample can and cannot say of a map, on a simulated one whose errors are known."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, point, write_raster, write_vector

from spectracover.api import InputError, Job, assess, compare, train
from spectracover.core.accuracy.sampling import DESIGNS, draw_sample
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.vectors.features import read_features

RNG = np.random.default_rng(0)
WESTERN = np.tile(np.arange(200) < 100, (150, 1))
# Class 3 is common only in the west, where the map is also worse.
TRUTH = np.where(
    RNG.random((150, 200)) < 0.02 + 0.18 * WESTERN, 3, RNG.choice([1, 1, 2], (150, 200))
)
TRUTH = TRUTH.astype("u1")


def mapped(west, east):
    wrong = RNG.random(TRUTH.shape) < np.where(WESTERN, west, east)
    return np.where(wrong, np.uint8([0, 2, 1, 1])[TRUTH], TRUTH)


MAP, OTHER = mapped(0.25, 0.05), mapped(0.3, 0.1)
PIXEL = 0.01 / 0.9996**2  # hectares


def raster(name="map.tif", values=MAP, where=True):
    return write_raster(name, values * where, NoDataValue=0)


def drawn(design=DESIGNS[0], avoid=None, seed=0, size=600, source=None):
    """Labelled points, each a dict with its `row` and `col`."""
    [band] = read_bands(source or raster())
    options = {"design": design, "sample_size": size, "min_per_class": 100, "seed": seed}
    table = draw_sample(band, avoid and read_features(avoid), Job().quiet(), **options).points
    points = []
    for values, wkb in zip(table.rows, table.geometries):
        x, y = struct.unpack("<dd", wkb[5:])
        row, col = int(NORTH - y) // 10, int(x - WEST) // 10
        label = {"reference": int(TRUTH[row, col]), "row": row, "col": col}
        points.append(dict(zip(table.columns, values)) | label)
    return points


def saved(points, only=None, without=()):
    fields = [name for name in only or points[0] if name not in without]
    rows = [(point(p["col"], p["row"]), *(p[name] for name in fields)) for p in points]
    Path("sample.gpkg").unlink(missing_ok=True)
    return write_vector("sample.gpkg", rows, fields=fields)


def assessed(points, map_file="map.tif", only=None, without=(), **options):
    return assess(map_file, saved(points, only, without), "reference", **options)


def hectares(result):
    return np.array([each.hectares for each in result.classes])


def holds_the_truth(result, values=MAP, where=True):
    where = np.broadcast_to(where, TRUTH.shape)
    truths = [(values == TRUTH)[where].mean(), (TRUTH[where] == 3).sum() * PIXEL]
    figures = result.overall, result.classes[2].hectares
    return [each.low <= truth <= each.high for each, truth in zip(figures, truths)]


def test_points_without_a_design_describe_only_themselves(log):
    points, files = drawn(), {"report": "r.html", "json": "r.json"}
    found = assessed(points, only=["reference"], job=log.job, **files)
    right = [MAP[p["row"], p["col"]] == p["reference"] for p in points]
    assert found.overall_accuracy == pytest.approx(np.mean(right))
    page, record = Path("r.html").read_text("utf-8"), json.loads(Path("r.json").read_text("utf-8"))
    assert page.index("(DESIGN)") < page.index('class="headline"') and "Adjusted ha" not in page
    assert record["design"]["sample_only"] and "(DESIGN)" in log.warnings[0]
    assert {each[k]["value"] for each in record["classes"] for k in ("share", "hectares")} == {None}
    declared = assessed(points, only=["reference"], design="stratified")
    assert hectares(declared)[:, 0] == pytest.approx(hectares(assessed(points))[:, 0])
    both = compare(["map.tif", raster("o.tif", OTHER)], saved(points, ["reference"]), "reference")
    assert both.design.sample_only and "(DESIGN)" in both.warnings[0]


@pytest.mark.parametrize("without", [(), ("drawn", "avoided")], ids=["new", "released"])
@pytest.mark.parametrize("design", DESIGNS)
class TestOwnSamples:
    @pytest.mark.parametrize("values", [MAP, OTHER], ids=["same map", "other map"])
    def test_one_clipped_with_its_map_describes_the_district(self, design, without, values):
        points, east = drawn(design), raster("east.tif", values, ~WESTERN)
        clipped = assessed([p for p in points if p["col"] >= 100], east, without=without)
        whole = assessed(points, east, without=without)
        assert all(holds_the_truth(clipped, values, ~WESTERN)) and not clipped.warnings
        assert hectares(clipped)[:, 0].sum() == pytest.approx(15_000 * PIXEL, rel=1e-4)
        assert hectares(clipped) == pytest.approx(hectares(whole), rel=0.02)
        assert "lie on nodata" in whole.warnings[0]

    @pytest.mark.parametrize(
        "kept", [lambda p: p["col"] >= 100, lambda p: p["reference"] == MAP[p["row"], p["col"]]]
    )
    @pytest.mark.parametrize("values", [MAP, OTHER], ids=["same map", "other map"])
    def test_one_that_lost_many_points_gives_no_areas(self, design, without, values, kept):
        points = drawn(design)
        found = assessed(list(filter(kept, points)), raster("m.tif", values), without=without)
        assert np.isnan(hectares(found)).all()
        assert f"of the {len(points)} points that were drawn are missing" in found.warnings[0]

    def test_the_top_of_the_list_is_a_sample(self, design, without):
        points = drawn(design)
        top = assessed(points[:200], without=without)
        rest = [p | {"reference": None} for p in points[200:]]
        begun = assessed(points[:200] + rest, without=without)
        assert hectares(top) == pytest.approx(hectares(begun)) and not top.warnings
        assert top.overall.high - top.overall.low < 4.2 * top.overall.se

    def test_avoided_ground_stays_in_the_areas(self, design, without):
        points = drawn(design, write_vector("t.gpkg", [(box(0, 0, 60, 150), 1)]))
        for values in (MAP, OTHER):
            found = assessed(points, raster("m.tif", values), without=without)
            assert hectares(found)[:, 0].sum() == pytest.approx(30_000 * PIXEL, rel=1e-4)
            assert all(holds_the_truth(found, values))
            assert "No point stands for 30.0% of the map" in found.warnings[0]


def test_a_few_deleted_points_could_have_been_anything():
    points = drawn()
    errors = [p for p in points if p["reference"] != MAP[p["row"], p["col"]]][:30]
    found = assessed([p for p in points if p not in errors])
    assert found.overall.low < assessed(points).overall.low + 0.005
    assert found.warnings[0].startswith("30 of the 600 points")


def test_labelling_one_district_does_not_speak_for_the_others():
    points = [p | {"reference": p["reference"] if p["col"] >= 100 else None} for p in drawn()]
    assert all(holds_the_truth(assessed(points)))
    east = assessed(points, raster("east.tif", OTHER, ~WESTERN))
    assert all(holds_the_truth(east, OTHER, ~WESTERN)) and not east.design.cautions


def test_a_class_that_was_wholly_avoided_keeps_its_mapped_area():
    values = MAP.copy()
    values[:10] = 4
    avoid = write_vector("t.gpkg", [(box(0, 0, 200, 10), 1)])
    found = assessed(drawn(avoid=avoid, source=raster(values=values)))
    assert hectares(found)[3, 0] == pytest.approx(2000 * PIXEL, rel=1e-4)
    assert hectares(found)[:, 0].sum() == pytest.approx(30_000 * PIXEL, rel=1e-4)


def test_a_districts_sample_does_not_pass_for_the_whole_map():
    points = drawn(source=raster("east.tif", where=~WESTERN))
    assert all(holds_the_truth(assessed(points, raster())))
    foreign = assessed(points, only=["reference", "stratum", "stratum_size"])
    assert np.isnan(hectares(foreign)).all()
    assert "spans only" in assessed(points, design="stratified").warnings[0]


@pytest.mark.parametrize("unit", [1, 0.01, 1e-4, 100, 1 / 30_000, 1 / 300])
@pytest.mark.parametrize("values", [MAP, OTHER], ids=["same map", "other map"])
@pytest.mark.parametrize(
    "fields",
    [
        ["stratum", "stratum_size"],
        ["stratum", "stratum_ha"],
        ["stratum", "weight"],
        ["weight"],
        None,
    ],
)
def test_sizes_and_weights_may_be_in_any_usual_unit(unit, values, fields):
    points, map_file = drawn(), raster("m.tif", values)
    right = np.array([values[p["row"], p["col"]] == p["reference"] for p in points])
    strata, weights = (np.array([p[name] for p in points]) for name in ("stratum", "weight"))
    shares = {h: weights[strata == h].sum() / 30_000 for h in set(strata)}
    variance = sum(
        w**2 * right[strata == h].var(ddof=1) / (strata == h).sum() for h, w in shares.items()
    )
    scaled = [p | {"stratum_size": p["stratum_size"] * unit} for p in points]
    if fields:
        scaled = [p | {"weight": p["weight"] * unit} for p in scaled]
    found = assessed(scaled, map_file, only=fields and ["reference", *fields])
    assert found.overall_accuracy == pytest.approx(np.average(right, weights=weights), abs=1e-5)
    assert found.overall.se == pytest.approx(variance**0.5, rel=0.02) and not found.warnings
    rare = weights @ [p["reference"] == 3 for p in points] * PIXEL
    assert found.classes[2].hectares.value == pytest.approx(rare, rel=1e-4)


@pytest.mark.parametrize(
    "weight", [lambda p: p["weight"] / 7, lambda p: p["stratum_size"] / 30_000]
)
def test_relative_weights_and_the_shares_of_strata_are_understood(weight):
    points = drawn()
    found = assessed([p | {"weight": weight(p)} for p in points], only=["reference", "weight"])
    assert hectares(found)[:, 0] == pytest.approx(hectares(assessed(points))[:, 0], rel=1e-4)


def test_unequal_weights_give_the_ratio_estimate_and_its_variance():
    points = drawn(DESIGNS[1])
    weights = np.random.default_rng(0).uniform(10, 90, 600)
    right = np.array([MAP[p["row"], p["col"]] == p["reference"] for p in points])
    weighted = [p | {"weight": float(w)} for p, w in zip(points, weights * 30_000 / weights.sum())]
    found = assessed(weighted, only=["reference", "weight"], report="r.html")
    value = np.average(right, weights=weights)
    variance = 600 / 599 * ((weights * (right - value)) ** 2).sum() / weights.sum() ** 2
    assert found.overall[:2] == pytest.approx((value, variance**0.5))


@pytest.mark.parametrize("weight", [lambda p: 1, lambda p: "heavy", lambda p: p["unit"] % 3 + 0.5])
def test_weights_that_are_no_areas_give_no_hectares(weight):
    points = [p | {"weight": weight(p)} for p in drawn()[:100]]
    found = assessed(points, only=["reference", "weight"])
    assert np.isnan(hectares(found)).all() and "(DESIGN)" in found.warnings[0]


@pytest.mark.parametrize(
    ("only", "design"),
    [(None, "automatic"), (["reference", "stratum", "stratum_size"], "automatic")]
    + [(["reference"], design) for design in ("automatic", "simple", "stratified")],
)
def test_repeating_points_in_their_pixels_adds_nothing(only, design):
    points = drawn(size=300)
    once, often = (assessed(points * n, only=only, design=design) for n in (1, 5))
    assert often.overall == pytest.approx(once.overall, abs=1e-5) and often.sample_count == 1500
    assert hectares(often) == pytest.approx(hectares(once), rel=1e-4, nan_ok=True)
    maps = ["map.tif", raster("o.tif", OTHER)]
    pairs = [
        compare(maps, saved(points * n, only), "reference", design=design).pairs for n in (1, 5)
    ]
    assert pairs[1][0].design_p == pytest.approx(pairs[0][0].design_p, rel=0.05)
    assert np.isnan(pairs[1][0].mcnemar_p)


@pytest.mark.parametrize("field", ["unit", "PLOTID"])
def test_points_of_one_unit_are_a_cluster(field):
    points = [
        {"row": 3 * plot, "col": col, field: f"p{plot}", "reference": int(TRUTH[3 * plot, col])}
        for plot in range(50)
        for col in range(3 * plot, 3 * plot + 6)
    ]
    means = np.reshape([MAP[p["row"], p["col"]] == p["reference"] for p in points], (50, 6)).mean(1)
    found = assessed(points, raster(), report="r.html")
    assert found.overall[:2] == pytest.approx((means.mean(), means.std(ddof=1) / 50**0.5))
    assert "300 points as 50 clusters" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize("design", ["automatic", "stratified", "simple"])
@pytest.mark.parametrize("cropped", [False, True])
def test_maps_of_different_extents_are_compared_on_what_they_share(design, cropped):
    points = drawn()
    other = raster("o.tif", OTHER[:, :100]) if cropped else raster("o.tif", OTHER, WESTERN)
    west = [p for p in points if p["col"] < 100]
    classes, truths = np.array([(MAP[p["row"], p["col"]], p["reference"]) for p in west]).T
    weights = np.bincount(MAP[WESTERN])[classes] / np.bincount(classes)[classes]
    for sample in (points, west):
        found = compare(["map.tif", other], saved(sample), "reference", design=design)
        [first] = [each.accuracy for each in found.ranking if each.position == 0]
        expected = np.average(classes == truths, weights=weights)
        assert first.overall_accuracy == pytest.approx(expected, abs=1e-4)
        areas = np.bincount(truths, weights)[1:] * PIXEL
        assert hectares(first)[:, 0] == pytest.approx(areas, rel=1e-4)
        assert not found.design.cautions and "spans" not in "".join(found.warnings)


def plots(seed):
    """Random plots of four pixels, whose labels are wrong together."""
    rng = np.random.default_rng(seed)
    places = zip(rng.integers(0, 150, 80).tolist(), (4 * rng.integers(0, 50, 80)).tolist())
    return [
        {"row": row, "col": at, "unit": unit, "reference": int(TRUTH[row, at])}
        for unit, (row, col) in enumerate(places)
        for at in range(col, col + 4)
    ]


FORMS = {
    "clipped": lambda seed: (
        [p for p in drawn(seed=seed, size=400) if p["col"] >= 100],
        OTHER,
        ~WESTERN,
        {},
    ),
    "weights": lambda seed: (
        drawn(seed=seed, size=400),
        MAP,
        True,
        {"only": ["reference", "weight"]},
    ),
    "plots": lambda seed: (plots(seed), MAP, True, {"design": "simple"}),
}


@pytest.mark.parametrize("form", FORMS)
def test_intervals_hold_the_truth(form):
    held = []
    for seed in range(40):
        points, values, where, options = FORMS[form](seed)
        found = assessed(points, raster("m.tif", values, where), **options)
        held.append(holds_the_truth(found, values, where))
    assert (np.mean(held, axis=0) >= 0.875).all()


@pytest.mark.parametrize(("count", "warned"), [(3, False), (150, True)])
def test_points_on_nodata_are_counted_and_warned_of_if_many(log, count, warned):
    points, values = drawn(), MAP.copy()
    for each in points[:count]:
        values[each["row"], each["col"]] = 0
    assessed(points, raster(values=values), report="r.html", json="r.json", job=log.job)
    text = f"{count} of 600 labelled points lie on nodata"
    assert text in Path("r.html").read_text("utf-8") and text in log.text
    assert any(text in each for each in log.warnings) == warned
    assert json.loads(Path("r.json").read_text("utf-8"))["left_out"]["pixels_on_nodata"] == count


def test_reference_pixels_on_nodata_are_counted():
    found = assess(raster(where=WESTERN), write_raster("truth.tif", TRUTH))
    assert "on nodata: 15,000 of 30,000" in found.warnings[0]


def test_training_under_cloud_is_warned_of(scene, log):
    values = scene.values.copy()
    values[:, :30, :30] = 0
    train(write_raster("i.tif", values, NoDataValue=0), scene.training, "class", job=log.job)
    assert "on nodata: 130 of 480. That includes most of: forest." in " ".join(log.warnings)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(point(150, 1), 1), (point(160, 1), 2)], "is on nodata"),
        ([(box(150, 1, 3, 3), 1), (box(160, 1, 3, 3), 2)], "is on nodata"),
        ([(box(1, 1, 3, 3), 1), (box(1, 1, 3, 3), 2)], "claimed by two classes"),
        ([(None, 1), (None, 2), (point(1, 1), None)], "has a geometry"),
        ([(point(1, 1), None), (point(2, 2), None)], "class"),
    ],
)
def test_a_refusal_names_the_true_cause(rows, message):
    map_file, labels = raster(where=WESTERN), write_vector("r.gpkg", rows)
    for run in (assess, train):
        with pytest.raises(InputError, match=message) as error:
            run(map_file, labels, "class")
        assert "CRS" not in str(error.value)


def test_labels_that_all_lie_off_the_map_are_no_fault_of_the_crs():
    labels = write_vector("r.gpkg", [(point(900, 1), 1), (point(1, 1), None)])
    with pytest.raises(InputError, match="Only 1 of the 2 features"):
        assess(raster(), labels, "class")


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson"])
def test_a_filter_or_a_selection_in_qgis_is_seen(run, suffix):
    from qgis import core

    run("samplingdesign", INPUT=raster(), SAMPLE_SIZE=400, OUTPUT=f"s.{suffix}")
    layer = core.QgsProject.instance().addMapLayer(core.QgsVectorLayer(f"s.{suffix}", "s"))
    with core.edit(layer):  # as the first release drew it
        layer.deleteAttributes([layer.fields().indexOf(name) for name in ("drawn", "avoided")])

    def record(reference):
        given = {"INPUT": "map.tif", "REFERENCE": reference, "REFERENCE_FIELD": "stratum"}
        run("accuracyassessment", **given, OUTPUT_JSON="r.json")
        return json.loads(Path("r.json").read_text("utf-8"))

    layer.selectByExpression(f"$x > {WEST + 1000}")
    selected = record(core.QgsProcessingFeatureSourceDefinition(layer.id(), True))
    assert selected["design"]["sample_only"] and "of the 400 points" in selected["warnings"][0]
    for subset, sample_only in {"unit <= 150": False, "unit % 2 = 0": True}.items():
        layer.setSubsetString(subset)
        assert record(layer)["design"]["sample_only"] == sample_only


def test_the_examples_reference_carries_its_design(run):
    outputs = {"OUTPUT": "i.tif", "OUTPUT_REFERENCE": "r.gpkg", "OUTPUT_TRUTH": "t.tif"}
    run("examplescene", **outputs)
    found = assess("t.tif", "r.gpkg", "class")
    assert hectares(found)[:, 0] == pytest.approx(found.evidence.mapped.hectares)
    assert found.design.is_stored and not found.warnings


@pytest.mark.parametrize("only", [["reference", "stratum", "stratum_size"], None])
def test_a_clip_shows_without_a_record_of_what_was_drawn(only):
    east = [p for p in drawn(size=2000) if p["col"] >= 35]
    found = assessed([p | {"unit": at} for at, p in enumerate(east, 1)], only=only)
    assert all(holds_the_truth(found)) and "No point lies in 1" in found.warnings[0]


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("size", [12, 40, 150])
def test_whole_samples_are_not_taken_for_clipped(design, size):
    assert not any(assessed(drawn(design, seed=n, size=size)).design.cautions for n in range(5))


def test_a_sample_keeps_its_design_through_collect_earth_online():
    points = drawn()
    back = [
        {f"pl_{name}": value for name, value in p.items() if name != "reference"}
        | {name: p[name] for name in ("row", "col", "reference")}
        for p in points
    ]
    assert hectares(assessed(back)) == pytest.approx(hectares(assessed(points)))
