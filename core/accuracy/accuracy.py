"""All the accuracy figures of one map, from a sample and its design."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..job import Job
from ..legend import LandClass
from . import agreement
from .estimator import NAN, Estimator, Figure, Proportion

BATCH = 64  # proportions whose intervals are found together


@dataclass(frozen=True)
class ClassAccuracy:
    code: int
    name: str
    colour: str
    map_count: int  # reference points or pixels that the map gives this class
    reference_count: int
    users: Figure
    producers: Figure
    f1: Figure
    iou: Figure
    share: Figure  # of the area, by the reference
    hectares: Figure
    gain: Figure  # delta Q2 with its interval
    q2: float
    q2_random: float
    delta_q2: float
    mcc: float
    quantity: float
    exchange: float
    shift: float


@dataclass(frozen=True)
class Accuracy:
    """Accuracies are fractions of 1. Matrix rows are the map, and columns the reference."""

    classes: list[ClassAccuracy]
    counts: np.ndarray
    proportions: np.ndarray
    overall: Figure
    gain: Figure  # delta Q2 with its interval
    kappa: float
    kappa_variance: float
    kappa_z: float
    random_accuracy: float  # Q2,rnd
    delta_q2: float
    mcc: float
    quantity: float
    exchange: float
    shift: float

    @property
    def overall_accuracy(self) -> float:
        """Also called Q2."""
        return self.overall.value

    @property
    def overall_accuracy_se(self) -> float:
        return self.overall.se

    @property
    def sample_count(self) -> int:
        """Reference points or, for polygons and rasters, pixels."""
        return int(self.counts.sum())

    def __repr__(self) -> str:
        return f"<Accuracy: {self.overall_accuracy:.1%} overall>"


def estimate_accuracy(
    estimator: Estimator, classes: Sequence[LandClass], unclassified: bool, job: Job, which: int = 0
) -> Accuracy:
    """If `unclassified`, the last class is no class: it can only be wrong, and has no figures."""
    size, units, truths = len(classes), estimator.units, len(classes) - unclassified
    counts, areas = (
        agreement.error_matrix(units.mapped[which], units.reference, weights, size)
        for weights in (units.pixels, estimator.weights)
    )
    wanted = [overall_proportion, *(each for at in range(truths) for each in class_proportions(at))]
    figures: list[Figure] = []
    for start in range(0, len(wanted), BATCH):
        job.check()
        figures += estimator.proportions(wanted[start : start + BATCH], size, truths, which)
    overall = figures.pop(0)
    if unclassified:
        figures += [Figure()] * 4
    shares = areas / areas.sum()
    q2, q2_random = agreement.class_agreement(shares)
    (mcc, class_mcc), parts = agreement.matthews(shares), agreement.disagreement(shares)
    plain = np.column_stack([q2, q2_random, q2 - q2_random, class_mcc, *parts])
    plain[truths:, :4] = NAN
    rows = []
    for at, each in enumerate(classes):
        users, producers, iou, share = figures[4 * at : 4 * at + 4]
        totals = int(counts[at].sum()), int(counts[:, at].sum())
        gain = agreement.class_gain(shares, at, estimator, which) if at < truths else Figure()
        estimates = users, producers, _f1(iou), iou, *_areas(share, at, estimator), gain
        rows.append(ClassAccuracy(*each, *totals, *estimates, *plain[at].tolist()))
    chance = agreement.chance_agreement(shares)
    return Accuracy(
        rows,
        counts.astype(np.int64),
        shares,
        overall,
        agreement.gain(shares, estimator, which),
        *agreement.kappa(shares, estimator, which),
        chance,
        overall.value - chance,
        mcc,
        *(float(part.sum() / 2) for part in parts),
    )


def overall_proportion(mapped: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    right = mapped == truth
    return right, np.ones_like(right)


def class_proportions(k: int) -> list[Proportion]:
    """User's and producer's accuracy, intersection over union, and share of the area."""
    return [
        lambda mapped, truth: ((mapped == k) & (truth == k), mapped == k),
        lambda mapped, truth: ((mapped == k) & (truth == k), truth == k),
        lambda mapped, truth: ((mapped == k) & (truth == k), (mapped == k) | (truth == k)),
        lambda mapped, truth: (truth == k, np.ones_like(mapped == truth)),
    ]


def _f1(iou: Figure) -> Figure:
    """F1 rises with IoU, so its limits carry over."""
    value, low, high = (2 * part / (1 + part) for part in (iou.value, iou.low, iou.high))
    return Figure(value, iou.se * 2 / (1 + iou.value) ** 2, low, high)


def _areas(share: Figure, at: int, estimator: Estimator) -> tuple[Figure, Figure]:
    """A class's share and hectares. A stratum without points is within every class's interval,
    and counts as mapped if it is a class of the map."""
    design, sampled = estimator.design, float(estimator.weights.sum())
    if design.sample_only:
        return Figure(), Figure()
    unsampled = design.sizes * estimator.unsampled
    whole = sampled + float(unsampled.sum())
    area = share.times(sampled)._replace(low=share.low * whole, high=share.high * whole)
    if design.classes is not None and unsampled.any():
        area = area._replace(value=area.value + float(unsampled @ (design.classes == at)))
        share = area.times(1 / whole)
    return share, area if design.hectares else Figure()
