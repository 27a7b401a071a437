"""Iteratively reweighted multivariate alteration detection, IR-MAD (Nielsen 2007)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..classifiers.kernels import product
from ..distributions import chi_square_limit
from ..job import Job
from .steady_pixels import misfit, steady_core, votes_of, weighted_quantile

MOST_COMPONENTS = 10  # of one date; the rest of a hyperspectral scene's are mostly noise
MOST_ROUNDS, TOLERANCE = 50, 0.01
TRIAL_PIXELS = 4000  # in the search for a start
TIGHTER = 2  # in the log of the residuals' volume
LEAST_VARIANCE = 1e-4  # of a difference, so that rounding between copies is no change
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
    """Pixels are columns, in random order."""
    values, bases = np.vstack([before, after]), [_components(before), _components(after)]
    votes = np.minimum(votes_of(before), votes_of(after))  # so that change gains nothing
    votes += 0.1 * votes.mean()  # a sea still needs a say, or it would all look changed
    few, chances = np.s_[..., :TRIAL_PIXELS], np.zeros(len(votes))
    chances[few] = votes[few] * _unchanged([before[few], after[few]], bases, votes[few], job)
    return _reweight(values, bases, votes, chances, job)[0]


def _unchanged(
    dates: list[np.ndarray], bases: list[np.ndarray], votes: np.ndarray, job: Job
) -> np.ndarray:
    """A change that is widespread and all of one kind hides in a fit that starts from every pixel.

    So another grows from a core that agrees, and wins if it is far tighter. One that explains under
    half of the votes has followed the change, and the other pixels get a turn.
    """
    values, whitened = np.vstack(dates), [product(basis, date) for basis, date in zip(bases, dates)]
    usual, left = _reweight(values, bases, votes, votes, job)[1], votes
    for _ in range(2):
        grown = _reweight(values, bases, votes, steady_core(dates, whitened, left), job)[1]
        if votes @ grown > votes.sum() / 2:
            loose, tight = (misfit(whitened, votes * each)[0] for each in (usual, grown))
            return grown if loose - tight > TIGHTER else usual
        left = votes * ~grown
    return usual


def _reweight(
    values: np.ndarray, bases: list[np.ndarray], votes: np.ndarray, chances: np.ndarray, job: Job
) -> tuple[Alteration, np.ndarray]:
    """Each round weights a pixel by the chance of a difference as large as its own.

    Weighting shrinks the variances, which would make ever more pixels look changed. So each round
    stretches them until the median chi-square is right, leaving out the pixels that have plainly
    changed. The second result marks the others.
    """
    limits = np.array([chi_square_limit(tail, min(map(len, bases))) for tail in TAILS])
    earlier = np.zeros(1)
    for rounds in range(1, MOST_ROUNDS + 1):  # noqa: B007
        job.check()
        mean = np.einsum("ij,j->i", values, chances) / chances.sum()
        centred = values - mean[:, None]
        weights, correlations = _differences(
            product(centred * chances, centred.T) / chances.sum(), bases
        )
        squares = (product(weights, centred) ** 2).sum(axis=0)
        middle = weighted_quantile(squares, votes * (chances > 0), 0.5)
        stretch = max(1, middle / np.interp(-0.5, -TAILS, limits))
        chances = votes * np.interp(squares / stretch, limits, TAILS, right=0)
        variances = stretch * np.maximum(2 - 2 * correlations, LEAST_VARIANCE)
        if np.allclose(variances, earlier, rtol=TOLERANCE):
            break
        earlier = variances
    return Alteration(mean, weights / np.sqrt(stretch), correlations, rounds), chances > 0


def _components(values: np.ndarray) -> np.ndarray:
    """Rows that give the leading principal components of the standardised bands, whitened."""
    spread = values.std(axis=1)
    spread[spread == 0] = 1
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(values / spread[:, None])))
    most = min(MOST_COMPONENTS, values.shape[1] // 25)  # more would overfit a tiny scene
    kept = np.flatnonzero(variances >= 1e-8 * variances[-1])[-most:]
    return (axes[:, kept] / np.sqrt(np.maximum(variances[kept], 1e-12))).T / spread


def _differences(covariance: np.ndarray, bases: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Weights for the standardised differences of the canonical pairs, and their correlations."""
    split = bases[0].shape[1]
    first = _whitened(bases[0], covariance[:split, :split])
    second = _whitened(bases[1], covariance[split:, split:])
    left, correlations, right = np.linalg.svd(first @ covariance[:split, split:] @ second.T, False)
    deviations = np.sqrt(np.maximum(2 - 2 * correlations, LEAST_VARIANCE))
    return np.hstack([left.T @ first, -right @ second]) / deviations[:, None], correlations


def _whitened(basis: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh(basis @ covariance @ basis.T)
    return (axes / np.sqrt(np.maximum(variances, 1e-9))).T @ basis
