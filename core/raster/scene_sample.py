"""The scene sampler: a seeded sample of a scene's pixels, from a bounded read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..language import tr
from .grid import Window
from .mask import NothingToMapError, Region
from .reader import Reader
from .runner import map_windows
from .stack import Stack
from .tile import Gap, Tile

MOST_PIXELS, MOST_VALUES = 20_000, 500_000  # unless the caller asks for another number
READ_BYTES = 256 * 2**20  # a larger scene is read in scattered windows
FEWEST_WINDOWS, WINDOW_PIXELS = 32, 2**14
SURPLUS = 3  # times what is wanted are drawn, since a mask or nodata may leave little
SURPLUS_VALUES = 12_000_000  # but no more than this
GLANCES = 8  # windows for a quick check
SQUARE = 64  # the side of the windows that do not follow the files' blocks

# A patch is the steps down and across from a pixel to some neighbours, with itself in the middle.
ALONE = np.zeros((2, 1, 1), np.int64)
THREE_BY_THREE = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)
CENTRE = 4  # of those nine


class SceneSample(NamedTuple):
    """A neighbour that is missing repeats the pixel itself."""

    patches: np.ndarray  # by band, place in the patch and pixel, after scale and offset
    patch_ids: np.ndarray  # by place and pixel: row * the grid's width + column

    @property
    def values(self) -> np.ndarray:
        """A row for each band."""
        return self.patches[:, len(self.patch_ids) // 2]

    @property
    def ids(self) -> np.ndarray:
        return self.patch_ids[len(self.patch_ids) // 2]


class SceneSampler:
    """Draws about `wanted` pixels from scattered windows, until `enough` of them have had data."""

    def __init__(
        self,
        stack: Stack,
        windows: list[Window],
        wanted: int,
        seed: int = 0,
        enough: int | None = None,
        surplus: float = SURPLUS,
    ) -> None:
        self._windows, sizes = scattered(windows), [each.size for each in windows]
        size = max(sizes)
        self._enough = enough or max(FEWEST_WINDOWS, READ_BYTES // (size * stack.pixel_bytes))
        self._name, self._wanted, self._seed = stack.sources[0].name, wanted, seed
        self._rate = surplus * wanted / min(self._enough * size, sum(sizes))

    def draw(self, window: Window, hidden: np.ndarray | None) -> np.ndarray:
        """Marks the pixels to keep. A window that is mostly hidden still gives a few."""
        keys = np.random.default_rng([self._seed, *window]).random(window.size, np.float32)
        if hidden is not None:
            keys[hidden] = np.inf
        return keys <= max(self._rate, min(float(keys.min()), 1))

    def gather(
        self, sample: Callable[[Window], Sequence[np.ndarray]], job: Job, window_bytes: int
    ) -> list[np.ndarray]:
        """Join the arrays that `sample` gives for each window, whose last axis is the pixels.

        It reads on until the first of them varies: a height model may be nearly all 0.
        """
        found: list[Sequence[np.ndarray]] = []
        varied = False
        with map_windows(sample, self._windows, job, window_bytes) as results:
            for arrays in (arrays for _, arrays in results if arrays[0].size):
                varied = varied or bool((arrays[0] != (found or [arrays])[0][0][..., :1]).any())
                if varied or len(found) < self._enough:
                    found.append(arrays)
                if varied and len(found) >= self._enough:
                    break
        if not found:
            raise NothingToMapError(
                tr("'{}' has no pixels to use: they are nodata or masked.", self._name)
            )
        count = sum(arrays[0].shape[-1] for arrays in found)
        kept = np.random.default_rng(self._seed).permutation(count)[: self._wanted]
        return [_taken(parts, kept) for parts in zip(*found)]


def _taken(parts: Sequence[np.ndarray], kept: np.ndarray) -> np.ndarray:
    """`np.concatenate(parts, axis=-1)[..., kept]`, without holding all the parts twice."""
    result = np.empty((len(kept), *parts[0].shape[:-1]), np.result_type(*{p.dtype for p in parts}))
    order, start = np.argsort(kept), 0
    ends = np.searchsorted(kept[order], np.cumsum([part.shape[-1] for part in parts]))
    for part, own in zip(parts, np.split(order, ends)):
        result[own] = np.moveaxis(part, -1, 0)[kept[own] - start]
        start += part.shape[-1]
    return np.moveaxis(result, 0, -1)


def sample_scene(
    stack: Stack,
    job: Job,
    region: Region | None = None,
    seed: int = 0,
    *,
    count: int | None = None,
    patch: np.ndarray = ALONE,
    windows: int | None = None,
    squares: bool = False,
    scaled: bool = True,
) -> SceneSample:
    """About `count` valid pixels, from so many `windows` or as many as are quick to read.

    With `squares`, the sample owes nothing to the files' layout, but is slower to read.
    Unless `scaled`, its values are as they were read, and take less memory.
    """
    region = region or Region()
    width, height = (SQUARE, SQUARE) if squares else stack.window_size(WINDOW_PIXELS)
    cut = map(region.window_on(stack.grid).intersection, stack.grid.windows(width, max(height, 8)))
    cells = [window for window in cut if window]
    count = count or min(MOST_PIXELS, MOST_VALUES // len(stack.names))
    surplus = min(max(SURPLUS_VALUES / (count * patch.shape[1] * len(stack.names)), 1), SURPLUS)
    sampler = SceneSampler(stack, cells, count, seed, windows, surplus)
    with Reader(stack) as reader, region.outside(stack.grid, job) as outside:

        def sample(window: Window) -> list[np.ndarray]:
            masked = outside(window)
            parts = reader.in_parts(
                window, lambda tile: drawn(tile, window.part_of(masked, tile.window))
            )
            return [np.concatenate(each, axis=-1) for each in zip(*parts)]

        def drawn(tile: Tile, masked: Gap) -> tuple[np.ndarray, np.ndarray]:
            window, hidden = tile.window, tile.missing(masked)
            places = _patches(np.flatnonzero(sampler.draw(window, hidden)), patch, window, hidden)
            return tile.values[:, places], window.ids(places, stack.grid.width)

        patches, ids = sampler.gather(sample, job, stack.window_bytes(cells))
    return SceneSample(stack.scaled(patches) if scaled else patches, ids)


def share_sampled(stack: Stack, windows: int = FEWEST_WINDOWS) -> float:
    """The least share of a compressed stack that is decoded for a sample from so many windows."""
    return min(windows / len(stack.windows(WINDOW_PIXELS)), 1)


def glance(stack: Stack, job: Job) -> np.ndarray:
    """A few thousand pixels from a few windows, for a quick check: a row for each band."""
    return sample_scene(stack, job, count=4000, windows=2 if stack.is_series else GLANCES).values


def scattered(windows: list[Window]) -> list[Window]:
    """The same windows, in an order whose first few are spread over the scene."""
    golden = (5**0.5 - 1) / 2
    return [windows[at] for at in np.argsort((np.arange(len(windows)) + 0.5) * golden % 1)]


def _patches(
    offsets: np.ndarray, patch: np.ndarray, window: Window, hidden: np.ndarray
) -> np.ndarray:
    (rows, cols), (down, across) = np.divmod(offsets, window.width), patch
    rows, cols = (rows + down).clip(0, window.height - 1), (cols + across).clip(0, window.width - 1)
    around = rows * window.width + cols
    return np.where(hidden[around], offsets, around)
