"""The values of scattered pixels."""

from __future__ import annotations

import numpy as np

from ..job import Job
from .grid import Window
from .reader import Reader
from .runner import map_windows
from .stack import Stack

CELL_PIXELS = 2**16


def values_at(stack: Stack, ids: np.ndarray, job: Job, scaled: bool = True) -> np.ndarray:
    """A row of values for each band, at `ids` (row * width + column); NaN on nodata."""
    rows, cols = np.divmod(ids, stack.grid.width)
    width, height = stack.window_size(CELL_PIXELS)
    cells = rows // height * stack.grid.width + cols // width
    order = np.argsort(cells, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(cells[order])) + 1)

    def read(group: np.ndarray) -> np.ndarray:
        col, row = int(cols[group].min()), int(rows[group].min())
        window = Window(
            col, row, int(cols[group].max()) + 1 - col, int(rows[group].max()) + 1 - row
        )
        block, offsets = reader.read(window), (rows[group] - row) * window.width + cols[group] - col
        return np.where(block.missing()[offsets], np.nan, block.values[:, offsets])

    values = np.empty((len(stack.bands), len(ids)))
    memory = stack.window_bytes([Window(0, 0, width, height)])
    with Reader(stack) as reader, map_windows(read, groups, job, memory) as results:
        for group, found in results:
            values[:, group] = found
    return stack.scaled(values) if scaled else values
