"""Scattered pixels: their distances, neighbourhoods and patches, and reading their values."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..kernels import parts_of
from .grid import Window
from .patches import Runs
from .planner import square_side
from .reader import Reader
from .runner import map_windows
from .stack import Stack

PAIRS = 2**21  # distances worked out at a time
CELL_PIXELS = 2**16
WINDOW_PIXELS = 4096  # as many take as long to filter as a window takes to set up


class Places(NamedTuple):
    rows: np.ndarray
    cols: np.ndarray

    @classmethod
    def of(cls, ids: np.ndarray, width: int) -> Places:
        return cls(*np.divmod(ids.astype(np.int64), width))

    def take(self, which: np.ndarray | slice) -> Places:
        return Places(self.rows[which], self.cols[which])

    def nearest(self, others: Places) -> tuple[np.ndarray, np.ndarray]:
        """For each place, which of the `others` is nearest, and how many pixels away it is."""
        step = max(PAIRS // len(others.rows), 1)
        (rows, cols), (other_rows, other_cols) = np.array(self, "f4"), np.array(others, "f4")
        found = np.empty(len(rows), np.intp)
        for part in parts_of(len(rows), step):
            down, across = rows[part, None] - other_rows, cols[part, None] - other_cols
            found[part] = (down * down + across * across).argmin(axis=1)
        return found, np.hypot(rows - other_rows[found], cols - other_cols[found])

    def within(self, gap: int, others: Places) -> np.ndarray:
        """Whether one of the `others` is at most `gap` rows and `gap` columns from each place."""
        stride = int(max(self.cols.max(), others.cols.max(initial=0))) + gap + 1
        marks = np.append(np.sort(others.rows * stride + others.cols), np.iinfo(np.int64).max)
        keys = self.rows * stride + self.cols
        order = np.argsort(keys)  # sorted queries are several times quicker
        keys, near = keys[order], np.zeros(len(keys), bool)
        for shift in range(-gap * stride, gap * stride + 1, stride):
            near[order] |= marks[np.searchsorted(marks, keys + shift - gap)] <= keys + shift + gap
        return near

    def patches(self, classes: np.ndarray) -> np.ndarray:
        """A number for each connected stretch of one class."""
        stride = int(self.cols.max()) + 3
        spaced = self.rows * stride + self.cols
        order, patches = np.argsort(spaced), np.empty(len(spaced), np.intp)
        spaced, classes, starts = spaced[order], classes[order], np.ones(len(order), bool)
        starts[1:] = (np.diff(spaced) != 1) | (np.diff(classes) != 0)
        runs = Runs(spaced[starts], spaced[np.roll(starts, -1)], classes[starts])
        patches[order] = runs.patches(stride)[np.cumsum(starts) - 1]
        return patches

    def window(self) -> Window:
        """The bounding box."""
        corner = int(self.cols.min()), int(self.rows.min())
        return Window(*corner, int(np.ptp(self.cols)) + 1, int(np.ptp(self.rows)) + 1)

    def offsets_in(self, window: Window) -> np.ndarray:
        """The places among the pixels of a window that holds them all."""
        return (self.rows - window.row) * window.width + self.cols - window.col

    def area(self, halo: int) -> int:
        """Of the bounding box with a halo, which is taken to stop at the top and left only."""
        sides = (each.max() + halo + 1 - max(each.min() - halo, 0) for each in self)
        return math.prod(map(int, sides))

    def clusters(self, halo: int, side: int) -> list[np.ndarray]:
        """The places in groups to read together: none wider than `side`, nor mostly empty."""

        def split(group: np.ndarray) -> tuple[list[np.ndarray], int]:
            places = self.take(group)
            along, whole = max(places, key=np.ptp), places.area(halo) + WINDOW_PIXELS
            extent = np.ptp(along) + 1
            if extent <= min(side, 2 * halo + WINDOW_PIXELS**0.5):
                return [group], whole
            first = along < along.min() + extent // 2
            (left, left_cost), (right, right_cost) = split(group[first]), split(group[~first])
            if extent <= side and whole <= left_cost + right_cost:
                return [group], whole
            return left + right, left_cost + right_cost

        return split(np.arange(len(self.rows)))[0] if len(self.rows) else []

    def boxes(self, groups: np.ndarray) -> tuple[Places, np.ndarray]:
        """For each place: the centre of its group's bounding box, and the box's longer side."""
        both = np.column_stack(self)
        low = np.full((groups.max() + 1, 2), both.max())
        high = np.zeros((groups.max() + 1, 2), np.int64)
        np.minimum.at(low, groups, both)
        np.maximum.at(high, groups, both)
        return Places(*((low + high) // 2)[groups].T), (high - low + 1).max(axis=1)[groups]


def values_at(stack: Stack, ids: np.ndarray, job: Job, scaled: bool = True) -> np.ndarray:
    """A row for each band or feature, at `ids` (row * width + column); NaN on nodata."""
    places = Places.of(ids, stack.grid.width)
    groups, memory = _groups(stack, places, job)

    def read(group: np.ndarray) -> np.ndarray:
        some = places.take(group)
        tile = reader.read_at(window := some.window(), some.offsets_in(window))
        return np.where(tile.missing(), np.nan, tile.values)

    values = np.empty((len(stack.names), len(ids)))
    with Reader(stack) as reader, map_windows(read, groups, job, memory) as results:
        for group, found in results:
            values[:, group] = found
    return stack.scaled(values) if scaled and not stack.steps else values


def _groups(stack: Stack, places: Places, job: Job) -> tuple[list[np.ndarray], int]:
    """The places to read together, and the memory for one group."""
    if not all(
        step.takes_picked_pixels for step in stack.steps
    ):  # computing costs more than decoding, so empty ground is skipped
        side, memory = square_side(stack, job)
        return places.clusters(stack.reach.halo, side), memory
    width, height = stack.window_size(CELL_PIXELS)
    cells = places.rows // height * stack.grid.width + places.cols // width
    order = np.argsort(cells, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(cells[order])) + 1)
    if stack.large_blocks and len(order):
        groups.sort(key=lambda group: stack.block_order(places.take(group).window()))
    return groups, stack.window_bytes([Window(0, 0, width, height)])
