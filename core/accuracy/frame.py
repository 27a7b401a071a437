"""The pixels that a sample can be drawn from, found without holding the map in memory."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.areas import GroundAreas, Tally
from ..raster.class_map import ClassMap
from ..raster.codes import index_codes
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.runner import Result, map_windows
from ..raster.stack import Stack
from ..vector.features import Features
from ..vector.footprints import NONE, Footprints

WINDOW_PIXELS = 2**20  # fixed, so that a seed gives the same sample on any machine


class Frame:
    """A map's pixels, less nodata and any features to avoid. Strata follow the map's codes."""

    def __init__(
        self, class_map: ClassMap, avoid: Features | None, clearance: int, job: Job
    ) -> None:
        self.grid, self.codes, self._name = class_map.grid, list(class_map.areas), class_map.name
        self.ground = GroundAreas(self.grid)
        self._stack = Stack(self.grid, (class_map.band,))
        self._windows = self._stack.windows(WINDOW_PIXELS)
        self._avoid = Footprints(avoid, self.grid, avoid.drawn, clearance) if avoid else None
        tallies = list(self._each(self._tally, range(len(self._windows)), job))
        self._counts = np.array([each.pixels for each in tallies])  # a row for each window
        self.sizes = sum(tallies, Tally.empty(len(self.codes)))
        if not self.sizes.pixels.any():
            raise InputError(tr("The features to avoid cover all of '{}'.", self._name))

    def locate(self, strata: np.ndarray, ranks: np.ndarray, job: Job) -> np.ndarray:
        """The pixel (row * width + column) that has each rank within its stratum."""
        ends, homes = self._counts.cumsum(axis=0), np.zeros(len(ranks), np.intp)
        for stratum in np.unique(strata):
            homes[strata == stratum] = np.searchsorted(
                ends[:, stratum], ranks[strata == stratum], "right"
            )
        ranks, ids = ranks - (ends - self._counts)[homes, strata], np.zeros(len(ranks), np.int64)

        def find(at: int, present: np.ndarray) -> None:
            here = np.flatnonzero(homes == at)
            for stratum in np.unique(strata[here]).tolist():
                some = here[strata[here] == stratum]
                offsets = np.flatnonzero(present == stratum)[ranks[some]]
                ids[some] = self._windows[at].ids(offsets, self.grid.width)

        list(self._each(find, np.unique(homes).tolist(), job))
        return ids

    def lattice(self, count: int, rng: np.random.Generator, job: Job) -> np.ndarray:
        """The pixels under a square lattice with a random start, about `count` of them."""
        step = max(math.sqrt(self.sizes.pixels.sum() / count), 1)
        cols, rows = (
            np.arange(rng.uniform(0, step), n, step).astype(np.int64) for n in self.grid.whole[2:]
        )

        def find(at: int, present: np.ndarray) -> np.ndarray:
            window = self._windows[at]
            across = cols[(cols >= window.col) & (cols < window.right)] - window.col
            down = rows[(rows >= window.row) & (rows < window.bottom)] - window.row
            offsets = np.add.outer(down * window.width, across).ravel()
            return window.ids(offsets[present[offsets] < len(self.codes)], self.grid.width)

        return np.concatenate(list(self._each(find, range(len(self._windows)), job)))

    def _each(
        self, function: Callable[[int, np.ndarray], Result], wanted: Sequence[int], job: Job
    ) -> Iterator[Result]:
        """Call `function` with a window's number and the stratum of each of its pixels."""
        with Reader(self._stack) as reader:

            def work(at: int) -> Result:
                return function(at, self._strata(reader, self._windows[at]))

            with map_windows(work, wanted, job, 32 * WINDOW_PIXELS) as results:
                yield from (result for _, result in results)

    def _strata(self, reader: Reader, window: Window) -> np.ndarray:
        """Pixels outside the frame get the number after the last stratum."""
        codes, positions = index_codes(reader.read(window), self._name)
        outside = len(self.codes)
        lookup = np.append(np.searchsorted(self.codes, codes), outside)
        strata = lookup.astype(np.min_scalar_type(outside)).take(positions)
        if self._avoid and len(parts := self._avoid.parts_in(window)):
            np.putmask(strata, self._avoid.burn(window, parts) != NONE, outside)
        return strata

    def _tally(self, at: int, strata: np.ndarray) -> Tally:
        return self.ground.tally(self._windows[at], strata, len(self.codes))
