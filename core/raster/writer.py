"""Writing tiled GeoTIFFs window by window, compressed wherever that saves much."""

from __future__ import annotations

import shutil
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import OutputError
from ..gdal_scope import gdal_scope
from ..language import tr
from .grid import Grid, Window
from .overviews import Overviews

TILE = 256
ROW_BYTES = 32 * 2**20  # for a row of tiles that waits to be completed
LARGE_BYTES = 64 * 2**20  # anything smaller is compressed in no time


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
        options += ["COMPRESS=DEFLATE", "ZLEVEL=1", f"NUM_THREADS={self._threads}"] * compressed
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

    def write(self, window: Window, values: np.ndarray) -> None:
        """`values` has the window's pixels for each band in turn."""
        values = values.reshape(-1, *window.shape)
        if not self.bands:
            self._create(compressed=_shrinks(values))
        with self.scope():
            if not self._temporary:
                # Not before now, because a colour table can no longer be set afterwards.
                self._overviews = self._overviews or Overviews(self._dataset)
                self._overviews.write(window, values)
            for band, layer in zip(self.bands, values):
                band.WriteArray(layer, window.col, window.row)
                if self._completes_tiles(window):
                    band.FlushCache()

    def _completes_tiles(self, window: Window) -> bool:
        """A compressed tile that is flushed half-written would be stored twice."""
        if window.bottom % self._tile_height and window.bottom < self._grid.height:
            return False
        aligned = window.row % self._tile_height == 0 and window.right % TILE == 0
        return aligned or window.right == self._grid.width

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
