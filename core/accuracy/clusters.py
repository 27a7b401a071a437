"""Counting reference pixels by polygon or patch, in bounded memory."""

from __future__ import annotations

import numpy as np

from ..training.samples import draw_lots
from .patches import PatchFinder

MAX_GROUPS = 10_000  # more patches than this are dealt at random into this many groups
MAX_SPOTS = 100_000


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
