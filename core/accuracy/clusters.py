"""Reference pixels that are not independent: those of one plot, polygon or patch."""

from __future__ import annotations

import numpy as np

from ..legend import label_key
from ..training.samples import draw_lots
from ..vector.features import Features
from .patches import PatchFinder
from .units import UNIT_FIELDS, design_column

MAX_GROUPS = 10_000  # more patches than this are dealt at random into this many groups
MAX_SPOTS = 100_000


def plots_of(features: Features) -> np.ndarray:
    """A number for each point, which those of one plot share."""
    column = next(filter(None, (design_column(features, name) for name in UNIT_FIELDS)), [])
    keys = list(map(label_key, column))
    if len(set(keys) - {None}) < 2:  # one word for all is a unit of measure, not a plot
        return np.arange(len(features.rows))
    first: dict[object, int] = {}
    return np.array(
        [at if key is None else first.setdefault(key, at) for at, key in enumerate(keys)]
    )


def sampling_units(features: Features, rows: np.ndarray, pixel_ids: np.ndarray) -> np.ndarray:
    """A number for each of these points, shared by those linked by a plot or any map's pixel."""
    links = [
        np.unique(ids, return_inverse=True)[1] for ids in (plots_of(features)[rows], *pixel_ids)
    ]
    groups, previous = np.arange(len(rows)), np.zeros(0, np.intp)
    while not np.array_equal(groups, previous):
        previous = groups
        for link in links:
            lowest = np.full(len(rows), len(rows))
            np.minimum.at(lowest, link, groups)
            groups = groups[lowest[link]]
    return groups


def shares_of(*keys: np.ndarray) -> np.ndarray:
    """For each row, 1 over the number of rows with the same keys."""
    _, alike, counts = np.unique(keys, axis=1, return_inverse=True, return_counts=True)
    return 1 / counts[alike.ravel()]


class Counts:
    """How many pixels have each combination of keys. The first key is the cluster."""

    def __init__(self, keys: int) -> None:
        self.keys, self.pixels = np.zeros((keys, 0), np.int64), np.zeros(0, np.int64)

    def add(self, keys: np.ndarray, pixels: np.ndarray | None = None) -> None:
        if pixels is None:  # neighbours are mostly alike, so merge them before sorting
            keys, pixels = _merge_repeats(keys, np.ones(keys.shape[1], np.int64))
        keys, pixels = np.hstack([self.keys, keys]), np.append(self.pixels, pixels)
        order = np.lexsort(keys[::-1])
        self.keys, self.pixels = _merge_repeats(keys[:, order], pixels[order])

    def remove(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        removed = self.keys[:, rows], self.pixels[rows]
        self.keys, self.pixels = self.keys[:, ~rows], self.pixels[~rows]
        return removed


class PatchCounts:
    """Counts whose clusters are the patches of a label raster.

    Totals over random groups of patches have the same variance as totals over the patches, which
    keeps the table small for a reference of any size.
    """

    def __init__(self, keys: int, width: int) -> None:
        self._finder = PatchFinder(width)
        self._open, self._done = Counts(keys), Counts(keys)
        self.patches = 0

    def add(self, ids: np.ndarray, keys: np.ndarray) -> None:
        """`keys` has no row for the cluster yet. Its first row is the reference class."""
        patches, renumbered = self._finder.add(ids, keys[0])
        self._open.keys[0] = renumbered[self._open.keys[0]]
        self._open.add(np.vstack([patches, keys]))
        self._close(~self._finder.unfinished[self._open.keys[0]])

    def finish(self) -> Counts:
        self._close(np.ones(len(self._open.pixels), bool))
        return self._done

    def _close(self, rows: np.ndarray) -> None:
        keys, pixels = self._open.remove(rows)
        closed, numbers = np.unique(keys[0], return_inverse=True)
        numbers += self.patches
        self.patches += len(closed)
        groups = (draw_lots(numbers, 0) % np.uint64(MAX_GROUPS)).astype(np.int64)
        keys[0] = np.where(numbers < MAX_GROUPS, numbers, groups)
        self._done.add(keys, pixels)


class Spots:
    """A random few of the reference pixels, for figures that need each pixel's own values."""

    def __init__(self, keys: int) -> None:
        self.columns = np.zeros((keys, 0), np.int64)  # the first key is the pixel's id
        self._limit = np.iinfo(np.uint64).max

    def add(self, columns: np.ndarray) -> None:
        drawn = draw_lots(columns[0], 0) <= np.uint64(self._limit)
        self.columns = np.hstack([self.columns, columns[:, drawn]])
        if self.columns.shape[1] > MAX_SPOTS:
            lots = draw_lots(self.columns[0], 0)
            self._limit = int(np.partition(lots, MAX_SPOTS - 1)[MAX_SPOTS - 1])
            self.columns = self.columns[:, lots <= np.uint64(self._limit)]


def _merge_repeats(keys: np.ndarray, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if not len(pixels):
        return keys, pixels
    starts = np.flatnonzero(np.append(True, (keys[:, 1:] != keys[:, :-1]).any(axis=0)))
    return keys[:, starts], np.add.reduceat(pixels, starts)
