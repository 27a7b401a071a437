"""Polygons as the zones of a map."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import clean_label
from .areas import GroundAreas, Tally
from .bands import Band
from .class_map import ClassMap, ClassReader, positions_of
from .grid import Window
from .runner import map_windows
from .stack import Stack
from .vectors.features import Features, geometry_type
from .vectors.footprints import NONE, Footprints

ZONE_WINDOW_PIXELS = 2**18  # overlapping zones are burnt many times over


class Zone(NamedTuple):
    name: str | int | float
    tally: Tally


class Zoning:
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
        self.names, self.layer = list(numbers), features.name
        self._zone_of = np.array([*map(numbers.get, labels), NONE], np.int32)
        in_order = sorted(features.drawn, key=lambda at: self._zone_of[at])
        self._shapes = Footprints(features, band.source.grid, in_order)

    def on_top(self, window: Window) -> np.ndarray:
        """The last zone that covers each pixel, or NONE."""
        return self._zone_of.take(self._shapes.burn(window, self._shapes.parts_in(window)))

    def members(self, ids: np.ndarray, job: Job) -> list[np.ndarray]:
        """For each zone, the positions of those of the pixels `ids` that it holds."""
        rows, cols = np.divmod(ids, self._shapes.grid.width)
        found = [[np.zeros(0, np.intp)] for _ in self.names]
        for window, parts in self._shapes.windows(*[math.isqrt(ZONE_WINDOW_PIXELS)] * 2):
            job.check()
            here = np.flatnonzero(window.holds(cols, rows))
            offsets = (rows[here] - window.row) * window.width + cols[here] - window.col
            for zones, places in self._layers(window, parts) if len(here) else ():
                own = places[offsets]
                for at, zone in enumerate(zones.tolist()):
                    found[zone].append(here[own == at])
        return list(map(np.concatenate, found))

    def measure(self, class_map: ClassMap, size: int, job: Job) -> list[Zone]:
        stack, ground = Stack(class_map.grid, (class_map.band,)), GroundAreas(class_map.grid)
        pixels, hectares = (np.zeros((len(self.names), size), kind) for kind in (np.int64, float))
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
        return self._occupied(list(map(Zone, self.names, map(Tally, pixels, hectares))), job)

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
        places = np.full(len(self.names) + 1, len(zones), np.int32)
        places[zones] = np.arange(len(zones))
        yield zones, places.take(top)

    def _occupied(self, zones: Sequence[Zone], job: Job) -> list[Zone]:
        empty = [zone.name for zone in zones if not zone.tally.pixels.any()]
        if len(empty) == len(zones):
            raise InputError(
                tr(
                    "No zone of '{}' lies on the map. They are all off it or on nodata.",
                    self.layer,
                )
            )
        if empty:
            job.warn(tr("Zones left out, off the map or on nodata: {}.", listing(empty)))
        return [zone for zone in zones if zone.tally.pixels.any()]


def _zone_name(value: object) -> str | int | float:
    """Text stays as typed, since ids such as "007" must still join to their layer."""
    label = value if isinstance(value, str) else clean_label(value)
    return "" if label is None else label
