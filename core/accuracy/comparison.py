"""Comparing maps on one reference. They may be on different grids."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..distributions import student_limit
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.recoding import Recoding
from ..samples.labels import LabelSource
from .accuracy import Accuracy, estimate_accuracy
from .assessment import estimators_for, limitations
from .declared_design import Declaration
from .estimator import NAN, Estimator, Figure
from .evidence import Evidence, gather_evidence
from .probabilities import ProbabilityQuality, probability_quality, read_probabilities
from .significance import LEVEL, holm, mcnemar, paired_difference
from .units import Design

MAX_MAPS = 50


@dataclass(frozen=True)
class RankedMap:
    name: str
    position: int  # among the maps as they were given
    accuracy: Accuracy
    probabilities: ProbabilityQuality | None


@dataclass(frozen=True)
class Pair:
    """The higher-ranked map against the lower. P-values ending in `holm` are corrected."""

    better: str
    worse: str
    difference: Figure  # in overall accuracy
    only_better: int  # points or pixels that just this one gets right
    only_worse: int
    mcnemar_p: float  # NaN for clusters, whose pixels are not independent
    design_p: float  # from the difference and its standard error under the design
    nri: Figure  # net reclassification improvement, as the mean over the classes
    class_nri: list[float]
    category_nri: Figure  # the same, counting only moves across a probability of a half
    mcnemar_holm: float = NAN
    design_holm: float = NAN
    significant: bool = False


@dataclass(frozen=True, repr=False)
class Comparison:
    ranking: list[RankedMap]  # the most accurate first
    pairs: list[Pair]
    by_mcnemar: bool  # whether the verdicts rest on McNemar's test, which needs equal weights
    evidence: Evidence
    design: Design
    warnings: list[str]
    clusters: int  # independent points, plots, polygons or patches

    def __repr__(self) -> str:
        return f"<Comparison: {' > '.join(entry.name for entry in self.ranking)}>"


def compare_maps(
    bands: Sequence[Band],
    reference: LabelSource,
    said: Declaration,
    rules: Sequence[Sequence[Band]],
    job: Job,
    table: Recoding | None = None,
) -> Comparison:
    """`rules` is empty, or has the class probabilities of each map."""
    if not 2 <= len(bands) <= MAX_MAPS:
        raise InputError(tr("Give 2 to {} maps to compare, not {}.", MAX_MAPS, len(bands)))
    if rules and len(rules) != len(bands):
        raise InputError(
            tr("Give class probabilities for all {} maps, in their order, or for none.", len(bands))
        )
    evidence = gather_evidence(bands, reference, job.stage(0, 0.7), table)
    estimator, spots = estimators_for(evidence, said, job.stage(0.7, 0.7))
    job.info(estimator.design.statement)
    probabilities = [
        read_probabilities(each, evidence, at, job.stage(0.7, 0.7)) for at, each in enumerate(rules)
    ]
    _check_pairing(probabilities, rules, evidence)
    entries = []
    for at, name in enumerate(_distinct_names(evidence)):
        job.progress(0.7 + 0.3 * at / len(bands))
        accuracy = estimate_accuracy(estimator, evidence.classes, evidence.unclassified, job, at)
        quality = probability_quality(probabilities[at], spots) if rules else None
        entries.append(RankedMap(name, at, accuracy, quality))
    ranking = sorted(entries, key=lambda entry: -entry.accuracy.overall_accuracy)
    pairs = [_pair(*two, estimator, spots, probabilities) for two in combinations(ranking, 2)]
    weights = estimator.weights
    equal = estimator.design.post_stratified or weights.max() < 1.05 * weights.min()
    by_mcnemar = bool(equal and estimator.independent)
    warnings = limitations(evidence, estimator, job)
    return Comparison(
        ranking,
        _corrected(pairs, by_mcnemar),
        by_mcnemar,
        evidence,
        estimator.design,
        warnings,
        estimator.clusters,
    )


def _distinct_names(evidence: Evidence) -> list[str]:
    """Maps of one name, as in a Processing model, are told apart by method or else by number."""
    names = [each.name for each in evidence.maps]
    marks = [str(each.record.get("method", "")) for each in evidence.maps]
    if not all(marks) or len(set(marks)) < len(marks):
        marks = [f"map {at}" for at in range(1, len(names) + 1)]
    return [n if names.count(n) == 1 else f"{n} ({mark})" for n, mark in zip(names, marks)]


def _check_pairing(
    probabilities: list[np.ndarray], rules: Sequence[Sequence[Band]], evidence: Evidence
) -> None:
    """Probabilities in the wrong order would reverse every conclusion drawn from them."""
    for at, values in enumerate(probabilities):
        agreement = (evidence.locations.units.mapped == values.argmax(axis=0)).mean(axis=1)
        if agreement.max() > max(agreement[at] + 0.01, 0.98):
            raise InputError(
                tr(
                    "'{}' belongs to '{}', not to '{}'. Give the class probabilities in the order "
                    "of the maps.",
                    rules[at][0].source.name,
                    evidence.maps[agreement.argmax()].name,
                    evidence.maps[at].name,
                )
            )


def _pair(
    better: RankedMap,
    worse: RankedMap,
    estimator: Estimator,
    spots: Estimator,
    probabilities: list[np.ndarray],
) -> Pair:
    units = estimator.units
    first, second = units.mapped[[better.position, worse.position]] == units.reference
    only = int(units.pixels @ (first & ~second)), int(units.pixels @ (second & ~first))
    difference, p_value = paired_difference(first.astype(float) - second, estimator)
    nri, by_class, category = Figure(), list[float](), Figure()
    if probabilities:
        new, old = probabilities[better.position], probabilities[worse.position]
        nri, by_class = _reclassification(new - old, spots)
        category, _ = _reclassification(new.round() - old.round(), spots)
    exact = mcnemar(*only) if estimator.independent else NAN
    return Pair(better.name, worse.name, difference, *only, exact, p_value, nri, by_class, category)


def _reclassification(changes: np.ndarray, estimator: Estimator) -> tuple[Figure, list[float]]:
    """For each class: how much more often its probability rose on its own units than on others."""
    known, moves = ~np.isnan(changes[0]), np.sign(np.nan_to_num(changes).round(6))
    by_class, residuals = [], np.zeros(changes.shape[1])
    for at, move in enumerate(moves):
        sides = [
            known & (estimator.units.reference == at),
            known & (estimator.units.reference != at),
        ]
        own, other = (estimator.ratio(move * side, side)[0] for side in sides)
        by_class.append(own - other)
        if not math.isnan(own - other):
            residuals += (move - own) * sides[0] / (estimator.weights @ sides[0])
            residuals -= (move - other) * sides[1] / (estimator.weights @ sides[1])
    defined = [value for value in by_class if not math.isnan(value)]
    if not defined:
        return Figure(), by_class
    value = sum(defined) / len(defined)
    se = estimator.mean(residuals * estimator.weights.sum() / len(defined))[1]
    half = student_limit(max(estimator.freedom, 1), estimator.design.level) * se
    return Figure(value, se, *np.clip([value - half, value + half], -2, 2).tolist()), by_class


def _corrected(pairs: list[Pair], by_mcnemar: bool) -> list[Pair]:
    corrected = zip(pairs, holm([p.mcnemar_p for p in pairs]), holm([p.design_p for p in pairs]))
    return [
        replace(
            pair,
            mcnemar_holm=exact,
            design_holm=other,
            significant=(exact if by_mcnemar else other) < LEVEL,
        )
        for pair, exact, other in corrected
    ]
