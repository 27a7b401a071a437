"""The season of a time series: where its dates lie on the calendar, whatever their years."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..language import tr

YEAR = 365  # days; 29 February counts as the 28th
NEW_YEAR = date(2001, 1, 1)
PERIODS = 8  # a year of more dates than this is summed up in as many periods
DAYS_IN_PERIOD = 3  # their median passes over one hazy date
NEAREST, FARTHEST = 30, 60  # days: the bounds on how far another year's dates may be off
MARGIN = 15  # days before and after a long season whose dates still count


class Timeline(NamedTuple):
    """Some of a scene's acquisitions, in the order of the season."""

    acquisitions: list[int]
    times: list[int]


@dataclass(frozen=True)
class Season:
    """A time is days since `start`. Each further year that has any dates adds 365."""

    start: int  # the day of the calendar, from 0, on which its years begin
    times: tuple[int, ...]  # of the dates that it was made from
    periods: tuple[tuple[int, ...], ...]  # for each, the times at which a pixel is read
    cloudy: tuple[int, ...] = ()  # those of its times that showed nothing

    @classmethod
    def of(cls, days: Sequence[date], is_clear: Callable[[int], bool] = lambda _: True) -> Season:
        """`is_clear` says whether the date at a position has any clear pixels."""
        own = _times(days, start := _start(days))
        times, seen = sorted(set(own)), {time for at, time in enumerate(own) if is_clear(at)}
        years = [[t for t in times if t // YEAR == year] for year in range(times[-1] // YEAR + 1)]
        periods = tuple(each for year in years for each in _periods(year))
        return cls(start, tuple(times), periods, tuple(t for t in times if t not in seen))

    @property
    def years(self) -> int:
        return self.times[-1] // YEAR + 1

    @property
    def is_long(self) -> bool:
        """Whether it has too many dates to keep each of them."""
        return any(len(period) > 1 for period in self.periods)

    @property
    def centres(self) -> list[int]:
        return [period[len(period) // 2] for period in self.periods]

    def day(self, time: int) -> date:
        """With an arbitrary first year."""
        return NEW_YEAR + timedelta((self.start + time) % YEAR)

    def label(self, time: int) -> str:
        """Such as "05-31", which is the same in every language."""
        return f"{self.day(time):%m-%d}" + (f" y{time // YEAR + 1}" if self.years > 1 else "")

    def timeline(
        self, days: Sequence[date], is_clear: Callable[[int], bool] = lambda _: True
    ) -> Timeline:
        """Where any years' dates fall in the season. The clear ones must not miss a part of it.

        As many years as the season's are taken in turn. Otherwise all are pooled, except where
        each of a few dates stands for a year of its own, as in mapping change.
        """
        own = [time % YEAR for time in self.times]
        reach = int(np.clip((max(own) - min(own)) / 4, NEAREST, FARTHEST))
        margin = MARGIN if self.is_long else reach
        offsets = [(_day_of_year(day) - self.start) % YEAR for day in days]
        kept = [at for at, t in enumerate(offsets) if min(own) - margin <= t <= max(own) + margin]
        times = _times([days[at] for at in kept], self.start)
        pooled = [(offsets[at] + YEAR * year, at) for at in kept for year in range(self.years)]
        ways = [list(zip(times, kept))] if max(times, default=0) // YEAR + 1 == self.years else []
        ways += [pooled] if self.is_long or self.years == 1 else []
        if not ways:
            raise InputError(
                tr(
                    "The model compares {} years, so it needs dates in each of as many, from {} to "
                    "{} (month-day).",
                    self.years,
                    *(f"{self.day(time):%m-%d}" for time in (min(own), max(own))),
                )
            )
        for pairs in map(sorted, ways):
            missed = [
                time
                for time in self.times
                if time not in self.cloudy
                and not any(abs(time - t) <= reach and is_clear(at) for t, at in reversed(pairs))
            ]
            if not missed:
                return Timeline([at for _, at in pairs], self._settled([t for t, _ in pairs]))
        raise InputError(
            tr(
                "The dates, {} to {}, miss the model's season, {} to {} (month-day): no clear one "
                "lies within {} days of {}. Add dates from that time of year, or train on this "
                "season.",
                min(days),
                max(days),
                self.label(self.times[0]),
                self.label(self.times[-1]),
                reach,
                self.label(missed[len(missed) // 2]),
            )
        )

    def _settled(self, times: list[int]) -> list[int]:
        """Dates too far apart for a line between them just take their counterparts' places."""
        sparse = np.diff(self.times).min(initial=YEAR) > 2 * FARTHEST
        return list(self.times) if sparse and len(times) == len(self.times) else times

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Season:
        periods = tuple(tuple(map(int, period)) for period in plain["periods"])
        times, cloudy = (
            tuple(map(int, each)) for each in (plain["times"], plain.get("cloudy", ()))
        )
        return cls(int(plain["start"]), times, periods, cloudy)


def _day_of_year(day: date) -> int:
    return (
        date(NEW_YEAR.year, day.month, min(day.day, 28 if day.month == 2 else 31)) - NEW_YEAR
    ).days


def _times(days: Sequence[date], start: int) -> list[int]:
    years, offsets = np.divmod([YEAR * day.year + _day_of_year(day) - start for day in days], YEAR)
    return (YEAR * np.unique(years, return_inverse=True)[1] + offsets).tolist()


def _start(days: Sequence[date]) -> int:
    """In the middle of the widest gap in the calendar that cuts the dates into the fewest years."""
    ends = np.unique([_day_of_year(day) for day in days])
    widths = np.diff(ends, prepend=ends[-1] - YEAR)
    starts = ((ends - widths // 2) % YEAR).tolist()
    years = [max(_times(days, start)) // YEAR for start in starts]
    return starts[np.lexsort((-widths, np.array(years)))[0]]


def _periods(times: list[int]) -> list[tuple[int, ...]]:
    if len(times) <= PERIODS:
        return [(time,) for time in times]
    count = PERIODS * DAYS_IN_PERIOD
    even = times[0] + (np.arange(count) + 0.5) / count * (times[-1] - times[0])
    return [
        tuple(period) for period in np.rint(even).astype(np.int64).reshape(PERIODS, -1).tolist()
    ]
