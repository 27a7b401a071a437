"""A scene in overlapping chips, which lie where they do whatever window is asked for."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, cast

import numpy as np

from ...raster.areas import central_hectares
from ...raster.grid import Grid, Window
from ...raster.reader import Reader
from ...raster.stack import Stack
from ...raster.tile import Tile, mosaic
from ..filters import window_sums
from .networks import resized
from .weights import Network

FINEST_METRES = 0.15  # finer imagery is averaged to about this, so that a cell shows whole things
MOST_SHRINKING = 6
# Of the red, green and blue of ImageNet, by which both networks' photographs were standardised.
MEAN = np.array([0.485, 0.456, 0.406], np.float32)[:, None, None]
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)[:, None, None]
KEPT_BYTES = 48 * 2**20  # of described chips: about 40 megapixels


def shrinking(grid: Grid) -> int:
    """How many of the grid's pixels lie side by side in one of the working scale."""
    metres = 100 * math.sqrt(central_hectares(grid))
    return min(max(round(FINEST_METRES / metres), 1), MOST_SHRINKING) if metres > 0 else 1


class Layout(NamedTuple):
    """Its windows are in cells."""

    shrink: int
    cell: int  # in the scene's pixels
    overlap: int
    rows: list[range]  # of each row of chips
    cols: list[range]

    @classmethod
    def of(cls, network: Network, grid: Grid) -> Layout:
        shrink = shrinking(grid)
        cell, overlap = network.cell * shrink, network.overlap

        def spans(pixels: int) -> list[range]:
            """Of like size, since a sliver at the border would be described differently."""
            length = max(math.ceil(pixels / cell) - overlap, 1)
            count = math.ceil(length / (network.chip - overlap))
            starts = [length * at // count for at in range(count + 1)]
            return [range(start, end + overlap) for start, end in zip(starts, starts[1:])]

        return cls(shrink, cell, overlap, spans(grid.height), spans(grid.width))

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

    def prepare(self, key: Hashable, work: Callable[[], np.ndarray]) -> None:
        """Does the work unless another thread has taken it up, and so never waits for long."""
        if key not in self._entries:
            self.get(key, work)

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


@dataclass(frozen=True, eq=False)
class Chips:
    """One scene's red, green and blue, as a network takes them."""

    stack: Stack
    network: Network
    limits: np.ndarray  # the values that are black and white
    layout: Layout
    described: Memo = field(default_factory=Memo)  # by place

    def image(self, chip: Window) -> np.ndarray | None:
        """None if it is all nodata. Gaps are a plain grey, and the border is mirrored."""
        wanted = self.layout.in_pixels(chip)
        inside = cast(Window, wanted.intersection(self.stack.grid.whole))
        shrink, cell = self.layout.shrink, self.network.cell
        with Reader(self.stack) as reader:
            raw = reader.read(inside)
        strips = (raw.crop(part) for part in inside.cut(self.stack.grid.width, 32 * shrink))
        parts = (averaged(stretched(strip, self.limits), shrink) for strip in strips)
        tile = mosaic(parts, _coarser(inside, shrink))
        if not tile.valid.any():
            return None
        beyond = [(0, 0), *((0, n * cell - had) for n, had in zip(chip.shape, tile.window.shape))]
        planes = np.pad((tile.planes - MEAN) / DEVIATION * tile.valid, beyond, "symmetric")
        return resized(planes, self.network.stride * chip.height, self.network.stride * chip.width)


def stretched(tile: Tile, limits: np.ndarray) -> Tile:
    """From 0 to 1, like a photograph. One stretch for all the bands keeps the colours."""
    low, high = limits.tolist()
    valid = tile.valid
    planes = np.where(valid, tile.scaled().planes, np.float32(low)).clip(low, high)
    return Tile.of((planes - low) / (high - low), valid, tile.window)


def _coarser(window: Window, factor: int) -> Window:
    """The pixels that it touches, of a grid that is so many times coarser."""
    col, row = window.col // factor, window.row // factor
    return Window(col, row, -(-window.right // factor) - col, -(-window.bottom // factor) - row)


def centres(window: Window, factor: int) -> tuple[np.ndarray, np.ndarray]:
    """Where its rows and its columns lie on a coarser grid."""
    rows, cols = np.arange(window.row, window.bottom), np.arange(window.col, window.right)
    return (rows + 0.5) / factor - 0.5, (cols + 0.5) / factor - 0.5


def averaged(tile: Tile, factor: int) -> Tile:
    """On a coarser grid. Its gaps must hold 0."""
    if factor == 1:
        return tile
    window = tile.window
    before, after = (window.row, window.col), (-window.bottom, -window.right)
    margins = np.transpose([before, after]) % factor
    *sums, counts = (
        window_sums(np.pad(plane, margins), factor, factor)[::factor, ::factor].copy()
        for plane in (*tile.planes, tile.valid.astype(np.float32))
    )
    return Tile.of(np.array(sums) / counts.clip(1), counts > 0, _coarser(window, factor))
