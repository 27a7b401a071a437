"""Iteratively reweighted multivariate alteration detection, IR-MAD (Nielsen 2007)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..classifiers.kernels import product
from ..distributions import chi_square_limit
from ..job import Job

MOST_COMPONENTS = 10  # of one date; the rest of a hyperspectral scene's are mostly noise
MOST_ROUNDS, TOLERANCE = 50, 1e-3
LEAST_VARIANCE = 1e-4  # of a difference, so that rounding between copies is no change
CLUSTERED = 0.2  # a median squared distance; normal data have 0.45 or more
TAILS = np.concatenate([np.linspace(0.999, 0.02, 40), np.geomspace(0.01, 1e-8, 13)])


class Alteration(NamedTuple):
    mean: np.ndarray  # of each band of both dates
    weights: np.ndarray  # from those bands to variates that are standard normal without change
    correlations: np.ndarray  # canonical, in falling order
    rounds: int

    def variates(self, values: np.ndarray) -> np.ndarray:
        """`values` has a row for each band, and is overwritten."""
        values -= self.mean[:, None].astype(values.dtype)
        return product(self.weights, values)


def fit_alteration(before: np.ndarray, after: np.ndarray, job: Job) -> Alteration:
    """Each round weights a pixel by the chance of a difference as large as its own.

    Weighting shrinks the variances, which would make ever more pixels look changed. So each round
    rescales them until the median pixel has the median chi-square. That step is this project's.
    """
    values, bases = np.vstack([before, after]), [_components(before), _components(after)]
    freedom = min(map(len, bases))
    limits = np.array([chi_square_limit(tail, freedom) for tail in TAILS])
    votes = _votes(before, after)
    chances, earlier = votes, np.zeros(freedom)
    for rounds in range(1, MOST_ROUNDS + 1):  # noqa: B007
        job.check()
        mean = values @ chances / chances.sum()
        centred = values - mean[:, None]
        weights, correlations = _differences((centred * chances) @ centred.T / chances.sum(), bases)
        squares = ((weights @ centred) ** 2).sum(axis=0)
        stretch = max(1, _median(squares, votes) / np.interp(-0.5, -TAILS, limits))
        chances = votes * np.interp(squares / stretch, limits, TAILS, right=0)
        if abs(correlations - earlier).max() < TOLERANCE:
            break
        earlier = correlations
    return Alteration(mean, weights / np.sqrt(stretch), correlations, rounds)


def _votes(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Equal, unless most pixels form one tight cluster, as a sea does.

    Its low noise would make all the land look changed, so pixels then count by how far they lie
    from it. The nearer date decides, so that change and clouds gain nothing.
    """
    first, second = map(_squared_distances, (before, after))
    if max(np.median(first), np.median(second)) > CLUSTERED:
        return np.ones(len(first))
    return np.minimum(first, second).clip(1e-4, 4)


def _squared_distances(values: np.ndarray) -> np.ndarray:
    """From the median spectrum, as the mean over the standardised bands."""
    spread = values.std(axis=1, keepdims=True)
    steps = (values - np.median(values, axis=1, keepdims=True)) / np.where(spread, spread, 1)
    return (steps**2).mean(axis=0)


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    return values[order[np.searchsorted(weights[order].cumsum(), weights.sum() / 2)]]


def _components(values: np.ndarray) -> np.ndarray:
    """Rows that give the leading principal components of the standardised bands, whitened."""
    spread = values.std(axis=1)
    spread[spread == 0] = 1
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(values / spread[:, None])))
    kept = np.flatnonzero(variances >= 1e-8 * variances[-1])[-MOST_COMPONENTS:]
    return (axes[:, kept] / np.sqrt(np.maximum(variances[kept], 1e-12))).T / spread


def _differences(covariance: np.ndarray, bases: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Weights for the standardised differences of the canonical pairs, and their correlations."""
    split = bases[0].shape[1]
    first = _whitened(bases[0], covariance[:split, :split])
    second = _whitened(bases[1], covariance[split:, split:])
    left, correlations, right = np.linalg.svd(first @ covariance[:split, split:] @ second.T, False)
    weights = np.hstack([left.T @ first, -right @ second])
    return weights / np.sqrt(np.maximum(2 - 2 * correlations, LEAST_VARIANCE))[
        :, None
    ], correlations


def _whitened(basis: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh(basis @ covariance @ basis.T)
    return (axes / np.sqrt(np.maximum(variances, 1e-9))).T @ basis
