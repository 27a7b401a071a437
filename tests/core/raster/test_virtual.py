"""A stack written as a virtual raster reads as the stack itself does."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, gdal_errors, write_raster
from osgeo import gdal

from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.stack import stack_rasters
from spectracover.core.raster.virtual import stack_xml

VALUES = np.random.default_rng(0).integers(1, 200, (2, 24, 36)).astype("u2") * 4


def values_of(stack):
    with Reader(stack) as reader:
        block = reader.read(stack.grid.whole)
    return np.where(
        block.missing(),
        np.nan,
        block.values.T.dot(np.diag(stack.scales)).T + stack.offsets[:, None],
    )


def masked():
    path = write_raster("other.tif", VALUES)
    with gdal_errors(), gdal.Open(str(path), gdal.GA_Update) as dataset:
        dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray((VALUES[0] > 300) * np.uint8(255))
    return read_bands(path)


def other(transform=(WEST, 10, 0, NORTH, 0, -10), values=VALUES, **details):
    return read_bands(write_raster("other.tif", values, transform, **details))


def reprojected():
    with gdal_errors():
        gdal.Warp(
            "far.tif", other()[0].source.path, dstSRS="EPSG:32634", dstNodata=0, xRes=40, yRes=40
        )
    return read_bands("far.tif")


OTHERS = {
    "alike": lambda: other(Scale=0.5, Offset=-3.0, NoDataValue=int(VALUES[0, 0, 0])),
    "shifted": lambda: other((WEST + 50, 10, 0, NORTH + 30, 0, -10)),
    "coarser": lambda: other((WEST - 10, 30, 0, NORTH, 0, -30)),
    "finer": lambda: other((WEST, 5, 0, NORTH, 0, -5)),
    "off the lines": lambda: other((WEST + 3, 10, 0, NORTH - 7, 0, -10)),
    "reprojected": reprojected,
    "masked": masked,
    "ranges": lambda: [
        replace(b, nodata_ranges=((-np.inf, 20), (10, 30), (200, 200))) for b in other(Scale=0.5)
    ],
}


@pytest.mark.parametrize("kind", OTHERS)
def test_the_virtual_raster_has_the_stacks_values(kind):
    first = write_raster("a & <b>.tif", VALUES[::-1], Description=["<red>", "B8"])
    stack = stack_rasters([read_bands(first), OTHERS[kind]()], Job(warn=print))
    Path("stack.vrt").write_text(stack_xml(stack, folder=Path.cwd()), encoding="utf-8")
    bands = read_bands("stack.vrt")
    found, expected = values_of(stack_rasters([bands], Job())), values_of(stack)
    assert [band.name for band in bands[:2]] == ["<red>", "B8"]
    assert np.isfinite(expected).mean() > 0.2
    assert (
        np.isclose(found, expected, equal_nan=True).mean()
        > 1 - 0.01 * (kind == "reprojected") - 1e-9
    )
