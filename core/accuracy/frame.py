"""The ground that a sample is drawn from, in strata: the map's classes, split in any ways."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.areas import GroundAreas, Tally
from ..raster.class_map import ClassMap, ClassReader
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.runner import Result, map_windows
from ..raster.stack import Stack
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import NONE, Footprints
from .splits import Split

WINDOW_PIXELS = 2**20  # fixed, so that a seed gives the same sample on any machine
MAX_STRATA = 100_000


class Frame:
    """A map's pixels, less nodata and any features to avoid.

    Strata are numbered as the cells of an array of `shape`: by class, and by each split's parts.
    """

    def __init__(
        self,
        class_map: ClassMap,
        avoid: Features | None,
        clearance: int,
        job: Job,
        splits: Sequence[Split] = (),
    ) -> None:
        self.grid, self.codes, self._name = class_map.grid, list(class_map.areas), class_map.name
        self.splits, self.shape = splits, (len(self.codes), *(len(each.parts) for each in splits))
        self.size = math.prod(self.shape)
        if self.size > MAX_STRATA:
            raise InputError(
                tr("That would make {:,} strata. Use fewer zones or classes.", self.size)
            )
        self.ground = GroundAreas(self.grid)
        self._stack = Stack(self.grid, (class_map.band,))
        self._windows = self._stack.windows(WINDOW_PIXELS)
        self._avoid = Footprints(avoid, self.grid, avoid.drawn, clearance) if avoid else None
        tallies = list(self._each(self._tally, range(len(self._windows)), job))
        self._counts = np.array([each.pixels for each in tallies])  # a row for each window
        self.sizes = sum(tallies, Tally.empty(self.size))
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

    def strata_at(self, ids: np.ndarray, job: Job) -> np.ndarray:
        """The stratum of each pixel; `size` outside the frame."""
        rows, cols = np.divmod(ids, self.grid.width)
        strata = np.full(len(ids), self.size)

        def find(at: int, present: np.ndarray) -> None:
            window = self._windows[at]
            here = window.holds(cols, rows)
            strata[here] = present.reshape(window.shape)[
                rows[here] - window.row, cols[here] - window.col
            ]

        wanted = [at for at, window in enumerate(self._windows) if window.holds(cols, rows).any()]
        list(self._each(find, wanted, job))
        return strata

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
            return window.ids(offsets[present[offsets] < self.size], self.grid.width)

        return np.concatenate(list(self._each(find, range(len(self._windows)), job)))

    def _each(
        self, function: Callable[[int, np.ndarray], Result], wanted: Sequence[int], job: Job
    ) -> Iterator[Result]:
        """Call `function` with a window's number and the stratum of each of its pixels."""
        positions = {code: at for at, code in enumerate(self.codes)}
        with ExitStack() as opened:
            reader = ClassReader(self._stack, positions, len(positions))
            opened.enter_context(reader)
            others = [opened.enter_context(Reader(each.stack)) for each in self.splits]

            def work(at: int) -> Result:
                return function(at, self._strata(reader, others, self._windows[at]))

            memory = (
                32 + sum(16 + 8 * len(each.stack.bands) for each in self.splits)
            ) * WINDOW_PIXELS
            with map_windows(work, wanted, job, memory) as results:
                yield from (result for _, result in results)

    def _strata(self, reader: ClassReader, others: list[Reader], window: Window) -> np.ndarray:
        """Pixels outside the frame get the number after the last stratum."""
        strata = reader.classes(window)
        for split, own in zip(self.splits, others):
            strata = strata.astype(np.int32) * len(split.parts) + split.of(window, own)
        outside = strata.dtype.type(self.size)
        np.minimum(strata, outside, out=strata)
        if self._avoid and len(parts := self._avoid.parts_in(window)):
            np.putmask(strata, self._avoid.burn(window, parts) != NONE, outside)
        return strata

    def _tally(self, at: int, strata: np.ndarray) -> Tally:
        return self.ground.tally(self._windows[at], strata, self.size)
