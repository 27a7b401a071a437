"""Multi-scale colour, texture and edges."""

import numpy as np
import pytest
from helpers import read_raster, write_raster

from spectracover.api import Job, context_features
from spectracover.core.features.filters import FLAT, multiscale


def measures_of(plane, valid, scales):
    out = np.empty((scales, 5, *valid.shape), np.float32)
    multiscale(np.float32([plane]), valid, np.s_[0 : len(valid), 0 : valid.shape[1]], out)
    return out


def test_blur_and_variance_are_weighted_moments_of_the_valid_neighbours():
    signal = pytest.importorskip("scipy.signal")
    chance = np.random.default_rng(0)
    valid = chance.random((40, 50)) > 0.2
    plane = (chance.normal(size=valid.shape) * valid).astype(np.float32)
    features = measures_of(plane, valid, 3)
    for scale, (blur, variance, *_) in enumerate(features):
        line = np.convolve(*[np.ones(2 << scale)] * 2)  # a triangle
        count, total, squares = (
            signal.convolve2d(each, np.outer(line, line), "same")[8:-8, 8:-8]
            for each in (valid, plane, plane**2)
        )
        assert blur[8:-8, 8:-8] == pytest.approx(total / count, abs=1e-5)
        expected = squares / count - (total / count) ** 2 + FLAT
        assert np.exp(variance[8:-8, 8:-8]) == pytest.approx(expected, abs=1e-4)


def test_stripes_have_a_direction_at_any_angle_and_noise_has_none():
    rows, cols = np.indices((64, 64))
    planes = (
        np.sin(rows),
        np.sin(0.6 * rows + 0.8 * cols),
        np.random.default_rng(0).normal(size=(64, 64)),
    )
    level, slanted, noise = (measures_of(each, rows >= 0, 4)[-1, -1, 32, 32] for each in planes)
    assert min(level, slanted) > 0.99 and noise < 0.2


def test_windows_leave_no_seams():
    values = np.random.default_rng(0).normal(size=(3, 90, 110)).astype(np.float32)
    values[:, 20:30, 40:70] = np.nan
    image = write_raster("image.tif", values)
    for name, job in (("whole.tif", Job()), ("tiled.tif", Job(window_pixels=32**2))):
        context_features(image, output=name, filters=0, scales=4, job=job)
    whole = read_raster("whole.tif")
    assert len(whole) == 3 + 4 * 11 and np.isfinite(whole[:, ~np.isnan(values[0])]).all()
    assert np.array_equal(whole, read_raster("tiled.tif"), equal_nan=True)
