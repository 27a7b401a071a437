"""Elevation, slope and aspect from a height model, in true ground distances and directions."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..gdal_scope import gdal_scope, spatial_reference
from ..job import Job
from ..language import tr
from ..raster.areas import in_space
from ..raster.bands import Band
from ..raster.grid import Grid
from ..raster.stack import Stack
from ..raster.tile import PixelStep, Reach, Tile
from ..raster.virtual import shifted_copies

NEIGHBOURS = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))  # columns and rows
LATTICE = 17  # points a side, at which the ground is measured
FOOT = 0.3048
RISE = "Rise"  # names a band of differences from the heights


def with_neighbours(heights: Band, grid: Grid) -> list[Band]:
    """The height model, and itself moved by a pixel each way.

    So slopes are taken on its own grid, however it is resampled, and from a pixel's values alone.
    Beside a gap, averages of the copies would cover unlike ground, so their rises are averaged.
    """
    if re.search("ft|foot|feet", heights.unit_type.lower()):
        heights = heights.rescaled(heights.scale * FOOT, heights.offset * FOOT)
    averaged = Stack(grid, (heights,)).resampling(heights.source) == "average"
    here, *around = (
        replace(heights, source=copy.source, index=copy.index, dtype=copy.dtype, nodata=copy.nodata)
        for copy in shifted_copies(heights, NEIGHBOURS, as_rises=averaged)
    )
    return [here, *(replace(b, name=RISE, offset=0.0) if averaged else b for b in around)]


@dataclass(frozen=True, eq=False)
class Terrain(PixelStep):
    """By central differences (Zevenbergen and Thorne 1987), and one-sided ones beside a gap.

    Aspect is a circle, so it comes as how far the slope faces north and east: 0 on level ground.
    """

    kind = "terrain"
    # On a lattice over the scene: what turns rises by column and row into those by metres east and
    # north.
    to_ground: np.ndarray
    size: tuple[int, int] = (1, 1)  # of the scene
    given_rises: bool = False  # in place of the neighbours' heights

    @classmethod
    def fit(cls, stack: Stack) -> Terrain:
        """`stack` has the bands of `with_neighbours`."""
        grid, source = stack.grid, stack.bands[0].source
        own = replace(source.grid, crs=source.grid.crs or grid.crs)
        if not own.georeferenced or not own.crs:
            raise InputError(
                tr("Slopes need to know the size of a pixel, but '{}' has no CRS.", source.name)
            )
        cols, rows = np.meshgrid(*(np.linspace(0, n, LATTICE) for n in (grid.width, grid.height)))
        with gdal_scope(tr("Cannot measure slopes in the CRS of '{}'", source.name)):
            steps = _ground_steps(own, *grid.positions_on(own, cols, rows))
        (a, b), (c, d) = steps
        with np.errstate(all="ignore"):  # off the globe
            inverse = np.nan_to_num(np.array([d, -b, -c, a]) / (a * d - b * c), posinf=0, neginf=0)
        given_rises = stack.bands[-1].name == RISE
        return cls(inverse.astype(np.float32), (grid.width, grid.height), given_rises)

    @property
    def names(self) -> list[str]:
        return ["Elevation", "Slope", "Aspect north", "Aspect east"]

    @property
    def reach(self) -> Reach:
        return Reach(pixel_bytes=100)

    def condense(self, tile: Tile) -> Tile:
        heights = tile.scaled().values
        for row, gap in zip(heights, tile.gaps):
            if gap is not None:
                row[gap] = np.nan
        here, around = heights[0], heights[1:]
        left, right, above, below = around if self.given_rises else around - here
        across, down = _mean_rise(-left, right), _mean_rise(-above, below)
        a, b, c, d = self._at(*tile.places)
        east, north = a * across + b * down, c * across + d * down
        steepness = np.hypot(east, north)
        facing = -1 / np.where(steepness > 0, steepness, np.inf)
        values = np.array([here, np.degrees(np.arctan(steepness)), north * facing, east * facing])
        return Tile.of(values, ~np.isnan(here), tile.window)

    def _at(self, cols: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Bilinear on the lattice: along its rows for each column, and then between those."""
        x, y = ((at + 0.5) / size * (LATTICE - 1) for at, size in zip((cols, rows), self.size))
        left, top = (np.minimum(each.astype(np.intp), LATTICE - 2) for each in (x, y))
        x, y, flat = np.float32(x - left), np.float32(y - top), self.to_ground.reshape(4, -1)
        corners = [flat.take(top * LATTICE + left + at, 1) for at in (0, 1, LATTICE, LATTICE + 1)]
        upper, lower = (
            first + x * (second - first) for first, second in (corners[:2], corners[2:])
        )
        return upper + y * (lower - upper)

    def on_scene(self, stack: Stack, job: Job) -> Terrain:
        return self.fit(stack)

    def plain(self) -> dict[str, Any]:
        return {}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Terrain:
        return cls(np.zeros((4, LATTICE, LATTICE), np.float32))


def _mean_rise(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.nan_to_num((np.fmin(first, second) + np.fmax(first, second)) / 2)


def _ground_steps(grid: Grid, cols: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The metres east and north of a step of one column, and then of one row, at these places."""
    x, y = grid.to_map(np.add.outer([-0.5, 0.5, 0, 0], cols), np.add.outer([0, 0, -0.5, 0.5], rows))
    crs = spatial_reference(grid.crs)
    left, right, top, bottom = in_space(x, y, crs)
    east, north = np.eye(3)[:2]
    if not crs.IsLocal():
        up = np.cross(right - left, bottom - top)
        up *= np.sign((up * left).sum(axis=-1, keepdims=True))
        east = _unit(np.cross([0, 0, 1], up))
        north = _unit(np.cross(up, east))
    return np.array(
        [[(step * way).sum(-1) for way in (east, north)] for step in (right - left, bottom - top)]
    )


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
