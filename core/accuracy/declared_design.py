"""The design of a sample from another tool, as users declare it: strata, weights and plots."""

from __future__ import annotations

from dataclasses import replace
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ..distributions import USUAL_LEVEL
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import label_key
from ..raster.bands import Band
from ..raster.class_map import survey_map
from ..raster.vectors.features import Features
from . import sampling
from .evidence import Evidence
from .frame import Frame
from .splits import ByRaster
from .stored_design import (
    ROUNDING,
    WEIGHTED,
    classes_of_strata,
    named_strata,
    nested_classes,
    numbers_in,
    stated_sizes,
)
from .units import (
    AUTOMATIC,
    COUNTS,
    DRAWN_FIELD,
    SIMPLE,
    STRATIFIED,
    STRATUM_FIELD,
    WEIGHT_FIELD,
    Design,
    design_field,
)

MISMATCH = 0.25  # rounding and a few lost points move a sum of weights less than this


class Declaration(NamedTuple):
    """What users say of their sample, and the level of the intervals that they want."""

    design: str = AUTOMATIC
    stratum_field: str = ""
    weight_field: str = ""
    cluster_field: str = ""
    strata: Band | None = None  # a raster
    level: float = USUAL_LEVEL


def declared_design(
    evidence: Evidence, said: Declaration, job: Job
) -> tuple[Design, np.ndarray] | None:
    """The design and each row's cluster. None if the points' own fields say all of this."""
    if not (said.stratum_field or said.weight_field or said.cluster_field or said.strata):
        return None
    if evidence.kind != "point" or not (features := evidence.features):
        raise InputError(tr("Strata, weights and plots can be declared for points only."))
    names = said.stratum_field, said.weight_field, said.cluster_field
    stratum, weight, cluster = (name and features.field_named(name) for name in names)
    if said.design in (COUNTS, SIMPLE) and (stratum or weight or said.strata):
        raise InputError(
            tr("The design '{}' has no strata or weights. Leave DESIGN automatic.", said.design)
        )
    if said.design == AUTOMATIC and not said.strata:  # fields of the usual names fill in the rest
        own = design_field(features, STRATUM_FIELD), design_field(features, WEIGHT_FIELD)
        stratum, weight = stratum or own[0], weight or own[1]
        if (stratum, weight) == own and not cluster and design_field(features, DRAWN_FIELD):
            return None
    sample, raster = _Sample(evidence, features, cluster), said.strata and said.strata.source.name
    told = [
        (stratum, tr("The strata are those of the field '{}'.", stratum)),
        (raster, tr("The strata are measured on '{}'.", raster)),
        (weight, tr("Each point stands for as much ground as its field '{}' says.", weight)),
        (cluster, tr("Points with the same '{}' are one plot.", cluster)),
    ]
    statement = " ".join(text for given, text in told if given)
    design = sample.design(said, stratum, weight, job)
    return replace(design, statement=statement, declared=True), sample.plots[sample.rows]


class _Sample:
    """Arrays have a value for every point of the layer, and `rows` are those that are assessed."""

    def __init__(self, evidence: Evidence, features: Features, cluster: str) -> None:
        self._evidence, self._features, self.rows = evidence, features, evidence.units.unit
        if cluster:
            keys = list(map(label_key, features.column(cluster)))
            self._refuse(
                np.array([key is None for key in keys]), tr("They have no value in '{}'.", cluster)
            )
            numbers: dict[object, int] = {}
            self.plots = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        else:  # points of one pixel or one `unit` still belong together
            self.plots = np.arange(len(features.rows))
            self.plots[self.rows] = len(self.plots) + np.asarray(evidence.units.groups)
        self._has_plots = bool(cluster)

    def design(self, said: Declaration, stratum: str, weight: str, job: Job) -> Design:
        evidence, count = self._evidence, len(self.plots)
        names, strata = [tr("the reference")], np.zeros(count, np.intp)
        if stratum:
            names, strata = named_strata(self._features, stratum)
        weights = numbers_in(self._features, weight) if weight else np.ones(count)
        usable = np.isfinite(weights) & (weights > 0)
        self._refuse(~usable, tr("Their '{}' is not a number above 0.", weight))
        design = Design(
            sampling.STRATIFIED if stratum else WEIGHTED if weight else sampling.SIMPLE,
            strata[self.rows],
            evidence.mapped.sizes.sum(keepdims=True),
            names,
            hectares=evidence.mapped.measured,
            is_stored=True,
        )
        if said.strata:
            design = self._on_raster(design, said.strata, stratum, job)
        elif stratum or (weight and said.design != STRATIFIED):
            self._check_plots(strata, slice(None))
            return self._by_fields(design, strata, weights, stratum, weight)
        elif said.design == STRATIFIED:
            design = self._by_classes(design)
        elif said.design != SIMPLE:
            design = replace(
                design, name="plain counts", sample_only=True, hectares=False, is_stored=False
            )
        self._check_plots(design.strata, self.rows)
        return replace(design, weights=weights[self.rows])

    def _by_classes(self, design: Design) -> Design:
        own = self._evidence.strata
        return replace(
            design,
            name=sampling.STRATIFIED,
            strata=self._evidence.units.strata,
            sizes=own.mapped.sizes,
            stratum_names=[each.name for each in own.classes],
            classes=own.paired,
        )

    def _by_fields(
        self, design: Design, strata: np.ndarray, weights: np.ndarray, stratum: str, weight: str
    ) -> Design:
        """Sizes are stated, or are sums of weights, or else are those of the map's classes."""
        sizes = stated_sizes(self._features, strata) if stratum else None
        if sizes is None and not weight:
            self._check_classes(design, stratum)
            return self._by_classes(design)
        summed = np.bincount(strata, weights)
        means = summed / np.bincount(strata)
        if weight and len(means) > 1 and np.allclose(weights, means[strata]):
            if sizes is not None:
                self._check_weights(sizes, summed, means, strata, weight)
            elif abs(means.sum() - 1) < ROUNDING:
                sizes = means  # papers' weights are the strata's shares
        design = replace(
            design, sizes=summed if sizes is None else sizes, estimated_sizes=sizes is None
        )
        design = self._on_map(design, strata, weights / means[strata])
        return replace(design, classes=nested_classes(design, self._evidence, ROUNDING))

    def _on_map(self, design: Design, strata: np.ndarray, weights: np.ndarray) -> Design:
        """Scaled so that the points on the map stand for its area. Plots that lie wholly off it
        stay in their strata, where each weighs 1."""
        size, off = len(design.sizes), self._evidence.off_map
        outside = off[~np.isin(self.plots[off], self.plots[self.rows])]
        off_map = np.bincount(
            strata[outside[np.unique(self.plots[outside], return_index=True)[1]]], minlength=size
        )
        on, beyond, cut = (
            np.bincount(strata[at], weights[at], size) for at in (self.rows, outside, off)
        )
        labelled = np.maximum(on + cut, 1e-300)
        kept, on_map = (np.where(on + cut > 0, each / labelled, 1) for each in (on + beyond, on))
        scales = np.where(off_map > 0, off_map / np.maximum(beyond, 1e-300), 1)
        return replace(
            design,
            sizes=design.sizes * kept * self._evidence.mapped.sizes.sum() / (design.sizes @ on_map),
            weights=(weights * scales[strata])[self.rows],
            off_map=off_map,
        )

    def _on_raster(self, design: Design, band: Band, stratum: str, job: Job) -> Design:
        first, *others = self._evidence.maps
        split = ByRaster(survey_map(band, job)[0], first, [each.band for each in others], job)
        frame = Frame(first, None, 0, job, [split])
        strata = frame.strata_at(self._evidence.locations.ids[0], job) % len(split.parts)
        sizes = frame.sizes.sizes.reshape(frame.shape).sum(axis=0)[:-1]
        name = band.source.name
        self._refuse(strata >= len(sizes) - 1, tr("They lie on nodata of '{}'.", name), self.rows)
        if stratum:
            strays = _odd_ones(design.strata, strata) | _odd_ones(strata, design.strata)
            self._refuse(
                strays, tr("Their '{}' is not their stratum in '{}'.", stratum, name), self.rows
            )
        names = [*split.parts[:-2], tr("the nodata of '{}'", name)]
        design = replace(
            design, name=sampling.STRATIFIED, strata=strata, sizes=sizes, stratum_names=names
        )
        return replace(design, classes=nested_classes(design, self._evidence))

    def _check_classes(self, design: Design, stratum: str) -> None:
        classes, evidence = classes_of_strata(design, self._evidence), self._evidence
        if (classes < 0).any():
            raise InputError(
                tr(
                    "The strata in '{}' are not the classes of the map, so their sizes are not "
                    "known. Give a weight field, a raster of the strata, or a field "
                    "'stratum_size'.",
                    stratum,
                )
            )
        why = tr(
            "Their '{}' is not their class in the map. If the strata come from another map, give "
            "that as the raster of the strata.",
            stratum,
        )
        self._refuse(classes[design.strata] != evidence.units.strata, why, self.rows)

    def _check_weights(
        self,
        sizes: np.ndarray,
        summed: np.ndarray,
        means: np.ndarray,
        strata: np.ndarray,
        weight: str,
    ) -> None:
        """Weights follow from the sizes, as the ground of one point or as the stratum's share."""
        ratios = [each / sizes for each in (summed, means)]
        off = [abs(each / np.median(each[strata]) - 1) > MISMATCH for each in ratios]
        if off[1].any():
            self._refuse(
                off[0][strata], tr("Their '{}' does not fit the size of their stratum.", weight)
            )

    def _check_plots(self, strata: np.ndarray, rows: np.ndarray | slice) -> None:
        if self._has_plots:
            why = tr(
                "The rest of their plot is in another stratum. A plot is drawn whole, in one "
                "stratum, and needs a number that no other plot has."
            )
            self._refuse(_odd_ones(self.plots[rows], strata), why, rows)

    def _refuse(self, wrong: np.ndarray, why: str, rows: np.ndarray | slice = slice(None)) -> None:
        if wrong.any():
            features = self._features
            places = np.arange(len(features.rows))[rows][wrong].tolist()
            ids = listing((features.rows[at].id for at in places), 20)
            raise InputError(
                tr("Points {} of '{}' contradict the declared design. {}", ids, features.name, why)
            )


def _odd_ones(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where a value is not the commonest of its group."""
    span = values.max() + 1
    pairs, counts = np.unique(groups * span + values, return_counts=True)
    commonest = dict(map(divmod, pairs[np.argsort(counts, kind="stable")].tolist(), repeat(span)))
    return values != [commonest[group] for group in groups.tolist()]
