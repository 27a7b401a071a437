"""Reading windows of a stack, and finding the pixels that have no value."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import groupby

import numpy as np

from ..gdal_scope import gdal, gdal_array, gdal_scope, on_lasting_thread
from ..kernels import FILL_MAGNITUDE, extremes, measured
from ..language import tr
from .bands import Band, Collar, Source
from .grid import Window
from .integrity import check_whole
from .runner import thread_allowance
from .stack import BLOCK_BYTES, NUDGE, WINDOW_BYTES, Stack
from .tile import Gap, Reach, Tile, apply_steps, mosaic

MOST_HANDLES = 160  # others are opened for each window: macOS lets a process have 256 files


class Reader:
    """Reads a stack from any thread. Each thread gets its own handles, closed with the block."""

    def __init__(self, stack: Stack) -> None:
        check_whole(stack.files)
        self.stack, self._stack = stack, replace(stack, steps=())
        self._scaling = self._stack.scales, self._stack.offsets
        self._dtype = stack.dtype
        self._runs = [(s, list(bands)) for s, bands in groupby(stack.bands, lambda b: b.source)]
        self._offsets = {source: stack.offset_in(source) for source in stack.sources}
        self._resampling = {s: stack.resampling(s) for s, at in self._offsets.items() if at is None}
        self._lines = {source: stack.lines_in(source) for source in self._resampling}
        self._collars = stack.collars
        self._by_pixel = _is_stored_by_pixel(stack)
        self._handles: dict[tuple[int, Source, bool], gdal.Dataset] = {}

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *exception: object) -> None:
        self._handles.clear()

    def read(self, window: Window) -> Tile:
        """The bands or, if the stack has steps, their features."""
        if not self.stack.steps:
            return self._read_bands(window)
        return apply_steps(self.stack.steps, self._condensed, window, self.stack.grid.whole)

    def around(self, window: Window, reach: Reach) -> Tile:
        return self.read(reach.around(window, self.stack.grid.whole))

    def _condensed(self, window: Window) -> Tile:
        """In parts that are cut along the files' blocks, so that none is decoded twice."""
        parts, condense = [window], self.stack.steps[0].condense
        if window.size * self._stack.pixel_bytes > WINDOW_BYTES:
            parts = window.cut(*self._stack.window_size(WINDOW_BYTES))
        return mosaic((condense(self._read_bands(part)) for part in parts), window)

    @on_lasting_thread
    def _read_bands(self, window: Window) -> Tile:
        values = np.empty((len(self._stack.bands), *window.shape), self._dtype)
        gaps: list[Gap] = []
        for source, bands in self._runs:
            part = values[len(gaps) : len(gaps) + len(bands)]
            with _reading(source):
                hidden = self._fill(part, source, bands, window)
            gaps += _gaps(part.reshape(len(bands), -1), bands, hidden)
        return self._tile(values.reshape(len(values), -1), gaps, window)

    def read_as_stored(self, window: Window) -> Tile:
        """Like `read`, but the values may lie pixel by pixel in memory, which spares a shuffle."""
        if not self._by_pixel or self.stack.steps:
            return self.read(window)
        ((source, bands),) = self._runs
        part = np.empty((*window.shape, len(bands)), self._dtype).transpose(2, 0, 1)
        with _reading(source):
            hidden = self._fill(part, source, bands, window)
        values = part.reshape(len(bands), -1)
        return self._tile(values, _gaps(values, bands, hidden), window)

    def _tile(self, values: np.ndarray, gaps: list[Gap], window: Window) -> Tile:
        tile = Tile(values, gaps, window, *self._scaling)
        for rows, collar in self._collars:
            _mask_fill(tile, rows, collar)
        return tile

    def _fill(
        self, part: np.ndarray, source: Source, bands: list[Band], window: Window
    ) -> np.ndarray | None:
        """Read into `part`, and give the pixels that the source's mask or alpha band hides."""
        dataset, offset = self._dataset(source), self._offsets[source]
        if area := window.shifted(*offset) if offset else self._stack.span_in(source, window):
            hidden = _copy(part, dataset, bands, area)
        elif lines := self._lines[source]:
            cols, rows = lines[0][window.col : window.right], lines[1][window.row : window.bottom]
            hidden = _pick(part, dataset, bands, cols, rows)
        else:
            hidden = self._resample(part, dataset, bands, window)
        # GDAL's cache would otherwise grow with the scene. Huge blocks are kept for the next
        # window.
        if source.block[0] * source.block[1] * len(bands) * part.itemsize <= BLOCK_BYTES:
            dataset.FlushCache()
            if source.masked:  # which the dataset leaves out
                dataset.GetRasterBand(1).GetMaskBand().FlushCache()
        return None if hidden is None else hidden.ravel()

    def _dataset(self, source: Source, mask: bool = False) -> gdal.Dataset:
        key = threading.get_ident(), source, mask
        if (dataset := self._handles.get(key)) is None:
            dataset = gdal.Open(source.mask_text()) if mask else source.open()
            if len(self._handles) < MOST_HANDLES:
                self._handles[key] = dataset
        return dataset

    def _resample(
        self, part: np.ndarray, dataset: gdal.Dataset, bands: list[Band], window: Window
    ) -> np.ndarray | None:
        source = bands[0].source
        nodata = " ".join("nan" if band.blank is None else repr(band.blank) for band in bands)
        options = ["-r", self._resampling[source], "-srcnodata", nodata, "-dstnodata", "nan"]
        options += ["-srcalpha" if source.alpha else "-nosrcalpha", "-wo", "UNIFIED_SRC_NODATA=NO"]
        for position, band in enumerate(bands, 1):
            options += ["-srcband", str(band.index), "-dstband", str(position)]
        part.fill(np.nan)
        self._warp(part, dataset, source, window, options)
        if not source.masked:
            return None
        shown, mask = np.zeros(window.shape, np.uint8), self._dataset(source, mask=True)
        self._warp(shown, mask, source, window, ["-r", self._stack.mask_resampling(source)])
        mask.FlushCache()
        return shown == 0

    def _warp(
        self,
        values: np.ndarray,
        dataset: gdal.Dataset,
        source: Source,
        window: Window,
        options: list[str],
    ) -> None:
        grid = self._stack.grid.part(window)
        nudge = NUDGE if self._resampling[source] == "near" else 0  # or an average takes a sliver
        x, y = grid.to_map(nudge, nudge)
        _, a, b, _, d, e = grid.transform
        target = gdal_array.OpenArray(values)
        target.SetGeoTransform((float(x), a, b, float(y), d, e))
        options += [] if self._stack.rough else ["-et", "0", "-ovr", "NONE"]
        if crs := source.grid.crs or grid.crs:
            target.SetProjection(grid.crs or crs)
            options += ["-s_srs", crs]
        gdal.Warp(target, dataset, options=options)
        target.FlushCache()


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    """Left to themselves, GDAL's JPEG 2000 and virtual rasters take every core."""
    threads = thread_allowance()
    limit = gdal.config_option("GDAL_NUM_THREADS", str(threads)) if threads else nullcontext()
    with gdal_scope(tr("Cannot read '{}'", source.name)), limit:
        yield


def _is_stored_by_pixel(stack: Stack) -> bool:
    """Whether a window of the stack is a plain copy of runs of bytes in one file."""
    source = stack.bands[0].source
    whole = [(source, number + 1) for number in range(source.band_count)]
    plain = source.by_pixel and source.direct and not source.alpha
    return (
        plain
        and [(b.source, b.index) for b in stack.bands] == whole
        and bool(stack.offset_in(source))
    )


def _copy(
    part: np.ndarray, dataset: gdal.Dataset, bands: list[Band], area: Sequence[float]
) -> np.ndarray | None:
    source, buffer = bands[0].source, part if len(bands) > 1 else part[0]
    dataset.ReadAsArray(*area, buf_obj=buffer, band_list=[band.index for band in bands])
    if not (source.alpha or source.masked):
        return None
    first = dataset.GetRasterBand(source.alpha or 1)
    mask = first if source.alpha else first.GetMaskBand()
    return mask.ReadAsArray(*area, part.shape[2], part.shape[1]) == 0


def _pick(
    part: np.ndarray, dataset: gdal.Dataset, bands: list[Band], cols: np.ndarray, rows: np.ndarray
) -> np.ndarray | None:
    area = Window(int(cols.min()), int(rows.min()), int(np.ptp(cols)) + 1, int(np.ptp(rows)) + 1)
    cols = cols - area.col
    rows = rows - area.row
    coarse = np.empty((len(bands), *area.shape), part.dtype)
    hidden = _copy(coarse, dataset, bands, area)
    coarse.take(cols, axis=2).take(rows, axis=1, out=part, mode="clip")
    return None if hidden is None else hidden.take(cols, axis=1).take(rows, axis=0)


def _mask_fill(tile: Tile, rows: list[int], collar: Collar) -> None:
    window, first = tile.window, np.ascontiguousarray(tile.values[rows[0]])
    low, high = first.min().item(), first.max().item()  # which clear most windows, cheaply
    if not (values := [value for value in collar.values if not (value < low or value > high)]):
        return
    fill = np.logical_or.reduce([first == value for value in values])
    for row in rows[1:]:
        if not fill.any():
            return
        fill &= tile.values[row] == first
    for part in filter(None, map(window.intersection, collar.inner)):
        fill.reshape(window.shape)[window.slices(part)] = False
    for row in rows if fill.any() else ():
        gap = tile.gaps[row]
        tile.gaps[row] = fill if gap is None else gap | fill


def _gaps(values: np.ndarray, bands: list[Band], hidden: np.ndarray | None) -> list[Gap]:
    marked = any(band.nodata is not None or band.nodata_ranges or band.fills for band in bands)
    if values.dtype.kind != "f" and not marked:
        return [hidden] * len(bands)
    ranges = extremes(values).T.tolist()
    return [_gap(*each, hidden) for each in zip(values, bands, ranges)]


def _gap(
    values: np.ndarray, band: Band, limits: Sequence[float], hidden: np.ndarray | None
) -> np.ndarray | None:
    """One band's missing pixels. Its extremes show, cheaply, that most windows have none."""
    low, high = limits
    gaps = [] if hidden is None else [hidden]
    if not -FILL_MAGNITUDE < low <= high < FILL_MAGNITUDE:
        gaps.append(~measured(values))
    if band.nodata is not None and abs(band.nodata) < FILL_MAGNITUDE:
        nodata = float(np.float32(band.nodata)) if band.dtype == "float32" else band.nodata
        if not (nodata < low or nodata > high):
            gaps.append(values == (int(nodata) if nodata == int(nodata) else nodata))
    gaps += [values == fill for fill in band.fills if not (fill < low or fill > high)]
    for start, end in band.nodata_ranges:
        scaled = values.astype(np.float64) * band.scale + band.offset
        slack = 1e-7 if band.dtype == "float32" else 1e-12  # the user typed a rounded value
        gaps.append((scaled >= start - slack * abs(start)) & (scaled <= end + slack * abs(end)))
    return np.logical_or.reduce(gaps) if len(gaps) > 1 else next(iter(gaps), None)
