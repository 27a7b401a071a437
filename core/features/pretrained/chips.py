"""A scene in overlapping chips, which lie where they do whatever window is asked for."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Hashable
from itertools import product
from typing import NamedTuple

import numpy as np

from ...raster.areas import central_hectares
from ...raster.grid import Grid, Window
from .weights import Network

FINEST_METRES = 0.15  # finer imagery is averaged to about this, so that a cell shows whole things
MOST_SHRINKING = 6
KEPT_BYTES = 64 * 2**20  # of described chips: about 50 megapixels


def shrinking(grid: Grid) -> float:
    """How many of the grid's pixels lie side by side in one of the working scale."""
    metres = 100 * math.sqrt(central_hectares(grid))
    return min(max(FINEST_METRES / metres, 1), MOST_SHRINKING) if metres > 0 else 1


class Layout(NamedTuple):
    """Its windows are in cells."""

    cell: int  # in pixels
    overlap: int
    rows: list[range]  # of each row of chips
    cols: list[range]

    @classmethod
    def of(cls, network: Network, grid: Grid) -> Layout:
        cell, overlap = round(network.cell * shrinking(grid)), network.overlap

        def spans(pixels: int) -> list[range]:
            """Of like size, since a sliver at the border would be described differently."""
            length = max(math.ceil(pixels / cell) - overlap, 1)
            count = math.ceil(length / (network.chip - overlap))
            starts = [length * at // count for at in range(count + 1)]
            return [range(start, end + overlap) for start, end in zip(starts, starts[1:])]

        return cls(cell, overlap, spans(grid.height), spans(grid.width))

    @property
    def whole(self) -> Window:
        return Window(0, 0, self.cols[-1].stop, self.rows[-1].stop)

    def in_pixels(self, cells: Window) -> Window:
        return Window(*(self.cell * each for each in cells))

    def chips_in(self, cells: Window) -> list[Window]:
        rows = [each for each in self.rows if each.start < cells.bottom and each.stop > cells.row]
        cols = [each for each in self.cols if each.start < cells.right and each.stop > cells.col]
        return _chips(rows, cols)

    def quartet_at(self, row: int, col: int) -> tuple[Window, ...]:
        """The block of two by two chips that holds a pixel."""

        def pair(spans: list[range], pixel: int) -> list[range]:
            at = next(at for at, span in enumerate(spans) if pixel // self.cell in span)
            first = max(min(at // 2 * 2, len(spans) - 2), 0)
            return spans[first : first + 2]

        return tuple(_chips(pair(self.rows, row), pair(self.cols, col)))

    def fading(self, chip: Window) -> np.ndarray:
        """The weight of each of its cells, which falls across the overlap."""
        from_edge = (np.minimum(np.arange(n), np.arange(n)[::-1]) + 0.5 for n in chip.shape)
        down, across = (np.minimum(each / self.overlap, 1) for each in from_edge)
        return np.outer(down, across).astype(np.float32)


def _chips(rows: list[range], cols: list[range]) -> list[Window]:
    return [Window(c.start, r.start, len(c), len(r)) for r, c in product(rows, cols)]


class Memo:
    """The arrays that were last used. A thread waits for one that another is working on."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: dict[Hashable, tuple[threading.Lock, list[np.ndarray]]] = {}

    def get(self, key: Hashable, work: Callable[[], np.ndarray]) -> np.ndarray:
        with self._lock:
            lock, found = self._entries[key] = self._entries.pop(key, (threading.Lock(), []))
        with lock:
            if not found:
                found.append(work())
        with self._lock:
            while len(self._entries) * found[0].nbytes > KEPT_BYTES:
                del self._entries[next(iter(self._entries))]
        return found[0]
