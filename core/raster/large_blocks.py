"""Reading files whose blocks are too large for each thread to decode its own.

A tile of 400 bands takes 100 MB or more, and GDAL holds it three times for each handle: compressed,
decoded, and band by band in its cache. So threads share one, on one block at a time.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product

import numpy as np

from ..gdal_scope import gdal, gdal_array
from .bands import Band, Source
from .runner import checkpoint

LARGE_BYTES = 32 * 2**20
UNCACHED_BANDS = 128  # from so many, a read that skips pixels decodes every block for each band

_lock = threading.RLock()
_held: dict[Source, tuple[object, gdal.Dataset]] = {}


def block_bytes(bands: Sequence[Band]) -> int:
    """What GDAL takes in for one pixel of these bands of one source."""
    source = bands[0].source
    depth = source.band_count if source.by_pixel else len(bands)
    return source.block[0] * source.block[1] * depth * np.dtype(bands[0].dtype).itemsize


def has_large_blocks(bands: Sequence[Band]) -> bool:
    """Of uncompressed files, GDAL holds whole blocks only if they are tiles, stored by pixel."""
    source, size = bands[0].source, block_bytes(bands)
    if source.direct:
        return source.by_pixel and source.block[0] != source.grid.width and size > 2 * LARGE_BYTES
    return size > LARGE_BYTES


def needs_block_by_block(bands: Sequence[Band], skips: bool = False) -> bool:
    """Whether to use `copy_by_blocks`, for a read that `skips` pixels or not."""
    source = bands[0].source
    if not source.by_pixel or (skips and source.direct):
        return False
    return has_large_blocks(bands) or (skips and source.band_count >= UNCACHED_BANDS)


@contextmanager
def held(source: Source, blocks: object) -> Iterator[gdal.Dataset]:
    """The source's one handle. Only closing it frees all that GDAL keeps of other `blocks`."""
    with _lock:
        if source not in _held or _held[source][0] != blocks:
            _held[source] = blocks, source.open_once()
        yield _held[source][1]


def release(source: Source) -> None:
    if source in _held:
        with _lock:
            _held.pop(source, None)


def copy_by_blocks(
    bands: Sequence[Band], part: np.ndarray, area: Sequence[float]
) -> np.ndarray | None:
    """From a file that is stored by pixel: fill `part` with the area or, if it is smaller, with the
    pixels under its centres. Gives those that the source's mask hides."""
    source, (height, width) = bands[0].source, part.shape[1:]
    hidden = np.empty((height, width), bool) if source.alpha else None
    level, (across, down), block = _level(source, area[2] / width)
    cols = ((area[0] + (np.arange(width) + 0.5) * area[2] / width) * across).astype(np.int64)
    rows = ((area[1] + (np.arange(height) + 0.5) * area[3] / height) * down).astype(np.int64)
    for (y, own_rows), (x, own_cols) in product(_split(rows, block[1]), _split(cols, block[0])):
        with held(source, (level, x, y)) as dataset:
            places = (
                (rows[own_rows, None] - y * block[1]) * block[0] + cols[own_cols] - x * block[0]
            )
            for plane, band in zip(part, bands):
                plane[own_rows, own_cols] = _block(_band(dataset, band.index, level), x, y)[places]
            if hidden is not None:
                alpha = _band(dataset, source.alpha or 1, level)
                hidden[own_rows, own_cols] = _block(alpha, x, y)[places] == 0
    if source.masked and not source.alpha:  # it has small blocks, and may lack the overviews
        dataset = source.open_once()
        return dataset.GetRasterBand(1).GetMaskBand().ReadAsArray(*area, width, height) == 0
    return hidden


def _level(source: Source, step: float) -> tuple[int, tuple[float, float], Sequence[int]]:
    """The coarsest overview that has a pixel for each `step` of the source's, or else -1. Then its
    size as a share of the source's, and its blocks."""
    found: tuple[int, tuple[float, float], Sequence[int]] = -1, (1, 1), source.block
    if step > 1:
        dataset = source.open_once()
        for level in range(dataset.GetRasterBand(1).GetOverviewCount()):
            band = _band(dataset, 1, level)
            shares = band.XSize / source.grid.width, band.YSize / source.grid.height
            if 0.99 / step <= shares[0] < found[1][0]:
                found = level, shares, band.GetBlockSize()
    return found


def _split(places: np.ndarray, block: int) -> list[tuple[int, slice]]:
    """The number of each block that rising places lie in, and which of them do."""
    numbers, starts, counts = np.unique(places // block, return_index=True, return_counts=True)
    return [(int(n), slice(at, at + count)) for n, at, count in zip(numbers, starts, counts)]


def _band(dataset: gdal.Dataset, index: int, level: int) -> gdal.Band:
    band = dataset.GetRasterBand(index)
    return band if level < 0 else band.GetOverview(level)


def _block(band: gdal.Band, x: int, y: int) -> np.ndarray:
    """Past GDAL's cache, whose memory does not come back when it is flushed."""
    checkpoint()
    return np.frombuffer(
        band.ReadBlock(x, y), gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType)
    )
