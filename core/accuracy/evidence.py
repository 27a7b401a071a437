"""What one or more maps say where the reference has labels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, LandClass
from ..raster.areas import Tally, pixel_hectares
from ..raster.bands import Band
from ..raster.class_map import NO_CODE, ClassMap, survey_map
from ..raster.class_table import read_styles
from ..raster.grid import Grid
from ..raster.stack import align
from ..training.feature_labels import FeatureLabels, LabelledFeatures
from ..training.labelled_pixels import labelled_pixels
from ..training.labels import Labels, LabelSource
from ..training.raster_labels import LabelRaster
from ..training.sites import Sites
from ..vector.features import Features
from .agreement import error_matrix
from .classes import ClassUnion
from .clusters import Counts, PatchCounts, Spots
from .units import STRATUM_FIELD, Units

STRIP_PIXELS = 2**19


class Locations(NamedTuple):
    """Single pixels of the reference: every point, or a random sample of the pixels of areas."""

    units: Units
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
    units: Units
    locations: Locations
    mapped: list[Tally]  # by class, for each map
    overlaps: list[int | None]  # reference pixels that each map was trained on, if it says
    features: Features | None
    unlabelled: int  # features that have no class
    off_map: np.ndarray  # labelled points that some map has no class for
    matches: list[str]  # how classes were matched
    cautions: list[str]  # what to check about that

    def feature_ids(self, mapped: int, truth: int) -> list[int]:
        """The reference features that count in one cell of the first map's error matrix."""
        units, rows = self.units, self.features.rows if self.features else ()
        found = units.unit[(units.mapped[0] == mapped) & (units.reference == truth)]
        return [rows[at].id for at in np.unique(found).tolist()] if rows else []


class _Found(NamedTuple):
    """Keys are the unit, the reference's class and each map's code, in a row each."""

    keys: np.ndarray
    pixels: np.ndarray
    unit_count: int
    spots: np.ndarray
    spot_ids: np.ndarray
    grids: list[Grid]
    overlaps: list[int | None]


def gather_evidence(bands: Sequence[Band], source: LabelSource, job: Job) -> Evidence:
    grid = min((band.source.grid for band in bands), key=_pixel_area)
    source = _with_names(source, bands[0], job)
    labels = None if isinstance(source, LabelRaster) else source.on(grid, job)
    if isinstance(labels, FeatureLabels) and labels.footprints.single_points:
        kind, (maps, found) = "point", _at_points(bands, labels, job)
    else:
        maps = [survey_map(band, job.stage(0, 0.4))[0] for band in bands]
        labels = labels or _as_meant(source, maps[0]).on(grid, job.stage(0.4, 0.5))
        kind = "feature" if isinstance(labels, FeatureLabels) else "patch"
        found = _under_areas(maps, labels, grid, job.stage(0.5, 1))
    if not found.unit_count:
        raise InputError(
            tr(
                "No label of '{}' lies on a classified pixel of '{}'. Check that they cover the "
                "same place and that each has the right CRS.",
                source.name,
                maps[0].name,
            )
        )
    return _with_common_classes(maps, source, labels, kind, found, job)


def _pixel_area(grid: Grid) -> float:
    hectares = float(
        pixel_hectares(grid, np.array([grid.width / 2]), np.array([grid.height / 2]))[0]
    )
    return float(f"{hectares:.3g}") if hectares > 0 else math.inf


def _with_names(source: LabelSource, band: Band, job: Job) -> LabelSource:
    """The reference's codes may differ from the map's, which a field of their names would show."""
    if not isinstance(source, LabelledFeatures):
        return source
    names = [style.name for style in read_styles(band).values()]
    # Strata are the map's classes, not the truth.
    return source.named_like(names, STRATUM_FIELD, job)


def _as_meant(source: LabelSource, first: ClassMap) -> LabelSource:
    """A map's class 0 is one in a reference raster too. If it is unnamed, it may be a mere border,
    so it only explains about as many zeros as it has itself."""
    zero = next((each for each in first.legend.classes if each.code == 0), None)
    if zero is None or not isinstance(source, LabelRaster):
        return source
    if first.record or zero.name != "0":
        return replace(source, zero_share=1)
    return replace(source, zero_share=first.areas[0][0] / first.pixels)


def _at_points(
    bands: Sequence[Band], labels: FeatureLabels, job: Job
) -> tuple[list[ClassMap], _Found]:
    grids = [band.source.grid for band in bands]
    ids = np.array([labels.point_ids(grid) for grid in grids])
    stages = [job.part(at, len(bands)) for at in range(len(bands))]
    maps, codes = zip(*map(survey_map, bands, stages, ids))
    used = (np.array(codes) != NO_CODE).all(axis=0)
    labels.report_unused((ids >= 0).all(axis=0), used, job)
    keys = np.vstack([np.arange(len(used)), labels.classes, codes])[:, used]
    overlaps = [
        int(sites.contain(own[used]).sum()) if sites else None
        for sites, own in zip(map(_training_sites, maps, grids), ids)
    ]
    count = int(used.sum())
    return list(maps), _Found(
        keys, np.ones(count, np.int64), count, keys, ids[:, used], grids, overlaps
    )


def _under_areas(maps: list[ClassMap], labels: Labels, grid: Grid, job: Job) -> _Found:
    stack = align([each.band for each in maps], grid, job, categorical=True)
    sites = [_training_sites(each, grid) for each in maps]
    overlaps: list[int | None] = [0 if each else None for each in sites]
    counts, patches = Counts(len(maps) + 2), PatchCounts(len(maps) + 2, grid.width)
    spots = Spots(len(maps) + 3)
    strips = None if labels.feature_count else (grid.width, max(1, STRIP_PIXELS // grid.width))
    with labelled_pixels(stack, labels, job, strips) as lots:
        for lot in (lot for lot in lots if len(lot.ids)):
            keys = np.vstack([lot.classes, lot.values.astype(np.int64)])
            if lot.features is None:
                patches.add(lot.ids, keys)
            else:
                counts.add(np.vstack([lot.features, keys]))
            spots.add(np.vstack([lot.ids, lot.ids if lot.features is None else lot.features, keys]))
            overlaps = [
                int(s.contain(lot.ids).sum()) + (n or 0) if s else None
                for s, n in zip(sites, overlaps)
            ]
    counts = counts if labels.feature_count else patches.finish()
    units = patches.patches or len(set(counts.keys[0].tolist()))
    ids = np.tile(spots.columns[0], (len(maps), 1))
    return _Found(
        counts.keys, counts.pixels, units, spots.columns[1:], ids, [grid] * len(maps), overlaps
    )


def _training_sites(each: ClassMap, grid: Grid) -> Sites | None:
    record = each.record.get("training_sites")
    return Sites(record, grid) if record else None


def _with_common_classes(
    maps: list[ClassMap], source: LabelSource, labels: Labels, kind: str, found: _Found, job: Job
) -> Evidence:
    union = ClassUnion(maps[0].legend, maps[0].name, maps[0].stored_names)
    positions = [union.first]
    positions += [union.add(each.legend, each.name, job) for each in maps[1:]]
    truth = np.array(union.add(labels.legend, source.name, job))
    unclassified = any(code in each.areas for each in maps for code in each.unclassified)
    classes = (*union.legend.classes, *[union.legend.unclassified] * unclassified)
    lookups = [
        dict(zip(each.legend.codes, own)) | dict.fromkeys(each.unclassified, union.legend.size)
        for each, own in zip(maps, positions)
    ]

    def units(keys: np.ndarray, pixels: np.ndarray) -> Units:
        mapped = np.array([_look_up(lookup, codes) for lookup, codes in zip(lookups, keys[2:])])
        return Units(mapped, truth[keys[1]], pixels, keys[0], kind != "point")

    sample = units(found.keys, found.pixels)
    for each, mapped in zip(maps, sample.mapped):
        counts = error_matrix(mapped, sample.reference, sample.pixels, len(classes))
        union.check_pairing(counts, each.name, int(sample.pixels.sum()))
    spots = units(found.spots, np.ones(found.spots.shape[1], np.int64))
    features, labelled = None, np.zeros(0, bool)
    if isinstance(labels, FeatureLabels):
        features, labelled = labels.features, labels.classes != NO_LABEL
    return Evidence(
        maps=maps,
        reference=source.name,
        field=getattr(source, "field", None),
        classes=classes,
        unclassified=unclassified,
        positions=positions,
        kind=kind,
        unit_count=found.unit_count,
        units=sample,
        locations=Locations(spots, found.spot_ids, found.grids),
        mapped=[_by_class(each, lookup, len(classes)) for each, lookup in zip(maps, lookups)],
        overlaps=found.overlaps,
        features=features,
        unlabelled=int((~labelled).sum()),
        off_map=np.setdiff1d(np.flatnonzero(labelled), found.keys[0]),
        matches=union.matches,
        cautions=union.cautions,
    )


def _look_up(positions: dict[int, int], codes: np.ndarray) -> np.ndarray:
    known = sorted(positions)
    return np.array([positions[code] for code in known])[np.searchsorted(known, codes)]


def _by_class(each: ClassMap, positions: dict[int, int], size: int) -> Tally:
    total = Tally.empty(size)
    for code, (pixels, hectares) in each.areas.items():
        total.pixels[positions[code]] += pixels
        total.hectares[positions[code]] += hectares
    return total
