"""Dark-object subtraction (Chavez 1988): the darkest ground is taken to reflect 1%."""

from __future__ import annotations

import numpy as np

from ..job import Job
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack

DARK_SHARE = 1e-4  # of the pixels, so that a few faulty ones do not count
DARK_REFLECTANCE = 0.01
LEVELS = 2**16


def haze_of(stack: Stack, job: Job) -> np.ndarray:
    """The reflectance that the air adds to each band, whose raw values are digital numbers."""
    windows = stack.windows(job.window_pixels)
    counts = np.zeros((len(stack.bands), LEVELS), np.int64)
    with Reader(stack) as reader:

        def count(window: Window) -> np.ndarray:
            block = reader.read(window)
            values = block.values.compress(~block.missing(), axis=1).clip(0, None)
            return np.array(
                [np.bincount(row.astype(np.uint16), minlength=LEVELS) for row in values]
            )

        with map_windows(count, windows, job, stack.window_bytes(windows)) as results:
            for _, found in results:
                counts += found
    below = counts.cumsum(axis=1)
    dark = (below > DARK_SHARE * below[:, -1:]).argmax(axis=1)
    return np.maximum(stack.scaled(dark) - DARK_REFLECTANCE, 0)
