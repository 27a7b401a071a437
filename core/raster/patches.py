"""Patches of one class, found from its runs along the rows. Corners that touch join them too."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..kernels import union_find


class Runs(NamedTuple):
    """Stretches of one class, in order, as row * stride + column. The stride leaves a gap."""

    starts: np.ndarray
    ends: np.ndarray  # of the last pixel
    classes: np.ndarray

    def patches(self, stride: int) -> np.ndarray:
        """A number for each run's patch, in the order of their first runs."""
        return _groups(len(self.starts), *self.touching(stride))

    def touching(self, stride: int) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a run and a run of its class that it touches in the row above."""
        first = np.searchsorted(self.ends, self.starts - stride - 1)
        counts = np.searchsorted(self.starts, self.ends - stride + 1, "right") - first
        lower = np.repeat(np.arange(len(first)), counts)
        upper = np.arange(len(lower)) + np.repeat(first - (np.cumsum(counts) - counts), counts)
        alike = self.classes[lower] == self.classes[upper]
        return lower[alike], upper[alike]


class Edge(NamedTuple):
    """The runs of one row, and the patch of each."""

    runs: Runs
    patches: np.ndarray

    @classmethod
    def of(cls, runs: Runs, patches: np.ndarray, row: int, stride: int) -> Edge:
        part = slice(*np.searchsorted(runs.starts, [row * stride, (row + 1) * stride]))
        return cls(Runs(*(each[part].copy() for each in runs)), patches[part].copy())


class PatchJoiner:
    """Joins the patches of strips, from the top, and numbers them anew after each.

    Only those that reach the last row are remembered.
    """

    def __init__(self, stride: int) -> None:
        none = np.zeros(0, np.int64)
        self._stride, self._edge, self._count = stride, Edge(Runs(none, none, none), none), 0

    @property
    def unfinished(self) -> np.ndarray:
        """For each patch, whether the next strip might extend it."""
        return np.bincount(self._edge.patches, minlength=self._count) > 0

    def add(self, count: int, top: Edge, bottom: Edge) -> tuple[np.ndarray, np.ndarray]:
        """The new numbers of a strip's `count` patches, and of the unfinished ones above it."""
        places = np.cumsum(self.unfinished) - 1
        old = int(places.max(initial=-1)) + 1
        both = Runs(*map(np.concatenate, zip(self._edge.runs, top.runs)))
        owners = np.append(places[self._edge.patches], old + top.patches)
        numbers = _groups(old + count, *(owners[each] for each in both.touching(self._stride)))
        self._edge = bottom._replace(patches=numbers[old + bottom.patches])
        self._count = int(numbers.max()) + 1
        return numbers[old:], numbers[places]


def _groups(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    roots = union_find(count, first, second)
    return (np.cumsum(roots == np.arange(count), dtype=np.int64) - 1)[roots]
