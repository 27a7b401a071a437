"""Undeclared fill, saturation, neighbouring tiles and control points, on simulated imagery."""

import numpy as np
import pytest
from helpers import NORTH, WEST, classified, gdal_errors, read_raster, write_raster
from osgeo import gdal, gdal_array
from products import landsat, sentinel

from spectracover.api import Job, stack_bands
from spectracover.core.errors import InputError
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.reader import MOST_HANDLES, Reader
from spectracover.core.raster.stack import stack_rasters

ROWS, COLS = np.indices((60, 90))
VALUES = np.random.default_rng(0).integers(40, 210, (4, 60, 90))
SHAPES = {"side": ROWS < 5, "corner": ROWS + COLS < 14, "seam": abs(COLS - 30) < 3}
HOLE = (abs(ROWS - 20) < 4) & (abs(COLS - 60) < 6)


def read(*paths):
    stack = stack_rasters([read_bands(path) for path in paths], Job(warn=print))
    with Reader(stack) as reader:
        return reader.read_as_stored(stack.grid.whole), stack.grid.whole.shape


def missing(*paths):
    block, shape = read(*paths)
    return block.missing().reshape(shape)


@pytest.mark.parametrize("shape", [*SHAPES, "hole"])
@pytest.mark.parametrize(
    ("dtype", "fill"),
    [
        ("u2", 0),
        ("u2", 65534),
        ("u2", 65535),
        ("i2", -32768),
        ("f4", -9999),
        ("f4", 255),
        ("i2", -1),
        ("f4", -0.2),
    ],
)
def test_fill_anywhere(shape, dtype, fill):
    gap = SHAPES.get(shape, HOLE)
    path = write_raster("a.tif", np.where(gap, fill, VALUES).astype(dtype), NoDataValue=7)
    assert (missing(path) == gap).all()
    assert (missing(stack_bands(path, "a.vrt")) == gap).all()


@pytest.mark.parametrize(("dtype", "fill"), [("u2", 0), ("u2", 65535), ("u1", 255)])
def test_fill_is_not_averaged_into_coarser_pixels(dtype, fill):
    path = write_raster("a.tif", np.where(ROWS < 10, fill, VALUES[:3]).astype(dtype))
    assert (missing(stack_bands(path, "a.vrt", resolution=30)) == (ROWS[:20, :30] < 4)).all()


def test_the_lowest_value_of_an_index_stays():
    values = np.maximum(VALUES / 100 - 1.6, -1)
    values[:, HOLE | SHAPES["corner"]] = -1
    assert not missing(write_raster("a.tif", values)).any()


@pytest.mark.parametrize(("dtype", "fill"), [("u2", 0), ("u2", 9999), ("i2", -999)])
def test_a_gap_that_no_sample_meets_and_one_in_a_lone_band(dtype, fill):
    values = np.tile(VALUES, (1, 10, 10)).astype(dtype)
    values[:, 100, 200] = fill
    assert np.argwhere(missing(write_raster("a.tif", values))).tolist() == [[100, 200]]
    assert (missing(write_raster("b.tif", np.where(HOLE, -9999, VALUES[0] - 99.0))) == HOLE).all()


def test_each_date_has_its_own_gaps():
    values = np.vstack([VALUES * ~HOLE, VALUES]).astype("u2")
    names = [f"2023-0{month}-01 B{number}" for month in (4, 8) for number in range(4)]
    block, _ = read(write_raster("a.tif", values, Description=names))
    assert (block.gaps[0] == HOLE.ravel()).all() and block.gaps[4] is None


def test_zeros_that_the_measurements_reach_stay():
    values = (
        VALUES * (ROWS - 30.0) ** 2 * (abs(COLS - 45) > 2) + (ROWS != 30) * (COLS % 9)
    ).astype("f4")
    assert not missing(write_raster("a.tif", values)).any()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("fill", [0, 255])
def test_a_photographs_border_goes_and_its_roofs_and_shadows_stay(shape, fill):
    values = np.where(SHAPES[shape] | HOLE, fill, VALUES[:3]).astype("u1")
    values[:, 40:45, 86:], values[:, 50:55, 50:55] = fill, 255 - fill
    path = write_raster("a.tif", values)
    assert (missing(path) == SHAPES[shape]).all()
    assert (missing(stack_bands(path, "a.vrt")) == SHAPES[shape]).all()


@pytest.mark.parametrize("name", ["kampala", "dubai_coast", "dubai_city", "dubai_lake"])
def test_real_roofs_and_shadows_stay(data, name):
    path = data / f"aerial/{name}.tif"
    assert not missing(path).any()
    values = read_raster(path)
    border = np.indices(values.shape[1:]).sum(axis=0) < 150
    for fill in (0, 255):
        found = missing(write_raster(f"{fill}.tif", np.where(border, fill, values).astype("u1")))
        assert found[border].all() and found[~border].sum() < 10


@pytest.mark.parametrize("resolution", [10, 20])
def test_sentinels_saturated_value_is_no_measurement(resolution):
    red = next((safe := sentinel("1C", "04.00")).rglob("*B04.jp2"))
    values = np.full((24, 24), 2000, "u2")
    values[8:10, 8:10] = values[12, 12] = 65535
    red.unlink()
    write_raster(red.with_suffix(".tif"), values)
    stack = stack_bands(safe, "s.vrt", bands="B4", resolution=resolution, mask_clouds=False)
    assert set(read_raster(stack)[~missing(stack)]) == {2000}
    assert missing(stack)[80 // resolution, 80 // resolution]
    assert missing(red.with_suffix(".tif")).sum() == 5


def test_neighbouring_tiles_are_refused_unless_clipped_to_their_overlap():
    tiles = [landsat("west"), landsat("east", day="20220801", west=WEST + 270)]
    with pytest.raises(InputError, match="neighbouring tiles"):
        stack_bands(tiles, "s.vrt")
    overlap = (WEST + 270, NORTH - 360, WEST + 360, NORTH)
    assert len(read_bands(stack_bands(tiles, "s.vrt", extent=overlap))) == 14
    places = [(WEST + shift, 10, 0, NORTH, 0, -10) for shift in (0, 800)]
    with pytest.raises(InputError, match="neighbouring tiles"):
        missing(*(write_raster(f"{at}.tif", VALUES, each) for at, each in enumerate(places)))


@pytest.mark.parametrize("bend", [0, 20])
def test_control_points_place_the_map(scene, bend):
    points = [
        gdal.GCP(WEST + 10 * col + bend * (row == 30), NORTH - 10 * row, 0, col, row)
        for col in (0, 45, 90)
        for row in (0, 30, 60)
    ]
    with gdal_errors():
        source = gdal_array.OpenArray(scene.values)
        gdal.Translate("scan.tif", source, outputSRS="EPSG:32633", GCPs=points).Close()
    found = classified("scan.tif", scene.training)
    grid = read_bands("map.tif")[0].source.grid
    x, y = WEST + 10 * COLS + 5 + bend * (1 - (ROWS / 30 - 1) ** 2), NORTH - 10 * ROWS - 5
    cols, rows = np.floor(grid.to_pixel(x, y)).astype(np.int64)
    right = found[rows.clip(0, grid.height - 1), cols.clip(0, grid.width - 1)]
    assert grid.crs and (right == classified(scene.image, scene.training)).mean() > 0.95


def test_more_files_than_are_kept_open():
    count = MOST_HANDLES + 5
    block, _ = read(*(write_raster(f"f{at}.tif", np.full((3, 3), at, "u2")) for at in range(count)))
    assert block.values[:, 0].tolist() == list(range(count))


def test_tiles_of_different_types_are_refused_too():
    tiles = [
        write_raster(f"{dtype}.tif", VALUES.astype(dtype), transform=(west, 10, 0, NORTH, 0, -10))
        for dtype, west in (("u2", WEST), ("f4", WEST + 800))
    ]
    with pytest.raises(InputError, match="neighbouring tiles"):
        read(*tiles)


def single_band(name, west, size=10, dtype="f4"):
    values = np.random.default_rng(0).integers(1, 99, (600 // size, 900 // size)).astype(dtype)
    return write_raster(name, values, (WEST + west, size, 0, NORTH, 0, -size))


def test_tiles_of_one_unnamed_band_are_refused(scene):
    tiles = [single_band("west.tif", -400), single_band("east.tif", 400)]
    for given in (tiles, [scene.image, *tiles], [single_band("other.tif", 0, 30), *tiles]):
        with pytest.raises(InputError, match=r"west\.tif.*east\.tif.*neighbouring tiles"):
            read(*given)


@pytest.mark.parametrize("unlike", [{"size": 30}, {"dtype": "i2"}])
def test_another_kind_of_single_band_may_cover_only_a_part(unlike):
    gaps = missing(single_band("index.tif", 0), single_band("heights.tif", 600, **unlike))
    assert gaps[:, :60].all() and not gaps[:, 60:].any()


def test_longitudes_past_180_meet_those_west_of_greenwich():
    paths = [
        write_raster(f"{west}.tif", VALUES[0], transform=(west, 0.01, 0, 10, 0, -0.01), crs=4326)
        for west in (-60, 300)
    ]
    assert (read(*paths)[0].values == VALUES[0].ravel()).all()
