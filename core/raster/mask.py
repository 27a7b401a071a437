"""The part of a scene to work on: an extent, a mask raster or mask polygons."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from .bands import Band
from .grid import Grid, Window
from .reader import Reader
from .stack import align
from .vectors.features import Features
from .vectors.footprints import NONE, Footprints

Outside = Callable[[Window], "np.ndarray | None"]


class NothingToMapError(InputError):
    """The scene has no pixel that is both valid and inside the mask."""


@dataclass(frozen=True)
class Region:
    mask: Band | Features | None = None  # polygons, or a band that is neither 0 nor nodata inside
    extent: tuple[float, ...] | None = None  # west, south, east, north in the imagery's CRS

    @property
    def files(self) -> list[str]:
        holder = self.mask.source if isinstance(self.mask, Band) else self.mask
        return list(holder.files) if holder else []

    def share_of(self, grid: Grid) -> float:
        return self.window_on(grid).size / grid.whole.size

    def window_on(self, grid: Grid) -> Window:
        if self.extent is None:
            return grid.whole
        if len(self.extent) != 4 or not np.isfinite(self.extent).all():
            raise InputError(tr("An extent is four numbers: west, south, east and north."))
        if (window := grid.window_of(self.extent)) is None:
            raise InputError(tr("The extent lies outside the imagery. Check its CRS."))
        return window

    @contextmanager
    def outside(self, grid: Grid, job: Job) -> Iterator[Outside]:
        """A function, for any thread, that gives the pixels of a window which the mask hides."""
        if isinstance(self.mask, Band):
            with Reader(align([self.mask], grid, job, categorical=True)) as reader:
                yield lambda window: _zero_or_nodata(reader, window)
        elif self.mask:
            shapes = shapes_on(self.mask, grid)
            yield lambda window: shapes.burn(window, shapes.parts_in(window)) == NONE
        else:
            yield lambda window: None


def shapes_on(features: Features, grid: Grid) -> Footprints:
    shapes = Footprints(features, grid, features.drawn)
    if not len(shapes.parts_in(grid.whole)):
        raise NothingToMapError(
            tr("No feature of the mask '{}' lies on the imagery.", features.name)
        )
    return shapes


def _zero_or_nodata(reader: Reader, window: Window) -> np.ndarray:
    tile = reader.read(window)
    return tile.missing() | (tile.values[0] == 0)
