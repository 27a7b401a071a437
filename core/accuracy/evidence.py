"""What one or more maps say where the reference has labels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, LandClass, Legend
from ..raster.areas import Tally, central_hectares
from ..raster.bands import Band
from ..raster.class_map import NO_CODE, ClassMap, survey_map
from ..raster.grid import Grid
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import Footprints
from ..samples.feature_labels import FeatureLabels, LabelledFeatures
from ..samples.labelled_pixels import LeftOut
from ..samples.labels import Labels, LabelSource
from ..samples.raster_labels import LabelRaster
from .agreement import error_matrix
from .classes import ClassUnion
from .overlay import Overlay, at_points, sampling_units, shared_areas, under_areas
from .units import STRATUM_FIELD, SampleUnits


class Locations(NamedTuple):
    """Single pixels of the reference: every point, or a random sample of the pixels of areas."""

    units: SampleUnits
    ids: np.ndarray  # a row for each map: row * width + column on its entry in `grids`
    grids: list[Grid]


@dataclass(frozen=True)
class Evidence:
    maps: list[ClassMap]
    reference: str
    field: str | None
    classes: tuple[LandClass, ...]  # of all maps and the reference; any unclassified comes last
    unclassified: bool
    positions: list[list[int]]  # for each map, where its classes are among those
    kind: str  # what a unit is: "point", "feature" or "patch"
    unit_count: int
    units: SampleUnits
    locations: Locations
    mapped: Tally  # by class of the first map, on the ground that all maps have
    overlaps: list[int | None]  # reference pixels that each map was trained on, if it says
    features: Features | None
    unlabelled: int  # features that have no class
    off_map: np.ndarray  # labelled points that some map has no class for
    left_out: LeftOut  # labels that lie on no class
    matches: list[str]  # how classes were matched
    cautions: list[str]  # what to check about that

    @property
    def span(self) -> float:
        """The share of the mapped ground within the rectangle that holds the reference."""
        grid, mapped = self.locations.grids[0], self.maps[0].picture != NO_CODE
        if grid != self.maps[0].grid or not mapped.any():
            return 1.0
        rows, cols = np.divmod(self.locations.ids[0], grid.width)
        rows, cols = rows * mapped.shape[0] // grid.height, cols * mapped.shape[1] // grid.width
        inside = mapped[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
        shared = self.mapped.pixels.sum() / self.maps[0].pixels
        return min(float(inside.sum() / mapped.sum() / shared), 1.0)

    def feature_ids(self, mapped: int, truth: int) -> list[int]:
        """The reference features that count in one cell of the first map's error matrix."""
        units, rows = self.units, self.features.rows if self.features else ()
        found = units.unit[(units.mapped[0] == mapped) & (units.reference == truth)]
        return [rows[at].id for at in np.unique(found).tolist()] if rows else []


def gather_evidence(bands: Sequence[Band], source: LabelSource, job: Job) -> Evidence:
    grid = min((band.source.grid for band in bands), key=_pixel_area)
    source = _with_names(source, bands[0], job)
    labels = None if isinstance(source, LabelRaster) else source.on(grid, job)
    if isinstance(labels, FeatureLabels) and labels.footprints.single_points:
        kind, (maps, found) = "point", at_points(bands, labels, job)
    else:
        maps = [survey_map(band, job.stage(0, 0.4))[0] for band in bands]
        labels = labels or _as_meant(source, maps[0]).on(grid, job.stage(0.4, 0.5))
        kind = "feature" if isinstance(labels, FeatureLabels) else "patch"
        found = under_areas(maps, labels, grid, job.stage(0.5, 1))
    if not found.unit_count and _unlabelled_on(labels, grid):
        raise InputError(
            tr(
                "Only {:,} of the {:,} features of '{}' have a label, and none of those lies on "
                "'{}'. Label some that do.",
                found.left_out.features,
                labels.feature_count,
                source.name,
                listing(each.name for each in maps),
            )
        )
    if not found.unit_count:
        raise InputError(
            tr(
                "No label of '{}' lies on a classified pixel of '{}'. Check that they cover the "
                "same place, that each has the right CRS, and that x and y are not swapped.",
                source.name,
                listing(each.name for each in maps),
            )
        )
    return _evidence(maps, source, labels, kind, found, job)


def _unlabelled_on(labels: Labels, grid: Grid) -> bool:
    """Whether features without a label lie on the grid, which shows that the CRS is right."""
    if not isinstance(labels, FeatureLabels):
        return False
    blank = [at for at in labels.features.drawn if labels.classes[at] == NO_LABEL]
    return len(Footprints(labels.features, grid, blank).parts_in(grid.whole)) > 0


def _pixel_area(grid: Grid) -> float:
    hectares = central_hectares(grid)
    return float(f"{hectares:.3g}") if hectares > 0 else math.inf


def _with_names(source: LabelSource, band: Band, job: Job) -> LabelSource:
    """The reference's codes may differ from the map's, which a field of their names would show."""
    if not isinstance(source, LabelledFeatures):
        return source
    return source.against(band, STRATUM_FIELD, job)  # strata are the map's classes, not the truth


def _as_meant(source: LabelSource, first: ClassMap) -> LabelSource:
    """The map decides whether 0 is a class in a reference raster."""
    return source.against(first) if isinstance(source, LabelRaster) else source


class _CommonClasses:
    """The classes of all the maps and the reference, and the way to them from each one's own."""

    def __init__(self, maps: list[ClassMap], reference: Legend, name: str, job: Job) -> None:
        self.union = union = ClassUnion(maps[0].legend, maps[0].name, maps[0].stored_names)
        self.positions = [union.first, *(union.add(m.legend, m.name, job) for m in maps[1:])]
        self._truth = np.array(union.add(reference, name, job))
        self.unclassified = any(code in each.areas for each in maps for code in each.unclassified)
        self.classes = union.legend.classes
        if self.unclassified:
            self.classes += (union.legend.unclassified,)
        self.lookups = [
            dict(zip(each.legend.codes, own)) | dict.fromkeys(each.unclassified, union.legend.size)
            for each, own in zip(maps, self.positions)
        ]

    def units(self, keys: np.ndarray, pixels: np.ndarray, clustered: bool) -> SampleUnits:
        mapped = np.array(list(map(_look_up, self.lookups, keys[2:])))
        return SampleUnits(mapped, self._truth[keys[1]], pixels, keys[0], clustered)

    def check(self, maps: list[ClassMap], sample: SampleUnits) -> None:
        for each, mapped in zip(maps, sample.mapped):
            counts = error_matrix(mapped, sample.reference, sample.pixels, len(self.classes))
            self.union.check_pairing(counts, each.name, int(sample.pixels.sum()))


def _evidence(
    maps: list[ClassMap], source: LabelSource, labels: Labels, kind: str, found: Overlay, job: Job
) -> Evidence:
    common = _CommonClasses(maps, labels.legend, source.name, job)
    sample = common.units(found.keys, found.pixels, kind != "point")
    common.check(maps, sample)
    spots = common.units(found.spots, np.ones(found.spots.shape[1], np.int64), sample.clustered)
    features, labelled = None, np.zeros(0, bool)
    if isinstance(labels, FeatureLabels):
        features, labelled = labels.features, labels.classes != NO_LABEL
    if features and kind == "point":
        groups = sampling_units(features, sample.unit, found.spot_ids)
        sample = spots = sample._replace(groups=groups)
    return Evidence(
        maps=maps,
        reference=source.name,
        field=getattr(source, "field", None),
        classes=common.classes,
        unclassified=common.unclassified,
        positions=common.positions,
        kind=kind,
        unit_count=found.unit_count,
        units=sample,
        locations=Locations(spots, found.spot_ids, found.grids),
        mapped=_by_class(
            shared_areas(maps, job.stage(1, 1)), common.lookups[0], len(common.classes)
        ),
        overlaps=found.overlaps,
        features=features,
        unlabelled=int((~labelled).sum()),
        off_map=np.setdiff1d(np.flatnonzero(labelled), found.keys[0]),
        left_out=found.left_out,
        matches=common.union.matches,
        cautions=common.union.cautions,
    )


def _look_up(positions: dict[int, int], codes: np.ndarray) -> np.ndarray:
    known = sorted(positions)
    return np.array([positions[code] for code in known])[np.searchsorted(known, codes)]


def _by_class(areas: dict[int, tuple[int, float]], positions: dict[int, int], size: int) -> Tally:
    total = Tally.empty(size)
    for code, (pixels, hectares) in areas.items():
        total.pixels[positions[code]] += pixels
        total.hectares[positions[code]] += hectares
    return total
