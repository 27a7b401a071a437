"""Patches of a label raster: connected pixels of one class, found strip by strip."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np


class _Runs(NamedTuple):
    """Stretches of one class along a row, as ids that leave a gap between rows."""

    starts: np.ndarray
    ends: np.ndarray  # of the last pixel
    classes: np.ndarray


class PatchFinder:
    """Pixels that touch at an edge or a corner belong together.

    Patches are numbered anew for each strip. Only those that reach its last row are remembered.
    """

    def __init__(self, width: int) -> None:
        self._width, self._stride = width, width + 2
        self._edge = _Runs(*np.zeros((3, 0), np.int64))
        self._edge_patches = np.zeros(0, np.int64)
        self._count = 0

    @property
    def unfinished(self) -> np.ndarray:
        """For each patch of the last strip, whether the next strip might extend it."""
        return np.bincount(self._edge_patches, minlength=self._count) > 0

    def add(self, ids: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's patch, and the new number of each unfinished patch of the last strip.

        `ids` (row * width + column) ascend, and lie below those of all earlier strips.
        """
        spaced = ids + 2 * (ids // self._width)
        starts = np.ones(len(ids), bool)
        starts[1:] = (np.diff(spaced) != 1) | (np.diff(classes) != 0)
        new = _Runs(spaced[starts], spaced[np.roll(starts, -1)], classes[starts])
        runs, old = _Runs(*map(np.concatenate, zip(self._edge, new))), len(self._edge_patches)
        leaders = np.zeros(self._count, np.int64)  # one run of each unfinished patch
        leaders[self._edge_patches] = np.arange(old)
        lower, upper = self._touching(runs)
        links = np.append(lower, np.arange(old)), np.append(upper, leaders[self._edge_patches])
        patches = _components(len(runs.starts), *links)
        last = runs.starts // self._stride == runs.starts[-1] // self._stride
        self._edge, self._edge_patches = _Runs(*(part[last] for part in runs)), patches[last]
        self._count = int(patches.max()) + 1
        return patches[old:][np.cumsum(starts) - 1], patches[leaders]

    def _touching(self, runs: _Runs) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a run and a run of its class that it touches in the row above."""
        first = np.searchsorted(runs.ends, runs.starts - self._stride - 1)
        counts = np.searchsorted(runs.starts, runs.ends - self._stride + 1, "right") - first
        lower = np.repeat(np.arange(len(first)), counts)
        upper = np.arange(len(lower)) + np.repeat(first - (np.cumsum(counts) - counts), counts)
        alike = runs.classes[lower] == runs.classes[upper]
        return lower[alike], upper[alike]


def _components(size: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Number the connected parts of a graph, by hooking trees together and flattening them."""
    roots = np.arange(size)
    while (apart := roots[first] != roots[second]).any():
        first, second = roots[first[apart]], roots[second[apart]]
        roots[np.maximum(first, second)] = np.minimum(first, second)
        while ((above := roots[roots]) != roots).any():
            roots = above
    return (np.cumsum(roots == np.arange(size)) - 1)[roots]
