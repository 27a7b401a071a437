"""Classes that are thin, outnumbered, or made of two kinds of spectrum."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..legend import LandClass
from .samples import Samples

PIXELS_A_BAND, ENOUGH_PIXELS = 10, 100  # a class is thin below both
FEWEST_FEATURES = 3
OUTNUMBERED = 10  # times fewer pixels than the largest class
# Two kinds lie this many of their own deviations apart. Halving a normal class gives 2.7, and
# halving an even spread 3.5.
APART = 5.0
LEAST_GAP = 0.5  # between the kinds, in standardised bands, so that rounding makes no kinds
LEAST_SHARE, LEAST_PIXELS = 0.1, 10  # of the smaller kind
AXES, JUDGED_PIXELS = 3, 5000


class SecondKind(NamedTuple):
    share: float  # of the class's pixels
    features: list[int]  # positions of the features that lie mostly in it


class ClassHealth(NamedTuple):
    land_class: LandClass
    pixels: int
    features: int
    thin: bool
    unbalanced: bool
    second_kind: SecondKind | None


def class_health(samples: Samples) -> list[ClassHealth]:
    counts, bands = samples.counts.tolist(), samples.means.shape[1]
    features = np.bincount(samples.feature_classes, minlength=samples.legend.size).tolist()
    enough, deviation = min(PIXELS_A_BAND * bands, ENOUGH_PIXELS), samples.total.deviation
    return [
        ClassHealth(
            each,
            counts[at],
            features[at],
            thin=counts[at] < enough or features[at] < FEWEST_FEATURES,
            unbalanced=counts[at] * OUTNUMBERED < max(counts),
            second_kind=_second_kind(samples, at, deviation),
        )
        for at, each in enumerate(samples.legend.classes)
    ]


def _second_kind(samples: Samples, at: int, deviation: np.ndarray) -> SecondKind | None:
    """Look for a gap along each of the class's widest axes."""
    pixels = samples.pixels.take(np.flatnonzero(samples.pixels.classes == at)[:JUDGED_PIXELS])
    points = (pixels.values - pixels.values.mean(axis=0)) / deviation
    for axis in np.linalg.eigh(points.T @ points)[1].T[::-1][:AXES]:
        if (cut := _gap_in(along := points @ axis)) is not None:
            lesser = along > cut if (along > cut).mean() < 0.5 else along <= cut
            features, owners = np.unique(pixels.features, return_inverse=True)
            mostly = 2 * np.bincount(owners, lesser) > np.bincount(owners)
            return SecondKind(float(lesser.mean()), features[mostly].tolist())
    return None


def _gap_in(values: np.ndarray) -> float | None:
    """The last value of the lower group, if the values fall into two."""
    ordered, size = np.sort(values), len(values)
    least = max(LEAST_PIXELS, int(LEAST_SHARE * size))
    if size < 3 * LEAST_PIXELS:
        return None
    lower = np.arange(least, size - least + 1)
    sizes = np.array([lower, size - lower])
    sums, squares = (np.cumsum(ordered**power) for power in (1, 2))
    means = np.array([sums[lower - 1], sums[-1] - sums[lower - 1]]) / sizes
    variances = np.array([squares[lower - 1], squares[-1] - squares[lower - 1]]) / sizes - means**2
    gaps = means[1] - means[0]
    apart = gaps / np.sqrt(np.maximum(variances.mean(axis=0), 1e-12))
    best = int(apart.argmax())
    return (
        float(ordered[lower[best] - 1]) if apart[best] > APART and gaps[best] > LEAST_GAP else None
    )
