"""The quick ways of reading a stack, against GDAL's own resampling."""

import numpy as np
from helpers import NORTH, WEST, gdal_errors, write_raster
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal

from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.grid import Grid, Window
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.stack import Stack

VALUES = np.random.default_rng(0).integers(0, 50, (2, 60, 70)).astype(np.uint16)


@given(st.sampled_from([20, 30, 60, 14.3]), st.floats(0.1, 4.9), st.booleans(), st.integers(1, 40))
def test_a_coarser_band_is_picked_as_gdal_warps_it(tmp_path_factory, size, shift, flipped, side):
    west, north = WEST - np.pi - shift, NORTH + np.e + shift
    transform = (west, size, 0, north - flipped * 60 * size, 0, size if flipped else -size)
    path = write_raster(tmp_path_factory.mktemp("a") / "a.tif", VALUES, transform, NoDataValue=7)
    bands = tuple(read_bands(path))
    stack = Stack(Grid(50, 40, (WEST, 10, 0, NORTH, 0, -10), bands[0].source.grid.crs), bands)
    assert stack.lines_in(bands[0].source) and stack.dtype == np.uint16
    with gdal_errors():
        bounds = WEST, NORTH - 400, WEST + 500, NORTH
        options = "-of MEM -ts 50 40 -srcnodata None -te {} {} {} {}".format(*bounds)
        expected = gdal.Warp("", str(path), options=options).ReadAsArray()
    with Reader(stack) as reader:
        for window in stack.grid.windows(side, 17):
            block = reader.read(window)
            part = expected[:, window.row : window.bottom, window.col : window.right].reshape(2, -1)
            assert (block.values == part).all() and (block.missing() == (part == 7).any(0)).all()


def test_a_glimpse_takes_the_pixel_under_each_of_its_centres():
    bands = tuple(read_bands(write_raster("a.tif", VALUES, NoDataValue=7)))
    glimpse = Stack(bands[0].source.grid, bands).glimpse(Window(5, 3, 60, 45), 300)
    with Reader(glimpse) as reader:
        block = reader.read(glimpse.grid.whole)
    expected = VALUES[:, 4:48:3, 6:65:3].reshape(2, -1)
    assert glimpse.grid.transform == (WEST + 50, 30, 0, NORTH - 30, 0, -30)
    assert (block.values == expected).all() and (block.missing() == (expected == 7).any(0)).all()
