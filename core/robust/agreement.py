"""How well features agree with themselves across versions of the imagery."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..classifiers.kernels import product
from ..language import tr
from ..packages import require


class Agreement(NamedTuple):
    """ICC(2,1) of Shrout and Fleiss (1979), with pixels as targets and versions as judges."""

    icc: np.ndarray
    lower: np.ndarray  # the lower end of its 95% interval
    variation: np.ndarray  # the features' covariance in the first version
    disturbance: np.ndarray  # the mean products of their departures from it in the others


def agreement(versions: Iterable[np.ndarray]) -> Agreement:
    """Each version has a row for each feature and a column for each pixel."""
    versions = iter(versions)
    original = next(versions)
    count, pixels = original.shape
    drift, means, disturbance = np.zeros(original.shape), [np.zeros(count)], np.zeros((count,) * 2)
    for version in versions:  # sums of departures, which lose no precision to large values
        departure = version - original
        drift += departure
        means.append(departure.mean(axis=1))
        disturbance += product(departure, departure.T)
    judges = len(means)
    within = disturbance.diagonal() - (drift**2).sum(axis=1) / judges
    between_pixels = judges * (original + drift / judges).var(axis=1, ddof=1)
    between_judges = pixels * np.var(means, axis=0, ddof=1)
    residual = (within / (judges - 1) - between_judges).clip(0) / (pixels - 1)
    icc, lower = _icc(between_pixels, between_judges, residual, pixels, judges)
    variation = np.atleast_2d(np.cov(original))
    return Agreement(icc, lower, variation, disturbance / (pixels * (judges - 1)))


def _icc(b: np.ndarray, j: np.ndarray, e: np.ndarray, n: int, k: int) -> tuple[np.ndarray, ...]:
    """From the mean squares of n targets (b), k judges (j) and the residual (e)."""
    special = require("scipy.special", "scipy", tr("Ranking features by ICC"))
    with np.errstate(all="ignore"):  # a constant feature has no ICC, and gets 0
        e = np.maximum(e, 1e-15 * b)
        icc = (b - e) / (b + (k - 1) * e + k * (j - e) / n)
        first, second = k * icc * j / e, n * (1 + (k - 1) * icc) - k * icc
        freedom = (k - 1) * (n - 1) * (first + second) ** 2 / ((n - 1) * first**2 + second**2)
        f = special.fdtri(n - 1, freedom, 0.975)
        lower = n * (b - f * e) / (f * (k * j + (k * n - k - n) * e) + n * b)
    return np.nan_to_num(icc), np.nan_to_num(lower)
