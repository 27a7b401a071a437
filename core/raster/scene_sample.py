"""A random sample of a scene's pixels, each with its neighbours, from a bounded read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from .grid import Window
from .mask import Region
from .reader import Reader
from .runner import map_windows
from .screening import PROBE_PIXELS, scattered
from .stack import Stack

MOST_PIXELS, MOST_VALUES = 20_000, 500_000
READ_BYTES = 256 * 2**20  # a larger scene is read in scattered parts
FEWEST_WINDOWS = 32
DOWN, ACROSS = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)  # to the 3 x 3 pixels around one
CENTRE = 4

Sampler = Callable[[Window], Sequence[np.ndarray]]


class SceneSample(NamedTuple):
    ids: np.ndarray  # row * the grid's width + column
    patches: np.ndarray  # by band, place in the 3 x 3 patch and pixel, after scale and offset

    @property
    def values(self) -> np.ndarray:
        """A row for each band."""
        return self.patches[:, CENTRE]


class SamplePlan:
    """Which windows to read, and which of their pixels to keep, for about `wanted` pixels."""

    def __init__(self, stack: Stack, windows: list[Window], wanted: int, seed: int = 0) -> None:
        self._windows, sizes = scattered(windows), [each.size for each in windows]
        size = max(sizes)
        self._enough = max(FEWEST_WINDOWS, READ_BYTES // (size * stack.pixel_bytes))
        self._name, self._wanted, self._seed = stack.sources[0].name, wanted, seed
        # More than is wanted, since a mask or nodata may leave little.
        self._rate = 3 * wanted / min(self._enough * size, sum(sizes))

    def draw(self, window: Window, hidden: np.ndarray | None) -> np.ndarray:
        """Marks the pixels to keep. A window that is mostly hidden still gives a few."""
        rng = np.random.default_rng([self._seed, *window])
        lots = rng.random(window.size, np.float32)
        if hidden is not None:
            lots[hidden] = np.inf
        return lots <= max(self._rate, min(float(lots.min()), 1))

    def gather(self, sample: Sampler, job: Job, window_bytes: int) -> list[np.ndarray]:
        """Join the arrays that `sample` gives for each window, whose last axis is the pixels."""
        found = []
        with map_windows(sample, self._windows, job, window_bytes) as results:
            for _, arrays in results:
                found += [arrays] * bool(arrays[0].size)
                if len(found) == self._enough:
                    break
        if not found:
            raise InputError(
                tr("'{}' has no pixels to use: they are nodata or masked.", self._name)
            )
        joined = [np.concatenate(parts, axis=-1) for parts in zip(*found)]
        kept = np.random.default_rng(self._seed).permutation(joined[0].shape[-1])[: self._wanted]
        return [array[..., kept] for array in joined]


def sample_scene(
    stack: Stack, job: Job, region: Region | None = None, seed: int = 0
) -> SceneSample:
    """Valid pixels, other than a collar of zeros. A missing neighbour repeats the centre."""
    return SceneSample(*_sample(stack, job, region or Region(), seed, 0, _around))


def sample_values(stack: Stack, job: Job, region: Region, seed: int, least: int) -> np.ndarray:
    """A row for each band. Without their neighbours, `least` pixels fit even with many bands."""
    least = min(least, len(DOWN) * MOST_VALUES // len(stack.bands))
    return _sample(stack, job, region, seed, least, lambda offsets, *_: offsets[None])[1][:, 0]


def _sample(
    stack: Stack, job: Job, region: Region, seed: int, least: int, places: Callable[..., np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    width, height = stack.window_size(PROBE_PIXELS)
    part = region.window_on(stack.grid)
    cut = (window.intersection(part) for window in stack.grid.windows(width, max(height, 8)))
    windows = [window for window in cut if window]
    wanted = min(MOST_PIXELS, max(least, MOST_VALUES // len(stack.bands)))
    plan = SamplePlan(stack, windows, wanted, seed)
    with Reader(stack) as reader, region.outside(stack.grid, job) as outside:

        def sample(window: Window) -> tuple[np.ndarray, np.ndarray]:
            block, hidden = reader.read(window), outside(window)
            valid = ~block.missing() & block.values.any(axis=0)
            valid = valid if hidden is None else valid & ~hidden
            offsets = np.flatnonzero(plan.draw(window, ~valid))
            patches = block.values[:, places(offsets, window, valid)]
            return window.ids(offsets, stack.grid.width), patches

        ids, patches = plan.gather(sample, job, stack.window_bytes(windows))
    return ids, stack.scaled(patches)


def _around(offsets: np.ndarray, window: Window, valid: np.ndarray) -> np.ndarray:
    rows, cols = np.divmod(offsets, window.width)
    rows, cols = (rows + DOWN).clip(0, window.height - 1), (cols + ACROSS).clip(0, window.width - 1)
    around = rows * window.width + cols
    return np.where(valid[around], around, offsets)
