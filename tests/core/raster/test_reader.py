"""Reading windows in the layout of the file, and in flat memory."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    NORTH,
    WEST,
    blobs,
    gdal_errors,
    read_raster,
    write_raster,
)
from osgeo import gdal

from spectracover.api import train
from spectracover.core.kernels import extremes
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.stack import Stack


@pytest.mark.parametrize("shape", [(1, 9000), (3, 1), (3, 5000), (200, 47), (5000, 3)])
def test_extremes_are_the_same_in_either_layout(shape):
    values = np.random.default_rng(0).normal(size=shape)
    values[-1, -1] = np.nan
    expected = [values.min(axis=1), values.max(axis=1)]
    np.testing.assert_array_equal(extremes(np.asfortranarray(values)), expected)


@pytest.mark.parametrize("kind", ["uint16", "float32"])
def test_a_file_that_is_stored_by_pixel_gives_the_same_map(kind):
    x, y = blobs(size=3000)
    values = np.random.default_rng(0).permutation(x).T.reshape(5, 100, 120).astype(kind)
    values[2, 40:45, 7] = 7
    model, maps = train(x, y, method="mahalanobis"), []
    for layout in ("PIXEL", "BAND"):
        scene = write_raster(
            f"{layout}.tif", values, options=[f"INTERLEAVE={layout}"], NoDataValue=7
        )
        model.classify(scene, "map.tif")
        maps.append(read_raster("map.tif"))
    expected = model.predict(values.reshape(5, -1).T).reshape(100, 120)
    expected[40:45, 7] = 255
    assert (np.array(maps) == expected).all()


@pytest.mark.parametrize("virtual", [False, True])
@pytest.mark.parametrize("shift", [0, 0.4])
def test_reading_leaves_no_blocks_of_a_mask_in_the_cache(virtual, shift):
    plain = write_raster("plain.tif", np.random.default_rng(0).integers(0, 3, (600, 600), "u1"))
    with gdal_errors(), gdal.config_option("GDAL_TIFF_INTERNAL_MASK", "YES"):
        gdal.Translate("masked.tif", str(plain), options="-mask 1 -co COMPRESS=DEFLATE").Close()
        gdal.Translate("masked.vrt", "masked.tif").Close()
    bands = read_bands("masked.vrt" if virtual else "masked.tif")
    grid = replace(
        bands[0].source.grid,
        transform=(WEST - shift, 10, 0, NORTH, 0, -10),
        width=700 if shift else 600,
    )
    before = gdal.GetCacheUsed()
    with Reader(Stack(grid, tuple(bands))) as reader:
        hidden = reader.read(grid.whole).missing().reshape(600, -1)[:, :600]
        assert gdal.GetCacheUsed() == before
    assert (hidden == (read_raster(plain) == 0)).all()


@pytest.mark.parametrize("layout", ["TILED=YES", "BLOCKYSIZE=7", "ENDIANNESS=BIG", "NBITS=12"])
@pytest.mark.parametrize("nodata", [0, 999])
def test_reading_as_stored_gives_the_same_values_from_any_plain_file(layout, nodata):
    values = np.random.default_rng(0).integers(1, 900, (3, 300, 520), "u2")
    values[:, :256] = nodata  # blocks that a sparse file leaves out
    path = write_raster("a.tif", values, options=[layout, "SPARSE_OK=TRUE"], NoDataValue=nodata)
    bands = read_bands(path)
    window = bands[0].source.grid.whole._replace(col=3, row=250, width=500, height=40)
    with Reader(Stack(bands[0].source.grid, tuple(bands))) as reader:
        block = reader.read_as_stored(window)
    assert block.values.flags.f_contiguous
    assert (block.values == values[:, 250:290, 3:503].reshape(3, -1)).all()
    assert block.missing().sum() == 6 * 500
