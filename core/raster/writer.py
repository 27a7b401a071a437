"""Writing tiled GeoTIFFs window by window, with overviews, and rewriting them for the cloud."""

from __future__ import annotations

import shutil
import threading
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import numpy as np

from ..errors import OutputError
from ..gdal_scope import gdal, gdal_array, gdal_scope
from ..job import Job
from ..language import tr
from ..options import Flag
from ..outputs import Outputs
from .bands import Band
from .grid import Grid, Window

LARGE = 2048  # pixels a side; smaller rasters draw at once as they are
FIRST_FACTOR = 4  # halving would cost four times as much, and spare a viewer little
SMALLEST = 512  # pixels a side; the last overview is no larger
MAX_BANDS = 4  # more are for computing with, not for looking at


class Overviews:
    """By nearest neighbour, since an average of class codes would be another class."""

    def __init__(self, dataset: gdal.Dataset) -> None:
        side = max(dataset.RasterXSize, dataset.RasterYSize)
        self._levels: list[_Level] = []
        if side > LARGE and dataset.RasterCount <= MAX_BANDS:
            factors = [FIRST_FACTOR]
            while side > SMALLEST * factors[-1]:
                factors.append(2 * factors[-1])
            dataset.BuildOverviews("NONE", factors)
            self._levels = [_Level(dataset, at) for at in range(len(factors))]

    def write(self, window: Window, values: np.ndarray, first: int) -> None:
        """`values` is by band, row and column."""
        for level in self._levels:
            level.write(window, values, first)


class _Level:
    def __init__(self, dataset: gdal.Dataset, number: int) -> None:
        bands = map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1))
        self._bands = [band.GetOverview(number) for band in bands]
        first, self._width = self._bands[0], dataset.RasterXSize
        self._cols = _under_centres(first.XSize, dataset.RasterXSize)
        self._rows = _under_centres(first.YSize, dataset.RasterYSize)
        self._tile_height = first.GetBlockSize()[1]

    def write(self, window: Window, values: np.ndarray, first: int) -> None:
        left, right = self._cols.searchsorted((window.col, window.right)).tolist()
        top, bottom = self._rows.searchsorted((window.row, window.bottom)).tolist()
        picked = values.take(self._rows[top:bottom] - window.row, axis=1)
        picked = picked.take(self._cols[left:right] - window.col, axis=2)
        ends_tiles = top // self._tile_height < bottom // self._tile_height
        for band, layer in zip(self._bands[first:], picked):
            if layer.size:
                band.WriteArray(layer, left, top)
            if ends_tiles and window.right == self._width:  # or GDAL's cache would grow
                band.FlushCache()


def _under_centres(count: int, full_count: int) -> np.ndarray:
    """The raster's column or row under the centre of each of the overview's."""
    return (2 * np.arange(count, dtype=np.int64) + 1) * full_count // (2 * count)


TILE = 256
ROW_BYTES = 32 * 2**20  # for a row of tiles that waits to be completed
LARGE_BYTES = 8 * 2**20  # anything smaller is compressed in no time


class Writer:
    """A GeoTIFF that takes windows row by row, from one thread."""

    def __init__(
        self,
        path: Path,
        grid: Grid,
        names: Sequence[str],
        dtype: np.dtype,
        nodata: float | None,
        metadata: Mapping[str, str],
        threads: int = 1,
        temporary: bool = False,
    ) -> None:
        """A `temporary` file is for computing with: it has neither compression nor overviews."""
        self._path, self._grid, self._dtype, self._temporary = path, grid, dtype, temporary
        self._names, self._nodata, self._metadata, self._threads = names, nodata, metadata, threads
        row_bytes = grid.width * len(names) * dtype.itemsize
        self._tile_height = next((h for h in (TILE, 64) if h * row_bytes <= ROW_BYTES), 16)
        self._overviews: Overviews | None = None
        self.bands: list[gdal.Band] = []
        # Large files of floats wait for their first window, which shows if they can be compressed.
        if dtype.kind != "f" or row_bytes * grid.height < LARGE_BYTES:
            self._create(compressed=not temporary)

    def _create(self, compressed: bool) -> None:
        grid, count = self._grid, len(self._names)
        options = ["TILED=YES", f"BLOCKXSIZE={TILE}", f"BLOCKYSIZE={self._tile_height}"]
        options += ["INTERLEAVE=BAND", "BIGTIFF=IF_SAFER"]
        if compressed:
            options += ["COMPRESS=DEFLATE", "ZLEVEL=1", f"NUM_THREADS={self._threads}"]
        kind = gdal_array.NumericTypeCodeToGDALTypeCode(self._dtype)
        with self.scope():
            driver = gdal.GetDriverByName("GTiff")
            self._dataset = driver.Create(
                str(self._path), grid.width, grid.height, count, kind, options
            )
            self.bands = [self._dataset.GetRasterBand(at + 1) for at in range(count)]
            if grid.georeferenced:
                self._dataset.SetGeoTransform(grid.transform)
                self._dataset.SetProjection(grid.crs)
            self._dataset.SetMetadata(dict(self._metadata))
            for band, name in zip(self.bands, self._names):
                band.SetDescription(name)
                if self._nodata is not None:
                    band.SetNoDataValue(self._nodata)

    @contextmanager
    def scope(self) -> Iterator[None]:
        try:
            with gdal_scope(tr("Cannot write '{}'", self._path.name), OutputError):
                yield
        except OutputError as error:
            if shutil.disk_usage(self._path.parent).free < ROW_BYTES:  # GDAL does not say so
                raise OutputError(
                    tr("Cannot write '{}': the disk is full.", self._path.name)
                ) from error
            raise

    def write(self, window: Window, values: np.ndarray, first: int = 0) -> None:
        """`values` has the window's pixels for each band in turn, from the one at `first`."""
        values = values.reshape(-1, *window.shape)
        if not self.bands:
            self._create(compressed=not self._temporary and _shrinks(values))
        with self.scope():
            if not self._temporary:
                # Not before now, because a colour table can no longer be set afterwards.
                self._overviews = self._overviews or Overviews(self._dataset)
                self._overviews.write(window, values, first)
            for band, layer in zip(self.bands[first:], values):
                band.WriteArray(layer, window.col, window.row)
                if self._completes_tiles(window):
                    band.FlushCache()

    def describe(self, bands: Sequence[Band]) -> None:
        """Give its bands the wavelengths, dates, scales and units of these, after writing them."""
        with self.scope():
            for written, band in zip(self.bands, bands):
                written.SetMetadata(band.metadata)
                written.SetUnitType(band.unit_name)
                if (band.scale, band.offset) != (1, 0):
                    written.SetScale(band.scale)
                    written.SetOffset(band.offset)
                if band.colour in ("Red", "Green", "Blue"):
                    written.SetColorInterpretation(getattr(gdal, f"GCI_{band.colour}Band"))

    def _completes_tiles(self, window: Window) -> bool:
        """A compressed tile that is flushed half-written would be stored twice."""
        if window.bottom % self._tile_height and window.bottom < self._grid.height:
            return False
        aligned = window.row % self._tile_height == 0 and window.right % TILE == 0
        return aligned or self._temporary or window.right == self._grid.width

    def __enter__(self) -> Writer:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if not self.bands:
            return
        try:
            with self.scope():
                for band in self.bands if error else ():
                    band.DeleteNoDataValue()  # or GDAL fills the rest of the file with it
                self._close()
                if error is None:
                    self._check_whole()
        except OutputError:
            if error is None:  # otherwise the first error is the one to tell
                raise

    def _close(self) -> None:
        """If `Close` raises in GDAL 3.10, the dataset is freed twice and the process crashes."""
        with gdal.ExceptionMgr(useExceptions=False):
            gdal.ErrorReset()
            failed = self._dataset.Close() or gdal.GetLastErrorType() >= gdal.CE_Failure
        if failed:
            raise RuntimeError(gdal.GetLastErrorMsg())

    def _check_whole(self) -> None:
        """GDAL reports no failure of its last, buffered writes, so see that every tile is there."""
        size = self._path.stat().st_size
        with gdal.Open(str(self._path)) as dataset:
            for band in map(dataset.GetRasterBand, range(1, len(self.bands) + 1)):
                for level in (band, *map(band.GetOverview, range(band.GetOverviewCount()))):
                    if not _has_every_tile(level, size):
                        raise RuntimeError(tr("the file was cut short."))


def _shrinks(values: np.ndarray) -> bool:
    """Most floats lose a fifth of their size to Deflate, and take ten times as long to write."""
    rows = values.reshape(-1, values.shape[-1])
    sample = rows[:: rows.size // 2**16 + 1].tobytes()
    return len(zlib.compress(sample, 1)) < 2 / 3 * len(sample)


def _has_every_tile(band: gdal.Band, file_size: int) -> bool:
    width, height = band.GetBlockSize()
    for col, row in product(range(-(-band.XSize // width)), range(-(-band.YSize // height))):
        start, length = (
            band.GetMetadataItem(f"BLOCK_{key}_{col}_{row}", "TIFF") for key in ("OFFSET", "SIZE")
        )
        if not start or int(start) + int(length) > file_size:
            return False
    return True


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
