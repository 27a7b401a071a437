"""The day on which imagery was taken, from a name, a description or an entry of metadata."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

import numpy as np

from .errors import InputError
from .language import tr
from .options import Option

YEAR = r"((?:19|20)\d\d)"
FORMS = {
    rf"^L[A-Z]\d{{7}}{YEAR}(\d{{3}})[A-Z]{{3}}": "%Y %j",  # Landsat before the collections
    rf"^L[457]\d{{6,7}}_\d{{3}}{YEAR}(\d\d)(\d\d)_": "%Y %m %d",
    rf"(?:\.A?|doy){YEAR}(\d{{3}})(?:0{{6}})?[T._]": "%Y %j",  # HLS and MODIS
    rf"(?<!\d){YEAR}(\d\d)(\d\d)(?:\d{{6}})?(?!\d)": "%Y %m %d",
    rf"(?<!\d){YEAR}[-_./](\d\d)[-_./](\d\d)(?!\d)": "%Y %m %d",
}
YEAR_LAST = re.compile(rf"(?<![\d.])(\d\d?)([-_./])(\d\d?)\2{YEAR}(?!\d)")
MONTH = re.compile(rf"(?<![\d.]){YEAR}[-_](0[1-9]|1[0-2])(?![\dm]|[-_./]\d| ?n)")
SIX_DIGITS = re.compile(r"(?<![\d.])(\d{4})(\d\d)(?!\.?\d)")
# Sentinel-1's ends in four hexadecimal digits, which may look like a word or a band's number.
RADAR_PRODUCT = re.compile(r"S1[A-D]_\w+?_\d{6}_[\dA-F]{6}_[\dA-F]{4}", re.IGNORECASE)
SECONDS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
SECONDS_BELOW = {"millisecond": 1e-3, "microsecond": 1e-6, "nanosecond": 1e-9}


def day_in(*texts: str | None) -> date | None:
    """The first day in the first text that has one. Products name the day of processing later."""
    for text in filter(None, texts):
        for pattern, form in FORMS.items():
            for parts in re.findall(pattern, text):
                with suppress(ValueError):
                    return datetime.strptime(" ".join(parts), form).date()
    return None


def without_days(text: str) -> str:
    """What is left of a name, such as "B4" of "2023-05-01T10:20:30 B4"."""
    (text,) = _months_parted([RADAR_PRODUCT.sub(" ", text)])
    for pattern in (*list(FORMS)[2:], YEAR_LAST.pattern, MONTH.pattern):
        text = re.sub(pattern + r"([T ]\d\d:?\d\d[\d:.]*Z?)?", " ", text)
    return text.strip(" _-.:")


def day_texts(texts: Sequence[str]) -> list[str]:
    """The part of each that may be a date in one of the forms that only `days_in` reads."""
    found = (YEAR_LAST.search(text) or MONTH.search(text) for text in _months_parted(texts))
    return [match[0] if match else "" for match in found]


def _months_parted(texts: Sequence[str]) -> Sequence[str]:
    """With 2023-05 for 202305, if all such numbers are months, and cannot be days like 200105."""
    numbers = [number for text in texts if not day_in(text) for number in SIX_DIGITS.findall(text)]
    are_months = all(MONTH.fullmatch(f"{year}-{month}") for year, month in numbers)
    if are_months and not all("01" <= year[2:] <= "12" for year, _ in numbers):
        return [text if day_in(text) else SIX_DIGITS.sub(r"\1-\2", text) for text in texts]
    return texts


def days_in(texts: Sequence[str]) -> list[date | None]:
    """The day in each of some texts that are written alike, in forms that one alone would leave
    in doubt too: with the year last, or without the day, which is then the 15th."""
    found = [day_in(text) or _month_in(text) for text in _months_parted(texts)]
    written = {at: YEAR_LAST.search(text) for at, text in enumerate(texts) if not found[at]}
    parts = {at: " ".join(match.group(1, 3, 4)) for at, match in written.items() if match}
    readings = []
    for form in ("%d %m %Y", "%m %d %Y"):
        with suppress(ValueError):
            readings.append({at: datetime.strptime(t, form).date() for at, t in parts.items()})
    if not readings or readings[0] != readings[-1]:
        raise InputError(
            tr(
                "Dates such as '{}' do not show whether the day or the month comes first. Write "
                "them as 2023-05-31, in the names or under Dates.",
                texts[min(parts)],
            )
        )
    return [readings[0].get(at, day) for at, day in enumerate(found)]


def _month_in(text: str) -> date | None:
    found = MONTH.search(text)
    return date(int(found[1]), int(found[2]), 15) if found else None


def day_on_axis(value: str, units: str, calendar: str) -> date | None:
    """By the CF conventions, with units such as "days since 1970-01-01 00:00"."""
    found = re.match(r"\s*(\w+?)s? since (\d+)-(\d+)-(\d+)(?:[T ](\d+):(\d+))?", units)
    if not found or not (seconds := (SECONDS | SECONDS_BELOW).get(found[1].lower())):
        return None
    if calendar.lower() not in ("", "standard", "gregorian", "proleptic_gregorian"):
        return None  # a climate model's, whose days are not ours
    with suppress(ValueError, OverflowError):
        year, month, day, hour, minute = (int(part or 0) for part in found.groups()[1:])
        start = datetime(year, month, day, hour, minute)
        return (start + timedelta(seconds=float(value) * seconds)).date()
    return None


class Days(Option):
    accepts = "list of dates or str"

    def clean(self, value: Any) -> list[str]:
        """As 2023-05-31."""
        text = value if isinstance(value, str) else ";".join(map(str, np.ravel(value)))
        text = re.sub(r"[T ]\d\d:\d\d[\d:.+]*Z?", "", text)
        items = re.findall(r"[^\s,;()\[\]'\"]+", text)
        padded = [re.sub(r"(?<=[-/.])(?=\d(?!\d))", "0", item) for item in items]
        days = days_in(padded)
        if None in days:
            raise self.refusal(items[days.index(None)], tr("Write each date as 2023-05-31."))
        return list(map(str, days))
