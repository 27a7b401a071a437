"""The imagery's bands as the dock lists them: those of a series once, and not for each date."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ..core.features.indices import INDICES, Index
from ..core.features.reflectance import allowed
from ..core.raster.bands import Band
from ..core.raster.sensors import band_roles
from ..core.raster.series import series_in


class BandRow(NamedTuple):
    name: str
    places: list[int]  # among all the bands: one, or one for each date


class BandRows(NamedTuple):
    bands: Sequence[Band] = ()
    rows: Sequence[BandRow] = ()
    days: Sequence[date] = ()  # none unless it is a series

    @classmethod
    def of(cls, bands: Sequence[Band]) -> BandRows:
        kinds = series_in(bands)
        rows = [
            BandRow(name, [each.bands[at] for each in series.acquisitions])
            for series in kinds
            for at, name in enumerate(series.names)
        ]
        taken = {at for row in rows for at in row.places}
        rows += [BandRow(str(band), [at]) for at, band in enumerate(bands) if at not in taken]
        return cls(bands, rows, sorted({day for series in kinds for day in series.days}))

    @property
    def firsts(self) -> list[Band]:
        """A band for each row."""
        return [self.bands[row.places[0]] for row in self.rows]

    def on(self, day: date | None) -> list[int]:
        """Each row's place on the nearest date that it has."""

        def distance(at: int) -> int:
            own = self.bands[at].date
            return abs((own - day).days) if own and day else 0

        return [min(row.places, key=distance) for row in self.rows]

    def indices(self, places: Sequence[int], sensor: str | None) -> list[Index]:
        """Those that the rows with any of these places allow."""
        wanted = set(places)
        bands = [b for b, row in zip(self.firsts, self.rows) if not wanted.isdisjoint(row.places)]
        return allowed(INDICES, band_roles(bands, sensor)) if bands else []
