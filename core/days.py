"""The day on which imagery was taken, from a name, a description or an entry of metadata."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime

YEAR = r"((?:19|20)\d\d)"
FORMS = {
    rf"^L[A-Z]\d{{7}}{YEAR}(\d{{3}})[A-Z]{{3}}": "%Y %j",  # Landsat before the collections
    rf"^L[457]\d{{6,7}}_\d{{3}}{YEAR}(\d\d)(\d\d)_": "%Y %m %d",
    rf"(?:\.A?|doy){YEAR}(\d{{3}})[T._]": "%Y %j",  # HLS and MODIS
    rf"(?<!\d){YEAR}(\d\d)(\d\d)(?:\d{{6}})?(?!\d)": "%Y %m %d",
    rf"(?<!\d){YEAR}[-_./](\d\d)[-_./](\d\d)(?!\d)": "%Y %m %d",
}


def day_in(*texts: str | None) -> date | None:
    """The first day in the first text that has one. Products name the day of processing later."""
    for text in filter(None, texts):
        for pattern, form in FORMS.items():
            for parts in re.findall(pattern, text):
                with suppress(ValueError):
                    return datetime.strptime(" ".join(parts), form).date()
    return None
