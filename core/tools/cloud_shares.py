"""How much of each date of a time series is hidden."""

from __future__ import annotations

from datetime import date

import numpy as np

from ..features.derived import sorted_out
from ..job import Job
from ..raster.grid import Window
from ..raster.mask import Region, shapes_on
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.vectors.features import Features

PIXELS = 2**16  # a larger area is looked at in every few pixels
WINDOW_PIXELS = 2**12  # of those, which may span much of each file


def cloud_shares(imagery: Stack, region: Region, job: Job) -> dict[date, float]:
    """Of the region's pixels that are clear on any date, the share that each date lacks.

    So the fill around a scene is no cloud. It is empty if there are no such pixels.
    """
    scene, kinds, _ = sorted_out(imagery, job.stage(0, 0))
    firsts = scene.select([each.bands[0] for series in kinds for each in series.acquisitions])
    if not firsts.bands:
        return {}
    area, mask = scene.grid.whole, region.mask
    if isinstance(mask, Features):
        area = shapes_on(mask, scene.grid).window
    stack = firsts.glimpse(area, PIXELS)
    days = sorted({day for series in kinds for day in series.days})
    with Reader(stack) as reader, region.outside(stack.grid, job) as outside:

        def count(window: Window) -> np.ndarray:
            clear = np.zeros((len(days), window.size), bool)
            for band, gap in zip(stack.bands, reader.read(window).gaps):
                clear[days.index(band.date or date.min)] |= True if gap is None else ~gap
            if (hidden := outside(window)) is not None:
                clear &= ~hidden.ravel()
            return np.append(clear.sum(axis=1), clear.any(axis=0).sum())

        windows = stack.windows(WINDOW_PIXELS)
        with map_windows(count, windows, job, stack.window_bytes(windows)) as results:
            *counts, seen = np.sum([found for _, found in results], axis=0).tolist()
    return {day: 1 - clear / seen for day, clear in zip(days, counts) if seen}
