"""Drawing samples, the design that they carry, and labelling their units."""

import json
import struct
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, TESTS, WEST, box, point, read_rows, write_raster, write_vector
from scipy import stats

from spectracover.api import InputError, Job, assess, train
from spectracover.core.accuracy import frame, response
from spectracover.core.accuracy.response import ResponseDesign, Rule
from spectracover.core.accuracy.sampling import DESIGNS, draw_sample
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.vectors.features import read_features

SIZES = [100, 1900, 8000]
CODES = (
    np.random.default_rng(0)
    .permutation(np.repeat([1, 2, 3, 255], [*SIZES, 2000]))
    .astype("u1")
    .reshape(100, 120)
)
TRUTH = np.where(np.random.default_rng(1).random(CODES.shape) < 0.8, CODES, CODES % 3 + 1)
TILES = ["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=32"]


@pytest.fixture
def map_file(monkeypatch):
    monkeypatch.setattr(frame, "WINDOW_PIXELS", 2048)
    return write_raster(
        "map.tif", CODES, options=TILES, NoDataValue=255, CategoryNames=("", "a", "b", "c")
    )


def draw(path, avoid=None, job=None, **options):
    """The points' records, and their rows and columns."""
    [band] = read_bands(path)
    table = draw_sample(band, avoid and read_features(avoid), job or Job(), **options).points
    x, y = np.transpose([struct.unpack("<dd", wkb[5:]) for wkb in table.geometries])
    cols, rows = np.floor(band.source.grid.to_pixel(x, y)).astype(int)
    return [dict(zip(table.columns, row)) for row in table.rows], rows, cols


def labelled(name, records, rows, cols, count=None):
    """The points as a file, with the first `count` of them labelled from the truth."""
    for record, label in list(zip(records, TRUTH[rows, cols]))[:count]:
        record["reference"] = "abc"[label - 1]
    features = [(point(c, r), *record.values()) for record, r, c in zip(records, rows, cols)]
    return write_vector(name, features, fields=list(records[0]))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [50, 75, 321]),
        ({"sample_size": 300}, [50, 50, 200]),
        ({"sample_size": 60}, [20, 20, 20]),
        ({"sample_size": 600, "allocation": "equal"}, [100, 250, 250]),
        ({"target_se": 0.04, "allocation": "proportional"}, [2, 19, 79]),
        (
            {"sample_size": 403, "allocation": "neyman", "expected_accuracy": "a=0.5; b=0.5"},
            [5, 91, 307],
        ),
    ],
)
def test_a_stratified_sample_has_its_allocation_and_carries_its_design(map_file, options, expected):
    records, rows, cols = draw(map_file, **options)
    assert np.bincount(CODES[rows, cols])[1:].tolist() == pytest.approx(expected, abs=1)
    assert len(set(zip(rows, cols))) == len(records)
    for record, code in zip(records, CODES[rows, cols]):
        assert (record["stratum"], record["stratum_size"], record["reference"]) == (
            "abc"[code - 1],
            SIZES[code - 1],
            None,
        )
    assert sum(record["weight"] for record in records) == pytest.approx(10_000)
    assert len({record["stratum"] for record in records[:40]}) > 1


@pytest.mark.parametrize("design", DESIGNS)
def test_samples_are_seeded_and_give_every_pixel_its_chance(map_file, design):
    options = {"design": design, "sample_size": 400, "allocation": "proportional"}
    draws = [
        np.ravel_multi_index(draw(map_file, seed=seed, **options)[1:], CODES.shape)
        for seed in range(25)
    ]
    again = draw(map_file, job=Job(threads=1, window_pixels=999), seed=0, **options)[1:]
    assert (np.ravel_multi_index(again, CODES.shape) == draws[0]).all()
    drawn, valid = np.concatenate(draws), np.flatnonzero(CODES != 255)
    assert np.isin(drawn, valid).all() and len(drawn) == pytest.approx(10_000, rel=0.02)
    tenths = np.bincount(np.searchsorted(valid, drawn) // 1000)
    assert stats.chisquare(tenths).pvalue > 0.001


@pytest.mark.parametrize("design", DESIGNS)
def test_points_follow_ground_area_not_pixel_counts(design):
    degrees = write_raster("m.tif", np.ones((400, 100), "u1"), (0, 0.2, 0, 80, 0, -0.2), 4326)
    _, rows, _ = draw(degrees, design=design, sample_size=3000)
    northern = 1 - np.sin(np.radians(40)) / np.sin(np.radians(80))
    assert (rows < 200).mean() == pytest.approx(northern, abs=0.025)


def test_a_sample_keeps_clear_of_features(map_file):
    records, rows, cols = draw(
        map_file, write_vector("t.gpkg", [(box(0, 0, 120, 40), 1)]), clearance=5
    )
    assert rows.min() == 45 and records[0]["frame_size"] == (CODES[45:] != 255).sum()
    assert (
        "No point stands for 44.8% of the map"
        in assess(map_file, labelled("r.gpkg", records, rows, cols), "reference").warnings[0]
    )


@pytest.mark.parametrize("count", [None, 150])
def test_one_sample_serves_another_map_even_half_labelled(map_file, count):
    records, rows, cols = draw(map_file)
    other = np.where(np.arange(120) < 60, TRUTH, 3).astype("u1")
    other[:20] = other[CODES == 255] = 255
    other_file = write_raster(
        "other.tif", other, NoDataValue=255, CategoryNames=("", "a", "b", "c")
    )
    result = assess(other_file, labelled("r.gpkg", records, rows, cols, count), "reference")
    rows, cols = rows[:count], cols[:count]
    strata = CODES[rows, cols] - 1
    weights = (SIZES / np.bincount(strata))[strata] * (rows >= 20)
    assert result.overall_accuracy == pytest.approx(
        np.average((other == TRUTH)[rows, cols], weights=weights), abs=1e-6
    )
    assert result.design.is_stored and result.design.classes is None
    total = sum(each.hectares.value for each in result.classes)
    assert total == pytest.approx(result.evidence.mapped.hectares.sum())


def test_deleted_strata_and_damaged_designs_are_noticed(map_file):
    records, rows, cols = draw(map_file)
    kept = CODES[rows, cols] != 2
    partial = labelled("r.gpkg", list(np.array(records)[kept]), rows[kept], cols[kept])
    assert (
        "no point in the layer (19.00% of the area)"
        in assess(map_file, partial, "reference").warnings[0]
    )
    records[7]["stratum_size"] += 1
    with pytest.raises(InputError, match="one positive number in each stratum"):
        assess(map_file, labelled("damaged.gpkg", records, rows, cols), "reference")


@pytest.mark.parametrize("suffix", ["gpkg", "shp"])
@pytest.mark.parametrize(
    ("design", "name"),
    list(enumerate(["stratified random", *["simple random, post-stratified"] * 2])),
)
def test_from_a_map_to_its_accuracy_through_processing(run, map_file, suffix, design, name):
    fine = write_raster(
        "fine.tif",
        TRUTH.repeat(3, 0).repeat(3, 1),
        (WEST, 10 / 3, 0, NORTH, 0, -10 / 3),
        NoDataValue=255,
    )
    drawn = run(
        "samplingdesign", INPUT=map_file, DESIGN=design, SAMPLE_SIZE=900, OUTPUT=f"s.{suffix}"
    )
    done = run(
        "labelunits",
        INPUT=drawn["OUTPUT"],
        MAP=map_file,
        REFERENCE_RASTER=fine,
        OUTPUT=f"l.{suffix}",
    )
    result = assess(map_file, done["OUTPUT"], "reference")
    assert (
        result.sample_count == drawn["SAMPLE_COUNT"]
        and result.design.name == name
        and result.design.is_stored
    )
    assert result.overall.low < (CODES == TRUTH)[CODES != 255].mean() < result.overall.high
    assert sum(each.hectares.value for each in result.classes) == pytest.approx(
        100 / 0.9996**2, rel=1e-4
    )


def test_a_loaded_sample_offers_the_maps_classes(run, map_file):
    from qgis.core import QgsProject

    run("samplingdesign", load=True, INPUT=map_file, OUTPUT="s.gpkg")
    [layer] = QgsProject.instance().mapLayers().values()
    setup = layer.editorWidgetSetup(layer.fields().indexOf("reference"))
    assert setup.config()["map"] == [{name: name} for name in "abc"]


def test_units_take_their_cover_from_a_finer_raster(run):
    fine = np.ones((10, 40), "u1")
    fine[:, 10:14], fine[:3, 20:], fine[3:6, 30:] = 2, 255, 255
    fine_file = write_raster(
        "fine.tif",
        fine,
        (WEST, 1, 0, NORTH, 0, -1),
        NoDataValue=255,
        CategoryNames=("", "grass", "tree"),
    )
    rows = [(point(col, 0), None) for col in range(4)] + [(point(0, 0), "mine")]
    given = {
        "INPUT": write_vector("p.gpkg", rows, fields=["reference"]),
        "MAP": write_raster("m.tif", CODES),
        "REFERENCE_RASTER": fine_file,
    }
    majority = read_rows(run("labelunits", **given, OUTPUT="a.gpkg")["OUTPUT"])
    cover = read_rows(
        run("labelunits", **given, COVER_CLASS="Tree", COVER_THRESHOLD=0.25, OUTPUT="b.gpkg")[
            "OUTPUT"
        ]
    )
    assert [row["reference"] for row in majority] == ["grass", "grass", "grass", None, "mine"]
    assert [row["reference"] for row in cover] == ["grass", "tree", "grass", None, "mine"]
    assert json.loads(majority[1]["ref_shares"]) == {"grass": 0.6, "tree": 0.4}
    assert (majority[2]["ref_conf"], cover[2]["ref_conf"]) == (1, None)


@pytest.mark.parametrize("size", [1, 9, 25, 144])
def test_sub_samples_tile_the_unit_and_spread_from_the_start(size):
    squares, dots = (
        ResponseDesign(size=size, partition=each).sub_samples(1, 2) for each in (True, False)
    )
    assert len(np.unique(squares, axis=0)) == size
    assert np.prod(squares[:, 2:] - squares[:, :2], axis=1).sum() == pytest.approx(1)
    assert ((squares[:, :2] <= dots[:, :2]) & (dots[:, :2] < squares[:, 2:])).all()
    assert size < 144 or len(np.unique(dots[:9, :2] * 3 // 1, axis=0)) == 9


def test_goodmans_intervals_touch_at_the_stated_limit():
    case = json.loads((TESTS / "published.json").read_text())["goodman1965_intervals"]

    def bounds(m, n, b):
        return (b + 2 * m + np.multiply.outer([-1, 1], np.sqrt(b * (b + 4 * m * (n - m) / n)))) / (
            2 * (n + b)
        )

    counts = np.array(case["inputs"]["counts"])
    assert bounds(counts, 319, stats.chi2.isf(0.05 / 6, 1)) == pytest.approx(
        np.array(list(case["expected"].values()))
    )
    lower, upper = bounds(counts, 319, response._goodman_limit(78, 32, 319))
    assert lower[5] == pytest.approx(upper[3])


@pytest.mark.parametrize(("nominal", "stops"), [(0.95, 0.247), (0.999, 0.0085)])
def test_looking_after_every_point_erodes_a_nominal_level(nominal, stops):
    eroded = response._false_certainty(ResponseDesign(Rule("a")), -np.log(1 - nominal))
    assert eroded == pytest.approx(stops, rel=0.01)


def verdict_on(design, labels):
    return next(v for v in (design.judge(labels[:n]) for n in range(1, len(labels) + 1)) if v.done)


@pytest.mark.parametrize(("rule", "share"), [(Rule(), 0.5), (Rule("a", 0.3), 0.3)])
def test_the_confidence_is_the_true_one(rule, share):
    design, rng = ResponseDesign(rule, size=64, level=0.8, thrifty=False), np.random.default_rng(0)
    verdicts = [
        verdict_on(design, np.where(rng.random(64) < share, "a", "b").tolist()) for _ in range(1000)
    ]
    assert 0.16 < np.mean([verdict.confidence >= 0.8 for verdict in verdicts]) < 0.225


def test_clear_units_stop_early_and_a_fixed_design_does_not():
    design = ResponseDesign()
    assert (
        verdict_on(design, ["a"] * 144)[::3] == ("a", 9)
        and design.judge(["a"] * 9).confidence > 0.95
    )
    assert verdict_on(design, ["a", "b"] * 72).confidence < 0.05
    fixed = verdict_on(
        replace(design, size=16, adaptive=False, rule=Rule("a")), ["a"] * 13 + ["b"] * 3
    )
    assert fixed.confidence == pytest.approx(1 - stats.binomtest(13, 16).pvalue)
    assert fixed.shares == {"a": 13 / 16, "b": 3 / 16}


def test_the_one_stratum_that_is_left_does_not_speak_for_the_map():
    map_file = write_raster(
        "map.tif", np.where(CODES == 1, 1, 3).astype("u1"), CategoryNames=("", "a", "b", "c")
    )
    records, rows, cols = draw(map_file)
    kept = CODES[rows, cols] == 3
    partial = labelled("r.gpkg", list(np.array(records)[kept]), rows[kept], cols[kept])
    assert "no point in the layer (0.83%" in " ".join(
        assess(map_file, partial, "reference").warnings
    )


@pytest.mark.parametrize(("trained_on", "grave"), [(10, False), (100, True)])
def test_only_an_overlap_beyond_chance_is_grave(map_file, trained_on, grave):
    records, rows, cols = draw(map_file, sample_size=150)
    sample = labelled("r.gpkg", records, rows, cols)
    some = labelled("t.gpkg", records[:trained_on], rows[:trained_on], cols[:trained_on])
    train(map_file, some, "stratum", "minimumdistance").classify(map_file, "own.tif")
    result = assess("own.tif", sample, "reference", report="r.html")
    assert result.warnings[0].startswith(f"{trained_on} of the 150 reference points")
    assert ('"warning grave"' in Path("r.html").read_text(encoding="utf-8")) == grave
