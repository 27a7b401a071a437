"""Objects on a grid, from any program's segments, and sums over each of them in flat memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Union

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import align
from ..vector.features import Features
from ..vector.footprints import NONE, Footprints

Segments = Union[Band, Features]  # a raster with a number for each object, or their polygons
NO_ID = np.iinfo(np.int64).min
MAX_OBJECTS = 20_000_000
PIXEL_BYTES = 40  # of a window, for its objects

IdReader = Callable[[Window], np.ndarray]


class Members(NamedTuple):
    """The objects in a window."""

    ids: np.ndarray  # in rising order
    places: np.ndarray  # of each pixel among them, row by row; the one after the last for none

    @classmethod
    def of(cls, ids: np.ndarray) -> Members:
        """Only the first pixel of each run is sorted, and objects make long runs."""
        flat = ids.ravel()
        starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
        found, owners = np.unique(flat[starts], return_inverse=True)
        if found[0] == NO_ID:
            found, owners = found[1:], (owners - 1) % len(found)
        return cls(found, np.repeat(owners, np.diff(starts, append=len(flat))))

    def sums(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.places, values.ravel(), len(self.ids) + 1)[:-1]


# For a window and its objects: a row for each quantity, and a column for each object.
Measure = Callable[[Window, Members], np.ndarray]


def name_of(segments: Segments) -> str:
    return segments.source.name if isinstance(segments, Band) else segments.name


@contextmanager
def segment_ids(segments: Segments, grid: Grid, job: Job) -> Iterator[IdReader]:
    """A function, for any thread, that gives each pixel's object by row and column, or NO_ID."""
    if isinstance(segments, Band):
        with Reader(align([segments], grid, job, categorical=True)) as reader:
            yield lambda window: _numbers(reader, window, name_of(segments))
        return
    shapes = Footprints(segments, grid, segments.drawn)

    def burn(window: Window) -> np.ndarray:
        owners = shapes.burn(window, shapes.parts_in(window)).reshape(window.shape)
        return np.where(owners == NONE, NO_ID, owners.astype(np.int64))

    yield burn


def _numbers(reader: Reader, window: Window, name: str) -> np.ndarray:
    block = reader.read(window)
    values, missing = block.values[0], block.missing()
    values[missing] = 0
    if values.dtype.kind == "f" and (values % 1).any():
        raise InputError(tr("'{}' holds measurements. Segments have a whole number each.", name))
    ids = values.astype(np.int64)
    ids[missing] = NO_ID
    return ids.reshape(window.shape)


class Objects:
    """Knows which objects lie in each of some windows that cover the scene."""

    def __init__(
        self, read: IdReader, windows: Sequence[Window], memory: int, name: str, job: Job
    ) -> None:
        """`memory` is what measuring a window will take."""
        self.read, self._windows, self._contents = read, windows, []
        size, total = PIXEL_BYTES * windows[0].size, 0
        self._memory = memory + size
        with map_windows(lambda window: Members.of(read(window)).ids, windows, job, size) as found:
            for _, ids in found:
                self._contents.append(ids)
                if (total := total + len(ids)) > MAX_OBJECTS:
                    raise InputError(
                        tr(
                            "'{}' has more than {:,} segments, the limit. Segment the scene at a "
                            "larger scale, or in parts.",
                            name,
                            MAX_OBJECTS,
                        )
                    )
        self.ids = np.unique(np.concatenate(self._contents))
        if not len(self.ids):
            raise InputError(tr("No segment of '{}' lies on the imagery. Check its CRS.", name))

    def near(self, part: Window) -> np.ndarray:
        """Those in `part`, and perhaps some around it."""
        inside = [ids for w, ids in zip(self._windows, self._contents) if w.intersection(part)]
        return np.unique(np.concatenate(inside))

    def at(self, pixels: np.ndarray, grid: Grid, job: Job) -> np.ndarray:
        """The object of each of these pixels (row * the grid's width + column), or NO_ID."""
        rows, cols = np.divmod(pixels, grid.width)
        found = np.full(len(pixels), NO_ID)

        def look(window: Window) -> tuple[np.ndarray, np.ndarray]:
            here = np.flatnonzero(window.holds(cols, rows))
            ids = self.read(window) if len(here) else np.zeros((0, 0), np.int64)
            return here, ids[rows[here] - window.row, cols[here] - window.col]

        with map_windows(look, self._windows, job, self._memory) as results:
            for _, (here, ids) in results:
                found[here] = ids
        return found

    def sums(
        self, measure: Measure, wanted: np.ndarray, job: Job
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Positions among the sorted ids `wanted`, and their sums, as each object is completed."""
        last, needed = np.zeros(len(wanted), np.int32), []
        for number, ids in enumerate(self._contents):
            positions, known = find(wanted, ids)
            last[positions[known]] = number
            needed += [number] * bool(known.any())

        def part(number: int) -> tuple[np.ndarray, np.ndarray]:
            members = Members.of(self.read(window := self._windows[number]))
            positions, known = find(wanted, members.ids)
            return positions[known], measure(window, members)[:, known]

        open_parts: list[tuple[np.ndarray, np.ndarray]] = []
        with map_windows(part, needed, job, self._memory) as parts:
            for number, new in parts:
                positions, sums = map(np.hstack, zip(*open_parts, new))
                positions, which = np.unique(positions, return_inverse=True)
                sums = np.array([np.bincount(which, row) for row in sums])
                whole = last[positions] == number
                open_parts = [(positions[~whole], sums[:, ~whole])]
                yield positions[whole], sums[:, whole]


def find(ordered: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The position of each of `ids` in `ordered`, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(ids), np.intp), np.zeros(len(ids), bool)
    positions = np.minimum(np.searchsorted(ordered, ids), len(ordered) - 1)
    return positions, ordered[positions] == ids
