"""Class areas, cover on a coarser grid, and presence points."""

import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    NORTH,
    TRANSFORM,
    WEST,
    box,
    crs_of,
    gdal_errors,
    info,
    point,
    read_raster,
    read_rows,
    write_raster,
    write_vector,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from thematic_helpers import EQUAL_AREA, write_map, zone_hectares

from spectracover.core.job import Job
from spectracover.core.operations.refine import COVER_OPTIONS
from spectracover.core.options import settle
from spectracover.core.raster.areas import pixel_hectares
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.vectors.features import read_features
from spectracover.core.tools.class_areas import class_areas
from spectracover.core.tools.class_cover import class_cover, coarser

CODES = np.random.default_rng(0).choice([0, 1, 2, 255], (60, 90), p=[0.5, 0.3, 0.15, 0.05])
NAMES = {0: "=1+1", 1: "<b>Forest</b>", 2: "Shrub, open"}
MERCATOR_60 = 6378137 * np.log(np.tan(np.radians(75)))
MERCATOR_30 = np.degrees(2 * np.arctan(np.exp(MERCATOR_60 / 2 / 6378137))) - 90


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("crs", "transform", "middle"),
    [
        (4326, (0, 0.1, 0, 60, 0, -0.1), 30),
        (3857, (0, 11131.949079, 0, MERCATOR_60, 0, -MERCATOR_60 / 600), MERCATOR_30),
    ],
)
def test_areas_match_the_ellipsoid_in_all_and_by_zone(run, crs, transform, middle):
    path = write_map("map.tif", np.repeat([1, 2], 300 * 20).reshape(600, 20), None, transform, crs)
    run("classareas", INPUT=path, OUTPUT="areas.gpkg")
    exact = np.array([zone_hectares(middle, 60, 2), zone_hectares(0, middle, 2)])
    rows = read_rows("areas.gpkg")
    assert list(rows[0]) == ["code", "name", "pixels", "hectares", "percent"]
    assert [row["hectares"] for row in rows] == pytest.approx(exact, rel=1e-5)
    assert [row["percent"] for row in rows] == pytest.approx(100 * exact / exact.sum(), rel=1e-5)
    west = write_vector("z.gpkg", [("POLYGON((-1 -1,0.5 -1,0.5 61,-1 61,-1 -1))", "007")], 4326)
    run("classareas", INPUT=path, ZONES=west, ZONE_FIELD="class", OUTPUT="zones.gpkg")
    rows = read_rows("zones.gpkg")
    assert [row["hectares"] for row in rows] == pytest.approx(exact / 4, rel=1e-5)
    assert rows[0]["zone"] == "007"


def test_names_stay_text_and_unclassified_counts_as_area(run):
    codes = np.where(np.arange(90) < 9, 3, CODES)
    path = write_map("map.tif", codes, {**NAMES, 3: "Unclassified"})
    zones = write_vector("zones.gpkg", [(box(0, 0, 90, 60), "=<i>")], EQUAL_AREA)
    outputs = {"OUTPUT": "areas.csv", "OUTPUT_REPORT": "areas.html"}
    run("classareas", INPUT=path, ZONES=zones, ZONE_FIELD="class", **outputs)
    rows, page = rows_of("areas.csv"), Path("areas.html").read_text(encoding="utf-8")
    assert [row["name"] for row in rows] == ["'=1+1", NAMES[1], NAMES[2], "Unclassified"]
    assert [int(row["pixels"]) for row in rows] == np.bincount(codes.ravel())[:4].tolist()
    assert rows[0]["zone"] == "'=<i>" and "<b>Forest" not in page and "=<i>" not in page


def test_a_map_without_a_crs_has_pixels_but_no_hectares(run):
    path = write_map("map.tif", [[1, 1, 1, 2]], transform=None)
    run("classareas", INPUT=path, OUTPUT="areas.gpkg", OUTPUT_REPORT="areas.html")
    assert [(r["hectares"], r["percent"]) for r in read_rows("areas.gpkg")] == [
        (None, 75),
        (None, 25),
    ]


BOXES = st.tuples(*(st.integers(0, 55),) * 2, *(st.integers(3, 50),) * 2, st.integers(1, 5))


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(BOXES, min_size=1, max_size=8))
def test_overlapping_zones_each_get_their_pixels_once(boxes):
    Path("zones.gpkg").unlink(missing_ok=True)
    write_vector("zones.gpkg", [(box(*each[:4]), each[4]) for each in boxes], EQUAL_AREA)
    band = read_bands(write_map("map.tif", CODES))[0]
    areas = class_areas(band, read_features("zones.gpkg"), "class", Job(window_pixels=500))
    inside = np.zeros((6, 60, 90), bool)
    for col, row, width, height, zone in boxes:
        inside[zone, row : row + height, col : col + width] = True
    assert {name: tally.pixels.tolist() for name, tally in areas.zones} == {
        zone: np.bincount(CODES[inside[zone]], minlength=3)[:3].tolist() for *_, zone in boxes
    }


@pytest.mark.parametrize(
    ("shape", "message"), [(point(1, 1), "no polygons"), (box(500, 0, 5, 5), "lies on the map")]
)
def test_unusable_zones_are_refused(run, shape, message):
    zones = write_vector("zones.gpkg", [(shape, 1)], EQUAL_AREA)
    with pytest.raises(Exception, match=message):
        run("classareas", INPUT=write_map("map.tif", CODES), ZONES=zones, OUTPUT="areas.gpkg")


def shares(codes, wanted, side):
    height, width = (-(-length // side) * side for length in codes.shape)
    padded = np.full((height, width), 255)
    padded[: codes.shape[0], : codes.shape[1]] = codes
    cells = padded.reshape(height // side, side, width // side, side)
    mapped = (cells != 255).sum(axis=(1, 3))
    return np.isin(cells, wanted).sum(axis=(1, 3)) / np.where(2 * mapped >= side**2, mapped, np.nan)


@pytest.mark.parametrize(
    ("options", "groups", "side"),
    [
        ({}, [[0], [1], [2]], 10),
        ({"CLASSES": "shrub, open; 0", "CELL_SIZE": 70}, [[2], [0]], 7),
        ({"CLASSES": [1, 2], "MERGE": True, "CELL_SIZE": 250}, [[1, 2]], 25),
    ],
)
def test_cover_is_the_share_of_the_mapped_pixels(run, options, groups, side):
    run("classcover", INPUT=write_map("map.tif", CODES, NAMES), OUTPUT="cover.tif", **options)
    expected = np.squeeze([shares(CODES, group, side) for group in groups])
    np.testing.assert_allclose(read_raster("cover.tif"), expected, rtol=1e-6)
    assert info("cover.tif")["geoTransform"] == [WEST, 10 * side, 0, NORTH, 0, -10 * side]


def test_cover_and_points_are_the_same_in_any_windows(log):
    tiles = ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
    (band,) = read_bands(
        write_raster("map.tif", CODES.astype("u1"), options=tiles, NoDataValue=255)
    )
    options, grid = settle(COVER_OPTIONS, {"max_points": 9}, ""), coarser(band.source.grid, 70)
    small, large = (
        class_cover(band, "1", grid, Path(f"{n}.tif"), True, options, Job(window_pixels=n))
        for n in (256, 10**6)
    )
    np.testing.assert_allclose(read_raster("256.tif"), shares(CODES, [1], 7), rtol=1e-6)
    assert small.table(log.job) == large.table(log.job)


def test_cover_without_georeferencing(run):
    path = write_map("map.tif", CODES, transform=None)
    run("classcover", INPUT=path, CLASSES="1, 2", MERGE=True, CELL_SIZE=7, OUTPUT="cover.tif")
    np.testing.assert_allclose(read_raster("cover.tif"), shares(CODES, [1, 2], 7), rtol=1e-6)


def test_cover_on_the_grid_of_another_raster(run):
    transform = (10, 0.001, 0, 50, 0, -0.001)
    path = write_map("map.tif", np.tile(np.arange(400) < 150, (300, 1)), None, transform, 4326)
    nested = write_raster("a.tif", np.zeros((5, 7)), (9.8, 0.1, 0, 50.1, 0, -0.1), 4326)
    run("classcover", INPUT=path, CLASSES="1", GRID=nested, OUTPUT="cover.tif")
    expected = np.full((5, 7), np.nan)
    expected[1:4, 2:6] = [1, 0.5, 0, 0]
    np.testing.assert_allclose(read_raster("cover.tif"), expected)
    metres = 111319.49079
    other = write_raster(
        "b.tif", np.zeros((1, 3)), (10 * metres, 0.12 * metres, 0, 6.44e6, 0, -2e4), 3857
    )
    run("classcover", INPUT=path, CLASSES="1", GRID=other, OUTPUT="cover.tif")
    assert read_raster("cover.tif")[0] == pytest.approx([1, 0.25, 0], abs=0.01)


def test_presence_points_lie_on_their_class_and_apart(run):
    codes = np.where(CODES == 1, 0, 9)
    transform = (20, 0.001, 0, 0.03, 0, -0.001)
    path = write_map("map.tif", codes, {0: "=Acacia"}, transform, 4326)
    given = {"INPUT": path, "CLASSES": "0", "OUTPUT": "cover.tif", "OUTPUT_CSV": "points.csv"}

    def places(**options):
        run("classcover", **given, **options)
        rows = rows_of("points.csv")
        assert list(rows[0]) == ["species", "longitude", "latitude"]
        assert {row["species"] for row in rows} == {"'=Acacia"}
        degrees = np.array([(row["latitude"], row["longitude"]) for row in rows], float)
        return ((degrees - [0.03, 20]) / [-0.001, 0.001]).astype(int)

    every = places(MIN_COVER=0.3, OUTPUT_POINTS="points.gpkg")
    assert (codes[tuple(every.T)] == 0).all() and len(read_rows("points.gpkg")) == len(every)
    assert sorted((every // 10).tolist()) == np.argwhere(shares(codes, [0], 10) >= 0.3).tolist()
    all_points, apart = places(), places(MIN_DISTANCE=2500)
    metres = np.linalg.norm((all_points[:, None] - apart) * [110.574, 111.319], axis=2)
    assert (metres.min(axis=1) < 2500).all() and (metres < 2500).sum(axis=1)[
        metres.min(axis=1) == 0
    ].max() == 1
    assert len(places(MAX_POINTS=5)) == 5
    assert places(MAX_POINTS=5).tolist() != places(MAX_POINTS=5, SEED=1).tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"CLASSES": "oak"}, "no class 'oak'"),
        ({"CELL_SIZE": 0.01}, "less than a pixel"),
        ({"CELL_SIZE": 1e6}, "units of the map's CRS"),
    ],
)
def test_unusable_cover_options_are_refused(run, options, message):
    with pytest.raises(Exception, match=message):
        run("classcover", INPUT=write_map("map.tif", CODES), OUTPUT="cover.tif", **options)


def test_a_cover_that_would_be_all_nodata_is_refused(run):
    with pytest.raises(Exception, match="less than 50% of every cell"):
        run("classcover", INPUT=write_map("a.tif", [[1, 2], [2, 2]]), OUTPUT="cover.tif")


def test_areas_are_measured_from_threads_that_come_and_go():
    with gdal_errors():
        grid = Grid(9, 6, TRANSFORM, crs_of(32633).ExportToWkt())
    for _ in range(60):  # enough to crash GDAL 3.10.2, if it reuses an ended thread's state
        with ThreadPoolExecutor(1) as pool:
            hectares = pool.submit(pixel_hectares, grid, np.ones(1), np.ones(1)).result()
        assert hectares[0] == pytest.approx(0.01 / 0.9996**2, rel=1e-5)
