"""Iteratively reweighted multivariate alteration detection, IR-MAD (Nielsen 2007)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..distributions import chi_square_limit
from ..job import Job
from ..kernels import product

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
    votes += 0.1 * votes.mean()  # a sea still needs some weight, or it would all look changed
    few, chances = np.s_[..., :TRIAL_PIXELS], np.zeros(len(votes))
    chances[few] = votes[few] * _unchanged([before[few], after[few]], bases, votes[few], job)
    return _reweight(values, bases, votes, chances, job)[0]


def correlation(before: np.ndarray, after: np.ndarray) -> float:
    """The highest canonical one, with all pixels counting alike."""
    bases = [_components(before), _components(after)]
    return float(_differences(np.cov(np.vstack([before, after])), bases)[1][0])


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


ANCHORS, CROWD = 200, 10  # a pixel's room is the squared distance to the 10th nearest of 200 others
CRAMPED = 0.5  # of the usual room
MANY_BANDS = 5  # in fewer, a pixel that is just as rare has far more room, which a root undoes
ROUNDS, DIRECTIONS = 8, 3
CORE = 0.2  # of the votes; a half could mix changed and unchanged pixels of the quietest covers
RIDGE = 1e-5  # for whitened values


def votes_of(values: np.ndarray) -> np.ndarray:
    """1, or less in a tight cluster such as a sea, whose low noise would make land look changed."""
    points = _standardised(values, np.ones(values.shape[1])).T.astype(np.float32)
    parts = np.array_split(points, 1 + len(points) // 5000)
    room = np.concatenate([_room(part, points[:ANCHORS]) for part in parts]).clip(1e-6)
    room **= min(len(values) / MANY_BANDS, 1)
    votes = room = np.minimum(room, np.quantile(room, 0.98))
    for _ in range(ROUNDS):  # down from the roomiest pixels, until the tight ones no longer count
        votes = np.minimum(room / (CRAMPED * weighted_quantile(room, votes, 0.5)), 1) ** 2
    return votes.astype(float)


def steady_core(
    dates: list[np.ndarray], whitened: list[np.ndarray], votes: np.ndarray
) -> np.ndarray:
    """The votes of the pixels in which each date best predicts the other, and 0 for the rest.

    The search starts from all pixels, and from each side of what a regression leaves unexplained.
    """
    before, after = (_standardised(date, votes) * votes**0.5 for date in dates)
    sides = np.vstack([_unexplained(before, after), _unexplained(after, before)]) > 0
    starts = votes * np.vstack([np.ones(len(votes)), sides, ~sides])
    trials = [_concentrate(whitened, start, votes) for start in starts if start.any()]
    return min(trials, key=lambda trial: trial[0])[1]


def misfit(whitened: list[np.ndarray], weights: np.ndarray) -> tuple[float, np.ndarray]:
    """Of regressions both ways: the log of the residuals' volume, and their squared lengths."""
    both, first, second = (_ellipsoid(part, weights) for part in (np.vstack(whitened), *whitened))
    return 2 * both[0] - first[0] - second[0], 2 * both[1] - first[1] - second[1]


def weighted_quantile(values: np.ndarray, weights: np.ndarray, share: float) -> float:
    order = np.argsort(values)
    return values[order[np.searchsorted(weights[order].cumsum(), share * weights.sum())]]


def _room(points: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    distances = (anchors**2).sum(axis=1) - 2 * product(points, anchors.T)
    return np.partition(distances, CROWD)[:, CROWD] + (points**2).sum(axis=1)


def _standardised(values: np.ndarray, votes: np.ndarray) -> np.ndarray:
    centred = values - np.average(values, 1, votes)[:, None]
    return centred / np.sqrt(np.average(centred**2, 1, votes)).clip(1e-30)[:, None]


def _unexplained(known: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The leading components of the residuals of a regression."""
    slopes = np.linalg.lstsq(product(known, known.T), product(known, other.T), 1e-12)[0]
    rest = other - product(slopes.T, known)
    return product(np.linalg.eigh(product(rest, rest.T))[1][:, -DIRECTIONS:].T, rest)


def _concentrate(
    whitened: list[np.ndarray], chosen: np.ndarray, votes: np.ndarray
) -> tuple[float, np.ndarray]:
    """Least trimmed squares: the misfit, and the core."""
    for _ in range(ROUNDS):
        volume, lengths = misfit(whitened, chosen)
        chosen = votes * (lengths <= weighted_quantile(lengths, votes, CORE))
    return volume, chosen


def _ellipsoid(values: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """The log determinant of the weighted covariance, and squared Mahalanobis distances."""
    centred = values - (values @ weights / weights.sum())[:, None]
    covariance = product(centred * weights, centred.T) / weights.sum() + RIDGE * np.eye(len(values))
    distances = (product(np.linalg.inv(covariance), centred) * centred).sum(axis=0)
    return np.linalg.slogdet(covariance)[1], distances
