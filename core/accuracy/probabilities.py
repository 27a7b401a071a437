"""How good class probabilities are: AUC, Brier score, reliability, and reclassification."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.class_map import ClassMap, positions_of
from ..raster.places import values_at
from ..raster.stack import align
from .estimator import NAN, Estimator, Figure
from .evidence import Evidence

BINS = 10


class Bin(NamedTuple):
    """Reference units whose likeliest class has about the same probability."""

    confidence: float
    accuracy: float
    share: float
    units: int


@dataclass(frozen=True)
class ProbabilityQuality:
    brier: float  # summed over the classes: 0 is perfect and 2 the worst
    class_brier: list[float]
    auc: float  # the mean over the classes that have one
    class_auc: list[float]
    calibration_error: float  # the mean gap between confidence and accuracy
    reliability: list[Bin]
    # The first four again, with their intervals.
    brier_figure: Figure
    class_brier_figures: list[Figure]
    auc_figure: Figure
    class_auc_figures: list[Figure]


def read_probabilities(
    bands: Sequence[Band], evidence: Evidence, which: int, job: Job
) -> np.ndarray:
    """A row for each class of the evidence and a column for each location; NaN on nodata."""
    name, own = bands[0].source.name, evidence.maps[which]
    stack = align(bands, evidence.locations.grids[which], job, categorical=True)
    values = values_at(stack, evidence.locations.ids[which], job)
    present = values[:, ~np.isnan(values).any(axis=0)]
    if not present.size:
        raise InputError(tr("'{}' has no values at the reference.", name))
    full = full_probability(present, name)
    probabilities = np.zeros((len(evidence.classes) + 1, values.shape[1]))  # the last: left out
    np.add.at(
        probabilities, np.array(evidence.positions[which])[band_classes(bands, own)], values / full
    )
    return probabilities[:-1] + 0 * values[0]  # nodata in every row


def full_probability(values: np.ndarray, name: str) -> int:
    """What each column of probabilities adds up to. Other values are refused."""
    sums = values.sum(axis=0)
    full = next((top for top in (1, 100, 255, 1000, 10_000) if abs(sums / top - 1).max() < 0.05), 0)
    if not full or values.min() < 0:
        raise InputError(
            tr(
                "The bands of '{}' are not probabilities: they add up to between {:.4g} and "
                "{:.4g}. Use the class probabilities of maximum likelihood, the neural network "
                "or KNN.",
                name,
                sums.min(),
                sums.max(),
            )
        )
    return full


def band_classes(bands: Sequence[Band], class_map: ClassMap) -> list[int]:
    """By name, or in the order of the codes where the bands have no names."""
    legend, stored = class_map.coded, class_map.stored_names
    places = list(positions_of(class_map).values())
    if [band.name for band in bands] == [stored.get(code) for code in legend.codes]:
        return places
    found = [at for band in bands if (at := legend.find(band.name)) is not None]
    if len(set(found)) == len(bands):
        return [places[at] for at in found]
    if len(bands) == legend.size and not found:
        return places
    raise InputError(
        tr(
            "The bands of '{}' ({}) do not match the classes of its map ({}). It needs one band "
            "for each class.",
            bands[0].source.name,
            listing(bands),
            listing(legend.names),
        )
    )


def probability_quality(probabilities: np.ndarray, estimator: Estimator) -> ProbabilityQuality:
    """`estimator` is for the locations that `probabilities` has a column for."""
    present = ~np.isnan(probabilities[0])
    probabilities, truth = probabilities[:, present], estimator.units.reference[present]
    weights = estimator.weights[present] / estimator.weights[present].sum()
    is_true = truth == np.arange(len(probabilities))[:, None]

    def figure(value: float, influence: np.ndarray, most: int = 1) -> Figure:
        slopes = np.zeros(len(present))
        slopes[present] = influence * estimator.weights.sum() / estimator.weights[present].sum()
        return estimator.linearised(float(value), slopes, (0, most))

    errors = (probabilities - is_true) ** 2
    briers = errors @ weights
    errors -= briers[:, None]
    aucs = [_auc(*each, weights) for each in zip(probabilities, is_true)]
    defined = [each for each in aucs if each[0] == each[0]]
    auc = Figure()
    if defined:
        values, influences = zip(*defined)
        auc = figure(sum(values) / len(values), np.mean(influences, axis=0))
    brier = figure(briers.sum(), errors.sum(axis=0), 2)
    bins = _reliability(probabilities.max(axis=0), probabilities.argmax(axis=0) == truth, weights)
    return ProbabilityQuality(
        brier.value,
        briers.tolist(),
        auc.value,
        [value for value, _ in aucs],
        sum(each.share * abs(each.confidence - each.accuracy) for each in bins),
        bins,
        brier,
        list(map(figure, briers, errors)),
        auc,
        [figure(*each) for each in aucs],
    )


def _auc(scores: np.ndarray, positive: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """The chance that a unit of the class outscores one of another class, where ties count half,
    and each unit's influence on it (DeLong's placement values)."""
    if positive.all() or not positive.any():
        return NAN, 0 * weights
    _, ranks = np.unique(scores, return_inverse=True)
    ours, others = (np.bincount(ranks, weights * side) for side in (positive, ~positive))
    beaten, below = ((np.cumsum(each) - each / 2) / each.sum() for each in (others, ours))
    auc = float(ours @ beaten / ours.sum())
    influences = (beaten - auc) / ours.sum(), (1 - below - auc) / others.sum()
    return auc, np.where(positive, influences[0][ranks], influences[1][ranks])


def _reliability(confidence: np.ndarray, right: np.ndarray, weights: np.ndarray) -> list[Bin]:
    places = np.minimum((confidence * BINS + 1e-6).astype(np.int64), BINS - 1)
    shares, *sums = (np.bincount(places, weights * each) for each in (1, confidence, right))
    return [
        Bin(
            float(sums[0][at] / share),
            float(sums[1][at] / share),
            float(share),
            int((places == at).sum()),
        )
        for at, share in enumerate(shares)
        if share
    ]
