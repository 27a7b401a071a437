"""One clear image from many dates and tiles, over their whole span or for each period."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property, partial
from itertools import combinations, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..days import without_days
from ..errors import InputError, listing
from ..features.clear_dates import SortedDates, clear_counts, gaps_by_date
from ..features.derived import indices_on
from ..features.indices import INDICES_BY_NAME, SpectralIndices
from ..features.reflectance import REFLECTANCE_OPTIONS
from ..gdal_scope import reproject_bounds
from ..job import Job
from ..kernels import even_parts
from ..language import tr
from ..options import settle
from ..raster.bands import Band, credits_of
from ..raster.grid import Grid, Window
from ..raster.mask import NothingToMapError, Outside, Region
from ..raster.products.catalogue import COMPOSITE
from ..raster.reader import STRIP_BYTES, Reader
from ..raster.runner import map_windows
from ..raster.series import Pass, Series, band_name, passes_in
from ..raster.stack import SERIES_BYTES, Stack, align, are_neighbours
from ..raster.tile import Gap, Tile, steps_on
from ..raster.units import check_one_scale
from ..raster.writer import Writer

if TYPE_CHECKING:
    from ..raster.cluster import Cluster

MEDIAN, MEAN, PERCENTILE, GREENEST, LATEST = STATISTICS = (
    "median",
    "mean",
    "percentile",
    "greenest",
    "latest",
)
WHOLE, MONTH, SEASON, DATE = PERIODS = "whole span", "month", "season", "date"
MOST_PIXELS = 2**33  # some 70 Sentinel-2 tiles


class PlacedScene(NamedTuple):
    day: date | None
    bands: tuple[Band, ...]
    footprint: Window  # on the composite's grid
    greenness: tuple[list[int], SpectralIndices] | None = None  # the bands of NDVI, and its step


class CompositePeriod(NamedTuple):
    name: str  # empty for the whole span
    middle: date | None
    scenes: list[PlacedScene]


class CompositeWindow(NamedTuple):
    values: np.ndarray
    clear: np.ndarray  # each pixel's dates
    wanted: int  # pixels that are not masked


@dataclass(frozen=True)
class Compositor:
    grid: Grid
    bands: list[Band]  # what the result's are like
    periods: list[CompositePeriod]
    statistic: str
    percent: float
    rescaled: bool  # whether scales and offsets are applied, as they must be where scenes differ
    one_view_a_day: bool = False  # even where the scenes of a day have the same footprint

    @classmethod
    def of(
        cls,
        bands: Sequence[Band],
        grid: Grid,
        statistic: str,
        percent: float,
        period: str,
        job: Job,
    ) -> Compositor:
        """`grid` is from `mosaic_grid`, or a part of that."""
        series = _common_bands(bands, job)
        scenes = [
            PlacedScene(day, tuple(bands[at] for at in places), grid.whole)
            for day, places in series.acquisitions
        ]
        if not (scenes := _placed(scenes, grid, job)):
            raise NothingToMapError(tr("No scene lies within the extent."))
        if not scenes[0].day and (period != WHOLE or statistic == LATEST):
            raise InputError(
                tr("The rasters do not say when they were taken. Give their dates under Dates.")
            )
        check_one_scale([Stack(each.bands[0].source.grid, each.bands) for each in scenes], job)
        if statistic == GREENEST and len(series.names) > 1:
            scenes = _with_greenness(scenes, job)
        rescaled = len({tuple((b.scale, b.offset) for b in each.bands) for each in scenes}) > 1
        credits = tuple(credits_of(band for scene in scenes for band in scene.bands))
        alike = [
            replace(band, name=name if name.islower() else without_days(band.name), date=None)
            for band, name in zip(scenes[-1].bands, series.names)
        ]
        alike = [replace(band, credits=credits) for band in alike]
        periods, percent = _periods(scenes, period), percent if statistic == PERCENTILE else 50
        composite = cls(grid, alike, periods, statistic, percent, False)
        return composite.with_scales_applied() if rescaled else composite

    def with_scales_applied(self) -> Compositor:
        bands = [replace(band, scale=1, offset=0) for band in self.bands]
        return replace(self, bands=bands, rescaled=True)

    @cached_property
    def dtype(self) -> np.dtype:
        """Floats, since the median of whole numbers may be a half."""
        scenes = (scene for period in self.periods for scene in period.scenes)
        return np.result_type(np.float32, *{band.dtype for each in scenes for band in each.bands})

    def write(
        self,
        path: Path,
        counts: Path | None,
        region: Region,
        job: Job,
        cluster: Cluster | None = None,
    ) -> int:
        """Gives how many pixels of the periods have no clear date, apart from masked ones."""
        bands = [
            replace(band, name=f"{name} {band.name}".strip(), date=middle)
            for name, middle, _ in self.periods
            for band in self.bands
        ]
        names, empty, filled = [band.name for band in bands], 0, 0
        titles = [f"{period.name} Clear dates".strip() for period in self.periods]
        blends = any(period.scenes[0].day != period.scenes[-1].day for period in self.periods)
        metadata = {COMPOSITE: self.statistic} if blends else {}
        with ExitStack() as resources:
            image = Writer(path, self.grid, names, self.dtype, np.nan, metadata, job.threads)
            resources.enter_context(image)
            counter = counts and Writer(counts, self.grid, titles, np.dtype("u2"), None, {})
            resources.enter_context(counter or ExitStack())
            outside = resources.enter_context(region.outside(self.grid, job))
            for at, period in enumerate(self.periods):
                part = job.part(at, len(self.periods))
                with self._results(period.scenes, region, outside, part, cluster) as results:
                    for window, (values, clear, wanted) in results:
                        image.write(window, values, at * len(self.bands))
                        if counter:
                            counter.write(window, clear, at)
                        filled += (found := int(np.count_nonzero(clear)))
                        empty += wanted - found
            if not filled:
                raise NothingToMapError(tr("No pixel is clear on any date."))
            image.describe(bands)
        return empty

    @contextmanager
    def _results(
        self,
        scenes: list[PlacedScene],
        region: Region,
        outside: Outside,
        job: Job,
        cluster: Cluster | None,
    ) -> Iterator[Iterator[tuple[Window, CompositeWindow]]]:
        windows, memory = self._plan(scenes, job)
        work: AbstractContextManager[Any] = nullcontext(self._work(scenes, outside))
        if cluster:
            from ..model.remote import send_work

            sent = send_work(cluster, _on_worker, region, self._stack(scenes).files, self, scenes)
            work = cluster.running(sent, windows[0].size * len(self.bands) * self.dtype.itemsize)
        with work as function, map_windows(function, windows, job, memory) as results:
            yield results

    def _stack(self, scenes: Sequence[PlacedScene]) -> Stack:
        return Stack(self.grid, tuple(band for scene in scenes for band in scene.bands))

    def _work(
        self, scenes: list[PlacedScene], outside: Outside
    ) -> Callable[[Window], CompositeWindow]:
        reader_of = cache(lambda places: Reader(self._stack([scenes[at] for at in places])))
        return partial(self._window, scenes, reader_of, outside)

    def _plan(self, scenes: list[PlacedScene], job: Job) -> tuple[list[Window], int]:
        """For the scenes that lie on top of each other within a tile. Where tiles overlap, a
        window is read in parts."""
        middles = {(w.col + w.width // 2, w.row + w.height // 2) for _, _, w, _ in scenes}
        piles = ([s for s in scenes if s.footprint.holds(*np.array(at))] for at in middles)
        stack = self._stack(max(piles, key=len))
        windows = stack.windows(job.window_pixels // 4)
        result = windows[0].size * len(self.bands) * self.dtype.itemsize
        return windows, stack.window_bytes(windows) + STRIP_BYTES + result

    def _window(
        self,
        scenes: list[PlacedScene],
        reader_of: Callable[[tuple[int, ...]], Reader],
        outside: Outside,
        window: Window,
    ) -> CompositeWindow:
        values = np.full((len(self.bands), *window.shape), np.nan, self.dtype)
        counts, masked = np.zeros(window.shape, np.uint16), outside(window)
        places = tuple(at for at, each in enumerate(scenes) if each.footprint.intersection(window))
        wanted = window.size - (0 if masked is None else int(np.count_nonzero(masked)))

        def fill(tile: Tile) -> None:
            rows, cols = window.slices(tile.window)
            hidden = window.part_of(masked, tile.window)
            found, clear = self._reduce(tile, [scenes[at] for at in places], hidden)
            values[:, rows, cols] = found.reshape(-1, *tile.window.shape)
            counts[rows, cols] = clear.reshape(tile.window.shape)

        if places and wanted:
            with reader_of(places) as reader:
                height = max(SERIES_BYTES // (window.width * reader.stack.pixel_bytes), 1)
                for rows in even_parts(window.height, height):
                    reader.strips(window.rows(rows), fill)
        return CompositeWindow(values, counts, wanted)

    def _reduce(
        self, tile: Tile, scenes: list[PlacedScene], masked: Gap
    ) -> tuple[np.ndarray, np.ndarray]:
        scaling = np.reshape([tile.scales, tile.offsets], (2, len(scenes), len(self.bands), 1))
        alike = bool((scaling == scaling[:, :1]).all())  # then it is quicker to scale the result
        values = (tile if alike else tile.scaled()).values
        values = values.reshape(len(scenes), len(self.bands), -1)
        gaps = gaps_by_date(tile.gaps, values.shape)
        _count_days_once(gaps, scenes, self.one_view_a_day)
        if masked is not None:
            gaps |= masked
        cloudy = gaps.any(axis=1, keepdims=True) if gaps.shape[1] > 1 else gaps
        if self.statistic in (GREENEST, LATEST):
            found, gaps = _best(values, cloudy, self._merits(tile, scenes)), cloudy
        elif self.statistic == MEAN:
            with np.errstate(all="ignore"):
                found = values.sum(axis=0, dtype=float, where=~gaps) / clear_counts(gaps)
        else:
            found = SortedDates(values, gaps).percentile(self.percent, self.dtype)
        if self.rescaled and alike:
            with np.errstate(all="ignore"):
                found = found * scaling[0, 0] + scaling[1, 0]
        return np.where(clear_counts(gaps) > 0, found, np.float32("nan")), clear_counts(cloudy)

    def _merits(self, tile: Tile, scenes: list[PlacedScene]) -> Iterator[np.ndarray | int]:
        """Of each scene's pixels. A single band, such as NDVI, is its own greenness."""
        for at, scene in enumerate(scenes):
            if self.statistic == LATEST:
                yield at
            elif scene.greenness is None:
                yield tile.select([at]).scaled().values[0]
            else:
                used, step = scene.greenness
                bands = tile.select([at * len(self.bands) + each for each in used])
                yield np.nan_to_num(steps_on([step], bands).values[0], nan=-1)


@contextmanager
def _on_worker(
    region: Region, composite: Compositor, scenes: list[PlacedScene]
) -> Iterator[Callable[[Window], CompositeWindow]]:
    with region.outside(composite.grid, Job().quiet()) as outside:
        yield composite._work(scenes, outside)


def _best(values: np.ndarray, gaps: np.ndarray, merits: Iterable[np.ndarray | int]) -> np.ndarray:
    """All the bands of each pixel's best clear date; the first, of equals."""
    found, best = np.zeros_like(values[0]), np.full(values.shape[2], -np.inf, np.float32)
    for plane, gap, merit in zip(values, gaps, merits):
        better = ~gap[0] & (merit > best)
        np.copyto(found, plane, where=better)
        np.copyto(best, merit, where=better)
    return found


def _count_days_once(gaps: np.ndarray, scenes: list[PlacedScene], always: bool) -> None:
    """Neighbouring tiles of one day repeat the same view where they overlap."""
    for (at, scene), (later, other) in combinations(enumerate(scenes), 2):
        if scene.day and scene.day == other.day and (always or scene.footprint != other.footprint):
            gaps[later] |= ~gaps[at]


def mosaic_grid(bands: Sequence[Band], first: Grid) -> Grid:
    """The first scene's pixels and CRS, over the ground of all the scenes."""
    footprints = [footprint_on(grid, first) for grid in {band.source.grid for band in bands}]
    col, row = (min(each[at] for each in footprints) for at in (0, 1))
    right, bottom = max(each.right for each in footprints), max(each.bottom for each in footprints)
    return first.part(Window(col, row, right - col, bottom - row))


def footprint_on(grid: Grid, on: Grid) -> Window:
    """The pixels of `on`, continued without end, that it reaches."""
    if not (grid.georeferenced and on.georeferenced):
        return on.whole
    if start := grid.offset_in(on):
        return grid.whole.shifted(*start)
    return on.window_around(reproject_bounds(grid.bounds, grid.crs, on.crs))


def _common_bands(bands: Sequence[Band], job: Job) -> Series:
    dated = [at for at, band in enumerate(bands) if band.date]
    if dated and (undated := dict.fromkeys(b.source.name for b in bands if not b.date)):
        raise InputError(
            tr("Some rasters have no date: {}. Leave them out, or give Dates.", listing(undated))
        )
    passes = passes_in(bands, range(len(bands)))
    if any(_are_tiles([bands[at] for at in each.bands.values()]) for each in passes):
        passes = [Pass(day, {"": at}) for day, places in passes for at in places.values()]
    keys = [key for key in passes[0].bands if all(key in each.bands for each in passes)]
    if not keys:
        odd = next(each for each in passes if each.bands.keys() != passes[0].bands.keys())
        names = (bands[min(each.bands.values())].source.name for each in (passes[0], odd))
        raise InputError(
            tr("'{}' and '{}' do not have the same bands. Make a composite of each kind.", *names)
        )
    series = Series.of(bands, passes, keys)
    if left := dict.fromkeys(
        band_name(bands[at]) for at in sorted(set(range(len(bands))) - set(series.bands))
    ):
        job.warn(tr("Bands left out, which not every scene has: {}.", listing(left)))
    return series


def _are_tiles(bands: list[Band]) -> bool:
    """Files such as dem_north and dem_south hold one band, whatever their names."""
    return (
        len(bands) > 1
        and not any(band.label or band.wavelength or band.source.band_count > 1 for band in bands)
        and all(are_neighbours(*pair) for pair in combinations((b.source.grid for b in bands), 2))
    )


def _placed(scenes: list[PlacedScene], grid: Grid, job: Job) -> list[PlacedScene]:
    """Those that reach the grid, each with its place there."""
    if grid.whole.size > MOST_PIXELS:
        raise InputError(
            tr(
                "The scenes span {}, and the limit is {:,} pixels. Give an extent, or leave out "
                "those that lie far off.",
                grid,
                MOST_PIXELS,
            )
        )
    placed = []
    for scene in scenes:
        footprint = footprint_on(scene.bands[0].source.grid, grid)
        if footprint.intersection(grid.whole):
            bands = align(scene.bands, grid, job.quiet()).bands
            placed.append(scene._replace(bands=bands, footprint=footprint))
    return placed


def _with_greenness(scenes: list[PlacedScene], job: Job) -> list[PlacedScene]:
    stacks = [Stack(scene.bands[0].source.grid, scene.bands) for scene in scenes]
    settings = settle(REFLECTANCE_OPTIONS, {}, "composite")
    used, steps = indices_on(stacks, [INDICES_BY_NAME["NDVI"]], settings, job.stage(0, 0))
    return [scene._replace(greenness=(used, step)) for scene, step in zip(scenes, steps)]


def _periods(scenes: list[PlacedScene], period: str) -> list[CompositePeriod]:
    """Those that have any scene. Seasons begin in March, June, September and December, and are
    named for their middle month."""
    if period == WHOLE:
        return [CompositePeriod("", None, scenes)]
    if period == DATE:
        days = groupby(scenes, lambda scene: scene.day)
        return [CompositePeriod(str(day), day, list(run)) for day, run in days]

    def middle(scene: PlacedScene) -> date:
        day = scene.day or date.min
        month = day.month if period == MONTH else day.month // 3 * 3 + 1
        return date(day.year + month // 13, (month - 1) % 12 + 1, 15)

    return [CompositePeriod(f"{day:%Y-%m}", day, list(run)) for day, run in groupby(scenes, middle)]
