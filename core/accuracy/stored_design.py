"""The design that sample points carry in their fields, held against the map that they assess.

A sample speaks only for ground where it could have had a point. The rest of the map is `unseen`:
the estimates take it to be like its stratum, and the intervals allow for anything there.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError, listing
from ..language import tr
from ..legend import clean_label, label_key
from ..raster.vectors.features import Features
from ..samples.labelled_pixels import MUCH
from .evidence import Evidence
from .overlay import plots_of, shares_of
from .sampling import STRATIFIED, SYSTEMATIC
from .units import (
    AVOIDED_FIELD,
    DESIGN_FIELD,
    DRAWN_FIELD,
    FRAME_FIELD,
    HECTARES_FIELD,
    IN_CLASS_FIELD,
    SIZE_FIELD,
    STRATUM_FIELD,
    UNIT_FIELD,
    WEIGHT_FIELD,
    Design,
    design_column,
    design_field,
)

WEIGHTED = "weighted"  # the design of points that carry only weights
SAME_AREA = 0.001  # areas that differ by less than this share are one area, measured twice
ROUNDING = 0.02  # how far other programs' sizes may be off, being rounded or not true to the ground
PER_HECTARE = (1, 0.01, 10_000, 2.4711)  # hectares, square kilometres, square metres and acres
WHOLE_SPAN = 0.8  # points that span more of the map than this were drawn from all of it
MANY_SKIPPED = 0.25  # more points passed over than this share are not just the hard ones


@dataclass(frozen=True)
class _Strata:
    """What the fields say. Arrays have a value for each stratum, but for the first two."""

    of_points: np.ndarray
    weights: np.ndarray  # of each point; a sampling unit of its stratum weighs 1 on average
    names: list[str]
    sizes: np.ndarray  # with any ground that was avoided
    measured: bool  # whether the sizes are in the unit of the map's own
    avoided: np.ndarray  # a share of the size
    pixels: np.ndarray | None  # that could be drawn
    drawn: np.ndarray  # units; NaN if that is not recorded
    absent: float  # the size of the strata that have no point in the layer


@dataclass(frozen=True)
class _Counts:
    """Sampling units in each stratum."""

    used: np.ndarray
    off_map: np.ndarray
    kept: np.ndarray  # the share of those drawn that was neither deleted nor passed over
    deleted: int  # in all, but for those from the end of the list

    @property
    def reached(self) -> np.ndarray:
        return np.maximum((self.used + self.off_map) / self.kept, 1)

    @property
    def on_map(self) -> np.ndarray:
        """The share of the labelled units."""
        return 1 - self.off_map / np.maximum(self.used + self.off_map, 1e-9)


def stored_design(evidence: Evidence, features: Features) -> Design | None:
    """None if the points carry no design."""
    sized = bool(
        design_column(features, STRATUM_FIELD) and design_column(features, _size_field(features))
    )
    read = _sized_strata if sized else _weighted_strata
    if (strata := read(features, evidence)) is None:
        return None
    kind = str((design_column(features, DESIGN_FIELD) or [STRATIFIED])[0]) if sized else WEIGHTED
    counts, rows = _count(strata, evidence, features), evidence.units.unit
    design = Design(
        kind,
        strata=strata.of_points[rows],
        sizes=strata.sizes,
        stratum_names=strata.names,
        populations=strata.pixels,
        off_map=counts.off_map,
        weights=strata.weights[rows],
        statement=_statement(kind),
    )
    classes = _own_classes(design, evidence) if sized else None
    mapped = evidence.strata.mapped
    scaled = strata if strata.measured else _in_map_units(strata, counts, evidence)
    if classes is None:
        fits = scaled.measured
    else:  # sizes that are not this map's are those of a larger one, or else of a district
        same = abs(scaled.sizes - mapped.sizes[classes]).max() < ROUNDING * mapped.sizes.sum()
        fits = strata.measured or (scaled.measured and same) or evidence.span > WHOLE_SPAN
    if not fits:
        return _unmeasured(design, strata, counts)
    if classes is None:
        design = _by_own_strata(design, scaled, counts, evidence)
        if design_field(features, IN_CLASS_FIELD):
            design = replace(design, classes=nested_classes(design, evidence))
    else:
        design = _by_classes(design, strata, counts, classes, evidence)
    return _judged(replace(design, hectares=mapped.measured), strata, counts)


def _statement(kind: str) -> str:
    if kind == WEIGHTED:
        return tr("Each point stands for as much ground as its field '{}' says.", WEIGHT_FIELD)
    text = tr("The points carry their design, {} sampling, and the estimates follow it.", tr(kind))
    if kind == SYSTEMATIC:
        text += " " + tr(
            "Its variance is taken as that of a simple random sample, which is usually larger."
        )
    return text


# Reading the fields


def _size_field(features: Features) -> str:
    return SIZE_FIELD if design_column(features, SIZE_FIELD) else HECTARES_FIELD


def stated_sizes(features: Features, strata: np.ndarray) -> np.ndarray | None:
    """In any unit; None if the points do not carry them."""
    if not design_field(features, name := _size_field(features)):
        return None
    return _per_stratum(features, name, strata, required=True)


def _sized_strata(features: Features, evidence: Evidence) -> _Strata:
    (names, strata), mapped = named_strata(features), evidence.mapped
    sizes = _per_stratum(features, _size_field(features), strata, required=True)
    hectares = _per_stratum(features, HECTARES_FIELD, strata, required=False)
    frame, drawn, avoided, weight = (
        _largest(_numbers(features, name), strata)
        for name in (FRAME_FIELD, DRAWN_FIELD, AVOIDED_FIELD, WEIGHT_FIELD)
    )
    # Our own samples are in pixels, unless someone has converted them.
    implied = sizes / np.where(weight > 0, weight, np.nan)
    own = (
        frame[0] > 0
        and (sizes % 1 == 0).all()
        and not (abs(implied - implied.round()) > 1e-3).any()
    )
    if own:
        drawn = np.where(drawn > 0, drawn, implied.round())
    areas, measured = sizes * (mapped.sizes.sum() / mapped.pixels.sum() if own else 1), own
    if mapped.measured and not np.isnan(hectares).any():
        areas, measured = hectares, True
    avoided = np.nan_to_num(avoided) * own
    return _Strata(
        strata,
        _unit_weights(features, strata, evidence, own),
        names,
        sizes=areas * (1 + avoided / sizes),
        measured=bool(measured),
        avoided=avoided / (sizes + avoided),
        pixels=sizes if own or sizes.sum() >= mapped.pixels.sum() else None,
        drawn=drawn,
        absent=max(frame[0] / sizes.sum() - 1, 0) * areas.sum() if own else 0,
    )


def _weighted_strata(features: Features, evidence: Evidence) -> _Strata | None:
    """Without a stratum field, a few weights that each recur are those of a stratified draw."""
    weights = _numbers(features, WEIGHT_FIELD)
    if not (weights > 0).all() or (weights == 1).all():
        return None
    values, strata, counts = np.unique(weights, return_inverse=True, return_counts=True)
    names = [tr("the points of weight {:g}", value) for value in values]
    if design_column(features, STRATUM_FIELD):
        names, strata = named_strata(features)
    elif counts.min() < 2 or counts.mean() < 10:
        names, strata = [tr("the reference")], 0 * strata
    sizes, shares = np.bincount(strata, weights), _largest(weights, strata)
    weights = weights * (np.bincount(strata, shares_of(strata, plots_of(features))) / sizes)[strata]
    if len(names) > 1 and abs(shares.sum() - 1) < ROUNDING:  # papers' weights are strata's shares
        sizes = shares
    drawn = _largest(_numbers(features, DRAWN_FIELD), strata)
    return _Strata(strata, weights, names, sizes, False, 0 * sizes, None, drawn, 0)


def _unit_weights(
    features: Features, strata: np.ndarray, evidence: Evidence, own: bool
) -> np.ndarray:
    """The points of one sampling unit share its weight."""
    plots, units = plots_of(features), evidence.units
    if not own and units.groups is not None:
        # We draw no pixel twice, but other programs' points in one pixel are one plot
        plots[units.unit] = len(plots) + units.groups
    shares, stated = shares_of(strata, plots), _numbers(features, WEIGHT_FIELD)
    if not (stated > 0).all():
        return shares
    weights = shares * (stated / _largest(stated, strata)[strata])
    return weights * (np.bincount(strata, shares) / np.bincount(strata, weights))[strata]


def named_strata(features: Features, field: str = "") -> tuple[list[str], np.ndarray]:
    """The strata's names, and the position among them of each point's."""
    labels = features.column(field or design_field(features, STRATUM_FIELD))
    keys = list(map(label_key, labels))
    if strays := [row.id for row, key in zip(features.rows, keys) if key is None]:
        raise InputError(
            tr(
                "Points {} of '{}' have no stratum, so they are not part of its sample. Remove "
                "them, or choose a design yourself.",
                listing(strays),
                features.name,
            )
        )
    names = {key: str(clean_label(label)) for key, label in zip(keys, labels)}
    numbers = {key: at for at, key in enumerate(names)}
    return list(names.values()), np.array([numbers[key] for key in keys])


def _numbers(features: Features, name: str) -> np.ndarray:
    return numbers_in(features, design_field(features, name))


def numbers_in(features: Features, field: str) -> np.ndarray:
    """NaN where a point has none."""
    column: Sequence[Hashable] = features.column(field) if field else [None] * len(features.rows)
    known = {value: _number(value) for value in set(column)}
    return np.array([known[value] for value in column])


def _number(value: object) -> float:
    try:
        return float(str(value).strip(" %"))
    except ValueError:
        return np.nan


def _largest(values: np.ndarray, strata: np.ndarray) -> np.ndarray:
    result = np.full(strata.max() + 1, np.nan)
    np.fmax.at(result, strata, values)
    return result


def _per_stratum(features: Features, name: str, strata: np.ndarray, required: bool) -> np.ndarray:
    """The one positive number that the points of each stratum have."""
    result = _largest(values := _numbers(features, name), strata)
    wrong = ~(values > 0) | ~np.isclose(result[strata], values, rtol=1e-6, atol=0)
    if wrong.any() and (required or not np.isnan(values).all()):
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


def _count(strata: _Strata, evidence: Evidence, features: Features) -> _Counts:
    """The list is shuffled, so whatever is missing from its end is missing at random."""

    def units(rows: np.ndarray | slice) -> np.ndarray:
        return np.bincount(strata.of_points[rows], strata.weights[rows], len(strata.sizes))

    used, off_map = units(evidence.units.unit), units(evidence.off_map)
    present, order = units(slice(None)), _numbers(features, UNIT_FIELD)
    missing = np.where(strata.drawn > 0, np.maximum(strata.drawn - present, 0).round(), 0)
    skipped = 0 * present
    if (strata.drawn > 0).all() and (order > 0).all():
        gaps = order.max() - len(np.unique(order))
        missing *= np.clip(gaps / max(missing.sum(), 1), 0, 1)
        labelled = np.isin(np.arange(len(order)), [*evidence.units.unit, *evidence.off_map])
        last = _largest(order * labelled, strata.of_points)[strata.of_points]
        skipped = units(~labelled & (order < last))
        skipped *= skipped.sum() > MANY_SKIPPED * (skipped + used + off_map).sum()
    answered = np.maximum(used + off_map, 1e-9)
    kept = present / (present + missing) * answered / (answered + skipped)
    return _Counts(used, off_map, kept, round(missing.sum()))


# Holding them against the map


def classes_of_strata(design: Design, evidence: Evidence) -> np.ndarray:
    """The class of the map that each stratum is named after, or -1."""
    own = evidence.strata.classes
    positions: dict[object, int] = {each.code: at for at, each in enumerate(own)}
    positions |= {label_key(each.name): at for at, each in enumerate(own)}
    return np.array([positions.get(label_key(name), -1) for name in design.stratum_names])


def nested_classes(
    design: Design, evidence: Evidence, tolerance: float = SAME_AREA
) -> np.ndarray | None:
    """The class of each stratum, if its points have just one and the areas bear that out."""
    mapped, areas = evidence.units.mapped[0], evidence.mapped.sizes
    classes = np.full(len(design.sizes), len(areas))
    classes[design.strata] = mapped
    summed = np.bincount(classes, design.sizes, len(areas) + 1)[:-1]
    nested = (classes[design.strata] == mapped).all() and np.allclose(summed, areas, tolerance)
    return classes if nested else None


def _own_classes(design: Design, evidence: Evidence) -> np.ndarray | None:
    """The class of each stratum, if the sample was stratified by this map or one that holds it."""
    classes = classes_of_strata(design, evidence)
    distinct = len(set(classes[classes >= 0].tolist())) == (classes >= 0).sum()
    same = distinct and (classes[design.strata] == evidence.units.strata).all()
    return classes if same else None


def _by_classes(
    design: Design, strata: _Strata, counts: _Counts, classes: np.ndarray, evidence: Evidence
) -> Design:
    """The map knows its classes' areas, however it was clipped and whatever unit the fields use."""
    mapped = evidence.strata.mapped
    areas = np.where(classes >= 0, mapped.sizes[classes], 0)
    sizes = strata.sizes if strata.measured else np.maximum(areas, 1e-9)
    expected = np.minimum(areas / sizes, 1)
    found = counts.kept * (counts.on_map if strata.measured else 1)
    short = found < expected - 3 * np.sqrt(expected * (1 - expected) / counts.reached)
    covered = sizes * np.where(short, found, expected) * (1 - strata.avoided)
    seen, pixels = np.ones(len(mapped.sizes)), mapped.pixels.astype(float)
    seen[classes[areas > 0]] = covered[areas > 0] / areas[areas > 0]
    names = [
        each.name if at in classes else tr("{} with no point in the layer", each.name)
        for at, each in enumerate(evidence.strata.classes)
    ]
    return replace(
        design,
        strata=evidence.units.strata,
        sizes=mapped.sizes,
        stratum_names=names,
        classes=evidence.strata.paired,
        populations=pixels,
        off_map=0,
        unseen=np.where(seen < 1 - SAME_AREA, 1 - seen, 0),
    )


def _in_map_units(strata: _Strata, counts: _Counts, evidence: Evidence) -> _Strata:
    """Other programs' sizes stand for this map if they add up to its area in a usual unit, or to
    a whole, or if they weight the points to the shares of its classes."""
    mapped, total, on_map = evidence.mapped, strata.sizes.sum(), strata.sizes @ counts.on_map
    error = (strata.sizes**2 @ (counts.on_map * (1 - counts.on_map) / counts.reached)) ** 0.5
    areas = np.array([mapped.pixels.sum(), *np.multiply(PER_HECTARE, mapped.hectares.sum())])
    wholes = np.array([1, 100, len(strata.of_points)])  # shares, percent, or a mean weight of 1
    rows = evidence.units.unit
    weights = (strata.sizes / counts.reached)[strata.of_points[rows]] * strata.weights[rows]
    shares = np.bincount(evidence.units.mapped[0], weights / weights.sum(), len(mapped.sizes))
    if (
        (abs(on_map - areas) <= ROUNDING * areas + 3 * error).any()
        or (abs(total / wholes - 1) <= ROUNDING).any()
        or (
            np.ptp(weights) > ROUNDING * weights.max()
            and np.allclose(shares, mapped.shares, ROUNDING)
        )
    ):
        return replace(strata, sizes=strata.sizes * mapped.sizes.sum() / on_map, measured=True)
    return strata


def _by_own_strata(design: Design, strata: _Strata, counts: _Counts, evidence: Evidence) -> Design:
    """The points tell how much of each stratum is on the map, and the map what that adds up to."""
    sizes, area = strata.sizes, evidence.mapped.sizes.sum()
    found = sizes @ (counts.on_map * counts.kept)
    absent = float(np.clip(area - found, 0, strata.absent))
    area -= absent
    expected = min(area / sizes.sum(), 1)
    error = (expected * (1 - expected) * (sizes**2 @ (1 / counts.reached))) ** 0.5
    if found >= expected * sizes.sum() - 3 * error:  # any missing points were off the map
        off_map = counts.off_map + (counts.used + counts.off_map) * (1 / counts.kept - 1)
        on_map, seen = found, np.full(len(sizes), min(sizes.sum() / area, 1))
    else:
        off_map, on_map = counts.off_map, sizes @ counts.on_map
        seen = counts.kept * min(on_map / area, 1)
    seen = seen * (1 - strata.avoided)
    unseen = np.where(seen < 1 - SAME_AREA, 1 - seen, 0)
    design = replace(design, sizes=sizes * area / on_map, off_map=off_map, unseen=unseen)
    if absent <= 1e-9 * area:
        return design
    return replace(
        design,
        sizes=np.append(design.sizes, absent),
        stratum_names=[*design.stratum_names, tr("strata with no point in the layer")],
        populations=None if strata.pixels is None else np.append(strata.pixels, np.inf),
        off_map=np.append(off_map, 0),
        unseen=np.append(unseen, 0),
    )


def _unmeasured(design: Design, strata: _Strata, counts: _Counts) -> Design:
    caution = tr(
        "The sizes or weights that the points carry, which add up to {:,.6g}, do not fit this map "
        "in any usual unit. The accuracies describe whatever ground they stand for, and there are "
        "no adjusted hectares. Assess the map that they were drawn from, or set the sampling "
        "design (DESIGN).",
        strata.sizes.sum(),
    )
    doubtful = design.name == WEIGHTED  # such a field may as well hold confidence or kilograms
    design = replace(design, unseen=1 - counts.kept, sample_only=doubtful, cautions=(caution,))
    return _judged(design, strata, counts)


def _judged(design: Design, strata: _Strata, counts: _Counts) -> Design:
    """Say what is unseen. A sample that has lost many points no longer stands for the map."""
    shares = np.broadcast_to(design.unseen, design.sizes.shape)
    unseen = float(design.sizes @ shares / design.sizes.sum())
    if not unseen:
        return design
    text = tr(
        "No point stands for {:.1%} of the map, such as ground that the sample avoided or where "
        "points were passed over. The estimates take it to be like the rest of its stratum, and "
        "the intervals allow for anything there.",
        unseen,
    )
    if counts.deleted:
        lost = tr(
            "{:,} of the {:,.0f} points that were drawn are missing, as after a clip, a filter or "
            "a selection.",
            counts.deleted,
            np.nansum(strata.drawn),
        )
        sample_only = strata.sizes @ (1 - counts.kept) > MUCH * strata.sizes.sum()
        if sample_only:
            text = tr(
                "The figures describe the remaining points alone, and there are no adjusted "
                "areas. Assess with the whole layer, or clip the map as the sample was clipped. "
                "If points were removed at random, set the sampling design (DESIGN)."
            )
        if sample_only and strata.absent:
            share = strata.absent / (strata.absent + strata.sizes.sum())
            lost += " " + tr(
                "There are also strata with no point in the layer ({:.2%} of the area).", share
            )
        cautions = (*design.cautions, f"{lost} {text}")
        return replace(
            design, cautions=cautions, sample_only=design.sample_only or bool(sample_only)
        )
    if unseen > MUCH or shares.max() > 2 * MUCH:
        return replace(design, cautions=(*design.cautions, text))
    return replace(design, statement=f"{design.statement} {text}")
