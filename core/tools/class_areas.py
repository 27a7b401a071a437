"""The area of each class of a map, in all or by zone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import LandClass, clean_label
from ..raster.areas import GroundAreas, Tally
from ..raster.bands import Band
from ..raster.class_map import ClassMap, ClassReader, positions_of, survey_map
from ..raster.grid import Window
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.vectors.features import Features, geometry_type
from ..raster.vectors.footprints import NONE, Footprints
from ..table import Table

COLUMNS = {"code": int, "name": str, "pixels": int, "hectares": float, "percent": float}
ZONE_WINDOW_PIXELS = 2**18  # overlapping zones are burnt many times over


class Zone(NamedTuple):
    name: str | int | float
    tally: Tally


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
    zoning = _Zoning(zones, field, band) if zones else None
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


class _Zoning:
    """Zones hold the pixels whose centres they cover. Zones that overlap both get the overlap."""

    def __init__(self, features: Features, field: str, band: Band) -> None:
        shapes = (features.rows[at].wkb for at in features.drawn)
        if not features.drawn or geometry_type(shapes).lower().endswith(("point", "linestring")):
            raise InputError(tr("'{}' has no polygons to use as zones.", features.name))
        values = (
            features.column(features.field_named(field)) if field else [r.id for r in features.rows]
        )
        labels = [_zone_name(value) for value in values]
        numbers = {label: at for at, label in enumerate(dict.fromkeys(labels))}
        self._names, self._layer = list(numbers), features.name
        self._zone_of = np.array([*map(numbers.get, labels), NONE], np.int32)
        in_order = sorted(features.drawn, key=lambda at: self._zone_of[at])
        self._shapes = Footprints(features, band.source.grid, in_order)

    def measure(self, class_map: ClassMap, size: int, job: Job) -> list[Zone]:
        stack, ground = Stack(class_map.grid, (class_map.band,)), GroundAreas(class_map.grid)
        pixels, hectares = (np.zeros((len(self._names), size), kind) for kind in (np.int64, float))
        stride = class_map.legend.size + 2

        def count(cell: tuple[Window, np.ndarray]) -> list[tuple[np.ndarray, Tally]]:
            window, parts = cell
            classes = reader.classes(window)
            return [
                (zones, ground.tally(window, places * stride + classes, (len(zones) + 1) * stride))
                for zones, places in self._layers(window, parts)
            ]

        cells = self._shapes.windows(*stack.window_size(min(job.window_pixels, ZONE_WINDOW_PIXELS)))
        reader = ClassReader(stack, positions_of(class_map), class_map.legend.size)
        with reader, map_windows(count, cells, job, 40 * ZONE_WINDOW_PIXELS) as results:
            for _, layers in results:
                for zones, tally in layers:
                    pixels[zones] += tally.pixels.reshape(-1, stride)[:-1, :size]
                    hectares[zones] += tally.hectares.reshape(-1, stride)[:-1, :size]
        return self._occupied(list(map(Zone, self._names, map(Tally, pixels, hectares))), job)

    def _layers(self, window: Window, parts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Sets of zones that share no pixel, and each pixel's place among them or after them."""
        owners = self._zone_of[self._shapes.owners(parts)]
        zones, top = np.unique(owners), self._zone_of.take(self._shapes.burn(window, parts))
        if len(zones) > 1 and self._shapes.may_overlap(parts):
            bottom = self._zone_of.take(self._shapes.burn(window, parts[::-1]))
            if (bottom != top).any():
                for half in (zones[::2], zones[1::2]):
                    yield from self._layers(window, parts[np.isin(owners, half)])
                return
        places = np.full(len(self._names) + 1, len(zones), np.int32)
        places[zones] = np.arange(len(zones))
        yield zones, places.take(top)

    def _occupied(self, zones: Sequence[Zone], job: Job) -> list[Zone]:
        empty = [zone.name for zone in zones if not zone.tally.pixels.any()]
        if len(empty) == len(zones):
            raise InputError(
                tr(
                    "No zone of '{}' lies on the map. They are all off it or on nodata.",
                    self._layer,
                )
            )
        if empty:
            job.warn(tr("Zones left out, off the map or on nodata: {}.", listing(empty)))
        return [zone for zone in zones if zone.tally.pixels.any()]


def _zone_name(value: object) -> str | int | float:
    """Text stays as typed, since ids such as "007" must still join to their layer."""
    label = value if isinstance(value, str) else clean_label(value)
    return "" if label is None else label
