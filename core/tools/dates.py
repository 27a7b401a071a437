"""The dates of a series of maps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from math import isnan, nan
from pathlib import Path
from typing import Any, NamedTuple

from ..days import day_in
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.class_map import read_record

# A year, perhaps with a month and a day, that is no part of a longer number.
DATE = re.compile(r"(?<!\d)(1[789]\d\d|2[01]\d\d)(?:([-_/.]?)(\d\d)(?:\2(\d\d))?)?(?!\d)")
DAY_FIRST = re.compile(r"(?<![\d.])([0-3]\d)\.([01]\d)\.(\d{4})(?!\d)")
# Pixel sizes, CRSs, and the update and version of CORINE's "U2018_CLC2012_V2020".
NO_DATE = re.compile(
    r"(?<!\d)\d{1,4}m(?![a-z\d])|epsg.?\d+|(?<![a-z])u\d{4}(?=_clc)|_v\d{4}(?=_\d\du)", re.I
)
MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)


class MapDate(NamedTuple):
    label: str
    year: float  # with a fraction; NaN where it is unknown


class DatedMap(NamedTuple):
    band: Band
    name: str
    date: MapDate

    @property
    def title(self) -> str:
        return self.name if isnan(self.date.year) else f"{self.name} ({self.date.label})"


def in_date_order(
    bands: Sequence[Band], layer_names: Sequence[str], typed: str | None, job: Job
) -> list[DatedMap]:
    """Pickers reorder layers, so the given order counts only where dates do not settle it."""
    names, own = _names(bands, layer_names), list(map(own_date, bands, layer_names))
    known = [each.year for each in own if each]
    dates = _typed_dates(typed, len(bands)) if typed else [each for each in own if each]
    if typed and len(set(known)) == len(bands):
        rising = sorted(dates, key=lambda each: each.year)
        if all(abs(date.year - year) <= 1 for date, year in zip(rising, sorted(known))):
            dates = [rising[sorted(known).index(year)] for year in known]
    if len({date.year for date in dates}) == len(bands):
        maps = sorted(map(DatedMap, bands, names, dates), key=lambda each: each.date.year)
        job.info(tr("In date order: {}.", listing((each.title for each in maps), 30)))
        return maps
    if known != sorted(known):
        titles = (f"{name} ({date.label if date else '?'})" for name, date in zip(names, own))
        raise InputError(
            tr(
                "The maps are not in date order, and their dates do not settle it: {}. Give the "
                "dates, one for each map.",
                listing(titles, 30),
            )
        )
    job.info(
        tr(
            "The maps are taken in this order: {}. Give their dates to order them, and to get "
            "annual rates.",
            listing(names, 30),
        )
    )
    return [DatedMap(band, name, MapDate(name, nan)) for band, name in zip(bands, names)]


def dated_record(band: Band) -> dict[str, Any]:
    """For a copy of a map, whose date may stand in the name of its file alone."""
    record = read_record(band)
    if "date" not in record and (day := own_date(band, band.source.title)):
        record["date"] = day.label
    return record


def own_date(band: Band, layer_name: str = "") -> MapDate | None:
    """That of a map's imagery outranks a name that contradicts it, as the day of a run would."""
    record = read_record(band)
    taken = _date_in(str(record.get("date")))
    named = _date_in(layer_name) or _date_in(band.source.name)
    if named and (not taken or taken.label.startswith(named.label)):
        return named
    return taken or _date_in(str(band.date)) or _date_in(_imagery_of(band))


def _imagery_of(band: Band) -> str:
    names = read_record(band).get("imagery")
    return str(names[0]) if names and isinstance(names, list) else ""


def _names(bands: Sequence[Band], layer_names: Sequence[str]) -> list[str]:
    """The first kind that tells all apart. Temporary outputs share their files' names."""
    files = [Path(band.source.name).stem for band in bands]
    imagery = [Path(_imagery_of(band)).stem for band in bands]
    for names in (layer_names, files, imagery):
        if len(set(filter(None, names))) == len(bands):
            return list(names)
    return [f"Map {at + 1}" for at in range(len(bands))]


def _date_in(text: str) -> MapDate | None:
    """A day or, failing that, the only year or month."""
    text = DAY_FIRST.sub(r"\3-\2-\1", NO_DATE.sub(" ", text))
    for number, month in enumerate(MONTHS, 1):
        text = re.sub(
            rf"(?i)(?<![a-z])(?:{month})[ _-]?(\d{{4}})(?!\d)", rf" \1-{number:02} ", text
        )
    found, day = list(DATE.finditer(text)), day_in(text)
    # A year before a later day is the map's, and the day that of its release, as in NLCD.
    if day and found and not found[0][3] and 1970 < int(found[0][1]) < day.year:
        return _date(found[0])
    found = list(DATE.finditer(str(day))) if day else found
    return _date(found[0]) if len(found) == 1 else None


def _typed_dates(text: str, count: int) -> list[MapDate]:
    matches = [DATE.fullmatch(item) for item in re.findall(r"[^\s,;\[\]'\"]+", text)]
    dates = [date for match in matches if match and (date := _date(match))]
    if len(dates) != len(matches) or len(dates) != count:
        raise InputError(
            tr(
                "The dates cannot be '{}'. Give one for each of the {} maps, as years (2000, "
                "2010) or as year-month-day (2020-06-30).",
                text,
                count,
            )
        )
    if len({date.year for date in dates}) < count:
        raise InputError(tr("The dates '{}' must differ. Add their months or days.", text))
    return dates


def _date(match: re.Match[str]) -> MapDate | None:
    """A year or a month stands for its middle."""
    year, separator, month, day = match.groups()
    if not month:
        return MapDate(year, int(year) + 0.5)
    if not day and separator != "-":  # 2000.25 and 2000_10 are no months
        return MapDate(year, int(year) + 0.5) if separator == "_" else None
    try:
        moment = date(int(year), int(month), int(day or 15))
    except ValueError:
        return None
    label = moment.isoformat()[: 10 if day else 7]
    return MapDate(label, moment.year + (moment.timetuple().tm_yday - 0.5) / 365.25)
