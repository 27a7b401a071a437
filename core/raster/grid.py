"""Pixel grids and their windows."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..gdal_scope import full_turn, gdal_scope, reproject, same_crs, spatial_reference
from ..language import tr

# Where QGIS draws a raster that has no georeferencing.
UNREFERENCED = (0.0, 1.0, 0.0, 0.0, 0.0, -1.0)
ALIGNED = 1e-3  # grids whose corners differ by fewer pixels than this are the same


class Window(NamedTuple):
    col: int
    row: int
    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def right(self) -> int:
        return self.col + self.width

    @property
    def bottom(self) -> int:
        return self.row + self.height

    def shifted(self, cols: int, rows: int) -> Window:
        return Window(self.col + cols, self.row + rows, self.width, self.height)

    def rows(self, rows: slice) -> Window:
        """The strip with these of its rows."""
        top, bottom, _ = rows.indices(self.height)
        return Window(self.col, self.row + top, self.width, bottom - top)

    def slices(self, part: Window) -> tuple[slice, slice]:
        """The rows and columns that a part of this window takes in its array."""
        col, row = part.col - self.col, part.row - self.row
        return slice(row, row + part.height), slice(col, col + part.width)

    def part_of(self, marks: np.ndarray | None, part: Window) -> np.ndarray | None:
        """Of a flat array for its pixels, if there is one, what belongs to `part`."""
        return None if marks is None else marks.reshape(self.shape)[self.slices(part)].ravel()

    def cut(self, width: int, height: int) -> list[Window]:
        """Its parts in the cells of a lattice of this size that starts at the scene's corner."""
        cells = (
            Window(col, row, width, height)
            for row in range(self.row // height * height, self.bottom, height)
            for col in range(self.col // width * width, self.right, width)
        )
        return [part for cell in cells if (part := cell.intersection(self))]

    def ids(self, offsets: np.ndarray, grid_width: int) -> np.ndarray:
        """From places among the window's pixels to row * width + column on the whole grid."""
        rows, cols = np.divmod(np.asarray(offsets, np.int64), self.width)
        return (rows + self.row) * grid_width + cols + self.col

    def holds(self, cols: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return (cols >= self.col) & (cols < self.right) & (rows >= self.row) & (rows < self.bottom)

    def intersection(self, other: Window) -> Window | None:
        col, row = max(self.col, other.col), max(self.row, other.row)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Window(col, row, right - col, bottom - row) if right > col and bottom > row else None


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    transform: tuple[float, ...] = UNREFERENCED  # GDAL's geotransform
    crs: str = ""  # WKT

    def __str__(self) -> str:
        across, down = self.pixel_size
        text = tr("{:,} × {:,} pixels of {:.6g} × {:.6g}", self.width, self.height, across, down)
        if not self.crs:
            return text
        with gdal_scope(tr("Cannot read the raster's CRS")):
            crs = spatial_reference(self.crs)
            unit = tr("degrees") if crs.IsGeographic() else crs.GetLinearUnitsName()
        return f"{text} {'m' if unit.lower() in ('metre', 'meter') else unit}"

    @property
    def whole(self) -> Window:
        return Window(0, 0, self.width, self.height)

    @property
    def georeferenced(self) -> bool:
        return self.transform != UNREFERENCED

    @property
    def pixel_size(self) -> tuple[float, float]:
        _, a, b, _, d, e = self.transform
        return math.hypot(a, d), math.hypot(b, e)

    def to_map(self, cols: ArrayLike, rows: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        x0, a, b, y0, d, e = self.transform
        cols, rows = np.asarray(cols), np.asarray(rows)
        return x0 + a * cols + b * rows, y0 + d * cols + e * rows

    def to_pixel(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        x0, a, b, y0, d, e = self.transform
        dx, dy = np.asarray(x) - x0, np.asarray(y) - y0
        determinant = a * e - b * d
        return (e * dx - b * dy) / determinant, (a * dy - d * dx) / determinant

    def pixel_at(self, x: float, y: float) -> Window | None:
        col, row = np.floor(self.to_pixel(x, y))
        return Window(int(col), int(row), 1, 1) if self.whole.holds(col, row) else None

    def positions_on(
        self, other: Grid, cols: np.ndarray, rows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The columns and rows of `other` at these positions here."""
        x, y = self.to_map(cols, rows)
        if x.size and not same_crs(self.crs, other.crs):
            with gdal_scope(tr("Cannot reproject between the rasters")):
                x, y = reproject(x, y, spatial_reference(self.crs), spatial_reference(other.crs))
        return other.to_pixel(other._nearest_turn(x), y)

    def _nearest_turn(self, x: np.ndarray) -> np.ndarray:
        """Longitudes as this grid counts them, be that from 0 to 360 or from -180 to 180."""
        west, _, east, _ = self.bounds
        if not (turn := full_turn(self.crs)):
            return x
        turns = np.rint((x - (west + east) / 2) / turn).clip(-1, 1)
        return np.where((x >= west) & (x < east), x, x - turn * turns)

    def ids_on(self, other: Grid, cols: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The pixel of `other` (row * width + column, or -1) at each of these positions here."""
        cols, rows = np.floor(self.positions_on(other, cols, rows))
        ids = np.where(other.whole.holds(cols, rows), rows * other.width + cols, -1)
        return ids.astype(np.int64)

    def corners(self) -> tuple[np.ndarray, np.ndarray]:
        return self.to_map([0, self.width, 0, self.width], [0, 0, self.height, self.height])

    @property
    def bounds(self) -> tuple[float, ...]:
        """West, south, east and north."""
        x, y = self.corners()
        return float(x.min()), float(y.min()), float(x.max()), float(y.max())

    def centres(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The x and y of the pixels `ids` (row * width + column)."""
        rows, cols = np.divmod(ids, self.width)
        return self.to_map(cols + 0.5, rows + 0.5)

    def scaled(self, across: float, down: float) -> Grid:
        """A grid with the same corner that covers this, with pixels this many times as large."""
        x, a, b, y, d, e = self.transform
        width, height = (math.ceil(n - 1e-6) for n in (self.width / across, self.height / down))
        return Grid(width, height, (x, a * across, b * down, y, d * across, e * down), self.crs)

    def part(self, window: Window) -> Grid:
        x, y = self.to_map(window.col, window.row)
        _, a, b, _, d, e = self.transform
        transform = (float(x), a, b, float(y), d, e)
        return replace(self, width=window.width, height=window.height, transform=transform)

    def window_of(self, bounds: tuple[float, ...]) -> Window | None:
        """The pixels that the rectangle (west, south, east, north) reaches, if any."""
        return self.whole.intersection(self.window_around(bounds))

    def window_around(self, bounds: tuple[float, ...]) -> Window:
        """The same if the grid went on without end."""
        west, south, east, north = bounds
        cols, rows = self.to_pixel([west, east, west, east], [south, south, north, north])
        col, row = math.floor(cols.min() + ALIGNED), math.floor(rows.min() + ALIGNED)
        right, bottom = math.ceil(cols.max() - ALIGNED), math.ceil(rows.max() - ALIGNED)
        return Window(col, row, right - col, bottom - row)

    def offset_in(self, other: Grid) -> tuple[int, int] | None:
        """The column and row of `other` at which this grid starts, if their pixels coincide."""
        if self == other:
            return 0, 0
        if not same_crs(self.crs, other.crs):
            return None
        cols, rows = other.to_pixel(*self.corners())
        cols = cols - [0, self.width, 0, self.width]
        rows = rows - [0, 0, self.height, self.height]
        col, row = round(cols[0]), round(rows[0])
        return (col, row) if max(abs(cols - col).max(), abs(rows - row).max()) < ALIGNED else None

    def windows(self, width: int, height: int) -> list[Window]:
        """Windows of this size that cover the grid once, row by row."""
        return self.whole.cut(width, height)
