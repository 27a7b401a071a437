"""Ways to split the classes of a map into finer strata."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from ..features.filters import box_sums
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.class_map import ClassMap, positions_of
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.stack import Stack, align
from ..raster.vectors.footprints import NONE
from ..raster.zoning import Zoning


class Split:
    parts: Sequence[str]  # they go into the names of strata, and so are never translated
    stack: Stack  # what it reads, on the map's grid

    def of(self, window: Window, reader: Reader) -> np.ndarray:
        """The part that each pixel is in."""
        raise NotImplementedError


class ByZone(Split):
    def __init__(self, zoning: Zoning, class_map: ClassMap) -> None:
        self.parts = [*(f"in {name}" for name in zoning.names), "outside the zones"]
        self.stack, self._zoning = Stack(class_map.grid, (class_map.band,)), zoning

    def of(self, window: Window, reader: Reader) -> np.ndarray:
        zones = self._zoning.on_top(window)
        return np.where(zones == NONE, len(self.parts) - 1, zones)


class ByBuffer(Split):
    """What a map missed of a class lies mostly beside what it found (Olofsson et al. 2020)."""

    def __init__(self, class_map: ClassMap, position: int, width: int) -> None:
        self.parts = ["", f"near {class_map.legend.names[position]}"]
        self.stack, self._width = Stack(class_map.grid, (class_map.band,)), width
        self._codes = [code for code, at in positions_of(class_map).items() if at == position]

    def of(self, window: Window, reader: Reader) -> np.ndarray:
        reach = self._width
        wider = Window(0, 0, window.width + 2 * reach, window.height + 2 * reach)
        wider = wider.shifted(window.col - reach, window.row - reach)
        wider = wider.intersection(self.stack.grid.whole) or window
        own = np.isin(reader.read(wider).values[0], self._codes).reshape(wider.shape)
        near = (box_sums(own.astype(np.uint16), reach) > 0) & ~own
        return near[wider.slices(window)].ravel()


class ByCertainty(Split):
    """By the probability of the likeliest class. Pixels that have none are doubtful."""

    parts = ("doubtful", "likely", "sure")
    LIMITS = (0.7, 0.95)
    ERROR_ODDS = (30, 8, 1)  # against each other, as fair probabilities would have them

    def __init__(self, bands: Sequence[Band], class_map: ClassMap, job: Job) -> None:
        if len(bands) != class_map.coded.size:
            raise InputError(
                tr(
                    "'{}' needs a band of probabilities for each of the {} classes of '{}'.",
                    bands[0].source.name,
                    class_map.coded.size,
                    class_map.name,
                )
            )
        self.stack = align(bands, class_map.grid, job, categorical=True)

    def of(self, window: Window, reader: Reader) -> np.ndarray:
        tile = reader.read(window)
        values = np.where(tile.missing(), 0, tile.values).astype(np.float32)
        if values.min() < 0:
            name = self.stack.sources[0].name
            raise InputError(tr("'{}' has values below 0, so it holds no probabilities.", name))
        top, total = values.max(axis=0), values.sum(axis=0)
        return np.sum([top > limit * total for limit in self.LIMITS], axis=0, dtype=np.int32)


class ByRaster(Split):
    """By the classes of another raster. Then come its nodata, and the nodata of any `others`."""

    def __init__(self, strata: ClassMap, first: ClassMap, others: Sequence[Band], job: Job) -> None:
        names = dict(zip(strata.coded.codes, strata.coded.names))
        self._codes = list(strata.code_areas)
        self.parts = [*(names.get(code, str(code)) for code in self._codes), "", ""]
        self.stack = align([strata.band, *others], first.grid, job, categorical=True)

    def of(self, window: Window, reader: Reader) -> np.ndarray:
        tile = reader.read(window)
        parts = np.searchsorted(self._codes, tile.values[0])
        for at, gap in enumerate(tile.gaps):
            if gap is not None:
                parts[gap] = len(self._codes) + bool(at)
        return parts
