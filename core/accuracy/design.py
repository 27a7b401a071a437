"""Choosing the design that the estimates assume, so that users need not know the terms."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..language import later, tr
from .estimator import Estimator
from .evidence import Evidence
from .overlay import shares_of
from .stored_design import WEIGHTED, stored_design
from .units import AUTOMATIC, COUNTS, DESIGNS, SIMPLE, Design, SampleUnits

NO_PROBABILITY_SAMPLE = later(
    "Polygons and label rasters are no probability sample: the figures describe the reference "
    "pixels, and may flatter the map as a whole."
)
NO_DESIGN = later(
    "The points carry no sampling design, so the figures describe these points alone and "
    "there are no adjusted areas. If they were placed at random, set the sampling design "
    "(DESIGN) to 'simple', or to 'stratified' if that was done within each class of the "
    "map. If they were picked by hand, draw a random sample."
)


def choose_design(evidence: Evidence, units: SampleUnits, wanted: str) -> Design:
    """`units` are those of the evidence, or a sample of them."""
    if wanted not in DESIGNS:
        raise InputError(tr("There is no design '{}'. Choose from: {}.", wanted, listing(DESIGNS)))
    if wanted == COUNTS or (wanted == AUTOMATIC and units.clustered):
        return plain_counts(units)
    if wanted == AUTOMATIC:
        return _as_stored(evidence)
    if wanted == SIMPLE and not units.clustered:
        return _simple_random(evidence, tr("The points were declared a simple random sample."))
    design = _by_mapped_area(evidence, units)
    if units.clustered:
        return design
    strata = evidence.strata  # points were drawn from the map's own classes, not the paired ones
    names = [each.name for each in strata.classes]
    return replace(
        design,
        strata=units.strata,
        sizes=strata.mapped.sizes,
        stratum_names=names,
        classes=strata.paired,
    )


def _as_stored(evidence: Evidence) -> Design:
    """Points that say nothing of how they were placed may have been picked by hand."""
    design = stored_design(evidence, evidence.features) if evidence.features else None
    if design is None:
        return replace(plain_counts(evidence.units), cautions=(tr(NO_DESIGN),))
    if design.sample_only:
        if design.name == WEIGHTED:
            return design
        return replace(plain_counts(evidence.units), cautions=design.cautions)
    if len(design.sizes) == 1 and design.hectares and design.name != WEIGHTED:
        simple = _simple_random(evidence, design.statement)
        design = replace(simple, unseen=float(np.max(design.unseen)), cautions=design.cautions)
    return within_span(replace(design, is_stored=True), evidence)


def within_span(design: Design, evidence: Evidence) -> Design:
    """A clip shows in where the points lie, even if they do not record how many were drawn."""
    estimator, span = Estimator(evidence.units, design), evidence.span
    weights, unseen = estimator.weights, (design.unseen * design.sizes).sum() / design.sizes.sum()
    points = weights.sum() ** 2 / (weights @ weights) * estimator.clusters / len(weights)
    # Chance leaves about four points' share outside their rectangle, and a lattice its outer rows.
    if not design.hectares or points * (1 - span - unseen) <= span * (20 + 4 * points**0.5):
        return design
    caution = tr(
        "No point lies in {:.0%} of the map, as after a clip. The estimates take that part to be "
        "like the rest, and the intervals allow for anything there. Clip the map to match.",
        1 - span,
    )
    return replace(
        design, unseen=np.maximum(design.unseen, 1 - span), cautions=(*design.cautions, caution)
    )


def plain_counts(units: SampleUnits) -> Design:
    statement = tr("Every point counts alike, and the figures describe the points, not the map.")
    if units.clustered:
        statement = tr(
            "Every reference pixel counts alike. The intervals treat each polygon or patch as "
            "one cluster, because its pixels are not independent. {}",
            tr(NO_PROBABILITY_SAMPLE),
        )
    strata = np.zeros(len(units.pixels), np.intp)
    return Design(
        "plain counts",
        strata,
        np.ones(1),
        [tr("the reference")],
        sample_only=True,
        statement=statement,
    )


def _by_mapped_area(evidence: Evidence, units: SampleUnits) -> Design:
    mapped = evidence.mapped
    statement = tr(
        "Each point is weighted by the area of its class in '{}'. This is right if the points "
        "were placed at random, over the whole map or within each of its classes.",
        evidence.maps[0].name,
    )
    if units.clustered:
        statement = tr(
            "Reference pixels are weighted by the area of their class in '{}', with each polygon "
            "or patch as one cluster. {}",
            evidence.maps[0].name,
            tr(NO_PROBABILITY_SAMPLE),
        )
    return Design(
        "weighted by mapped area",
        strata=units.mapped[0],
        sizes=mapped.sizes,
        stratum_names=[each.name for each in evidence.classes],
        classes=np.arange(len(evidence.classes)),
        weights=1.0 if units.clustered else shares_of(*evidence.locations.ids),
        hectares=mapped.measured,
        statement=statement,
    )


def _simple_random(evidence: Evidence, statement: str) -> Design:
    """The map's classes sharpen the estimates, if each has the points to give a variance."""
    design = _by_mapped_area(evidence, evidence.units)
    points = Estimator(evidence.units, design).points
    if (points[design.sizes > 0] < 2).any():
        statement += " " + tr(
            "Each counts alike: some classes have too few points to be weighted by area."
        )
        plain = plain_counts(evidence.units)
        sizes = design.sizes.sum(keepdims=True)
        return replace(
            plain,
            name="simple random",
            sizes=sizes,
            weights=design.weights,
            hectares=design.hectares,
            sample_only=False,
            statement=statement,
        )
    statement += " " + tr("Each is weighted by the area of its class in the map (post-stratified).")
    return replace(
        design, name="simple random, post-stratified", post_stratified=True, statement=statement
    )
