"""Reading windows of a stack, and finding the pixels that have no value."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from ..gdal_scope import gdal, gdal_array, gdal_scope, on_lasting_thread, reproject_bounds
from ..kernels import FILL_MAGNITUDE, even_parts, extremes, measured
from ..language import tr
from .bands import Band, Collar, Source
from .grid import Grid, Window
from .integrity import check_whole
from .large_blocks import block_bytes, copy_by_blocks, held, needs_block_by_block, release
from .online import patiently
from .runner import side_by_side, thread_allowance
from .stack import NUDGE, WINDOW_BYTES, Stack
from .tile import Gap, Reach, Tile, apply_steps, mosaic, steps_on

# Other files are opened for each window: macOS lets a process have 256, and each holds buffers.
MOST_HANDLES, MOST_FILES = 160, 40
HANDLE_BYTES = 8 * 2**20  # so are files with larger blocks: a handle keeps the last that it read
STRIP_VALUES = 2**22  # of a series, that are worked on at a time
STRIP_BYTES = 12 * STRIP_VALUES  # the memory that this takes

Result = TypeVar("Result")
Copy = Callable[[np.ndarray, Sequence[float]], Gap]  # fills an array from an area; gives its mask
Run = tuple[Source, list[Band], slice]  # bands of one file that follow each other, and their places


class Lookup(NamedTuple):
    """Where a window's pixels lie on another grid."""

    area: Window
    places: np.ndarray  # among the pixels of the area
    outside: np.ndarray


def in_strips(stack: Stack) -> bool:
    """Whether its features are computed a few rows at a time, from a window that is read once."""
    return stack.is_series and bool(stack.steps) and not stack.reach.halo


class Reader:
    """Reads a stack from any thread. Each thread gets its own handles, closed with the block."""

    def __init__(self, stack: Stack) -> None:
        check_whole(stack.files)
        self.stack, self._stack = stack, replace(stack, steps=())
        self._scaling = self._stack.scales, self._stack.offsets
        self._dtype, self._runs = stack.dtype, list(_runs(stack.bands))
        self._offsets = {source: stack.overlap_in(source) for source in stack.sources}
        self._resampling = {s: stack.resampling(s) for s, at in self._offsets.items() if at is None}
        self._lines = {source: stack.lines_in(source) for source in self._resampling}
        self._picked = {s for s, lines in self._lines.items() if not lines and stack.picks(s)}
        self._collars = stack.collars
        self._by_pixel = _is_stored_by_pixel(stack)
        self._handles: dict[tuple[int, Source, bool], gdal.Dataset] = {}
        masks = tuple(stack.cloud_masks)
        self._clouds = Reader(Stack(stack.grid, masks, True, stack.rough)) if masks else None

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()
        if self._clouds:
            self._clouds.__exit__()

    def _close(self) -> None:
        self._handles.clear()
        for source in self._offsets:
            release(source)

    def read(self, window: Window) -> Tile:
        """The bands or, if the stack has steps, their features."""
        if not self.stack.steps:
            return self.with_gaps(self.stored(window))
        return apply_steps(
            self.stack.steps[self.stack.pixel_steps :],
            self._condensed,
            window,
            self.stack.grid.whole,
        )

    def around(self, window: Window, reach: Reach) -> Tile:
        return self.read(reach.around(window, self.stack.grid.whole))

    def read_at(self, window: Window, offsets: np.ndarray) -> Tile:
        """Some pixels of a window. If they can be, features are computed for those alone."""
        steps = self.stack.steps
        if not (steps and all(step.takes_picked_pixels for step in steps)):
            return self.read_as_stored(window).pick(offsets)
        return steps_on(steps, self.with_gaps(self.stored(window).pick(offsets)))

    def in_parts(self, window: Window, work: Callable[[Tile], Result]) -> list[Result]:
        """`work` on the window or, from the top, on strips of it: the features of a whole block of
        a series would not fit in memory."""
        if not in_strips(self.stack):
            return [work(self.read(window))]
        return self.strips(window, lambda tile: work(steps_on(self.stack.steps, tile)))

    def _condensed(self, window: Window) -> Tile:
        """In parts that are cut along the files' blocks, so that none is decoded twice."""
        parts, (*earlier, step) = [window], self.stack.steps[: self.stack.pixel_steps + 1]

        def condense(tile: Tile) -> Tile:
            return step.condense(steps_on(earlier, tile))

        if window.size * self._stack.pixel_bytes > WINDOW_BYTES:
            parts = window.cut(*self._stack.window_size(WINDOW_BYTES))
        return mosaic((tile for part in parts for tile in self.strips(part, condense)), window)

    def strips(self, window: Window, work: Callable[[Tile], Result]) -> list[Result]:
        """`work` on tiles of the bands themselves, which cover the window from the top."""
        stored, height = self.stored(window), window.height
        if self._stack.is_series:
            height = max(STRIP_VALUES // (len(self._stack.bands) * window.width), 1)
        strips = [window.rows(rows) for rows in even_parts(window.height, height)]
        return side_by_side(lambda strip: work(self.with_gaps(stored.crop(strip))), strips)

    def stored(self, window: Window) -> Tile:
        """The bands, whose gaps are only what masks hide until `with_gaps` has found the rest."""
        values = np.empty((len(self._stack.bands), *window.shape), self._dtype)
        lookups = {grid: self._lookup(grid, window) for grid in {s.grid for s in self._picked}}

        def read(run: Run) -> list[Gap]:
            source, bands, rows = run
            return [self._read_into(values[rows], source, bands, window, lookups)] * len(bands)

        hidden = [gap for gaps in side_by_side(read, self._runs) for gap in gaps]
        hidden = self._with_clouds(hidden, window) if self._clouds else hidden
        return Tile(values.reshape(len(values), -1), hidden, window, *self._scaling)

    def _with_clouds(self, hidden: list[Gap], window: Window) -> list[Gap]:
        masks = cast(Reader, self._clouds)
        clouds = dict(zip(map(id, masks.stack.bands), masks.read(window).gaps))
        keys = [(id(gap), *map(id, band.clouds)) for band, gap in zip(self.stack.bands, hidden)]
        joined = {  # the bands of a date go on sharing one array
            key: _either([gap, *(clouds[mask] for mask in key[1:])])
            for key, gap in dict(zip(keys, hidden)).items()
        }
        return [joined[key] for key in keys]

    def read_as_stored(self, window: Window) -> Tile:
        """Like `read`, but the values may lie pixel by pixel in memory, which spares a shuffle."""
        if not self._by_pixel or self.stack.steps:
            return self.read(window)
        ((source, bands, _),) = self._runs
        part = np.empty((*window.shape, len(bands)), self._dtype).transpose(2, 0, 1)
        hidden = [self._read_into(part, source, bands, window, {})] * len(bands)
        return self.with_gaps(Tile(part.reshape(len(bands), -1), hidden, window, *self._scaling))

    def with_gaps(self, stored: Tile) -> Tile:
        tile = replace(stored, gaps=_gaps(stored.values, self._stack.bands, stored.gaps))
        for rows, collar in self._collars:
            _mask_fill(tile, rows, collar)
        return tile

    def _read_into(self, part: np.ndarray, source: Source, *what: Any) -> Gap:
        """`_fill`, with errors that name the source, and with patience if that is on a server."""

        @on_lasting_thread
        def read() -> Gap:
            with _reading(source):
                return self._fill(part, source, *what)

        return patiently(read, source.addresses, self._close)

    def _fill(
        self,
        part: np.ndarray,
        source: Source,
        bands: list[Band],
        window: Window,
        lookups: Mapping[Grid, Lookup | None],
    ) -> Gap:
        """Read into `part`, and give the pixels that the source lacks, or that its mask hides."""
        offset, whole = self._offsets[source], source.grid.whole
        area = window.shifted(*offset) if offset else None
        lookup = lookups[source.grid] if source in self._picked else None
        if (area and not area.intersection(whole)) or (source in self._picked and not lookup):
            part.fill(0)
            return np.ones(window.size, bool)
        span, lines = area or self._stack.span_in(source, window), self._lines.get(source)
        if not (span or lines or lookup):
            with self._opened(source, window) as dataset:
                hidden = self._resample(part, dataset, bands, window)
            return None if hidden is None else hidden.ravel()

        def copy(into: np.ndarray, area: Sequence[float]) -> Gap:
            if needs_block_by_block(bands, skips=into.shape[2] < area[2]):
                return copy_by_blocks(bands, into, area)
            with self._opened(source, window) as dataset:
                return _copy(into, dataset, bands, area)

        if area and area.intersection(whole) != area:
            hidden = _copy_overlap(part, copy, area, whole)
        elif span:
            hidden = copy(part, span)
        elif lines:
            cols, rows = lines[0][window.col : window.right], lines[1][window.row : window.bottom]
            hidden = _pick(part, copy, cols, rows)
        else:
            hidden = _look_up(part, copy, cast(Lookup, lookup))
        return None if hidden is None else hidden.ravel()

    @contextmanager
    def _opened(self, source: Source, window: Window) -> Iterator[gdal.Dataset]:
        """GDAL's cache would grow with the scene, so it keeps only the window's large blocks."""
        if source in self._stack.large_blocks:
            offset, (width, height) = self._offsets[source], source.block
            area = window.shifted(*offset) if offset else self._area_on(source.grid, window)
            blocks = [
                (p.col // width, p.row // height) for p in (area or window).cut(width, height)
            ]
            with held(source, window if self._stack.rough else blocks) as dataset:
                yield dataset
            return
        yield (dataset := self._dataset(source))
        dataset.FlushCache()
        if source.masked:  # which the dataset leaves out
            dataset.GetRasterBand(1).GetMaskBand().FlushCache()

    def _area_on(self, grid: Grid, window: Window) -> Window | None:
        """What a window covers of another grid, with a pixel to spare."""
        bounds = reproject_bounds(
            self._stack.grid.part(window).bounds, self._stack.grid.crs, grid.crs
        )
        return grid.window_of(tuple(bounds + np.array([-1, -1, 1, 1]) * max(grid.pixel_size)))

    @on_lasting_thread
    def _lookup(self, grid: Grid, window: Window) -> Lookup | None:
        """None if the window misses the grid."""
        if (area := self._area_on(grid, window)) is None:
            return None
        places = np.full(window.shape, -1, np.int32)
        with gdal_scope(tr("Cannot reproject between the rasters")):
            numbered = gdal_array.OpenArray(
                np.arange(area.size, dtype=np.int32).reshape(area.shape)
            )
            numbered.SetGeoTransform(grid.part(area).transform)
            self._warp(places, numbered, grid.crs, window, "near")
        return Lookup(area, places, places < 0)

    def _dataset(self, source: Source, mask: bool = False) -> gdal.Dataset:
        key = threading.get_ident(), source, mask
        if (dataset := self._handles.get(key)) is None:
            dataset = gdal.Open(source.mask_text()) if mask else source.open_once()
            kept = block_bytes(self._stack.bands_by_source[source]) if source.by_pixel else 0
            has_room = len(self._handles) < MOST_HANDLES and len(self._offsets) <= MOST_FILES
            if has_room and kept <= HANDLE_BYTES:
                self._handles[key] = dataset
        return dataset

    def _resample(
        self, part: np.ndarray, dataset: gdal.Dataset, bands: list[Band], window: Window
    ) -> np.ndarray | None:
        source = bands[0].source
        nodata = " ".join("nan" if band.blank is None else repr(band.blank) for band in bands)
        options = ["-srcnodata", nodata, "-dstnodata", "nan"]
        options += ["-srcalpha" if source.alpha else "-nosrcalpha", "-wo", "UNIFIED_SRC_NODATA=NO"]
        for position, band in enumerate(bands, 1):
            options += ["-srcband", str(band.index), "-dstband", str(position)]
        part.fill(np.nan)
        self._warp(part, dataset, source.grid.crs, window, self._resampling[source], *options)
        if not source.masked:
            return None
        shown, mask = np.zeros(window.shape, np.uint8), self._dataset(source, mask=True)
        self._warp(shown, mask, source.grid.crs, window, self._stack.mask_resampling(source))
        mask.FlushCache()
        return shown == 0

    def _warp(
        self,
        values: np.ndarray,
        dataset: gdal.Dataset,
        crs: str,
        window: Window,
        method: str,
        *more: str,
    ) -> None:
        grid = self._stack.grid.part(window)
        nudge = NUDGE if method == "near" else 0  # or an average takes a sliver
        x, y = grid.to_map(nudge, nudge)
        _, a, b, _, d, e = grid.transform
        target = gdal_array.OpenArray(values)
        target.SetGeoTransform((float(x), a, b, float(y), d, e))
        options = [
            "-r",
            method,
            *more,
            *([] if self._stack.rough else ["-et", "0", "-ovr", "NONE"]),
        ]
        if crs := crs or grid.crs:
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


def _runs(bands: Sequence[Band]) -> Iterator[Run]:
    start = 0
    for source, group in groupby(bands, lambda band: band.source):
        run = list(group)
        yield source, run, slice(start, start := start + len(run))


def _is_stored_by_pixel(stack: Stack) -> bool:
    """Whether a window of the stack is a plain copy of runs of bytes in one file."""
    source = stack.bands[0].source
    whole = [(source, number + 1) for number in range(source.band_count)]
    plain = source.by_pixel and source.direct and not (source.alpha or stack.cloud_masks)
    return (
        plain
        and not stack.large_blocks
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


def _copy_overlap(part: np.ndarray, copy: Copy, area: Window, whole: Window) -> np.ndarray:
    inside = cast(Window, area.intersection(whole))
    (rows, cols), hidden = area.slices(inside), np.ones(area.shape, bool)
    part.fill(0)
    masked = copy(part[:, rows, cols], inside)
    hidden[rows, cols] = False if masked is None else masked
    return hidden


def _look_up(part: np.ndarray, copy: Copy, lookup: Lookup) -> np.ndarray:
    around = np.empty((len(part), *lookup.area.shape), part.dtype)
    hidden = copy(around, lookup.area)
    around.reshape(len(part), -1).take(lookup.places, axis=1, out=part, mode="clip")
    return lookup.outside if hidden is None else lookup.outside | hidden.take(lookup.places)


def _pick(part: np.ndarray, copy: Copy, cols: np.ndarray, rows: np.ndarray) -> np.ndarray | None:
    area = Window(int(cols.min()), int(rows.min()), int(np.ptp(cols)) + 1, int(np.ptp(rows)) + 1)
    cols = cols - area.col
    rows = rows - area.row
    coarse = np.empty((len(part), *area.shape), part.dtype)
    hidden = copy(coarse, area)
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
        if tile.picked is None:
            fill.reshape(window.shape)[window.slices(part)] = False
        else:
            fill &= ~part.holds(*tile.places)
    for row in rows if fill.any() else ():
        gap = tile.gaps[row]
        tile.gaps[row] = fill if gap is None else gap | fill


def _gaps(values: np.ndarray, bands: Sequence[Band], hidden: list[Gap]) -> list[Gap]:
    marked = any(band.nodata is not None or band.nodata_ranges or band.fills for band in bands)
    if values.dtype.kind != "f" and not marked:
        return list(hidden)
    return list(map(_gap, values, bands, extremes(values).T.tolist(), hidden))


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
    return _either([*gaps, *_in_ranges(values, band)])


def _in_ranges(values: np.ndarray, band: Band) -> Iterator[np.ndarray]:
    if len(band.nodata_ranges) > 1 and band.dtype in ("uint8", "uint16"):  # as in cloud masks
        with np.errstate(invalid="ignore"):  # NaN is a gap already
            codes = values if values.dtype.kind == "u" else values.astype(np.uint16)
        yield _marked_codes(band.nodata_ranges, band.scale, band.offset).take(codes, mode="clip")
        return
    for start, end in band.nodata_ranges:
        scaled = values.astype(np.float64) * band.scale + band.offset
        slack = 1e-7 if band.dtype == "float32" else 1e-12  # the user typed a rounded value
        yield (scaled >= start - slack * abs(start)) & (scaled <= end + slack * abs(end))


@lru_cache(maxsize=16)
def _marked_codes(
    ranges: tuple[tuple[float, float], ...], scale: float, offset: float
) -> np.ndarray:
    """For each 16-bit number, whether more ranges have begun below it than have ended."""
    starts, ends = np.sort(ranges, axis=0).T
    scaled = np.arange(2**16) * scale + offset
    slack = 1e-12 * abs(scaled)
    return starts.searchsorted(scaled + slack, "right") > ends.searchsorted(scaled - slack)


def _either(gaps: list[Gap]) -> Gap:
    found = [gap for gap in gaps if gap is not None]
    return reduce(np.logical_or, found) if found else None
