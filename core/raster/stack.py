"""Bands from any number of files, seen on one grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from itertools import takewhile
from pathlib import Path

import numpy as np

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope, reproject_bounds, same_crs, spatial_reference
from ..job import Job
from ..language import tr
from .bands import Band, Collar, Source, Units, band_number
from .collar import mark_fill
from .grid import Grid, Window
from .large_blocks import block_bytes, has_large_blocks
from .runner import cancellable
from .series import with_dates
from .tile import NO_REACH, CompletePixels, Reach, Step

WINDOW_BYTES = 16 * 2**20  # raw pixels in one window, unless one block of the file is larger
BLOCK_BYTES = 64 * 2**20  # blocks above this size are read in parts
SERIES_BYTES = 128 * 2**20  # the same for a time series: 24 dates of 10 bands in blocks of 512
PART_PIXELS = 2**16  # of a large block, which GDAL takes apart anew for each window
MAX_BANDS = 2000
SAME_GROUND = 0.7  # the least share of its area that a scene has in common with another date's
NUDGE = 1e-6  # pixels; keeps a centre that lies on a source pixel's edge on one side in any window


@dataclass(frozen=True)
class Stack:
    grid: Grid
    bands: tuple[Band, ...]
    categorical: bool = False  # class codes must never be averaged
    rough: bool = False  # for a quick look, which may skip pixels or take them from overviews
    steps: tuple[Step, ...] = ()  # if there are any, it is read as their features

    @property
    def names(self) -> list[str]:
        """Of the bands or the features, as they are read."""
        return self.steps[-1].names if self.steps else [str(band) for band in self.bands]

    @property
    def wavelengths(self) -> list[float | None]:
        return [None] * len(self.names) if self.steps else [b.wavelength for b in self.bands]

    @property
    def reach(self) -> Reach:
        """What the steps need."""
        return reduce(Reach.then, (step.reach for step in self.steps[self.pixel_steps :]), NO_REACH)

    @property
    def pixel_steps(self) -> int:
        """How many steps, before the last, are taken on each few pixels as they are read."""
        return len(list(takewhile(lambda step: step.takes_picked_pixels, self.steps[:-1])))

    @cached_property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(band.source for band in self.bands))

    @property
    def files(self) -> list[str]:
        sources = (*self.sources, *(mask.source for mask in self.cloud_masks))
        return [file for source in sources for file in source.files]

    @property
    def cloud_masks(self) -> list[Band]:
        return list({id(mask): mask for band in self.bands for mask in band.clouds}.values())

    @cached_property
    def is_series(self) -> bool:
        """Whether it has several dates, and so may be hundreds of files deep."""
        return len({band.date for band in self.bands if band.date}) > 1

    @cached_property
    def bands_by_source(self) -> dict[Source, list[Band]]:
        bands: dict[Source, list[Band]] = {source: [] for source in self.sources}
        for band in self.bands:
            bands[band.source].append(band)
        return bands

    @cached_property
    def large_blocks(self) -> list[Source]:
        """The sources that are read one block at a time."""
        return [source for source, own in self.bands_by_source.items() if has_large_blocks(own)]

    @property
    def scales(self) -> np.ndarray:
        return np.ones(len(self.names)) if self.steps else np.array([b.scale for b in self.bands])

    @property
    def offsets(self) -> np.ndarray:
        return np.zeros(len(self.names)) if self.steps else np.array([b.offset for b in self.bands])

    @cached_property
    def dtype(self) -> np.dtype:
        """A type that holds every band exactly. Resampled bands need room for NaN."""
        types = {band.dtype for band in self.bands}
        whole = self.grid.whole
        resampled = not all(
            self.overlap_in(s) or self.span_in(s, whole) or self.lines_in(s) or self.picks(s)
            for s in self.sources
        )
        return np.result_type(*types, np.float32 if resampled else bool)

    @property
    def pixel_bytes(self) -> int:
        return len(self.bands) * self.dtype.itemsize

    @property
    def collars(self) -> list[tuple[list[int], Collar]]:
        """Each set of bands that share a fill, with its windows on this grid."""
        places: dict[Collar, list[int]] = {}
        for at, band in enumerate(self.bands):
            if band.collar:
                places.setdefault(band.collar, []).append(at)
        return [
            (rows, self._placed(collar, self.bands[rows[0]].source.grid))
            for collar, rows in places.items()
            if collar.seen or (collar.values and len(rows) > 1)
        ]

    def _placed(self, collar: Collar, grid: Grid) -> Collar:
        """With its windows on this grid, if they are upright there."""
        inner = []
        for window in collar.inner if same_crs(grid.crs, self.grid.crs) else ():
            cols, rows = np.rint(self.grid.to_pixel(*grid.part(window).corners())).astype(np.int64)
            if cols[0] == cols[2]:
                inner += [
                    Window(*np.r_[cols.min(), rows.min(), np.ptp(cols), np.ptp(rows)].tolist())
                ]
        return collar._replace(inner=tuple(inner))

    def scaled(self, raw: np.ndarray) -> np.ndarray:
        """Values after scale and offset. The first axis is the bands."""
        by_band = (-1,) + (1,) * (raw.ndim - 1)
        values = raw * self.scales.reshape(by_band).astype(float)
        values += self.offsets.reshape(by_band)
        return values

    def select(self, positions: Sequence[int]) -> Stack:
        return replace(self, bands=tuple(self.bands[position] for position in positions))

    def then(self, *steps: Step) -> Stack:
        return replace(self, steps=(*self.steps, *steps)) if steps else self

    def as_floats(self) -> Stack:
        """For work on pixels' neighbours: scaled, in float32, and 0 where any band has a gap."""
        return self.then(CompletePixels(tuple(self.names)))

    def crop(self, window: Window) -> Stack:
        return replace(self, grid=self.grid.part(window))

    def glimpse(self, window: Window, pixels: int) -> Stack:
        """The window in at most about this many pixels: every second, third, ... of its own."""
        step = math.ceil(math.sqrt(window.size / pixels))
        if step == 1:
            return self.crop(window)
        width, height = math.ceil(window.width / step), math.ceil(window.height / step)
        grid = self.grid.part(window).scaled(window.width / width, window.height / height)
        return replace(self, grid=grid, rough=True)

    def offset_in(self, source: Source) -> tuple[int, int] | None:
        """Where the grid starts in `source`, if it can be read from there without resampling."""
        offset = self.grid.offset_in(source.grid)
        if offset is None:
            return None
        wanted = self.grid.whole.shifted(*offset)
        return offset if wanted.intersection(source.grid.whole) == wanted else None

    def overlap_in(self, source: Source) -> tuple[int, int] | None:
        """The same, even if the source covers only a part of the grid."""
        offset = self.grid.offset_in(source.grid)
        meets = offset and self.grid.whole.shifted(*offset).intersection(source.grid.whole)
        return offset if meets else None

    def span_in(self, source: Source, window: Window) -> tuple[float, ...] | None:
        """For a rough look: the window in the source's own pixels, if it is upright and inside."""
        if not self.rough or not same_crs(self.grid.crs, source.grid.crs):
            return None
        cols, rows = np.round(source.grid.to_pixel(*self.grid.part(window).corners()), 4).tolist()
        upright = 0 <= cols[0] == cols[2] < cols[1] and 0 <= rows[0] == rows[1] < rows[2]
        inside = cols[3] <= source.grid.width and rows[3] <= source.grid.height
        span = cols[0], rows[0], cols[3] - cols[0], rows[3] - rows[0]
        return span if upright and inside else None

    def lines_in(self, source: Source) -> tuple[np.ndarray, np.ndarray] | None:
        """The source's column under each of ours, and its row, if picking them is all it takes.

        That is so for a coarser band of the same scene, and is far quicker than warping.
        """
        grid, other = self.grid, source.grid
        turned = any(each.transform[2] or each.transform[4] for each in (grid, other))
        if turned or not same_crs(grid.crs, other.crs) or self.fineness(source) > 2:
            return None
        cols = other.to_pixel(*grid.to_map(np.arange(grid.width) + 0.5 + NUDGE, 0))[0]
        rows = other.to_pixel(*grid.to_map(0, np.arange(grid.height) + 0.5 + NUDGE))[1]
        inside = other.whole.holds(cols[[0, -1]], rows[[0, -1]]).all()
        return (cols.astype(np.intp), rows.astype(np.intp)) if inside else None

    def picks(self, source: Source) -> bool:
        """Whether to warp the places of a source's pixels, and not their values. The many files
        of a series share a few grids, so that this is done once for them all."""
        crss = source.grid.crs, self.grid.crs
        return (
            self.is_series
            and all(crss)
            and not any(map(_is_geographic, crss))
            and self.fineness(source) <= 2
        )

    def fineness(self, source: Source) -> float:
        """How many of the source's pixels fall in one of the grid's; 0 if they do not overlap."""
        bounds = reproject_bounds(source.grid.bounds, source.grid.crs, self.grid.crs)
        if not np.isfinite(bounds).all() or bounds[0] > bounds[2]:
            return 1.0  # it reaches round the globe, where a rectangle says nothing
        # GDAL's warper takes longitudes of 0 to 360 for those of -180 to 180.
        in_degrees = _is_geographic(self.grid.crs)
        turns = (0, -360, 360) if in_degrees else (0,)
        if not any(self.grid.window_of(tuple(np.add(bounds, (x, 0, x, 0)))) for x in turns):
            return 0.0
        covered = (
            (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]) / math.prod(self.grid.pixel_size)
        )
        return source.grid.width * source.grid.height / covered

    def resampling(self, source: Source) -> str:
        # Ranges of nodata are only found after resampling, so they must not be averaged in.
        ranges = any(band.nodata_ranges for band in self.bands if band.source == source)
        averaged = not (self.categorical or self.rough or ranges) and self.fineness(source) > 2
        return "average" if averaged else "near"

    def mask_resampling(self, source: Source) -> str:
        """An average is hidden if any pixel in it is."""
        return self.resampling(source).replace("average", "min")

    @property
    def block(self) -> tuple[int, int]:
        """Width and height of the files' largest blocks."""
        blocks = [s.block for s in self.sources if self.overlap_in(s)] or [(256, 256)]
        widths, heights = zip(*blocks)
        return min(max(widths), self.grid.width), min(max(heights), self.grid.height)

    def block_order(self, window: Window) -> tuple[int, int]:
        """A key to sort windows by, so that those of one large block follow each other."""
        if not self.large_blocks:
            return 0, 0
        width, height = self.block
        return window.row // height, window.col // width

    def window_size(self, pixels: int) -> tuple[int, int]:
        """Width and height of about this many pixels, in whole blocks of the files if they fit."""
        room = BLOCK_BYTES if self.is_series else WINDOW_BYTES  # each file costs a call or two
        pixels = max(1, min(pixels, room // self.pixel_bytes))
        width, height = self.block
        if self.is_series or self.large_blocks:
            part = min(max(pixels, PART_PIXELS) * self.pixel_bytes, BLOCK_BYTES)
            most = part if self.large_blocks else SERIES_BYTES
            while height > 1 and width * height * self.pixel_bytes > most:
                height = 1 << (height - 1).bit_length() - 1
        elif width * height * self.pixel_bytes > BLOCK_BYTES:
            height = 1
        width = min(width * max(1, pixels // (width * height)), self.grid.width)
        # Doubling keeps the windows in step with the tiles of the outputs.
        return width, height << max(0, (pixels // (width * height)).bit_length() - 1)

    def windows(self, pixels: int) -> list[Window]:
        return sorted(self.grid.windows(*self.window_size(pixels)), key=self.block_order)

    def window_bytes(self, windows: Sequence[Window]) -> int:
        """The memory that reading a window takes: our array, GDAL's blocks and its buffer."""
        pixels = max((window.size for window in windows), default=0)
        files = len(self.sources) if self.is_series else 1  # GDAL holds one at a time
        steps = self.reach.fixed_bytes and self.reach.fixed_bytes + pixels * self.reach.pixel_bytes
        held = sum(  # a block that is kept for the next window, and one as it is stored
            block_bytes(own) * ((each in self.large_blocks) + each.by_pixel)
            for each, own in self.bands_by_source.items()
        )
        return pixels * self.pixel_bytes * (files + 2) // files + steps + held


@lru_cache(maxsize=64)
def _is_geographic(crs: str) -> bool:
    with gdal_scope(tr("Cannot read a CRS")):
        return bool(crs and spatial_reference(crs).IsGeographic())


def stack_rasters(
    rasters: Sequence[Sequence[Band]], job: Job, dates: Sequence[str] | None = None
) -> Stack:
    """Stack the bands of several rasters on the grid of the first."""
    if not rasters:
        raise InputError(tr("No imagery was given."))
    grid = finest_grid(rasters[0])
    bands = [band for raster in _in_band_order(with_dates(rasters, dates)) for band in raster]
    check_band_count(len(bands))
    job.info(tr("Imagery: {}. {} bands: {}.", grid, len(bands), listing(bands, most=13)))
    check_not_tiles(Stack(grid, tuple(bands)))
    with cancellable(job):
        return align(mark_fill(bands, job), grid, job)


def finest_grid(bands: Sequence[Band]) -> Grid:
    """That of the finest spectral band, or of the first band."""
    spectral = [b for b in bands if b.wavelength or b.label] or bands[:1]
    grids = [b.source.grid for b in spectral if b.source.grid.crs == spectral[0].source.grid.crs]
    return min(grids, key=lambda each: round(each.pixel_size[0] / grids[0].pixel_size[0], 3))


def with_heights(imagery: Stack, heights: Band, job: Job) -> Stack:
    """With a height model as its last band, for terrain."""
    band = replace(mark_fill([heights], job)[0], name="Height", date=None, units=Units.HEIGHT)
    return replace(imagery, bands=(*imagery.bands, *align([band], imagery.grid, job.quiet()).bands))


def check_not_tiles(stack: Stack) -> None:
    """Refuse rasters with the same bands that lie side by side: only their overlap has them all."""
    firsts: dict[object, Source] = {}
    for source, band in {band.source: band for band in stack.bands}.items():
        first = firsts.setdefault(_kind_of_raster(band), source)
        pair = first.grid, source.grid
        if not are_neighbours(*pair):
            continue
        if (shared := _share(stack.grid, pair)) < SAME_GROUND:
            raise InputError(
                tr(
                    "'{}' and '{}' seem to be neighbouring tiles: {:.0%} of the area is in both, "
                    "and the rest does not overlap. Mosaic them with Composite. To use them as "
                    "dates, clip them to their overlap in Stack bands.",
                    first.name,
                    source.name,
                    shared,
                )
            )


def _kind_of_raster(band: Band) -> object:
    """What tiles of one layer share. A lone band without a number may be anything, such as heights
    beside an index, so it takes more to call two the same."""
    if band.source.band_count > 1:
        return band.source.band_count
    return band.label or (band.name, band.dtype, f"{band.source.grid.pixel_size[1]:.3g}")


def are_neighbours(*pair: Grid) -> bool:
    if pair[0] == pair[1] or not all(grid.georeferenced for grid in pair):
        return False
    return max(_share(grid, pair) for grid in pair) < SAME_GROUND


def _share(grid: Grid, others: Sequence[Grid]) -> float:
    """How much of a grid lies within all the others."""
    cols, rows = (np.mgrid[:50, :50].reshape(2, -1) + 0.5) / 50 * [[grid.width], [grid.height]]
    return float(np.all([grid.ids_on(other, cols, rows) >= 0 for other in others], axis=0).mean())


def check_band_count(count: int) -> None:
    if count > MAX_BANDS:
        raise InputError(tr("The imagery has {:,} bands; the limit is {:,}.", count, MAX_BANDS))


def align(bands: Sequence[Band], grid: Grid, job: Job, categorical: bool = False) -> Stack:
    """Put bands on a grid, and log what that takes."""
    stack, told = Stack(grid, tuple(bands), categorical), set[Grid]()
    for source in stack.sources:
        if source.grid.georeferenced != grid.georeferenced or not grid.georeferenced:
            stack = _place_by_size(stack, source)
        elif stack.offset_in(source) is None:
            _report_resampling(stack, source, job.quiet() if source.grid in told else job)
            told |= {source.grid} if stack.is_series else set()
    return stack


def _place_by_size(stack: Stack, source: Source) -> Stack:
    if source.grid.whole != stack.grid.whole:
        raise InputError(
            tr(
                "'{}' ({}) cannot be aligned with the other raster ({}): without georeferencing, "
                "both must be of the same size.",
                source.name,
                source.grid,
                stack.grid,
            )
        )
    placed = replace(source, grid=stack.grid)
    bands = [replace(b, source=placed) if b.source == source else b for b in stack.bands]
    return replace(stack, bands=tuple(bands))


def _report_resampling(stack: Stack, source: Source, job: Job) -> None:
    fineness = stack.fineness(source)
    if not fineness:
        raise InputError(
            tr(
                "'{}' does not overlap the main raster. If they are neighbouring tiles, use each "
                "alone or mosaic them first. Otherwise check its CRS.",
                source.name,
            )
        )
    averaged = stack.resampling(source) == "average"
    method = tr("averaging") if averaged else tr("nearest neighbour")
    job.info(
        tr("'{}' ({}) is put on the main raster's grid by {}.", source.name, source.grid, method)
    )
    if fineness > 2 and not stack.categorical:
        job.warn(
            tr("'{}' is finer than the map will be. Give it first to use its grid.", source.name)
        )


def _in_band_order(rasters: Sequence[Sequence[Band]]) -> Sequence[Sequence[Band]]:
    """Undo the alphabetical order (B11, B2, B8A) of pickers and folders; keep any other order."""
    stems = [Path(raster[0].source.name).stem for raster in rasters]
    numbers = [band_number(stem) for stem in stems]
    band_files = all(len(raster) == 1 for raster in rasters) and None not in numbers
    if band_files and len(set(numbers)) == len(numbers) and stems[1:] == sorted(stems[1:]):
        return [
            raster for _, raster in sorted(zip(numbers, rasters), key=lambda pair: pair[0] or ())
        ]
    return rasters
