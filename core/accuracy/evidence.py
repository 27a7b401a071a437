"""What one or more maps say where the reference has labels."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, LandClass, Legend, label_key
from ..raster.areas import Tally, central_hectares
from ..raster.bands import Band
from ..raster.class_map import NO_CODE, ClassMap, survey_map, with_nodata
from ..raster.grid import Grid
from ..raster.recoding import Recoding, classes_of
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import Footprints
from ..samples.feature_labels import FeatureLabels, LabelledFeatures
from ..samples.labelled_pixels import LeftOut
from ..samples.labels import Labels, LabelSource
from ..samples.raster_labels import LabelRaster, RasterLabels
from .agreement import error_matrix
from .classes import ClassUnion
from .overlay import Overlay, at_points, sampling_units, shared_areas, under_features
from .pairing import (
    LEFT_OUT,
    UNCLASSIFIED,
    PairedClass,
    Pairing,
    PairingProposal,
    propose_pairing,
    targets_of,
)
from .raster_overlay import under_raster
from .units import STRATUM_FIELD, SampleUnits


class Locations(NamedTuple):
    """Single pixels of the reference: every point, or a random sample of the pixels of areas."""

    units: SampleUnits
    ids: np.ndarray  # a row for each map: row * width + column on its entry in `grids`
    grids: list[Grid]


class MapStrata(NamedTuple):
    """The classes of the first map as strata. A class table may pair several with one class."""

    classes: tuple[LandClass, ...]
    paired: np.ndarray  # the position of each among the classes of the evidence
    mapped: Tally
    of_codes: dict[int, int]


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
    strata: MapStrata
    overlaps: list[int | None]  # reference pixels that each map was trained on, if it says
    features: Features | None
    unlabelled: int  # features that have no class
    off_map: np.ndarray  # labelled points that some map has no class for
    left_out: LeftOut  # labels that lie on no class
    matches: list[str]  # how classes were matched
    cautions: list[str]  # what to check about that
    pairing: list[PairedClass]  # empty without a class table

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


def gather_evidence(
    bands: Sequence[Band], source: LabelSource, job: Job, table: Recoding | None = None
) -> Evidence:
    grid = min((band.source.grid for band in bands), key=_pixel_area)
    source = _with_names(source, bands[0], table, job)
    whole: list[ClassMap] = []  # the maps with the classes that the table leaves out
    if table and any(row.target.is_nodata for row in table.rows):
        whole = [survey_map(band, job.stage(0, 0))[0] for band in bands]
        bands = [with_nodata(each.band, _left_out(each, table)) for each in whole]
    labels = None if isinstance(source, LabelRaster) else source.on(grid, job)
    if isinstance(labels, FeatureLabels) and labels.footprints.single_points:
        kind, (maps, found) = "point", at_points(bands, labels, job)
    else:
        maps = [survey_map(band, job.stage(0, 0.4))[0] for band in bands]
        labels = labels or _as_meant(source, maps[0], table).on(grid, job.stage(0.4, 0.5))
        rest = job.stage(0.5, 1)
        if isinstance(labels, RasterLabels):
            kind, found = "patch", under_raster(maps, labels, grid, rest)
        else:
            kind, found = "feature", under_features(maps, cast(FeatureLabels, labels), grid, rest)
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
    common = _CommonClasses(whole or maps, labels.legend, source.name, table, job)
    return _evidence(maps, common, source, labels, kind, found, job)


def proposed_pairing(band: Band, source: LabelledFeatures, job: Job) -> PairingProposal:
    """A class table for a user to confirm."""
    grid = band.source.grid
    labels = source.against(band, STRATUM_FIELD, job).on(grid, job)
    ids = labels.point_ids(grid) if labels.footprints.single_points else None
    class_map, codes = survey_map(band, job, ids)
    mapped = {each.code: label_key(each.name) for each in class_map.coded.classes}
    truths = list(map(label_key, labels.legend.names))
    points = zip(codes.tolist(), labels.classes.tolist())
    meetings = Counter((mapped[code], truths[at]) for code, at in points if code in mapped)
    return propose_pairing(class_map, labels.legend, meetings)


def _left_out(class_map: ClassMap, table: Recoding) -> list[int]:
    targets = targets_of(class_map, table)
    return [each.code for each, target in targets.items() if target and target.is_nodata]


def _unlabelled_on(labels: Labels, grid: Grid) -> bool:
    """Whether features without a label lie on the grid, which shows that the CRS is right."""
    if not isinstance(labels, FeatureLabels):
        return False
    blank = [at for at in labels.features.drawn if labels.classes[at] == NO_LABEL]
    return len(Footprints(labels.features, grid, blank).parts_in(grid.whole)) > 0


def _pixel_area(grid: Grid) -> float:
    hectares = central_hectares(grid)
    return float(f"{hectares:.3g}") if hectares > 0 else math.inf


def _with_names(source: LabelSource, band: Band, table: Recoding | None, job: Job) -> LabelSource:
    """The reference's codes may differ from the map's, which a field of their names would show."""
    if not isinstance(source, LabelledFeatures):
        return source
    source = source.against(band, STRATUM_FIELD, job)  # strata are the map's classes, not the truth
    paired = {target.key for target in table.targets} if table else set()
    return replace(source, map_labels=frozenset(paired).union(source.map_labels or ()))


def _as_meant(source: LabelSource, first: ClassMap, table: Recoding | None) -> LabelSource:
    """The map or the table decides whether 0 is a class in a reference raster."""
    if not isinstance(source, LabelRaster):
        return source
    source = source.against(first)
    codes = {each.code for each in table.targets if each.code is not None} if table else set()
    zero_share = 1 if 0 in codes else source.zero_share
    return replace(source, map_codes=source.map_codes | codes, zero_share=zero_share)


def _check_level(maps: list[ClassMap], union: ClassUnion, reference: Legend, name: str) -> None:
    """Where groups reuse their classes' codes, class 2 must not pass for group 2."""
    found, by_code = union.match(reference)
    unmatched = {code for at, code in enumerate(reference.codes) if by_code and at not in found}
    for each in maps:
        if codes := sorted(unmatched.intersection(each.record.get("grouped_codes", ()))):
            raise InputError(
                tr(
                    "'{}' has codes of classes ({}), but '{}' shows their groups, which reuse some "
                    "of the classes' codes. Choose a field with the groups, or with names.",
                    name,
                    listing(codes),
                    each.name,
                )
            )


class _CommonClasses:
    """The classes of all the maps and the reference, and the way to them from each one's own."""

    def __init__(
        self, maps: list[ClassMap], reference: Legend, name: str, table: Recoding | None, job: Job
    ) -> None:
        self.pairing: list[PairedClass] = []
        if table:
            table.check(maps, reference.classes, job)
            lookups, truth = self._pair(maps, Pairing(maps, reference, table), name, job)
        else:
            lookups, truth = self._match(maps, reference, name, job)
        legend, self._truth = self.union.legend, np.array(truth)
        self.lookups = [
            {code: legend.size if at == UNCLASSIFIED else at for code, at in lookup.items()}
            for lookup in lookups
        ]
        self.positions = [[own[c] for c in m.legend.codes] for m, own in zip(maps, self.lookups)]
        self.unclassified = any(UNCLASSIFIED in lookup.values() for lookup in lookups)
        self.classes = legend.classes
        if self.unclassified:
            self.classes += (legend.unclassified,)
        # Each stratum's class of the map and its paired position, and the stratum of each code.
        self._strata = [(each, at) for at, each in enumerate(self.classes)]
        self._stratum_of = self.lookups[0]
        if table:
            self._stratify(maps[0])

    def _match(
        self, maps: list[ClassMap], reference: Legend, name: str, job: Job
    ) -> tuple[list[dict[int, int]], list[int]]:
        self.union = union = ClassUnion(maps[0].coded, maps[0].name, maps[0].stored_names)
        positions = [union.first, *(union.add(m.coded, m.name, job) for m in maps[1:])]
        lookups = [
            dict.fromkeys(each.code_areas, UNCLASSIFIED) | dict(zip(each.coded.codes, own))
            for each, own in zip(maps, positions)
        ]
        _check_level(maps, union, reference, name)
        return lookups, union.add(reference, name, job)

    def _pair(
        self, maps: list[ClassMap], pairing: Pairing, name: str, job: Job
    ) -> tuple[list[dict[int, int]], list[int]]:
        self.union = ClassUnion(pairing.legend, maps[0].name, {})
        self.union.cautions += pairing.cautions(name)
        self.pairing = pairing.rows()
        for row in self.pairing:
            mapped = listing(dict.fromkeys(each for own in row.maps for each in own), 50)
            job.info(f"{mapped or '–'} → {row.name or tr('left out')}")
        return pairing.lookups, pairing.truth

    def _stratify(self, first: ClassMap) -> None:
        """By the map's own classes, which a stratified sample was drawn from."""
        strata: dict[tuple[object, int], int] = {}
        self._strata, self._stratum_of = [], {}
        for each in classes_of(first):
            if (at := self.lookups[0][each.code]) != LEFT_OUT:
                if (key := (label_key(each.name), at)) not in strata:
                    strata[key] = len(self._strata)
                    self._strata.append((each, at))
                self._stratum_of[each.code] = strata[key]

    def strata(self, areas: dict[int, tuple[int, float]]) -> MapStrata:
        classes, paired = zip(*self._strata)
        mapped = _by_class(areas, self._stratum_of, len(classes))
        return MapStrata(classes, np.array(paired), mapped, self._stratum_of)

    def units(self, keys: np.ndarray, pixels: np.ndarray, clustered: bool) -> SampleUnits:
        mapped = np.array(list(map(_look_up, self.lookups, keys[2:])))
        strata = _look_up(self._stratum_of, keys[2])
        return SampleUnits(mapped, self._truth[keys[1]], pixels, keys[0], clustered, strata=strata)

    def check(self, maps: list[ClassMap], sample: SampleUnits) -> None:
        for each, mapped in zip(maps, sample.mapped):
            counts = error_matrix(mapped, sample.reference, sample.pixels, len(self.classes))
            self.union.check_pairing(counts, each.name, int(sample.pixels.sum()))


def _evidence(
    maps: list[ClassMap],
    common: _CommonClasses,
    source: LabelSource,
    labels: Labels,
    kind: str,
    found: Overlay,
    job: Job,
) -> Evidence:
    areas = shared_areas(maps, job.stage(1, 1))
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
        mapped=_by_class(areas, common.lookups[0], len(common.classes)),
        strata=common.strata(areas),
        overlaps=found.overlaps,
        features=features,
        unlabelled=int((~labelled).sum()),
        off_map=np.setdiff1d(np.flatnonzero(labelled), found.keys[0]),
        left_out=found.left_out,
        matches=common.union.matches,
        cautions=common.union.cautions,
        pairing=common.pairing,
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
