"""Features of a time series, which lie on the calendar and have no gaps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.stack import Stack
from ..raster.tile import PixelStep, Reach, Tile
from .clear_dates import SortedDates, clear_counts, gaps_by_date, interpolated
from .indices import SpectralIndices, on_each_date
from .season import Season, Timeline

PERCENTILES = (0, 10, 25, 50, 75, 90, 100)


@dataclass(frozen=True, eq=False)
class TimeSeries(PixelStep):
    """It takes the same bands for each acquisition in turn, and adds any indices to each.

    A short series gives their values on its dates. A long one gives their percentiles, and how far
    each period's median is from the whole season's. Both change far less from year to year than the
    values on one day, which follow snow, haze and the weather.
    """

    kind = "series"
    band_names: list[str]
    used: list[int]  # those of them that are not empty, constant or copies
    season: Season
    timeline: Timeline
    fewest: int  # clear dates, without which a pixel has no features
    index_bands: list[int]  # of each acquisition
    indices: list[SpectralIndices]  # for each acquisition, as their units may differ; or none

    def __post_init__(self) -> None:
        if (dates := len(set(self.timeline.acquisitions))) < self.fewest:
            raise InputError(
                tr("A pixel needs {} clear dates, but the season has only {}.", self.fewest, dates)
            )

    @classmethod
    def fit(
        cls,
        names: list[str],
        used: list[int],
        days: Sequence[date],
        fewest: int | None = None,
        index_bands: Sequence[int] = (),
        indices: Sequence[SpectralIndices] = (),
        is_clear: Callable[[int], bool] = lambda _: True,
    ) -> TimeSeries:
        season, fewest = Season.of(days, is_clear), fewest or (2 if len(days) < 12 else 3)
        timeline = season.timeline(days)
        return cls(names, used, season, timeline, fewest, list(index_bands), list(indices))

    @property
    def variables(self) -> list[str]:
        """The bands and the indices."""
        return [
            *(self.band_names[at] for at in self.used),
            *(self.indices[0].names if self.indices else ()),
        ]

    @cached_property
    def statistics(self) -> list[str]:
        """What is given of each variable."""
        days = list(map(self.season.label, self.season.centres))
        if not self.season.is_long:
            return days
        return [*(f"p{each}" for each in PERCENTILES), *(f"{day} anomaly" for day in days)]

    @property
    def names(self) -> list[str]:
        return [f"{name} {each}" for name in self.variables for each in self.statistics]

    @property
    def mixes_units(self) -> bool:
        return bool(self.indices) or self.season.is_long

    @property
    def reach(self) -> Reach:
        return Reach(pixel_bytes=8 * len(self.band_names) * len(self.timeline.times))

    @property
    def levels(self) -> list[int]:
        """The features that are typical values of the bands, and no differences or extremes."""
        count = len(self.statistics)
        own = (
            [PERCENTILES.index(each) for each in (25, 50, 75)]
            if self.season.is_long
            else range(count)
        )
        return [band * count + at for band in range(len(self.used)) for at in own]

    def profiles(self, features: np.ndarray) -> np.ndarray:
        """From features on the last axis: each variable's value in each period, on the last two."""
        found = features.reshape(*features.shape[:-1], len(self.variables), -1)
        if not self.season.is_long:
            return found
        return found[..., len(PERCENTILES) :] + found[..., [PERCENTILES.index(50)]]

    def condense(self, tile: Tile) -> Tile:
        count, pixels = len(self.used), tile.values.shape[1]
        starts = range(0, len(tile.values), len(self.band_names))
        bands = tile.select([start + at for start in starts for at in self.used])
        features = np.empty((len(self.variables), len(self.statistics), pixels), np.float32)
        gaps = gaps_by_date(bands.gaps, (len(starts), count, pixels), joined=True)
        with np.errstate(over="ignore", invalid="ignore"):  # from gaps only
            if self.indices:
                self._describe(self._indices(tile, gaps), gaps, features[count:])
            values, scales, offsets = _on_one_scale(bands, count)
            self._describe(values, gaps, features[:count])
            absolute = len(PERCENTILES) if self.season.is_long else None
            if (scales != 1).any() or offsets.any():
                features[:count] *= scales
                features[:count, :absolute] += offsets
        clear = clear_counts(gaps[sorted(set(self.timeline.acquisitions))])[0]
        return Tile.of(features.reshape(-1, pixels), clear >= self.fewest, tile.window)

    def _indices(self, tile: Tile, gaps: np.ndarray) -> np.ndarray:
        """By date, index and pixel. A date on which one is undefined is marked as a gap."""
        found = []
        for at, step in enumerate(self.indices):
            bands = tile.select([at * len(self.band_names) + each for each in self.index_bands])
            made = step.apply(step.condense(bands), tile.window)
            gaps[at] |= made.missing()
            found.append(made.values)
        return np.array(found)

    def _describe(self, values: np.ndarray, gaps: np.ndarray, out: np.ndarray) -> None:
        order, times = self.timeline
        if order != list(range(len(values))):
            values, gaps = values[order], gaps[order]
        periods = self.season.periods
        line = interpolated(values, gaps, times, [time for period in periods for time in period])
        for at, period in enumerate(periods, -len(periods)):
            _median(list(islice(line, len(period))), out[:, at])
        if self.season.is_long:
            ordered = SortedDates(values, gaps)
            for at, percent in enumerate(PERCENTILES):
                out[:, at] = ordered.nearest(percent)
            out[:, len(PERCENTILES) :] -= out[:, [PERCENTILES.index(50)]]

    def on_scene(self, stack: Stack, job: Job) -> TimeSeries:
        count = len(self.band_names)
        timeline = self.season.timeline([band.date or date.min for band in stack.bands[::count]])
        step = replace(self, timeline=timeline)
        if not self.indices:
            return step
        scenes = [
            stack.select([first + at for at in self.index_bands])
            for first in range(0, len(stack.bands), count)
        ]
        return replace(step, indices=on_each_date(self.indices[0].on_scene, scenes, job))

    def plain(self) -> dict[str, Any]:
        return {
            "bands": self.band_names,
            "used": self.used,
            "season": asdict(self.season),
            "timeline": self.timeline,
            "fewest": self.fewest,
            "index_bands": self.index_bands,
            "indices": self.indices[0].plain() if self.indices else None,
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> TimeSeries:
        timeline = Timeline(*(list(map(int, each)) for each in plain["timeline"]))
        indices = [SpectralIndices.from_plain(plain["indices"])] if plain["indices"] else []
        return cls(
            list(map(str, plain["bands"])),
            list(map(int, plain["used"])),
            Season.from_plain(plain["season"]),
            timeline,
            int(plain["fewest"]),
            list(map(int, plain["index_bands"])),
            indices * len(set(timeline.acquisitions)),
        )


def _median(planes: list[np.ndarray], out: np.ndarray) -> None:
    """Of one plane or three."""
    if len(planes) == 1:
        out[:] = planes[0]
        return
    first, second, third = planes
    np.minimum(np.maximum(first, second), third, out=third)
    np.maximum(np.minimum(first, second, out=first), third, out=out)


def _on_one_scale(tile: Tile, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values by date, band and pixel, with a scale and an offset for each band. They stay in
    the files' type unless the dates differ in those, as Sentinel-2's do across January 2022."""
    scales, offsets = (
        np.broadcast_to(each, len(tile.values)).reshape(-1, count, 1, 1).astype(np.float32)
        for each in (tile.scales, tile.offsets)
    )
    values = tile.values.reshape(len(scales), count, -1)
    if (scales == scales[0]).all() and (offsets == offsets[0]).all() and (scales > 0).all():
        return values, scales[0], offsets[0]
    return tile.scaled().values.reshape(values.shape), np.ones(1), np.zeros(1)
