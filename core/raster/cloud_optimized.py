"""Rewriting a finished GeoTIFF in the order that lets a web client read just a part of it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from osgeo import gdal

from ..errors import OutputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..options import Flag
from ..outputs import Outputs

CLOUD_OPTIMIZED = Flag(
    "cloud_optimized",
    "Cloud-Optimised GeoTIFF",
    "Lays the rasters out for reading over the web. It takes a second pass over them.",
    default=False,
    advanced=True,
)
OPTIONS = ["COMPRESS=DEFLATE", "BIGTIFF=IF_SAFER", "BLOCKSIZE=256", "RESAMPLING=NEAREST"]
CACHE_BYTES = 64 * 2**20

_cache_lock = threading.Lock()


def optimize_for_cloud(path: Path, job: Job) -> None:
    try:
        with Outputs() as outputs, gdal_scope(tr("Cannot write '{}'", path.name), OutputError):
            _copy(path, outputs.draft(path), job)
    finally:
        job.check()  # GDAL reports a cancel as a failure


def _copy(source: Path, target: Path, job: Job) -> None:
    driver, options = gdal.GetDriverByName("COG"), [*OPTIONS, f"NUM_THREADS={job.threads}"]
    table_beside = gdal.config_option("GTIFF_WRITE_RAT_TO_PAM", "YES")  # as in `write_classes`
    with _small_cache(), table_beside, gdal.Open(str(source)) as dataset:
        driver.CreateCopy(str(target), dataset, 1, options, lambda *_: not job.is_cancelled())


@contextmanager
def _small_cache() -> Iterator[None]:
    """A copy would fill all of GDAL's cache, which is a twentieth of the machine's memory."""
    with _cache_lock:
        before = gdal.GetCacheMax()
        gdal.SetCacheMax(min(before, CACHE_BYTES))
        try:
            yield
        finally:
            gdal.SetCacheMax(before)
