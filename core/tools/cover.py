"""Seeing a map from a coarser grid: the classes on a fine lattice within each cell."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..gdal_scope import reproject_bounds, same_crs
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.class_map import ClassReader
from ..raster.grid import Grid, Window
from ..raster.stack import Stack, align

MAX_SIDE = 1024  # points along one side of a cell
WINDOW_POINTS = 2**21


class CellReader:
    """Where the grids nest, the points are the map's own pixels, and shares of them are exact."""

    def __init__(
        self, band: Band, grid: Grid, positions: Mapping[int, int], size: int, job: Job
    ) -> None:
        """`positions` and `size` are those of a ClassReader."""
        placed = Stack(grid, (band,), categorical=True)
        if grid.crs or band.source.grid.georeferenced:
            placed = align([band], grid, job.quiet(), categorical=True)
        source = placed.sources[0]
        self._across, self._down = _sides(source.grid, grid, placed.fineness(source))
        self.lattice = grid.scaled(1 / self._across, 1 / self._down)
        reach = self.lattice.window_of(_bounds(source.grid, grid))
        if reach is None:
            raise InputError(
                tr("'{}' does not overlap the grid. Check each one's CRS.", source.name)
            )
        # Only what the map reaches is read, which spares nested grids any resampling.
        self._reach, self._nodata = reach, size + 1
        self._stack = replace(placed, grid=self.lattice.part(reach))
        self._reader = ClassReader(self._stack, positions, size)

    def __enter__(self) -> CellReader:
        return self

    def __exit__(self, *exception: object) -> None:
        self._reader.__exit__()

    @property
    def points(self) -> int:
        """In each cell."""
        return self._across * self._down

    def windows(self, pixels: int) -> list[Window]:
        """Windows of cells, each of about this many points, that cover the map."""
        width, height = self._stack.window_size(pixels)
        height = max(1, height // self._down)
        width = max(1, min(-(-width // self._across), WINDOW_POINTS // (self.points * height)))
        col, row = self._reach.col // self._across, self._reach.row // self._down
        right, bottom = -(-self._reach.right // self._across), -(-self._reach.bottom // self._down)
        windows = Grid(right - col, bottom - row).windows(width, height)
        return [window.shifted(col, row) for window in windows]

    def classes(self, window: Window) -> np.ndarray:
        """Indexed by the cell's row, the row within it, the cell's column and the column within."""
        fine = Window(*np.multiply(window, [self._across, self._down] * 2).tolist())
        classes = np.full(fine.shape, self._nodata, np.min_scalar_type(self._nodata))
        if part := fine.intersection(self._reach):
            found = self._reader.classes(part.shifted(-self._reach.col, -self._reach.row))
            classes[fine.slices(part)] = found.reshape(part.shape)
        return classes.reshape(window.height, self._down, window.width, self._across)


def count_in_cells(marked: np.ndarray) -> np.ndarray:
    """Rows first: those sums run along memory."""
    return marked.sum(axis=1, dtype=np.uint16).sum(axis=2, dtype=np.int32).ravel()


def _sides(source: Grid, grid: Grid, fineness: float) -> tuple[int, int]:
    ratios = np.full(2, math.sqrt(fineness))
    if same_crs(source.crs, grid.crs):
        ratios = np.divide(grid.pixel_size, source.pixel_size)
    sides = np.maximum(ratios.round(), 1)
    if grid.scaled(*(1 / sides)).offset_in(source) is None and ratios.max() > 1.01:
        sides = np.ceil(np.where(ratios < 8, 2 * ratios, ratios))
    across, down = np.minimum(sides, MAX_SIDE).astype(np.int64).tolist()
    return across, down


def _bounds(source: Grid, grid: Grid) -> tuple[float, ...]:
    """The source's extent in the grid's CRS; the grid's own where a rectangle cannot say."""
    bounds = reproject_bounds(source.bounds, source.crs, grid.crs)
    return bounds if np.isfinite(bounds).all() and bounds[0] < bounds[2] else grid.bounds
