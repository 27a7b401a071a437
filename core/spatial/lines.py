"""Progress, cancel and flat memory for GDAL's algorithms that go through a raster line by line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from osgeo import gdal

from ..job import Job


@contextmanager
def line_by_line(job: Job, *datasets: gdal.Dataset) -> Iterator[Callable[..., bool]]:
    """A callback for GDAL, whose bindings call it once for each percent of the work.

    It empties the datasets' caches, which would grow with the raster.
    """

    def callback(fraction: float, *unused: object) -> bool:
        job.on_progress(fraction)
        for dataset in datasets:
            dataset.FlushCache()
        return not job.is_cancelled()

    try:
        yield callback
    finally:
        job.check()  # GDAL reports a cancel as a failure
