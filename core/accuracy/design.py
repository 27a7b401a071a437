"""Choosing the design that the estimates assume, so that users need not know the terms."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..language import later, tr
from .carried import carried_design, carries_design, is_whole_map
from .evidence import Evidence
from .units import Design, Units

AUTOMATIC, STRATIFIED, SIMPLE, COUNTS = DESIGNS = ("automatic", "stratified", "simple", "counts")


NO_PROBABILITY_SAMPLE = later(
    "Polygons and label rasters are no probability sample: the figures describe the reference "
    "pixels, and may flatter the map as a whole."
)


def choose_design(evidence: Evidence, units: Units, wanted: str) -> Design:
    """`units` are those of the evidence, or a sample of them."""
    if wanted not in DESIGNS:
        raise InputError(tr("There is no design '{}'. Choose from: {}.", wanted, listing(DESIGNS)))
    if wanted == COUNTS or (wanted == AUTOMATIC and units.clustered):
        return _plain_counts(units)
    features = evidence.features
    if wanted == AUTOMATIC and features and carries_design(features):
        design = carried_design(evidence, features)
        if is_whole_map(design, evidence):
            design = _simple_random(evidence, design.statement)
        return replace(design, carried=True)
    if wanted == SIMPLE and not units.clustered:
        return _simple_random(evidence, tr("The points were declared a simple random sample."))
    return _by_mapped_area(evidence, units)


def _plain_counts(units: Units) -> Design:
    statement = tr("Every point counts alike, as in a simple random sample of the map.")
    if units.clustered:
        statement = tr(
            "Every reference pixel counts alike. The intervals treat each polygon or patch as "
            "one cluster, because its pixels are not independent. {}",
            tr(NO_PROBABILITY_SAMPLE),
        )
    strata = np.zeros(len(units.pixels), np.intp)
    return Design("plain counts", strata, np.ones(1), [tr("the reference")], statement=statement)


def _by_mapped_area(evidence: Evidence, units: Units) -> Design:
    mapped = evidence.mapped[0]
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
        hectares=mapped.measured,
        statement=statement,
    )


def _simple_random(evidence: Evidence, statement: str) -> Design:
    """The map's classes sharpen the estimates, if each has the points to give a variance."""
    design = _by_mapped_area(evidence, evidence.units)
    points = np.bincount(design.strata, minlength=len(design.sizes))
    if (points[design.sizes > 0] < 2).any():
        statement += " " + tr(
            "Each counts alike: some classes have too few points to be weighted by area."
        )
        plain = _plain_counts(evidence.units)
        sizes = design.sizes.sum(keepdims=True)
        return replace(
            plain,
            name="simple random",
            sizes=sizes,
            hectares=design.hectares,
            statement=statement,
        )
    statement += " " + tr(
        "They are post-stratified by the classes of the map, with the variance for that."
    )
    return replace(
        design, name="simple random, post-stratified", post_stratified=True, statement=statement
    )
