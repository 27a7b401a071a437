"""Reading a stack as images with a halo, and cutting it into windows that suit them."""

from __future__ import annotations

import math

import numpy as np

from ..job import Job
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.runner import MEMORY_BYTES
from ..raster.stack import Stack
from .image import Image, Reach

SIDES = (1024, 512, 256, 128, 64)  # of a window; each keeps in step with the outputs' tiles


class ImageReader(Reader):
    """Like its base, for any thread."""

    def __enter__(self) -> ImageReader:
        return self

    def image(self, window: Window, reach: Reach = Reach()) -> Image:  # noqa: B008
        stack = self._stack
        window = reach.around(window, stack.grid.whole)
        block = self.read(window)
        missing = block.missing()
        values = np.empty(block.values.shape, np.float32)
        with np.errstate(over="ignore", invalid="ignore"):  # from nodata only
            for row, raw, band in zip(values, block.values, stack.bands):
                plain = (band.scale, band.offset) == (1, 0)
                row[:] = raw if plain else raw * np.float64(band.scale) + band.offset
        if missing.any():
            np.copyto(values, 0, where=missing)
        return Image(values.reshape(-1, *window.shape), ~missing.reshape(window.shape), window)


def square_windows(
    stack: Stack, reach: Reach, job: Job, part: Window | None = None
) -> tuple[list[Window], int]:
    """Windows that cover `part` or the scene, and the memory for one with its halo.

    They do not depend on the number of threads, and so neither does any result.
    """
    grid, part = stack.grid, part or stack.grid.whole
    pixel_bytes = 2 * stack.pixel_bytes + 4 * len(stack.bands) + reach.pixel_bytes

    def memory(side: int) -> int:
        side += 2 * (reach.halo + reach.step - 1)
        return min(side, grid.width) * min(side, grid.height) * pixel_bytes

    side = next((side for side in SIDES if memory(side) <= MEMORY_BYTES // 2), SIDES[-1])
    side = min(side, math.isqrt(job.window_pixels))
    windows = grid.part(part).windows(side, side)
    return [window.shifted(part.col, part.row) for window in windows], memory(side)
