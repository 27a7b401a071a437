"""Counting the codes of maps under a label raster, by its patches and in bounded memory.

Threads work on strips, by runs of one label, and leave only their edges to be joined.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import listing
from ..job import Job
from ..kernels import even_parts
from ..legend import NO_LABEL
from ..raster.class_map import ClassMap, index_codes
from ..raster.grid import Grid, Window
from ..raster.patches import Edge, PatchJoiner, Runs
from ..raster.reader import Reader
from ..raster.runner import checkpoint, map_windows
from ..raster.sites import Sites, sites_of
from ..raster.stack import align
from ..raster.tile import Tile
from ..raster.writer import TILE
from ..samples.labelled_pixels import LeftOut
from ..samples.raster_labels import RasterLabels
from ..samples.samples import random_keys
from .overlay import Counts, Overlay, Spots

MAX_GROUPS = 10_000  # more patches than this are dealt at random into this many groups
STRIP_PIXELS = 2**19
READ_PIXELS = 2**23  # the most in a row of tiles, which is read whole so as to be decoded once


class _Strip(NamedTuple):
    """The labelled pixels of some whole rows, where every map has a code."""

    maps: Tile
    offsets: np.ndarray  # of each run's first pixel
    before: np.ndarray  # the pixels of all the runs before each, and then their total
    classes: np.ndarray
    keys: np.ndarray  # the patch, its class and each map's code, in a row each
    pixels: np.ndarray  # of each column of the keys
    edges: tuple[Edge, Edge]
    on_nodata: np.ndarray  # the other labelled pixels, by class
    overlaps: list[int]

    def spots(self, which: np.ndarray) -> np.ndarray:
        """The id, unit, class and codes of some of them. Each is a unit of its own."""
        runs = np.searchsorted(self.before, which, "right") - 1
        offsets = self.offsets[runs] + which - self.before[runs]
        ids = self.maps.window.ids(offsets, self.maps.window.width)
        codes = self.maps.values[:, offsets].astype(np.int64)
        return np.vstack([ids, ids, self.classes[runs], codes])


def under_raster(maps: list[ClassMap], labels: RasterLabels, grid: Grid, job: Job) -> Overlay:
    stack = align([each.band for each in maps], grid, job, categorical=True)
    sites, size = [sites_of(each.record, grid) for each in maps], labels.legend.size
    rows = max(STRIP_PIXELS // grid.width, 1)
    height = max(rows // TILE * TILE, min(TILE, READ_PIXELS // grid.width), 1)

    def examine(window: Window) -> list[_Strip]:
        lookup, places = labels.indexed(window)
        if (lookup == NO_LABEL).all():
            return []
        tile, places = reader.read(window), places.reshape(window.shape)
        return [
            _strip(tile.crop(window.rows(part)), lookup, places[part], size, sites)
            for part in even_parts(window.height, rows)
        ]

    counts, spots = _PatchCounts(len(maps) + 2, grid.width), Spots(len(maps) + 3)
    (used, on_nodata), overlaps = np.zeros((2, size), np.int64), np.zeros(len(maps), np.int64)
    windows = grid.windows(grid.width, height)
    memory = stack.window_bytes(windows) + 24 * windows[0].size  # if most runs are single pixels
    with labels, Reader(stack) as reader, map_windows(examine, windows, job, memory) as results:
        for strip in (strip for _, strips in results for strip in strips):
            on_nodata += strip.on_nodata
            if len(strip.pixels):
                np.add.at(used, strip.keys[1], strip.pixels)
                overlaps += strip.overlaps
                counts.add(strip)
                spots.add(strip.spots(spots.draw(strip.before[-1])))
    left_out = LeftOut()
    left_out.count_classes(labels.legend.names, used, on_nodata)
    left_out.refuse_if_all(listing(source.name for source in stack.sources))
    known = [count if own else None for count, own in zip(overlaps.tolist(), sites)]
    return Overlay.of_areas(counts.finish(), counts.patches, spots, grid, known, left_out)


def _strip(
    maps: Tile, lookup: np.ndarray, places: np.ndarray, size: int, sites: Sequence[Sites | None]
) -> _Strip:
    """`lookup[places]` are the labels, of `size` classes."""
    checkpoint()
    window, places, missing = maps.window, places.ravel(), maps.missing()
    changes = np.empty(window.size, bool)
    np.not_equal(places[1:], places[:-1], out=changes[1:])
    changes[1:] |= missing[1:] != missing[:-1]
    changes[:: window.width] = True
    offsets = np.flatnonzero(changes).astype(np.int64, copy=False)
    lengths, classes = np.diff(offsets, append=window.size), lookup[places[offsets]]
    labelled, hidden = classes != NO_LABEL, missing[offsets]
    lost, used = labelled & hidden, labelled & ~hidden
    on_nodata = np.bincount(classes[lost], lengths[lost], size).astype(np.int64)
    marked = None if used.all() else np.repeat(used, lengths)
    offsets, lengths, classes = offsets[used], lengths[used], classes[used]

    stride = window.width + 2
    starts = offsets + 2 * (offsets // window.width) + window.row * stride
    runs = Runs(starts, starts + lengths - 1, classes)
    patches = runs.patches(stride)
    top, bottom = (Edge.of(runs, patches, row, stride) for row in (window.row, window.bottom - 1))
    keys = np.empty((2, patches.max(initial=-1) + 1), np.int64)
    keys[0], keys[1, patches] = np.arange(keys.shape[1]), classes
    keys, pixels = _with_codes(keys, patches, lengths, maps, marked)

    marked, first = ~missing if marked is None else marked, window.row * window.width
    overlaps = [each.count(marked, first) if each else 0 for each in sites]
    offsets, before = offsets.astype(np.int32), np.cumsum(np.append(0, lengths), dtype=np.int32)
    return _Strip(maps, offsets, before, classes, keys, pixels, (top, bottom), on_nodata, overlaps)


def _with_codes(
    keys: np.ndarray, owners: np.ndarray, lengths: np.ndarray, maps: Tile, marked: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Split the columns of `keys` by each map's codes, and count the pixels of each.

    The `marked` pixels lie in runs of these `lengths`, and `owners` has the column of each run.
    """
    cells = found = pixels = owners[:0]
    for at in range(len(maps.values)):
        codes, positions = index_codes(maps.select([at]), "")
        if at:
            cells = np.searchsorted(found, cells) * len(codes)
        else:
            cells = np.repeat(owners * len(codes), lengths)
        cells += positions if marked is None else positions[marked]
        if keys.shape[1] * len(codes) <= 4 * len(cells):
            found = np.flatnonzero(pixels := np.bincount(cells))
            pixels = pixels[found]
        else:
            found, pixels = np.unique(cells, return_counts=True)
        columns, own = np.divmod(found, len(codes))
        keys = np.vstack([keys.take(columns, axis=1), codes[own]])
    return keys, pixels


class _PatchCounts:
    """Totals over random groups of patches have the same variance as totals over the patches,
    which keeps the table small for a reference of any size."""

    def __init__(self, keys: int, width: int) -> None:
        self._joiner, self._keys = PatchJoiner(width + 2), keys
        self._open, self._done = Counts(keys), Counts(keys)
        self.patches = 0

    def add(self, strip: _Strip) -> None:
        numbers, renumbered = self._joiner.add(int(strip.keys[0, -1]) + 1, *strip.edges)
        keys, pixels = self._open.merged()
        keys[0], strip.keys[0] = renumbered[keys[0]], numbers[strip.keys[0]]
        keys, pixels = np.hstack([keys, strip.keys]), np.append(pixels, strip.pixels)
        unfinished = self._joiner.unfinished[keys[0]]
        self._open = Counts(self._keys)
        self._open.add(keys.compress(unfinished, axis=1), pixels[unfinished])
        self._close(keys.compress(~unfinished, axis=1), pixels[~unfinished])

    def finish(self) -> Counts:
        self._close(*self._open.merged())
        return self._done

    def _close(self, keys: np.ndarray, pixels: np.ndarray) -> None:
        closed = np.bincount(keys[0]) > 0
        numbers = self.patches + np.cumsum(closed, dtype=np.int64) - 1
        self.patches += int(closed.sum())
        groups = (random_keys(numbers, 0) % np.uint64(MAX_GROUPS)).astype(np.int64)
        keys[0] = np.where(numbers < MAX_GROUPS, numbers, groups)[keys[0]]
        self._done.add(keys, pixels)
