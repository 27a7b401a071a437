"""Time series: giving bands their dates, and sorting them into acquisitions of the same bands."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..days import Days, day_texts, days_in, without_days
from ..errors import InputError, listing
from ..language import tr
from .bands import Band, Source
from .sensors import ROLES, band_roles, identify, sensor_of

DATES = Days(
    "dates",
    "Dates",
    "For a time series whose files and bands do not say when they were taken: a date for each "
    "raster, each band or each equal run of bands, in their order, as 2023-04-10, 2023-05-25.",
    advanced=True,
)
SAME_TIME = 16  # days; a product of several days may be dated by its first, middle or last


class Pass(NamedTuple):
    """All that was seen of one tile on one day."""

    day: date | None
    bands: dict[str, int]  # their positions among the imagery's, by what they are


class Acquisition(NamedTuple):
    day: date | None
    bands: list[int]  # a position among the imagery's for each band of the series


class Series(NamedTuple):
    names: list[str]  # of the bands that all its acquisitions have
    acquisitions: list[Acquisition]  # in order of time

    @classmethod
    def of(cls, bands: Sequence[Band], passes: Sequence[Pass], keys: Sequence[str]) -> Series:
        found = [Acquisition(day, [places[key] for key in keys]) for day, places in passes]
        names = [
            key if key in ROLES else band_name(bands[at]) for key, at in zip(keys, found[0].bands)
        ]
        if "" in names or len(set(names)) < len(names):
            names = [f"Band {at + 1}" for at in range(len(keys))]
        return cls(names, found)

    @property
    def bands(self) -> list[int]:
        return [at for each in self.acquisitions for at in each.bands]

    @property
    def days(self) -> list[date]:
        return [each.day for each in self.acquisitions if each.day]

    def of_bands(self, kept: Sequence[int]) -> Series:
        """With these of each acquisition's bands."""
        fewer = [Acquisition(day, [bands[at] for at in kept]) for day, bands in self.acquisitions]
        return self._replace(names=[self.names[at] for at in kept], acquisitions=fewer)

    def __str__(self) -> str:
        first, last, names = self.days[0], self.days[-1], listing(self.names, 13)
        return tr("{} dates from {} to {}, each with {}", len(self.days), first, last, names)


def with_dates(rasters: Sequence[Sequence[Band]], dates: Sequence[str] | None) -> list[list[Band]]:
    """The rasters with the `dates` that the user gave, or those that their names have in common."""
    bands = [band for raster in rasters for band in raster]
    if dates:
        bands = [
            replace(b, date=day, other_date=None) for b, day in zip(bands, _given(rasters, dates))
        ]
    else:
        bands = [
            b if b.date == day else replace(b, date=day, other_date=None)
            for b, day in zip(bands, _written(bands))
        ]
    dated = iter(bands)
    return [[next(dated) for _ in raster] for raster in rasters]


def _given(rasters: Sequence[Sequence[Band]], dates: Sequence[str]) -> list[date]:
    bands = [band for raster in rasters for band in raster]
    if len(dates) == len(rasters):
        counts = list(map(len, rasters))
    elif len(bands) % len(dates) == 0:
        counts = [len(bands) // len(dates)] * len(dates)
    else:
        raise InputError(
            tr(
                "There are {} dates for {} bands in {} rasters. Give one for each raster, each "
                "band or each equal run of bands.",
                len(dates),
                len(bands),
                len(rasters),
            )
        )
    days = [date.fromisoformat(day) for day, count in zip(dates, counts) for _ in range(count)]
    # One date on all the bands is when they were exported, and says nothing against the user's.
    if len({band.date for band in bands} - {None}) > 1:
        for band, day in zip(bands, days):
            if band.date and day not in (band.date, band.other_date) and _differ(band.date, day):
                raise InputError(
                    tr(
                        "'{}' is dated {}, but Dates gives it {}. Give the dates in the order of "
                        "the bands, or leave them out.",
                        band.source.name,
                        band.date,
                        day,
                    )
                )
    return days


def _written(bands: Sequence[Band]) -> list[date | None]:
    """Forms such as 31-05-2023 and 2023-05 count as dates where several bands differ in them."""
    days = [band.date for band in bands]
    if len(set(days)) == 1 and len({band.other_date for band in bands} - {None}) > 1:
        return [band.other_date or band.date for band in bands]  # the one day is that of an export
    for texts in ([band.name for band in bands], [band.source.name for band in bands]):
        undated = {at: texts[at] for at, day in enumerate(days) if not day}
        if len(set(day_texts(list(undated.values()))) - {""}) > 1:
            found = dict(zip(undated, days_in(list(undated.values()))))
            days = [found.get(at, day) for at, day in enumerate(days)]
    return days


def _check_agreement(bands: Sequence[Band]) -> None:
    """A second date that all the files share is when they were made."""
    torn = [b for b in bands if b.date and b.other_date and _differ(b.date, b.other_date)]
    others = {band.other_date or band.date for band in bands if band.date}
    if torn and len(others) > 1:
        raise InputError(
            tr(
                "'{}' is dated both {} and {}, by its name and by what it holds. Rename it, or "
                "give the right dates under Dates.",
                torn[0].source.name,
                torn[0].date,
                torn[0].other_date,
            )
        )


def _differ(first: date, second: date) -> bool:
    return abs((first - second).days) > SAME_TIME


def series_in(bands: Sequence[Band]) -> list[Series]:
    """One for each set of bands that share several dates, such as the optical and the radar."""
    dated = [at for at, band in enumerate(bands) if band.date]
    if len({bands[at].date for at in dated}) < 2:
        return []
    passes = passes_in(bands, dated)
    together: dict[tuple[int, ...], list[str]] = {}
    for key in dict.fromkeys(key for _, found in passes for key in found):
        seen = tuple(number for number, (_, found) in enumerate(passes) if key in found)
        together.setdefault(seen, []).append(key)
    kinds = [Series.of(bands, [passes[n] for n in seen], keys) for seen, keys in together.items()]
    found = [each for each in kinds if len(set(each.days)) > 1]
    _check_agreement([bands[at] for each in found for at in each.bands])
    for lone in (bands[each.bands[0]] for each in kinds if each not in found):
        _check_unlike(lone, [bands[each.bands[0]] for each in found])
    return found or _by_position(passes)


def _check_unlike(lone: Band, others: Sequence[Band]) -> None:
    """A file that is named like those of a series, but has other bands, is one of its dates."""
    for other in others:
        if not _words(lone) and plain_words(_stem(lone)) == plain_words(_stem(other)):
            raise InputError(
                tr(
                    "'{}' has {} bands, but '{}' has {}. Every date of a series needs the same "
                    "bands.",
                    lone.source.name,
                    lone.source.band_count,
                    other.source.name,
                    other.source.band_count,
                )
            )


def _by_position(passes: list[Pass]) -> list[Series]:
    """For three or more dates of as many bands, whose names all differ: "NDVI May", "NDVI June"."""
    if len(passes) < 3 or len({len(found) for _, found in passes}) > 1:
        return []
    names = [f"Band {at + 1}" for at in range(len(passes[0].bands))]
    return [Series(names, [Acquisition(day, list(found.values())) for day, found in passes])]


def passes_in(bands: Sequence[Band], positions: Sequence[int]) -> list[Pass]:
    """In order of time. A band that comes twice on a day, as from the next tile, starts another."""
    passes: dict[tuple[date | None, int], dict[str, int]] = {}
    times: Counter[tuple[date | None, str]] = Counter()
    for at, key in zip(positions, _keys([bands[at] for at in positions])):
        day = bands[at].date
        passes.setdefault((day, times[day, key]), {})[key] = at
        times[day, key] += 1
    return [Pass(key[0], passes[key]) for key in sorted(passes, key=lambda k: k[0] or date.min)]


def _keys(bands: Sequence[Band]) -> list[str]:
    """What a band has in common with its like on other dates."""
    names = _by_role(bands) or [band.label or _words(band) for band in bands]
    # Bands of one file that are called alike, or nothing, are told apart by their order.
    counts = Counter((band.source, name, band.date) for band, name in zip(bands, names))
    fewest: dict[tuple[Source, str], int] = {}
    for (source, name, _), count in counts.items():
        fewest[source, name] = min(count, fewest.get((source, name), count))
    keys, before = [], Counter[object]()
    for band, name in zip(bands, names):
        count, own = fewest[band.source, name], (band.source, name, band.date)
        if counts[own] % count:
            raise InputError(
                tr(
                    "'{}' has {} bands of {}, but {} of another date. Every date of a series needs "
                    "the same bands.",
                    band.source.name,
                    counts[own],
                    band.date,
                    count,
                )
            )
        keys.append(name if count == 1 else f"{name}#{before[own] % count}/{count}")
        before[own] += 1
    return keys


def _by_role(bands: Sequence[Band]) -> list[str]:
    """Where sensors number their bands differently, as Landsat 7 and 8 do. Otherwise nothing."""
    channels = identify(bands)
    known = {
        (band.label, each.role) for band, each in zip(bands, channels) if band.label and each.role
    }
    days = {day: [b for b in bands if b.date == day] for day in {band.date for band in bands}}
    sensors = {sensor_of(own) for own in days.values()} - {None, ""}
    if len(known) == len(dict(known)) and len(sensors) < 2:
        return []
    best: dict[tuple[date | None, str], str] = {}
    for day, own in days.items():
        best |= {(day, own[at].label): role for role, at in band_roles(own).items()}
    return [best.get((band.date, band.label), band.label or _words(band)) for band in bands]


def _words(band: Band) -> str:
    """Of its name, or of a file that it has to itself. No numbers, which may count the dates."""
    return plain_words(band.name) or (
        plain_words(_stem(band)) if band.source.band_count == 1 else ""
    )


def plain_words(name: str) -> str:
    words = re.findall(r"[^\W_]+", without_days(name).casefold())
    return " ".join(word for word in words if word.isalpha() or re.fullmatch(r"\D{3,}\d", word))


def _stem(band: Band) -> str:
    return Path(band.source.name).stem


def band_name(band: Band) -> str:
    """Without its date."""
    return band.label or without_days(band.name) or _words(band)


def dated_name(band: Band) -> str:
    """Such as "2023-05-01 B4"."""
    return f"{band.date} {without_days(band.name)}".strip()
