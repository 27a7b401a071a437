"""True ground areas of pixels, on the ellipsoid, in any CRS."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..gdal_scope import gdal_scope, osr, reproject, spatial_reference
from ..language import tr
from .grid import Grid, Window

SQUARE_METRES_PER_HECTARE = 10_000
TOLERANCE = 1e-4  # how much the area of a pixel may vary within one cell
MAX_CELLS = 50_000


@dataclass(frozen=True)
class Tally:
    """How much of a map each class covers."""

    pixels: np.ndarray
    hectares: np.ndarray  # NaN where the map has no CRS

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.pixels + other.pixels, self.hectares + other.hectares)

    @property
    def measured(self) -> bool:
        """Whether the hectares are known."""
        return bool(self.hectares.sum() > 0)

    @property
    def sizes(self) -> np.ndarray:
        """The ground areas if they are known, and otherwise the pixels."""
        return self.hectares if self.measured else self.pixels.astype(float)

    @property
    def shares(self) -> np.ndarray:
        return self.sizes / self.sizes.sum()

    @property
    def digits(self) -> int:
        """The decimals to show sizes with. Never three, which would read as thousands."""
        total = self.sizes.sum()
        return 0 if not self.measured or total >= 1e5 else 2 if total >= 10 else 4

    def merged(self) -> Tally:
        """All the classes as one."""
        return Tally(self.pixels.sum(keepdims=True), self.hectares.sum(keepdims=True))

    @classmethod
    def empty(cls, size: int) -> Tally:
        return cls(np.zeros(size, np.int64), np.zeros(size))


class GroundAreas:
    """Splits a grid into cells within which all pixels have practically the same ground area."""

    def __init__(self, grid: Grid) -> None:
        self._width, self._height = _cell_size(grid)
        cols, rows = _centres(grid.width, self._width), _centres(grid.height, self._height)
        self._hectares = pixel_hectares(grid, *np.meshgrid(cols, rows))
        self._grid = grid

    @property
    def unevenness(self) -> float:
        """How many times larger the largest pixel is than a small one; 1 if that is unknown."""
        areas = np.sort(self._hectares[self._hectares > 0])
        return float(areas[-1] / areas[len(areas) // 20]) if len(areas) else 1.0

    def tally(self, window: Window, classes: np.ndarray, size: int) -> Tally:
        """Pixels and hectares for each value below `size` in one window's `classes`."""
        classes, total = classes.reshape(window.shape), Tally.empty(size)
        for row, rows in _cells(window.row, window.bottom, self._height):
            for col, cols in _cells(window.col, window.right, self._width):
                pixels = count_values(classes[rows, cols], size)
                total += Tally(pixels, pixels * self._hectares[row, col])
        return total

    def enclosed(self, rings: Sequence[np.ndarray]) -> np.ndarray:
        """The hectares inside each closed ring of x and y that runs along the pixels' edges."""
        cols, rows = np.rint(self._grid.to_pixel(*np.concatenate(rings).T)).astype(np.int64)
        # Green's theorem: each side adds or takes away the ground between it and the left edge.
        sides = self._up_to(cols[:-1], rows[1:]) - self._up_to(cols[:-1], rows[:-1])
        ends = np.cumsum([len(ring) for ring in rings])
        sides[ends[:-1] - 1] = 0  # the steps from one ring to the next
        return abs(np.add.reduceat(sides, np.r_[0, ends[:-1]]))

    def _up_to(self, cols: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The hectares between the grid's first corner and each of these."""
        (col, across), (row, down) = np.divmod(cols, self._width), np.divmod(rows, self._height)
        across, down, sums = across / self._width, down / self._height, self._running_sums
        above = sums[row, col] * (1 - across) + sums[row, col + 1] * across
        below = sums[row + 1, col] * (1 - across) + sums[row + 1, col + 1] * across
        return above * (1 - down) + below * down

    @cached_property
    def _running_sums(self) -> np.ndarray:
        cells = np.pad(self._hectares * self._width * self._height, 1)
        return cells.cumsum(axis=0).cumsum(axis=1)


def count_values(values: np.ndarray, size: int) -> np.ndarray:
    """How often each number below `size` occurs."""
    if size > 32 or values.size < 2**15:
        return np.bincount(values.ravel(), minlength=size)[:size]
    values = np.ascontiguousarray(values)  # a few vectorised passes beat bincount's scalar one
    return np.array([np.count_nonzero(values == number) for number in range(size)], np.int64)


def pixel_hectares(grid: Grid, cols: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The ground area of pixels centred at these positions: 0 off the globe, NaN without a CRS."""
    if not grid.crs or not grid.georeferenced:
        return np.full(cols.shape, np.nan)
    with gdal_scope(tr("Cannot measure areas in the raster's CRS")):
        crs = spatial_reference(grid.crs)
        # The middles of each pixel's left, right, top and bottom edges.
        x, y = grid.to_map(
            np.add.outer([-0.5, 0.5, 0, 0], cols), np.add.outer([0, 0, -0.5, 0.5], rows)
        )
        left, right, top, bottom = in_space(x, y, crs)
    square_metres = np.linalg.norm(np.cross(right - left, bottom - top), axis=-1)
    return np.nan_to_num(square_metres) / SQUARE_METRES_PER_HECTARE


def central_hectares(grid: Grid) -> float:
    """The ground area of the pixel in the middle."""
    return pixel_hectares(grid, np.array([grid.width / 2]), np.array([grid.height / 2])).item()


def in_space(x: np.ndarray, y: np.ndarray, crs: osr.SpatialReference) -> np.ndarray:
    """Cartesian coordinates in metres, which have no trouble at the poles or the date line."""
    if crs.IsLocal():
        return np.stack([x, y, np.zeros_like(x)], axis=-1) * crs.GetLinearUnits()
    geographic = crs.CloneGeogCS()
    geographic.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    angles = np.array([x, y]) if crs.IsGeographic() else reproject(x, y, crs, geographic)
    longitude, latitude = angles * geographic.GetAngularUnits()
    squashed = (crs.GetSemiMinor() / crs.GetSemiMajor()) ** 2
    normal = crs.GetSemiMajor() / np.sqrt(1 - (1 - squashed) * np.sin(latitude) ** 2)
    ring, height = normal * np.cos(latitude), normal * squashed * np.sin(latitude)
    return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), height], axis=-1)


def _cell_size(grid: Grid) -> tuple[int, int]:
    steps = 8
    cols, rows = np.linspace(0.5, [grid.width - 0.5, grid.height - 0.5], steps + 1).T
    areas = np.nan_to_num(pixel_hectares(grid, *np.meshgrid(cols, rows)))
    change = np.array([abs(np.diff(areas, axis=axis)).max() for axis in (1, 0)])
    size = np.array([grid.width, grid.height])
    cells = np.clip(steps * change / (areas.max() or 1) / TOLERANCE, 1, size)
    while cells.prod() > MAX_CELLS:
        cells = np.maximum(cells / 2, 1)
    width, height = np.ceil(size / np.ceil(cells)).astype(np.int64).tolist()
    return width, height


def _centres(length: int, step: int) -> np.ndarray:
    starts = np.arange(0, length, step)
    return (starts + np.minimum(starts + step, length)) / 2


def _cells(start: int, end: int, step: int) -> list[tuple[int, slice]]:
    """The cells that a span of pixels meets, each with its part of the span."""
    return [
        (cell, slice(max(cell * step - start, 0), (cell + 1) * step - start))
        for cell in range(start // step, (end - 1) // step + 1)
    ]
