"""The dates of a series of maps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from .listed import Listed

# A year, perhaps with a month and a day, that is no part of a longer number.
DATE = re.compile(r"(?<!\d)(1[789]\d\d|2[01]\d\d)(?:([-_/.]?)(\d\d)(?:\2(\d\d))?)?(?!\d)")
DATES = Listed(
    "dates",
    "Dates",
    "One for each map, such as 2000, 2010 or 2020-06-30, for the annual rates. Left empty, they "
    "are read from the files' names if those have them.",
)


class Date(NamedTuple):
    label: str
    year: float  # with a fraction; NaN where it is unknown


def map_dates(names: Sequence[str], typed: str | None, job: Job) -> list[Date]:
    """As typed or, failing that, as in the files' names."""
    if typed:
        return _typed_dates(typed, len(names))
    found = [[_date(match) for match in DATE.finditer(name)] for name in names]
    if all(len(each) == 1 for each in found):
        dates = [date for (date,) in found if date]
        if len(dates) == len(names) and _rising(dates):
            job.info(tr("Dates, from the files' names: {}.", listing((d.label for d in dates), 30)))
            return dates
        job.warn(tr("Going by their names, the maps are not in date order: {}.", listing(names)))
    job.info(tr("Give the maps' dates to get annual rates."))
    stems = [Path(name).stem for name in names]
    labels = stems if len(set(stems)) == len(stems) else [f"Map {n + 1}" for n in range(len(stems))]
    return [Date(label, float("nan")) for label in labels]


def _typed_dates(text: str, count: int) -> list[Date]:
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
    if not _rising(dates):
        raise InputError(
            tr("The dates '{}' must rise. Put the maps and their dates in order.", text)
        )
    return dates


def _date(match: re.Match[str]) -> Date | None:
    """A year or a month stands for its middle."""
    year, separator, month, day = match.groups()
    if not month:
        return Date(year, int(year) + 0.5)
    if not day and separator != "-":  # 2000.25 and 2000_10 are no months
        return Date(year, int(year) + 0.5) if separator == "_" else None
    try:
        moment = date(int(year), int(month), int(day or 15))
    except ValueError:
        return None
    label = moment.isoformat()[: 10 if day else 7]
    return Date(label, moment.year + (moment.timetuple().tm_yday - 0.5) / 365.25)


def _rising(dates: Sequence[Date]) -> bool:
    return all(first.year < second.year for first, second in zip(dates, dates[1:]))
