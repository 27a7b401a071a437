"""Samples that are grown from a click."""

import numpy as np
import pytest
from helpers import NORTH, WEST, write_raster
from hypothesis import given
from hypothesis import strategies as st
from osgeo import ogr

from spectracover.core.errors import InputError
from spectracover.core.features.context import Context, ContextFeatures
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.stack import stack_rasters
from spectracover.core.tools.regions import RegionGrower

QUIET = Job().quiet()


def stack_of(path):
    return stack_rasters([read_bands(str(path))], QUIET)


def grown(stack, col, row, tolerance=1):
    x, y = WEST + 10 * col + 5, NORTH - 10 * row - 5
    sample = RegionGrower(stack, QUIET).grow(x, y, tolerance)
    assert ogr.CreateGeometryFromWkb(sample.wkb).GetArea() == 100 * len(sample.ids)
    return {divmod(int(id), stack.grid.width)[::-1] for id in sample.ids}


def noise(bands=4):
    return np.random.default_rng(0).normal(0, 1, (bands, 60, 60))


def test_rough_and_smooth_covers_give_samples_of_like_size_in_any_units():
    values = noise()
    values[:, :, 30:] = 100 + 50 * values[:, :, :30]
    stack = stack_of(write_raster("image.tif", values))
    smooth, rough = grown(stack, 15, 30), grown(stack, 45, 30)
    assert 50 < len(rough) < len(smooth) < 113  # a disc of radius 6
    values[0] = 7 + 1000 * values[0]
    assert grown(stack_of(write_raster("other.tif", values)), 45, 30) == rough


@pytest.mark.parametrize("texture", [0, 1])
def test_a_sample_stops_at_an_edge_and_at_nodata(texture):
    values = texture * noise(3) + np.reshape([1, 2, 3], (3, 1, 1))
    values[:, 10:13, 10:14] += 40
    values[:, 40] += 40
    values[1, 40, 27] = np.nan
    stack = stack_of(write_raster("image.tif", values))
    assert grown(stack, 11, 11) == {(col, row) for col in range(10, 14) for row in range(10, 13)}
    road = grown(stack, 30, 40)
    assert {row for _, row in road} == {40} and min(road) == (28, 40) and len(road) > 8
    with pytest.raises(InputError, match="no data"):
        grown(stack, 27, 40)
    with pytest.raises(InputError, match="off the imagery"):
        grown(stack, 60, 0)


@given(st.integers(0, 59), st.integers(0, 59), st.floats(0.03, 4))
def test_more_tolerance_only_adds_pixels(scene, col, row, tolerance):
    stack = stack_of(scene.image)
    assert (
        {(col, row)} <= grown(stack, col, row, tolerance) <= grown(stack, col, row, tolerance + 1)
    )


def test_a_stack_with_steps_grows_as_a_raster_of_its_features_does(scene):
    bands = stack_of(scene.image)
    stack = bands.then(ContextFeatures.fit(Context(filters=(2,)), bands, 0, QUIET))
    with Reader(stack) as reader:
        features = stack_of(write_raster("features.tif", reader.read(stack.grid.whole).planes))
    assert len(stack.names) != len(stack.bands)
    assert grown(stack, 28, 30) == grown(features, 28, 30) != grown(bands, 28, 30)
