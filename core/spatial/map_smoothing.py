"""Smoothing a finished map, from any program, and removing its small patches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import Choice, Flag, Integer, Number
from ..raster.bands import Band, read_bands
from ..raster.class_map import ClassMap, survey_map
from .image import Reach
from .map_copier import MapCopier
from .map_filters import UNCHANGED, MapFilter, edge_aware_filter, majority_filter
from .recipe import MAX_FILTER
from .sieve import sieve_array, sieve_file

MAJORITY_RADIUS, EDGE_AWARE_RADIUS = 1, 6
SIEVE_AT_ONCE = 2**24  # pixels of a map
SPECK = 64  # pixels: on a larger map, patches up to this size first go window by window

RADIUS = Integer(
    "radius",
    "Smoothing radius",
    f"In pixels; 0 for none. If empty, it is {EDGE_AWARE_RADIUS} with imagery or probabilities. "
    f"Otherwise it is {MAJORITY_RADIUS}, a 3 × 3 majority, unless a minimum mapping unit is given.",
    high=MAX_FILTER,
)
MIN_SIZE = Number(
    "min_size",
    "Minimum mapping unit",
    "Smaller patches join their largest neighbour, after any smoothing. 0 keeps them all.",
    default=0.0,
)
UNIT = Choice(
    "unit",
    "Unit of the minimum",
    "Hectares are rounded to the nearest number of pixels.",
    default="pixels",
    choices=("pixels", "hectares"),
)
DIAGONALS = Flag(
    "diagonals",
    "Pixels that touch at a corner are one patch",
    "This keeps thin, slanting features such as roads and streams.",
    default=False,
    advanced=True,
)
OPTIONS = (RADIUS, MIN_SIZE, UNIT, DIAGONALS)


@dataclass(frozen=True)
class Cleaning:
    imagery: Sequence[Band]
    probabilities: Sequence[Band]
    radius: int | None
    min_size: float
    unit: str
    diagonals: bool

    @property
    def edge_aware(self) -> bool:
        return bool(self.imagery or self.probabilities)

    @property
    def smoothing_radius(self) -> int:
        if self.radius is not None:
            return self.radius
        return EDGE_AWARE_RADIUS if self.edge_aware else 0 if self.min_size else MAJORITY_RADIUS

    def least_pixels(self, class_map: ClassMap) -> int:
        size = self.min_size
        if size and self.unit == "hectares":
            hectares = sum(area for _, area in class_map.areas.values())
            if not hectares > 0:
                raise InputError(tr("'{}' has no CRS. Give the minimum in pixels.", class_map.name))
            size = round(size * class_map.pixels / hectares)
        if size > class_map.pixels:
            raise InputError(
                tr("The minimum mapping unit, {:,.0f} pixels, is larger than the whole map.", size)
            )
        return int(np.ceil(size))


def smooth_map(band: Band, cleaning: Cleaning, path: Path, job: Job) -> int:
    """Write the map with the same grid, type, nodata and legend. Gives the pixels that changed."""
    class_map, _ = survey_map(band, job.stage(0, 0.1))
    band = class_map.band  # with its fill as nodata
    radius, least = cleaning.smoothing_radius, cleaning.least_pixels(class_map)
    kind = "edge-aware" if cleaning.edge_aware else "majority"
    _announce(cleaning, least, job)
    copier = MapCopier(class_map, {"filter": kind, "radius": radius, "least_pixels": least})
    if least > 1:
        with TemporaryDirectory(dir=path.parent) as folder:
            if radius:
                band = _smooth(copier, cleaning, Path(folder, "smooth.tif"), job.stage(0.1, 0.5))
            sides, rest = 8 if cleaning.diagonals else 4, job.stage(0.5 if radius else 0.1, 0.95)
            band = _sieve(copier, band, least, sides, Path(folder), rest)
            copier.copy(band, UNCHANGED, path, job.stage(0.95, 1))
    else:
        _smooth(copier, cleaning, path, job.stage(0.1, 1))
    job.info(
        tr("Pixels changed: {:,}, or {:.1%}.", copier.changed, copier.changed / class_map.pixels)
    )
    return copier.changed


def _announce(cleaning: Cleaning, least: int, job: Job) -> None:
    if not (radius := cleaning.smoothing_radius):
        job.info(tr("Smoothing: none."))
    elif cleaning.edge_aware:
        job.info(tr("Smoothing: edge-aware, radius {}.", radius))
    else:
        job.info(tr("Smoothing: majority, radius {}.", radius))
    if least > 1:
        job.info(tr("Minimum mapping unit: {:,} pixels.", least))
    else:
        job.info(tr("Minimum mapping unit: none."))


def _smooth(copier: MapCopier, cleaning: Cleaning, path: Path, job: Job) -> Band:
    class_map, radius = copier.class_map, cleaning.smoothing_radius
    if not (radius and cleaning.edge_aware):
        return copier.copy(class_map.band, majority_filter(radius), path, job)
    sources = cleaning.imagery, cleaning.probabilities
    with edge_aware_filter(class_map, *sources, radius, job.stage(0, 0.1)) as map_filter:
        return copier.copy(class_map.band, map_filter, path, job.stage(0.1, 1))


def _sieve(copier: MapCopier, band: Band, least: int, sides: int, folder: Path, job: Job) -> Band:
    """GDAL's memory grows with the number of patches, so a large map first loses its specks."""
    grid, speck, first = copier.class_map.grid, min(least, SPECK), UNCHANGED
    if grid.width * grid.height > SIEVE_AT_ONCE:
        first = MapFilter(
            Reach(speck, 1, 32), lambda c, valid, _: sieve_array(c, valid, speck, sides)
        )
    band = copier.copy(band, first, folder / "whole.tif", job.stage(0, 0.4), as_integers=True)
    sieve_file(band, folder / "sieved.tif", least, sides, job.stage(0.4, 1))
    return read_bands(folder / "sieved.tif")[0]
