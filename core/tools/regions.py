"""What lies at a point of the imagery: its spectrum, and the region of pixels like it."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.band_selection import useful_bands
from ..raster.grid import Grid, Window
from ..raster.polygons import polygonise
from ..raster.reader import Reader
from ..raster.scene_sample import sample_scene
from ..raster.stack import Stack
from ..raster.superpixels import connected_pieces
from ..raster.tile import Reach, Tile

RADIUS = 30  # pixels; many small samples train better than a few huge ones


def spectrum_at(stack: Stack, x: float, y: float) -> np.ndarray | None:
    """None off the imagery and on nodata."""
    if (pixel := _pixel_at(stack.grid, x, y)) is None:
        return None
    with Reader(stack.as_floats()) as reader:
        tile = reader.read(pixel)
    return tile.values.ravel() if tile.valid.all() else None


class RegionGrower:
    """Bands count in units of their spread over the scene, so one tolerance suits any imagery."""

    def __init__(self, imagery: Stack, job: Job) -> None:
        self.imagery = imagery
        self._stack = imagery.select(useful_bands(imagery, job))
        values = sample_scene(self._stack, job).values
        low, high = np.percentile(values, [2, 98], axis=1)  # clouds must not set the scale
        spread = values.clip(low[:, None], high[:, None]).std(axis=1)
        self._gain = 1 / np.where(spread > 0, spread, np.inf)

    def grow(self, x: float, y: float, tolerance: float) -> bytes:
        """WKB of the connected pixels whose root-mean-square difference is within the tolerance."""
        grid = self._stack.grid
        if (seed := _pixel_at(grid, x, y)) is None:
            raise InputError(tr("That point is off the imagery."))
        with Reader(self._stack.as_floats()) as reader:
            tile = reader.around(seed, Reach(RADIUS))
        if not tile.crop(seed).valid.all():
            raise InputError(tr("The imagery has no data at that point."))
        alike = tile.valid & (self._differences(tile, seed) <= tolerance)
        rows, cols = np.ogrid[: tile.window.height, : tile.window.width]
        row, col = seed.row - tile.window.row, seed.col - tile.window.col
        alike &= np.hypot(rows - row, cols - col) <= RADIUS
        alike[row, col] = True
        return _outline(alike, grid.part(tile.window), col, row)

    def _differences(self, tile: Tile, seed: Window) -> np.ndarray:
        deviations = (tile.planes - tile.crop(seed).planes) * self._gain[:, None, None]
        return np.sqrt((deviations**2).mean(axis=0))


def _pixel_at(grid: Grid, x: float, y: float) -> Window | None:
    col, row = np.floor(grid.to_pixel(x, y))
    return Window(int(col), int(row), 1, 1) if grid.whole.holds(col, row) else None


def _outline(marks: np.ndarray, grid: Grid, col: int, row: int) -> bytes:
    """Of the patch of marks that holds this pixel."""
    patches = connected_pieces(np.where(marks, 0, -1)).labels
    (outlines,) = polygonise((patches == patches[row, col]).astype(np.uint8), grid, Job())
    return bytes(outlines[0].shape.ExportToWkb())
