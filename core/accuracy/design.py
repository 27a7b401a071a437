"""Choosing the design that the estimates assume, so that users need not know the terms."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..language import tr
from ..legend import clean_label, label_key
from ..vector.features import Features
from .evidence import Evidence
from .units import (
    DESIGN_FIELD,
    FRAME_FIELD,
    HECTARES_FIELD,
    SIZE_FIELD,
    STRATUM_FIELD,
    Design,
    Units,
)

AUTOMATIC, STRATIFIED, SIMPLE, COUNTS = DESIGNS = ("automatic", "stratified", "simple", "counts")

SHAPEFILE_NAME_LENGTH = 10
SAME_SIZE = 0.9  # a stratum is a class of the map if it has at least this share of its pixels

NO_PROBABILITY_SAMPLE = (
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
    if wanted == AUTOMATIC and features and _carries_design(features):
        return replace(_carried(evidence, features), carried=True)
    if wanted == SIMPLE and not units.clustered:
        return _simple_random(evidence, tr("The points were declared a simple random sample."))
    return _by_mapped_area(evidence, units)


def _plain_counts(units: Units) -> Design:
    statement = tr("Every point counts alike, as in a simple random sample of the map.")
    if units.clustered:
        statement = tr(
            "Every reference pixel counts alike. The intervals treat each polygon or patch as "
            "one cluster, because its pixels are not independent. {}",
            NO_PROBABILITY_SAMPLE,
        )
    strata = np.zeros(len(units.pixels), np.intp)
    return Design(
        tr("plain counts"), strata, np.ones(1), [tr("the reference")], statement=statement
    )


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
            NO_PROBABILITY_SAMPLE,
        )
    return Design(
        tr("weighted by mapped area"),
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
        statement += tr(
            " Each counts alike: some classes have too few points to be weighted by area."
        )
        plain = _plain_counts(evidence.units)
        sizes = design.sizes.sum(keepdims=True)
        return replace(
            plain,
            name=tr("simple random"),
            sizes=sizes,
            hectares=design.hectares,
            statement=statement,
        )
    statement += tr(
        " They are post-stratified by the classes of the map, with the variance for that."
    )
    return replace(
        design, name=tr("simple random, post-stratified"), post_stratified=True, statement=statement
    )


def _field(features: Features, name: str) -> list[Hashable] | None:
    spellings = (name, name[:SHAPEFILE_NAME_LENGTH])
    return next((features.column(f) for f in features.fields if f.lower() in spellings), None)


def _carries_design(features: Features) -> bool:
    return _field(features, STRATUM_FIELD) is not None and _field(features, SIZE_FIELD) is not None


def _carried(evidence: Evidence, features: Features) -> Design:
    labels = _field(features, STRATUM_FIELD) or []
    names = {label_key(label): str(clean_label(label)) for label in labels}
    numbers = {key: at for at, key in enumerate(names)}
    strata = np.array([numbers[label_key(label)] for label in labels])
    if None in names:
        ids = listing(
            row.id for row, label in zip(features.rows, labels) if label_key(label) is None
        )
        raise InputError(
            tr(
                "Points {} of '{}' have no stratum, so they are not part of its sample. Remove "
                "them, or choose a design yourself.",
                ids,
                features.name,
            )
        )
    pixels = _per_stratum(features, SIZE_FIELD, strata)
    hectares = _per_stratum(features, HECTARES_FIELD, strata)
    mapped, kind = (
        evidence.mapped[0],
        (_field(features, DESIGN_FIELD) or [tr("stratified random")])[0],
    )
    statement = tr("The points carry their design, {} sampling, and the estimates follow it.", kind)
    if kind == "systematic":
        statement += tr(
            " Its variance is taken as that of a simple random sample, which is usually larger."
        )
    if len(names) == 1 and SAME_SIZE < pixels[0] / mapped.pixels.sum() <= 1:
        return _simple_random(evidence, statement)
    if np.isnan(hectares).any() and abs(pixels.sum() / mapped.pixels.sum() - 1) < 1e-3:
        hectares = pixels * mapped.hectares.sum() / pixels.sum()  # the strata divide up this map
    design = Design(
        str(kind),
        strata=strata[evidence.units.unit],
        sizes=pixels if np.isnan(hectares).any() else hectares,
        stratum_names=list(names.values()),
        populations=pixels,
        off_map=np.bincount(strata[evidence.off_map], minlength=len(names)),
        hectares=not np.isnan(hectares).any(),
        statement=statement,
    )
    design = replace(design, classes=_classes_of_strata(design, pixels, evidence))
    design = _with_lost_strata(design, pixels, _per_stratum(features, FRAME_FIELD, strata)[0])
    return _scaled_to_map(design, float(mapped.hectares.sum()))


def _scaled_to_map(design: Design, hectares: float) -> Design:
    """On a map that is only part of what was sampled, its known area beats the points' estimate."""
    on_map = np.bincount(design.strata, minlength=len(design.sizes))
    points = np.maximum(on_map + design.off_map, 1)
    inside = 1 - design.off_map / points
    estimate = design.sizes @ inside
    error = (design.sizes**2 @ (inside * (1 - inside) / points)) ** 0.5
    if not (design.hectares and 0 < hectares <= estimate + 3 * error):
        return design  # the map reaches beyond the sample
    return replace(design, sizes=design.sizes * hectares / estimate)


def _per_stratum(features: Features, name: str, strata: np.ndarray) -> np.ndarray:
    """The one positive number that the points of each stratum have. Only the size is required."""
    column = [clean_label(value) for value in _field(features, name) or [None]]
    result = np.full(strata.max() + 1, np.nan)
    if name != SIZE_FIELD and all(value is None for value in column):
        return result
    try:
        result[strata] = values = np.array(column, float)
    except ValueError as error:
        raise InputError(
            tr("The field '{}' of '{}' must hold numbers: {}.", name, features.name, error)
        ) from error
    if (wrong := ~(values > 0) | ~np.isclose(result[strata], values, rtol=1e-6)).any():
        ids = listing(features.rows[at].id for at in np.flatnonzero(wrong).tolist())
        raise InputError(
            tr(
                "The field '{}' of '{}' must be one positive number in each stratum, but is not "
                "at points {}. If the layer joins two samples, assess each by itself.",
                name,
                features.name,
                ids,
            )
        )
    return result


def _classes_of_strata(design: Design, pixels: np.ndarray, evidence: Evidence) -> np.ndarray | None:
    """The class of each stratum, if the sample was stratified by this very map."""
    positions = {label_key(each.name): at for at, each in enumerate(evidence.classes)}
    classes = np.array([positions.get(label_key(name), -1) for name in design.stratum_names])
    mapped = evidence.mapped[0].pixels[classes]
    alike = (classes >= 0) & (SAME_SIZE * mapped <= pixels) & (pixels <= mapped)
    same = alike.all() and (classes[design.strata] == evidence.units.mapped[0]).all()
    return classes if same else None


def _with_lost_strata(design: Design, pixels: np.ndarray, frame: float) -> Design:
    """Strata whose points were all deleted or filtered out still belong to the map."""
    lost = frame - pixels.sum()
    if not lost > 0.5:
        return design
    return replace(
        design,
        sizes=np.append(design.sizes, lost * design.sizes.sum() / pixels.sum()),
        stratum_names=[*design.stratum_names, tr("strata with no point in the layer")],
        classes=None if design.classes is None else np.append(design.classes, -1),
        populations=np.append(pixels, lost),
        off_map=np.append(design.off_map, 0),
    )
