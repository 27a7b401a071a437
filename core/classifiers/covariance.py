"""Regularised covariances: shrunk more with few samples, and so never singular.

The pooled covariance is shrunk towards its diagonal, and each class's towards the pooled one. Each
amount is the one under which a left-out training pixel is likeliest, an idea from Hoffbeck and
Landgrebe (1996). With plenty of samples, that amount is close to nothing.
"""

from __future__ import annotations

import numpy as np

from ..job import Job
from ..kernels import product
from ..samples.samples import Samples

VARIANCE_FLOOR = 1e-10  # of a standardised band that is constant within every class
JUDGES = 1000  # pixels that are left out in turn
CANDIDATES = 25


def pooled_covariance(samples: Samples, gain: np.ndarray) -> tuple[np.ndarray, float]:
    """The covariance within classes, of bands multiplied by `gain`, and its shrinkage."""
    freedom = int(samples.counts.sum()) - samples.legend.size
    scatter = np.sum([each.scatter for each in samples.moments], axis=0) * np.outer(gain, gain)
    if not scatter.any():
        return np.eye(len(gain)), 1.0
    spread = np.sqrt(np.maximum(scatter.diagonal() / freedom, VARIANCE_FLOOR))
    rows = np.flatnonzero(samples.counts[samples.pixels.classes] > 1)[:JUDGES]
    residuals = _residuals(samples, rows) * gain
    return _shrink(scatter, freedom, residuals, np.diag(spread), floored=False)


def class_covariances(
    samples: Samples, gain: np.ndarray, job: Job
) -> tuple[np.ndarray, list[float]]:
    """Each class's covariance, of bands multiplied by `gain`, and its shrinkage."""
    root = np.linalg.cholesky(pooled_covariance(samples, gain)[0])
    shrunk = []
    for at, moments in enumerate(samples.moments):
        job.progress(at / samples.legend.size)
        rows = np.flatnonzero(samples.pixels.classes == at)[:JUDGES]
        residuals = _residuals(samples, rows) * gain if moments.size > 1 else np.zeros(0)
        scatter = moments.scatter * np.outer(gain, gain)
        shrunk.append(_shrink(scatter, moments.size - 1, residuals, root, floored=True))
    return np.array([each for each, _ in shrunk]), [amount for _, amount in shrunk]


def whitening_of(covariance: np.ndarray) -> np.ndarray:
    """The matrix that turns deviations with this covariance into independent unit ones."""
    return np.linalg.inv(np.linalg.cholesky(covariance))


def _residuals(samples: Samples, rows: np.ndarray) -> np.ndarray:
    """Deviations from the class mean, scaled so that each one's square is its share of scatter."""
    classes = samples.pixels.classes[rows]
    sizes = samples.counts[classes, None]
    return (samples.pixels.values[rows] - samples.means[classes]) * np.sqrt(sizes / (sizes - 1))


def _shrink(
    scatter: np.ndarray, freedom: int, residuals: np.ndarray, root: np.ndarray, floored: bool
) -> tuple[np.ndarray, float]:
    """Mix `scatter / freedom` with the target, `root @ root.T`."""
    target, whitening = root @ root.T, np.linalg.inv(root)
    if freedom < 2:
        return target, 1.0
    variances, axes = np.linalg.eigh(whitening @ scatter @ whitening.T)
    squares = product(residuals, whitening.T @ axes) ** 2
    amounts = _candidates(len(root), freedom + 1, floored)
    amount = float(amounts[_left_out_loss(variances, squares, freedom, amounts).argmin()])
    return (1 - amount) * scatter / freedom + amount * target, amount


def _candidates(bands: int, pixels: int, floored: bool) -> np.ndarray:
    """The amounts to choose from, bounded by how the covariance's parameters compare with pixels.

    The target never counts for more than one pixel for each parameter. A class's amount also has
    a floor, which reaches a half at ten parameters a pixel: neighbouring pixels are alike, so
    leaving one out flatters so thin an estimate.
    """
    parameters = bands * (bands + 1) / 2
    most = parameters / (parameters + pixels)
    least = floored * parameters**2 / (parameters**2 + (10 * pixels) ** 2)
    small = np.geomspace(max(1 / pixels**2, 1e-9), most, CANDIDATES)
    return np.append(small, np.linspace(most / 20, most, 20)).clip(least)


def _left_out_loss(
    variances: np.ndarray, squares: np.ndarray, freedom: int, amounts: np.ndarray
) -> np.ndarray:
    """Twice the mean negative log likelihood of a left-out pixel, for each amount.

    Leaving a pixel out changes the scatter by rank one, so the Sherman-Morrison formula gives
    each determinant and distance with no new decomposition.
    """
    weights = (1 - amounts) / (freedom - 1)
    mixed = np.outer(np.maximum(variances, 0), weights) + amounts
    distances = product(squares, 1 / mixed)
    remaining = np.maximum(1 - weights * distances, 1e-15)
    return np.log(mixed).sum(axis=0) + (np.log(remaining) + distances / remaining).mean(axis=0)
