"""A random sample of a scene's pixels, each with its neighbours, from a bounded read."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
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


class SceneSample(NamedTuple):
    ids: np.ndarray  # row * the grid's width + column
    patches: np.ndarray  # by band, place in the 3 x 3 patch and pixel, after scale and offset

    @property
    def values(self) -> np.ndarray:
        """A row for each band."""
        return self.patches[:, CENTRE]


def sample_scene(stack: Stack, job: Job, region: Region | None = None) -> SceneSample:
    """Valid pixels, other than a collar of zeros. A missing neighbour repeats the centre."""
    region = region or Region()
    width, height = stack.window_size(PROBE_PIXELS)
    part = region.window_on(stack.grid)
    cut = (window.intersection(part) for window in stack.grid.windows(width, max(height, 8)))
    windows = scattered([window for window in cut if window])
    size = max(window.width * window.height for window in windows)
    enough = min(len(windows), max(FEWEST_WINDOWS, READ_BYTES // (size * stack.pixel_bytes)))
    wanted = min(MOST_PIXELS, MOST_VALUES // len(stack.bands))
    with Reader(stack) as reader, region.outside(stack.grid, job) as outside:

        def sample(window: Window) -> tuple[np.ndarray, np.ndarray]:
            block, hidden = reader.read(window), outside(window)
            valid = ~block.missing() & block.values.any(axis=0)
            usable = np.flatnonzero(valid if hidden is None else valid & ~hidden)
            # More than the window's share, since a mask or nodata may leave few windows.
            lots = np.random.default_rng(window).random(len(usable))
            offsets = usable[lots < 4 * wanted / min(enough * size, part.width * part.height)]
            offsets = offsets if len(offsets) else usable[:1]
            patches = block.values[:, _around(offsets, window, valid)]
            return window.ids(offsets, stack.grid.width), patches

        found = []
        with map_windows(sample, windows, job, stack.window_bytes(windows)) as results:
            for _, (ids, patches) in results:
                found += [(ids, patches)] * bool(len(ids))
                if len(found) == enough:
                    break
    if not found:
        raise InputError(f"Every pixel of '{stack.sources[0].name}' is nodata, zero or masked.")
    ids, patches = (np.concatenate(column, axis=-1) for column in zip(*found))
    kept = np.random.default_rng(0).permutation(len(ids))[:wanted]
    scaled = patches[..., kept] * stack.scales[:, None, None] + stack.offsets[:, None, None]
    return SceneSample(ids[kept], scaled)


def _around(offsets: np.ndarray, window: Window, valid: np.ndarray) -> np.ndarray:
    rows, cols = np.divmod(offsets, window.width)
    rows, cols = (rows + DOWN).clip(0, window.height - 1), (cols + ACROSS).clip(0, window.width - 1)
    around = rows * window.width + cols
    return np.where(valid[around], around, offsets)
