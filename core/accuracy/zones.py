"""Areas and accuracies in each zone from one sample, by domain estimation (Cochran 1977, 5A.14)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import LandClass
from ..raster.class_map import positions_of
from ..raster.zoning import Zoning
from .accuracy import class_proportions, overall_proportion
from .estimator import NAN, Domain, Estimator, Figure, Outcomes
from .evidence import Evidence
from .score import HIDING_PLACES

BATCH_CELLS = 20_000  # proportions times strata, whose intervals are found together


class ZoneClass(NamedTuple):
    code: int
    name: str
    mapped_hectares: float
    hectares: Figure
    share: Figure  # of the zone
    users: Figure
    producers: Figure


@dataclass(frozen=True)
class ZoneAccuracy:
    name: str | int | float
    points: int
    mapped_hectares: float
    overall: Figure
    classes: list[ZoneClass]


def assess_zones(
    evidence: Evidence, estimator: Estimator, zoning: Zoning, job: Job
) -> list[ZoneAccuracy]:
    if evidence.kind != "point":
        raise InputError(tr("Figures for zones need reference points, not polygons or a raster."))
    first, size = evidence.maps[0], len(evidence.classes)
    # From the map's own classes, and then its unclassified pixels, to those of the evidence.
    paired, stratum_of = np.full(first.legend.size + 1, size - 1), evidence.strata.of_codes
    for code, at in positions_of(first).items():
        paired[at] = evidence.strata.paired[stratum_of[code]]
    found = zoning.measure(first, len(paired), job.stage(0, 0.5))
    members = dict(zip(zoning.names, zoning.members(evidence.locations.ids[0], job)))
    zones = [(name, members[name], np.bincount(paired, own.sizes, size)) for name, own in found]
    return estimate_zones(
        estimator,
        zones,
        evidence.classes[: size - evidence.unclassified],
        evidence.mapped.measured,
        job.stage(0.5, 1),
    )


def estimate_zones(
    estimator: Estimator,
    zones: Sequence[tuple[str | int | float, np.ndarray, np.ndarray]],
    classes: Sequence[LandClass],
    measured: bool,
    job: Job,
) -> list[ZoneAccuracy]:
    """Each zone is its name, its rows, and its mapped area by class in the unit of the design."""
    truths, design = len(classes), estimator.design
    users, producers, _, shares = zip(*map(class_proportions, range(truths)))
    within = [overall_proportion, *users, *producers, *shares]
    domains = [_domain(estimator, rows, areas) for _, rows, areas in zones]
    ratios, totals = (
        _in_batches(
            estimator,
            (estimator.outcomes(wanted, each, truths, of_strata=is_total) for each in domains),
            job.part(is_total, 2),
        )
        for wanted, is_total in ((within, False), (shares, True))
    )
    whole, results = np.zeros(len(zones[0][2]) + 1), []
    if design.classes is not None:
        whole = np.bincount(design.classes, design.sizes, len(whole))
    for (name, rows, areas), domain, (overall, *figures), parts in zip(
        zones, domains, ratios, totals
    ):
        hectares = areas if measured else areas * NAN
        own = []
        for at, each in enumerate(classes):
            user, producer, share = figures[at::truths]
            area = _area(parts[at], estimator, domain, at, areas[at] / (whole[at] or 1))
            share = Figure() if design.sample_only else share
            own.append(
                ZoneClass(each.code, each.name, float(hectares[at]), area, share, user, producer)
            )
        results.append(ZoneAccuracy(name, len(rows), float(hectares.sum()), overall, own))
    return results


def _domain(estimator: Estimator, rows: np.ndarray, areas: np.ndarray) -> Domain:
    """The strata of its points and, unless those fill it, any others that could reach into it."""
    design, present = estimator.design, areas > 0
    counts = np.bincount(design.strata[rows], minlength=len(design.sizes))
    met = np.flatnonzero(counts)
    inside = (counts == estimator.row_counts)[met].all()
    if inside and not design.sample_only and np.isclose(design.sizes[met].sum(), areas.sum(), 1e-3):
        return Domain(rows, met, present, float(areas.sum()))
    others = (counts == 0) & (design.sizes > 0)
    if design.classes is not None:
        others &= np.append(present, True)[design.classes]
    thin = others & (estimator.points < 2)
    heaviest = np.argsort(-(design.sizes / np.maximum(estimator.points, 1) * (others & ~thin)))
    heaviest = heaviest[: min(HIDING_PLACES, (others & ~thin).sum())]
    strata = np.concatenate([met, heaviest, np.flatnonzero(thin)])
    return Domain(rows, strata, present, float(areas.sum()), closed=False)


def _in_batches(estimator: Estimator, outcomes: Iterator[Outcomes], job: Job) -> list[list[Figure]]:
    figures: list[list[Figure]] = []
    batch: list[Outcomes] = []
    for each in outcomes:
        batch.append(each)
        if len(batch) * each.counts[0].size >= BATCH_CELLS:
            job.check()
            figures += estimator.figures(batch)
            batch = []
    return figures + (estimator.figures(batch) if batch else [])


def _area(share: Figure, estimator: Estimator, domain: Domain, at: int, part: float) -> Figure:
    """From the `share` of the domain's strata. As for the whole map, a class without any point
    counts as mapped; the zone has this `part` of it."""
    design = estimator.design
    if design.sample_only or not design.hectares:
        return Figure()
    sizes, unsampled = design.sizes[domain.strata], estimator.unsampled[domain.strata]
    value, se, _, _ = share.times(float(sizes @ ~unsampled))
    _, _, low, high = share.times(float(sizes.sum()))
    value = 0.0 if value != value else value
    if design.classes is not None:
        value += part * float(sizes @ (unsampled & (design.classes[domain.strata] == at)))
    if not len(domain.rows):
        return Figure(value, NAN, 0.0, domain.area)
    # No class can exceed the zone, though an estimate from few points may.
    return Figure(
        value,
        se,
        float(np.fmin(np.nan_to_num(low), domain.area)),
        max(float(np.fmin(high, domain.area)), value),
    )
