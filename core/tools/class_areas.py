"""The area of each class of a map, in all or by zone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..job import Job
from ..language import tr
from ..legend import LandClass
from ..raster.areas import Tally
from ..raster.bands import Band
from ..raster.class_map import ClassMap, survey_map
from ..raster.vectors.features import Features
from ..raster.zoning import Zone, Zoning
from ..table import Table

COLUMNS = {"code": int, "name": str, "pixels": int, "hectares": float, "percent": float}


@dataclass(frozen=True)
class ClassAreas:
    map: ClassMap
    classes: list[LandClass]  # unclassified comes last, if there is any
    whole: Tally
    zones: list[Zone]  # those that hold any of the map

    def table(self) -> Table:
        if not self.zones:
            return Table(COLUMNS, self._rows(self.whole))
        kind = int if all(isinstance(zone.name, int) for zone in self.zones) else str
        rows = [[kind(name), *row] for name, tally in self.zones for row in self._rows(tally)]
        return Table({"zone": kind, **COLUMNS}, rows)

    def _rows(self, tally: Tally) -> list[list]:
        figures = zip(tally.pixels.tolist(), tally.hectares.tolist(), (100 * tally.shares).tolist())
        return [[each.code, each.name, *row] for each, row in zip(self.classes, figures)]


def class_areas(band: Band, zones: Features | None, field: str, job: Job) -> ClassAreas:
    """Features with the same value in `field` are one zone. Without it, each is its own."""
    zoning = Zoning(zones, field, band) if zones else None
    class_map, _ = survey_map(band, job.stage(0, 0.4 if zoning else 1))
    classes, groups = list(class_map.legend.classes), [[code] for code in class_map.legend.codes]
    if unclassified := [code for code in class_map.unclassified if code in class_map.areas]:
        classes.append(class_map.legend.unclassified._replace(code=unclassified[0]))
        groups.append(unclassified)
    sums = np.array([np.sum([class_map.areas.get(c, (0, 0)) for c in g], axis=0) for g in groups])
    whole = Tally(sums[:, 0].astype(np.int64), sums[:, 1] + 0 * sums[:, 1].sum())
    if not whole.measured:
        job.warn(tr("'{}' has no CRS, so its areas are given in pixels only.", class_map.name))
    found = zoning.measure(class_map, len(classes), job.stage(0.4, 1)) if zoning else []
    return ClassAreas(class_map, classes, whole, found)
