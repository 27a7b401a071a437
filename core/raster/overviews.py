"""Overviews that are filled from the windows as they are written, so that nothing is read back."""

from __future__ import annotations

import numpy as np
from osgeo import gdal

from .grid import Window

LARGE = 2048  # pixels a side; smaller rasters draw at once as they are
FIRST_FACTOR = 4  # halving would cost four times as much, and spare a viewer little
SMALLEST = 512  # pixels a side; the last overview is no larger
MAX_BANDS = 4  # more are for computing with, not for looking at


class Overviews:
    """By nearest neighbour, since an average of class codes would be another class."""

    def __init__(self, dataset: gdal.Dataset) -> None:
        side = max(dataset.RasterXSize, dataset.RasterYSize)
        self._levels: list[_Level] = []
        if side > LARGE and dataset.RasterCount <= MAX_BANDS:
            factors = [FIRST_FACTOR]
            while side > SMALLEST * factors[-1]:
                factors.append(2 * factors[-1])
            dataset.BuildOverviews("NONE", factors)
            self._levels = [_Level(dataset, at) for at in range(len(factors))]

    def write(self, window: Window, values: np.ndarray) -> None:
        """`values` is by band, row and column."""
        for level in self._levels:
            level.write(window, values)


class _Level:
    def __init__(self, dataset: gdal.Dataset, number: int) -> None:
        bands = map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1))
        self._bands = [band.GetOverview(number) for band in bands]
        first, self._width = self._bands[0], dataset.RasterXSize
        self._cols = _under_centres(first.XSize, dataset.RasterXSize)
        self._rows = _under_centres(first.YSize, dataset.RasterYSize)
        self._tile_height = first.GetBlockSize()[1]

    def write(self, window: Window, values: np.ndarray) -> None:
        left, right = self._cols.searchsorted((window.col, window.right)).tolist()
        top, bottom = self._rows.searchsorted((window.row, window.bottom)).tolist()
        picked = values.take(self._rows[top:bottom] - window.row, axis=1)
        picked = picked.take(self._cols[left:right] - window.col, axis=2)
        ends_tiles = top // self._tile_height < bottom // self._tile_height
        for band, layer in zip(self._bands, picked):
            if layer.size:
                band.WriteArray(layer, left, top)
            if ends_tiles and window.right == self._width:  # or GDAL's cache would grow
                band.FlushCache()


def _under_centres(count: int, full_count: int) -> np.ndarray:
    """The raster's column or row under the centre of each of the overview's."""
    return (2 * np.arange(count, dtype=np.int64) + 1) * full_count // (2 * count)
